#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

namespace carom {

[[nodiscard]] void* allocate_large(std::size_t bytes);
void free_large(void* memory, std::size_t bytes) noexcept;

/// Gives the system back what the allocator holds unused.
void return_free_memory();

/// Starts loading an object into the cache.
inline void prefetch(const void* object) {
    __builtin_prefetch(object);
    asm volatile("");  // Otherwise GCC drops calls to a function that only prefetches.
}

/// In place of a value: the element is left as the memory is.
struct Unset {};

/// Asks for huge pages where the system has them. Events touch spheres at random, and with small
/// pages most touches would also miss the processor's table of pages.
template <class T>
struct LargeAllocator {
    using value_type = T;

    LargeAllocator() = default;
    template <class Other>
    explicit LargeAllocator(const LargeAllocator<Other>& /*other*/) {}

    [[nodiscard]] T* allocate(std::size_t count) {
        return static_cast<T*>(allocate_large(count * sizeof(T)));
    }
    void deallocate(T* memory, std::size_t count) noexcept {
        free_large(memory, count * sizeof(T));
    }
    void construct(T* /*place*/, Unset /*unset*/) {}
    bool operator==(const LargeAllocator&) const = default;
};

template <class T>
using LargeArray = std::vector<T, LargeAllocator<T>>;

/// For an array that is about to be overwritten. `resize` would copy it, and double its memory.
/// New elements are not written, so whichever threads fill them also share the page faults.
template <class T>
void resize_anew(LargeArray<T>& array, std::size_t size) {
    if (size > array.capacity()) {
        array = LargeArray<T>();
        array.reserve(size + size / 16);
    }
    static_assert(std::is_trivially_copyable_v<T>);
    while (array.size() < size) array.emplace_back(Unset{});
    array.resize(size);
}

/// For a log, which is written in order and whose length is unknown. Its last huge page would be
/// half unused, so it has ordinary ones.
template <class T>
struct LogAllocator : std::allocator<T> {
    void construct(T* /*place*/, Unset /*unset*/) {}
};

template <class T>
using LogArray = std::vector<T, LogAllocator<T>>;

/// Empties a log that may grow to about this size, since growing would copy it. Room that is never
/// written takes no memory.
template <class T>
void clear_for(LogArray<T>& log, std::size_t size) {
    log.clear();
    if (log.capacity() < size / 2) log.reserve(size);
}

/// A new last element, to be written in place. It starts fetching the room for later ones.
template <class T>
T& append_unset(LogArray<T>& log) {
    constexpr std::size_t fetched_ahead = 8;
    if (log.size() + fetched_ahead < log.capacity())
        prefetch(log.data() + log.size() + fetched_ahead);
    return log.emplace_back(Unset{});
}

template <class... Arrays>
[[nodiscard]] std::size_t bytes_in(const Arrays&... arrays) {
    return (... + (arrays.size() * sizeof(typename Arrays::value_type)));
}

}  // namespace carom

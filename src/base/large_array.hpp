#pragma once

#include <cstddef>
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

template <class... Arrays>
[[nodiscard]] std::size_t bytes_in(const Arrays&... arrays) {
    return (... + (arrays.size() * sizeof(typename Arrays::value_type)));
}

}  // namespace carom

#include "base/large_array.hpp"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace carom {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t huge_page = 2U << 20U;
constexpr std::size_t least_for_huge_page = huge_page / 4;

std::size_t alignment_for(std::size_t bytes) {
    return bytes >= least_for_huge_page ? huge_page : cache_line;
}

std::size_t rounded_up(std::size_t bytes) {
    const std::size_t alignment = alignment_for(bytes);
    return (bytes + alignment - 1) / alignment * alignment;
}

}  // namespace

void* allocate_large(std::size_t bytes) {
    void* memory = ::operator new(rounded_up(bytes), std::align_val_t{alignment_for(bytes)});
#ifdef __linux__
    // A short tail is not worth a huge page of its own.
    const std::size_t pages = (bytes + huge_page - least_for_huge_page) / huge_page;
    if (pages > 0) madvise(memory, pages * huge_page, MADV_HUGEPAGE);
#endif
    return memory;
}

void return_free_memory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void free_large(void* memory, std::size_t bytes) noexcept {
#ifdef __linux__
    if (alignment_for(bytes) == huge_page) {
        // The allocator would keep the pages, though it can seldom use so large a gap again.
        madvise(memory, rounded_up(bytes), MADV_DONTNEED);
        // And any small thing that it put there would take a whole huge page.
        madvise(memory, rounded_up(bytes), MADV_NOHUGEPAGE);
    }
#endif
    ::operator delete(memory, std::align_val_t{alignment_for(bytes)});
}

}  // namespace carom

#pragma once

#include <cstdint>  // Defines __GLIBC__.

// A function so marked is also compiled for AVX2, whose three-operand forms spare many copies, and
// the loader picks. Sanitizers start too late for that.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define CAROM_HOT [[gnu::flatten, gnu::target_clones("avx2", "default")]]
#else
#define CAROM_HOT [[gnu::flatten]]
#endif

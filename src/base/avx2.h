/* A second copy of a hot function, for processors that have AVX2. */
#pragma once

#include <stdbool.h>

/* A function with this mark is compiled, with all that it calls, for registers of eight floats. Each lane rounds as before,
 * so the bits are the same. Windows is left out because GCC does not align its stack for them. */
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32) && !defined(COIR_PLAIN_FLOAT4)
#define COIR_WITH_AVX2 __attribute__((target("avx2"), flatten))
#define COIR_HAS_AVX2 __builtin_cpu_supports("avx2")
#else
#define COIR_WITH_AVX2
#define COIR_HAS_AVX2 false
#endif

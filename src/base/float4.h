/* Four floats that are worked on together: one register of SSE, NEON or wasm's SIMD where the compiler
 * has vector types, and otherwise a struct. Each lane rounds as a float does, so both give the same bits. */
#pragma once

#include <coir/math.h>

#include <math.h>
#include <string.h>

#if defined(__GNUC__) && !defined(COIR_PLAIN_FLOAT4)

typedef float coir_float4 __attribute__((vector_size(16)));
typedef int32_t coir_float4_ints __attribute__((vector_size(16)));
typedef uint64_t coir_float4_halves __attribute__((vector_size(16)));
typedef double coir_float4_pairs __attribute__((vector_size(16))); /* only moved, so they stay in vector registers */
#define COIR_LANE(lanes, i) ((lanes)[i])

static inline coir_float4 coir_float4_make(float a, float b, float c, float d)
{
    return (coir_float4){a, b, c, d};
}

static inline coir_float4 coir_float4_add(coir_float4 a, coir_float4 b)
{
    return a + b;
}

static inline coir_float4 coir_float4_subtract(coir_float4 a, coir_float4 b)
{
    return a - b;
}

static inline coir_float4 coir_float4_multiply(coir_float4 a, coir_float4 b)
{
    return a * b;
}

static inline coir_float4 coir_float4_abs(coir_float4 a)
{
    return (coir_float4)((coir_float4_ints)a & INT32_MAX);
}

/* As floorf. From 2^23 on, a float is whole already. Adding that much to a smaller one rounds it to the nearest. */
static inline coir_float4 coir_float4_floor(coir_float4 a)
{
    const coir_float4_ints whole = (coir_float4_ints)coir_float4_make(0x1p23F, 0x1p23F, 0x1p23F, 0x1p23F);
    const coir_float4_ints one = (coir_float4_ints)coir_float4_make(1, 1, 1, 1);
    coir_float4 shift = (coir_float4)((((coir_float4_ints)a & INT32_MIN) | whole) & (coir_float4_abs(a) < 0x1p23F));
    coir_float4 nearest = a + shift - shift;
    return nearest - (coir_float4)((nearest > a) & one);
}

/* In both of the first two lanes. */
static inline bool coir_float4_first_is_less(coir_float4 a, coir_float4 b)
{
    return ((coir_float4_halves)(a < b))[0] == UINT64_MAX;
}

/* The first half of each. */
static inline coir_float4 coir_float4_join(coir_float4 a, coir_float4 b)
{
    return (coir_float4)(coir_float4_pairs){((coir_float4_pairs)a)[0], ((coir_float4_pairs)b)[0]};
}

/* One vector, in both halves. */
static inline coir_float4 coir_float4_twice(const coir_vec2 *vector)
{
    double pair = 0;
    memcpy(&pair, vector, sizeof pair);
    return (coir_float4)(coir_float4_pairs){pair, pair};
}

#else

typedef struct coir_float4 {
    float each[4];
} coir_float4;
#define COIR_LANE(lanes, i) ((lanes).each[i])

static inline coir_float4 coir_float4_make(float a, float b, float c, float d)
{
    return (coir_float4){{a, b, c, d}};
}

static inline coir_float4 coir_float4_add(coir_float4 a, coir_float4 b)
{
    return (coir_float4){{a.each[0] + b.each[0], a.each[1] + b.each[1], a.each[2] + b.each[2], a.each[3] + b.each[3]}};
}

static inline coir_float4 coir_float4_subtract(coir_float4 a, coir_float4 b)
{
    return (coir_float4){{a.each[0] - b.each[0], a.each[1] - b.each[1], a.each[2] - b.each[2], a.each[3] - b.each[3]}};
}

static inline coir_float4 coir_float4_multiply(coir_float4 a, coir_float4 b)
{
    return (coir_float4){{a.each[0] * b.each[0], a.each[1] * b.each[1], a.each[2] * b.each[2], a.each[3] * b.each[3]}};
}

static inline coir_float4 coir_float4_abs(coir_float4 a)
{
    return (coir_float4){{fabsf(a.each[0]), fabsf(a.each[1]), fabsf(a.each[2]), fabsf(a.each[3])}};
}

static inline coir_float4 coir_float4_floor(coir_float4 a)
{
    return (coir_float4){{floorf(a.each[0]), floorf(a.each[1]), floorf(a.each[2]), floorf(a.each[3])}};
}

static inline bool coir_float4_first_is_less(coir_float4 a, coir_float4 b)
{
    return a.each[0] < b.each[0] && a.each[1] < b.each[1];
}

static inline coir_float4 coir_float4_join(coir_float4 a, coir_float4 b)
{
    return (coir_float4){{a.each[0], a.each[1], b.each[0], b.each[1]}};
}

static inline coir_float4 coir_float4_twice(const coir_vec2 *vector)
{
    return (coir_float4){{vector->x, vector->y, vector->x, vector->y}};
}

#endif

/* With constant indices this is one shuffle. */
static inline coir_float4 coir_float4_pick(coir_float4 from, int a, int b, int c, int d)
{
#if defined(__GNUC__) && !defined(__clang__) && !defined(COIR_PLAIN_FLOAT4)
    return __builtin_shuffle(from, (coir_float4_ints){a, b, c, d});
#else
    return coir_float4_make(COIR_LANE(from, a), COIR_LANE(from, b), COIR_LANE(from, c), COIR_LANE(from, d));
#endif
}

/* A vector and the one that lies after it. GCC is not allowed to pair numbers by itself (see CompileOptions.cmake), so
 * whatever is moved lane by lane takes four times the instructions. */
static inline coir_float4 coir_float4_load(const coir_vec2 *pair)
{
    coir_float4 lanes;
    memcpy(&lanes, pair, sizeof lanes);
    return lanes;
}

static inline void coir_float4_store(coir_vec2 *pair, coir_float4 lanes)
{
    memcpy(pair, &lanes, sizeof lanes);
}

static inline void coir_float4_store_first(coir_vec2 *vector, coir_float4 lanes)
{
    memcpy(vector, &lanes, sizeof *vector);
}

/* The sum of two vectors, twice. */
static inline coir_float4 coir_float4_fold(coir_float4 pair)
{
    return coir_float4_add(pair, coir_float4_pick(pair, 2, 3, 0, 1));
}

/* For the body of a hot loop, which is compiled once for each value of a constant argument. */
#ifdef __GNUC__
#define COIR_ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define COIR_ALWAYS_INLINE inline
#endif

/* For the slow path of a hot function, so that the fast path has no registers to save. */
#ifdef __GNUC__
#define COIR_NEVER_INLINE __attribute__((noinline))
#else
#define COIR_NEVER_INLINE
#endif

/* Prefetches memory that is about to be read, so that several waits for it overlap. */
static inline void coir_prefetch(const void *address)
{
#ifdef __GNUC__
    __builtin_prefetch(address);
    __asm__ volatile(""); /* or GCC drops the calls of a function that only prefetches */
#else
    (void)address;
#endif
}

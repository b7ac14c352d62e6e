/* A stable merge sort. Unlike qsort it needs no memory of its own and orders ties the same way on
 * every platform. It is inline so that the comparison and the copies are too. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef bool coir_before_fn(const void *a, const void *b);

/* Set `before`, or else `before_in` and the `context` that it is given. */
typedef struct coir_order {
    coir_before_fn *before;
    bool (*before_in)(const void *context, const void *a, const void *b);
    const void *context;
} coir_order;

static inline bool coir_is_before(coir_order order, const void *a, const void *b)
{
    return order.before_in ? order.before_in(order.context, a, b) : order.before(a, b);
}

/* Merges the sorted runs [0, middle) and [middle, count). `scratch` has room for the second. */
static inline void coir_merge(void *items, size_t middle, size_t count, size_t size, void *scratch, coir_order order)
{
    char *first = items;
    char *left = first + middle * size;
    if (middle == 0 || middle == count || !coir_is_before(order, left, left - size)) {
        return;
    }

    memcpy(scratch, left, (count - middle) * size);
    char *right = (char *)scratch + (count - middle) * size;
    for (char *out = first + count * size; right != scratch;) {
        /* Arithmetic in place of a branch, which the processor would guess wrong half of the time. */
        size_t from_left = left != first && coir_is_before(order, right - size, left - size);
        left -= size * from_left;
        right -= size * (1 - from_left);
        out -= size;
        char *sources[] = {right, left};
        memcpy(out, sources[from_left], size);
    }
}

/* As coir_sort, for a comparison that needs more than the two items, such as a table that they index. */
static inline void coir_sort_by(void *items, size_t count, size_t size, void *scratch, coir_order order)
{
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t start = 0; start + run < count; start += 2 * run) {
            size_t length = count - start < 2 * run ? count - start : 2 * run;
            coir_merge((char *)items + start * size, run, length, size, scratch, order);
        }
    }
}

/* `scratch` has room for half of the items. Items that are already in order take linear time. */
static inline void coir_sort(void *items, size_t count, size_t size, void *scratch, coir_before_fn *before)
{
    coir_sort_by(items, count, size, scratch, (coir_order){.before = before});
}

typedef uint64_t coir_sort_key_fn(const void *item);

static inline bool coir_key_is_less(const void *key_of, const void *a, const void *b)
{
    coir_sort_key_fn *key = *(coir_sort_key_fn *const *)key_of;
    return key(a) < key(b);
}

/* A stable sort by ascending key, in linear time: a radix sort of the bytes in which the keys differ. `scratch` has room
 * for all of the items. */
static inline void coir_sort_by_key(void *items, size_t count, size_t size, void *scratch, coir_sort_key_fn *key)
{
    if (count < 128) {
        coir_sort_by(items, count, size, scratch, (coir_order){.before_in = coir_key_is_less, .context = &key});
        return;
    }

    char *from = items, *to = scratch;
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++) {
        differing |= key(from + i * size) ^ key(from);
    }
    for (int shift = 0; shift < 64; shift += 8) {
        if ((differing >> shift & 0xFF) == 0) {
            continue;
        }
        uint32_t starts[256 + 1] = {0};
        for (size_t i = 0; i < count; i++) {
            starts[(key(from + i * size) >> shift & 0xFF) + 1]++;
        }
        for (int digit = 0; digit < 256; digit++) {
            starts[digit + 1] += starts[digit];
        }
        for (size_t i = 0; i < count; i++) {
            memcpy(to + starts[key(from + i * size) >> shift & 0xFF]++ * size, from + i * size, size);
        }
        char *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items) {
        memcpy(items, from, count * size);
    }
}

/* A stable merge sort. Unlike qsort it needs no memory of its own and orders ties the same way on
 * every platform. It is inline so that the comparison and the copies are too. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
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

/* Reuses the indices of an array whose items need no handles. For items that do, see pool.h.
 *
 * Each free item stores the index of the next, in a uint32_t member that the macros call `link`, so freeing
 * never needs memory. Index zero means none: start `end` at 1. */
#pragma once

#include "base/memory.h"

typedef struct coir_free_list {
    uint32_t first;    /* the next index to reuse, or zero */
    uint32_t end;      /* indices below this have been used */
    uint32_t capacity; /* of the array */
} coir_free_list;

/* Makes sure that the next take succeeds. It may move the array. Yields false if there is no memory. */
#define COIR_FREE_LIST_RESERVE(list, items) ((list).first || COIR_RESERVE(items, (list).capacity, (list).end + 1))

/* After a reserve, yields an index. The caller initialises its item. */
#define COIR_FREE_LIST_TAKE(list, items, link) coir_free_list_take(&(list), &(items)[(list).first].link)

#define COIR_FREE_LIST_RELEASE(list, items, link, index) coir_free_list_release(&(list), &(items)[index].link, index)

static inline uint32_t coir_free_list_take(coir_free_list *list, const uint32_t *first_link)
{
    uint32_t index = list->first;
    if (!index) {
        return list->end++;
    }
    list->first = *first_link;
    return index;
}

static inline void coir_free_list_release(coir_free_list *list, uint32_t *link, uint32_t index)
{
    *link = list->first;
    list->first = index;
}

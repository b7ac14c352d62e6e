/* Counts blank quads and triangles as they come and go, so that the render stats need no pass over the list.
 *
 * An ordinary quad costs nothing here. A blank one sets a bit, and is subtracted when a later list does not keep it. */
#include "base/memory.h"
#include "render/list_internal.h"

bool coir_list_reserve_counts(coir_draw_list *list, uint32_t quad_count)
{
    uint32_t before = list->blank_capacity;
    if (quad_count / 64 < before) {
        return true;
    }
    if (!COIR_RESERVE(list->blanks, list->blank_capacity, quad_count / 64 + 1)) {
        return false;
    }
    memset(&list->blanks[before], 0, (list->blank_capacity - before) * sizeof *list->blanks);
    return true;
}

void coir_list_uncount(coir_draw_list *list, uint32_t end)
{
    uint32_t quad = list->counted_end;
    while (quad < end && list->blank_count > 0 && quad / 64 < list->blank_capacity) {
        uint64_t rest = list->blanks[quad / 64] >> quad % 64;
        if (rest & 1) {
            list->blanks[quad / 64] ^= (uint64_t)1 << quad % 64;
            list->blank_count--;
            if (quad < list->mark_capacity) {
                list->triangle_count -= list->marks[quad].triangles;
                list->marks[quad].triangles = 0;
            }
        }
        quad = rest > 1 ? quad + 1 : (quad | 63) + 1;
    }
    list->counted_end = end > list->counted_end ? end : list->counted_end;
}

bool coir_list_count_blank(coir_draw_list *list, uint32_t quad)
{
    if (!coir_list_has_memory(list, coir_list_reserve_counts(list, quad))) {
        return false;
    }
    coir_list_uncount(list, quad + 1);
    list->blanks[quad / 64] |= (uint64_t)1 << quad % 64;
    list->blank_count++;
    return true;
}

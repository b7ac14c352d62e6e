/* What the files of the draw list share. */
#pragma once

#include "render/list.h"

/* Notes whether memory was `found`, and returns whether the list can go on. */
static inline bool coir_list_has_memory(coir_draw_list *list, bool found)
{
    list->out_of_memory |= !found;
    list->provisional |= !found;
    return !list->out_of_memory;
}

static inline coir_batch *coir_list_last_batch(const coir_draw_list *list)
{
    return &list->batches[list->batch_count - 1];
}

/* list.c */

/* Leaves a batch open, with `texture` in it. */
bool coir_list_bind(coir_draw_list *list, coir_texture *texture);

/* Puts the pending quads in the open batch: as triangles if `merge` says so and they are few. */
void coir_list_flush(coir_draw_list *list, bool merge);

/* Makes the open batch an indexed one that reaches `first_pending`. Null if there is no memory. */
coir_batch *coir_list_begin_indexed(coir_draw_list *list);

/* Makes it reach the ends of all three arrays. */
void coir_list_end_indexed(coir_draw_list *list);

bool coir_list_reserve_triangles(coir_draw_list *list, uint32_t vertex_count, uint32_t index_count);

/* list_resume.c */

/* Notes all that has been written since anything was last kept. */
void coir_list_end_changes(coir_draw_list *list);

/* list_counts.c */

/* The last list's quads from `counted_end` to `end` are not kept. */
void coir_list_uncount(coir_draw_list *list, uint32_t end);

bool coir_list_reserve_counts(coir_draw_list *list, uint32_t quad_count);

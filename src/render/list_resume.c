/* Keeping the quads and triangles of the last list, and noting which have changed, so that only those are uploaded. */
#include "base/memory.h"
#include "render/list_internal.h"

enum {
    MAX_UPLOADED_GAP = 8, /* uploading this many unchanged items costs less than another call */
};

/* ---- Changes ---- */

static void note_change(coir_list_changes *changes, uint32_t first, uint32_t end)
{
    uint32_t count = changes->count;
    bool joins = count > 0 && first - changes->ranges[count - 1].end <= MAX_UPLOADED_GAP;
    if (joins) {
        changes->written += end - changes->ranges[count - 1].end;
        changes->ranges[count - 1].end = end;
    } else if (COIR_RESERVE(changes->ranges, changes->capacity, count + 1)) {
        changes->written += end - first;
        changes->ranges[changes->count++] = (coir_list_range){first, end};
    } else {
        changes->written = UINT32_MAX / 2; /* so that all is uploaded */
    }
}

static void note_written(coir_list_changes *changes, uint32_t end)
{
    if (end > changes->kept_end) {
        note_change(changes, changes->kept_end, end);
    }
}

void coir_list_end_changes(coir_draw_list *list)
{
    note_written(&list->quad_changes, list->quad_count);
    note_written(&list->vertex_changes, list->vertex_count);
    note_written(&list->index_changes, list->index_count);
}

/* ---- Padding ---- */

void coir_list_pad(coir_draw_list *list, uint32_t count)
{
    if (COIR_RESERVE(list->quads, list->quad_capacity, (size_t)list->quad_count + count)) {
        for (; count > 0; count--) {
            list->quads[list->quad_count] = (coir_quad){0};
            coir_list_count_blank(list, list->quad_count++);
        }
    }
}

static void blank_quads_up_to(coir_draw_list *list, uint32_t end)
{
    for (uint32_t i = list->quad_count; i < end; i++) {
        if (!coir_quad_is_blank(&list->quads[i])) {
            list->quads[i] = (coir_quad){0};
            list->blanked++;
            note_change(&list->quad_changes, i, i + 1);
        }
        coir_list_count_blank(list, i);
    }
    list->quad_count = list->first_pending = end;
}

static void blank_indices_up_to(coir_draw_list *list, uint32_t end)
{
    uint32_t first = list->index_count;
    while (end > first && list->indices[end - 1] == 0) {
        end--;
    }
    if (end > first) {
        memset(&list->indices[first], 0, (end - first) * sizeof *list->indices);
        list->blanked += (end - first) / 6;
        note_change(&list->index_changes, first, end);
    }
}

/* For `size` items that have reached `count`, where there was room up to `limit`. It is whole triangles. */
static uint32_t room_for(uint32_t size, uint32_t count, uint32_t limit)
{
    uint32_t excess = count > limit ? count - limit : 1;
    return 3 * (8 + (size / 256 < excess ? size / 12 : 24 * excess));
}

/* The triangles that were just added have outgrown their place, and so may do that again. */
static void leave_room(coir_draw_list *list, coir_list_mark limit)
{
    uint32_t vertices = room_for(list->vertex_count - list->vertex_changes.kept_end, list->vertex_count, limit.vertex);
    uint32_t indices = room_for(list->index_count - list->index_changes.kept_end, list->index_count, limit.index);
    if (!list->left_room && coir_list_reserve_triangles(list, vertices, indices)) {
        memset(&list->vertices[list->vertex_count], 0, vertices * sizeof *list->vertices);
        memset(&list->indices[list->index_count], 0, indices * sizeof *list->indices);
        list->vertex_count += vertices;
        list->index_count += indices;
        list->left_room = true;
    }
}

/* ---- Keeping ---- */

/* Whether each texture that both have is in the same slot. */
static bool slots_agree(const coir_batch *a, const coir_batch *b)
{
    for (uint32_t slot = 0; slot < a->texture_count && slot < b->texture_count; slot++) {
        if (a->textures[slot] != b->textures[slot]) {
            return false;
        }
    }
    return true;
}

/* Leaves a batch open that can take what is in the old one as it is. */
static void reopen(coir_draw_list *list, const coir_batch *old)
{
    coir_list_set_render_state(list, &old->render_state);
    if (list->open && !slots_agree(coir_list_last_batch(list), old)) {
        coir_list_cut(list);
    }
    for (uint32_t slot = 0; slot < old->texture_count; slot++) {
        if (old->textures[slot]->stamp != list->stamp) {
            coir_list_bind(list, old->textures[slot]);
        }
    }
}

/* Keeps the triangles of an old batch, from the list's end to the quad `end`. */
static void keep_triangles(coir_draw_list *list, const coir_batch *old, uint32_t end)
{
    if (list->out_of_memory || !coir_list_begin_indexed(list)) {
        return;
    }
    note_written(&list->vertex_changes, list->vertex_count);
    note_written(&list->index_changes, list->index_count);
    blank_indices_up_to(list, list->marks[list->quad_count].index);

    bool whole = end == old->end_quad;
    list->vertex_count = list->vertex_changes.kept_end = whole ? old->end_vertex : list->marks[end].vertex;
    list->index_count = list->index_changes.kept_end = whole ? old->first + old->count : list->marks[end].index;
    list->quad_count = end;
    list->left_room = false;
    coir_list_end_indexed(list);
}

static void keep_up_to(coir_draw_list *list, uint32_t to)
{
    for (; list->next_old_batch < list->old_batch_count && list->quad_count < to; list->next_old_batch++) {
        const coir_batch *old = &list->old_batches[list->next_old_batch];
        if (old->end_quad <= list->quad_count) {
            continue;
        }
        if (old->first_quad >= to) {
            break;
        }
        coir_list_flush(list, false);
        reopen(list, old);
        list->quad_count = list->first_pending = old->first_quad > list->quad_count ? old->first_quad : list->quad_count;
        uint32_t end = old->end_quad < to ? old->end_quad : to;
        if (old->indexed) {
            keep_triangles(list, old, end);
        }
        list->quad_count = end;
        if (end < old->end_quad) {
            break;
        }
    }

    /* Any quads that are left were in no batch, and are blank. */
    list->first_pending = list->first_pending == list->quad_count ? to : list->first_pending;
    list->quad_count = list->quad_changes.kept_end = list->counted_end = to;
}

/* The first quad from `from` on that was in an indexed batch, or UINT32_MAX. */
static uint32_t next_indexed_quad(coir_draw_list *list, uint32_t from)
{
    for (; list->next_old_indexed < list->old_batch_count; list->next_old_indexed++) {
        const coir_batch *old = &list->old_batches[list->next_old_indexed];
        if (old->indexed && old->end_quad > from) {
            return old->first_quad > from ? old->first_quad : from;
        }
    }
    return UINT32_MAX;
}

/* Whether so many more quads can become triangles, and not reach `limit`. */
static bool has_room(const coir_draw_list *list, uint32_t quads, coir_list_mark limit)
{
    return list->vertex_count + 4 * quads <= limit.vertex && list->index_count + 6 * quads <= limit.index;
}

/* Pending quads become triangles if they lie between triangles, or beside some and with room, since they then were. */
static void flush_as_before(coir_draw_list *list, bool triangles_follow, coir_list_mark limit)
{
    bool follow_triangles = list->open && coir_list_last_batch(list)->indexed;
    bool fit = has_room(list, list->quad_count - list->first_pending, limit);
    coir_list_flush(list, follow_triangles ? triangles_follow || fit : triangles_follow && fit);
}

bool coir_list_resume(coir_draw_list *list, uint32_t from, uint32_t to)
{
    if (list->out_of_memory || to > list->old_quad_count || from - list->quad_count > 64 + list->old_quad_count / 4) {
        return false;
    }
    uint32_t indexed = next_indexed_quad(list, from);
    coir_list_mark limit = indexed != UINT32_MAX ? list->marks[indexed] : list->old_end;
    if (from < to || list->quad_count < from) {
        flush_as_before(list, indexed == from, limit);
    }
    if (indexed < to && !has_room(list, 0, limit)) {
        leave_room(list, limit);
        list->next_old_indexed = list->next_old_batch; /* since the next call may begin earlier */
        return false;
    }
    if (list->quad_count == to) {
        return true;
    }
    note_written(&list->quad_changes, list->quad_count);
    blank_quads_up_to(list, from);
    coir_list_uncount(list, from);
    keep_up_to(list, to);
    return true;
}

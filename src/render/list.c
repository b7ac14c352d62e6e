#include "base/memory.h"
#include "render/list_internal.h"

void coir_list_free(coir_draw_list *list)
{
    coir_free(list->quads);
    coir_free(list->vertices);
    coir_free(list->indices);
    coir_free(list->batches);
    coir_free(list->passes);
    coir_free(list->marks);
    coir_free(list->rows);
    coir_free(list->blanks);
    coir_free(list->old_batches);
    coir_free(list->quad_changes.ranges);
    coir_free(list->vertex_changes.ranges);
    coir_free(list->index_changes.ranges);
}

/* ---- Batches ---- */

static bool add_batch(coir_draw_list *list, coir_batch batch)
{
    if (!coir_list_has_memory(list, COIR_RESERVE(list->batches, list->batch_capacity, list->batch_count + 1))) {
        return false;
    }
    list->batches[list->batch_count++] = batch;
    list->passes[list->pass_count - 1].batch_count++;
    return true;
}

static bool is_empty(const coir_batch *batch)
{
    return batch->first_quad == batch->end_quad;
}

/* The open batch, to add indices or quads to. If it holds the other kind, a new one follows with the same textures. */
static inline coir_batch *batch_for(coir_draw_list *list, bool indexed)
{
    coir_batch *batch = coir_list_last_batch(list);
    if (!is_empty(batch) && batch->indexed == indexed) {
        return batch;
    }
    if (!is_empty(batch) && !add_batch(list, *batch)) {
        return NULL;
    }
    batch = coir_list_last_batch(list);
    batch->indexed = indexed;
    batch->first = indexed ? list->index_count : list->first_pending;
    batch->count = 0;
    batch->first_quad = batch->end_quad = list->first_pending;
    return batch;
}

static bool reserve_marks(coir_draw_list *list)
{
    uint32_t before = list->mark_capacity;
    if (!coir_list_has_memory(list, COIR_RESERVE(list->marks, list->mark_capacity, (size_t)list->quad_count + 1))) {
        return false;
    }
    if (list->mark_capacity > before) {
        memset(&list->marks[before], 0, (list->mark_capacity - before) * sizeof *list->marks);
    }
    return true;
}

static void set_mark(coir_draw_list *list, uint32_t quad)
{
    list->marks[quad].vertex = list->vertex_count;
    list->marks[quad].index = list->index_count;
}

coir_batch *coir_list_begin_indexed(coir_draw_list *list)
{
    coir_batch *batch = reserve_marks(list) ? batch_for(list, true) : NULL;
    for (; batch && batch->end_quad < list->first_pending; batch->end_quad++) {
        set_mark(list, batch->end_quad);
    }
    return batch;
}

void coir_list_end_indexed(coir_draw_list *list)
{
    coir_batch *batch = coir_list_last_batch(list);
    batch->count = list->index_count - batch->first;
    batch->end_vertex = list->vertex_count;
    batch->end_quad = list->first_pending = list->quad_count;
}

bool coir_list_reserve_triangles(coir_draw_list *list, uint32_t vertex_count, uint32_t index_count)
{
    /* One more than is needed, so that neither array is ever null. */
    size_t vertices = (size_t)list->vertex_count + vertex_count + 1, indices = (size_t)list->index_count + index_count + 1;
    return COIR_RESERVE(list->vertices, list->vertex_capacity, vertices) &&
           COIR_RESERVE(list->indices, list->index_capacity, indices);
}

/* They have been reserved. */
static coir_list_triangles take_triangles(coir_draw_list *list, uint32_t vertex_count, uint32_t index_count)
{
    coir_list_triangles added = {&list->vertices[list->vertex_count], &list->indices[list->index_count],
                                 .base = list->vertex_count};
    list->vertex_count += vertex_count;
    list->index_count += index_count;
    return added;
}

/* The sums and the triangles are those of the vertex shader, so a quad covers the same pixels in either form. */
static void merge_pending(coir_draw_list *list)
{
    uint32_t count = list->quad_count - list->first_pending;
    if (!coir_list_has_memory(list, coir_list_reserve_triangles(list, 4 * count, 6 * count)) ||
        !coir_list_begin_indexed(list)) {
        return;
    }
    for (uint32_t i = list->first_pending; i < list->quad_count; i++) {
        set_mark(list, i);
        coir_list_triangles added = take_triangles(list, 4, 6);
        coir_quad quad = list->quads[i];
        coir_vec2 left = quad.corner, right = {left.x + quad.across.x, left.y + quad.across.y};
        coir_vec2 down = quad.down, from = quad.uv_from, to = quad.uv_to;
        *added.vertices++ = (coir_list_vertex){left, from, quad.color, quad.style, from, to};
        *added.vertices++ = (coir_list_vertex){right, {to.x, from.y}, quad.color, quad.style, from, to};
        *added.vertices++ =
            (coir_list_vertex){{left.x + down.x, left.y + down.y}, {from.x, to.y}, quad.color, quad.style, from, to};
        *added.vertices++ = (coir_list_vertex){{right.x + down.x, right.y + down.y}, to, quad.color, quad.style, from, to};
        for (int corner = 0; corner < 6; corner++) {
            *added.indices++ = added.base + coir_quad_indices[corner];
        }
    }
    coir_list_end_indexed(list);
}

/* The quads stay in their array either way, where the next list may resume them. */
void coir_list_flush(coir_draw_list *list, bool merge)
{
    if (!list->open || list->first_pending == list->quad_count) {
        return;
    }
    coir_batch *batch = coir_list_last_batch(list);
    uint32_t run = list->quad_count - list->first_pending + (batch->indexed ? 0 : batch->count);
    if (merge && list->merges && run <= COIR_MAX_MERGED_QUADS) {
        merge_pending(list);
    } else {
        batch = batch_for(list, false);
        if (batch) {
            batch->count = list->quad_count - batch->first;
            batch->end_quad = list->instanced_end = list->quad_count;
        }
    }
    list->first_pending = list->quad_count;
}

void coir_list_cut(coir_draw_list *list)
{
    if (list->open) {
        coir_list_flush(list, coir_list_last_batch(list)->indexed);
        list->open = false;
    }
    list->placeholder_end = 0;
    list->stamp++;
}

bool coir_list_bind(coir_draw_list *list, coir_texture *texture)
{
    if (list->out_of_memory || texture->stamp == list->stamp) {
        return !list->out_of_memory;
    }
    if (!list->open || coir_list_last_batch(list)->texture_count == list->batch_textures) {
        coir_list_cut(list);
        if (!add_batch(list, (coir_batch){.render_state = list->render_state})) {
            return false;
        }
        list->first_pending = list->quad_count;
        list->open = true;
    }

    coir_batch *batch = coir_list_last_batch(list);
    texture->stamp = list->stamp;
    texture->slot = batch->texture_count;
    batch->textures[batch->texture_count++] = texture;
    return true;
}

/* ---- Filling the list ---- */

static bool is_fragmented(const coir_draw_list *list)
{
    return list->blanked > 64 + coir_list_size(list) / 2 || list->batch_count > 8 + list->fresh_batch_count / 4 * 5;
}

static void clear_changes(coir_list_changes *changes)
{
    changes->count = changes->written = changes->kept_end = 0;
}

static void swap_batches(coir_draw_list *list)
{
    coir_batch *spare = list->old_batches;
    uint32_t capacity = list->old_batch_capacity;
    list->old_batches = list->batches;
    list->old_batch_capacity = list->batch_capacity;
    list->old_batch_count = list->batch_count;
    list->batches = spare;
    list->batch_capacity = capacity;
}

void coir_list_begin(coir_draw_list *list, bool may_resume)
{
    list->resumes = may_resume && !list->provisional && !is_fragmented(list);
    list->old_quad_count = list->quad_count;
    list->old_end = (coir_list_mark){list->vertex_count, list->index_count, 0};
    swap_batches(list);

    list->quad_count = list->vertex_count = list->index_count = list->batch_count = list->pass_count = 0;
    list->first_pending = list->instanced_end = list->placeholder_end = list->counted_end = 0;
    list->next_old_batch = list->next_old_indexed = 0;
    clear_changes(&list->quad_changes);
    clear_changes(&list->vertex_changes);
    clear_changes(&list->index_changes);
    list->changed_rows = (coir_list_range){UINT32_MAX, 0};
    list->open = list->left_room = list->out_of_memory = list->provisional = false;
    list->stamp++;
    list->serial++;
}

/* So that the frames which resume this list need no memory. If there is none, they ask again. */
static void reserve_for_resuming(coir_draw_list *list)
{
    const uint32_t spare = 256;
    uint32_t batches = list->batch_count + 8;
    (void)(COIR_RESERVE(list->batches, list->batch_capacity, batches) &&
           COIR_RESERVE(list->old_batches, list->old_batch_capacity, batches) &&
           COIR_RESERVE(list->quad_changes.ranges, list->quad_changes.capacity, spare) &&
           COIR_RESERVE(list->vertex_changes.ranges, list->vertex_changes.capacity, spare) &&
           COIR_RESERVE(list->index_changes.ranges, list->index_changes.capacity, spare) &&
           COIR_RESERVE(list->quads, list->quad_capacity, list->quad_count < spare ? 2 * spare : list->quad_count) &&
           coir_list_reserve_counts(list, list->quad_capacity));
}

void coir_list_end(coir_draw_list *list)
{
    coir_list_cut(list);
    if (list->quad_changes.kept_end == 0) {
        list->blanked = 0;
        list->fresh_batch_count = list->batch_count;
    }
    coir_list_end_changes(list);
    coir_list_uncount(list, list->old_quad_count);
    if (list->debug) {
        (void)COIR_RESERVE(list->old_batches, list->old_batch_capacity, list->batch_capacity);
    } else {
        reserve_for_resuming(list);
    }
}

void coir_list_pass(coir_draw_list *list, coir_pass pass)
{
    coir_list_cut(list);
    if (coir_list_has_memory(list, COIR_RESERVE(list->passes, list->pass_capacity, list->pass_count + 1))) {
        pass.first_batch = list->batch_count;
        list->passes[list->pass_count++] = pass;
    }
}

coir_quad *coir_list_add_quads(coir_draw_list *list, coir_texture *texture, uint32_t count)
{
    size_t needed = (size_t)list->quad_count + count;
    if (!coir_list_bind(list, texture) ||
        !coir_list_has_memory(list, COIR_RESERVE(list->quads, list->quad_capacity, needed))) {
        return NULL;
    }
    list->quad_count += count;
    return &list->quads[list->quad_count - count];
}

bool coir_list_write_row(coir_draw_list *list, uint32_t index, const coir_parameter_row *row)
{
    if (index >= list->row_count) {
        uint32_t count = (index / COIR_PARAMETER_ROWS_PER_LINE + 1) * COIR_PARAMETER_ROWS_PER_LINE;
        if (!coir_list_has_memory(list, COIR_RESERVE(list->rows, list->row_capacity, count))) {
            return false;
        }
        memset(&list->rows[list->row_count], 0, (count - list->row_count) * sizeof *list->rows);
        list->row_count = count;
    }
    list->rows[index] = *row;
    coir_list_range *changed = &list->changed_rows;
    changed->first = index < changed->first ? index : changed->first;
    changed->end = index >= changed->end ? index + 1 : changed->end;
    return true;
}

static bool add_placeholder(coir_draw_list *list)
{
    coir_list_flush(list, true);
    uint32_t quad = list->quad_count;
    if (!coir_list_has_memory(list, COIR_RESERVE(list->quads, list->quad_capacity, (size_t)quad + 1)) ||
        !coir_list_begin_indexed(list) || !coir_list_count_blank(list, quad)) {
        return false;
    }
    list->quads[quad] = (coir_quad){0};
    set_mark(list, quad);
    list->placeholder_end = ++list->quad_count;
    coir_list_end_indexed(list);
    return true;
}

bool coir_list_add_triangles(coir_draw_list *list, coir_texture *texture, uint32_t vertex_count, uint32_t index_count,
                             coir_list_triangles *added)
{
    if (!coir_list_bind(list, texture)) {
        return false;
    }
    bool has_placeholder = list->placeholder_end != 0 && list->placeholder_end == list->quad_count;
    if ((!has_placeholder && !add_placeholder(list)) ||
        !coir_list_has_memory(list, coir_list_reserve_triangles(list, vertex_count, index_count))) {
        return false;
    }
    *added = take_triangles(list, vertex_count, index_count);
    added->style = coir_list_style(list, texture);
    coir_list_end_indexed(list);
    list->marks[list->quad_count - 1].triangles += index_count / 3;
    list->triangle_count += index_count / 3;
    return true;
}

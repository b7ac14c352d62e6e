#include "render/list.h"

#include "base/memory.h"

void coir_list_free(coir_draw_list *list)
{
    coir_free(list->quads);
    coir_free(list->vertices);
    coir_free(list->indices);
    coir_free(list->batches);
    coir_free(list->passes);
    coir_free(list->runs.items);
    coir_free(list->old_runs.items);
    coir_free(list->changes);
}

/* Notes whether memory was `found`, and returns whether the list can go on. */
static bool has_memory(coir_draw_list *list, bool found)
{
    list->out_of_memory |= !found;
    list->provisional |= !found;
    return !list->out_of_memory;
}

/* ---- Batches ---- */

static coir_batch *last_batch(const coir_draw_list *list)
{
    return &list->batches[list->batch_count - 1];
}

static bool add_batch(coir_draw_list *list, coir_batch batch)
{
    if (!has_memory(list, COIR_RESERVE(list->batches, list->batch_capacity, list->batch_count + 1))) {
        return false;
    }
    list->batches[list->batch_count++] = batch;
    list->passes[list->pass_count - 1].batch_count++;
    return true;
}

/* The open batch, to add indices or quads to. If it holds the other kind, a new one follows with the same textures. */
static coir_batch *batch_for(coir_draw_list *list, bool indexed)
{
    coir_batch next = *last_batch(list);
    if (next.count > 0 && next.indexed != indexed) {
        next.count = 0;
        if (!add_batch(list, next)) {
            return NULL;
        }
    }
    coir_batch *batch = last_batch(list);
    if (batch->count == 0) {
        batch->indexed = indexed;
        batch->first = indexed ? list->index_count : list->first_pending;
    }
    return batch;
}

static bool take_triangles(coir_draw_list *list, uint32_t vertex_count, uint32_t index_count, coir_list_triangles *added)
{
    /* One more than is needed, so that neither array is ever null. */
    size_t vertices = (size_t)list->vertex_count + vertex_count + 1, indices = (size_t)list->index_count + index_count + 1;
    bool found = COIR_RESERVE(list->vertices, list->vertex_capacity, vertices) &&
                 COIR_RESERVE(list->indices, list->index_capacity, indices);
    coir_batch *batch = has_memory(list, found) ? batch_for(list, true) : NULL;
    if (!batch) {
        return false;
    }
    *added = (coir_list_triangles){&list->vertices[list->vertex_count], &list->indices[list->index_count],
                                   .base = list->vertex_count};
    list->vertex_count += vertex_count;
    list->index_count += index_count;
    batch->count += index_count;
    return true;
}

/* The sums and the triangles are those of the vertex shader, so a quad covers the same pixels in either form. */
static void merge_quads(coir_draw_list *list, const coir_quad *quads, uint32_t count)
{
    coir_list_triangles added;
    if (!take_triangles(list, 4 * count, 6 * count, &added)) {
        return;
    }
    for (uint32_t i = 0; i < count; i++, added.base += 4) {
        coir_quad quad = quads[i];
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
}

static void note_run(coir_draw_list *list)
{
    coir_quad_runs *runs = &list->runs;
    bool continues = runs->count > 0 && list->run_stamp == list->stamp;
    if (!continues && !has_memory(list, COIR_RESERVE(runs->items, runs->capacity, runs->count + 1))) {
        return;
    }
    coir_batch *run = &runs->items[continues ? runs->count - 1 : runs->count++];
    uint32_t first = continues ? run->first : list->first_pending;
    *run = *last_batch(list);
    run->first = first;
    run->count = list->quad_count - first;
    list->run_stamp = list->stamp;
}

/* Puts the pending quads in the open batch. They stay in their array either way, where the next list may resume them. */
static void flush_quads(coir_draw_list *list, bool triangles_follow)
{
    uint32_t count = list->quad_count - list->first_pending;
    if (count == 0) {
        return;
    }
    note_run(list);
    if (list->merges && count <= COIR_MAX_MERGED_QUADS && (triangles_follow || last_batch(list)->indexed)) {
        merge_quads(list, &list->quads[list->first_pending], count);
    } else {
        coir_batch *batch = batch_for(list, false);
        if (batch) {
            batch->count += count;
            list->instanced_end = list->quad_count;
        }
    }
    list->first_pending = list->quad_count;
}

void coir_list_cut(coir_draw_list *list)
{
    if (list->open) {
        flush_quads(list, false);
        list->open = false;
    }
    list->stamp++;
}

bool coir_list_bind(coir_draw_list *list, coir_texture *texture)
{
    if (list->out_of_memory || texture->stamp == list->stamp) {
        return !list->out_of_memory;
    }
    if (!list->open || last_batch(list)->texture_count == list->batch_textures) {
        coir_list_cut(list);
        if (!add_batch(list, (coir_batch){.render_state = list->render_state})) {
            return false;
        }
        list->first_pending = list->quad_count;
        list->open = true;
    }

    coir_batch *batch = last_batch(list);
    texture->stamp = list->stamp;
    texture->slot = batch->texture_count;
    batch->textures[batch->texture_count++] = texture;
    return true;
}

/* ---- Filling the list ---- */

static bool is_fragmented(const coir_draw_list *list)
{
    return list->blanked > 64 + list->quad_count / 2 || list->batch_count > 8 + list->fresh_batch_count / 4 * 5;
}

void coir_list_begin(coir_draw_list *list, bool may_resume)
{
    list->resumes = may_resume && !list->provisional && !is_fragmented(list);
    list->old_quad_count = list->quad_count;
    coir_quad_runs spare = list->old_runs;
    list->old_runs = list->runs;
    list->runs = (coir_quad_runs){spare.items, 0, spare.capacity};

    list->quad_count = list->vertex_count = list->index_count = list->batch_count = list->pass_count = 0;
    list->triangle_count = list->instanced_end = list->next_old_run = 0;
    list->change_count = list->written = list->resumed_end = 0;
    list->open = list->out_of_memory = list->provisional = false;
    list->stamp++;
    list->serial++;
}

/* So that the frames which resume this list need no memory. If there is none, they ask again. */
static void reserve_for_resuming(coir_draw_list *list)
{
    const uint32_t spare = 256;
    uint32_t runs = list->runs.count + 8;
    (void)(COIR_RESERVE(list->runs.items, list->runs.capacity, runs) &&
           COIR_RESERVE(list->old_runs.items, list->old_runs.capacity, runs) &&
           COIR_RESERVE(list->changes, list->change_capacity, spare) &&
           COIR_RESERVE(list->quads, list->quad_capacity, list->quad_count < spare ? 2 * spare : list->quad_count));
}

void coir_list_end(coir_draw_list *list)
{
    coir_list_cut(list);
    if (list->resumed_end == 0) {
        list->blanked = 0;
        list->fresh_batch_count = list->batch_count;
    }
    coir_list_note_changes(list);
    if (!list->debug) {
        reserve_for_resuming(list);
    }
}

void coir_list_pass(coir_draw_list *list, coir_pass pass)
{
    coir_list_cut(list);
    if (has_memory(list, COIR_RESERVE(list->passes, list->pass_capacity, list->pass_count + 1))) {
        pass.first_batch = list->batch_count;
        list->passes[list->pass_count++] = pass;
    }
}

coir_quad *coir_list_add_quads(coir_draw_list *list, coir_texture *texture, uint32_t count)
{
    size_t needed = (size_t)list->quad_count + count;
    if (!coir_list_bind(list, texture) || !has_memory(list, COIR_RESERVE(list->quads, list->quad_capacity, needed))) {
        return NULL;
    }
    list->quad_count += count;
    return &list->quads[list->quad_count - count];
}

bool coir_list_add_triangles(coir_draw_list *list, coir_texture *texture, uint32_t vertex_count, uint32_t index_count,
                             coir_list_triangles *added)
{
    if (!coir_list_bind(list, texture)) {
        return false;
    }
    flush_quads(list, true);
    if (!take_triangles(list, vertex_count, index_count, added)) {
        return false;
    }
    added->style = coir_list_style(list, texture);
    list->triangle_count += index_count / 3;
    return true;
}

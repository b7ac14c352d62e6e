#include "render/list.h"

#include "base/memory.h"

#include <math.h>

/* Rounds, within limits. NaN gives `low`. */
static int round_between(float value, int low, int high)
{
    return (int)floorf(fminf(fmaxf(value, (float)low), (float)high) + 0.5F);
}

coir_box coir_box_cut(coir_box box, coir_rect rect)
{
    return (coir_box){round_between(rect.x, box.left, box.right), round_between(rect.y, box.top, box.bottom),
                      round_between(rect.x + rect.width, box.left, box.right),
                      round_between(rect.y + rect.height, box.top, box.bottom)};
}

void coir_list_free(coir_draw_list *list)
{
    coir_free(list->quads);
    coir_free(list->vertices);
    coir_free(list->batches);
    coir_free(list->passes);
}

void coir_list_cut(coir_draw_list *list)
{
    if (list->open) {
        coir_batch *batch = &list->batches[list->batch_count - 1];
        batch->count = (batch->triangles ? list->vertex_count : list->quad_count) - batch->first;
        list->open = false;
    }
    list->stamp = (list->stamp | 1) + 1;
}

void coir_list_begin(coir_draw_list *list)
{
    coir_list_cut(list);
    list->quad_count = list->vertex_count = list->batch_count = list->pass_count = list->idle_count = 0;
    list->starved = list->provisional = false;
    list->serial++;
}

/* Notes whether room was `found`, and passes that on. */
static bool fed(coir_draw_list *list, bool found)
{
    list->starved |= !found;
    list->provisional |= !found;
    return found;
}

void coir_list_pass(coir_draw_list *list, coir_pass pass)
{
    coir_list_cut(list);
    if (!list->starved && fed(list, COIR_RESERVE(list->passes, list->pass_capacity, list->pass_count + 1))) {
        pass.first_batch = list->batch_count;
        list->passes[list->pass_count++] = pass;
    }
}

static bool open_batch(coir_draw_list *list, bool triangles)
{
    coir_list_cut(list);
    if (!COIR_RESERVE(list->batches, list->batch_capacity, list->batch_count + 1)) {
        return false;
    }
    uint32_t first = triangles ? list->vertex_count : list->quad_count;
    list->batches[list->batch_count++] =
        (coir_batch){.render_state = list->render_state, .triangles = triangles, .first = first};
    list->passes[list->pass_count - 1].batch_count++;
    list->open = true;
    list->stamp |= triangles;
    return true;
}

/* Leaves a batch of the right kind open, with `texture` in it. */
static bool bind(coir_draw_list *list, coir_texture *texture, bool triangles)
{
    bool same_kind = list->open && list->batches[list->batch_count - 1].triangles == triangles;
    if (same_kind && texture->stamp == list->stamp) {
        return true;
    }
    bool has_room = same_kind && list->batches[list->batch_count - 1].texture_count < list->batch_textures;
    if (!has_room && !open_batch(list, triangles)) {
        return false;
    }

    coir_batch *batch = &list->batches[list->batch_count - 1];
    texture->stamp = list->stamp;
    texture->slot = batch->texture_count;
    batch->textures[batch->texture_count++] = texture;
    return true;
}

bool coir_list_prepare_quad(coir_draw_list *list, coir_texture *texture)
{
    return !list->starved &&
           fed(list, COIR_RESERVE(list->quads, list->quad_capacity, list->quad_count + 1) && bind(list, texture, false));
}

coir_quad *coir_list_add_quads(coir_draw_list *list, coir_texture *texture, uint32_t count)
{
    size_t needed = (size_t)list->quad_count + count;
    if (list->starved || !fed(list, COIR_RESERVE(list->quads, list->quad_capacity, needed) && bind(list, texture, false))) {
        return NULL;
    }
    list->quad_count += count;
    return &list->quads[list->quad_count - count];
}

static bool joins_open_batch(const coir_draw_list *list, const coir_batch *kept)
{
    if (!coir_list_takes_quads(list) || list->quad_count != kept->first) {
        return false;
    }
    const coir_batch *open = &list->batches[list->batch_count - 1];
    return open->texture_count == kept->texture_count && memcmp(open->textures, kept->textures, sizeof kept->textures) == 0;
}

bool coir_list_resume(coir_draw_list *list, const coir_batch *kept)
{
    uint32_t end = kept->first + kept->count;
    if (list->starved || !fed(list, COIR_RESERVE(list->quads, list->quad_capacity, end))) {
        return false;
    }
    coir_list_set_render_state(list, kept->render_state.clip, kept->render_state.blend, kept->render_state.program);
    if (!joins_open_batch(list, kept)) {
        coir_list_cut(list);
        list->idle_count += kept->first - list->quad_count;
        list->quad_count = kept->first;
        for (uint32_t i = 0; i < kept->texture_count; i++) {
            if (!fed(list, bind(list, kept->textures[i], false))) {
                return false;
            }
        }
    }
    list->quad_count = end;
    return true;
}

coir_vertex *coir_list_add_vertices(coir_draw_list *list, coir_texture *texture, uint32_t count)
{
    size_t needed = (size_t)list->vertex_count + count;
    if (list->starved ||
        !fed(list, COIR_RESERVE(list->vertices, list->vertex_capacity, needed) && bind(list, texture, true))) {
        return NULL;
    }
    list->vertex_count += count;
    return &list->vertices[list->vertex_count - count];
}

/* Draws a list: its passes, their targets, and for each batch the way that its blend mode needs. */
#include "base/transform.h"
#include "render/sdl/context.h"

#include <math.h>

/* The pixels that a range may touch. */
static coir_box box_around(const coir_draw_list *list, const coir_batch *batch, coir_list_range range)
{
    coir_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (uint32_t i = range.first; i < range.end; i++) {
        if (coir_batch_item_is_blank(list, batch, batch->indexed ? i - (i - range.first) % 3 : i)) {
            continue;
        }
        const coir_list_vertex *vertex = batch->indexed ? &list->vertices[list->indices[i]] : NULL;
        coir_quad quad = vertex ? (coir_quad){.corner = vertex->position, .style = vertex->style} : list->quads[i];
        coir_transform place = {quad.across, quad.down, coir_list_scrolled(list, quad.corner, quad.style)};
        coir_rect rect = coir_transform_bounds(&place, (coir_rect){0, 0, 1, 1});
        low = (coir_vec2){fminf(low.x, rect.x), fminf(low.y, rect.y)};
        high = (coir_vec2){fmaxf(high.x, rect.x + rect.width), fmaxf(high.y, rect.y + rect.height)};
    }
    return coir_box_cut(batch->render_state.clip,
                        (coir_rect){low.x - 1, low.y - 1, high.x - low.x + 2, high.y - low.y + 2});
}

static bool draw_mixed(coir_sdl *sdl, const coir_draw_list *list, const coir_pass *pass, const coir_batch *batch,
                       coir_list_range range)
{
    coir_box box = box_around(list, batch, range);
    coir_blend blend = batch->render_state.blend;
    SDL_Texture *target = NULL;
    if (coir_box_empty(box)) {
        return true;
    }
    if (!coir_sdl_begin_mixing(sdl, pass, box, blend, &target)) {
        return false;
    }
    bool drawn = coir_sdl_stream(sdl, list, batch, range);
    return coir_sdl_end_mixing(sdl, box, blend, target) && drawn;
}

static bool run_operations(coir_sdl *sdl, const coir_draw_list *list, const coir_batch *batch)
{
    bool worked = true;
    for (uint32_t quad = batch->first_quad; quad < batch->end_quad; quad++) {
        coir_operation operation;
        if (coir_list_read_operation(list, batch, quad, &operation)) {
            worked &= coir_sdl_operate(sdl, &operation);
        }
    }
    return worked;
}

static bool draw_batch(coir_sdl *sdl, const coir_draw_list *list, const coir_pass *pass, const coir_batch *batch)
{
    coir_list_range all = {batch->first, batch->first + batch->count};
    coir_blend blend = coir_batch_blend(batch->render_state.blend);
    bool screens_in_software = blend == COIR_BLEND_SCREEN && sdl->software;

    if (coir_batch_has_operations(batch)) {
        return run_operations(sdl, list, batch);
    }
    if (screens_in_software && !batch->indexed) {
        /* One at a time, since the scratch texture can only add them to each other. */
        bool worked = true;
        for (uint32_t i = all.first; i < all.end; i++) {
            worked &= draw_mixed(sdl, list, pass, batch, (coir_list_range){i, i + 1});
        }
        return worked;
    }
    if (screens_in_software || (blend != COIR_BLEND_NORMAL && coir_batch_on_translucent(pass, batch))) {
        return draw_mixed(sdl, list, pass, batch, all);
    }
    SDL_Rect clip = coir_sdl_rect(batch->render_state.clip);
    SDL_SetRenderClipRect(sdl->renderer, &clip);
    return coir_sdl_stream(sdl, list, batch, all);
}

static bool draw_pass(coir_sdl *sdl, const coir_draw_list *list, const coir_pass *pass)
{
    SDL_Renderer *renderer = sdl->renderer;
    coir_sdl_texture *target = (coir_sdl_texture *)pass->target;
    SDL_SetRenderTarget(renderer, target ? target->premultiplied : NULL);

    if (!coir_box_empty(pass->cleared)) {
        coir_color color = coir_color_premultiply(pass->background);
        SDL_Rect area = coir_sdl_rect(pass->cleared);
        SDL_SetRenderClipRect(renderer, NULL);
        SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_NONE);
        SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
        SDL_RenderFillRect(renderer, &(SDL_FRect){(float)area.x, (float)area.y, (float)area.w, (float)area.h});
    }

    bool worked = true;
    const coir_texture *offscreen = NULL;
    for (uint32_t i = 0; i < pass->batch_count; i++) {
        const coir_batch *batch = &list->batches[pass->first_batch + i];
        if (batch->render_state.target != offscreen) {
            offscreen = batch->render_state.target;
            const coir_sdl_texture *next = offscreen ? (const coir_sdl_texture *)offscreen : target;
            SDL_SetRenderTarget(renderer, next ? next->premultiplied : NULL);
        }
        worked &= draw_batch(sdl, list, pass, batch);
    }

    SDL_SetRenderClipRect(renderer, NULL);
    if (target) {
        SDL_Rect all = {0, 0, target->base.width, target->base.height};
        worked &= !target->straight || coir_sdl_target_straighten(sdl, target, all);
        target->revision++;
    }
    return worked;
}

bool coir_sdl_draw(coir_backend *backend, const coir_draw_list *list, bool changed)
{
    (void)changed;
    coir_sdl *sdl = (coir_sdl *)backend;
    bool worked = true;
    for (uint32_t i = 0; i < list->pass_count; i++) {
        worked &= draw_pass(sdl, list, &list->passes[i]);
    }
    SDL_SetRenderTarget(sdl->renderer, NULL);
    coir_sdl_copies_end_draw(sdl);
    return coir_sdl_check(worked, "draw");
}

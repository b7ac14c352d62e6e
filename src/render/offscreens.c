#include "render/offscreens.h"

#include "base/memory.h"

enum {
    IDLE_LISTS = 120
};

static bool fits(const coir_texture *texture, const coir_pass *pass)
{
    return texture->width == pass->width && texture->height == pass->height;
}

coir_texture *coir_offscreens_get(coir_graphics *graphics, uint32_t slot)
{
    coir_draw_list *list = &graphics->list;
    if (list->out_of_memory) {
        return NULL;
    }
    const coir_pass *pass = &list->passes[list->pass_count - 1];
    for (uint32_t i = 0; i < graphics->offscreen_count; i++) {
        if (graphics->offscreens[i].slot == slot && fits(graphics->offscreens[i].texture, pass)) {
            return graphics->offscreens[i].texture;
        }
    }

    bool room = COIR_RESERVE(graphics->offscreens, graphics->offscreen_capacity, graphics->offscreen_count + 1);
    coir_texture *texture =
        room ? coir_graphics_target(graphics, "the target of a mask or an effect", pass->width, pass->height, 0) : NULL;
    if (texture) {
        graphics->offscreens[graphics->offscreen_count++] = (coir_offscreen_texture){texture, slot, list->serial};
    }
    list->provisional |= !texture;
    return texture;
}

/* A list that resumes asks for none of them, so only its batches tell. */
static bool is_drawn_into(const coir_draw_list *list, const coir_texture *texture)
{
    for (uint32_t i = 0; i < list->batch_count; i++) {
        if (list->batches[i].render_state.target == texture) {
            return true;
        }
    }
    return false;
}

static bool fits_any_pass(const coir_draw_list *list, const coir_texture *texture)
{
    for (uint32_t i = 0; i < list->pass_count; i++) {
        if (fits(texture, &list->passes[i])) {
            return true;
        }
    }
    return false;
}

void coir_offscreens_trim(coir_graphics *graphics)
{
    const coir_draw_list *list = &graphics->list;
    for (uint32_t i = graphics->offscreen_count; i-- > 0;) {
        coir_offscreen_texture *offscreen = &graphics->offscreens[i];
        if (is_drawn_into(list, offscreen->texture)) {
            offscreen->used_in = list->serial;
        } else if (offscreen->used_in + IDLE_LISTS < list->serial || !fits_any_pass(list, offscreen->texture)) {
            coir_graphics_release(graphics, &offscreen->texture);
            *offscreen = graphics->offscreens[--graphics->offscreen_count];
        }
    }
}

void coir_offscreens_drop(coir_graphics *graphics)
{
    while (graphics->offscreen_count > 0) {
        coir_graphics_release(graphics, &graphics->offscreens[--graphics->offscreen_count].texture);
    }
}

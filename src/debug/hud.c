#include "debug/hud.h"

#include "director/director.h"

typedef struct hud {
    coir_module module;
    coir_debug_draw draws[2];
} hud;

static void drop_textures(coir_module *module)
{
    for (int i = 0; i < 2; i++) {
        coir_debug_draw_drop_texture(&((hud *)module)->draws[i], module->context->graphics->backend);
    }
}

static void close_hud(coir_module *module)
{
    for (int i = 0; i < 2; i++) {
        coir_debug_draw_free(&((hud *)module)->draws[i], module->context->graphics->backend);
    }
}

static const coir_module_type hud_module = {.size = sizeof(hud), .close = close_hud, .drop_textures = drop_textures};

coir_hud_area coir_hud_measure(const coir_director *director)
{
    const coir_screen *screen = &director->screen;
    const coir_resize_event *frame = &screen->frame;
    float width = (float)screen->output_width, height = (float)screen->output_height, zoom = width / (float)frame->width;
    coir_rect safe = {(float)frame->left * zoom, (float)frame->top * zoom,
                      width - (float)(frame->left + frame->right) * zoom,
                      height - (float)(frame->top + frame->bottom) * zoom};
    return (coir_hud_area){safe, fminf(fmaxf(roundf(fminf(safe.width / 30, safe.height / 40)), 10), 48)};
}

coir_debug_draw *coir_hud_begin(coir_director *director, bool large)
{
    hud *own = director->destroyed ? NULL : (hud *)coir_module_attach(&director->context, &hud_module);
    coir_pass pass = {.width = director->screen.output_width, .height = director->screen.output_height};
    int size = (int)(coir_hud_measure(director).em * (large ? 1.35F : 1));
    bool begun = own && coir_graphics_restore(&director->graphics) &&
                 coir_debug_draw_begin(&own->draws[large], director->graphics.backend, pass, size);
    return begun ? &own->draws[large] : NULL;
}

void coir_hud_end(coir_director *director, coir_debug_draw *debug)
{
    coir_debug_draw_draw(debug, director->graphics.backend);
}

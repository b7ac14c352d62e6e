/* The passes that draw into canvases, which come before those that show them. */
#include "render/fonts.h"
#include "render/images.h"
#include "scene/canvas.h"
#include "scene/paint.h"

/* The canvases above a node, or -1 if it is not showing. */
static int32_t nesting_of(const coir_stage *stage, uint32_t index)
{
    int32_t nesting = -1;
    for (; index; index = stage->links[index].parent) {
        const coir_body *body = &stage->bodies[index];
        if ((body->flags & (COIR_NODE_RUNNING | COIR_NODE_HIDDEN)) != COIR_NODE_RUNNING) {
            return -1;
        }
        nesting += body->kind == COIR_NODE_CANVAS;
    }
    return nesting;
}

/* Whether the canvas is to be drawn now, into a texture that is ready. */
static bool prepare(coir_painter *painter, uint32_t index, const coir_canvas *canvas, coir_vec2 scale)
{
    const coir_body *body = &painter->stage->bodies[index];
    coir_image_record *image = coir_images_find(painter->graphics, body->image);
    if (canvas->nesting < 0 || body->size.x == 0 || body->size.y == 0) {
        /* An old picture would make what is seen depend on which frames were drawn. */
        if (!canvas->desc.keep) {
            coir_graphics_release(painter->graphics, &image->texture);
        }
        return false;
    }
    if (canvas->desc.keep && !canvas->needs_clearing) {
        return painter->advancing;
    }
    coir_vec2 pixels = coir_canvas_pixels(painter->stage, index, scale);
    return coir_images_fit_target(painter->graphics, image, (int)pixels.x, (int)pixels.y);
}

static void paint_canvas(coir_painter *painter, uint32_t index, coir_canvas *canvas)
{
    const coir_body *body = &painter->stage->bodies[index];
    coir_texture *target = coir_images_find(painter->graphics, body->image)->texture;
    coir_box whole = {0, 0, target->width, target->height};
    bool clear = canvas->needs_clearing || !canvas->desc.keep;
    canvas->needs_clearing &= !painter->advancing;
    coir_paint_pass(painter, (coir_pass){target, target->width, target->height, .cleared = clear ? whole : (coir_box){0},
                                         .background = canvas->desc.background});
    painter->lasting = canvas->desc.keep;

    coir_vec2 pixels = {(float)target->width, (float)target->height};
    coir_paint_children(painter, index, coir_canvas_space(body, pixels), whole);
}

void coir_paint_canvases(coir_painter *painter, coir_vec2 scale)
{
    const coir_stage *stage = painter->stage;
    const coir_roster *roster = &stage->canvases;
    if (painter->graphics->fonts) {
        coir_glyphs_trim(&painter->graphics->fonts->glyphs, painter->graphics);
    }

    /* Every texture is settled first, as one canvas may show another that comes later. */
    int32_t deepest = -1;
    for (uint32_t i = 0; i < roster->count; i++) {
        uint32_t index = roster->nodes[i];
        coir_canvas *canvas = coir_stage_extra(stage, index)->canvas;
        canvas->nesting = nesting_of(stage, index);
        if (!prepare(painter, index, canvas, scale)) {
            canvas->nesting = -1;
        }
        deepest = canvas->nesting > deepest ? canvas->nesting : deepest;
    }

    for (int32_t nesting = deepest; nesting >= 0; nesting--) {
        for (uint32_t i = 0; i < roster->count; i++) {
            coir_canvas *canvas = coir_stage_extra(stage, roster->nodes[i])->canvas;
            if (canvas->nesting == nesting) {
                paint_canvas(painter, roster->nodes[i], canvas);
            }
        }
    }
}

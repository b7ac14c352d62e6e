/* The passes that draw into canvases, which come before those that show them. */
#include "render/images.h"
#include "scene/canvas.h"
#include "scene/render_walk.h"

/* The canvases above a node, or -1 if it is not showing. */
static int32_t nesting_of(const coir_stage *stage, uint32_t index)
{
    int32_t nesting = -1;
    for (; index; index = stage->links[index].parent) {
        const coir_node_props *props = &stage->props[index];
        if (!coir_link_has(stage, index, COIR_LINK_RUNNING) || (props->flags & COIR_NODE_HIDDEN)) {
            return -1;
        }
        nesting += props->kind == COIR_NODE_CANVAS;
    }
    return nesting;
}

/* Whether the canvas is to be drawn now, into a texture that is ready. */
static bool prepare(coir_render_walk *walk, uint32_t index, coir_canvas *canvas, coir_vec2 scale)
{
    const coir_node_props *props = &walk->stage->props[index];
    coir_image_record *image = coir_images_find(walk->graphics, props->image);
    bool kept = canvas->desc.keep && !canvas->needs_clearing;
    if (kept && !image->texture && !coir_backup_restore(&canvas->backup, walk->graphics, image)) {
        walk->graphics->list.provisional = true;
        return false;
    }
    if (canvas->nesting < 0 || props->size.x == 0 || props->size.y == 0) {
        /* Old pixels would make what is seen depend on which frames were drawn. */
        if (!canvas->desc.keep) {
            coir_graphics_release(walk->graphics, &image->texture);
        }
        return false;
    }
    if (kept) {
        return walk->advancing;
    }
    coir_vec2 pixels = coir_canvas_pixels(walk->stage, index, scale);
    return coir_images_fit_target(walk->graphics, image, (int)pixels.x, (int)pixels.y);
}

static void draw_canvas(coir_render_walk *walk, uint32_t index, coir_canvas *canvas)
{
    const coir_node_props *props = &walk->stage->props[index];
    coir_texture *target = coir_images_find(walk->graphics, props->image)->texture;
    coir_box whole = {0, 0, target->width, target->height};
    bool clear = canvas->needs_clearing || !canvas->desc.keep;
    if (canvas->desc.keep && clear) {
        coir_backup_begin(&canvas->backup, walk->graphics->backend, target);
    }
    canvas->needs_clearing &= !walk->advancing;
    coir_draw_begin_pass(walk, (coir_pass){target, target->width, target->height, .cleared = clear ? whole : (coir_box){0},
                                           .background = canvas->desc.background});
    walk->lasting = canvas->desc.keep;

    coir_vec2 pixels = {(float)target->width, (float)target->height};
    coir_draw_list *list = &walk->graphics->list;
    if (canvas->desc.keep) {
        canvas->frames = clear ? 0 : canvas->frames + 1;
        coir_fading_sheet_settle(walk, clear ? &(coir_fading_sheet){.alpha = 0} : &canvas->sheet, canvas->frames);
    }
    uint32_t first_quad = list->quad_count, first_vertex = list->vertex_count;
    coir_draw_children(walk, index, coir_canvas_space(props, pixels), whole);
    if (canvas->desc.keep) {
        coir_backup_note_drawing(&canvas->backup, list, first_quad, first_vertex);
        canvas->sheet = coir_fading_sheet_find(list);
    }
}

void coir_draw_canvases(coir_render_walk *walk, coir_vec2 scale)
{
    const coir_stage *stage = walk->stage;
    const coir_node_list *node_list = &stage->canvases;
    coir_modules_begin_drawing(stage->context);

    /* Every texture is settled first, as one canvas may show another that comes later. */
    int32_t deepest = -1;
    for (uint32_t i = 0; i < node_list->count; i++) {
        uint32_t index = node_list->nodes[i];
        coir_canvas *canvas = coir_canvas_of(stage, index);
        canvas->nesting = nesting_of(stage, index);
        if (!prepare(walk, index, canvas, scale)) {
            canvas->nesting = -1;
        }
        deepest = canvas->nesting > deepest ? canvas->nesting : deepest;
    }

    for (int32_t nesting = deepest; nesting >= 0; nesting--) {
        for (uint32_t i = 0; i < node_list->count; i++) {
            coir_canvas *canvas = coir_canvas_of(stage, node_list->nodes[i]);
            if (canvas->nesting == nesting) {
                draw_canvas(walk, node_list->nodes[i], canvas);
            }
        }
    }
}

#include "scene/canvas.h"

#include "base/check.h"
#include "base/hash.h"
#include "base/memory.h"
#include "render/images.h"
#include "scene/draw_node.h"
#include "scene/life.h"

static bool check_desc(const coir_canvas_desc *desc)
{
    if (!coir_check_given("the canvas's desc", desc) || !coir_check_range("the canvas's scale", desc->scale, 0, 64)) {
        return false;
    }
    double most = COIR_BITMAP_MAX_SIDE / (desc->scale > 0 ? desc->scale : 1);
    return coir_check_range("the canvas's width", desc->size.x, 1, most) &&
           coir_check_range("the canvas's height", desc->size.y, 1, most);
}

coir_node coir_canvas_create(coir_node parent, const coir_canvas_desc *desc)
{
    COIR_API_CALL;
    coir_found above = coir_stage_find(parent);
    coir_stage *stage = above.stage;
    if (!stage || !check_desc(desc) || !coir_node_list_reserve(&stage->canvases)) {
        return (coir_node){0};
    }

    coir_image image = coir_images_create_target(stage->graphics, desc->size);
    coir_found found = image.id ? coir_stage_create_node(above, &coir_canvas_type) : (coir_found){0};
    if (!found.stage) {
        if (image.id) {
            coir_images_remove(stage->graphics, coir_handle_index(image.id));
        }
        return (coir_node){0};
    }

    *coir_canvas_of(stage, found.index) = (coir_canvas){.desc = *desc, .needs_clearing = true};
    stage->canvases.nodes[stage->canvases.count++] = found.index;

    coir_node_props *props = coir_stage_edit(found);
    props->image = image;
    props->size = desc->size;
    return coir_found_handle(found);
}

static void destroy_canvas(coir_stage *stage, uint32_t index)
{
    coir_node_list_remove(&stage->canvases, index);
    coir_free(coir_canvas_of(stage, index)->backup.bitmap.pixels);
    coir_images_remove(stage->graphics, coir_handle_index(stage->props[index].image.id));
}

static uint64_t hash_canvas(const coir_stage *stage, uint32_t index)
{
    const coir_canvas *canvas = coir_canvas_of(stage, index);
    const coir_canvas_desc *desc = &canvas->desc;
    return COIR_HASH(0, desc->scale, coir_color_bits(desc->background), desc->keep, desc->keep ? canvas->clears : 0);
}

static void lose_context(coir_stage *stage, uint32_t index)
{
    coir_canvas *canvas = coir_canvas_of(stage, index);
    canvas->needs_clearing |= !canvas->backup.valid;
}

const coir_node_type coir_canvas_type = {
    .name = "canvas",
    .state_size = sizeof(coir_canvas),
    .destroy = destroy_canvas,
    .draw = coir_draw_quad,
    .hash = hash_canvas,
    .context_lost = lose_context,
};

static float pixels_for(const coir_graphics *graphics, float points, float scale)
{
    return floorf(fminf(fmaxf(points * scale + 0.5F, 1), fminf((float)graphics->backend->max_side, COIR_BITMAP_MAX_SIDE)));
}

coir_vec2 coir_canvas_pixels(const coir_stage *stage, uint32_t index, coir_vec2 view_scale)
{
    float own = coir_canvas_of(stage, index)->desc.scale;
    coir_vec2 size = stage->props[index].size, scale = own > 0 ? (coir_vec2){own, own} : view_scale;
    return (coir_vec2){pixels_for(stage->graphics, size.x, scale.x), pixels_for(stage->graphics, size.y, scale.y)};
}

coir_transform coir_canvas_space(const coir_node_props *props, coir_vec2 pixels)
{
    return coir_transform_scaling((coir_vec2){pixels.x / props->size.x, -pixels.y / props->size.y},
                                  (coir_vec2){props->anchor.x * pixels.x, (1 - props->anchor.y) * pixels.y});
}

bool coir_canvas_clear(coir_node canvas)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(canvas, &coir_canvas_type);
    if (found.stage) {
        coir_stage_edit(found);
        coir_canvas_of(found.stage, found.index)->needs_clearing = true;
        coir_canvas_of(found.stage, found.index)->clears++;
    }
    return found.stage != NULL;
}

bool coir_canvases_keep(const coir_stage *stage)
{
    bool keep = false;
    for (uint32_t i = 0; i < stage->canvases.count; i++) {
        uint32_t index = stage->canvases.nodes[i];
        keep |= coir_canvas_of(stage, index)->desc.keep && (stage->links[index].flags & COIR_LINK_RUNNING);
    }
    return keep;
}

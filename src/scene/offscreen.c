#include "scene/offscreen.h"

#include "render/offscreens.h"
#include "scene/draw_node.h"

bool coir_offscreen_begin(coir_render_walk *walk, const coir_walk_level *level, coir_color background, bool half,
                          coir_offscreen *offscreen)
{
    coir_texture *target = coir_offscreens_get(walk->graphics, walk->slots);
    if (!target) {
        return false;
    }
    walk->slots++;

    /* SDL's filter reads one pixel beyond a box. */
    coir_box box = level->clip;
    if (half) {
        box = coir_box_halve(box);
        box = (coir_box){box.left - (box.left > 0), box.top - (box.top > 0), box.right + (box.right < target->width),
                         box.bottom + (box.bottom < target->height)};
    }
    coir_draw_list *list = &walk->graphics->list;
    float scale = half ? 0.5F : 1;
    coir_vec2 offset = list->scroll_offsets[level->scroll];
    *offscreen = (coir_offscreen){
        *level, coir_transform_scaling((coir_vec2){scale, scale}, (coir_vec2){offset.x * scale, offset.y * scale}), scale};
    offscreen->level.target = target;
    offscreen->level.view = offscreen->level.clip = box;
    offscreen->level.scroll = 0;
    offscreen->level.space = coir_transform_combine(&offscreen->to_target, &level->space);

    coir_offscreen_clear(walk, target, box, background);
    coir_list_begin_node(list, 0);
    return true;
}

/* Whether the node draws into `target` only for the sake of its effects, and lets what is behind it show through. */
static bool only_has_effects(const coir_stage *stage, const coir_composite *composite, const coir_texture *target)
{
    uint32_t node = composite->level.node;
    return composite->has_effects && composite->content == target && stage->links[node].parent && !composite->turned &&
           !coir_mask_of(stage, node);
}

void coir_offscreen_end(coir_render_walk *walk, const coir_walk_level *level, const coir_offscreen *offscreen,
                        coir_blend blend, coir_color color)
{
    coir_draw_list *list = &walk->graphics->list;
    coir_operation operation = {COIR_OPERATION_BLEND,
                                level->target,
                                level->clip,
                                offscreen->level.target,
                                offscreen->level.clip,
                                offscreen->scale,
                                {1},
                                color,
                                blend};
    coir_list_add_operation(list, &operation);

    for (uint32_t i = walk->composite_count; blend == COIR_BLEND_MULTIPLY && i-- > 0;) {
        const coir_composite *composite = &walk->composites[i];
        if (!only_has_effects(walk->stage, composite, operation.target)) {
            break;
        }
        operation.target = composite->outer;
        operation.color.a = coir_fade(operation.color.a, composite->opacity);
        coir_list_add_operation(list, &operation);
    }
    coir_list_begin_node(list, level->scroll);
    walk->slots--;
}

#include "scene/compositing.h"

#include "render/offscreens.h"
#include "scene/bounds.h"
#include "scene/draw_node.h"
#include "scene/offscreen.h"

/* Turns that cancel leave a trace of rounding. */
bool coir_clip_is_turned(const coir_transform *space, coir_vec2 size)
{
    const float unseen = 0.02F;
    return fabsf(space->x.y * size.x) + fabsf(space->y.x * size.y) > unseen &&
           fabsf(space->x.x * size.x) + fabsf(space->y.y * size.y) > unseen;
}

/* The part of `box` that the node may draw in. `space` is its parent's. */
static coir_box cut_to_node(coir_stage *stage, coir_box box, uint32_t index, const coir_transform *space)
{
    /* As in coir_bounds_in_view, for snapping and smoothed edges. */
    const float margin = 8;
    coir_bounds own = coir_bounds_of_node(stage, index), bounds = coir_bounds_transform(&own, space);
    if (bounds.unbounded || coir_bounds_empty(&bounds)) {
        return bounds.unbounded ? box : (coir_box){0};
    }
    return coir_box_cut(box,
                        (coir_rect){bounds.low.x - margin, bounds.low.y - margin, bounds.high.x - bounds.low.x + 2 * margin,
                                    bounds.high.y - bounds.low.y + 2 * margin});
}

/* The pixels that the operations work on. The level keeps its wider clip, so that a mask can move over retained quads. */
static coir_box find_box(const coir_render_walk *walk, const coir_walk_level *above, const coir_composite *composite)
{
    coir_stage *stage = walk->stage;
    const coir_walk_level *level = &composite->level;
    coir_box box = level->clip;
    if (stage->links[level->node].parent) {
        coir_transform outer = above->space;
        outer.origin = coir_list_scrolled(&walk->graphics->list, outer.origin, above->scroll << COIR_STYLE_SCROLL_SHIFT);
        box = cut_to_node(stage, box, level->node, &outer);
    }

    /* An effect reads pixels that the mask will hide. */
    uint32_t mask = coir_mask_of(stage, level->node);
    bool narrows = mask && !composite->has_effects && !coir_appearance_of(stage, level->node)->mask_desc.inverted;
    return narrows ? cut_to_node(stage, box, mask, &level->space) : box;
}

static bool begin_offscreen(coir_render_walk *walk, const coir_walk_level *above, coir_composite *composite)
{
    coir_walk_level *level = &composite->level;
    composite->box = find_box(walk, above, composite);
    composite->content = coir_box_empty(composite->box) ? NULL : coir_offscreens_get(walk->graphics, walk->slots);
    if (!composite->content) {
        return false;
    }
    walk->slots++;
    level->target = composite->content;

    coir_color background = {0};
    if (composite->has_effects) {
        const coir_draw_list *list = &walk->graphics->list;
        bool is_scene = !walk->stage->links[level->node].parent;
        background = is_scene ? list->passes[list->pass_count - 1].background : background;
        composite->opacity = level->opacity;
        level->opacity = 1;
    }
    coir_offscreen_clear(walk, composite->content, composite->box, background);
    return true;
}

static bool has_room(coir_render_walk *walk, bool is_scene)
{
    bool under_scene = walk->composite_count > 0 && walk->composites[0].depth == 0;
    bool room = is_scene || walk->composite_count - under_scene < COIR_MAX_NESTING;
    if (!room && !walk->warned) {
        coir_warn("masks, effects and turned clips are nested more than %d deep, so the deepest are not drawn",
                  COIR_MAX_NESTING);
        walk->warned = true;
    }
    return room;
}

bool coir_composite_begin(coir_render_walk *walk, const coir_walk_level *above, coir_walk_level *level,
                          const coir_transform *rect)
{
    coir_stage *stage = walk->stage;
    const coir_node_props *props = &stage->props[level->node];
    bool is_scene = !stage->links[level->node].parent;
    if (!has_room(walk, is_scene)) {
        return false;
    }
    coir_composite *composite = &walk->composites[walk->composite_count];
    *composite = (coir_composite){.depth = walk->depth,
                                  .level = *level,
                                  .rect = *rect,
                                  .turned = (props->flags & COIR_NODE_CLIPS) && coir_clip_is_turned(rect, props->size),
                                  .has_effects = coir_effects_show(walk, level->node),
                                  .next_on_top = is_scene ? 0 : stage->on_top.count,
                                  .outer = level->target,
                                  .first_slot = walk->slots,
                                  .opacity = 1};
    bool offscreen = composite->turned || composite->has_effects || coir_mask_of(stage, level->node);
    if (offscreen && !begin_offscreen(walk, above, composite)) {
        return false;
    }
    *level = composite->level;
    walk->composite_count++;
    walk->floor = walk->depth;
    return true;
}

static void apply_mask(coir_render_walk *walk, const coir_composite *composite, const coir_mask_desc *desc)
{
    coir_list_add_operation(&walk->graphics->list,
                            &(coir_operation){COIR_OPERATION_MASK, composite->content, composite->box, composite->spare,
                                              composite->box, .scale = 1,
                                              .values = {coir_mask_level(desc), desc->inverted}});
}

/* Makes a rectangle's quad a figure, so that its edges are smooth. See COIR_STYLE_FIGURE. */
static void smooth_edges(coir_quad *quad, coir_vec2 size)
{
    coir_vec2 across = quad->across, down = quad->down;
    float area = fabsf(across.x * down.y - across.y * down.x);
    if (area > 1 && area < 1e30F) {
        coir_vec2 right = coir_vec2_scale(across, coir_vec2_length(down) / area);
        coir_vec2 below = coir_vec2_scale(down, coir_vec2_length(across) / area);
        quad->corner = coir_vec2_subtract(quad->corner, coir_vec2_add(right, below));
        quad->across = coir_vec2_add(across, coir_vec2_scale(right, 2));
        quad->down = coir_vec2_add(down, coir_vec2_scale(below, 2));
        quad->uv_from = (coir_vec2){-size.x / size.y, -1};
        quad->uv_to = (coir_vec2){0, 0};
        quad->style |= COIR_STYLE_FIGURE;
    }
}

static void cut_to_rectangle(coir_render_walk *walk, const coir_composite *composite)
{
    coir_draw_list *list = &walk->graphics->list;
    const coir_node_props *props = &walk->stage->props[composite->level.node];
    coir_offscreen_clear(walk, composite->spare, composite->box, (coir_color){0});
    coir_list_set_render_state(list, &(coir_render_state){.target = composite->spare, .clip = composite->box});
    coir_quad *quad = coir_list_add_quad(list, walk->graphics->white);
    if (quad) {
        *quad = coir_place_rect(coir_props_rect(props), &composite->rect, false);
        quad->uv_to = (coir_vec2){1, 1};
        quad->color = (coir_color){255, 255, 255, 255};
        quad->style = coir_style(walk->graphics->white->slot, COIR_BLEND_NORMAL);
    }
    if (quad && walk->graphics->backend->calls->program_create) {
        smooth_edges(quad, props->size);
    }
    apply_mask(walk, composite, &(coir_mask_desc){0});
}

static void begin_mask(coir_render_walk *walk, coir_composite *composite, uint32_t mask)
{
    coir_walk_level level = composite->level;
    level.target = composite->spare;
    level.view = composite->box;
    level.opacity = 1;
    level.cascade = (coir_cascade){0};
    composite->masking = true;
    coir_offscreen_clear(walk, composite->spare, composite->box, (coir_color){0});
    coir_walk_push_child(walk, &level, mask);
}

/* Returns whether it has finished, and is not waiting for its mask to be drawn. */
static bool finish_offscreen(coir_render_walk *walk, coir_composite *composite)
{
    uint32_t index = composite->level.node, mask = coir_mask_of(walk->stage, index);
    if (composite->masking) {
        apply_mask(walk, composite, &coir_appearance_of(walk->stage, index)->mask_desc);
    } else {
        composite->spare = coir_offscreens_get(walk->graphics, walk->slots++);
        if (!composite->spare) {
            return true;
        }
        if (composite->has_effects) {
            coir_effects_draw(walk, composite);
        }
        if (composite->turned) {
            cut_to_rectangle(walk, composite);
        }
        if (mask) {
            begin_mask(walk, composite, mask);
            return false;
        }
    }
    coir_list_add_operation(&walk->graphics->list,
                            &(coir_operation){COIR_OPERATION_BLEND, composite->outer, composite->box, composite->content,
                                              composite->box, .scale = 1, .values = {1},
                                              .color = {255, 255, 255, coir_fade(255, composite->opacity)}});
    return true;
}

void coir_composite_continue(coir_render_walk *walk)
{
    coir_composite *composite = &walk->composites[walk->composite_count - 1];
    const coir_node_list *on_top = &walk->stage->on_top;
    if (composite->next_on_top < on_top->count) {
        coir_walk_push_on_top(walk, &composite->level, on_top->nodes[composite->next_on_top++]);
    } else if (!composite->content || finish_offscreen(walk, composite)) {
        walk->slots = composite->first_slot;
        walk->composite_count--;
        walk->floor = walk->composite_count > 0 ? composite[-1].depth : 0;
    }
}

#include "scene/render_walk.h"

#include "base/memory.h"
#include "scene/children.h"
#include "scene/dirty.h"
#include "scene/layer.h"
#include "scene/quad.h"
#include "scene/retained.h"
#include "scene/scroll.h"

/* ---- One node ---- */

static inline void draw_node(coir_render_walk *walk, uint32_t index, const coir_transform *space,
                             const coir_walk_level *level, float opacity)
{
    const coir_node_type *type = coir_stage_type(walk->stage, index);
    coir_rect bounds;
    if (type->bounds && type->bounds(walk->stage, index, &bounds)) {
        /* The margin is for snapping, and for smoothed edges. */
        coir_quad box = coir_place_rect(bounds, space, false);
        if (!coir_in_view(box.corner, box.across, box.down, level->view, 4)) {
            return;
        }
    }
    if (type->draw) {
        coir_list_begin_node(&walk->graphics->list, level->scroll);
        type->draw(walk, index, space, level, opacity);
    }
}

/* ---- The walk ---- */

/* Snapping rounds each step down the tree, so a child keeps its place on a parent that moves. */
static inline coir_transform place_in(const coir_walk_level *level, const coir_transform *local, coir_vec2 position)
{
    coir_vec2 offset = coir_transform_vector(&level->space, position);
    offset = level->snap ? coir_round(offset) : offset;
    return (coir_transform){coir_transform_vector(&level->space, local->x),
                            coir_transform_vector(&level->space, local->y),
                            {level->space.origin.x + offset.x, level->space.origin.y + offset.y}};
}

static void push(coir_render_walk *walk, coir_walk_mode above, const coir_walk_level *level)
{
    if (!COIR_RESERVE(walk->levels, walk->capacity, walk->depth + 1)) {
        walk->graphics->list.provisional = true;
        return;
    }
    coir_walk_level *top = &walk->levels[walk->depth++];
    *top = *level;
    const coir_child_list *child_list = coir_children_sorted(walk->stage, top->node);
    if (!child_list->children) {
        return;
    }
    top->next = child_list->children + child_list->first;
    top->end = child_list->children + child_list->end;
    if (walk->uses_caches) {
        coir_retained_enter(walk, above, top);
    }
}

static void descend(coir_render_walk *walk, const coir_walk_level *above, uint32_t index)
{
    coir_stage *stage = walk->stage;
    const coir_node_props *props = &stage->props[index];
    coir_vec2 position =
        props->kind == COIR_NODE_LAYER ? coir_layer_position(stage, index, above->shift) : props->local.origin;
    coir_walk_level level = {.space = place_in(above, &props->local, position),
                             .opacity = above->opacity * props->opacity,
                             .node = index,
                             .drawn = !coir_stage_type(stage, index)->draw,
                             .snap = above->snap,
                             .clip = above->clip,
                             .view = above->view,
                             .scroll = above->scroll};

    if (props->flags & COIR_NODE_CLIPS) {
        coir_scroll_leave(walk, &level);
        level.view = level.clip = coir_box_cut(level.clip, coir_transform_bounds(&level.space, coir_props_rect(props)));
    }
    if (coir_layer_moves_by_itself(stage, index)) {
        coir_scroll_leave(walk, &level);
        coir_stage_mark_dirty(stage, index);
    }
    const coir_camera *camera = coir_camera_of(stage, index);
    if (camera) {
        level.shift = coir_camera_apply(stage, index, &level.space, walk->advancing);
        level.snap |= camera->desc.snap;
    }

    if (coir_box_empty(level.clip)) {
        coir_retained_forget(stage, index);
    } else {
        push(walk, above->mode, &level);
    }
}

/* Draws the top level's next child, or gives it a level of its own. */
static void step(coir_render_walk *walk, coir_walk_level *top)
{
    if (top->mode != COIR_WALK_STREAM) {
        top->next->first_quad = walk->graphics->list.quad_count;
    }
    uint32_t index = top->next++->node;
    const coir_node_props *props = &walk->stage->props[index];
    if (coir_props_invisible(props)) {
        coir_retained_forget(walk->stage, index);
    } else if ((props->child_list || (props->flags & COIR_NODE_CLIPS)) && props->kind != COIR_NODE_CANVAS) {
        descend(walk, top, index);
    } else {
        coir_transform space = place_in(top, &props->local, props->local.origin);
        draw_node(walk, index, &space, top, top->opacity * props->opacity);
    }
}

/* Returns whether a run got anywhere. */
static bool try_run(coir_render_walk *walk, const coir_walk_level *top)
{
    const coir_child *next = top->next;
    uint8_t kind = walk->stage->props[next->node].kind;
    bool records = top->mode == COIR_WALK_RECORD || (top->mode == COIR_WALK_RESUME && coir_retained_is_shifted(top, next));
    if (records && kind == COIR_NODE_SPRITE) {
        coir_record_run(walk);
    } else if (top->mode == COIR_WALK_STREAM && (kind == COIR_NODE_SPRITE || kind == COIR_NODE_GROUP)) {
        coir_stream_run(walk);
    }
    return top->next != next;
}

static void run_walk(coir_render_walk *walk)
{
    while (walk->depth > 0) {
        coir_walk_level *top = &walk->levels[walk->depth - 1];
        if (top->mode == COIR_WALK_RESUME) {
            coir_retained_skip(walk, top);
        }

        if (!top->drawn && (top->next == top->end || top->next->z >= 0)) {
            top->drawn = true;
            if (top->cache) {
                top->cache->own_first = walk->graphics->list.quad_count;
            }
            draw_node(walk, top->node, &top->space, top, top->opacity);
        } else if (top->next == top->end) {
            if (top->cache) {
                coir_retained_leave(walk, top);
            }
            walk->depth--;
        } else if (!try_run(walk, top)) {
            step(walk, top);
        }
    }
    coir_list_begin_node(&walk->graphics->list, 0);
}

void coir_draw_begin(coir_render_walk *walk, bool advancing, int64_t frame)
{
    coir_graphics *graphics = walk->graphics;
    walk->uses_caches = coir_dirty_collect(walk->stage);
    graphics->list.merges = graphics->backend->instances_quads;
    coir_list_begin(&graphics->list, walk->uses_caches && walk->invalidations == graphics->invalidations);
    walk->invalidations = graphics->invalidations;
    walk->advancing = advancing;
    walk->frame = frame;
    walk->unsettled = false;
    walk->blank_count = 0;
}

void coir_draw_children(coir_render_walk *walk, uint32_t parent, coir_transform space, coir_box clip)
{
    coir_walk_level level = {.space = space, .opacity = 1, .node = parent, .drawn = true, .clip = clip, .view = clip};
    push(walk, coir_retained_begin(walk, parent), &level);
    run_walk(walk);
}

void coir_draw_begin_pass(coir_render_walk *walk, coir_pass pass)
{
    walk->target = pass.target;
    walk->lasting = false;
    coir_list_pass(&walk->graphics->list, pass);
}

void coir_draw_scene(coir_render_walk *walk, uint32_t scene, coir_transform space, coir_box clip)
{
    if (!(walk->stage->props[scene].flags & COIR_NODE_HIDDEN)) {
        coir_walk_mode mode = coir_retained_begin(walk, scene);
        descend(walk, &(coir_walk_level){.space = space, .opacity = 1, .clip = clip, .view = clip, .mode = mode}, scene);
        run_walk(walk);
    }
}

void coir_draw_fill(coir_render_walk *walk, coir_box box, coir_color color, coir_texture *texture)
{
    coir_vec2 from = {(float)box.left, (float)box.top}, to = {(float)box.right, (float)box.bottom};
    coir_quad quad = {from, {to.x - from.x, 0}, {0, to.y - from.y}, {0, 0}, {1, 1}, color, 0};
    if (texture) {
        quad.uv_from = (coir_vec2){from.x / (float)texture->width, from.y / (float)texture->height};
        quad.uv_to = (coir_vec2){to.x / (float)texture->width, to.y / (float)texture->height};
    } else {
        texture = walk->graphics->white;
    }

    coir_list_set_render_state(&walk->graphics->list, &(coir_render_state){.clip = box});
    coir_quad *added = coir_list_add_quad(&walk->graphics->list, texture);
    if (added) {
        quad.style = coir_list_style(&walk->graphics->list, texture);
        *added = quad;
    }
}

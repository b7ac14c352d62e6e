#include "scene/render_walk.h"

#include "base/memory.h"
#include "render/offscreens.h"
#include "scene/bounds.h"
#include "scene/children.h"
#include "scene/compositing.h"
#include "scene/dirty.h"
#include "scene/layer.h"
#include "scene/quad.h"
#include "scene/retained.h"
#include "scene/scroll.h"

/* ---- One node ---- */

/* It is `plain` if it has no appearance, and inherits none. */
static inline void draw_node(coir_render_walk *walk, uint32_t index, const coir_transform *space,
                             const coir_walk_level *level, float opacity, bool plain)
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
        (plain ? type->draw : coir_draw_with_appearance)(walk, index, space, level, opacity);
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

/* Room for `count` more levels. */
static inline bool reserve_levels(coir_render_walk *walk, uint32_t count)
{
    bool room = COIR_RESERVE(walk->levels, walk->capacity, (size_t)walk->depth + count);
    if (!room) {
        walk->graphics->list.provisional = true;
    }
    return room;
}

/* Makes the level after the top one the top, and gives it its children. */
static inline void enter(coir_render_walk *walk, coir_walk_mode above)
{
    coir_walk_level *top = &walk->levels[walk->depth++];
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

static void push(coir_render_walk *walk, coir_walk_mode above, const coir_walk_level *level)
{
    if (!reserve_levels(walk, 1)) {
        return;
    }
    walk->levels[walk->depth] = *level;

    /* A canvas's children are drawn in its own pass, where it is the root. */
    if (walk->stage->props[level->node].kind == COIR_NODE_CANVAS && walk->depth > 0) {
        walk->depth++;
    } else {
        enter(walk, above);
    }
}

/* The level of a child, without its clip and its camera. */
static inline void begin_level(coir_render_walk *walk, const coir_walk_level *above, uint32_t index, coir_walk_level *level)
{
    static const coir_walk_level empty;
    const coir_stage *stage = walk->stage;
    const coir_node_props *props = &stage->props[index];
    coir_vec2 position =
        props->kind == COIR_NODE_LAYER ? coir_layer_position(stage, index, above->shift) : props->local.origin;

    /* An initialiser would compile to a string instruction, which is slow to start. */
    memcpy(level, &empty, sizeof empty);
    level->space = place_in(above, &props->local, position);
    level->opacity = above->opacity * props->opacity;
    level->node = index;
    level->drawn = !coir_stage_type(stage, index)->draw;
    level->snap = above->snap;
    level->clip = above->clip;
    level->view = above->view;
    level->scroll = above->scroll;
    level->target = above->target;
    level->cascade = above->cascade;
    if (props->flags & COIR_NODE_HAS_APPEARANCE) {
        level->cascade = coir_cascade_through(walk, &above->cascade, index);
    }
}

static inline void apply_camera(const coir_render_walk *walk, coir_walk_level *level)
{
    const coir_camera *camera = coir_camera_of(walk->stage, level->node);
    if (camera) {
        level->shift = coir_camera_apply(walk->stage, level->node, &level->space, walk->advancing);
        level->snap |= camera->desc.snap;
    }
}

static inline bool has_mask_or_effects(const coir_render_walk *walk, uint32_t index)
{
    return (walk->stage->props[index].flags & COIR_NODE_HAS_APPEARANCE) &&
           (coir_mask_of(walk->stage, index) || coir_effects_show(walk, index));
}

static void descend(coir_render_walk *walk, const coir_walk_level *above, uint32_t index)
{
    coir_stage *stage = walk->stage;
    const coir_node_props *props = &stage->props[index];
    coir_walk_level level;
    begin_level(walk, above, index, &level);
    bool composite = has_mask_or_effects(walk, index) || (walk->depth == 0 && stage->on_top.count > 0);

    if (composite || (props->flags & COIR_NODE_CLIPS)) {
        coir_scroll_leave(walk, &level);
    }
    if (props->flags & COIR_NODE_CLIPS) {
        level.view = level.clip = coir_box_cut(level.clip, coir_transform_bounds(&level.space, coir_props_rect(props)));
        composite |= coir_clip_is_turned(&level.space, props->size);
    }
    if (coir_layer_moves_by_itself(stage, index)) {
        coir_scroll_leave(walk, &level);
        coir_stage_mark_dirty(stage, index);
    }
    coir_transform rect = level.space;
    apply_camera(walk, &level);

    if (coir_box_empty(level.clip) || (composite && !coir_composite_begin(walk, above, &level, &rect))) {
        coir_retained_forget(stage, index);
    } else {
        push(walk, above->mode, &level);
    }
}

/* Whether it is a mask or is on top, and its turn is later. */
static bool is_put_off(const coir_render_walk *walk, uint32_t index)
{
    return index != walk->exception && (coir_is_mask(walk->stage, index) || coir_on_top_rank(walk->stage, index));
}

static inline uint32_t take_child(const coir_render_walk *walk, coir_walk_level *top)
{
    if (top->mode != COIR_WALK_STREAM) {
        top->next->first_quad = walk->graphics->list.quad_count;
    }
    return top->next++->node;
}

/* Draws a child of the top level, or gives it a level of its own. */
static void visit(coir_render_walk *walk, const coir_walk_level *top, uint32_t index)
{
    const coir_node_props *props = &walk->stage->props[index];
    if (coir_props_invisible(props) || is_put_off(walk, index)) {
        coir_retained_forget(walk->stage, index);
    } else if (((props->child_list || (props->flags & COIR_NODE_CLIPS)) && props->kind != COIR_NODE_CANVAS) ||
               has_mask_or_effects(walk, index)) {
        descend(walk, top, index);
    } else {
        coir_transform space = place_in(top, &props->local, props->local.origin);
        draw_node(walk, index, &space, top, top->opacity * props->opacity, false);
    }
}

/* The same for the next child of a level with no cascade. It is quicker for those that have nothing unusual. */
static void step(coir_render_walk *walk, coir_walk_level *top)
{
    const unsigned unusual = COIR_NODE_HIDDEN | COIR_NODE_CLIPS | COIR_NODE_HAS_APPEARANCE | COIR_NODE_MAY_MASK;
    uint32_t index = take_child(walk, top);
    const coir_node_props *props = &walk->stage->props[index];
    bool usual = !(props->flags & unusual) && props->opacity != 0;
    if (usual && !props->child_list) {
        coir_transform space = place_in(top, &props->local, props->local.origin);
        draw_node(walk, index, &space, top, top->opacity * props->opacity, true);
    } else if (usual && props->kind != COIR_NODE_LAYER && props->kind != COIR_NODE_CANVAS && walk->depth < walk->capacity) {
        begin_level(walk, top, index, top + 1);
        enter(walk, top->mode);
    } else {
        visit(walk, top, index);
    }
}

/* ---- Masks and nodes on top, which are drawn out of turn ---- */

void coir_walk_push_child(coir_render_walk *walk, const coir_walk_level *level, uint32_t child)
{
    if (!reserve_levels(walk, 1)) {
        return;
    }
    const coir_child_list *child_list = coir_children_sorted(walk->stage, level->node);
    coir_bounds_of_node(walk->stage, child); /* which a canvas above it may have left out of date */
    coir_walk_level *top = &walk->levels[walk->depth++];
    *top = *level;
    top->drawn = true;
    top->next = &child_list->children[walk->stage->child_indices[child]];
    top->end = top->next + 1;
    walk->exception = child;
}

void coir_walk_push_on_top(coir_render_walk *walk, const coir_walk_level *scene, uint32_t index)
{
    const coir_stage *stage = walk->stage;
    uint32_t count = 0;
    for (uint32_t i = index; i != scene->node; i = stage->links[i].parent, count++) {
        if (!i || coir_props_invisible(&stage->props[i]) || coir_is_mask(stage, i)) {
            return;
        }
    }
    if (!reserve_levels(walk, count + 1)) {
        return;
    }

    /* The ancestors have nothing left to draw. They are there for nodes that look up the tree, as emitters do. */
    coir_walk_level *levels = &walk->levels[walk->depth];
    for (uint32_t i = stage->links[index].parent, at = count; at-- > 1; i = stage->links[i].parent) {
        levels[at].node = i;
    }
    levels[0] = *scene;
    levels[0].drawn = true;
    for (uint32_t at = 1; at < count; at++) {
        begin_level(walk, &levels[at - 1], levels[at].node, &levels[at]);
        levels[at].drawn = true;
        apply_camera(walk, &levels[at]);
    }
    walk->depth += count;
    coir_walk_push_child(walk, &levels[count - 1], index);
}

/* ---- The loop ---- */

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

static void run_levels(coir_render_walk *walk)
{
    while (walk->depth > walk->floor) {
        coir_walk_level *top = &walk->levels[walk->depth - 1];
        if (top->mode == COIR_WALK_RESUME) {
            coir_retained_skip(walk, top);
        }

        if (!top->drawn && (top->next == top->end || top->next->z >= 0)) {
            top->drawn = true;
            if (top->cache) {
                top->cache->own_first = walk->graphics->list.quad_count;
            }
            bool plain = !top->cascade.active && !coir_appearance_of(walk->stage, top->node);
            draw_node(walk, top->node, &top->space, top, top->opacity, plain);
        } else if (top->next == top->end) {
            if (top->cache) {
                coir_retained_leave(walk, top);
            }
            walk->depth--;
        } else if (top->cascade.active) {
            visit(walk, top, take_child(walk, top));
        } else if (!try_run(walk, top)) {
            step(walk, top);
        }
    }
}

static void run_walk(coir_render_walk *walk)
{
    for (run_levels(walk); walk->composite_count > 0; run_levels(walk)) {
        coir_composite_continue(walk);
    }
    walk->exception = 0;
    coir_list_begin_node(&walk->graphics->list, 0);
}

void coir_draw_begin(coir_render_walk *walk, bool advancing, int64_t frame)
{
    coir_graphics *graphics = walk->graphics;
    walk->uses_caches = coir_dirty_collect(walk->stage);
    coir_offscreens_trim(graphics);
    graphics->list.flashes = walk->stage->flash_count > 0;
    graphics->list.merges = graphics->backend->instances_quads;
    coir_list_begin(&graphics->list, walk->uses_caches && walk->invalidations == graphics->invalidations);
    walk->invalidations = graphics->invalidations;
    walk->stage->dirty_list_cut |= !advancing;
    walk->advancing = advancing;
    walk->frame = frame;
    walk->unsettled = false;
    walk->blank_count = 0;
}

void coir_draw_children(coir_render_walk *walk, uint32_t parent, coir_transform space, coir_box clip)
{
    coir_walk_level level = {.space = space, .opacity = 1, .node = parent, .drawn = true, .clip = clip, .view = clip};
    level.snap = walk->stage->pixel_art;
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
        coir_walk_level above = {
            .space = space, .opacity = 1, .snap = walk->stage->pixel_art, .clip = clip, .view = clip, .mode = mode};
        descend(walk, &above, scene);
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

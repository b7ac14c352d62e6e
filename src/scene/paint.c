#include "scene/paint.h"

#include "base/memory.h"
#include "scene/crowd.h"
#include "scene/family.h"
#include "scene/layer.h"
#include "scene/quad.h"

/* ---- One node ---- */

static inline void paint_node(coir_painter *painter, uint32_t index, const coir_transform *space,
                              const coir_paint_level *level, float opacity)
{
    switch ((coir_node_kind)painter->stage->bodies[index].kind) {
    case COIR_NODE_SPRITE:
    case COIR_NODE_CANVAS:
    case COIR_NODE_RECT:
        coir_paint_quad(painter, index, space, level, opacity);
        break;
    case COIR_NODE_GRADIENT:
        coir_paint_gradient(painter, index, space, level, opacity);
        break;
    case COIR_NODE_SHAPE:
        coir_paint_shape(painter, index, space, level, opacity);
        break;
    case COIR_NODE_LABEL:
        coir_paint_label(painter, index, space, level, opacity);
        break;
    case COIR_NODE_EMITTER:
        coir_paint_emitter(painter, index, space, level, opacity);
        break;
    case COIR_NODE_MAP:
        coir_paint_map(painter, index, space, level, opacity);
        break;
    case COIR_NODE_GROUP:
    case COIR_NODE_SCENE:
    case COIR_NODE_LAYER:
        break;
    }
}

/* ---- The walk ---- */

/* Snapping rounds each step down the tree, so a child keeps its place on a parent that moves. */
static inline coir_transform place_in(const coir_paint_level *level, const coir_transform *local, coir_vec2 position)
{
    coir_vec2 offset = coir_transform_vector(&level->space, position);
    offset = level->snap ? coir_round(offset) : offset;
    return (coir_transform){coir_transform_vector(&level->space, local->x),
                            coir_transform_vector(&level->space, local->y),
                            {level->space.origin.x + offset.x, level->space.origin.y + offset.y}};
}

static void push(coir_painter *painter, coir_paint_level level)
{
    if (!COIR_RESERVE(painter->levels, painter->capacity, painter->depth + 1)) {
        painter->graphics->list.provisional = true;
        return;
    }
    const coir_family *family = coir_family_sorted(painter->stage, level.node);
    if (family->count > 0) {
        level.next = family->children + family->first;
        level.end = family->children + family->end;
    }
    if (family->count >= COIR_CROWD_SIZE) {
        coir_crowd_enter(painter, &level);
    }
    painter->levels[painter->depth++] = level;
}

static void descend(coir_painter *painter, const coir_paint_level *above, uint32_t index)
{
    const coir_stage *stage = painter->stage;
    const coir_body *body = &stage->bodies[index];
    coir_vec2 position =
        body->kind == COIR_NODE_LAYER ? coir_layer_position(stage, index, above->shift) : body->local.origin;
    coir_paint_level level = {.space = place_in(above, &body->local, position),
                              .clip = above->clip,
                              .opacity = above->opacity * body->opacity,
                              .snap = above->snap,
                              .painted = body->kind < COIR_NODE_SPRITE,
                              .node = index};

    if (body->flags & COIR_NODE_CLIPS) {
        level.clip = coir_box_cut(level.clip, coir_transform_bounds(&level.space, coir_body_rect(body)));
    }
    const coir_camera *camera = coir_camera_of(stage, index);
    if (camera) {
        level.shift = coir_camera_look(stage, index, &level.space, painter->advancing);
        level.snap |= camera->desc.snap;
    }
    if (!coir_box_empty(level.clip)) {
        push(painter, level);
    }
}

/* Paints the top level's next child, or gives it a level of its own. */
static void step(coir_painter *painter, coir_paint_level *top)
{
    coir_child child = *top->next++;
    if (child.z >= 0 && !top->painted) {
        top->painted = true;
        paint_node(painter, top->node, &top->space, top, top->opacity);
    }

    const coir_body *body = &painter->stage->bodies[child.node];
    if (coir_body_unseen(body)) {
        return;
    }
    if ((body->family || (body->flags & COIR_NODE_CLIPS)) && body->kind != COIR_NODE_CANVAS) {
        descend(painter, top, child.node);
    } else {
        coir_transform space = place_in(top, &body->local, body->local.origin);
        paint_node(painter, child.node, &space, top, top->opacity * body->opacity);
    }
}

/* Returns whether a run got anywhere. It does not look at z, so it waits until the parent has had its turn. */
static bool try_run(coir_painter *painter, const coir_paint_level *top)
{
    const coir_child *next = top->next;
    coir_node_kind kind = painter->stage->bodies[next->node].kind;
    if (!top->painted || top->snap || (kind != COIR_NODE_SPRITE && kind != COIR_NODE_GROUP)) {
        return false;
    }
    if (top->keeping) {
        coir_crowd_paint_run(painter);
    }
    if (top->next == next && (!top->keeping || painter->stage->bodies[next->node].family)) {
        coir_paint_run(painter, top->keeping ? next + 1 : top->end);
    }
    return top->next != next;
}

static void walk(coir_painter *painter)
{
    while (painter->depth > 0) {
        coir_paint_level *top = &painter->levels[painter->depth - 1];
        if (top->next != top->end) {
            if (!try_run(painter, top)) {
                step(painter, top);
            }
            continue;
        }
        if (!top->painted) {
            paint_node(painter, top->node, &top->space, top, top->opacity);
        }
        if (top->crowd) {
            coir_crowd_leave(painter, top);
        }
        painter->depth--;
    }
}

void coir_paint_children(coir_painter *painter, uint32_t parent, coir_transform space, coir_box clip)
{
    push(painter, (coir_paint_level){.space = space, .clip = clip, .opacity = 1, .node = parent, .painted = true});
    walk(painter);
}

void coir_paint_pass(coir_painter *painter, coir_pass pass)
{
    painter->target = pass.target;
    painter->lasting = false;
    coir_list_pass(&painter->graphics->list, pass);
}

void coir_paint_scene(coir_painter *painter, uint32_t scene, coir_transform space, coir_box clip)
{
    if (!(painter->stage->bodies[scene].flags & COIR_NODE_HIDDEN)) {
        descend(painter, &(coir_paint_level){.space = space, .clip = clip, .opacity = 1}, scene);
        walk(painter);
    }
}

void coir_paint_box(coir_painter *painter, coir_box box, coir_color color, coir_texture *texture)
{
    coir_vec2 from = {(float)box.left, (float)box.top}, to = {(float)box.right, (float)box.bottom};
    coir_quad quad = {from, {to.x - from.x, 0}, {0, to.y - from.y}, {0, 0}, {1, 1}, color, 0};
    if (texture) {
        quad.uv_from = (coir_vec2){from.x / (float)texture->width, from.y / (float)texture->height};
        quad.uv_to = (coir_vec2){to.x / (float)texture->width, to.y / (float)texture->height};
    } else {
        texture = painter->graphics->white;
    }

    coir_list_set_pen(&painter->graphics->list, box, COIR_BLEND_NORMAL, NULL);
    coir_quad *added = coir_list_add_quad(&painter->graphics->list, texture);
    if (added) {
        quad.slot = texture->slot;
        *added = quad;
    }
}

#include "scene/paint.h"

#include "base/memory.h"
#include "scene/family.h"
#include "scene/ink.h"
#include "scene/layer.h"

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
    level.next = coir_family_sorted(painter->stage, level.node)->first;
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
                              .node = index};

    if (body->flags & COIR_NODE_CLIPS) {
        level.clip = coir_box_cut(level.clip, coir_transform_bounds(&level.space, coir_body_rect(body)));
    }
    const coir_camera *camera = coir_camera_of(stage, index);
    if (camera) {
        level.shift = coir_camera_look(stage, index, &level.space);
        level.snap |= camera->desc.snap;
    }
    if (!coir_box_empty(level.clip)) {
        push(painter, level);
    }
}

/* Paints the top level's children until one needs a level of its own, and returns that one, or 0. */
static uint32_t paint_leaves(coir_painter *painter, coir_paint_level *top)
{
    const coir_body *bodies = painter->stage->bodies;
    const coir_family family = painter->stage->families[bodies[top->node].family];
    const coir_paint_level level = *top;

    for (uint32_t i = level.next; i < family.end; i++) {
        coir_child child = family.children[i];
        if (child.z >= 0 && !top->painted) {
            top->painted = true;
            paint_node(painter, level.node, &top->space, top, level.opacity);
        }

        /* A gap names node 0, whose opacity is zero. */
        const coir_body *body = &bodies[child.node];
        if ((body->flags & COIR_NODE_HIDDEN) || body->opacity == 0) {
            continue;
        }
        if ((body->family || (body->flags & COIR_NODE_CLIPS)) && body->kind != COIR_NODE_CANVAS) {
            top->next = i + 1;
            return child.node;
        }
        coir_transform space = place_in(&level, &body->local, body->local.origin);
        paint_node(painter, child.node, &space, &level, level.opacity * body->opacity);

        /* A run does not look at z, so it waits until the parent has had its turn. */
        if (body->kind == COIR_NODE_SPRITE && top->painted) {
            i = coir_paint_sprite_run(painter, top, family.children, i + 1, family.end) - 1;
        }
    }
    return 0;
}

static void walk(coir_painter *painter)
{
    while (painter->depth > 0) {
        coir_paint_level *top = &painter->levels[painter->depth - 1];
        uint32_t branch = paint_leaves(painter, top);
        if (branch) {
            descend(painter, top, branch);
            continue;
        }
        if (!top->painted) {
            paint_node(painter, top->node, &top->space, top, top->opacity);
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

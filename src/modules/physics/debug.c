/* Debug drawing: the outlines of shapes, the points of contacts, and joints. It reads what there is, and syncs nothing. */
#include "base/memory.h"
#include "modules/physics/internal.h"
#include "scene/space.h"

static const coir_color kind_colors[] = {
    [COIR_BODY_STATIC] = {90, 230, 120, 255},
    [COIR_BODY_KINEMATIC] = {100, 170, 255, 255},
    [COIR_BODY_DYNAMIC] = {255, 130, 200, 255},
    [COIR_BODY_SENSOR] = {255, 225, 70, 255},
};
static const coir_color ASLEEP = {160, 160, 170, 255}, ONE_WAY = {255, 160, 50, 255}, CONTACT = {255, 60, 60, 255},
                        JOINT = {80, 240, 240, 255};

typedef struct drawing {
    coir_line_sink *sink;
    coir_transform space; /* from the layer to the world */
} drawing;

static void draw_line(const drawing *out, const coir_transform *space, coir_vec2 from, coir_vec2 to, coir_color color)
{
    out->sink->add(out->sink, coir_transform_point(space, from), coir_transform_point(space, to), color);
}

/* A cross that has the same size at any zoom. */
static void draw_mark(const drawing *out, coir_vec2 point, coir_color color)
{
    coir_vec2 at = coir_transform_point(&out->space, point);
    out->sink->add(out->sink, (coir_vec2){at.x - 3, at.y - 3}, (coir_vec2){at.x + 3, at.y + 3}, color);
    out->sink->add(out->sink, (coir_vec2){at.x - 3, at.y + 3}, (coir_vec2){at.x + 3, at.y - 3}, color);
}

/* A circle's first line is a spoke, which shows how it has turned. */
static void draw_piece(const drawing *out, const coir_transform *space, const coir_piece *piece, coir_color color)
{
    coir_vec2 last = piece->points[0];
    for (int degrees = 0; piece->count == 1 && degrees <= 360; degrees += 15) {
        coir_vec2 next = coir_vec2_add(piece->points[0], coir_vec2_rotate((coir_vec2){piece->radius, 0}, (float)degrees));
        draw_line(out, space, last, next, color);
        last = next;
    }
    for (int i = 0; i < (piece->count > 2 ? piece->count : piece->count - 1); i++) {
        draw_line(out, space, piece->points[i], piece->points[(i + 1) % piece->count], color);
    }
}

/* It is moved as its node is drawn, or it would be ahead of that by up to a step. */
static void draw_body(const drawing *out, const coir_body *body)
{
    coir_body_pose pose = body->pose;
    if (body->shown) {
        coir_vec2 behind = coir_vec2_subtract(body->drawn.position, body->local.position);
        float turned = coir_body_is_placed(body) ? 0 : body->drawn.rotation - body->local.rotation;
        pose.position = coir_vec2_add(pose.position, coir_transform_vector(&body->space.transform, behind));
        pose.rotation += body->space.mirrored ? -turned : turned;
    }
    coir_transform space = coir_body_pose_transform(pose);
    space = coir_transform_combine(&space, &body->stretch);
    space = coir_transform_combine(&out->space, &space);

    coir_color color = body->asleep && body->kind == COIR_BODY_DYNAMIC ? ASLEEP : kind_colors[body->kind];
    for (uint32_t i = 0; i < body->part_count; i++) {
        const coir_pieces *pieces = &body->parts[i].pieces;
        for (uint32_t j = 0; j < pieces->count; j++) {
            draw_piece(out, &space, &pieces->items[j], body->one_way || pieces->items[j].one_way ? ONE_WAY : color);
        }
    }
}

static void draw_joint(const drawing *out, const coir_joint_record *joint)
{
    coir_vec2 anchors[2] = {coir_joint_anchor(joint, 0), coir_joint_anchor(joint, 1)};
    draw_line(out, &out->space, anchors[0], anchors[1], JOINT);
    for (int side = 0; side < 2; side++) {
        draw_mark(out, anchors[side], JOINT);
        if (joint->bodies[side]) {
            draw_line(out, &out->space, anchors[side], joint->bodies[side]->pose.position, JOINT);
        }
    }
}

static float draw_contact(void *user, const coir_solver_hit *hit)
{
    draw_mark(user, hit->point, CONTACT);
    return 0;
}

static void draw_world(const coir_world *world, coir_line_sink *sink)
{
    const coir_physics *physics = world->physics;
    drawing out = {.sink = sink};
    coir_space_to(physics->stage, coir_node_index(world->node), 0, &out.space);
    for (const coir_body *body = world->first_body; body; body = body->next) {
        draw_body(&out, body);
        for (uint32_t i = body->first_joint; i; i = coir_joint_next(body, i)) {
            if (physics->joints[i].bodies[0] == body) {
                draw_joint(&out, &physics->joints[i]);
            }
        }
    }
    if (world->solver) {
        coir_solver_visit_contacts(world->solver, draw_contact, &out);
    }
}

void coir_physics_draw_debug(const coir_stage_tracker *tracker, coir_line_sink *sink)
{
    const coir_physics *physics = COIR_CONTAINER(tracker, const coir_physics, tracker);
    for (const coir_world *world = physics->first_world; world; world = world->next) {
        if (coir_link_has(physics->stage, coir_node_index(world->node), COIR_LINK_RUNNING)) {
            draw_world(world, sink);
        }
    }
}

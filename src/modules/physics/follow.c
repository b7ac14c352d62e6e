/* From nodes to bodies: what the game or an action does to a node, or to a parent, happens to its body.
 *
 * An action writes its node in every frame. So its moves are taken only at a step, at the step's own moment, and the solver
 * is given the same calls at any frame rate. */
#include "modules/physics/internal.h"
#include "scene/space.h"

/* A faster move is a jump: it is not drawn smoothly, and pushes nothing on its way. */
#define JUMP_SPEED 6000.0F
#define JUMP_DEGREES 90.0F

static const coir_transform identity = {.x = {1, 0}, .y = {0, 1}};

static bool same_transform(const coir_transform *a, const coir_transform *b)
{
    return coir_same_vec2(a->x, b->x) && coir_same_vec2(a->y, b->y) && coir_same_vec2(a->origin, b->origin);
}

/* ---- Spaces ---- */

/* A node's transform, without its rotation and position. */
static coir_transform scale_of(const coir_node_pose *pose)
{
    coir_transform scale = coir_transform_scaling(pose->scale, (coir_vec2){0});
    if (pose->skew.x != 0 || pose->skew.y != 0) {
        scale.x.y = pose->scale.y * coir_sin(pose->skew.y) / coir_cos(pose->skew.y);
        scale.y.x = pose->scale.x * coir_sin(pose->skew.x) / coir_cos(pose->skew.x);
    }
    return scale;
}

/* The parents of a body, up to its layer. */
typedef struct parents {
    coir_body_space space;
    coir_transform scales;
    bool distorts; /* they do not keep angles, so a child's shape depends on its rotation */
} parents;

/* It leaves out cameras, and takes a parent that has a body as of the last step. Both depend on the frame rate. */
static parents parents_of(const coir_body *body)
{
    const coir_stage *stage = body->physics->stage;
    parents found = {.space.transform = identity, .scales = identity};
    uint32_t layer = coir_node_index(body->world->node);
    for (uint32_t i = stage->links[coir_node_index(body->node)].parent; i != layer; i = stage->links[i].parent) {
        const coir_body *own = coir_track_of(body->physics, i)->body;
        const coir_node_pose *pose = &stage->poses[i];
        coir_body_pose local =
            own && own->world ? own->local : (coir_body_pose){stage->props[i].local.origin, pose->rotation};
        coir_transform scale = scale_of(pose), turned = coir_body_pose_transform(local);
        coir_transform placed = coir_transform_combine(&turned, &scale);
        bool mirrors = coir_transform_determinant(&scale) < 0;

        found.space.transform = coir_transform_combine(&placed, &found.space.transform);
        found.space.rotation = local.rotation + (mirrors ? -found.space.rotation : found.space.rotation);
        found.space.mirrored ^= mirrors;
        found.scales = coir_transform_combine(&scale, &found.scales);
        found.distorts |= fabsf(scale.x.x) != fabsf(scale.y.y) || scale.x.y != 0 || scale.y.x != 0;
    }
    return found;
}

static bool set_space(coir_body *body, const coir_body_space *space)
{
    bool changed = !same_transform(&body->space.transform, &space->transform);
    body->space = *space;
    return changed;
}

bool coir_body_update_space(coir_body *body)
{
    parents above = parents_of(body);
    return set_space(body, &above.space);
}

static float rotation_in_layer(const coir_body *body)
{
    return body->space.rotation + (body->space.mirrored ? -body->local.rotation : body->local.rotation);
}

static void update_stretch(coir_body *body, const parents *above)
{
    coir_transform own = scale_of(&body->physics->stage->poses[coir_node_index(body->node)]);
    coir_transform scales = coir_transform_combine(&above->scales, &own), stretch = scales;
    if (above->distorts && !coir_body_is_placed(body)) {
        /* A rigid body cannot change its shape as it rolls, though its node does. */
        if (body->kind == COIR_BODY_DYNAMIC && same_transform(&scales, &body->scales)) {
            return;
        }
        coir_transform turn = coir_body_pose_transform((coir_body_pose){.rotation = body->local.rotation});
        coir_transform turn_back = coir_body_pose_transform((coir_body_pose){.rotation = -rotation_in_layer(body)});
        stretch = coir_transform_combine(&turn, &own);
        stretch = coir_transform_combine(&above->space.transform, &stretch);
        stretch = coir_transform_combine(&turn_back, &stretch);
        stretch.origin = (coir_vec2){0};
    }
    body->scales = scales;

    /* Huge scales can overflow. The body then has no shape. */
    if (!coir_vec2_within(stretch.x, 1e9F) || !coir_vec2_within(stretch.y, 1e9F)) {
        stretch = (coir_transform){0};
    }
    if (!same_transform(&stretch, &body->stretch)) {
        body->stretch = stretch;
        coir_body_weigh(body);
        coir_body_wake(body, COIR_CHANGED_ALL);
    }
}

/* ---- Moves ---- */

/* The node's rotation in the layer, less the whole turns that bring it nearest to the body's. */
static float take_rotation(coir_body *body)
{
    double wanted = rotation_in_layer(body);
    if (coir_body_is_placed(body) || !isfinite(wanted)) {
        return 0;
    }
    wanted = fabs(wanted) < 1e9 ? wanted : fmod(wanted, 360);
    double turns = 360 * floor((wanted - body->pose.rotation) / 360 + 0.5);
    body->turns = (float)turns;
    return (float)(wanted - turns);
}

static bool is_near(const coir_body *body, coir_vec2 a, coir_vec2 b)
{
    return coir_vec2_within(coir_vec2_subtract(a, b), JUMP_SPEED * body->world->dt);
}

typedef enum move_kind {
    MOVE_JUMP,
    MOVE_PASS,   /* it is there at once too, but sensors see it on the way */
    MOVE_TRAVEL, /* it goes there in the next step, pushing and carrying others */
} move_kind;

static void move_body(coir_body *body, bool moves, bool turns, move_kind how)
{
    coir_vec2 position = coir_transform_point(&body->space.transform, body->local.position);
    bool outside = !coir_vec2_within(position, COIR_PHYSICS_REACH);
    if (moves && outside != body->outside) {
        body->outside = outside;
        how = MOVE_JUMP;
        coir_body_mark(body, COIR_CHANGED_ALL);
    }
    moves &= !outside;

    float rotation = turns ? take_rotation(body) : body->pose.rotation;
    bool passes = how == MOVE_PASS && fabsf(rotation - body->pose.rotation) < JUMP_DEGREES;
    if (passes) {
        coir_body_pass(body, (coir_body_pose){moves ? position : body->pose.position, rotation});
    } else if (moves) {
        coir_path_forget(body);
    }
    if (moves) {
        body->led_position = how == MOVE_TRAVEL && is_near(body, position, body->pose.position);
        *(body->led_position ? &body->target.position : &body->pose.position) = position;
    }
    if (turns) {
        body->led_rotation = how == MOVE_TRAVEL && fabsf(rotation - body->pose.rotation) < JUMP_DEGREES;
        *(body->led_rotation ? &body->target.rotation : &body->pose.rotation) = rotation;
    }

    if (body->led_position || body->led_rotation) {
        coir_body_list_add(body, COIR_LIST_PUSHED);
    }
    if ((moves && !body->led_position) || (turns && !body->led_rotation)) {
        body->teleported |= moves;
        coir_body_wake(body, COIR_CHANGED_POSE);
    }
}

/* A value that jumps has no earlier one to be drawn from. */
static void take_local(coir_body *body, coir_body_pose now, bool smooth)
{
    coir_body_pose *before = &body->local_before;
    if (!smooth || !is_near(body, now.position, before->position)) {
        before->position.x = now.position.x != body->local.position.x ? now.position.x : before->position.x;
        before->position.y = now.position.y != body->local.position.y ? now.position.y : before->position.y;
    }
    if (now.rotation != body->local.rotation && !(smooth && fabsf(now.rotation - before->rotation) < JUMP_DEGREES)) {
        before->rotation = now.rotation;
    }
    body->local = now;
    if (smooth) {
        coir_body_list_add(body, COIR_LIST_MOVING);
    }
}

/* Its node has `moved` in its parent, or its parent has `shifted` in the layer, or been `mirrored` too. */
static move_kind choose_move(const coir_body *body, bool moved, bool shifted, bool mirrored)
{
    coir_body_kind kind = coir_body_acts_as(body);
    if (kind == COIR_BODY_DYNAMIC) {
        return body->animated && !shifted ? MOVE_TRAVEL : MOVE_JUMP;
    }
    if (kind == COIR_BODY_KINEMATIC) {
        return coir_body_is_placed(body) ? MOVE_JUMP : MOVE_TRAVEL;
    }
    const coir_body *carrier = shifted && !moved ? coir_body_find_silently(body->carrier) : NULL;
    bool carried = carrier && carrier->slots[COIR_LIST_SWEPT];
    bool animated = body->animated &&
                    is_near(body, coir_transform_point(&body->space.transform, body->local.position), body->pose.position);
    return (carried || animated) && !mirrored ? MOVE_PASS : MOVE_JUMP;
}

static void follow(coir_body *body)
{
    const coir_world *world = body->world;
    bool settled = world->step_count + world->solved > body->first_step;
    if (!world->stepping && settled &&
        (body->animated || body->waits || (!world->shown && coir_body_apply_actions(body)))) {
        body->waits = true;
        return;
    }

    coir_body_pose now = coir_body_read_node(body);
    bool moved = !coir_same_vec2(now.position, body->local.position), turned = now.rotation != body->local.rotation;
    if (moved || turned) {
        take_local(body, now, settled && (body->animated || world->smooths));
    }
    parents above = parents_of(body);
    bool mirrored = above.space.mirrored != body->space.mirrored, shifted = set_space(body, &above.space);
    update_stretch(body, &above);
    if (!moved && !turned && !shifted) {
        return;
    }

    if (settled && body->animated && body->kind == COIR_BODY_STATIC && !body->promoted) {
        body->promoted = true;
        coir_body_mark(body, COIR_CHANGED_ALL);
    }
    move_body(body, moved || shifted, turned || shifted, settled ? choose_move(body, moved, shifted, mirrored) : MOVE_JUMP);
}

void coir_body_follow_afresh(coir_body *body)
{
    coir_stage_catch_up(coir_stage_find(body->node));
    body->local = body->local_before = coir_body_read_node(body);
    body->acting = body->animated = body->waits = body->moved = body->turned = false;
    body->force = (coir_vec2){0};
    body->torque = 0;
    if (body->lent_velocity || body->lent_spin) {
        coir_body_list_add(body, COIR_LIST_PUSHED);
    }

    /* A parent's own body may have yet to follow its node. If so, this follows again after it. */
    parents above = parents_of(body);
    body->space = above.space;
    body->scales = (coir_transform){0};
    update_stretch(body, &above);
    move_body(body, true, true, MOVE_JUMP);
}

void coir_world_follow(coir_world *world)
{
    if (world->solving) {
        return;
    }
    coir_bodies_note_edits(world->physics);
    const coir_body_list *list = &world->lists[COIR_LIST_EDITED];
    if (list->count == 0) {
        return;
    }
    coir_body_list_sort(world, COIR_LIST_EDITED);
    for (uint32_t i = 0; i < list->count; i++) {
        coir_body *body = list->items[i];
        if (body->changes & COIR_CHANGED_NODE) {
            follow(body);
            body->changes &= (uint16_t)~COIR_CHANGED_NODE;
        }
        if (body->changes & COIR_CHANGED_REFRESH) {
            body->changes &= (uint16_t)~COIR_CHANGED_REFRESH;
            if (!body->driver->refresh(body)) {
                coir_body_request_refresh(body);
            }
        }
    }
    for (uint32_t i = list->count; i-- > 0;) {
        if (!(list->items[i]->changes & (COIR_CHANGED_NODE | COIR_CHANGED_REFRESH))) {
            coir_body_list_remove(list->items[i], COIR_LIST_EDITED);
        }
    }
}

/* ---- Actions ---- */

bool coir_body_apply_actions(const coir_body *body)
{
    const coir_stage *stage = body->physics->stage;
    uint32_t layer = coir_node_index(body->world->node);
    bool acting = false;
    for (uint32_t i = coir_node_index(body->node); i != layer; i = stage->links[i].parent) {
        acting |= coir_stage_apply_actions(stage, i);
    }
    return acting;
}

void coir_world_apply_actions(coir_world *world)
{
    for (coir_body *body = world->physics->stage->apply_actions ? world->first_body : NULL; body; body = body->next) {
        bool acting = coir_body_apply_actions(body);
        body->animated = acting || body->acting;
        if (body->animated || body->waits) {
            coir_body_mark(body, COIR_CHANGED_NODE);
        }
        body->acting = acting;
        body->waits = false;
    }
}

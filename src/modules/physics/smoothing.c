/* From bodies to nodes: where each step leaves them, and where they are drawn between steps.
 *
 * The game may set a node at any time, even while it holds the place where it is drawn. So a value is only ever replaced if it
 * is still the one that was last written here. */
#include "base/rotation.h"
#include "modules/physics/internal.h"
#include "scene/space.h"

/* A body's rotation is kept within this, so that a wheel loses no precision however long it turns. */
#define MAX_DEGREES (360.0F * 64)

static coir_body_pose node_pose(const coir_stage *stage, uint32_t index)
{
    return (coir_body_pose){stage->props[index].local.origin, stage->poses[index].rotation};
}

static coir_body_pose replace(coir_body_pose now, coir_body_pose expected, coir_body_pose with)
{
    return (coir_body_pose){{now.position.x == expected.position.x ? with.position.x : now.position.x,
                             now.position.y == expected.position.y ? with.position.y : now.position.y},
                            now.rotation == expected.rotation ? with.rotation : now.rotation};
}

static bool same_pose(coir_body_pose a, coir_body_pose b)
{
    return coir_same_vec2(a.position, b.position) && a.rotation == b.rotation;
}

/* As coir_stage_edit, but the tracker is not told. A node is written several times in a frame, and is listed as dirty only once. */
static inline coir_transform *edit_node(coir_body *body, coir_stage *stage, uint32_t index)
{
    if ((stage->props[index].flags & COIR_NODE_WATCHED) && stage->watcher) {
        stage->watcher->before_edit(stage->watcher, index);
    }
    if (body->marked_draw != stage->draw_count + 1) {
        body->marked_draw = stage->draw_count + 1;
        coir_stage_mark_dirty(stage, index);
    }
    stage->graphics->changed = true;
    return &stage->props[index].local;
}

static COIR_NEVER_INLINE void apply_rare_pose(coir_stage *stage, uint32_t index)
{
    coir_stage_tracker *tracker = stage->tracker;
    uint32_t dirty_count = stage->dirty_count;
    stage->tracker = NULL;
    coir_stage_apply_pose((coir_found){stage, index});
    stage->tracker = tracker;
    stage->dirty_count = dirty_count;
}

static COIR_ALWAYS_INLINE void write_node(coir_body *body, coir_stage *stage, coir_body_pose pose)
{
    uint32_t index = coir_node_index(body->node);
    coir_node_pose *own = &stage->poses[index];
    bool turns = own->rotation != pose.rotation;
    if (!turns && coir_same_vec2(pose.position, stage->props[index].local.origin)) {
        return;
    }
    coir_transform *local = edit_node(body, stage, index);
    local->origin = pose.position;
    if (turns) {
        own->rotation = pose.rotation;
        if (fabsf(own->skew.x) + fabsf(own->skew.y) > 0 || fabsf(pose.rotation) > COIR_ROTATION_MAX) {
            apply_rare_pose(stage, index);
        } else {
            coir_rotate_and_scale(local, pose.rotation, &own->scale);
        }
    }
}

/* Whether its node is known to hold `local`, so that no value of the game's has to be kept. */
static inline bool is_unedited(const coir_body *body)
{
    return !(body->changes & COIR_CHANGED_NODE) && !body->waits && !body->animated;
}

/* ---- Drawing ---- */

static inline void unshow(coir_body *body, coir_stage *stage)
{
    uint32_t index = coir_node_index(body->node);
    if (body->shown && body->intact) {
        *edit_node(body, stage, index) = body->hidden_transform;
        stage->poses[index].rotation = body->hidden.rotation;
    } else if (body->shown) {
        write_node(body, stage, replace(node_pose(stage, index), body->drawn, body->hidden));
    }
    body->shown = false;
}

void coir_body_unshow(coir_body *body)
{
    unshow(body, body->physics->stage);
}

coir_body_pose coir_body_read_node(coir_body *body)
{
    coir_stage *stage = body->physics->stage;
    uint32_t index = coir_node_index(body->node);
    if (body->shown && same_pose(node_pose(stage, index), body->drawn)) {
        return body->hidden;
    }
    unshow(body, stage);
    return node_pose(stage, index);
}

void coir_world_restore(coir_world *world)
{
    const coir_body_list *moving = &world->lists[COIR_LIST_MOVING];
    coir_stage *stage = world->physics->stage;
    for (uint32_t i = 0; world->shown && i < moving->count; i++) {
        unshow(moving->items[i], stage);
    }
    world->shown = false;
}

static float between(float from, float to, float fraction)
{
    return from + (to - from) * fraction;
}

static float step_fraction(const coir_world *world)
{
    return (float)(world->period - coir_alarm_remaining(world->alarm)) / (float)world->period;
}

/* For a moving body whose node is at `now`. */
static inline coir_body_pose drawn_pose(const coir_body *body, coir_body_pose now, float fraction)
{
    coir_body_pose from = body->local_before, to = body->local;
    coir_body_pose drawn = {
        {between(from.position.x, to.position.x, fraction), between(from.position.y, to.position.y, fraction)},
        between(from.rotation, to.rotation, fraction)};
    return body->animated || body->waits || is_unedited(body) ? drawn : replace(now, to, drawn);
}

coir_vec2 coir_physics_drawn_point(const coir_stage_tracker *tracker, uint32_t index, coir_vec2 point)
{
    const coir_physics *physics = COIR_CONTAINER(tracker, coir_physics, tracker);
    const coir_transform *local = &physics->stage->props[index].local;
    const coir_body *body = coir_track_of(physics, index)->body;
    if (!body || !body->slots[COIR_LIST_MOVING] || body->shown) {
        return coir_transform_point(local, point);
    }
    coir_body_pose now = node_pose(physics->stage, index), drawn = drawn_pose(body, now, step_fraction(body->world));
    return coir_vec2_add(drawn.position,
                         coir_vec2_rotate(coir_transform_vector(local, point), drawn.rotation - now.rotation));
}

/* A platform that an action moves is drawn a step late too, as is all that rides on it. */
static void hold_back_new_actions(coir_world *world)
{
    const coir_body_list *edited = &world->lists[COIR_LIST_EDITED];
    for (uint32_t i = 0; i < edited->count; i++) {
        coir_body *body = edited->items[i];
        body->waits |= !body->animated && world->step_count > body->first_step && coir_body_apply_actions(body);
        if (body->waits || body->animated) {
            coir_body_list_add(body, COIR_LIST_MOVING);
        }
    }
}

void coir_world_show(coir_world *world)
{
    if (world->shown) {
        return;
    }
    world->shown = true;
    if (world->restorer.id) {
        coir_alarm_set(world->restorer, 0);
    }
    hold_back_new_actions(world);
    coir_riders_find(world);

    const coir_body_list *moving = &world->lists[COIR_LIST_MOVING];
    coir_stage *stage = world->physics->stage;
    float fraction = step_fraction(world);
    for (uint32_t i = 0; i < moving->count; i++) {
        coir_body *body = moving->items[i];
        uint32_t index = coir_node_index(body->node);
        body->hidden = node_pose(stage, index);
        body->hidden_transform = stage->props[index].local;
        body->drawn = drawn_pose(body, body->hidden, fraction);
        body->shown = true;
        body->intact = is_unedited(body);
        write_node(body, stage, body->drawn);
    }
    coir_riders_align(world);
}

void coir_body_show_at(coir_body *body, coir_vec2 position)
{
    body->drawn.position = position;
    write_node(body, body->physics->stage, body->drawn);
}

/* ---- Steps ---- */

void coir_world_begin_moves(coir_world *world)
{
    coir_body_list *moving = &world->lists[COIR_LIST_MOVING];
    for (uint32_t i = 0; i < moving->count; i++) {
        moving->items[i]->local_before = moving->items[i]->local;
        moving->items[i]->slots[COIR_LIST_MOVING] = 0;
    }
    moving->count = 0;
}

void coir_on_body_stepped(coir_body *body, const coir_body_pose *pose, coir_vec2 velocity, float spin, bool asleep)
{
    if (coir_body_is_placed(body) || body->paused) {
        return;
    }

    /* Joints that contradict each other can throw a body anywhere. It is then put back. */
    if (!coir_vec2_within(pose->position, 2 * COIR_PHYSICS_REACH) ||
        !(fabsf(pose->rotation) <= 2 * MAX_DEGREES + fabsf(body->pose.rotation)) ||
        !coir_vec2_within(velocity, COIR_MAX_SPEED) || !(fabsf(spin) <= COIR_MAX_SPEED)) {
        body->velocity = (coir_vec2){0};
        body->spin = 0;
        coir_path_forget(body);
        coir_body_mark(body, COIR_CHANGED_ALL | COIR_CHANGED_VELOCITY);
        return;
    }

    /* What a filter has set in the middle of the step wins. */
    if (!(body->changes & COIR_CHANGED_VELOCITY)) {
        body->velocity = velocity;
        body->spin = spin;
        body->asleep = asleep;
    }

    /* A rotation that is standing still must not be rounded to radians and back. */
    bool moved = !coir_same_vec2(pose->position, body->pose.position);
    bool turned = pose->rotation != body->pose.rotation && (spin != 0 || body->inertia > 0);
    coir_body_pose reached = {pose->position, turned ? pose->rotation : body->pose.rotation};
    if (body->world->sensor_count > 0 && (moved || turned)) {
        coir_path_extend(body, reached);
    }
    body->pose = reached;
    body->moved |= moved && !body->lent_velocity;
    body->turned |= turned && !body->lent_spin;
    if (moved || turned) {
        coir_body_list_add(body, COIR_LIST_MOVING);
    }
}

static COIR_ALWAYS_INLINE void move_node(coir_body *body, coir_stage *stage)
{
    coir_body_pose local = body->local;
    coir_vec2 position = body->pose.position;
    if (body->moved && (body->direct || coir_transform_undo(&body->space.transform, position, &position)) &&
        coir_vec2_within(position, 1e30F)) {
        local.position = position;
    }
    float rotation = body->pose.rotation + body->turns - (body->direct ? 0 : body->space.rotation);
    if (body->turned && isfinite(rotation)) {
        local.rotation = !body->direct && body->space.mirrored ? -rotation : rotation;
    }
    write_node(body, stage,
               is_unedited(body) ? local : replace(node_pose(stage, coir_node_index(body->node)), body->local, local));
    body->local = local;
    body->moved = body->turned = false;
}

static void keep_in_range(coir_body *body)
{
    if (!coir_vec2_within(body->pose.position, COIR_PHYSICS_REACH)) {
        body->outside = true;
        coir_body_mark(body, COIR_CHANGED_ALL);
    }
    if (fabsf(body->pose.rotation) > MAX_DEGREES) {
        float turns = 360 * floorf(body->pose.rotation / 360 + 0.5F);
        body->pose.rotation -= turns;
        body->turns += turns;
        coir_body_mark(body, COIR_CHANGED_POSE);
        coir_joints_unwind(body, turns);
    }
}

/* When the solver moves a parent, a dynamic body under it stays where it is, and any other goes along. */
static void move_nested(coir_body *body, coir_stage *stage)
{
    if (coir_body_acts_as(body) != COIR_BODY_DYNAMIC || body->outside) {
        move_node(body, stage);
        coir_body_mark(body, COIR_CHANGED_NODE);
        return;
    }
    if (coir_body_update_space(body)) {
        body->moved = !body->lent_velocity;
        body->turned = !body->lent_spin;
        coir_body_list_add(body, COIR_LIST_MOVING);
    }
    move_node(body, stage);
}

void coir_world_move_nodes(coir_world *world)
{
    const coir_body_list *moving = &world->lists[COIR_LIST_MOVING], *nested = &world->lists[COIR_LIST_NESTED];
    coir_stage *stage = world->physics->stage;
    for (uint32_t i = 0; i < moving->count; i++) {
        coir_body *body = moving->items[i];
        keep_in_range(body);
        if (!body->slots[COIR_LIST_NESTED]) {
            move_node(body, stage);
        }
    }
    coir_body_list_sort(world, COIR_LIST_NESTED);
    for (uint32_t i = 0; i < nested->count; i++) {
        move_nested(nested->items[i], stage);
    }
}

void coir_body_place(coir_body *body, coir_vec2 position)
{
    coir_vec2 local = position;
    if (!body->world || coir_same_vec2(position, body->pose.position) ||
        !coir_vec2_within(position, 2 * COIR_PHYSICS_REACH) ||
        !(body->direct || coir_transform_undo(&body->space.transform, position, &local)) ||
        !coir_vec2_within(local, 1e30F)) {
        return;
    }
    coir_stage *stage = body->physics->stage;
    uint32_t index = coir_node_index(body->node);
    unshow(body, stage);
    write_node(body, stage, (coir_body_pose){local, stage->poses[index].rotation});
    coir_body_pass(body, (coir_body_pose){position, body->pose.rotation});
    body->pose.position = position;
    body->local.position = local;
    if (body->world->stepping) {
        coir_body_list_add(body, COIR_LIST_MOVING);
    } else {
        body->local_before.position = local;
    }

    bool outside = !coir_vec2_within(position, COIR_PHYSICS_REACH);
    coir_body_wake(body, outside != body->outside ? COIR_CHANGED_ALL : COIR_CHANGED_POSE);
    body->outside = outside;
    if (body->physics->tracks[index].carries) {
        stage->tracker->before_edit(stage->tracker, index);
    }
}

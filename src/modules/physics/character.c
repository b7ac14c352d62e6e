/* A character's public calls, its part in a step, and what it does to the bodies that it touches. */
#include "modules/physics/character.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/points.h"
#include "event/input.h"
#include "modules/physics/internal.h"

#include <coir/character.h>

/* The solver nudges a dynamic body away from any body that is nearer than this, with no limit to the force. */
#define SOLVER_GAP 0.375

static const coir_body_driver driver;

static void close_characters(coir_module *module)
{
    coir_free(((coir_characters *)module)->obstacles);
    coir_free(((coir_characters *)module)->sides);
}

static const coir_module_type characters_type = {.size = sizeof(coir_characters), .close = close_characters};

static coir_character *character_of(const coir_body *body)
{
    return (coir_character *)body->driver_state;
}

static coir_body *find_body(coir_node node)
{
    coir_body *body = coir_body_find_silently(node);
    if (body && body->driver == &driver) {
        return body;
    }
    if (coir_stage_find(node).stage) {
        coir_fail(COIR_ERROR_ARGUMENT, "the node is not a character; coir_character_add makes it one");
    }
    return NULL;
}

static coir_character *find_character(coir_node node)
{
    coir_body *body = find_body(node);
    return body ? character_of(body) : NULL;
}

/* ---- Taking in what the game has changed ---- */

static void update_shape(const coir_body *body)
{
    coir_character *character = character_of(body);
    const coir_transform *stretch = &body->stretch, *known = &character->stretch;
    if (coir_same_vec2(stretch->x, known->x) && coir_same_vec2(stretch->y, known->y) &&
        coir_same_vec2(stretch->origin, known->origin) && body->shape_hash == character->shape_hash) {
        return;
    }
    character->stretch = *stretch;
    character->shape_hash = body->shape_hash;
    coir_hull_of_pieces(&character->hull, &body->parts[0].pieces, stretch);
    if (character->hull.count > 0) {
        coir_hull_pad(&character->padded, &character->hull, SOLVER_GAP);
    }
    coir_moments moments = {0};
    for (uint32_t i = 0; i < body->parts[0].pieces.count; i++) {
        coir_piece_add_moments(&body->parts[0].pieces.items[i], &moments);
    }
    character->mass = body->density * moments.area * fabsf(coir_transform_determinant(stretch)) / (32 * 32);
}

/* False if it is out of the simulation. */
static bool take_changes(coir_body *body)
{
    coir_character_state *state = &character_of(body)->state;
    body->teleported = false;
    update_shape(body);
    if (!coir_same_vec2(body->pose.position, narrowed(state->position))) {
        *state = (coir_character_state){.position = widened(body->pose.position), .placed = true};
    }
    return character_of(body)->hull.count > 0 && !body->outside;
}

/* With its shape and its mass up to date. */
static const coir_character *find_current(coir_node node)
{
    const coir_body *body = find_body(node) ? coir_body_find_current(node) : NULL;
    if (body) {
        update_shape(body);
    }
    return body ? character_of(body) : NULL;
}

static double step_height_of(const coir_character *character)
{
    const coir_extent *extent = &character->hull.extent;
    return character->step_height < 0 ? (extent->high.y - extent->low.y) / 5 : character->step_height;
}

static double push_force_of(const coir_character *character)
{
    return character->push_force < 0 ? 16000 * character->mass : character->push_force;
}

/* ---- Trying a move ---- */

static void begin_try(coir_mover *mover, coir_body *body, const coir_node *refused, int refused_count)
{
    const coir_character *character = character_of(body);
    coir_vec2d position = character->state.position, size = minus(character->hull.extent.high, character->hull.extent.low);
    const coir_world *world = body->world;
    mover->body = body;
    mover->dt = world->stepping ? world->dt
                                : coir_polling_dt(&character->shared->module.context->input->presses.polling, world->dt);
    mover->character = character;
    mover->shared = character->shared;
    mover->state = character->state;
    mover->floor = (coir_contact_hit){0};
    mover->gathered = (coir_extent){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    mover->failed = mover->dropping = false;
    mover->refused = refused;
    mover->refused_count = refused_count;
    mover->only = mover->except = NULL;
    mover->met_count = mover->bend_count = 0;

    /* The shapes are floats, whose error grows with their distance from the origin. */
    mover->tolerance = 1.0 / 256 + greatest(fabs(position.x), fabs(position.y)) * 1.5 / (1 << 23);
    mover->lip = greatest(least(0.25, least(size.x, size.y) / 16), 2 * mover->tolerance);
    mover->step = character->top_down ? 0 : greatest(step_height_of(character), mover->lip);
}

static bool has_node(const coir_node *nodes, int count, coir_node node)
{
    bool found = false;
    for (int i = 0; i < count && !found; i++) {
        found = nodes[i].id == node.id;
    }
    return found;
}

enum {
    MAX_ANSWERS = 64
};

typedef struct filter_answers {
    coir_node allowed[MAX_ANSWERS], refused[MAX_ANSWERS];
    int allowed_count, refused_count;
} filter_answers;

/* Asks the game's filter about the bodies that a try has met for the first time. Returns whether there were any. */
static bool ask_filter(const coir_mover *mover, coir_node node, filter_answers *answers)
{
    bool asked = false;
    for (int i = 0; i < mover->met_count && answers->allowed_count + answers->refused_count < MAX_ANSWERS; i++) {
        const coir_meeting *meeting = &mover->met[i];
        if (has_node(answers->allowed, answers->allowed_count, meeting->node)) {
            continue;
        }
        coir_body *body = coir_body_find_silently(node), *other = coir_body_find_silently(meeting->node);
        asked = true;
        if (!body || !other || !body->world || other->world != body->world) {
            break;
        }
        if (!coir_contacts_allow(body, other, narrowed(meeting->point), narrowed(meeting->normal))) {
            /* What the try met after this, it may not meet now. */
            answers->refused[answers->refused_count++] = meeting->node;
            break;
        }
        answers->allowed[answers->allowed_count++] = meeting->node;
    }
    return asked;
}

/* With no velocity, it only follows the bodies that have moved in the step. False if the character is gone or out of the
 * simulation, or there is no memory. */
static bool work_out(coir_mover *mover, coir_node node, const coir_vec2 *velocity)
{
    filter_answers answers;
    answers.allowed_count = answers.refused_count = 0;
    for (;;) {
        coir_body *body = coir_body_find_silently(node);
        if (!body || body->driver != &driver || !body->world || !coir_world_sync(body->world) || !body->world ||
            !take_changes(body)) {
            return false;
        }
        begin_try(mover, body, answers.refused, answers.refused_count);
        mover->velocity = velocity ? widened(*velocity) : (coir_vec2d){0, 0};
        if (velocity) {
            double distance = least(length_of(mover->velocity) * mover->dt, 16);
            coir_mover_gather(mover, coir_extent_between(mover->state.position, mover->state.position, distance));
        }
        coir_mover_catch_up(mover, !velocity);
        if (velocity) {
            coir_mover_move(mover);
        }
        coir_mover_finish(mover, !velocity);
        if (mover->failed || !body->world->filter || !ask_filter(mover, node, &answers)) {
            mover->refused = NULL;
            mover->refused_count = 0;
            return !mover->failed;
        }
    }
}

/* ---- Applying it ---- */

static coir_vec2d center_of(const coir_body *body)
{
    coir_transform pose = coir_body_pose_transform(body->pose);
    return transformed(&pose, widened(body->center));
}

/* The mass that an impulse in this direction, at this point, has to move. */
static double mass_at(const coir_body *body, coir_vec2d point, coir_vec2d direction)
{
    double arm = cross(minus(point, center_of(body)), direction);
    return 1 / (1.0 / body->mass + (body->inertia > 0 ? arm * arm / body->inertia : 0));
}

/* Brings the body up to the character's speed, and gives the character back as much of that as the body has. A loose body is
 * pushed at its centre, so that a crate slides and does not topple. */
static void push(coir_mover *mover, const coir_meeting *meeting, coir_node pushed_before)
{
    coir_character *character = character_of(mover->body);
    coir_body *other = meeting->body;
    coir_vec2d direction = times(meeting->normal, -1), point = other->first_joint ? meeting->point : center_of(other);
    double speed = dot(minus(widened(coir_body_velocity_at(other, narrowed(point))),
                             minus(widened(mover->body->velocity), character->own_velocity)),
                       direction);
    double mass = mass_at(other, point, direction), dt = mover->dt;

    /* Friction will take about what it took in the last step. Without that, a character that speeds up slowly would never start it. */
    bool again = pushed_before.id == other->node.id;
    double loss = again ? 0.9 * least(greatest(character->pushed_speed - speed, 0), 4000 * dt) : 0;
    double force = push_force_of(character);
    double impulse = other->paused ? 0 : least(greatest(meeting->speed + loss - speed, 0) * mass, force * dt);
    if (impulse > 0) {
        coir_body_push(other, narrowed(times(direction, impulse)), narrowed(point));
    }
    character->pushed = other->node;
    character->pushed_speed = speed + impulse / mass;

    double kept = least(greatest(again ? speed : character->pushed_speed, 0), meeting->speed);
    mover->velocity = plus(mover->velocity, times(direction, kept));
    if (meeting->wall && kept <= 0.1 * meeting->speed) {
        character->state.on_wall = true;
        character->state.wall_normal = meeting->normal;
    }
}

/* The speed that its floor has taken from it in a move, from gravity or from a fall, goes to a floor that is dynamic. */
static void press_on_floor(const coir_mover *mover, double speed)
{
    coir_body *floor = mover->floor.body;
    if (floor && floor->kind == COIR_BODY_DYNAMIC && floor->mass > 0 && speed > 0) {
        double mass = mass_at(floor, mover->floor.point, (coir_vec2d){0, 1}), own = mover->character->mass;
        coir_body_push(floor, (coir_vec2){0, (float)(-speed * mass * own / (mass + own))}, narrowed(mover->floor.point));
    }
}

static void apply(const coir_mover *mover)
{
    coir_body *body = mover->body;
    coir_character *character = character_of(body);
    character->state = mover->state;
    for (int i = 0; i < mover->bend_count; i++) {
        coir_body_pass(body, (coir_body_pose){narrowed(mover->bends[i]), body->pose.rotation});
    }
    coir_body_place(body, narrowed(mover->state.position));

    coir_vec2 velocity = narrowed(character->own_velocity);
    if (mover->floor.found && !mover->floor.body->paused) {
        velocity = coir_vec2_add(velocity, coir_body_velocity_at(mover->floor.body, narrowed(mover->floor.point)));
    }
    body->velocity = velocity;
    if (body->floor.id != mover->state.floor.node.id) {
        body->floor = mover->state.floor.node;
        coir_body_mark(body, COIR_CHANGED_MOTION);
    }
    for (int i = 0; i < mover->met_count; i++) {
        const coir_meeting *meeting = &mover->met[i];
        if (meeting->touched) {
            coir_contacts_touch(body, meeting->body, narrowed(meeting->point), narrowed(meeting->normal),
                                (float)(meeting->speed * character->mass));
        }
    }
}

/* ---- The driver ---- */

static void disturb(void *user, coir_body *body, const coir_piece *piece)
{
    (void)piece;
    if (body->driver == &driver) {
        const coir_extent *hull = &character_of(body)->hull.extent;
        coir_extent own = {minus(widened(body->pose.position), hull->high), minus(widened(body->pose.position), hull->low)};
        if (coir_extents_touch(&own, user)) {
            character_of(body)->settled_layer = (coir_node){0};
        }
    }
}

/* Marks the characters that a body may have reached, in going `distance`. */
static void disturb_around(coir_world *world, const coir_body *body, double distance)
{
    double reach = 0;
    for (uint32_t i = 0; i < body->parts[0].pieces.count; i++) {
        coir_rect box = coir_transform_bounds(&body->stretch, coir_piece_bounds(&body->parts[0].pieces.items[i]));
        reach = greatest(
            reach, length_of((coir_vec2d){greatest(-box.x, box.x + box.width), greatest(-box.y, box.y + box.height)}));
    }
    coir_extent area =
        coir_extent_between(widened(body->pose.position), widened(body->pose.position), reach + distance + 1);
    coir_vec2 low = narrowed(area.low), high = narrowed(area.high);
    coir_world_gather(world, (coir_rect){low.x - 1, low.y - 1, high.x - low.x + 2, high.y - low.y + 2}, disturb, &area);
}

static bool moves_by_itself(const coir_body *body)
{
    return body->kind != COIR_BODY_SENSOR && body->driver != &driver;
}

/* Once in a step. A thin body that is fast may have passed right through a character, so each looks that far for one. */
static void survey(coir_characters *shared, coir_world *world)
{
    if (shared->surveyed_layer.id == world->node.id && shared->surveyed_step == world->step_count) {
        return;
    }
    shared->surveyed_layer = world->node;
    shared->surveyed_step = world->step_count;
    shared->fastest = 0;
    shared->everywhere = !coir_world_sync(world);

    const coir_body_list *moving = &world->lists[COIR_LIST_MOVING];
    uint32_t count = 0;
    for (uint32_t i = 0; i < moving->count; i++) {
        count += moves_by_itself(moving->items[i]);
    }
    shared->everywhere |= count > world->lists[COIR_LIST_DRIVEN].count;
    for (uint32_t i = 0; i < moving->count && count > 0; i++) {
        const coir_body *body = moving->items[i];
        if (moves_by_itself(body)) {
            double distance = least(length_of(widened(body->velocity)) * world->dt, COIR_FASTEST_SOLID);
            shared->fastest = body->kind == COIR_BODY_DYNAMIC ? shared->fastest : greatest(shared->fastest, distance);
            shared->everywhere |= body->driver != NULL;
            if (!shared->everywhere) {
                disturb_around(world, body, distance);
            }
        }
    }
}

/* Most characters have just moved, among bodies that have not, and so have nothing to follow. */
static bool is_settled(const coir_body *body)
{
    const coir_character *character = character_of(body);
    const coir_character_state *state = &character->state;
    const coir_body *floor = state->floor.node.id ? coir_body_find_silently(state->floor.node) : NULL;
    return !character->shared->everywhere && character->settled_layer.id == body->world->node.id &&
           character->settled_step == body->world->step_count && !state->crushed && !state->drop_body.id &&
           coir_same_vec2(body->pose.position, narrowed(state->position)) &&
           (!state->floor.node.id || (floor && coir_same_vec2(floor->pose.position, state->floor.pose.position) &&
                                      floor->pose.rotation == state->floor.pose.rotation));
}

static void after_step(coir_body *body)
{
    coir_mover mover;
    survey(character_of(body)->shared, body->world);
    if (!is_settled(body) && work_out(&mover, body->node, NULL)) {
        apply(&mover);
    }
}

static uint64_t hash(const coir_body *body)
{
    const coir_character *character = character_of(body);
    const coir_character_state *state = &character->state;
    return COIR_HASH(0, character->top_down, character->max_slope, character->step_height, character->push_force,
                     state->floor.node.id != 0, state->drop_body.id != 0, state->on_wall, state->on_ceiling,
                     state->crushed);
}

static void destroy(coir_body *body)
{
    coir_free(body->driver_state);
}

static const coir_body_driver driver = {
    .name = "character", .places = true, .after_step = after_step, .hash = hash, .destroy = destroy};

/* ---- Public calls ---- */

/* The extra is for slopes that were drawn by hand, or are far from the origin. */
static void set_max_slope(coir_character *character, float degrees)
{
    character->max_slope = degrees;
    character->floor_cosine = coir_cos(degrees + 0.25F);
}

bool coir_character_add(coir_node node, const coir_character_desc *desc)
{
    COIR_API_CALL;
    desc = desc ? desc : &(coir_character_desc){0};
    coir_stage *stage = coir_stage_find(node).stage;
    if (!stage) {
        return false;
    }
    if (desc->shape && (desc->shape->kind == COIR_COLLIDER_CHAIN || desc->shape->kind == COIR_COLLIDER_LOOP)) {
        return coir_fail(COIR_ERROR_ARGUMENT, "a character's shape needs an inside, which a chain or a loop does not have");
    }
    const coir_module *tiles = coir_module_attach(stage->context, &coir_tile_solids_type);
    coir_characters *shared = tiles ? (coir_characters *)coir_module_attach(stage->context, &characters_type) : NULL;
    coir_character *character = shared ? coir_alloc(sizeof *character) : NULL;
    coir_body_desc body_desc = {.kind = COIR_BODY_KINEMATIC,
                                .shapes = desc->shape,
                                .density = desc->density,
                                .category = desc->category,
                                .ignored_categories = desc->ignored_categories};
    coir_body *body = character ? coir_body_create(node, &body_desc, &driver, true) : NULL;
    if (!body) {
        coir_free(character);
        return false;
    }
    shared->tiles = (const coir_tile_solids *)tiles;
    *character = (coir_character){
        .shared = shared, .state.placed = true, .top_down = desc->top_down, .step_height = -1, .push_force = -1};
    set_max_slope(character, 45);
    body->driver_state = (coir_driver_state *)character;
    return true;
}

coir_vec2 coir_character_move(coir_node node, coir_vec2 velocity)
{
    COIR_API_CALL;
    coir_mover mover;
    if (!find_body(node) || !coir_check_vec2("the velocity", velocity) || !work_out(&mover, node, &velocity)) {
        return (coir_vec2){0, 0};
    }
    coir_character *character = character_of(mover.body);
    character->own_velocity = mover.velocity;
    character->settled_layer = mover.body->world->stepping ? mover.body->world->node : (coir_node){0};
    character->settled_step = mover.body->world->step_count;
    apply(&mover);

    coir_node pushed_before = character->pushed;
    character->pushed = (coir_node){0};
    for (int i = 0; i < mover.met_count; i++) {
        if (mover.met[i].pushed && mover.met[i].body->mass > 0) {
            push(&mover, &mover.met[i], pushed_before);
        }
    }
    press_on_floor(&mover, -velocity.y);
    character->state.rising = mover.velocity.y > 0;
    return narrowed(mover.velocity);
}

bool coir_character_drop_through(coir_node node)
{
    COIR_API_CALL;
    coir_character *character = find_character(node);
    if (!character || !character->state.floor_one_way) {
        return false;
    }
    coir_character_state *state = &character->state;
    coir_transform pose = coir_body_pose_transform(state->floor.pose);
    state->drop_body = state->floor.node;
    state->drop_position = untransformed(&pose, state->position);
    state->drop_normal = state->floor_normal;
    state->floor = (coir_seen_body){0};
    state->floor_normal = (coir_vec2d){0, 0};
    state->floor_one_way = false;
    return true;
}

/* One that is out of the simulation touches nothing. Nor does a node that is not a character, which also gives an error. */
static const coir_character_state *state_of(coir_node node)
{
    static const coir_character_state none;
    const coir_body *body = find_body(node);
    return body && body->world && !body->outside ? &character_of(body)->state : &none;
}

bool coir_character_exists(coir_node node)
{
    const coir_body *body = coir_body_find_silently(node);
    return body && body->driver == &driver;
}

bool coir_character_on_floor(coir_node node)
{
    COIR_API_CALL;
    return state_of(node)->floor.node.id != 0;
}

bool coir_character_on_wall(coir_node node)
{
    COIR_API_CALL;
    return state_of(node)->on_wall;
}

bool coir_character_on_ceiling(coir_node node)
{
    COIR_API_CALL;
    return state_of(node)->on_ceiling;
}

coir_node coir_character_floor(coir_node node)
{
    COIR_API_CALL;
    coir_node floor = state_of(node)->floor.node;
    return coir_body_find_silently(floor) ? floor : (coir_node){0};
}

coir_vec2 coir_character_floor_normal(coir_node node)
{
    COIR_API_CALL;
    return narrowed(state_of(node)->floor_normal);
}

coir_vec2 coir_character_wall_normal(coir_node node)
{
    COIR_API_CALL;
    return narrowed(state_of(node)->wall_normal);
}

bool coir_character_crushed(coir_node node)
{
    COIR_API_CALL;
    return state_of(node)->crushed;
}

bool coir_character_set_max_slope(coir_node node, float degrees)
{
    COIR_API_CALL;
    coir_character *character = find_character(node);
    if (!character || !coir_check_range("the steepest slope", degrees, 0, 85)) {
        return false;
    }
    set_max_slope(character, degrees);
    return true;
}

float coir_character_max_slope(coir_node node)
{
    COIR_API_CALL;
    const coir_character *character = find_character(node);
    return character ? character->max_slope : 0;
}

bool coir_character_set_step_height(coir_node node, float height)
{
    COIR_API_CALL;
    coir_character *character = find_character(node);
    if (!character || !coir_check_range("the step height", height, 0, 10000)) {
        return false;
    }
    character->step_height = height;
    return true;
}

float coir_character_step_height(coir_node node)
{
    COIR_API_CALL;
    const coir_character *character = find_current(node);
    return character ? (float)step_height_of(character) : 0;
}

bool coir_character_set_push_force(coir_node node, float force)
{
    COIR_API_CALL;
    coir_character *character = find_character(node);
    if (!character || !coir_check_range("the push force", force, 0, 1e12)) {
        return false;
    }
    character->push_force = force;
    return true;
}

float coir_character_push_force(coir_node node)
{
    COIR_API_CALL;
    const coir_character *character = find_current(node);
    return character ? (float)push_force_of(character) : 0;
}

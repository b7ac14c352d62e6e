/* A body's life, its shapes and its settings. */
#include "base/hash.h"
#include "base/memory.h"
#include "modules/physics/internal.h"
#include "scene/space.h"

#include <string.h>

/* The area that has a mass of 1 at a density of 1. */
#define UNIT_AREA (32.0 * 32.0)

coir_body *coir_body_find_silently(coir_node node)
{
    coir_found found = coir_stage_find_silently(node);
    if (!found.stage || !found.stage->tracker) {
        return NULL;
    }
    return coir_track_of(COIR_CONTAINER(found.stage->tracker, coir_physics, tracker), found.index)->body;
}

coir_body *coir_body_find(coir_node node)
{
    coir_body *body = coir_body_find_silently(node);
    if (!body && coir_stage_find(node).stage) {
        const char *name = coir_node_name(node);
        const char *quote = name[0] != '\0' ? "\"" : "";
        coir_fail(COIR_ERROR_STATE, "the node %s%.80s%s%shas no body; add one with coir_body_add", quote, name, quote,
                  name[0] != '\0' ? " " : "");
    }
    return body;
}

coir_body *coir_body_find_current(coir_node node)
{
    coir_body *body = coir_body_find(node);
    if (body && body->world) {
        coir_world_follow(body->world);
    }
    return body;
}

bool coir_body_exists(coir_node node)
{
    return coir_body_find_silently(node) != NULL;
}

/* ---- Shapes and mass ---- */

void coir_body_visit_part(coir_body *body, uint32_t part, coir_gather_fn *visit, void *user)
{
    const coir_pieces *own = &body->parts[part].pieces;
    for (uint32_t i = 0; i < own->count; i++) {
        coir_piece pieces[COIR_STRETCHED_PIECES];
        for (int j = coir_piece_stretch(&own->items[i], &body->stretch, pieces); j-- > 0;) {
            pieces[j].one_way |= body->one_way;
            visit(user, body, &pieces[j]);
        }
    }
}

void coir_body_visit_pieces(coir_body *body, coir_gather_fn *visit, void *user)
{
    for (uint32_t part = 0; part < body->part_count; part++) {
        coir_body_visit_part(body, part, visit, user);
    }
}

static coir_moments moments_of(const coir_body *body, const coir_transform *stretch)
{
    coir_moments sums = {0};
    const coir_pieces *pieces = &body->parts[0].pieces;
    for (uint32_t i = 0; i < pieces->count; i++) {
        coir_piece stretched[COIR_STRETCHED_PIECES];
        for (int j = coir_piece_stretch(&pieces->items[i], stretch, stretched); j-- > 0;) {
            coir_piece_add_moments(&stretched[j], &sums);
        }
    }
    return sums;
}

void coir_body_weigh(coir_body *body)
{
    coir_moments sums = body->kind == COIR_BODY_DYNAMIC ? moments_of(body, &body->stretch) : (coir_moments){0};
    body->mass = body->inertia = 0;
    body->center = (coir_vec2){0};
    if (sums.area <= 0) {
        return;
    }

    /* The limits keep the solver's products within a float. */
    double x = sums.x / sums.area, y = sums.y / sums.area, spread = sums.squared / sums.area - x * x - y * y;
    body->mass = coir_clamp((float)(sums.area * body->density / UNIT_AREA), 1e-5F, 1e9F);
    body->center = (coir_vec2){(float)x, (float)y};
    body->inertia = body->fixed_rotation ? 0 : body->mass * (float)(spread > 0.01 ? spread : 0.01);
}

static bool add_shape(coir_body *body, const coir_collider *shape)
{
    coir_pieces *pieces = &body->parts[0].pieces;
    uint32_t first = pieces->count;
    if (!coir_pieces_add_collider(pieces, shape)) {
        return false;
    }
    for (const coir_piece *piece = pieces->items + first; piece < pieces->items + pieces->count; piece++) {
        body->shape_hash = COIR_HASH(body->shape_hash, piece->count, piece->radius, piece->one_way);
        for (int i = 0; i < piece->count; i++) {
            body->shape_hash = COIR_HASH(body->shape_hash, piece->points[i].x, piece->points[i].y);
        }
    }
    return true;
}

static bool add_own_rectangle(coir_body *body)
{
    coir_space_arrange(coir_stage_find(body->node));
    coir_rect rect = coir_props_rect(coir_stage_read(body->node));
    if (rect.width < COIR_SMALLEST_SHAPE || rect.height < COIR_SMALLEST_SHAPE) {
        return coir_fail(COIR_ERROR_ARGUMENT,
                         "no shape is given, and the node's size is %g x %g, which is too small for a box",
                         (double)rect.width, (double)rect.height);
    }
    return add_shape(body, &(coir_collider){.size = {rect.width, rect.height},
                                            .offset = {rect.x + rect.width / 2, rect.y + rect.height / 2}});
}

static bool add_shapes(coir_body *body, const coir_body_desc *desc)
{
    bool added = desc->shapes || add_own_rectangle(body);
    for (int i = 0; desc->shapes && added && (i == 0 || i < desc->shape_count); i++) {
        added = add_shape(body, &desc->shapes[i]);
    }
    return added;
}

static bool check_own_shapes(const coir_body *body)
{
    return !body->driver || coir_fail(COIR_ERROR_STATE, "the shapes of a %s cannot be added to", body->driver->name);
}

bool coir_body_add_shape(coir_node node, const coir_collider *shape)
{
    COIR_API_CALL;
    coir_body *body = coir_body_find(node);
    if (!body || !check_own_shapes(body) || !add_shape(body, shape)) {
        return false;
    }
    coir_body_weigh(body);
    coir_body_wake(body, COIR_CHANGED_ALL);
    return true;
}

static void find_box(coir_body_part *part)
{
    part->low = (coir_vec2){INFINITY, INFINITY};
    part->high = (coir_vec2){-INFINITY, -INFINITY};
    for (uint32_t i = 0; i < part->pieces.count; i++) {
        coir_rect box = coir_piece_bounds(&part->pieces.items[i]);
        part->low = (coir_vec2){fminf(part->low.x, box.x), fminf(part->low.y, box.y)};
        part->high = (coir_vec2){fmaxf(part->high.x, box.x + box.width), fmaxf(part->high.y, box.y + box.height)};
    }
}

bool coir_body_set_part(coir_body *body, uint32_t part, const coir_piece *pieces, uint32_t count)
{
    if (!COIR_RESERVE(body->parts, body->part_capacity, part + 1)) {
        return false;
    }
    while (body->part_count <= part) {
        body->parts[body->part_count++] = (coir_body_part){0};
    }
    coir_body_part *changed = &body->parts[part];
    if (!COIR_RESERVE(changed->pieces.items, changed->pieces.capacity, count)) {
        return false;
    }
    if (count > 0) {
        memcpy(changed->pieces.items, pieces, count * sizeof *pieces);
    }
    changed->pieces.count = count;
    if (!changed->outdated) {
        changed->outdated = true;
        changed->next_outdated = body->first_outdated;
        body->first_outdated = part + 1;
    }
    coir_body_mark(body, COIR_CHANGED_PARTS);
    find_box(&body->parts[part]);
    return true;
}

/* ---- Creating and destroying ---- */

static bool check_damping(float damping, float angular_damping)
{
    return coir_check_range("the damping", damping, 0, 1e6) &&
           coir_check_range("the angular damping", angular_damping, 0, 1e6);
}

static bool check_desc(const coir_body_desc *desc)
{
    return coir_check_enum("kind of body", (int)desc->kind, COIR_BODY_SENSOR) &&
           coir_check_range("the number of shapes", desc->shape_count, 0, 65536) &&
           coir_check_given("`shapes`", desc->shapes || desc->shape_count == 0) &&
           (desc->density == 0 || coir_check_range("the density", desc->density, 0.001, 10000)) &&
           coir_check_range("the bounce", desc->bounce, 0, 1) && check_damping(desc->damping, desc->angular_damping);
}

static bool check_kind(const coir_body *body, coir_body_kind kind)
{
    if (coir_body_is_placed(body) && kind != COIR_BODY_KINEMATIC) {
        return coir_fail(COIR_ERROR_STATE, "a %s is always kinematic", body->driver->name);
    }
    if (kind == COIR_BODY_DYNAMIC && body->driver) {
        return coir_fail(COIR_ERROR_STATE, "a %s cannot be dynamic", body->driver->name);
    }
    const coir_transform same = {.x = {1, 0}, .y = {0, 1}};
    return kind != COIR_BODY_DYNAMIC || moments_of(body, &same).area > 0 ||
           coir_fail(COIR_ERROR_ARGUMENT, "a dynamic body needs a shape with an area, and a chain has none");
}

static void free_body(coir_body *body)
{
    for (uint32_t i = 0; i < body->part_count; i++) {
        coir_free(body->parts[i].pieces.items);
    }
    coir_free(body->parts);
    coir_free(body);
}

static coir_body *allocate(coir_node node, const coir_body_desc *desc, const coir_body_driver *driver)
{
    coir_body *body = coir_alloc(sizeof *body);
    coir_body_part *part = body ? coir_alloc(sizeof *part) : NULL;
    if (!part) {
        coir_free(body);
        return NULL;
    }
    *body = (coir_body){
        .node = node,
        .kind = driver && driver->places ? COIR_BODY_KINEMATIC : desc->kind,
        .density = desc->density != 0 ? desc->density : 1,
        .friction = 0.5F,
        .bounce = desc->bounce,
        .damping = desc->damping,
        .angular_damping = desc->angular_damping,
        .gravity_scale = 1,
        .category = desc->category != 0 ? desc->category : 1,
        .mask = ~desc->ignored_categories,
        .fixed_rotation = desc->fixed_rotation,
        .never_sleeps = desc->never_sleeps,
        .bullet = desc->bullet,
        .one_way = desc->one_way,
        .parts = part,
        .part_count = 1,
        .part_capacity = 1,
        .driver = driver,
    };
    return body;
}

coir_body *coir_body_create(coir_node node, const coir_body_desc *desc, const coir_body_driver *driver, bool shaped)
{
    const coir_body_desc none = {0};
    desc = desc ? desc : &none;
    coir_found found = coir_stage_find(node);
    const coir_world *world =
        found.stage && check_desc(desc) ? coir_world_above(found.stage, found.stage->links[found.index].parent) : NULL;
    if (!world || (coir_body_exists(node) && !coir_fail(COIR_ERROR_STATE, "the node already has a body"))) {
        return NULL;
    }
    coir_physics *physics = world->physics;
    coir_body *body = coir_track_node(physics, found.index) ? allocate(node, desc, driver) : NULL;
    if (!body) {
        return NULL;
    }
    body->physics = physics;
    body->serial = ++physics->serial;
    if ((shaped && !add_shapes(body, desc)) || !check_kind(body, body->kind)) {
        free_body(body);
        return NULL;
    }

    uint32_t errors = coir_error_count();
    physics->tracks[found.index].body = body;
    coir_bodies_relocate(physics, found.index);
    if (!body->world && coir_error_count() != errors) {
        physics->tracks[found.index].body = NULL;
        free_body(body);
        coir_bodies_relocate(physics, found.index);
        return NULL;
    }
    return body;
}

bool coir_body_add(coir_node node, const coir_body_desc *desc)
{
    COIR_API_CALL;
    return coir_body_create(node, desc, NULL, true) != NULL;
}

void coir_body_destroy(coir_body *body)
{
    while (body->first_joint) {
        coir_joint_free(body->physics, body->first_joint);
    }
    coir_body_leave(body);
    if (body->driver && body->driver->destroy) {
        body->driver->destroy(body);
    }
    body->physics->tracks[coir_node_index(body->node)].body = NULL;
    free_body(body);
}

bool coir_body_remove(coir_node node)
{
    COIR_API_CALL;
    coir_body *body = coir_body_find(node);
    if (!body) {
        return false;
    }
    coir_physics *physics = body->physics;
    coir_body_destroy(body);
    coir_bodies_relocate(physics, coir_node_index(node));
    if (physics->urgent) {
        coir_events_deliver(physics);
    }
    return true;
}

/* ---- Settings ---- */

/* Setting the same value again, as a game may do in every frame, wakes nothing. */
static bool set_number(coir_body *body, float *field, float value, unsigned changes)
{
    if (*field != value) {
        *field = value;
        coir_body_wake(body, changes);
    }
    return true;
}

bool coir_body_set_kind(coir_node node, coir_body_kind kind)
{
    COIR_API_CALL;
    coir_body *body = coir_body_find(node);
    if (!body || !coir_check_enum("kind of body", (int)kind, COIR_BODY_SENSOR) || !check_kind(body, kind)) {
        return false;
    }
    if (kind == body->kind) {
        return true;
    }
    if (kind == COIR_BODY_STATIC) {
        body->velocity = body->kept_velocity = (coir_vec2){0};
        body->spin = body->kept_spin = 0;
    }
    if (body->world) {
        body->world->sensor_count += kind == COIR_BODY_SENSOR;
        body->world->sensor_count -= body->kind == COIR_BODY_SENSOR;
    }
    body->kind = kind;
    body->promoted = false;
    coir_body_weigh(body);
    coir_body_wake(body, COIR_CHANGED_ALL | COIR_CHANGED_NODE | (kind == COIR_BODY_STATIC ? COIR_CHANGED_VELOCITY : 0));
    return true;
}

coir_body_kind coir_body_kind_of(coir_node node)
{
    COIR_API_CALL;
    const coir_body *body = coir_body_find(node);
    return body ? body->kind : COIR_BODY_STATIC;
}

bool coir_body_set_friction(coir_node node, float friction)
{
    COIR_API_CALL;
    coir_body *body = coir_body_find(node);
    return body && coir_check_range("the friction", friction, 0, 100) &&
           set_number(body, &body->friction, friction, COIR_CHANGED_ALL);
}

float coir_body_friction(coir_node node)
{
    COIR_API_CALL;
    const coir_body *body = coir_body_find(node);
    return body ? body->friction : 0;
}

bool coir_body_set_bounce(coir_node node, float bounce)
{
    COIR_API_CALL;
    coir_body *body = coir_body_find(node);
    return body && coir_check_range("the bounce", bounce, 0, 1) &&
           set_number(body, &body->bounce, bounce, COIR_CHANGED_ALL);
}

float coir_body_bounce(coir_node node)
{
    COIR_API_CALL;
    const coir_body *body = coir_body_find(node);
    return body ? body->bounce : 0;
}

bool coir_body_set_damping(coir_node node, float damping, float angular_damping)
{
    COIR_API_CALL;
    coir_body *body = coir_body_find(node);
    return body && check_damping(damping, angular_damping) &&
           set_number(body, &body->damping, damping, COIR_CHANGED_MOTION) &&
           set_number(body, &body->angular_damping, angular_damping, COIR_CHANGED_MOTION);
}

bool coir_body_set_gravity_scale(coir_node node, float scale)
{
    COIR_API_CALL;
    coir_body *body = coir_body_find(node);
    return body && coir_check_range("the gravity scale", scale, -1000, 1000) &&
           set_number(body, &body->gravity_scale, scale, COIR_CHANGED_MOTION);
}

float coir_body_gravity_scale(coir_node node)
{
    COIR_API_CALL;
    const coir_body *body = coir_body_find(node);
    return body ? body->gravity_scale : 0;
}

bool coir_body_set_fixed_rotation(coir_node node, bool fixed)
{
    COIR_API_CALL;
    coir_body *body = coir_body_find(node);
    if (body && body->fixed_rotation != fixed) {
        body->fixed_rotation = fixed;
        body->spin = body->kept_spin = 0;
        coir_body_weigh(body);
        coir_body_wake(body, COIR_CHANGED_ALL | COIR_CHANGED_VELOCITY);
    }
    return body != NULL;
}

bool coir_body_fixed_rotation(coir_node node)
{
    COIR_API_CALL;
    const coir_body *body = coir_body_find(node);
    return body && body->fixed_rotation;
}

bool coir_body_set_categories(coir_node node, uint32_t category, uint32_t ignored_categories)
{
    COIR_API_CALL;
    coir_body *body = coir_body_find(node);
    uint32_t mask = ~ignored_categories;
    if (body && (body->category != category || body->mask != mask)) {
        body->category = category;
        body->mask = mask;
        coir_body_wake(body, COIR_CHANGED_ALL);
    }
    return body != NULL;
}

float coir_body_mass(coir_node node)
{
    COIR_API_CALL;
    const coir_body *body = coir_body_find_current(node);
    return body ? body->mass : 0;
}

/* A body that only follows another would push it, or report it, for ever. */
static bool is_carried_by(const coir_body *body, const coir_body *other)
{
    return body->carrier.id == other->node.id && body->kind != COIR_BODY_DYNAMIC && !coir_body_is_placed(body);
}

bool coir_bodies_collide(const coir_body *a, const coir_body *b)
{
    return a != b && (a->category & b->mask) && (b->category & a->mask) && !is_carried_by(a, b) && !is_carried_by(b, a);
}

/* Turns the contacts of pieces into one begin and one end for each pair of bodies.
 *
 * A pair counts the solver's contacts. When that may have changed it is listed, and the end of the step compares it with
 * what the game has been told. */
#include "base/memory.h"
#include "modules/physics/internal.h"

static int side_of(const coir_pair *pair, const coir_body *body)
{
    return pair->bodies[1] == body;
}

static uint32_t next_pair(const coir_body *body, uint32_t index)
{
    const coir_pair *pair = &body->physics->pairs[index];
    return pair->next[side_of(pair, body)];
}

/* The ground may have thousands of pairs, so this searches the body that has fewer. */
static uint32_t find_pair(const coir_body *a, const coir_body *b)
{
    const coir_body *body = a->pair_count <= b->pair_count ? a : b, *other = body == a ? b : a;
    const coir_pair *pairs = body->physics->pairs;
    uint32_t index = body->first_pair;
    while (index && pairs[index].bodies[0] != other && pairs[index].bodies[1] != other) {
        index = next_pair(body, index);
    }
    return index;
}

static void list_pair(coir_world *world, uint32_t index)
{
    coir_pair *pairs = world->physics->pairs;
    if (!pairs[index].listed) {
        pairs[index].listed = true;
        pairs[index].next_listed = 0;
        *(world->last_listed_pair ? &pairs[world->last_listed_pair].next_listed : &world->first_listed_pair) = index;
        world->last_listed_pair = index;
    }
}

/* Finds or makes the pair, and lists it. Zero if there is no memory. */
static uint32_t need_pair(coir_body *a, coir_body *b)
{
    coir_physics *physics = a->physics;
    uint32_t index = find_pair(a, b);
    if (!index) {
        if (!COIR_FREE_LIST_RESERVE(physics->free_pairs, physics->pairs)) {
            return 0;
        }
        index = COIR_FREE_LIST_TAKE(physics->free_pairs, physics->pairs, next_listed);
        coir_pair *pair = &physics->pairs[index];
        *pair = (coir_pair){.bodies = {a, b}, .next = {a->first_pair, b->first_pair}, .serial = ++physics->serial};
        for (int side = 0; side < 2; side++) {
            coir_body *body = pair->bodies[side];
            if (body->first_pair) {
                coir_pair *next = &physics->pairs[body->first_pair];
                next->previous[side_of(next, body)] = index;
            }
            body->first_pair = index;
            body->pair_count++;
        }
    }
    list_pair(a->world, index);
    return index;
}

/* One that is listed is freed when the list reaches it. */
static void remove_pair(coir_physics *physics, uint32_t index)
{
    coir_pair *pairs = physics->pairs, *pair = &pairs[index];
    for (int side = 0; side < 2 && pair->bodies[side]; side++) {
        coir_body *body = pair->bodies[side];
        uint32_t previous = pair->previous[side], next = pair->next[side];
        *(previous ? &pairs[previous].next[side_of(&pairs[previous], body)] : &body->first_pair) = next;
        if (next) {
            pairs[next].previous[side_of(&pairs[next], body)] = previous;
        }
        body->pair_count--;
        pair->bodies[side] = NULL;
    }
    if (!pair->listed) {
        COIR_FREE_LIST_RELEASE(physics->free_pairs, pairs, next_listed, index);
    }
}

/* Asks the filter, once for each pair. False if that has ended the pair. */
static bool ask(coir_body *body, coir_body *other, uint32_t index, coir_vec2 point, coir_vec2 normal)
{
    coir_physics *physics = body->physics;
    coir_pair *pair = &physics->pairs[index];
    bool asks = !pair->asked && body->world->filter;
    pair->asked = true;
    if (!asks) {
        return true;
    }
    uint64_t serial = pair->serial;
    bool allowed = coir_filter_call(body->world, &(coir_contact_event){body->node, other->node, point, normal, 0});
    pair = &physics->pairs[index];
    if (pair->serial != serial || !pair->bodies[0]) {
        return false;
    }
    pair->refused = !allowed;
    return true;
}

static void note_hit(coir_pair *pair, const coir_body *body, coir_vec2 point, coir_vec2 normal)
{
    if (!pair->hit && !pair->announced && !pair->refused) {
        pair->hit = true;
        pair->point = point;
        pair->normal = pair->bodies[0] == body ? normal : coir_vec2_scale(normal, -1);
        pair->impulse = 0;
    }
}

/* ---- From the solver ---- */

coir_verdict coir_on_contact_begin(coir_body *a, coir_body *b, coir_vec2 point, coir_vec2 normal)
{
    /* One of the two has been thrown out of range in this step, and will be put back. */
    if (!coir_vec2_within(point, 4 * COIR_PHYSICS_REACH) || !coir_vec2_within(normal, 2)) {
        return COIR_CONTACT_IGNORED;
    }
    coir_physics *physics = a->physics;
    uint32_t index = need_pair(a, b);
    if (!index) {
        coir_solver_heap_escape();
    }
    if (!ask(a, b, index, point, normal)) {
        return COIR_CONTACT_IGNORED;
    }
    coir_pair *pair = &physics->pairs[index];
    pair->contacts++;
    note_hit(pair, a, point, normal);
    if (pair->refused) {
        return COIR_CONTACT_REFUSED;
    }
    return coir_body_is_placed(a) || coir_body_is_placed(b) ? COIR_CONTACT_VARIES : COIR_CONTACT_SOLID;
}

/* Only the solver's next step can tell whether they still touch. */
static void await_step(coir_world *world, uint32_t index)
{
    world->physics->pairs[index].rebuilt_until = world->step_count + world->solved;
    list_pair(world, index);
}

void coir_on_contact_end(coir_body *a, coir_body *b)
{
    uint32_t index = find_pair(a, b);
    a->physics->pairs[index].contacts--;
    if (a->world->solving) {
        list_pair(a->world, index);
    } else {
        await_step(a->world, index);
    }
}

bool coir_on_contact_solve(const coir_body *a, const coir_body *b)
{
    return a->floor.id != b->node.id && b->floor.id != a->node.id;
}

void coir_on_contact_impulse(coir_body *a, coir_body *b, float impulse)
{
    coir_pair *pair = &a->physics->pairs[find_pair(a, b)];
    pair->impulse = coir_clamp(pair->impulse + impulse, 0, COIR_MAX_FORCE);
}

void coir_contacts_forget(coir_body *body)
{
    for (uint32_t i = body->first_pair; i; i = next_pair(body, i)) {
        body->physics->pairs[i].contacts = 0;
        await_step(body->world, i);
    }
}

/* ---- From drivers ---- */

static bool can_pair(const coir_body *body, const coir_body *other)
{
    return body != other && body->world && body->world == other->world;
}

bool coir_contacts_allow(coir_body *body, coir_body *other, coir_vec2 point, coir_vec2 normal)
{
    if (!can_pair(body, other) || !body->world->filter) {
        return true;
    }
    coir_physics *physics = body->physics;
    coir_lifetime *lifetime = physics->stage->lifetime;
    uint32_t index = need_pair(body, other);
    if (!index) {
        return true;
    }
    physics->pairs[index].ask_until = body->world->step_count + 1;
    coir_lifetime_pin(lifetime);
    bool allowed = ask(body, other, index, point, normal) && !physics->pairs[index].refused;
    coir_lifetime_unpin(lifetime);
    return allowed;
}

void coir_contacts_touch(coir_body *body, coir_body *other, coir_vec2 point, coir_vec2 normal, float impulse)
{
    uint32_t index = can_pair(body, other) ? need_pair(body, other) : 0;
    if (index) {
        coir_pair *pair = &body->physics->pairs[index];
        pair->touch_until = body->world->step_count + 1;
        note_hit(pair, body, point, normal);
        pair->impulse = coir_clamp(impulse, pair->impulse, COIR_MAX_FORCE);
    }
}

/* ---- Events ---- */

static void announce(coir_pair *pair, bool begins)
{
    coir_node self = pair->bodies[0]->node, other = pair->bodies[1]->node;
    coir_event event = {.type = begins ? COIR_EVENT_CONTACT_BEGIN : COIR_EVENT_CONTACT_END,
                        .contact = {self, other, pair->point, pair->normal, begins ? pair->impulse : 0}};
    pair->announced = begins;
    coir_physics *physics = pair->bodies[0]->physics;
    physics->announced_count = begins ? physics->announced_count + 1 : physics->announced_count - 1;
    coir_events_queue(pair->bodies[0]->world, &event, self, other);
}

void coir_contacts_begin_now(const coir_body *body, const coir_body *other)
{
    coir_physics *physics = body->physics;
    uint32_t index = find_pair(body, other);
    if (index && physics->pairs[index].hit && !physics->pairs[index].announced &&
        coir_events_reserve(physics, COIR_EVENT_CONTACT_BEGIN)) {
        announce(&physics->pairs[index], true);
        coir_events_deliver(physics);
    }
}

static void report(coir_world *world, uint32_t index)
{
    coir_pair *pair = &world->physics->pairs[index];
    uint64_t step = world->step_count;
    bool awaits = step < pair->touch_until || step < pair->rebuilt_until;
    if (pair->hit && !pair->announced) {
        if (!coir_events_reserve(world->physics, COIR_EVENT_CONTACT_BEGIN)) {
            list_pair(world, index);
            return;
        }
        announce(pair, true);
    }
    if (pair->announced && pair->contacts == 0 && !awaits) {
        announce(pair, false);
    }
    pair->hit = false;

    if (awaits || step < pair->ask_until) {
        list_pair(world, index);
    } else if (pair->contacts == 0) {
        remove_pair(world->physics, index);
    }
}

/* Each pair's events are sent before the next is looked at. So one whose body is destroyed meanwhile never begins. */
void coir_contacts_report(coir_world *world)
{
    coir_physics *physics = world->physics;
    uint32_t next = world->first_listed_pair;
    world->first_listed_pair = world->last_listed_pair = 0;
    while (next) {
        uint32_t index = next;
        coir_pair *pair = &physics->pairs[index];
        next = pair->next_listed;
        pair->listed = false;
        if (pair->bodies[0]) {
            report(world, index);
        } else {
            remove_pair(physics, index);
        }
        if (physics->delivery_count > 0) {
            coir_events_deliver(physics);
        }
    }
}

void coir_contacts_release(coir_world *world)
{
    while (world->first_listed_pair) {
        uint32_t index = world->first_listed_pair;
        coir_pair *pair = &world->physics->pairs[index];
        world->first_listed_pair = pair->next_listed;
        pair->listed = false;
        remove_pair(world->physics, index);
    }
}

void coir_contacts_end(coir_body *body)
{
    coir_physics *physics = body->physics;
    for (uint32_t i = body->first_pair; i; i = next_pair(body, i)) {
        if (physics->pairs[i].announced) {
            announce(&physics->pairs[i], false);
        }
    }
    while (body->first_pair) {
        remove_pair(physics, body->first_pair);
    }
    physics->urgent = physics->delivery_count > 0;
}

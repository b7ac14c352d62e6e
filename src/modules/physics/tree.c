/* Follows the tree: which layer each body is in, and which nodes have been edited or destroyed. */
#include "base/memory.h"
#include "base/sort.h"
#include "modules/physics/internal.h"
#include "scene/children.h"

/* ---- Lists ---- */

static bool comes_before(const void *first, const void *second)
{
    const coir_body *a = *(coir_body *const *)first, *b = *(coir_body *const *)second;
    return a->depth != b->depth ? a->depth < b->depth : a->serial < b->serial;
}

void coir_body_list_sort(coir_world *world, coir_body_list_kind kind)
{
    coir_body_list *list = &world->lists[kind];
    coir_sort(list->items, list->count, sizeof *list->items, world->physics->scratch, comes_before);
    for (uint32_t i = 0; i < list->count; i++) {
        list->items[i]->slots[kind] = i + 1;
    }
}

void coir_body_list_clear(coir_world *world, coir_body_list_kind kind)
{
    coir_body_list *list = &world->lists[kind];
    while (list->count > 0) {
        list->items[--list->count]->slots[kind] = 0;
    }
}

void coir_body_mark(coir_body *body, unsigned changes)
{
    const unsigned edits = COIR_CHANGED_NODE | COIR_CHANGED_REFRESH;
    body->changes = (uint16_t)(body->changes | changes);
    if (body->world && (changes & edits)) {
        coir_body_list_add(body, COIR_LIST_EDITED);
    }
    if (body->world && (changes & ~edits)) {
        coir_body_list_add(body, COIR_LIST_PENDING);
    }
    if (body->world && (changes & COIR_CHANGED_GEOMETRY)) {
        coir_body_list_add(body, COIR_LIST_UNINDEXED);
    }
}

/* ---- Joining and leaving a layer ---- */

void coir_body_leave(coir_body *body)
{
    coir_world *world = body->world;
    if (!world) {
        return;
    }
    coir_body_unshow(body);
    coir_body_unbuild(body);
    coir_contacts_end(body);
    for (int kind = 0; kind < COIR_LIST_COUNT; kind++) {
        coir_body_list_remove(body, (coir_body_list_kind)kind);
    }
    *(body->previous ? &body->previous->next : &world->first_body) = body->next;
    *(body->next ? &body->next->previous : &world->last_body) = body->previous;
    world->body_count--;
    world->sensor_count -= body->kind == COIR_BODY_SENSOR;
    body->world = NULL;
}

static bool reserve_body(coir_world *world)
{
    size_t count = world->body_count + 1;
    bool reserved = COIR_RESERVE(world->physics->scratch, world->physics->scratch_capacity, 2 * count);
    for (int kind = 0; kind < COIR_LIST_COUNT && reserved; kind++) {
        reserved = COIR_RESERVE(world->lists[kind].items, world->lists[kind].capacity, count);
    }
    return reserved;
}

static void join(coir_body *body, coir_world *world)
{
    body->world = world;
    body->next = NULL;
    body->previous = world->last_body;
    *(world->last_body ? &world->last_body->next : &world->first_body) = body;
    world->last_body = body;
    world->body_count++;
    world->sensor_count += body->kind == COIR_BODY_SENSOR;
    body->first_step = world->step_count + (world->solving || world->solved);
    if (body->driver && body->driver->after_step) {
        coir_body_list_add(body, COIR_LIST_DRIVEN);
    }
    coir_body_mark(body, body->changes | COIR_CHANGED_ALL);
    coir_body_follow_afresh(body);
}

/* What is above a body. */
typedef struct ancestry {
    coir_world *world;
    coir_node carrier;
    uint32_t depth;
    bool paused, destroying;
} ancestry;

static ancestry look_up(coir_physics *physics, uint32_t index)
{
    coir_stage *stage = physics->stage;
    ancestry found = {0};
    for (uint32_t i = index; i; i = stage->links[i].parent) {
        const coir_track *track = coir_track_of(physics, i);
        stage->props[i].flags |= COIR_NODE_TRACKED;
        found.destroying |= coir_link_has(stage, i, COIR_LINK_DESTROYING);
        found.world = found.world || i == index ? found.world : track->world;
        found.paused |= !found.world && coir_link_has(stage, i, COIR_LINK_PAUSED);
        if (!found.world && i != index && track->body && found.depth++ == 0) {
            found.carrier = track->body->node;
        }
    }
    return found;
}

static bool track_parents(coir_physics *physics, uint32_t index, const coir_world *world)
{
    const coir_link *links = physics->stage->links;
    for (uint32_t i = links[index].parent; i != coir_node_index(world->node); i = links[i].parent) {
        if (i >= physics->track_count && !coir_track_node(physics, i)) {
            return false;
        }
        physics->tracks[i].carries = true;
    }
    return true;
}

/* With no memory, the body stays out of the simulation. */
static void relocate(coir_body *body)
{
    uint32_t index = coir_node_index(body->node);
    ancestry above = look_up(body->physics, index);
    coir_world *world =
        above.world && !above.destroying && track_parents(body->physics, index, above.world) ? above.world : NULL;
    if (world != body->world) {
        coir_body_leave(body);
    }
    if (!world || (!body->world && !reserve_body(world))) {
        return;
    }

    bool changed = above.paused != body->paused || above.carrier.id != body->carrier.id;
    body->paused = above.paused;
    body->carrier = above.carrier;
    body->depth = above.depth;
    body->direct = body->physics->stage->links[index].parent == coir_node_index(world->node);
    if (!body->world) {
        join(body, world);
    } else {
        coir_body_mark(body, COIR_CHANGED_NODE | (changed ? COIR_CHANGED_ALL : 0));
    }
    (above.depth > 0 ? coir_body_list_add : coir_body_list_remove)(body, COIR_LIST_NESTED);
}

static bool is_tracked(const coir_stage *stage, uint32_t index)
{
    return stage->props[index].flags & COIR_NODE_TRACKED;
}

void coir_bodies_relocate(coir_physics *physics, uint32_t root)
{
    coir_stage *stage = physics->stage;
    for (uint32_t i = root; i; i = coir_children_walk(stage, root, i, is_tracked(stage, i))) {
        coir_track track = *coir_track_of(physics, i);
        if (track.body) {
            relocate(track.body);
        }
        if (track.first_task) {
            coir_world *above = look_up(physics, i).world;
            coir_step_tasks_move(&track, track.world ? track.world : above);
        }

        /* That is quicker than taking its bodies out one at a time. */
        if (track.world && look_up(physics, i).destroying && !track.world->solving) {
            coir_world_drop_solver(track.world);
        }
    }
}

coir_track *coir_track_node(coir_physics *physics, uint32_t index)
{
    if (!COIR_RESERVE(physics->tracks, physics->track_capacity, index + 1) ||
        !COIR_RESERVE(physics->edited, physics->edited_capacity, index + 1)) {
        return NULL;
    }
    while (physics->track_count <= index) {
        physics->tracks[physics->track_count++] = (coir_track){0};
    }
    look_up(physics, index);
    return &physics->tracks[index];
}

coir_world *coir_world_above(const coir_stage *stage, uint32_t index)
{
    const coir_physics *physics = coir_physics_of(stage);
    for (; physics && index; index = stage->links[index].parent) {
        if (coir_track_of(physics, index)->world) {
            return physics->tracks[index].world;
        }
    }
    coir_fail(COIR_ERROR_STATE, "the node is not under a physics layer; make one with coir_physics_create");
    return NULL;
}

void coir_bodies_note_edits(coir_physics *physics)
{
    while (physics->edited_count > 0) {
        uint32_t root = physics->edited[--physics->edited_count];
        physics->tracks[root].edited = false;
        for (uint32_t i = physics->tracks[root].carries ? root : 0; i;) {
            const coir_track *track = coir_track_of(physics, i);
            if (track->body) {
                coir_body_mark(track->body, COIR_CHANGED_NODE);
            }
            i = coir_children_walk(physics->stage, root, i, track->carries);
        }
    }
}

/* ---- The stage's tracker ---- */

static coir_physics *physics_of(coir_stage_tracker *tracker)
{
    return COIR_CONTAINER(tracker, coir_physics, tracker);
}

static void before_edit(coir_stage_tracker *tracker, uint32_t index)
{
    coir_physics *physics = physics_of(tracker);
    const coir_track *track = coir_track_of(physics, index);
    if (track->body) {
        track->body->intact = false;
        coir_body_mark(track->body, COIR_CHANGED_NODE);
    }
    if (track->carries && !track->edited) {
        physics->tracks[index].edited = true;
        physics->edited[physics->edited_count++] = index;
    }
}

static void tree_changed(coir_stage_tracker *tracker, uint32_t root)
{
    coir_bodies_relocate(physics_of(tracker), root);
}

static void run_callbacks(coir_stage_tracker *tracker)
{
    if (physics_of(tracker)->urgent) {
        coir_events_deliver(physics_of(tracker));
    }
}

static void destroyed(coir_stage_tracker *tracker, uint32_t index)
{
    coir_physics *physics = physics_of(tracker);
    coir_track track = *coir_track_of(physics, index);
    coir_step_tasks_disown(&track);
    if (track.body) {
        coir_body_destroy(track.body);
    }
    if (track.world) {
        coir_world_destroy(track.world);
    }
    if (index < physics->track_count) {
        physics->tracks[index] = (coir_track){.edited = track.edited};
    }
}

void coir_tracker_open(coir_physics *physics)
{
    physics->tracker = (coir_stage_tracker){
        before_edit, tree_changed, run_callbacks, destroyed, coir_physics_draw_debug, coir_physics_drawn_point};
    physics->stage->tracker = &physics->tracker;
}

/* The physics module's state, and what its files need of each other. */
#pragma once

#include "base/points.h"
#include "modules/physics/world.h"

/* The largest velocity, spin or acceleration, and the largest force, torque or impulse. */
#define COIR_MAX_SPEED 1e7F
#define COIR_MAX_FORCE 1e15F

#define COIR_DEGREES_PER_RADIAN 57.29577951308232F

/* In points: shapes nearer than this touch. */
#define COIR_TOUCHING 0.01F

/* What a node has, by its index. */
typedef struct coir_track {
    coir_body *body;
    coir_world *world;
    coir_step_task *first_task, *last_task; /* the step callbacks that it owns */
    bool carries;                           /* it is between a layer and a body */
    bool edited;                            /* it is in the list of such nodes that have changed */
} coir_track;

/* Two bodies that touch, or are about to. */
typedef struct coir_pair {
    coir_body *bodies[2]; /* null once it has ended, if it is still listed */
    uint32_t previous[2], next[2];
    uint32_t next_listed; /* or next free */
    uint32_t contacts;    /* the solver's */
    uint64_t serial;
    uint64_t touch_until, ask_until, rebuilt_until; /* each keeps it in the steps before this one */
    coir_vec2 point, normal;
    float impulse;
    bool listed; /* the end of the step has to look at it */
    bool asked, refused;
    bool hit;       /* it has touched in this step */
    bool announced; /* it has had its begin */
} coir_pair;

typedef struct coir_joint_record {
    coir_joint_kind kind;
    coir_body *bodies[2]; /* the second may be null */
    uint32_t next[2];
    coir_solver_joint *built;
    coir_vec2 anchors[2], axis; /* in the nodes' spaces; the axis is in the second's */
    float reference;
    float low, high, speed, strength, hertz, damping, length, breaking_force, breaking_torque;
    coir_vec2 target;
    bool collide;
    bool changed; /* its settings */
} coir_joint_record;

typedef struct coir_delivery {
    coir_listener listener;
    coir_event event;
} coir_delivery;

struct coir_physics {
    coir_module module;
    coir_stage *stage;
    coir_stage_tracker tracker;
    coir_world *first_world;
    uint64_t serial;

    coir_track *tracks;
    uint32_t *edited;
    uint32_t track_count, track_capacity, edited_count, edited_capacity;

    coir_body **scratch; /* with room for twice the bodies of any layer */
    uint32_t scratch_capacity;
    coir_pieces query_pieces;

    coir_pair *pairs;
    coir_free_list free_pairs;
    uint32_t announced_count;

    coir_pool joint_pool;
    coir_joint_record *joints;
    uint32_t joint_capacity;

    /* Events that have yet to reach their listeners. They are `urgent` if a node is about to be destroyed. */
    coir_delivery *deliveries;
    uint32_t delivered, delivery_count, delivery_capacity;
    bool urgent;
};

static inline uint32_t coir_node_index(coir_node node)
{
    return coir_handle_index(node.id);
}

/* False for a NaN too. */
static inline bool coir_vec2_within(coir_vec2 v, float limit)
{
    return fabsf(v.x) <= limit && fabsf(v.y) <= limit;
}

static inline bool coir_check_within(const char *name, coir_vec2 v, float limit)
{
    return coir_check_vec2(name, v) &&
           (coir_vec2_within(v, limit) || coir_fail(COIR_ERROR_ARGUMENT, "%s is (%g, %g), outside the limit of %g each way",
                                                    name, (double)v.x, (double)v.y, (double)limit));
}

static inline bool coir_body_is_placed(const coir_body *body)
{
    return body->driver && body->driver->places;
}

/* What it acts as now. */
static inline coir_body_kind coir_body_acts_as(const coir_body *body)
{
    if (body->kind == COIR_BODY_SENSOR) {
        return COIR_BODY_SENSOR;
    }
    if (body->paused || (body->kind == COIR_BODY_DYNAMIC && body->mass == 0)) {
        return COIR_BODY_STATIC;
    }
    return body->promoted ? COIR_BODY_KINEMATIC : body->kind;
}

/* ---- Lists. The body is in a layer. ---- */

static inline void coir_body_list_add(coir_body *body, coir_body_list_kind kind)
{
    coir_body_list *list = &body->world->lists[kind];
    if (!body->slots[kind]) {
        list->items[list->count++] = body;
        body->slots[kind] = list->count;
    }
}

/* The last takes its place. */
static inline void coir_body_list_remove(coir_body *body, coir_body_list_kind kind)
{
    coir_body_list *list = &body->world->lists[kind];
    uint32_t slot = body->slots[kind];
    if (slot) {
        coir_body *last = list->items[slot - 1] = list->items[--list->count];
        last->slots[kind] = slot;
        body->slots[kind] = 0;
    }
}

/* Parents first, and then oldest first. The order in which bodies were added to a list may depend on the frame rate. */
void coir_body_list_sort(coir_world *world, coir_body_list_kind kind);
void coir_body_list_clear(coir_world *world, coir_body_list_kind kind);

/* ---- module.c ---- */

coir_physics *coir_physics_attach(coir_stage *stage);

/* A node's entry, or an empty one. */
static inline const coir_track *coir_track_of(const coir_physics *physics, uint32_t index)
{
    return &physics->tracks[index < physics->track_count ? index : 0];
}

/* Null if the game has not used physics. */
coir_physics *coir_physics_of(const coir_stage *stage);

/* ---- tree.c ---- */

void coir_tracker_open(coir_physics *physics);

/* Makes an entry for the node, and has it and its ancestors tracked. Null if there is no memory. */
coir_track *coir_track_node(coir_physics *physics, uint32_t index);

/* The node's own layer, or else the nearest above it. Null, with an error, if there is none. */
coir_world *coir_world_above(const coir_stage *stage, uint32_t index);

/* Puts each body from `root` down in the layer that it is under. */
void coir_bodies_relocate(coir_physics *physics, uint32_t root);

/* Takes it out of its layer, if it is in one, and queues the ends of its contacts. */
void coir_body_leave(coir_body *body);

/* Marks the bodies under the nodes that have been edited. */
void coir_bodies_note_edits(coir_physics *physics);

/* ---- world.c, step_tasks.c ---- */

/* Null, with an error, unless the node is a physics layer. */
coir_world *coir_world_find(coir_node layer);
void coir_world_destroy(coir_world *world);

void coir_step_tasks_run(coir_world *world);
void coir_step_tasks_detach(coir_world *world);

/* Moves a node's step callbacks to a layer, or with null to none. */
void coir_step_tasks_move(const coir_track *track, coir_world *world);

/* For a node that is being destroyed. */
void coir_step_tasks_disown(const coir_track *track);

bool coir_filter_call(coir_world *world, const coir_contact_event *contact);

/* ---- body.c, motion.c ---- */

void coir_body_destroy(coir_body *body);

/* Works out its mass from its shapes and its stretch. */
void coir_body_weigh(coir_body *body);

/* Visits its pieces as the solver is given them. */
void coir_body_visit_pieces(coir_body *body, coir_gather_fn *visit, void *user);
void coir_body_visit_part(coir_body *body, uint32_t part, coir_gather_fn *visit, void *user);

/* Where its centre of mass would be. */
coir_vec2 coir_body_center_at(const coir_body *body, coir_body_pose pose);

/* coir_body_find, with its pose and mass up to date. */
coir_body *coir_body_find_current(coir_node node);

/* coir_body_mark, for a change that wakes it. */
void coir_body_wake(coir_body *body, unsigned changes);

/* Turns forces and targets into velocities, just before the solver's step. */
void coir_bodies_push(coir_world *world);

/* ---- follow.c: from nodes to bodies ---- */

/* Takes in what the game has done to nodes, and refreshes the drivers. It leaves the solver alone. */
void coir_world_follow(coir_world *world);

/* For a body that has just come into a layer. */
void coir_body_follow_afresh(coir_body *body);

/* At the start of a step, applies the actions of the bodies' nodes and of their parents. */
void coir_world_apply_actions(coir_world *world);

/* Returns whether actions are moving the node or a parent. */
bool coir_body_apply_actions(const coir_body *body);

/* Sets `space`, without moving the body. Returns whether it changed. */
bool coir_body_update_space(coir_body *body);

/* ---- smoothing.c: from bodies to nodes ---- */

/* The node's position and rotation, as if it were not being drawn. */
coir_body_pose coir_body_read_node(coir_body *body);

void coir_body_unshow(coir_body *body);

/* Moves the nodes to where they are drawn, and back. */
void coir_world_show(coir_world *world);
void coir_world_restore(coir_world *world);

/* Changes where a body that is being shown is drawn, in its parent's space. */
void coir_body_show_at(coir_body *body, coir_vec2 position);

/* The tracker's `drawn_point`. */
coir_vec2 coir_physics_drawn_point(const coir_stage_tracker *tracker, uint32_t index, coir_vec2 point);

void coir_world_begin_moves(coir_world *world);
void coir_world_move_nodes(coir_world *world);

/* ---- riders.c: before and after the bodies are shown ---- */

void coir_riders_find(coir_world *world);
void coir_riders_align(coir_world *world);

/* ---- sync.c ---- */

bool coir_world_solve(coir_world *world);

/* Frees the solver. The next sync builds it again. */
void coir_world_drop_solver(coir_world *world);

/* Takes the body and its joints out of the solver. */
void coir_body_unbuild(coir_body *body);

/* ---- sweep.c ---- */

/* Adds to the body's path, or starts one from its `pose`. */
void coir_path_extend(coir_body *body, coir_body_pose to);

/* For a body that has jumped. */
static inline void coir_path_forget(coir_body *body)
{
    coir_body_list_remove(body, COIR_LIST_SWEPT);
}

/* Makes the contacts with sensors that lie along the paths, and forgets the paths. It calls back. */
void coir_world_sweep(coir_world *world);

/* ---- contacts.c, events.c ---- */

/* After coir_contacts_touch, sends the begin ahead of the step's other events. It calls back. */
void coir_contacts_begin_now(const coir_body *body, const coir_body *other);

/* Sends the events of a step. It calls back. */
void coir_contacts_report(coir_world *world);

/* Ends the body's contacts, and queues their events. */
void coir_contacts_end(coir_body *body);

/* The solver's contacts of the body are gone, and those that still touch will begin again. */
void coir_contacts_forget(coir_body *body);

/* For a layer with no bodies left. */
void coir_contacts_release(coir_world *world);

/* Makes room for one more event of this type, and for the ends of all contacts, which cannot wait for memory. */
bool coir_events_reserve(coir_physics *physics, coir_event_type type);

/* Queues an event for two nodes, of which the second may be null, their layer and the director. */
void coir_events_queue(coir_world *world, const coir_event *event, coir_node first, coir_node second);
void coir_events_deliver(coir_physics *physics);

/* ---- joint.c, joint_sync.c ---- */

static inline uint32_t coir_joint_next(const coir_body *body, uint32_t index)
{
    const coir_joint_record *joint = &body->physics->joints[index];
    return joint->next[joint->bodies[1] == body];
}

void coir_joint_free(coir_physics *physics, uint32_t index);

/* One of its anchors, in the layer. */
coir_vec2 coir_joint_anchor(const coir_joint_record *joint, int side);

/* Its axis, in the space of its second body. */
coir_vec2 coir_joint_axis(const coir_joint_record *joint);

void coir_joint_unbuild(coir_joint_record *joint);
void coir_joints_build(coir_body *body);

/* The body's `pose` has lost whole turns. */
void coir_joints_unwind(coir_body *body, float degrees);

/* After the solver's step, breaks the joints that are overloaded. It calls back. */
void coir_joints_check(coir_world *world);

/* ---- debug.c ---- */

void coir_physics_draw_debug(const coir_stage_tracker *tracker, coir_line_sink *sink);

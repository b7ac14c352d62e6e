/* Physics layers and their bodies.
 *
 * The records here hold all that the game has set. The solver (solver.h) has a copy, which coir_world_sync brings up to date
 * before a step or a query. So a call never needs the solver, and may be made while that is in the middle of a step.
 *
 * A step is: sync; the game's step callbacks; sync; the solver; moving the nodes; each driver's `after_step`; the sweep for
 * sensors; the events.
 *
 * A body does not move in memory, but any callback may free it. Keep its node across one. */
#pragma once

#include "modules/physics/solver.h"
#include "modules/physics/solver_heap.h"
#include "modules/physics/unsynced.h"
#include "scene/stage.h"

#include <coir/physics.h>

typedef struct coir_physics coir_physics;
typedef struct coir_step_task coir_step_task;

/* From a body's space, which has the layer's scale, to the layer's. */
coir_transform coir_body_pose_transform(coir_body_pose pose);

/* Some of a body's pieces, in its node's space. Most bodies have one part. A tile layer has one for each region, since a
 * change rebuilds the whole of its part. */
typedef struct coir_body_part {
    coir_pieces pieces;
    coir_vec2 low, high; /* the box around those that coir_body_set_part has given it */
    coir_solver_body *built;
    uint32_t next_outdated; /* plus one */
    bool outdated;
} coir_body_part;

/* What a character or a tile layer adds to a body. Any function may be null. */
typedef struct coir_body_driver {
    const char *name; /* for messages */

    /* Only coir_body_place and the game move it. It is kinematic, and does not rotate with its node. */
    bool places;

    /* Before the next step or query, if coir_body_request_refresh was called. It must not call the game's code, or sync. False,
     * for lack of memory, keeps the request. */
    bool (*refresh)(coir_body *body);

    /* In each step, when the other bodies have moved and before the events, unless the node is paused. It may call back. */
    void (*after_step)(coir_body *body);

    uint64_t (*hash)(const coir_body *body);

    /* Frees `driver_state`. The node may be stale. It must not call the game's code. */
    void (*destroy)(coir_body *body);
} coir_body_driver;

typedef struct coir_driver_state coir_driver_state;

/* Where a body's parent is in the layer. */
typedef struct coir_body_space {
    coir_transform transform;
    float rotation;
    bool mirrored; /* so the node turns the other way */
} coir_body_space;

/* A layer's lists of the bodies that need attention, so that the rest cost nothing. */
typedef enum coir_body_list_kind {
    COIR_LIST_EDITED,    /* their nodes may have changed, or their drivers asked for a refresh */
    COIR_LIST_PENDING,   /* the solver's copy is out of date */
    COIR_LIST_UNINDEXED, /* so is its place or its shape, and it is not in the index of such bodies */
    COIR_LIST_PUSHED,    /* they have a force or a target, which only a step takes */
    COIR_LIST_MOVING,    /* they are drawn between two places */
    COIR_LIST_RIDING,    /* they are drawn a whole number of pixels from what carries them */
    COIR_LIST_NESTED,    /* they are under another body */
    COIR_LIST_DRIVEN,    /* their drivers have an `after_step` */
    COIR_LIST_SWEPT,     /* they have a path */
    COIR_LIST_COUNT,
} coir_body_list_kind;

/* It has room for all of the layer's bodies, so adding to it cannot fail. */
typedef struct coir_body_list {
    coir_body **items;
    uint32_t count, capacity;
} coir_body_list;

/* What a sync has to do for a body. */
typedef enum coir_body_change {
    COIR_CHANGED_NODE = 1 << 0,     /* the node, or one above it, may have moved */
    COIR_CHANGED_REFRESH = 1 << 1,  /* its driver asked */
    COIR_CHANGED_POSE = 1 << 2,     /* it jumps to `pose` */
    COIR_CHANGED_VELOCITY = 1 << 3, /* or its spin */
    COIR_CHANGED_MOTION = 1 << 4,   /* its damping or gravity scale, or it must wake */
    COIR_CHANGED_SLEEP = 1 << 5,    /* it must sleep */
    COIR_CHANGED_PARTS = 1 << 6,    /* those in the list of outdated ones are built again */
    COIR_CHANGED_ALL = 1 << 7,      /* every part is */
    COIR_CHANGED_JOINTS = 1 << 8,

    COIR_CHANGED_GEOMETRY = COIR_CHANGED_POSE | COIR_CHANGED_PARTS | COIR_CHANGED_ALL,
} coir_body_change;

enum {
    COIR_PATH_POSES = 8
};

/* The way that a body has come since the last sweep for sensors. When it is full, the last pose is replaced. */
typedef struct coir_path {
    int count;
    bool placed; /* it is more than one straight move by the solver */
    coir_body_pose poses[COIR_PATH_POSES];
} coir_path;

/* Where a body has met another on its path. One of the two is a sensor. */
typedef struct coir_sweep_hit {
    coir_node nodes[2];
    coir_vec2 point, normal;
    float time;  /* as a fraction of the step */
    bool direct; /* neither had been turned aside by then */
} coir_sweep_hit;

/* What a step needs of every moving body comes first, up to `slots`, so that it reads few cache lines. */
struct coir_body {
    coir_node node;
    coir_world *world; /* null while the node is under no physics layer */
    const coir_body_driver *driver;

    /* In the layer's space. A kinematic body reaches its node only in the next step, so this is where it collides now. */
    coir_body_pose pose;
    coir_vec2 velocity; /* of the centre of mass */
    float spin;         /* degrees a second */
    float turns;        /* whole turns, in degrees, that the node has and `pose` has not */

    /* In the parent's space: as of this step and the last, as it is drawn, and as the node was before that. */
    coir_body_pose local, local_before, drawn, hidden;
    coir_transform hidden_transform;

    coir_body_kind kind;
    uint16_t changes; /* bits of coir_body_change */
    bool direct;      /* its parent is the layer */
    bool shown;       /* the node holds `drawn` */
    bool intact;      /* and has not been edited since */
    bool asleep;
    bool paused;
    bool outside;          /* it is too far away to simulate */
    bool moved, turned;    /* by the solver, and the node has yet to follow */
    bool acting, animated; /* actions were moving its node or a parent: at the last step, and since the one before */
    bool waits;            /* such a move is left for the next step */
    bool promoted;         /* it is static, but an action has moved it, so it carries what is on it */
    bool teleported;       /* for its driver, which clears it: the game has moved the node */
    bool led_position, led_rotation; /* it goes to `target` in the next step */
    bool lent_velocity, lent_spin;   /* it did in the last, so its own are in `kept_velocity` and `kept_spin` */
    uint64_t marked_draw;            /* the draw for which its node is known to be dirty */
    uint64_t first_step;             /* of its layer, that it takes part in */
    uint32_t slots[COIR_LIST_COUNT]; /* in each list, plus one */

    coir_physics *physics;
    coir_body_pose target;
    coir_vec2 kept_velocity, force;
    float kept_spin, torque;
    coir_body_space space;
    coir_transform stretch; /* from the node's space to the body's */
    coir_transform scales;  /* the product of all its scales and skews, which a rotation does not change */
    float mass, inertia;    /* the second is about `center`, and zero if the rotation is fixed */
    coir_vec2 center;       /* in the body's space */

    float density, friction, bounce, damping, angular_damping, gravity_scale;
    uint32_t category, mask;
    bool fixed_rotation, never_sleeps, bullet, one_way;
    uint64_t shape_hash;

    coir_body_part *parts;
    uint32_t part_count, part_capacity;
    uint32_t first_outdated; /* plus one */

    coir_driver_state *driver_state;
    coir_node floor;   /* a driver's: the solver lets this body overlap it */
    coir_node carrier; /* the nearest body above it in the tree */
    uint32_t depth;    /* how many bodies it is under */

    uint64_t serial; /* it orders bodies in a way that does not depend on the frame rate */
    uint64_t visit;  /* the last query that found it */
    coir_body *previous, *next;
    uint32_t first_pair, pair_count, first_joint;

    float thickness, reach; /* of its thinnest piece, or zero if not known; and from `center` to its furthest corner */
    coir_path path;
};

struct coir_world {
    coir_physics *physics;
    coir_node node; /* null once it is destroyed */
    coir_world *next;
    uint32_t users; /* its memory is freed when there are none */

    coir_vec2 gravity;
    float dt;
    int iterations;
    int64_t period;      /* in ticks */
    uint64_t step_count; /* of those that are over */
    coir_alarm_listener clock;
    coir_task alarm, restorer;

    bool stepping; /* from before the step callbacks until after the events */
    bool smooths;  /* the same, once the moves from before the step are taken in */
    bool solving;  /* the solver is in its step, so only a filter can be running */
    bool solved;   /* it has finished this one */
    bool shown;    /* its nodes are where they are drawn */

    coir_solver *solver; /* null until the first sync, and after a failure */
    coir_solver_heap heap;
    coir_unsynced_index unsynced;
    coir_body *first_body, *last_body;
    uint32_t body_count, sensor_count;
    coir_body_list lists[COIR_LIST_COUNT];
    coir_node *driven; /* a copy of that list, while the drivers run */
    uint32_t driven_capacity;
    coir_sweep_hit *sweep_hits;
    uint32_t sweep_hit_count, sweep_hit_capacity;
    uint32_t first_listed_pair, last_listed_pair;

    coir_step_task *first_task, *last_task, *next_task, *filter;
};

/* ---- Bodies. None of these calls the game's code. ---- */

/* coir_body_add, with a driver, which may be null. Unless `shaped` is set, the body starts with no pieces. Null on failure. The
 * caller then sets `driver_state`. To undo it, call coir_body_remove. */
coir_body *coir_body_create(coir_node node, const coir_body_desc *desc, const coir_body_driver *driver, bool shaped);

/* Null, with an error, if the node is stale or has no body. */
coir_body *coir_body_find(coir_node node);
coir_body *coir_body_find_silently(coir_node node);

/* Replaces the pieces of one part with a copy of these, and adds empty parts if it needs to. The cost depends only on the part.
 * It wakes the bodies near it, and a contact that goes on has no events. */
bool coir_body_set_part(coir_body *body, uint32_t part, const coir_piece *pieces, uint32_t count);

/* Notes work for the next sync. */
void coir_body_mark(coir_body *body, unsigned changes);

static inline void coir_body_request_refresh(coir_body *body)
{
    coir_body_mark(body, COIR_CHANGED_REFRESH);
}

/* Moves a body that its driver places, and its node, to a point of the layer. In a step, the move is drawn smoothly. */
void coir_body_place(coir_body *body, coir_vec2 position);

/* Before a body is given a new pose, notes one that it passes on the way there, so that the sensors on that way see it. */
void coir_body_pass(coir_body *body, coir_body_pose pose);

/* These take points of the layer. The second does nothing unless the body is dynamic. */
coir_vec2 coir_body_velocity_at(const coir_body *body, coir_vec2 point);
void coir_body_push(coir_body *body, coir_vec2 impulse, coir_vec2 point);

/* ---- Layers ---- */

/* Takes in all that the game has changed, so that `world`, `pose`, `stretch` and `mass` are right, and so is the solver unless it is
 * `solving`. It is quick if nothing has changed. It calls none of the game's code. False if there is no memory. */
bool coir_world_sync(coir_world *world);

/* After a sync, visits every piece, of any kind of body, whose bounds may overlap `area`. It needs no memory. The
 * piece is in the body's space, and has the exact shape that the game gave. `visit` must not change or sync anything. */
void coir_world_gather(coir_world *world, coir_rect area, coir_gather_fn *visit, void *user);

/* ---- Contacts that the solver does not see. The normal points from `other` to `body`. ---- */

/* Whether the game's filter lets the two touch. The answer is kept while this is asked in every step, or while they touch. It
 * may call back. */
bool coir_contacts_allow(coir_body *body, coir_body *other, coir_vec2 point, coir_vec2 normal);

/* Says that the two touch in this step, or between steps in the next. The first time gives both a begin at the end of the
 * step, and the first step without it gives the end. It calls none of the game's code. */
void coir_contacts_touch(coir_body *body, coir_body *other, coir_vec2 point, coir_vec2 normal, float impulse);

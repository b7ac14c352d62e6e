/* The runner, which owns one scheduler's actions, and what the files of this folder share.
 *
 * An action is a tree of steps and one alarm, set for the next time that a step ends. The alarm is also its only clock:
 * how far a step has got follows from the ticks that the alarm has left, so pausing the alarm pauses the action ("held"
 * means paused for any reason). Until the alarm fires, only the action's tweens are updated. They get new timing
 * whenever the alarm is set, paused or resumed.
 *
 * Records refer to each other by index, and zero means none. A callback may grow any of the arrays, so no pointer into
 * one is kept across a callback. */
#pragma once

#include "action/beats.h"
#include "action/property.h"
#include "base/free_list.h"
#include "base/memory.h"
#include "base/pool.h"
#include "scheduler/engine.h"

#include <coir/action.h>
#include <coir/animation.h>

typedef enum step_kind {
    STEP_GROUP,
    STEP_WAIT,
    STEP_CHANGE,
    STEP_ANIMATE,
    STEP_BEATS,
    STEP_CALL,
    STEP_DESTROY_NODE,
    STEP_CURVE, /* not in the tree: it belongs to a change */
} step_kind;

typedef enum step_state {
    STEP_READY,
    STEP_RUNNING,
    STEP_BETWEEN, /* it has ended one animation frame or beat, and has yet to begin the next */
    STEP_DONE,    /* until those that began with it are done too */
} step_state;

typedef enum path_kind {
    PATH_LINE,
    PATH_JUMP,
    PATH_BEZIER,
    PATH_SPLINE,
    PATH_BLINK,
} path_kind;

/* A spline's points. Blocks hold a power of two of them, and are kept for the next spline. */
typedef struct point_block {
    struct point_block *next_spare;
    int count;
    coir_vec2 points[];
} point_block;

enum {
    BLOCK_SIZES = 13,
    MAX_SPLINE_POINTS = 1 << (BLOCK_SIZES - 1),
};

typedef struct change_step {
    uint8_t property, path, ease;
    bool adds; /* `to` is an offset */
    triple to;
    uint32_t curve;
    union {
        struct {
            float height;
            int times; /* of a jump or a blink */
        };
        coir_vec2 controls[2];
        point_block *spline;
        struct {
            coir_tween_fn *fn; /* for PROPERTY_NONE */
            float from;
        };
    };
} change_step;

/* Its step's duration is that of the latest frame that took time. */
typedef struct animate_step {
    coir_animation animation;
    coir_animation_fn *fn;
    coir_image before;
    coir_image early; /* what was shown ahead of the first run, until that begins */
    uint64_t shown;   /* how many frames have begun in this run */
} animate_step;

typedef struct beats_step {
    const coir_beat_type *type;
    uint32_t begun; /* in this run */
} beats_step;

typedef struct group_step {
    uint32_t parent, first, last;
    uint32_t current; /* the first of the steps that are running together; zero between runs */
    int count, runs;  /* how many to begin, and how many have been */
    bool takes_time;
} group_step;

/* A step is running at most once at a time, so it holds its own progress. */
typedef struct step_record {
    uint8_t kind, state;
    bool joined;    /* it begins together with the one before */
    uint32_t next;  /* in its group */
    uint32_t later; /* in its action, in the order appended; it also links the free records */
    uint32_t next_running, tween;
    int64_t duration;
    int64_t left; /* of the duration, when the alarm last fired */
    void *user;
    coir_call_fn *cleanup;
    union {
        group_step group;
        change_step change;
        animate_step animate;
        beats_step beats;
        coir_call_fn *call;
        coir_curve_fn *curve;
    };
} step_record;

typedef struct action_record {
    coir_task alarm;
    coir_node node;
    uint64_t order;        /* how many actions were created before it */
    uint64_t name;         /* a hash of it, or zero */
    coir_animation played; /* if coir_sprite_play created it */

    /* Its own ticks pass at `speed`. `gap` of them lie between its last deadline and its next, and `carry` of those
     * will be left when the alarm fires, since that happens on a whole tick. */
    double speed, carry;
    int64_t gap;

    uint32_t root, newest, step_count;
    uint32_t first_running, last_running; /* the steps that are taking time, in the order begun */
    uint32_t idle_tweens, sums;
    uint32_t users;        /* calls running that may run its callbacks; the record is kept until they return */
    uint32_t chain_length; /* how many actions have each created the next, up to this one, in no time */
    uint32_t previous_curved, next_curved;
    bool paused;
    bool waiting, curved; /* it is in the runner's lists of those */
    bool calls_game;      /* its turns may run code of the game's, other than a curve */

    /* The state of building. */
    uint32_t open, just_closed;
    uint8_t depth;
    bool join_next;
} action_record;

/* What a frame has to do with a tween. */
typedef enum motion {
    MOTION_NONE, /* it is held, idle or dead */
    MOTION_ADDS,
    MOTION_SETS,
} motion;

/* The triples of a tween. */
typedef enum tween_value {
    TWEEN_FROM,
    TWEEN_TO,
    TWEEN_LAST, /* the value as steps last left it or, if it adds, what it has added so far */
    TWEEN_VALUES,
} tween_value;

/* A change that is running, with all that sampling a straight `_to` step needs unless it is a colour's. An action keeps its
 * tweens for its later steps, so they stay in about the same order as the nodes, which is good for the cache. */
typedef struct tween_record {
    coir_node node;
    union {
        int64_t since;      /* the scheduler's time at `progress_then` */
        uint32_t new_index; /* of one that is idle, during compaction */
    };
    double progress_then, progress_per_tick;
    float progress; /* as last sampled */
    uint8_t property, ease;
    bool adds : 1;
    bool plain : 1;  /* a straight line, with no callback */
    bool direct : 1; /* a plain `move_to`, the commonest by far, which is written straight to the node's props */
    bool held : 1;
    coir_vec2 values[TWEEN_VALUES]; /* the first two parts of each */
} tween_record;

_Static_assert(sizeof(tween_record) == 64, "a frame reads and writes one for each running tween");

/* The rest of a tween, which most frames do not read. */
typedef struct tween_detail {
    uint32_t step;   /* zero while it is idle */
    uint32_t action; /* zero once that has ended */
    union {
        uint32_t sums;
        uint32_t next_idle;
    };
    float third_parts[TWEEN_VALUES];
} tween_detail;

/* Adding to a node's floats in every frame would drift. So the steps that add to one keep its true
 * value here, as `base` plus `moving`, and the float is only a rounding of that. */
typedef struct part_sum {
    double base;
    double moving;   /* what the steps running have added so far */
    float written;   /* if the node has something else, that value wins */
    uint32_t movers; /* how many steps those are */
} part_sum;

/* Shared by the actions of one node. The sums themselves are at the same index in an array for each property, so that
 * moving many nodes reads only their positions. */
typedef struct node_sums {
    uint32_t users, next_free;
    uint32_t setters[PROPERTY_NONE]; /* how many `_to` steps and blinks are running */
    bool has[PROPERTY_NONE];
} node_sums;

typedef struct action_runner {
    coir_pool pool;
    const coir_scheduler *scheduler; /* valid while any of its nodes is alive */
    struct coir_stage *stage;        /* the same */
    coir_sampler sampler;
    coir_alarm_listener listener;

    action_record *actions;
    step_record *steps;
    tween_record *tweens;
    tween_detail *details; /* beside `tweens` */
    uint8_t *motions;      /* the same, so that a frame never loads one that is not moving */
    node_sums *sums;
    part_sum *parts[PROPERTY_NONE];
    point_block *spare_blocks[BLOCK_SIZES];
    uint32_t action_capacity, tween_capacity, detail_capacity, motion_capacity, part_capacities[PROPERTY_NONE];
    uint32_t tween_end;
    coir_free_list free_steps, free_sums;
    uint32_t change_count; /* steps that may need a tween */
    uint32_t dead_tweens;

    coir_action *waiting; /* those that have yet to begin, and may begin by setting a value */
    uint32_t waiting_count, waiting_capacity;

    uint32_t first_curved, last_curved; /* the actions that have a curve of the game's */
    int64_t curves_applied;             /* when those were last applied between two frames */

    uint64_t created;
    uint32_t firing; /* the action whose alarm is firing, or has just fired for the last time */
    uint32_t users;  /* as an action's */
    bool released;
} action_runner;

#define RUNNER_OF(pointer, member) COIR_CONTAINER(pointer, action_runner, member)

typedef struct action_ref {
    action_runner *runner; /* null if the handle was null or stale */
    uint32_t index;
} action_ref;

static inline action_record *action_at(action_ref ref)
{
    return &ref.runner->actions[ref.index];
}

static inline step_record *step_at(action_ref ref, uint32_t index)
{
    return &ref.runner->steps[index];
}

static inline tween_detail *detail_of(const action_runner *runner, const tween_record *tween)
{
    return &runner->details[tween - runner->tweens];
}

static inline triple tween_read(const action_runner *runner, const tween_record *tween, tween_value which)
{
    float third = tween->property == PROPERTY_COLOR ? detail_of(runner, tween)->third_parts[which] : 0;
    return (triple){{tween->values[which].x, tween->values[which].y, third}};
}

static inline void tween_write(const action_runner *runner, tween_record *tween, tween_value which, triple value)
{
    tween->values[which] = triple_to_vec2(value);
    if (tween->property == PROPERTY_COLOR) {
        detail_of(runner, tween)->third_parts[which] = value.parts[2];
    }
}

/* runner.c */

/* The runner of a living node's scheduler, which is made if it has none. Null on failure. */
action_runner *coir_runner_get(coir_node node);

/* Call these before and after code that runs an action's callbacks. Leaving calls the cleanups of an action that has
 * ended, and frees a runner whose scheduler has gone. */
void coir_runner_enter(action_ref ref);
void coir_runner_leave(action_ref ref);

/* Makes room for one step, so that taking it cannot fail. */
bool coir_runner_reserve_step(action_runner *runner);
uint32_t coir_runner_take_step(action_runner *runner, const step_record *step);

/* action.c */

/* Reports an error if the handle is null or stale. */
action_ref coir_action_require(coir_action action);

/* Steps through the node's actions, oldest first: start with a null `*alarm`. The runner is null at the end. */
action_ref coir_action_next(coir_node node, coir_task *alarm);

static inline coir_action action_handle(action_ref ref)
{
    return (coir_action){ref.runner ? coir_pool_handle(&ref.runner->pool, ref.index) : 0};
}

/* curves.c */

/* Adds an action to the list of those with a curve, or takes it out, if need be. */
void coir_curves_add(action_ref ref);
void coir_curves_remove(action_ref ref);

/* build.c */

/* Appends a step, which is not a curve, to the open group. */
bool coir_action_append(action_ref ref, const step_record *step);

/* play.c */

void coir_play_on_alarm(coir_alarm_listener *listener, uint32_t key);
void coir_play_hold_changed(coir_alarm_listener *listener, uint32_t key);
void coir_play_set_speed(action_ref ref, double speed);

/* Starts the step's duration now. */
void coir_play_start_running(action_ref ref, uint32_t index);

/* Makes the alarm fire now, to begin a step that has joined those running. */
void coir_play_wake(action_ref ref);

/* first_steps.c */

/* Call this before a step is appended. It fails only for lack of memory. */
bool coir_first_steps_note(action_ref ref, const step_record *step);

/* The stage's `show_first_steps`. */
void coir_first_steps_show(struct coir_stage *stage);

/* animate.c */

/* Begins the next frame of an animation that is ready or between two, or else ends it. It may call back. */
void coir_animate_advance(action_ref ref, uint32_t index);

/* Shows the first image of an animation that has yet to begin. It does not call back. */
void coir_animate_show_early(action_ref ref, uint32_t index);

/* tween.c. To "apply" a tween is to write its value. Setting the timing, catching up and finishing ignore a step with
 * no tween. */

/* Makes room for one more change, so that beginning it cannot fail. */
bool coir_tweens_reserve(action_runner *runner);
void coir_tweens_sample(coir_sampler *sampler);

void coir_tween_begin(action_ref ref, uint32_t step);

/* From this moment, the step goes on from `progress` at `per_tick`, or stays there if it is `held`. */
void coir_tween_set_timing(action_ref ref, uint32_t step, double progress, double per_tick, bool held);

/* Applies the step at the current time. If it is held, a value set by the game wins. */
void coir_tween_catch_up(action_ref ref, uint32_t step);

/* Applies a tween that sets a value, at the current time, unless the node already has that. */
void coir_tween_apply_on_top(action_runner *runner, uint32_t index);

/* Brings a tween's progress up to this moment, and applies nothing. */
void coir_tween_skip_to_now(action_runner *runner, uint32_t index);

/* Applies the step's end value, unless the tween `setter` is still setting that value, and makes its tween idle. */
void coir_tween_finish(action_ref ref, uint32_t step, uint32_t setter);

/* For an action that has ended: makes its tweens idle where they are, and then releases them. */
void coir_tweens_stop(action_ref ref);
void coir_tweens_release(action_ref ref);

/* overlaps.c: several steps that change one value of a node. The caller has entered the action. */

/* Whether the game, and no step, wrote the value last. */
bool coir_overlap_set_by_game(action_ref ref, property which);

/* Brings the value up to the current time, whichever of the node's actions are changing it. Returns the tween that set
 * it, or zero. */
uint32_t coir_overlap_catch_up(action_ref ref, property which);

/* After a step has written the value between two frames: tells the other steps, so that they do not think that the game
 * set it. */
void coir_overlap_share(action_ref ref, property which);

/* Before an action pauses or resumes: brings the values that it shares with others up to the current time. */
void coir_overlap_catch_up_action(action_ref ref);

/* The stage's `apply_actions`. */
bool coir_overlap_apply_actions(coir_node node);

/* sums.c */

/* Gives the action its node's sums, with those that the change needs, if it does not have them yet. */
bool coir_sums_attach(action_ref ref, const change_step *change);
void coir_sums_detach(action_ref ref);

/* These take a tween that adds. Ending it makes `total` a lasting part of the value. */
void coir_sums_begin(action_runner *runner, const tween_record *tween);
void coir_sums_end(action_runner *runner, const tween_record *tween, triple total);

/* path.c */

/* Where a change is at the fraction `eased` of its path from `from`. */
triple coir_path_at(const change_step *change, triple from, float eased);

point_block *coir_path_store(action_runner *runner, const coir_vec2 *points, int count);
void coir_path_release(action_runner *runner, point_block *block);
void coir_paths_free(action_runner *runner);

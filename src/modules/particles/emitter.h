/* Emitters: when they spawn particles, and when they are destroyed. particle_buffer.h has the particles themselves.
 *
 * Each emitter has its own time, in ticks since its creation, which stops while its node is paused. It reads that time
 * from one alarm that is always set, and that also triggers auto-destroy. */
#pragma once

#include "modules/particles/particle_buffer.h"
#include "scene/stage.h"

#include <coir/random.h>

#define COIR_EMITTER_NEVER (INT64_MAX / 2)

typedef struct coir_emitter coir_emitter;

/* What a director's emitters share. */
typedef struct coir_emitters {
    coir_module module;
    coir_emitter **items; /* in no order */
    uint32_t count, capacity;
    coir_alarm_listener listener;
    coir_random seeds;
    coir_image dot; /* null until one needs it */
} coir_emitters;

struct coir_emitter {
    coir_emitters *all;
    uint32_t node;
    uint32_t list_index;
    uint64_t file; /* the file that it reloads from, or zero */
    uint32_t revision;
    coir_particle_buffer buffer;

    coir_task alarm;
    int64_t alarm_due;
    int64_t moved;       /* the time that the particle buffer shows */
    int64_t all_dead_at; /* all that spawned under earlier descs, or in bursts, are dead by then */
    bool auto_destroy, auto_destroy_chosen;

    /* The stream. Particle k spawns when `flow`, which grows at the rate, passes k. */
    int64_t started, stops;
    bool stopped; /* by the game, so that no new duration restarts it */
    bool burst_due;
    double flow;
    int64_t flow_time;
    uint64_t next_streamed;

    uint64_t stream_seed, burst_seed;
    uint64_t desc_hash;   /* 0 until it is next needed */
    uint64_t burst_total; /* the particles that the game has asked for with coir_emitter_burst */

    /* `home` is the node that particles move with, and `transform` is where the emitter last was in its space. */
    coir_particle_space space;
    bool space_chosen; /* by the game, so that its file no longer sets it */
    uint32_t home;
    coir_transform transform;
    bool has_transform;
    bool awaits_path_start; /* its alarm is set for the next tick, to find where its path begins */
    int64_t emitted;        /* the time of `transform`; the stream has spawned up to then */

    coir_emitter_desc desc, given; /* the first with its defaults filled in */
};

extern const coir_module_type coir_emitters_module;

static inline coir_emitter *coir_emitter_of(const coir_stage *stage, uint32_t index)
{
    return (coir_emitter *)coir_stage_state(stage, index);
}

coir_draw_node_fn coir_draw_emitter;

/* Brings every emitter up to its clock. It runs in every frame, drawn or not, and runs no callback. */
void coir_emitters_move(coir_stage *stage);

/* Among many small emitters, most of the time would go to waiting for each one's memory. This prefetches the emitter
 * after the next, and returns the next one's particle buffer, or null. They are usually drawn in that order too. */
const coir_particle_buffer *coir_emitter_look_ahead(const coir_emitter *emitter);

/* ---- Between emitter.c, which has the public calls, and emission.c ---- */

static inline int64_t coir_emitter_now(const coir_emitter *emitter)
{
    return emitter->alarm_due - coir_alarm_remaining(emitter->alarm);
}

/* Sets the alarm, after any change that affects when the emitter is destroyed. */
void coir_emitter_schedule_alarm(coir_emitter *emitter);
void coir_emitter_on_alarm(coir_alarm_listener *listener, uint32_t node);

/* These spawn the particles that were due before they change anything. `desc` has been checked. */
bool coir_emitter_apply_desc(coir_stage *stage, coir_emitter *emitter, const coir_emitter_desc *desc);
void coir_emitter_begin_stream(coir_stage *stage, coir_emitter *emitter);
void coir_emitter_end_stream(coir_stage *stage, coir_emitter *emitter);
bool coir_emitter_spawn_burst(coir_stage *stage, coir_emitter *emitter, uint32_t count);

/* Finds the node that particles move with, and removes them if that node has changed. */
void coir_emitter_find_home(const coir_stage *stage, coir_emitter *emitter);

/* ---- emitter_desc.c ---- */

/* For a replay's check. It covers what the game has set, from which the particles follow. */
uint64_t coir_emitter_hash(const coir_stage *stage, uint32_t index);

bool coir_emitter_desc_check(coir_graphics *graphics, const coir_emitter_desc *desc);

/* Fills in the defaults. It fails if the dot is needed and cannot be made. */
bool coir_emitter_desc_complete(coir_emitters *all, coir_emitter_desc *desc);

/* When and where an emitter spawns particles, and when it destroys itself. */
#include "base/error.h"
#include "base/memory.h"
#include "modules/particles/emitter.h"
#include "modules/particles/particle_file.h"
#include "scene/space.h"

#include <coir/random.h>

#define YEAR (INT64_C(365) * 24 * 60 * 60 * COIR_TICKS_PER_SECOND)

static double seconds(int64_t ticks)
{
    return (double)ticks / COIR_TICKS_PER_SECOND;
}

static int64_t ticks(double time)
{
    return (int64_t)(time * COIR_TICKS_PER_SECOND + 0.5);
}

static int64_t later(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static double longest_life(const coir_emitter_desc *desc)
{
    return (double)desc->life.value + fabsf(desc->life.variance);
}

/* ---- Auto-destroy ---- */

static int64_t end_time(const coir_emitter *emitter)
{
    int64_t life = ticks(longest_life(&emitter->desc)), end = emitter->all_dead_at;
    end = emitter->burst_due ? later(end, emitter->started + life) : end;
    end = emitter->desc.rate > 0 ? later(end, emitter->stops + life) : end;
    return emitter->auto_destroy ? end : COIR_EMITTER_NEVER;
}

void coir_emitter_schedule_alarm(coir_emitter *emitter)
{
    int64_t now = coir_emitter_now(emitter), wait = later(end_time(emitter) - now, 0);
    int64_t longest = emitter->awaits_path_start ? 1 : YEAR;
    wait = wait < longest ? wait : longest;
    emitter->alarm_due = now + wait;
    coir_alarm_set(emitter->alarm, wait);
}

/* ---- Where ---- */

static bool is_world(const coir_node_props *props)
{
    return props->kind == COIR_NODE_LAYER || props->kind == COIR_NODE_SCENE || props->kind == COIR_NODE_CANVAS;
}

void coir_emitter_find_home(const coir_stage *stage, coir_emitter *emitter)
{
    uint32_t home = emitter->space == COIR_PARTICLES_ATTACHED ? emitter->node : stage->links[emitter->node].parent;
    while (emitter->space == COIR_PARTICLES_FREE && home && !is_world(&stage->props[home])) {
        home = stage->links[home].parent;
    }
    if (home != emitter->home) {
        emitter->home = home;
        emitter->has_transform = false;
        coir_particle_buffer_clear(&emitter->buffer);
        stage->graphics->changed = true; /* drawing has marked it dirty, if it had particles */
    }
}

static coir_transform current_transform(const coir_stage *stage, coir_emitter *emitter)
{
    coir_transform transform;
    coir_emitter_find_home(stage, emitter);
    coir_space_to(stage, emitter->node, emitter->home, &transform);
    return transform;
}

/* Actions are applied once a frame, which is too late for a particle that spawns in the middle of one. This applies
 * them now, and returns whether any is moving the emitter. */
static bool apply_actions(const coir_stage *stage, coir_emitter *emitter)
{
    bool moving = false;
    coir_emitter_find_home(stage, emitter);
    for (uint32_t i = emitter->node; i != emitter->home; i = stage->links[i].parent) {
        moving |= coir_stage_apply_actions(stage, i);
    }
    return moving;
}

/* The emitter's path begins where its actions have put it on the next tick. With no actions it begins where the emitter
 * is at the end of the frame, so the game may set its position at any time in the frame. */
static void begin_path(coir_emitter *emitter)
{
    emitter->has_transform = false;
    emitter->awaits_path_start = true;
}

void coir_emitter_on_alarm(coir_alarm_listener *listener, uint32_t node)
{
    coir_stage *stage = COIR_CONTAINER(listener, coir_emitters, listener)->module.context->stage;
    coir_emitter *emitter = coir_emitter_of(stage, node);
    if (emitter->awaits_path_start && apply_actions(stage, emitter)) {
        emitter->transform = current_transform(stage, emitter);
        emitter->has_transform = true;
    }
    emitter->awaits_path_start = false;

    if (emitter->alarm_due >= end_time(emitter)) {
        coir_node_destroy(coir_stage_handle(stage, node));
    } else {
        coir_emitter_schedule_alarm(emitter);
    }
}

static coir_vec2 mix(coir_vec2 from, coir_vec2 to, float fraction)
{
    return (coir_vec2){from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction};
}

/* An axis that was mirrored, or rotated by over 45 degrees, would shrink if it were interpolated. So it jumps. */
static coir_vec2 start_axis(coir_vec2 from, coir_vec2 to)
{
    return from.x * to.x + from.y * to.y > fabsf(from.x * to.y - from.y * to.x) ? from : to;
}

/* ---- When ---- */

/* How many of `wanted` more there is room for, which is none if memory has run out. */
static uint32_t make_room(coir_emitter *emitter, uint64_t wanted)
{
    uint32_t count = emitter->buffer.count, most = (uint32_t)emitter->desc.max_particles;
    uint32_t room = most > count ? most - count : 0;
    room = wanted < room ? (uint32_t)wanted : room;
    return coir_particle_buffer_reserve(&emitter->buffer, count + room) ? room : 0;
}

/* Each particle's random numbers are seeded by its serial number, so they do not depend on the frame that it spawns in. */
static uint64_t seed_of(uint64_t count)
{
    return coir_random_bits(&(coir_random){count});
}

static void spawn_burst(coir_emitter *emitter, uint32_t count, const coir_transform *transform, int64_t time)
{
    coir_particle_spawn spawn = {.transform = *transform,
                                 .age = (float)seconds(emitter->moved - time),
                                 .survives = (float)seconds(coir_emitter_now(emitter) - emitter->moved)};
    for (uint32_t i = 0, room = make_room(emitter, count); i < room; i++) {
        spawn.seed = seed_of(emitter->burst_seed + i);
        coir_particle_buffer_add(&emitter->buffer, &emitter->desc, &spawn);
    }
    emitter->burst_seed += count;
    emitter->all_dead_at = later(emitter->all_dead_at, time + ticks(longest_life(&emitter->desc)));
}

static double flow_at(const coir_emitter *emitter, int64_t time)
{
    int64_t flowed = (time < emitter->stops ? time : emitter->stops) - emitter->flow_time;
    return emitter->flow + (double)later(flowed, 0) * emitter->desc.rate / COIR_TICKS_PER_SECOND;
}

/* The number of the first particle that spawns at or after `time`. */
static uint64_t first_from(const coir_emitter *emitter, int64_t time)
{
    return (uint64_t)ceil(fmin(flow_at(emitter, time), 0x1p62));
}

static void spawn_stream(coir_emitter *emitter, const coir_transform *to, int64_t now)
{
    /* After a long frame, skip those that would already be dead. */
    uint64_t first = first_from(emitter, now - ticks(longest_life(&emitter->desc))), end = first_from(emitter, now);
    first = first > emitter->next_streamed ? first : emitter->next_streamed;
    emitter->next_streamed = end;
    uint32_t room = end > first && emitter->desc.rate > 0 ? make_room(emitter, end - first) : 0;

    coir_transform from = emitter->has_transform ? emitter->transform : *to;
    from.x = start_axis(from.x, to->x);
    from.y = start_axis(from.y, to->y);
    coir_particle_spawn spawn = {.survives = (float)seconds(now - emitter->moved)};
    for (uint32_t i = 0; i < room; i++) {
        /* With too little room for all, those that spawn are spread over the whole frame. */
        uint64_t number = first + (uint64_t)((double)(end - first) / room * i);
        double time = ((double)number - emitter->flow) / emitter->desc.rate; /* from flow_time */
        float fraction = (float)((time + seconds(emitter->flow_time - emitter->emitted)) / seconds(now - emitter->emitted));
        spawn.transform = (coir_transform){mix(from.x, to->x, fraction), mix(from.y, to->y, fraction),
                                           mix(from.origin, to->origin, fraction)};
        spawn.age = (float)(seconds(emitter->moved - emitter->flow_time) - time);
        spawn.seed = seed_of(emitter->stream_seed + number);
        coir_particle_buffer_add(&emitter->buffer, &emitter->desc, &spawn);
    }
}

/* Nothing spawns until time has passed, so a game may position an emitter after creating or starting it. */
static void spawn_until(const coir_stage *stage, coir_emitter *emitter, int64_t now)
{
    if (now == emitter->emitted) {
        return;
    }
    coir_transform transform = current_transform(stage, emitter);
    if (emitter->burst_due) {
        emitter->burst_due = false;
        spawn_burst(emitter, (uint32_t)emitter->desc.burst, emitter->has_transform ? &emitter->transform : &transform,
                    emitter->started);
    }
    spawn_stream(emitter, &transform, now);
    emitter->transform = transform;
    emitter->has_transform = true;
    emitter->emitted = now;
}

/* Spawns what is due and updates `flow`, before its rate or its times change. Returns the time. */
static int64_t flush_stream(const coir_stage *stage, coir_emitter *emitter)
{
    int64_t now = coir_emitter_now(emitter);
    if (now > emitter->emitted) {
        apply_actions(stage, emitter);
        spawn_until(stage, emitter, now);
    }
    double flow = flow_at(emitter, now);
    if (flow > emitter->flow) {
        int64_t last_spawn = now < emitter->stops ? now : emitter->stops;
        emitter->all_dead_at = later(emitter->all_dead_at, last_spawn + ticks(longest_life(&emitter->desc)));
    }
    emitter->flow = flow;
    emitter->flow_time = now;
    return now;
}

static void schedule_stop(coir_emitter *emitter)
{
    if (!emitter->stopped) {
        double duration = emitter->desc.duration;
        emitter->stops = duration > 0 ? emitter->started + later(ticks(duration), 1) : COIR_EMITTER_NEVER;
    }
    coir_emitter_schedule_alarm(emitter);
}

void coir_emitter_begin_stream(coir_stage *stage, coir_emitter *emitter)
{
    emitter->started = flush_stream(stage, emitter);
    emitter->flow = (double)emitter->next_streamed;
    emitter->stopped = false;
    begin_path(emitter);
    emitter->burst_due = emitter->desc.burst > 0;
    schedule_stop(emitter);
}

void coir_emitter_end_stream(coir_stage *stage, coir_emitter *emitter)
{
    int64_t now = flush_stream(stage, emitter);
    emitter->stops = now < emitter->stops ? now : emitter->stops;
    emitter->stopped = true;
    emitter->burst_due = false;
    coir_emitter_schedule_alarm(emitter);
}

bool coir_emitter_spawn_burst(coir_stage *stage, coir_emitter *emitter, uint32_t count)
{
    apply_actions(stage, emitter);
    coir_transform transform = current_transform(stage, emitter);
    uint32_t errors = coir_error_count();
    emitter->burst_total += count;
    spawn_burst(emitter, count, &transform, coir_emitter_now(emitter));
    coir_emitter_schedule_alarm(emitter);
    coir_stage_edit((coir_found){stage, emitter->node});
    return coir_error_count() == errors;
}

/* ---- A new desc ---- */

/* As many as can be alive at once, so that no frame has to allocate. */
static uint32_t expected_count(const coir_emitter_desc *desc)
{
    double span = desc->duration > 0 ? fmin(desc->duration, longest_life(desc)) : longest_life(desc);
    return (uint32_t)fmin(desc->burst + span * desc->rate + 2, desc->max_particles);
}

bool coir_emitter_apply_desc(coir_stage *stage, coir_emitter *emitter, const coir_emitter_desc *desc)
{
    coir_emitter_desc complete = *desc;
    if (!coir_emitter_desc_complete(emitter->all, &complete) ||
        !coir_particle_buffer_reserve(&emitter->buffer, expected_count(&complete))) {
        return false;
    }
    flush_stream(stage, emitter);

    coir_node_props *props = coir_stage_edit((coir_found){stage, emitter->node});
    if (desc->blend != emitter->desc.blend) {
        props->blend = (uint8_t)desc->blend;
    }
    if (desc->mode != emitter->desc.mode) {
        coir_particle_buffer_clear(&emitter->buffer);
    }
    if (!emitter->auto_destroy_chosen) {
        emitter->auto_destroy = desc->duration > 0 || (desc->burst > 0 && desc->rate == 0);
    }
    emitter->given = *desc;
    emitter->desc_hash = 0;
    emitter->desc = complete;
    schedule_stop(emitter);
    return true;
}

/* ---- A frame ---- */

static void apply_reload(coir_stage *stage, coir_emitter *emitter)
{
    const coir_particle_file *file = (coir_particle_file *)coir_cache_find(emitter->file, &coir_particle_file_type);
    if (file && file->resource.revision != emitter->revision && coir_emitter_apply_desc(stage, emitter, &file->desc)) {
        emitter->revision = file->resource.revision;
        emitter->space = emitter->space_chosen ? emitter->space : file->space;
        coir_emitter_find_home(stage, emitter);
    }
}

static coir_emitter *emitter_at(const coir_emitters *all, uint32_t index)
{
    return index < all->count ? all->items[index] : NULL;
}

const coir_particle_buffer *coir_emitter_look_ahead(const coir_emitter *emitter)
{
    const coir_emitter *next = emitter_at(emitter->all, emitter->list_index + 1);
    const coir_emitter *after = emitter_at(emitter->all, emitter->list_index + 2);
    if (after) {
        coir_particle_buffer_fetch(after, &after->desc.orbit);
    }
    return next ? &next->buffer : NULL;
}

void coir_emitters_move(coir_stage *stage)
{
    const coir_emitters *all = (coir_emitters *)coir_module_find(stage->context, &coir_emitters_module);
    for (uint32_t i = 0; i < all->count; i++) {
        coir_emitter *emitter = all->items[i];
        const coir_particle_buffer *next = coir_emitter_look_ahead(emitter);
        if (next) {
            coir_particle_buffer_prefetch_move(next);
        }
        int64_t now = coir_emitter_now(emitter);
        if (now > emitter->moved) {
            float step = (float)seconds(now - emitter->moved);
            bool showed = emitter->buffer.count > 0;
            coir_particle_buffer_remove_dead(&emitter->buffer, step);
            spawn_until(stage, emitter, now);
            coir_particle_buffer_move(&emitter->buffer, emitter->desc.mode, step);
            emitter->moved = now;
            if (showed || emitter->buffer.count > 0) {
                coir_stage_edit((coir_found){stage, emitter->node});
            }
        } else if (!emitter->awaits_path_start) {
            /* Movement while it was paused is not part of its path. */
            begin_path(emitter);
            coir_emitter_schedule_alarm(emitter);
        }
        apply_reload(stage, emitter);
    }
}

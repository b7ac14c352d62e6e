/* Counts and times frames. */
#include "director/director.h"

#include "base/endian.h"

#include <SDL3/SDL_timer.h>
#include <coir/profile.h>

const char *const coir_phase_names[COIR_PHASE_COUNT] = {
    [COIR_PHASE_INPUT] = "input",   [COIR_PHASE_GAME] = "game",       [COIR_PHASE_UI] = "ui",
    [COIR_PHASE_SCENES] = "scenes", [COIR_PHASE_WALK] = "draw list",  [COIR_PHASE_DRAW] = "draw",
    [COIR_PHASE_OTHER] = "other",   [COIR_PHASE_PRESENT] = "present", [COIR_PHASE_OVERLAY] = "overlay",
};

static float milliseconds(uint64_t nanoseconds)
{
    return (float)nanoseconds / 1e6F;
}

void coir_profile_change_phase(coir_profile *profile, coir_phase phase)
{
    if (phase == profile->phase) {
        return;
    }
    if (profile->phase != COIR_PHASE_NONE) {
        profile->current.phases[profile->phase] += milliseconds(SDL_GetTicksNS() - profile->phase_began);
        coir_tracer_end(&profile->trace.tracer);
    }
    profile->phase = phase;
    if (phase != COIR_PHASE_NONE) {
        coir_tracer_begin(&profile->trace.tracer, "phase", coir_phase_names[phase]);
        profile->phase_began = SDL_GetTicksNS();
    }
}

/* A frame is added to the history only when the next begins, since that is when its length is known. */
static void finish_last_frame(coir_profile *profile, uint64_t now)
{
    float busy = 0;
    for (int phase = 0; phase < COIR_PHASE_COUNT; phase++) {
        busy += profile->current.phases[phase];
    }

    /* Longer than the slowest frame rate waits, so the loop was stopped or suspended. */
    float interval = milliseconds(now - profile->frame_began);
    profile->current.interval = interval - busy > 1100 ? busy : interval;
    profile->history[profile->finished++ % COIR_PROFILE_FRAMES] = profile->current;
}

void coir_profile_begin_frame(coir_director *director)
{
    coir_profile *profile = &director->profile;
    bool was_timing = profile->timing, tracing = coir_tracer_on(&profile->trace.tracer);
    profile->timing = profile->visible || tracing;
    if (!profile->timing && !was_timing) {
        return;
    }

    uint64_t now = SDL_GetTicksNS();
    if (was_timing) {
        finish_last_frame(profile, now);
    } else {
        profile->finished = 0;
    }
    profile->current = (coir_frame_times){0};
    profile->frame_began = now;

    coir_scheduler_set_tracer(director->game, tracing ? &profile->trace.tracer : NULL);
    coir_scheduler_set_tracer(director->ui, tracing ? &profile->trace.tracer : NULL);
    coir_trace_begin_frame(&profile->trace, director->frame_count + 1);
}

void coir_profile_end_frame(coir_director *director)
{
    coir_profile *profile = &director->profile;
    profile->render_stats = director->graphics.backend->render_stats;
    director->graphics.backend->render_stats = (coir_render_stats){.texture_bytes = profile->render_stats.texture_bytes};

    coir_profile_enter(profile, COIR_PHASE_NONE);
    if (coir_tracer_on(&profile->trace.tracer)) {
        coir_stats stats = coir_profile_stats(director);
        coir_trace_end_frame(&profile->trace, &stats);
    }
}

coir_stats coir_profile_stats(const coir_director *director)
{
    const coir_draw_list *list = &director->graphics.list;
    return (coir_stats){
        .nodes = (int)director->stage.node_count,
        .quads = (int)(list->quad_count - list->blank_count),
        .triangles = (int)list->triangle_count,
        .batches = (int)list->batch_count,
        .tasks =
            director->destroyed ? 0 : coir_scheduler_task_count(director->game) + coir_scheduler_task_count(director->ui),
        .draw_calls = director->profile.render_stats.draw_calls,
        .uploaded_bytes = director->profile.render_stats.uploaded_bytes,
        .texture_bytes = director->graphics.backend->render_stats.texture_bytes,
    };
}

/* The counts of drawing differ between back ends, so a replay gets those of the recording. */
coir_stats coir_director_stats(const coir_director *director)
{
    COIR_API_CALL;
    if (!coir_director_given(director)) {
        return (coir_stats){0};
    }
    coir_stats stats = coir_profile_stats(director);
    int64_t counts[] = {stats.quads,      stats.triangles,      stats.batches,
                        stats.draw_calls, stats.uploaded_bytes, stats.texture_bytes};
    uint8_t bytes[sizeof counts];
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        coir_little_endian_put(bytes + 8 * i, 8, (uint64_t)counts[i]);
    }
    coir_boundary_result(director, COIR_RESULT_STATS, bytes, sizeof bytes);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        counts[i] = (int64_t)coir_little_endian(bytes + 8 * i, 8);
    }
    return (coir_stats){stats.nodes, (int)counts[0], (int)counts[1], (int)counts[2],
                        stats.tasks, (int)counts[3], counts[4],      counts[5]};
}

bool coir_director_start_trace(coir_director *director, const char *path)
{
    COIR_API_CALL;
    return coir_director_usable(director) && coir_check_given("the path", path) &&
           coir_boundary_outcome(director, COIR_RESULT_TRACE,
                                 coir_director_drops_files || coir_trace_start(&director->profile.trace, path));
}

bool coir_director_stop_trace(coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) &&
           coir_boundary_outcome(director, COIR_RESULT_TRACE, coir_trace_stop(&director->profile.trace));
}

bool coir_span_begin(coir_director *director, const char *name)
{
    COIR_API_CALL;
    if (!coir_director_given(director) || !coir_check_given("the span's name", name)) {
        return false;
    }
    if (coir_tracer_on(&director->profile.trace.tracer)) {
        coir_trace_begin_own(&director->profile.trace, name);
    }
    return true;
}

bool coir_span_end(coir_director *director)
{
    COIR_API_CALL;
    if (!coir_director_given(director)) {
        return false;
    }
    if (coir_tracer_on(&director->profile.trace.tracer)) {
        coir_trace_end_own(&director->profile.trace);
    }
    return true;
}

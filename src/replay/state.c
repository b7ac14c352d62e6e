/* Recordings store results of the checks here, so no release may change them. */
#include "replay/state.h"

#include "base/hash.h"
#include "scene/hash.h"

#include <coir/replay.h>

/* The generator adds COIR_GOLDEN_RATIO to its state at each draw, and this undoes that factor. */
#define DRAWS_PER_STATE UINT64_C(0xf1de83e19937733d)

/* Zero if nothing has changed, and never otherwise. */
static uint16_t update_history(coir_hash_history *hashes, uint64_t now)
{
    if (now == hashes->last) {
        return 0;
    }
    hashes->last = now;
    hashes->history = coir_hash_add(hashes->history, now);
    return (uint16_t)(1 + hashes->history % 0xffff);
}

static uint64_t hash_game(coir_director *director)
{
    coir_loop_control loop_control = coir_loop_control_of(director);
    const coir_screen *screen = &director->screen;
    coir_color background = {screen->background.r, screen->background.g, screen->background.b, 0};
    uint64_t hash =
        COIR_HASH(coir_stage_hash(&director->stage), loop_control.time_scale, loop_control.status, loop_control.stopped,
                  loop_control.paused, screen->width, screen->height, screen->fit, coir_color_bits(background));
    if (coir_director_in_transition(director)) {
        const coir_transition_desc *transition = &director->scenes.request.transition;
        hash = COIR_HASH(hash, transition->kind, coir_color_bits(transition->color), transition->seconds);
    }
    uint64_t buses = coir_buses_hash(&director->audio.buses);
    return buses != 0 ? coir_hash_add(hash, buses) : hash;
}

bool coir_checker_run(coir_checker *checker, coir_director *director, const coir_host_call *host_call, coir_check *check)
{
    if (director->destroyed || (host_call->kind != COIR_HOST_CALL_FRAME && host_call->kind != COIR_HOST_CALL_IDLE)) {
        return false;
    }
    *check = (coir_check){.nodes = update_history(&checker->nodes, hash_game(director)),
                          .own = update_history(&checker->own, director->hook->own_state),
                          .draws = (director->random.state - checker->random) * DRAWS_PER_STATE};
    checker->random = director->random.state;
    director->hook->own_state = 0;
    return true;
}

bool coir_director_replaying(const coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) && director->hook && director->hook->replaying;
}

bool coir_replay_add_state(coir_director *director, const void *bytes, size_t size)
{
    COIR_API_CALL;
    if (!coir_director_given(director) || !coir_check_given("the state", bytes || size == 0)) {
        return false;
    }
    if (director->hook) {
        director->hook->own_state = coir_hash_bytes(director->hook->own_state, bytes, size);
    }
    return true;
}

coir_loop_control coir_loop_control_of(const coir_director *director)
{
    return (coir_loop_control){.status = director->status,
                               .paused = director->stage.paused,
                               .stopped = director->stopped,
                               .fullscreen = director->fullscreen,
                               .time_scale = coir_scheduler_time_scale(director->game),
                               .fps = director->fps};
}

bool coir_director_check_new(const coir_director *director)
{
    return coir_director_usable(director) &&
           ((!director->hook && director->host_calls == 0 && director->frame_count == 0 && director->status < 0 &&
             director->stage.node_count == 0 && director->input.waiting.count == 0 && !director->inactive) ||
            coir_fail(COIR_ERROR_STATE,
                      "a recording or a replay needs a new director, with no nodes, input or frames yet"));
}

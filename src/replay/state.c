/* Recordings hold results of the checks here, so no release may change them. */
#include "replay/state.h"

#include "base/bits.h"
#include "base/endian.h"
#include "scene/digest.h"

#include <coir/replay.h>

/* The generator adds COIR_GOLDEN_RATIO to its state at each draw, and this undoes that factor. */
#define DRAWS_PER_STATE UINT64_C(0xf1de83e19937733d)

static uint64_t add(uint64_t hash, uint64_t value)
{
    return coir_scramble((hash ^ value) + COIR_GOLDEN_RATIO);
}

/* Zero if nothing has changed, and never otherwise. */
static uint16_t follow(coir_trail *trail, uint64_t now)
{
    if (now == trail->last) {
        return 0;
    }
    trail->last = now;
    trail->history = add(trail->history, now);
    return (uint16_t)(1 + trail->history % 0xffff);
}

bool coir_checker_run(coir_checker *checker, coir_director *director, const coir_passage *passage, coir_check *check)
{
    if (director->destroyed || (passage->kind != COIR_PASSAGE_FRAME && passage->kind != COIR_PASSAGE_STAND_BY)) {
        return false;
    }
    coir_steering steering = coir_steering_of(director);
    uint64_t nodes = add(coir_stage_digest(&director->stage), coir_double_bits(steering.time_scale + 0.0));
    nodes = add(nodes, (uint64_t)(steering.status + 1) * 4 + (steering.stopped ? 2U : 0) + steering.paused);

    *check = (coir_check){.nodes = follow(&checker->nodes, nodes),
                          .own = follow(&checker->own, director->tap->own_state),
                          .draws = (director->random.state - checker->random) * DRAWS_PER_STATE};
    checker->random = director->random.state;
    director->tap->own_state = 0;
    return true;
}

bool coir_director_replaying(const coir_director *director)
{
    return coir_director_given(director) && director->tap && director->tap->replaying;
}

bool coir_replay_add_state(coir_director *director, const void *bytes, size_t size)
{
    if (!coir_director_given(director) || !coir_check_given("the state", bytes || size == 0)) {
        return false;
    }
    if (director->tap) {
        uint64_t hash = add(director->tap->own_state, size);
        for (size_t at = 0; at < size; at += 8) {
            hash = add(hash, coir_little_endian((const uint8_t *)bytes + at, size - at < 8 ? size - at : 8));
        }
        director->tap->own_state = hash;
    }
    return true;
}

coir_steering coir_steering_of(const coir_director *director)
{
    return (coir_steering){.status = director->status,
                           .paused = director->stage.paused,
                           .stopped = director->stopped,
                           .fullscreen = director->fullscreen,
                           .time_scale = coir_scheduler_time_scale(director->game),
                           .fps = director->fps};
}

bool coir_director_check_new(const coir_director *director)
{
    return coir_director_usable(director) &&
           ((!director->tap && director->passages == 0 && director->frame_count == 0 && director->status < 0 &&
             director->stage.node_count == 0 && director->input.waiting.count == 0 && !director->inactive) ||
            coir_fail(COIR_ERROR_STATE,
                      "a recording or a replay needs a new director, with no nodes, input or frames yet"));
}

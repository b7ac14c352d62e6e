/* What recording and replaying both read from a director. */
#pragma once

#include "director/director.h"
#include "replay/records.h"

/* One part of the check. Every change goes into `history`, so two runs that have differed once
 * never agree again, and a difference that 16 bits happen to hide shows at the next change. */
typedef struct coir_hash_history {
    uint64_t last, history;
} coir_hash_history;

typedef struct coir_checker {
    coir_hash_history nodes, own;
    uint64_t random; /* the generator's state */
} coir_checker;

/* Makes the check of the host call that has just run. False if that has none. */
bool coir_checker_run(coir_checker *checker, coir_director *director, const coir_host_call *host_call, coir_check *check);

static inline bool coir_is_save_event(coir_event_type type)
{
    return type >= COIR_EVENT_SAVE_RESTORED && type <= COIR_EVENT_SAVE_CHANGED;
}

coir_loop_control coir_loop_control_of(const coir_director *director);

/* Whether the game has yet to start, so that a recording can hold all that happens to it. */
bool coir_director_check_new(const coir_director *director);

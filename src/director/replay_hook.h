/* The replay hook on the input boundary, where a recorder or a player of recordings sits.
 *
 * Whatever comes from outside and can run the game's code passes between coir_boundary_enter and
 * coir_boundary_leave. The replay hook sees only the outermost host call: one inside another was begun by the
 * game's own callbacks, which will begin it again in a replay. */
#pragma once

#include "base/context.h"
#include "store/table.h"

#include <coir/app.h>
#include <coir/event.h>

typedef enum coir_host_call_kind {
    COIR_HOST_CALL_START,
    COIR_HOST_CALL_EVENT,
    COIR_HOST_CALL_FRAME,
    COIR_HOST_CALL_IDLE, /* one iteration of a stopped loop */
    COIR_HOST_CALL_END,  /* the director is destroyed */
} coir_host_call_kind;

typedef struct coir_host_call {
    coir_host_call_kind kind;
    coir_event event;
    double dt;
    uint32_t loads; /* the background loads that complete in this frame; a replay puts in its own count */
    bool failed;    /* afterwards, for the game's `start` */
} coir_host_call;

/* The calls whose results come from outside. These numbers are in players' files. */
typedef enum coir_result_kind {
    COIR_RESULT_STORE_SET,
    COIR_RESULT_STORE_FLUSH,
    COIR_RESULT_SCREENSHOT,
    COIR_RESULT_TRACE,
    COIR_RESULT_SHADER,
    COIR_RESULT_CAPTURE,
    COIR_RESULT_PIXELS,
    COIR_RESULT_STATS,
    COIR_RESULT_TEXT,
    COIR_RESULT_SLOT,
    COIR_RESULT_INPUT,
    COIR_RESULT_CRASH,
    COIR_RESULT_KIND_COUNT,
} coir_result_kind;

enum {
    COIR_RESULT_MAX_SIZE = 1 << 20 /* a larger one counts as several */
};

typedef struct coir_result {
    coir_result_kind kind;
    uint32_t call;        /* how many of its kind have come before it since the last frame began */
    const uint8_t *bytes; /* none for a plain success */
    size_t size;
} coir_result;

typedef struct coir_replay_hook coir_replay_hook;
struct coir_replay_hook {
    void (*before)(coir_replay_hook *hook, coir_host_call *host_call);
    void (*after)(coir_replay_hook *hook, const coir_host_call *host_call);
    void (*release)(coir_replay_hook *hook); /* when the director's memory is freed */

    /* The game has read a saved value. COIR_SAVED_REMOVED instead tells that one which it had is out of date.
     * `slot` is empty for the main store. */
    void (*read_saved)(coir_replay_hook *hook, const char *slot, coir_table_key key, coir_saved_value value);

    /* A replay puts in the recorded bytes. */
    void (*result)(coir_replay_hook *hook, coir_result *result);

    uint32_t calls[COIR_RESULT_KIND_COUNT];
    bool replaying;
    bool closed;        /* to the host, while a replay is not feeding the input boundary itself */
    uint64_t own_state; /* a hash of what the game has added to this frame's check */
};

/* The caller has pinned the lifetime, if anything in between may call back. */
void coir_boundary_enter(coir_director *director, coir_host_call *host_call);
void coir_boundary_leave(coir_director *director, const coir_host_call *host_call);

/* Runs the game's `start`, and enters the scene that it pushed. `name` is for the error if it fails. */
bool coir_boundary_start(coir_director *director, const char *name, coir_start_fn *start, void *user);

/* For a call that may fail for a cause outside the game, with the thread's last error as that cause. Returns what to tell the
 * game: `succeeded` itself or, in a replay, what was recorded, with the recorded error. */
bool coir_boundary_outcome(coir_director *director, coir_result_kind kind, bool succeeded);

/* Records the bytes or, in a replay, replaces them. */
void coir_boundary_result(const coir_director *director, coir_result_kind kind, uint8_t *bytes, size_t size);

/* For a fact that comes from the system, such as the names of the save slots. It records the zero-terminated `text` or, in a
 * replay, replaces it with the recorded one. */
void coir_boundary_text(const coir_director *director, coir_result_kind kind, char *text, size_t capacity);

/* The input's `exchange`. */
const char *coir_boundary_input(struct coir_input *input, const char *text);

/* Whether the caller is outside the game, and a replay is supplying the input instead. */
bool coir_boundary_closed(const coir_director *director);

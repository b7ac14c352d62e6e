/* The tap on the door, where a recorder or a player of recordings sits.
 *
 * Whatever comes from outside and can run the game's code passes between coir_door_enter and
 * coir_door_leave. The tap sees only the outermost passage: one inside another was begun by the
 * game's own callbacks, which will begin it again in a replay. */
#pragma once

#include <coir/app.h>
#include <coir/event.h>

typedef enum coir_passage_kind {
    COIR_PASSAGE_START,
    COIR_PASSAGE_EVENT,
    COIR_PASSAGE_FRAME,
    COIR_PASSAGE_STAND_BY, /* a turn of a stopped loop */
    COIR_PASSAGE_END,      /* the director is destroyed */
} coir_passage_kind;

typedef struct coir_passage {
    coir_passage_kind kind;
    coir_event event;
    double dt;
    uint32_t loads; /* the background loads that complete in this frame; a replay puts in its own count */
} coir_passage;

typedef struct coir_tap coir_tap;
struct coir_tap {
    void (*before)(coir_tap *tap, coir_passage *passage);
    void (*after)(coir_tap *tap, const coir_passage *passage);
    void (*release)(coir_tap *tap); /* when the director's memory is freed */
    bool replaying;
    bool shut;          /* to the host, while a replay is not feeding the door itself */
    uint64_t own_state; /* a hash of what the game has added to this frame's check */
};

/* The caller has pinned the lifetime, if anything in between may call back. */
void coir_door_enter(coir_director *director, coir_passage *passage);
void coir_door_leave(coir_director *director, const coir_passage *passage);

/* Runs the game's `start`, and enters the scene that it pushed. `name` is for the error if it fails. */
bool coir_door_start(coir_director *director, const char *name, coir_start_fn *start, void *user);

/* Whether the caller is outside the game, and a replay has taken the outside's place. */
bool coir_door_shut(const coir_director *director);

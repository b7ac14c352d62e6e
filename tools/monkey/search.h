/* One thread's search for a fault. What it does follows from its seed alone, and the clock only ends it. */
#pragma once

#include "monkey/corpus.h"
#include "monkey/player.h"
#include "monkey/variables.h"

#include <stdatomic.h>

enum {
    COIR_MEMORY_SAMPLES = 16
};

/* The game's memory over one run, at about equal distances. */
typedef struct coir_memory_log {
    struct {
        uint64_t frame, bytes;
        uint32_t nodes;
    } samples[COIR_MEMORY_SAMPLES];
    uint32_t count;
    uint64_t stride; /* in frames */
} coir_memory_log;

typedef enum coir_tactic {
    COIR_TACTIC_FREE,
    COIR_TACTIC_SEQUENCE,
    COIR_TACTIC_MOMENT,
    COIR_TACTIC_DICTIONARY,
    COIR_TACTIC_CHECK,
    COIR_TACTIC_COUNT,
} coir_tactic;

/* What the threads share. */
typedef struct coir_hunt {
    const coir_monkey_settings *settings;
    const coir_dictionary *dictionary;
    uint64_t deadline; /* for SDL_GetTicks */
    bool long_runs;

    /* The least work after which a thread has found a fault. The others go on until they have done as much, so which fault
     * is reported does not depend on which thread was quicker. */
    _Atomic uint64_t found_after;
} coir_hunt;

typedef struct coir_search {
    coir_hunt *hunt;
    coir_monkey_game *game; /* its `fault` is what was found, by the player's plan */
    coir_monkey_player player;
    coir_corpus corpus;
    coir_variables variables;
    uint64_t game_seed;
    uint32_t typed, spelled; /* how much of the dictionary */

    /* Of the run. */
    uint64_t cost;
    bool paused;  /* the game clock */
    bool forgets; /* it adds nothing to the corpus */
    bool lost;    /* the plan grew too long to keep, so only the game's recording has the input */
    coir_memory_log memory;
    coir_news news; /* of the latest action */

    coir_memory_log longest;
    uint64_t spent[COIR_TACTIC_COUNT]; /* the work of each */

    /* A run whose recording waits for the calendar to move on. */
    coir_plan late_plan;
    char *late_recording;
    uint64_t late_since; /* 0 for none */
    bool late_has_quit;
} coir_search;

/* Null, with an error, if memory runs out. */
coir_search *coir_search_create(coir_hunt *hunt, int number, uint64_t seed);
void coir_search_destroy(coir_search *search);

void coir_search_run(coir_search *search);
uint64_t coir_search_work(const coir_search *search);

/* Replays the run that was just recorded, and makes any failure of that a divergence. */
void coir_check_replay(coir_monkey_game *game, const char *path, uint64_t recording_ms);

/* Plays the player's action, and learns from it. Returns whether the run goes on. */
bool coir_search_play_action(coir_search *search);

/* ---- tactics.c. The first two return whether the run goes on. ---- */

bool coir_play_freely(coir_search *search, int actions);
bool coir_play_idly(coir_search *search, int frames);
void coir_try_every_word(coir_search *search);
void coir_try_every_list(coir_search *search);
void coir_try_every_moment(coir_search *search);

/* ---- sequence.c ---- */

/* Tries each button as the next of a sequence, which may be empty. */
void coir_try_every_button(coir_search *search, const coir_sequence *sequence);

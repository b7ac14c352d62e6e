/* Watches the small numbers among a game's variables. They show progress that nothing on the screen does, such as how many keys
 * of a cheat code were right. Where the system lets no process read another, it finds nothing. */
#pragma once

#include "monkey/game.h"

enum {
    COIR_MAX_WATCHED_BLOCKS = 32,
    COIR_MAX_FOLLOWED = 8,  /* pointers among the game's static variables */
    COIR_USER_BYTES = 8192, /* the most that are watched at each of those, and at each user pointer */
};

/* It starts as zero. */
typedef struct coir_variables {
    uint8_t *before, *now; /* copies of the static ones */
    size_t size;
    uint32_t blocks[COIR_MAX_WATCHED_BLOCKS]; /* those in which a small number has changed */
    uint32_t block_count;
    uint64_t looks, scanned;
    uint8_t users[COIR_MONKEY_MAX_USERS + COIR_MAX_FOLLOWED][COIR_USER_BYTES];
} coir_variables;

/* Adds a feature to the game's state for each that has changed since the last call. */
void coir_variables_look(coir_variables *variables, coir_monkey_game *game);
void coir_variables_free(coir_variables *variables);

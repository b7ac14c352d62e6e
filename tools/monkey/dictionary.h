/* The words and the lists of keys that a game's program or scripts contain. A game may compare its input with one of them,
 * and show no progress until all of it matches. */
#pragma once

#include "program.h"

#include <stdint.h>

enum {
    COIR_MAX_WORDS = 2048,
    COIR_MAX_KEY_LISTS = 256,
    COIR_MAX_WORD_LENGTH = 32,
};

typedef struct coir_key_list {
    uint8_t keys[COIR_MAX_WORD_LENGTH];
    uint32_t count;
} coir_key_list;

typedef struct coir_dictionary {
    char words[COIR_MAX_WORDS][COIR_MAX_WORD_LENGTH + 1];
    coir_key_list lists[COIR_MAX_KEY_LISTS];
    uint32_t word_count, list_count;
} coir_dictionary;

/* Takes a zeroed `dictionary`. What cannot be read adds nothing. */
void coir_dictionary_read(coir_dictionary *dictionary, const coir_game_program *program);

/* Dumps of a director, and the differences between two. */
#pragma once

#include "support/game.h"
#include "support/scratch.h"

#include "debug/difference_print.h"
#include "debug/dump.h"

#include <SDL3/SDL_iostream.h>

#include <string.h>

#define GOOD SCRATCH "/good.json"
#define BAD SCRATCH "/bad.json"

/* It lasts until the next call. */
static inline const char *text_of(const char *path)
{
    static char text[1 << 16];
    char *whole = SDL_LoadFile(path, NULL);
    assert_non_null(whole);
    size_t used = 0;
    for (const char *at = whole; *at != '\0' && used + 1 < sizeof text; at++) {
        text[used] = *at;
        used += *at != '\r';
    }
    text[used] = '\0';
    SDL_free(whole);
    return text;
}

/* What `coir compare` would print for the dump GOOD and the director as it is now. */
static inline const char *differences(coir_director *director)
{
    uint64_t count = 0;
    FILE *file = fopen(SCRATCH "/differences.txt", "w");
    assert_non_null(file);
    assert_true(coir_dump_write(director, BAD));
    assert_true(coir_difference_print(file, GOOD, BAD, &count));
    fclose(file);
    return text_of(SCRATCH "/differences.txt");
}

static inline void assert_has(const char *text, const char *part)
{
    if (!strstr(text, part)) {
        fail_msg("there is no `%s` in:\n%.3000s", part, text);
    }
}

static inline coir_node named(coir_node node, const char *name)
{
    assert_true(coir_node_set_name(node, name));
    return node;
}

/* The patterns of what is not packed: Coir's own, and then those of a game's .coirignore. They are written as for git. */
#pragma once

#include "base/string_list.h"

typedef struct coir_ignore {
    coir_string_list patterns;
    uint32_t own_count; /* those at the start, which are Coir's */
} coir_ignore;

/* Free it after a failure too. */
bool coir_ignore_read(coir_ignore *ignore, const char *folder);

typedef enum coir_ignored {
    COIR_NOT_IGNORED,
    COIR_IGNORED_BY_DEFAULT,
    COIR_IGNORED_BY_GAME,
} coir_ignored;

/* `path` is from that folder. */
coir_ignored coir_ignore_test(const coir_ignore *ignore, const char *path, bool is_folder);

void coir_ignore_free(coir_ignore *ignore);

/* Which of the files in a folder go to players. */
#pragma once

#include "io/files.h"

typedef struct coir_contents {
    char folder[COIR_PATH_SIZE];
    coir_string_list files;    /* paths from the folder, in the same order on every system */
    coir_string_list left_out; /* a folder is named once, with a slash at its end */
} coir_contents;

bool coir_is_script(const char *file);

/* Follows links. Leaves out what `coir pack` has made, and what the folder's .coirignore names. It also leaves out hidden files
 * and those of editors, unless a script names them. Free the contents after a failure too. */
bool coir_contents_list(coir_contents *contents, const char *folder);

/* Refuses the names that Windows could not unpack, or could not tell apart. */
bool coir_contents_check_for_windows(const coir_contents *contents);

/* Close the asset if this succeeds. */
bool coir_contents_read(const coir_contents *contents, const char *file, coir_asset *asset);

void coir_contents_free(coir_contents *contents);

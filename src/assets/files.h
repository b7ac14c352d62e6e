/* Finds a file in the search paths, and reads it through whichever reader it was given. */
#pragma once

#include <coir/files.h>

enum {
    COIR_MAX_FILE_SIZE = 1 << 30
};

typedef struct coir_search_path {
    char *folder; /* empty, or ends in a slash */
    float scale;
} coir_search_path;

typedef struct coir_files {
    coir_read_fn *read;
    void *user;
    const char *home;        /* the executable's folder, with its slash, or empty */
    coir_search_path *added; /* searched from the last */
    uint32_t added_count, added_capacity;
} coir_files;

void coir_files_free(coir_files *files);
bool coir_files_add_path(coir_files *files, const char *folder, float scale);

typedef struct coir_asset {
    coir_file file;
    char *path;  /* where it was found */
    float scale; /* pixels for each point, from its name or else its search path */
} coir_asset;

bool coir_asset_find(const coir_files *files, const char *name, coir_asset *asset);

/* Reads a path that coir_asset_find gave, whatever the search paths are now. */
bool coir_asset_read_again(const coir_files *files, const char *path, coir_asset *asset);

void coir_asset_close(coir_asset *asset);

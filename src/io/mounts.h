/* The lists in a coir_files. Each grows at its front, and nothing in one ever changes. */
#pragma once

#include "io/files.h"
#include "io/zip.h"

struct coir_search_path {
    coir_search_path *next;
    float scale;
    bool zipped;   /* so `folder` begins with the zip's path, as it was found */
    char folder[]; /* empty, or ends in a slash */
};

struct coir_zip_mount {
    coir_zip_mount *next;
    coir_asset asset;
    coir_zip zip;
    char name[];
};

struct coir_memory_file {
    coir_memory_file *next;
    coir_file file;
    uint64_t key; /* of the path, in any case */
    char path[];
};

const coir_memory_file *coir_files_in_memory(const coir_files *files, const char *path);

/* The zip that a path leads into, or null. */
const coir_zip_mount *coir_files_zip_of(const coir_files *files, const char *path);

/* As a coir_read_fn does: from memory, from a zip, or else through the reader. */
bool coir_files_read(const coir_files *files, const char *path, coir_file *file);

typedef enum coir_search_result {
    COIR_SEARCH_MISSING,
    COIR_SEARCH_FOUND,
    COIR_SEARCH_FAILED,
} coir_search_result;

/* With `in_memory`, only the files in memory count. */
typedef coir_search_result coir_search_fn(void *user, const char *path, bool in_memory);

/* Calls `look` with each path that a name could have, in the order of the search paths, until the file is not missing.
 * `scale` becomes that of the last search path. */
coir_search_result coir_files_search(const coir_files *files, const char *name, coir_search_fn *look, void *user,
                                     float *scale);

/* Adds each of those paths to the `sources`, if there are any. */
bool coir_files_note_missing(const coir_files *files, const char *name);

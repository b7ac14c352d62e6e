/* Finds a file in the search paths, and reads it through whichever reader it was given. */
#pragma once

#include "base/string_list.h"
#include "base/tracer.h"

#include <coir/files.h>

enum {
    COIR_MAX_FILE_SIZE = 1 << 30,
    COIR_PATH_SIZE = 1024,      /* of a name, with its zero */
    COIR_FULL_PATH_SIZE = 8192, /* of a name after its search path */
};

/* ---- Paths ---- */

bool coir_path_absolute(const char *path);

/* Whether a path is absolute, or leaves its folder by "..". It must be tidy. */
bool coir_path_leaves(const char *path);

/* Refuses a caller's path that is null or too long. */
bool coir_path_check(const char *path);

/* Turns backslashes into slashes, and takes out each ".", doubled slash and ".." that follows a name. */
void coir_path_tidy(char *path);

/* Checks a caller's path, and makes a tidy copy. */
bool coir_path_copy(char tidy[COIR_PATH_SIZE], const char *path);

/* The tidy name of `written`, counted from the folder of `file`. Free it with coir_free. It looks at no file, so for
 * a path inside an asset see resolver.h. */
char *coir_path_resolve(const char *file, const char *written);

/* What follows the last slash or backslash, or all of it. */
const char *coir_path_last(const char *path);

/* The density in a file's own name: the 2 of "ship@2x.png" or "ships@2x-0.png", or the 1.5 of "ship@1.5x.png". */
float coir_path_scale(const char *name, float otherwise);

typedef enum coir_letter_case {
    COIR_SAME_CASE,
    COIR_ANY_CASE,
} coir_letter_case;

/* A hash of up to `length` bytes of UTF-8. An accent counts the same whether it is composed or not. */
uint64_t coir_path_key(const char *path, size_t length, coir_letter_case letters);

/* As strcmp, by code points, and again whether an accent is composed or not. */
int coir_path_compare(const char *a, const char *b);

/* ---- Files ---- */

/* Adds the names of what is in `folder`, which is empty or ends in a slash. A folder that cannot be listed has none, so
 * this fails only for want of memory. */
typedef bool coir_list_fn(const char *folder, coir_string_list *names);

typedef struct coir_search_path coir_search_path;
typedef struct coir_zip_mount coir_zip_mount;
typedef struct coir_memory_file coir_memory_file;

/* A copy may be read through on any thread, and does not see what is added later. */
typedef struct coir_files {
    coir_read_fn *read;
    void *user;
    coir_list_fn *list;      /* null for a host's reader */
    const char *home;        /* the executable's folder, with its slash, or empty */
    coir_search_path *root;  /* if not null, the only default place, which no path may leave */
    coir_search_path *added; /* see mounts.h */
    coir_zip_mount *zips;
    coir_memory_file *in_memory;
    coir_string_list *sources; /* if not null, it gets each path that `read` is asked for, found or not */
    coir_tracer *tracer;       /* for whoever loads to mark the time that it takes; may be null */
} coir_files;

void coir_files_free(coir_files *files);
bool coir_files_add_path(coir_files *files, const char *folder, float scale);
bool coir_files_add_file(coir_files *files, const char *path, const coir_file *file);

/* Whether any search path has a scale other than 1. */
bool coir_files_have_scales(const coir_files *files);

typedef struct coir_asset {
    coir_file file;
    char *path;  /* where it was found */
    float scale; /* pixels for each point, from its name or else its search path */
} coir_asset;

bool coir_asset_find(const coir_files *files, const char *name, coir_asset *asset);

/* Reads a path that coir_asset_find gave, whatever the search paths are now. */
bool coir_asset_read_again(const coir_files *files, const char *path, coir_asset *asset);

void coir_asset_close(coir_asset *asset);

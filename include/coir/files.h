/* Where assets come from.
 *
 * A relative path is looked for in each search path in turn: those that the game added, latest
 * first; then "assets" beside the executable, the executable's folder and the working directory.
 * A file may have up to 1 GiB. */
#pragma once

#include <coir/scheduler.h>

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_director coir_director;

/* A relative `folder` is itself looked for in the default places. `scale` is the pixels for each
 * point of the images in it, such as 2 for a folder of double-density art. */
bool coir_director_add_search_path(coir_director *director, const char *folder, float scale);

typedef struct coir_file {
    const uint8_t *bytes;
    size_t size;
    coir_call_fn *cleanup; /* if not null, called with `user` when Coir has finished with the bytes */
    void *user;
} coir_file;

/* A host's own source of files, in place of the disk. The default search paths are then "assets"
 * and the empty path. It returns false if there is no such file, and leaves `bytes` null if there
 * is one that it cannot read. It may run while drawing, so it must not call Coir. */
typedef bool coir_read_fn(void *user, const char *path, coir_file *file);

#ifdef __cplusplus
}
#endif

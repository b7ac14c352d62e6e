/* Loading in the background.
 *
 * A load reads and decodes a list of files on another thread while the game keeps running. Once a file has
 * arrived, coir_image_load, coir_sound_load and the others return it at once for the same path.
 *
 * Files arrive in the order listed and loads in the order started, at the start of a frame, even while
 * the game is paused. With no threads they are also read then, a few in each frame. In a headless run one
 * arrives in each frame, and in a replay they arrive as recorded. */
#pragma once

#include <coir/error.h>
#include <coir/scheduler.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_director coir_director;

typedef struct coir_load {
    uint64_t id;
} coir_load;

/* `progress` is the share of the load's files that have arrived or failed. After the last it is 1. */
typedef void coir_load_progress_fn(void *user, float progress);

/* `failure` is null if every file has arrived. Otherwise it is the message of the first that failed,
 * which names the file and lasts for the call, and coir_error_code is its code. The other files were still loaded. */
typedef void coir_load_done_fn(void *user, const char *failure);

typedef struct coir_load_desc {
    /* Images, atlases, animation files, maps, particle files, fonts, sound effects, shaders, data and
     * translations, in any mix. A file's type is found from its content, and the files that it names are loaded too.
     * The paths are copied. */
    const char *const *paths;
    int count;

    /* Sound files that are meant for coir_music_load. */
    const char *const *music;
    int music_count;

    coir_load_progress_fn *on_progress; /* after each file; may be null */
    coir_load_done_fn *on_done;         /* after the last file, never inside coir_load_start; may be null */
    void *user;
    coir_call_fn *cleanup; /* if not null, called once with `user`, when the load finishes or is cancelled */

    /* Files that are meant for coir_data_load, whatever keys they have. In `paths`, one that has the keys of an atlas or
     * a map is taken for that. These arrive last. */
    const char *const *data;
    int data_count;
} coir_load_desc;

/* The files are looked for in the search paths as they are now. Returns null, and calls nothing, if a
 * path is null or a count is not from 0 to 65,536. The handle is stale once the load has finished. */
coir_load coir_load_start(coir_director *director, const coir_load_desc *desc);

/* Whether the load is still running. A stale handle gives false, and is not an error. */
bool coir_load_alive(coir_load load);

/* Stops the load at once, without calling `on_done`. The files that have arrived stay loaded. */
bool coir_load_cancel(coir_load load);

#ifdef __cplusplus
}
#endif

/* Where assets come from, and how a game reads files of its own.
 *
 * A relative path is looked for in each search path in turn: those that the game added, latest
 * first; then "assets" beside the executable, the executable's folder and the working directory.
 * A file may have up to 1 GiB. */
#pragma once

#include <coir/names.h>
#include <coir/scheduler.h>

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_director coir_director;

/* A relative `folder` is itself looked for in the default places. It may be a zip, such as "art.zip",
 * or a folder in one, such as "art.zip/hd"; this fails if the zip is damaged. `scale` is the pixels for
 * each point of the images in it, such as 2 for a folder of double-density art. */
bool coir_director_add_search_path(coir_director *director, const char *folder, float scale);

/* Makes `folder` the only default place, and keeps every path inside it: from now on, one that is absolute or leaves it by ".."
 * is not found, even if an asset names it. Use it for a game or a mod that you do not trust. `folder` may be a zip or a folder
 * in one, and a relative one counts from the working directory. Call it once, before you add a search path. */
bool coir_director_set_root(coir_director *director, const char *folder);

typedef struct coir_file {
    const uint8_t *bytes;
    size_t size;
    coir_call_fn *cleanup; /* if not null, called with `user` when Coir has finished with the bytes */
    void *user;
} coir_file;

/* Gives the name `path` to bytes in memory. Every call that takes a path finds them before any search path.
 * They are not copied, and must last until the director is destroyed. A call that fails calls no cleanup. */
bool coir_director_add_file(coir_director *director, const char *path, const coir_file *file);

/* Reads a whole file from the search paths. Use it in place of `fopen`, which finds nothing in a zip. A zero byte
 * that `size` does not count follows the last, so text is a C string. The bytes are yours until you close the file,
 * even if the director is destroyed first. On failure `*file` is zeroed. */
bool coir_file_read(coir_director *director, const char *path, coir_file *file);

/* Frees the bytes, and zeroes `*file`. Closing a zeroed file does nothing. */
void coir_file_close(coir_file *file);

/* Whether the search paths have a file, and not a folder, at this path. If they don't, that is not an error. */
bool coir_file_exists(coir_director *director, const char *path);

/* Writes where the search paths have this file, as coir_app_watch_file needs it. In a zip that is the zip's path, a slash and the
 * name. For a missing file it is the last place that was tried. It differs between machines, so keep it out of the game. */
bool coir_file_locate(coir_director *director, const char *path, char *place, size_t size);

/* Lists what is directly in a folder, from all the search paths, each name once. A name is a path that you can load, such
 * as "levels/one.json", and a folder's ends in a slash. The order is the same on every platform: that of `strcmp`, except that
 * an accented letter follows its plain one. Names that begin with a dot are left out, and so are folders with no file in
 * them. A missing folder gives an empty list, as a failure does. Free the list with coir_name_list_free. */
bool coir_folder_list(coir_director *director, const char *folder, coir_name_list *list);

/* A host's own source of files, in place of the disk. The default search paths are then "assets"
 * and the empty path. It returns false if there is no such file, and leaves `bytes` null if there
 * is one that it cannot read. It may run while drawing, so it must not call Coir. During a background
 * load it and the file's `cleanup` also run on another thread, perhaps at the same time as on the game's. */
typedef bool coir_read_fn(void *user, const char *path, coir_file *file);

#ifdef __cplusplus
}
#endif

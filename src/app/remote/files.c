#include "app/remote/files.h"

#include "app/flags.h"

#if COIR_HAS_WORKERS

#include "base/error.h"

#include <SDL3/SDL_filesystem.h>

/* A game may name its scripts before it replaces Coir's allocator, so these come from SDL's. */
static coir_watched_files watched;

coir_watched_files coir_program_files(void)
{
    return watched;
}

static coir_file_stamp stamp_of(const char *path)
{
    SDL_PathInfo info;
    return SDL_GetPathInfo(path, &info) ? (coir_file_stamp){info.modify_time, info.size, true} : (coir_file_stamp){0};
}

bool coir_program_files_describe(coir_watched_file *file, const char *path)
{
    bool rooted = path[0] == '/' || path[0] == '\\' || (path[0] != '\0' && path[1] == ':');
    char *folder = rooted ? NULL : SDL_GetCurrentDirectory();
    *file = (coir_watched_file){.stamp = stamp_of(path)};
    int length = SDL_snprintf(file->path, sizeof file->path, "%s%s", folder ? folder : "", path);
    SDL_free(folder);
    return length < (int)sizeof file->path ||
           coir_fail(COIR_ERROR_LIMIT, "%.200s: a path that is watched is at most %zu bytes", path, sizeof file->path - 1);
}

bool coir_program_files_watch(const coir_watched_file *file)
{
    for (size_t i = 0; i < watched.count; i++) {
        if (SDL_strcmp(watched.items[i].path, file->path) == 0) {
            return true;
        }
    }
    coir_watched_file *grown = SDL_realloc(watched.items, (watched.count + 1) * sizeof *grown);
    if (!grown) {
        return coir_fail(COIR_ERROR_MEMORY, "out of memory");
    }
    watched.items = grown;
    watched.items[watched.count++] = *file;
    return true;
}

static bool look(bool notes)
{
    bool changed = false;
    for (size_t i = 0; i < watched.count; i++) {
        coir_watched_file *file = &watched.items[i];
        coir_file_stamp now = stamp_of(file->path);
        changed |= now.time != file->stamp.time || now.size != file->stamp.size || now.exists != file->stamp.exists;
        file->stamp = notes ? now : file->stamp;
    }
    return changed;
}

bool coir_program_files_have_changed(void)
{
    return look(true);
}

bool coir_program_files_differ(void)
{
    return look(false);
}

void coir_program_files_forget(void)
{
    SDL_free(watched.items);
    watched = (coir_watched_files){0};
}

#endif

#include "resource/hot_reload.h"

#include "base/spin.h"

#include <SDL3/SDL_filesystem.h>

#include <stdio.h>

static const double poll_seconds = 0.2;

/* All zero for a file that is not there. */
typedef struct stamp {
    int64_t time;
    uint64_t size;
} stamp;

typedef struct watched watched;
struct watched {
    watched *next;
    stamp taken; /* as it was when it was read */
    stamp seen;  /* at the last poll */
    char path[];
};

struct coir_watcher {
    coir_read_fn *read;
    void *user;
    double wait;

    /* Workers add to the front, and nothing is taken away. */
    _Atomic(watched *) files;
    atomic_flag adding;
    atomic_bool reloading;
};

/* ---- Watching ---- */

static stamp stamp_of(const char *path)
{
    SDL_PathInfo info;
    return SDL_GetPathInfo(path, &info) ? (stamp){info.modify_time, info.size} : (stamp){0};
}

static bool same(stamp a, stamp b)
{
    return a.time == b.time && a.size == b.size;
}

static void note(coir_watcher *watcher, const char *path, stamp taken)
{
    coir_spin_lock(&watcher->adding);
    watched *file = atomic_load(&watcher->files);
    while (file && strcmp(file->path, path) != 0) {
        file = file->next;
    }
    if (!file && (file = coir_alloc(sizeof *file + strlen(path) + 1)) != NULL) {
        file->next = atomic_load(&watcher->files);
        file->taken = file->seen = taken;
        memcpy(file->path, path, strlen(path) + 1);
        atomic_store(&watcher->files, file);
    }
    coir_spin_unlock(&watcher->adding);
}

static void note_folder(coir_watcher *watcher, const char *path)
{
    char folder[COIR_FULL_PATH_SIZE];
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)(coir_path_last(path) - path), path);
    note(watcher, folder, stamp_of(folder));
}

/* The stamp comes first, so that a write during the read counts as a change. An edit may name a file that has yet to
 * be saved, so one that a reload misses is watched too. So is its folder, since it may be saved in another case. */
static bool read_and_note(void *user, const char *path, coir_file *file)
{
    coir_watcher *watcher = user;
    stamp taken = stamp_of(path);
    bool found = watcher->read(watcher->user, path, file);
    bool awaited = !found && atomic_load(&watcher->reloading);
    if (found || awaited) {
        note(watcher, path, taken);
    }
    if (awaited) {
        note_folder(watcher, path);
    }
    return found;
}

coir_watcher *coir_watcher_create(coir_files *files)
{
    coir_watcher *watcher = coir_alloc(sizeof *watcher);
    if (watcher) {
        watcher->read = files->read;
        watcher->user = files->user;
        atomic_flag_clear(&watcher->adding);
        files->read = read_and_note;
        files->user = watcher;
    }
    return watcher;
}

void coir_watcher_destroy(coir_watcher *watcher)
{
    for (watched *file = watcher ? atomic_load(&watcher->files) : NULL; file;) {
        watched *next = file->next;
        coir_free(file);
        file = next;
    }
    coir_free(watcher);
}

/* ---- Polling ---- */

/* A change counts once the file has stayed the same for two polls, so that a half-written file is seldom read. */
static bool has_changed(watched *file)
{
    stamp before = file->seen;
    file->seen = stamp_of(file->path);
    if (!same(file->seen, before) || same(file->seen, file->taken) || same(file->seen, (stamp){0})) {
        return false;
    }
    file->taken = file->seen;
    return true;
}

static void mark_dirty(const coir_cache *cache, const char *path)
{
    for (coir_resource *resource = cache->first; resource; resource = resource->next) {
        if (coir_string_list_has(&resource->sources, path)) {
            resource->dirty = true;
            coir_free(resource->reload_error);
            resource->reload_error = NULL;
        }
    }
}

static bool poll_files(coir_watcher *watcher, const coir_cache *cache)
{
    bool changed = false;
    for (watched *file = atomic_load(&watcher->files); file; file = file->next) {
        if (has_changed(file)) {
            changed = true;
            mark_dirty(cache, file->path);
        }
    }
    return changed;
}

/* ---- Reloading ---- */

/* Returns the version that is in the cache afterwards. One that fails stays dirty, and is tried again whenever any file
 * changes, because that may be the file that it lacked. Each error is logged only once. */
static coir_resource *reload(coir_resource *resource)
{
    coir_log_divert(resource->reload_error ? coir_log_ignore : NULL, NULL);
    coir_resource *newer = coir_cache_reload(resource);
    coir_log_divert(NULL, NULL);
    if (newer) {
        newer->just_reloaded = true;
        return newer;
    }
    if (resource->reload_error && strcmp(resource->reload_error, coir_error_cause()) != 0) {
        coir_fail(coir_error_code(), "%s", coir_error_cause());
    }
    coir_free(resource->reload_error);
    resource->reload_error = coir_string_copy(coir_error_cause());
    return resource;
}

static void reload_dirty(const coir_cache *cache, bool standalone)
{
    for (coir_resource *resource = cache->first; resource; resource = resource->next) {
        if (resource->dirty && (resource->dependency_count == 0) == standalone) {
            resource = reload(resource);
        }
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): no type depends on itself, so the depth is that of the types */
static bool has_new_version(const coir_resource *resource)
{
    bool found = resource->just_reloaded;
    for (uint32_t i = 0; !found && i < resource->dependency_count; i++) {
        const coir_resource *dependency = coir_cache_find_any(resource->dependencies[i].id);
        found = dependency && has_new_version(dependency);
    }
    return found;
}

static bool list_reloaded(const coir_cache *cache, coir_string_list *paths)
{
    for (const coir_resource *resource = cache->first; resource; resource = resource->next) {
        const char *path = resource->kept ? coir_resource_spelling(resource) : NULL;
        if (path && has_new_version(resource) && !coir_string_list_has(paths, path)) {
            coir_string_list_add(paths, path);
        }
    }
    bool any = false;
    for (coir_resource *resource = cache->first; resource; resource = resource->next) {
        any |= resource->just_reloaded;
        resource->just_reloaded = false;
    }
    return any;
}

bool coir_watcher_tick(coir_watcher *watcher, const coir_cache *cache, double dt, coir_string_list *paths)
{
    watcher->wait -= dt;
    if (watcher->wait > 0) {
        return false;
    }
    watcher->wait = poll_seconds;
    if (!poll_files(watcher, cache)) {
        return false;
    }

    /* Those that need nothing go first, since a new version of one may make its users dirty. */
    atomic_store(&watcher->reloading, true);
    reload_dirty(cache, true);
    reload_dirty(cache, false);
    atomic_store(&watcher->reloading, false);
    return list_reloaded(cache, paths);
}

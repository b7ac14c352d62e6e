/* Hot reload. The watcher stands between the director and its reader, notes each file that is read, and
 * looks at those a few times a second. Looking works on any platform and file system, and an editor that
 * saves by renaming is no special case. */
#include "director/director.h"

#include "base/memory.h"
#include "base/spin.h"
#include "render/images.h"
#include "render/shaders.h"
#include "resource/cache.h"
#include "scene/sprite.h"

#include <SDL3/SDL_filesystem.h>

static const double look_seconds = 0.2;

/* All zero for a file that is not there. */
typedef struct stamp {
    int64_t time;
    uint64_t size;
} stamp;

typedef struct watched watched;
struct watched {
    watched *next;
    stamp taken; /* as it was when it was read */
    stamp seen;  /* at the last look */
    char path[];
};

typedef struct coir_watcher {
    coir_read_fn *read;
    void *user;
    double wait;

    /* Workers add to the front, and nothing is taken away. */
    _Atomic(watched *) files;
    atomic_flag adding;
    atomic_bool reloading;
} coir_watcher;

/* ---- Noting ---- */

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

bool coir_watch_open(coir_director *director)
{
    coir_watcher *watcher = director->watcher = coir_alloc(sizeof *watcher);
    if (!watcher) {
        return false;
    }
    watcher->read = director->files.read;
    watcher->user = director->files.user;
    atomic_flag_clear(&watcher->adding);
    director->files.read = read_and_note;
    director->files.user = watcher;
    return true;
}

void coir_watch_free(coir_director *director)
{
    for (watched *file = director->watcher ? atomic_load(&director->watcher->files) : NULL; file;) {
        watched *next = file->next;
        coir_free(file);
        file = next;
    }
    coir_free(director->watcher);
}

/* ---- Reloading ---- */

static void reload_images(coir_graphics *graphics, const char *path)
{
    for (uint32_t i = 1; i < graphics->image_pool.end; i++) {
        coir_image_record *record = &graphics->images[i];
        coir_vec2 size = record->size;
        if (record->path && strcmp(record->path, path) == 0 && coir_images_reload(graphics, i) &&
            (record->size.x != size.x || record->size.y != size.y)) {
            coir_cache_outdate_image(graphics, (coir_image){coir_pool_handle(&graphics->image_pool, i)});
        }
    }
}

/* A file counts once it has stood still between two looks, so that half of a save is seldom read. */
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

static void look(coir_director *director)
{
    coir_graphics *graphics = &director->graphics;
    bool changed = false;
    for (watched *file = atomic_load(&director->watcher->files); file; file = file->next) {
        if (has_changed(file)) {
            changed = true;
            reload_images(graphics, file->path);
            coir_shaders_reload(graphics, file->path);
            coir_cache_outdate_file(graphics, file->path);
        }
    }
    if (changed) {
        atomic_store(&director->watcher->reloading, true);
        coir_cache_reload(graphics);
        atomic_store(&director->watcher->reloading, false);
        coir_sprites_refresh(&director->stage);
    }
}

void coir_watch_tick(coir_director *director, double dt)
{
    coir_watcher *watcher = director->watcher;
    if (!watcher || director->destroyed || (director->hook && director->hook->replaying)) {
        return;
    }
    watcher->wait -= dt;
    if (watcher->wait <= 0) {
        watcher->wait = look_seconds;
        look(director);
    }
}

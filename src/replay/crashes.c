/* Each copy of a game records to a file of its own, holds a lock on it, and removes it if it ends well. So a file that nobody
 * has locked is from a run that crashed, and nothing has to run during the crash. */
#include "replay/crashes.h"

#include "director/director.h"
#include "replay/file.h"
#include "replay/record.h"
#include "store/system.h"

#include <SDL3/SDL_timer.h>

enum {
    MOST_COPIES = 4, /* of a game that run at once and are recorded */
    MOST_WAIT_MS = 1000,
};

typedef struct crashes {
    coir_module module;
    char kept[COIR_SAVE_PATH_SIZE]; /* empty if there is no recording of a crash */
    char told[COIR_SAVE_PATH_SIZE]; /* to the game, which in a replay is the recorded path */
} crashes;

static const coir_module_type crashes_type = {.size = sizeof(crashes)};

static crashes *crashes_of(coir_director *director)
{
    return coir_director_usable(director) ? (crashes *)coir_module_attach(&director->context, &crashes_type) : NULL;
}

const char *coir_crash_recording(coir_director *director)
{
    COIR_API_CALL;
    crashes *own = crashes_of(director);
    if (!own) {
        return NULL;
    }
    SDL_strlcpy(own->told, own->kept, sizeof own->told);
    coir_boundary_text(director, COIR_RESULT_CRASH, own->told, sizeof own->told);
    return own->told[0] != '\0' ? own->told : NULL;
}

bool coir_crash_recording_discard(coir_director *director)
{
    COIR_API_CALL;
    crashes *own = crashes_of(director);
    if (!own) {
        return false;
    }
    bool gone = own->kept[0] == '\0' || coir_system_remove(own->kept) ||
                coir_fail(COIR_ERROR_FILE, "%s: the file cannot be deleted (%s)", own->kept, SDL_GetError());
    if (gone) {
        own->kept[0] = '\0';
    }
    return coir_boundary_outcome(director, COIR_RESULT_CRASH, gone);
}

#ifdef __EMSCRIPTEN__

/* A page outlives its game, and offers this file as a download if it is still there. So no later run has to. */
static bool prepare(coir_director *director, const coir_record_desc *desc)
{
    coir_record_desc running = *desc;
    running.path = "crash.rec";
    if (!desc->path) {
        coir_record_attach(director, &running, true);
    }
    return true;
}

#else

static void name_file(char path[COIR_SAVE_PATH_SIZE], const char *folder, const char *name)
{
    /* The player may paste this path somewhere, so it has one kind of separator. */
    SDL_snprintf(path, COIR_SAVE_PATH_SIZE, "%s%c%s", folder, folder[0] == '/' ? '/' : '\\', name);
}

/* Returns whether no file is at `running` afterwards. Of several crashes, the latest is kept. */
static bool collect(const char *running, const char *kept)
{
    SDL_PathInfo found, earlier;
    if (!SDL_GetPathInfo(running, &found)) {
        return true;
    }
    FILE *unlocked = coir_recording_file_open(running);
    if (!unlocked) {
        return false;
    }
    fclose(unlocked);

    /* It is empty if its game ended well just now, and opening it made it again. */
    bool useful = SDL_GetPathInfo(running, &found) && found.size > 0 &&
                  (!SDL_GetPathInfo(kept, &earlier) || earlier.modify_time <= found.modify_time);
    return useful ? coir_system_rename(running, kept) : coir_system_remove(running);
}

/* Otherwise two copies that start together could choose one file, or take each other's for a crash. */
static bool lock_folder(const char *folder, intptr_t *lock)
{
    char path[COIR_SAVE_PATH_SIZE];
    name_file(path, folder, "running.lock");
    coir_lock_result result = SDL_CreateDirectory(folder) ? COIR_LOCK_BUSY : COIR_LOCK_FAILED;
    for (int waited = 0; result == COIR_LOCK_BUSY && waited < MOST_WAIT_MS; waited++) {
        SDL_Delay(waited > 0);
        result = coir_system_lock(path, lock);
    }
    if (result != COIR_LOCK_TAKEN) {
        coir_warn("%s: a crash will not be recorded (%s)", folder,
                  result == COIR_LOCK_BUSY ? "another copy of the game has locked the folder" : SDL_GetError());
    }
    return result == COIR_LOCK_TAKEN;
}

/* Fails only if memory runs out. */
static bool prepare(coir_director *director, const coir_record_desc *desc)
{
    const char *folder = director->saves.folder;
    crashes *own = crashes_of(director);
    intptr_t lock = 0;
    if (!own || !folder || folder[0] == '\0' || !lock_folder(folder, &lock)) {
        return own != NULL;
    }
    name_file(own->kept, folder, "crash.rec");
    char free_path[COIR_SAVE_PATH_SIZE] = "";
    for (int i = MOST_COPIES; i > 0; i--) {
        char name[32], path[COIR_SAVE_PATH_SIZE];
        SDL_snprintf(name, sizeof name, "running-%d.rec", i);
        name_file(path, folder, name);
        if (collect(path, own->kept)) {
            SDL_strlcpy(free_path, path, sizeof free_path);
        }
    }
    if (coir_system_absent(own->kept)) {
        own->kept[0] = '\0';
    }

    coir_record_desc running = *desc;
    running.path = free_path;
    if (!desc->path && free_path[0] != '\0' && !coir_record_attach(director, &running, true)) {
        coir_system_remove(free_path);
    }
    coir_system_unlock(lock);
    return true;
}

#endif

bool coir_crashes_start(coir_director *director, const coir_record_desc *desc)
{
    return prepare(director, desc) && (!desc->path || coir_record_attach(director, desc, false)) &&
           coir_boundary_start(director, desc->id, desc->start, desc->user);
}

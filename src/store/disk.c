#include "store/disk.h"

#include "base/error.h"
#include "store/format.h"
#include "store/system.h"

#include <coir/store.h>

#include <SDL3/SDL.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    PATH_SIZE = 4096,
    LONGEST_NAME = 32,
    MOST_KEPT = 9999,
    LOCK_TRIES = 1000,
    LOCK_PAUSE_MS = 3,
};

typedef struct path {
    char text[PATH_SIZE];
} path;

/* What was found in the save's place. */
typedef struct found_file {
    coir_error code; /* COIR_ERROR_FILE if it could not be read; else as from coir_save_check */
    const char *cause;
    uint8_t *bytes; /* null unless it is a whole save; free it with SDL_free */
} found_file;

static const char save_name[] = "save.coir";

COIR_PRINTF(3, 4) static void note(coir_problem *problem, coir_error code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(problem->message, sizeof problem->message, format, arguments);
    va_end(arguments);
    problem->code = code;
}

void coir_problem_report(const coir_problem *problem)
{
    if (problem->code != COIR_ERROR_NONE) {
        coir_fail(problem->code, "%s", problem->message);
    }
}

static bool check_length(const char *folder)
{
    return strlen(folder) < PATH_SIZE - LONGEST_NAME || SDL_SetError("the path is too long");
}

static const char *join(path *joined, const char *folder, const char *name)
{
    (void)snprintf(joined->text, sizeof joined->text, "%s/%s", folder, name);
    return joined->text;
}

/* One byte past the limit is enough to tell that a file is too large. */
static uint8_t *read_file(const char *file, size_t *size)
{
    SDL_IOStream *stream = coir_system_open(file);
    if (!stream) {
        return NULL;
    }
    Sint64 length = SDL_GetIOSize(stream);
    *size = length > COIR_STORE_MAX_SIZE ? (size_t)COIR_STORE_MAX_SIZE + 1 : (size_t)length;
    uint8_t *bytes = length >= 0 ? SDL_malloc(*size) : NULL;
    if (bytes && SDL_ReadIO(stream, bytes, *size) != *size) {
        SDL_free(bytes);
        bytes = NULL;
    }
    SDL_CloseIO(stream);
    return bytes;
}

static found_file examine(const char *file)
{
    if (coir_system_absent(file)) {
        return (found_file){0};
    }
    size_t size = 0;
    found_file found = {.bytes = read_file(file, &size)};
    found.code = found.bytes ? coir_save_check(found.bytes, size, &found.cause) : COIR_ERROR_FILE;
    if (found.code != COIR_ERROR_NONE) {
        SDL_free(found.bytes);
        found.bytes = NULL;
    }
    return found;
}

/* Copies of a game take turns to change the folder. The wait is bounded, as the other may be frozen. */
static bool lock_folder(const char *folder, intptr_t *lock)
{
    path file;
    join(&file, folder, "save.lock");
    for (int i = 0; i < LOCK_TRIES; i++) {
        coir_lock_result result = coir_system_lock(file.text, lock);
        if (result != COIR_LOCK_BUSY) {
            return result == COIR_LOCK_TAKEN;
        }
        SDL_Delay(LOCK_PAUSE_MS);
    }
    return SDL_SetError("another copy of the game is still saving");
}

static bool keep_aside(const char *folder, const char *file, found_file found, coir_problem *kept_aside)
{
    for (int number = 1; number <= MOST_KEPT; number++) {
        char name[LONGEST_NAME];
        (void)snprintf(name, sizeof name, "save.kept-%d.coir", number);
        path fresh;
        if (!coir_system_absent(join(&fresh, folder, name))) {
            continue;
        }
        if (!coir_system_rename(file, fresh.text)) {
            return false;
        }
        note(kept_aside, found.code, "%s %s; it is kept as %s", file, found.cause, name);
        return coir_system_sync_folder(folder);
    }
    return SDL_SetError("%d unusable saves are kept there already", MOST_KEPT);
}

/* With the folder locked. It looks afresh, since another copy of the game, perhaps a newer one,
 * may have written. Succeeds if what is left in the save's place may be replaced. */
static bool make_way(const char *folder, const char *file, coir_problem *kept_aside)
{
    found_file found = examine(file);
    SDL_free(found.bytes);
    return found.code == COIR_ERROR_NONE || (found.code != COIR_ERROR_FILE && keep_aside(folder, file, found, kept_aside));
}

static void reject(const char *folder, const char *file, found_file found)
{
    coir_problem problem;
    note(&problem, found.code, "%s %s", file, found.cause);
    intptr_t lock = 0;
    if (lock_folder(folder, &lock)) {
        /* If this fails, the file stays, and every write tries again first. */
        make_way(folder, file, &problem);
        coir_system_unlock(lock);
    }
    coir_problem_report(&problem);
}

bool coir_disk_load(const char *folder, coir_table *table, bool *unread)
{
    path file;
    join(&file, folder, save_name);
    found_file found = check_length(folder) ? examine(file.text) : (found_file){.code = COIR_ERROR_FILE};
    *unread = found.code == COIR_ERROR_FILE;
    if (*unread) {
        coir_fail(COIR_ERROR_FILE, "cannot read the saved data (%s): %s", SDL_GetError(), file.text);
    } else if (found.code != COIR_ERROR_NONE) {
        reject(folder, file.text, found);
    }

    bool loaded = !found.bytes || coir_save_decode(table, found.bytes);
    SDL_free(found.bytes);
    return loaded;
}

static bool create_folder(const char *folder)
{
    if (!coir_system_absent(folder)) {
        return true;
    }
    if (!SDL_CreateDirectory(folder)) {
        return false;
    }

    /* A new folder survives a power cut only once its parent is synced. Those that refuse are not new. */
    path parent;
    join(&parent, folder, "");
    for (char *slash = strrchr(parent.text, '/'); slash; slash = strrchr(parent.text, '/')) {
        *slash = '\0';
        coir_system_sync_folder(parent.text);
    }
    return true;
}

static bool replace_save(coir_disk_write *write)
{
    path file, temporary;
    join(&file, write->folder, save_name);
    join(&temporary, write->folder, "save.new");

    write->unread = write->unread && !coir_system_absent(file.text);
    if (write->unread) {
        return SDL_SetError("%s could not be read when the game started, so it is not replaced", save_name);
    }
    if (!make_way(write->folder, file.text, &write->kept_aside)) {
        return false;
    }
    if (!coir_system_write(temporary.text, write->bytes, write->size) || !coir_system_rename(temporary.text, file.text)) {
        char cause[256];
        SDL_strlcpy(cause, SDL_GetError(), sizeof cause);
        SDL_RemovePath(temporary.text);
        return SDL_SetError("%s", cause);
    }
    return coir_system_sync_folder(write->folder);
}

void coir_disk_save(coir_disk_write *write)
{
    write->kept_aside.code = write->failure.code = COIR_ERROR_NONE;
    intptr_t lock = 0;
    bool locked = check_length(write->folder) && create_folder(write->folder) && lock_folder(write->folder, &lock);
    if (!locked || !replace_save(write)) {
        note(&write->failure, COIR_ERROR_FILE, "cannot save the game's data (%s): %s", SDL_GetError(), write->folder);
    }
    if (locked) {
        coir_system_unlock(lock);
    }
}

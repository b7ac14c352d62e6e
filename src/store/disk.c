#include "store/disk.h"

#include "base/error.h"
#include "store/merge.h"
#include "store/store.h"
#include "store/system.h"

#include <SDL3/SDL.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_NAME_LENGTH = 32,
    MAX_KEPT = 9999,
    LOCK_TRIES = 1000,
    LOCK_PAUSE_MS = 3,
};

typedef struct path {
    char text[COIR_SAVE_PATH_SIZE];
} path;

/* The save or its backup, as it was found. */
typedef struct save_file {
    path target;     /* where it really is, if its name is a link */
    path temporary;  /* beside that, since a rename cannot cross disks */
    coir_error code; /* COIR_ERROR_FILE if it could not be read; else as from coir_save_check */
    const char *cause;
    uint8_t *bytes; /* null unless it is a whole save; free it with SDL_free */
    size_t size;
} save_file;

COIR_PRINTF(3, 4) static void note(coir_problem *problem, coir_error code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(problem->message, sizeof problem->message, format, arguments);
    va_end(arguments);
    problem->code = code;
}

static const char *join(path *joined, const char *folder, const char *name)
{
    (void)snprintf(joined->text, sizeof joined->text, "%s/%s", folder, name);
    return joined->text;
}

static path folder_of(path file)
{
    char *end = file.text + strlen(file.text);
    while (end > file.text + 1 && *end != '/' && *end != '\\') {
        end--;
    }
    *end = '\0';
    return file;
}

/* ---- Reading ---- */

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

static bool locate(save_file *file, const char *folder, const char *name)
{
    path named;
    join(&named, folder, name);
    join(&file->temporary, folder, "save.new");
    file->target = named;
    if (!coir_system_follow_links(file->target.text)) {
        return false;
    }
    if (strcmp(file->target.text, named.text) == 0) {
        return true;
    }

    /* A link to a drive that is not plugged in must not look like a game that has never saved. */
    if (coir_system_absent(folder_of(file->target).text)) {
        return SDL_SetError("it is a link into a folder that is not there");
    }
    file->temporary = file->target;
    return SDL_strlcat(file->temporary.text, ".new", COIR_SAVE_PATH_SIZE) < COIR_SAVE_PATH_SIZE ||
           SDL_SetError("the path is too long");
}

static void examine(save_file *file, const char *folder, const char *name)
{
    *file = (save_file){0};
    bool located = locate(file, folder, name);
    if (located && coir_system_absent(file->target.text)) {
        return;
    }
    file->bytes = located ? read_file(file->target.text, &file->size) : NULL;
    file->code = file->bytes ? coir_save_check(file->bytes, file->size, &file->cause) : COIR_ERROR_FILE;
    if (file->code != COIR_ERROR_NONE) {
        SDL_free(file->bytes);
        file->bytes = NULL;
    }
}

/* Gives `save` the backup's bytes, if its own are unusable. A save that was deleted stays deleted. */
static void find_save(coir_disk_sync *sync, save_file *save)
{
    examine(save, sync->folder, COIR_SAVE_NAME);
    if (save->code == COIR_ERROR_FILE) {
        note(&sync->damage, save->code, "cannot read the saved data (%s): %s", SDL_GetError(), save->target.text);
    } else if (save->code != COIR_ERROR_NONE) {
        note(&sync->damage, save->code, "%s %s", save->target.text, save->cause);
    } else {
        return;
    }
    save_file backup;
    examine(&backup, sync->folder, COIR_BACKUP_NAME);
    save->bytes = backup.bytes;
    save->size = backup.size;
    sync->restored = backup.bytes != NULL;
}

/* ---- Writing ---- */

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

/* Renames the temporary file into place if it was `written`, and otherwise removes what there is of it. */
static bool commit(bool written, const path *temporary, const path *target)
{
    if (written && coir_system_rename(temporary->text, target->text)) {
        return coir_system_sync_folder(folder_of(*target).text);
    }
    char cause[256];
    SDL_strlcpy(cause, SDL_GetError(), sizeof cause);
    SDL_RemovePath(temporary->text);
    return SDL_SetError("%s", cause);
}

static bool replace(const save_file *file, const uint8_t *bytes, size_t size)
{
    return commit(coir_system_write(file->temporary.text, bytes, size), &file->temporary, &file->target);
}

/* A copy and not a rename, so that a crash cannot leave what looks like a deleted save. */
static bool keep_unusable_save(coir_disk_sync *sync, const save_file *save)
{
    for (int number = 1; number <= MAX_KEPT; number++) {
        char name[MAX_NAME_LENGTH];
        (void)snprintf(name, sizeof name, "save.kept-%d.coir", number);
        path kept, temporary;
        if (!coir_system_absent(join(&kept, sync->folder, name))) {
            continue;
        }
        if (!commit(SDL_CopyFile(save->target.text, join(&temporary, sync->folder, "save.new")), &temporary, &kept)) {
            return false;
        }
        note(&sync->damage, save->code, "%s %s; it is kept as %s", save->target.text, save->cause, name);
        return true;
    }
    return SDL_SetError("%d unusable saves are kept there already", MAX_KEPT);
}

/* Whether what is in the save's place may be replaced. */
static bool prepare_to_replace(coir_disk_sync *sync, const save_file *save)
{
    if (save->code == COIR_ERROR_FILE) {
        return SDL_SetError("%s cannot be read, so it is not replaced", COIR_SAVE_NAME);
    }
    sync->unreadable = sync->unreadable && !coir_system_absent(save->target.text);
    if (sync->unreadable) {
        return SDL_SetError("%s could not be read when the game started, so it is not replaced", COIR_SAVE_NAME);
    }
    return save->code == COIR_ERROR_NONE || keep_unusable_save(sync, save);
}

/* A slot's name may be any text, so its folder cannot have it. It is written twice, so that one damaged line does not
 * hide the slot from a list. */
static bool write_slot_name(const coir_disk_sync *sync)
{
    char wanted[COIR_SLOT_FILE_SIZE + 1], found[COIR_SLOT_FILE_SIZE + 1];
    size_t size = (size_t)snprintf(wanted, sizeof wanted, "%s\n%s\n", sync->slot, sync->slot);
    save_file file;
    return locate(&file, sync->folder, COIR_SLOT_FILE_NAME) &&
           ((coir_system_read_start(file.target.text, found, sizeof found) == size && memcmp(found, wanted, size) == 0) ||
            replace(&file, (const uint8_t *)wanted, size));
}

static bool has_external_changes(const coir_disk_sync *sync, const save_file *save)
{
    return save->bytes && coir_save_stamp(save->bytes, save->size) != sync->stamp;
}

/* With the folder locked. */
static bool write_changes(coir_disk_sync *sync, const save_file *save)
{
    size_t size = 0;
    coir_save_records base = save->bytes ? coir_save_contents(save->bytes, save->size) : sync->unchanged;
    uint8_t *merged = prepare_to_replace(sync, save) ? coir_save_merge(base, sync->changed, &size) : NULL;
    if (!merged || (sync->slot && !write_slot_name(sync)) || !replace(save, merged, size)) {
        SDL_free(merged);
        return false;
    }

    /* The data is saved even if this fails, and the earlier backup then stays. */
    save_file backup;
    if (locate(&backup, sync->folder, COIR_BACKUP_NAME)) {
        replace(&backup, merged, size);
    }
    bool news = has_external_changes(sync, save);
    sync->stamp = coir_save_stamp(merged, size);
    sync->incoming = news ? merged : NULL;
    SDL_free(news ? NULL : merged);
    return true;
}

/* ---- Syncing ---- */

static bool check_folder(const char *folder)
{
    if (folder[0] == '\0') {
        return SDL_SetError("the user has no folder for it");
    }
    return strlen(folder) < COIR_SAVE_PATH_SIZE - MAX_NAME_LENGTH || SDL_SetError("the path is too long");
}

static bool save_changes(coir_disk_sync *sync)
{
    intptr_t lock = 0;
    if (!check_folder(sync->folder) || !create_folder(sync->folder) || !lock_folder(sync->folder, &lock)) {
        return false;
    }
    save_file save;
    find_save(sync, &save);
    bool written = write_changes(sync, &save);
    SDL_free(save.bytes);
    coir_system_unlock(lock);
    return written;
}

/* A save is replaced in one step, so reading it needs no lock. */
static void read_external_changes(coir_disk_sync *sync)
{
    intptr_t lock = 0;
    if (sync->wait_for_lock && lock_folder(sync->folder, &lock)) {
        coir_system_unlock(lock);
    }
    save_file save;
    find_save(sync, &save);

    /* Another copy of the game has deleted the slot, which is as if it had saved it empty. */
    if (sync->slot && save.code == COIR_ERROR_NONE && !save.bytes && sync->unchanged.begin != sync->unchanged.end) {
        save.bytes = coir_save_merge(sync->changed, sync->changed, &save.size);
    }

    /* A damaged save is repaired at once. If that fails, the file stays, and every write tries again first. */
    bool damaged = save.code != COIR_ERROR_NONE && save.code != COIR_ERROR_FILE;
    if (!(damaged && save_changes(sync)) && has_external_changes(sync, &save)) {
        sync->stamp = coir_save_stamp(save.bytes, save.size);
        sync->incoming = save.bytes;
        return;
    }
    SDL_free(save.bytes);
}

bool coir_disk_unused(const char *folder)
{
    path file;
    return check_folder(folder) && coir_system_absent(join(&file, folder, COIR_SAVE_NAME)) &&
           coir_system_absent(join(&file, folder, COIR_BACKUP_NAME));
}

void coir_disk_run(coir_disk_sync *sync)
{
    sync->incoming = NULL;
    sync->restored = false;
    sync->damage.code = sync->failure.code = COIR_ERROR_NONE;
    if (sync->changed.begin == sync->changed.end) {
        if (!sync->unreadable && check_folder(sync->folder)) {
            read_external_changes(sync);
        }
    } else if (!save_changes(sync)) {
        note(&sync->failure, COIR_ERROR_FILE, "cannot save the game's data (%s): %s", SDL_GetError(), sync->folder);
    }
}

bool coir_disk_delete(const char *folder)
{
    path file;
    intptr_t lock = 0;
    if (folder[0] == '\0' || coir_disk_unused(folder)) {
        return true;
    }
    if (!check_folder(folder) || !lock_folder(folder, &lock)) {
        return false;
    }

    /* A save that was deleted stays deleted, so the rest is only tidying. */
    bool deleted = coir_system_remove(join(&file, folder, COIR_SAVE_NAME));
    if (deleted) {
        coir_system_remove(join(&file, folder, COIR_BACKUP_NAME));
        coir_system_remove(join(&file, folder, COIR_SLOT_FILE_NAME));
        coir_system_remove(join(&file, folder, "save.new"));
        coir_system_sync_folder(folder);
    }
    coir_system_unlock(lock);
    if (deleted) {
        coir_system_remove(join(&file, folder, "save.lock"));
        coir_system_remove(folder);
    }
    return deleted;
}

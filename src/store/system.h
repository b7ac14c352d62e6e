/* What a safe save needs and SDL does not promise. As in SDL, a failure leaves its cause in SDL_GetError. */
#pragma once

#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_iostream.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COIR_SAVE_NAME "save.coir"
#define COIR_BACKUP_NAME "save.backup.coir"
#define COIR_SLOT_FILE_NAME "name.txt"

/* True only if nothing is there; false also if that cannot be told. */
bool coir_system_absent(const char *path);

enum {
    COIR_SAVE_PATH_SIZE = 4096
};

/* Replaces the path of a symbolic link with that of the file it leads to, which need not exist. */
bool coir_system_follow_links(char path[COIR_SAVE_PATH_SIZE]);

/* For reading. Null if it cannot be. */
SDL_IOStream *coir_system_open(const char *path);

/* Reads as much of a file as there is room for. Returns its size, which is 0 if it is missing or cannot be read. */
size_t coir_system_read_start(const char *path, char *text, size_t room);

/* Removes a file, or an empty folder. It need not exist. */
bool coir_system_remove(const char *path);

/* As SDL_EnumerateDirectory, but a folder that is not there is empty. */
bool coir_system_list(const char *folder, SDL_EnumerateDirectoryCallback visit, void *user);

/* Creates or empties the file, writes it, and waits until it is on the disk. */
bool coir_system_write(const char *path, const uint8_t *bytes, size_t size);

/* Renames in one step, in place of any file at `to`. */
bool coir_system_rename(const char *from, const char *to);

/* Waits until the names in the folder are on the disk. */
bool coir_system_sync_folder(const char *folder);

typedef enum coir_lock_result {
    COIR_LOCK_TAKEN,
    COIR_LOCK_BUSY,
    COIR_LOCK_FAILED,
} coir_lock_result;

/* Tries to lock the file at `path`, creating it. The system unlocks it if the process dies. */
coir_lock_result coir_system_lock(const char *path, intptr_t *lock);
void coir_system_unlock(intptr_t lock);

/* Tells a forked child from its parent. */
int64_t coir_system_process(void);

/* The files in a store's folder. The rule here is that only a whole save of a known version is
 * ever replaced; anything else in its place is copied aside first, or stops the write. */
#pragma once

#include "base/error.h"
#include "store/format.h"

/* An error that has yet to be reported, because it may have arisen on another thread. */
typedef struct coir_problem {
    coir_error code; /* COIR_ERROR_NONE if it did not arise */
    char message[COIR_MESSAGE_SIZE];
} coir_problem;

/* One sync with the disk. It writes this copy's changes, if there are any, over what is there, and brings back what
 * others have written. Loading is the same, with no data of its own. */
typedef struct coir_disk_sync {
    const char *folder; /* empty if the user has none */
    const char *slot;   /* its name, or null for the main store */
    coir_save_records changed, unchanged;
    uint64_t stamp;     /* of the save that `unchanged` came from, or 0; it becomes that of the result */
    bool wait_for_lock; /* wait for another copy's save, even with nothing to write */
    bool unreadable;    /* the save could not be loaded. It may be a good one, so it is not replaced until it has gone */

    uint8_t *incoming; /* the whole save, if it has more than this copy knows; free it with SDL_free */
    bool restored;     /* the save was unusable, and the backup was used */
    coir_problem damage, failure;
} coir_disk_sync;

/* Whether the folder has neither a save nor a backup. So one whose save was deleted, to reset the game, is not unused. */
bool coir_disk_unused(const char *folder);

/* For any thread: it reports nothing, and does not use Coir's allocator. */
void coir_disk_run(coir_disk_sync *sync);

/* Deletes a slot's save and its backup, and the folder if nothing else is in it. A failure leaves the save, and its cause
 * in SDL_GetError. */
bool coir_disk_delete(const char *folder);

/* When a table is written, and on which thread.
 *
 * The game's thread encodes a snapshot, and a worker that sees nothing else writes it. Room for
 * the snapshot is taken before the table grows, so saving never needs Coir's allocator. */
#pragma once

#include "store/disk.h"
#include "store/store.h"

#include <stdatomic.h>

typedef struct coir_saver {
    char *folder;   /* null if the data stays in memory */
    bool changed;   /* since the last snapshot, or that one was not written */
    double wait;    /* seconds until a changed table is written */
    double recheck; /* seconds until it looks again for another copy's changes; 0 for never */

    uint8_t *snapshot;
    size_t capacity;
    uint8_t *old_snapshot; /* an earlier snapshot that the worker is still reading */

    struct SDL_Thread *worker; /* until it is joined, `sync` is its own */
    atomic_bool worker_done;
    coir_disk_sync sync;

    uint64_t stamp;    /* of the save that the table has all of, or 0 */
    uint8_t *incoming; /* a save with another copy's changes, until they are merged; free it with SDL_free */
    uint64_t incoming_stamp;
    bool unreadable; /* as in `sync`, for the game's thread */
    coir_store_news news;
} coir_saver;

/* Takes a `saver` that is zeroed but for `sync.slot`, and loads `table`. Fails only if out of memory; close it even then. */
bool coir_saver_open(coir_saver *saver, const char *folder, coir_table *table);

/* Frees the saver. If it has ticked, flush it first. */
void coir_saver_close(coir_saver *saver);

/* Makes room for a table that encodes to `size` bytes. */
bool coir_saver_reserve(coir_saver *saver, size_t size);

void coir_saver_note_change(coir_saver *saver, coir_entry *entry);
void coir_saver_tick(coir_saver *saver, coir_table *table, double dt);
bool coir_saver_flush(coir_saver *saver, coir_table *table);

/* Looks for another copy's changes now, and once more a little later. */
void coir_saver_refresh(coir_saver *saver, coir_table *table);

/* Waits for the save that is under way, if there is one. */
void coir_saver_wait(coir_saver *saver, coir_table *table);

/* After that, when the files have been deleted and the table emptied. */
void coir_saver_forget(coir_saver *saver);

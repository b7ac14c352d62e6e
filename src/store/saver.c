#include "store/saver.h"

#include "base/error.h"
#include "base/memory.h"

#include <SDL3/SDL_thread.h>

/* The first counts from the earliest unsaved change, so later ones cannot delay the save. */
static const double save_seconds = 1;
static const double retry_seconds = 10;

/* Two copies learn of a change of focus at the same moment, and the one that lost it needs this long to start its save. */
static const double recheck_seconds = 0.25;

/* ---- Snapshots ---- */

bool coir_saver_reserve(coir_saver *saver, size_t size)
{
    if (!saver->folder || size <= saver->capacity) {
        return true;
    }
    size_t capacity = size + size / 4 + 256;
    uint8_t *snapshot = coir_realloc(NULL, capacity);
    if (!snapshot) {
        return false;
    }
    if (saver->worker && !saver->old_snapshot) {
        saver->old_snapshot = saver->snapshot;
    } else {
        coir_free(saver->snapshot);
    }
    saver->snapshot = snapshot;
    saver->capacity = capacity;
    return true;
}

static uint8_t *copy_entries(uint8_t *end, coir_table *table, coir_save_state state, coir_save_state next_state)
{
    for (uint32_t i = 0; i < table->slot_count; i++) {
#ifdef __GNUC__
        /* This runs in a frame, and would otherwise wait for memory at each block. */
        __builtin_prefetch(table->slots[(i + 32) & (table->slot_count - 1)].block);
#endif
        coir_entry *entry = &table->slots[i];
        if (entry->block && entry->save_state == state) {
            end = coir_save_write_record(end, coir_entry_key(entry), coir_entry_value(entry));
            entry->save_state = (uint8_t)next_state;
        }
    }
    return end;
}

/* The unchanged entries are needed only if the file has gone or is damaged, which the worker is the first to see. */
static void take_snapshot(coir_saver *saver, coir_table *table, bool wait_for_lock)
{
    uint8_t *middle = copy_entries(saver->snapshot, table, COIR_ENTRY_SAVED, COIR_ENTRY_SAVED);
    uint8_t *end = copy_entries(middle, table, COIR_ENTRY_DIRTY, COIR_ENTRY_SAVING);
    saver->sync.unchanged = (coir_save_records){saver->snapshot, middle};
    saver->sync.changed = (coir_save_records){middle, end};
    saver->sync.stamp = saver->stamp;
    saver->sync.wait_for_lock = wait_for_lock;
    saver->changed = false;
}

/* ---- After a sync with the disk ---- */

static void update_save_states(coir_table *table, bool written)
{
    for (uint32_t i = 0; i < table->slot_count; i++) {
        coir_entry *entry = &table->slots[i];
        while (written && entry->save_state == COIR_ENTRY_SAVING && entry->type == COIR_SAVED_REMOVED) {
            coir_free(coir_table_remove(table, entry));
        }
        if (entry->save_state == COIR_ENTRY_SAVING) {
            entry->save_state = written ? COIR_ENTRY_SAVED : COIR_ENTRY_DIRTY;
        }
    }
}

static void report(const coir_disk_sync *sync)
{
    if (sync->damage.code != COIR_ERROR_NONE) {
        coir_fail(sync->damage.code, "%s%s", sync->damage.message, sync->restored ? "; its backup is used" : "");
    }
    if (sync->failure.code != COIR_ERROR_NONE) {
        coir_fail(sync->failure.code, "%s", sync->failure.message);
    }
}

/* Returns whether every change in the snapshot was written. */
static bool finish_sync(coir_saver *saver, coir_table *table)
{
    const coir_disk_sync *sync = &saver->sync;
    bool written = sync->failure.code == COIR_ERROR_NONE;
    update_save_states(table, written);
    saver->unreadable = sync->unreadable;
    if (!written) {
        saver->changed = saver->news.failed = true;
        saver->wait = retry_seconds;
    } else if (sync->incoming || sync->changed.begin != sync->changed.end) {
        /* What was waiting to be merged is older than this. */
        SDL_free(saver->incoming);
        saver->incoming = sync->incoming;
        saver->incoming_stamp = sync->stamp;
        saver->stamp = sync->incoming ? 0 : sync->stamp;
    }
    report(sync);
    return written;
}

/* ---- Opening and closing ---- */

bool coir_saver_open(coir_saver *saver, const char *folder, coir_table *table)
{
    if (!folder) {
        return true;
    }
    coir_disk_sync *sync = &saver->sync;
    sync->folder = saver->folder = coir_string_copy(folder);
    if (!saver->folder) {
        return false;
    }
    coir_disk_run(sync);
    report(sync);
    saver->stamp = sync->stamp;
    saver->news.restored = sync->restored;
    saver->news.lost = sync->damage.code != COIR_ERROR_NONE && !sync->restored;
    saver->unreadable = sync->unreadable = saver->news.lost && sync->damage.code == COIR_ERROR_FILE;

    bool loaded = !sync->incoming || coir_save_decode(table, sync->incoming);
    SDL_free(sync->incoming);
    return loaded && coir_saver_reserve(saver, coir_save_size(table->count, table->content_size));
}

void coir_saver_close(coir_saver *saver)
{
    SDL_free(saver->incoming);
    coir_free(saver->snapshot);
    coir_free(saver->folder);
}

void coir_saver_forget(coir_saver *saver)
{
    SDL_free(saver->incoming);
    saver->incoming = NULL;
    saver->stamp = 0;
    saver->changed = saver->unreadable = saver->sync.unreadable = false;
    saver->news = (coir_store_news){0};
}

/* ---- When ---- */

void coir_saver_note_change(coir_saver *saver, coir_entry *entry)
{
    if (!saver->folder) {
        return;
    }
    entry->save_state = COIR_ENTRY_DIRTY;
    if (!saver->changed) {
        saver->changed = true;
        saver->wait = save_seconds;
    }
}

static int SDLCALL work(void *user)
{
    coir_saver *saver = user;
    coir_disk_run(&saver->sync);
    atomic_store(&saver->worker_done, true);
    return 0;
}

void coir_saver_wait(coir_saver *saver, coir_table *table)
{
    if (saver->worker) {
        SDL_WaitThread(saver->worker, NULL);
        saver->worker = NULL;
        coir_free(saver->old_snapshot);
        saver->old_snapshot = NULL;
        finish_sync(saver, table);
    }
}

static bool sync_now(coir_saver *saver, coir_table *table)
{
    take_snapshot(saver, table, true);
    coir_disk_run(&saver->sync);
    return finish_sync(saver, table);
}

void coir_saver_tick(coir_saver *saver, coir_table *table, double dt)
{
    if (saver->changed && dt > 0) {
        saver->wait -= dt;
    }
    if (atomic_load(&saver->worker_done)) {
        coir_saver_wait(saver, table);
    }
    if (saver->worker) {
        return;
    }
    bool recheck_due = saver->recheck > 0 && saver->recheck <= dt;
    saver->recheck = saver->recheck > dt ? saver->recheck - dt : 0;
    if (!recheck_due && !(saver->changed && saver->wait <= 0)) {
        return;
    }

    take_snapshot(saver, table, true);
    atomic_store(&saver->worker_done, false);
    saver->worker = SDL_CreateThread(work, "coir save", saver);
    if (!saver->worker) {
        /* A build for the web has no threads. */
        coir_disk_run(&saver->sync);
        finish_sync(saver, table);
    }
}

bool coir_saver_flush(coir_saver *saver, coir_table *table)
{
    coir_saver_wait(saver, table);
    return !saver->changed || sync_now(saver, table);
}

void coir_saver_refresh(coir_saver *saver, coir_table *table)
{
    if (saver->folder) {
        coir_saver_wait(saver, table);
        sync_now(saver, table);
        saver->recheck = recheck_seconds;
    }
}

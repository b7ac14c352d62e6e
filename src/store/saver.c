#include "store/saver.h"

#include "base/memory.h"
#include "store/format.h"

#include <SDL3/SDL_thread.h>

/* The first counts from the earliest unsaved change, so later ones cannot put the save off. */
static const double save_seconds = 1;
static const double retry_seconds = 10;

bool coir_saver_open(coir_saver *saver, const char *folder, coir_table *table)
{
    if (!folder) {
        return true;
    }
    saver->write.folder = saver->folder = coir_string_copy(folder);
    return saver->folder && coir_disk_load(folder, table, &saver->write.unread) &&
           coir_saver_reserve(saver, coir_save_size(table->count, table->content_size));
}

void coir_saver_close(coir_saver *saver)
{
    coir_free(saver->snapshot);
    coir_free(saver->folder);
}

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
    if (saver->worker && !saver->outgrown) {
        saver->outgrown = saver->snapshot;
    } else {
        coir_free(saver->snapshot);
    }
    saver->snapshot = snapshot;
    saver->capacity = capacity;
    return true;
}

void coir_saver_note_change(coir_saver *saver)
{
    if (saver->folder && !saver->changed) {
        saver->changed = true;
        saver->wait = save_seconds;
    }
}

static void take_snapshot(coir_saver *saver, const coir_table *table)
{
    saver->write.bytes = saver->snapshot;
    saver->write.size = coir_save_encode(table, saver->snapshot);
    saver->changed = false;
}

static int SDLCALL work(void *user)
{
    coir_saver *saver = user;
    coir_disk_save(&saver->write);
    atomic_store(&saver->worker_done, true);
    return 0;
}

static void join_worker(coir_saver *saver)
{
    SDL_WaitThread(saver->worker, NULL);
    saver->worker = NULL;
    coir_free(saver->outgrown);
    saver->outgrown = NULL;
}

/* Reports how the last write went, and returns whether it succeeded. */
static bool conclude(coir_saver *saver)
{
    coir_problem_report(&saver->write.kept_aside);
    coir_problem_report(&saver->write.failure);
    if (saver->write.failure.code == COIR_ERROR_NONE) {
        return true;
    }
    saver->changed = true;
    saver->wait = retry_seconds;
    return false;
}

void coir_saver_tick(coir_saver *saver, const coir_table *table, double dt)
{
    if (saver->changed && dt > 0) {
        saver->wait -= dt;
    }
    if (saver->worker && atomic_load(&saver->worker_done)) {
        join_worker(saver);
        conclude(saver);
    }
    if (!saver->changed || saver->wait > 0 || saver->worker) {
        return;
    }

    take_snapshot(saver, table);
    atomic_store(&saver->worker_done, false);
    saver->worker = SDL_CreateThread(work, "coir save", saver);
    if (!saver->worker) {
        /* A build for the web has no threads. */
        coir_disk_save(&saver->write);
        conclude(saver);
    }
}

bool coir_saver_flush(coir_saver *saver, const coir_table *table)
{
    if (saver->worker) {
        join_worker(saver);
        conclude(saver);
    }
    if (!saver->changed) {
        return true;
    }
    take_snapshot(saver, table);
    coir_disk_save(&saver->write);
    return conclude(saver);
}

#include "director/queue.h"

#include <SDL3/SDL_cpuinfo.h>
#include <SDL3/SDL_timer.h>

/* One frame's share of the work. It always gets one file, however large. */
enum {
    FRAME_WEIGHT = 8 << 20,
    FRAME_FILES = 64,
    FRAME_READING_NS = 8 * SDL_NS_PER_MS, /* with no threads */
};

/* The caller holds the lock, which this lets go of meanwhile. */
static void read_next(coir_queue *queue)
{
    coir_parcel *parcel = queue->unread;
    queue->unread = parcel->next;
    parcel->state = COIR_PARCEL_READING;
    SDL_UnlockMutex(queue->lock);
    coir_parcel_read(parcel);
    SDL_LockMutex(queue->lock);

    if (parcel->state == COIR_PARCEL_ABANDONED) {
        SDL_UnlockMutex(queue->lock);
        coir_parcel_free(parcel);
        SDL_LockMutex(queue->lock);
    } else {
        parcel->state = COIR_PARCEL_READ;
        queue->weight += parcel->weight;
        SDL_BroadcastCondition(queue->changed);
    }
}

static int SDLCALL work(void *user)
{
    coir_queue *queue = user;
    SDL_LockMutex(queue->lock);
    while (!queue->closing) {
        if (queue->unread && queue->weight < COIR_READ_AHEAD) {
            read_next(queue);
        } else {
            SDL_WaitCondition(queue->changed, queue->lock);
        }
    }
    SDL_UnlockMutex(queue->lock);
    return 0;
}

void coir_queue_open(coir_queue *queue)
{
    /* SDL ignores a null lock or condition. */
    *queue = (coir_queue){.lock = SDL_CreateMutex(), .changed = SDL_CreateCondition()};
    int wanted = SDL_clamp(SDL_GetNumLogicalCPUCores() - 1, 1, COIR_MAX_WORKERS);
    while (queue->lock && queue->changed && queue->worker_count < wanted) {
        SDL_Thread *worker = SDL_CreateThread(work, "coir load", queue);
        if (!worker) {
            break;
        }
        queue->workers[queue->worker_count++] = worker;
    }
}

static void unlock_and_wake(coir_queue *queue)
{
    SDL_BroadcastCondition(queue->changed);
    SDL_UnlockMutex(queue->lock);
}

void coir_queue_close(coir_queue *queue)
{
    SDL_LockMutex(queue->lock);
    queue->closing = true;
    unlock_and_wake(queue);
    for (int i = 0; i < queue->worker_count; i++) {
        SDL_WaitThread(queue->workers[i], NULL);
    }
    SDL_DestroyCondition(queue->changed);
    SDL_DestroyMutex(queue->lock);
}

void coir_queue_append(coir_queue *queue, coir_parcel *first, coir_parcel *last)
{
    SDL_LockMutex(queue->lock);
    *(queue->first ? &queue->last->next : &queue->first) = first;
    queue->last = last;
    queue->unread = queue->unread ? queue->unread : first;
    unlock_and_wake(queue);
}

uint32_t coir_queue_ready(coir_queue *queue)
{
    uint64_t deadline = SDL_GetTicksNS() + FRAME_READING_NS;
    uint32_t count = 0;
    size_t weight = 0;
    SDL_LockMutex(queue->lock);
    for (coir_parcel *parcel = queue->first; parcel && count < FRAME_FILES && weight < FRAME_WEIGHT;
         parcel = parcel->next) {
        if (queue->worker_count == 0 && parcel == queue->unread && (count == 0 || SDL_GetTicksNS() < deadline)) {
            read_next(queue);
        }
        if (parcel->state != COIR_PARCEL_READ) {
            break;
        }
        weight += parcel->weight;
        count++;
    }
    SDL_UnlockMutex(queue->lock);
    return count;
}

coir_parcel *coir_queue_take(coir_queue *queue)
{
    coir_parcel *parcel = queue->first;
    SDL_LockMutex(queue->lock);
    if (parcel == queue->unread) {
        read_next(queue);
    }
    while (parcel->state != COIR_PARCEL_READ) {
        SDL_WaitCondition(queue->changed, queue->lock);
    }
    queue->first = parcel->next;
    queue->weight -= parcel->weight;
    unlock_and_wake(queue);
    return parcel;
}

void coir_queue_discard(coir_queue *queue, uint32_t load)
{
    coir_parcel *unwanted = NULL;
    SDL_LockMutex(queue->lock);
    for (coir_parcel **link = &queue->first; *link;) {
        coir_parcel *parcel = *link;
        if (parcel->load != load) {
            queue->last = parcel;
            link = &parcel->next;
            continue;
        }

        *link = parcel->next;
        queue->unread = queue->unread == parcel ? parcel->next : queue->unread;
        if (parcel->state == COIR_PARCEL_READING) {
            parcel->state = COIR_PARCEL_ABANDONED;
        } else {
            queue->weight -= parcel->weight;
            parcel->next = unwanted;
            unwanted = parcel;
        }
    }
    unlock_and_wake(queue);
    coir_parcel_free_chain(unwanted);
}

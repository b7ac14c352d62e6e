#include "resource/load_queue.h"

#include "resource/loader.h"

#include <SDL3/SDL_cpuinfo.h>
#include <SDL3/SDL_timer.h>

/* One frame's share of the work. It always gets one file, however large. */
enum {
    FRAME_WEIGHT = 8 << 20,
    FRAME_FILES = 64,
    FRAME_READING_NS = 8 * SDL_NS_PER_MS, /* with no threads */
};

/* The caller holds the lock, which this releases while it reads. */
static void read_next(coir_queue *queue)
{
    coir_load_job *job = queue->unread;
    queue->unread = job->next;
    job->state = COIR_LOAD_JOB_READING;
    SDL_UnlockMutex(queue->lock);
    coir_load_job_read(job);
    SDL_LockMutex(queue->lock);

    if (job->state == COIR_LOAD_JOB_ABANDONED) {
        SDL_UnlockMutex(queue->lock);
        coir_load_job_free(job);
        SDL_LockMutex(queue->lock);
    } else {
        job->state = COIR_LOAD_JOB_READ;
        queue->weight += job->weight;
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
    int wanted = coir_loads_use_no_threads ? 0 : SDL_clamp(SDL_GetNumLogicalCPUCores() - 1, 1, COIR_MAX_WORKERS);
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

void coir_queue_append(coir_queue *queue, coir_load_job *first, coir_load_job *last)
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
    for (coir_load_job *job = queue->first; job && count < FRAME_FILES && weight < FRAME_WEIGHT; job = job->next) {
        if (queue->worker_count == 0 && job == queue->unread && (count == 0 || SDL_GetTicksNS() < deadline)) {
            read_next(queue);
        }
        if (job->state != COIR_LOAD_JOB_READ) {
            break;
        }
        weight += job->weight;
        count++;
    }
    SDL_UnlockMutex(queue->lock);
    return count;
}

coir_load_job *coir_queue_take(coir_queue *queue)
{
    coir_load_job *job = queue->first;
    SDL_LockMutex(queue->lock);
    if (job == queue->unread) {
        read_next(queue);
    }
    while (job->state != COIR_LOAD_JOB_READ) {
        SDL_WaitCondition(queue->changed, queue->lock);
    }
    queue->first = job->next;
    queue->weight -= job->weight;
    unlock_and_wake(queue);
    return job;
}

void coir_queue_discard(coir_queue *queue, uint32_t load)
{
    coir_load_job *unwanted = NULL;
    SDL_LockMutex(queue->lock);
    for (coir_load_job **link = &queue->first; *link;) {
        coir_load_job *job = *link;
        if (job->load != load) {
            queue->last = job;
            link = &job->next;
            continue;
        }

        *link = job->next;
        queue->unread = queue->unread == job ? job->next : queue->unread;
        if (job->state == COIR_LOAD_JOB_READING) {
            job->state = COIR_LOAD_JOB_ABANDONED;
        } else {
            queue->weight -= job->weight;
            job->next = unwanted;
            unwanted = job;
        }
    }
    unlock_and_wake(queue);
    coir_load_job_free_chain(unwanted);
}

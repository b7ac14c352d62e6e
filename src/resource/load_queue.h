/* The load jobs that have yet to arrive, in order, and the threads that read them. Only the game's thread
 * adds and removes them, so it may follow the links without the lock. */
#pragma once

#include "resource/load_job.h"

#include <SDL3/SDL_mutex.h>
#include <SDL3/SDL_thread.h>

enum {
    COIR_MAX_WORKERS = 4
};

typedef struct coir_queue {
    coir_load_job *first, *last;
    coir_load_job *unread; /* the first that no thread has started */
    size_t weight;         /* of those that have been read */
    bool closing;

    SDL_Mutex *lock;
    SDL_Condition *changed;
    SDL_Thread *workers[COIR_MAX_WORKERS];
    int worker_count; /* zero on a platform with no threads */
} coir_queue;

/* It cannot fail: without threads, the game's own does the reading. */
void coir_queue_open(coir_queue *queue);

/* For one that is empty. It waits for any abandoned file to be read. */
void coir_queue_close(coir_queue *queue);

/* Takes a chain of load jobs. */
void coir_queue_append(coir_queue *queue, coir_load_job *first, coir_load_job *last);

/* How many at the front have been read, up to as many as one frame should deliver. */
uint32_t coir_queue_ready(coir_queue *queue);

/* Removes the first, which there must be, once it has been read. */
coir_load_job *coir_queue_take(coir_queue *queue);

/* Frees the load jobs of one load, without waiting for any. */
void coir_queue_discard(coir_queue *queue, uint32_t load);

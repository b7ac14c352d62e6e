/* One file of a background load. It is read on any thread, and then delivered on the game's. */
#pragma once

#include "resource/cache.h"

typedef enum coir_load_job_state {
    COIR_LOAD_JOB_WAITING,
    COIR_LOAD_JOB_READING,
    COIR_LOAD_JOB_READ,
    COIR_LOAD_JOB_ABANDONED, /* cancelled while it was being read, so its reader frees it */
} coir_load_job_state;

/* Which of a load's lists a file is in. */
typedef enum coir_load_list {
    COIR_LIST_ANY,
    COIR_LIST_MUSIC,
    COIR_LIST_DATA,
    COIR_LIST_COUNT,
} coir_load_list;

enum {
    COIR_READ_AHEAD = 256 << 20 /* the bytes of decoded files that may wait for the game, roughly */
};

typedef struct coir_load_job coir_load_job;
struct coir_load_job {
    coir_files files;
    char *path; /* null in a load of no files, which must still finish in some frame */
    coir_load_list list;
    uint32_t load; /* its index */
    bool due;      /* it arrives in this frame */

    /* These two are under the queue's lock. */
    coir_load_job *next;
    coir_load_job_state state;

    /* The result of reading: an error or a resource. */
    coir_error error;
    char *message;
    coir_string_list warnings;
    coir_resource *resource;
    size_t weight; /* the bytes that it holds, roughly */
};

/* `path` has been checked, or is null. */
coir_load_job *coir_load_job_create(const coir_files *files, const char *path, coir_load_list list);
void coir_load_job_free(coir_load_job *job);
void coir_load_job_free_chain(coir_load_job *first);

/* It touches only the load job, and saves what it would log for later. */
void coir_load_job_read(coir_load_job *job);

/* Logs that, and puts what was read into the cache. The only code of the game's that runs is its reader. */
bool coir_load_job_deliver(coir_load_job *job, coir_context *context);

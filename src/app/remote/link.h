/* One worker, as the process with the window sees it. It has at most one order at a time. */
#pragma once

#include "app/remote/process.h"
#include "app/remote/remote.h"

typedef struct coir_bytes {
    uint8_t *bytes;
    uint32_t size, capacity;
} coir_bytes;

typedef struct coir_worker_link {
    coir_process process;
    bool busy; /* it has yet to greet, or to answer */
    bool greeted, started, primed;
    bool forked; /* or started cold, either of which a game may not bear */
    bool dead;
    bool hung; /* and was killed for that */
    int exit_status;
    int64_t goal; /* of a spare */
    double heard; /* when it last spoke, or was given an order */
    coir_worker_answer answer;

    /* From its notes. The first two are texts, if they are not empty. */
    coir_bytes failure, title, tape, saves;
} coir_worker_link;

/* The window that pictures are for. */
void coir_link_use_window(const coir_window *shown);

/* The size of its pictures. */
SDL_Point coir_link_picture_size(void);

/* As coir_process_spawn. Null on failure, with the cause in SDL_GetError. */
coir_worker_link *coir_link_spawn(const coir_process *like);

/* A copy of one that is not busy, and whose answer says that it forks. Null on failure. */
coir_worker_link *coir_link_fork(coir_worker_link *original);

/* Kills it, and leaves `*link` null. Null is ignored. */
void coir_link_drop(coir_worker_link **link);

/* These do nothing to one that is dead. The first returns at once, and the second when it has answered. */
void coir_link_send(coir_worker_link *link, coir_order order, const void *bytes, size_t size);
void coir_link_call(coir_worker_link *link, coir_order order, const void *bytes, size_t size);

/* For one that has greeted. It returns at once. */
void coir_link_start(coir_worker_link *link, const coir_playback *source, bool quiet, bool cold);

/* Takes in what it has said, waiting a little if it has said nothing. Returns whether it is no longer busy. */
bool coir_link_poll(coir_worker_link *link, double seconds);

/* Gives one that has been started its next order on the way to `goal`, once it is free. It has arrived if it is there or
 * further, or if its replay has ended. */
coir_remote_result coir_link_run(coir_worker_link *link, int64_t goal, int64_t quiet_until);

/* How one that is dead ended, as in "crashed (signal 11)". */
void coir_link_describe_death(const coir_worker_link *link, char *text, size_t size);

bool coir_bytes_add(coir_bytes *to, const void *bytes, size_t size);

static inline coir_blob coir_bytes_blob(const coir_bytes *bytes)
{
    return (coir_blob){bytes->bytes, bytes->size};
}

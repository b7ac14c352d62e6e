/* What workers need of the system. A worker never outlives the process that started it, however that ends, and nothing here
 * leaves a file behind. A failure leaves its cause in SDL_GetError. */
#pragma once

#include "app/remote/protocol.h"

#include <stddef.h>

/* Another process, and the channel to it. */
typedef struct coir_process {
    intptr_t id;
    intptr_t from, to;
} coir_process;

/* ---- In any process ---- */

/* First of all: notes the command line, the current folder and where the program is. Returns true in a worker, with the process
 * that started it as `parent`. */
bool coir_process_begin(coir_process *parent);

/* The path of the program's file. */
const char *coir_process_program(void);

/* Null if it cannot be made. */
coir_shared_memory *coir_process_shared(void);

/* The descriptor of a file with no name, which all the processes share, or -1. It gets the errors of a muted worker. */
int coir_process_log(void);

/* These wait until all is done, and fail if the other process has gone. */
bool coir_process_write(const coir_process *process, const void *bytes, size_t size);
bool coir_process_read(const coir_process *process, void *bytes, size_t size);

/* Returns whether there is something to read, or the other process has gone. */
bool coir_process_wait(const coir_process *process, double seconds);

/* ---- In the process with the window ---- */

/* Lets a linker replace the program's file from now on, which Windows does not while that runs. */
void coir_process_release_program(void);

/* Starts the program that is now in the file. Where the system can, it starts instead the one that `like` runs, unless that is
 * null. An id of 0 is this process. */
bool coir_process_spawn(coir_process *process, const coir_process *like);

/* Kills it, and does not wait. */
void coir_process_kill(coir_process *process);

/* For one that has gone or is about to. Returns its exit status, as a shell gives it. */
int coir_process_join(coir_process *process);

/* Waits for those that were killed. */
void coir_process_join_all(void);

/* ---- Forking, which only Linux does ---- */

#ifdef __linux__
#define COIR_CAN_FORK true
#else
#define COIR_CAN_FORK false
#endif

/* Whether this process has only one thread. */
bool coir_process_is_alone(void);

/* After COIR_ORDER_FORK: sends `original` the channel for its copy. The copy's id is not known until it answers. */
bool coir_process_offer_channel(const coir_process *original, coir_process *copy);

/* The worker's half. Returns true in the copy, whose `parent` is then the new channel. */
bool coir_process_fork(coir_process *parent);

/* ---- Under a debugger or after a crash, but not on Windows ---- */

bool coir_process_is_debugged(void);

/* Replaces this process with a new start of the program, which gets the parts, joined, from coir_process_inheritance. It
 * allocates nothing unless it fails. */
bool coir_process_replace(const void *const *parts, const size_t *sizes, int count, bool rebuilt);

/* Null, unless this is such a start. It is never freed. */
const uint8_t *coir_process_inheritance(size_t *size);

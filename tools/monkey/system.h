/* What the monkey needs to know of a game's process, and SDL does not tell. */
#pragma once

#include <SDL3/SDL_process.h>

#include <stdbool.h>
#include <stdint.h>

/* Makes the games end with this command however it ends, where the system can, and has signals interrupt it. */
void coir_monkey_guard(void);

/* Whether a signal has asked the command to stop. */
bool coir_monkey_interrupted(void);

/* Makes writes to a process's input wait until they are whole. */
void coir_pipe_make_blocking(SDL_IOStream *pipe);

/* Reads from a process's output. Returns the count of bytes, 0 if none came in time, or -1 if it is closed. */
long coir_pipe_read(SDL_IOStream *pipe, uint8_t *bytes, size_t room, int milliseconds);

/* Zero for what is not known. */
typedef struct coir_usage {
    double cpu_seconds;
    uint64_t memory; /* in bytes, without the files that are mapped */
    bool runnable;   /* it is running, or waits only for a core or a disk */
} coir_usage;

coir_usage coir_usage_of(int64_t process);

/* Copies memory from a child process. False where the system does not allow that. */
bool coir_peek(int64_t process, uint64_t address, uint8_t *bytes, size_t size);

void coir_kill(int64_t process);

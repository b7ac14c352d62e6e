/* Which public call is running on this thread, so that an error can name it. */
#pragma once

#include <stddef.h>

/* Null while the game's own code runs. */
extern _Thread_local const char *coir_current_call;

/* The engine's own use of a public call keeps the name of the one that the game made. */
static inline const char *coir_call_enter(const char *name)
{
    const char *outer = coir_current_call;
    coir_current_call = outer ? outer : name;
    return outer;
}

static inline void coir_call_leave(const char *const *outer)
{
    coir_current_call = *outer;
}

/* COIR_API_CALL begins every public call that can fail, and lasts to the end of its block. COIR_UNNAMED_CALLS is for a
 * program of Coir's own, whose messages are read by players. MSVC cannot act at the end of a block, so it names no call. */
#if defined(__GNUC__) || defined(__clang__)
#define COIR_NAME_CALLS(name)                                                                                              \
    __attribute__((cleanup(coir_call_leave), unused)) const char *const outer_call = coir_call_enter(name)
#else
#define COIR_NAME_CALLS(name) (void)0
#endif
#define COIR_API_CALL COIR_NAME_CALLS(__func__)
#define COIR_UNNAMED_CALLS COIR_NAME_CALLS("")

/* Runs a statement that calls the game's code, whose calls then have their own names. */
#define COIR_CALLBACK(...)                                                                                                 \
    do {                                                                                                                   \
        const char *const calling = coir_current_call;                                                                     \
        coir_current_call = NULL;                                                                                          \
        __VA_ARGS__;                                                                                                       \
        coir_current_call = calling;                                                                                       \
    } while (0)

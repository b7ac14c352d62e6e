/* A fault that the monkey has found, and how two are told apart. */
#pragma once

#include "base/error.h"

typedef enum coir_fault_kind {
    COIR_FAULT_NONE,
    COIR_FAULT_CRASH,
    COIR_FAULT_HANG,
    COIR_FAULT_ERROR,
    COIR_FAULT_DIVERGED,
    COIR_FAULT_TROUBLE, /* not the game's fault: the monkey cannot go on */
} coir_fault_kind;

enum {
    COIR_OUTPUT_SIZE = 16 << 10
};

typedef struct coir_fault {
    coir_fault_kind kind;
    uint64_t identity; /* equal for the same fault in another run */
    uint64_t frame;    /* at which a replay diverged, or 0 */
    char text[COIR_MESSAGE_SIZE];
    char output[COIR_OUTPUT_SIZE]; /* the end of the game's standard error */
} coir_fault;

/* These keep a fault that is there already. */
COIR_PRINTF(4, 5) void coir_fault_set(coir_fault *fault, coir_fault_kind kind, uint64_t identity, const char *format, ...);
void coir_fault_set_error(coir_fault *fault, const char *message);

/* Reads the end of the file into the fault's `output`, and takes a sanitizer's report in it for a crash. */
void coir_fault_read_output(coir_fault *fault, const char *path);

static inline bool coir_fault_same(const coir_fault *a, const coir_fault *b)
{
    return a->kind == b->kind && a->identity == b->identity;
}

/* What a recording says, as records, and those as bytes. docs/replay-format.md describes them. */
#pragma once

#include "director/replay_hook.h"

#include <stddef.h>

enum {
    COIR_MAX_ARGUMENTS = 1 << 16 /* with the first, which the game's id stands for */
};

/* These numbers are in players' files. */
typedef enum coir_record_kind {
    /* Only before the start. */
    COIR_RECORD_GAME = 1,
    COIR_RECORD_ARGUMENT,
    COIR_RECORD_SEED,
    COIR_RECORD_SAVED_DATA, /* all of it, in version 1 */
    COIR_RECORD_SUSPENDS,   /* when it is inactive */
    COIR_RECORD_START,

    /* Only after it. */
    COIR_RECORD_STEP,  /* the dt of the frames from here on */
    COIR_RECORD_LOADS, /* those that complete in the next frame */
    COIR_RECORD_FRAME,
    COIR_RECORD_IDLE,
    COIR_RECORD_END,
    COIR_RECORD_SAVED_VALUE,    /* that the game read in the host call before, or the host since */
    COIR_RECORD_SAVED_OUTDATED, /* a key whose value another copy of the game has changed */
    COIR_RECORD_RESULT,         /* of a call in the host call before */

    /* Only before it, in a recording that was upgraded from version 1. */
    COIR_RECORD_SEPARATE_CLOCKS,

    COIR_RECORD_CHECK = 16, /* in the file, with its parts added */

    /* Anywhere. */
    COIR_RECORD_LOOP_CONTROL = 24,
    COIR_RECORD_DESIGN,     /* only before the start */
    COIR_RECORD_SAVED_SLOT, /* that the saved values from here on belong to; empty for the main store */
    COIR_RECORD_EVENT = 32, /* in the file, with the number of its type added */
} coir_record_kind;

/* What a host may set on a director between frames. */
typedef struct coir_loop_control {
    int status;
    bool paused, stopped, fullscreen;
    double time_scale, fps;
} coir_loop_control;

/* What the director's desc said about drawing. */
typedef struct coir_design {
    int width, height;
    coir_fit fit;
    coir_filter filter;
    coir_color background;
} coir_design;

/* The game's state after a frame. A part is zero, and left out of the file, if it has not changed. */
typedef struct coir_check {
    uint16_t nodes, own;
    uint64_t draws; /* of random numbers */
} coir_check;

typedef struct coir_blob {
    const uint8_t *bytes;
    size_t size;
} coir_blob;

typedef struct coir_record {
    coir_record_kind kind;
    union {
        const char *text;
        uint64_t seed;
        coir_blob saved;
        struct {
            coir_table_key key;
            coir_saved_value value;
        } entry;
        coir_result result;
        double dt;
        uint32_t loads;
        coir_check check;
        coir_loop_control loop_control;
        coir_design design;
        coir_event event;
    };
} coir_record;

/* What the records so far leave for the next, which is written as a change from it. It starts as zero. */
typedef struct coir_record_memory {
    uint32_t x, y; /* the bits of the last pointer's position */
    uint64_t time; /* of the last event that had one, in its steps */
} coir_record_memory;

/* The most bytes that the record can take. */
size_t coir_record_room(const coir_record *record);

/* Returns the bytes that it took. */
size_t coir_record_encode(coir_record_memory *memory, const coir_record *record, uint8_t *bytes);

typedef enum coir_decoded {
    COIR_DECODED,
    COIR_DECODED_SHORT, /* the bytes end inside the record */
    COIR_DECODED_NONSENSE,
} coir_decoded;

/* Takes a record off the front of `bytes`. Its text and data point into those. */
coir_decoded coir_record_decode(coir_record_memory *memory, coir_blob *bytes, coir_record *record);

/* Records in memory, one after another, with no blocks or checksums. A tape can be played as a recording can, or written to a
 * file later. It never leaves the processes of one run. */
#pragma once

#include "replay/records.h"

/* Zeroed, it is empty. */
typedef struct coir_tape {
    uint8_t *bytes;
    uint32_t size, capacity;
    coir_record_memory memory;
    bool full; /* it has reached 1 GiB, or memory ran out, so it takes nothing more */
} coir_tape;

void coir_tape_add(coir_tape *tape, const coir_record *record);
void coir_tape_free(coir_tape *tape);

static inline coir_blob coir_tape_blob(const coir_tape *tape)
{
    return (coir_blob){tape->bytes, tape->size};
}

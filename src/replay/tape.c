#include "replay/tape.h"

#include "base/memory.h"
#include "io/files.h"

void coir_tape_add(coir_tape *tape, const coir_record *record)
{
    size_t room = tape->size + coir_record_room(record);
    tape->full = tape->full || room > COIR_MAX_FILE_SIZE || !COIR_RESERVE(tape->bytes, tape->capacity, room);
    if (!tape->full) {
        tape->size += (uint32_t)coir_record_encode(&tape->memory, record, tape->bytes + tape->size);
    }
}

void coir_tape_free(coir_tape *tape)
{
    coir_free(tape->bytes);
    *tape = (coir_tape){0};
}

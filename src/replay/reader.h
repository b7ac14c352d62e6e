/* Reads the records of a file that is in memory, one block at a time. */
#pragma once

#include "replay/records.h"

typedef struct coir_reader {
    const char *name;
    coir_blob file;
    uint32_t version;
    size_t block_at, next_block_at;
    uint32_t header_sum;
    coir_record_memory memory;

    uint8_t *block; /* unpacked */
    uint32_t capacity;
    coir_blob left; /* of that */
    bool cut;       /* the file ends in this block, perhaps inside a record */
    bool failed;
} coir_reader;

/* The name and the bytes must outlast it. Free it even after a failure. */
bool coir_reader_open(coir_reader *reader, const char *name, coir_blob file);
void coir_reader_open_tape(coir_reader *reader, const char *name, coir_blob tape);
void coir_reader_free(coir_reader *reader);

/* False where the file is `cut`, and also if it has `failed`, with an error. What the record points
 * to lasts until the next call. */
bool coir_reader_next(coir_reader *reader, coir_record *record);

/* Fails the reader, for damage in the block that it is in. */
bool coir_reader_refuse(coir_reader *reader, const char *cause);

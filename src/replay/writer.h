/* Writes records to a file as play goes on. After a failure, which it reports once, it does nothing. */
#pragma once

#include "replay/mapping.h"
#include "replay/records.h"

#include <stdio.h>
#include <zlib.h>

enum {
    COIR_MAX_OPTIONAL_SIZE = 64 << 20
};

typedef struct coir_writer {
    char *path;
    FILE *file;    /* null once it is closed */
    bool replaces; /* the file was not empty when it was opened */
    bool begun;
    bool failed;
    bool optional; /* the game did not ask for this file: it has a lower limit, and a failure is only a warning */
    coir_record_memory memory;
    z_stream zlib;

    uint8_t *records; /* those of the open block */
    uint32_t size, capacity;
    uint32_t flushed; /* how much of that is in the file */

    uint8_t *packed;
    uint32_t packed_capacity;
    uint32_t block_at;              /* where the open block's header is */
    uint32_t header_sum, piece_sum; /* of the last sealed block's header, and of the pieces so far */

    uint32_t piece_at; /* where the next piece goes */
    coir_mapping mapping;
    bool unmapped; /* the open block's pieces take a write each */

    char buffer[24 << 10]; /* the file's: a block replaces its pieces in one write, so no crash leaves half of each */
} coir_writer;

/* Takes a zeroed `writer`. Free it even after a failure. A file that is there stays as it is until coir_writer_begin. */
bool coir_writer_open(coir_writer *writer, const char *path);
void coir_writer_free(coir_writer *writer);

void coir_writer_add(coir_writer *writer, const coir_record *record);

/* Replaces what the file held with all that was added so far. */
void coir_writer_begin(coir_writer *writer);

/* Hands all that was added to the system, which keeps it if the process dies. */
void coir_writer_flush(coir_writer *writer);

/* Adds the end, and closes the file. One that has not begun is left as it was. */
void coir_writer_finish(coir_writer *writer);

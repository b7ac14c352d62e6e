/* Writes a zip whose bytes depend only on the files in it. It takes the place of any old file only when it is whole. */
#pragma once

#include "buffer.h"

#include "io/files.h"

#include <SDL3/SDL_iostream.h>

/* The end of its name until then. */
#define COIR_ZIP_PARTIAL ".coir-partial"

typedef struct coir_zip_writer {
    const char *path;
    char partial[COIR_PATH_SIZE + sizeof COIR_ZIP_PARTIAL];
    SDL_IOStream *stream;
    uint64_t size;
    uint32_t count;
    coir_buffer list; /* the central directory */
} coir_zip_writer;

typedef enum coir_file_mode {
    COIR_MODE_PLAIN = 0100644,
    COIR_MODE_PROGRAM = 0100755,
} coir_file_mode;

/* After a failure there is nothing to close. */
bool coir_zip_writer_open(coir_zip_writer *zip, const char *path);

bool coir_zip_writer_add(coir_zip_writer *zip, const char *name, const void *bytes, size_t size, coir_file_mode mode);

/* Finishes the zip if it is `whole`, and otherwise deletes it. */
bool coir_zip_writer_close(coir_zip_writer *zip, bool whole);

/* Whether the file is a zip that this wrote. */
bool coir_zip_writer_made(const char *path);

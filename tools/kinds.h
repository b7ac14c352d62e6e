/* The kinds of asset that the command knows. To add one, give it a file, and name it here and in
 * the table in kinds.c. */
#pragma once

#include "io/files.h"

#include <string.h>

typedef struct coir_kind {
    const char *formats; /* a line of the help */
    bool (*recognise)(const uint8_t *bytes, size_t size);

    /* Reads the file with the engine's parser and prints its facts, `kind` first. If it fails, it
     * has printed nothing. */
    bool (*inspect)(const char *path, const uint8_t *bytes, size_t size);
} coir_kind;

extern const coir_kind coir_kind_atlas, coir_kind_audio, coir_kind_bmfont, coir_kind_face, coir_kind_image, coir_kind_map,
    coir_kind_particles, coir_kind_replay, coir_kind_save, coir_kind_zip;

/* In the order in which they are tried. Ends with null. */
extern const coir_kind *const coir_kinds[];

/* Reads a file that the shell named, and finds its kind. Close the asset unless this gives null. */
const coir_kind *coir_kind_open(const char *path, coir_asset *asset);

static inline bool coir_has_magic(const uint8_t *bytes, size_t size, const char *magic)
{
    return size >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

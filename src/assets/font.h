/* Outline fonts: TrueType, OpenType and collections of them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Of the first face in a file. Names are cut to fit, and are empty where the font gives none. */
typedef struct coir_face_facts {
    const char *format; /* "truetype", or "opentype" for CFF outlines */
    char family[128], style[128];
    int faces, glyphs, units_per_em;
} coir_face_facts;

/* By the first bytes alone. */
bool coir_face_recognise(const uint8_t *bytes, size_t size);

/* `name` only begins the message of a failure: COIR_ERROR_FORMAT, _UNSUPPORTED or _MEMORY. */
bool coir_face_describe(const char *name, const uint8_t *bytes, size_t size, coir_face_facts *facts);

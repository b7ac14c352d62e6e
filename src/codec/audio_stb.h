/* stb_vorbis, as a decoder of single Vorbis packets. */
#pragma once

#include "codec/audio_formats.h"

typedef struct stb_vorbis stb_vorbis;

typedef struct coir_vorbis {
    stb_vorbis *stb;
    char *arena; /* all of stb's memory, so that decoding needs no more */
    int arena_size;
    uint8_t *page;   /* what stb reads */
    uint8_t *packet; /* in `page`: where the caller puts a packet, of up to COIR_OGG_MAX_PACKET */
} coir_vorbis;

enum {
    COIR_VORBIS_ID_SIZE = 30
};

/* Makes `packet`. */
bool coir_vorbis_create(coir_vorbis *vorbis);
void coir_vorbis_destroy(coir_vorbis *vorbis);

/* Takes the identification header, and the setup header from `packet`. That one was found at `place`.
 * If `arena_size` is not zero, it is tried first. */
bool coir_vorbis_set_up(coir_vorbis *vorbis, const uint8_t *id, size_t setup_size, const coir_audio_file *file,
                        size_t place);

/* The size of a packet's window, from its first byte, or zero if it is not a packet of sound. */
int coir_vorbis_window(const coir_vorbis *vorbis, uint8_t first_byte);

/* Decodes `packet`. With `fresh`, it does not follow the last one, and the block begins at the middle
 * of its window. */
void coir_vorbis_decode(coir_vorbis *vorbis, size_t size, bool fresh, coir_audio_block *block);

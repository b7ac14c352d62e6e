/* Finds the frames of MPEG audio (ISO/IEC 11172-3), which has no signature. */
#pragma once

#include "codec/audio_formats.h"

typedef struct coir_mpeg_header {
    uint16_t size;   /* of the whole MPEG frame; zero if there is none */
    uint16_t frames; /* sample frames */
    uint16_t rate;
    uint8_t channels, layer;
    uint8_t padding;       /* the bytes of `size` that only keep the bit rate */
    uint8_t side_info_end; /* in layer 3, not counting a checksum */
} coir_mpeg_header;

typedef struct coir_mpeg_reader {
    const coir_audio_file *file;
    size_t place;     /* after the last frame found */
    size_t free_size; /* of a frame that states no bit rate, without padding; zero if the file's frames state one */
} coir_mpeg_reader;

coir_mpeg_reader coir_mpeg_begin(const coir_audio_file *file);

/* Finds the next whole frame, past any tags and damage. Returns false at the end. */
bool coir_mpeg_next(coir_mpeg_reader *reader, coir_mpeg_header *header, size_t *place);

/* Whether a file that has no tag or header to say so is MPEG audio. */
bool coir_mpeg_recognise(const coir_audio_file *file);

/* Ogg (RFC 3533): pages, and the packets of one stream in them. */
#pragma once

#include "codec/audio_formats.h"

enum {
    COIR_OGG_MAX_PACKET = 255 * 255 - 1, /* the most that one page can hold whole */
    COIR_OGG_MAX_HEADER = 27 + 255,
};

/* A place between two packets. It can be copied, to come back to. */
typedef struct coir_ogg {
    const uint8_t *bytes;
    size_t end;
    uint32_t serial;
    size_t page, place;
    int segment;
} coir_ogg;

typedef struct coir_ogg_packet {
    size_t place, size;
    int64_t granule; /* of its page, if it is the last to end there; otherwise negative */
} coir_ogg_packet;

/* Checks every page, and stands before the first packet of the Vorbis stream. */
bool coir_ogg_open(coir_ogg *ogg, const coir_audio_file *file);

/* Passes the next packet, and copies as much of it as `room` allows. Returns false at the end. */
bool coir_ogg_next(coir_ogg *ogg, coir_ogg_packet *packet, uint8_t *bytes, size_t room);

/* Writes a page that holds one packet, with no checksum, and returns its size. */
size_t coir_ogg_wrap(uint8_t *page, const uint8_t *packet, size_t size, bool first);

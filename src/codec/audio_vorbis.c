/* Ogg Vorbis: its headers, its length, and finding a frame in it.
 *
 * Windows overlap by half, so the middles of two packets are a quarter of both windows apart. That
 * places every frame without decoding any. */
#include "base/memory.h"
#include "codec/audio_ogg.h"
#include "codec/audio_stb.h"

/* The packet from which to decode, and the frame with which its block begins. */
typedef struct seek_point {
    coir_ogg ogg;
    int64_t frame;
} seek_point;

typedef struct vorbis_decoder {
    coir_decoder decoder;
    coir_vorbis vorbis;
    coir_ogg headers, sound, ogg; /* before the first packet, the first of sound, and the next */
    int64_t origin;               /* the frame at the middle of the first window; negative to trim the start */
    seek_point loop;              /* found once, so that the audio thread never searches */
    bool fresh;
} vorbis_decoder;

/* A walk over the packets of sound, which stands at the middle of the last one's window. */
typedef struct walk {
    coir_ogg ogg;
    coir_ogg_packet packet;
    int window;
    int64_t frame;
} walk;

static bool step(const coir_vorbis *vorbis, walk *at)
{
    uint8_t first_byte = 0;
    while (coir_ogg_next(&at->ogg, &at->packet, &first_byte, 1)) {
        int window = at->packet.size > 0 ? coir_vorbis_window(vorbis, first_byte) : 0;
        if (window > 0) {
            at->frame += at->window > 0 ? (at->window + window) / 4 : 0;
            at->window = window;
            return true;
        }
    }
    return false;
}

/* The first granule says where the stream begins, and the last how much of its end is padding
 * (Vorbis I, appendix A.2). Neither is believed beyond the frames that are there. */
static void measure(vorbis_decoder *reader)
{
    walk at = {.ogg = reader->sound};
    int64_t start = 0, padding = 0, granules = 0;
    while (step(&reader->vorbis, &at)) {
        if (at.packet.granule >= 0) {
            start = granules++ == 0 ? at.packet.granule - at.frame : start;
            padding = at.frame + start - at.packet.granule;
        } else {
            padding = 0;
        }
    }

    /* On a page that is both first and last, a shortfall is at the end. */
    if (granules == 1 && start < 0) {
        padding = -start;
        start = 0;
    }
    reader->origin = start < 0 ? start : 0;
    int64_t frames = at.frame + reader->origin;
    reader->decoder.facts.frames = padding > 0 && padding <= frames ? frames - padding : frames;
}

static seek_point find_frame(const vorbis_decoder *reader, int64_t frame)
{
    walk at = {.ogg = reader->sound, .frame = reader->origin};
    seek_point found = {reader->sound, reader->origin};
    for (coir_ogg before = at.ogg; step(&reader->vorbis, &at) && at.frame <= frame; before = at.ogg) {
        found = (seek_point){before, at.frame};
    }
    return found;
}

static bool read_header(vorbis_decoder *reader, coir_ogg_packet *packet, uint8_t type)
{
    const coir_audio_file *file = &reader->decoder.file;
    uint8_t *bytes = reader->vorbis.packet;
    if (!coir_ogg_next(&reader->ogg, packet, bytes, COIR_OGG_MAX_PACKET)) {
        return coir_audio_damaged(file, file->end, "the file is cut short in the Vorbis headers");
    }
    if (packet->size < (type == 1 ? COIR_VORBIS_ID_SIZE : 7U) || bytes[0] != type || memcmp(bytes + 1, "vorbis", 6) != 0) {
        return coir_audio_damaged(file, packet->place, "a Vorbis header should begin here");
    }
    return type == 3 || packet->size <= COIR_OGG_MAX_PACKET ||
           coir_audio_refuse(file, COIR_ERROR_LIMIT, packet->place, "a Vorbis header has over 63 KiB");
}

static bool read_headers(vorbis_decoder *reader)
{
    static const char *const speakers[] = {"LCR", "LRlr", "LCRlr", "LCRlr-", "LCRlrc-", "LCRlrlr-"};
    coir_decoder *decoder = &reader->decoder;
    coir_ogg_packet packet;
    uint8_t id[COIR_VORBIS_ID_SIZE];
    if (!read_header(reader, &packet, 1)) {
        return false;
    }
    memcpy(id, reader->vorbis.packet, sizeof id);
    if (!coir_decoder_set_layout(decoder, packet.place + 11, id[11], (uint32_t)coir_little_endian(id + 12, 4))) {
        return false;
    }
    memset(decoder->speakers, 'c', sizeof decoder->speakers);
    if (id[11] >= 3 && id[11] <= 8) {
        memcpy(decoder->speakers, speakers[id[11] - 3], id[11]);
    }
    return read_header(reader, &packet, 3) && read_header(reader, &packet, 5) &&
           coir_vorbis_set_up(&reader->vorbis, id, packet.size, &decoder->file, packet.place);
}

/* The comments are the second header. With cover art, they are larger than any other packet may be. */
static bool read_loop(vorbis_decoder *reader)
{
    coir_ogg comments = reader->headers;
    coir_ogg_packet packet;
    coir_ogg_next(&comments, &packet, NULL, 0);
    coir_ogg measuring = comments;
    coir_ogg_next(&measuring, &packet, NULL, 0);

    uint8_t *bytes = coir_realloc(NULL, packet.size);
    if (!bytes) {
        return false;
    }
    coir_ogg_next(&comments, &packet, bytes, packet.size);
    coir_decoder *decoder = &reader->decoder;
    size_t mark = strlen("\3vorbis");
    decoder->file.loop = coir_loop_from_comments(bytes + mark, packet.size - mark, decoder->facts.rate);
    coir_free(bytes);
    reader->loop = find_frame(reader, decoder->file.loop.start);
    return true;
}

static bool open_vorbis(coir_decoder *decoder, const coir_decoder *checked)
{
    vorbis_decoder *reader = (vorbis_decoder *)decoder;
    const vorbis_decoder *known = (const vorbis_decoder *)checked;
    if (known) {
        reader->headers = known->headers;
        reader->origin = known->origin;
        reader->loop = known->loop;
        reader->vorbis.arena_size = known->vorbis.arena_size;
        decoder->facts.frames = checked->facts.frames;
    } else if (!coir_ogg_open(&reader->headers, &decoder->file)) {
        return false;
    }

    reader->ogg = reader->headers;
    if (!coir_vorbis_create(&reader->vorbis) || !read_headers(reader)) {
        return false;
    }
    reader->sound = reader->ogg;
    if (known) {
        return true;
    }
    measure(reader);
    return read_loop(reader);
}

static void close_vorbis(coir_decoder *decoder)
{
    coir_vorbis_destroy(&((vorbis_decoder *)decoder)->vorbis);
}

static bool next_vorbis(coir_decoder *decoder)
{
    vorbis_decoder *reader = (vorbis_decoder *)decoder;
    coir_vorbis *vorbis = &reader->vorbis;
    coir_ogg_packet packet;
    if (!coir_ogg_next(&reader->ogg, &packet, vorbis->packet, COIR_OGG_MAX_PACKET)) {
        return false;
    }

    /* The format lets a packet be cut anywhere, at a loss of detail. */
    if (packet.size > 0 && coir_vorbis_window(vorbis, vorbis->packet[0]) > 0) {
        size_t size = packet.size < COIR_OGG_MAX_PACKET ? packet.size : COIR_OGG_MAX_PACKET;
        coir_vorbis_decode(vorbis, size, reader->fresh, &decoder->block);
        reader->fresh = false;
    }
    return true;
}

static int64_t seek_vorbis(coir_decoder *decoder, int64_t frame)
{
    vorbis_decoder *reader = (vorbis_decoder *)decoder;
    seek_point found = frame == decoder->file.loop.start ? reader->loop : find_frame(reader, frame);
    reader->ogg = found.ogg;
    reader->fresh = true;
    return found.frame;
}

const coir_audio_format coir_vorbis_format = {"ogg",      sizeof(vorbis_decoder), open_vorbis, close_vorbis, next_vorbis,
                                              seek_vorbis};

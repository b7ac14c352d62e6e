/* MP3, and the two older layers of MPEG audio, through miniaudio.
 *
 * The library is given one packet (an MPEG frame) at a time. Its own reader drops the packet before a tag, knows nothing of
 * an encoder's padding, and seeks by decoding from the start. */
#include "base/memory.h"
#include "codec/audio_mpeg.h"

#include <miniaudio_mp3.h>

enum {
    MAX_PACKET_FRAMES = 1152,
    MAX_BLOCK_FRAMES = MAX_PACKET_FRAMES * 48000 / 8000, /* a packet, converted from the lowest rate to the highest */
    DECODER_DELAY = 529,                                 /* in frames, as LAME counts it */

    OVERLAPPING_PACKETS = 2, /* before a packet, those whose sound reaches into it */
    RESERVOIR_SIZE = 511,    /* the bytes of earlier packets that a packet may use */
    MAX_PACKET_OVERHEAD = 38,

    MOST_GUESSED_PACKETS = 16, /* in a longer gap, too many sizes would fit by chance */
};

typedef struct mp3_packet {
    coir_mpeg_header header;
    size_t place;
    int64_t start; /* its first frame, before the delay is cut off */
} mp3_packet;

typedef struct mp3_decoder {
    coir_decoder decoder;
    mp3_packet *packets;
    uint32_t count, capacity, next;
    int64_t delay; /* the frames that are cut off the start */
    ma_dr_mp3dec state;
    float decoded[2 * MAX_PACKET_FRAMES], converted[2 * MAX_BLOCK_FRAMES];
} mp3_decoder;

/* ---- Opening ---- */

/* What LAME and others write in a first packet that has no sound. */
typedef struct mp3_info {
    uint32_t packets; /* zero if it does not say */
    int delay, padding;
} mp3_info;

static bool read_info(const coir_audio_file *file, const mp3_packet *packet, mp3_info *info)
{
    static const size_t field_sizes[] = {4, 4, 100, 4}; /* each is there if its flag is set */
    size_t end = packet->place + packet->header.size, place = packet->place + packet->header.side_info_end;
    if (packet->header.layer != 3 || place + 12 > end ||
        !(coir_audio_has(file, place, "Xing") || coir_audio_has(file, place, "Info"))) {
        return false;
    }

    const uint8_t *bytes = file->bytes;
    unsigned flags = bytes[place + 7];
    place += 8;
    for (size_t i = 0; i < 4 && (flags & 1); i++) {
        info->packets = info->packets << 8 | bytes[place + i];
    }
    for (size_t i = 0; i < 4; i++) {
        place += flags >> i & 1 ? field_sizes[i] : 0;
    }

    /* LAME's part begins with the encoder's name, and has two numbers of 12 bits. */
    if (place + 24 <= end && bytes[place] != 0) {
        info->delay = bytes[place + 21] << 4 | bytes[place + 22] >> 4;
        info->padding = (bytes[place + 22] & 15) << 8 | bytes[place + 23];
    }
    return true;
}

/* The first packet's layout stands, and any other is converted to it. */
static int converted_frames(const mp3_decoder *mp3, const coir_mpeg_header *header)
{
    return header->frames * mp3->packets->header.rate / header->rate;
}

static bool is_tag(const coir_audio_file *file, size_t place)
{
    return coir_audio_has(file, place, "ID3") || coir_audio_has(file, place, "TAG") ||
           coir_audio_has(file, place, "APETAGEX") || coir_audio_has(file, place, "LYRICS");
}

/* Whether the gap has the size of a few packets like the two around it, each with or without its padding. */
static bool fits_packets(const mp3_packet *before, const mp3_packet *after, size_t gap)
{
    size_t size = (size_t)before->header.size - before->header.padding, count = gap / size;
    return size == (size_t)after->header.size - after->header.padding && count > 0 && count <= MOST_GUESSED_PACKETS &&
           gap % size <= count;
}

/* Packets have no checksum. Bytes between two of them may be harmless, so the file is refused only if sound is missing there. */
static bool check_gaps(const mp3_decoder *mp3, uint32_t stated_count)
{
    const coir_audio_file *file = &mp3->decoder.file;
    size_t first_gap = 0;
    for (uint32_t i = 1; i < mp3->count; i++) {
        const mp3_packet *before = &mp3->packets[i - 1], *after = &mp3->packets[i];
        size_t end = before->place + before->header.size;
        if (end == after->place || is_tag(file, end) || stated_count == mp3->count) {
            continue;
        }
        if (stated_count > mp3->count || fits_packets(before, after, after->place - end)) {
            return coir_audio_damaged(file, end, "an MP3 frame is damaged");
        }
        first_gap = first_gap > 0 ? first_gap : end;
    }
    if (first_gap > 0) {
        coir_warn("%s: at byte %zu: what is between two MP3 frames is not sound, and is skipped", file->name, first_gap);
    }
    return true;
}

static bool find_packets(mp3_decoder *mp3)
{
    coir_decoder *decoder = &mp3->decoder;
    coir_mpeg_reader reader = coir_mpeg_begin(&decoder->file);
    mp3_packet packet = {0};
    mp3_info info = {0};
    for (bool first = true; coir_mpeg_next(&reader, &packet.header, &packet.place); first = false) {
        if (first && read_info(&decoder->file, &packet, &info)) {
            continue;
        }
        if (!COIR_RESERVE(mp3->packets, mp3->capacity, mp3->count + 1)) {
            return false;
        }
        mp3->packets[mp3->count++] = packet;
        packet.start += converted_frames(mp3, &packet.header);
    }
    decoder->facts.frames = packet.start;

    /* A file that was cut, or joined to another, has a header whose count and padding are wrong. */
    if (info.packets == mp3->count) {
        mp3->delay = info.delay + DECODER_DELAY;
        int64_t cut = mp3->delay + (info.padding > DECODER_DELAY ? info.padding - DECODER_DELAY : 0);
        decoder->facts.frames = cut < decoder->facts.frames ? decoder->facts.frames - cut : 0;
    }
    return check_gaps(mp3, info.packets);
}

static bool copy_packets(mp3_decoder *mp3, const mp3_decoder *from)
{
    if (!COIR_RESERVE(mp3->packets, mp3->capacity, from->count)) {
        return false;
    }
    memcpy(mp3->packets, from->packets, from->count * sizeof *from->packets);
    mp3->count = from->count;
    mp3->delay = from->delay;
    mp3->decoder.facts.frames = from->decoder.facts.frames;
    return true;
}

static bool open_mp3(coir_decoder *decoder, const coir_decoder *checked)
{
    mp3_decoder *mp3 = (mp3_decoder *)decoder;
    if (!(checked ? copy_packets(mp3, (const mp3_decoder *)checked) : find_packets(mp3))) {
        return false;
    }
    if (mp3->count == 0) {
        return coir_audio_damaged(&decoder->file, decoder->file.end, "the file ends with no MP3 frames");
    }
    const mp3_packet *first = mp3->packets;
    return coir_decoder_set_layout(decoder, first->place, first->header.channels, first->header.rate);
}

static void close_mp3(coir_decoder *decoder)
{
    coir_free(((mp3_decoder *)decoder)->packets);
}

/* ---- Decoding ---- */

/* With no `samples`, it only fills the reservoir. */
static bool decode_packet(mp3_decoder *mp3, const mp3_packet *packet, float *samples)
{
    /* Given the header to expect, the library does not search for one. */
    const uint8_t *bytes = mp3->decoder.file.bytes + packet->place;
    memcpy(mp3->state.header, bytes, sizeof mp3->state.header);
    mp3->state.free_format_bytes = packet->header.size - packet->header.padding;

    ma_dr_mp3dec_frame_info info;
    return ma_dr_mp3dec_decode_frame(&mp3->state, bytes, packet->header.size, samples, &info) > 0;
}

/* For files that were joined. The nearest sample will do for those. */
static void convert(mp3_decoder *mp3, const coir_mpeg_header *header)
{
    int frames = mp3->decoder.block.frames;
    float *out = mp3->converted;
    for (int i = 0; i < frames; i++) {
        const float *in = &mp3->decoded[(size_t)(i * header->frames / frames) * header->channels];
        float left = in[0], right = in[header->channels - 1];
        if (mp3->decoder.facts.channels == 1) {
            *out++ = (left + right) / 2;
        } else {
            *out++ = left;
            *out++ = right;
        }
    }
}

static bool next_mp3(coir_decoder *decoder)
{
    mp3_decoder *mp3 = (mp3_decoder *)decoder;
    if (mp3->next == mp3->count) {
        return false;
    }
    const mp3_packet *packet = &mp3->packets[mp3->next++];
    if (!decode_packet(mp3, packet, mp3->decoded)) {
        memset(mp3->decoded, 0, sizeof mp3->decoded);
    }

    decoder->block.frames = converted_frames(mp3, &packet->header);
    bool same_layout = packet->header.rate == decoder->facts.rate && packet->header.channels == decoder->facts.channels;
    if (!same_layout) {
        convert(mp3, &packet->header);
    }
    coir_decoder_set_interleaved(decoder, same_layout ? mp3->decoded : mp3->converted);
    return true;
}

static int64_t seek_mp3(coir_decoder *decoder, int64_t frame)
{
    mp3_decoder *mp3 = (mp3_decoder *)decoder;
    uint32_t found = 0;
    while (found + 1 < mp3->count && mp3->packets[found + 1].start <= frame + mp3->delay) {
        found++;
    }
    mp3->next = found > OVERLAPPING_PACKETS ? found - OVERLAPPING_PACKETS : 0;

    uint32_t earlier = mp3->next;
    for (int bytes = 0; earlier > 0 && bytes < RESERVOIR_SIZE;) {
        int size = mp3->packets[--earlier].header.size;
        bytes += size > MAX_PACKET_OVERHEAD ? size - MAX_PACKET_OVERHEAD : 1;
    }
    memset(&mp3->state, 0, sizeof mp3->state);
    for (; earlier < mp3->next; earlier++) {
        decode_packet(mp3, &mp3->packets[earlier], NULL);
    }
    return mp3->packets[mp3->next].start - mp3->delay;
}

const coir_audio_format coir_mp3_format = {"mp3", sizeof(mp3_decoder), open_mp3, close_mp3, next_mp3, seek_mp3};

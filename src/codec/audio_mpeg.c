#include "codec/audio_mpeg.h"

enum {
    HEADER_SIZE = 4,
    MAX_FREE_FRAME = 3456,
    MAX_JUNK = 8192, /* before the first frame of a file with no tag, apart from zeros */

    /* The frames that must follow one another. A header is only eleven set bits, so one proves nothing. */
    RUN_AT_START = 2,
    RUN_AFTER_DAMAGE = 4,
    RUN_AFTER_JUNK = 6,
};

size_t coir_mpeg_frame_size(const coir_audio_file *file, size_t place)
{
    static const uint16_t kilobits[5][15] = {
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},     /* MPEG-1, layer 3 */
        {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},    /* layer 2 */
        {0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448}, /* layer 1 */
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},         /* MPEG-2, layers 2 and 3 */
        {0, 32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256},    /* layer 1 */
    };
    static const size_t rates[] = {44100, 48000, 32000};
    if (place > file->end || file->end - place < 4) {
        return 0;
    }

    const uint8_t *header = file->bytes + place;
    int version = header[1] >> 3 & 3, layer = 4 - (header[1] >> 1 & 3);
    int bit_rate = header[2] >> 4, rate = header[2] >> 2 & 3;
    if (header[0] != 0xFF || header[1] < 0xE0 || version == 1 || layer == 4 || bit_rate % 15 == 0 || rate == 3) {
        return 0;
    }
    size_t bits = (size_t)1000 * kilobits[version == 3 ? 3 - layer : 3 + (layer == 1)][bit_rate];
    size_t hertz = rates[rate] >> (version == 0 ? 2 : 3 - version), padding = header[2] >> 1 & 1;
    if (layer == 1) {
        return (12 * bits / hertz + padding) * 4;
    }
    return (layer == 3 && version != 3 ? 72 : 144) * bits / hertz + padding;
}

/* Whether the bytes at `place` have the version, layer and rate of the header at `first`. */
static bool is_alike(const coir_audio_file *file, size_t first, size_t place)
{
    if (place > file->end || file->end - place < HEADER_SIZE) {
        return false;
    }
    const uint8_t *a = file->bytes + first, *b = file->bytes + place;
    return b[0] == 0xFF && (a[1] ^ b[1]) <= 1 && ((a[2] ^ b[2]) & 0x0C) == 0;
}

/* Where one pixel or sample looks like a header, so do its neighbours. Compressed sound looks random,
 * and has about one such place in 100 KB. */
static bool is_pattern(const coir_audio_file *file, size_t place, size_t size)
{
    int alike = 0;
    for (size_t i = 1; i < size && alike < 3; i++) {
        alike += is_alike(file, place, place + i);
    }
    return alike == 3;
}

static bool frames_end(const coir_audio_file *file, size_t place)
{
    return place == file->end || coir_audio_has(file, place, "TAG") || coir_audio_has(file, place, "APETAGEX");
}

/* Whether `wanted` frames of one stream begin at `first`, or at least two that last to the end. */
static bool has_run(const coir_audio_file *file, size_t first, int wanted)
{
    size_t place = first;
    for (int i = 0; i < wanted; i++) {
        size_t size = coir_mpeg_frame_size(file, place);
        if (size == 0 || !is_alike(file, first, place) || is_pattern(file, place, size)) {
            return i >= RUN_AT_START && frames_end(file, place);
        }
        place += size;
    }
    return true;
}

bool coir_mpeg_run_begins(const coir_audio_file *file, size_t place)
{
    return has_run(file, place, place == file->start ? RUN_AT_START : RUN_AFTER_DAMAGE);
}

static bool is_free_header(const coir_audio_file *file, size_t place)
{
    return is_alike(file, file->start, place) && file->bytes[place + 2] < 0x0C;
}

/* Such a frame lasts until the next header like its own, and all have one size but for a byte of padding. */
bool coir_mpeg_is_free_format(const coir_audio_file *file)
{
    if (!is_free_header(file, file->start) || (file->bytes[file->start + 1] & 0xE6) != 0xE2) {
        return false;
    }
    for (size_t size = 24; size < MAX_FREE_FRAME; size++) {
        size_t third = file->start + 2 * size;
        if (is_free_header(file, file->start + size) &&
            (is_free_header(file, third - 1) || is_free_header(file, third) || is_free_header(file, third + 1))) {
            return !is_pattern(file, file->start, size);
        }
    }
    return false;
}

bool coir_mpeg_recognise(const coir_audio_file *file)
{
    size_t first = file->start;
    while (first < file->end && file->bytes[first] == 0) {
        first++;
    }

    /* A header of layer 1 can be any FF FF, as at the edge of a white area, so it is believed only at the start. */
    for (size_t place = first; place < file->end && place - first < MAX_JUNK; place++) {
        if (has_run(file, place, place == file->start ? RUN_AT_START : RUN_AFTER_JUNK) &&
            (place == file->start || (file->bytes[place + 1] & 6) != 6)) {
            return true;
        }
    }
    return coir_mpeg_is_free_format(file);
}

#include "codec/audio_mpeg.h"

enum {
    HEADER_SIZE = 4,
    MIN_FREE_FRAME = 24,
    MAX_FREE_FRAME = 2304, /* the most that the decoder has room for */
    MAX_JUNK = 8192,       /* before the first frame of a file with no tag, apart from zeros */

    /* The frames that must follow one another. A header is only eleven set bits, so one proves nothing. */
    RUN_AT_START = 2,
    RUN_AFTER_DAMAGE = 4,
    RUN_AFTER_JUNK = 6,
};

static coir_mpeg_header read_header(const coir_mpeg_reader *reader, size_t place)
{
    static const uint16_t kilobits[5][15] = {
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},     /* MPEG-1, layer 3 */
        {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},    /* layer 2 */
        {0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448}, /* layer 1 */
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},         /* MPEG-2, layers 2 and 3 */
        {0, 32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256},    /* layer 1 */
    };
    static const int rates[] = {44100, 48000, 32000};
    const coir_audio_file *file = reader->file;
    if (place > file->end || file->end - place < HEADER_SIZE) {
        return (coir_mpeg_header){0};
    }

    const uint8_t *bytes = file->bytes + place;
    int version = bytes[1] >> 3 & 3, layer = 4 - (bytes[1] >> 1 & 3), bit_rate = bytes[2] >> 4, rate = bytes[2] >> 2 & 3;
    if (bytes[0] != 0xFF || bytes[1] < 0xE0 || version == 1 || layer == 4 || rate == 3 || bit_rate == 15 ||
        (bit_rate == 0) != (reader->free_size > 0)) {
        return (coir_mpeg_header){0};
    }

    static const int frames[2][3] = {{384, 1152, 576}, {384, 1152, 1152}}; /* by MPEG-1 or not, and layer */
    static const uint8_t side_info[2][2] = {{9, 17}, {17, 32}};            /* by the same, and channels */
    bool mpeg1 = version == 3, stereo = bytes[3] >> 6 != 3;
    int slot = layer == 1 ? 4 : 1, bits = 1000 * kilobits[mpeg1 ? 3 - layer : 3 + (layer == 1)][bit_rate];
    coir_mpeg_header header = {.frames = (uint16_t)frames[mpeg1][layer - 1],
                               .rate = (uint16_t)(rates[rate] >> (version == 0 ? 2 : 3 - version)),
                               .channels = stereo ? 2 : 1,
                               .layer = (uint8_t)layer,
                               .padding = (uint8_t)((bytes[2] >> 1 & 1) * slot),
                               .side_info_end = (uint8_t)(HEADER_SIZE + side_info[mpeg1][stereo])};
    int size = bit_rate == 0 ? (int)reader->free_size : header.frames / 8 * bits / header.rate / slot * slot;
    header.size = (uint16_t)(size + header.padding);
    return header;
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
static bool has_run(const coir_mpeg_reader *reader, size_t first, int wanted)
{
    const coir_audio_file *file = reader->file;
    size_t place = first;
    for (int i = 0; i < wanted; i++) {
        size_t size = read_header(reader, place).size;
        if (size == 0 || !is_alike(file, first, place) || is_pattern(file, place, size)) {
            return i >= RUN_AT_START && frames_end(file, place);
        }
        place += size;
    }
    return true;
}

static bool is_free_header(const coir_audio_file *file, size_t place)
{
    return is_alike(file, file->start, place) && file->bytes[place + 2] < 0x0C;
}

/* Such a frame lasts until the next header like its own, and all have one size but for a byte of padding. */
static size_t find_free_size(const coir_audio_file *file)
{
    if (!is_free_header(file, file->start) || (file->bytes[file->start + 1] & 0xE6) != 0xE2) {
        return 0;
    }
    for (size_t size = MIN_FREE_FRAME; size < MAX_FREE_FRAME; size++) {
        size_t third = file->start + 2 * size;
        if (is_free_header(file, file->start + size) &&
            (is_free_header(file, third - 1) || is_free_header(file, third) || is_free_header(file, third + 1))) {
            return is_pattern(file, file->start, size) ? 0 : size - (file->bytes[file->start + 2] >> 1 & 1);
        }
    }
    return 0;
}

coir_mpeg_reader coir_mpeg_begin(const coir_audio_file *file)
{
    return (coir_mpeg_reader){.file = file, .place = file->start, .free_size = find_free_size(file)};
}

bool coir_mpeg_next(coir_mpeg_reader *reader, coir_mpeg_header *header, size_t *place)
{
    const coir_audio_file *file = reader->file;
    for (size_t at = reader->place; at < file->end; at++) {
        *header = read_header(reader, at);
        bool follows = at == reader->place && at > file->start;
        if (header->size > 0 && header->size <= file->end - at &&
            (follows || has_run(reader, at, at == file->start ? RUN_AT_START : RUN_AFTER_DAMAGE))) {
            *place = at;
            reader->place = at + header->size;
            return true;
        }
    }
    return false;
}

bool coir_mpeg_recognise(const coir_audio_file *file)
{
    coir_mpeg_reader reader = coir_mpeg_begin(file);
    size_t first = file->start;
    while (first < file->end && file->bytes[first] == 0) {
        first++;
    }

    /* A header of layer 1 can be any FF FF, as at the edge of a white area, so it is believed only at the start. */
    for (size_t place = first; place < file->end && place - first < MAX_JUNK; place++) {
        if (has_run(&reader, place, place == file->start ? RUN_AT_START : RUN_AFTER_JUNK) &&
            (place == file->start || (file->bytes[place + 1] & 6) != 6)) {
            return true;
        }
    }
    return reader.free_size > 0;
}

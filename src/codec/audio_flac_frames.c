#include "codec/audio_flac_frames.h"

typedef struct flac_header {
    size_t size;     /* 0 if there is none */
    uint64_t number; /* of the frame, or of its first sample frame */
    uint32_t frames; /* sample frames */
} flac_header;

static unsigned add_to_crc(unsigned crc, int bits, unsigned polynomial, uint8_t byte)
{
    crc ^= (unsigned)byte << (bits - 8);
    for (int i = 0; i < 8; i++) {
        crc = (crc << 1 ^ (crc >> (bits - 1) ? polynomial : 0)) & ((1U << bits) - 1);
    }
    return crc;
}

static uint32_t block_size(unsigned code, const uint8_t *stated)
{
    if (code == 6 || code == 7) {
        return 1 + (code == 6 ? stated[0] : (uint32_t)stated[0] << 8 | stated[1]);
    }
    if (code == 1) {
        return 192;
    }
    return code < 6 ? 144U << code : 1U << code;
}

static flac_header read_header(const coir_audio_file *file, size_t place)
{
    uint8_t bytes[16] = {0};
    size_t left = file->end - place;
    memcpy(bytes, file->bytes + place, left < sizeof bytes ? left : sizeof bytes);
    unsigned size_code = bytes[2] >> 4, rate_code = bytes[2] & 15;
    if (bytes[0] != 0xFF || (bytes[1] & 0xFE) != 0xF8 || size_code == 0 || bytes[4] == 0xFF) {
        return (flac_header){0};
    }

    /* The number is coded as a character of UTF-8 is. */
    size_t ones = 0;
    while (bytes[4] << ones & 0x80) {
        ones++;
    }
    flac_header header = {.size = 5, .number = bytes[4] & 0x7FU >> ones};
    for (; header.size < 4 + ones; header.size++) {
        header.number = header.number << 6 | (bytes[header.size] & 0x3FU);
    }
    header.frames = block_size(size_code, bytes + header.size);
    header.size += size_code == 6 || size_code == 7 ? size_code - 5 : 0;
    header.size += (size_t)(1 + (rate_code >= 12) + (rate_code >= 13)); /* the rate, if it is stated, and the checksum */

    unsigned crc = 0;
    for (size_t i = 0; i < header.size; i++) {
        crc = add_to_crc(crc, 8, 0x07, bytes[i]);
    }
    return crc == 0 && header.size < left ? header : (flac_header){0};
}

static bool frames_end(const coir_audio_file *file, size_t place)
{
    return place == file->end || coir_audio_has(file, place, "TAG") || coir_audio_has(file, place, "APETAGEX") ||
           coir_audio_has(file, place, "ID3");
}

/* A frame does not state its size. It ends where its checksum is right and the next frame begins. Returns that place, and
 * sets `header` to the next frame's, if there is one. Returns 0 if there is no such place. */
static size_t pass_frame(const coir_audio_file *file, const uint16_t *table, size_t place, flac_header *header)
{
    unsigned crc = 0;
    for (size_t at = place; at < file->end;) {
        crc = (crc << 8 & 0xFFFF) ^ table[crc >> 8 ^ file->bytes[at++]];
        if (crc != 0 || at <= place + header->size) {
            continue;
        }
        flac_header next = read_header(file, at);
        bool follows =
            next.size > 0 && (next.number == header->number + 1 || next.number == header->number + header->frames);
        if (follows || frames_end(file, at)) {
            *header = next;
            return at;
        }
    }
    return 0;
}

bool coir_flac_check_frames(const coir_audio_file *file, size_t first, int64_t *length)
{
    uint16_t table[256];
    for (unsigned byte = 0; byte < 256; byte++) {
        table[byte] = (uint16_t)add_to_crc(0, 16, 0x8005, (uint8_t)byte);
    }

    size_t place = first < file->end ? first : file->end;
    int64_t counted = 0;
    for (flac_header header = read_header(file, place); header.size > 0;) {
        counted += header.frames;
        if (*length > 0 && counted >= *length) {
            return true;
        }
        size_t next = pass_frame(file, table, place, &header);
        if (next == 0) {
            return coir_audio_damaged(file, place, "this FLAC frame or the next is damaged, missing or cut short");
        }
        place = next;
    }
    if (*length > 0 || !frames_end(file, place)) {
        return coir_audio_damaged(file, place, "a FLAC frame should begin here; the file is damaged or cut short");
    }
    *length = counted;
    return true;
}

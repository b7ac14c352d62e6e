#include "codec/audio_ogg.h"

/* Offsets in a page's header. */
enum {
    VERSION = 4,
    FLAGS = 5,
    GRANULE = 6,
    SERIAL = 14,
    SEQUENCE = 18,
    CHECKSUM = 22,
    SEGMENT_COUNT = 26,
    SEGMENTS = 27,
};

enum {
    FIRST_PAGE = 2,
    LAST_PAGE = 4,
};

static size_t header_size(const uint8_t *page)
{
    return SEGMENTS + (size_t)page[SEGMENT_COUNT];
}

static size_t page_size(const uint8_t *page)
{
    size_t size = header_size(page);
    for (int i = 0; i < page[SEGMENT_COUNT]; i++) {
        size += page[SEGMENTS + i];
    }
    return size;
}

static uint32_t field(const uint8_t *page, int offset)
{
    return (uint32_t)coir_little_endian(page + offset, 4);
}

/* ---- Checking ---- */

/* Ogg's CRC runs from the top bit, so zlib's will not do. */
static void fill_remainders(uint32_t *remainders)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t remainder = byte << 24;
        for (int bit = 0; bit < 8; bit++) {
            remainder = remainder << 1 ^ (remainder >> 31 ? 0x04C11DB7U : 0);
        }
        remainders[byte] = remainder;
    }
}

static bool check_page(const coir_audio_file *file, size_t place, const uint32_t *remainders)
{
    const uint8_t *page = file->bytes + place;
    size_t left = file->end - place;
    if (left < SEGMENTS || left < header_size(page) || left < page_size(page)) {
        return coir_audio_damaged(file, place, "the file is cut short in an Ogg page");
    }

    uint32_t sum = 0;
    for (size_t i = 0, size = page_size(page); i < size; i++) {
        sum = sum << 8 ^ remainders[sum >> 24 ^ (i >= CHECKSUM && i < CHECKSUM + 4 ? 0 : page[i])];
    }
    if (sum != field(page, CHECKSUM)) {
        return coir_audio_damaged(file, place, "an Ogg page does not match its checksum");
    }
    return page[VERSION] == 0 || coir_audio_damaged(file, place + VERSION, "an Ogg page has an unknown version");
}

/* The first pages of all the streams come before any others. */
static bool find_vorbis(coir_ogg *ogg, const coir_audio_file *file, const uint32_t *remainders)
{
    static const char *const others[][2] = {
        {"OpusHead", "Opus"}, {"\177FLAC", "FLAC"}, {"Speex", "Speex"}, {"\200theora", "Theora video"}};
    const char *other = "this kind of Ogg stream";
    for (size_t place = file->start; coir_audio_has(file, place, "OggS"); place += page_size(file->bytes + place)) {
        if (!check_page(file, place, remainders)) {
            return false;
        }
        const uint8_t *page = file->bytes + place;
        size_t body = place + header_size(page);
        if (!(page[FLAGS] & FIRST_PAGE)) {
            break;
        }
        if (coir_audio_has(file, body, "\1vorbis")) {
            *ogg = (coir_ogg){.bytes = file->bytes, .serial = field(page, SERIAL), .page = place, .place = body};
            return true;
        }
        for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
            other = coir_audio_has(file, body, others[i][0]) ? others[i][1] : other;
        }
    }
    if (!(file->bytes[file->start + FLAGS] & FIRST_PAGE)) {
        return coir_audio_damaged(file, file->start, "the Ogg stream's first page is missing");
    }
    return coir_fail(COIR_ERROR_UNSUPPORTED, "%s: at byte %zu: %s is not supported; use WAV, Ogg Vorbis or MP3", file->name,
                     file->start, other);
}

bool coir_ogg_open(coir_ogg *ogg, const coir_audio_file *file)
{
    uint32_t remainders[256];
    fill_remainders(remainders);
    if (!find_vorbis(ogg, file, remainders)) {
        return false;
    }

    uint32_t sequence = field(file->bytes + ogg->page, SEQUENCE);
    bool begun = false, ended = false;
    size_t place = ogg->page;
    for (; coir_audio_has(file, place, "OggS"); place += page_size(file->bytes + place)) {
        if (!check_page(file, place, remainders)) {
            return false;
        }
        const uint8_t *page = file->bytes + place;
        if (begun && (page[FLAGS] & FIRST_PAGE)) {
            return coir_audio_refuse(file, COIR_ERROR_UNSUPPORTED, place, "a chain of Ogg streams is not supported");
        }
        begun = !(page[FLAGS] & FIRST_PAGE);
        if (field(page, SERIAL) == ogg->serial) {
            if (field(page, SEQUENCE) != sequence++) {
                return coir_audio_damaged(file, place, "an Ogg page is missing");
            }
            ended = page[FLAGS] & LAST_PAGE;
        }
    }

    /* A tag or padding may follow the last page, and a recorder may never have marked one as last. */
    ogg->end = place;
    return ended || place == file->end || coir_audio_has(file, place, "TAG") ||
           coir_audio_damaged(file, place, "an Ogg page should begin here");
}

/* ---- Packets ---- */

static bool find_segment(coir_ogg *ogg)
{
    const uint8_t *page = ogg->bytes + ogg->page;
    while (ogg->segment == page[SEGMENT_COUNT] || field(page, SERIAL) != ogg->serial) {
        size_t next = ogg->page + page_size(page);
        if (next == ogg->end) {
            return false;
        }
        page = ogg->bytes + next;
        ogg->page = next;
        ogg->place = next + header_size(page);
        ogg->segment = 0;
    }
    return true;
}

static int64_t granule_here(const coir_ogg *ogg)
{
    const uint8_t *page = ogg->bytes + ogg->page;
    for (int i = ogg->segment; i < page[SEGMENT_COUNT]; i++) {
        if (page[SEGMENTS + i] < 255) {
            return -1;
        }
    }
    uint64_t granule = coir_little_endian(page + GRANULE, 8);
    return granule >> 62 ? -1 : (int64_t)granule;
}

bool coir_ogg_next(coir_ogg *ogg, coir_ogg_packet *packet, uint8_t *bytes, size_t room)
{
    *packet = (coir_ogg_packet){.place = ogg->place};
    while (find_segment(ogg)) {
        size_t size = ogg->bytes[ogg->page + SEGMENTS + (size_t)ogg->segment++];
        packet->place = packet->size == 0 ? ogg->place : packet->place;
        if (packet->size < room) {
            memcpy(bytes + packet->size, ogg->bytes + ogg->place, size < room - packet->size ? size : room - packet->size);
        }
        packet->size += size;
        ogg->place += size;
        if (size < 255) {
            packet->granule = granule_here(ogg);
            return true;
        }
    }
    return false;
}

size_t coir_ogg_wrap(uint8_t *page, const uint8_t *packet, size_t size, bool first)
{
    static const uint8_t blank[SEGMENTS] = {'O', 'g', 'g', 'S'};
    size_t full = size / 255;
    memmove(page + SEGMENTS + full + 1, packet, size);
    memcpy(page, blank, sizeof blank);
    page[FLAGS] = first ? FIRST_PAGE : 0;
    page[SEGMENT_COUNT] = (uint8_t)(full + 1);
    memset(page + SEGMENTS, 255, full);
    page[SEGMENTS + full] = (uint8_t)(size % 255);
    return SEGMENTS + full + 1 + size;
}

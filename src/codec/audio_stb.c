/* stb_vorbis trusts its file, and miscounts where a stream does not begin at zero. So it never sees
 * the file: only headers that have been checked, with no comments, and then one packet at a time.
 * That takes a few of its private functions, which have not changed since version 1.22 of 2021. */
#include "codec/audio_stb.h"

#include "base/memory.h"
#include "codec/audio_ogg.h"

#include <math.h>

#define STB_VORBIS_NO_STDIO
#define STB_VORBIS_NO_PUSHDATA_API
#define STB_VORBIS_NO_INTEGER_CONVERSION
#define STB_VORBIS_MAX_CHANNELS 16

/* Never restored, because the compiler finds stb's unused functions only at the end of the file. */
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wstrict-prototypes"
#endif
#ifdef __clang__
#pragma clang diagnostic ignored "-Wkeyword-macro"
#endif

/* It has no switch for static linkage, which lets a game hold a copy of its own. */
#define STB_VORBIS_HEADER_ONLY
#define extern static
#include <stb_vorbis.h>
#undef extern
#undef STB_VORBIS_HEADER_ONLY

/* Each opening rewrites a global table, which would be a race between directors on two threads. */
static _Thread_local unsigned int thread_table[256];
static unsigned int (*table_of_thread(void))[256]
{
    return &thread_table;
}
#define crc_table (*table_of_thread())

/* Its assertions can fail on a damaged file, so it must not bring its own back. */
#ifndef NDEBUG
#define NDEBUG
#endif
#include <stb_vorbis.h>

enum {
    PAGE_SIZE = 4 * COIR_OGG_MAX_HEADER + COIR_OGG_MAX_PACKET,
    FIRST_ARENA = 256 << 10,
    LARGEST_ARENA = 8 << 20,
};

/* ---- Codebooks, whose sizes stb multiplies in an int (Vorbis I, section 3.2.1) ---- */

typedef struct bit_reader {
    const uint8_t *bytes;
    uint64_t at, end;
} bit_reader;

static uint32_t take(bit_reader *bits, int count)
{
    uint32_t value = 0;
    for (int i = 0; i < count; i++, bits->at++) {
        value |= bits->at < bits->end ? (uint32_t)(bits->bytes[bits->at / 8] >> bits->at % 8 & 1) << i : 0;
    }
    return value;
}

/* Returns how many of the entries are in use. */
static uint32_t skip_lengths(bit_reader *bits, uint32_t entries)
{
    uint32_t used = 0;
    if (take(bits, 1)) {
        for (take(bits, 5); used < entries && bits->at < bits->end;) {
            used += take(bits, ilog((int32)(entries - used)));
        }
        return used;
    }
    bool sparse = take(bits, 1);
    for (uint32_t i = 0; i < entries && bits->at < bits->end; i++) {
        if (!sparse || take(bits, 1)) {
            bits->at += 5;
            used++;
        }
    }
    return used;
}

static bool check_codebook(bit_reader *bits)
{
    bits->at += 24;
    uint32_t dimensions = take(bits, 16), entries = take(bits, 24);
    uint64_t values = (uint64_t)dimensions * entries;
    if (values == 0 || values > LARGEST_ARENA || skip_lengths(bits, entries) > entries) {
        return false;
    }

    uint32_t lookup = take(bits, 4);
    if (lookup == 1) {
        for (values = 1; pow((double)values + 1, dimensions) <= entries; values++) {
        }
        if (pow((double)values + 1, dimensions) > INT32_MAX) {
            return false;
        }
    }
    if (lookup != 0) {
        bits->at += 64;
        uint32_t width = take(bits, 4) + 1;
        bits->at += 1 + width * values;
    }
    return bits->at <= bits->end;
}

static bool check_codebooks(const uint8_t *setup, size_t size)
{
    bit_reader bits = {setup, (uint64_t)7 * 8, (uint64_t)size * 8};
    for (uint32_t count = take(&bits, 8) + 1; count > 0; count--) {
        if (!check_codebook(&bits)) {
            return false;
        }
    }
    return true;
}

/* ---- The decoder ---- */

bool coir_vorbis_create(coir_vorbis *vorbis)
{
    vorbis->page = coir_realloc(NULL, PAGE_SIZE);
    vorbis->packet = vorbis->page ? vorbis->page + PAGE_SIZE - COIR_OGG_MAX_PACKET : NULL;
    return vorbis->page != NULL;
}

void coir_vorbis_destroy(coir_vorbis *vorbis)
{
    coir_free(vorbis->arena);
    coir_free(vorbis->page);
}

/* stb reserves half of what one kind of residue needs, and does not check when it runs out. */
static bool has_room_to_decode(const stb_vorbis *stb)
{
    return stb->temp_offset - stb->setup_offset >= stb->channels * (stb->blocksize_1 + 2) * (int)sizeof(void *);
}

/* It has room for one submap fewer than the format allows. And it takes an interleaved residue to
 * have two channels, so that with more, as encoders write 5.1, it makes loud noise. */
static bool can_decode(const stb_vorbis *stb, const Mapping *mapping)
{
    if (mapping->submaps > 15) {
        return false;
    }
    int channels[15] = {0};
    for (int i = 0; i < stb->channels; i++) {
        int submap = mapping->chan[i].mux;
        if (++channels[submap] > 2 && stb->residue_types[mapping->submap_residue[submap]] == 2) {
            return false;
        }
    }
    return true;
}

static bool check_mappings(const stb_vorbis *stb, const coir_audio_file *file, size_t place)
{
    for (int i = 0; i < stb->mapping_count; i++) {
        if (!can_decode(stb, &stb->mapping[i])) {
            return coir_audio_refuse(file, COIR_ERROR_UNSUPPORTED, place,
                                     "Vorbis with coupled surround channels is not supported; encode it in stereo");
        }
    }
    return true;
}

bool coir_vorbis_set_up(coir_vorbis *vorbis, const uint8_t *id, size_t setup_size, const coir_audio_file *file,
                        size_t place)
{
    static const uint8_t no_comments[] = {3, 'v', 'o', 'r', 'b', 'i', 's', 0, 0, 0, 0, 0, 0, 0, 0, 1};
    if (!check_codebooks(vorbis->packet, setup_size)) {
        return coir_audio_damaged(file, place, "a Vorbis codebook is damaged");
    }
    size_t size = coir_ogg_wrap(vorbis->page, id, COIR_VORBIS_ID_SIZE, true);
    size += coir_ogg_wrap(vorbis->page + size, no_comments, sizeof no_comments, false);
    size += coir_ogg_wrap(vorbis->page + size, vorbis->packet, setup_size, false);

    int cause = VORBIS_outofmem;
    for (int room = vorbis->arena_size > 0 ? vorbis->arena_size : FIRST_ARENA; cause == VORBIS_outofmem; room *= 2) {
        if (room > LARGEST_ARENA) {
            return coir_audio_refuse(file, COIR_ERROR_LIMIT, place, "the Vorbis codebooks need over 8 MiB");
        }
        coir_free(vorbis->arena);
        vorbis->arena = coir_alloc((size_t)room);
        vorbis->arena_size = room;
        if (!vorbis->arena) {
            return false;
        }
        vorbis->stb = stb_vorbis_open_memory(vorbis->page, (int)size, &cause, &(stb_vorbis_alloc){vorbis->arena, room});
        if (vorbis->stb ? !has_room_to_decode(vorbis->stb) : cause == VORBIS__no_error) {
            cause = VORBIS_outofmem;
        }
    }

    if (cause == VORBIS_feature_not_supported) {
        return coir_audio_refuse(file, COIR_ERROR_UNSUPPORTED, place, "Vorbis floor 0, from before 2002, is not supported");
    }
    return vorbis->stb ? check_mappings(vorbis->stb, file, place)
                       : coir_audio_damaged(file, place, "the Vorbis headers are damaged");
}

int coir_vorbis_window(const coir_vorbis *vorbis, uint8_t first_byte)
{
    const stb_vorbis *stb = vorbis->stb;
    int mode = first_byte >> 1 & ((1 << ilog(stb->mode_count - 1)) - 1);
    return first_byte & 1 || mode >= stb->mode_count ? 0 : stb->blocksize[stb->mode_config[mode].blockflag];
}

void coir_vorbis_decode(coir_vorbis *vorbis, size_t size, bool fresh, coir_audio_block *block)
{
    stb_vorbis *stb = vorbis->stb;
    int window = coir_vorbis_window(vorbis, vorbis->packet[0]);
    stb->stream = stb->stream_start = vorbis->page;
    stb->stream_end = vorbis->page + coir_ogg_wrap(vorbis->page, vorbis->packet, size, false);
    stb->eof = stb->first_decode = false;
    stb->discard_samples_deferred = 0;
    stb->next_seg = -1;
    stb->previous_length = fresh ? 0 : stb->previous_length;

    int length = 0, left = 0, right = 0;
    if (vorbis_decode_packet(stb, &length, &left, &right)) {
        vorbis_finish_frame(stb, length, left, right);
    } else {
        /* Silence of the same length keeps the rest in its place. */
        stb->previous_length = 0;
        stb->temp_offset = vorbis->arena_size;
        for (int channel = 0; channel < stb->channels; channel++) {
            memset(stb->channel_buffers[channel], 0, (size_t)window * sizeof(float));
        }
    }

    left = fresh ? window / 2 : left;
    *block = (coir_audio_block){.stride = 1, .frames = right > left ? right - left : 0};
    for (int channel = 0; channel < stb->channels; channel++) {
        block->channels[channel] = stb->channel_buffers[channel] + left;
    }
}

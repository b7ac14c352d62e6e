/* A JPEG has no checksum, and a scan does not state its length. The only way to know that one
 * is whole is to follow its Huffman codes to the last block, which this does without computing
 * any pixels. */
#include "codec/bitmap_jpeg.h"

#include <string.h>

typedef struct scan_reader {
    const uint8_t *next, *end;
    uint64_t bits; /* from the top down */
    uint32_t bit_count;
    uint32_t empty_blocks; /* a progressive scan can end many blocks with one code */
    bool broken;
} scan_reader;

size_t coir_jpeg_codes_read(coir_jpeg_codes *codes, coir_span definition)
{
    if (definition.size < 16) {
        return 0;
    }
    *codes = (coir_jpeg_codes){.symbols = definition.bytes + 16};
    for (uint32_t length = 1; length <= 16; length++) {
        uint32_t first = codes->end[length - 1] * 2, count = definition.bytes[length - 1];
        codes->end[length] = first + count;
        codes->symbol_end[length] = codes->symbol_end[length - 1] + count;
        if (codes->end[length] > 1U << length) {
            return 0;
        }
        if (length <= COIR_JPEG_QUICK_BITS) {
            uint32_t spare = COIR_JPEG_QUICK_BITS - length;
            memset(codes->lengths + (first << spare), (int)length, count << spare);
        }
    }

    /* stb writes past its tables if there are more symbols than a byte can name. */
    size_t count = codes->symbol_end[16];
    return count <= 256 && 16 + count <= definition.size ? 16 + count : 0;
}

/* In a scan, 0xff is followed by a zero. Followed by anything else it is a marker, and the bits end there. */
static void refill(scan_reader *reader)
{
    while (reader->bit_count <= 56 && reader->end - reader->next >= 2) {
        uint64_t byte = reader->next[0];
        if (byte == 0xff && reader->next[1] != 0) {
            return;
        }
        reader->next += byte == 0xff ? 2 : 1;
        reader->bits |= byte << (56 - reader->bit_count);
        reader->bit_count += 8;
    }
}

static inline uint32_t peek_16(scan_reader *reader)
{
    if (reader->bit_count < 16) {
        refill(reader);
    }
    return (uint32_t)(reader->bits >> 48);
}

static inline uint32_t take(scan_reader *reader, uint32_t count)
{
    uint32_t value = peek_16(reader) >> (16 - count);
    if (count > reader->bit_count) {
        reader->broken = true;
        return 0;
    }
    reader->bits <<= count;
    reader->bit_count -= count;
    return value;
}

static inline uint32_t take_symbol(scan_reader *reader, const coir_jpeg_codes *codes)
{
    uint32_t ahead = peek_16(reader);
    uint32_t quick = codes->lengths[ahead >> (16 - COIR_JPEG_QUICK_BITS)];
    for (uint32_t length = quick ? quick : COIR_JPEG_QUICK_BITS + 1; length <= 16; length++) {
        uint32_t code = ahead >> (16 - length);
        if (code < codes->end[length]) {
            take(reader, length);
            return codes->symbols[codes->symbol_end[length] - (codes->end[length] - code)];
        }
    }
    reader->broken = true;
    return 0;
}

/* A block's average is a difference from the last one's. The sum is kept because stb lets it overflow. */
static void pass_average(scan_reader *reader, coir_jpeg_component *component)
{
    uint32_t size = take_symbol(reader, component->dc_codes);
    if (size > 15) {
        reader->broken = true;
    } else if (size > 0) {
        int32_t value = (int32_t)take(reader, size);
        component->dc += value >> (size - 1) ? value : value + 1 - (1 << size);
        reader->broken |= component->dc < -INT16_MAX || component->dc > INT16_MAX;
    }
}

/* A symbol is a run of zeros and the size of the value after them. With no size it stands for
 * sixteen zeros, or else ends the block. Returns the coefficients that are not zero. */
static uint64_t pass_band(scan_reader *reader, const coir_jpeg_scan *scan, const coir_jpeg_codes *codes)
{
    uint64_t nonzero = 0;
    for (uint32_t k = scan->progressive ? scan->first : 1; k <= scan->last; k++) {
        uint32_t symbol = take_symbol(reader, codes);
        uint32_t zeros = symbol >> 4, size = symbol & 15;
        if (size == 0 && zeros < 15) {
            reader->empty_blocks = scan->progressive ? (1U << zeros) + take(reader, zeros) - 1 : 0;
            break;
        }
        k += zeros;
        if (size > 0) {
            take(reader, size);
            reader->broken |= k > scan->last;
            nonzero |= UINT64_C(1) << (k & 63);
        }
    }
    return nonzero;
}

/* Moves from coefficient `k` past `zeros` that are still zero, to the next such. Each one on the
 * way that has a value gains a bit. */
static uint32_t pass_corrections(scan_reader *reader, uint64_t nonzero, uint32_t k, uint32_t last, uint32_t zeros)
{
    for (; k <= last; k++) {
        if (nonzero >> k & 1) {
            take(reader, 1);
        } else if (zeros-- == 0) {
            break;
        }
    }
    return k;
}

static void pass_refinement(scan_reader *reader, const coir_jpeg_scan *scan, const coir_jpeg_codes *codes,
                            uint64_t *nonzero)
{
    uint32_t k = scan->first;
    while (k <= scan->last && reader->empty_blocks == 0) {
        uint32_t symbol = take_symbol(reader, codes);
        uint32_t zeros = symbol >> 4, size = symbol & 15;
        if (size == 0 && zeros < 15) {
            reader->empty_blocks = (1U << zeros) + take(reader, zeros);
            break;
        }
        take(reader, size);
        k = pass_corrections(reader, *nonzero, k, scan->last, zeros);
        if (size > 0) {
            reader->broken |= size > 1 || k > scan->last;
            *nonzero |= UINT64_C(1) << (k & 63);
        }
        k++;
    }
    if (reader->empty_blocks > 0) {
        reader->empty_blocks--;
        pass_corrections(reader, *nonzero, k, scan->last, 64);
    }
}

static void pass_block(scan_reader *reader, const coir_jpeg_scan *scan, coir_jpeg_component *component, uint32_t unit)
{
    if (!scan->progressive) {
        pass_average(reader, component);
        pass_band(reader, scan, component->ac_codes);
    } else if (scan->first == 0 && scan->refining) {
        take(reader, 1);
    } else if (scan->first == 0) {
        pass_average(reader, component);
    } else if (scan->refining) {
        pass_refinement(reader, scan, component->ac_codes, &component->nonzero[unit]);
    } else if (reader->empty_blocks > 0) {
        reader->empty_blocks--;
    } else {
        component->nonzero[unit] |= pass_band(reader, scan, component->ac_codes);
    }
}

/* Restart markers stand between whole bytes, and count from 0 to 7 and round again. */
static void pass_restart(scan_reader *reader, const coir_jpeg_scan *scan, uint32_t number)
{
    const uint8_t *at = reader->next;
    while (at < reader->end && *at == 0xff) {
        at++;
    }
    if (reader->bit_count >= 8 || at == reader->next || at == reader->end || *at != 0xd0 + number % 8) {
        reader->broken = true;
        return;
    }
    *reader = (scan_reader){.next = at + 1, .end = reader->end};
    for (uint32_t i = 0; i < scan->component_count; i++) {
        scan->components[i]->dc = 0;
    }
}

bool coir_jpeg_scan_check(const coir_jpeg_scan *scan, coir_span data, size_t *used)
{
    scan_reader reader = {.next = data.bytes, .end = data.bytes + data.size};
    for (uint32_t unit = 0; unit < scan->unit_count && !reader.broken; unit++) {
        if (scan->restart_interval > 0 && unit > 0 && unit % scan->restart_interval == 0) {
            pass_restart(&reader, scan, unit / scan->restart_interval - 1);
        }
        for (uint32_t i = 0; i < scan->component_count; i++) {
            coir_jpeg_component *component = scan->components[i];
            uint32_t blocks = scan->component_count > 1 ? component->across * component->down : 1;
            for (uint32_t block = 0; block < blocks; block++) {
                pass_block(&reader, scan, component, unit);
            }
        }
    }
    *used = (size_t)(reader.next - data.bytes);
    return !reader.broken;
}

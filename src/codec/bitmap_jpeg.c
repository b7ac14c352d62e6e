/* JPEG: checking a file's segments before it is decoded. */
#include "codec/bitmap_jpeg.h"
#include "base/memory.h"

#include <string.h>

enum {
    FRAME_BASELINE = 0xc0,
    FRAME_PROGRESSIVE = 0xc2,
    HUFFMAN_TABLES = 0xc4,
    FRAME_LAST = 0xcf,
    RESTART_FIRST = 0xd0,
    RESTART_LAST = 0xd7,
    END_OF_IMAGE = 0xd9,
    START_OF_SCAN = 0xda,
    QUANTIZATION_TABLES = 0xdb,
    RESTART_INTERVAL = 0xdd,
    NOTES_EXIF = 0xe1,
    NOTES_ADOBE = 0xee,
};

enum {
    MARKER_SIZE = 2,
    MAX_SCANS = 100, /* encoders write about ten; each costs a pass over the image, and can be a few bytes long */
};

typedef struct jpeg_file {
    const char *name;
    size_t size;
    coir_span rest, exif;
    coir_jpeg_codes dc_codes[4], ac_codes[4];
    bool quantization_defined[4];
    coir_jpeg_component components[4];
    uint32_t component_count, unit_count, restart_interval, scan_count;
    bool progressive, adobe;

    /* stb gets a copy of just what was checked, without the padding that it would stumble over. */
    uint8_t *tidied;
    size_t tidied_size;
} jpeg_file;

static coir_span after(coir_span span, size_t count)
{
    return (coir_span){span.bytes + count, span.size - count};
}

static uint32_t divide_up(uint32_t value, uint32_t divisor)
{
    return (value + divisor - 1) / divisor;
}

/* How far the reading has got, for messages. */
static size_t place(const jpeg_file *jpeg)
{
    return jpeg->size - jpeg->rest.size;
}

static bool bad_header(const jpeg_file *jpeg)
{
    return coir_bitmap_damaged(jpeg->name, place(jpeg), "its headers make no sense");
}

static bool unsupported(const jpeg_file *jpeg, const char *kind)
{
    return coir_fail(COIR_ERROR_UNSUPPORTED, "%s: %s is not supported; save the image as an ordinary JPEG or a PNG",
                     jpeg->name, kind);
}

static bool read_huffman_tables(jpeg_file *jpeg, coir_span body)
{
    while (body.size > 0) {
        uint32_t kind = body.bytes[0] >> 4, index = body.bytes[0] & 15;
        if (kind > 1 || index > 3) {
            return bad_header(jpeg);
        }
        size_t size = coir_jpeg_codes_read(kind == 0 ? &jpeg->dc_codes[index] : &jpeg->ac_codes[index], after(body, 1));
        if (size == 0) {
            return bad_header(jpeg);
        }
        body = after(body, 1 + size);
    }
    return true;
}

static bool read_quantization_tables(jpeg_file *jpeg, coir_span body)
{
    while (body.size > 0) {
        uint32_t wide = body.bytes[0] >> 4, index = body.bytes[0] & 15;
        size_t size = wide ? 129 : 65;
        if (wide > 1 || index > 3 || size > body.size) {
            return bad_header(jpeg);
        }
        jpeg->quantization_defined[index] = true;
        body = after(body, size);
    }
    return true;
}

static bool count_blocks(jpeg_file *jpeg, uint32_t width, uint32_t height)
{
    uint32_t across = 1, down = 1;
    for (uint32_t i = 0; i < jpeg->component_count; i++) {
        across = jpeg->components[i].across > across ? jpeg->components[i].across : across;
        down = jpeg->components[i].down > down ? jpeg->components[i].down : down;
    }
    for (uint32_t i = 0; i < jpeg->component_count; i++) {
        coir_jpeg_component *component = &jpeg->components[i];
        if (across % component->across != 0 || down % component->down != 0) {
            return unsupported(jpeg, "a JPEG with fractional colour subsampling");
        }
        component->columns = divide_up(width * component->across, 8 * across);
        component->rows = divide_up(height * component->down, 8 * down);
    }
    jpeg->unit_count = divide_up(width, 8 * across) * divide_up(height, 8 * down);
    return true;
}

static bool read_frame(jpeg_file *jpeg, coir_span body)
{
    uint32_t count = body.size >= 6 ? body.bytes[5] : 0;
    if (jpeg->component_count > 0 || (count != 1 && count != 3 && count != 4) || body.size != 6 + 3 * count) {
        return bad_header(jpeg);
    }
    if (body.bytes[0] != 8) {
        return body.bytes[0] == 12 ? unsupported(jpeg, "12-bit JPEG") : bad_header(jpeg);
    }
    for (size_t i = 0; i < count; i++) {
        const uint8_t *entry = body.bytes + 6 + 3 * i;
        uint32_t across = entry[1] >> 4, down = entry[1] & 15;
        if (across < 1 || across > 4 || down < 1 || down > 4 || entry[2] > 3) {
            return bad_header(jpeg);
        }
        jpeg->components[i] =
            (coir_jpeg_component){.id = entry[0], .across = across, .down = down, .quantization = entry[2]};
    }
    jpeg->component_count = count;

    uint32_t height = coir_big_endian(body.bytes + 1, 2), width = coir_big_endian(body.bytes + 3, 2);
    return coir_bitmap_check_size(jpeg->name, place(jpeg), width, height) && count_blocks(jpeg, width, height);
}

/* The component that a scan's `entry` names, or null if it, or a table that it needs, is not there. */
static coir_jpeg_component *join_scan(jpeg_file *jpeg, const coir_jpeg_scan *scan, const uint8_t *entry)
{
    uint32_t index = 0, dc = entry[1] >> 4, ac = entry[1] & 15;
    while (index < jpeg->component_count && jpeg->components[index].id != entry[0]) {
        index++;
    }
    if (index == jpeg->component_count || dc > 3 || ac > 3) {
        return NULL;
    }

    coir_jpeg_component *component = &jpeg->components[index];
    bool begins = scan->first == 0 && !scan->refining;
    if (begins == component->begun || (begins && !jpeg->dc_codes[dc].symbols) ||
        (scan->last > 0 && !jpeg->ac_codes[ac].symbols) || !jpeg->quantization_defined[component->quantization]) {
        return NULL;
    }
    component->begun = true;
    component->dc_codes = &jpeg->dc_codes[dc];
    component->ac_codes = &jpeg->ac_codes[ac];
    return component;
}

static bool read_scan_header(jpeg_file *jpeg, coir_jpeg_scan *scan, coir_span body)
{
    uint32_t count = body.size > 0 ? body.bytes[0] : 0;
    if (count < 1 || count > jpeg->component_count || body.size != 4 + 2 * count) {
        return false;
    }
    const uint8_t *band = body.bytes + body.size - 3;
    *scan = (coir_jpeg_scan){.component_count = count,
                             .restart_interval = jpeg->restart_interval,
                             .first = band[0],
                             .last = jpeg->progressive ? band[1] : 63,
                             .progressive = jpeg->progressive,
                             .refining = band[2] >> 4 != 0};

    bool averages = scan->first == 0 && scan->last == 0;
    bool details = scan->first > 0 && scan->first <= scan->last && scan->last <= 63 && count == 1;
    if (scan->progressive ? !averages && !details : scan->first != 0 || scan->refining) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        scan->components[i] = join_scan(jpeg, scan, body.bytes + 1 + 2 * i);
        if (!scan->components[i]) {
            return false;
        }
    }
    scan->unit_count = count > 1 ? jpeg->unit_count : scan->components[0]->columns * scan->components[0]->rows;
    return true;
}

static bool read_scan(jpeg_file *jpeg, coir_span body)
{
    if (++jpeg->scan_count > MAX_SCANS) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: the image has more than %d progressive passes", jpeg->name, MAX_SCANS);
    }
    coir_jpeg_scan scan;
    if (!read_scan_header(jpeg, &scan, body)) {
        return bad_header(jpeg);
    }

    /* An earlier scan has shown that this many blocks are really there. */
    coir_jpeg_component *component = scan.components[0];
    if (scan.first > 0 && !component->nonzero) {
        component->nonzero = coir_alloc(scan.unit_count * sizeof *component->nonzero);
        if (!component->nonzero) {
            return coir_bitmap_out_of_memory(jpeg->name);
        }
    }

    size_t used = 0;
    bool whole = coir_jpeg_scan_check(&scan, jpeg->rest, &used);
    jpeg->rest = after(jpeg->rest, used);
    if (!whole && jpeg->rest.size < 2) {
        return coir_bitmap_cut_short(jpeg->name, jpeg->size);
    }
    return whole || coir_bitmap_damaged(jpeg->name, place(jpeg), "some of its pixels are missing or garbled");
}

static bool read_segment(jpeg_file *jpeg, uint8_t marker, coir_span body)
{
    switch (marker) {
    case HUFFMAN_TABLES:
        return read_huffman_tables(jpeg, body);
    case QUANTIZATION_TABLES:
        return read_quantization_tables(jpeg, body);
    case START_OF_SCAN:
        return read_scan(jpeg, body);
    case RESTART_INTERVAL:
        if (body.size != 2) {
            return bad_header(jpeg);
        }
        jpeg->restart_interval = coir_big_endian(body.bytes, 2);
        return true;
    case NOTES_EXIF:
        if (!jpeg->exif.bytes && body.size >= 6 && memcmp(body.bytes, "Exif", 5) == 0) {
            jpeg->exif = after(body, 6);
        }
        return true;
    case NOTES_ADOBE:
        jpeg->adobe |= body.size >= 12 && memcmp(body.bytes, "Adobe", 6) == 0;
        return true;
    default:
        if (marker >= FRAME_BASELINE && marker <= FRAME_PROGRESSIVE) {
            jpeg->progressive = marker == FRAME_PROGRESSIVE;
            return read_frame(jpeg, body);
        }
        return marker < FRAME_BASELINE || marker > FRAME_LAST || unsupported(jpeg, "lossless or arithmetic-coded JPEG");
    }
}

/* Skips padding, which some cameras leave between segments. Returns zero at the end of the file. */
static uint8_t next_marker(coir_span *rest)
{
    for (size_t i = 1; i < rest->size; i++) {
        uint8_t byte = rest->bytes[i];
        if (rest->bytes[i - 1] == 0xff && byte != 0 && byte != 0xff && (byte < RESTART_FIRST || byte > RESTART_LAST)) {
            *rest = after(*rest, i + 1);
            return byte;
        }
    }
    return 0;
}

/* Copies from `start` to what is still to be read. */
static void keep_since(jpeg_file *jpeg, const uint8_t *start)
{
    size_t size = (size_t)(jpeg->rest.bytes - start);
    memcpy(jpeg->tidied + jpeg->tidied_size, start, size);
    jpeg->tidied_size += size;
}

static bool read_segments(jpeg_file *jpeg)
{
    keep_since(jpeg, jpeg->rest.bytes - MARKER_SIZE);
    for (uint8_t marker = next_marker(&jpeg->rest); marker != END_OF_IMAGE; marker = next_marker(&jpeg->rest)) {
        if (marker == 0 || jpeg->rest.size < 2 || coir_big_endian(jpeg->rest.bytes, 2) > jpeg->rest.size) {
            return coir_bitmap_cut_short(jpeg->name, jpeg->size);
        }
        size_t length = coir_big_endian(jpeg->rest.bytes, 2);
        if (length < 2) {
            return bad_header(jpeg);
        }
        coir_span body = {jpeg->rest.bytes + 2, length - 2};
        jpeg->rest = after(jpeg->rest, length);
        if (!read_segment(jpeg, marker, body)) {
            return false;
        }
        keep_since(jpeg, body.bytes - 2 - MARKER_SIZE);
    }
    keep_since(jpeg, jpeg->rest.bytes - MARKER_SIZE);
    return true;
}

static bool check_components(const jpeg_file *jpeg)
{
    bool complete = jpeg->component_count > 0;
    for (uint32_t i = 0; i < jpeg->component_count; i++) {
        complete = complete && jpeg->components[i].begun;
    }
    if (!complete) {
        return coir_bitmap_damaged(jpeg->name, place(jpeg), "some of its pixels are missing");
    }

    /* Without the note that says how the inks are stored, stb would show wrong colours. */
    return jpeg->component_count < 4 || jpeg->adobe || unsupported(jpeg, "CMYK JPEG without Adobe's marker");
}

bool coir_jpeg_decode(coir_bitmap *bitmap, const char *name, coir_span file, coir_span *exif)
{
    jpeg_file jpeg = {
        .name = name, .size = file.size, .rest = after(file, MARKER_SIZE), .tidied = coir_realloc(NULL, file.size)};
    if (!jpeg.tidied) {
        return coir_bitmap_out_of_memory(name);
    }
    bool whole = read_segments(&jpeg) && check_components(&jpeg);
    for (uint32_t i = 0; i < jpeg.component_count; i++) {
        coir_free(jpeg.components[i].nonzero);
    }
    bool decoded = whole && coir_stb_decode(bitmap, name, (coir_span){jpeg.tidied, jpeg.tidied_size}, false);
    coir_free(jpeg.tidied);
    *exif = jpeg.exif;
    return decoded;
}

#include "io/zip.h"

#include "base/endian.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"
#include "io/unicode.h"
#include "io/unpack.h"

#include <zlib.h>

/* The fixed parts of the records. */
enum {
    LOCAL_SIZE = 30,
    HEADER_SIZE = 46,
    END_SIZE = 22,
    LOCATOR_SIZE = 20,
    END64_SIZE = 56,
};

enum {
    FLAG_ENCRYPTED = 1,
    FLAG_UTF8 = 1 << 11,
    EXTRA_ZIP64 = 1,
    EXTRA_UNICODE_PATH = 0x7075,
    METHOD_STORED = 0,
    METHOD_DEFLATE = 8,
    METHOD_ZSTD = 93,
};

static uint64_t number(const coir_zip *zip, size_t place, size_t size)
{
    return coir_little_endian(zip->bytes + place, size);
}

static bool within(const coir_zip *zip, uint64_t place, uint64_t size)
{
    return place <= zip->size && size <= zip->size - place;
}

static bool has_record(const coir_zip *zip, uint64_t place, const char *signature, size_t size)
{
    return within(zip, place, size) && memcmp(zip->bytes + place, signature, 4) == 0;
}

static bool damaged(const char *name, size_t place, const char *cause)
{
    return coir_fail(COIR_ERROR_FORMAT, "%s: byte %zu: the zip is damaged: %s", name, place, cause);
}

/* ---- Names ---- */

/* The upper half of code page 437, which is what a name is in unless it is marked as UTF-8. */
static const uint16_t code_page[128] = {
    0xC7,   0xFC,   0xE9,   0xE2,   0xE4,   0xE0,   0xE5,   0xE7,   0xEA,   0xEB,   0xE8,   0xEF,   0xEE,   0xEC,   0xC4,
    0xC5,   0xC9,   0xE6,   0xC6,   0xF4,   0xF6,   0xF2,   0xFB,   0xF9,   0xFF,   0xD6,   0xDC,   0xA2,   0xA3,   0xA5,
    0x20A7, 0x192,  0xE1,   0xED,   0xF3,   0xFA,   0xF1,   0xD1,   0xAA,   0xBA,   0xBF,   0x2310, 0xAC,   0xBD,   0xBC,
    0xA1,   0xAB,   0xBB,   0x2591, 0x2592, 0x2593, 0x2502, 0x2524, 0x2561, 0x2562, 0x2556, 0x2555, 0x2563, 0x2551, 0x2557,
    0x255D, 0x255C, 0x255B, 0x2510, 0x2514, 0x2534, 0x252C, 0x251C, 0x2500, 0x253C, 0x255E, 0x255F, 0x255A, 0x2554, 0x2569,
    0x2566, 0x2560, 0x2550, 0x256C, 0x2567, 0x2568, 0x2564, 0x2565, 0x2559, 0x2558, 0x2552, 0x2553, 0x256B, 0x256A, 0x2518,
    0x250C, 0x2588, 0x2584, 0x258C, 0x2590, 0x2580, 0x3B1,  0xDF,   0x393,  0x3C0,  0x3A3,  0x3C3,  0xB5,   0x3C4,  0x3A6,
    0x398,  0x3A9,  0x3B4,  0x221E, 0x3C6,  0x3B5,  0x2229, 0x2261, 0xB1,   0x2265, 0x2264, 0x2320, 0x2321, 0xF7,   0x2248,
    0xB0,   0x2219, 0xB7,   0x221A, 0x207F, 0xB2,   0x25A0, 0xA0};

const char *coir_zip_spell(const coir_zip *zip, const coir_zip_name *name, char buffer[COIR_ZIP_NAME_SIZE])
{
    uint8_t *out = (uint8_t *)buffer;
    for (const uint8_t *in = zip->bytes + name->text, *end = in + name->length; in < end; in++) {
        if (*in < 128 || name->utf8) {
            *out++ = *in;
            continue;
        }
        unsigned code = code_page[*in - 128];
        if (code >= 0x800) {
            *out++ = (uint8_t)(0xE0 | code >> 12);
        }
        *out++ = (uint8_t)(code >= 0x800 ? 0x80 | (code >> 6 & 0x3F) : 0xC0 | code >> 6);
        *out++ = (uint8_t)(0x80 | (code & 0x3F));
    }
    *out = '\0';
    coir_path_tidy(buffer);
    return buffer + strspn(buffer, "/");
}

/* A name that is too long to be asked for is left out. */
static bool add_name(coir_zip *zip, size_t header, size_t place, size_t length, bool utf8, bool best)
{
    if (length >= COIR_PATH_SIZE) {
        return true;
    }
    char buffer[COIR_ZIP_NAME_SIZE];
    coir_zip_name name = {.header = header, .text = place, .length = (uint16_t)length, .utf8 = utf8, .best = best};
    const char *path = coir_zip_spell(zip, &name, buffer);
    name.key = coir_path_key(path, SIZE_MAX, COIR_SAME_CASE);
    name.any_case_key = coir_path_key(path, SIZE_MAX, COIR_ANY_CASE);

    uint32_t count = zip->name_count;
    if (count > 0 && zip->names[count - 1].key == name.key && zip->names[count - 1].header == header) {
        zip->names[count - 1].best |= best;
        return true;
    }
    if (!COIR_RESERVE(zip->names, zip->name_capacity, zip->name_count + 1)) {
        return false;
    }
    zip->names[zip->name_count++] = name;
    return true;
}

/* The size of a header's extra field of this kind, or zero. */
static size_t find_extra(const coir_zip *zip, size_t header, unsigned kind, size_t *place)
{
    size_t next = header + HEADER_SIZE + (size_t)number(zip, header + 28, 2);
    size_t end = next + (size_t)number(zip, header + 30, 2);
    while (next + 4 <= end) {
        size_t size = (size_t)number(zip, next + 2, 2);
        *place = next + 4;
        if (number(zip, next, 2) == kind && *place + size <= end) {
            return size;
        }
        next = *place + size;
    }
    return 0;
}

/* Many tools write UTF-8 and do not mark it, so a name with no mark is known by both readings. */
static bool add_names(coir_zip *zip, size_t header)
{
    size_t name = header + HEADER_SIZE, length = (size_t)number(zip, header + 28, 2);
    if (length == 0 || zip->bytes[name + length - 1] == '/' || zip->bytes[name + length - 1] == '\\') {
        return true;
    }
    zip->file_count++;

    /* This field has a version and a sum before its name. */
    size_t unicode = 0, unicode_size = find_extra(zip, header, EXTRA_UNICODE_PATH, &unicode);
    bool marked = number(zip, header + 8, 2) & FLAG_UTF8, has_field = unicode_size > 5;
    bool utf8 = marked || coir_utf8_span((const char *)zip->bytes + name, length) == length;
    return add_name(zip, header, name, length, true, !has_field && utf8) &&
           (marked || add_name(zip, header, name, length, false, !has_field && !utf8)) &&
           (!has_field || add_name(zip, header, unicode + 5, unicode_size - 5, true, true));
}

static bool key_before(const void *a, const void *b)
{
    return ((const coir_zip_name *)a)->any_case_key < ((const coir_zip_name *)b)->any_case_key;
}

const coir_zip_name *coir_zip_find_any_case(const coir_zip *zip, const char *path, uint32_t *count)
{
    uint64_t key = coir_path_key(path, SIZE_MAX, COIR_ANY_CASE);
    uint32_t low = 0, high = zip->name_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (zip->names[middle].any_case_key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    while (high < zip->name_count && zip->names[high].any_case_key == key) {
        high++;
    }
    *count = high - low;
    return high > low ? &zip->names[low] : NULL;
}

const coir_zip_name *coir_zip_find(const coir_zip *zip, const char *path)
{
    /* Of two entries with one name this finds the later, which is how a file is replaced in a zip. */
    uint64_t key = coir_path_key(path, SIZE_MAX, COIR_SAME_CASE);
    uint32_t count;
    const coir_zip_name *names = coir_zip_find_any_case(zip, path, &count);
    while (count > 0 && names[count - 1].key != key) {
        count--;
    }
    return count > 0 ? &names[count - 1] : NULL;
}

/* ---- The list of files ---- */

bool coir_zip_recognise(const uint8_t *bytes, size_t size)
{
    const coir_zip zip = {.bytes = bytes, .size = size};
    return has_record(&zip, 0, "PK\3\4", 4) || has_record(&zip, 0, "PK\5\6", 4);
}

/* The last record is followed by a comment of up to 65,535 bytes, whose length it gives. */
static bool find_end(const coir_zip *zip, const char *name, size_t *end)
{
    for (size_t after = 0; after <= UINT16_MAX && END_SIZE + after <= zip->size; after++) {
        *end = zip->size - END_SIZE - after;
        if (has_record(zip, *end, "PK\5\6", END_SIZE) && number(zip, *end + 20, 2) <= after) {
            return true;
        }
    }
    if (coir_zip_recognise(zip->bytes, zip->size)) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: byte %zu: the zip is cut short", name, zip->size);
    }
    return coir_fail(COIR_ERROR_FORMAT, "%s: the file is %s", name, zip->size == 0 ? "empty" : "not a zip");
}

/* Finds the central directory, which lies from `first` to `end`. */
static bool find_list(coir_zip *zip, const char *name, size_t *first, size_t *end)
{
    if (!find_end(zip, name, end)) {
        return false;
    }
    uint64_t disk = number(zip, *end + 4, 2), size = number(zip, *end + 12, 4), offset = number(zip, *end + 16, 4);
    if (*end >= LOCATOR_SIZE + END64_SIZE && has_record(zip, *end - LOCATOR_SIZE, "PK\6\7", LOCATOR_SIZE) &&
        has_record(zip, *end - LOCATOR_SIZE - END64_SIZE, "PK\6\6", END64_SIZE)) {
        *end -= LOCATOR_SIZE + END64_SIZE;
        disk = number(zip, *end + 16, 4);
        size = number(zip, *end + 40, 8);
        offset = number(zip, *end + 48, 8);
    }
    if (disk != 0) {
        return coir_fail(COIR_ERROR_UNSUPPORTED, "%s: a zip in several parts is not supported", name);
    }
    if (size > *end || offset > *end - size) {
        return damaged(name, *end, "its list of files lies outside it");
    }
    *first = *end - (size_t)size;
    zip->start = *first - (size_t)offset;
    return true;
}

static bool read_list(coir_zip *zip, const char *name)
{
    size_t header = 0, end = 0;
    if (!find_list(zip, name, &header, &end)) {
        return false;
    }
    for (uint32_t count = 0; header < end; count++) {
        if (count == COIR_ZIP_MAX_ENTRIES) {
            return coir_fail(COIR_ERROR_LIMIT, "%s: the zip has over %d entries", name, COIR_ZIP_MAX_ENTRIES);
        }
        if (!has_record(zip, header, "PK\1\2", HEADER_SIZE)) {
            return damaged(name, header, "an entry of its list of files should be here");
        }
        uint64_t size =
            HEADER_SIZE + number(zip, header + 28, 2) + number(zip, header + 30, 2) + number(zip, header + 32, 2);
        if (size > end - header) {
            return damaged(name, header, "an entry runs past the end of the list of files");
        }
        if (!add_names(zip, header)) {
            return false;
        }
        header += (size_t)size;
    }

    coir_zip_name *scratch = coir_realloc(NULL, zip->name_count / 2 * sizeof *scratch);
    if (!scratch) {
        return false;
    }
    coir_sort(zip->names, zip->name_count, sizeof *scratch, scratch, key_before);
    coir_free(scratch);
    return true;
}

bool coir_zip_open(coir_zip *zip, const char *name, const uint8_t *bytes, size_t size)
{
    *zip = (coir_zip){.bytes = bytes, .size = size};
    if (!read_list(zip, name)) {
        coir_zip_close(zip);
        return false;
    }
    return true;
}

void coir_zip_close(coir_zip *zip)
{
    coir_free(zip->names);
    *zip = (coir_zip){0};
}

/* ---- A file ---- */

typedef struct extent {
    uint64_t size, packed_size, place;
} extent;

/* The sizes are the list's, since a tool that writes to a pipe leaves them out of the local header. */
static bool find_data(const coir_zip *zip, size_t header, const char *name, extent *data)
{
    /* Each of these that is full has its true value in the zip64 field, in this order. */
    uint64_t values[] = {number(zip, header + 24, 4), number(zip, header + 20, 4), number(zip, header + 42, 4)};
    size_t wide = 0, left = find_extra(zip, header, EXTRA_ZIP64, &wide);
    for (size_t i = 0; i < 3 && left >= 8; i++) {
        if (values[i] == UINT32_MAX) {
            values[i] = number(zip, wide, 8);
            wide += 8;
            left -= 8;
        }
    }

    if (!within(zip, zip->start, values[2]) || !has_record(zip, zip->start + values[2], "PK\3\4", LOCAL_SIZE)) {
        return damaged(name, header, "the file is not where the list says");
    }
    size_t local = zip->start + (size_t)values[2];
    *data = (extent){values[0], values[1], local + LOCAL_SIZE + number(zip, local + 26, 2) + number(zip, local + 28, 2)};
    return within(zip, data->place, data->packed_size) || damaged(name, local, "the file runs past its end");
}

static bool unpack(const coir_zip *zip, size_t header, const char *name, coir_file *file)
{
    extent data = {0};
    if (!find_data(zip, header, name, &data)) {
        return false;
    }
    const uint8_t *packed = zip->bytes + data.place;
    unsigned method = (unsigned)number(zip, header + 10, 2);
    if (method == METHOD_STORED) {
        *file = (coir_file){.bytes = packed, .size = (size_t)data.packed_size};
        return data.size == data.packed_size || damaged(name, header, "a stored file has two sizes");
    }
    if (method != METHOD_DEFLATE && method != METHOD_ZSTD) {
        return coir_fail(COIR_ERROR_UNSUPPORTED, "%s: compression method %u is not supported; make the zip with deflate",
                         name, method);
    }
    if (data.size > COIR_ZIP_MAX_UNPACKED) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: the file would unpack to over 256 MiB, the limit in a zip", name);
    }

    coir_unpacked out;
    if (!coir_unpack_exactly(&out, name, method == METHOD_ZSTD ? COIR_PACKING_ZSTD : COIR_PACKING_DEFLATE, packed,
                             (size_t)data.packed_size, (size_t)data.size)) {
        return false;
    }
    *file = (coir_file){out.bytes, out.size, coir_free, out.bytes};
    return true;
}

bool coir_zip_read(const coir_zip *zip, const coir_zip_name *entry, const char *name, coir_file *file)
{
    if (number(zip, entry->header + 8, 2) & FLAG_ENCRYPTED) {
        return coir_fail(COIR_ERROR_UNSUPPORTED, "%s: the file is encrypted; make the zip with no password", name);
    }
    coir_file unpacked;
    if (!unpack(zip, entry->header, name, &unpacked)) {
        return false;
    }
    if (crc32_z(0, unpacked.bytes, unpacked.size) != number(zip, entry->header + 16, 4)) {
        coir_free(unpacked.user);
        return damaged(name, entry->header, "the file does not match its checksum");
    }
    *file = unpacked;
    return true;
}

/* The file is a header, its objects, a table of their offsets, and a trailer. Objects refer to each other by their place in
 * the table, and one may be used many times, so a small file can stand for a huge tree. A first pass measures the tree,
 * visiting each object once, and only then is it built. */
#include "io/binary_plist.h"

#include "base/memory.h"
#include "io/number.h"
#include "io/unicode.h"
#include "io/xml.h"

#include <stdio.h>
#include <string.h>

enum {
    HEADER_SIZE = 8,
    TRAILER_SIZE = 32,
    MAX_DEPTH = COIR_XML_MAX_DEPTH - 1, /* in XML, <plist> is one more */
};

/* The high half of an object's first byte. */
enum {
    KIND_SIMPLE = 0x0,
    KIND_INTEGER = 0x1,
    KIND_REAL = 0x2,
    KIND_DATE = 0x3,
    KIND_DATA = 0x4,
    KIND_ASCII = 0x5,
    KIND_UTF16 = 0x6,
    KIND_UID = 0x8,
    KIND_ARRAY = 0xA,
    KIND_DICT = 0xD,
};

enum {
    MARKER_FALSE = 0x08,
    MARKER_TRUE = 0x09,
};

typedef struct layout {
    const uint8_t *bytes;
    size_t table; /* where it begins, and so where the objects end */
    size_t offset_size, reference_size;
    uint64_t object_count, root;
} layout;

typedef struct object {
    size_t place;
    int kind;
    const uint8_t *body;
    size_t count; /* of the bytes of a number, or of the characters, items or pairs of the rest */
} object;

static uint64_t big_endian(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

/* ---- Finding objects. These report nothing, and return what is wrong, or null. ---- */

static const char *read_trailer(layout *file, const uint8_t *bytes, size_t size)
{
    if (size < HEADER_SIZE + TRAILER_SIZE + 2) {
        return "it is cut short";
    }
    size_t end = size - TRAILER_SIZE;
    uint64_t table = big_endian(bytes + end + 24, 8);
    *file = (layout){bytes,
                     (size_t)table,
                     bytes[end + 6],
                     bytes[end + 7],
                     big_endian(bytes + end + 8, 8),
                     big_endian(bytes + end + 16, 8)};
    bool fits = file->offset_size >= 1 && file->offset_size <= 8 && file->reference_size >= 1 &&
                file->reference_size <= 8 && table > HEADER_SIZE && table < end &&
                file->object_count <= (end - table) / file->offset_size && file->root < file->object_count;
    return fits ? NULL : "it is cut short, or its trailer is wrong";
}

/* A count of 15 or more follows the first byte, as an integer. */
static const char *read_count(const layout *file, object *found, size_t item_size)
{
    const uint8_t *end = file->bytes + file->table;
    uint64_t count = file->bytes[found->place] & 15;
    if (count == 15) {
        size_t width = found->body < end && (*found->body & 0xFC) == 0x10 ? (size_t)1 << (*found->body & 3) : 0;
        if (width == 0 || width >= (size_t)(end - found->body)) {
            return "an object has no valid length";
        }
        count = big_endian(found->body + 1, width);
        found->body += 1 + width;
    }
    found->count = (size_t)count;
    return count <= (size_t)(end - found->body) / item_size ? NULL : "an object runs past the end";
}

static const char *find_object(const layout *file, uint64_t index, object *found)
{
    if (index >= file->object_count) {
        return "an object refers to one that is not there";
    }
    uint64_t place = big_endian(file->bytes + file->table + index * file->offset_size, file->offset_size);
    if (place < HEADER_SIZE || place >= file->table) {
        return "an object's offset lies outside the objects";
    }
    int marker = file->bytes[place];
    *found = (object){(size_t)place, marker >> 4, file->bytes + place + 1, (size_t)1 << (marker & 15)};
    switch (found->kind) {
    case KIND_SIMPLE:
        return marker == MARKER_FALSE || marker == MARKER_TRUE ? NULL : "an object is of no known type";
    case KIND_INTEGER:
    case KIND_REAL:
    case KIND_DATE:
        if (found->kind == KIND_INTEGER ? found->count > 16 : found->count != 4 && found->count != 8) {
            return "a number has no valid size";
        }
        return found->count < file->table - place ? NULL : "an object runs past the end";
    case KIND_DATA:
    case KIND_ASCII:
    case KIND_UTF16:
        return read_count(file, found, found->kind == KIND_UTF16 ? 2 : 1);
    case KIND_UID:
        return NULL;
    case KIND_ARRAY:
    case KIND_DICT:
        return read_count(file, found, file->reference_size * (found->kind == KIND_DICT ? 2 : 1));
    default:
        return "an object is of no known type";
    }
}

/* A dict has all its keys, and then all its values. */
static uint64_t reference_at(const layout *file, const object *container, size_t index)
{
    return big_endian(container->body + index * file->reference_size, file->reference_size);
}

bool coir_binary_plist_recognise(const uint8_t *bytes, size_t size)
{
    return size > 6 && memcmp(bytes, "bplist", 6) == 0;
}

static bool spells(const layout *file, uint64_t index, const char *text)
{
    object found;
    return !find_object(file, index, &found) && found.kind == KIND_ASCII && found.count == strlen(text) &&
           memcmp(found.body, text, found.count) == 0;
}

bool coir_binary_plist_has_string(const uint8_t *bytes, size_t size, const char *text)
{
    layout file;
    if (read_trailer(&file, bytes, size)) {
        return false;
    }
    uint64_t index = 0;
    while (index < file.object_count && !spells(&file, index, text)) {
        index++;
    }
    return index < file.object_count;
}

bool coir_binary_plist_has_key(const uint8_t *bytes, size_t size, const char *key)
{
    layout file;
    object root;
    if (read_trailer(&file, bytes, size) || find_object(&file, file.root, &root) || root.kind != KIND_DICT) {
        return false;
    }
    for (size_t i = 0; i < root.count; i++) {
        if (spells(&file, reference_at(&file, &root, i), key)) {
            return true;
        }
    }
    return false;
}

/* ---- Measuring ---- */

/* Of an object and all that is in it. */
typedef struct extent {
    uint32_t values;    /* zero until it has been measured */
    uint32_t text_size; /* at most */
    uint8_t height;
    bool is_string;
} extent;

typedef struct reader {
    layout file;
    coir_plist *plist;
    extent *extents; /* for each object */
    coir_plist_value *next_value;
    char *next_text;
} reader;

static bool damaged(const reader *in, size_t place, const char *cause)
{
    return coir_fail(COIR_ERROR_FORMAT, "%s: byte %zu: the binary plist is damaged: %s", in->plist->name, place, cause);
}

static bool too_deep(const reader *in, size_t place)
{
    return coir_fail(COIR_ERROR_LIMIT, "%s: byte %zu: values are nested over %d deep, which is the limit", in->plist->name,
                     place, MAX_DEPTH);
}

static bool check_extent(const reader *in, size_t place, uint64_t values, uint64_t text_size)
{
    if (values > COIR_PLIST_MAX_VALUES) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: byte %zu: the plist has over %d values, which is the limit",
                         in->plist->name, place, COIR_PLIST_MAX_VALUES);
    }
    return text_size <= COIR_XML_MAX_SIZE ||
           coir_fail(COIR_ERROR_LIMIT, "%s: byte %zu: the plist has over %d MiB of text, which is the limit",
                     in->plist->name, place, COIR_XML_MAX_SIZE >> 20);
}

static uint64_t text_size_of(const object *found)
{
    switch (found->kind) {
    case KIND_DATA:
        return ((uint64_t)found->count + 2) / 3 * 4 + 1;
    case KIND_ASCII:
        return (uint64_t)found->count + 1;
    case KIND_UTF16:
        return 3 * (uint64_t)found->count + 1;
    case KIND_ARRAY:
    case KIND_DICT:
        return 0;
    default:
        return COIR_NUMBER_SIZE;
    }
}

/* An object that holds itself never gets measured, and so passes the limit of depth. */
/* NOLINTNEXTLINE(misc-no-recursion): it stops at MAX_DEPTH */
static bool measure(reader *in, uint64_t index, size_t user_place, int depth)
{
    object found = {.place = user_place};
    const char *wrong = find_object(&in->file, index, &found);
    if (wrong) {
        return damaged(in, found.place, wrong);
    }
    if (found.kind == KIND_UID) {
        return coir_fail(COIR_ERROR_UNSUPPORTED, "%s: byte %zu: an archive of NSKeyedArchiver is not supported",
                         in->plist->name, found.place);
    }
    if (depth + in->extents[index].height >= MAX_DEPTH) {
        return too_deep(in, found.place);
    }
    if (in->extents[index].values) {
        return true;
    }
    if (found.kind == KIND_ASCII && coir_utf8_span((const char *)found.body, found.count) != found.count) {
        return damaged(in, found.place, "a string is not valid text");
    }

    uint64_t values = 1, text_size = text_size_of(&found);
    uint8_t height = 0;
    size_t keys = found.kind == KIND_DICT ? found.count : 0, items = found.kind == KIND_ARRAY ? found.count : keys;
    for (size_t i = 0; i < keys + items; i++) {
        uint64_t child = reference_at(&in->file, &found, i);
        if (!measure(in, child, found.place, depth + 1)) {
            return false;
        }
        const extent *inner = &in->extents[child];
        if (i < keys && !inner->is_string) {
            return damaged(in, found.place, "a dict has a key that is not a string");
        }
        values += i < keys ? 0 : inner->values;
        text_size += inner->text_size;
        height = inner->height >= height ? (uint8_t)(inner->height + 1) : height;
        if (!check_extent(in, found.place, values, text_size)) {
            return false;
        }
    }
    in->extents[index] =
        (extent){(uint32_t)values, (uint32_t)text_size, height, found.kind == KIND_ASCII || found.kind == KIND_UTF16};
    return check_extent(in, found.place, values, text_size);
}

/* ---- Building. Each value gets the text that it would have in XML. ---- */

static double real_of(const object *found)
{
    uint64_t bits = big_endian(found->body, found->count);
    uint32_t short_bits = (uint32_t)bits;
    float single;
    double value;
    memcpy(&single, &short_bits, sizeof single);
    memcpy(&value, &bits, sizeof value);
    return found->count == 4 ? (double)single : value;
}

/* Those of under 8 bytes have no sign, and 16 are for one that needs all 64 bits. */
static void write_integer(char *text, const object *found)
{
    if (found->count == 16) {
        (void)snprintf(text, COIR_NUMBER_SIZE, "%llu", (unsigned long long)big_endian(found->body + 8, 8));
    } else {
        (void)snprintf(text, COIR_NUMBER_SIZE, "%lld", (long long)big_endian(found->body, found->count));
    }
}

/* The file counts seconds from the start of 2001. Years are counted from March here, so that a leap day ends one. */
static void write_date(char *text, double seconds)
{
    double since_year_0 = seconds + 730791.0 * 86400;
    int64_t time = since_year_0 > 0 ? (int64_t)(since_year_0 < 3.15e11 ? since_year_0 : 3.15e11) : 0;
    int days = (int)(time / 86400), in_day = (int)(time % 86400), in_era = days % 146097;
    int year = (in_era - in_era / 1460 + in_era / 36524 - in_era / 146096) / 365;
    int in_year = in_era - (365 * year + year / 4 - year / 100), month = (5 * in_year + 2) / 153;
    char date[80];
    (void)snprintf(date, sizeof date, "%04d-%02d-%02dT%02d:%02d:%02dZ", days / 146097 * 400 + year + (month >= 10),
                   (month + 2) % 12 + 1, in_year - (153 * month + 2) / 5 + 1, in_day / 3600, in_day / 60 % 60, in_day % 60);
    memcpy(text, date, strlen(date) + 1);
}

static void write_base64(char *text, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    for (size_t i = 0; i < size; i += 3) {
        size_t taken = size - i < 3 ? size - i : 3;
        uint64_t bits = big_endian(bytes + i, taken) << 8 * (3 - taken);
        for (size_t k = 0; k < 4; k++) {
            *text++ = digits[k <= taken ? bits >> (18 - 6 * k) & 63 : 64];
        }
    }
}

/* The room for the text is zeroed. */
static const char *store_text(reader *in, const object *found)
{
    char *text = in->next_text;
    switch (found->kind) {
    case KIND_SIMPLE:
        (void)snprintf(text, COIR_NUMBER_SIZE, "%s", in->file.bytes[found->place] == MARKER_TRUE ? "true" : "false");
        break;
    case KIND_INTEGER:
        write_integer(text, found);
        break;
    case KIND_REAL:
        coir_number_write(text, real_of(found));
        break;
    case KIND_DATE:
        write_date(text, real_of(found));
        break;
    case KIND_DATA:
        write_base64(text, found->body, found->count);
        break;
    case KIND_ASCII:
        memcpy(text, found->body, found->count);
        break;
    case KIND_UTF16:
        coir_utf16_decode(text, found->body, found->count, true);
        break;
    default:
        return in->plist->strings;
    }
    in->next_text += text_size_of(found);
    return text;
}

static coir_plist_type type_of(const object *found)
{
    switch (found->kind) {
    case KIND_SIMPLE:
        return COIR_PLIST_BOOL;
    case KIND_INTEGER:
    case KIND_REAL:
        return COIR_PLIST_NUMBER;
    case KIND_ARRAY:
        return COIR_PLIST_ARRAY;
    case KIND_DICT:
        return COIR_PLIST_DICT;
    default:
        return COIR_PLIST_STRING;
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth has been checked */
static void build(reader *in, uint64_t index, const char *key, bool last)
{
    object found = {0}, name = {0};
    find_object(&in->file, index, &found);
    size_t keys = found.kind == KIND_DICT ? found.count : 0, items = found.kind == KIND_ARRAY ? found.count : keys;
    *in->next_value++ = (coir_plist_value){.key = key,
                                           .text = store_text(in, &found),
                                           .type = type_of(&found),
                                           .count = (uint32_t)items,
                                           .span = in->extents[index].values,
                                           .last = last};
    for (size_t i = 0; i < items; i++) {
        bool named = keys > 0 && !find_object(&in->file, reference_at(&in->file, &found, i), &name);
        build(in, reference_at(&in->file, &found, keys + i), named ? store_text(in, &name) : in->plist->strings,
              i + 1 == items);
    }
}

bool coir_binary_plist_read(coir_plist *plist, const uint8_t *bytes, size_t size)
{
    reader in = {.plist = plist};
    if (size > COIR_XML_MAX_SIZE) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: the file is over %d MiB, the limit for a plist", plist->name,
                         COIR_XML_MAX_SIZE >> 20);
    }
    if (bytes[6] != '0') {
        return coir_fail(COIR_ERROR_UNSUPPORTED, "%s: byte 6: only binary plists of version 0 are supported", plist->name);
    }
    const char *wrong = read_trailer(&in.file, bytes, size);
    if (wrong) {
        return damaged(&in, size, wrong);
    }

    /* Each value may have a key of its own. */
    in.extents = check_extent(&in, in.file.table, in.file.object_count / 2, 0)
                     ? coir_alloc((size_t)in.file.object_count * sizeof *in.extents)
                     : NULL;
    if (in.extents && measure(&in, in.file.root, in.file.table, 0)) {
        plist->root = coir_realloc(NULL, in.extents[in.file.root].values * sizeof *plist->root);
        plist->strings = plist->root ? coir_alloc((size_t)in.extents[in.file.root].text_size + 1) : NULL;
    }
    bool built = in.extents && plist->strings;
    if (built) {
        in.next_value = plist->root;
        in.next_text = plist->strings + 1; /* after an empty one */
        build(&in, in.file.root, plist->strings, true);
    }
    coir_free(in.extents);
    return built;
}

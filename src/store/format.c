#include "store/format.h"

#include <coir/store.h>

#include <string.h>
#include <zlib.h>

/* Players' files outlive any release: a new version adds a reader, and never replaces one. */
enum {
    VERSION = 1,
    VERSION_AT = 8,
    COUNT_AT = 12,
    HEADER_SIZE = COIR_SAVE_HEADER_SIZE,
    RECORD_HEADER_SIZE = 7,
    CHECKSUM_SIZE = 4,
};

static const uint8_t magic[8] = {'C', 'O', 'I', 'R', 'S', 'A', 'V', 'E'};

size_t coir_save_size(uint32_t count, size_t content_size)
{
    return HEADER_SIZE + (size_t)count * RECORD_HEADER_SIZE + content_size + CHECKSUM_SIZE;
}

uint8_t *coir_save_write_record(uint8_t *record, coir_table_key key, coir_saved_value value)
{
    record[0] = (uint8_t)value.type;
    coir_little_endian_put(record + 1, 2, key.size);
    coir_little_endian_put(record + 3, 4, value.size);
    uint8_t *content = record + RECORD_HEADER_SIZE;
    memcpy(content, key.text, key.size);
    memcpy(content + key.size, value.bytes, value.size);
    return content + key.size + value.size;
}

size_t coir_save_finish(uint8_t *bytes, uint8_t *end, uint32_t count)
{
    memcpy(bytes, magic, sizeof magic);
    coir_little_endian_put(bytes + VERSION_AT, 4, VERSION);
    coir_little_endian_put(bytes + COUNT_AT, 4, count);
    size_t size = (size_t)(end - bytes);
    coir_little_endian_put(end, CHECKSUM_SIZE, crc32(0, bytes, (uInt)size));
    return size + CHECKSUM_SIZE;
}

static uint32_t key_size_of(const uint8_t *record)
{
    return (uint32_t)coir_little_endian(record + 1, 2);
}

static uint32_t value_size_of(const uint8_t *record)
{
    return (uint32_t)coir_little_endian(record + 3, 4);
}

const uint8_t *coir_save_read_record(const uint8_t *record, coir_table_key *key, coir_saved_value *value)
{
    *key = (coir_table_key){(const char *)record + RECORD_HEADER_SIZE, key_size_of(record)};
    *value = (coir_saved_value){(coir_saved_type)record[0], record + RECORD_HEADER_SIZE + key->size, value_size_of(record)};
    return value->bytes + value->size;
}

static bool value_is_valid(coir_saved_value value)
{
    switch (value.type) {
    case COIR_SAVED_INT:
    case COIR_SAVED_NUMBER:
        return value.size == 8;
    case COIR_SAVED_BOOL:
        return value.size == 1 && value.bytes[0] <= 1;
    case COIR_SAVED_STRING:
        return !memchr(value.bytes, 0, value.size);
    case COIR_SAVED_BYTES:
        return true;
    case COIR_SAVED_REMOVED:
        break;
    }
    return false;
}

bool coir_save_record_is_valid(coir_table_key key, coir_saved_value value)
{
    return key.size >= 1 && key.size <= COIR_STORE_MAX_KEY && !memchr(key.text, 0, key.size) && value_is_valid(value);
}

static bool records_are_valid(const uint8_t *record, const uint8_t *end, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++) {
        size_t left = (size_t)(end - record);
        if (left < RECORD_HEADER_SIZE ||
            (uint64_t)key_size_of(record) + value_size_of(record) > left - RECORD_HEADER_SIZE) {
            return false;
        }
        coir_table_key key;
        coir_saved_value value;
        record = coir_save_read_record(record, &key, &value);
        if (!coir_save_record_is_valid(key, value)) {
            return false;
        }
    }
    return record == end;
}

coir_error coir_save_check(const uint8_t *bytes, size_t size, const char **cause)
{
    if (size < coir_save_size(0, 0)) {
        *cause = "is empty or cut short";
    } else if (memcmp(bytes, magic, sizeof magic) != 0) {
        *cause = "is damaged, or is not saved data";
    } else if (coir_little_endian(bytes + VERSION_AT, 4) > VERSION) {
        *cause = "was saved by a newer version of the game";
        return COIR_ERROR_UNSUPPORTED;
    } else if (size > COIR_STORE_MAX_SIZE) {
        *cause = "is too large to be saved data";
    } else if (crc32(0, bytes, (uInt)size - CHECKSUM_SIZE) != coir_little_endian(bytes + size - CHECKSUM_SIZE, 4)) {
        *cause = "is damaged: its checksum does not match";
    } else if (coir_little_endian(bytes + VERSION_AT, 4) != VERSION ||
               !records_are_valid(bytes + HEADER_SIZE, bytes + size - CHECKSUM_SIZE,
                                  coir_little_endian(bytes + COUNT_AT, 4))) {
        *cause = "is damaged: its contents make no sense";
    } else {
        return COIR_ERROR_NONE;
    }
    return COIR_ERROR_FORMAT;
}

uint32_t coir_save_count(const uint8_t *bytes)
{
    return (uint32_t)coir_little_endian(bytes + COUNT_AT, 4);
}

coir_save_records coir_save_contents(const uint8_t *bytes, size_t size)
{
    return (coir_save_records){bytes + HEADER_SIZE, bytes + size - CHECKSUM_SIZE};
}

uint64_t coir_save_stamp(const uint8_t *bytes, size_t size)
{
    return (uint64_t)size << 32 | coir_little_endian(bytes + size - CHECKSUM_SIZE, CHECKSUM_SIZE);
}

bool coir_save_decode(coir_table *table, const uint8_t *bytes)
{
    /* Records come in the order of their slots, and would form long probe chains in a table that was still growing. */
    uint32_t count = coir_save_count(bytes);
    bool decoded = coir_table_reserve(table, count);

    const uint8_t *record = bytes + HEADER_SIZE;
    for (uint32_t i = 0; i < count && decoded; i++) {
        coir_table_key key;
        coir_saved_value value;
        record = coir_save_read_record(record, &key, &value);
        decoded = coir_table_set(table, key, value) != NULL;
    }
    if (!decoded) {
        coir_table_clear(table);
    }
    return decoded;
}

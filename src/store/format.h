/* A table as bytes, and back. docs/saved-data.md describes the format. */
#pragma once

#include "base/endian.h"
#include "store/table.h"

#include <coir/error.h>

enum {
    COIR_SAVE_HEADER_SIZE = 16
};

/* The bytes that a table with this `count` and `content_size` encodes to. */
size_t coir_save_size(uint32_t count, size_t content_size);

/* Keys and values, one after another as they are in a file. */
typedef struct coir_save_records {
    const uint8_t *begin, *end;
} coir_save_records;

/* Each returns where the next record begins. */
uint8_t *coir_save_write_record(uint8_t *record, coir_table_key key, coir_saved_value value);
const uint8_t *coir_save_read_record(const uint8_t *record, coir_table_key *key, coir_saved_value *value);

/* Whether a file may hold them. */
bool coir_save_record_is_valid(coir_table_key key, coir_saved_value value);

/* A save is written as records from COIR_SAVE_HEADER_SIZE to `end`. This adds the header and the checksum, and returns
 * the size. */
size_t coir_save_finish(uint8_t *bytes, uint8_t *end, uint32_t count);

/* COIR_ERROR_NONE if the bytes are a whole save. Otherwise COIR_ERROR_FORMAT or _UNSUPPORTED, and
 * `cause` is words to follow the file's name. It allocates and reports nothing, so any thread may call it. */
coir_error coir_save_check(const uint8_t *bytes, size_t size, const char **cause);

/* These take bytes that passed coir_save_check. The stamp tells one save from another, and is never zero. */
uint32_t coir_save_count(const uint8_t *bytes);
coir_save_records coir_save_contents(const uint8_t *bytes, size_t size);
uint64_t coir_save_stamp(const uint8_t *bytes, size_t size);

/* Fills an empty `table` from bytes that passed coir_save_check. Fails only if out of memory. */
bool coir_save_decode(coir_table *table, const uint8_t *bytes);

/* A table as bytes, and back. docs/saved-data.md describes the format. */
#pragma once

#include "base/endian.h"
#include "store/table.h"

#include <coir/error.h>

/* The bytes that a table with this `count` and `content_size` encodes to. */
size_t coir_save_size(uint32_t count, size_t content_size);

/* `bytes` has room for coir_save_size, which is returned. */
size_t coir_save_encode(const coir_table *table, uint8_t *bytes);

/* COIR_ERROR_NONE if the bytes are a whole save. Otherwise COIR_ERROR_FORMAT or _UNSUPPORTED, and
 * `cause` is words to follow the file's name. It allocates and reports nothing, so any thread may call it. */
coir_error coir_save_check(const uint8_t *bytes, size_t size, const char **cause);

/* The keys in bytes that passed coir_save_check. */
uint32_t coir_save_count(const uint8_t *bytes);

/* Fills an empty `table` from bytes that passed coir_save_check. Fails only for want of memory. */
bool coir_save_decode(coir_table *table, const uint8_t *bytes);

/* Values by key, in memory. It knows their types and sizes, and nothing of what they mean. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* These numbers are in saved files. */
typedef enum coir_value_type {
    COIR_VALUE_INT = 1,
    COIR_VALUE_NUMBER,
    COIR_VALUE_BOOL,
    COIR_VALUE_STRING,
    COIR_VALUE_BYTES,
} coir_value_type;

typedef struct coir_table_key {
    const char *text; /* need not end in a zero */
    uint32_t size;
} coir_table_key;

typedef struct coir_value {
    coir_value_type type;
    const uint8_t *bytes;
    size_t size;
} coir_value;

/* `block` holds the value, with a zero after it, in `room` bytes, and then the key. It stays where
 * it is while other keys come and go, which is what lets a game keep a pointer to a value. */
typedef struct coir_entry {
    uint8_t *block; /* null in an empty slot */
    uint32_t hash, key_size, size, room;
    coir_value_type type;
} coir_entry;

/* Open addressing with linear probing, at most half full. A zeroed table is empty. */
typedef struct coir_table {
    coir_entry *slots;
    uint32_t slot_count; /* zero, or a power of two */
    uint32_t count;
    size_t content_size; /* of all keys and values */
} coir_table;

static inline coir_table_key coir_entry_key(const coir_entry *entry)
{
    return (coir_table_key){(const char *)entry->block + entry->room, entry->key_size};
}

/* Saved games are found by folder names made from this, so it must never change. */
uint64_t coir_text_hash(const char *text, size_t size);

/* Null if the key is absent. The entry lasts until the table next changes. */
coir_entry *coir_table_find(const coir_table *table, coir_table_key key);

/* Each fails only for want of memory, and then changes nothing. The key and value may lie in the table. */
bool coir_table_reserve(coir_table *table, uint32_t count);
bool coir_table_set(coir_table *table, coir_table_key key, coir_value value);

void coir_table_remove(coir_table *table, coir_entry *entry);

/* Frees everything, and leaves the table empty. */
void coir_table_clear(coir_table *table);

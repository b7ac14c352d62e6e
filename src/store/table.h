/* Values by key, in memory. It knows their types and sizes, and nothing of what they mean. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* These numbers are in saved files. */
typedef enum coir_saved_type {
    COIR_SAVED_REMOVED, /* never in a file: it marks a key whose removal has yet to be saved */
    COIR_SAVED_INT,
    COIR_SAVED_NUMBER,
    COIR_SAVED_BOOL,
    COIR_SAVED_STRING,
    COIR_SAVED_BYTES,
} coir_saved_type;

typedef struct coir_table_key {
    const char *text; /* need not end in a zero */
    uint32_t size;
} coir_table_key;

typedef struct coir_saved_value {
    coir_saved_type type;
    const uint8_t *bytes;
    size_t size;
} coir_saved_value;

typedef enum coir_save_state {
    COIR_ENTRY_SAVED,
    COIR_ENTRY_DIRTY,  /* this copy of the game has changed it */
    COIR_ENTRY_SAVING, /* that change is in the write that is under way */
} coir_save_state;

/* How much of a value a replay would have by now. */
typedef enum coir_recorded {
    COIR_RECORDED_NOTHING,
    COIR_RECORDED_TYPE,
    COIR_RECORDED_VALUE,
} coir_recorded;

/* `block` holds the value, with a zero after it, in `room` bytes, and then the key. It stays where
 * it is while other keys come and go, which is what lets a game keep a pointer to a value. */
typedef struct coir_entry {
    uint8_t *block; /* null in an empty slot */
    uint32_t hash, key_size, size, room;
    coir_saved_type type;

    /* The store's own. Setting a value clears them. */
    uint8_t save_state; /* coir_save_state */
    uint8_t recorded;   /* coir_recorded */
    bool borrowed;      /* the game may have a pointer to the value */
} coir_entry;

/* Open addressing with linear probing, at most half full. A zeroed table is empty. */
typedef struct coir_table {
    coir_entry *slots;
    uint32_t slot_count; /* zero, or a power of two */
    uint32_t count;
    size_t content_size; /* of all keys and values */

    /* The part of those two that is marked as removed. */
    uint32_t removed_count;
    size_t removed_size;
} coir_table;

static inline coir_table_key coir_entry_key(const coir_entry *entry)
{
    return (coir_table_key){(const char *)entry->block + entry->room, entry->key_size};
}

static inline coir_saved_value coir_entry_value(const coir_entry *entry)
{
    return (coir_saved_value){entry->type, entry->block, entry->size};
}

static inline bool coir_entry_holds(const coir_entry *entry, coir_saved_value value)
{
    return entry && entry->type == value.type && entry->size == value.size &&
           memcmp(entry->block, value.bytes, value.size) == 0;
}

static inline bool coir_keys_equal(coir_table_key a, coir_table_key b)
{
    return a.size == b.size && memcmp(a.text, b.text, a.size) == 0;
}

/* Null if the key is absent. The entry lasts until the table next changes. */
coir_entry *coir_table_find(const coir_table *table, coir_table_key key);

/* Each fails only if out of memory, and then changes nothing. The key and value may lie in the table. */
bool coir_table_reserve(coir_table *table, uint32_t count);
coir_entry *coir_table_set(coir_table *table, coir_table_key key, coir_saved_value value);

/* The same, but the old value's block is left as it is, for the caller to free. */
coir_entry *coir_table_set_beside(coir_table *table, coir_table_key key, coir_saved_value value);

/* Keeps the key, with the type COIR_SAVED_REMOVED. */
void coir_table_mark_removed(coir_table *table, coir_entry *entry);

/* Returns the entry's block, for the caller to free. A later entry may move into its slot. */
uint8_t *coir_table_remove(coir_table *table, coir_entry *entry);

/* Frees everything, and leaves the table empty. */
void coir_table_clear(coir_table *table);

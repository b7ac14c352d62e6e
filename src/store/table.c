#include "store/table.h"

#include "base/hash.h"
#include "base/memory.h"

/* Keys often differ only in a last digit, and the multiplication spreads those over the table. */
static uint32_t hash_key(coir_table_key key)
{
    return (uint32_t)(coir_text_hash(key.text, key.size) * 0x9e3779b97f4a7c15U >> 32);
}

/* The slot that holds `key`, or else the empty one where it belongs. */
static coir_entry *probe(const coir_table *table, coir_table_key key, uint32_t hash)
{
    for (uint32_t i = hash;; i++) {
        coir_entry *slot = &table->slots[i & (table->slot_count - 1)];
        if (!slot->block || (slot->hash == hash && coir_keys_equal(coir_entry_key(slot), key))) {
            return slot;
        }
    }
}

coir_entry *coir_table_find(const coir_table *table, coir_table_key key)
{
    coir_entry *slot = table->count > 0 ? probe(table, key, hash_key(key)) : NULL;
    return slot && slot->block ? slot : NULL;
}

bool coir_table_reserve(coir_table *table, uint32_t count)
{
    if (count <= table->slot_count / 2) {
        return true;
    }
    coir_table grown = *table;
    grown.slot_count = 16;
    while (grown.slot_count / 2 < count) {
        grown.slot_count *= 2;
    }
    grown.slots = coir_alloc(grown.slot_count * sizeof *grown.slots);
    if (!grown.slots) {
        return false;
    }

    for (uint32_t i = 0; i < table->slot_count; i++) {
        const coir_entry *entry = &table->slots[i];
        if (entry->block) {
            *probe(&grown, coir_entry_key(entry), entry->hash) = *entry;
        }
    }
    coir_free(table->slots);
    *table = grown;
    return true;
}

/* Takes an entry, or an empty slot, out of the table's totals. */
static void uncount(coir_table *table, const coir_entry *entry)
{
    table->count -= entry->block != NULL;
    table->content_size -= (size_t)entry->key_size + entry->size;
    if (entry->block && entry->type == COIR_SAVED_REMOVED) {
        table->removed_count--;
        table->removed_size -= entry->key_size;
    }
}

static coir_entry *set(coir_table *table, coir_table_key key, coir_saved_value value, bool beside)
{
    if (!coir_table_find(table, key) && !coir_table_reserve(table, table->count + 1)) {
        return NULL;
    }
    uint32_t hash = hash_key(key);
    coir_entry *slot = probe(table, key, hash);
    coir_entry old = *slot;
    coir_entry entry = {old.block, hash, key.size, (uint32_t)value.size, old.room, .type = value.type};

    /* A value that changes every frame keeps its block, unless that would waste most of it. */
    uint32_t room = ((uint32_t)value.size | 15) + 1;
    if (!old.block || beside || room > old.room || room < old.room / 4) {
        entry.room = room;
        entry.block = coir_realloc(NULL, (size_t)room + key.size);
        if (!entry.block) {
            return NULL;
        }
        memcpy(entry.block + room, key.text, key.size);
    }
    memmove(entry.block, value.bytes, value.size);
    entry.block[value.size] = 0;
    *slot = entry;

    uncount(table, &old);
    table->count++;
    table->content_size += key.size + value.size;

    /* Only now, because the value may have come from it. */
    if (old.block != entry.block && !beside) {
        coir_free(old.block);
    }
    return slot;
}

coir_entry *coir_table_set(coir_table *table, coir_table_key key, coir_saved_value value)
{
    return set(table, key, value, false);
}

coir_entry *coir_table_set_beside(coir_table *table, coir_table_key key, coir_saved_value value)
{
    return set(table, key, value, true);
}

void coir_table_mark_removed(coir_table *table, coir_entry *entry)
{
    table->content_size -= entry->size;
    table->removed_count++;
    table->removed_size += entry->key_size;
    entry->size = 0;
    entry->type = COIR_SAVED_REMOVED;
}

uint8_t *coir_table_remove(coir_table *table, coir_entry *entry)
{
    uint8_t *block = entry->block;
    uncount(table, entry);

    /* A search stops at an empty slot, so each later entry that was placed past this one moves back. */
    uint32_t mask = table->slot_count - 1;
    uint32_t hole = (uint32_t)(entry - table->slots);
    for (uint32_t i = (hole + 1) & mask; table->slots[i].block; i = (i + 1) & mask) {
        if (((i - table->slots[i].hash) & mask) >= ((i - hole) & mask)) {
            table->slots[hole] = table->slots[i];
            hole = i;
        }
    }
    table->slots[hole] = (coir_entry){0};
    return block;
}

void coir_table_clear(coir_table *table)
{
    for (uint32_t i = 0; i < table->slot_count; i++) {
        coir_free(table->slots[i].block);
    }
    coir_free(table->slots);
    *table = (coir_table){0};
}

#include "asset_file.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/names.h"
#include "store/format.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_BYTES_SHOWN = 1024,
    TEXT_SIZE = 2 * MOST_BYTES_SHOWN + 64,
};

static bool recognise(const uint8_t *bytes, size_t size)
{
    return coir_has_magic(bytes, size, "COIRSAVE");
}

/* With the fewest digits that give the same number again. */
static void write_number(char text[TEXT_SIZE], double number)
{
    for (int digits = 15; digits <= 17; digits++) {
        (void)snprintf(text, TEXT_SIZE, "%.*g", digits, number);
        if (strtod(text, NULL) == number) {
            return;
        }
    }
}

static void write_bytes(char text[TEXT_SIZE], const uint8_t *bytes, size_t size)
{
    size_t shown = size < MOST_BYTES_SHOWN ? size : MOST_BYTES_SHOWN;
    for (size_t i = 0; i < shown; i++) {
        (void)snprintf(text + 2 * i, 3, "%02x", bytes[i]);
    }
    if (shown < size) {
        (void)snprintf(text + 2 * shown, TEXT_SIZE - 2 * shown, "... (%zu bytes)", size);
    }
}

static void describe_entry(const coir_entry *entry, const char *key, uint32_t index, coir_fact_fn *fact)
{
    static const char *const types[] = {
        [COIR_SAVED_INT] = "integer",   [COIR_SAVED_NUMBER] = "number", [COIR_SAVED_BOOL] = "boolean",
        [COIR_SAVED_STRING] = "string", [COIR_SAVED_BYTES] = "bytes",
    };
    char text[TEXT_SIZE] = "";
    const char *value = text;
    if (entry->type == COIR_SAVED_INT) {
        (void)snprintf(text, sizeof text, "%" PRId64, (int64_t)coir_little_endian(entry->block, 8));
    } else if (entry->type == COIR_SAVED_NUMBER) {
        write_number(text, coir_double_from_bits(coir_little_endian(entry->block, 8)));
    } else if (entry->type == COIR_SAVED_BOOL) {
        value = entry->block[0] ? "true" : "false";
    } else if (entry->type == COIR_SAVED_STRING) {
        value = (const char *)entry->block;
    } else {
        write_bytes(text, entry->block, entry->size);
    }
    coir_fact_item(fact, "key", index, key);
    coir_fact_item(fact, "type", index, types[entry->type]);
    coir_fact_item(fact, "value", index, value);
}

static bool sort_keys(const coir_table *table, coir_string_list *keys)
{
    for (uint32_t i = 0; i < table->slot_count; i++) {
        const coir_entry *entry = &table->slots[i];
        if (entry->block && !coir_names_add(keys, coir_entry_key(entry).text, entry->key_size)) {
            return false;
        }
    }
    coir_names_sort(keys);
    return true;
}

static bool describe(const coir_asset *asset, const coir_files *files, coir_fact_fn *fact)
{
    (void)files;
    const char *cause = NULL;
    coir_error error = coir_save_check(asset->file.bytes, asset->file.size, &cause);
    if (error != COIR_ERROR_NONE) {
        return coir_fail(error, "%s: the file %s", asset->path, cause);
    }
    coir_table table = {0};
    coir_string_list keys = {0};
    bool decoded = coir_save_decode(&table, asset->file.bytes) && sort_keys(&table, &keys);
    if (decoded) {
        fact("kind", "save");
        fact("format", "coir");
        coir_fact_count(fact, "keys", table.count);
    }
    for (uint32_t i = 0; decoded && i < keys.count; i++) {
        coir_table_key key = {keys.items[i], (uint32_t)strlen(keys.items[i])};
        describe_entry(coir_table_find(&table, key), key.text, i, fact);
    }
    coir_string_list_free(&keys);
    coir_table_clear(&table);
    return decoded || coir_fail(COIR_ERROR_MEMORY, "%s: out of memory for the saved data", asset->path);
}

const coir_resource_type coir_save_type = {
    .formats = "saved data: Coir's own",
    .rank = COIR_RANK_SIGNATURE,
    .recognise = recognise,
    .describe = describe,
};

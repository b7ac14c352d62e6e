#include "store/store.h"

#include "base/bits.h"
#include "base/check.h"
#include "base/handle.h"
#include "base/memory.h"
#include "store/format.h"
#include "store/saver.h"

#include <string.h>

/* Values lie in the table as they do in the file, so a snapshot only copies. */
typedef struct store_state {
    coir_owner owner;
    coir_table table;
    coir_saver saver;
} store_state;

static coir_store handle_of(const store_state *state)
{
    return (coir_store){coir_handle_make(&state->owner, 0, state->owner.first_generation)};
}

static store_state *resolve(coir_store store)
{
    store_state *state = (store_state *)coir_handle_owner(store.id, COIR_OWNER_STORE);
    if (!state || handle_of(state).id != store.id) {
        coir_handle_refuse(store.id, "store");
        return NULL;
    }
    return state;
}

static void destroy(store_state *state)
{
    coir_saver_close(&state->saver);
    coir_table_clear(&state->table);
    coir_free(state);
}

coir_store coir_store_open(const char *folder)
{
    store_state *state = coir_alloc(sizeof *state);
    if (!state) {
        return (coir_store){0};
    }
    if (!coir_saver_open(&state->saver, folder, &state->table) || !coir_owner_open(&state->owner, COIR_OWNER_STORE)) {
        destroy(state);
        return (coir_store){0};
    }
    return handle_of(state);
}

void coir_store_close(coir_store store)
{
    store_state *state = store.id != 0 ? resolve(store) : NULL;
    if (state) {
        coir_saver_flush(&state->saver, &state->table);
        coir_owner_close(&state->owner);
        destroy(state);
    }
}

void coir_store_tick(coir_store store, double dt)
{
    store_state *state = resolve(store);
    if (state) {
        coir_saver_tick(&state->saver, &state->table, dt);
    }
}

bool coir_store_flush(coir_store store)
{
    store_state *state = resolve(store);
    return state && coir_saver_flush(&state->saver, &state->table);
}

uint8_t *coir_store_export(coir_store store, size_t *size)
{
    const store_state *state = resolve(store);
    uint8_t *bytes = state ? coir_realloc(NULL, coir_save_size(state->table.count, state->table.content_size)) : NULL;
    *size = bytes ? coir_save_encode(&state->table, bytes) : 0;
    return bytes;
}

bool coir_store_import(coir_store store, const uint8_t *bytes)
{
    return coir_store_clear(store) && coir_save_decode(&resolve(store)->table, bytes);
}

static bool check_key(const char *text, coir_table_key *key)
{
    if (!coir_check_given("the key", text != NULL)) {
        return false;
    }
    size_t size = strlen(text);
    if (size == 0) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the key is empty");
    }
    if (size > COIR_STORE_MAX_KEY) {
        return coir_fail(COIR_ERROR_LIMIT, "the key is %zu bytes long, and the limit is %d", size, COIR_STORE_MAX_KEY);
    }
    *key = (coir_table_key){text, (uint32_t)size};
    return true;
}

static const coir_entry *find(coir_store store, const char *text)
{
    store_state *state = resolve(store);
    coir_table_key key;
    return state && check_key(text, &key) ? coir_table_find(&state->table, key) : NULL;
}

static bool holds(const coir_entry *entry, const char *key, coir_value_type type)
{
    static const char *const names[] = {
        [COIR_VALUE_INT] = "an integer",  [COIR_VALUE_NUMBER] = "a number", [COIR_VALUE_BOOL] = "a boolean",
        [COIR_VALUE_STRING] = "a string", [COIR_VALUE_BYTES] = "bytes",
    };
    return entry && (entry->type == type ||
                     coir_fail(COIR_ERROR_STATE, "the saved \"%s\" is %s, not %s", key, names[entry->type], names[type]));
}

bool coir_store_has(coir_store store, const char *key)
{
    return find(store, key) != NULL;
}

int64_t coir_store_int(coir_store store, const char *key, int64_t fallback)
{
    const coir_entry *entry = find(store, key);
    return holds(entry, key, COIR_VALUE_INT) ? (int64_t)coir_little_endian(entry->block, 8) : fallback;
}

double coir_store_number(coir_store store, const char *key, double fallback)
{
    const coir_entry *entry = find(store, key);
    if (entry && entry->type == COIR_VALUE_INT) {
        return (double)(int64_t)coir_little_endian(entry->block, 8);
    }
    return holds(entry, key, COIR_VALUE_NUMBER) ? coir_double_from_bits(coir_little_endian(entry->block, 8)) : fallback;
}

bool coir_store_bool(coir_store store, const char *key, bool fallback)
{
    const coir_entry *entry = find(store, key);
    return holds(entry, key, COIR_VALUE_BOOL) ? entry->block[0] != 0 : fallback;
}

const char *coir_store_string(coir_store store, const char *key, const char *fallback)
{
    const coir_entry *entry = find(store, key);
    return holds(entry, key, COIR_VALUE_STRING) ? (const char *)entry->block : fallback;
}

const void *coir_store_bytes(coir_store store, const char *key, const void *fallback, size_t fallback_size, size_t *size)
{
    const coir_entry *entry = find(store, key);
    bool found = holds(entry, key, COIR_VALUE_BYTES);
    if (size) {
        *size = found ? entry->size : fallback_size;
    }
    return found ? entry->block : fallback;
}

/* Makes room in the snapshot for `key` to hold `size` bytes, in place of `old` if there is one. */
static bool make_room(store_state *state, coir_table_key key, const coir_entry *old, size_t size)
{
    const coir_table *table = &state->table;
    size_t rest = old ? coir_save_size(table->count, table->content_size - old->size)
                      : coir_save_size(table->count + 1, table->content_size + key.size);
    if (size > COIR_STORE_MAX_SIZE || rest + size > COIR_STORE_MAX_SIZE) {
        return coir_fail(COIR_ERROR_LIMIT, "saved data is limited to %d MiB, which leaves no room for %zu bytes in \"%s\"",
                         COIR_STORE_MAX_SIZE >> 20, size, key.text);
    }
    return coir_saver_reserve(&state->saver, rest + size);
}

static bool set(coir_store store, const char *text, coir_value value)
{
    store_state *state = resolve(store);
    coir_table_key key;
    if (!state || !check_key(text, &key) || !coir_check_given("the value", value.bytes != NULL)) {
        return false;
    }
    const coir_entry *old = coir_table_find(&state->table, key);
    if (old && old->type == value.type && old->size == value.size && memcmp(old->block, value.bytes, value.size) == 0) {
        return true;
    }
    if (!make_room(state, key, old, value.size) || !coir_table_set(&state->table, key, value)) {
        return false;
    }
    coir_saver_note_change(&state->saver);
    return true;
}

static bool set_bits(coir_store store, const char *key, coir_value_type type, uint64_t bits)
{
    uint8_t bytes[8];
    coir_little_endian_put(bytes, sizeof bytes, bits);
    return set(store, key, (coir_value){type, bytes, sizeof bytes});
}

bool coir_store_set_int(coir_store store, const char *key, int64_t value)
{
    return set_bits(store, key, COIR_VALUE_INT, (uint64_t)value);
}

bool coir_store_set_number(coir_store store, const char *key, double value)
{
    return set_bits(store, key, COIR_VALUE_NUMBER, coir_double_bits(value));
}

bool coir_store_set_bool(coir_store store, const char *key, bool value)
{
    uint8_t byte = value;
    return set(store, key, (coir_value){COIR_VALUE_BOOL, &byte, 1});
}

bool coir_store_set_string(coir_store store, const char *key, const char *value)
{
    return set(store, key, (coir_value){COIR_VALUE_STRING, (const uint8_t *)value, value ? strlen(value) : 0});
}

bool coir_store_set_bytes(coir_store store, const char *key, const void *bytes, size_t size)
{
    /* An empty array often has no address. */
    return set(store, key, (coir_value){COIR_VALUE_BYTES, size > 0 ? bytes : "", size});
}

bool coir_store_remove(coir_store store, const char *key)
{
    store_state *state = resolve(store);
    coir_table_key checked;
    if (!state || !check_key(key, &checked)) {
        return false;
    }
    coir_entry *entry = coir_table_find(&state->table, checked);
    if (entry) {
        coir_table_remove(&state->table, entry);
        coir_saver_note_change(&state->saver);
    }
    return true;
}

bool coir_store_clear(coir_store store)
{
    store_state *state = resolve(store);
    if (!state) {
        return false;
    }
    if (state->table.count > 0) {
        coir_saver_note_change(&state->saver);
    }
    coir_table_clear(&state->table);
    return true;
}

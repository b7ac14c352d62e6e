/* The calls that read and change values. */
#include "store/state.h"

#include "base/bits.h"
#include "base/check.h"
#include "base/names.h"

#define TYPE_BIT(type) (1U << (type))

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

/* ---- Reading ---- */

static void note_read(coir_store_observer *observer, coir_entry *entry, coir_recorded learned)
{
    static const uint8_t zeros[8];
    static const size_t blank_sizes[COIR_SAVED_BYTES + 1] = {
        [COIR_SAVED_INT] = 8, [COIR_SAVED_NUMBER] = 8, [COIR_SAVED_BOOL] = 1};
    if (entry->recorded < learned) {
        entry->recorded = (uint8_t)learned;
        coir_saved_value blank = {entry->type, zeros, blank_sizes[entry->type]};
        observer->read(observer, coir_entry_key(entry), learned == COIR_RECORDED_VALUE ? coir_entry_value(entry) : blank);
    }
}

/* The entry of a key that has a value. The game is about to get that value if its type is among `readable`. */
static coir_entry *find(coir_store store, const char *text, unsigned readable)
{
    coir_store_state *state = coir_store_resolve(store);
    coir_table_key key;
    coir_entry *entry = state && check_key(text, &key) ? coir_table_find(&state->table, key) : NULL;
    if (!entry || entry->type == COIR_SAVED_REMOVED) {
        return NULL;
    }
    if (state->observer) {
        note_read(state->observer, entry, readable & TYPE_BIT(entry->type) ? COIR_RECORDED_VALUE : COIR_RECORDED_TYPE);
    }
    return entry;
}

/* Null if the key is absent, and also, with an error, if it cannot be read as `type`. */
static coir_entry *find_as(coir_store store, const char *key, coir_saved_type type)
{
    static const char *const names[] = {
        [COIR_SAVED_INT] = "an integer",  [COIR_SAVED_NUMBER] = "a number", [COIR_SAVED_BOOL] = "a boolean",
        [COIR_SAVED_STRING] = "a string", [COIR_SAVED_BYTES] = "bytes",
    };
    unsigned readable = TYPE_BIT(type) | (type == COIR_SAVED_NUMBER ? TYPE_BIT(COIR_SAVED_INT) : 0);
    coir_entry *entry = find(store, key, readable);
    if (entry && !(readable & TYPE_BIT(entry->type))) {
        coir_fail(COIR_ERROR_STATE, "the saved \"%s\" is %s, not %s", key, names[entry->type], names[type]);
        return NULL;
    }
    return entry;
}

bool coir_store_has(coir_store store, const char *key)
{
    COIR_API_CALL;
    return find(store, key, 0) != NULL;
}

bool coir_store_keys(coir_store store, coir_name_list *list)
{
    COIR_API_CALL;
    if (!coir_check_given("the list", list)) {
        return false;
    }
    coir_store_state *state = coir_store_resolve(store);
    coir_string_list keys = {0};
    bool listed = state != NULL;
    for (uint32_t i = 0; listed && i < state->table.slot_count; i++) {
        coir_entry *entry = &state->table.slots[i];
        if (entry->block && entry->type != COIR_SAVED_REMOVED) {
            if (state->observer) {
                note_read(state->observer, entry, COIR_RECORDED_TYPE);
            }
            listed = coir_names_add(&keys, coir_entry_key(entry).text, entry->key_size);
        }
    }
    coir_names_sort(&keys);
    return coir_names_hand_over(&keys, listed, list);
}

int64_t coir_store_int(coir_store store, const char *key, int64_t fallback)
{
    COIR_API_CALL;
    const coir_entry *entry = find_as(store, key, COIR_SAVED_INT);
    return entry ? (int64_t)coir_little_endian(entry->block, 8) : fallback;
}

double coir_store_number(coir_store store, const char *key, double fallback)
{
    COIR_API_CALL;
    const coir_entry *entry = find_as(store, key, COIR_SAVED_NUMBER);
    if (!entry) {
        return fallback;
    }
    uint64_t bits = coir_little_endian(entry->block, 8);
    return entry->type == COIR_SAVED_INT ? (double)(int64_t)bits : coir_double_from_bits(bits);
}

bool coir_store_bool(coir_store store, const char *key, bool fallback)
{
    COIR_API_CALL;
    const coir_entry *entry = find_as(store, key, COIR_SAVED_BOOL);
    return entry ? entry->block[0] != 0 : fallback;
}

static const uint8_t *borrow(coir_entry *entry)
{
    entry->borrowed = true;
    return entry->block;
}

const char *coir_store_string(coir_store store, const char *key, const char *fallback)
{
    COIR_API_CALL;
    coir_entry *entry = find_as(store, key, COIR_SAVED_STRING);
    return entry ? (const char *)borrow(entry) : fallback;
}

const void *coir_store_bytes(coir_store store, const char *key, const void *fallback, size_t fallback_size, size_t *size)
{
    COIR_API_CALL;
    coir_entry *entry = find_as(store, key, COIR_SAVED_BYTES);
    if (size) {
        *size = entry ? entry->size : fallback_size;
    }
    return entry ? borrow(entry) : fallback;
}

/* ---- Changing ---- */

/* Whether the file has room for `key` to hold `size` bytes, in place of `old` if there is one. */
static bool check_room(const coir_store_state *state, coir_table_key key, const coir_entry *old, size_t size)
{
    const coir_table *table = &state->table;
    uint32_t count = table->count - table->removed_count;
    size_t content = table->content_size - table->removed_size;
    size_t rest = old && old->type != COIR_SAVED_REMOVED ? coir_save_size(count, content - old->size)
                                                         : coir_save_size(count + 1, content + key.size);
    bool fits = (size <= COIR_STORE_MAX_SIZE && rest + size <= COIR_STORE_MAX_SIZE) ||
                coir_fail(COIR_ERROR_LIMIT, "saved data is limited to %d MiB, which leaves no room for %zu bytes in \"%s\"",
                          COIR_STORE_MAX_SIZE >> 20, size, key.text);
    return (state->observer ? state->observer->result(state->observer, COIR_STORE_CALL_SET, fits) : true) && fits;
}

static coir_entry *change(coir_store_state *state, coir_table_key key, const coir_entry *old, coir_saved_value value)
{
    coir_table *table = &state->table;
    size_t rest = old ? coir_save_size(table->count, table->content_size - old->size)
                      : coir_save_size(table->count + 1, table->content_size + key.size);
    SDL_LockMutex(state->mutex);
    coir_entry *entry = coir_saver_reserve(&state->saver, rest + value.size) ? coir_table_set(table, key, value) : NULL;
    if (entry) {
        coir_saver_note_change(&state->saver, entry);
    }
    SDL_UnlockMutex(state->mutex);
    return entry;
}

static bool set(coir_store store, const char *text, coir_saved_value value)
{
    coir_store_state *state = coir_store_resolve(store);
    coir_table_key key;
    if (!state || !check_key(text, &key) || !coir_check_given("the value", value.bytes != NULL)) {
        return false;
    }
    coir_entry *entry = coir_table_find(&state->table, key);
    if (!check_room(state, key, entry, value.size)) {
        return false;
    }
    entry = coir_entry_holds(entry, value) ? entry : change(state, key, entry, value);
    if (entry) {
        entry->recorded = COIR_RECORDED_VALUE;
        key = coir_entry_key(entry);
        coir_store_free_retired(state, &key);
    }
    return entry != NULL;
}

static bool set_bits(coir_store store, const char *key, coir_saved_type type, uint64_t bits)
{
    uint8_t bytes[8];
    coir_little_endian_put(bytes, sizeof bytes, bits);
    return set(store, key, (coir_saved_value){type, bytes, sizeof bytes});
}

bool coir_store_set_int(coir_store store, const char *key, int64_t value)
{
    COIR_API_CALL;
    return set_bits(store, key, COIR_SAVED_INT, (uint64_t)value);
}

bool coir_store_set_number(coir_store store, const char *key, double value)
{
    COIR_API_CALL;
    return set_bits(store, key, COIR_SAVED_NUMBER, coir_double_bits(value));
}

bool coir_store_set_bool(coir_store store, const char *key, bool value)
{
    COIR_API_CALL;
    uint8_t byte = value;
    return set(store, key, (coir_saved_value){COIR_SAVED_BOOL, &byte, 1});
}

bool coir_store_set_string(coir_store store, const char *key, const char *value)
{
    COIR_API_CALL;
    return set(store, key, (coir_saved_value){COIR_SAVED_STRING, (const uint8_t *)value, value ? strlen(value) : 0});
}

bool coir_store_set_bytes(coir_store store, const char *key, const void *bytes, size_t size)
{
    COIR_API_CALL;
    /* An empty array often has no address. */
    return set(store, key, (coir_saved_value){COIR_SAVED_BYTES, size > 0 ? bytes : "", size});
}

/* Until the removal is saved the key stays, or the save could not tell it from one that another copy has added. */
static void remove_entry(coir_store_state *state, coir_entry *entry)
{
    if (!state->saver.folder) {
        coir_free(coir_table_remove(&state->table, entry));
    } else if (entry->type != COIR_SAVED_REMOVED) {
        coir_table_mark_removed(&state->table, entry);
        coir_saver_note_change(&state->saver, entry);
    }
}

bool coir_store_remove(coir_store store, const char *key)
{
    COIR_API_CALL;
    coir_store_state *state = coir_store_resolve(store);
    coir_table_key checked;
    if (!state || !check_key(key, &checked)) {
        return false;
    }

    /* The key may lie in a value that is about to be freed. */
    char copy[COIR_STORE_MAX_KEY];
    checked.text = memcpy(copy, key, checked.size);
    SDL_LockMutex(state->mutex);
    coir_entry *entry = coir_table_find(&state->table, checked);
    if (entry) {
        remove_entry(state, entry);
    }
    SDL_UnlockMutex(state->mutex);
    coir_store_free_retired(state, &checked);
    return true;
}

bool coir_store_clear(coir_store store)
{
    COIR_API_CALL;
    coir_store_state *state = coir_store_resolve(store);
    if (!state) {
        return false;
    }
    SDL_LockMutex(state->mutex);
    for (uint32_t i = 0; i < state->table.slot_count; i++) {
        coir_entry *entry = &state->table.slots[i];
        while (entry->block && entry->type != COIR_SAVED_REMOVED) {
            remove_entry(state, entry);
        }
    }
    SDL_UnlockMutex(state->mutex);
    coir_store_free_retired(state, NULL);
    return true;
}

#include "store/merge.h"

#include <coir/store.h>

#include <SDL3/SDL_error.h>

typedef struct key_set {
    coir_table_key *keys; /* sorted */
    size_t count;
} key_set;

static int SDLCALL compare_keys(const void *first, const void *second)
{
    const coir_table_key *a = first, *b = second;
    return a->size != b->size ? (a->size > b->size) - (a->size < b->size) : memcmp(a->text, b->text, a->size);
}

static bool collect_keys(key_set *set, coir_save_records records)
{
    coir_table_key key;
    coir_saved_value value;
    for (const uint8_t *at = records.begin; at != records.end; at = coir_save_read_record(at, &key, &value)) {
        set->count++;
    }
    set->keys = SDL_malloc((set->count + 1) * sizeof *set->keys);
    if (!set->keys) {
        return false;
    }
    const uint8_t *at = records.begin;
    for (size_t i = 0; i < set->count; i++) {
        at = coir_save_read_record(at, &set->keys[i], &value);
    }
    SDL_qsort(set->keys, set->count, sizeof *set->keys, compare_keys);
    return true;
}

/* Returns the new end. */
static uint8_t *copy_values(uint8_t *end, uint32_t *count, coir_save_records records, key_set left_out)
{
    for (const uint8_t *at = records.begin; at != records.end;) {
        coir_table_key key;
        coir_saved_value value;
        at = coir_save_read_record(at, &key, &value);
        if (value.type != COIR_SAVED_REMOVED &&
            !SDL_bsearch(&key, left_out.keys, left_out.count, sizeof key, compare_keys)) {
            end = coir_save_write_record(end, key, value);
            ++*count;
        }
    }
    return end;
}

static size_t size_of(coir_save_records records)
{
    return records.begin ? (size_t)(records.end - records.begin) : 0;
}

uint8_t *coir_save_merge(coir_save_records base, coir_save_records changes, size_t *size)
{
    key_set changed = {0};
    uint8_t *bytes =
        collect_keys(&changed, changes) ? SDL_malloc(coir_save_size(0, size_of(base) + size_of(changes))) : NULL;
    if (bytes) {
        uint32_t count = 0;
        uint8_t *end = copy_values(bytes + COIR_SAVE_HEADER_SIZE, &count, base, changed);
        end = copy_values(end, &count, changes, (key_set){0});
        *size = coir_save_finish(bytes, end, count);
    }
    SDL_free(changed.keys);

    if (bytes && *size > COIR_STORE_MAX_SIZE) {
        SDL_free(bytes);
        SDL_SetError("with what another copy of the game has saved, it is over %d MiB", COIR_STORE_MAX_SIZE >> 20);
        return NULL;
    }
    return bytes;
}

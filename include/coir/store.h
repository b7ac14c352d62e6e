/* Saved data: values by key, which are still there on the next run.
 *
 * A game gets its store from `coir_director_store`, and more from `coir_slot_open`. Values live in
 * memory, so every call on a store but `coir_store_flush` is quick. The file is replaced in the background within about a
 * second of a change, and whenever the game loses the focus or exits, even by exit(). Whatever
 * happens during a save, the next run finds either the old data or the new. A damaged file
 * is replaced by its backup.
 *
 * Two copies of a game share the file, and each writes only the keys that it has changed.
 * COIR_EVENT_SAVE_FAILED and the other save events tell a game about problems and outside changes.
 *
 * A key is any text of 1 to COIR_STORE_MAX_KEY bytes, compared byte for byte. */
#pragma once

#include <coir/names.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_director coir_director;

typedef struct coir_store {
    uint64_t id;
} coir_store;

enum {
    COIR_STORE_MAX_KEY = 1024,
    COIR_STORE_MAX_SIZE = 64 * 1024 * 1024, /* the file: keys and values, 7 bytes more for each key, and 20 */
    COIR_SLOT_MAX_NAME = 255,               /* in bytes */
    COIR_MAX_OPEN_SLOTS = 1024,             /* counting those that were closed in this frame, or are not yet saved */
};

/* ---- Values ---- */

/* Each returns `fallback` if the key is absent, which is not an error. If the key holds
 * another type, it returns `fallback` and reports COIR_ERROR_STATE, except that an integer
 * may be read as a number. A call that fails in any other way returns `fallback` too. */
int64_t coir_store_int(coir_store store, const char *key, int64_t fallback);
double coir_store_number(coir_store store, const char *key, double fallback);
bool coir_store_bool(coir_store store, const char *key, bool fallback);

/* As above. The result belongs to the store, and is valid until the game sets or removes that key
 * or clears the store, or the store is destroyed. Bytes are aligned as the allocator's blocks are.
 * `size`, unless it is null, receives the size of whichever bytes are returned. */
const char *coir_store_string(coir_store store, const char *key, const char *fallback);
const void *coir_store_bytes(coir_store store, const char *key, const void *fallback, size_t fallback_size, size_t *size);

/* Each copies the key and the value, and replaces what the key held, of whatever type. The
 * arguments may point into the store. A number keeps every bit, even an infinity or a NaN.
 * Setting the value that is already there causes no save.
 *
 * Fails, and changes nothing, if memory runs out or the data would exceed COIR_STORE_MAX_SIZE. */
bool coir_store_set_int(coir_store store, const char *key, int64_t value);
bool coir_store_set_number(coir_store store, const char *key, double value);
bool coir_store_set_bool(coir_store store, const char *key, bool value);
bool coir_store_set_string(coir_store store, const char *key, const char *value);
bool coir_store_set_bytes(coir_store store, const char *key, const void *bytes, size_t size);

bool coir_store_has(coir_store store, const char *key);

/* Fills `list` with every key. Free it with coir_name_list_free. After a failure it is empty. */
bool coir_store_keys(coir_store store, coir_name_list *list);

/* Removing a key that is absent succeeds. */
bool coir_store_remove(coir_store store, const char *key);
bool coir_store_clear(coir_store store);

/* Saves now and waits for the disk, which can take longer than a frame. Returns whether
 * every change is on it; if not, the changes stay in memory and are tried again later.
 * A store that is kept in memory only, as in a headless run, returns true. */
bool coir_store_flush(coir_store store);

/* ---- Save slots ---- */

/* A slot is one more store, with a file of its own. Its name is any text of 1 to COIR_SLOT_MAX_NAME bytes, compared byte
 * for byte, so a player may type it.
 *
 * This reads the file, unless the slot is open already, and then it gives the same handle again. A new slot is empty, and
 * gets its file when it is first saved. A damaged file is not a failure: see COIR_EVENT_SAVE_RESTORED. */
coir_store coir_slot_open(coir_director *director, const char *name);

/* Makes the slot's handle stale, and frees its memory once its changes are saved. It does not wait for that. Closing is
 * optional, and closing a slot that is not open succeeds. */
bool coir_slot_close(coir_director *director, const char *name);

/* A slot exists while it has a key, saved yet or not. Neither of these loads a slot, but both look at the disk, so do not
 * call them in every frame. Free the list with coir_name_list_free. After a failure it is empty. */
bool coir_slot_exists(coir_director *director, const char *name);
bool coir_slot_list(coir_director *director, coir_name_list *list);

/* Deletes the slot's file and its backup now. If the slot is open it stays open, and is empty. Deleting a slot that does
 * not exist succeeds. A failure changes nothing. */
bool coir_slot_delete(coir_director *director, const char *name);

#ifdef __cplusplus
}
#endif

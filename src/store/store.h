/* What the director needs from saved data. */
#pragma once

#include "store/table.h"

#include <coir/store.h>

enum {
    COIR_FOLDER_NAME_SIZE = 129,
    COIR_SLOT_FILE_SIZE = 2 * (COIR_SLOT_MAX_NAME + 1), /* at most, of the file that has a slot's name */
};

/* A name for the folder of `id` that every system takes, and that no other id has in any letter case. A plain id of up to
 * `most_plain` bytes is its own name. */
void coir_store_name_folder(char name[COIR_FOLDER_NAME_SIZE], const char *id, size_t most_plain);

/* The folder for the app `id`, which may be any text but the empty one, under the user's data folder.
 * On Linux it is not created. It is empty if the user has no such folder. Free it with coir_free. */
bool coir_store_folder(const char *id, char **folder);

/* The folder for `id` beside another app's `folder`. It is never created. */
bool coir_store_folder_beside(const char *folder, const char *id, char **sibling);

/* Loads the data saved in `folder`, which has no trailing separator and is created at the first write. A null folder
 * keeps the data in memory only. So does an empty one, but there every save fails. A save that cannot be used is
 * reported, and its backup is loaded, or else nothing. Returns null only if memory or handles run out. */
coir_store coir_store_open(const char *folder);

/* For a game whose id has changed, just after its store is opened. If it has never saved, it starts with a copy of the
 * data of `earlier_id`, which stays as it is. Fails only if memory runs out. */
bool coir_store_inherit(coir_store store, const char *earlier_id);

/* Call it once a frame. It starts a save in the background when one is due, and reports the
 * failure of the one before. */
void coir_store_tick(coir_store store, double dt);

/* As coir_store_flush, for the engine's own saves, whose result the game does not get. */
bool coir_store_save(coir_store store);

/* Saves, makes the handle stale, and returns whether every change was saved. A null handle is ignored. */
bool coir_store_close(coir_store store);

/* Gives a store that was in memory a folder. `slot` is null for the main store. Each key in which it differs from `before`
 * becomes an unsaved change, and the next refresh brings in what else the file has. With null, `before` is the file. */
bool coir_store_attach(coir_store store, const char *folder, const char *slot, const coir_table *before);

/* ---- Save slots ---- */

/* As coir_store_open. `name` must last until the store is closed. */
coir_store coir_store_open_slot(const char *folder, const char *name);

/* Makes the handle stale, and returns a new one. */
coir_store coir_store_renew(coir_store store);

/* Whether it has a key, or a file that could not be read. */
bool coir_store_used(coir_store store);

/* Whether it can be closed with no wait and no loss: all is on the disk, and there is no news. */
bool coir_store_settled(coir_store store);

/* These delete a save and its backup: of a store that is open, or else of one that is not. */
bool coir_store_delete_files(coir_store store);
bool coir_store_delete_folder(const char *folder);

/* After its files are deleted: empties the store, with nothing left to save. */
void coir_store_forget(coir_store store);

/* ---- What comes from outside. These are for the input boundary, between frames. ---- */

typedef struct coir_store_news {
    bool lost, restored; /* when it was loaded */
    bool failed;         /* a save */
} coir_store_news;

/* What has happened since the last call. */
coir_store_news coir_store_take_news(coir_store store);

/* Reads the file now, for coir_store_merge. Every save does that too. */
void coir_store_refresh(coir_store store);

/* Imports what another copy of the game had changed when the file was last read, except for keys that this copy has
 * changed and not yet saved. Returns whether any value changed. */
bool coir_store_merge(coir_store store);

/* Imports one value as coir_store_merge does. COIR_SAVED_REMOVED removes the key. */
bool coir_store_import(coir_store store, coir_table_key key, coir_saved_value value);

/* ---- Recording ---- */

typedef enum coir_store_call {
    COIR_STORE_CALL_SET, /* whether there is room depends on values that the game may never read */
    COIR_STORE_CALL_FLUSH,
} coir_store_call;

/* Is told what a replay would need to give the game the same answers, and nothing more. */
typedef struct coir_store_observer coir_store_observer;
struct coir_store_observer {
    /* The game reads a value that came from outside. If it learns only the type, the value is blank. */
    void (*read)(coir_store_observer *observer, coir_table_key key, coir_saved_value value);

    /* Another copy has changed or removed a value that the game had read or set. */
    void (*outdated)(coir_store_observer *observer, coir_table_key key);

    /* Returns what the game is to be told. */
    bool (*result)(coir_store_observer *observer, coir_store_call call, bool succeeded);
};

/* From now on, all that is in the store counts as having come from outside. */
void coir_store_observe(coir_store store, coir_store_observer *observer);

/* Before the store is closed: tells its observer that every value which a replay has is out of date. */
void coir_store_outdate(coir_store store);

/* What the director needs from saved data. */
#pragma once

#include <coir/store.h>

/* Loads the data saved in `folder`, which has no trailing separator and is created at the
 * first write. A null folder keeps the data in memory only. A save that cannot be used is
 * reported, and the store starts empty. Returns null only for want of memory or handles. */
coir_store coir_store_open(const char *folder);

/* Call it once a frame. It starts a save in the background when one is due, and reports the
 * failure of the one before. */
void coir_store_tick(coir_store store, double dt);

/* Flushes, and makes the handle stale. A null handle is ignored. */
void coir_store_close(coir_store store);

/* All the data as its file would hold it, or null. Free it with coir_free. */
uint8_t *coir_store_export(coir_store store, size_t *size);

/* Replaces the data of a store that is kept in memory, from bytes that passed coir_save_check. */
bool coir_store_import(coir_store store, const uint8_t *bytes);

/* The folder for the app `id`, which may be any text but the empty one, under the user's
 * data folder. On Linux it is not created. Free it with coir_free. */
bool coir_store_folder(const char *id, char **folder);

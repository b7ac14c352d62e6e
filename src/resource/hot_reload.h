/* Hot reload. The watcher wraps a director's file reader, notes each file that is read, and polls those files a few
 * times a second. Polling works on any platform and file system, and with editors that save by renaming. */
#pragma once

#include "resource/cache.h"

typedef struct coir_watcher coir_watcher;

/* From now on `files` reads through the watcher. Null on failure. */
coir_watcher *coir_watcher_create(coir_files *files);

/* Null is ignored. */
void coir_watcher_destroy(coir_watcher *watcher);

/* Polls if it is time to, and reloads the resources whose files have changed. Returns whether any was reloaded. `paths`
 * gets the game's own path for each asset that changed, once. The only code of the game's that runs is its reader. */
bool coir_watcher_tick(coir_watcher *watcher, const coir_cache *cache, double dt, coir_string_list *paths);

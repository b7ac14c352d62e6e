/* Finds the file that a path inside an asset means. Every format uses this, so they all have the rule that
 * docs/loading.md gives. */
#pragma once

#include "io/files.h"

typedef struct coir_folder_listing coir_folder_listing;

/* It caches the folders that it lists, so it should last only while one asset is read. */
typedef struct coir_resolver {
    const coir_files *files;
    coir_folder_listing *listings;
} coir_resolver;

typedef enum coir_resolve_range {
    COIR_RESOLVE_ANYWHERE,
    COIR_RESOLVE_NEARBY, /* only from the asset's own folder: for a guess, or for a file that the asset can do without */
} coir_resolve_range;

typedef struct coir_resolved {
    char name[COIR_PATH_SIZE]; /* tidy, for coir_asset_find. If no file was found, it is the path as written */
    bool found;
} coir_resolved;

/* `written` is in the file that was asked for as `file`. A missing file is no failure, but an ambiguous path is. */
bool coir_resolve(coir_resolver *resolver, const char *file, const char *written, coir_resolve_range range,
                  coir_resolved *resolved);

void coir_resolver_free(coir_resolver *resolver);

/* One hash table of the names in all of a director's atlases. */
#pragma once

#include "base/context.h"

typedef struct coir_atlas_record coir_atlas_record;

typedef enum coir_atlas_name_kind {
    COIR_NAME_IMAGE,
    COIR_NAME_ANIMATION,
} coir_atlas_name_kind;

/* Makes room for the atlas's names, so that adding them cannot fail. */
bool coir_atlas_names_reserve(coir_atlas_record *atlas);

/* `older` is the version that it replaces, or null. */
void coir_atlas_names_add(coir_atlas_record *atlas, const coir_atlas_record *older);

/* It also frees what was only reserved. */
void coir_atlas_names_remove(coir_atlas_record *atlas);

/* The id of the image or animation in the first atlas loaded that has it, or zero. It reports nothing. */
uint64_t coir_atlas_names_find(const coir_context *context, coir_atlas_name_kind kind, const char *name);

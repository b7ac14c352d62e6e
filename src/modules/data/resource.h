/* Data as a resource. */
#pragma once

#include "modules/data/tree.h"
#include "resource/cache.h"

typedef struct coir_data_record {
    coir_resource resource;
    coir_data_tree tree;

    /* A game may keep values and strings, so hot reload frees no tree. Revision 1 is the first of these. */
    coir_data_tree *older_trees;
    uint32_t older_count, older_capacity;
} coir_data_record;

extern const coir_resource_type coir_data_type;

/* How many records have been freed in this process, by unloading or by hot reload. */
extern _Atomic uintptr_t coir_data_frees;

/* Finds the bodies that have changed since the solver was last synced, for the queries between two steps.
 *
 * Those that have just changed are in COIR_LIST_UNINDEXED, and every query visits them. When that has cost as much as building an
 * index would, all the changed bodies go into a tree of bounding boxes. */
#pragma once

#include <coir/handles.h>
#include <coir/math.h>

#include <stdint.h>

typedef struct coir_body coir_body;
typedef struct coir_world coir_world;

typedef struct coir_unsynced_box {
    coir_node node;
    coir_vec2 low, high;
} coir_unsynced_box;

/* Zero is empty. */
typedef struct coir_unsynced_index {
    /* A binary tree, with its root at 1 and the children of i at 2i and 2i + 1. The leaves are the second half. */
    coir_unsynced_box *tree;
    uint32_t leaf_count, capacity;
    uint64_t piece_count; /* in the leaves */
    uint64_t tests;       /* of pieces that are not in them, since they were made */
} coir_unsynced_index;

typedef void coir_part_fn(void *user, coir_body *body, uint32_t part);

bool coir_body_is_unsynced(const coir_body *body);

/* Before a query between steps. Without memory for the index, the query is only slower. */
void coir_unsynced_prepare(coir_world *world);

/* Visits each part of an unsynced body that may overlap `area`. */
void coir_unsynced_gather(const coir_world *world, coir_rect area, coir_part_fn *visit, void *user);

/* After a sync. */
void coir_unsynced_clear(coir_world *world);

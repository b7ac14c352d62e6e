/* Two dumps as trees whose nodes are paired, for `coir compare`. A game links none of this. */
#pragma once

#include <yyjson.h>

#include <stdbool.h>
#include <stdint.h>

enum {
    COIR_DUMPED_LANES = 16
};

typedef struct coir_dumped_node {
    yyjson_val *value;
    const char *kind, *name;
    uint32_t parent, first_child, child_count;
    uint32_t partner; /* the same node in the other dump, or 0 */
    bool moved;

    uint64_t own;  /* a hash of the properties that stay as they are when a node is moved */
    uint64_t tree; /* of all its properties, and of its descendants */

    /* Each is a hash of a few properties, so the more that are equal, the more alike two nodes are. */
    uint16_t lanes[COIR_DUMPED_LANES];
} coir_dumped_node;

/* Node 0 stands for the parent of the roots. Siblings lie together, in order, and after their parent. */
typedef struct coir_dumped {
    yyjson_doc *document;
    coir_dumped_node *nodes;
    uint32_t count, capacity;
} coir_dumped;

/* ---- difference_read.c ---- */

/* Free it even after a failure. */
bool coir_dumped_read(coir_dumped *dumped, const char *path);
void coir_dumped_free(coir_dumped *dumped);

/* Whether this member of a node, or of the director if `node` is null, is a property that the builds must agree on. */
bool coir_dumped_counts(const coir_dumped_node *node, const char *key);

/* ---- difference_match.c ---- */

/* Gives nodes their partners. It stops at a pair whose subtrees are equal, and at a node that has no partner. */
bool coir_dumped_match(coir_dumped *good, coir_dumped *bad);

/* Parents that sort their children by y.
 *
 * A child list is ordered by a key of 64 bits, which is a coir_child's `z` and `add_order` together. Under a y-sort the key
 * holds the child's y as well, so drawing, culling and input need to know nothing more. Keys change once a frame, whether
 * or not it is drawn. */
#pragma once

#include "base/bits.h"
#include "scene/stage.h"

enum {
    COIR_ADD_ORDER_BITS = 24, /* as many as the index of a node has */
    COIR_MAX_ADD_ORDER = (1 << COIR_ADD_ORDER_BITS) - 1,
    COIR_MAX_Y_SORTED_Z = 100,
};

static inline uint64_t coir_child_key(const coir_child *child)
{
    return (uint64_t)((uint32_t)child->z ^ 0x80000000U) << 32 | child->add_order;
}

/* The entry of a node under a y-sort. Its key is 8 bits of z, 32 of y and the order of adding, and keeps the sign of z. A z
 * that does not fit takes the place of y. */
static inline coir_child coir_y_sort_entry(const coir_stage *stage, uint32_t node, uint32_t add_order)
{
    const coir_node_props *props = &stage->props[node];
    int32_t z = stage->links[node].z;
    uint32_t rank = (uint32_t)z ^ 0x80000000U;
    if (z < -COIR_MAX_Y_SORTED_Z || z > COIR_MAX_Y_SORTED_Z) {
        z = z < 0 ? -COIR_MAX_Y_SORTED_Z - 1 : COIR_MAX_Y_SORTED_Z + 1;
    } else {
        /* As a number that falls while y rises. Adding zero makes a negative zero positive. */
        const coir_node_type *type = stage->types[props->kind];
        uint32_t bits = coir_float_bits((type->sort_y ? type->sort_y(stage, node) : props->local.origin.y) + 0.0F);
        rank = bits >> 31 ? bits : bits ^ 0x7FFFFFFFU;
    }
    return (coir_child){.node = node,
                        .z = z * (1 << 24) + (int32_t)(rank >> 8),
                        .add_order = rank << COIR_ADD_ORDER_BITS | (add_order & COIR_MAX_ADD_ORDER)};
}

/* Sorts children by their keys, and is quickest for those of a y-sort. `scratch` has room for them all. */
void coir_y_sort_entries(coir_child *children, uint32_t count, coir_child *scratch);

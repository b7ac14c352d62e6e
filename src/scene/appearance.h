/* A node's appearance: what few nodes have beyond a colour and a shader. A plain sprite pays nothing for any of it.
 *
 * A node has a record, and COIR_NODE_HAS_APPEARANCE, only while something in it is set. The record's index also names
 * two rows of parameters in the draw list: the node's own, and one with only its flash, for the nodes under it. */
#pragma once

#include "scene/stage.h"

#include <coir/effect.h>
#include <coir/mask.h>

typedef struct coir_appearance {
    uint32_t node; /* 0 while the record is free */
    uint32_t next_free;

    coir_color flash;
    uint8_t flash_start;   /* its alpha, when the timer began */
    coir_task flash_timer; /* null unless it is fading */
    float parameters[COIR_MAX_PARAMETERS];
    bool cascades;

    uint64_t on_top; /* 0, or the higher the further in front */

    coir_node mask; /* it may have been destroyed, or have another parent; see coir_mask_of */
    coir_mask_desc mask_desc;

    coir_effect *effects; /* a free record keeps the array */
    uint32_t effect_count, effect_capacity;
} coir_appearance;

/* Null if the node has none. */
static inline coir_appearance *coir_appearance_of(const coir_stage *stage, uint32_t index)
{
    return stage->props[index].flags & COIR_NODE_HAS_APPEARANCE
               ? &stage->appearances[coir_stage_extra(stage, index)->appearance]
               : NULL;
}

/* A change begins with the first, which makes the record if need be, and gives null if it cannot. It ends with the second,
 * which frees a record that has nothing in it, and returns true. */
coir_appearance *coir_appearance_edit(coir_found node);
bool coir_appearance_end_edit(coir_found node);

/* For a destroyed node that has one. */
void coir_appearance_release(coir_stage *stage, uint32_t index);

void coir_appearances_free(coir_stage *stage);

/* For a replay's check, of a node that has one. */
uint64_t coir_appearance_hash(const coir_stage *stage, uint32_t index);

static inline bool coir_appearance_has_parameters(const coir_appearance *appearance)
{
    bool any = false;
    for (int i = 0; i < COIR_MAX_PARAMETERS; i++) {
        any |= appearance->parameters[i] != 0;
    }
    return any;
}

static inline uint64_t coir_on_top_rank(const coir_stage *stage, uint32_t index)
{
    const coir_appearance *appearance = coir_appearance_of(stage, index);
    return appearance ? appearance->on_top : 0;
}

/* ---- mask.c ---- */

enum {
    COIR_MAX_NESTING = 16 /* of nodes with a mask, effects or a turned clip */
};

/* The child that masks the node, or 0. */
uint32_t coir_mask_of(const coir_stage *stage, uint32_t index);

static inline bool coir_is_mask(const coir_stage *stage, uint32_t index)
{
    return (stage->props[index].flags & COIR_NODE_MAY_MASK) && coir_mask_of(stage, stage->links[index].parent) == index;
}

/* For pointers: whether the node's mask, if it has one, shows it at a point of the world. */
bool coir_mask_shows(const coir_stage *stage, uint32_t index, coir_vec2 point);

/* The level of 255 that a mask's alpha must be above, or -1 for one that has no threshold. */
static inline float coir_mask_level(const coir_mask_desc *desc)
{
    return desc->kind == COIR_MASK_SHAPE ? floorf(desc->threshold * 255) : -1;
}

/* ---- effect.c ---- */

/* Once a frame: fades the flashes that have a timer. */
void coir_flashes_fade(coir_stage *stage);

/* How far the node's effects draw beyond what they are given, in its points. It is infinite with a game's shader. */
float coir_effects_reach(const coir_appearance *appearance);

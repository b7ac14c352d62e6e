/* What drawing remembers of a parent between frames. Nothing that is simulated reads it. */
#pragma once

#include "base/transform.h"
#include "render/render_state.h"

#include <stdint.h>

typedef struct coir_culling_grid coir_culling_grid;

/* A box around what some nodes draw. It is empty while `low` is above `high`. */
typedef struct coir_bounds {
    coir_vec2 low, high;
    bool unbounded; /* one of them may also draw anywhere else */
} coir_bounds;

/* The colour and the flash that pass down the tree. It is all zero while none do. */
typedef struct coir_cascade {
    coir_color tint, flash;
    uint32_t row; /* of parameters, which has that flash */
    uint32_t active;
} coir_cascade;

/* All that the quads of a parent's children inherit from it. */
typedef struct coir_inherited {
    coir_transform space;
    coir_box clip, view;
    float opacity;
    uint32_t scroll;
    bool snap;
    const coir_texture *target;
    coir_cascade cascade;
} coir_inherited;

typedef enum coir_draw_cache_state {
    COIR_CACHE_EMPTY,
    COIR_CACHE_STREAMED, /* `inherited`, `first` and `end` are known, but not where each child's quads are */
    COIR_CACHE_RECORDED,
} coir_draw_cache_state;

typedef struct coir_draw_cache {
    /* See bounds.h. They are valid while `epoch` is the stage's `full_invalidations`. */
    coir_bounds bounds;
    uint32_t bounds_updates;
    uint64_t epoch;
    coir_culling_grid *grid; /* null until the children have been spread far wider than the view */

    /* See dirty.h. Each is the number of the last draw for which that was so. */
    uint64_t children_dirty_in, itself_dirty_in;
    uint32_t first_key, end_key;

    /* See retained.h. These count only if the parent's own cache is recorded. */
    coir_draw_cache_state state;
    bool uses_grid; /* the children that were recorded are the grid's `near` */
    bool scrolls;   /* `inherited.scroll` is its own */
    coir_inherited inherited;
    uint32_t first, end; /* the quads of the whole subtree */
    uint32_t size;       /* of those and their triangles, as coir_list_size counts */
    uint32_t own_first;  /* the first quad of the parent itself */
    uint64_t root_in;    /* the last draw that began at this parent */
} coir_draw_cache;

/* Turns the tree into the draw list. Nothing here calls back, or changes what is simulated. */
#pragma once

#include "scene/appearance.h"

/* How a level is drawn. See retained.h. */
typedef enum coir_walk_mode {
    COIR_WALK_STREAM, /* all of it, as fast as possible */
    COIR_WALK_RECORD, /* all of it, noting where each child's quads go */
    COIR_WALK_RESUME, /* only what is dirty */
} coir_walk_mode;

/* What a node passes down to its children. */
struct coir_walk_level {
    coir_transform space; /* from their space to pixels */
    float opacity;
    uint32_t node;
    coir_child *next, *end; /* the children that are left to draw */
    bool drawn;             /* the node itself has been drawn */

    bool snap;
    coir_box clip;        /* the scissor */
    coir_box view;        /* what to cull against */
    uint32_t scroll;      /* the index of the scroll offset that is added to `space` and `view`, or 0 */
    coir_vec2 shift;      /* of the node's camera, for parallax */
    coir_texture *target; /* the offscreen that it draws into, or null */
    coir_cascade cascade;

    coir_walk_mode mode;
    coir_draw_cache *cache; /* null unless this level writes to it */
    uint32_t size_before;   /* the list's, when the level began */

    /* While it resumes. */
    coir_child *begin, *recorded_end;
    uint32_t recorded_quads;
    uint32_t next_key, end_key;
};

/* Whether it is as it was `before`, apart from its origin, its view and its scroll. */
static inline bool coir_level_has_only_moved(const coir_inherited *before, const coir_walk_level *level)
{
    const coir_transform *a = &before->space, *b = &level->space;
    return a->x.x == b->x.x && a->x.y == b->x.y && a->y.x == b->y.x && a->y.y == b->y.y &&
           coir_boxes_equal(before->clip, level->clip) && before->opacity == level->opacity &&
           before->snap == level->snap && before->target == level->target &&
           memcmp(&before->cascade, &level->cascade, sizeof level->cascade) == 0;
}

/* The subtree that has one of the list's scroll offsets. */
typedef struct coir_scroll {
    uint64_t used_in; /* the number of a draw */
    coir_vec2 origin; /* where it really was then */
    int still_frames;
} coir_scroll;

/* A node that has more to draw once its level has ended. See compositing.h. */
typedef struct coir_composite {
    uint32_t depth;        /* of the walk, outside the node */
    coir_walk_level level; /* the node's as it began, where it really is */
    coir_transform rect;   /* from the space of its rectangle to pixels */
    bool turned;           /* it clips to that, which no scissor can */
    bool has_effects;
    bool masking;         /* its mask is being drawn */
    uint32_t next_on_top; /* for a scene: an index in the stage's `on_top` */

    /* The first is null if the node needs no offscreen. */
    coir_texture *content, *spare, *outer;
    uint32_t first_slot;
    coir_box box;
    float opacity;
} coir_composite;

/* The walk keeps its own stack, so that no depth of tree overflows the real one. */
struct coir_render_walk {
    coir_stage *stage;
    coir_graphics *graphics;
    const coir_texture *target;
    bool lasting;   /* the pass adds to a canvas that keeps its pixels, which no later frame can improve on */
    bool advancing; /* this is a frame's own drawing, so the canvases that keep their pixels add to them */
    bool unsettled; /* a node has asked for another list, even if nothing changes */
    int64_t frame;
    coir_walk_level *levels;
    uint32_t depth, capacity;

    coir_composite composites[COIR_MAX_NESTING + 1]; /* one more for the scene */
    uint32_t composite_count;
    uint32_t floor;     /* the `depth` of the last of those, or 0 */
    uint32_t slots;     /* how many offscreens are in use */
    uint32_t exception; /* a mask, or a node on top, whose turn has come */
    bool warned;        /* of too deep a nesting */

    bool uses_caches;       /* few nodes have changed, so the draw caches are valid */
    uint64_t invalidations; /* those of the graphics, when the list was begun */
    uint32_t blank_count;   /* quads that only keep the places of hidden and culled sprites */
    coir_scroll scrolls[COIR_SCROLL_OFFSETS];
};

/* For a draw function: the node will look different in the next frame, even if nothing changes. */
static inline void coir_draw_again(coir_render_walk *walk, uint32_t index)
{
    coir_stage_mark_dirty(walk->stage, index);
    walk->unsettled = true;
}

/* Begins a draw list. */
void coir_draw_begin(coir_render_walk *walk, bool advancing, int64_t frame);

/* The first thing in every list: a pass for each canvas that is showing. `scale` is the view's. */
void coir_draw_canvases(coir_render_walk *walk, coir_vec2 scale);

void coir_draw_begin_pass(coir_render_walk *walk, coir_pass pass);

/* Adds a scene to the pass. `space` takes the world to pixels. */
void coir_draw_scene(coir_render_walk *walk, uint32_t scene, coir_transform space, coir_box clip);

/* The same for the children of a node, where `space` takes their space to pixels. */
void coir_draw_children(coir_render_walk *walk, uint32_t parent, coir_transform space, coir_box clip);

/* Covers `box` with a colour or, if `texture` is not null, with the same pixels of that. */
void coir_draw_fill(coir_render_walk *walk, coir_box box, coir_color color, coir_texture *texture);

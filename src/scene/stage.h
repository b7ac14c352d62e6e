/* The stage: all of one director's nodes.
 *
 * A node is an index into four arrays, split by who reads them: drawing reads only `props`.
 * What few nodes have (children, a name, hooks, a camera) is in further arrays, by a further
 * index. Index 0 means none everywhere, and is a zeroed element that may be read.
 *
 * The arrays move when they grow, and any callback may destroy anything. So code that calls back
 * pins the lifetime first, and afterwards trusts no pointer and finds its node again by handle. */
#pragma once

#include "base/context.h"
#include "base/free_list.h"
#include "render/graphics.h"
#include "scene/draw_cache.h"
#include "scene/node_type.h"
#include "scene/tracker.h"
#include "scheduler/engine.h"

#include <coir/node.h>

/* The flags that drawing reads, in a node's props. */
enum {
    /* Set by the game. */
    COIR_NODE_HIDDEN = 1 << 0,
    COIR_NODE_FLIP_X = 1 << 1,
    COIR_NODE_FLIP_Y = 1 << 2,
    COIR_NODE_CLIPS = 1 << 3,
    COIR_NODE_SHADED = 1 << 4,

    /* Worked out from a sprite's image, or by the node's type. */
    COIR_NODE_CROPPED = 1 << 5, /* it shows only the part in `sources` */
    COIR_NODE_IRREGULAR =
        1 << 6, /* it is a polygon, extends past its rectangle, or crops a trimmed or rotated sprite frame */

    /* See appearance.h. */
    COIR_NODE_HAS_APPEARANCE = 1 << 7,
    COIR_NODE_MAY_MASK = 1 << 8, /* it has been made a mask, and may still be one */

    /* For the stage's tracker and watcher. Drawing ignores them. */
    COIR_NODE_TRACKED = 1 << 13, /* see tracker.h */
    COIR_NODE_WATCHED = 1 << 14,
    COIR_NODE_EDIT_NOTED = 1 << 15, /* the watcher's own: it has seen an edit, and has yet to handle it */
};

/* The flags that drawing does not read, in a node's link. */
enum {
    COIR_LINK_PAUSED = 1 << 0,     /* by the game */
    COIR_LINK_STAGED = 1 << 1,     /* a scene that the director is showing */
    COIR_LINK_FROZEN = 1 << 2,     /* a scene in a transition */
    COIR_LINK_DESTROYING = 1 << 3, /* it is destroyed when the exit hooks have run */
    COIR_LINK_QUEUED = 1 << 4,     /* it has a hook that may be due */
    COIR_LINK_ENTERED = 1 << 5,    /* its last hook, called or not, was `enter` */
    COIR_LINK_STRETCHED = 1 << 6,  /* the game has set its size, which a reloaded image then leaves alone */
    COIR_LINK_ATTACHED = 1 << 7,   /* the stage's `hash_attachment` has more to hash for it */
    COIR_LINK_ANCHORED = 1 << 11,  /* the game has set its anchor, which a sprite frame's pivot then leaves alone */
    COIR_LINK_Y_SORTED = 1 << 12,  /* the game has set it to sort its children by y */

    /* Worked out from those of the node and its ancestors. */
    COIR_LINK_RUNNING = 1 << 8,
    COIR_LINK_STOPPED = 1 << 9,
    COIR_LINK_PART = 1 << 10, /* a module made it, or an ancestor, to draw something else; a replay's check leaves it out */
};

/* All that drawing a sprite reads, in the 64 bytes of one cache line. */
typedef struct coir_node_props {
    coir_transform local; /* its origin is the position; the rest is rebuilt when the pose changes */
    coir_vec2 size, anchor;
    coir_image image;
    coir_color color;
    float opacity;
    uint32_t child_list;
    uint16_t flags;
    uint8_t kind;  /* the index of its type in the stage's `types` */
    uint8_t blend; /* coir_blend */
} coir_node_props;

typedef struct coir_node_pose {
    float rotation;
    coir_vec2 scale, skew;
} coir_node_pose;

typedef struct coir_link {
    uint32_t parent;
    union {
        int32_t z;
        uint32_t next; /* in the stack of destroyed nodes */
    };
    uint32_t extra;
    uint16_t clock;
    uint16_t flags;
    coir_scope scope; /* null until it is first asked for */
} coir_link;

typedef struct coir_child {
    uint32_t node; /* 0 where a child was removed */
    int32_t z;
    uint32_t add_order;
    uint32_t first_quad; /* in the draw list, if its parent is recorded there */
} coir_child;

/* A `first_quad` for children that a change of z has shifted. They are drawn again, straight after the child before them. */
#define COIR_CHILD_SHIFTED UINT32_MAX

/* A node's children. Those before `sorted` are in drawing order, and the rest wait to be merged in. A change of z shifts
 * the siblings that the child passes. When those are many, it joins the rest, and all share one pass over the array. */
typedef struct coir_child_list {
    coir_child *children;
    uint32_t first; /* all before it were removed */
    uint32_t sorted, end, capacity;
    uint32_t count;
    uint32_t add_count;
    uint32_t parent;
    uint32_t shifted; /* how many children have been since the last draw or merge */

    /* For reading them in order before the merge. See children.c. */
    uint32_t indexed, read_cost;

    /* For drawing. The first `recorded` children are in the slots that they were drawn in, and their quads end here. */
    uint32_t recorded, recorded_quads;
    bool reordered;

    uint32_t next_free;
} coir_child_list;

/* An array of children that no child list is using. */
typedef struct coir_spare_array {
    struct coir_spare_array *next;
} coir_spare_array;

enum {
    COIR_SPARE_SIZES = 11 /* with room for 4 children, for 8, and so on to 4,096 */
};

typedef struct coir_extra {
    char *name;
    const char *kind;                    /* for coir_node_kind, if that is not its type's name */
    uint32_t previous_named, next_named; /* the nodes beside it in its name's bucket */
    void *user;
    coir_call_fn *cleanup;
    coir_node_fn *enter, *exit;
    uint32_t earlier, later; /* its neighbours in the queue of hooks, while it is in that */
    uint64_t change;         /* the change that queued it */
    coir_shader shader;
    uint32_t appearance; /* its index in the stage's `appearances` */
    union {
        coir_node_state *state; /* its type's */
        uint32_t next_free;
    };
} coir_extra;

typedef struct coir_name_bucket {
    uint32_t first, count;
} coir_name_bucket;

/* A scheduler that nodes are on. A layer's own lasts as long as any node or clock uses it. */
typedef struct coir_node_clock {
    coir_scheduler *scheduler;
    coir_scope driver; /* on the parent clock; held with the layer */
    uint32_t parent;
    uint32_t users;
    uint32_t next_free;
    bool ui; /* the UI scheduler, or a descendant of it */
} coir_node_clock;

enum {
    COIR_GAME_CLOCK,
    COIR_UI_CLOCK,
};

/* Nodes of one kind that need attention in every frame, in the order created. */
typedef struct coir_node_list {
    uint32_t *nodes;
    uint32_t count, capacity;
} coir_node_list;

/* Told whenever nodes may have become held, before their exit hooks run. It may call back. */
typedef struct coir_stage_observer coir_stage_observer;
struct coir_stage_observer {
    void (*nodes_held)(coir_stage_observer *observer);
};

/* Lets a module work on only the nodes that changed. None of these may call back or change the tree. */
typedef struct coir_stage_watcher coir_stage_watcher;
struct coir_stage_watcher {
    /* The props of a watched node, or whether it is running or paused, may be about to change. */
    void (*before_edit)(coir_stage_watcher *watcher, uint32_t index);

    /* A child was just put in its parent's list, or is about to be taken out, and one of the two is watched. */
    void (*child_changed)(coir_stage_watcher *watcher, uint32_t child);

    /* Any node is about to get another parent, or none. */
    void (*before_move)(coir_stage_watcher *watcher, uint32_t index, uint32_t parent);

    /* This node's size or place is about to be read. While it `defers` the placing of some nodes, 0 means any node's. */
    void (*before_read)(coir_stage_watcher *watcher, uint32_t index);
    bool defers;
};

struct coir_stage {
    coir_pool pool;
    coir_node_props *props; /* within `props_memory`, each on one cache line */
    coir_node_props *props_memory;
    coir_node_pose *poses;
    coir_link *links;
    uint32_t *child_indices; /* in the parent's child list; apart, since a merge rewrites those of all siblings */
    coir_rect *sources;      /* by node, in its image's points; it ends at the last cropped sprite */
    coir_child_list *child_lists;
    coir_draw_cache *draw_caches; /* one for each child list */
    coir_spare_array *spare_arrays[COIR_SPARE_SIZES];
    coir_extra *extras;
    coir_node_clock *clocks;
    uint32_t props_capacity, pose_capacity, link_capacity, child_index_capacity, source_capacity;
    coir_free_list free_child_lists, free_extras;
    uint32_t draw_cache_capacity, clock_count, clock_capacity, first_free_clock;

    /* See appearance.h. */
    struct coir_appearance *appearances;
    coir_free_list free_appearances;
    uint32_t flash_count, fading_count; /* the nodes that have a flash, and those whose flash has a timer */
    coir_node_list on_top;              /* from back to front */
    uint64_t times_on_top;

    coir_name_bucket *name_buckets;
    uint32_t name_bucket_count, name_count;

    uint32_t node_count;
    uint32_t first_destroyed;
    uint64_t change;                    /* numbers the change to the tree that is being made */
    uint32_t first_queued, last_queued; /* the last is that of this change */
    coir_node_list cameras, canvases;

    coir_node_list y_sorted;              /* the parents that sort their children by y */
    void (*sort_by_y)(coir_stage *stage); /* once a frame, when all nodes have moved. Null until there is such a parent */

    const coir_node_type *types[COIR_MAX_NODE_TYPES]; /* in the order of first use */
    uint32_t type_count;

    /* Actions are written to nodes at the end of a frame. This writes a node's now, and returns whether they are moving it.
     * It runs no callback. Null until there is an action. */
    bool (*apply_actions)(coir_node node);

    /* Before drawing, applies the first steps of the actions that have yet to begin. As above, it may be null. */
    void (*show_first_steps)(coir_stage *stage);

    /* The nodes edited since the last draw, some more than once. At its limit, every node counts as dirty. */
    uint32_t *dirty;
    uint32_t dirty_count, dirty_limit, dirty_capacity;
    uint64_t full_invalidations; /* how often that has happened */
    uint64_t *keys;              /* see dirty.h */
    uint32_t key_count, key_capacity;
    uint64_t draw_count;

    bool paused; /* the director's pause */
    bool closing;
    bool mid_frame;           /* timers that are due before the end of the frame are running */
    bool dirty_list_cut;      /* a draw outside a frame has emptied `dirty` since then */
    bool pixel_art;           /* see coir_director_set_pixel_art */
    bool shows_tracked;       /* the overlay has the tracker's debug drawing */
    coir_rect visible;        /* the view's, for cameras */
    coir_transform to_pixels; /* from the world to the framebuffer */
    coir_context *context;
    coir_graphics *graphics;
    coir_lifetime *lifetime;
    coir_stage_observer *observer;
    coir_stage_watcher *watcher;
    coir_stage_tracker *tracker;

    /* For a replay's check: what a module has attached to a node of any type, as a control's values are. */
    uint64_t (*hash_attachment)(const coir_stage *stage, uint32_t index);
};

/* After a failure, the caller must still close and free it. */
bool coir_stage_open(coir_stage *stage, coir_scheduler *game, coir_scheduler *ui);

/* Makes the arrays of nodes at least `span` long. */
bool coir_stage_reserve(coir_stage *stage, uint32_t span);

/* Destroys every node, with its callbacks. */
void coir_stage_close(coir_stage *stage);
void coir_stage_free(coir_stage *stage);

/* A node that is known to be alive; `stage` is null if it is not. */
typedef struct coir_found {
    coir_stage *stage;
    uint32_t index;
} coir_found;

static inline coir_found coir_stage_find_silently(coir_node node)
{
    return (coir_found){(coir_stage *)coir_pool_find(node.id, COIR_OWNER_NODES), coir_handle_index(node.id)};
}

static inline coir_found coir_stage_find(coir_node node)
{
    return (coir_found){(coir_stage *)coir_pool_require(node.id, COIR_OWNER_NODES, "node"), coir_handle_index(node.id)};
}

/* The props of a node, or, for a bad handle, an error and props for which every getter gives zero. */
const coir_node_props *coir_stage_read(coir_node node);

/* The next draw list will draw the node again. This does not ask for a new list. */
static inline void coir_stage_mark_dirty(coir_stage *stage, uint32_t index)
{
    if (stage->dirty_count < stage->dirty_limit) {
        stage->dirty[stage->dirty_count++] = index;
    }
}

static inline void coir_stage_before_edit(coir_stage *stage, uint32_t index)
{
    unsigned flags = stage->props[index].flags;
    if (flags & (COIR_NODE_WATCHED | COIR_NODE_TRACKED)) {
        if (stage->watcher && (flags & COIR_NODE_WATCHED)) {
            stage->watcher->before_edit(stage->watcher, index);
        }
        if (stage->tracker && (flags & COIR_NODE_TRACKED)) {
            stage->tracker->before_edit(stage->tracker, index);
        }
    }
}

static inline void coir_stage_child_changed(coir_stage *stage, uint32_t child)
{
    if (stage->watcher &&
        ((stage->props[stage->links[child].parent].flags | stage->props[child].flags) & COIR_NODE_WATCHED)) {
        stage->watcher->child_changed(stage->watcher, child);
    }
}

static inline coir_found coir_stage_before_read(coir_found found)
{
    if (found.stage && found.stage->watcher && found.stage->watcher->defers) {
        found.stage->watcher->before_read(found.stage->watcher, found.index);
    }
    return found;
}

static inline void coir_stage_before_move(coir_stage *stage, uint32_t index, uint32_t parent)
{
    if (stage->watcher) {
        stage->watcher->before_move(stage->watcher, index, parent);
    }
}

/* The props of a living node, for a change that affects drawing. */
static inline coir_node_props *coir_stage_edit(coir_found found)
{
    coir_stage *stage = found.stage;
    coir_stage_before_edit(stage, found.index);
    stage->graphics->changed = true;
    coir_stage_mark_dirty(stage, found.index);
    return &stage->props[found.index];
}

static inline coir_node coir_stage_handle(const coir_stage *stage, uint32_t index)
{
    return (coir_node){coir_pool_handle(&stage->pool, index)};
}

static inline void coir_props_set_flag(coir_node_props *props, unsigned flag, bool on)
{
    props->flags = (uint16_t)(on ? props->flags | flag : props->flags & ~flag);
}

/* For a flag that affects drawing. False if the node was not found. */
static inline bool coir_stage_set_flag(coir_found found, unsigned flag, bool on)
{
    if (found.stage) {
        coir_props_set_flag(coir_stage_edit(found), flag, on);
    }
    return found.stage != NULL;
}

/* A gap among the children names node 0, whose opacity is zero. */
static inline bool coir_props_invisible(const coir_node_props *props)
{
    return (props->flags & COIR_NODE_HIDDEN) || props->opacity == 0;
}

/* The node has a child list. */
static inline coir_draw_cache *coir_draw_cache_of(const coir_stage *stage, uint32_t index)
{
    return &stage->draw_caches[stage->props[index].child_list];
}

/* The node's rectangle in its own space. */
static inline coir_rect coir_props_rect(const coir_node_props *props)
{
    return (coir_rect){-props->anchor.x * props->size.x, -props->anchor.y * props->size.y, props->size.x, props->size.y};
}

/* The node's extra record, or the zeroed one if it has none. */
static inline const coir_extra *coir_stage_extra(const coir_stage *stage, uint32_t index)
{
    return &stage->extras[stage->links[index].extra];
}

/* The node's extra record, made if need be. Null if out of memory. */
coir_extra *coir_stage_need_extra(coir_stage *stage, uint32_t index);

/* Makes room, so that the next coir_stage_need_extra cannot fail. */
bool coir_stage_reserve_extra(coir_stage *stage);

bool coir_node_list_reserve(coir_node_list *node_list);
void coir_node_list_remove(coir_node_list *node_list, uint32_t index);

static inline bool coir_link_has(const coir_stage *stage, uint32_t index, unsigned flag)
{
    return (stage->links[index].flags & flag) != 0;
}

static inline void coir_link_set(coir_stage *stage, uint32_t index, unsigned flag, bool on)
{
    coir_link *link = &stage->links[index];
    link->flags = (uint16_t)(on ? link->flags | flag : link->flags & ~flag);
}

/* ---- Node types ---- */

/* Sets what coir_node_kind gives, which is not copied. It can fail only for a node that has no state. */
bool coir_stage_set_kind(coir_found node, const char *kind);

static inline const coir_node_type *coir_stage_type(const coir_stage *stage, uint32_t index)
{
    return stage->types[stage->props[index].kind];
}

/* The state of a node whose type has one. It does not move when the arrays do. */
static inline coir_node_state *coir_stage_state(const coir_stage *stage, uint32_t index)
{
    return coir_stage_extra(stage, index)->state;
}

/* The same for a node of any type: null unless it is of this one. */
static inline coir_node_state *coir_stage_state_if(const coir_stage *stage, uint32_t index, const coir_node_type *type)
{
    return coir_stage_type(stage, index) == type ? coir_stage_state(stage, index) : NULL;
}

/* See the type's `bounds`. */
static inline bool coir_stage_bounds(const coir_stage *stage, uint32_t index, coir_rect *bounds)
{
    const coir_node_type *type = coir_stage_type(stage, index);
    if (type->bounds) {
        return type->bounds(stage, index, bounds);
    }
    *bounds = coir_props_rect(&stage->props[index]);
    return !(stage->props[index].flags & COIR_NODE_IRREGULAR);
}

/* As coir_stage_find, for a call that needs one type of node. */
coir_found coir_stage_find_type(coir_node node, const coir_node_type *type);

/* Reports that the node is null, stale or else not a `noun`, and what it is instead. Returns false. */
bool coir_stage_refuse_type(coir_node node, const char *noun);

/* As coir_stage_find_type, for a sprite or a node whose type `is_sprite`. */
static inline coir_found coir_stage_find_sprite(coir_node node)
{
    coir_found found = coir_stage_find_silently(node);
    return found.stage && coir_stage_type(found.stage, found.index)->is_sprite
               ? found
               : coir_stage_find_type(node, &coir_sprite_type);
}

void coir_stage_add_core_types(coir_stage *stage);

/* The index of a type, which is added if it is new. */
bool coir_stage_kind_for(coir_stage *stage, const coir_node_type *type, uint8_t *kind);

/* These call every type's `update`, and every node's `context_lost`. */
void coir_stage_update(coir_stage *stage);
void coir_stage_lose_context(coir_stage *stage);

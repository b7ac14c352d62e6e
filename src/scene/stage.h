/* The stage: all of one director's nodes.
 *
 * A node is an index into four arrays, split by who reads them: drawing reads only `props`.
 * What few nodes have (children, a name, hooks, a camera) is in further arrays, by a further
 * index. Index 0 means none everywhere, and is a zeroed element that may be read.
 *
 * The arrays move when they grow, and any callback may destroy anything. So code that calls back
 * pins the lifetime first, and afterwards trusts no pointer and finds its node again by handle. */
#pragma once

#include "base/lifetime.h"
#include "base/transform.h"
#include "render/graphics.h"
#include "scheduler/engine.h"

#include <coir/node.h>
#include <coir/random.h>

typedef enum coir_node_kind {
    COIR_NODE_GROUP,
    COIR_NODE_SCENE,
    COIR_NODE_LAYER,
    COIR_NODE_SPRITE, /* the first that draws something */
    COIR_NODE_CANVAS,
    COIR_NODE_RECT,
    COIR_NODE_GRADIENT,
    COIR_NODE_SHAPE,
    COIR_NODE_LABEL,
    COIR_NODE_EMITTER, /* it draws far outside its rectangle, and in an ancestor's space */
    COIR_NODE_MAP,     /* a tilemap, or one of its layers or tile objects */
} coir_node_kind;

enum {
    /* Set by the game. */
    COIR_NODE_HIDDEN = 1 << 0,
    COIR_NODE_FLIP_X = 1 << 1,
    COIR_NODE_FLIP_Y = 1 << 2,
    COIR_NODE_CLIPS = 1 << 3,
    COIR_NODE_SHADED = 1 << 4,
    COIR_NODE_PAUSED = 1 << 5,

    /* Set by the engine. */
    COIR_NODE_STAGED = 1 << 6,     /* a scene that the director is showing */
    COIR_NODE_FROZEN = 1 << 7,     /* a scene in a transition */
    COIR_NODE_DESTROYING = 1 << 8, /* it ends when the exit hooks have run */
    COIR_NODE_QUEUED = 1 << 9,     /* it has a hook that may be due */
    COIR_NODE_ENTERED = 1 << 10,   /* the last hook that it was due was `enter` */

    /* Worked out from those of the node and its ancestors. */
    COIR_NODE_RUNNING = 1 << 11,
    COIR_NODE_STOPPED = 1 << 12,

    /* Worked out from a sprite's image, or from what a part of a tilemap shows. */
    COIR_NODE_CROPPED = 1 << 13,   /* it shows only the part in `sources` */
    COIR_NODE_IRREGULAR = 1 << 14, /* it is a polygon, spills over its rectangle, or crops a trimmed or turned frame */

    /* The engine made it, or an ancestor, as part of a control's looks. A replay's check leaves it out. */
    COIR_NODE_PART = 1 << 15,
};

/* All that drawing a sprite reads, in the 64 bytes of one line of the cache. */
typedef struct coir_node_props {
    coir_transform local; /* its origin is the position; the rest is rebuilt when the pose changes */
    coir_vec2 size, anchor;
    coir_image image;
    coir_color color;
    float opacity;
    uint32_t child_list;
    uint16_t flags;
    uint8_t kind;  /* coir_node_kind */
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
        uint32_t next; /* in the stack of ended nodes */
    };
    uint32_t extra;
    uint16_t clock;
    bool stretched;   /* the game has set its size, which a reloaded image then leaves alone */
    bool controlled;  /* it may have a control's record */
    coir_scope scope; /* null until it is first asked for */
} coir_link;

typedef struct coir_child {
    uint32_t node; /* 0 where one has left */
    int32_t z;
    uint64_t arrival;
} coir_child;

typedef struct coir_retained_batch coir_retained_batch;

/* A node's children. Those before `sorted` are in drawing order, and the rest wait to be merged
 * in, so a change of z costs a pass over the array and not a sort of it. */
typedef struct coir_child_list {
    coir_child *children;
    coir_retained_batch *retained; /* null unless it has been drawn with a great many */
    uint32_t first;                /* all before it have left */
    uint32_t sorted, end, capacity;
    uint32_t count;
    uint32_t next_vacant;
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
    void *user;
    coir_call_fn *cleanup;
    coir_node_fn *enter, *exit;
    uint32_t earlier, later; /* its neighbours in the queue of hooks, while it is in that */
    uint64_t change;         /* the one that queued it */
    coir_shader shader;
    union {
        struct coir_layer *layer;
        struct coir_canvas *canvas;
        struct coir_shape_mesh *mesh;
        struct coir_label *label;
        struct coir_emitter *emitter;
        struct coir_map_part *map_part;
        coir_color corners[4]; /* of a gradient: top left, top right, bottom left, bottom right */
        uint32_t next_vacant;
    };
} coir_extra;

/* A scheduler that nodes are on. A layer's own lasts as long as any node or clock uses it. */
typedef struct coir_node_clock {
    coir_scheduler *scheduler;
    coir_scope driver; /* on the parent clock; held with the layer */
    uint32_t parent;
    uint32_t users;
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

/* What a stage's particle emitters share. */
typedef struct coir_emitters {
    coir_node_list node_list; /* in no order */
    coir_alarm_listener listener;
    coir_random seeds;
    coir_image dot; /* null until one needs it */
} coir_emitters;

/* Told whenever nodes may have become held, before their exit hooks run. It may call back. */
typedef struct coir_stage_observer coir_stage_observer;
struct coir_stage_observer {
    void (*nodes_held)(coir_stage_observer *observer);
};

typedef struct coir_stage {
    coir_pool pool;
    coir_node_props *props; /* within `props_room`, each on one line of the cache */
    coir_node_props *props_room;
    coir_node_pose *poses;
    coir_link *links;
    uint32_t *places;   /* in the parent's child list; apart, since a change of z rewrites those of all siblings */
    coir_rect *sources; /* by node, in its image's points; it reaches only as far as the last cropped sprite */
    coir_child_list *child_lists;
    coir_spare_array *spare_arrays[COIR_SPARE_SIZES];
    coir_extra *extras;
    coir_node_clock *clocks;
    uint32_t props_capacity, pose_capacity, link_capacity, place_capacity, source_capacity;
    uint32_t child_list_count, child_list_capacity, vacant_child_list;
    uint32_t extra_count, extra_capacity, vacant_extra;
    uint32_t clock_count, clock_capacity;

    uint32_t node_count;
    uint64_t arrivals;
    uint64_t change;                    /* numbers the change to the tree that is being made */
    uint32_t first_queued, last_queued; /* the last is that of this change */
    uint32_t first_ended;
    coir_node_list cameras, canvases, tilemaps;
    coir_emitters emitters;

    /* Between two frames, puts a node where its actions have taken it by now, and returns whether they are moving it.
     * It calls nothing back. Null until there is an action. */
    bool (*show_motion)(coir_node node);

    /* The nodes edited since the last picture, some more than once. Once it is full, any may have been. */
    uint32_t *touched;
    uint32_t touched_count, touched_capacity;
    uint64_t full_invalidations; /* how often that has happened */

    bool paused; /* the director's pause */
    bool closing;
    coir_rect visible; /* the view's, for cameras */
    coir_graphics *graphics;
    coir_lifetime *lifetime;
    coir_stage_observer *observer;
    struct coir_ui *ui; /* the controls' shared state, which they make and end themselves */

    /* Theirs too: the hash of a `controlled` node's record, or with 0 that of the director's theme. */
    uint64_t (*hash_control)(const struct coir_stage *stage, uint32_t index);
} coir_stage;

/* After a failure, close and free it all the same. */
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

/* Reports that the node is null, stale or else not a `noun`, by its name if it has one. Returns false. */
bool coir_stage_refuse_kind(coir_node node, const char *noun);

/* As coir_stage_find, for a call that needs one kind of node, which the message calls `noun`. */
coir_found coir_stage_find_kind(coir_node node, coir_node_kind kind, const char *noun);

/* The props of a node, or with an error one for which every getter gives zero. */
const coir_node_props *coir_stage_read(coir_node node);

/* The props of a living node, for a change that shows in the picture. */
static inline coir_node_props *coir_stage_edit(coir_found found)
{
    coir_stage *stage = found.stage;
    stage->graphics->changed = true;
    if (stage->touched_count < stage->touched_capacity) {
        stage->touched[stage->touched_count++] = found.index;
    }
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

/* For a flag that shows in the picture. False if the node was not found. */
static inline bool coir_stage_set_flag(coir_found found, unsigned flag, bool on)
{
    if (found.stage) {
        coir_props_set_flag(coir_stage_edit(found), flag, on);
    }
    return found.stage != NULL;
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

/* The node's extra record, made if need be. Null for want of memory. */
coir_extra *coir_stage_need_extra(coir_stage *stage, uint32_t index);

/* Makes room, so that the next coir_stage_need_extra cannot fail. */
bool coir_stage_reserve_extra(coir_stage *stage);

bool coir_node_list_reserve(coir_node_list *node_list);
void coir_node_list_remove(coir_node_list *node_list, uint32_t index);

/* Tracks which labels are moving. A still label is drawn on whole pixels, and a moving one between them.
 *
 * This runs in every frame, drawn or not, so a screenshot does not depend on which frames were drawn before it. */
#include "base/memory.h"
#include "modules/text/label.h"
#include "scene/space.h"

enum {
    MOVES_TO_START = 2, /* a single jump leaves a label sharp */
    FRAMES_TO_STOP = 8,

    /* With more labels than this, each is checked only in every second frame, or third, and so on. */
    LABELS_PER_FRAME = 256,
};

typedef struct tracked_point {
    coir_vec2 position;
    uint16_t moves;        /* in quick succession, up to MOVES_TO_START */
    uint16_t still_frames; /* since the last one */
} tracked_point;

typedef struct tracker {
    uint32_t node;
    bool known; /* the points have been set */
    coir_label_motion motion;
    tracked_point in_world, on_parent;
} tracker;

typedef struct tracker_list {
    coir_module module;
    tracker *items;
    uint32_t count, capacity;
    uint32_t turn;
    uint32_t frames_left; /* until every label is known to be still, if nothing changes */
} tracker_list;

static void close_trackers(coir_module *module)
{
    coir_free(((tracker_list *)module)->items);
}

static const coir_module_type trackers_module = {.size = sizeof(tracker_list), .close = close_trackers};

static tracker_list *trackers_of(const coir_stage *stage)
{
    return (tracker_list *)coir_module_find(stage->context, &trackers_module);
}

bool coir_label_motion_reserve(coir_stage *stage)
{
    tracker_list *list = (tracker_list *)coir_module_attach(stage->context, &trackers_module);
    return list && COIR_RESERVE(list->items, list->capacity, list->count + 1);
}

void coir_label_motion_add(coir_stage *stage, uint32_t index)
{
    tracker_list *list = trackers_of(stage);
    coir_label_of(stage, index)->tracker = list->count;
    list->items[list->count++] = (tracker){.node = index};
}

void coir_label_motion_remove(coir_stage *stage, const coir_label *label)
{
    tracker_list *list = trackers_of(stage);
    if (label->tracker != --list->count) {
        list->items[label->tracker] = list->items[list->count];
        coir_label_of(stage, list->items[label->tracker].node)->tracker = label->tracker;
    }
}

/* Returns whether the point is moving. `frames` have passed since the last call. */
static bool track(tracked_point *point, coir_vec2 position, uint32_t frames)
{
    if (fabsf(position.x - point->position.x) + fabsf(position.y - point->position.y) > 1.0F / 512) {
        point->position = position;
        point->moves = point->moves < MOVES_TO_START ? (uint16_t)(point->moves + 1) : point->moves;
        point->still_frames = 0;
    } else if (point->moves > 0) {
        point->still_frames = (uint16_t)(point->still_frames + frames);
        point->moves = point->still_frames < FRAMES_TO_STOP ? point->moves : 0;
    }
    return point->moves == MOVES_TO_START;
}

/* From the space of a node's children to the world, or to the canvas that they are drawn into. */
static coir_transform space_of(const coir_stage *stage, uint32_t index)
{
    uint32_t canvas = stage->canvases.count > 0 ? index : 0;
    while (canvas && stage->props[canvas].kind != COIR_NODE_CANVAS) {
        canvas = stage->links[canvas].parent;
    }
    coir_transform space;
    coir_space_to(stage, index, canvas, &space);
    return space;
}

static void check_label(coir_stage *stage, tracker *label, const coir_transform *parent, uint32_t frames)
{
    coir_vec2 offset = coir_transform_vector(parent, stage->props[label->node].local.origin);
    coir_vec2 position = {parent->origin.x + offset.x, parent->origin.y + offset.y};
    if (!label->known) {
        label->known = true;
        label->in_world.position = position;
        label->on_parent.position = offset;
    }
    bool moves = track(&label->in_world, position, frames), moves_on_parent = track(&label->on_parent, offset, frames);
    coir_label_motion motion = moves_on_parent ? COIR_LABEL_MOVES_ON_PARENT : COIR_LABEL_MOVES_WITH_PARENT;
    motion = moves ? motion : COIR_LABEL_STILL;
    if (motion != label->motion) {
        label->motion = motion;
        coir_label_of(stage, label->node)->motion = motion;
        coir_stage_edit((coir_found){stage, label->node});
    }
}

void coir_label_motion_update(coir_stage *stage)
{
    tracker_list *list = trackers_of(stage);
    uint32_t stride = 1 + list->count / LABELS_PER_FRAME, parent = 0;
    list->frames_left = stage->graphics->changed ? FRAMES_TO_STOP + 3 * stride : list->frames_left;
    if (list->frames_left == 0) {
        return;
    }
    list->frames_left--;

    coir_transform space = {.x = {1, 0}, .y = {0, 1}};
    for (uint32_t i = list->turn++ % stride; i < list->count; i += stride) {
        uint32_t node = list->items[i].node;
        if (!coir_pool_alive(&stage->pool, node) || !coir_link_has(stage, node, COIR_LINK_RUNNING)) {
            continue;
        }
        if (stage->links[node].parent != parent) {
            parent = stage->links[node].parent;
            space = space_of(stage, parent);
        }
        check_label(stage, &list->items[i], &space, stride);
    }
}

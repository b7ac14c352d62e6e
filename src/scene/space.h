/* Where a node is. These work up from the node, so they are right at any moment of a frame. */
#pragma once

#include "scene/stage.h"

/* Returns whether actions are moving the node. */
static inline bool coir_stage_apply_actions(const coir_stage *stage, uint32_t index)
{
    return stage->apply_actions && stage->links[index].scope.id && stage->apply_actions(coir_stage_handle(stage, index));
}

/* Before the game reads or sets a value that actions change. A timer then finds it as it is at the timer's own moment, at
 * any frame rate. */
static inline coir_found coir_stage_catch_up(coir_found found)
{
    if (found.stage && found.stage->mid_frame) {
        coir_stage_apply_actions(found.stage, found.index);
    }
    return found;
}

/* Before a node's size or its place in the world is read: a layout may have yet to set them. */
static inline coir_found coir_space_arrange(coir_found found)
{
    if (found.stage && found.stage->watcher) {
        found.stage->watcher->before_read(found.stage->watcher, found.index);
    }
    return found;
}

/* A layout changes a node's place in its parent only if it is a control or a control's child. */
static inline bool coir_space_is_arranged(coir_found found)
{
    const coir_stage *stage = found.stage;
    return stage && stage->watcher &&
           (coir_link_has(stage, found.index, COIR_LINK_ATTACHED) ||
            coir_link_has(stage, stage->links[found.index].parent, COIR_LINK_ATTACHED));
}

/* As coir_space_arrange, before that place is read. */
static inline coir_found coir_space_arrange_local(coir_found found)
{
    return coir_space_is_arranged(found) ? coir_space_arrange(found) : found;
}

/* Call it after changing a node's rotation, scale or skew. */
void coir_stage_apply_pose(coir_found found);

/* From the space of a node's children to that of `ancestor`'s, or to the world if that is 0.
 * False if the node is not under `ancestor`. */
bool coir_space_to(const coir_stage *stage, uint32_t index, uint32_t ancestor, coir_transform *transform);

/* The same from the space that the node's rectangle is in, before its own camera applies. */
coir_transform coir_space_of_rect(const coir_stage *stage, uint32_t index, uint32_t ancestor);

/* Whether the node is a canvas or has clipping, and a point of the world is outside its rectangle. */
bool coir_space_clips(const coir_stage *stage, uint32_t index, coir_vec2 point);

/* As coir_children_behind, but it knows of the nodes that are on top. */
bool coir_space_behind(const coir_stage *stage, uint32_t a, uint32_t b);

/* Hit-tests many nodes against one point, and caches the result for the last parent. */
typedef struct coir_probe {
    coir_vec2 point; /* in the world */
    uint32_t parent;
    bool known, visible_at;
    coir_transform space;
} coir_probe;

/* The tree must not have changed since the probe was first used. */
bool coir_space_contains(const coir_stage *stage, uint32_t index, coir_probe *probe);

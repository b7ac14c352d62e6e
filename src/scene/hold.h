/* Which nodes run, and which are held. "Held" means paused for any reason: the node is not in a running scene, it or an
 * ancestor is paused, its scene is in a transition, or the director is paused.
 *
 * A change is made in two steps. coir_hold_refresh brings the flags and the scopes up to date and calls no callback.
 * coir_hold_run_callbacks then calls those that are due, when the tree is consistent. */
#pragma once

#include "scene/stage.h"

static inline bool coir_hold_applies(const coir_stage *stage, uint32_t index)
{
    bool free_to_run = (stage->links[index].flags & (COIR_LINK_RUNNING | COIR_LINK_STOPPED)) == COIR_LINK_RUNNING;
    return !free_to_run || (stage->paused && !stage->clocks[stage->links[index].clock].ui);
}

/* After a change to the node's parent or flags. */
void coir_hold_refresh(coir_stage *stage, uint32_t root);

/* Calls back, so the stage may be gone afterwards unless the caller has pinned it. */
void coir_hold_run_callbacks(coir_stage *stage);

/* Adds to this change the hooks under `root` that an outer change has not called yet, and returns whether there were
 * any. A node must have none queued when it is destroyed. */
bool coir_hold_requeue(coir_stage *stage, uint32_t root);

/* Both steps, for a change to one flag. */
void coir_hold_set_flag(coir_stage *stage, uint32_t index, unsigned flag, bool on);

/* Both steps, for the director's pause. */
void coir_hold_set_paused(coir_stage *stage, bool paused);

/* For a node that reads its clock only once a frame, as a camera does, from its type's `before_hold`. It adds the ticks since
 * `counted` to `elapsed` unless the node is held, so that a frame in which a pause begins or ends counts only in part. */
void coir_hold_count_time(const coir_stage *stage, uint32_t index, int64_t *counted, int64_t *elapsed);

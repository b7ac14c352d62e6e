/* Which nodes run, which are held, and telling them so.
 *
 * A change is made in two steps. coir_hold_refresh brings the flags and the scopes up to date and
 * calls nothing; coir_hold_settle then makes the calls that are due, with the tree whole. */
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
void coir_hold_settle(coir_stage *stage);

/* Adds to this change the hooks under `root` that an outer one has yet to call, and returns whether
 * there were any. A node must have none waiting when it ends. */
bool coir_hold_hurry(coir_stage *stage, uint32_t root);

/* Both steps, for a change to one flag. */
void coir_hold_set_flag(coir_stage *stage, uint32_t index, unsigned flag, bool on);

/* Both steps, for the director's pause. */
void coir_hold_set_paused(coir_stage *stage, bool paused);

/* For a node that reads its clock only once a frame, as a camera does, from its type's `before_hold`. It adds the ticks since
 * `counted` to `elapsed` unless the node is held, so that a frame in which a pause begins or ends counts only in part. */
void coir_hold_count_time(const coir_stage *stage, uint32_t index, int64_t *counted, int64_t *elapsed);

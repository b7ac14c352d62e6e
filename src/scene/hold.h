/* Which nodes run, which are held, and telling them so.
 *
 * A change is made in two steps. coir_hold_refresh brings the flags and the scopes up to date and
 * calls nothing; coir_hold_settle then makes the calls that are due, with the tree whole. */
#pragma once

#include "scene/stage.h"

static inline bool coir_hold_applies(const coir_stage *stage, uint32_t index)
{
    bool free_to_run = (stage->props[index].flags & (COIR_NODE_RUNNING | COIR_NODE_STOPPED)) == COIR_NODE_RUNNING;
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

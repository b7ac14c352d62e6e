/* All that a game has set in its nodes, as one number, by which a replay finds that it has diverged. */
#pragma once

#include "scene/stage.h"

/* Recordings store results of this, so no release may change them. docs/replay-format.md defines it. */
uint64_t coir_stage_hash(coir_stage *stage);

/* What a type's `hash` adds so that its node counts as if these flags of its props were toggled. */
uint64_t coir_stage_hash_toggled(const coir_stage *stage, uint32_t index, unsigned flags);

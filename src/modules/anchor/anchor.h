/* What layouts need to know of anchoring. */
#pragma once

#include "scene/stage.h"

/* Whether a living node is anchored. */
bool coir_anchor_applies(const coir_stage *stage, uint32_t index);

/* Places them all again, for nodes that have changed since the frame did so. It calls nothing. */
void coir_anchor_place_all(const coir_stage *stage);

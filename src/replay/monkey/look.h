/* What the monkey sees of a game. Looking changes nothing that is simulated. */
#pragma once

#include "director/director.h"
#include "replay/monkey/protocol.h"

/* It starts as zero. */
typedef struct coir_monkey_view {
    coir_monkey_state state;
    coir_monkey_feature sent[1 << 13]; /* a cache of the last that was reported of each subject */
    uint32_t summary;                  /* of the major features, which also changes when one is gone */

    coir_monkey_target targets[COIR_MONKEY_MAX_TARGETS];
    uint32_t nodes[COIR_MONKEY_MAX_TARGETS]; /* of the targets */
    uint32_t target_count;
} coir_monkey_view;

/* Fills in the view's state. */
void coir_monkey_look(coir_monkey_view *view, const coir_director *director, bool with_features);

/* Fills in its targets, and returns their count. */
uint32_t coir_monkey_find_targets(coir_monkey_view *view, const coir_director *director);

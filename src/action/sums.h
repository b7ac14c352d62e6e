/* What a step that adds does to its node's sums in every frame. */
#pragma once

#include "action/internal.h"

static inline part_sum *sums_of(const action_runner *runner, const tween_record *tween, property which)
{
    return &runner->parts[which][(size_t)tween->sums * (size_t)property_width(which)];
}

/* Takes up whatever else has changed the node's value since these sums were written to it. */
static inline void sums_read(part_sum *sums, coir_node node, property which)
{
    triple now = property_read(node, which);
    for (int i = 0; i < property_width(which); i++) {
        if (now.parts[i] != sums[i].written) {
            sums[i].settled = (double)now.parts[i] - sums[i].moving;
            sums[i].written = now.parts[i];
        }
    }
}

static inline void sums_write(part_sum *sums, coir_node node, property which)
{
    triple total = {{0}};
    for (int i = 0; i < property_width(which); i++) {
        total.parts[i] = (float)property_limit(which, sums[i].settled + sums[i].moving);
    }
    if (property_write(node, which, total)) {
        for (int i = 0; i < property_width(which); i++) {
            sums[i].written = total.parts[i];
        }
    }
}

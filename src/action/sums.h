/* What a step that adds does to its node's sums in every frame. */
#pragma once

#include "action/internal.h"

static inline part_sum *sums_of(const action_runner *runner, const tween_record *tween, property which)
{
    return &runner->parts[which][(size_t)detail_of(runner, tween)->sums * (size_t)property_width(which)];
}

/* Absorbs any other change to the node's value since these sums were written to it. */
static inline void sums_read(part_sum *sums, coir_node node, property which)
{
    triple now = property_read(node, which);
    for (int i = 0; i < property_width(which); i++) {
        if (now.parts[i] != sums[i].written) {
            sums[i].base = (double)now.parts[i] - sums[i].moving;
            sums[i].written = now.parts[i];
        }
    }
}

/* The same for a value that a step has set, which discards any rounding error or overshoot that the sums were keeping. */
static inline void sums_restart(part_sum *sums, coir_node node, property which)
{
    triple now = property_read(node, which);
    for (int i = 0; i < property_width(which); i++) {
        sums[i].base = (double)now.parts[i] - sums[i].moving;
        sums[i].written = now.parts[i];
    }
}

static inline void sums_write(part_sum *sums, coir_node node, property which)
{
    triple total = {{0}};
    for (int i = 0; i < property_width(which); i++) {
        total.parts[i] = (float)property_limit(which, sums[i].base + sums[i].moving);
    }
    if (property_write(node, which, total)) {
        for (int i = 0; i < property_width(which); i++) {
            sums[i].written = total.parts[i];
        }
    }
}

/* Whether the value is as the tween, or those that it adds up with, left it. */
static inline bool tween_wrote(const action_runner *runner, const tween_record *tween, triple value)
{
    triple last = tween_read(runner, tween, TWEEN_LAST);
    for (int i = 0; i < property_width(tween->property); i++) {
        float written = tween->adds ? sums_of(runner, tween, tween->property)[i].written : last.parts[i];
        if (value.parts[i] != written) {
            return false;
        }
    }
    return true;
}

static inline bool sums_have_movers(const action_runner *runner, uint32_t sums, property which)
{
    return runner->sums[sums].has[which] && runner->parts[which][(size_t)sums * (size_t)property_width(which)].movers > 0;
}

/* Whether another step is changing the tween's value. Steps that only add never conflict. */
static inline bool tween_overlaps(const action_runner *runner, const tween_record *tween)
{
    if (tween->property == PROPERTY_NONE) {
        return false;
    }
    uint32_t sums = detail_of(runner, tween)->sums, setters = runner->sums[sums].setters[tween->property];
    return tween->adds ? setters > 0 : setters > 1 || sums_have_movers(runner, sums, tween->property);
}

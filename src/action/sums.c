/* The sums that keep `_by` steps exact: sharing them, and counting the steps that use them. */
#include "action/sums.h"

#include "base/memory.h"

#include <string.h>

/* The sums of another of the node's actions, or zero. */
static uint32_t find_shared(action_ref ref)
{
    const action_runner *runner = ref.runner;
    coir_scope scope = coir_node_scope(action_at(ref)->node);
    uint32_t other = 0;
    coir_task alarm = coir_alarm_next(scope, &runner->listener, (coir_task){0}, &other);
    while (alarm.id && !runner->actions[other].sums) {
        alarm = coir_alarm_next(scope, &runner->listener, alarm, &other);
    }
    return alarm.id ? runner->actions[other].sums : 0;
}

static uint32_t take_new(action_runner *runner)
{
    if (!COIR_FREE_LIST_RESERVE(runner->free_sums, runner->sums)) {
        return 0;
    }
    uint32_t index = COIR_FREE_LIST_TAKE(runner->free_sums, runner->sums, next_free);
    runner->sums[index] = (node_sums){0};
    return index;
}

static bool share(action_ref ref)
{
    if (action_at(ref)->sums) {
        return true;
    }
    uint32_t index = find_shared(ref);
    index = index ? index : take_new(ref.runner);
    if (!index) {
        return false;
    }
    action_at(ref)->sums = index;
    ref.runner->sums[index].users++;
    return true;
}

bool coir_sums_attach(action_ref ref, const change_step *change)
{
    if (!share(ref)) {
        return false;
    }

    action_runner *runner = ref.runner;
    uint32_t index = action_at(ref)->sums;
    property which = change->property;
    size_t width = (size_t)property_width(which);
    if ((change->adds || change->path == PATH_BLINK) && !runner->sums[index].has[which]) {
        /* For all of the nodes, or a game that has warmed up could still be allocating. */
        if (!COIR_RESERVE(runner->parts[which], runner->part_capacities[which], runner->free_sums.end * width)) {
            return false;
        }
        memset(&runner->parts[which][index * width], 0, width * sizeof(part_sum));
        runner->sums[index].has[which] = true;
    }
    return true;
}

void coir_sums_detach(action_ref ref)
{
    action_runner *runner = ref.runner;
    uint32_t index = action_at(ref)->sums;
    if (index && --runner->sums[index].users == 0) {
        COIR_FREE_LIST_RELEASE(runner->free_sums, runner->sums, next_free, index);
    }
}

void coir_sums_begin(action_runner *runner, const tween_record *tween)
{
    part_sum *sums = sums_of(runner, tween, tween->property);
    sums_read(sums, tween->node, tween->property);
    for (int i = 0; i < property_width(tween->property); i++) {
        sums[i].movers++;
    }
}

void coir_sums_end(action_runner *runner, const tween_record *tween, triple total)
{
    triple last = tween_read(runner, tween, TWEEN_LAST);
    part_sum *sums = sums_of(runner, tween, tween->property);
    for (int i = 0; i < property_width(tween->property); i++) {
        sums[i].base += (double)total.parts[i];
        sums[i].moving -= (double)last.parts[i];

        /* What `moving` has left now is rounding, which depends on the frames, and must not last. */
        if (--sums[i].movers == 0) {
            sums[i].moving = 0;
            sums[i].base = property_limit(tween->property, sums[i].base);
        }
    }
}

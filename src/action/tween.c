/* Tweens: the changes that are running, and writing them to their nodes once a frame. */
#include "action/ease.h"
#include "action/sums.h"
#include "base/memory.h"
#include "scene/stage.h"

#include <string.h>

/* ---- The array ---- */

/* With a quarter to spare, an array this full always has many dead tweens to remove. */
static size_t room_for(uint32_t changes)
{
    return (size_t)changes / 4 * 5 + 8;
}

bool coir_tweens_reserve(action_runner *runner)
{
    size_t room = room_for(runner->change_count + 1);
    return COIR_RESERVE(runner->tweens, runner->tween_capacity, room) &&
           COIR_RESERVE(runner->details, runner->detail_capacity, room) &&
           COIR_RESERVE(runner->motions, runner->motion_capacity, room);
}

static void make_idle(action_runner *runner, uint32_t index)
{
    tween_detail *detail = &runner->details[index];
    action_record *action = &runner->actions[detail->action];
    runner->motions[index] = MOTION_NONE;
    detail->step = 0;
    detail->next_idle = action->idle_tweens;
    action->idle_tweens = index;
}

/* Makes the lists of idle tweens refer to the indices that they will have after compaction. */
static void renumber_idle(action_runner *runner)
{
    tween_record *tweens = runner->tweens;
    tween_detail *details = runner->details;
    for (uint32_t i = 1, end = 1; i < runner->tween_end; i++) {
        if (details[i].action && !details[i].step) {
            uint32_t *first = &runner->actions[details[i].action].idle_tweens;
            *first = *first == i ? end : *first;
            tweens[i].new_index = end;
        }
        end += details[i].action != 0;
    }
    for (uint32_t i = 1; i < runner->tween_end; i++) {
        if (details[i].action && !details[i].step && details[i].next_idle) {
            details[i].next_idle = tweens[details[i].next_idle].new_index;
        }
    }
}

/* Closes the gaps that dead tweens have left. It keeps the order of the rest, and of the lists of idle ones: these
 * decide which `_to` step wins, and the time of a compaction depends on the frame rate. */
static void compact(action_runner *runner)
{
    renumber_idle(runner);
    uint32_t end = 1;
    for (uint32_t i = 1; i < runner->tween_end; i++) {
        if (runner->details[i].action) {
            if (runner->details[i].step) {
                runner->steps[runner->details[i].step].tween = end;
            }
            runner->motions[end] = runner->motions[i];
            runner->details[end] = runner->details[i];
            runner->tweens[end++] = runner->tweens[i];
        }
    }
    runner->tween_end = end;
    runner->dead_tweens = 0;
}

static uint32_t take_tween(action_ref ref)
{
    uint32_t index = action_at(ref)->idle_tweens;
    if (index) {
        action_at(ref)->idle_tweens = ref.runner->details[index].next_idle;
        return index;
    }
    if (ref.runner->tween_end >= room_for(ref.runner->change_count)) {
        compact(ref.runner);
    }
    return ref.runner->tween_end++;
}

void coir_tweens_release(action_ref ref)
{
    for (uint32_t i = action_at(ref)->idle_tweens; i; i = ref.runner->details[i].next_idle) {
        ref.runner->details[i].action = 0;
        ref.runner->dead_tweens++;
    }
}

/* Null if the step has none. */
static tween_record *tween_of(action_ref ref, uint32_t step)
{
    uint32_t index = step_at(ref, step)->tween;
    return index ? &ref.runner->tweens[index] : NULL;
}

/* ---- Sampling ---- */

static inline void write_value(action_runner *runner, tween_record *tween, property which, triple at)
{
    if (tween->adds) {
        part_sum *sums = sums_of(runner, tween, which);
        triple last = tween_read(runner, tween, TWEEN_LAST);
        sums_read(sums, tween->node, which);
        for (int i = 0; i < property_width(which); i++) {
            sums[i].moving += (double)at.parts[i] - (double)last.parts[i];
        }
        tween_write(runner, tween, TWEEN_LAST, at);
        sums_write(sums, tween->node, which);
    } else {
        for (int i = 0; i < property_width(which); i++) {
            at.parts[i] = (float)property_limit(which, (double)at.parts[i]);
        }
        tween_write(runner, tween, TWEEN_LAST, at);
        property_write(tween->node, which, at);
    }
}

static inline void apply_plain(action_runner *runner, tween_record *tween, property which)
{
    triple at = tween_read(runner, tween, TWEEN_TO);
    if (tween->progress < 1) {
        triple from = tween_read(runner, tween, TWEEN_FROM);
        float eased = ease_at(tween->ease, tween->progress);
        for (int i = 0; i < property_width(which); i++) {
            at.parts[i] = lerp_part(from.parts[i], at.parts[i], eased);
        }
    }
    write_value(runner, tween, which, at);
}

/* Applies a tween of any kind at its progress. The caller has entered the action. */
static void apply(action_ref ref, uint32_t step)
{
    float progress = tween_of(ref, step)->progress;
    const change_step *change = &step_at(ref, step)->change;
    float eased = progress;
    if (progress < 1) {
        const step_record *curve = change->curve ? step_at(ref, change->curve) : NULL;
        eased = curve ? curve->curve(curve->user, progress) : ease_at(change->ease, progress);
    }

    tween_record *tween = tween_of(ref, step);
    if (!tween || !coir_node_alive(tween->node) || !coir_check_number("the curve's result", eased)) {
        return;
    }
    change = &step_at(ref, step)->change;
    triple at = progress < 1 ? coir_path_at(change, tween_read(ref.runner, tween, TWEEN_FROM), eased)
                             : tween_read(ref.runner, tween, TWEEN_TO);
    if (!coir_check_vec2("the step's value", triple_to_vec2(at))) {
        return;
    }

    if (tween->property == PROPERTY_NONE) {
        COIR_CALLBACK(change->fn(step_at(ref, step)->user, at.parts[0]));
    } else {
        write_value(ref.runner, tween, tween->property, at);
    }
}

static inline float progress_at(const tween_record *tween, int64_t now)
{
    double exact = tween->progress_then + (double)(now - tween->since) * tween->progress_per_tick;
    return exact < 1 ? (float)exact : 1;
}

/* Brings a tween's progress up to `now`, and returns whether there is anything to apply. */
static inline bool advance_progress(tween_record *tween, int64_t now)
{
    float progress = progress_at(tween, now);
    bool moved = progress > tween->progress;
    tween->progress = moved ? progress : tween->progress;
    return moved;
}

/* A held tween is applied just once, where it stopped, unless the game has set the value since. */
static void apply_stopped(action_runner *runner, uint32_t index)
{
    tween_record *tween = &runner->tweens[index];
    runner->motions[index] = MOTION_NONE;
    if (!advance_progress(tween, tween->since) || !coir_node_alive(tween->node)) {
        return;
    }

    action_ref ref = {runner, detail_of(runner, tween)->action};
    property which = tween->property;
    bool overlaps = tween_overlaps(runner, tween);
    if (tween_wrote(runner, tween, property_read(tween->node, which)) ||
        (overlaps && !coir_overlap_set_by_game(ref, which))) {
        coir_runner_enter(ref);
        apply(ref, detail_of(runner, tween)->step);
        if (overlaps) {
            coir_overlap_share(ref, which);
        }
        coir_runner_leave(ref);
    }
}

/* As apply_plain, for the direct tweens from `tween` on that are running with this ease, and returns the first that
 * is not. The work of choosing the curve is then shared. A tween that is not held has a living node, so nothing is left for a setter to check. */
static inline tween_record *sample_moves(const action_runner *runner, tween_record *tween, int64_t now, int ease)
{
    coir_stage *stage = runner->stage;
    const tween_record *end = runner->tweens + runner->tween_end;
    const uint8_t *motions = runner->motions + (tween - runner->tweens);
    for (; tween != end && *motions == MOTION_SETS && tween->direct && !tween->held && tween->ease == ease;
         tween++, motions++) {
        if (!advance_progress(tween, now)) {
            continue;
        }
        coir_vec2 from = tween->values[TWEEN_FROM], at = tween->values[TWEEN_TO];
        if (tween->progress < 1) {
            float eased = ease_at(ease, tween->progress);
            at = (coir_vec2){lerp_part(from.x, at.x, eased), lerp_part(from.y, at.y, eased)};
        }
        tween->values[TWEEN_LAST] = at;
        coir_stage_edit((coir_found){stage, coir_handle_index(tween->node.id)})->local.origin = at;
    }
    return tween;
}

/* Only a firing alarm begins a tween or compacts the array, so callbacks cannot change a tween's index. */
static void sample_all(action_runner *runner, motion kind, int64_t now)
{
    for (uint32_t i = 1; i < runner->tween_end; i++) {
        if (runner->motions[i] != kind) {
            /* Those of one kind come in long runs, and memchr skips many at once. */
            const uint8_t *next = memchr(&runner->motions[i], (int)kind, runner->tween_end - i);
            if (!next) {
                return;
            }
            i = (uint32_t)(next - runner->motions);
        }
        tween_record *tween = &runner->tweens[i];
        if (tween->held) {
            apply_stopped(runner, i);
            continue;
        }
        if (tween->direct) {
            i = (uint32_t)(sample_moves(runner, tween, now, tween->ease) - runner->tweens) - 1;
            continue;
        }
        if (!advance_progress(tween, now)) {
            continue;
        }

        if (!tween->plain) {
            action_ref ref = {runner, detail_of(runner, tween)->action};
            coir_runner_enter(ref);
            apply(ref, detail_of(runner, tween)->step);
            coir_runner_leave(ref);
        } else if (tween->property == PROPERTY_POSITION) {
            /* This gets a copy with no switch or loop left in it. */
            apply_plain(runner, tween, PROPERTY_POSITION);
        } else {
            apply_plain(runner, tween, tween->property);
        }
    }
}

void coir_tweens_sample(coir_sampler *sampler)
{
    action_runner *runner = RUNNER_OF(sampler, sampler);
    if (runner->dead_tweens > runner->tween_end / 4) {
        compact(runner);
    }

    /* In this order, or a value that is set would be shown with one frame's worth added to it. */
    int64_t now = coir_scheduler_ticks(runner->scheduler);
    sample_all(runner, MOTION_ADDS, now);
    sample_all(runner, MOTION_SETS, now);
}

void coir_tween_set_timing(action_ref ref, uint32_t step, double progress, double per_tick, bool held)
{
    tween_record *tween = tween_of(ref, step);
    if (tween) {
        /* One that has been applied at the current time must not seem to advance because of a rounding difference. */
        int64_t now = coir_scheduler_ticks(ref.runner->scheduler);
        if (progress_at(tween, now) <= tween->progress && (float)progress < 1) {
            tween->progress = (float)progress > tween->progress ? (float)progress : tween->progress;
        }
        tween->since = now;
        tween->progress_then = progress;
        tween->progress_per_tick = held ? 0 : per_tick;
        tween->held = held;
        ref.runner->motions[step_at(ref, step)->tween] = tween->adds ? MOTION_ADDS : MOTION_SETS;
    }
}

void coir_tween_catch_up(action_ref ref, uint32_t step)
{
    uint32_t index = step_at(ref, step)->tween;
    if (!index || ref.runner->motions[index] == MOTION_NONE || !coir_node_alive(action_at(ref)->node)) {
        return;
    }
    if (ref.runner->tweens[index].held) {
        apply_stopped(ref.runner, index);
    } else if (advance_progress(&ref.runner->tweens[index], coir_scheduler_ticks(ref.runner->scheduler))) {
        apply(ref, step);
    }
}

void coir_tween_apply_on_top(action_runner *runner, uint32_t index)
{
    tween_record *tween = &runner->tweens[index];
    triple shown = property_read(tween->node, tween->property);
    if (advance_progress(tween, coir_scheduler_ticks(runner->scheduler)) || !tween_wrote(runner, tween, shown)) {
        tween_write(runner, tween, TWEEN_LAST,
                    shown); /* so that a curve callback that re-enters this function finds nothing to do */
        action_ref ref = {runner, detail_of(runner, tween)->action};
        coir_runner_enter(ref);
        apply(ref, detail_of(runner, tween)->step);
        coir_runner_leave(ref);
    }
}

void coir_tween_skip_to_now(action_runner *runner, uint32_t index)
{
    advance_progress(&runner->tweens[index], coir_scheduler_ticks(runner->scheduler));
}

/* ---- Beginning and ending ---- */

/* The same direction as `from`, within half a turn of `to`. */
static float nearest_angle(float from, float to)
{
    double turn = (double)to - (double)from;
    return fabs(turn) <= 180 ? from : (float)((double)to - remainder(turn, 360));
}

static bool far_from_overflow(coir_vec2 position)
{
    return fabsf(position.x) < 1e30F && fabsf(position.y) < 1e30F;
}

/* A blink that begins during another takes the first one's visibility, or it could end hidden. */
static void begin_blink(action_runner *runner, tween_record *tween)
{
    part_sum *blinks = sums_of(runner, tween, PROPERTY_VISIBLE);
    if (runner->sums[detail_of(runner, tween)->sums].setters[PROPERTY_VISIBLE] == 1) {
        blinks->written = tween->values[TWEEN_FROM].x;
    }
    tween->values[TWEEN_FROM].x = tween->values[TWEEN_TO].x = blinks->written;
}

void coir_tween_begin(action_ref ref, uint32_t step)
{
    uint32_t index = take_tween(ref);
    step_at(ref, step)->tween = index;
    ref.runner->motions[index] = MOTION_NONE; /* until it is timed */

    const action_record *action = action_at(ref);
    const change_step *change = &step_at(ref, step)->change;
    tween_record *tween = &ref.runner->tweens[index];
    *tween = (tween_record){
        .node = action->node,
        .property = change->property,
        .ease = change->ease,
        .adds = change->adds,
        .plain = change->path == PATH_LINE && !change->curve && change->property != PROPERTY_NONE,
    };
    ref.runner->details[index] = (tween_detail){.step = step, .action = ref.index, .sums = action->sums};
    tween_write(ref.runner, tween, TWEEN_TO, change->to);

    if (change->adds) {
        coir_sums_begin(ref.runner, tween);
        return;
    }
    triple from = property_read(action->node, change->property);
    tween_write(ref.runner, tween, TWEEN_FROM, from);
    tween_write(ref.runner, tween, TWEEN_LAST, from);
    if (change->property == PROPERTY_NONE) {
        tween->values[TWEEN_FROM].x = change->from;
        return;
    }

    ref.runner->sums[action->sums].setters[change->property]++;
    if (change->property == PROPERTY_POSITION) {
        tween->direct =
            tween->plain && far_from_overflow(tween->values[TWEEN_FROM]) && far_from_overflow(tween->values[TWEEN_TO]);
    } else if (change->property == PROPERTY_ROTATION) {
        tween->values[TWEEN_FROM].x = nearest_angle(from.parts[0], change->to.parts[0]);
    } else if (change->path == PATH_BLINK) {
        begin_blink(ref.runner, tween);
    }
}

static void end_tween(action_ref ref, uint32_t step)
{
    step_record *record = step_at(ref, step);
    if (!record->change.adds && record->change.property != PROPERTY_NONE) {
        ref.runner->sums[action_at(ref)->sums].setters[record->change.property]--;
    }
    make_idle(ref.runner, record->tween);
    record->tween = 0;
}

void coir_tween_finish(action_ref ref, uint32_t step, uint32_t setter)
{
    tween_record *tween = tween_of(ref, step);
    if (!tween) {
        return;
    }

    /* A node is written even if sampling has applied the end value, as it would be between two frames. */
    bool callback_owed = tween->property == PROPERTY_NONE && tween->progress < 1;
    property overlapped = tween_overlaps(ref.runner, tween) ? tween->property : PROPERTY_NONE;
    if (tween->adds) {
        part_sum *sums = sums_of(ref.runner, tween, tween->property);
        sums_read(sums, tween->node, tween->property);
        coir_sums_end(ref.runner, tween, tween_read(ref.runner, tween, TWEEN_TO));
        sums_write(sums, tween->node, tween->property);
    } else if (setter <= step_at(ref, step)->tween || ref.runner->motions[setter] == MOTION_NONE) {
        write_value(ref.runner, tween, tween->property, tween_read(ref.runner, tween, TWEEN_TO));
    }
    end_tween(ref, step);

    if (overlapped != PROPERTY_NONE) {
        coir_overlap_share(ref, overlapped);
    }
    if (callback_owed) {
        const step_record *record = step_at(ref, step);
        record->change.fn(record->user, record->change.to.parts[0]);
    }
}

static void stop_tween(action_ref ref, uint32_t step)
{
    tween_record *tween = tween_of(ref, step);
    if (!tween) {
        return;
    }

    if (tween->adds) {
        coir_sums_end(ref.runner, tween, tween_read(ref.runner, tween, TWEEN_LAST));
    } else if (tween->property == PROPERTY_VISIBLE && coir_node_alive(tween->node)) {
        property_write(tween->node, PROPERTY_VISIBLE, tween_read(ref.runner, tween, TWEEN_TO));
    }
    end_tween(ref, step);
}

void coir_tweens_stop(action_ref ref)
{
    for (uint32_t i = action_at(ref)->first_running; i; i = step_at(ref, i)->next_running) {
        stop_tween(ref, i);
    }
}

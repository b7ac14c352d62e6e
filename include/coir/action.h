/* Actions: sequences of tweens, which animate a node over time.
 *
 *     coir_action hop = coir_action_create(node);
 *     coir_action_move_by(hop, 0.5, (coir_vec2){100, 0}, COIR_EASE_OUT_QUAD);
 *     coir_action_with(hop);
 *     coir_action_fade_to(hop, 0.5, 0, COIR_EASE_LINEAR);
 *     coir_action_destroy_node(hop);
 *
 * An action runs from its creation, and each call appends a step. Steps end, and calls fire, at exact
 * deadlines, in order with timers; in a tie, an action is ordered by when it was created. It is paused
 * when its node is. It ends after its last step, when it is cancelled, or when its node is destroyed. Its
 * handle then goes stale. To reuse one, write a C function.
 *
 * No step runs while you build an action. Its first steps run like a timer that is due at its creation:
 * later in this advance if timers are still to run, or else in the next, with no time lost. You may append
 * steps until it ends, even from its own callbacks.
 *
 * A `_to` step reads its start value when it begins, overrides other changes while it runs, and ends
 * exactly on its target, unless a newer action's `_to` step has taken over. A `_by` step adds to the
 * game's changes and to other `_by` steps, so that two at once combine, and ends on the exact total.
 * A timer or a call step that reads or sets a value finds it as it is at that exact moment.
 *
 * A call fails on a null or stale handle, a number that is not finite, an unknown ease, `seconds` outside
 * 0 to 100 years, and, with COIR_ERROR_LIMIT, past 65,535 steps in one action. It then changes nothing and
 * calls no cleanup: the action continues without that step.
 *
 * Any call may be made from any callback. A `cleanup` may be null. It is called once with its
 * `user` when the action has ended, and never while a callback of that action is running. */
#pragma once

#include <coir/ease.h>
#include <coir/node.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    COIR_FOREVER = -1
};

typedef void coir_tween_fn(void *user, float value);
typedef float coir_curve_fn(void *user, float progress);

typedef struct coir_tween_desc {
    coir_tween_fn *fn;
    void *user;
    double seconds;
    float from, to;
    coir_ease ease;
    coir_call_fn *cleanup;
} coir_tween_desc;

/* ---- Creating and stopping ---- */

/* Creates an action with no steps. If it still has none when it first runs, it ends. Fails with
 * COIR_ERROR_LIMIT after 1,000 actions have each created the next with no time passing. */
coir_action coir_action_create(coir_node node);

/* Whether the action has not ended yet. It records no error. */
bool coir_action_alive(coir_action action);

/* Ends the action at once, and sets the node to its state at this moment. A value that the game has set
 * since the action last wrote it does not change. Returns false if it had already ended. */
bool coir_action_cancel(coir_action action);

/* Cancels the node's actions, oldest first. Actions that their callbacks create are not cancelled. */
bool coir_action_cancel_all(coir_node node);

/* Names the action, so that you need not keep its handle. Several may have one name. Null takes the name away. */
bool coir_action_set_name(coir_action action, const char *name);

/* The node's oldest action with this name. If there is none it returns null, which is not an error. */
coir_action coir_action_find(coir_node node, const char *name);

/* As coir_action_cancel_all, for those with this name. Returns false if there was none, which is not an error. */
bool coir_action_cancel_by_name(coir_node node, const char *name);

/* A paused action leaves the node as a cancelled one would, except that a blink stays where it is, and
 * writes nothing until it resumes. The getter gives the action's own setting, even if its node is paused. */
bool coir_action_set_paused(coir_action action, bool paused);
bool coir_action_paused(coir_action action);

/* From 0 to 1,000,000, and from this moment on; it starts at 1. Deadlines round to the nearest tick and
 * the remainder is carried over, but an action passes at most one deadline in a tick. */
bool coir_action_set_speed(coir_action action, double speed);
double coir_action_speed(coir_action action);

/* ---- Composition. Calls in the wrong order fail with COIR_ERROR_STATE. ---- */

/* Starts the next step, or group, in parallel with the previous one. Later steps wait for all of them. If
 * the previous one is already running, the next begins now. */
bool coir_action_with(coir_action action);

/* The steps between these two form a group, which counts as one step. Groups nest 16 deep. If the action
 * reaches a group that is still open, it closes it. */
bool coir_action_begin(coir_action action);
bool coir_action_end(coir_action action);

/* Sets the total number of runs, 1 or more or COIR_FOREVER, of the group just closed, or else of the whole
 * action, with any steps appended later. Steps that take no time cannot repeat for ever. An action that
 * runs 10,000,000 steps with no time passing is cancelled with an error. */
bool coir_action_repeat(coir_action action, int count);

/* Gives the step just appended a curve of your own in place of its ease. `fn` maps a progress between 0
 * and 1 to a fraction of the change, and may overshoot. Whatever it returns, the step ends on its target.
 * It is called in each frame, and before each timer, which may read the node. Fails unless that step
 * changes a value, has no curve and has not begun. */
bool coir_action_curve(coir_action action, coir_curve_fn *fn, void *user, coir_call_fn *cleanup);

/* ---- Steps that change the node. With zero `seconds` they are instant. ---- */

bool coir_action_move_to(coir_action action, double seconds, coir_vec2 position, coir_ease ease);
bool coir_action_move_by(coir_action action, double seconds, coir_vec2 offset, coir_ease ease);

/* `_to` takes the shorter way, so from 350 to 10 is 20 degrees clockwise. For the long way, or for whole
 * turns, use `_by`. */
bool coir_action_rotate_to(coir_action action, double seconds, float degrees, coir_ease ease);
bool coir_action_rotate_by(coir_action action, double seconds, float degrees, coir_ease ease);

/* Like every `_by`, this one adds: by 0.5 takes a scale of 2 to 2.5. Cocos multiplies. */
bool coir_action_scale_to(coir_action action, double seconds, coir_vec2 scale, coir_ease ease);
bool coir_action_scale_by(coir_action action, double seconds, coir_vec2 change, coir_ease ease);

/* `_to` refuses a right angle. */
bool coir_action_skew_to(coir_action action, double seconds, coir_vec2 degrees, coir_ease ease);
bool coir_action_skew_by(coir_action action, double seconds, coir_vec2 degrees, coir_ease ease);

/* Opacity is clamped to 0 to 1. */
bool coir_action_fade_to(coir_action action, double seconds, float opacity, coir_ease ease);
bool coir_action_fade_by(coir_action action, double seconds, float change, coir_ease ease);

/* Red, green and blue are clamped to 0 to 255. The colour's alpha is left as it is. */
bool coir_action_tint_to(coir_action action, double seconds, coir_color color, coir_ease ease);
bool coir_action_tint_by(coir_action action, double seconds, int red, int green, int blue, coir_ease ease);

/* A move in 1 to 1,000,000 `hops`, each a parabola that rises `height` above the straight line. */
bool coir_action_jump_to(coir_action action, double seconds, coir_vec2 position, float height, int hops);
bool coir_action_jump_by(coir_action action, double seconds, coir_vec2 offset, float height, int hops);

/* A cubic Bezier curve from where the node is, towards `first`, then `second`, to `end`. For `_by`,
 * all three are offsets from the start. */
bool coir_action_bezier_to(coir_action action, double seconds, coir_vec2 first, coir_vec2 second, coir_vec2 end,
                           coir_ease ease);
bool coir_action_bezier_by(coir_action action, double seconds, coir_vec2 first, coir_vec2 second, coir_vec2 end,
                           coir_ease ease);

/* A Catmull-Rom spline from where the node is through 1 to 4,096 points, which are copied. Each segment
 * has an equal share of the progress. For `_by`, all are offsets from the start. */
bool coir_action_spline_to(coir_action action, double seconds, const coir_vec2 *points, int count, coir_ease ease);
bool coir_action_spline_by(coir_action action, double seconds, const coir_vec2 *points, int count, coir_ease ease);

/* Toggles the node's visibility twice for each of 1 to 1,000,000 `times`. It ends with the visibility that it
 * began with, also if it is cancelled or overlaps another blink. */
bool coir_action_blink(coir_action action, double seconds, int times);

bool coir_action_show(coir_action action);
bool coir_action_hide(coir_action action);

/* ---- Other steps ---- */

bool coir_action_wait(coir_action action, double seconds);

bool coir_action_call(coir_action action, coir_call_fn *fn, void *user, coir_call_fn *cleanup);

/* Calls `fn` with a value that moves from `from` to `to`, at the times when other steps write to the node.
 * The last call of each run has exactly `to`. */
bool coir_action_tween(coir_action action, const coir_tween_desc *desc);

/* Destroys the node, and with it this action: later steps do not run. */
bool coir_action_destroy_node(coir_action action);

#ifdef __cplusplus
}
#endif

/* The calls that append steps. Each checks its values and describes its step. */
#include "action/ease.h"
#include "action/internal.h"

/* A float is too imprecise to divide a step into more segments than this. */
enum {
    MAX_TIMES = 1000000
};

static bool append(coir_action action, double seconds, step_record step)
{
    action_ref ref = coir_action_require(action);
    return ref.runner && coir_ticks_from_seconds("the step's duration", seconds, &step.duration) &&
           coir_action_append(ref, &step);
}

static bool append_change(coir_action action, double seconds, change_step change, coir_ease ease)
{
    change.ease = (uint8_t)ease;
    return ease_check(ease) && append(action, seconds, (step_record){.kind = STEP_CHANGE, .change = change});
}

/* ---- Straight changes ---- */

typedef enum change_mode {
    TO,
    BY
} change_mode;

static change_step line(property which, change_mode how, triple end)
{
    return (change_step){.property = (uint8_t)which, .path = PATH_LINE, .adds = how == BY, .to = end};
}

bool coir_action_move_to(coir_action action, double seconds, coir_vec2 position, coir_ease ease)
{
    COIR_API_CALL;
    return coir_check_vec2("the position", position) &&
           append_change(action, seconds, line(PROPERTY_POSITION, TO, triple_from_vec2(position)), ease);
}

bool coir_action_move_by(coir_action action, double seconds, coir_vec2 offset, coir_ease ease)
{
    COIR_API_CALL;
    return coir_check_vec2("the offset", offset) &&
           append_change(action, seconds, line(PROPERTY_POSITION, BY, triple_from_vec2(offset)), ease);
}

bool coir_action_rotate_to(coir_action action, double seconds, float degrees, coir_ease ease)
{
    COIR_API_CALL;
    return coir_check_number("the rotation", degrees) &&
           append_change(action, seconds, line(PROPERTY_ROTATION, TO, (triple){{degrees}}), ease);
}

bool coir_action_rotate_by(coir_action action, double seconds, float degrees, coir_ease ease)
{
    COIR_API_CALL;
    return coir_check_number("the turn", degrees) &&
           append_change(action, seconds, line(PROPERTY_ROTATION, BY, (triple){{degrees}}), ease);
}

bool coir_action_scale_to(coir_action action, double seconds, coir_vec2 scale, coir_ease ease)
{
    COIR_API_CALL;
    return coir_check_vec2("the scale", scale) &&
           append_change(action, seconds, line(PROPERTY_SCALE, TO, triple_from_vec2(scale)), ease);
}

bool coir_action_scale_by(coir_action action, double seconds, coir_vec2 change, coir_ease ease)
{
    COIR_API_CALL;
    return coir_check_vec2("the change of scale", change) &&
           append_change(action, seconds, line(PROPERTY_SCALE, BY, triple_from_vec2(change)), ease);
}

bool coir_action_skew_to(coir_action action, double seconds, coir_vec2 degrees, coir_ease ease)
{
    COIR_API_CALL;
    if (!skew_is_possible(degrees)) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the skew (%g, %g) has a right angle", (double)degrees.x, (double)degrees.y);
    }
    return coir_check_vec2("the skew", degrees) &&
           append_change(action, seconds, line(PROPERTY_SKEW, TO, triple_from_vec2(degrees)), ease);
}

bool coir_action_skew_by(coir_action action, double seconds, coir_vec2 degrees, coir_ease ease)
{
    COIR_API_CALL;
    return coir_check_vec2("the change of skew", degrees) &&
           append_change(action, seconds, line(PROPERTY_SKEW, BY, triple_from_vec2(degrees)), ease);
}

bool coir_action_fade_to(coir_action action, double seconds, float opacity, coir_ease ease)
{
    COIR_API_CALL;
    triple end = {{(float)property_limit(PROPERTY_OPACITY, (double)opacity)}};
    return coir_check_number("the opacity", opacity) &&
           append_change(action, seconds, line(PROPERTY_OPACITY, TO, end), ease);
}

bool coir_action_append_fraction(coir_action action, const coir_node_type *type, double seconds, float fraction,
                                 coir_ease ease)
{
    action_ref ref = coir_action_require(action);
    triple end = {{(float)property_limit(PROPERTY_FRACTION, (double)fraction)}};
    return ref.runner && coir_stage_find_type(action_at(ref)->node, type).stage &&
           coir_check_number("the fraction", fraction) &&
           append_change(action, seconds, line(PROPERTY_FRACTION, TO, end), ease);
}

bool coir_action_fade_by(coir_action action, double seconds, float change, coir_ease ease)
{
    COIR_API_CALL;
    return coir_check_number("the change of opacity", change) &&
           append_change(action, seconds, line(PROPERTY_OPACITY, BY, (triple){{change}}), ease);
}

bool coir_action_tint_to(coir_action action, double seconds, coir_color color, coir_ease ease)
{
    COIR_API_CALL;
    return append_change(action, seconds, line(PROPERTY_COLOR, TO, triple_from_color(color)), ease);
}

bool coir_action_tint_by(coir_action action, double seconds, int red, int green, int blue, coir_ease ease)
{
    COIR_API_CALL;
    return append_change(action, seconds, line(PROPERTY_COLOR, BY, (triple){{(float)red, (float)green, (float)blue}}),
                         ease);
}

/* ---- Paths ---- */

static change_step path(path_kind kind, change_mode how, coir_vec2 end)
{
    change_step change = line(PROPERTY_POSITION, how, triple_from_vec2(end));
    change.path = (uint8_t)kind;
    return change;
}

static bool jump(coir_action action, double seconds, change_mode how, coir_vec2 end, float height, int hops)
{
    change_step change = path(PATH_JUMP, how, end);
    change.height = height;
    change.times = hops;
    return coir_check_vec2("the jump's end", end) && coir_check_number("the jump's height", height) &&
           coir_check_range("the number of hops", hops, 1, MAX_TIMES) &&
           append_change(action, seconds, change, COIR_EASE_LINEAR);
}

bool coir_action_jump_to(coir_action action, double seconds, coir_vec2 position, float height, int hops)
{
    COIR_API_CALL;
    return jump(action, seconds, TO, position, height, hops);
}

bool coir_action_jump_by(coir_action action, double seconds, coir_vec2 offset, float height, int hops)
{
    COIR_API_CALL;
    return jump(action, seconds, BY, offset, height, hops);
}

static bool check_points(const coir_vec2 *points, int count)
{
    for (int i = 0; i < count; i++) {
        if (!coir_check_vec2("a point of the path", points[i])) {
            return false;
        }
    }
    return true;
}

static bool bezier(coir_action action, double seconds, change_mode how, const coir_vec2 points[3], coir_ease ease)
{
    change_step change = path(PATH_BEZIER, how, points[2]);
    change.controls[0] = points[0];
    change.controls[1] = points[1];
    return check_points(points, 3) && append_change(action, seconds, change, ease);
}

bool coir_action_bezier_to(coir_action action, double seconds, coir_vec2 first, coir_vec2 second, coir_vec2 end,
                           coir_ease ease)
{
    COIR_API_CALL;
    return bezier(action, seconds, TO, (coir_vec2[]){first, second, end}, ease);
}

bool coir_action_bezier_by(coir_action action, double seconds, coir_vec2 first, coir_vec2 second, coir_vec2 end,
                           coir_ease ease)
{
    COIR_API_CALL;
    return bezier(action, seconds, BY, (coir_vec2[]){first, second, end}, ease);
}

static bool spline(coir_action action, double seconds, change_mode how, const coir_vec2 *points, int count, coir_ease ease)
{
    action_ref ref = coir_action_require(action);
    if (!ref.runner || !coir_check_given("the array of points", points) ||
        !coir_check_range("the number of points", count, 1, MAX_SPLINE_POINTS) || !check_points(points, count)) {
        return false;
    }

    change_step change = path(PATH_SPLINE, how, points[count - 1]);
    change.spline = coir_path_store(ref.runner, points, count);
    if (!change.spline) {
        return false;
    }
    if (!append_change(action, seconds, change, ease)) {
        coir_path_release(ref.runner, change.spline);
        return false;
    }
    return true;
}

bool coir_action_spline_to(coir_action action, double seconds, const coir_vec2 *points, int count, coir_ease ease)
{
    COIR_API_CALL;
    return spline(action, seconds, TO, points, count, ease);
}

bool coir_action_spline_by(coir_action action, double seconds, const coir_vec2 *points, int count, coir_ease ease)
{
    COIR_API_CALL;
    return spline(action, seconds, BY, points, count, ease);
}

/* ---- Visibility ---- */

bool coir_action_blink(coir_action action, double seconds, int times)
{
    COIR_API_CALL;
    change_step change = {.property = PROPERTY_VISIBLE, .path = PATH_BLINK, .times = times};
    return coir_check_range("the number of blinks", times, 1, MAX_TIMES) &&
           append_change(action, seconds, change, COIR_EASE_LINEAR);
}

bool coir_action_show(coir_action action)
{
    COIR_API_CALL;
    return append_change(action, 0, line(PROPERTY_VISIBLE, TO, (triple){{1}}), COIR_EASE_LINEAR);
}

bool coir_action_hide(coir_action action)
{
    COIR_API_CALL;
    return append_change(action, 0, line(PROPERTY_VISIBLE, TO, (triple){{0}}), COIR_EASE_LINEAR);
}

/* ---- Other steps ---- */

bool coir_action_wait(coir_action action, double seconds)
{
    COIR_API_CALL;
    return append(action, seconds, (step_record){.kind = STEP_WAIT});
}

bool coir_action_call(coir_action action, coir_call_fn *fn, void *user, coir_call_fn *cleanup)
{
    COIR_API_CALL;
    return coir_check_given("the callback", fn) &&
           append(action, 0, (step_record){.kind = STEP_CALL, .call = fn, .user = user, .cleanup = cleanup});
}

bool coir_action_tween(coir_action action, const coir_tween_desc *desc)
{
    COIR_API_CALL;
    if (!coir_check_given("the tween's desc", desc) || !coir_check_given("the callback", desc->fn) ||
        !coir_check_number("the tween's start", desc->from) || !coir_check_number("the tween's end", desc->to) ||
        !ease_check(desc->ease)) {
        return false;
    }

    change_step change = line(PROPERTY_NONE, TO, (triple){{desc->to}});
    change.ease = (uint8_t)desc->ease;
    change.fn = desc->fn;
    change.from = desc->from;
    return append(action, desc->seconds,
                  (step_record){.kind = STEP_CHANGE, .change = change, .user = desc->user, .cleanup = desc->cleanup});
}

bool coir_action_destroy_node(coir_action action)
{
    COIR_API_CALL;
    return append(action, 0, (step_record){.kind = STEP_DESTROY_NODE});
}

#include "base/check.h"
#include "modules/ui/draw.h"
#include "modules/ui/records.h"

#include <coir/controls.h>

static coir_vec2 art_size(const coir_control *control, const coir_slices *art)
{
    return coir_slices_image_size(control, art->skin.image);
}

static coir_vec2 measure(coir_control *control)
{
    const coir_slider_record *slider = (coir_slider_record *)control;
    float em = control->theme.text_size,
          art = fmaxf(art_size(control, &slider->knob).y, art_size(control, &slider->track).y);
    return (coir_vec2){ceilf(11 * em), ceilf(fmaxf(1.8F * em, art))};
}

static float knob_radius(const coir_control *control)
{
    float art = art_size(control, &((const coir_slider_record *)control)->knob).x;
    return art > 0 ? art / 2 : fminf(0.6F * control->theme.text_size, fminf(control->written.x, control->written.y) / 2);
}

/* How far the middle of the knob can go. It stays inside the control at both ends. */
static float travel(const coir_control *control)
{
    return control->written.x - 2 * knob_radius(control);
}

static void draw_art(const coir_control *control, const coir_slices *art, float left, float width)
{
    float height = art_size(control, art).y;
    coir_slices_draw_in(control, art, (coir_rect){left, -height / 2, fmaxf(width, 0), height});
}

static void draw_bar(const coir_slider_record *slider, float filled_to)
{
    const coir_control *control = &slider->control;
    const coir_theme *theme = &control->theme;
    float radius = knob_radius(control);
    coir_rect track = coir_centered((coir_vec2){control->visual.size.x, radius * 2 / 3});
    if (slider->track.skin.image.id || slider->fill.skin.image.id) {
        draw_art(control, &slider->track, track.x, track.width);
        draw_art(control, &slider->fill, track.x, filled_to - track.x);
        return;
    }
    coir_ui_draw_box(control, track, radius, theme->well);
    coir_ui_draw_border(control, track, radius, 1, theme->border);
    coir_ui_draw_box(control, (coir_rect){track.x, track.y, filled_to - track.x, track.height}, radius, theme->accent);
}

static void draw(coir_control *control)
{
    const coir_slider_record *slider = (coir_slider_record *)control;
    const coir_theme *theme = &control->theme;
    float radius = knob_radius(control), fraction = (float)((slider->value - slider->min) / (slider->max - slider->min));
    coir_vec2 knob = {(fraction - 0.5F) * travel(control), 0};

    draw_bar(slider, knob.x);
    if ((control->visual.hovered || control->visual.pressed) && !coir_slices_have_states(&slider->knob)) {
        coir_color halo =
            coir_color_multiply(theme->accent, (coir_color){255, 255, 255, control->visual.pressed ? 140 : 80});
        coir_ui_draw_disc(control, knob, radius * 1.45F, halo);
    }
    if (slider->knob.skin.image.id) {
        draw_art(control, &slider->knob, knob.x - radius, 2 * radius);
    } else {
        coir_ui_draw_disc(control, knob, radius, theme->text);
    }
    if (!slider->knob.focused.id && !slider->track.focused.id) {
        coir_ui_draw_focus_ring(control, (coir_rect){knob.x - radius, -radius, 2 * radius, 2 * radius}, radius);
    }
}

static float nearest_allowed(const coir_slider_record *slider, double value)
{
    value = fmax(fmin(value, slider->max), slider->min);
    if (slider->step == 0) {
        return (float)value;
    }
    double stepped = slider->min + floor((value - slider->min) / slider->step + 0.5) * slider->step;

    /* A step of 0.1 is not quite a tenth, and ten of them must still reach the end. */
    bool at_end = slider->max - value < fabs(stepped - value) || slider->max - stepped < slider->step * 1e-4;
    return (float)(at_end ? slider->max : stepped);
}

/* Returns whether the value changed. */
static bool set_value(coir_slider_record *slider, double value)
{
    float allowed = nearest_allowed(slider, value);
    if (allowed == slider->value) {
        return false;
    }
    slider->value = allowed;
    coir_control_refresh(&slider->control);
    return true;
}

static void drag(coir_control *control, coir_vec2 point)
{
    coir_slider_record *slider = (coir_slider_record *)control;
    if (travel(control) > 0 &&
        set_value(slider, slider->min + (point.x / travel(control) + 0.5) * (slider->max - slider->min))) {
        coir_control_notify(control, slider->on_change);
    }
}

/* Goes to the next mark, and not by a fixed amount, so that errors of rounding don't add up. */
static bool step(coir_control *control, coir_direction direction)
{
    coir_slider_record *slider = (coir_slider_record *)control;
    if (direction != COIR_DIRECTION_LEFT && direction != COIR_DIRECTION_RIGHT) {
        return false;
    }
    double stride = slider->step > 0 ? slider->step : (slider->max - slider->min) / 20;
    double marks = (slider->value - slider->min) / stride;
    marks = direction == COIR_DIRECTION_RIGHT ? floor(marks + 1.01) : ceil(marks - 1.01);
    if (set_value(slider, slider->min + marks * stride)) {
        coir_control_notify(control, slider->on_change);
    }
    return true;
}

static uint64_t hash(const coir_control *control)
{
    const coir_slider_record *slider = (const coir_slider_record *)control;
    uint64_t sum = COIR_HASH(3, slider->value, slider->min, slider->max);
    bool plain = !coir_skin_has_borders(&slider->knob.skin) && !coir_slices_have_states(&slider->knob);
    sum = plain ? coir_control_hash_image(control, sum, slider->knob.skin.image)
                : coir_slices_hash(control, sum, &slider->knob);
    return coir_slices_hash(control, coir_slices_hash(control, sum, &slider->track), &slider->fill);
}

static coir_slices *art_of(coir_control *control, coir_part part)
{
    coir_slider_record *slider = (coir_slider_record *)control;
    coir_slices *const parts[] = {&slider->track, &slider->fill, NULL, &slider->knob};
    return parts[part];
}

static const coir_control_kind kind = {
    .noun = "slider",
    .size = sizeof(coir_slider_record),
    .measure = measure,
    .draw = draw,
    .hash = hash,
    .art = art_of,
    .interactive = true,
    .step = step,
    .press = drag,
    .drag = drag,
};

static bool check_desc(const coir_slider_desc *desc)
{
    return coir_check_number("the slider's value", desc->value) && coir_check_number("the slider's min", desc->min) &&
           coir_check_number("the slider's max", desc->max) &&
           (desc->min < desc->max ||
            coir_fail(COIR_ERROR_ARGUMENT, "the slider's min, %g, is not less than its max, %g", desc->min, desc->max)) &&
           coir_check_range("the slider's step", desc->step, 0, (double)desc->max - desc->min);
}

/* The shape has the halo and the ring, which go over the bar. */
static bool add_art(coir_slider_record *slider, const coir_slider_desc *desc)
{
    coir_control *control = &slider->control;
    return coir_slices_set(control, &slider->track, COIR_PART_BACKGROUND, &(coir_art){.skin = desc->track}) &&
           coir_slices_set(control, &slider->fill, COIR_PART_FILL, &(coir_art){.skin = desc->fill}) &&
           coir_slices_set(control, &slider->knob, COIR_PART_KNOB, &(coir_art){.skin.image = desc->knob}) &&
           coir_node_set_z(control->shape, COIR_PART_FILL + 1);
}

coir_node coir_slider_create(coir_node parent, const coir_slider_desc *desc)
{
    COIR_API_CALL;
    coir_slider_desc given = desc ? *desc : (coir_slider_desc){0};
    given.max = given.min == 0 && given.max == 0 ? 1 : given.max;
    coir_slider_record *slider = check_desc(&given) ? coir_control_begin(parent, &kind, given.size) : NULL;
    if (!slider) {
        return (coir_node){0};
    }
    slider->min = given.min;
    slider->max = given.max;
    slider->step = given.step;
    slider->value = nearest_allowed(slider, given.value);
    slider->on_change = given.on_change;
    return coir_control_finish(&slider->control, add_art(slider, &given), given.user, given.cleanup);
}

bool coir_slider_set_value(coir_node slider, float value)
{
    COIR_API_CALL;
    coir_slider_record *record = coir_control_find(slider, &kind);
    if (!record || !coir_check_number("the slider's value", value)) {
        return false;
    }
    set_value(record, value);
    return true;
}

float coir_slider_value(coir_node slider)
{
    COIR_API_CALL;
    const coir_slider_record *record = coir_control_find(slider, &kind);
    return record ? record->value : 0;
}

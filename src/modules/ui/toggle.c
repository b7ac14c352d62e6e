#include "modules/ui/draw.h"

#include <coir/controls.h>

#define SLIDE_SECONDS 0.12F

typedef struct toggle_record {
    coir_control control;
    bool on;
    float knob; /* from 0 for off to 1 for on */
    coir_node_fn *on_change;
} toggle_record;

static coir_vec2 measure(coir_control *control)
{
    float em = control->theme.text_size;
    coir_vec2 text = coir_ui_draw_text_size(control->label);
    return (coir_vec2){ceilf(2.6F * em + (text.x > 0 ? text.x + 0.8F * em : 0)), ceilf(fmaxf(text.y, 1.8F * em))};
}

static void draw(coir_control *control)
{
    const toggle_record *toggle = (toggle_record *)control;
    const coir_theme *theme = &control->theme;
    coir_vec2 size = control->visual.size;
    float height = fminf(fminf(1.4F * theme->text_size, size.y), size.x), width = fminf(height * 2.6F / 1.4F, size.x);
    coir_rect track = {control->label.id ? size.x / 2 - width : -width / 2, -height / 2, width, height};

    coir_ui_draw_box(control, track, height,
                     coir_ui_draw_shade(control, coir_color_mix(theme->well, theme->accent, toggle->knob)));
    coir_ui_draw_border(control, track, height, 1, coir_color_mix(theme->border, theme->accent, toggle->knob));
    coir_ui_draw_disc(control, (coir_vec2){track.x + height / 2 + (width - height) * toggle->knob, 0}, height * 0.37F,
                      coir_color_mix(theme->hint, theme->text, toggle->knob));
    coir_ui_draw_focus_ring(control, track, height);
    float text_width = coir_ui_draw_fit_text(control->label, size.x - width - theme->text_size / 2);
    coir_ui_draw_text(control, control->label, (coir_vec2){(text_width - size.x) / 2, 0}, theme->text);
}

static bool animate(coir_control *control, float dt)
{
    toggle_record *toggle = (toggle_record *)control;
    float knob = coir_clamp(toggle->knob + (toggle->on ? dt : -dt) / SLIDE_SECONDS, 0, 1);
    control->dirty |= knob != toggle->knob;
    toggle->knob = knob;
    return knob != (float)toggle->on;
}

static void activate(coir_control *control)
{
    toggle_record *toggle = (toggle_record *)control;
    toggle->on = !toggle->on;
    coir_control_schedule(control);
    coir_control_notify(control, toggle->on_change);
}

static uint64_t hash(const coir_control *control)
{
    return COIR_HASH(coir_control_hash_text(2, control->label), ((const toggle_record *)control)->on);
}

static const coir_control_kind kind = {
    .noun = "toggle",
    .size = sizeof(toggle_record),
    .measure = measure,
    .draw = draw,
    .hash = hash,
    .animate = animate,
    .interactive = true,
    .activate = activate,
    .clicks = true,
};

coir_node coir_toggle_create(coir_node parent, const coir_toggle_desc *desc)
{
    COIR_API_CALL;
    const coir_toggle_desc given = desc ? *desc : (coir_toggle_desc){0};
    toggle_record *toggle = coir_control_begin(parent, &kind, given.size);
    if (!toggle) {
        return (coir_node){0};
    }
    toggle->on = given.value;
    toggle->knob = (float)given.value;
    toggle->on_change = given.on_change;

    coir_control *control = &toggle->control;
    bool complete = coir_control_add_shape(control);
    if (complete && given.text) {
        control->label = coir_ui_draw_add_label(control, control->parts, given.text);
        complete = control->label.id != 0;
    }
    return coir_control_finish(control, complete, given.user, given.cleanup);
}

bool coir_toggle_set_value(coir_node toggle, bool value)
{
    COIR_API_CALL;
    toggle_record *record = coir_control_find(toggle, &kind);
    if (record && record->on != value) {
        record->on = value;
        record->knob = (float)value;
        coir_control_refresh(&record->control);
    }
    return record != NULL;
}

bool coir_toggle_value(coir_node toggle)
{
    COIR_API_CALL;
    const toggle_record *record = coir_control_find(toggle, &kind);
    return record && record->on;
}

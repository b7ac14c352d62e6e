#include "modules/ui/draw.h"
#include "modules/ui/records.h"

#include <coir/controls.h>

#define SLIDE_SECONDS 0.12F

/* Zero if the part has no art. */
static coir_vec2 size_of(const coir_toggle_record *toggle, coir_part part)
{
    return coir_slices_image_size(&toggle->control, toggle->art[part].skin.image);
}

/* Of the box or the track. Zero if that is the theme's switch. A mark alone gets a square box. */
static coir_vec2 art_size(const coir_toggle_record *toggle)
{
    coir_vec2 off = size_of(toggle, COIR_PART_BACKGROUND), on = size_of(toggle, COIR_PART_FILL);
    coir_vec2 mark = size_of(toggle, COIR_PART_MARK);
    float side = mark.x > 0 ? fmaxf(fmaxf(mark.x, mark.y), 1.4F * toggle->control.theme.text_size) : 0;
    return off.x > 0 ? off : on.x > 0 ? on : (coir_vec2){side, side};
}

static coir_vec2 measure(coir_control *control)
{
    const coir_toggle_record *toggle = (coir_toggle_record *)control;
    float em = control->theme.text_size;
    coir_vec2 text = coir_ui_draw_text_size(control->label), art = art_size(toggle);
    coir_vec2 box = art.x > 0 ? art : (coir_vec2){2.6F * em, 1.8F * em};
    return (coir_vec2){ceilf(box.x + (text.x > 0 ? text.x + 0.8F * em : 0)),
                       ceilf(fmaxf(fmaxf(text.y, box.y), size_of(toggle, COIR_PART_KNOB).y))};
}

/* Beside text, art keeps its size if that fits. Alone, it covers the control. */
static coir_rect track_of(const coir_toggle_record *toggle)
{
    const coir_control *control = &toggle->control;
    coir_vec2 size = control->visual.size, art = art_size(toggle), track;
    if (art.x == 0) {
        track.y = fminf(fminf(1.4F * control->theme.text_size, size.y), size.x);
        track.x = fminf(track.y * 2.6F / 1.4F, size.x);
    } else if (control->label.id) {
        float scale = fminf(fminf(size.x / art.x, size.y / art.y), 1);
        track = (coir_vec2){art.x * scale, art.y * scale};
    } else {
        track = (coir_vec2){control->fixed.x > 0 ? size.x : art.x, control->fixed.y > 0 ? size.y : art.y};
    }
    return (coir_rect){control->label.id ? size.x / 2 - track.x : -track.x / 2, -track.y / 2, track.x, track.y};
}

static void draw_track(const coir_toggle_record *toggle, coir_rect track, float radius)
{
    const coir_control *control = &toggle->control;
    const coir_theme *theme = &control->theme;
    const coir_slices *off = &toggle->art[COIR_PART_BACKGROUND], *on = &toggle->art[COIR_PART_FILL];
    const coir_slices *shown = toggle->on && on->skin.image.id ? on : off;
    coir_slices_show(off, shown == off);
    coir_slices_show(on, shown == on);
    if (shown->skin.image.id) {
        coir_slices_draw_shaded(control, shown, track);
    } else {
        float lit = art_size(toggle).x > 0 ? 0 : toggle->knob;
        coir_ui_draw_box(control, track, radius,
                         coir_ui_draw_shade(control, coir_color_mix(theme->well, theme->accent, lit)));
        coir_ui_draw_border(control, track, radius, 1, coir_color_mix(theme->border, theme->accent, lit));
    }
}

/* At `across` from the left of the track to its right. It is scaled as the track's art is. */
static void draw_on_track(const coir_toggle_record *toggle, coir_part part, coir_rect track, float across)
{
    coir_vec2 art = art_size(toggle), size = size_of(toggle, part);
    float scale = art.x > 0 ? fminf(track.width / art.x, track.height / art.y) : 1;
    size = (coir_vec2){size.x * scale, size.y * scale};
    float margin = fmaxf(track.height - size.y, 0) / 2;
    float left = track.x + margin + (track.width - 2 * margin - size.x) * across;
    coir_slices_draw_in(&toggle->control, &toggle->art[part], (coir_rect){left, -size.y / 2, size.x, size.y});
}

static void draw(coir_control *control)
{
    const coir_toggle_record *toggle = (coir_toggle_record *)control;
    const coir_theme *theme = &control->theme;
    coir_vec2 size = control->visual.size;
    coir_rect track = track_of(toggle);
    bool themed = art_size(toggle).x == 0, has_knob = size_of(toggle, COIR_PART_KNOB).x > 0;
    float radius = themed || has_knob ? track.height : theme->radius / 2;

    draw_track(toggle, track, radius);
    coir_slices_show(&toggle->art[COIR_PART_MARK], toggle->on);
    draw_on_track(toggle, COIR_PART_MARK, track, 0.5F);
    draw_on_track(toggle, COIR_PART_KNOB, track, toggle->knob);
    if (themed && !has_knob) {
        coir_ui_draw_disc(control, (coir_vec2){track.x + track.height / 2 + (track.width - track.height) * toggle->knob, 0},
                          track.height * 0.37F, coir_color_mix(theme->hint, theme->text, toggle->knob));
    }
    bool filled = toggle->on && toggle->art[COIR_PART_FILL].skin.image.id;
    if (!toggle->art[filled ? COIR_PART_FILL : COIR_PART_BACKGROUND].focused.id) {
        coir_ui_draw_focus_ring(control, track, radius);
    }
    float text_width = coir_ui_draw_fit_text(control->label, size.x - track.width - theme->text_size / 2);
    coir_ui_draw_text(control, control->label, (coir_vec2){(text_width - size.x) / 2, 0}, theme->text);
}

static bool animate(coir_control *control, float dt)
{
    coir_toggle_record *toggle = (coir_toggle_record *)control;
    float knob = coir_clamp(toggle->knob + (toggle->on ? dt : -dt) / SLIDE_SECONDS, 0, 1);
    control->dirty |= knob != toggle->knob;
    toggle->knob = knob;
    return knob != (float)toggle->on;
}

static void activate(coir_control *control)
{
    coir_toggle_record *toggle = (coir_toggle_record *)control;
    toggle->on = !toggle->on;
    control->dirty = true;
    coir_control_schedule(control);
    coir_control_notify(control, toggle->on_change);
}

static uint64_t hash(const coir_control *control)
{
    const coir_toggle_record *toggle = (const coir_toggle_record *)control;
    uint64_t sum = COIR_HASH(coir_control_hash_text(2, control->label), toggle->on);
    for (unsigned part = 0; part <= COIR_PART_KNOB; part++) {
        sum = toggle->art[part].skin.image.id ? coir_slices_hash(control, sum + part, &toggle->art[part]) : sum;
    }
    return sum;
}

static coir_slices *art_of(coir_control *control, coir_part part)
{
    return &((coir_toggle_record *)control)->art[part];
}

static const coir_control_kind kind = {
    .noun = "toggle",
    .size = sizeof(coir_toggle_record),
    .measure = measure,
    .draw = draw,
    .hash = hash,
    .art = art_of,
    .animate = animate,
    .interactive = true,
    .activate = activate,
    .clicks = true,
};

coir_node coir_toggle_create(coir_node parent, const coir_toggle_desc *desc)
{
    COIR_API_CALL;
    const coir_toggle_desc given = desc ? *desc : (coir_toggle_desc){0};
    coir_toggle_record *toggle = coir_control_begin(parent, &kind, given.size);
    if (!toggle) {
        return (coir_node){0};
    }
    toggle->on = given.value;
    toggle->knob = (float)given.value;
    toggle->on_change = given.on_change;

    coir_control *control = &toggle->control;
    const coir_skin skins[] = {given.skin, given.fill, {.image = given.mark}, {.image = given.knob}};
    bool complete = true;
    for (int part = 0; complete && part <= COIR_PART_KNOB; part++) {
        complete = coir_slices_set(control, &toggle->art[part], (coir_part)part, &(coir_art){.skin = skins[part]});
    }
    if (complete && given.text) {
        control->label = coir_ui_draw_add_label(control, control->parts, given.text);
        complete = control->label.id != 0;
    }
    return coir_control_finish(control, complete, given.user, given.cleanup);
}

bool coir_toggle_set_value(coir_node toggle, bool value)
{
    COIR_API_CALL;
    coir_toggle_record *record = coir_control_find(toggle, &kind);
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
    const coir_toggle_record *record = coir_control_find(toggle, &kind);
    return record && record->on;
}

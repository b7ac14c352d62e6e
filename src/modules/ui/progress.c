#include "base/check.h"
#include "modules/shape/shape.h"
#include "modules/ui/draw.h"

#include <coir/controls.h>

typedef struct progress_record {
    coir_control control;
    float value, thickness;
    bool radial;
} progress_record;

static coir_vec2 measure(coir_control *control)
{
    float em = control->theme.text_size;
    return ((progress_record *)control)->radial ? (coir_vec2){ceilf(3 * em), ceilf(3 * em)}
                                                : (coir_vec2){ceilf(11 * em), ceilf(0.7F * em)};
}

static void draw_bar(const progress_record *progress)
{
    const coir_control *control = &progress->control;
    const coir_theme *theme = &control->theme;
    coir_rect track = coir_centered(control->visual.size);
    coir_ui_draw_box(control, track, theme->radius, theme->well);
    coir_ui_draw_border(control, track, theme->radius, 1, theme->border);

    /* A fill too short for the track's corners shrinks in height too, and so stays inside them. */
    float width = track.width * progress->value, corners = 2 * coir_clamp(theme->radius, 0, track.height / 2);
    float height = track.height - fmaxf(corners - width, 0);
    coir_ui_draw_box(control, (coir_rect){track.x, -height / 2, width, height}, theme->radius, theme->accent);
}

static void draw_band(const coir_control *control, float outer, float inner, float fraction, coir_color color)
{
    coir_figure band = coir_figure_circle((coir_circle){.radius = outer});
    band.thickness = outer - inner;
    band.sweep = fraction;
    band.color = color;
    coir_shape_add_figure(control->shape, band);
}

static void draw(coir_control *control)
{
    const progress_record *progress = (progress_record *)control;
    if (!progress->radial) {
        draw_bar(progress);
        return;
    }
    float outer = fminf(control->visual.size.x, control->visual.size.y) / 2;
    float inner = fmaxf(outer - (progress->thickness > 0 ? progress->thickness : outer / 4), 0);
    draw_band(control, outer, inner, 1, control->theme.surface);
    if (progress->value > 0.001F) {
        draw_band(control, outer, inner, progress->value > 0.999F ? 1 : progress->value, control->theme.accent);
    }
}

static uint64_t hash(const coir_control *control)
{
    const progress_record *progress = (const progress_record *)control;
    return COIR_HASH(4, progress->value, progress->radial, progress->thickness);
}

static const coir_control_kind kind = {
    .noun = "progress bar or ring",
    .size = sizeof(progress_record),
    .measure = measure,
    .draw = draw,
    .hash = hash,
};

coir_node coir_progress_create(coir_node parent, const coir_progress_desc *desc)
{
    COIR_API_CALL;
    const coir_progress_desc given = desc ? *desc : (coir_progress_desc){0};
    if (!coir_check_number("the progress", given.value) || !coir_check_range("the thickness", given.thickness, 0, 1e9)) {
        return (coir_node){0};
    }
    progress_record *progress = coir_control_begin(parent, &kind, given.size);
    if (!progress) {
        return (coir_node){0};
    }
    progress->value = coir_clamp(given.value, 0, 1);
    progress->thickness = given.thickness;
    progress->radial = given.radial;
    return coir_control_finish(&progress->control, coir_control_add_shape(&progress->control), NULL, NULL);
}

bool coir_progress_set_value(coir_node progress, float value)
{
    COIR_API_CALL;
    progress_record *record = coir_control_find(progress, &kind);
    if (!record || !coir_check_number("the progress", value)) {
        return false;
    }
    if (record->value != coir_clamp(value, 0, 1)) {
        record->value = coir_clamp(value, 0, 1);
        coir_control_refresh(&record->control);
    }
    return true;
}

float coir_progress_value(coir_node progress)
{
    COIR_API_CALL;
    const progress_record *record = coir_control_find(progress, &kind);
    return record ? record->value : 0;
}

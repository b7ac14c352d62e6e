#include "base/check.h"
#include "modules/shape/shape.h"
#include "modules/ui/draw.h"
#include "modules/ui/records.h"

#include <coir/controls.h>
#include <coir/mask.h>
#include <coir/shape.h>

/* Art with no borders was drawn at the size that it is meant to have. Art with borders gives only the thickness. */
static coir_vec2 measure(coir_control *control)
{
    const coir_progress_record *progress = (coir_progress_record *)control;
    const coir_skin *skin = progress->track.skin.image.id ? &progress->track.skin : &progress->fill.skin;
    coir_vec2 art = coir_slices_image_size(control, skin->image);
    float em = control->theme.text_size, around = skin == &progress->fill.skin ? 2 * progress->padding : 0;
    if (art.x > 0 && (progress->radial || !coir_skin_has_borders(skin))) {
        return (coir_vec2){art.x + around, art.y + around};
    }
    if (progress->radial) {
        return (coir_vec2){ceilf(3 * em), ceilf(3 * em)};
    }
    float thickness = around + (art.x == 0 ? ceilf(0.7F * em) : progress->vertical ? art.x : art.y);
    return progress->vertical ? (coir_vec2){thickness, ceilf(11 * em)} : (coir_vec2){ceilf(11 * em), thickness};
}

/* What the fill covers when it is full. */
static coir_rect inside_of(const coir_progress_record *progress)
{
    coir_vec2 size = progress->control.visual.size;
    return coir_centered((coir_vec2){fmaxf(size.x - 2 * progress->padding, 0), fmaxf(size.y - 2 * progress->padding, 0)});
}

/* A fill too short for the track's corners gets thinner too, and so stays inside them. */
static void draw_plain_fill(const coir_progress_record *progress, coir_rect fill)
{
    const coir_theme *theme = &progress->control.theme;
    float length = progress->vertical ? fill.height : fill.width, thickness = progress->vertical ? fill.width : fill.height;
    thickness -= fmaxf(2 * coir_clamp(theme->radius, 0, thickness / 2) - length, 0);
    fill = progress->vertical ? (coir_rect){-thickness / 2, fill.y, thickness, length}
                              : (coir_rect){fill.x, -thickness / 2, length, thickness};
    coir_ui_draw_box(&progress->control, fill, theme->radius, theme->accent);
}

static void draw_bar(const coir_progress_record *progress)
{
    const coir_control *control = &progress->control;
    const coir_theme *theme = &control->theme;
    bool has_fill = progress->fill.skin.image.id != 0;
    if (!progress->track.skin.image.id && !has_fill) {
        coir_ui_draw_box(control, coir_centered(control->visual.size), theme->radius, theme->well);
        coir_ui_draw_border(control, coir_centered(control->visual.size), theme->radius, 1, theme->border);
    }

    float start = progress->reversed ? 1 - progress->value : 0;
    coir_rect shown =
        progress->vertical ? (coir_rect){0, start, 1, progress->value} : (coir_rect){start, 0, progress->value, 1};
    coir_rect inside = inside_of(progress);
    coir_rect fill = {inside.x + shown.x * inside.width, inside.y + shown.y * inside.height, shown.width * inside.width,
                      shown.height * inside.height};
    if (!has_fill) {
        draw_plain_fill(progress, fill);
    } else if (coir_skin_has_borders(&progress->fill.skin)) {
        coir_slices_draw_in(control, &progress->fill, fill);
    } else {
        coir_slices_draw_cropped(control, &progress->fill, inside, shown);
    }
}

static void draw_band(coir_node shape, float outer, float inner, float fraction, coir_color color)
{
    coir_figure band = coir_figure_circle((coir_circle){.radius = outer});
    band.thickness = outer - inner;
    band.sweep = fraction > 0.999F ? 1 : fraction;
    band.color = color;
    if (fraction > 0.001F) {
        coir_shape_add_figure(shape, band);
    }
}

/* The mask and the sprites that it clips have a parent of their own, so that it leaves the track alone. */
static bool add_pie(coir_progress_record *progress)
{
    coir_node group = coir_node_create(progress->control.parts);
    coir_node pie = group.id ? coir_shape_create(group) : (coir_node){0};
    if (pie.id && coir_node_set_mask(group, pie, NULL)) {
        progress->pie = pie;
    } else if (group.id) {
        coir_node_destroy(group);
    }
    return progress->pie.id != 0;
}

static void draw_masked_fill(coir_progress_record *progress)
{
    if (!progress->pie.id && !add_pie(progress)) {
        return;
    }
    coir_node group = coir_node_parent(progress->pie);
    for (int i = 0; i < 9; i++) {
        coir_node sprite = progress->fill.sprites[i];
        if (sprite.id && coir_node_parent(sprite).id != group.id) {
            coir_node_set_parent(sprite, group);
        }
    }
    coir_rect inside = inside_of(progress);
    coir_slices_draw_in(&progress->control, &progress->fill, inside);
    coir_shape_clear(progress->pie);
    coir_node_set_scale(progress->pie, (coir_vec2){progress->reversed ? -1.0F : 1.0F, 1});

    /* This radius reaches past the corners. */
    draw_band(progress->pie, fmaxf(inside.width, inside.height), 0, progress->value, (coir_color){255, 255, 255, 255});
}

static void draw_ring(coir_progress_record *progress)
{
    const coir_control *control = &progress->control;
    if (progress->fill.skin.image.id) {
        draw_masked_fill(progress);
        return;
    }
    coir_rect inside = inside_of(progress);
    float outer = fminf(inside.width, inside.height) / 2;
    float inner = fmaxf(outer - (progress->thickness > 0 ? progress->thickness : outer / 4), 0);
    coir_node_set_scale(control->shape, (coir_vec2){progress->reversed ? -1.0F : 1.0F, 1});
    if (!progress->track.skin.image.id) {
        draw_band(control->shape, outer, inner, 1, control->theme.surface);
    }
    draw_band(control->shape, outer, inner, progress->value, control->theme.accent);
}

static void draw(coir_control *control)
{
    coir_progress_record *progress = (coir_progress_record *)control;
    coir_slices_draw_in(control, &progress->track, coir_centered(control->visual.size));
    if (progress->radial) {
        draw_ring(progress);
    } else {
        draw_bar(progress);
    }
}

static uint64_t hash(const coir_control *control)
{
    const coir_progress_record *progress = (const coir_progress_record *)control;
    uint64_t sum = COIR_HASH(4, progress->value, progress->radial, progress->thickness);
    if (progress->padding > 0 || progress->vertical || progress->reversed || progress->track.skin.image.id ||
        progress->fill.skin.image.id) {
        sum = COIR_HASH(sum, progress->padding, progress->vertical, progress->reversed);
        sum = coir_slices_hash(control, coir_slices_hash(control, sum, &progress->track), &progress->fill);
    }
    return sum;
}

static coir_slices *art_of(coir_control *control, coir_part part)
{
    coir_progress_record *progress = (coir_progress_record *)control;
    return part == COIR_PART_BACKGROUND ? &progress->track : part == COIR_PART_FILL ? &progress->fill : NULL;
}

static const coir_control_kind kind = {
    .noun = "progress bar or ring",
    .name = "progress",
    .size = sizeof(coir_progress_record),
    .measure = measure,
    .draw = draw,
    .hash = hash,
    .art = art_of,
};

coir_node coir_progress_create(coir_node parent, const coir_progress_desc *desc)
{
    COIR_API_CALL;
    const coir_progress_desc given = desc ? *desc : (coir_progress_desc){0};
    if (!coir_check_number("the progress", given.value) || !coir_check_range("the thickness", given.thickness, 0, 1e9) ||
        !coir_check_range("the padding", given.padding, 0, 1e6)) {
        return (coir_node){0};
    }
    coir_progress_record *progress = coir_control_begin(parent, &kind, given.size);
    if (!progress) {
        return (coir_node){0};
    }
    progress->value = coir_clamp(given.value, 0, 1);
    progress->thickness = given.thickness;
    progress->radial = given.radial;
    progress->padding = given.padding;
    progress->vertical = given.vertical;
    progress->reversed = given.reversed;

    coir_control *control = &progress->control;
    bool complete = coir_slices_set(control, &progress->track, COIR_PART_BACKGROUND, &(coir_art){.skin = given.track}) &&
                    coir_slices_set(control, &progress->fill, COIR_PART_FILL, &(coir_art){.skin = given.fill});
    return coir_control_finish(control, complete, NULL, NULL);
}

bool coir_progress_set_value(coir_node progress, float value)
{
    COIR_API_CALL;
    coir_progress_record *record = coir_control_find(progress, &kind);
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
    const coir_progress_record *record = coir_control_find(progress, &kind);
    return record ? record->value : 0;
}

#include "base/check.h"
#include "modules/ui/draw.h"
#include "modules/ui/records.h"

#include <coir/controls.h>
#include <coir/label.h>

#include <string.h>

static coir_vec2 measure(coir_control *control)
{
    const coir_skin *skin = &((coir_button_record *)control)->slices.skin;
    float em = control->theme.text_size;
    coir_vec2 text = coir_ui_draw_text_size(control->label), image = coir_slices_image_size(control, skin->image);
    coir_vec2 padded = {ceilf(text.x + 2 * em), ceilf(fmaxf(text.y + em, COIR_CONTROL_HEIGHT * em))};

    /* Art that has no borders was drawn at the size that it is meant to have. */
    if (skin->image.id && (!coir_skin_has_borders(skin) || text.x == 0)) {
        return image;
    }
    return (coir_vec2){fmaxf(padded.x, skin->left + skin->right), fmaxf(padded.y, skin->top + skin->bottom)};
}

static void draw(coir_control *control)
{
    const coir_button_record *button = (coir_button_record *)control;
    const coir_theme *theme = &control->theme;
    coir_rect rect = coir_centered(control->visual.size);
    if (button->slices.skin.image.id) {
        coir_slices_draw_shaded(control, &button->slices, rect);
    } else {
        coir_color face = coir_ui_draw_shade(control, theme->surface);
        coir_ui_draw_box(control, rect, theme->radius, face);
        coir_ui_draw_border(control, rect, theme->radius, 1, coir_color_mix(face, theme->text, face.a > 0 ? 0.14F : 0));
    }
    if (!button->slices.focused.id) {
        coir_ui_draw_focus_ring(control, rect, theme->radius);
    }
    coir_ui_draw_fit_text(control->label, rect.width - theme->text_size / 2);
    coir_ui_draw_text(control, control->label, (coir_vec2){0, control->visual.pressed ? -1.0F : 0}, theme->text);
}

static void activate(coir_control *control)
{
    coir_control_notify(control, ((coir_button_record *)control)->on_click);
}

static uint64_t hash(const coir_control *control)
{
    const coir_slices *slices = &((const coir_button_record *)control)->slices;
    const coir_image states[] = {slices->hovered, slices->pressed, slices->focused, slices->disabled};
    uint64_t sum = coir_control_hash_skin(control, coir_control_hash_text(1, control->label), &slices->skin);
    for (size_t i = 0; i < sizeof states / sizeof *states; i++) {
        sum = coir_control_hash_image(control, sum, states[i]);
    }
    return sum;
}

static coir_slices *art_of(coir_control *control, coir_part part)
{
    return part == COIR_PART_BACKGROUND ? &((coir_button_record *)control)->slices : NULL;
}

static const coir_control_kind kind = {
    .noun = "button",
    .size = sizeof(coir_button_record),
    .measure = measure,
    .draw = draw,
    .hash = hash,
    .art = art_of,
    .interactive = true,
    .activate = activate,
    .clicks = true,
};

static bool add_label(coir_control *control, const char *text)
{
    control->label = coir_ui_draw_add_label(control, control->parts, text);
    return control->label.id != 0;
}

coir_node coir_button_create(coir_node parent, const coir_button_desc *desc)
{
    COIR_API_CALL;
    const coir_button_desc given = desc ? *desc : (coir_button_desc){0};
    coir_button_record *button = coir_control_begin(parent, &kind, given.size);
    if (!button) {
        return (coir_node){0};
    }
    button->on_click = given.on_click;
    const coir_art art = {given.skin, given.hovered, given.pressed, given.focused, given.disabled};
    bool complete = coir_slices_set(&button->control, &button->slices, COIR_PART_BACKGROUND, &art) &&
                    (!given.text || add_label(&button->control, given.text));
    return coir_control_finish(&button->control, complete, given.user, given.cleanup);
}

bool coir_button_set_text(coir_node button, const char *text)
{
    COIR_API_CALL;
    coir_control *control = coir_control_find(button, &kind);
    if (!control || !coir_check_given("the text", text)) {
        return false;
    }
    if (strcmp(text, coir_button_text(button)) == 0) {
        return true;
    }
    if (!(control->label.id ? coir_label_set_text(control->label, text) : add_label(control, text))) {
        return false;
    }
    coir_control_refresh(control);
    return true;
}

const char *coir_button_text(coir_node button)
{
    COIR_API_CALL;
    const coir_control *control = coir_control_find(button, &kind);
    return control && coir_node_alive(control->label) ? coir_label_text(control->label) : "";
}

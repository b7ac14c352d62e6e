/* Radio buttons. A group is only a node's handle that its buttons share, so it needs no record. */
#include "base/check.h"
#include "modules/ui/draw.h"
#include "modules/ui/records.h"

#include <coir/choice.h>

static const coir_control_kind kind;

/* Of the circle, or of the art in its place. */
static coir_vec2 face_size(const coir_radio_record *radio)
{
    coir_vec2 image = coir_slices_image_size(&radio->control, radio->background.skin.image);
    float side = 1.2F * radio->control.theme.text_size;
    return image.x > 0 ? image : (coir_vec2){side, side};
}

static coir_vec2 measure(coir_control *control)
{
    const coir_radio_record *radio = (coir_radio_record *)control;
    float em = control->theme.text_size;
    coir_vec2 text = coir_ui_draw_text_size(control->label), face = face_size(radio);
    if (text.x == 0 && radio->background.skin.image.id) {
        return face;
    }
    return (coir_vec2){ceilf(face.x + (text.x > 0 ? text.x + em / 2 : 0)), ceilf(fmaxf(fmaxf(text.y, face.y), 1.8F * em))};
}

static void draw(coir_control *control)
{
    const coir_radio_record *radio = (coir_radio_record *)control;
    const coir_theme *theme = &control->theme;
    coir_vec2 size = control->visual.size, face = face_size(radio);
    coir_rect rect = {control->label.id ? -size.x / 2 : -face.x / 2, -face.y / 2, face.x, face.y};
    coir_vec2 center = {rect.x + face.x / 2, 0}, mark = coir_slices_image_size(control, radio->mark.skin.image);
    if (radio->background.skin.image.id) {
        coir_slices_draw_shaded(control, &radio->background, rect);
    } else {
        coir_ui_draw_disc(control, center, face.x / 2, coir_ui_draw_shade(control, theme->well));
        coir_ui_draw_border(control, rect, face.x, 2, radio->selected ? theme->accent : theme->hint);
    }
    coir_slices_show(&radio->mark, radio->selected);
    if (radio->mark.skin.image.id) {
        coir_slices_draw_in(control, &radio->mark, (coir_rect){center.x - mark.x / 2, -mark.y / 2, mark.x, mark.y});
    } else if (radio->selected) {
        coir_ui_draw_disc(control, center, fminf(face.x, face.y) / 4, theme->accent);
    }
    if (!radio->background.focused.id) {
        coir_ui_draw_focus_ring(control, rect, radio->background.skin.image.id ? theme->radius : face.x);
    }
    float gap = theme->text_size / 2, width = coir_ui_draw_fit_text(control->label, size.x - face.x - gap);
    coir_ui_draw_text(control, control->label, (coir_vec2){rect.x + face.x + gap + width / 2, 0}, theme->text);
}

/* The next in the group after `radio`, or with null the first. */
static coir_radio_record *next_in(const coir_ui *ui, coir_node group, const coir_radio_record *radio)
{
    coir_control *control = radio ? radio->control.next : ui ? ui->first : NULL;
    while (control && !(control->kind == &kind && ((coir_radio_record *)control)->group.id == group.id &&
                        coir_node_alive(control->node))) {
        control = control->next;
    }
    return (coir_radio_record *)control;
}

static void select_only(const coir_ui *ui, coir_node group, const coir_radio_record *chosen)
{
    for (coir_radio_record *radio = next_in(ui, group, NULL); radio; radio = next_in(ui, group, radio)) {
        if (radio->selected != (radio == chosen)) {
            radio->selected = radio == chosen;
            coir_control_refresh(&radio->control);
        }
    }
}

static void activate(coir_control *control)
{
    const coir_radio_record *radio = (coir_radio_record *)control;
    if (!radio->selected) {
        select_only(control->ui, radio->group, radio);
        coir_control_notify(control, radio->on_change);
    }
}

static uint64_t hash(const coir_control *control)
{
    const coir_radio_record *radio = (const coir_radio_record *)control;
    uint64_t sum = COIR_HASH(coir_control_hash_text(23, control->label), radio->selected);
    return coir_slices_hash(control, coir_slices_hash(control, sum, &radio->background), &radio->mark);
}

static coir_slices *art_of(coir_control *control, coir_part part)
{
    coir_radio_record *radio = (coir_radio_record *)control;
    return part == COIR_PART_BACKGROUND ? &radio->background : part == COIR_PART_MARK ? &radio->mark : NULL;
}

static const coir_control_kind kind = {
    .noun = "radio button",
    .name = "radio",
    .size = sizeof(coir_radio_record),
    .measure = measure,
    .draw = draw,
    .hash = hash,
    .art = art_of,
    .interactive = true,
    .activate = activate,
    .clicks = true,
};

coir_node coir_radio_create(coir_node parent, const coir_radio_desc *desc)
{
    COIR_API_CALL;
    const coir_radio_desc given = desc ? *desc : (coir_radio_desc){0};
    coir_radio_record *radio =
        !given.group.id || coir_stage_find(given.group).stage ? coir_control_begin(parent, &kind, given.size) : NULL;
    if (!radio) {
        return (coir_node){0};
    }
    coir_control *control = &radio->control;
    const coir_control *other = coir_control_of(given.group);
    radio->group = other && other->kind == &kind ? ((const coir_radio_record *)other)->group : given.group;
    radio->group = radio->group.id ? radio->group : parent;
    radio->on_change = given.on_change;

    bool complete = coir_slices_set(control, &radio->background, COIR_PART_BACKGROUND, &(coir_art){.skin = given.skin}) &&
                    coir_slices_set(control, &radio->mark, COIR_PART_MARK, &(coir_art){.skin.image = given.mark});
    if (complete && given.text) {
        control->label = coir_ui_draw_add_label(control, control->parts, given.text);
        complete = control->label.id != 0;
    }
    coir_node node = coir_control_finish(control, complete, given.user, given.cleanup);
    if (node.id && given.value) {
        select_only(control->ui, radio->group, radio);
    }
    return node;
}

/* The first button of the group that a caller's node stands for or is a button of. Null if it has none. */
static coir_radio_record *first_of(coir_found found)
{
    coir_node node = coir_stage_handle(found.stage, found.index);
    const coir_control *control = coir_control_of(node);
    return next_in(coir_ui_of(found.stage),
                   control && control->kind == &kind ? ((const coir_radio_record *)control)->group : node, NULL);
}

bool coir_radio_set_value(coir_node group, int value)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(group);
    if (!found.stage) {
        return false;
    }
    const coir_radio_record *first = first_of(found), *chosen = NULL;
    int count = 0;
    for (const coir_radio_record *radio = first; radio; radio = next_in(radio->control.ui, radio->group, radio)) {
        chosen = count++ == value ? radio : chosen;
    }
    if (!chosen && value != -1) {
        return coir_fail(COIR_ERROR_ARGUMENT, "a group of %d radio buttons has no button %d", count, value);
    }
    if (first) {
        select_only(first->control.ui, first->group, chosen);
    }
    return true;
}

int coir_radio_value(coir_node group)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(group);
    int index = 0;
    for (const coir_radio_record *radio = found.stage ? first_of(found) : NULL; radio;
         radio = next_in(radio->control.ui, radio->group, radio), index++) {
        if (radio->selected) {
            return index;
        }
    }
    return -1;
}

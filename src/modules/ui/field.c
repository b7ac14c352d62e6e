/* A text field's kind, its creation and its public calls. */
#include "modules/ui/field.h"

#include "base/check.h"

#include <coir/shape.h>

#include <stdio.h>
#include <stdlib.h>

static bool animate(coir_control *control, float dt)
{
    coir_field *field = (coir_field *)control;
    if (control->ui->focus.control != control) {
        return false;
    }
    bool was_lit = field->blink < COIR_CARET_BLINK_SECONDS;
    field->blink = fmodf(field->blink + dt, 2 * COIR_CARET_BLINK_SECONDS);
    control->dirty |= was_lit != (field->blink < COIR_CARET_BLINK_SECONDS);
    return true;
}

static void notify_change(coir_control *control)
{
    coir_control_notify(control, ((coir_field *)control)->on_change);
}

static void blur(coir_control *control)
{
    coir_field *field = (coir_field *)control;
    if (coir_field_intact(field)) {
        coir_typing_commit(control);
        field->old_caret = field->line.caret;
        field->old_anchor = field->line.selection_anchor;
        coir_field_move_caret(field, field->line.multiline ? field->line.caret : field->line.size, false);
        field->has_old_selection = true;
    }
}

static void activate(coir_control *control)
{
    coir_control_notify(control, ((coir_field *)control)->on_submit);
}

static void release(coir_control *control)
{
    coir_field *field = (coir_field *)control;
    control->ui->input->passwords.fields -= field->password.text != NULL;
    coir_password_free(&field->password);
    coir_history_free(&field->history);
    coir_line_free(&field->line);
}

static uint64_t hash(const coir_control *control)
{
    const coir_field *field = (const coir_field *)control;
    uint64_t sum = 5U + 16U * field->line.multiline + 32U * (field->password.text != NULL);
    sum = coir_control_hash_text(coir_hash_text(sum, coir_line_text(&field->line)), field->placeholder);
    sum = COIR_HASH(sum, field->line.caret, field->line.selection_anchor);
    return coir_slices_hash_if_set(control, sum, &field->background);
}

static coir_slices *art_of(coir_control *control, coir_part part)
{
    return part == COIR_PART_BACKGROUND ? &((coir_field *)control)->background : NULL;
}

static const coir_control_kind kind = {
    .noun = "text field",
    .name = "field",
    .size = sizeof(coir_field),
    .measure = coir_field_measure,
    .draw = coir_field_draw,
    .hash = hash,
    .art = art_of,
    .animate = animate,
    .release = release,
    .interactive = true,
    .activate = activate,
    .step = coir_field_step,
    .press = coir_field_press,
    .drag = coir_field_drag_to,
    .key = coir_field_key,
    .type = coir_field_type,
    .blur = blur,
    .commit = coir_field_commit,
    .notify_change = notify_change,
};

/* ---- Creation ---- */

static bool password_has_focus(const coir_input *input, bool settle)
{
    coir_ui *ui = coir_ui_of(input->listeners.stage);
    const coir_control *focus = settle ? coir_focus_resolve(ui) : ui->focus.control;
    return focus && focus->kind == &kind && ((const coir_field *)focus)->password.text;
}

static bool add_password(coir_field *field)
{
    if (!coir_password_open(&field->password, field->line.max_length)) {
        return false;
    }
    coir_passwords *passwords = &field->control.ui->input->passwords;
    passwords->fields++;
    passwords->has_focus = password_has_focus;
    return true;
}

static bool add_mark(coir_field *field)
{
    field->mark = coir_shape_create(field->window);
    return field->mark.id != 0;
}

static bool add_caret(coir_field *field)
{
    field->caret = coir_rect_create(field->window, (coir_vec2){0}, (coir_color){0});
    return field->caret.id != 0;
}

static bool add_text(const coir_field *field, coir_node *label, const char *text)
{
    *label = coir_ui_draw_add_label(&field->control, field->window, text);
    return label->id && coir_node_set_anchor(*label, (coir_vec2){0, field->line.multiline ? 1 : 0.5F});
}

static bool add_window(coir_field *field)
{
    field->window = coir_node_create(field->control.parts);
    return field->window.id && coir_node_set_anchor(field->window, (coir_vec2){0.5F, 0.5F}) &&
           coir_node_set_clipping(field->window, true);
}

/* The player cannot undo what the game has done, or go back past it. */
static bool set_text(coir_field *field, const char *text)
{
    coir_line *line = &field->line;
    bool changed = false;
    if (!(field->password.text ? coir_password_replace(&field->password, line, 0, line->size, text, &changed)
                               : coir_line_replace(line, 0, line->size, text, &changed))) {
        return false;
    }
    if (changed) {
        coir_history_clear(&field->history);
        field->scrolled.y = 0;
    }
    field->history.open = COIR_EDIT_ALONE;
    field->has_column = field->has_old_selection = false;
    field->to_reveal = true;
    return true;
}

static bool check_desc(const coir_field_desc *desc)
{
    return coir_check_range("the field's length limit", desc->max_length, 0, COIR_MAX_PASSWORD_LENGTH) &&
           (!desc->multiline || !desc->password || coir_fail(COIR_ERROR_ARGUMENT, "a password field has only one line"));
}

coir_node coir_field_create(coir_node parent, const coir_field_desc *desc)
{
    COIR_API_CALL;
    const coir_field_desc given = desc ? *desc : (coir_field_desc){0};
    coir_field *field = check_desc(&given) ? coir_control_begin(parent, &kind, given.size) : NULL;
    if (!field) {
        return (coir_node){0};
    }
    field->line.max_length = given.max_length > 0 ? given.max_length : 256;
    field->line.multiline = given.multiline;
    field->on_change = given.on_change;
    field->on_submit = given.on_submit;

    coir_control *control = &field->control;
    bool complete =
        coir_slices_set(control, &field->background, COIR_PART_BACKGROUND, &(coir_art){.skin = given.skin}) &&
        add_window(field) && add_mark(field) && add_text(field, &field->placeholder, given.placeholder) &&
        add_text(field, &field->line.label, "") && add_caret(field) && (!given.password || add_password(field)) &&
        (!given.multiline || coir_node_on(control->node, COIR_EVENT_POINTER_WHEEL, coir_field_on_wheel, NULL).id) &&
        (!given.text || set_text(field, given.text));

    /* Text that wraps is given its style when it is drawn, since that needs the width. */
    control->label = given.multiline ? (coir_node){0} : field->line.label;
    return coir_control_finish(control, complete, given.user, given.cleanup);
}

/* ---- The public calls ---- */

bool coir_field_set_text(coir_node field, const char *text)
{
    COIR_API_CALL;
    coir_field *record = coir_control_find(field, &kind);
    if (!record || !coir_check_given("the text", text)) {
        return false;
    }
    coir_field_interrupt_composition(record);
    if (!set_text(record, text)) {
        return false;
    }
    coir_control_refresh(&record->control);
    return true;
}

const char *coir_field_text(coir_node field)
{
    COIR_API_CALL;
    const coir_field *record = coir_control_find(field, &kind);
    return !record ? "" : record->password.text ? record->password.text : coir_line_text(&record->line);
}

bool coir_field_edit(coir_node field, coir_field_command command)
{
    COIR_API_CALL;
    coir_field *record = coir_control_find(field, &kind);
    if (!record || !coir_check_enum("command", (int)command, COIR_FIELD_REDO)) {
        return false;
    }
    if (!coir_field_intact(record)) {
        return coir_fail(COIR_ERROR_STATE, "the field's children have been destroyed");
    }
    coir_typing_commit(&record->control);
    if (record->has_old_selection && record->control.ui->focus.control != &record->control) {
        coir_field_select(record, record->old_anchor, record->old_caret);
    }
    coir_field_run(record, command, false);
    return true;
}

int coir_field_record_result(coir_node field, int result)
{
    COIR_API_CALL;
    const coir_control *control = coir_control_find(field, &kind);
    if (!control) {
        return 0;
    }
    char text[16];
    coir_input *input = control->ui->input;
    (void)snprintf(text, sizeof text, "%d", result);
    return (int)strtol(input->exchange(input, text), NULL, 10);
}

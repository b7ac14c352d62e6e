/* Changes to a field's text and selection: typing, the clipboard, and undo. */
#include "base/memory.h"
#include "modules/ui/field.h"

#include <string.h>

/* ---- The selection ---- */

void coir_field_wake(coir_field *field)
{
    field->blink = 0;
    field->to_reveal = true;
    field->has_column = field->has_old_selection = false;
    field->control.dirty = field->control.ui->dirty = true;
    coir_control_schedule(&field->control);
}

void coir_field_move_caret(coir_field *field, int offset, bool selecting)
{
    field->trailing = offset > field->line.caret;
    field->line.caret = offset < field->line.size ? offset : field->line.size;
    field->line.selection_anchor = selecting ? field->line.selection_anchor : field->line.caret;
    field->history.open = COIR_EDIT_ALONE;
    coir_field_wake(field);
}

void coir_field_select(coir_field *field, int from, int to)
{
    coir_field_move_caret(field, from, false);
    coir_field_move_caret(field, to, true);
}

/* ---- Typing ---- */

void coir_field_replace(coir_field *field, int from, int to, const char *text, coir_edit_kind kind)
{
    coir_line *line = &field->line;
    int caret = line->caret, anchor = line->selection_anchor;
    bool changed = false;
    field->trailing = true;
    coir_field_wake(field);
    if (field->password.text) {
        coir_password_replace(&field->password, line, from, to, text, &changed);
    } else if (coir_line_replace(line, from, to, text, &changed) && changed) {
        coir_history_note(&field->history, line, caret, anchor, kind);
    }
    if (changed) {
        coir_control_notify(&field->control, field->on_change);
    }
}

/* Each word that is typed is a step of undo. Several characters at once are a paste, or come from an input method. */
static void insert(coir_field *field, const char *text)
{
    const coir_line *line = &field->line;
    int from = coir_line_start(line);
    if (from > 0 && strchr(" \n", line->text[from - 1]) && *text != ' ') {
        field->history.open = COIR_EDIT_ALONE;
    }
    const char *rest = text + 1;
    while (((unsigned char)*rest & 0xC0) == 0x80) {
        rest++;
    }
    coir_edit_kind kind = *rest ? COIR_EDIT_ALONE : COIR_EDIT_TYPING;
    coir_field_replace(field, from, coir_line_end(line), text, kind);
}

void coir_field_type(coir_control *control, const coir_event *event)
{
    coir_field *field = (coir_field *)control;
    const char *secret = field->password.text ? control->ui->input->passwords.typed : NULL;
    if (!coir_field_intact(field)) {
        return;
    }
    if (event->type == COIR_EVENT_TEXT && *event->text.utf8) {
        insert(field, secret ? secret : event->text.utf8);
    } else if (!field->password.text) {
        coir_line_compose(&field->line, event->text.utf8, event->text.cursor);
        coir_field_wake(field);
    }
}

bool coir_field_interrupt_composition(const coir_field *field)
{
    const coir_line *line = &field->line;
    bool composing = coir_field_intact(field) && line->composed_size > 0;
    if (composing) {
        coir_typing_end_composition(field->control.ui, line->draft + coir_line_start(line), (size_t)line->composed_size);
    }
    return composing;
}

bool coir_field_commit(coir_control *control)
{
    coir_field *field = (coir_field *)control;
    int caret = field->line.caret, anchor = field->line.selection_anchor;
    bool changed = false;
    if (coir_field_interrupt_composition(field)) {
        coir_line_commit(&field->line, &changed);
        field->trailing = true;
        coir_field_wake(field);
    }
    if (changed) {
        coir_history_note(&field->history, &field->line, caret, anchor, COIR_EDIT_ALONE);
    }
    return changed;
}

/* ---- Commands ---- */

static bool copy(const coir_field *field)
{
    int from = coir_line_start(&field->line), to = coir_line_end(&field->line);
    return from < to && !field->password.text &&
           coir_clipboard_write(&field->control.ui->input->clipboard, field->line.text + from, (size_t)(to - from));
}

/* Only what fits is recorded, since the rest of the clipboard may be private. */
static void paste(coir_field *field, bool by_key)
{
    coir_input *input = field->control.ui->input;
    int from = coir_line_start(&field->line), to = coir_line_end(&field->line);
    const char *text = by_key && input->clipboard.pastes_as_text ? "" : coir_clipboard_peek(&input->clipboard);
    char *fitted = NULL;
    if (field->password.text) {
        int room = coir_password_room(&field->line, from, to);
        text = coir_password_exchange(input, text, room);
        text = coir_password_length(text, room) > 0 ? text : "";
    } else {
        fitted = coir_line_fit(&field->line, from, to, text);
        text = input->exchange(input, fitted ? fitted : "");
    }
    if (*text) {
        coir_field_replace(field, from, to, text, COIR_EDIT_ALONE);
    }
    coir_free(fitted);
}

static void move_in_history(coir_field *field, bool forward)
{
    if (coir_history_move(&field->history, &field->line, forward)) {
        field->trailing = true;
        coir_field_wake(field);
        coir_control_notify(&field->control, field->on_change);
    }
}

void coir_field_run(coir_field *field, coir_field_command command, bool by_key)
{
    switch (command) {
    case COIR_FIELD_SELECT_ALL:
        coir_field_select(field, 0, field->line.size);
        break;
    case COIR_FIELD_COPY:
        copy(field);
        break;
    case COIR_FIELD_CUT:
        if (copy(field)) {
            coir_field_replace(field, coir_line_start(&field->line), coir_line_end(&field->line), "", COIR_EDIT_ALONE);
        }
        break;
    case COIR_FIELD_PASTE:
        paste(field, by_key);
        break;
    case COIR_FIELD_UNDO:
    case COIR_FIELD_REDO:
        move_in_history(field, command == COIR_FIELD_REDO);
        break;
    }
}

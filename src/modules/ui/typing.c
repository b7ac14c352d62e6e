/* Text on its way to the focused field, and compositions that end before the input method has finished them. */
#include "modules/ui/control.h"

#include <string.h>

void coir_typing_end_composition(coir_ui *ui, const char *text, size_t size)
{
    coir_typing *typing = &ui->typing;
    size = size < sizeof typing->ended ? size : 0;
    memcpy(typing->ended, text, size);
    typing->ended[size] = 0;
    ui->input->compositions_ended++;
}

void coir_typing_commit(coir_control *control)
{
    if (control && control->kind->commit && control->kind->commit(control)) {
        control->ui->typing.changed = control->node;
    }
}

void coir_typing_catch_up(coir_ui *ui)
{
    coir_typing *typing = &ui->typing;
    if (typing->focus_losses != ui->input->focus_losses) {
        typing->focus_losses = ui->input->focus_losses;
        coir_typing_commit(ui->focus.control);
    }
    coir_control *changed = coir_control_of(typing->changed);
    typing->changed = (coir_node){0};
    if (changed) {
        changed->kind->notify_change(changed);
    }
}

bool coir_typing_on_text(void *user, const coir_event *event)
{
    coir_ui *ui = user;
    coir_typing_catch_up(ui);

    /* Some input methods commit too, a moment later. */
    if (*event->text.utf8) {
        bool repeated = event->type == COIR_EVENT_TEXT && strcmp(event->text.utf8, ui->typing.ended) == 0;
        *ui->typing.ended = 0;
        if (repeated) {
            return true;
        }
    }

    coir_control *focus = coir_focus_resolve(ui);
    if (!focus || !focus->kind->type) {
        return false;
    }
    ui->focus.to_reveal = true;
    focus->kind->type(focus, event);
    return true;
}

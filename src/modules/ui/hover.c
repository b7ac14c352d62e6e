/* Which control the mouse is over.
 *
 * It is worked out again whenever the mouse or the scene has changed, so it needs no event to be right.
 * The game's hover listeners are not called for that, since their event says that the mouse moved. */
#include "modules/ui/control.h"
#include "scene/children.h"
#include "scene/hold.h"
#include "scene/space.h"

static const coir_control *front_control(const coir_ui *ui, coir_probe *probe)
{
    const coir_control *front = NULL;
    for (const coir_control *control = ui->first; control; control = control->next) {
        if (control->kind->interactive && coir_control_running(control) &&
            coir_space_contains(ui->stage, coir_control_index(control), probe) && coir_control_can_take_input(control) &&
            (!front || coir_children_behind(ui->stage, coir_control_index(front), coir_control_index(control)))) {
            front = control;
        }
    }
    return front;
}

/* Whether a listener would block a hover from the control, judging by what it returned last time. One that is in front
 * and has not been called yet is assumed to block it. */
static bool covers(const coir_listener_record *listener, const coir_control *control, coir_probe *probe)
{
    if (!listener->node.id) {
        return listener->desc.priority < 0 && listener->answer == COIR_ANSWER_HANDLED;
    }
    if (listener->node.id == control->node.id) {
        return listener->answer == COIR_ANSWER_HANDLED;
    }
    coir_found found = coir_stage_find_silently(listener->node);
    return listener->answer != COIR_ANSWER_PASSED && found.stage && !coir_hold_applies(found.stage, found.index) &&
           coir_space_contains(found.stage, found.index, probe) &&
           coir_children_behind(found.stage, coir_control_index(control), found.index);
}

static coir_node control_under_mouse(const coir_ui *ui)
{
    coir_probe probe = {.point = ui->input->mouse};
    bool present = coir_pointers_mouse_in_view(ui->input) && !coir_modal_outside_blocker(ui, probe.point);
    const coir_control *control = present ? front_control(ui, &probe) : NULL;

    /* A drag highlights nothing that it passes over. */
    if (!control || (coir_pointers_mouse_is_down(ui->input) && control->node.id != ui->hover.node.id)) {
        return (coir_node){0};
    }
    const coir_listeners *listeners = &ui->input->listeners;
    for (uint32_t i = listeners->types[COIR_EVENT_POINTER_HOVER].first; i; i = listeners->records[i].next) {
        if (!coir_pointer_capture_owns(&listeners->records[i].desc) && covers(&listeners->records[i], control, &probe)) {
            return (coir_node){0};
        }
    }
    return control->node;
}

void coir_hover_update(coir_ui *ui)
{
    const coir_input *input = ui->input;
    ui->hover =
        (coir_hover){control_under_mouse(ui), input->mouse_changes, input->listeners.types[COIR_EVENT_POINTER_HOVER].count};
}

bool coir_hover_follow_mouse(coir_ui *ui)
{
    const coir_input *input = ui->input;
    coir_hover before = ui->hover;
    if (before.mouse_changes != input->mouse_changes ||
        before.listeners != input->listeners.types[COIR_EVENT_POINTER_HOVER].count) {
        coir_hover_update(ui);
    }
    return ui->hover.node.id != before.node.id;
}

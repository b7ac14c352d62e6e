/* Which control the mouse is over.
 *
 * It is worked out again whenever the mouse or the scene has changed, so it needs no event to be right.
 * The game's hover listeners are not called for that, since their event says that the mouse moved. */
#include "modules/ui/draw.h"
#include "scene/hold.h"
#include "scene/space.h"

static const coir_control *find_front(const coir_ui *ui, coir_probe *probe)
{
    const coir_control *front = NULL;
    for (const coir_control *control = ui->first; control; control = control->next) {
        if (control->kind->interactive && coir_control_running(control) &&
            coir_space_contains(ui->stage, coir_control_index(control), probe) && coir_control_can_take_input(control) &&
            (!front || coir_space_behind(ui->stage, coir_control_index(front), coir_control_index(control)))) {
            front = control;
        }
    }
    return front;
}

/* Whether a control is under the mouse depends on all of its ancestors. */
static void watch_ancestors(const coir_ui *ui)
{
    const coir_link *links = ui->stage->links;
    uint32_t done = 0;
    for (const coir_control *control = ui->first; control; control = control->next) {
        uint32_t parent = links[coir_control_index(control)].parent;
        if (parent == done || !control->kind->interactive || !coir_node_alive(control->node)) {
            continue;
        }
        for (uint32_t i = done = parent; i; i = links[i].parent) {
            coir_control *above = coir_control_at(ui, i);
            coir_changes_watch(ui, i);
            if (above) {
                above->affects_hover = true;
            }
        }
    }
}

/* A camera moves what is under it with no edit to its node. */
static bool camera_is_watched(const coir_stage *stage)
{
    bool watched = false;
    for (uint32_t i = 0; i < stage->cameras.count; i++) {
        watched |= (stage->props[stage->cameras.nodes[i]].flags & COIR_NODE_WATCHED) != 0;
    }
    return watched;
}

static const coir_control *front_control(coir_ui *ui, coir_probe *probe)
{
    coir_changes_collect(ui);
    coir_hover *hover = &ui->hover;
    coir_node modal = coir_modal_current(ui);
    if (!hover->front_known || !coir_same_vec2(hover->mouse, probe->point) || hover->modal.id != modal.id ||
        hover->paused != ui->stage->paused || camera_is_watched(ui->stage)) {
        if (!hover->front_known) {
            watch_ancestors(ui);
        }
        const coir_control *front = find_front(ui, probe);
        hover->front = front ? front->node : (coir_node){0};
        hover->mouse = probe->point;
        hover->modal = modal;
        hover->paused = ui->stage->paused;
        hover->front_known = true;
    }
    return coir_control_of(hover->front);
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
           coir_space_behind(found.stage, coir_control_index(control), found.index);
}

static coir_node control_under_mouse(coir_ui *ui)
{
    coir_probe probe = {.point = ui->input->mouse};
    bool present = coir_pointers_mouse_in_view(ui->input) && !coir_modal_outside_blocker(ui, probe.point);
    const coir_control *control = present ? front_control(ui, &probe) : NULL;

    /* A drag highlights nothing that it passes over. */
    if (!control || (coir_pointers_mouse_is_down(ui->input) && control->node.id != ui->hover.node.id)) {
        return (coir_node){0};
    }
    const coir_listeners *listeners = &ui->input->listeners;

    /* The module has one listener, and each interactive control has one that sorts last. The loop ends with the game's. */
    const coir_listener_list *list = &listeners->types[COIR_EVENT_POINTER_HOVER];
    uint32_t left = list->count - 1 - ui->interactive_count;
    for (uint32_t i = list->first; i && left > 0; i = listeners->records[i].next) {
        if (coir_pointer_capture_owns(&listeners->records[i].desc)) {
            continue;
        }
        left--;
        if (covers(&listeners->records[i], control, &probe)) {
            return (coir_node){0};
        }
    }
    return control->node;
}

void coir_hover_update(coir_ui *ui)
{
    const coir_input *input = ui->input;
    ui->hover.node = control_under_mouse(ui);
    ui->hover.mouse_changes = input->mouse_changes;
    ui->hover.listeners = input->listeners.types[COIR_EVENT_POINTER_HOVER].count;
    coir_control_schedule(coir_control_of(ui->hover.node));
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

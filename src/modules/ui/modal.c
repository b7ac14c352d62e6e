/* Whether a control can take input: pausing, hiding, being disabled, and modal nodes. */
#include "modules/ui/control.h"
#include "modules/ui/scroll.h"
#include "scene/hold.h"
#include "scene/space.h"

#include <coir/layer.h>

#include <limits.h>

bool coir_control_running(const coir_control *control)
{
    coir_found found = coir_stage_find_silently(control->node);
    return found.stage && (found.stage->links[found.index].flags & COIR_LINK_RUNNING);
}

bool coir_control_enabled(const coir_control *control)
{
    while (control && !control->disabled) {
        control = coir_control_above(control);
    }
    return !control;
}

/* Whether it is visible, not paused, and under `ancestor` unless that is 0. */
static bool is_live_under(const coir_control *control, uint32_t ancestor)
{
    const coir_stage *stage = control->ui->stage;
    if (!coir_node_alive(control->node) || coir_hold_applies(stage, coir_control_index(control))) {
        return false;
    }
    bool under = ancestor == 0;
    for (uint32_t i = coir_control_index(control); i; i = stage->links[i].parent) {
        if (stage->props[i].flags & COIR_NODE_HIDDEN) {
            return false;
        }
        under |= i == ancestor;
    }
    return under;
}

coir_node coir_modal_current_except(const coir_ui *ui, const coir_control *except)
{
    const coir_control *front = NULL;
    for (const coir_control *modal = ui->first_modal; modal; modal = modal->next_modal) {
        if (modal != except && is_live_under(modal, 0) &&
            (!front || coir_space_behind(ui->stage, coir_control_index(front), coir_control_index(modal)))) {
            front = modal;
        }
    }
    return front ? front->node : (coir_node){0};
}

coir_node coir_modal_current(const coir_ui *ui)
{
    return coir_modal_current_except(ui, NULL);
}

bool coir_control_can_take_input(const coir_control *control)
{
    return is_live_under(control, coir_handle_index(coir_modal_current(control->ui).id));
}

bool coir_control_usable(const coir_control *control)
{
    if (!coir_control_can_take_input(control) || !coir_control_enabled(control)) {
        return false;
    }
    for (const coir_control *view = coir_control_above(control); view; view = coir_control_above(view)) {
        if (view->kind->scroll && view->kind->scroll->is_removed && view->kind->scroll->is_removed(view, control)) {
            return false;
        }
    }
    return true;
}

bool coir_ui_set_enabled(coir_node node, bool enabled)
{
    COIR_API_CALL;
    coir_control *control = coir_control_need(node);
    if (control && control->disabled == enabled) {
        control->disabled = !enabled;
        coir_control_refresh_under(control->ui, coir_control_index(control));
    }
    return control != NULL;
}

bool coir_ui_enabled(coir_node node)
{
    COIR_API_CALL;
    const coir_control *control = coir_control_of(node);
    return control ? !control->disabled : coir_stage_find(node).stage != NULL;
}

/* ---- Modal nodes ---- */

static bool consume_event(void *user, const coir_event *event)
{
    (void)user, (void)event;
    return true;
}

/* A layer with no size contains every point, and this one is behind all else of the node's. */
static bool create_blocker(coir_control *control)
{
    coir_node blocker = coir_layer_create(control->node, COIR_CLOCK_PARENT);
    if (!blocker.id) {
        return false;
    }
    if (!coir_node_set_z(blocker, INT_MIN) || !coir_node_on(blocker, COIR_EVENT_POINTER_DOWN, consume_event, NULL).id ||
        !coir_node_on(blocker, COIR_EVENT_POINTER_HOVER, consume_event, NULL).id ||
        !coir_node_on(blocker, COIR_EVENT_POINTER_WHEEL, consume_event, NULL).id) {
        coir_node_destroy(blocker);
        return false;
    }
    coir_found found = coir_stage_find(blocker);
    if (found.stage) {
        coir_link_set(found.stage, found.index, COIR_LINK_PART, true);
    }
    coir_modal_unlink(control);
    control->blocker = blocker;
    control->next_modal = control->ui->first_modal;
    control->ui->first_modal = control;
    return true;
}

void coir_modal_restore_blocker(const coir_ui *ui)
{
    coir_control *modal = coir_control_of(coir_modal_current(ui));
    if (modal && !coir_node_alive(modal->blocker)) {
        create_blocker(modal);
    }
}

bool coir_modal_outside_blocker(const coir_ui *ui, coir_vec2 point)
{
    const coir_control *modal = coir_control_of(coir_modal_current(ui));
    return modal && coir_node_alive(modal->blocker) && !coir_node_contains(modal->blocker, point);
}

void coir_modal_unlink(coir_control *modal)
{
    if (modal->blocker.id) {
        coir_control **link = &modal->ui->first_modal;
        while (*link != modal) {
            link = &(*link)->next_modal;
        }
        *link = modal->next_modal;
        modal->blocker = (coir_node){0};
    }
}

bool coir_ui_set_modal(coir_node node, bool modal)
{
    COIR_API_CALL;
    coir_control *control = coir_control_need(node);
    if (!control) {
        return false;
    }
    control->ui->dirty = true;
    coir_node blocker = control->blocker;
    if (modal) {
        return coir_node_alive(blocker) || create_blocker(control);
    }
    coir_modal_unlink(control);
    return !coir_node_alive(blocker) || coir_node_destroy(blocker);
}

bool coir_ui_modal(coir_node node)
{
    COIR_API_CALL;
    const coir_control *control = coir_stage_find(node).stage ? coir_control_of(node) : NULL;
    return control && control->blocker.id != 0;
}

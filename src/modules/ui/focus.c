/* Which control has the focus, and where that goes when its control can no longer have it.
 *
 * Each control remembers when it last had the focus. That is all it takes for the focus to come
 * back when a modal panel closes or a scene is returned to: the latest of those that can have it. */
#include "base/error.h"
#include "event/route.h"
#include "modules/text/label_watch.h"
#include "modules/ui/scroll.h"
#include "scene/children.h"

bool coir_focus_could_accept(const coir_control *control)
{
    if (!control->kind->interactive || !coir_control_can_take_input(control)) {
        return false;
    }
    while (control && !control->disabled && !control->unfocusable) {
        control = coir_control_above(control);
    }
    return !control;
}

bool coir_focus_accepts(const coir_control *control)
{
    if (!coir_focus_could_accept(control) || !coir_control_in_view(control)) {
        return false;
    }
    if (!coir_scroll_is(control)) {
        return true;
    }

    /* A view takes the focus only when keys would have no other way to scroll it. */
    coir_stage *stage = control->ui->stage;
    uint32_t root = coir_control_index(control);
    for (uint32_t i = coir_children_first(stage, root); i; i = coir_children_walk(stage, root, i, true)) {
        const coir_control *inner = coir_control_at(control->ui, i);
        if (inner && !coir_scroll_is(inner) && coir_focus_could_accept(inner) && coir_control_in_view(inner)) {
            return false;
        }
    }
    return coir_scroll_overflows(control, true) || coir_scroll_overflows(control, false);
}

static coir_focus_location location_of(const coir_control *control)
{
    const coir_stage *stage = control->ui->stage;
    coir_rect bounds = coir_node_world_bounds(control->node);
    coir_focus_location place = {.center = {bounds.x + bounds.width / 2, bounds.y + bounds.height / 2}};
    for (uint32_t i = coir_control_index(control); i; i = stage->links[i].parent) {
        const coir_control *above = coir_control_at(control->ui, i);
        bool modal = above && above->blocker.id;
        place.in_modal |= modal;
        place.scene = coir_stage_handle(stage, i);
        if (!place.group.id && (modal || stage->props[i].kind == COIR_NODE_LAYER || !stage->links[i].parent)) {
            place.group = place.scene;
        }
    }
    return place;
}

/* ---- Moving it ---- */

static void ask_for_text(coir_ui *ui)
{
    const coir_control *control = ui->focus.control;
    bool typing = control && control->kind->type;
    if (typing) {
        ui->input->text_area = coir_node_world_bounds(control->node);
    }

    /* The game may have asked for text itself, and that is left alone. */
    if (typing || ui->focus.typing) {
        ui->input->wants_text = ui->focus.typing = typing;
    }
}

static void move_to(coir_ui *ui, coir_control *control)
{
    coir_control *old = ui->focus.control;
    ui->focus.control = control;
    ui->focus.lost = false;
    if (control) {
        control->focused_at = ui->focus.since = ++ui->stamps;
        coir_control_join(control, COIR_CONTROLS_FOCUSED);
        ui->input->text_requests += control->kind->type != NULL;
        ui->focus.place = location_of(control);
    }
    if (old != control) {
        if (old && old->kind->blur) {
            old->kind->blur(old);
        }
        coir_control_schedule(old);
        coir_control_schedule(control);
        ui->keys.pushed = (coir_node){0};
        ui->dirty = true;
        ask_for_text(ui);
    }
}

void coir_focus_give_in_place(coir_control *control)
{
    move_to(control->ui, control);
    control->ui->focus.pending = (coir_node){0};
    control->ui->focus.to_reveal = false;
}

void coir_focus_give(coir_control *control)
{
    coir_focus_give_in_place(control);
    control->ui->focus.to_reveal = control->ui->dirty = true;
    coir_scroll_reveal_now(control);
}

void coir_focus_clear(coir_ui *ui)
{
    for (coir_control *control = ui->lists[COIR_CONTROLS_FOCUSED]; control;
         control = control->lists[COIR_CONTROLS_FOCUSED].next) {
        if (control->focused_at && coir_control_can_take_input(control)) {
            control->focused_at = 0;
        }
    }
    ui->focus.modal = coir_modal_current(ui);
    ui->focus.pending = (coir_node){0};
    move_to(ui, NULL);
}

void coir_focus_forget(coir_control *control)
{
    coir_ui *ui = control->ui;
    if (ui->focus.control == control) {
        move_to(ui, NULL);
        ui->focus.lost = true;
    }
}

/* ---- Recovery ---- */

static coir_control *latest(const coir_ui *ui, bool (*accepts)(const coir_control *control))
{
    coir_control *best = NULL;
    for (coir_control *control = ui->lists[COIR_CONTROLS_FOCUSED]; control;
         control = control->lists[COIR_CONTROLS_FOCUSED].next) {
        if (control->focused_at > (best ? best->focused_at : 0) && accepts(control)) {
            best = control;
        }
    }
    return best;
}

coir_control *coir_focus_latest_under(const coir_ui *ui, uint32_t root)
{
    coir_control *best = NULL;
    for (coir_control *control = ui->lists[COIR_CONTROLS_FOCUSED]; control;
         control = control->lists[COIR_CONTROLS_FOCUSED].next) {
        if (control->focused_at > (best ? best->focused_at : 0) && coir_node_alive(control->node) &&
            coir_children_is_under(ui->stage, coir_control_index(control), root)) {
            best = control;
        }
    }
    return best;
}

/* To where the focus was, in the same group, or else only in the same scene. */
static coir_control *nearest(const coir_ui *ui, bool in_group)
{
    const coir_focus_location *from = &ui->focus.place;
    coir_control *best = NULL;
    float least = INFINITY;
    for (coir_control *control = ui->first; control; control = control->next) {
        if (coir_focus_accepts(control)) {
            coir_focus_location place = location_of(control);
            float distance = fabsf(place.center.x - from->center.x) + fabsf(place.center.y - from->center.y);
            if (distance < least && (in_group ? place.group.id == from->group.id : place.scene.id == from->scene.id)) {
                best = control;
                least = distance;
            }
        }
    }
    return best;
}

static coir_control *successor(coir_ui *ui, bool lost, bool in_modal)
{
    /* One that the game asked for while it could not have the focus comes before any neighbour. */
    coir_control *remembered = latest(ui, coir_focus_accepts);
    if (remembered && remembered->focused_at > ui->focus.since) {
        return remembered;
    }
    coir_control *next = lost ? nearest(ui, true) : NULL;
    if (next || remembered) {
        return next ? next : remembered;
    }
    if (in_modal) {
        return coir_navigate_in_order(ui, NULL, false);
    }

    /* When a pause menu closes, the keys belong to the game again, and not to a button on its screen. */
    return lost && !ui->focus.place.in_modal ? nearest(ui, false) : NULL;
}

/* A panel that slides, grows or fades in must end with the focus where the game put it, even if another
 * control had to have it meanwhile. */
static void defer_hidden_focus(coir_ui *ui)
{
    const coir_control *pending = coir_control_of(ui->focus.pending), *last = latest(ui, coir_focus_could_accept);
    if (last && !coir_control_in_view(last) && !(pending && coir_focus_could_accept(pending))) {
        ui->focus.pending = last->node;
    }
}

coir_control *coir_focus_resolve(coir_ui *ui)
{
    coir_focus *focus = &ui->focus;
    coir_node modal = coir_modal_current(ui);
    bool opened = modal.id && modal.id != focus->modal.id;

    /* What looks out of view may only be waiting for its layout. */
    if (focus->control && coir_focus_could_accept(focus->control) && !coir_control_in_view(focus->control)) {
        coir_ui_arrange(ui);
    }
    coir_control *pending = coir_control_of(focus->pending);
    if (pending && coir_focus_accepts(pending)) {
        coir_focus_give(pending);
    }
    if (focus->control && coir_focus_accepts(focus->control)) {
        focus->modal = modal;
        return focus->control;
    }

    bool lost = focus->lost || focus->control;
    if (lost || opened) {
        coir_ui_arrange(ui);
    }
    defer_hidden_focus(ui);
    coir_control *next = successor(ui, lost, opened || (modal.id && lost));

    /* A player who uses a pointer sees no ring, and expects a list to stay where it was left. */
    focus->to_reveal = next && (focus->shows_focus_ring || next->focused_at > focus->since);
    move_to(ui, next);

    /* A modal node is new until it has had a control to give the focus to. */
    if (next || !modal.id) {
        focus->modal = modal;
    }
    return next;
}

void coir_focus_update(coir_ui *ui)
{
    const coir_control *control = coir_focus_resolve(ui);
    if (control) {
        ui->focus.place = location_of(control);
        ask_for_text(ui);
        if (ui->focus.to_reveal) {
            coir_scroll_reveal(control);
        }
    }
    ui->focus.to_reveal = false;
}

void coir_focus_announce(coir_ui *ui)
{
    coir_node now = ui->focus.control ? ui->focus.control->node : (coir_node){0};

    /* A focus that is lost is about to go to a neighbour. */
    if (now.id != ui->focus.announced.id && !ui->focus.lost && !ui->stage->closing) {
        ui->focus.announced = now;
        coir_route(&ui->input->listeners, &(coir_event){.type = COIR_EVENT_FOCUS_CHANGED}, NULL);
    }
}

/* ---- The public calls ---- */

bool coir_ui_set_focus(coir_node control)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_silently(control);
    if (coir_label_watch_at(found, COIR_LABEL_LINK_WATCH)) {
        /* link.c passes it on to the first link, once that shows. */
        coir_ui *ui = coir_ui_need(found.stage);
        if (ui) {
            ui->focus.pending = control;
        }
        return ui != NULL;
    }
    coir_control *record = coir_control_of(control);
    if (!record || !record->kind->interactive) {
        return coir_stage_refuse_type(control, "control that takes input");
    }
    if (coir_scroll_is(record) || (coir_focus_could_accept(record) && !coir_control_in_view(record))) {
        coir_control_arrange_around(record);
    }
    if (coir_focus_accepts(record)) {
        coir_focus_give(record);
    } else {
        record->focused_at = ++record->ui->stamps;
        coir_control_join(record, COIR_CONTROLS_FOCUSED);
        record->ui->focus.pending =
            coir_focus_could_accept(record) && !coir_control_in_view(record) ? control : (coir_node){0};
    }
    return true;
}

bool coir_ui_set_focusable(coir_node node, bool focusable)
{
    COIR_API_CALL;
    coir_control *control = coir_control_need(node);
    if (control) {
        control->unfocusable = !focusable;
        control->ui->dirty = true;
    }
    return control != NULL;
}

bool coir_ui_focusable(coir_node node)
{
    COIR_API_CALL;
    const coir_control *control = coir_control_of(node);
    return control ? !control->unfocusable : coir_stage_find(node).stage != NULL;
}

coir_node coir_director_focus(coir_director *director)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_of(director);
    coir_ui *ui = context ? coir_ui_of(context->stage) : NULL;
    const coir_control *focus = ui ? coir_focus_resolve(ui) : NULL;
    return focus ? focus->node : (coir_node){0};
}

bool coir_director_clear_focus(coir_director *director)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_of(director);
    coir_ui *ui = context ? coir_ui_of(context->stage) : NULL;
    if (ui) {
        coir_focus_clear(ui);
    }
    return context != NULL;
}

/* The lifetime of a control's record. */
#include "modules/ui/control.h"

#include "base/check.h"
#include "base/memory.h"

#include <coir/shape.h>

#include <limits.h>

static void release(coir_lifetime *lifetime)
{
    coir_control *control = COIR_CONTAINER(lifetime, coir_control, lifetime);
    coir_call_fn *cleanup = control->cleanup;
    void *user = control->user;
    if (control->kind->release) {
        control->kind->release(control);
    }
    for (int list = 0; list < COIR_CONTROL_LISTS; list++) {
        coir_control_leave(control, (coir_control_list)list);
    }
    coir_lifetime_unpin(&control->ui->lifetime);
    coir_free(control);
    if (cleanup) {
        COIR_CALLBACK(cleanup(user));
    }
}

void coir_control_join(coir_control *control, coir_control_list list)
{
    coir_control **first = &control->ui->lists[list];
    if (!control->lists[list].link) {
        if (*first) {
            (*first)->lists[list].link = &control->lists[list].next;
        }
        control->lists[list].next = *first;
        control->lists[list].link = first;
        *first = control;
    }
}

void coir_control_leave(coir_control *control, coir_control_list list)
{
    coir_control *next = control->lists[list].next, **link = control->lists[list].link;
    if (link) {
        if (next) {
            next->lists[list].link = link;
        }
        *link = next;
        control->lists[list].link = NULL;
    }
}

static void ended(coir_alarm_listener *ending, uint32_t index)
{
    coir_control *control = COIR_CONTAINER(ending, coir_control, ending);
    coir_ui *ui = control->ui;

    /* An earlier cleanup may have made another control at the same index. */
    if (ui->by_node[index] == control) {
        ui->by_node[index] = NULL;
    }
    *(control->previous ? &control->previous->next : &ui->first) = control->next;
    *(control->next ? &control->next->previous : &ui->last) = control->previous;
    ui->count--;
    ui->interactive_count -= control->kind->interactive;
    coir_modal_unlink(control);
    coir_focus_forget(control);
    ui->hover.front_known &= !control->affects_hover;
    coir_lifetime_unpin(&control->lifetime);
}

static bool make_room(coir_ui *ui, uint32_t index)
{
    /* An edit must not allocate, so when there are more edited nodes than this, every control counts as changed. */
    size_t snapshots = 64 + 2 * (size_t)ui->count;
    if (!COIR_RESERVE(ui->changes.snapshots, ui->changes.capacity, snapshots) ||
        !COIR_RESERVE(ui->by_node, ui->node_capacity, index + 1) ||
        !COIR_RESERVE(ui->queue, ui->queue_capacity, ui->count + 1)) {
        return false;
    }
    while (ui->node_span <= index) {
        ui->by_node[ui->node_span++] = NULL;
    }
    return true;
}

static coir_control *attach(coir_node node, const coir_control_kind *kind)
{
    coir_found found = coir_stage_find(node);
    coir_ui *ui = found.stage ? coir_ui_need(found.stage) : NULL;
    coir_scope scope = ui && make_room(ui, found.index) ? coir_node_scope(node) : (coir_scope){0};
    coir_control *control = scope.id ? coir_alloc(kind->size) : NULL;
    if (!control) {
        return NULL;
    }
    *control = (coir_control){.lifetime = {.pins = 1, .release = release},
                              .ending = {.ended = ended},
                              .kind = kind,
                              .ui = ui,
                              .previous = ui->last,
                              .created_at = ++ui->stamps,
                              .node = node,
                              .affects_hover = kind->interactive || found.stage->props[found.index].child_list};
    if (!coir_alarm_start(scope, &control->ending, found.index).id) {
        coir_free(control);
        return NULL;
    }

    coir_lifetime_pin(&ui->lifetime);
    *(ui->last ? &ui->last->next : &ui->first) = control;
    ui->last = ui->by_node[found.index] = control;
    ui->count++;
    ui->interactive_count += kind->interactive;
    coir_link_set(found.stage, found.index, COIR_LINK_ATTACHED, true);
    coir_changes_watch(ui, found.index);
    coir_control_invalidate(control);
    ui->hover.front_known &= !kind->interactive;
    return control;
}

void *coir_control_begin(coir_node parent, const coir_control_kind *kind, coir_vec2 size)
{
    coir_node node = coir_check_size("the control's size", size) ? coir_node_create(parent) : (coir_node){0};
    if (!node.id) {
        return NULL;
    }
    coir_control *control = attach(node, kind);
    if (!control || !coir_stage_set_kind(coir_stage_find(node), kind->name ? kind->name : kind->noun) ||
        (kind->interactive && !coir_pointer_capture_listen(control))) {
        coir_node_destroy(node);
        return NULL;
    }
    coir_node_set_anchor(node, (coir_vec2){0.5F, 0.5F});
    control->fixed = size;
    coir_theme_update(control);
    return control;
}

coir_node coir_control_finish(coir_control *control, bool complete, void *user, coir_call_fn *cleanup)
{
    if (complete) {
        coir_control_refresh(control);
    }
    if (!complete || control->dirty) {
        coir_node_destroy(control->node);
        return (coir_node){0};
    }
    control->user = user;
    control->cleanup = cleanup;
    return control->node;
}

bool coir_control_add_shape(coir_control *control)
{
    control->parts = coir_node_create(control->node);
    if (control->parts.id && coir_node_set_z(control->parts, INT_MIN)) {
        coir_link_set(control->ui->stage, coir_handle_index(control->parts.id), COIR_LINK_PART, true);
        control->shape = coir_shape_create(control->parts);
    }
    return control->shape.id != 0;
}

coir_control *coir_control_of(coir_node node)
{
    coir_found found = coir_stage_find_silently(node);
    const coir_ui *ui = found.stage ? coir_ui_of(found.stage) : NULL;
    return ui ? coir_control_at(ui, found.index) : NULL;
}

void *coir_control_find(coir_node node, const coir_control_kind *kind)
{
    coir_control *control = coir_control_of(node);
    if (control && control->kind == kind) {
        return control;
    }
    coir_stage_refuse_type(node, kind->noun);
    return NULL;
}

coir_control *coir_control_need(coir_node node)
{
    static const coir_control_kind plain = {.noun = "node", .size = sizeof(coir_control)};
    coir_control *control = coir_control_of(node);
    return control ? control : attach(node, &plain);
}

coir_control *coir_control_above(const coir_control *control)
{
    const coir_link *links = control->ui->stage->links;
    coir_control *above = NULL;
    for (uint32_t i = links[coir_control_index(control)].parent; i && !above; i = links[i].parent) {
        above = coir_control_at(control->ui, i);
    }
    return above;
}

void coir_control_notify(coir_control *control, coir_node_fn *fn)
{
    if (fn) {
        coir_lifetime_pin(&control->lifetime);
        COIR_CALLBACK(fn(control->user, control->node));
        coir_lifetime_unpin(&control->lifetime);
    }
}

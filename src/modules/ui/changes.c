/* Finds which controls a change to the tree affects, so that a frame costs what changed and not what exists.
 *
 * The nodes that controls depend on are watched. The stage reports an edit to one before it is made. The node is copied at
 * the first edit, and compared with that copy when controls are next arranged. */
#include "base/memory.h"
#include "modules/ui/draw.h"
#include "scene/children.h"

/* ---- Invalidation ---- */

static void mark(coir_control *control)
{
    control->needs_measure = control->needs_place = true;
    coir_control_schedule(control);
}

void coir_control_invalidate_container(coir_ui *ui, uint32_t child)
{
    for (coir_control *parent; (parent = coir_control_at(ui, ui->stage->links[child].parent)) && parent->kind->place;
         child = coir_control_index(parent)) {
        if (parent->last_measured &&
            (child == parent->last_measured || !coir_children_behind(ui->stage, parent->last_measured, child))) {
            parent->last_measured = 0;
        }
        mark(parent);
    }
}

void coir_control_invalidate(coir_control *control)
{
    mark(control);
    coir_control_invalidate_container(control->ui, coir_control_index(control));
}

void coir_control_invalidate_under(coir_ui *ui, uint32_t root)
{
    for (uint32_t i = root; i; i = coir_children_walk(ui->stage, root, i, true)) {
        coir_control *control = coir_control_at(ui, i);
        if (control) {
            control->last_measured = 0;
            mark(control);
        }
    }
    coir_control_invalidate_container(ui, root);
}

static void invalidate_hover(coir_ui *ui, uint32_t index)
{
    const coir_control *control = coir_control_at(ui, index);
    if (control ? control->affects_hover : ui->stage->props[index].child_list != 0) {
        ui->hover.front_known = false;
    }
}

/* ---- What the stage reports ---- */

static coir_ui *ui_of(coir_stage_watcher *watcher)
{
    return COIR_CONTAINER(watcher, coir_ui, changes.watcher);
}

static coir_node_snapshot snapshot_of(const coir_stage *stage, uint32_t index)
{
    const coir_node_props *props = &stage->props[index];
    return (coir_node_snapshot){
        coir_stage_handle(stage, index), props->local, props->size, props->anchor, stage->links[index].z, props->flags,
        stage->links[index].flags};
}

static void before_edit(coir_stage_watcher *watcher, uint32_t index)
{
    coir_ui *ui = ui_of(watcher);
    coir_changes *changes = &ui->changes;
    if (ui->stage->props[index].flags & COIR_NODE_EDIT_NOTED) {
        return;
    }
    if (changes->arranging) {
        invalidate_hover(ui, index);
    } else if (changes->count < changes->capacity) {
        coir_props_set_flag(&ui->stage->props[index], COIR_NODE_EDIT_NOTED, true);
        changes->snapshots[changes->count++] = snapshot_of(ui->stage, index);
    } else {
        changes->everything = true;
    }
}

static void child_changed(coir_stage_watcher *watcher, uint32_t child)
{
    coir_ui *ui = ui_of(watcher);
    invalidate_hover(ui, child);
    if (!ui->changes.arranging) {
        coir_control_invalidate_container(ui, child);
    }
}

static bool is_disabled(const coir_ui *ui, uint32_t index)
{
    for (; index; index = ui->stage->links[index].parent) {
        const coir_control *control = coir_control_at(ui, index);
        if (control && control->disabled) {
            return true;
        }
    }
    return false;
}

static void before_move(coir_stage_watcher *watcher, uint32_t index, uint32_t parent)
{
    coir_ui *ui = ui_of(watcher);
    coir_control *control = coir_control_at(ui, index);
    uint32_t old = ui->stage->links[index].parent;
    if (!control && !ui->stage->props[index].child_list) {
        return;
    }
    if (coir_theme_signature(ui, old) != coir_theme_signature(ui, parent) ||
        is_disabled(ui, old) != is_disabled(ui, parent)) {
        coir_control_invalidate_under(ui, index);
    } else if (control) {
        coir_control_invalidate(control);
    }
    invalidate_hover(ui, index);
}

static void before_read(coir_stage_watcher *watcher, uint32_t index)
{
    coir_ui *ui = ui_of(watcher);
    if (ui->changes.arranging) {
        return;
    }
    if (!index) {
        coir_ui_place_deferred(ui);
    }
    for (uint32_t i = index; i; i = ui->stage->links[i].parent) {
        coir_control *control = coir_control_at(ui, i);
        if (!control || !control->kind->measure) {
            continue;
        }
        coir_changes_collect(ui);
        if (control->needs_measure || control->needs_place) {
            /* A list's own size and place do not need its children's, so reading them as it grows stays cheap. */
            coir_control_arrange_except(control, i == index && control->kind->place ? control : NULL);
            for (; coir_control_contained(control); control = coir_control_at(ui, i)) {
                i = ui->stage->links[i].parent;
            }
        }
    }
}

void coir_changes_open(coir_ui *ui)
{
    ui->changes.watcher = (coir_stage_watcher){before_edit, child_changed, before_move, .before_read = before_read};
    ui->stage->watcher = &ui->changes.watcher;
}

void coir_changes_close(coir_ui *ui)
{
    ui->stage->watcher = NULL;
    coir_free(ui->changes.snapshots);
}

/* ---- Comparing ---- */

/* The control that measures itself by this node, or null. */
static coir_control *owner_of_label(const coir_ui *ui, uint32_t index)
{
    const coir_link *links = ui->stage->links;
    coir_control *owner = coir_control_at(ui, links[links[index].parent].parent);
    return owner && owner->label.id == coir_stage_handle(ui->stage, index).id ? owner : NULL;
}

static void compare(coir_ui *ui, const coir_node_snapshot *before)
{
    uint32_t index = coir_handle_index(before->node.id);
    coir_node_snapshot now = snapshot_of(ui->stage, index);
    coir_props_set_flag(&ui->stage->props[index], COIR_NODE_EDIT_NOTED, false);
    unsigned flags = (unsigned)(now.flags ^ before->flags);
    bool resized = !coir_same_vec2(now.size, before->size) || !coir_same_vec2(now.anchor, before->anchor);
    bool moved = (flags & COIR_NODE_HIDDEN) || !coir_same_vec2(now.local.origin, before->local.origin);

    coir_control *control = coir_control_at(ui, index), *sized = control ? control : owner_of_label(ui, index);
    coir_control_schedule(control);
    if (resized && sized) {
        coir_control_invalidate(sized);
    } else if (resized || moved) {
        coir_control_invalidate_container(ui, index);
    }
    if (resized || moved || flags || now.z != before->z || now.link_flags != before->link_flags ||
        !coir_same_vec2(now.local.x, before->local.x) || !coir_same_vec2(now.local.y, before->local.y)) {
        invalidate_hover(ui, index);
    }
}

void coir_changes_collect(coir_ui *ui)
{
    coir_changes *changes = &ui->changes;
    for (uint32_t i = 0; i < changes->count; i++) {
        if (coir_node_alive(changes->snapshots[i].node)) {
            compare(ui, &changes->snapshots[i]);
        }
    }
    changes->count = 0;

    /* An image or a font may have been reloaded or unloaded. */
    if (changes->everything || changes->invalidations != ui->stage->graphics->invalidations) {
        changes->invalidations = ui->stage->graphics->invalidations;
        changes->everything = ui->hover.front_known = false;
        for (coir_control *control = ui->first; control; control = control->next) {
            control->last_measured = 0;
            mark(control);
        }
    }
}

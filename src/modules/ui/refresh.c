/* Keeps a control's size and drawing in sync with its node, its theme and its state. */
#include "base/error.h"
#include "modules/ui/draw.h"
#include "scene/children.h"
#include "scene/space.h"

#include <coir/layout.h>
#include <coir/shape.h>

#include <string.h>

/* Far beyond any screen, and small enough that shapes accept it and sums of it stay finite. */
#define MAX_SIDE 1e8F

static const coir_node_props *props_of(const coir_control *control)
{
    return &control->ui->stage->props[coir_control_index(control)];
}

/* ---- Sizes ---- */

static coir_control *container_of(const coir_control *control)
{
    coir_control *parent = coir_control_at(control->ui, control->ui->stage->links[coir_control_index(control)].parent);
    return parent && parent->kind->place ? parent : NULL;
}

bool coir_control_contained(const coir_control *control)
{
    return container_of(control) != NULL;
}

static void measure(coir_control *control)
{
    /* Trying again in the next frame is all that can be done when out of memory. */
    if (coir_theme_update(control)) {
        control->dirty = true;
        if (!coir_ui_draw_restyle(control, control->label) && coir_error_code() == COIR_ERROR_MEMORY) {
            control->theme_signature = 0;
            control->ui->dirty = control->ui->changes.everything = true;
        }
    }
    if (coir_node_alive(control->label)) {
        coir_changes_watch(control->ui, coir_handle_index(control->label.id));
    }
    control->needs_measure = false;
    control->needs_place = true;

    coir_vec2 size = props_of(control)->size, *fixed = &control->fixed;
    fixed->x = size.x != control->written.x ? size.x : fixed->x;
    fixed->y = size.y != control->written.y ? size.y : fixed->y;
    control->written = size;

    coir_vec2 own = control->kind->measure(control);
    control->natural =
        (coir_vec2){fminf(fixed->x > 0 ? fixed->x : own.x, MAX_SIDE), fminf(fixed->y > 0 ? fixed->y : own.y, MAX_SIDE)};
}

void coir_control_fit(coir_control *control, coir_vec2 stretch)
{
    control->stretch = stretch;
    coir_vec2 least = control->kind->shrinks ? control->fixed : control->natural;
    coir_vec2 size = {stretch.x > 0 ? fmaxf(least.x, stretch.x) : control->natural.x,
                      stretch.y > 0 ? fmaxf(least.y, stretch.y) : control->natural.y};
    if (!coir_same_vec2(size, control->written)) {
        coir_node_set_size(control->node, size);
        control->written = size;
        control->needs_place = true;
        coir_control_schedule(control);
    }
}

/* Adds to the queue a container's children that wait to be measured, or else placed, and returns its new length. */
static uint32_t queue_children(const coir_control *parent, bool to_measure, uint32_t count)
{
    coir_ui *ui = parent->ui;
    uint32_t child = to_measure && parent->last_measured ? coir_children_next(ui->stage, parent->last_measured)
                                                         : coir_children_first(ui->stage, coir_control_index(parent));
    for (; child; child = coir_children_next(ui->stage, child)) {
        coir_control *control = coir_control_at(ui, child);
        if (control && control->kind->measure && (to_measure ? control->needs_measure : control->needs_place)) {
            ui->queue[count++] = control;
        }
    }
    return count;
}

/* Controls are listed level by level, so that one pass back measures children first, and no depth of nesting needs the
 * stack. */
static void measure_all(coir_control *root)
{
    coir_control **queue = root->ui->queue;
    uint32_t count = root->needs_measure;
    queue[0] = root;
    for (uint32_t i = 0; i < count; i++) {
        count = queue[i]->kind->place ? queue_children(queue[i], true, count) : count;
    }
    while (count > 0) {
        measure(queue[--count]);
    }
}

static void place_all(coir_control *root, const coir_control *except)
{
    coir_control **queue = root->ui->queue;
    uint32_t count = root->needs_place;
    queue[0] = root;
    for (uint32_t i = 0; i < count; i++) {
        coir_control *control = queue[i];
        coir_control_fit(control, i > 0 || coir_control_contained(root) ? control->stretch : (coir_vec2){0});
        if (control == except) {
            continue;
        }
        control->needs_place = control->deferred = false;
        if (control->kind->place) {
            control->kind->place(control);
            count = queue_children(control, false, count);
        }
    }
}

static void arrange(coir_control *root, const coir_control *except)
{
    coir_ui *ui = root->ui;
    if (!root->kind->measure) {
        return;
    }
    coir_changes_collect(ui);
    coir_vec2 natural = root->natural, size = root->written;
    ui->changes.arranging = true;
    measure_all(root);
    place_all(root, except);
    ui->changes.arranging = false;
    if (!coir_same_vec2(natural, root->natural) || !coir_same_vec2(size, root->written)) {
        coir_control_invalidate_container(ui, coir_control_index(root));
    }
}

void coir_control_arrange(coir_control *root)
{
    arrange(root, NULL);
}

static coir_control *outermost(coir_control *control)
{
    while (control->kind->measure && container_of(control)) {
        control = container_of(control);
    }
    return control;
}

void coir_control_arrange_around(coir_control *control)
{
    arrange(outermost(control), NULL);
}

void coir_control_arrange_except(coir_control *control, coir_control *content)
{
    arrange(outermost(control), content);
    if (content && content->needs_place) {
        coir_control_invalidate(content);
        content->deferred = control->ui->changes.watcher.defers = control->ui->dirty = true;
    }
}

coir_vec2 coir_layout_size(coir_node control)
{
    COIR_API_CALL;
    coir_control *record = coir_control_of(control);
    if (record) {
        coir_control_arrange_around(record);
    }
    return coir_node_size(control);
}

/* ---- Drawing ---- */

static coir_vec2 middle_of(const coir_node_props *props)
{
    return (coir_vec2){(0.5F - props->anchor.x) * props->size.x, (0.5F - props->anchor.y) * props->size.y};
}

coir_vec2 coir_control_point(const coir_control *control, coir_vec2 world)
{
    coir_transform space;
    coir_vec2 middle = middle_of(props_of(control)), own = middle;
    coir_space_to(control->ui->stage, coir_control_index(control), 0, &space);
    coir_transform_undo(&space, world, &own);
    return (coir_vec2){fminf(fmaxf(own.x - middle.x, -MAX_SIDE), MAX_SIDE),
                       fminf(fmaxf(own.y - middle.y, -MAX_SIDE), MAX_SIDE)};
}

static coir_visual_state visual_state_of(const coir_control *control)
{
    const coir_ui *ui = control->ui;
    const coir_node_props *props = props_of(control);
    coir_visual_state visual = {control->written, props->anchor, props->color, .enabled = coir_control_enabled(control)};
    if (visual.enabled) {
        visual.hovered = ui->hover.node.id == control->node.id;
        visual.pressed = ui->keys.pushed.id == control->node.id ||
                         (control->capture.pressing && (control->capture.inside || control->capture.kept));
        visual.focused = ui->focus.control == control;
        visual.shows_focus_ring = visual.focused && ui->focus.shows_focus_ring;
        visual.crowded = visual.shows_focus_ring && ui->focus.crowded;
    }
    return visual;
}

static bool same_visual_state(const coir_visual_state *a, const coir_visual_state *b)
{
    return coir_same_vec2(a->size, b->size) && coir_same_vec2(a->anchor, b->anchor) &&
           memcmp(&a->tint, &b->tint, sizeof a->tint) == 0 && a->enabled == b->enabled && a->hovered == b->hovered &&
           a->pressed == b->pressed && a->focused == b->focused && a->shows_focus_ring == b->shows_focus_ring &&
           a->crowded == b->crowded;
}

void coir_control_draw(coir_control *control)
{
    /* Its parts are gone if the game has destroyed the node's children. */
    if (!coir_node_alive(control->shape)) {
        control->dirty = false;
        return;
    }
    coir_visual_state visual = visual_state_of(control);
    if (!control->dirty && same_visual_state(&visual, &control->visual)) {
        return;
    }
    control->visual = visual;

    uint32_t errors = coir_error_count();
    coir_node_set_position(control->parts, middle_of(props_of(control)));
    coir_node_set_opacity(control->parts, visual.enabled || !control->kind->interactive ? 1 : 0.4F);
    coir_node_set_color(control->shape, visual.tint);
    coir_shape_clear(control->shape);
    if (coir_node_alive(control->ring)) {
        coir_shape_clear(control->ring);
    }
    control->kind->draw(control);

    control->dirty = coir_error_count() != errors && coir_error_code() == COIR_ERROR_MEMORY;
    control->ui->dirty |= control->dirty;
}

void coir_control_refresh(coir_control *control)
{
    control->dirty = control->needs_measure = true;
    coir_control_schedule(control);
    coir_control_arrange(control);
    coir_control_draw(control);
}

void coir_control_refresh_under(coir_ui *ui, uint32_t root)
{
    ui->dirty = true;
    coir_control_invalidate_under(ui, root);
    for (uint32_t i = root; i; i = coir_children_walk(ui->stage, root, i, true)) {
        coir_control *control = coir_control_at(ui, i);
        if (control) {
            if (i == root || !coir_control_contained(control)) {
                coir_control_arrange(control);
            }
            coir_control_draw(control);
        }
    }
}

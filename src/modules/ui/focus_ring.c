/* The focus ring lies just outside its control, where a neighbour that is close would cover it. It then moves inside.
 *
 * Drawing it on top of the scene would also work, but it would show through clipping, fades and dialogs. */
#include "modules/shape/shape.h"
#include "modules/ui/scroll.h"
#include "scene/children.h"
#include "scene/space.h"

#include <coir/shape.h>

#include <limits.h>

#define WIDTH 2.0F
#define REACH 3.9F /* a little less than the ring's 4 points, so that rounding cannot crowd one that just fits */

/* `reach` is in the world. Any control that takes input counts, so that the last of a row looks like the rest. */
static bool crowds(const coir_control *other, const coir_control *focus, coir_rect reach)
{
    const coir_stage *stage = focus->ui->stage;
    if (other == focus || !other->shape.id || !coir_control_running(other)) {
        return false;
    }
    uint32_t index = coir_control_index(other), own = coir_control_index(focus);
    coir_transform space = coir_space_of_rect(stage, index, 0);
    if (!coir_rect_overlaps(reach, coir_transform_bounds(&space, coir_props_rect(&stage->props[index])))) {
        return false;
    }
    const coir_control *view = coir_scroll_around(other);
    return (!view || coir_scroll_contains(view, focus)) && coir_control_can_take_input(other) &&
           !coir_children_is_under(stage, own, index) && !coir_children_is_under(stage, index, own) &&
           (other->kind->interactive || coir_space_behind(stage, own, index));
}

void coir_focus_ring_update(coir_ui *ui)
{
    coir_focus *focus = &ui->focus;
    const coir_control *control = focus->control;
    if (!control || !focus->shows_focus_ring) {
        focus->crowded_since = 0;
        return;
    }
    uint32_t index = coir_control_index(control);
    coir_transform space = coir_space_of_rect(ui->stage, index, 0);
    coir_rect reach = coir_transform_bounds(&space, coir_grown(coir_props_rect(&ui->stage->props[index]), REACH));

    /* Only a control that has changed can have come near, unless the layout around the focus has moved its members. */
    const coir_control *container = coir_control_above(control);
    bool look_at_all = focus->crowded_since != focus->since;
    for (const coir_control *other = ui->lists[COIR_CONTROLS_SCHEDULED]; other && !look_at_all;
         other = other->lists[COIR_CONTROLS_SCHEDULED].next) {
        look_at_all = other == container;
        focus->crowded = focus->crowded || crowds(other, control, reach);
    }
    if (look_at_all) {
        focus->crowded = false;
        focus->crowded_since = focus->since;
        for (const coir_control *other = ui->first; other && !focus->crowded; other = other->next) {
            focus->crowded = crowds(other, control, reach);
        }
    }
}

/* Null if out of memory. */
static coir_node need_shape_in_front(coir_control *control)
{
    if (!coir_node_alive(control->ring)) {
        control->ring = coir_shape_create(control->node);
        if (control->ring.id) {
            coir_link_set(control->ui->stage, coir_handle_index(control->ring.id), COIR_LINK_PART, true);
            coir_node_set_z(control->ring, INT_MAX);
        }
    }
    return control->ring;
}

void coir_focus_ring_draw(const coir_control *control, coir_rect rect, float radius)
{
    coir_node shape = control->shape;
    if (control->visual.crowded && !coir_scroll_is(control)) {
        shape = need_shape_in_front(coir_control_of(control->node));
        if (!shape.id) {
            return;
        }
        coir_node_set_position(shape, coir_stage_read(control->parts)->local.origin);
        coir_node_set_color(shape, control->visual.tint);
        rect = coir_rect_intersection(rect, coir_centered(control->visual.size));
        radius = fmaxf(radius - 4, 0);
    }
    if (rect.width > 0 && rect.height > 0) {
        coir_figure figure = coir_figure_rect(rect, radius);
        figure.thickness = WIDTH;
        figure.color = control->theme.focus;
        coir_shape_add_figure(shape, figure);
    }
}

/* Whether the player can see a control, or could by scrolling. */
#include "modules/ui/scroll.h"
#include "scene/appearance.h"
#include "scene/space.h"

#define MIN_OPACITY 0.01F
#define MIN_SIDE 1.0F /* in points of the world */

/* Its bounds would not tell, since those of a rotated line have an area. */
static bool is_flat(const coir_transform *space, coir_vec2 size)
{
    float area = fabsf(space->x.x * space->y.y - space->x.y * space->y.x) * size.x * size.y;
    float longest = fmaxf(coir_vec2_length(space->x) * size.x, coir_vec2_length(space->y) * size.y);
    return !(longest >= MIN_SIDE && area >= MIN_SIDE * longest);
}

/* All that a rectangle in a view's content passes over as the view scrolls from end to end. */
static coir_rect swept(coir_rect rect, coir_rect content, coir_rect window)
{
    float left = fmaxf(content.x + content.width - window.x - window.width, 0), right = fmaxf(window.x - content.x, 0);
    float down = fmaxf(content.y + content.height - window.y - window.height, 0), up = fmaxf(window.y - content.y, 0);
    return (coir_rect){rect.x - left, rect.y - down, rect.width + left + right, rect.height + down + up};
}

/* What is left of `rect`, which is at or under `child`, inside a parent that clips. */
static coir_rect clipped(const coir_control *control, coir_rect rect, uint32_t child, uint32_t parent)
{
    const coir_ui *ui = control->ui;
    coir_rect window = coir_node_world_bounds(coir_stage_handle(ui->stage, parent));
    const coir_control *view = coir_control_at(ui, parent);
    coir_node inner = coir_stage_handle(ui->stage, child);
    if (view && coir_scroll_is(view) && view->kind->scroll->can_show) {
        return view->kind->scroll->can_show(view, control) ? window : (coir_rect){0};
    }
    if (view && coir_scroll_is(view) && ((const coir_scroll_view *)view)->content.id == inner.id) {
        rect = swept(rect, coir_node_world_bounds(inner), window);
    }
    return coir_rect_intersection(rect, window);
}

bool coir_control_in_view(const coir_control *control)
{
    const coir_stage *stage = control->ui->stage;
    uint32_t index = coir_control_index(control);
    const coir_node_props *own = &stage->props[index];
    coir_transform space = coir_space_of_rect(stage, index, 0);
    if (is_flat(&space, own->size)) {
        return false;
    }

    coir_rect rect = coir_transform_bounds(&space, coir_props_rect(own));
    float opacity = own->opacity * (float)own->color.a / 255;
    bool escaped = false; /* a node on top is clipped by no ancestor but the root */
    for (uint32_t child = index, parent = stage->links[index].parent; parent;
         child = parent, parent = stage->links[parent].parent) {
        const coir_node_props *props = &stage->props[parent];
        opacity *= props->opacity * (props->kind == COIR_NODE_CANVAS ? (float)props->color.a / 255 : 1);
        escaped |= coir_on_top_rank(stage, child) != 0;
        if ((!escaped || !stage->links[parent].parent) &&
            (props->kind == COIR_NODE_CANVAS || (props->flags & COIR_NODE_CLIPS))) {
            rect = clipped(control, rect, child, parent);
        }
        if (!(rect.width > 0 && rect.height > 0)) {
            return false;
        }
    }
    rect = coir_rect_intersection(rect, stage->visible);
    return opacity >= MIN_OPACITY && rect.width >= MIN_SIDE / 2 && rect.height >= MIN_SIDE / 2;
}

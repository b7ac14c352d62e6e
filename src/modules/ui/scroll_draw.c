/* A scroll view's background and scroll bars. */
#include "modules/ui/scroll.h"

#include <limits.h>

#define INSET 4.0F /* at each end of the track */
#define MIN_LENGTH 24.0F

/* The length of the thumb along a side of the view, and how far it can move. */
static float thumb_length(float side, float range)
{
    return fminf(fmaxf((side - 2 * INSET) * side / (side + range), MIN_LENGTH), side - 2 * INSET);
}

static float thumb_travel(float side, float range)
{
    return side - 2 * INSET - thumb_length(side, range);
}

/* From 0 to 1 on each axis that scrolls. */
static coir_vec2 fractions(const coir_scroll_view *view)
{
    coir_vec2 range = coir_scroll_range(view);
    coir_vec2 offset = coir_vec2_add(view->offset, coir_scroll_vector(view, (float)view->before, 0));
    return (coir_vec2){range.x > 0 ? coir_clamp(offset.x / range.x, 0, 1) : 0,
                       range.y > 0 ? coir_clamp(offset.y / range.y, 0, 1) : 0};
}

bool coir_scroll_bar_grab(coir_scroll_view *view, coir_vec2 point)
{
    coir_vec2 size = view->control.written, range = coir_scroll_range(view);
    if (range.y > 0 && point.x > size.x / 2 - COIR_SCROLL_MARGIN) {
        view->gain = (coir_vec2){0, -range.y / fmaxf(thumb_travel(size.y, range.y), 1)};
    } else if (range.x > 0 && point.y < COIR_SCROLL_MARGIN - size.y / 2) {
        view->gain = (coir_vec2){range.x / fmaxf(thumb_travel(size.x, range.x), 1), 0};
    } else {
        return false;
    }
    view->bar_fraction = coir_scroll_along(view, fractions(view));
    view->bar_gain = coir_scroll_along(view, view->gain) / fmaxf(coir_scroll_along(view, range), 1);
    return true;
}

static void draw_background(coir_scroll_view *view)
{
    coir_control *control = &view->control;
    if (!coir_node_alive(view->backdrop)) {
        view->backdrop = coir_node_create(control->node);
        if (!view->backdrop.id) {
            return;
        }
        coir_link_set(control->ui->stage, coir_handle_index(view->backdrop.id), COIR_LINK_PART, true);
        coir_node_set_z(view->backdrop, INT_MIN);
    }
    coir_node_set_position(view->backdrop, coir_stage_read(control->parts)->local.origin);
    for (int i = 0; i < 9; i++) {
        coir_node sprite = view->background.sprites[i];
        if (sprite.id && coir_node_parent(sprite).id != view->backdrop.id) {
            coir_node_set_parent(sprite, view->backdrop);
        }
    }
    coir_slices_draw_in(control, &view->background, coir_centered(control->visual.size));
}

void coir_scroll_draw_frame(coir_scroll_view *view)
{
    const coir_control *control = &view->control;
    if (view->background.skin.image.id) {
        draw_background(view);
    }
    coir_slices_show(&view->thumb, false);
    coir_slices_show(&view->second_thumb, false);

    /* Inside the edge, since the view clips its own parts too. */
    coir_ui_draw_focus_ring(control, coir_grown(coir_centered(control->visual.size), -4), control->theme.radius - 4);
}

static void draw_thumb(coir_scroll_view *view, bool second, coir_rect rect)
{
    coir_control *control = &view->control;
    const coir_slices *art = &view->thumb;
    if (coir_slices_image_size(control, art->skin.image).x == 0) {
        coir_color shade = {255, 255, 255, view->held ? 255 : 150};
        coir_ui_draw_box(control, rect, 2, coir_color_multiply(control->theme.hint, shade));
        return;
    }
    if (second && coir_slices_hash(control, 0, art) != coir_slices_hash(control, 0, &view->second_thumb)) {
        coir_art copy = {art->skin, art->hovered, art->pressed, art->focused, art->disabled};
        coir_slices_set(control, &view->second_thumb, COIR_PART_KNOB, &copy);
    }
    art = second ? &view->second_thumb : art;
    coir_slices_show(art, true);
    coir_slices_draw_in(control, art, rect);
}

void coir_scroll_draw(coir_control *control)
{
    coir_scroll_view *view = (coir_scroll_view *)control;
    coir_scroll_draw_frame(view);
    coir_vec2 size = control->visual.size, range = coir_scroll_range(view), fraction = fractions(view);
    coir_vec2 image = coir_slices_image_size(control, view->thumb.skin.image);
    float thickness = image.x > 0 ? fminf(image.x, image.y) : 4;
    if (range.y > 0) {
        float length = thumb_length(size.y, range.y), top = size.y / 2 - INSET - thumb_travel(size.y, range.y) * fraction.y;
        draw_thumb(view, false, (coir_rect){size.x / 2 - 3 - thickness, top - length, thickness, length});
    }
    if (range.x > 0) {
        float left = INSET - size.x / 2 + thumb_travel(size.x, range.x) * fraction.x;
        draw_thumb(view, range.y > 0, (coir_rect){left, 3 - size.y / 2, thumb_length(size.x, range.x), thickness});
    }
}

uint64_t coir_scroll_hash(const coir_control *control)
{
    const coir_scroll_view *view = (const coir_scroll_view *)control;
    return coir_slices_hash_if_set(control, coir_slices_hash_if_set(control, 0, &view->background), &view->thumb);
}

coir_slices *coir_scroll_art(coir_control *control, coir_part part)
{
    coir_scroll_view *view = (coir_scroll_view *)control;
    return part == COIR_PART_BACKGROUND ? &view->background : part == COIR_PART_KNOB ? &view->thumb : NULL;
}

/* Page views: scroll views that come to rest only on a page. */
#include "modules/ui/records.h"
#include "modules/ui/scroll.h"
#include "scene/children.h"

#include <coir/list.h>
#include <coir/sprite.h>

#define DOT_RADIUS 4.0F
#define DOT_GAP 8.0F

/* The content. It has no size of its own, since the view stretches it over all the pages. */
typedef struct strip_record {
    coir_control control;
    coir_vec2 largest;
    int count;
} strip_record;

static const coir_control_kind kind, strip_kind;

/* ---- Layout ---- */

static coir_vec2 measure_strip(coir_control *control)
{
    strip_record *strip = (strip_record *)control;
    strip->largest = (coir_vec2){0};
    strip->count = 0;
    for (uint32_t child = coir_layout_next_member(control, 0); child; child = coir_layout_next_member(control, child)) {
        coir_vec2 size = coir_layout_natural_size(control->ui, child);
        strip->largest = (coir_vec2){fmaxf(strip->largest.x, size.x), fmaxf(strip->largest.y, size.y)};
        strip->count++;
    }
    return (coir_vec2){0};
}

static void place_strip(coir_control *control)
{
    const coir_control *owner = coir_control_above(control);
    if (!owner || owner->kind != &kind) {
        return;
    }
    const coir_pages_record *pages = (const coir_pages_record *)owner;
    int page = 0;
    for (uint32_t child = coir_layout_next_member(control, 0); child; child = coir_layout_next_member(control, child)) {
        coir_vec2 corner = coir_scroll_vector(&pages->view, (float)page++ * pages->side, 0);
        coir_layout_put_in_cell(control, child, (coir_rect){corner.x, corner.y, owner->written.x, owner->written.y}, true);
    }
}

static const strip_record *strip_of(const coir_pages_record *pages)
{
    return (const strip_record *)coir_control_of(pages->view.content);
}

static coir_vec2 measure(coir_control *control)
{
    const strip_record *strip = strip_of((coir_pages_record *)control);
    return strip ? strip->largest : (coir_vec2){0};
}

static int nearest_page(const coir_pages_record *pages, int page)
{
    page = page < pages->count ? page : pages->count - 1;
    return page > 0 ? page : 0;
}

static coir_vec2 offset_of_page(const coir_pages_record *pages)
{
    return coir_scroll_vector(&pages->view, (float)pages->page * pages->side, 0);
}

static void place(coir_control *control)
{
    coir_pages_record *pages = (coir_pages_record *)control;
    coir_scroll_view *view = &pages->view;
    const strip_record *strip = strip_of(pages);
    int count = strip ? strip->count : 0;
    float side = coir_scroll_along(view, control->written);
    bool changed = count != pages->count || side != pages->side;
    pages->count = count;
    if (side != pages->side || pages->page != nearest_page(pages, pages->page)) {
        coir_scroll_stop(view);
        pages->page = nearest_page(pages, pages->page);
        pages->reported = nearest_page(pages, pages->reported);
    }
    pages->side = side;
    if (!view->held && !view->released && coir_same_vec2(view->to_go, (coir_vec2){0})) {
        view->offset = offset_of_page(pages);
    }
    control->dirty |= changed;
    coir_scroll_place_content(view, (float)count * side);
}

/* ---- Drawing ---- */

/* The sprite for the next dot. Null if it is new and there is no memory. */
static coir_node next_dot(const coir_pages_record *pages, coir_node dot)
{
    dot = dot.id ? coir_node_next_sibling(dot) : coir_node_first_child(pages->dots);
    return dot.id ? dot : coir_sprite_create(pages->dots, pages->dot.skin.image);
}

static void draw_dot(const coir_pages_record *pages, coir_node sprite, coir_vec2 center, bool current)
{
    const coir_control *control = &pages->view.control;
    if (!sprite.id) {
        coir_color dim = coir_color_multiply(control->theme.hint, (coir_color){255, 255, 255, 150});
        coir_ui_draw_disc(control, center, DOT_RADIUS, current ? control->theme.accent : dim);
        return;
    }
    bool has_current = coir_slices_image_size(control, pages->current_dot.skin.image).x > 0;
    coir_sprite_set_image(sprite, current && has_current ? pages->current_dot.skin.image : pages->dot.skin.image);
    coir_node_set_opacity(sprite, current || has_current ? 1 : 0.4F);
    coir_node_set_color(sprite, control->visual.tint);
    coir_node_set_position(sprite, center);
    coir_node_set_visible(sprite, true);
}

static void draw(coir_control *control)
{
    coir_pages_record *pages = (coir_pages_record *)control;
    coir_scroll_view *view = &pages->view;
    coir_slices_show(&pages->dot, false);
    coir_slices_show(&pages->current_dot, false);
    coir_vec2 size = control->visual.size, image = coir_slices_image_size(control, pages->dot.skin.image);
    coir_vec2 dot = image.x > 0 ? image : (coir_vec2){2 * DOT_RADIUS, 2 * DOT_RADIUS};
    float stride = coir_scroll_along(view, dot) + DOT_GAP;
    float edge = (coir_scroll_across(view, size) - coir_scroll_across(view, dot)) / 2 - DOT_GAP;
    for (coir_node sprite = coir_node_first_child(pages->dots); sprite.id; sprite = coir_node_next_sibling(sprite)) {
        coir_node_set_visible(sprite, false);
    }

    /* When the dots do not fit, a scroll bar takes their place. */
    if (!pages->hide_dots && (float)pages->count * stride > pages->side) {
        coir_scroll_draw(control);
        return;
    }
    coir_scroll_draw_frame(view);
    coir_node sprite = {0};
    for (int i = 0; !pages->hide_dots && pages->count > 1 && i < pages->count; i++) {
        float along = ((float)i - (float)(pages->count - 1) / 2) * stride;
        sprite = image.x > 0 ? next_dot(pages, sprite) : sprite;
        draw_dot(pages, sprite, view->horizontal ? (coir_vec2){along, -edge} : (coir_vec2){edge, -along}, i == pages->page);
    }
}

/* ---- Turning ---- */

static bool can_show(const coir_control *view, const coir_control *control)
{
    const coir_pages_record *pages = (const coir_pages_record *)view;
    const strip_record *strip = strip_of(pages);
    if (!strip) {
        return false;
    }
    int page = 0;
    for (uint32_t child = coir_layout_next_member(&strip->control, 0); child;
         child = coir_layout_next_member(&strip->control, child), page++) {
        if (coir_children_is_under(view->ui->stage, coir_control_index(control), child)) {
            return page == pages->page;
        }
    }
    return true;
}

/* If the focus is in the view, it goes to the new page. `sign` says at which side: the near one, or with 0 as it was. */
static bool turn_to(coir_pages_record *pages, int page, int sign)
{
    coir_scroll_view *view = &pages->view;
    coir_control *control = &view->control;
    coir_vec2 point = {0};
    bool had_focus = coir_paging_find_focus(view, &point) || control->ui->focus.control == control;
    int before = pages->page;
    pages->page = nearest_page(pages, page);
    control->dirty = true;
    coir_scroll_catch_up(control);
    coir_control_arrange_except(control, NULL);
    coir_scroll_by(view, coir_vec2_subtract(offset_of_page(pages), coir_scroll_target(view)));
    if (had_focus && pages->page != before) {
        coir_focus_give_in_place(control);
        float along = sign == 0 ? coir_scroll_along(view, point) : (float)(sign < 0) * pages->side;
        coir_paging_focus_near(view, coir_scroll_vector(view, along, coir_scroll_across(view, point)));
    }
    return pages->page != before;
}

static void settle(coir_scroll_view *view, float velocity)
{
    coir_pages_record *pages = (coir_pages_record *)view;
    float position = pages->side > 0 ? coir_scroll_along(view, view->offset) / pages->side : 0;
    float page = velocity > 0 ? ceilf(position) : velocity < 0 ? floorf(position) : floorf(position + 0.5F);
    turn_to(pages, (int)page, 0);
}

/* A trackpad sends a swipe as many small notches, so those that come while a page still has far to slide are dropped. */
static bool wheel(coir_scroll_view *view, float notches)
{
    coir_pages_record *pages = (coir_pages_record *)view;
    int sign = (notches > 0) - (notches < 0);
    if (nearest_page(pages, pages->page + sign) == pages->page) {
        return false;
    }
    if (!view->held && (fabsf(notches) >= 1 || fabsf(coir_scroll_along(view, view->to_go)) < 1)) {
        pages->notches = (pages->notches * notches > 0 ? pages->notches : 0) + notches;
    }
    if (fabsf(pages->notches) >= 1) {
        pages->notches = 0;
        turn_to(pages, pages->page + sign, 0);
    }
    return true;
}

static bool reveal(coir_scroll_view *view, const coir_control *control)
{
    (void)view, (void)control;
    return true; /* only the current page can have the focus */
}

static bool step(coir_control *control, coir_direction direction)
{
    coir_pages_record *pages = (coir_pages_record *)control;
    int sign = coir_scroll_sign(&pages->view, direction);
    return sign != 0 && !pages->view.held && turn_to(pages, pages->page + sign, sign);
}

/* The page turns when the focus has nowhere further to go on it. */
static bool before_move(coir_control *view, coir_direction direction)
{
    return coir_scroll_sign((coir_scroll_view *)view, direction) != 0 &&
           !coir_scroll_contains(view, coir_navigate_toward(view->ui->focus.control, direction)) && step(view, direction);
}

static void page(coir_scroll_view *view, int sign, bool to_end)
{
    coir_pages_record *pages = (coir_pages_record *)view;
    if (!view->held) {
        turn_to(pages, pages->page + sign * (to_end ? pages->count : 1), 0);
    }
}

static void update(coir_control *control)
{
    coir_pages_record *pages = (coir_pages_record *)control;
    if (pages->reported != pages->page) {
        pages->reported = pages->page;
        coir_control_notify(control, pages->on_change);
    }
}

/* ---- The control ---- */

static uint64_t hash(const coir_control *control)
{
    const coir_pages_record *pages = (const coir_pages_record *)control;
    uint64_t sum = COIR_HASH(coir_scroll_hash(control), 22, pages->page, pages->hide_dots);
    return coir_slices_hash(control, coir_slices_hash(control, sum, &pages->dot), &pages->current_dot);
}

static coir_slices *art_of(coir_control *control, coir_part part)
{
    coir_pages_record *pages = (coir_pages_record *)control;
    return part == COIR_PART_MARK   ? &pages->dot
           : part == COIR_PART_FILL ? &pages->current_dot
                                    : coir_scroll_art(control, part);
}

static const coir_scroll_calls calls = {
    .can_show = can_show, .reveal = reveal, .settle = settle, .wheel = wheel, .before_move = before_move, .page = page};

static const coir_control_kind strip_kind = {.noun = "page view's content",
                                             .name = "group",
                                             .size = sizeof(strip_record),
                                             .measure = measure_strip,
                                             .place = place_strip};

static const coir_control_kind kind = {
    .noun = "page view",
    .name = "pages",
    .size = sizeof(coir_pages_record),
    .measure = measure,
    .place = place,
    .draw = draw,
    .animate = coir_scroll_animate,
    .hash = hash,
    .art = art_of,
    .update = update,
    .scroll = &calls,
    .shrinks = true,
    .interactive = true,
    .step = step,
};

coir_node coir_pages_create(coir_node parent, const coir_pages_desc *desc)
{
    COIR_API_CALL;
    const coir_pages_desc given = desc ? *desc : (coir_pages_desc){0};
    coir_pages_record *pages = coir_control_begin(parent, &kind, given.size);
    if (!pages) {
        return (coir_node){0};
    }
    coir_control *control = &pages->view.control;
    pages->on_change = given.on_change;
    pages->hide_dots = given.hide_dots;
    const coir_control *strip = coir_control_begin(control->node, &strip_kind, (coir_vec2){0});
    if (strip && coir_scroll_open(&pages->view, strip->node, !given.vertical, &given.skin, &(coir_skin){0}) &&
        coir_slices_add(control, &pages->dot, &(coir_skin){.image = given.dot}) &&
        coir_slices_add(control, &pages->current_dot, &(coir_skin){.image = given.current_dot})) {
        pages->dots = coir_node_create(control->parts);
    }
    return coir_control_finish(control, pages->dots.id != 0, given.user, given.cleanup);
}

coir_node coir_pages_content(coir_node pages)
{
    COIR_API_CALL;
    const coir_pages_record *record = coir_control_find(pages, &kind);
    return record ? record->view.content : (coir_node){0};
}

bool coir_pages_set_value(coir_node pages, int page, bool slide)
{
    COIR_API_CALL;
    coir_pages_record *record = coir_control_find(pages, &kind);
    if (!record) {
        return false;
    }
    coir_control *control = &record->view.control;
    coir_control_arrange_around(control);
    turn_to(record, page, 0);
    record->reported = record->page;
    if (!slide) {
        coir_scroll_stop(&record->view);
        coir_control_invalidate(control);
    }
    return true;
}

int coir_pages_value(coir_node pages)
{
    COIR_API_CALL;
    coir_pages_record *record = coir_control_find(pages, &kind);
    if (record) {
        coir_control_arrange_around(&record->view.control);
    }
    return record ? record->page : 0;
}

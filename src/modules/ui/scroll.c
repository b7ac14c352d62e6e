/* Scroll views. Offsets run rightward and downward.
 *
 * Inertia, the wheel and showing the focus are one motion: a distance still to go, of which a fixed fraction is covered
 * in equal times. So it ends at the same place at any frame rate. */
#include "modules/ui/scroll.h"

#include "base/check.h"
#include "scene/appearance.h"
#include "scene/space.h"

#include <coir/layout.h>

#include <limits.h>

#define NOTCH 60.0F        /* points for a notch of the wheel or a press of a key */
#define COAST 0.35F        /* seconds in which a flick's speed falls by a factor of e */
#define SNAP 0.045F        /* the same for the wheel and the focus */
#define MIN_FLICK_SPEED 60 /* points a second */
#define FAR 1e9F           /* the range on a side where there is more content to be made */

static coir_vec2 sum(coir_vec2 a, coir_vec2 b, float times)
{
    return (coir_vec2){a.x + b.x * times, a.y + b.y * times};
}

static coir_vec2 within(const coir_scroll_view *view, coir_vec2 offset)
{
    coir_vec2 low = coir_scroll_vector(view, view->before > 0 ? -FAR : 0, 0);
    coir_vec2 high = sum(view->limit, coir_scroll_vector(view, FAR, 0), view->after > 0 ? 1 : 0);
    return (coir_vec2){coir_clamp(offset.x, low.x, high.x), coir_clamp(offset.y, low.y, high.y)};
}

static void move_to(coir_scroll_view *view, coir_vec2 offset)
{
    offset = within(view, offset);
    if (!coir_same_vec2(offset, view->offset)) {
        view->offset = offset;
        view->control.dirty = view->control.ui->dirty = true;
        if (!view->control.ui->changes.arranging) {
            coir_control_invalidate(&view->control);
        }
    }
}

coir_vec2 coir_scroll_target(const coir_scroll_view *view)
{
    return within(view, sum(view->offset, view->to_go, view->pace == SNAP ? 1 : 0));
}

void coir_scroll_stop(coir_scroll_view *view)
{
    view->released = false;
    view->to_go = (coir_vec2){0};
}

void coir_scroll_hold_focus(const coir_scroll_view *view)
{
    coir_focus *focus = &view->control.ui->focus;
    if (focus->control && coir_control_running(focus->control) && coir_scroll_contains(&view->control, focus->control)) {
        focus->to_reveal = false;
    }
}

coir_vec2 coir_scroll_by(coir_scroll_view *view, coir_vec2 by)
{
    coir_vec2 from = coir_scroll_target(view);
    coir_vec2 target = within(view, sum(from, by, 1));
    view->to_go = sum(target, view->offset, -1);
    view->pace = SNAP;
    view->released = false;
    view->control.animating = view->control.ui->dirty = true;
    coir_control_schedule(&view->control);
    return sum(target, from, -1);
}

/* ---- Size ---- */

static coir_vec2 measure(coir_control *control)
{
    const coir_control *content = coir_control_of(((coir_scroll_view *)control)->content);
    return content ? content->natural : (coir_vec2){0};
}

void coir_scroll_place_content(coir_scroll_view *view, float length)
{
    coir_control *control = &view->control;
    coir_control *content = coir_control_of(view->content);
    if (!content || coir_control_above(content) != control) {
        view->limit = view->offset = (coir_vec2){0};
        return;
    }
    coir_vec2 size = control->written;
    coir_control_fit(content, coir_scroll_vector(view, length, coir_scroll_across(view, size)));

    coir_vec2 limit = {fmaxf(content->written.x - size.x, 0), fmaxf(content->written.y - size.y, 0)};
    control->dirty |= !coir_same_vec2(limit, view->limit);
    view->limit = limit;
    move_to(view, view->offset);

    coir_rect outer = coir_props_rect(coir_stage_read(control->node)),
              inner = coir_props_rect(coir_stage_read(view->content));
    coir_vec2 position = {outer.x - inner.x - view->offset.x,
                          outer.y + outer.height - inner.y - inner.height + view->offset.y};
    if (!coir_same_vec2(position, coir_node_position(view->content))) {
        coir_node_set_position(view->content, position);
    }
}

void coir_scroll_place(coir_control *control)
{
    coir_scroll_place_content((coir_scroll_view *)control, 0);
}

/* ---- Motion ---- */

static float fraction_covered(float dt, float pace)
{
    return 1 - coir_pow(2.7182818F, -dt / pace);
}

static void begin_glide(coir_scroll_view *view)
{
    coir_vec2 velocity = coir_flick_velocity(&view->flick);
    bool flicked = fabsf(velocity.x) + fabsf(velocity.y) > MIN_FLICK_SPEED;
    if (view->control.kind->scroll->settle) {
        view->control.kind->scroll->settle(view, flicked ? coir_scroll_along(view, velocity) : 0);
    } else if (flicked) {
        view->to_go = sum((coir_vec2){0}, velocity, COAST);
        view->pace = COAST;
    }
}

/* Returns whether there may be more to come. */
static bool move_for(coir_scroll_view *view, float seconds)
{
    if (view->held || coir_same_vec2(view->to_go, (coir_vec2){0})) {
        return view->held;
    }
    if (view->pace == COAST && !coir_control_can_take_input(&view->control)) {
        view->to_go = (coir_vec2){0};
        return false;
    }

    coir_vec2 target = sum(view->offset, view->to_go, 1);
    view->to_go = sum(view->to_go, view->to_go, -fraction_covered(seconds, view->pace));
    if (fabsf(view->to_go.x) + fabsf(view->to_go.y) < 0.25F) {
        view->to_go = (coir_vec2){0};
    }
    coir_vec2 next = sum(target, view->to_go, -1);
    move_to(view, next);
    view->to_go = (coir_vec2){view->offset.x == next.x ? view->to_go.x : 0, view->offset.y == next.y ? view->to_go.y : 0};
    return true;
}

bool coir_scroll_animate(coir_control *control, float dt)
{
    coir_scroll_view *view = (coir_scroll_view *)control;
    if (view->held || view->released) {
        coir_flick_end_frame(&view->flick, dt);
    }
    if (view->released) {
        view->released = false;
        begin_glide(view);
    }
    float rest = fmaxf(dt - view->ahead, 0);
    view->ahead = 0;
    return move_for(view, rest);
}

void coir_scroll_catch_up(coir_control *view)
{
    coir_scroll_view *record = (coir_scroll_view *)view;
    const coir_scheduler *clock = view->ui->stage->clocks[COIR_UI_CLOCK].scheduler;
    if (coir_scheduler_firing(clock)) {
        float passed = (float)(coir_scheduler_ticks(clock) - coir_scheduler_began(clock)) / COIR_TICKS_PER_SECOND;
        move_for(record, passed - record->ahead);
        record->ahead = passed;
        view->ui->dirty = true;
        coir_control_schedule(view);
    }
}

bool coir_scroll_overflows(const coir_control *view, bool vertical)
{
    coir_vec2 range = coir_scroll_range((const coir_scroll_view *)view);
    return (vertical ? range.y : range.x) > 0;
}

bool coir_scroll_gliding(const coir_control *view)
{
    const coir_scroll_view *record = (const coir_scroll_view *)view;
    return record->pace == COAST && fabsf(record->to_go.x) + fabsf(record->to_go.y) > MIN_FLICK_SPEED * COAST;
}

bool coir_scroll_begin_drag(coir_control *view, coir_vec2 point, double time)
{
    coir_scroll_view *record = (coir_scroll_view *)view;
    if (record->held) {
        return false;
    }
    record->held = view->dirty = true;
    coir_control_schedule(view);
    record->released = false;
    record->to_go = (coir_vec2){0};
    record->flick = (coir_flick){.pressed_at = time};

    /* The content follows a pointer, unless that is on the indicator, which then does. */
    record->gain = (coir_vec2){-1, 1};
    record->by_indicator = !view->kind->scroll->settle && coir_scroll_bar_grab(record, coir_control_point(view, point));
    return true;
}

void coir_scroll_drag(coir_control *view, coir_vec2 from, coir_vec2 to, double time)
{
    coir_scroll_view *record = (coir_scroll_view *)view;
    coir_vec2 moved = sum(coir_control_point(view, to), coir_control_point(view, from), -1), before = record->offset;
    if (record->by_indicator && view->kind->scroll->seek) {
        record->bar_fraction += coir_scroll_along(record, moved) * record->bar_gain;
        view->kind->scroll->seek(record, coir_clamp(record->bar_fraction, 0, 1));
        return;
    }
    move_to(record, (coir_vec2){before.x + moved.x * record->gain.x, before.y + moved.y * record->gain.y});
    if (!coir_same_vec2(from, to)) {
        coir_flick_add(&record->flick, sum(record->offset, before, -1), time);
    }
}

void coir_scroll_end_drag(coir_control *view, bool glide, double time)
{
    coir_scroll_view *record = (coir_scroll_view *)view;
    record->held = false;
    view->dirty = view->ui->dirty = true;
    coir_control_schedule(view);
    record->flick.released_at = time;
    record->released = glide && !record->by_indicator;
    if (!glide && view->kind->scroll->settle) {
        view->kind->scroll->settle(record, 0);
    }
}

/* How far to go so that `from` to `to` lies in 0 to `side`; if it is too long, so that its start does. */
static float distance_to_reveal(float from, float to, float side)
{
    return fminf(fmaxf(to + COIR_SCROLL_MARGIN - side, 0), from - COIR_SCROLL_MARGIN);
}

void coir_scroll_reveal(const coir_control *control)
{
    const coir_stage *stage = control->ui->stage;
    coir_rect rect = coir_props_rect(coir_stage_read(control->node));
    for (coir_control *above = coir_scroll_around(control); above; control = above, above = coir_scroll_around(above)) {
        coir_scroll_view *view = (coir_scroll_view *)above;
        coir_transform space;
        coir_space_to(stage, coir_control_index(control), coir_control_index(above), &space);
        rect = coir_transform_bounds(&space, rect);

        coir_rect window = coir_props_rect(coir_stage_read(above->node));
        if (above->kind->scroll->reveal && above->kind->scroll->reveal(view, control)) {
            rect = window;
            continue;
        }
        float left = rect.x - window.x, top = window.y + window.height - rect.y - rect.height;
        view->to_go = (coir_vec2){0};
        coir_vec2 by = coir_scroll_by(view, (coir_vec2){distance_to_reveal(left, left + rect.width, window.width),
                                                        distance_to_reveal(top, top + rect.height, window.height)});
        rect.x -= by.x;
        rect.y += by.y;
    }
}

void coir_scroll_reveal_now(const coir_control *control)
{
    coir_ui *ui = control->ui;
    if (coir_scheduler_firing(ui->stage->clocks[COIR_UI_CLOCK].scheduler) && coir_scroll_around(control)) {
        for (coir_control *view = coir_scroll_around(control); view; view = coir_scroll_around(view)) {
            coir_scroll_catch_up(view);
        }
        coir_ui_arrange(ui);
        coir_scroll_reveal(control);
    }
}

bool coir_scroll_step(coir_control *control, coir_direction direction)
{
    static const coir_vec2 strides[] = {[COIR_DIRECTION_UP] = {0, -NOTCH},
                                        [COIR_DIRECTION_DOWN] = {0, NOTCH},
                                        [COIR_DIRECTION_LEFT] = {-NOTCH, 0},
                                        [COIR_DIRECTION_RIGHT] = {NOTCH, 0}};
    coir_scroll_catch_up(control);
    coir_vec2 by = coir_scroll_by((coir_scroll_view *)control, strides[direction]);
    return fabsf(by.x + by.y) > 0.01F;
}

static bool on_wheel(void *user, const coir_event *event)
{
    (void)user;
    coir_scroll_view *view = (coir_scroll_view *)coir_control_of(event->node);
    coir_vec2 range = coir_scroll_range(view);
    if (!coir_control_usable(&view->control) || coir_same_vec2(range, (coir_vec2){0})) {
        return false;
    }

    /* Most mice have one wheel, so it also scrolls a view that only goes sideways. */
    coir_vec2 wheel = event->pointer.wheel;
    coir_vec2 by = range.y > 0 ? (coir_vec2){wheel.x, -wheel.y} : (coir_vec2){wheel.x - wheel.y, 0};
    if (view->control.kind->scroll->wheel) {
        return view->control.kind->scroll->wheel(view, coir_scroll_along(view, by)) || !coir_scroll_around(&view->control);
    }
    by = coir_scroll_by(view, sum((coir_vec2){0}, by, NOTCH));
    return fabsf(by.x) + fabsf(by.y) > 0.01F || !coir_scroll_around(&view->control);
}

/* ---- The control ---- */

static const coir_scroll_calls calls = {0};

static const coir_control_kind kind = {
    .noun = "scroll view",
    .name = "scroll",
    .size = sizeof(coir_scroll_view),
    .measure = measure,
    .place = coir_scroll_place,
    .draw = coir_scroll_draw,
    .animate = coir_scroll_animate,
    .hash = coir_scroll_hash,
    .art = coir_scroll_art,
    .scroll = &calls,
    .interactive = true,
    .step = coir_scroll_step,
};

coir_control *coir_scroll_around(const coir_control *control)
{
    /* A node on top, such as a drop-down's list, is not clipped, so no view has to scroll for it. */
    const coir_stage *stage = control->ui->stage;
    for (uint32_t i = coir_control_index(control); i && !coir_on_top_rank(stage, i);) {
        i = stage->links[i].parent;
        coir_control *above = coir_control_at(control->ui, i);
        if (above && coir_scroll_is(above)) {
            return above;
        }
    }
    return NULL;
}

bool coir_scroll_contains(const coir_control *view, const coir_control *control)
{
    while (control && control != view) {
        control = coir_scroll_around(control);
    }
    return control != NULL;
}

bool coir_scroll_open(coir_scroll_view *view, coir_node content, bool horizontal, const coir_skin *skin,
                      const coir_skin *bar)
{
    coir_control *control = &view->control;
    view->horizontal = horizontal;
    view->content = content;
    coir_node_set_clipping(control->node, true);

    const coir_listener_desc wheel = {COIR_EVENT_POINTER_WHEEL, on_wheel, .priority = INT_MAX};
    return content.id && coir_control_add_shape(control) && coir_node_set_z(control->parts, INT_MAX) &&
           coir_node_listen(control->node, &wheel).id && coir_slices_add(control, &view->background, skin) &&
           coir_slices_add(control, &view->thumb, bar);
}

coir_node coir_scroll_create(coir_node parent, const coir_scroll_desc *desc)
{
    COIR_API_CALL;
    coir_scroll_desc given = desc ? *desc : (coir_scroll_desc){0};
    coir_scroll_view *view = coir_control_begin(parent, &kind, given.size);
    if (!view) {
        return (coir_node){0};
    }
    coir_control *control = &view->control;
    given.content.padding = given.content.padding != 0 ? given.content.padding : COIR_SCROLL_MARGIN;
    coir_node content = (given.horizontal ? coir_row_create : coir_column_create)(control->node, &given.content);
    bool complete = coir_scroll_open(view, content, given.horizontal, &given.skin, &given.bar);
    return coir_control_finish(control, complete, NULL, NULL);
}

coir_node coir_scroll_content(coir_node view)
{
    COIR_API_CALL;
    const coir_scroll_view *record = coir_control_find(view, &kind);
    return record ? record->content : (coir_node){0};
}

bool coir_scroll_set_offset(coir_node view, coir_vec2 offset)
{
    COIR_API_CALL;
    coir_scroll_view *record = coir_control_find(view, &kind);
    if (!record || !coir_check_vec2("the offset", offset)) {
        return false;
    }

    coir_scroll_hold_focus(record);
    coir_scroll_stop(record);
    record->offset = offset;
    record->control.dirty = true;
    coir_control_invalidate(&record->control);
    coir_control_arrange_except(&record->control, coir_control_of(record->content));
    coir_control_draw(&record->control);
    return true;
}

coir_vec2 coir_scroll_offset(coir_node view)
{
    COIR_API_CALL;
    coir_scroll_view *record = coir_control_find(view, &kind);
    if (!record) {
        return (coir_vec2){0};
    }
    coir_control_arrange_except(&record->control, coir_control_of(record->content));
    return record->offset;
}

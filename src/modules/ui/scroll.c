/* Scroll views. Offsets run rightward and downward.
 *
 * Inertia, the wheel and showing the focus are one motion: a distance still to go, of which a fixed fraction is covered
 * in equal times. So it ends at the same place at any frame rate. */
#include "modules/ui/scroll.h"

#include "base/check.h"
#include "modules/ui/draw.h"
#include "modules/ui/flick.h"
#include "scene/space.h"

#include <coir/layout.h>

#include <limits.h>

#define MARGIN 12.0F       /* the default padding, the width of the indicator's hit area, and the room around the focus */
#define NOTCH 60.0F        /* points for a notch of the wheel or a press of a key */
#define COAST 0.35F        /* seconds in which a flick's speed falls by a factor of e */
#define SNAP 0.045F        /* the same for the wheel and the focus */
#define MIN_FLICK_SPEED 60 /* points a second */

typedef struct scroll_record {
    coir_control control;
    coir_node content;
    bool horizontal;
    coir_vec2 offset, limit;
    coir_vec2 to_go;
    float pace;  /* COAST or SNAP */
    float ahead; /* the seconds of this frame that the motion has covered already, because a timer changed it */

    bool held, by_indicator;
    bool released;  /* in this frame, with a glide to come once the frame's length is known */
    coir_vec2 gain; /* from the pointer's movement to the offset's */
    coir_flick flick;
} scroll_record;

static coir_vec2 sum(coir_vec2 a, coir_vec2 b, float times)
{
    return (coir_vec2){a.x + b.x * times, a.y + b.y * times};
}

static coir_vec2 within(const scroll_record *view, coir_vec2 offset)
{
    return (coir_vec2){coir_clamp(offset.x, 0, view->limit.x), coir_clamp(offset.y, 0, view->limit.y)};
}

static void move_to(scroll_record *view, coir_vec2 offset)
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

/* Adds to where it is already going, and returns how much of `by` there was room for. */
static coir_vec2 scroll_by(scroll_record *view, coir_vec2 by)
{
    coir_vec2 from = within(view, sum(view->offset, view->to_go, view->pace == SNAP ? 1 : 0));
    coir_vec2 target = within(view, sum(from, by, 1));
    view->to_go = sum(target, view->offset, -1);
    view->pace = SNAP;
    view->released = false;
    view->control.animating = view->control.ui->dirty = true;
    coir_control_schedule(&view->control);
    return sum(target, from, -1);
}

/* ---- Size and drawing ---- */

static coir_vec2 measure(coir_control *control)
{
    const coir_control *content = coir_control_of(((scroll_record *)control)->content);
    return content ? content->natural : (coir_vec2){0};
}

static void place(coir_control *control)
{
    scroll_record *view = (scroll_record *)control;
    coir_control *content = coir_control_of(view->content);
    if (!content || coir_control_above(content) != control) {
        view->limit = view->offset = (coir_vec2){0};
        return;
    }
    coir_vec2 size = control->written;
    coir_control_fit(content, view->horizontal ? (coir_vec2){0, size.y} : (coir_vec2){size.x, 0});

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

/* The length of the indicator along a side of the view, and how far it can move. */
static float thumb_length(float side, float limit)
{
    return fminf(fmaxf((side - 8) * side / (side + limit), 24), side - 8);
}

static float thumb_travel(float side, float limit)
{
    return side - 8 - thumb_length(side, limit);
}

static void draw(coir_control *control)
{
    const scroll_record *view = (scroll_record *)control;
    coir_vec2 size = control->visual.size;
    coir_color color = coir_color_multiply(control->theme.hint, (coir_color){255, 255, 255, view->held ? 255 : 150});
    if (view->limit.y > 0) {
        float length = thumb_length(size.y, view->limit.y);
        float top = size.y / 2 - 4 - thumb_travel(size.y, view->limit.y) * view->offset.y / view->limit.y;
        coir_ui_draw_box(control, (coir_rect){size.x / 2 - 7, top - length, 4, length}, 2, color);
    }
    if (view->limit.x > 0) {
        float left = 4 - size.x / 2 + thumb_travel(size.x, view->limit.x) * view->offset.x / view->limit.x;
        coir_ui_draw_box(control, (coir_rect){left, 3 - size.y / 2, thumb_length(size.x, view->limit.x), 4}, 2, color);
    }

    /* Inside the edge, since the view clips its own parts too. */
    coir_ui_draw_focus_ring(control, coir_grown(coir_centered(size), -4), control->theme.radius - 4);
}

/* ---- Motion ---- */

static float fraction_covered(float dt, float pace)
{
    return 1 - coir_pow(2.7182818F, -dt / pace);
}

static void begin_glide(scroll_record *view)
{
    coir_vec2 velocity = coir_flick_velocity(&view->flick);
    if (fabsf(velocity.x) + fabsf(velocity.y) > MIN_FLICK_SPEED) {
        view->to_go = sum((coir_vec2){0}, velocity, COAST);
        view->pace = COAST;
    }
}

/* Returns whether there may be more to come. */
static bool move_for(scroll_record *view, float seconds)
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

static bool animate(coir_control *control, float dt)
{
    scroll_record *view = (scroll_record *)control;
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

/* Inside a timer, brings the motion up to that moment, so that a change to it begins there. */
static void catch_up(coir_control *view)
{
    scroll_record *record = (scroll_record *)view;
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
    coir_vec2 limit = ((const scroll_record *)view)->limit;
    return (vertical ? limit.y : limit.x) > 0;
}

bool coir_scroll_gliding(const coir_control *view)
{
    const scroll_record *record = (const scroll_record *)view;
    return record->pace == COAST && fabsf(record->to_go.x) + fabsf(record->to_go.y) > MIN_FLICK_SPEED * COAST;
}

bool coir_scroll_begin_drag(coir_control *view, coir_vec2 point, double time)
{
    scroll_record *record = (scroll_record *)view;
    if (record->held) {
        return false;
    }
    record->held = view->dirty = true;
    coir_control_schedule(view);
    record->released = false;
    record->to_go = (coir_vec2){0};
    record->flick = (coir_flick){.pressed_at = time};

    /* The content follows a pointer, unless that is on the indicator, which then does. */
    coir_vec2 own = coir_control_point(view, point), size = view->written, limit = record->limit;
    record->by_indicator = true;
    if (limit.y > 0 && own.x > size.x / 2 - MARGIN) {
        record->gain = (coir_vec2){0, -limit.y / fmaxf(thumb_travel(size.y, limit.y), 1)};
    } else if (limit.x > 0 && own.y < MARGIN - size.y / 2) {
        record->gain = (coir_vec2){limit.x / fmaxf(thumb_travel(size.x, limit.x), 1), 0};
    } else {
        record->gain = (coir_vec2){-1, 1};
        record->by_indicator = false;
    }
    return true;
}

void coir_scroll_drag(coir_control *view, coir_vec2 from, coir_vec2 to, double time)
{
    scroll_record *record = (scroll_record *)view;
    coir_vec2 moved = sum(coir_control_point(view, to), coir_control_point(view, from), -1), before = record->offset;
    move_to(record, (coir_vec2){before.x + moved.x * record->gain.x, before.y + moved.y * record->gain.y});
    if (!coir_same_vec2(from, to)) {
        coir_flick_add(&record->flick, sum(record->offset, before, -1), time);
    }
}

void coir_scroll_end_drag(coir_control *view, bool glide, double time)
{
    scroll_record *record = (scroll_record *)view;
    record->held = false;
    view->dirty = view->ui->dirty = true;
    coir_control_schedule(view);
    record->flick.released_at = time;
    record->released = glide && !record->by_indicator;
}

/* How far to go so that `from` to `to` lies in 0 to `side`; if it is too long, so that its start does. */
static float distance_to_reveal(float from, float to, float side)
{
    return fminf(fmaxf(to + MARGIN - side, 0), from - MARGIN);
}

void coir_scroll_reveal(const coir_control *control)
{
    const coir_stage *stage = control->ui->stage;
    coir_rect rect = coir_props_rect(coir_stage_read(control->node));
    for (coir_control *above = coir_scroll_around(control); above; control = above, above = coir_scroll_around(above)) {
        scroll_record *view = (scroll_record *)above;
        coir_transform space;
        coir_space_to(stage, coir_control_index(control), coir_control_index(above), &space);
        rect = coir_transform_bounds(&space, rect);

        coir_rect window = coir_props_rect(coir_stage_read(above->node));
        float left = rect.x - window.x, top = window.y + window.height - rect.y - rect.height;
        view->to_go = (coir_vec2){0};
        coir_vec2 by = scroll_by(view, (coir_vec2){distance_to_reveal(left, left + rect.width, window.width),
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
            catch_up(view);
        }
        coir_ui_arrange(ui);
        coir_scroll_reveal(control);
    }
}

static bool step(coir_control *control, coir_direction direction)
{
    static const coir_vec2 strides[] = {[COIR_DIRECTION_UP] = {0, -NOTCH},
                                        [COIR_DIRECTION_DOWN] = {0, NOTCH},
                                        [COIR_DIRECTION_LEFT] = {-NOTCH, 0},
                                        [COIR_DIRECTION_RIGHT] = {NOTCH, 0}};
    catch_up(control);
    coir_vec2 by = scroll_by((scroll_record *)control, strides[direction]);
    return fabsf(by.x + by.y) > 0.01F;
}

static bool on_wheel(void *user, const coir_event *event)
{
    (void)user;
    scroll_record *view = (scroll_record *)coir_control_of(event->node);
    if (!coir_control_usable(&view->control) || coir_same_vec2(view->limit, (coir_vec2){0})) {
        return false;
    }

    /* Most mice have one wheel, so it also scrolls a view that only goes sideways. */
    coir_vec2 wheel = event->pointer.wheel;
    coir_vec2 by = view->limit.y > 0 ? (coir_vec2){wheel.x, -wheel.y} : (coir_vec2){wheel.x - wheel.y, 0};
    by = scroll_by(view, sum((coir_vec2){0}, by, NOTCH));
    return fabsf(by.x) + fabsf(by.y) > 0.01F || !coir_scroll_around(&view->control);
}

/* ---- The control ---- */

static const coir_control_kind kind = {
    .noun = "scroll view",
    .size = sizeof(scroll_record),
    .measure = measure,
    .place = place,
    .draw = draw,
    .animate = animate,
    .interactive = true,
    .step = step,
};

bool coir_scroll_is(const coir_control *control)
{
    return control->kind == &kind;
}

coir_control *coir_scroll_around(const coir_control *control)
{
    coir_control *above = coir_control_above(control);
    while (above && !coir_scroll_is(above)) {
        above = coir_control_above(above);
    }
    return above;
}

bool coir_scroll_contains(const coir_control *view, const coir_control *control)
{
    while (control && control != view) {
        control = coir_scroll_around(control);
    }
    return control != NULL;
}

coir_node coir_scroll_create(coir_node parent, const coir_scroll_desc *desc)
{
    COIR_API_CALL;
    coir_scroll_desc given = desc ? *desc : (coir_scroll_desc){0};
    scroll_record *view = coir_control_begin(parent, &kind, given.size);
    if (!view) {
        return (coir_node){0};
    }
    coir_control *control = &view->control;
    given.content.padding = given.content.padding != 0 ? given.content.padding : MARGIN;
    view->horizontal = given.horizontal;
    view->content = (given.horizontal ? coir_row_create : coir_column_create)(control->node, &given.content);
    coir_node_set_clipping(control->node, true);

    const coir_listener_desc wheel = {COIR_EVENT_POINTER_WHEEL, on_wheel, .priority = INT_MAX};
    bool complete = view->content.id && coir_control_add_shape(control) && coir_node_set_z(control->parts, INT_MAX) &&
                    coir_node_listen(control->node, &wheel).id;
    return coir_control_finish(control, complete, NULL, NULL);
}

coir_node coir_scroll_content(coir_node view)
{
    COIR_API_CALL;
    const scroll_record *record = coir_control_find(view, &kind);
    return record ? record->content : (coir_node){0};
}

bool coir_scroll_set_offset(coir_node view, coir_vec2 offset)
{
    COIR_API_CALL;
    scroll_record *record = coir_control_find(view, &kind);
    if (!record || !coir_check_vec2("the offset", offset)) {
        return false;
    }

    /* This overrides a move of the focus, such as by the click that called it. */
    coir_focus *focus = &record->control.ui->focus;
    if (focus->control && coir_control_running(focus->control) && coir_scroll_contains(&record->control, focus->control)) {
        focus->to_reveal = false;
    }
    record->offset = offset;
    record->released = false;
    record->to_go = (coir_vec2){0};
    record->control.dirty = true;
    coir_control_invalidate(&record->control);
    coir_control_arrange_except(&record->control, coir_control_of(record->content));
    coir_control_draw(&record->control);
    return true;
}

coir_vec2 coir_scroll_offset(coir_node view)
{
    COIR_API_CALL;
    scroll_record *record = coir_control_find(view, &kind);
    if (!record) {
        return (coir_vec2){0};
    }
    coir_control_arrange_except(&record->control, coir_control_of(record->content));
    return record->offset;
}

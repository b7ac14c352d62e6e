/* What scroll views, lists and page views share, and what pointers and the focus need from them. Offsets run rightward and
 * downward. Points are in the world. */
#pragma once

#include "modules/ui/draw.h"
#include "modules/ui/flick.h"

/* The default padding, the width of the scroll bar's hit area, and the room around the focus. */
#define COIR_SCROLL_MARGIN 12.0F

typedef struct coir_scroll_view {
    coir_control control;
    coir_node content;
    bool horizontal;
    coir_vec2 offset, limit;

    /* A list's content is only the rows in view. These estimate the length of the rest, and are 0 where there is none.
     * On a side that has more, the offset may pass 0 or the limit until the list has made those rows. */
    double before, after;

    coir_vec2 to_go;
    float pace;  /* the seconds in which `to_go` falls by a factor of e */
    float ahead; /* the seconds of this frame that the motion has covered already, because a timer changed it */

    bool held, by_indicator;
    bool released;  /* in this frame, with a glide to come once the frame's length is known */
    coir_vec2 gain; /* from the pointer's movement to the offset's */
    coir_flick flick;

    float bar_fraction, bar_gain; /* the same for a view that has `seek`, in fractions of its whole range */

    coir_slices thumb, second_thumb; /* the second is a copy, for a view that scrolls both ways */
    coir_slices background;
    coir_node backdrop; /* has the background's sprites, since `parts` is in front of the content */
} coir_scroll_view;

/* What a list or a page view does in its own way. Any may be null. */
typedef struct coir_scroll_calls {
    /* Whether a control in the view counts as in view, wherever it is now. */
    bool (*can_show)(const coir_control *view, const coir_control *control);

    /* Whether a control in the view stands for an item that the game has removed, and waits for the next update. */
    bool (*is_removed)(const coir_control *view, const coir_control *control);

    /* Whether Tab may move to a control in the view. `from` may be null. */
    bool (*is_tab_stop)(const coir_control *view, const coir_control *control, const coir_control *from);

    /* Returns true if the view need not scroll in the usual way to show the control. */
    bool (*reveal)(coir_scroll_view *view, const coir_control *control);

    /* The scroll bar has been dragged to a fraction of the range. */
    void (*seek)(coir_scroll_view *view, float fraction);

    /* A drag has ended, with this velocity along the view. A view that has this does not glide. */
    void (*settle)(coir_scroll_view *view, float velocity);

    /* Returns whether it used the notches. */
    bool (*wheel)(coir_scroll_view *view, float notches);

    /* The rest may call back, and the caller pins the view. The first is for coir_navigate_prepare. */
    bool (*before_move)(coir_control *view, coir_direction direction);

    /* Goes a page forward (1) or back (-1), or all the way, with the focus if that is in the view. */
    void (*page)(coir_scroll_view *view, int sign, bool to_end);
} coir_scroll_calls;

static inline bool coir_scroll_is(const coir_control *control)
{
    return control->kind->scroll != NULL;
}

static inline float coir_scroll_along(const coir_scroll_view *view, coir_vec2 v)
{
    return view->horizontal ? v.x : v.y;
}

static inline float coir_scroll_across(const coir_scroll_view *view, coir_vec2 v)
{
    return view->horizontal ? v.y : v.x;
}

static inline coir_vec2 coir_scroll_vector(const coir_scroll_view *view, float along, float across)
{
    return view->horizontal ? (coir_vec2){along, across} : (coir_vec2){across, along};
}

/* 1 for a direction that goes forward along the view, -1 for back, and 0 for any other. */
static inline int coir_scroll_sign(const coir_scroll_view *view, coir_direction direction)
{
    return view->horizontal ? (direction == COIR_DIRECTION_RIGHT) - (direction == COIR_DIRECTION_LEFT)
                            : (direction == COIR_DIRECTION_DOWN) - (direction == COIR_DIRECTION_UP);
}

/* How far it can scroll from end to end, counting the rows that a list has not made. */
static inline coir_vec2 coir_scroll_range(const coir_scroll_view *view)
{
    return coir_vec2_add(view->limit, coir_scroll_vector(view, (float)(view->before + view->after), 0));
}

/* ---- scroll.c ---- */

/* Makes a new control a view of `content`, which is its child, or null if that could not be made. */
bool coir_scroll_open(coir_scroll_view *view, coir_node content, bool horizontal, const coir_skin *skin,
                      const coir_skin *bar);

/* For a kind's table. */
void coir_scroll_place(coir_control *control);
bool coir_scroll_animate(coir_control *control, float dt);
bool coir_scroll_step(coir_control *control, coir_direction direction);

/* As coir_scroll_place, with the content stretched to at least this length. */
void coir_scroll_place_content(coir_scroll_view *view, float length);

/* The offset that the wheel or the focus is taking it to, or else the one that it has. */
coir_vec2 coir_scroll_target(const coir_scroll_view *view);

/* Adds to that, and returns how much of `by` there was room for. */
coir_vec2 coir_scroll_by(coir_scroll_view *view, coir_vec2 by);
void coir_scroll_stop(coir_scroll_view *view);

/* The game has said where to scroll. That overrides a move of the focus, such as by the click that called it. */
void coir_scroll_hold_focus(const coir_scroll_view *view);

/* Inside a timer, brings the motion up to that moment, so that a change to it begins there. */
void coir_scroll_catch_up(coir_control *view);

/* The nearest view above a control, or null. */
coir_control *coir_scroll_around(const coir_control *control);

/* Whether a control, which may be null, is the view or is in it. */
bool coir_scroll_contains(const coir_control *view, const coir_control *control);

/* Whether the view has more content than it shows, on that axis. */
bool coir_scroll_overflows(const coir_control *view, bool vertical);

/* Whether it is gliding so fast that a touch is meant to stop it. */
bool coir_scroll_gliding(const coir_control *view);

/* A drag. Beginning one fails if another pointer is dragging. Ending one may leave it gliding. */
bool coir_scroll_begin_drag(coir_control *view, coir_vec2 point, double time);
void coir_scroll_drag(coir_control *view, coir_vec2 from, coir_vec2 to, double time);
void coir_scroll_end_drag(coir_control *view, bool glide, double time);

/* Starts every view around a control on its way to showing it. */
void coir_scroll_reveal(const coir_control *control);

/* Inside a timer, begins that at the timer's moment. Otherwise it does nothing. */
void coir_scroll_reveal_now(const coir_control *control);

/* ---- scroll_draw.c ---- */

/* If a point, from the view's middle, is on a scroll bar, sets the gains for dragging that and returns true. */
bool coir_scroll_bar_grab(coir_scroll_view *view, coir_vec2 point);

/* For a kind's table. */
void coir_scroll_draw(coir_control *control);
uint64_t coir_scroll_hash(const coir_control *control);
coir_slices *coir_scroll_art(coir_control *control, coir_part part);

/* The same as coir_scroll_draw, with no scroll bars. */
void coir_scroll_draw_frame(coir_scroll_view *view);

/* ---- paging.c ---- */

/* How far Page Down scrolls a view with this side. */
float coir_paging_distance(float side);

/* The centre of the focused control, rightward and downward from the view's top left, once the view is at its target.
 * False if the focus is not on a control in the view. */
bool coir_paging_find_focus(const coir_scroll_view *view, coir_vec2 *center);

/* Gives the focus to the control that will be in view and nearest to such a point, if there is one. */
void coir_paging_focus_near(const coir_scroll_view *view, coir_vec2 point);

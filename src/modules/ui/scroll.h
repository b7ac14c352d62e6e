/* What pointers and the focus need from scroll views. Points are in the world. */
#pragma once

#include "modules/ui/control.h"

bool coir_scroll_is(const coir_control *control);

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

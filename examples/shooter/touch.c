/* What a phone needs: controls that are large enough for a finger. */
#include "app.h"

#include <math.h>

/* In CSS pixels. */
#define PHONE_WIDTH 390.0F
#define FINGER_WIDTH 44.0F

/* The number of pixels does not say how large a screen is, so any screen is taken for a phone of the same shape. */
float touch_size(void)
{
    coir_view view = coir_director_view(app.director);
    float shorter_side = fminf((float)view.frame_width, (float)view.frame_height) / view.scale.y;
    return ceilf(shorter_side * FINGER_WIDTH / PHONE_WIDTH);
}

/* Calls `fn` now, and again before each frame is drawn. */
coir_node keep_laid_out(coir_node node, coir_event_fn *fn, void *user)
{
    fn(user, &(coir_event){.node = node});
    coir_node_on(node, COIR_EVENT_BEFORE_DRAW, fn, user);
    return node;
}

static bool fit_height(void *user, const coir_event *event)
{
    (void)user;
    return coir_node_set_size(event->node, (coir_vec2){coir_node_size(event->node).x, touch_size()});
}

coir_node touchable(coir_node control)
{
    return keep_laid_out(control, fit_height, NULL);
}

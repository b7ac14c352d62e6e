/* What a phone needs: controls that are large enough for a finger, and help that speaks of touch. */
#include "app.h"

#include <math.h>

/* In CSS pixels. */
#define PHONE_WIDTH 390.0F
#define FINGER_WIDTH 44.0F

static bool note_device(void *user, const coir_event *event)
{
    (void)user;
    app.device = event->type == COIR_EVENT_POINTER_DOWN && event->pointer.id != 0 ? DEVICE_TOUCH : DEVICE_OTHER;
    return false;
}

void touch_listen(void)
{
    static const coir_event_type types[] = {COIR_EVENT_POINTER_DOWN, COIR_EVENT_POINTER_HOVER, COIR_EVENT_KEY_DOWN,
                                            COIR_EVENT_GAMEPAD_DOWN};
    for (int i = 0; i < COUNT(types); i++) {
        coir_director_listen(app.director,
                             &(coir_listener_desc){.type = types[i], .fn = note_device, .priority = BEFORE_CONTROLS});
    }
}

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

const char *help_text(void)
{
    static const char *const texts[] = {
        [DEVICE_UNKNOWN] = "Fly: a finger, the mouse, arrows or a stick\n"
                           "Slow time: the stopwatch, or Space\n"
                           "Pause: the top right button, or Escape",
        [DEVICE_TOUCH] = "Drag anywhere to fly\n"
                         "Tap the stopwatch to slow time\n"
                         "Tap the top right button to pause",
        [DEVICE_OTHER] = "Fly: the mouse, arrows or a stick\n"
                         "Slow time: Space, a click or button A\n"
                         "Pause: Escape, a right click or Start",
    };
    return texts[app.device];
}

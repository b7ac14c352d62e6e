/* Turns the bindings, the mouse and fingers into the plane's movement. The last one used is in charge. */
#include "flight.h"

#define SPEED 330.0F
#define POINTER_SPEED 1100.0F

static bool follow_mouse(pilot *me, const coir_event *event)
{
    me->target = event->pointer.position;
    me->following = true;
    return true;
}

static bool hover(void *user, const coir_event *event)
{
    return follow_mouse(&((flight *)user)->pilot, event);
}

/* Handling the down captures the pointer, so that its moves come here. */
static bool press(void *user, const coir_event *event)
{
    flight *game = user;
    if (event->pointer.id != 0) {
        game->pilot.target = pilot_position(game);
    }
    return true;
}

static coir_vec2 keep_on_screen(coir_vec2 point)
{
    return (coir_vec2){coir_clamp(point.x, 20, WIDTH - 20), coir_clamp(point.y, 30, HEIGHT - 70)};
}

/* A finger drags the plane from anywhere, so that it need not cover it. */
static bool drag(void *user, const coir_event *event)
{
    pilot *me = &((flight *)user)->pilot;
    if (event->pointer.id == 0) {
        return follow_mouse(me, event);
    }
    me->target = keep_on_screen(coir_vec2_add(me->target, coir_vec2_scale(event->pointer.delta, 1.25F)));
    me->following = true;
    return true;
}

/* A layer with no size gets pointer events from the whole view. */
void steering_listen(flight *game)
{
    coir_node_on(game->pilot.layer, COIR_EVENT_POINTER_HOVER, hover, game);
    coir_node_on(game->pilot.layer, COIR_EVENT_POINTER_DOWN, press, game);
    coir_node_on(game->pilot.layer, COIR_EVENT_POINTER_MOVE, drag, game);
}

static coir_vec2 at_most(coir_vec2 v, float length)
{
    return coir_vec2_length(v) > length ? coir_vec2_scale(coir_vec2_normalize(v), length) : v;
}

coir_vec2 steering_step(flight *game, float dt)
{
    pilot *me = &game->pilot;
    coir_vec2 way = coir_binding_direction(app.director, 0, "Fly"), position = pilot_position(game);

    me->following = me->following && coir_vec2_length(way) == 0;
    coir_vec2 step = me->following ? at_most(coir_vec2_subtract(me->target, position), POINTER_SPEED * dt)
                                   : coir_vec2_scale(way, SPEED * dt);
    return coir_vec2_subtract(keep_on_screen(coir_vec2_add(position, step)), position);
}

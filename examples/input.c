/* Input: dragging with listeners, steering by polling, and an event of the game's own. */
#include "example.h"

static coir_director *game;
static coir_node ship;

/* Handling the down captures the pointer: this node gets the moves, then an up or a cancel. */
static bool grab(void *user, const coir_event *event)
{
    (void)user;
    coir_node_set_parent(event->node, coir_node_parent(event->node)); /* to the front */
    coir_node_set_opacity(event->node, 0.7F);
    return true;
}

static bool drag(void *user, const coir_event *event)
{
    (void)user;
    coir_vec2 position = coir_node_position(event->node);
    place(event->node, position.x + event->pointer.delta.x, position.y + event->pointer.delta.y);
    return true;
}

static bool drop(void *user, const coir_event *event)
{
    (void)user;
    return coir_node_set_opacity(event->node, 1);
}

static bool twist(void *user, const coir_event *event)
{
    (void)user;
    return coir_node_set_rotation(event->node, coir_node_rotation(event->node) + 15 * event->pointer.wheel.y);
}

/* Returning false lets the other cards get it too. */
static bool jump(void *user, const coir_event *event)
{
    (void)user;
    coir_action_jump_by(coir_action_create(event->node), 0.4, (coir_vec2){0, 0}, 50, 1);
    return false;
}

static void add_card(coir_node scene, float x, coir_color color)
{
    coir_node card = place(coir_rect_create(scene, (coir_vec2){130, 170}, color), x, 380);
    coir_node_on(card, COIR_EVENT_POINTER_DOWN, grab, NULL);
    coir_node_on(card, COIR_EVENT_POINTER_MOVE, drag, NULL);
    coir_node_on(card, COIR_EVENT_POINTER_UP, drop, NULL);
    coir_node_on(card, COIR_EVENT_POINTER_CANCEL, drop, NULL);
    coir_node_on(card, COIR_EVENT_POINTER_WHEEL, twist, NULL);
    coir_node_listen(card, &(coir_listener_desc){.type = COIR_EVENT_CUSTOM, .name = "boo", .fn = jump});
}

static void steer(void *user, float dt)
{
    (void)user;
    float keys = (float)(coir_key_down(game, COIR_KEY_RIGHT) - coir_key_down(game, COIR_KEY_LEFT));
    float way = keys + coir_gamepad_axis(game, 0, COIR_AXIS_LEFT_X);
    place(ship, coir_node_position(ship).x + 400 * way * dt, 180);
    coir_node_set_rotation(ship, 15 * way);

    if (coir_key_pressed(game, COIR_KEY_SPACE) || coir_gamepad_pressed(game, 0, COIR_GAMEPAD_SOUTH)) {
        coir_director_emit(game, "boo", NULL);
    }
}

static bool say_boo(void *user, const coir_event *event)
{
    (void)user, (void)event;
    return coir_director_emit(game, "boo", NULL);
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game = director;
    coir_node scene = coir_scene_create(director);
    add_card(scene, 300, CORAL);
    add_card(scene, 480, AMBER);
    add_card(scene, 660, SKY);
    ship = place(coir_sprite_create(scene, coir_image_load(director, "ship.png")), 480, 180);
    coir_each_frame(coir_node_scope(ship), steer, NULL);
    coir_node_on(ship, COIR_EVENT_POINTER_DOWN, say_boo, NULL);
    add_help(director, scene,
             "Drag a card, or tap the ship to say boo. With a mouse, the wheel turns a card. With a keyboard or a gamepad, "
             "steer, and press Space or A.");
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Input", .background = NIGHT, .start = start};
}

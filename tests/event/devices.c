/* From SDL's events to what a game polls, with a virtual gamepad and no display. */
#include "app/devices.h"

#include "support/game.h"

static struct {
    coir_devices devices;
    SDL_Window *window;
    SDL_Joystick *pad;
} rig;

static void handle(coir_director *director, const SDL_Event *event)
{
    coir_event translated = {0};
    if (coir_devices_translate(&rig.devices, director, rig.window, event, &translated)) {
        assert_true(coir_director_send(director, &translated));
    }
}

/* One turn of the app's loop. */
static void turn(coir_director *director)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        handle(director, &event);
    }
    coir_devices_catch_up(&rig.devices, director, rig.window);
    run_frames(director, 1);
}

static int set_up(void **state)
{
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x1234/0x5678");

    /* Under Wine, their threads can outlive SDL_Quit, which unloads their code. */
    SDL_SetHint(SDL_HINT_JOYSTICK_DIRECTINPUT, "0");
    SDL_SetHint(SDL_HINT_JOYSTICK_WGI, "0");
    SDL_SetHint(SDL_HINT_XINPUT_ENABLED, "0");
    assert_true(SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMEPAD));
    rig.devices = (coir_devices){0};
    rig.window = SDL_CreateWindow("devices", 960, 540, 0);

    SDL_VirtualJoystickDesc desc;
    SDL_INIT_INTERFACE(&desc);
    desc.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    desc.vendor_id = 0x1234;
    desc.product_id = 0x5678;
    desc.naxes = SDL_GAMEPAD_AXIS_COUNT;
    desc.nbuttons = SDL_GAMEPAD_BUTTON_DPAD_RIGHT + 1;
    rig.pad = SDL_OpenJoystick(SDL_AttachVirtualJoystick(&desc));
    assert_non_null(rig.pad);

    int result = game_set_up(state);
    turn(((fixture *)*state)->director);
    turn(((fixture *)*state)->director);
    return result;
}

static int tear_down(void **state)
{
    int result = game_tear_down(state);
    SDL_Quit();
    return result;
}

static coir_vec2 aim(coir_director *director, float degrees, float distance)
{
    SDL_SetJoystickVirtualAxis(rig.pad, SDL_GAMEPAD_AXIS_RIGHTX, (Sint16)(32767 * distance * coir_cos(degrees)));
    SDL_SetJoystickVirtualAxis(rig.pad, SDL_GAMEPAD_AXIS_RIGHTY, (Sint16)(-32767 * distance * coir_sin(degrees)));
    turn(director);
    return (coir_vec2){coir_gamepad_axis(director, 0, COIR_AXIS_RIGHT_X),
                       coir_gamepad_axis(director, 0, COIR_AXIS_RIGHT_Y)};
}

static void stick_keeps_its_direction_outside_a_round_dead_zone(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    uint64_t dice = 1;
    for (int i = 0; i < 200; i++) {
        float degrees = roll_between(&dice, -179, 179), distance = roll_between(&dice, 0.13F, 1);
        coir_vec2 stick = aim(director, degrees, distance);
        assert_near(coir_atan2(stick.y, stick.x), degrees, 0.1);
        assert_near(coir_vec2_length(stick), (distance - 0.12) / 0.88, 0.001);
        if (i % 4 == 0) {
            assert_vec2(aim(director, degrees, 0.115F), 0, 0);
        }
    }

    /* Only one axis moves here, into the corner of a square gate. */
    aim(director, 0, 1);
    SDL_SetJoystickVirtualAxis(rig.pad, SDL_GAMEPAD_AXIS_RIGHTY, -32768);
    turn(director);
    assert_near(coir_gamepad_axis(director, 0, COIR_AXIS_RIGHT_X), 0.7071, 0.001);
    assert_near(coir_gamepad_axis(director, 0, COIR_AXIS_RIGHT_Y), 0.7071, 0.001);
}

static void what_is_still_held_comes_back_with_the_focus(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    coir_director_on(director, COIR_EVENT_GAMEPAD_DOWN, note_and_pass, WORD("down"));
    SDL_SetJoystickVirtualButton(rig.pad, SDL_GAMEPAD_BUTTON_SOUTH, true);
    SDL_SetJoystickVirtualButton(rig.pad, SDL_GAMEPAD_BUTTON_EAST, true);
    aim(director, 0, 1);
    assert_trail("down down");

    send_bare(director, COIR_EVENT_INACTIVE);
    SDL_SetJoystickVirtualButton(rig.pad, SDL_GAMEPAD_BUTTON_EAST, false);
    SDL_SetJoystickVirtualButton(rig.pad, SDL_GAMEPAD_BUTTON_NORTH, true);
    assert_vec2(aim(director, 90, 1), 0, 0);
    assert_false(coir_gamepad_down(director, 0, COIR_GAMEPAD_SOUTH) || coir_gamepad_down(director, 0, COIR_GAMEPAD_NORTH));

    send_bare(director, COIR_EVENT_ACTIVE);
    SDL_SetJoystickVirtualButton(rig.pad, SDL_GAMEPAD_BUTTON_WEST, true);
    assert_vec2(aim(director, 90, 1), 0, 1);
    turn(director);
    assert_true(coir_gamepad_down(director, 0, COIR_GAMEPAD_SOUTH) && coir_gamepad_down(director, 0, COIR_GAMEPAD_NORTH));
    assert_false(coir_gamepad_down(director, 0, COIR_GAMEPAD_EAST));
    assert_trail("down down down");
}

static void mouse(coir_director *director, SDL_EventType type)
{
    bool down = type == SDL_EVENT_MOUSE_BUTTON_DOWN;
    SDL_Event event = {.motion = {.type = type, .x = 100, .y = 40}};
    if (down || type == SDL_EVENT_MOUSE_BUTTON_UP) {
        event.button = (SDL_MouseButtonEvent){.type = type, .button = SDL_BUTTON_LEFT, .down = down, .x = 100, .y = 40};
    }
    handle(director, &event);
    turn(director);
}

static void mouse_leaves_and_returns_without_moving(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    mouse(director, SDL_EVENT_WINDOW_MOUSE_ENTER);
    assert_false(coir_mouse_in_view(director));
    mouse(director, SDL_EVENT_MOUSE_MOTION);
    mouse(director, SDL_EVENT_WINDOW_MOUSE_LEAVE);
    assert_false(coir_mouse_in_view(director));
    mouse(director, SDL_EVENT_WINDOW_MOUSE_ENTER);
    assert_true(coir_mouse_in_view(director));

    send_bare(director, COIR_EVENT_INACTIVE);
    turn(director);
    assert_false(coir_mouse_in_view(director));
    send_bare(director, COIR_EVENT_ACTIVE);
    turn(director);
    assert_true(coir_mouse_in_view(director));
    assert_vec2(coir_pointer_position(director), 100, 500);
}

static void drag_goes_on_outside_the_window(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    coir_director_on(director, COIR_EVENT_POINTER_UP, note_and_pass, WORD("up"));
    coir_director_on(director, COIR_EVENT_POINTER_CANCEL, note_and_pass, WORD("cancel"));
    mouse(director, SDL_EVENT_MOUSE_BUTTON_DOWN);
    mouse(director, SDL_EVENT_WINDOW_MOUSE_LEAVE);
    assert_true(coir_pointer_down(director, COIR_BUTTON_LEFT));
    mouse(director, SDL_EVENT_MOUSE_BUTTON_UP);
    assert_false(coir_mouse_in_view(director));
    assert_trail("up");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(stick_keeps_its_direction_outside_a_round_dead_zone, set_up, tear_down),
        cmocka_unit_test_setup_teardown(what_is_still_held_comes_back_with_the_focus, set_up, tear_down),
        cmocka_unit_test_setup_teardown(mouse_leaves_and_returns_without_moving, set_up, tear_down),
        cmocka_unit_test_setup_teardown(drag_goes_on_outside_the_window, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

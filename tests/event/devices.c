/* From SDL's events to what a game polls, with a virtual gamepad and no display. */
#include "app/devices.h"

#include "support/game.h"

static struct {
    coir_devices devices;
    SDL_Window *window;
    SDL_Joystick *pad;
    int rumbles;         /* the times that its motors were set */
    Uint16 heavy, light; /* as they were last */
} rig;

static bool SDLCALL note_rumble(void *user, Uint16 heavy, Uint16 light)
{
    (void)user;
    rig.rumbles++;
    rig.heavy = heavy;
    rig.light = light;
    return true;
}

static SDL_Joystick *plug(Uint16 vendor, Uint16 product, const char *name)
{
    SDL_VirtualJoystickDesc desc;
    SDL_INIT_INTERFACE(&desc);
    desc.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    desc.vendor_id = vendor;
    desc.product_id = product;
    desc.name = name;
    desc.naxes = SDL_GAMEPAD_AXIS_COUNT;
    desc.nbuttons = SDL_GAMEPAD_BUTTON_DPAD_RIGHT + 1;
    desc.Rumble = note_rumble;
    SDL_Joystick *pad = SDL_OpenJoystick(SDL_AttachVirtualJoystick(&desc));
    assert_non_null(pad);
    return pad;
}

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
    coir_devices_rumble(&rig.devices, director);
}

static int set_up(void **state)
{
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x1234/0x5678,0x054c/0x0268,0x057e/0x2006");

    /* Under Wine, their threads can outlive SDL_Quit, which unloads their code. */
    SDL_SetHint(SDL_HINT_JOYSTICK_DIRECTINPUT, "0");
    SDL_SetHint(SDL_HINT_JOYSTICK_WGI, "0");
    SDL_SetHint(SDL_HINT_XINPUT_ENABLED, "0");
    assert_true(SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMEPAD));
    rig.devices = (coir_devices){0};
    rig.window = SDL_CreateWindow("devices", 960, 540, 0);

    rig.pad = plug(0x1234, 0x5678, NULL);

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

static void dead_zone_can_be_larger_or_smaller_and_applies_to_a_stick_that_is_held(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    assert_near(coir_gamepad_dead_zone(director, 0), 0.12, 1e-6);
    aim(director, 30, 0.1F);
    const float zones[] = {0, 0.05F, 0.4F, 0.02F};
    for (size_t i = 0; i < COUNT(zones); i++) {
        assert_true(coir_gamepad_set_dead_zone(director, 0, zones[i]));
        for (int tenths = 1; tenths < 12; tenths += 2) {
            float distance = (float)(tenths % 10) / 10;
            coir_vec2 stick = aim(director, 30, distance);
            float length = distance > zones[i] ? (distance - zones[i]) / (1 - zones[i]) : 0;
            assert_near(stick.x, length * coir_cos(30), 0.001);
            assert_near(stick.y, length * coir_sin(30), 0.001);
        }
    }
}

static void rumble_reaches_the_motors_once_and_stops_with_the_focus(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    rig.rumbles = 0;
    assert_true(coir_gamepad_rumble(director, 0, 1, 0.5F, 60));
    turn(director);
    assert_true(rig.rumbles == 1 && rig.heavy == 65535 && rig.light == 32767);
    assert_true(coir_gamepad_rumble(director, 0, 0, 0, 0));
    turn(director);
    assert_true(rig.heavy == 0 && rig.light == 0);

    assert_true(coir_gamepad_rumble(director, 0, 0, 1, 60));
    turn(director);
    send_bare(director, COIR_EVENT_INACTIVE);
    turn(director);
    assert_true(rig.heavy == 0 && rig.light == 0);

    /* It is over by the end of its frame, and is felt all the same. */
    send_bare(director, COIR_EVENT_ACTIVE);
    turn(director);
    assert_true(coir_gamepad_rumble(director, 0, 1, 0, 0.005));
    turn(director);
    assert_int_equal(rig.heavy, 65535);
}

static void make_comes_from_the_usb_id_or_else_from_a_browsers_name(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    static const struct {
        Uint16 vendor, product;
        coir_gamepad_make make;
        const char *name;
    } pads[] = {
        {0x054c, 0x0268, COIR_MAKE_PLAYSTATION, "Pad"},
        {0x057e, 0x2006, COIR_MAKE_NINTENDO, "Pad"},
        {0x1234, 0x5678, COIR_MAKE_PLAYSTATION, "Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc"},
        {0x1234, 0x5678, COIR_MAKE_XBOX, "045e-02ea-Controller"},
    };
    assert_int_equal(coir_gamepad_make_of(director, 0), COIR_MAKE_UNKNOWN);
    for (int i = 0; i < (int)COUNT(pads); i++) {
        plug(pads[i].vendor, pads[i].product, pads[i].name);
        turn(director);
        assert_true(coir_gamepad_connected(director, i + 1));
        assert_int_equal(coir_gamepad_make_of(director, i + 1), pads[i].make);
    }
}

static void layout_from_a_page_names_keys_and_their_events(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    coir_devices_start(director);
    coir_director_on(director, COIR_EVENT_KEY_LAYOUT, note_and_pass, WORD("layout"));
    SDL_Event event = {.key = {.type = (SDL_EventType)COIR_PAGE_EVENT_KEY_LAYOUT, .scancode = SDL_SCANCODE_W, .key = 'z'}};
    handle(director, &event);
    handle(director, &event);
    assert_trail("layout");
    assert_string_equal(coir_source_name(director, 0, COIR_KEY_W), "Z");

    coir_event down = {0};
    event.type = SDL_EVENT_KEY_DOWN;
    assert_true(coir_devices_translate(&rig.devices, director, rig.window, &event, &down));
    assert_int_equal(down.key.character, 'z');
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
        cmocka_unit_test_setup_teardown(dead_zone_can_be_larger_or_smaller_and_applies_to_a_stick_that_is_held, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(rumble_reaches_the_motors_once_and_stops_with_the_focus, set_up, tear_down),
        cmocka_unit_test_setup_teardown(make_comes_from_the_usb_id_or_else_from_a_browsers_name, set_up, tear_down),
        cmocka_unit_test_setup_teardown(layout_from_a_page_names_keys_and_their_events, set_up, tear_down),
        cmocka_unit_test_setup_teardown(what_is_still_held_comes_back_with_the_focus, set_up, tear_down),
        cmocka_unit_test_setup_teardown(mouse_leaves_and_returns_without_moving, set_up, tear_down),
        cmocka_unit_test_setup_teardown(drag_goes_on_outside_the_window, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The inspector with no window: it gets the events that the app would give it. The frame is 960 x 540. */
#include "rig.h"

#include "app/inspection.h"
#include "debug/inspector.h"
#include "scene/hash.h"

#define CHORD (SDL_KMOD_LCTRL | SDL_KMOD_LSHIFT)

static coir_inspector *open_on(const fixture *game)
{
    game->director->screen.output_width = 960;
    game->director->screen.output_height = 540;
    coir_inspection_start(game->director, NULL, true);
    coir_inspection_draw(false, 0);
    return coir_inspector_of(game->director, false);
}

/* Each of these returns whether the inspector took it. */
static bool key(SDL_Scancode code, bool down, SDL_Keymod modifiers)
{
    SDL_EventType type = down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP;
    return coir_inspection_handle(&(SDL_Event){.key = {.type = type, .scancode = code, .mod = modifiers, .down = down}});
}

static bool button(bool down, float x, float y)
{
    SDL_EventType type = down ? SDL_EVENT_MOUSE_BUTTON_DOWN : SDL_EVENT_MOUSE_BUTTON_UP;
    return coir_inspection_handle(
        &(SDL_Event){.button = {.type = type, .button = SDL_BUTTON_LEFT, .down = down, .x = x, .y = y}});
}

static bool move(float x, float y)
{
    return coir_inspection_handle(&(SDL_Event){.motion = {.type = SDL_EVENT_MOUSE_MOTION, .x = x, .y = y}});
}

static bool finger(SDL_EventType type, float x, float y)
{
    return coir_inspection_handle(
        &(SDL_Event){.tfinger = {.type = type, .touchID = 1, .fingerID = 5, .x = x / 960, .y = y / 540}});
}

static void click(float x, float y)
{
    assert_true(move(x, y) && button(true, x, y) && button(false, x, y));
    coir_inspection_draw(false, 0);
}

static void click_on(coir_rect rect)
{
    click(rect.x + rect.width / 2, rect.y + rect.height / 2);
}

static void press(SDL_Scancode code)
{
    assert_true(key(code, true, 0) && key(code, false, 0));
    coir_inspection_draw(false, 0);
}

static void a_click_picks_the_front_node_and_another_the_one_behind(void **state)
{
    fixture *game = *state;
    coir_node layer = coir_layer_create(game->scene, COIR_CLOCK_PARENT);
    coir_node back = add_box(game->scene, 100, 440, 80, 80), shape = coir_shape_create(game->scene);
    coir_node_set_z(back, -1);
    coir_shape_add_circle(shape, (coir_circle){{100, 440}, 20}, &(coir_shape_style){.fill = {255, 0, 0, 255}});
    coir_node_set_visible(add_box(game->scene, 100, 440, 9, 9), false);
    coir_camera_set(layer, &(coir_camera_desc){0});
    coir_camera_set_zoom(layer, 2);
    coir_camera_set_position(layer, (coir_vec2){1190, 915});
    coir_node seen = add_box(layer, 1000, 1000, 10, 10);
    run_frames(game->director, 1);

    const coir_inspector *inspector = open_on(game);
    const coir_node expected[] = {shape, seen, back, shape};
    for (size_t i = 0; i < COUNT(expected); i++) {
        click(100, 100);
        assert_int_equal(inspector->selected.id, expected[i].id);
    }
    click(130, 100);
    assert_int_equal(inspector->selected.id, back.id);
    coir_node_destroy(back);
    coir_inspection_draw(false, 0);
    click(400, 400);
    assert_int_equal(inspector->selected.id, 0);
}

static void a_tree_of_100000_nodes_folds_and_scrolls_to_the_picked_one(void **state)
{
    fixture *game = *state;
    coir_node crowd = coir_node_create(game->scene), wanted = {0};
    for (int i = 0; i < 100000; i++) {
        coir_node node = coir_node_create(crowd);
        wanted = i == 77777 ? node : wanted;
    }
    coir_node_set_size(wanted, (coir_vec2){50, 50});
    const coir_inspector *inspector = open_on(game);
    assert_int_equal(inspector->tree.count, 3);

    click(10, 530);
    assert_int_equal(inspector->selected.id, wanted.id);
    assert_int_equal(inspector->tree.count, 100003);
    coir_rect row = coir_pane_row(inspector, &inspector->tree, 77780);
    assert_true(coir_rect_contains(inspector->tree.rect, (coir_vec2){row.x + 1, row.y + 1}));

    long before = allocations_made();
    coir_inspection_draw(false, 0);
    assert_int_equal(allocations_made(), before);

    click_on(coir_pane_row(inspector, &inspector->tree, 77781));
    assert_int_equal(inspector->selected.id, coir_node_next_sibling(wanted).id);
    press(SDL_SCANCODE_UP);
    assert_int_equal(inspector->selected.id, wanted.id);
    press(SDL_SCANCODE_LEFT);
    assert_int_equal(inspector->selected.id, crowd.id);
    press(SDL_SCANCODE_LEFT);
    assert_int_equal(inspector->tree.count, 3);
}

static void whoever_gets_a_press_gets_its_release(void **state)
{
    coir_inspector *inspector = open_on(*state);
    assert_true(key(SDL_SCANCODE_F8, true, CHORD));
    assert_false(coir_inspection_is_open());
    assert_true(key(SDL_SCANCODE_F8, false, 0));

    /* The game has these when it opens. */
    assert_false(key(SDL_SCANCODE_F9, true, 0) || button(true, 900, 100) || finger(SDL_EVENT_FINGER_DOWN, 900, 100));
    assert_true(key(SDL_SCANCODE_F8, true, CHORD) && key(SDL_SCANCODE_F8, false, CHORD));
    assert_false(move(901, 100) || finger(SDL_EVENT_FINGER_MOTION, 901, 100));
    assert_false(key(SDL_SCANCODE_F9, false, 0) || button(false, 901, 100) || finger(SDL_EVENT_FINGER_UP, 901, 100));

    /* And the inspector has these when it closes. */
    assert_true(key(SDL_SCANCODE_F9, true, 0) && button(true, 900, 100) && finger(SDL_EVENT_FINGER_DOWN, 900, 100));
    assert_int_equal(coir_inspection_take_request(), COIR_INSPECTION_STEP);
    assert_true(key(SDL_SCANCODE_F8, true, CHORD) && key(SDL_SCANCODE_F8, false, CHORD));
    assert_true(key(SDL_SCANCODE_F9, false, 0) && button(false, 900, 100) && finger(SDL_EVENT_FINGER_UP, 900, 100));

    /* Without Pick, the game has all but the panel. It always has the other keys. */
    open_on(*state);
    click_on(inspector->buttons[COIR_INSPECTOR_PICK]);
    assert_false(move(9, 9) || button(true, 9, 9) || button(false, 900, 9));
    assert_false(key(SDL_SCANCODE_LEFT, true, 0) || key(SDL_SCANCODE_LEFT, false, 0) || key(SDL_SCANCODE_A, true, 0));

    coir_rect pause = inspector->buttons[COIR_INSPECTOR_PAUSE];
    assert_true(finger(SDL_EVENT_FINGER_DOWN, pause.x + 5, pause.y + 5) &&
                finger(SDL_EVENT_FINGER_UP, pause.x + 5, pause.y + 5));
    assert_int_equal(coir_inspection_take_request(), COIR_INSPECTION_PAUSE);
}

static void its_state_selects_the_same_node_again(void **state)
{
    fixture *game = *state;
    coir_node box = add_box(game->scene, 100, 440, 80, 80);
    const coir_inspector *inspector = open_on(game);
    click(100, 100);
    click_on(inspector->buttons[COIR_INSPECTOR_TIMERS]);
    uint64_t kept = coir_inspection_state();
    click(400, 400);
    click_on(inspector->buttons[COIR_INSPECTOR_ACTIONS]);
    click_on(inspector->buttons[COIR_INSPECTOR_CLOSE]);
    assert_int_equal(coir_inspection_state(), 0);

    coir_inspection_restore(kept);
    assert_true(inspector->open && inspector->selected.id == box.id && inspector->tab == COIR_INSPECTOR_TIMERS);
}

static void other_scripts_are_shown_as_escapes(void **state)
{
    (void)state;
    char text[COIR_INSPECTOR_TEXT_SIZE], endless[2000] = {0};
    coir_inspector_escape(text, "a\xC3\xA9\n\xF0\x9F\x8E\xAE\xFF");
    assert_string_equal(text, "a\\u00E9\\n\\U0001F3AE\\uFFFD");
    coir_inspector_escape(text, memset(endless, 1, sizeof endless - 1));
    assert_has(text, "\\u0001...");
}

static void use_at_random(uint64_t *dice)
{
    float x = roll_between(dice, 0, 960), y = roll_between(dice, 0, 540);
    move(x, y);
    button(true, x, y);
    y = roll(dice, 3) ? y : roll_between(dice, -100, 700);
    move(x, y);
    button(false, x, y);
    coir_inspection_handle(&(SDL_Event){.wheel = {.type = SDL_EVENT_MOUSE_WHEEL, .y = -1, .mouse_x = x, .mouse_y = y}});
    SDL_Scancode arrow = (SDL_Scancode)(SDL_SCANCODE_RIGHT + roll(dice, 4));
    key(arrow, true, 0);
    key(arrow, false, 0);
    coir_inspection_take_request();
}

/* Plays a game, and notes all that it could observe. */
static uint64_t play(bool inspected)
{
    coir_director *director = coir_director_create(&(coir_director_desc){.frame_width = 240, .frame_height = 135});
    coir_node scene = coir_scene_create(director), column = coir_column_create(scene, NULL);
    coir_node world = coir_physics_create(scene, &(coir_physics_desc){.gravity = {0, -500}});
    coir_director_push(director, scene, NULL);
    coir_node_set_y_sort(world, true);
    coir_emitter_create(scene, &(coir_emitter_desc){.rate = 50});
    uint64_t dice = 7, seen = 0;
    for (int frame = 0; frame < 60; frame++) {
        coir_node box = add_box(world, (float)coir_random_int(coir_director_random(director), 0, 600), 300, 90, 90);
        coir_body_add(box, &(coir_body_desc){.kind = COIR_BODY_DYNAMIC});
        coir_action_fade_to(coir_action_create(box), 1, 0.5F, COIR_EASE_LINEAR);
        if (frame % 10 == 0) {
            coir_button_create(column, &(coir_button_desc){.text = "Go \xE3\x81\x82"});
        }
        run_frames(director, 1);
        if (inspected) {
            open_on(&(fixture){director, scene});
            use_at_random(&dice);
            coir_inspection_draw(false, 0);
        }
        seen = seen * 31 + coir_stage_hash(&director->stage) + coir_handle_index(box.id) + director->random.state;
    }
    static coir_color pixels[240 * 135];
    assert_true(coir_director_capture(director, pixels, COUNT(pixels)));
    for (size_t i = 0; i < COUNT(pixels); i++) {
        seen = seen * 31 + pixels[i].r + pixels[i].b;
    }
    coir_director_destroy(director);
    coir_inspection_start(NULL, NULL, false);
    return seen;
}

static void looking_changes_nothing(void **state)
{
    (void)state;
    assert_int_equal(play(true), play(false));
    assert_int_equal(allocations_live(), 0);
}

static void it_goes_on_when_memory_is_refused(void **state)
{
    fixture *game = *state;
    coir_node box = add_box(coir_node_create(game->scene), 100, 440, 80, 80);
    for (long granted = 0; granted < 10; granted++) {
        allocation_fail_after(granted % 2);
        open_on(game);
        button(true, 100, 100);
        button(false, 100, 100);
        coir_inspection_draw(false, 0);
        allocation_fail_after(-1);
    }
    const coir_inspector *inspector = open_on(game);
    click(100, 100);
    assert_int_equal(inspector->selected.id, box.id);
}

int main(void)
{
    support_install();
    coir_inspection_add();
    const struct CMUnitTest tests[] = {
        game_test(a_click_picks_the_front_node_and_another_the_one_behind),
        game_test(a_tree_of_100000_nodes_folds_and_scrolls_to_the_picked_one),
        game_test(whoever_gets_a_press_gets_its_release),
        game_test(its_state_selects_the_same_node_again),
        game_test(it_goes_on_when_memory_is_refused),
        cmocka_unit_test(other_scripts_are_shown_as_escapes),
        cmocka_unit_test(looking_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

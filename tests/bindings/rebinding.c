/* Changing a button's sources, by a call or by listening for the next press, and what is saved of that. */
#include "rig.h"

static void note_result(void *director, coir_input_source source)
{
    note(source ? coir_source_name(director, 0, source) : "cancelled");
}

static void note_cleanup(void *user)
{
    (void)user;
    note("cleanup");
}

static coir_task start_rebind(const fixture *game, int slot, coir_input_device device)
{
    coir_rebind_desc desc = {
        "jump", .slot = slot, .device = device, .on_done = note_result, .user = game->director, .cleanup = note_cleanup};
    return coir_rebind_start(game->scene, &desc);
}

static void next_key_is_bound_and_nothing_else_sees_it(void **state)
{
    fixture *game = *state;
    coir_director *director = game->director;
    note_binding_events(director);
    coir_director_on(director, COIR_EVENT_KEY_DOWN, note_and_pass, WORD("key"));
    coir_director_on(director, COIR_EVENT_KEY_REPEAT, note_and_pass, WORD("repeat"));
    coir_task task = start_rebind(game, 0, COIR_DEVICE_NONE);
    send_key(director, COIR_EVENT_KEY_DOWN, COIR_KEY_F);
    send_key(director, COIR_EVENT_KEY_REPEAT, COIR_KEY_F);
    for (int frame = 0; frame < 2; frame++) {
        run_frames(director, 1);
        assert_false(coir_key_pressed(director, COIR_KEY_F) || coir_task_alive(task));
        assert_false(coir_binding_down(director, 0, "jump") || coir_binding_pressed(director, 0, "fire"));
    }
    set_key(director, COIR_KEY_F, false);
    assert_false(coir_binding_released(director, 0, "jump"));
    assert_trail("F cleanup");

    /* The two have swapped keys. */
    tap_key(director, COIR_KEY_F);
    tap_key(director, COIR_KEY_J);
    assert_trail("key +jump -jump key +fire -fire");
}

static void mouse_wheel_and_pad_can_be_bound(void **state)
{
    fixture *game = *state;
    coir_director *director = game->director;
    note_binding_events(director);
    coir_node_on(game->scene, COIR_EVENT_POINTER_DOWN, note_and_handle, WORD("click"));
    start_rebind(game, 3, COIR_DEVICE_KEYBOARD);
    set_finger(director, COIR_EVENT_POINTER_HOVER, 0, 50, 50);
    set_finger(director, COIR_EVENT_POINTER_DOWN, 0, 50, 50);
    run_frames(director, 1);
    assert_false(coir_binding_down(director, 0, "jump"));
    start_rebind(game, 4, COIR_DEVICE_MOUSE);
    coir_director_send(director, &(coir_event){COIR_EVENT_POINTER_WHEEL, .pointer = {.wheel = {0, -1}}});
    run_frames(director, 1);
    start_rebind(game, 5, COIR_DEVICE_GAMEPAD);
    tap_pad(director, 0, COIR_GAMEPAD_EAST);
    assert_trail("Left Click cleanup Wheel Down cleanup B cleanup");
    assert_int_equal(coir_binding_source(director, 0, "fire", 2), COIR_SOURCE_NONE);
}

static void stick_is_bound_by_its_main_direction_and_does_nothing_until_it_is_let_go(void **state)
{
    fixture *game = *state;
    coir_director *director = game->director;
    set_axis(director, 0, COIR_AXIS_RIGHT_X, 0.9F);
    note_binding_events(director);
    start_rebind(game, 2, COIR_DEVICE_GAMEPAD);
    set_axis(director, 0, COIR_AXIS_RIGHT_X, 1);
    set_axis(director, 0, COIR_AXIS_LEFT_X, 0.6F);
    assert_trail("");
    set_axis(director, 0, COIR_AXIS_LEFT_Y, -0.8F);
    set_axis(director, 0, COIR_AXIS_LEFT_Y, -0.1F);
    set_axis(director, 0, COIR_AXIS_LEFT_X, 0.1F);
    assert_trail("L Stick Down cleanup");
    set_axis(director, 0, COIR_AXIS_LEFT_Y, -0.8F);
    assert_trail("+jump");
}

static void escape_another_device_or_time_cancels(void **state)
{
    fixture *game = *state;
    coir_director *director = game->director;
    coir_director_on(director, COIR_EVENT_KEY_DOWN, note_and_pass, WORD("key"));
    start_rebind(game, 0, COIR_DEVICE_NONE);
    tap_key(director, COIR_KEY_ESCAPE);
    start_rebind(game, 0, COIR_DEVICE_KEYBOARD);
    tap_pad(director, 0, COIR_GAMEPAD_EAST);
    start_rebind(game, 0, COIR_DEVICE_NONE);
    set_finger(director, COIR_EVENT_POINTER_DOWN, 1, 0, 0);
    assert_trail("cancelled cleanup cancelled cleanup cancelled cleanup");

    coir_task earlier = start_rebind(game, 1, COIR_DEVICE_NONE);
    run_frames(director, 100);
    assert_true(start_rebind(game, 0, COIR_DEVICE_NONE).id);
    assert_trail("cancelled cleanup");
    assert_false(coir_task_alive(earlier));
    run_frames(director, 299);
    assert_trail("");
    run_frames(director, 1);
    assert_trail("cancelled cleanup");
    assert_int_equal(coir_binding_source(director, 0, "jump", 0), COIR_KEY_J);

    coir_bindings_add(director, 0, &(coir_binding_desc){"pause", .sources = {COIR_KEY_ESCAPE}}, 1);
    coir_binding_set_source(director, 0, "pause", 0, COIR_KEY_P);
    coir_rebind_start(game->scene, &(coir_rebind_desc){.name = "pause"});
    tap_key(director, COIR_KEY_ESCAPE);
    assert_int_equal(coir_binding_source(director, 0, "pause", 0), COIR_KEY_ESCAPE);
}

static void rebind_ends_with_its_task_and_waits_while_its_node_is_paused(void **state)
{
    fixture *game = *state;
    coir_task task = start_rebind(game, 0, COIR_DEVICE_NONE);
    coir_director_set_paused(game->director, true);
    tap_key(game->director, COIR_KEY_K);
    coir_director_set_paused(game->director, false);
    assert_true(coir_task_cancel(task));
    tap_key(game->director, COIR_KEY_K);
    assert_trail("cleanup");
    assert_int_equal(coir_binding_source(game->director, 0, "jump", 0), COIR_KEY_J);
}

static void start_next_then_destroy(void *user, coir_input_source source)
{
    fixture *game = user;
    assert_true(source && start_rebind(game, 1, COIR_DEVICE_NONE).id);
    coir_director_destroy(game->director);
    note("destroyed");
}

static void callback_may_start_another_and_destroy_the_director(void **state)
{
    fixture *game = *state;
    coir_rebind_start(game->scene, &(coir_rebind_desc){"fire", .on_done = start_next_then_destroy, .user = game,
                                                       .cleanup = note_cleanup});
    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_K);
    assert_false(coir_director_advance(game->director, 0.01));
    game->director = NULL;
    assert_trail("cleanup destroyed cleanup");
}

static void other_player_plays_on_and_shares_only_the_keyboard(void **state)
{
    fixture *game = *state;
    coir_director *director = game->director;
    coir_bindings_add(director, 1, &(coir_binding_desc){"jump", .sources = {COIR_KEY_UP, COIR_SOURCE_PAD_SOUTH}}, 1);
    start_rebind(game, 1, COIR_DEVICE_GAMEPAD);
    tap_key(director, COIR_KEY_UP);
    assert_true(coir_binding_pressed(director, 1, "jump"));
    tap_pad(director, 1, COIR_GAMEPAD_SOUTH);
    assert_true(coir_binding_pressed(director, 1, "jump"));
    tap_pad(director, 0, COIR_GAMEPAD_SOUTH);
    assert_trail("A cleanup");
    assert_int_equal(coir_binding_source(director, 1, "jump", 1), COIR_SOURCE_PAD_SOUTH);

    coir_bindings_add(director, 0, &(coir_binding_desc){"zoom", .sources = {COIR_KEY_UP}, .group = 1}, 1);
    coir_binding_set_source(director, 0, "jump", 0, COIR_KEY_UP);
    assert_int_equal(coir_binding_source(director, 1, "jump", 0), COIR_KEY_J);
    assert_int_equal(coir_binding_source(director, 0, "zoom", 0), COIR_KEY_UP);
}

/* ---- Saved data ---- */

static void only_changes_are_saved_and_a_reset_removes_them(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    coir_store store = coir_director_store(director);
    coir_binding_set_source(director, 0, "jump", 0, COIR_KEY_F);
    coir_binding_set_source(director, 0, "jump", 2, COIR_SOURCE_NONE);
    assert_int_equal(coir_store_int(store, "coir.binding.0.jump.0", -1), COIR_KEY_F);
    assert_int_equal(coir_store_int(store, "coir.binding.0.fire.0", -1), COIR_KEY_J);
    assert_int_equal(coir_store_int(store, "coir.binding.0.jump.2", -1), COIR_SOURCE_NONE);
    assert_false(coir_store_has(store, "coir.binding.0.jump.1"));

    assert_true(coir_bindings_reset(director, 0));
    assert_int_equal(coir_binding_source(director, 0, "fire", 0), COIR_KEY_F);
    assert_false(coir_store_has(store, "coir.binding.0.jump.0") || coir_store_has(store, "coir.binding.0.jump.2"));
}

static void saved_changes_are_loaded_and_nonsense_is_ignored(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    coir_store store = coir_director_store(director);
    coir_store_set_int(store, "coir.binding.0.jump.0", COIR_KEY_K);
    coir_store_set_int(store, "coir.binding.0.jump.1", (INT64_C(1) << 32) + COIR_KEY_K);
    coir_store_set_string(store, "coir.binding.0.jump.2", "?");
    assert_true(add_bindings(director));
    assert_int_equal(coir_binding_source(director, 0, "jump", 0), COIR_KEY_K);
    assert_int_equal(coir_binding_source(director, 0, "jump", 1), COIR_SOURCE_PAD_WEST);
    assert_int_equal(coir_binding_source(director, 0, "jump", 2), COIR_SOURCE_RIGHT_TRIGGER);

    /* As when another copy of the game has rebound it. */
    coir_store_set_int(store, "coir.binding.0.jump.0", COIR_KEY_L);
    send_bare(director, COIR_EVENT_SAVE_CHANGED);
    tap_key(director, COIR_KEY_L);
    assert_true(coir_binding_pressed(director, 0, "jump"));
}

static void any_allocation_may_be_refused(void **state)
{
    (void)state;
    bool refused = true;
    for (long granted = 0; refused; granted++) {
        void *opened = NULL;
        game_set_up(&opened);
        fixture *game = opened;
        allocation_fail_after(granted);
        bool made =
            add_bindings(game->director) && coir_binding_set_source(game->director, 0, "jump", 0, COIR_KEY_F) &&
            coir_touch_stick_create(game->scene, &(coir_touch_stick_desc){.name = "move"}).id &&
            coir_node_listen(game->scene, &(coir_listener_desc){COIR_EVENT_BINDING_UP, note_and_pass, .name = "up"}).id &&
            coir_rebind_start(game->scene, &(coir_rebind_desc){.name = "jump"}).id;
        refused = allocation_failed();
        allocation_fail_after(-1);
        assert_true(made || refused);
        tap_key(game->director, COIR_KEY_K);
        assert_int_equal(game_tear_down(&opened), 0);
    }
}

static void a_new_default_gives_way_to_the_players_choice(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    coir_store store = coir_director_store(director);
    coir_store_set_int(store, "coir.binding.0.jump.0", COIR_KEY_E);
    coir_store_set_int(store, "coir.binding.0.fire.3", COIR_KEY_M);
    static const coir_binding_desc added[] = {{"use", .sources = {COIR_KEY_E}},
                                              {"map", .sources = {COIR_KEY_M}},
                                              {"horn", .sources = {COIR_KEY_E}, .group = 1},
                                              {"accept", .sources = {COIR_KEY_W}}};
    assert_true(coir_bindings_add(director, 0, added, 1) && add_bindings(director));
    assert_true(coir_bindings_add(director, 0, added + 1, 3));
    assert_int_equal(coir_binding_source(director, 0, "jump", 0), COIR_KEY_E);
    assert_int_equal(coir_binding_source(director, 0, "use", 0), COIR_KEY_J);
    assert_int_equal(coir_store_int(store, "coir.binding.0.use.0", -1), COIR_KEY_J);
    assert_int_equal(coir_binding_source(director, 0, "map", 0), COIR_SOURCE_NONE);

    /* Another group may share a key, and so may two defaults. */
    assert_int_equal(coir_binding_source(director, 0, "horn", 0), COIR_KEY_E);
    assert_int_equal(coir_binding_source(director, 0, "accept", 0), COIR_KEY_W);
}

static void a_reset_takes_back_a_key_from_another_player(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    assert_true(coir_bindings_add(director, 1, &(coir_binding_desc){"jump", .sources = {COIR_KEY_K}}, 1));
    assert_true(coir_binding_set_source(director, 1, "jump", 0, COIR_KEY_J));
    assert_true(coir_binding_set_source(director, 1, "jump", 1, COIR_SOURCE_PAD_WEST));
    assert_true(coir_bindings_reset(director, 0));
    assert_int_equal(coir_binding_source(director, 0, "jump", 0), COIR_KEY_J);
    assert_int_equal(coir_binding_source(director, 1, "jump", 0), COIR_KEY_K);
    assert_int_equal(coir_binding_source(director, 1, "jump", 1), COIR_SOURCE_PAD_WEST);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        bindings_test(next_key_is_bound_and_nothing_else_sees_it),
        bindings_test(mouse_wheel_and_pad_can_be_bound),
        bindings_test(stick_is_bound_by_its_main_direction_and_does_nothing_until_it_is_let_go),
        bindings_test(escape_another_device_or_time_cancels),
        bindings_test(rebind_ends_with_its_task_and_waits_while_its_node_is_paused),
        bindings_test(callback_may_start_another_and_destroy_the_director),
        bindings_test(other_player_plays_on_and_shares_only_the_keyboard),
        bindings_test(only_changes_are_saved_and_a_reset_removes_them),
        game_test(saved_changes_are_loaded_and_nonsense_is_ignored),
        cmocka_unit_test(any_allocation_may_be_refused),
        game_test(a_new_default_gives_way_to_the_players_choice),
        bindings_test(a_reset_takes_back_a_key_from_another_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

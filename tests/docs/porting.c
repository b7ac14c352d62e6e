/* What docs/porting.md says of Coir, where no test of that subject already shows it. */
#include "support/game.h"

static void count_is_the_firings_in_all(void **state)
{
    fixture *game = *state;
    coir_timer_start(coir_node_scope(game->scene), &(coir_timer_desc){note_tick, WORD("x"), .interval = 0.1, .count = 3});
    run_frames(game->director, 60);
    assert_trail("x x x");
}

static void first_frame_counts_for_a_timer_and_an_action(void **state)
{
    fixture *game = *state;
    coir_node node = coir_node_create(game->scene);
    coir_after(coir_node_scope(node), 1.0 / 60, note_tick, WORD("due"));
    coir_action_move_by(coir_action_create(node), 1, (coir_vec2){60, 0}, COIR_EASE_LINEAR);
    run_frames(game->director, 1);
    assert_trail("due");
    assert_vec2(coir_node_position(node), 1, 0);
}

static void timers_of_two_nodes_interleave_by_deadline(void **state)
{
    fixture *game = *state;
    coir_scope first = coir_node_scope(coir_node_create(game->scene));
    coir_scope second = coir_node_scope(coir_node_create(game->scene));
    coir_after(first, 0.003, note_tick, WORD("3"));
    coir_after(first, 0.001, note_tick, WORD("1"));
    coir_after(second, 0.002, note_tick, WORD("2"));
    run_frames(game->director, 1);
    assert_trail("1 2 3");
}

static void same_function_started_twice_is_two_timers(void **state)
{
    fixture *game = *state;
    void *word = WORD("x");
    coir_task first = coir_every(coir_node_scope(game->scene), 1, note_tick, word);
    coir_every(coir_node_scope(game->scene), 1, note_tick, word);
    run_frames(game->director, 60);
    assert_trail("x x");
    coir_task_cancel(first);
    run_frames(game->director, 60);
    assert_trail("x");
}

static coir_node mover;

static void see_in_update(void *seen, float dt)
{
    (void)dt;
    *(coir_vec2 *)seen = coir_node_position(mover);
}

static bool see_after_update(void *seen, const coir_event *event)
{
    see_in_update(seen, event->dt);
    return false;
}

static void update_runs_before_the_actions_of_its_frame(void **state)
{
    fixture *game = *state;
    static coir_vec2 in_update, after_update;
    mover = coir_node_create(game->scene);
    coir_action_move_by(coir_action_create(mover), 1, (coir_vec2){60, 0}, COIR_EASE_LINEAR);
    coir_each_frame(coir_node_scope(game->scene), see_in_update, &in_update);
    coir_director_on(game->director, COIR_EVENT_AFTER_UPDATE, see_after_update, &after_update);
    run_frames(game->director, 10);
    assert_vec2(in_update, 9, 0);
    assert_vec2(after_update, 10, 0);
}

static void call_is_made_only_if_it_comes_before_the_removal(void **state)
{
    fixture *game = *state;
    coir_action action = coir_action_create(coir_node_create(game->scene));
    assert_true(coir_action_call(action, note_call, WORD("before"), NULL) && coir_action_destroy_node(action) &&
                coir_action_call(action, note_call, WORD("after"), NULL));
    run_frames(game->director, 2);
    assert_trail("before");
}

static void values_from_cocos_mean_something_else(void **state)
{
    fixture *game = *state;
    coir_node box = add_box(game->scene, 0, 0, 10, 10);
    assert_vec2(coir_node_anchor(box), 0.5F, 0.5F);
    coir_node_set_opacity(box, 128);
    assert_near(coir_node_opacity(box), 1, 0);
    coir_action_scale_by(coir_action_create(box), 0, (coir_vec2){2, 2}, COIR_EASE_LINEAR);
    run_frames(game->director, 1);
    assert_vec2(coir_node_scale(box), 3, 3);
}

static void plain_node_hears_no_touch_and_a_layer_hears_all(void **state)
{
    fixture *game = *state;
    coir_node layer = coir_layer_create(game->scene, COIR_CLOCK_PARENT);
    coir_node_on(layer, COIR_EVENT_POINTER_DOWN, note_and_pass, WORD("layer"));
    coir_node_on(coir_node_create(layer), COIR_EVENT_POINTER_DOWN, note_and_pass, WORD("node"));
    coir_node_on(add_box(layer, 500, 500, 10, 10), COIR_EVENT_POINTER_DOWN, note_and_pass, WORD("box"));
    send_pointer(game->director, COIR_EVENT_POINTER_DOWN, 100, 100);
    run_frames(game->director, 1);
    assert_trail("layer");
}

static void volume_becomes_an_attenuation(void **state)
{
    fixture *game = *state;
    coir_sound sound = coir_sound_load(game->director, EXAMPLE_ASSETS "/coin.wav");
    for (int quarters = 0; quarters <= 4; quarters++) {
        float volume = (float)quarters / 4;
        assert_near(coir_voice_volume(coir_sound_play(sound, &(coir_voice_desc){.attenuation = 1 - volume})), volume, 0);
    }
}

static void scene_that_enters_during_a_pause_hears_nothing_until_it_ends(void **state)
{
    fixture *game = *state;
    coir_node title = coir_scene_create(game->director);
    coir_node_on(title, COIR_EVENT_KEY_DOWN, note_and_handle, WORD("heard"));
    coir_director_set_paused(game->director, true);
    coir_director_replace(game->director, title, NULL);
    run_frames(game->director, 1);
    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_A);
    run_frames(game->director, 1);
    assert_true(coir_node_running(title));
    assert_trail("");

    coir_director_set_paused(game->director, false);
    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_B);
    run_frames(game->director, 1);
    assert_trail("heard");
}

static void tile_object_is_a_sprite(void **state)
{
    fixture *game = *state;
    coir_node level = coir_tilemap_create(game->scene, coir_map_load(game->director, EXAMPLE_ASSETS "/island.tmx"));
    assert_true(
        coir_sprite_set_image(coir_node_find(level, "hero"), coir_image_load(game->director, EXAMPLE_ASSETS "/ship.png")));
}

static void restarted_emitter_keeps_its_particles(void **state)
{
    fixture *game = *state;
    coir_node emitter = coir_emitter_create(game->scene, &(coir_emitter_desc){.rate = 40});
    run_frames(game->director, 30);
    assert_true(coir_emitter_stop(emitter) && coir_emitter_start(emitter));
    run_frames(game->director, 15);
    assert_int_equal(coir_emitter_count(emitter), 30);
}

static void body_starts_static_and_a_density_is_for_32_points_square(void **state)
{
    fixture *game = *state;
    coir_node layer = coir_physics_create(game->scene, NULL);
    coir_node box = add_box(layer, 0, 0, 20, 10);
    assert_true(coir_body_add(box, &(coir_body_desc){.density = 0.1f * 1024}));
    assert_int_equal(coir_body_kind_of(box), COIR_BODY_STATIC);

    assert_true(coir_body_set_kind(box, COIR_BODY_DYNAMIC));
    run_frames(game->director, 10);
    assert_vec2(coir_node_position(box), 0, 0);
    assert_near(coir_body_mass(box), 0.1 * 20 * 10, 1e-3);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(count_is_the_firings_in_all),
        game_test(first_frame_counts_for_a_timer_and_an_action),
        game_test(timers_of_two_nodes_interleave_by_deadline),
        game_test(same_function_started_twice_is_two_timers),
        game_test(update_runs_before_the_actions_of_its_frame),
        game_test(call_is_made_only_if_it_comes_before_the_removal),
        game_test(values_from_cocos_mean_something_else),
        game_test(plain_node_hears_no_touch_and_a_layer_hears_all),
        game_test(volume_becomes_an_attenuation),
        game_test(scene_that_enters_during_a_pause_hears_nothing_until_it_ends),
        game_test(tile_object_is_a_sprite),
        game_test(restarted_emitter_keeps_its_particles),
        game_test(body_starts_static_and_a_density_is_for_32_points_square),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

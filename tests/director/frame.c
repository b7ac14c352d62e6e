/* The frame's steps, the loop's controls, and the lifecycle. */
#include "support/game.h"

#include <math.h>

static void hear(coir_director *director, coir_event_type type, const char *word)
{
    assert_true(coir_listener_alive(coir_director_on(director, type, note_and_handle, WORD(word))));
}

static void hear_frame(fixture *game)
{
    hear(game->director, COIR_EVENT_KEY_DOWN, "input");
    hear(game->director, COIR_EVENT_BEFORE_UPDATE, "before");
    hear(game->director, COIR_EVENT_AFTER_UPDATE, "after");
    hear(game->director, COIR_EVENT_BEFORE_DRAW, "drawing");
    hear(game->director, COIR_EVENT_AFTER_DRAW, "drawn");
    coir_each_frame(coir_scope_create(coir_director_ui_scheduler(game->director)), note_tick, WORD("ui"));
    coir_each_frame(coir_scope_create(coir_director_scheduler(game->director)), note_tick, WORD("game"));
}

static void hear_lifecycle(coir_director *director)
{
    static const char *const words[] = {"inactive", "active", "background", "foreground", "memory", "terminate"};
    for (int i = 0; i < 6; i++) {
        hear(director, (coir_event_type)(COIR_EVENT_INACTIVE + i), words[i]);
    }
}

static void note_node(void *word, coir_node node)
{
    (void)node;
    note(word);
}

static void push_noting_scene(coir_director *director)
{
    coir_node scene = coir_scene_create(director);
    coir_node_set_user(scene, WORD("scene"), NULL);
    coir_node_set_hooks(scene, note_node, NULL);
    assert_true(coir_director_push(director, scene, NULL));
}

static void frame_has_five_steps_and_a_pause_skips_the_second(void **state)
{
    fixture *game = *state;
    hear_frame(game);
    push_noting_scene(game->director);
    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_A);
    run_frames(game->director, 1);
    assert_trail("input before game after ui scene drawing drawn");

    coir_director_set_paused(game->director, true);
    run_frames(game->director, 1);
    assert_trail("ui drawing drawn");
}

static void scene_pushed_at_the_start_enters_before_the_first_frame(void **state)
{
    fixture *game = *state;
    coir_director_destroy(game->director);
    game->director = coir_director_create(&(coir_director_desc){0});
    hear_frame(game);
    push_noting_scene(game->director);
    run_frames(game->director, 1);
    assert_trail("scene before game after ui drawing drawn");
}

static void time_is_exact_and_only_the_game_is_scaled_or_paused(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    assert_true(coir_director_set_time_scale(director, 0.5));
    run_frames(director, 36000);
    coir_director_set_paused(director, true);
    run_frames(director, 60);
    assert_near(coir_director_time(director), 601, 0);
    assert_near(coir_scheduler_now(coir_director_scheduler(director)), 300, 0);
    assert_int_equal(coir_director_frame_count(director), 1 + 36060);
}

static bool restart(void *director, const coir_event *event)
{
    (void)event;
    return coir_director_set_stopped(director, false);
}

static void stopped_loop_passes_no_time_until_a_listener_restarts_it(void **state)
{
    fixture *game = *state;
    hear_frame(game);
    coir_director_on(game->director, COIR_EVENT_POINTER_DOWN, restart, game->director);
    coir_director_set_stopped(game->director, true);
    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_A);
    run_frames(game->director, 10);
    assert_trail("input");
    assert_near(coir_director_time(game->director), 0, 0);

    send_pointer(game->director, COIR_EVENT_POINTER_DOWN, 0, 0);
    run_frames(game->director, 2);
    assert_trail("before game after ui drawing drawn");
}

static void quit_twice(void *director, float dt)
{
    (void)dt;
    assert_true(coir_director_quit(director, 7) && coir_director_quit(director, 9));
    assert_false(coir_director_advance(director, 0));
    assert_error(COIR_ERROR_STATE, "inside its own frame");
}

static void quitting_finishes_the_frame_and_terminate_comes_once(void **state)
{
    fixture *game = *state;
    hear_frame(game);
    hear_lifecycle(game->director);
    coir_each_frame(coir_node_scope(game->scene), quit_twice, game->director);
    assert_int_equal(coir_director_status(game->director), -1);
    assert_false(coir_director_advance(game->director, 0.1));
    assert_false(coir_director_advance(game->director, 0.1));
    assert_int_equal(coir_director_status(game->director), 7);
    assert_trail("before game after ui drawing drawn");

    send_bare(game->director, COIR_EVENT_TERMINATE);
    coir_director_destroy(game->director);
    game->director = NULL;
    assert_trail("terminate");
}

static void destroy_director(void *game, float dt)
{
    (void)dt;
    coir_director_destroy(((fixture *)game)->director);
    assert_false(coir_node_alive(((fixture *)game)->scene));
    ((fixture *)game)->director = NULL;
}

static void destroying_the_director_ends_its_frame_there(void **state)
{
    fixture *game = *state;
    coir_each_frame(coir_node_scope(coir_layer_create(game->scene, COIR_CLOCK_OWN)), destroy_director, game);
    hear_frame(game);
    hear_lifecycle(game->director);
    assert_false(coir_director_advance(game->director, 0.1));
    assert_trail("before terminate");
}

static void wrong_values_change_nothing(void **state)
{
    fixture *game = *state;
    hear_frame(game);
    assert_false(coir_director_advance(game->director, NAN) || coir_director_advance(game->director, -1));
    assert_error(COIR_ERROR_ARGUMENT, "dt");
    assert_false(coir_director_set_time_scale(game->director, -1) || coir_director_quit(game->director, 256) ||
                 coir_director_set_fps(game->director, NAN));
    assert_error(COIR_ERROR_ARGUMENT, "frame rate");
    assert_false(coir_scheduler_advance(coir_director_scheduler(game->director), 1));
    coir_scheduler_destroy(coir_director_ui_scheduler(game->director));
    assert_trail("");

    assert_null(coir_director_create(&(coir_director_desc){.width = -1}));
    assert_error(COIR_ERROR_ARGUMENT, "width");
    run_frames(game->director, 1);
    assert_trail("before game after ui drawing drawn");
}

static void background_runs_no_frames_and_each_event_comes_once_in_order(void **state)
{
    fixture *game = *state;
    hear_frame(game);
    hear_lifecycle(game->director);
    coir_director_set_paused(game->director, true);
    send_bare(game->director, COIR_EVENT_BACKGROUND);
    send_bare(game->director, COIR_EVENT_BACKGROUND);
    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_A);
    run_frames(game->director, 100);
    assert_trail("inactive background");
    assert_true(coir_director_suspended(game->director));

    send_bare(game->director, COIR_EVENT_ACTIVE);
    run_frames(game->director, 1);
    assert_trail("foreground active ui drawing drawn");
    assert_near(coir_director_time(game->director), 1.0 / 60, 0);
}

static void inactive_game_runs_on_unless_it_asks_not_to(void **state)
{
    (void)state;
    for (int asks = 0; asks < 2; asks++) {
        coir_director *director = coir_director_create(&(coir_director_desc){.suspend_when_inactive = asks});
        send_bare(director, COIR_EVENT_INACTIVE);
        run_frames(director, 3);
        assert_int_equal(coir_director_frame_count(director), asks ? 0 : 3);
        coir_director_destroy(director);
    }
}

static void send_low_memory(void *director, float dt)
{
    (void)dt;
    send_bare(director, COIR_EVENT_LOW_MEMORY);
}

static void lifecycle_event_in_mid_frame_waits_for_its_end(void **state)
{
    fixture *game = *state;
    hear_frame(game);
    hear_lifecycle(game->director);
    coir_each_frame(coir_node_scope(game->scene), send_low_memory, game->director);
    run_frames(game->director, 1);
    assert_trail("before game after ui drawing drawn memory");
}

static bool save_score(void *director, const coir_event *event)
{
    return coir_store_set_int(coir_director_store(director), "score", event->type);
}

static int64_t score_on_disk(void)
{
    coir_director *reader = coir_director_create(&(coir_director_desc){.id = "frame-test"});
    int64_t score = coir_store_int(coir_director_store(reader), "score", 0);
    coir_director_destroy(reader);
    return score;
}

static void suspending_and_ending_write_what_their_listeners_saved(void **state)
{
    (void)state;
    coir_director *director =
        coir_director_create(&(coir_director_desc){.id = "frame-test", .suspend_when_inactive = true});
    static const coir_event_type types[] = {COIR_EVENT_INACTIVE, COIR_EVENT_BACKGROUND, COIR_EVENT_LOW_MEMORY,
                                            COIR_EVENT_TERMINATE};
    for (size_t i = 0; i < COUNT(types); i++) {
        coir_director_on(director, types[i], save_score, director);
        send_bare(director, types[i]);
        assert_int_equal(score_on_disk(), types[i]);
    }
    coir_director_destroy(director);
}

static void date_comes_through_the_boundary_and_runs_on_with_the_frames(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    assert_int_equal(coir_director_date(director).year, 2000);
    run_frames(director, 30);

    /* The last second of 28 February 2024, in India. */
    assert_true(coir_director_send(director, &(coir_event){COIR_EVENT_DATE, .date = {1709144999, 19800}}));
    coir_director_set_paused(director, true);
    run_frames(director, 59);
    assert_int_equal(coir_director_date(director).day, 28);
    run_frames(director, 1);
    coir_date date = coir_director_date(director);
    assert_int_equal(date.seconds, 1709145000);
    assert_true(date.year == 2024 && date.month == 2 && date.day == 29 && date.weekday == 4);
    assert_true(date.hour == 0 && date.minute == 0 && date.second == 0);
}

static void seed_sets_the_directors_random_numbers(void **state)
{
    (void)state;
    coir_director *director = coir_director_create(&(coir_director_desc){.seed = 42});
    coir_random same;
    coir_random_seed(&same, 42);
    assert_int_equal(coir_random_bits(coir_director_random(director)), coir_random_bits(&same));
    coir_director_destroy(director);
}

static void host_reads_what_the_game_asked_for(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    assert_true(coir_director_fps(director) == 0 && coir_director_time_scale(director) == 1);
    assert_false(coir_director_stopped(director));
    assert_true(coir_director_set_fps(director, 30) && coir_director_set_time_scale(director, 0.5));
    assert_true(coir_director_set_stopped(director, true) && coir_director_stopped(director));
    assert_true(coir_director_fps(director) == 30 && coir_director_time_scale(director) == 0.5);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(frame_has_five_steps_and_a_pause_skips_the_second),
        game_test(scene_pushed_at_the_start_enters_before_the_first_frame),
        game_test(time_is_exact_and_only_the_game_is_scaled_or_paused),
        game_test(stopped_loop_passes_no_time_until_a_listener_restarts_it),
        game_test(quitting_finishes_the_frame_and_terminate_comes_once),
        game_test(destroying_the_director_ends_its_frame_there),
        game_test(wrong_values_change_nothing),
        game_test(background_runs_no_frames_and_each_event_comes_once_in_order),
        cmocka_unit_test(inactive_game_runs_on_unless_it_asks_not_to),
        game_test(lifecycle_event_in_mid_frame_waits_for_its_end),
        cmocka_unit_test(suspending_and_ending_write_what_their_listeners_saved),
        game_test(date_comes_through_the_boundary_and_runs_on_with_the_frames),
        cmocka_unit_test(seed_sets_the_directors_random_numbers),
        game_test(host_reads_what_the_game_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

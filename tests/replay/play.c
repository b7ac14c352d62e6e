/* Recording and replaying through a host's calls. */
#include "rig.h"

#define PLAYED "play.rec"

static void record_frames(box_game *game, int count)
{
    box_game_record(game, PLAYED);
    run_frames(game->director, count);
    coir_director_destroy(game->director);
}

static void random_play_is_replayed_in_the_same_frames(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        box_game played = {0}, replayed = {0};
        box_game_record_play(&played, PLAYED, seed, 200);
        outcome result = box_game_replay(&replayed, PLAYED);
        assert_true(result.status == 0 && !result.cut && result.frames > 100);
        assert_int_equal(replayed.heard, played.heard);
    }
    assert_int_equal(allocations_live(), 0);
}

static void game_starts_with_what_the_player_had(void **state)
{
    (void)state;
    box_game game = {0};
    coir_director *director =
        coir_director_create(&(coir_director_desc){.frame_width = 321, .frame_height = 123, .seed = 9});
    coir_store_set_string(coir_director_store(director), "name", "Zoë");
    coir_director_send(director, &(coir_event){COIR_EVENT_DATE, .date = {1800000000, -3600}});
    char empty[] = "", words[] = "a b", *arguments[] = {NULL, empty, words};
    assert_true(coir_record_start(director, &(coir_record_desc){PLAYED, "box", box_game_start, &game, 3, arguments}));
    coir_random random = *coir_director_random(director);
    assert_string_equal(coir_store_string(coir_director_store(director), "name", ""), "Zoë");
    run_frames(director, 30);
    assert_false(coir_director_replaying(director));
    coir_director_destroy(director);

    coir_replay *replay = coir_replay_open(PLAYED);
    coir_replay_info info = coir_replay_describe(replay);
    assert_true(info.argc == 3 && info.frames == 30 && info.frame_width == 321 && info.frame_height == 123);
    assert_string_equal(info.argv[2], "a b");
    assert_near(info.seconds, 0.5, 1e-9);

    director = coir_director_create(&(coir_director_desc){0});
    coir_store_set_int(coir_director_store(director), "stranger", 1);
    assert_true(coir_replay_start(replay, director, "box", box_game_start, &game));
    assert_true(coir_director_replaying(director));
    assert_string_equal(coir_store_string(coir_director_store(director), "name", ""), "Zoë");
    assert_false(coir_store_has(coir_director_store(director), "stranger"));
    assert_int_equal(coir_director_date(director).seconds, 1800000000);
    assert_int_equal(coir_director_view(director).frame_width, 321);
    assert_int_equal(coir_director_random(director)->state, random.state);
    coir_director_destroy(director);
    assert_false(coir_replay_step(replay));
    assert_error(COIR_ERROR_STATE, "its director is gone");
    coir_replay_close(replay);
}

static void host_cannot_reach_a_replay(void **state)
{
    (void)state;
    box_game game = {0};
    record_frames(&game, 3);
    coir_replay *replay = coir_replay_open(PLAYED);
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    assert_true(coir_replay_start(replay, director, "box", box_game_start, &game));
    assert_false(coir_director_advance(director, 1));
    assert_error(COIR_ERROR_STATE, "advanced by coir_replay_step");
    do {
        send_pointer(director, COIR_EVENT_POINTER_DOWN, 1, 1);
        send_bare(director, COIR_EVENT_BACKGROUND);
    } while (coir_replay_step(replay));
    assert_int_equal(coir_replay_status(replay), 0);
    assert_int_equal(game.heard, 0);
    coir_replay_close(replay);
    coir_director_destroy(director);
}

static void what_a_host_sets_between_frames_is_repeated(void **state)
{
    (void)state;
    box_game game = {0};
    box_game_record(&game, PLAYED);
    send_pointer(game.director, COIR_EVENT_POINTER_DOWN, 1, 1);
    coir_director_set_time_scale(game.director, 0.25);
    run_frames(game.director, 3);
    coir_director_set_paused(game.director, true);
    run_frames(game.director, 3);
    coir_director_set_stopped(game.director, true);
    run_frames(game.director, 3);
    coir_director_quit(game.director, 42);
    coir_director_destroy(game.director);

    outcome result = box_game_replay(&game, PLAYED);
    assert_int_equal(result.status, 42);
    assert_int_equal(result.frames, 6);
}

static void send_to_itself(box_game *game, int64_t frame)
{
    send_pointer(game->director, frame % 2 ? COIR_EVENT_POINTER_DOWN : COIR_EVENT_POINTER_UP, (float)frame, 0);
    send_bare(game->director, COIR_EVENT_LOW_MEMORY);
}

static void event_that_a_game_sends_itself_comes_once(void **state)
{
    (void)state;
    box_game played = {.each_frame = send_to_itself}, replayed = played;
    record_frames(&played, 10);
    assert_int_equal(box_game_replay(&replayed, PLAYED).status, 0);
    assert_int_equal(replayed.heard, played.heard);
}

static void recording_needs_a_new_director(void **state)
{
    fixture *game = *state;
    assert_false(coir_record_start(game->director, &(coir_record_desc){PLAYED, "box", box_game_start, NULL, 0, NULL}));
    assert_error(COIR_ERROR_STATE, "needs a new director");
    assert_false(coir_record_stop(game->director));
    assert_error(COIR_ERROR_STATE, "not being recorded");
}

/* ---- Divergence ---- */

static void nudge_for_a_frame(box_game *game, int64_t frame)
{
    coir_node_set_position(game->box, (coir_vec2){frame == game->odd_frame ? 100.00001F : 100, 0});
}

static void draw_a_number(box_game *game, int64_t frame)
{
    if (frame == game->odd_frame) {
        coir_random_bits(coir_director_random(game->director));
    }
}

static void miscount(box_game *game, int64_t frame)
{
    uint8_t gold[11] = {[10] = frame == game->odd_frame};
    assert_true(coir_replay_add_state(game->director, gold, sizeof gold));
}

static void quit(box_game *game, int64_t frame)
{
    if (frame == game->odd_frame) {
        coir_director_quit(game->director, 0);
    }
}

static void divergence_names_the_first_frame_and_what_differs(void **state)
{
    (void)state;
    static const struct {
        void (*each_frame)(box_game *game, int64_t frame);
        const char *words;
    } faults[] = {
        {nudge_for_a_frame, "diverged at frame 37 of 50: a node differs"},
        {draw_a_number, "diverged at frame 37 of 50: the count of random numbers drawn is 1, and was 0"},
        {miscount, "diverged at frame 37 of 50: the game's own state differs"},
        {quit, "diverged at frame 37 of 50"},
    };
    for (size_t i = 0; i < COUNT(faults); i++) {
        box_game game = {.each_frame = faults[i].each_frame};
        record_frames(&game, 50);
        assert_int_equal(box_game_replay(&game, PLAYED).status, 0);

        game.odd_frame = 37;
        outcome result = box_game_replay(&game, PLAYED);
        assert_int_equal(result.status, 3);
        assert_int_equal(result.frames, 37);
        assert_error(COIR_ERROR_STATE, faults[i].words);

        game.odd_frame = 50;
        assert_int_equal(box_game_replay(&game, PLAYED).status, 3);
    }
}

static void director_with_another_design_diverges(void **state)
{
    (void)state;
    box_game game = {0};
    coir_director *director = coir_director_create(&(coir_director_desc){.width = 200, .height = 100});
    assert_true(coir_record_start(director, &(coir_record_desc){PLAYED, "box", box_game_start, &game, 0, NULL}));
    run_frames(director, 2);
    coir_director_destroy(director);
    assert_int_equal(box_game_replay(&game, PLAYED).status, 0);

    coir_replay *replay = coir_replay_open(PLAYED);
    director = coir_director_create(&(coir_director_desc){.width = 100, .height = 50});
    assert_true(coir_replay_start(replay, director, "box", box_game_start, &game));
    assert_false(coir_replay_step(replay));
    assert_int_equal(coir_replay_status(replay), 3);
    coir_director_destroy(director);
    coir_replay_close(replay);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_play_is_replayed_in_the_same_frames),
        cmocka_unit_test(game_starts_with_what_the_player_had),
        cmocka_unit_test(host_cannot_reach_a_replay),
        cmocka_unit_test(what_a_host_sets_between_frames_is_repeated),
        cmocka_unit_test(event_that_a_game_sends_itself_comes_once),
        cmocka_unit_test(director_with_another_design_diverges),
        game_test(recording_needs_a_new_director),
        cmocka_unit_test(divergence_names_the_first_frame_and_what_differs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

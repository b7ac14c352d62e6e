/* Recordings that are cut, damaged or foreign, and what a crash leaves. */
#include "monkey.h"
#include "rig.h"

#include "support/log.h"

#include <stdio.h>
#include <string.h>

#define PLAYED "files-played.rec"
#define ALTERED "files-altered.rec"

static contents file;

/* As a crash would leave it, with its last block open. */
static int64_t record_unfinished(int turns)
{
    box_game game = {0};
    box_game_record(&game, PLAYED);
    monkey_play(game.director, 3, turns);
    coir_director_advance(game.director, 0.01);
    int64_t frames = coir_director_frame_count(game.director);
    read_file(PLAYED, &file);
    coir_director_destroy(game.director);
    return frames;
}

static outcome replay_altered(size_t size)
{
    write_file(ALTERED, file.bytes, size);
    return box_game_replay(&(box_game){0}, ALTERED);
}

static void check_every_cut(int64_t frames)
{
    int64_t last = -1, lengths = 0;
    for (size_t size = 0; size < file.size; size++) {
        outcome result = replay_altered(size);
        if (last < 0 && result.status == 1) {
            assert_error(COIR_ERROR_FORMAT, size < 12 ? "too short" : "cut off before play begins");
            continue;
        }
        assert_int_equal(result.status, 0);
        assert_true(result.frames >= last && (result.cut || result.frames == frames));
        lengths += result.frames > last;
        last = result.frames;
    }
    assert_true(last >= frames - 1 && lengths > frames / 2);
}

static void cut_anywhere_it_plays_as_far_as_it_is_whole(void **state)
{
    (void)state;
    int64_t frames = record_unfinished(20);
    check_every_cut(frames);
    read_file(PLAYED, &file);
    check_every_cut(frames);
}

static void cut_recording_says_so(void **state)
{
    (void)state;
    char expected[256];
    (void)snprintf(expected, sizeof expected,
                   ALTERED
                   ": the recording is cut short, as after a crash; it was played as far as it is whole, to frame %d\n",
                   (int)record_unfinished(20));
    collect_warnings();
    assert_int_equal(box_game_replay(&(box_game){0}, PLAYED).status, 0);
    assert_warned(NULL);
    assert_true(replay_altered(file.size).cut);
    assert_warned(expected);
    support_install();
}

/* Damage must never be taken for a divergence, which would send someone hunting in their game. */
static void any_damaged_byte_is_refused(void **state)
{
    (void)state;
    int64_t frames = record_unfinished(20);
    for (int finished = 0; finished < 2; finished++) {
        for (size_t at = 0; at < file.size; at++) {
            file.bytes[at] ^= (uint8_t)(1 << at % 8);
            outcome result = replay_altered(file.size);
            file.bytes[at] ^= (uint8_t)(1 << at % 8);

            /* In an open block, a size that reaches past the end cannot be told from a cut. */
            if (finished || result.status != 0) {
                assert_int_equal(result.status, 1);
                bool version = at >= 8 && at < 12 && coir_error_code() == COIR_ERROR_UNSUPPORTED;
                assert_error(version ? COIR_ERROR_UNSUPPORTED : COIR_ERROR_FORMAT, version ? "newer" : "damaged");
            } else {
                assert_true(result.cut && result.frames < frames);
            }
        }
        read_file(PLAYED, &file);
    }
}

static void foreign_files_are_refused_with_the_cause(void **state)
{
    (void)state;
    assert_null(coir_replay_open("no such.rec"));
    assert_error(COIR_ERROR_FILE, "no such.rec: there is no such file");
    write_file(ALTERED, (const uint8_t *)"Dear diary, today I", 19);
    assert_null(coir_replay_open(ALTERED));
    assert_error(COIR_ERROR_FORMAT, "is not a recording");

    box_game_record_play(&(box_game){0}, PLAYED, 1, 5);
    read_file(PLAYED, &file);
    file.bytes[8] = 3;
    assert_int_equal(replay_altered(file.size).status, 1);
    assert_error(COIR_ERROR_UNSUPPORTED, "from a newer version of Coir: its format is 3");

    box_game game = {0};
    coir_replay *replay = coir_replay_open(PLAYED);
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    assert_false(coir_replay_start(replay, director, "chess", box_game_start, &game));
    assert_error(COIR_ERROR_FORMAT, "of another game, \"box\", and this is \"chess\"");
    assert_int_equal(coir_replay_status(replay), 1);
    assert_null(game.director);
    coir_replay_close(replay);
    coir_director_destroy(director);
}

/* ---- Crashes ---- */

static int sealings;

/* What is in the file now is what a crash here would leave. */
static void replay_the_file_so_far(box_game *game, int64_t frame)
{
    size_t before = file.size;
    read_file(PLAYED, &file);
    sealings += file.size < before;
    if (file.size < before || frame % 211 == 1) {
        box_game copy = {0};
        write_file(ALTERED, file.bytes, file.size);
        outcome result = box_game_replay(&copy, ALTERED);
        assert_true(result.status == 0 && result.cut);
        assert_int_equal(result.frames, frame);
        assert_int_equal(copy.heard_by_update, game->heard);
    }
}

static void frame_is_in_the_file_before_it_runs(void **state)
{
    (void)state;
    file.size = 0;
    box_game_record_play(&(box_game){.each_frame = replay_the_file_so_far}, PLAYED, 5, 2500);
    assert_true(sealings >= 2);
}

static void file_that_cannot_be_written_stops_the_start(void **state)
{
    (void)state;
    box_game game = {0};
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    assert_false(coir_record_start(director, &(coir_record_desc){"nowhere/a.rec", "box", box_game_start, &game, 0, NULL}));
    assert_error(COIR_ERROR_FILE, "nowhere/a.rec: the recording cannot be written");
    assert_null(game.director);
    coir_director_destroy(director);
}

static bool refuse_to_start(coir_director *director, void *user)
{
    (void)director, (void)user;
    return false;
}

static void assert_file_is_unchanged(void)
{
    static contents now;
    read_file(PLAYED, &now);
    assert_int_equal(now.size, file.size);
    assert_memory_equal(now.bytes, file.bytes, file.size);
}

static void game_that_does_not_start_leaves_the_earlier_recording(void **state)
{
    (void)state;
    box_game_record_play(&(box_game){0}, PLAYED, 1, 50);
    read_file(PLAYED, &file);
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    assert_false(coir_record_start(director, &(coir_record_desc){PLAYED, "box", refuse_to_start, NULL, 0, NULL}));
    coir_record_stop(director);
    coir_director_destroy(director);
    assert_file_is_unchanged();
}

static void second_game_cannot_record_to_the_same_file(void **state)
{
    (void)state;
    box_game first = {0}, second = {0};
    box_game_record(&first, PLAYED);
    run_frames(first.director, 5);
    read_file(PLAYED, &file);

    coir_director *director = coir_director_create(&(coir_director_desc){0});
    assert_false(coir_record_start(director, &(coir_record_desc){PLAYED, "box", box_game_start, &second, 0, NULL}));
    assert_error(COIR_ERROR_FILE, "another game is recording to it");
    coir_director_destroy(director);
    assert_file_is_unchanged();
    coir_director_destroy(first.director);
    assert_int_equal(box_game_replay(&second, PLAYED).frames, 5);
}

/* ---- Memory ---- */

static void steady_recording_allocates_nothing(void **state)
{
    (void)state;
    box_game game = {0};
    long before = 0;
    box_game_record(&game, PLAYED);
    for (int frame = 0; frame < 4000; frame++) {
        before = frame == 10 ? allocations_made() : before;
        send_pointer(game.director, COIR_EVENT_POINTER_HOVER, (float)frame * 0.37F, 5);
        run_frames(game.director, 1);
    }
    assert_int_equal(allocations_made(), before);
    coir_director_destroy(game.director);
}

static void running_out_of_memory_fails_cleanly(void **state)
{
    (void)state;
    box_game_record_play(&(box_game){0}, PLAYED, 1, 0);
    for (int replaying = 0; replaying < 2; replaying++) {
        bool refused = true;
        for (long granted = 0; refused; granted++) {
            box_game game = {0};
            coir_director *director = coir_director_create(&(coir_director_desc){0});
            allocation_fail_after(granted);
            coir_replay *replay = replaying ? coir_replay_open(PLAYED) : NULL;
            bool started =
                replaying
                    ? replay && coir_replay_start(replay, director, "box", box_game_start, &game)
                    : coir_record_start(director, &(coir_record_desc){ALTERED, "box", box_game_start, &game, 0, NULL});
            refused = allocation_failed();
            allocation_fail_after(-1);
            assert_true(started || refused);
            coir_replay_close(replay);
            coir_director_destroy(director);
            assert_int_equal(allocations_live(), 0);
        }
    }
}

#ifdef __linux__
static void game_goes_on_when_another_program_truncates_its_recording(void **state)
{
    (void)state;
    box_game game = {0};
    box_game_record(&game, PLAYED);
    run_frames(game.director, 3);
    collect_errors();
    write_file(PLAYED, file.bytes, 0);
    run_frames(game.director, 3);
    assert_non_null(strstr(take_errors(), "another program has truncated it"));
    assert_int_equal(coir_director_frame_count(game.director), 6);
    assert_false(coir_record_stop(game.director));
    coir_director_destroy(game.director);
}
#endif

static void unfinished_file_has_every_frame_however_long_it_is(void **state)
{
    (void)state;
    box_game game = {0};
    box_game_record(&game, PLAYED);
    for (int64_t frames = 997; frames < 9000; frames += 997) {
        run_frames(game.director, 997);
        read_file(PLAYED, &file);
        write_file(ALTERED, file.bytes, file.size);
        coir_replay *replay = coir_replay_open(ALTERED);
        assert_int_equal(coir_replay_describe(replay).frames, frames);
        coir_replay_close(replay);
    }
    coir_director_destroy(game.director);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
#ifdef __linux__
        /* First: cmocka sets its own handler of SIGBUS for each test, and Coir sets one only once. */
        cmocka_unit_test(game_goes_on_when_another_program_truncates_its_recording),
#endif
        cmocka_unit_test(unfinished_file_has_every_frame_however_long_it_is),
        cmocka_unit_test(cut_anywhere_it_plays_as_far_as_it_is_whole),
        cmocka_unit_test(cut_recording_says_so),
        cmocka_unit_test(any_damaged_byte_is_refused),
        cmocka_unit_test(foreign_files_are_refused_with_the_cause),
        cmocka_unit_test(frame_is_in_the_file_before_it_runs),
        cmocka_unit_test(file_that_cannot_be_written_stops_the_start),
        cmocka_unit_test(game_that_does_not_start_leaves_the_earlier_recording),
        cmocka_unit_test(second_game_cannot_record_to_the_same_file),
        cmocka_unit_test(steady_recording_allocates_nothing),
        cmocka_unit_test(running_out_of_memory_fails_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What a game learns from outside while it runs: saved values, and the results of calls. */
#include "rig.h"

#include <stdio.h>
#include <stdlib.h>

#define PLAYED "outside.rec"

static coir_director *director_with_data(void (*fill)(coir_store store))
{
    coir_director *director = coir_director_create(&(coir_director_desc){.width = 16, .height = 16});
    fill(coir_director_store(director));
    return director;
}

static void record_on(coir_director *director, box_game *game, int frames)
{
    assert_true(coir_record_start(director, &(coir_record_desc){PLAYED, "box", box_game_start, game, 0, NULL}));
    run_frames(director, frames);
    coir_director_destroy(director);
}

static void check(const box_game *game, int64_t value)
{
    assert_true(coir_replay_add_state(game->director, &value, sizeof value));
}

/* ---- Saved data ---- */

static const char *key_of(uint32_t index)
{
    static char key[16];
    snprintf(key, sizeof key, "%u", (unsigned)index);
    return key;
}

static void fill_with_every_type(coir_store store)
{
    for (uint32_t i = 0; i < 50; i += 5) {
        assert_true(coir_store_set_int(store, key_of(i), 100 + i) && coir_store_set_number(store, key_of(i + 1), i + 0.5) &&
                    coir_store_set_bool(store, key_of(i + 2), true) &&
                    coir_store_set_string(store, key_of(i + 3), "text") &&
                    coir_store_set_bytes(store, key_of(i + 4), "bytes", 5));
    }
}

static int64_t use_at_random(coir_store store, uint64_t *dice)
{
    const char *key = key_of(roll(dice, 60));
    size_t size = 0;
    switch (roll(dice, 200) / 22) {
    case 0:
        return coir_store_has(store, key);
    case 1:
        return coir_store_int(store, key, -1);
    case 2:
        return (int64_t)(2 * coir_store_number(store, key, -1));
    case 3:
        return coir_store_bool(store, key, false);
    case 4:
        return coir_store_string(store, key, "?")[0];
    case 5:
        return *(const char *)coir_store_bytes(store, key, "?", 1, &size) + (int64_t)size;
    case 6:
        return coir_store_set_int(store, key, 100 + 5 * roll(dice, 10));
    case 7:
        return coir_store_remove(store, key);
    case 8:
        return coir_store_flush(store);
    default:
        return coir_store_clear(store);
    }
}

static void use_the_store(box_game *game, int64_t frame)
{
    uint64_t dice = (uint64_t)(game->odd_frame * 1000 + frame);
    for (int i = 0; i < 6; i++) {
        coir_error_clear();
        check(game, use_at_random(coir_director_store(game->director), &dice));
        check(game, coir_error_code());
    }
}

static void any_use_of_the_store_gives_the_same_answers_again(void **state)
{
    (void)state;
    for (int64_t seed = 1; seed <= 30; seed++) {
        box_game game = {.each_frame = use_the_store, .odd_frame = seed};
        record_on(director_with_data(fill_with_every_type), &game, 30);
        assert_int_equal(box_game_replay(&game, PLAYED).status, 0);
    }
}

static void fill_with_secrets(coir_store store)
{
    static const char *const keys[] = {"unread", "tested", "mistyped", "replaced", "removed"};
    for (size_t i = 0; i < COUNT(keys); i++) {
        assert_true(coir_store_set_string(store, keys[i], "secret"));
    }
    assert_true(coir_store_set_string(store, "read", "public"));
}

static void touch_secrets(box_game *game, int64_t frame)
{
    coir_store store = coir_director_store(game->director);
    assert_true(coir_store_has(store, "tested") && coir_store_int(store, "mistyped", frame) == frame);
    assert_true(coir_store_set_string(store, "replaced", "new") && coir_store_remove(store, "removed"));
    assert_string_equal(coir_store_string(store, "replaced", ""), "new");
    assert_string_equal(coir_store_string(store, "read", ""), "public");
}

static void look_for_secrets(box_game *game, int64_t frame)
{
    coir_store store = coir_director_store(game->director);
    assert_false(coir_store_has(store, "unread") || (frame == 1 && coir_store_has(store, "replaced")) ||
                 coir_store_has(store, "removed"));
    assert_string_equal(coir_store_string(store, "tested", "?"), "");
    assert_string_equal(coir_store_string(store, "mistyped", "?"), "");
    touch_secrets(game, frame);
}

static void recording_holds_only_the_values_that_were_read(void **state)
{
    (void)state;
    record_on(director_with_data(fill_with_secrets), &(box_game){.each_frame = touch_secrets}, 3);
    outcome result = box_game_replay(&(box_game){.each_frame = look_for_secrets}, PLAYED);
    assert_true(result.status == 0 && result.frames == 3);
}

static void fill_to_the_limit(coir_store store)
{
    size_t size = COIR_STORE_MAX_SIZE - 100;
    void *zeros = calloc(size, 1);
    assert_true(coir_store_set_bytes(store, "big", zeros, size));
    free(zeros);
}

static void set_more_and_more(box_game *game, int64_t frame)
{
    assert_int_equal(coir_store_set_int(coir_director_store(game->director), key_of((uint32_t)frame), 1), frame <= 4);
}

static void store_that_unread_data_fills_is_full_in_the_replay(void **state)
{
    (void)state;
    box_game game = {.each_frame = set_more_and_more};
    record_on(director_with_data(fill_to_the_limit), &game, 8);
    coir_error_clear();
    assert_int_equal(box_game_replay(&game, PLAYED).frames, 8);
    assert_error(COIR_ERROR_LIMIT, "64 MiB");
}

/* ---- Other results. `odd_frame` stands for the machine, which is another in the replay. ---- */

static void write_files(box_game *game, int64_t frame)
{
    const char *path = (frame == 1) == (game->odd_frame == 0) ? "nowhere/outside.out" : "outside.out";
    assert_int_equal(coir_director_screenshot(game->director, path), frame != 1);
    assert_int_equal(coir_director_start_trace(game->director, path), frame != 1);
    assert_true(coir_director_stop_trace(game->director));
}

static void file_that_could_not_be_written_fails_again(void **state)
{
    (void)state;
    record_on(director_with_data(fill_with_secrets), &(box_game){.each_frame = write_files}, 2);
    assert_int_equal(box_game_replay(&(box_game){.each_frame = write_files, .odd_frame = 1}, PLAYED).frames, 2);
}

static void read_the_gpu(box_game *game, int64_t frame)
{
    static coir_color pixels[700 * 700];
    coir_node stain =
        game->odd_frame ? coir_rect_create(game->scene, (coir_vec2){900, 900}, (coir_color){9, 9, 9, 255}) : (coir_node){0};
    assert_true(coir_director_capture(game->director, pixels, COUNT(pixels)));
    coir_replay_add_state(game->director, pixels, sizeof pixels);
    check(game, coir_director_stats(game->director).quads + frame);
    coir_node_destroy(stain);
}

static void captured_pixels_and_counts_are_those_of_the_recording(void **state)
{
    (void)state;
    record_on(coir_director_create(&(coir_director_desc){.frame_width = 700, .frame_height = 700}),
              &(box_game){.each_frame = read_the_gpu}, 2);
    outcome result = box_game_replay(&(box_game){.each_frame = read_the_gpu, .odd_frame = 1}, PLAYED);
    assert_true(result.status == 0 && result.frames == 2);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_use_of_the_store_gives_the_same_answers_again),
        cmocka_unit_test(recording_holds_only_the_values_that_were_read),
        cmocka_unit_test(store_that_unread_data_fills_is_full_in_the_replay),
        cmocka_unit_test(file_that_could_not_be_written_fails_again),
        cmocka_unit_test(captured_pixels_and_counts_are_those_of_the_recording),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

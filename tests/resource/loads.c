/* Background loads in a director that draws nothing, where one file arrives in each frame. */
#include "rig.h"

#include "base/memory.h"
#include "director/director.h"
#include "render/image_resource.h"
#include "resource/loader.h"

#include <stdatomic.h>

static const char shader_text[] = "vec4 shade(vec2 uv, vec4 color) { return color; }";
static const char bitmap_font[] = "info size=8\ncommon lineHeight=8 base=8 scaleW=8 scaleH=8 pages=1\n"
                                  "page id=0 file=\"..\\page.png\"\n"
                                  "char id=65 x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8 page=0\n";

static int set_up(void **state)
{
    game_set_up(state);
    fixture *game = *state;
    add_png(game->director, "a.png", 2, 2, 0xFF0000);
    add_png(game->director, "b.png", 3, 3, 0x00FF00);
    collect_errors();
    return 0;
}
#define load_test(test) cmocka_unit_test_setup_teardown(test, set_up, game_tear_down)

static bool is_loaded(coir_director *director, const char *name)
{
    return coir_cache_look_up(&director->cache, &coir_image_type, name, 0) != NULL;
}

static void files_arrive_in_order_as_frames_begin_even_while_paused(void **state)
{
    fixture *game = *state;
    coir_director_set_paused(game->director, true);
    coir_director_on(game->director, COIR_EVENT_KEY_DOWN, note_and_pass, WORD("key"));
    coir_load first = start(game->director, NOTING("", "a.png", "b.png"));
    start(game->director, NOTING("2:", "a.png"));
    assert_trail("");
    assert_false(is_loaded(game->director, "a.png"));

    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_A);
    run_frames(game->director, 1);
    assert_trail("50% key");
    assert_true(is_loaded(game->director, "a.png"));
    assert_false(is_loaded(game->director, "b.png"));
    coir_image image = coir_image_load(game->director, "a.png");

    run_frames(game->director, 1);
    assert_trail("100% done ended");
    assert_false(coir_load_cancel(first));
    run_frames(game->director, 2);
    assert_trail("2:100% 2:done 2:ended");
    assert_true(coir_image_load(game->director, "a.png").id == image.id);
    assert_string_equal(take_errors(), "");
}

static void load_of_no_files_finishes_in_the_next_frame(void **state)
{
    fixture *game = *state;
    start(game->director, noting("", NULL, 0));
    assert_trail("");
    run_frames(game->director, 1);
    assert_trail("100% done ended");
}

static atomic_int reads;

static bool count_reads(void *user, const char *path, coir_file *file)
{
    reads++;
    return coir_disk_read(user, path, file);
}

static void each_kind_is_then_returned_without_reading(void **state)
{
    (void)state;
    empty_scratch();
    save_png("page.png", 8, 8, 0xFFFFFF);
    save_text("plain.glsl", shader_text);
    coir_director *director =
        picture_director(DRAWER_GL, (coir_director_desc){.read = count_reads, .speaker = COIR_SPEAKER_NONE});
    fixture_open(director);
    coir_director_add_search_path(director, EXAMPLE_ASSETS, 1);
    coir_director_add_search_path(director, SCRATCH, 1);
    add_text(director, "fonts/small.fnt", bitmap_font);

    coir_load_desc desc = NOTING("", "./ship.png", "sounds\\..\\coin.wav", "fonts\\small.fnt", "plain.glsl");
    desc.music = (const char *[]){"theme.ogg"};
    desc.music_count = 1;
    start(director, desc);
    run_until_ended(director);
    assert_trail("20% 40% 60% 80% 100% done ended");

    reads = 0;
    coir_shader shader = coir_shader_load(director, "plain.glsl");
    assert_true(shader.id && coir_image_load(director, "ship.png").id && coir_sound_load(director, "coin.wav").id &&
                coir_font_load(director, "fonts/small.fnt").id && coir_music_load(director, "theme.ogg").id);
    assert_int_equal(reads, 0);

    coir_shader second = coir_shader_load(director, "plain.glsl");
    assert_true(second.id && second.id != shader.id);
    coir_director_destroy(director);
    assert_int_equal(allocations_live(), 0);
}

static void expect_file_error(void *user, const char *failure)
{
    note(user);
    assert_string_equal(failure, coir_error_message());
    assert_error(COIR_ERROR_FILE, "lost.png: no such file");
}

static void failure_names_the_first_bad_file_and_the_rest_load(void **state)
{
    fixture *game = *state;
    add_text(game->director, "notes.txt", "nothing of use");
    add_text(game->director, "empty.png", "");
    add_text(game->director, "sheet.pvr", "PVR\3 and more");
    const char *paths[] = {"lost.png", "notes.txt", "empty.png", "sheet.pvr", "b.png"};
    start(game->director, (coir_load_desc){.paths = paths, .count = 5, .on_done = expect_file_error, .user = WORD("told")});
    run_frames(game->director, 5);
    assert_trail("told");
    assert_true(is_loaded(game->director, "b.png"));
    assert_non_null(strstr(take_errors(), "notes.txt: the file is not an asset that Coir knows, or is too damaged to tell\n"
                                          "empty.png: the file is empty\nsheet.pvr: PVR files are not supported"));
}

static void cancelling_keeps_what_has_arrived_and_calls_only_the_cleanup(void **state)
{
    fixture *game = *state;
    coir_load load = start(game->director, NOTING("", "a.png", "b.png"));
    start(game->director, noting("2:", NULL, 0));
    run_frames(game->director, 1);
    assert_true(coir_load_alive(load));
    assert_true(coir_load_cancel(load));
    assert_trail("50% ended");
    assert_false(coir_load_alive(load));
    assert_false(coir_load_cancel(load));

    run_frames(game->director, 1);
    assert_trail("2:100% 2:done 2:ended");
    assert_true(is_loaded(game->director, "a.png"));
    assert_false(is_loaded(game->director, "b.png"));
    assert_string_equal(take_errors(), "");
}

static fixture *current;
static coir_load own;

static void cancel_own(void *user, float progress)
{
    (void)user, (void)progress;
    assert_true(coir_load_cancel(own));
    for (int i = 0; i < 40; i++) {
        coir_load_cancel(start(current->director, (coir_load_desc){0}));
    }
    note("returning");
}

static void destroy_director(void *user, const char *failure)
{
    (void)user, (void)failure;
    coir_director_destroy(current->director);
    assert_false(coir_load_start(current->director, &(coir_load_desc){0}).id);
    current->director = NULL;
    note("returning");
}

static void callback_may_cancel_its_load_start_others_or_destroy_the_director(void **state)
{
    current = *state;
    coir_load_desc desc = NOTING("", "a.png");
    desc.on_progress = cancel_own;
    own = start(current->director, desc);
    run_frames(current->director, 1);
    assert_trail("returning ended");

    desc = noting("", NULL, 0);
    desc.on_done = destroy_director;
    start(current->director, desc);
    coir_load other = start(current->director, NOTING("2:", "a.png", "b.png"));
    assert_false(coir_director_advance(current->director, 0));
    assert_trail("100% 2:ended returning ended");
    assert_false(coir_load_cancel(other));
}

static void load_keeps_the_search_paths_that_it_started_with(void **state)
{
    fixture *game = *state;
    start(game->director, NOTING("", "b.png", "a.png"));
    add_png(game->director, "a.png", 9, 9, 0);
    run_frames(game->director, 2);
    assert_vec2(coir_image_size(coir_image_load(game->director, "a.png")), 2, 2);
}

static void assert_refused(coir_director *director, coir_load_desc desc)
{
    assert_false(coir_load_start(director, &desc).id);
    assert_error(COIR_ERROR_ARGUMENT, "");
}

static void wrong_desc_is_refused_and_calls_nothing(void **state)
{
    fixture *game = *state;
    assert_refused(game->director, noting("", NULL, 1));
    assert_refused(game->director, noting("", NULL, -1));
    assert_refused(game->director, NOTING("", "a.png", NULL));
    assert_refused(game->director, (coir_load_desc){.music_count = 1});
    assert_false(coir_load_start(game->director, NULL).id);
    assert_false(coir_load_start(NULL, &(coir_load_desc){0}).id);
    run_frames(game->director, 2);
    assert_trail("");
}

static void more_arrivals_than_are_queued_do_no_harm(void **state)
{
    fixture *game = *state;
    start(game->director, NOTING("", "a.png", "b.png"));
    coir_loads_arrive(&game->director->context, UINT32_MAX);
    assert_trail("50% 100% done ended");
}

static void two_routes_to_one_file_give_one_image(void **state)
{
    fixture *game = *state;
    add_png(game->director, "art\\héros 1.png", 1, 1, 0);
    coir_image image = coir_image_load(game->director, "art/héros 1.png");
    assert_true(image.id);
    assert_true(coir_image_load(game->director, ".\\maps\\..\\art//héros 1.png").id == image.id);

    static const char *const cases[][3] = {{"maps/a.tmx", "..\\art\\t.png", "art/t.png"},
                                           {"a.tmx", "../../t.png", "../../t.png"},
                                           {"../m/a.tmx", "../../t.png", "../../t.png"},
                                           {"m\\a.tmx", "./x/./t.png", "m/x/t.png"},
                                           {"/m/a.tmx", "../t.png", "/t.png"},
                                           {"m/a.tmx", "C:\\art\\..\\t.png", "C:/t.png"},
                                           {"m/a.tmx", "\\\\host\\t.png", "//host/t.png"},
                                           {"m/a.tmx", "..t/...", "m/..t/..."},
                                           {"", "", ""}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char *path = coir_path_resolve(cases[i][0], cases[i][1]);
        assert_string_equal(path, cases[i][2]);
        coir_free(path);
    }
}

static void file_in_memory_is_cleaned_up_once_with_the_director(void **state)
{
    fixture *game = *state;
    coir_file file = {(const uint8_t *)shader_text, strlen(shader_text), note_call, WORD("freed")};
    assert_false(coir_director_add_file(game->director, NULL, &file));
    assert_false(coir_director_add_file(game->director, "x", &(coir_file){.cleanup = note_call, .user = WORD("no")}));
    assert_true(coir_director_add_file(game->director, "plain.glsl", &file));
    assert_true(coir_shader_load(game->director, "plain.glsl").id);
    assert_trail("");
    coir_director_destroy(game->director);
    game->director = NULL;
    assert_trail("freed");
}

static void each_refusal_of_memory_finishes_the_load_and_leaks_nothing(void **state)
{
    (void)state;
    long granted = 0;
    for (bool refused = true; refused; granted++) {
        coir_director *director = fixture_open(coir_director_create(&(coir_director_desc){.watch = true}))->director;
        coir_director_add_search_path(director, EXAMPLE_ASSETS, 1);
        add_png(director, "page.png", 8, 8, 0);
        add_text(director, "fonts/small.fnt", bitmap_font);

        allocation_fail_after(granted);
        coir_load_desc desc = NOTING("", "text/green.png", "click.wav", "fonts/small.fnt", "ripple.glsl");
        desc.on_progress = NULL;
        if (coir_director_add_search_path(director, ZIPS "/plain.zip", 1) && coir_load_start(director, &desc).id) {
            run_frames(director, 4);
            const char *trail = take_trail();
            assert_true(strcmp(trail, "done ended") == 0 || (allocation_failed() && strcmp(trail, "failed ended") == 0));
        }
        refused = allocation_failed();
        allocation_fail_after(-1);
        assert_true(coir_sound_load(director, "click.wav").id && coir_font_load(director, "fonts/small.fnt").id);
        coir_director_destroy(director);
        assert_int_equal(allocations_live(), 0);
    }
    assert_true(granted > 40);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        load_test(files_arrive_in_order_as_frames_begin_even_while_paused),
        load_test(load_of_no_files_finishes_in_the_next_frame),
        cmocka_unit_test(each_kind_is_then_returned_without_reading),
        load_test(failure_names_the_first_bad_file_and_the_rest_load),
        load_test(cancelling_keeps_what_has_arrived_and_calls_only_the_cleanup),
        load_test(callback_may_cancel_its_load_start_others_or_destroy_the_director),
        load_test(load_keeps_the_search_paths_that_it_started_with),
        load_test(wrong_desc_is_refused_and_calls_nothing),
        load_test(more_arrivals_than_are_queued_do_no_harm),
        load_test(two_routes_to_one_file_give_one_image),
        load_test(file_in_memory_is_cleaned_up_once_with_the_director),
        cmocka_unit_test(each_refusal_of_memory_finishes_the_load_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

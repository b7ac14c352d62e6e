/* usage: test-shooter-phone [FOLDER]
 *
 * The game on a phone: the sizes of its controls and text, its help, and what it saves. With a FOLDER, it puts a
 * screenshot of every screen there. */
#include "rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DENSITY = 3, /* pixels for each CSS pixel */
    MOUSE = 0,
    FINGER = 1,
};

static const char *folder;

static int set_up(void **state)
{
    *state = create_director(0);
    return 0;
}

static int tear_down(void **state)
{
    coir_director_destroy(*state);
    return allocations_live() != 0;
}

/* In CSS pixels. */
static void resize(coir_director *director, int width, int height)
{
    coir_resize_event frame = {.width = width * DENSITY, .height = height * DENSITY};
    assert_true(coir_director_send(director, &(coir_event){.type = COIR_EVENT_RESIZE, .resize = frame}));
    run_frames(director, 30);
}

static void take_screenshot(coir_director *director, const char *screen)
{
    if (folder) {
        char path[1024];
        snprintf(path, sizeof path, "%s/%d-%s.png", folder, coir_director_view(director).frame_width / DENSITY, screen);
        assert_true(coir_director_screenshot(director, path));
    }
}

static void assert_touchable(const coir_director *director, const char *name)
{
    coir_view view = coir_director_view(director);
    coir_rect box = coir_node_world_bounds(find(director, name));
    float width = box.width * view.scale.x / DENSITY, height = box.height * view.scale.y / DENSITY;
    if (width < 44 || height < 44) {
        fail_msg("%s is %.1f x %.1f CSS pixels", name, (double)width, (double)height);
    }
    assert_true(box.x > -0.01F && box.x + box.width < 540.01F && box.y > -0.01F && box.y + box.height < 720.01F);
}

static void assert_legible(const coir_director *director, const char *name)
{
    coir_node label = find(director, name);
    coir_rect box = coir_node_world_bounds(label);
    assert_true(coir_label_style(label).size * coir_director_view(director).scale.y / DENSITY >= 12);
    assert_true(box.x >= 0 && box.x + box.width <= 540 && box.y >= 0 && box.y + box.height <= 720);
}

/* The phone is turned while the screen is up. `controls` and `labels` each end with null. */
static void check_screen(coir_director *director, const char *screen, const char *const *controls,
                         const char *const *labels)
{
    static const int sizes[][2] = {{540, 720}, {390, 844}, {844, 390}};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        resize(director, sizes[i][0], sizes[i][1]);
        take_screenshot(director, screen);
        for (const char *const *name = controls; *name; name++) {
            assert_touchable(director, *name);
        }
        for (const char *const *name = labels; *name; name++) {
            assert_legible(director, *name);
        }
    }
}

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static void every_screen_suits_a_phone_either_way_up(void **state)
{
    coir_director *director = *state;
    coir_store_set_int(coir_director_store(director), "best", 120);
    start_game(director, NULL);
    check_screen(director, "title", NAMES("Play", "Settings", "Quit"), NAMES("help", "best"));
    coir_rect help = coir_node_world_bounds(find(director, "help"));
    assert_true(help.y + help.height <= coir_node_world_bounds(find(director, "Quit")).y);

    tap_node(director, "Settings", FINGER);
    send_bare(director, COIR_EVENT_SAVE_RESTORED);
    check_screen(director, "settings", NAMES("Music", "Effects", "Screen shake", "Full screen", "Controls", "Back"),
                 NAMES("notice"));
    tap_node(director, "Controls", FINGER);
    run_frames(director, 300);
    check_screen(director, "keys", NAMES("Device", "Up 1", "Up 2", "Right 2", "Reset", "Back"), NAMES(NULL));
    tap_node(director, "Device", FINGER);
    check_screen(director, "gamepad", NAMES("Device", "Up 1", "Up 2", "Right 2", "Reset", "Back"), NAMES(NULL));
    tap_node(director, "Back", FINGER);
    tap_node(director, "Back", FINGER);
    run_frames(director, 300);

    tap_node(director, "Play", FINGER);
    check_screen(director, "flight", NAMES("pause", "lull"), NAMES("help", "score"));
    tap_node(director, "pause", FINGER);
    send_bare(director, COIR_EVENT_SAVE_FAILED);
    check_screen(director, "pause", NAMES("Resume", "Settings", "Give up"), NAMES("notice"));
    tap_node(director, "Resume", FINGER);

    send_pointer(director, COIR_EVENT_POINTER_HOVER, 270, 500);
    for (int i = 0; i < 3000 && !find(director, "total").id; i++) {
        coir_director_advance(director, 0.1);
    }
    check_screen(director, "results", NAMES("Fly again", "Title"), NAMES("total"));
    assert_string_equal(coir_label_text(find(director, "best")), "A new best!");
}

static bool help_has(const coir_director *director, const char *word)
{
    return strstr(coir_label_text(find(director, "help")), word) != NULL;
}

static void help_speaks_of_the_device_in_use(void **state)
{
    coir_director *director = *state;
    start_game(director, NULL);
    assert_true(help_has(director, "finger") && help_has(director, "Space"));
    tap_node(director, "help", FINGER);
    assert_true(help_has(director, "Tap") && !help_has(director, "Space"));
    tap_key(director, COIR_KEY_X);
    assert_true(help_has(director, "Space") && !help_has(director, "Tap"));

    tap_node(director, "Play", FINGER);
    assert_true(help_has(director, "Drag"));
    run_frames(director, 5 * 60);
    assert_false(find(director, "help").id);

    tap_node(director, "pause", MOUSE);
    run_frames(director, 30);
    tap_node(director, "Give up", MOUSE);
    tap_node(director, "Play", MOUSE);
    assert_false(find(director, "help").id);
}

/* Coir writes the store on every way out, so the game need only keep the store up to date. */
static void best_score_is_in_the_store_throughout_a_flight(void **state)
{
    coir_director *director = *state;
    coir_store store = coir_director_store(director);
    coir_store_set_int(store, "best", 50);
    start_game(director, NULL);
    tap_node(director, "Play", FINGER);
    long score = 0;
    for (int frame = 0; frame < 600; frame++) {
        run_frames(director, 1);
        score = strtol(coir_label_text(find(director, "score")), NULL, 10);
        assert_int_equal(coir_store_int(store, "best", 0), score > 50 ? score : 50);
    }
    assert_true(score > 50);
}

static bool fullscreen_is_saved(coir_director *director)
{
    return coir_store_bool(coir_director_store(director), "Full screen", false);
}

static void fullscreen_is_saved_and_its_toggle_follows_the_window(void **state)
{
    coir_director *director = *state;
    start_game(director, NULL);
    tap_node(director, "Settings", FINGER);
    assert_false(coir_director_fullscreen(director));
    tap_node(director, "Full screen", FINGER);
    assert_true(coir_director_fullscreen(director) && fullscreen_is_saved(director));
    tap_node(director, "Full screen", FINGER);
    assert_false(coir_director_fullscreen(director) || fullscreen_is_saved(director));

    tap_node(director, "Full screen", FINGER);
    coir_director_set_fullscreen(director, false);
    tap_node(director, "Music", FINGER);
    assert_false(coir_director_fullscreen(director) || coir_toggle_value(find(director, "Full screen")));
}

static void start_with_fullscreen_refused(coir_director *director)
{
    coir_store_set_bool(coir_director_store(director), "Full screen", true);
    start_game(director, NULL);
    assert_true(coir_director_fullscreen(director));
    coir_director_set_fullscreen(director, false);
    run_frames(director, 10);
    assert_false(coir_director_fullscreen(director));
}

static void refused_fullscreen_applies_at_the_first_tap_only(void **state)
{
    coir_director *director = *state;
    start_with_fullscreen_refused(director);
    tap_node(director, "Play", FINGER);
    assert_true(coir_director_fullscreen(director));

    coir_director_set_fullscreen(director, false);
    tap_node(director, "pause", FINGER);
    tap_key(director, COIR_KEY_ENTER);
    assert_false(coir_director_fullscreen(director));
    assert_true(fullscreen_is_saved(director));
}

static void refused_fullscreen_applies_at_the_first_key_but_escape(void **state)
{
    coir_director *director = *state;
    start_with_fullscreen_refused(director);
    tap_key(director, COIR_KEY_ESCAPE);
    assert_false(coir_director_fullscreen(director));
    tap_key(director, COIR_KEY_ENTER);
    assert_true(coir_director_fullscreen(director));
}

#define phone_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(int argc, char **argv)
{
    folder = argc > 1 ? argv[1] : NULL;
    support_install();
    const struct CMUnitTest tests[] = {
        phone_test(every_screen_suits_a_phone_either_way_up),
        phone_test(help_speaks_of_the_device_in_use),
        phone_test(best_score_is_in_the_store_throughout_a_flight),
        phone_test(fullscreen_is_saved_and_its_toggle_follows_the_window),
        phone_test(refused_fullscreen_applies_at_the_first_tap_only),
        phone_test(refused_fullscreen_applies_at_the_first_key_but_escape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

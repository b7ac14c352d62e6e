/* What controls look like, on every back end. */
#include "director/director.h"
#include "support/picture.h"
#include "ui/rig.h"

enum {
    SURFACE = 0x808080,
    ACCENT = 0x0000FF,
    FOCUS = 0xFFFF00,
    WELL = 0x004000,
};

static void use_plain_theme(const fixture *game)
{
    coir_theme theme = {
        .text = rgb(0xFFFFFF), .surface = rgb(SURFACE), .well = rgb(WELL), .accent = rgb(ACCENT), .focus = rgb(FOCUS)};
    assert_true(coir_director_set_theme(game->director, &theme));
}

static void assert_face(const fixture *game, uint32_t face, uint32_t ring)
{
    shoot(game->director);
    assert_pixel(32, 32, face);
    assert_pixel(32, 54, ring);
}

static void button_shows_each_of_its_states(void **state)
{
    fixture *game = *state;
    use_plain_theme(game);
    coir_node button = at(coir_button_create(game->scene, &(coir_button_desc){.size = {40, 40}}), 32, 32);
    assert_face(game, SURFACE, 0);
    assert_pixel(12, 12, 0);

    pointer(game, COIR_EVENT_POINTER_HOVER, 32, 32);
    assert_face(game, 0x949494, 0);
    pointer(game, COIR_EVENT_POINTER_DOWN, 32, 32);
    assert_face(game, 0x5C5C5C, 0);
    pointer(game, COIR_EVENT_POINTER_MOVE, 1, 1);
    assert_face(game, SURFACE, 0);
    pointer(game, COIR_EVENT_POINTER_UP, 1, 1);

    press(game, COIR_KEY_TAB);
    shoot(game->director);

    /* SDL's software renderer moves vertices to whole pixels, which softens thin lines. */
    assert_pixel_near(32, 55, FOCUS, picture_drawer() == DRAWER_SDL_SOFTWARE ? 128 : 3);
    click(game, 1, 1);
    assert_face(game, SURFACE, 0);

    coir_ui_set_enabled(button, false);
    assert_face(game, 0x333333, 0);
    coir_ui_set_enabled(button, true);
    coir_node_set_color(button, rgb(0xFF0000));
    coir_node_set_anchor(button, (coir_vec2){0, 0});
    run_frames(game->director, 1);
    shoot(game->director);
    assert_pixel(52, 52, 0x800000);
    assert_pixel(24, 24, 0);
}

/* Its nine parts are 2 x 2, with a red for each column and a green for each row. */
static coir_image nine_colors(coir_director *director, uint8_t blue)
{
    coir_color pixels[36];
    for (int i = 0; i < 36; i++) {
        pixels[i] = (coir_color){(uint8_t)(i % 6 / 2 * 0x70), (uint8_t)(i / 12 * 0x70), blue, 255};
    }
    coir_image image = coir_image_create(director, 6, 6, pixels);
    coir_image_set_filter(image, COIR_FILTER_NEAREST);
    return image;
}

static void long_text_shrinks_to_stay_inside_its_control(void **state)
{
    fixture *game = *state;
    use_plain_theme(game);
    at(coir_button_create(game->scene, &(coir_button_desc){.text = "MMM", .size = {40, 30}}), 32, 16);
    at(coir_toggle_create(game->scene, &(coir_toggle_desc){.text = "MMM", .size = {100, 30}}), 50, 48);
    shoot(game->director);
    for (int i = 0; i < 8 * 12; i++) {
        assert_pixel(53 + i % 8, 10 + i / 8, 0);
        assert_pixel(40 + i % 8, 42 + i / 8, 0);
    }
}

static void skin_keeps_its_corners_at_any_size(void **state)
{
    fixture *game = *state;
    coir_node panel =
        coir_panel_create(game->scene, &(coir_panel_desc){.skin = {nine_colors(game->director, 0xFF), 2, 2, 2, 2}});
    assert_vec2(coir_node_size(panel), 6, 6);
    coir_node_set_size(at(panel, 32, 32), (coir_vec2){60, 40});
    run_frames(game->director, 1);
    shoot(game->director);
    const int xs[] = {2, 3, 4, 59, 60, 61}, ys[] = {51, 50, 49, 14, 13, 12};
    for (uint32_t i = 0; i < 36; i++) {
        assert_pixel(xs[i % 6], ys[i / 6], i % 6 / 2 * 0x700000 + i / 12 * 0x7000 + 0xFF);
    }
    assert_pixel(1, 32, 0);
}

static void slider_draws_its_art_and_fills_up_to_the_knob(void **state)
{
    fixture *game = *state;
    coir_director *director = game->director;
    coir_slider_desc desc = {.size = {60, 0},
                             .value = 0.5F,
                             .track = {nine_colors(director, 0x10), 2, 0, 2, 0},
                             .fill = {nine_colors(director, 0x40), 2, 0, 2, 0},
                             .knob = nine_colors(director, 0x80)};
    coir_node slider = at(coir_slider_create(game->scene, &desc), 32, 32);
    run_frames(director, 1);
    shoot(director);
    assert_pixel(2, 32, 0x007040);
    assert_pixel(16, 32, 0x707040);
    assert_pixel(32, 32, 0x707080);
    assert_pixel(48, 32, 0x707010);
    assert_pixel(48, 36, 0);

    coir_slider_set_value(slider, 1);
    shoot(director);
    assert_pixel(48, 32, 0x707040);
    assert_pixel(61, 32, 0xE07080);

    coir_image_unload(desc.knob);
    assert_false(coir_slider_create(game->scene, &desc).id);
    assert_int_equal(coir_node_child_count(game->scene), 1);
}

static void button_shows_the_image_of_its_state(void **state)
{
    fixture *game = *state;
    coir_director *director = game->director;
    coir_button_desc desc = {.size = {40, 40},
                             .skin = {.image = nine_colors(director, 0x10)},
                             .hovered = nine_colors(director, 0x40),
                             .pressed = nine_colors(director, 0x80),
                             .focused = nine_colors(director, 0xB0),
                             .disabled = nine_colors(director, 0xF0)};
    coir_node button = at(coir_button_create(game->scene, &desc), 32, 32);
    assert_face(game, 0x707010, 0);
    pointer(game, COIR_EVENT_POINTER_HOVER, 32, 32);
    assert_face(game, 0x707040, 0);
    pointer(game, COIR_EVENT_POINTER_DOWN, 32, 32);
    assert_face(game, 0x707080, 0);
    pointer(game, COIR_EVENT_POINTER_UP, 32, 32);
    press(game, COIR_KEY_TAB);
    assert_face(game, 0x7070B0, 0);
    coir_ui_set_enabled(button, false);
    assert_face(game, 0x7070F0, 0);
}

static void progress_fills_from_the_left_and_clockwise(void **state)
{
    fixture *game = *state;
    use_plain_theme(game);
    at(coir_progress_create(game->scene, &(coir_progress_desc){.size = {60, 10}, .value = 0.5F}), 32, 6);
    coir_progress_desc ring = {.size = {48, 48}, .value = 0.3F, .radial = true, .thickness = 10};
    at(coir_progress_create(game->scene, &ring), 32, 38);
    shoot(game->director);
    assert_pixel(26, 6, ACCENT);
    assert_pixel(36, 6, WELL);
    assert_pixel(45, 51, ACCENT);
    assert_pixel(45, 24, SURFACE);
    assert_pixel(18, 51, SURFACE);
    assert_pixel(32, 38, 0);
}

static void emptied_dialog_keeps_its_panel_and_stays_modal(void **state)
{
    fixture *game = *state;
    coir_node_on(game->scene, COIR_EVENT_POINTER_DOWN, note_and_handle, WORD("scene"));
    coir_node dialog = at(coir_column_create(game->scene, &(coir_layout_desc){.padding = 20, .panel = true}), 32, 32);
    coir_ui_set_theme(dialog, &(coir_theme){.panel = rgb(SURFACE)});
    coir_ui_set_modal(dialog, true);
    coir_node_destroy_children(dialog);
    run_frames(game->director, 1);
    click(game, 2, 2);
    assert_face(game, SURFACE, 0);
    assert_trail("");
}

static void scroll_view_clips_its_content(void **state)
{
    fixture *game = *state;
    coir_node view = at(coir_scroll_create(game->scene, &(coir_scroll_desc){.size = {50, 40}}), 32, 32);
    add_box(coir_scroll_content(view), 0, 0, 20, 200);
    coir_scroll_set_offset(view, (coir_vec2){0, 50});
    shoot(game->director);
    assert_pixel(32, 51, 0xFFFFFF);
    assert_pixel(32, 52, 0);
    assert_pixel(32, 11, 0);
    assert_true(pixel_at(52, 32).b > 64);
}

static void add_one_of_each(fixture *game)
{
    coir_node column =
        at(coir_column_create(game->scene, &(coir_layout_desc){.spacing = 10, .padding = 20, .panel = true}), 160, 180);
    coir_button_create(column, &(coir_button_desc){.text = "Play"});
    coir_toggle_create(column, &(coir_toggle_desc){.text = "Sound", .value = true});
    coir_slider_create(column, &(coir_slider_desc){.value = 0.3F});
    coir_progress_create(column, &(coir_progress_desc){.value = 0.7F});
    coir_progress_create(column, &(coir_progress_desc){.value = 0.7F, .radial = true});
    coir_ui_set_focus(coir_field_create(column, &(coir_field_desc){.text = "Some text that is too long for it"}));
    press_with(game, COIR_KEY_LEFT, COIR_MODIFIER_SHIFT | COIR_MODIFIER_CONTROL);
}

static bool note_change(void *director, const coir_event *event)
{
    (void)event;
    if (((coir_director *)director)->graphics.changed) {
        note("changed");
    }
    return false;
}

static bool forget_changes(void *director, const coir_event *event)
{
    (void)event;
    ((coir_director *)director)->graphics.changed = false;
    return false;
}

/* Each key makes the controls look for changes, so they are seen to make none. */
static void idle_controls_leave_the_draw_list_alone(void **state)
{
    fixture *game = *state;
    add_one_of_each(game);
    press(game, COIR_KEY_TAB);
    coir_director_on(game->director, COIR_EVENT_BEFORE_DRAW, forget_changes, game->director);
    coir_director_listen(game->director,
                         &(coir_listener_desc){COIR_EVENT_BEFORE_DRAW, note_change, game->director, .priority = INT32_MAX});
    for (int i = 0; i < 10; i++) {
        press(game, COIR_KEY_Q);
    }
    assert_trail("");
}

static void hover_ends_when_a_camera_takes_its_control_away(void **state)
{
    fixture *game = *state;
    use_plain_theme(game);
    coir_director_on(game->director, COIR_EVENT_AFTER_DRAW, forget_changes, game->director);
    coir_node world = coir_layer_create(game->scene, COIR_CLOCK_PARENT), hero = at(coir_node_create(world), 32, 32);
    coir_camera_set(world, &(coir_camera_desc){.follow = hero});
    at(coir_button_create(world, &(coir_button_desc){.size = {40, 40}}), 32, 32);
    pointer(game, COIR_EVENT_POINTER_HOVER, 48, 32);
    at(hero, 42, 32);
    run_frames(game->director, 2);
    assert_face(game, SURFACE, 0);
}

static void controls_look_alike_on_every_back_end(void **state)
{
    (void)state;
    assert_drawn_alike("controls", (coir_director_desc){.width = 320, .height = 360}, add_one_of_each, 3);
}

/* "mm" and then three Hebrew letters, in a field whose text begins at x = 7. The row y = 26 is below the letters. */
static void selection_and_caret_follow_text_that_runs_both_ways(void **state)
{
    fixture *game = *state;
    coir_theme theme = {.text_size = 10, .text = rgb(0xFFFFFF), .well = rgb(WELL), .accent = rgb(ACCENT)};
    assert_true(coir_director_set_theme(game->director, &theme));
    coir_node field = at(coir_field_create(game->scene, &(coir_field_desc){.text = "mmששש", .size = {64, 30}}), 32, 32);
    assert_true(coir_ui_set_focus(field));
    run_frames(game->director, 1);

    /* From between the two m, at 16.7, to after the first Hebrew letter, which covers 40.7 to 47.7. */
    pointer(game, COIR_EVENT_POINTER_DOWN, 17, 32);
    pointer(game, COIR_EVENT_POINTER_MOVE, 42, 32);
    pointer(game, COIR_EVENT_POINTER_UP, 42, 32);
    shoot(game->director);
    assert_pixel(12, 26, WELL);
    assert_pixel(21, 26, 0x002278);
    assert_pixel(33, 26, WELL);
    assert_pixel(44, 26, 0x002278);

    /* The edge at 26.5 is both after the Latin and after the Hebrew. The caret is where the player pointed. */
    static const int clicks[][2] = {{25, 26}, {28, 26}, {46, 47}};
    for (size_t i = 0; i < COUNT(clicks); i++) {
        click(game, (float)clicks[i][0], 32);
        shoot(game->director);
        assert_pixel(clicks[i][1], 27, 0xFFFFFF);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        picture_test(button_shows_each_of_its_states),
        picture_test(long_text_shrinks_to_stay_inside_its_control),
        picture_test(skin_keeps_its_corners_at_any_size),
        picture_test(slider_draws_its_art_and_fills_up_to_the_knob),
        picture_test(button_shows_the_image_of_its_state),
        picture_test(progress_fills_from_the_left_and_clockwise),
        picture_test(emptied_dialog_keeps_its_panel_and_stays_modal),
        picture_test(selection_and_caret_follow_text_that_runs_both_ways),
        picture_test(scroll_view_clips_its_content),
        picture_test(idle_controls_leave_the_draw_list_alone),
        picture_test(hover_ends_when_a_camera_takes_its_control_away),
    };
    const struct CMUnitTest across[] = {cmocka_unit_test(controls_look_alike_on_every_back_end)};
    return picture_run(tests, COUNT(tests)) + cmocka_run_group_tests(across, NULL, NULL);
}

/* What lists, page views, drop-downs, radio buttons and a crowded focus ring look like, on every back end. */
#include "support/picture.h"
#include "ui/rig.h"

enum {
    RED = 0xFF0000,
    GREEN = 0x00FF00,
    BLUE = 0x0000FF,
    FOCUS = 0xFFFF00,
};

static coir_image square(const fixture *game, int side, uint32_t color)
{
    coir_color pixels[256];
    for (int i = 0; i < side * side; i++) {
        pixels[i] = rgb(color);
    }
    return coir_image_create(game->director, side, side, pixels);
}

static void look(const fixture *game)
{
    run_frames(game->director, 1);
    shoot(game->director);
}

/* Nothing else in the test has any green. The software back end softens the edges of a thin line. */
static bool has_ring(int x, int y)
{
    return pixel_at(x, y).g > 120;
}

static void focus_ring_is_whole_beside_a_control_that_touches_it(void **state)
{
    fixture *game = *state;
    coir_director_set_theme(game->director, &(coir_theme){.radius = -1, .focus = rgb(FOCUS)});
    coir_node column = at(coir_column_create(game->scene, NULL), 32, 32);
    const coir_button_desc desc = {.size = {40, 20}, .skin.image = square(game, 4, BLUE)};
    coir_node first = coir_button_create(column, &desc), second = coir_button_create(column, &desc);
    coir_rect_create(first, (coir_vec2){40, 20}, rgb(RED));
    press(game, COIR_KEY_TAB);
    look(game);
    assert_true(has_ring(32, 32));
    assert_true(has_ring(32, 50));
    assert_true(has_ring(13, 42));
    assert_pixel(32, 42, RED);

    coir_node_set_visible(second, false);
    look(game);
    assert_true(has_ring(32, 19));
    assert_pixel(32, 22, RED);

    /* One that moves up to it later. */
    coir_node other = at(coir_button_create(game->scene, &desc), 32, -50);
    look(game);
    at(other, 32, 12);
    look(game);
    assert_true(has_ring(32, 22));
}

static void fill_with_box(void *user, coir_node item, int index)
{
    (void)user, (void)index;
    coir_rect_create(item, (coir_vec2){10, 20}, rgb(GREEN));
}

static void list_shows_art_behind_its_rows_and_on_its_bar(void **state)
{
    fixture *game = *state;
    coir_list_desc desc = {{60, 60}, 1000, fill_with_box, .bar.image = square(game, 6, BLUE)};
    coir_node list = at(coir_list_create(game->scene, &desc), 32, 32);
    assert_true(coir_ui_set_art(list, COIR_PART_BACKGROUND, &(coir_art){.skin.image = square(game, 4, RED)}));
    look(game);
    assert_pixel(10, 32, RED);
    assert_pixel(32, 32, GREEN);
    assert_pixel(55, 50, BLUE);
    assert_pixel(55, 12, RED);
    assert_pixel(32, 0, 0);
    coir_list_set_offset(list, 1000);
    coir_ui_set_art(list, COIR_PART_BACKGROUND, NULL);
    look(game);
    assert_pixel(55, 50, 0);
    assert_pixel(55, 12, BLUE);
}

static void pages_and_radio_buttons_show_their_art(void **state)
{
    fixture *game = *state;
    coir_pages_desc desc = {{64, 32}, .dot = square(game, 4, RED), .current_dot = square(game, 4, GREEN)};
    coir_node pages = at(coir_pages_create(game->scene, &desc), 32, 16);
    coir_node_create(coir_pages_content(pages));
    coir_node_create(coir_pages_content(pages));
    coir_radio_desc art = {.skin.image = square(game, 16, BLUE), .mark = square(game, 4, GREEN)};
    coir_node radio = at(coir_radio_create(game->scene, &art), 32, 48);
    look(game);
    assert_pixel(26, 10, GREEN);
    assert_pixel(38, 10, RED);
    assert_pixel(32, 48, BLUE);
    coir_pages_set_value(pages, 1, false);
    coir_radio_set_value(radio, 0);
    look(game);
    assert_pixel(26, 10, RED);
    assert_pixel(38, 10, GREEN);
    assert_pixel(32, 48, GREEN);
    assert_pixel(26, 48, BLUE);
}

static void dropdown_shows_its_art_in_front_of_later_nodes(void **state)
{
    fixture *game = *state;
    coir_director_set_theme(game->director, &(coir_theme){.text_size = 10});
    static const char *const options[] = {""};
    coir_dropdown_desc desc = {options,
                               1,
                               .size = {60, 16},
                               .skin.image = square(game, 4, BLUE),
                               .option.image = square(game, 4, RED),
                               .arrow = square(game, 4, GREEN)};
    coir_node dropdown = at(coir_dropdown_create(game->scene, &desc), 32, 56);
    add_box(game->scene, 32, 20, 64, 40);
    look(game);
    assert_pixel(53, 56, GREEN);
    assert_pixel(32, 25, 0xFFFFFF);
    click_on(game, dropdown);
    look(game);
    assert_pixel(32, 25, RED);
    assert_pixel(5, 25, BLUE);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        picture_test(focus_ring_is_whole_beside_a_control_that_touches_it),
        picture_test(list_shows_art_behind_its_rows_and_on_its_bar),
        picture_test(pages_and_radio_buttons_show_their_art),
        picture_test(dropdown_shows_its_art_in_front_of_later_nodes),
    };
    return picture_run(tests, COUNT(tests));
}

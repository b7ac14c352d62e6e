/* The game's own art on controls, on every back end. */
#include "support/picture.h"
#include "ui/rig.h"

enum {
    RED = 0xFF0000,
    GREEN = 0x00FF00,
    BLUE = 0x0000FF,
    WHITE = 0xFFFFFF,
};

/* A square, with one colour in its left half and another in its right. */
static coir_image halves(const fixture *game, int side, uint32_t left, uint32_t right)
{
    static coir_color pixels[40 * 40];
    for (int i = 0; i < side * side; i++) {
        pixels[i] = rgb(i % side < side / 2 ? left : right);
    }
    coir_image image = coir_image_create(game->director, side, side, pixels);
    coir_image_set_filter(image, COIR_FILTER_NEAREST);
    return image;
}

static coir_image square(const fixture *game, int side, uint32_t color)
{
    return halves(game, side, color, color);
}

static void assert_row(const fixture *game, uint32_t left, uint32_t middle, uint32_t right)
{
    run_frames(game->director, 1);
    shoot(game->director);
    assert_pixel(15, 36, left);
    assert_pixel(35, 36, middle);
    assert_pixel(49, 36, right);
}

static void checkbox_shows_its_mark_and_fill_only_while_on(void **state)
{
    fixture *game = *state;
    coir_toggle_desc desc = {.skin = {.image = square(game, 40, RED)}, .mark = square(game, 16, GREEN)};
    coir_node box = at(coir_toggle_create(game->scene, &desc), 32, 32);
    assert_vec2(coir_node_size(box), 40, 40);
    assert_row(game, RED, RED, RED);
    click_on(game, box);
    pointer(game, COIR_EVENT_POINTER_HOVER, 1, 1);
    assert_row(game, RED, GREEN, RED);

    coir_art art = {.skin.image = square(game, 40, BLUE), .disabled = square(game, 40, WHITE)};
    assert_true(coir_ui_set_art(box, COIR_PART_FILL, &art));
    assert_row(game, BLUE, GREEN, BLUE);
    coir_ui_set_enabled(box, false);
    assert_row(game, WHITE, GREEN, WHITE);
    coir_ui_set_enabled(box, true);
    coir_toggle_set_value(box, false);
    assert_row(game, RED, RED, RED);
}

static void switch_slides_its_knob(void **state)
{
    fixture *game = *state;
    coir_toggle_desc desc = {.skin = {.image = square(game, 16, RED)}, .knob = square(game, 16, GREEN), .size = {40, 16}};
    coir_node toggle = at(coir_toggle_create(game->scene, &desc), 32, 32);
    assert_row(game, GREEN, RED, RED);
    coir_toggle_set_value(toggle, true);
    assert_row(game, RED, RED, GREEN);
}

static void bar_crops_a_plain_fill_and_stretches_a_sliced_one(void **state)
{
    fixture *game = *state;
    coir_image fill = halves(game, 40, GREEN, BLUE);
    coir_progress_desc desc = {.track = {.image = square(game, 40, RED)}, .fill = {.image = fill}};
    coir_node bar = at(coir_progress_create(game->scene, &desc), 32, 32);
    assert_row(game, RED, RED, RED);
    coir_progress_set_value(bar, 0.75F);
    assert_row(game, GREEN, BLUE, RED);
    assert_pixel(30, 32, GREEN);

    coir_node_set_size(bar, (coir_vec2){42, 42});
    assert_true(coir_ui_set_art(bar, COIR_PART_FILL, &(coir_art){.skin = {fill, 2, 2, 2, 2}}));
    assert_row(game, GREEN, BLUE, RED);
    assert_pixel(30, 32, BLUE);

    coir_node_destroy(bar);
    desc.value = 0.25F;
    desc.vertical = desc.reversed = true;
    desc.padding = 4;
    at(coir_progress_create(game->scene, &desc), 32, 32);
    assert_row(game, RED, RED, RED);
    assert_pixel(20, 44, GREEN);
    assert_pixel(20, 50, RED);
}

static void ring_crops_its_fill_to_a_pie(void **state)
{
    fixture *game = *state;
    coir_progress_desc desc = {.value = 0.25F, .radial = true, .track = {.image = square(game, 40, RED)}};
    coir_node ring = at(coir_progress_create(game->scene, &desc), 32, 32);
    for (int i = 0; i < 2; i++) {
        uint32_t color = i ? BLUE : GREEN;
        assert_true(coir_ui_set_art(ring, COIR_PART_FILL, &(coir_art){.skin.image = square(game, 40, color)}));
        assert_row(game, RED, color, color);
        assert_pixel(50, 50, color);
        assert_pixel(44, 20, RED);
    }
}

static void art_can_be_set_and_removed_afterwards(void **state)
{
    fixture *game = *state;
    coir_vec2 size = {48, 40};
    const coir_node controls[] = {
        coir_button_create(game->scene, &(coir_button_desc){.size = size}),
        coir_toggle_create(game->scene, &(coir_toggle_desc){.size = size}),
        coir_slider_create(game->scene, &(coir_slider_desc){.size = size}),
        coir_progress_create(game->scene, &(coir_progress_desc){.size = size}),
        coir_panel_create(game->scene, &(coir_panel_desc){.size = size}),
        coir_field_create(game->scene, &(coir_field_desc){.size = size}),
    };
    coir_art art = {.skin = {square(game, 40, BLUE), 4, 4, 4, 4}}, bad = {.skin = {art.skin.image, 30, 0, 30, 0}};
    for (size_t i = 0; i < sizeof controls / sizeof *controls; i++) {
        at(controls[i], 32, 32);
        run_frames(game->director, 1);
        shoot(game->director);
        coir_color themed = pixel_at(50, 32);
        assert_true(coir_ui_set_art(controls[i], COIR_PART_BACKGROUND, &art));
        assert_false(coir_ui_set_art(controls[i], COIR_PART_BACKGROUND, &bad));
        shoot(game->director);
        assert_pixel(50, 32, BLUE);

        assert_true(coir_ui_set_art(controls[i], COIR_PART_BACKGROUND, NULL));
        shoot(game->director);
        assert_pixel(50, 32, (uint32_t)(themed.r << 16 | themed.g << 8 | themed.b));
        at(controls[i], 500, 500);
    }
    assert_false(coir_ui_set_art(controls[0], COIR_PART_KNOB, &art));
    assert_string_equal(coir_error_message(), "coir_ui_set_art: a button has no knob");
    assert_false(coir_ui_set_art(game->scene, COIR_PART_BACKGROUND, &art));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        picture_test(checkbox_shows_its_mark_and_fill_only_while_on),
        picture_test(switch_slides_its_knob),
        picture_test(bar_crops_a_plain_fill_and_stretches_a_sliced_one),
        picture_test(ring_crops_its_fill_to_a_pie),
        picture_test(art_can_be_set_and_removed_afterwards),
    };
    return picture_run(tests, sizeof tests / sizeof *tests);
}

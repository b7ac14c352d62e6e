/* A label keeps its place on a moving parent, and is sharp when it is still. */
#include "rig.h"

#include <math.h>

enum {
    WIDTH = 256,
    PIXELS = WIDTH * 128,
};

static coir_color expected[PIXELS];

/* A red sprite with a soft edge and odd sides, and a green label on it. */
static coir_node add_ship(const fixture *game, coir_node parent)
{
    coir_color art[15 * 15];
    for (int i = 0; i < 15 * 15; i++) {
        art[i] = (coir_color){255, 0, 0, hypot(i % 15 - 7, floor(i / 15.0) - 7) < 6 ? 255 : 0};
    }
    coir_node ship = coir_sprite_create(parent, coir_image_create(game->director, 15, 15, art));
    coir_node_set_position(ship, (coir_vec2){100, 50});
    add_label(ship, -20.3F, 40.2F, "Pilot", (coir_text_style){.size = 16, .color = rgb(0x00FF00)});
    return ship;
}

/* From the centre of the red to the centre of the green. */
static coir_vec2 shoot_gap(coir_director *director)
{
    const coir_color *pixels = shoot(director);
    double red[3] = {0}, green[3] = {0};
    for (int i = 0; i < PIXELS; i++) {
        int row = i / WIDTH;
        const double weights[3] = {i % WIDTH, row, 1};
        for (int j = 0; j < 3; j++) {
            red[j] += pixels[i].r * weights[j];
            green[j] += pixels[i].g * weights[j];
        }
    }
    return (coir_vec2){(float)(green[0] / green[2] - red[0] / red[2]), (float)(green[1] / green[2] - red[1] / red[2])};
}

static void assert_keeps_its_place(const fixture *game, bool (*move)(coir_node, coir_vec2), coir_node node)
{
    coir_vec2 first = {0, 0};
    for (int frame = 0; frame < 12; frame++) {
        assert_true(move(node, (coir_vec2){100.03F + 0.17F * (float)frame, 50.02F + 0.13F * (float)frame}));
        run_frames(game->director, 1);
        if (frame >= 3) {
            coir_vec2 gap = shoot_gap(game->director);
            first = frame == 3 ? gap : first;
            assert_near(gap.x, first.x, 0.1);
            assert_near(gap.y, first.y, 0.1);
        }
    }
}

static void it_keeps_its_place_on_a_moving_parent(void **state)
{
    fixture *game = *state;
    assert_keeps_its_place(game, coir_node_set_position, add_ship(game, game->scene));
}

static void it_keeps_its_place_under_a_moving_camera(void **state)
{
    fixture *game = *state;
    coir_node layer = coir_layer_create(game->scene, COIR_CLOCK_PARENT);
    add_ship(game, layer);
    assert_keeps_its_place(game, coir_camera_set_position, layer);
}

static void it_steps_with_pixel_art_and_stays_sharp(void **state)
{
    game_tear_down(state);
    coir_director_desc desc = {.width = 256, .height = 128, .filter = COIR_FILTER_NEAREST};
    fixture *game = *state = fixture_open(picture_director(picture_drawer(), desc));
    coir_node ship = add_ship(game, game->scene);
    coir_node_set_position(ship, (coir_vec2){90.2F, 40.2F});
    int soft = shoot_ink(game->director).soft;
    assert_keeps_its_place(game, coir_node_set_position, ship);
    assert_int_equal(shoot_ink(game->director).soft, soft);

    /* The sprite's corner is now half way between two pixels. */
    coir_vec2 gap = shoot_gap(game->director);
    coir_node_set_position(ship, (coir_vec2){100, 50});
    assert_near(shoot_gap(game->director).x, gap.x, 0.1);
    assert_near(shoot_gap(game->director).y, gap.y, 0.1);
}

static coir_node drift(const fixture *game, coir_node parent, int frames)
{
    for (int frame = frames - 1; frame >= 0; frame--) {
        coir_node_set_position(parent, (coir_vec2){50.4F - 0.3F * (float)frame, 90.4F});
        run_frames(game->director, 1);
    }
    return parent;
}

static coir_node add_tagged_group(const fixture *game)
{
    coir_node group = coir_node_create(game->scene);
    add_label(group, 0, 0, "Pilot", (coir_text_style){0});
    return group;
}

static void it_is_sharp_after_it_stops_and_after_a_jump(void **state)
{
    fixture *game = *state;
    coir_node group = add_tagged_group(game);
    coir_node_set_position(group, (coir_vec2){50, 90});
    run_frames(game->director, 1);
    memcpy(expected, shoot(game->director), sizeof expected);

    drift(game, group, 1);
    assert_true(memcmp(expected, shoot(game->director), sizeof expected) == 0);
    drift(game, group, 5);
    run_frames(game->director, 8);
    assert_true(memcmp(expected, shoot(game->director), sizeof expected) == 0);
}

static void it_is_still_in_a_canvas_that_moves(void **state)
{
    fixture *game = *state;
    coir_node canvas = coir_canvas_create(game->scene, &(coir_canvas_desc){.size = {100, 50}});
    coir_node group = coir_node_create(canvas);
    coir_node_set_position(group, (coir_vec2){-30.4F, 10.4F});
    add_label(group, 0, 0, "Pilot", (coir_text_style){0});
    coir_node_set_position(canvas, (coir_vec2){50.4F, 90.4F});
    memcpy(expected, shoot(game->director), sizeof expected);
    drift(game, canvas, 5);
    assert_true(memcmp(expected, shoot(game->director), sizeof expected) == 0);
}

static void a_capture_is_the_same_whichever_frames_were_drawn(void **state)
{
    fixture *game = *state;
    coir_node group = drift(game, add_tagged_group(game), 6);
    memcpy(expected, shoot(game->director), sizeof expected);
    coir_node_destroy(group);

    group = add_tagged_group(game);
    coir_node_set_visible(group, false);
    coir_node_set_visible(drift(game, group, 6), true);
    assert_true(memcmp(expected, shoot(game->director), sizeof expected) == 0);
}

static void among_many_labels_motion_is_still_noticed(void **state)
{
    fixture *game = *state;
    coir_node crowd = coir_node_create(game->scene), gone = coir_node_create(game->scene);
    for (int i = 0; i < 600; i++) {
        coir_label_create(i % 6 ? crowd : gone, "", NULL);
    }
    coir_node ship = add_ship(game, game->scene);
    coir_node_destroy(gone);
    drift(game, ship, 8);
    assert_keeps_its_place(game, coir_node_set_position, ship);
}

/* Both alignments indent the first line by a fraction of a pixel. */
static void every_line_starts_on_a_whole_pixel(void **state)
{
    fixture *game = *state;
    coir_node label = add_label(game->scene, 20, 100, "l", (coir_text_style){.size = 16});
    shoot(game->director);
    const coir_color stem[2] = {pixel_at(21, 90), pixel_at(22, 90)};
    assert_true(stem[1].r > 0);

    coir_label_set_text(label, "l\n   ");
    for (coir_align align = COIR_ALIGN_CENTER; align <= COIR_ALIGN_RIGHT; align++) {
        coir_label_set_style(label, &(coir_text_style){.size = 16, .align = align});
        int left = shoot_ink(game->director).left;
        assert_true(left > 24);
        assert_int_equal(pixel_at(left, 90).r, stem[0].r);
        assert_int_equal(pixel_at(left + 1, 90).r, stem[1].r);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        text_picture_test(it_keeps_its_place_on_a_moving_parent),
        text_picture_test(it_keeps_its_place_under_a_moving_camera),
        text_picture_test(it_steps_with_pixel_art_and_stays_sharp),
        text_picture_test(it_is_sharp_after_it_stops_and_after_a_jump),
        text_picture_test(it_is_still_in_a_canvas_that_moves),
        text_picture_test(a_capture_is_the_same_whichever_frames_were_drawn),
        text_picture_test(among_many_labels_motion_is_still_noticed),
        text_picture_test(every_line_starts_on_a_whole_pixel),
    };
    return picture_run(tests, COUNT(tests));
}

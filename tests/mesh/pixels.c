/* What meshes, ropes, patterns and fills look like, on every back end. */
#include "atlas/rig.h"
#include "support/files.h"

#include <math.h>
#include <string.h>

enum {
    SIDE = 64,
    RED = 0xFF0000,
    GREEN = 0x00FF00,
    BLUE = 0x0000FF,
    WHITE = 0xFFFFFF,
};

static coir_node centered(coir_node node)
{
    assert_true(coir_node_set_position(node, (coir_vec2){32, 32}));
    return node;
}

/* 16 x 16: red and green above blue and white. */
static coir_image quarters(fixture *game)
{
    coir_color pixels[16 * 16];
    for (int i = 0; i < 16 * 16; i++) {
        pixels[i] = rgb((const uint32_t[]){RED, GREEN, BLUE, WHITE}[i / 128 * 2 + i % 16 / 8]);
    }
    return coir_image_create(game->director, 16, 16, pixels);
}

/* ---- Meshes ---- */

static void mesh_shows_the_triangles_that_were_last_set(void **state)
{
    fixture *game = *state;
    coir_vertex vertices[] = {{{0, 0}, {0, 1}, rgb(WHITE)}, {{64, 0}, {1, 1}, rgb(WHITE)}, {{0, 64}, {0, 0}, rgb(WHITE)}};
    coir_triangles_desc desc = {vertices, 3, (uint16_t[]){0, 1, 2}, 3, .image = quarters(game)};
    coir_node mesh = coir_mesh_create(game->scene, &desc);
    shoot(game->director);
    assert_pixel(10, 10, BLUE);
    assert_pixel(10, 40, RED);
    assert_pixel(40, 10, WHITE);
    assert_pixel(50, 50, 0);

    run_frames(game->director, 2);
    vertices[0] = (coir_vertex){{64, 64}, {1, 0}, rgb(WHITE)};
    assert_true(coir_mesh_set(mesh, &desc));
    run_frames(game->director, 1);
    shoot(game->director);
    assert_pixel(10, 10, 0);
    assert_pixel(50, 50, GREEN);

    assert_true(coir_mesh_set(mesh, &(coir_triangles_desc){0}));
    shoot(game->director);
    assert_pixel(50, 50, 0);
}

static void huge_triangles_are_drawn_with_no_cracks(void **state)
{
    fixture *game = *state;
    add_png(game->director, "large.png", 512, 512, WHITE);
    coir_color half = {255, 255, 255, 128};
    coir_vertex corners[] = {{{-3000, -2900}, {0, 1}, half},
                             {{3100, -2900}, {1, 1}, half},
                             {{-3000, 3000}, {0, 0}, half},
                             {{3100, 3000}, {1, 0}, half}};
    coir_image image = coir_image_load(game->director, "large.png");
    coir_mesh_create(game->scene, &(coir_triangles_desc){corners, 4, (uint16_t[]){0, 2, 1, 2, 3, 1}, 6, .image = image});
    shoot(game->director);
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_pixel(i % SIDE, i / SIDE, 0x808080);
    }
}

/* ---- Ropes ---- */

static coir_node add_rope(fixture *game, float width, coir_rope_desc desc, const coir_vec2 *points, int count)
{
    coir_node rope = coir_rope_create(game->scene, width, &desc);
    assert_true(coir_rope_set_points(rope, points, count));
    return rope;
}

static void rope_repeats_its_image_in_proportion_and_slides_it(void **state)
{
    fixture *game = *state;
    const coir_vec2 points[] = {{0, 32}, {21, 32}, {21, 32}, {64, 32}};
    coir_node rope = add_rope(game, 16, (coir_rope_desc){.image = quarters(game)}, points, 4);
    for (int offset = 0; offset <= 8; offset += 4) {
        assert_true(coir_rope_set_offset(rope, (float)offset));
        shoot(game->director);
        for (int x = 2; x < SIDE; x += 4) {
            bool left = (x + 16 - offset) % 16 < 8;
            assert_pixel(x, 36, left ? RED : GREEN);
            assert_pixel(x, 28, left ? BLUE : WHITE);
            assert_pixel(x, 41, 0);
            assert_pixel(x, 22, 0);
        }
    }
}

static void stretched_rope_shows_its_image_once(void **state)
{
    fixture *game = *state;
    add_rope(game, 16, (coir_rope_desc){.image = quarters(game), .stretch = true}, (coir_vec2[]){{32, 0}, {32, 64}}, 2);
    shoot(game->director);
    assert_pixel(28, 12, RED);
    assert_pixel(28, 28, RED);
    assert_pixel(28, 36, GREEN);
    assert_pixel(36, 60, WHITE);
}

static void closed_rope_has_mitered_corners_and_covers_no_pixel_twice(void **state)
{
    fixture *game = *state;
    const coir_vec2 points[] = {{12, 12}, {52, 12}, {52, 52}, {12, 52}};
    coir_node_set_opacity(add_rope(game, 9, (coir_rope_desc){.closed = true}, points, 4), 0.5F);
    shoot(game->director);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            float off_line = fabsf(fmaxf(fabsf((float)x - 31.5F), fabsf((float)y - 31.5F)) - 20);
            if (off_line < 4 || off_line > 5) {
                assert_pixel(x, y, off_line < 4 ? 0x808080 : 0);
            }
        }
    }
}

static void sharp_turn_is_bevelled_with_no_spike(void **state)
{
    fixture *game = *state;
    add_rope(game, 16, (coir_rope_desc){0}, (coir_vec2[]){{0, 2}, {30, 32}, {0, 34}}, 3);
    shoot(game->director);
    assert_pixel(31, 32, WHITE);
    for (int y = 0; y < SIDE; y++) {
        assert_pixel(39, y, 0);
    }
}

static void smooth_rope_curves_through_its_points(void **state)
{
    fixture *game = *state;
    const coir_vec2 points[] = {{12, 12}, {52, 12}, {52, 52}, {12, 52}};
    add_rope(game, 5, (coir_rope_desc){.smooth = true, .closed = true}, points, 4);
    shoot(game->director);
    assert_pixel(12, 12, WHITE);
    assert_pixel(32, 7, WHITE);
    assert_pixel(32, 12, 0);
}

/* ---- Patterns ---- */

static void pattern_repeats_from_its_bottom_left_within_its_rectangle(void **state)
{
    fixture *game = *state;
    coir_node pattern = centered(coir_pattern_create(game->scene, quarters(game), (coir_vec2){52, 44}));
    const int offsets[][3] = {{0, 0, 1}, {4, -12, 1}, {160004, 8, 1}, {-4, 4, 2}};
    for (size_t i = 0; i < COUNT(offsets); i++) {
        int scale = offsets[i][2];
        assert_true(coir_pattern_set_offset(pattern, (coir_vec2){(float)offsets[i][0], (float)offsets[i][1]}));
        assert_true(coir_pattern_set_scale(pattern, (coir_vec2){(float)scale, 1}));
        shoot(game->director);
        for (int y = 0; y < SIDE; y += 4) {
            for (int x = 0; x < SIDE; x += 4) {
                bool right = (x - 6 - offsets[i][0] + 320000) % (16 * scale) >= 8 * scale;
                bool top = (y - 10 - offsets[i][1] + 32) % 16 >= 8, inside = x >= 6 && x < 58 && y >= 10 && y < 54;
                uint32_t expected = (const uint32_t[]){BLUE, WHITE, RED, GREEN}[2 * top + right];
                assert_pixel(x, y, inside ? expected : 0);
            }
        }
    }
}

static void huge_pattern_and_rope_follow_a_camera_and_draw_only_what_is_in_view(void **state)
{
    fixture *game = *state;
    coir_node world = coir_layer_create(game->scene, COIR_CLOCK_PARENT);
    coir_image image = quarters(game);
    coir_pattern_create(world, image, (coir_vec2){1600000, 1600000});
    coir_node rope = coir_rope_create(world, 16, &(coir_rope_desc){.image = image});
    coir_rope_set_points(rope, (coir_vec2[]){{-80008, 24}, {80000, 24}}, 2);
    for (int x = 0; x <= 160; x += 4) {
        coir_camera_set_position(world, (coir_vec2){(float)x, 0});
        run_frames(game->director, 1);
    }
    if (picture_drawer() != DRAWER_SDL_SOFTWARE) { /* which has no window, so a frame draws nothing */
        assert_in_range(coir_director_stats(game->director).triangles, 32, 400);
    }
    shoot(game->director);
    assert_pixel(36, 36, BLUE);
    assert_pixel(60, 12, GREEN);
    assert_pixel(60, 60, RED);
}

/* ---- Fills ---- */

static coir_node add_fill(fixture *game, coir_image image, coir_fill_desc desc, float fraction)
{
    coir_node fill = centered(coir_fill_create(game->scene, image, &desc));
    coir_node_set_size(fill, (coir_vec2){SIDE, SIDE});
    assert_true(coir_fill_set_fraction(fill, fraction));
    return fill;
}

static void bar_uncovers_its_image_without_squeezing_it(void **state)
{
    fixture *game = *state;
    const struct {
        coir_fill_desc desc;
        coir_rect shown;
    } bars[] = {
        {{.direction = COIR_FILL_RIGHT}, {0, 0, 16, 64}},
        {{.direction = COIR_FILL_LEFT}, {48, 0, 16, 64}},
        {{.direction = COIR_FILL_UP}, {0, 0, 64, 16}},
        {{.direction = COIR_FILL_DOWN}, {0, 48, 64, 16}},
        {{.direction = COIR_FILL_RIGHT, .start = 0.5F}, {24, 0, 16, 64}},
        {{.direction = COIR_FILL_DOWN, .start = 0.25F}, {0, 36, 64, 16}},
    };
    coir_image image = quarters(game);
    for (size_t i = 0; i < COUNT(bars); i++) {
        coir_node fill = add_fill(game, image, bars[i].desc, 0.25F);
        shoot(game->director);
        for (int p = 0; p < SIDE * SIDE; p++) {
            int x = p % SIDE, y = p / SIDE;
            bool shown = coir_rect_contains(bars[i].shown, (coir_vec2){(float)x + 0.5F, (float)y + 0.5F});
            uint32_t expected = (const uint32_t[]){BLUE, WHITE, RED, GREEN}[y / 32 * 2 + x / 32];
            assert_pixel(x, y, shown ? expected : 0);
        }
        coir_node_destroy(fill);
    }
}

static void fill_takes_the_calls_of_a_sprite(void **state)
{
    fixture *game = *state;
    coir_node fill = add_fill(game, coir_image_load(game->director, "sheet.png"), (coir_fill_desc){0}, 0.25F);
    assert_true(coir_sprite_set_image(fill, quarters(game)));
    assert_true(coir_sprite_set_rect(fill, (coir_rect){0, 8, 16, 8}) && coir_sprite_set_flip_x(fill, true));
    assert_vec2(coir_node_size(fill), 16, 8);
    shoot(game->director);
    assert_pixel(25, 34, WHITE);
    assert_pixel(25, 29, WHITE);
    assert_pixel(30, 32, 0);
}

static float distance_to_ray(coir_vec2 point, float degrees)
{
    coir_vec2 turned = coir_vec2_rotate(point, -degrees);
    return turned.y > 0 ? fabsf(turned.x) : coir_vec2_length(turned);
}

static void any_dial_covers_exactly_its_sector(void **state)
{
    fixture *game = *state;
    coir_image image = coir_image_load(game->director, "sheet.png");
    uint64_t dice = 5;
    for (int i = 0; i < 30; i++) {
        coir_fill_desc desc = {.direction = i % 2 ? COIR_FILL_CLOCKWISE : COIR_FILL_ANTICLOCKWISE,
                               .start_angle = 15 * ((float)roll(&dice, 72) - 36),
                               .gap = i % 3 ? 0 : 90,
                               .center = {(float)roll(&dice, 5) / 4 - 0.5F, (float)roll(&dice, 5) / 4 - 0.5F}};
        float fraction = i < 8 ? 1 : roll_between(&dice, 0, 1), sweep = fraction * (360 - desc.gap), way = i % 2 ? 1 : -1;
        coir_node fill = add_fill(game, image, desc, fraction);
        coir_node_set_size(fill, (coir_vec2){64, 32});
        coir_node_set_opacity(fill, 0.5F);
        shoot(game->director);
        for (int p = 16 * SIDE; p < 48 * SIDE; p++) {
            int x = p % SIDE, y = p / SIDE;
            coir_vec2 point = {(float)x - 31.5F - desc.center.x * 64, (float)y - 31.5F - desc.center.y * 32};
            float angle = fmodf(way * (coir_vec2_heading(point) - desc.start_angle) + 1440, 360);
            if (fminf(distance_to_ray(point, desc.start_angle), distance_to_ray(point, desc.start_angle + way * sweep)) >
                1) {
                assert_pixel(x, y, angle < sweep ? 0x808080 : 0);
            }
        }
        coir_node_destroy(fill);
    }
}

/* ---- Sprite frames ---- */

/* Each of these covers the view with its image, eight times enlarged, and shows at least the right half. */
static coir_node cover_view(fixture *game, coir_image image, int kind)
{
    if (kind == 0) {
        return add_fill(game, image, (coir_fill_desc){.direction = COIR_FILL_LEFT}, 0.5F);
    }
    if (kind == 1) {
        return add_fill(game, image, (coir_fill_desc){.direction = COIR_FILL_CLOCKWISE}, 0.5F);
    }
    if (kind == 2) {
        return add_rope(game, 64, (coir_rope_desc){.image = image}, (coir_vec2[]){{-64, 32}, {40, 32}, {128, 32}}, 3);
    }
    if (kind == 3) {
        coir_node pattern = centered(coir_pattern_create(game->scene, image, (coir_vec2){192, 192}));
        coir_pattern_set_scale(pattern, (coir_vec2){8, 8});
        return pattern;
    }
    coir_node trail = coir_trail_create(game->scene, 64, 0.2, &(coir_trail_desc){.image = image, .end_color = rgb(WHITE)});
    coir_node_set_position(trail, (coir_vec2){-64, 32});
    coir_action_move_to(coir_action_create(trail), 0.4, (coir_vec2){64, 32}, COIR_EASE_LINEAR);
    coir_director_advance(game->director, 0.2);
    coir_director_advance(game->director, 0.2);
    return trail;
}

/* The sheet is magenta around each sprite frame, so reading outside one shows. */
static void trimmed_and_rotated_frames_look_as_they_do_in_a_sprite(void **state)
{
    static coir_color sheet[16 * 16], expected[SIDE * SIDE];
    fixture *game = *state;
    for (int i = 0; i < 16 * 16; i++) {
        int x = i % 16, y = i / 16;
        sheet[i] = x >= 4 && x < 8 && y >= 4 && y < 10 ? (coir_color){0, (uint8_t)(30 * x), (uint8_t)(25 * y), 255}
                                                       : rgb(0xFF00FF);
    }
    put_sheet("sheet.png", 16, 16, sheet);
    coir_atlas atlas = load_text(game, "sheet.json",
                                 JSON("'trimmed':{'frame':{'x':4,'y':4,'w':4,'h':6},'sourceSize':{'w':8,'h':8},"
                                      "'spriteSourceSize':{'x':3,'y':1,'w':4,'h':6}},"
                                      "'turned':{'frame':{'x':4,'y':4,'w':6,'h':4},'sourceSize':{'w':8,'h':8},"
                                      "'rotated':true,'spriteSourceSize':{'x':1,'y':3,'w':6,'h':4}}",
                                      ""));
    for (int i = 0; i < 10; i++) {
        int kind = i / 2;
        coir_image image = coir_atlas_image(atlas, i % 2 ? "turned" : "trimmed");
        coir_node sprite = centered(coir_sprite_create(game->scene, image));
        coir_node_set_scale(sprite, (coir_vec2){8, 8});
        memcpy(expected, shoot(game->director), sizeof expected);
        coir_node_destroy(sprite);

        coir_node node = cover_view(game, image, kind);
        const coir_color *drawn = shoot(game->director);
        coir_node_destroy(node);
        int lit = 0, different = 0;
        for (int p = 0; p < SIDE * SIDE; p++) {
            coir_color wanted = kind < 2 && p % SIDE < 32 ? rgb(0) : expected[p];
            lit += drawn[p].g > 0;
            different += memcmp(&drawn[p], &wanted, sizeof wanted) != 0;
            assert_int_equal(drawn[p].r, 0);
        }

        /* Software puts the corners that cutting makes on whole pixels and whole texels. */
        assert_true(lit > 700);
        assert_in_range(different, 0, picture_drawer() == DRAWER_SDL_SOFTWARE ? 250 : 0);
    }
}

static void pointers_respect_each_of_them_as_a_mask(void **state)
{
    static coir_color drawn[SIDE * SIDE];
    fixture *game = *state;
    coir_color pixels[8 * 8];
    for (int i = 0; i < 8 * 8; i++) {
        pixels[i] = (coir_color){255, 255, 255, i % 3 ? 255 : 0};
    }
    coir_image image = coir_image_create(game->director, 8, 8, pixels);
    coir_vertex corners[] = {{{0, 0}, {0, 1}, rgb(WHITE)}, {{64, 0}, {1, 1}, rgb(WHITE)}, {{0, 64}, {0, 0}, rgb(WHITE)}};
    coir_triangles_desc triangle = {corners, 3, (uint16_t[]){0, 1, 2}, 3, image, .clip = &(coir_rect){0, 8, 64, 64}};
    for (int kind = 0; kind < 6; kind++) {
        coir_node mask = kind < 5 ? cover_view(game, image, kind) : coir_mesh_create(game->scene, &triangle);
        memcpy(drawn, shoot(game->director), sizeof drawn);
        coir_node group = coir_node_create(game->scene), box = add_box(group, 32, 32, 64, 64);
        coir_node_set_parent(mask, group);
        assert_true(coir_node_set_mask(group, mask, NULL));
        for (int y = 3; y < SIDE; y += 8) {
            for (int x = 3; x < SIDE; x += 8) {
                assert_int_equal(coir_node_contains(box, (coir_vec2){(float)x, (float)y}),
                                 drawn[(63 - y) * SIDE + x].r > 0);
            }
        }
        coir_node_destroy_children(game->scene);
    }
}

static void on_gl_they_share_a_batch_with_sprites(void **state)
{
    fixture *game = *state;
    coir_image image = quarters(game);
    for (int kind = 0; kind < 5; kind++) {
        coir_sprite_create(game->scene, image);
        cover_view(game, image, kind);
    }
    if (picture_drawer() <= DRAWER_GLES) {
        assert_int_equal(coir_director_stats(game->director).batches, 1);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        atlas_picture_test(mesh_shows_the_triangles_that_were_last_set),
        atlas_picture_test(huge_triangles_are_drawn_with_no_cracks),
        atlas_picture_test(rope_repeats_its_image_in_proportion_and_slides_it),
        atlas_picture_test(stretched_rope_shows_its_image_once),
        atlas_picture_test(closed_rope_has_mitered_corners_and_covers_no_pixel_twice),
        atlas_picture_test(sharp_turn_is_bevelled_with_no_spike),
        atlas_picture_test(smooth_rope_curves_through_its_points),
        atlas_picture_test(pattern_repeats_from_its_bottom_left_within_its_rectangle),
        atlas_picture_test(huge_pattern_and_rope_follow_a_camera_and_draw_only_what_is_in_view),
        atlas_picture_test(bar_uncovers_its_image_without_squeezing_it),
        atlas_picture_test(fill_takes_the_calls_of_a_sprite),
        atlas_picture_test(any_dial_covers_exactly_its_sector),
        atlas_picture_test(trimmed_and_rotated_frames_look_as_they_do_in_a_sprite),
        atlas_picture_test(pointers_respect_each_of_them_as_a_mask),
        atlas_picture_test(on_gl_they_share_a_batch_with_sprites),
    };
    return picture_run(tests, COUNT(tests));
}

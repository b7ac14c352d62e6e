/* The screen blend mode, blending in a clear canvas, and trails that fade on a kept one. */
#include "patches.h"

static coir_node add_canvas(fixture *game, coir_canvas_desc desc)
{
    desc.size = (coir_vec2){SIDE, SIDE};
    return at(coir_canvas_create(game->scene, &desc), 32, 32);
}

/* A rectangle, a sprite, a shape or a gradient, of one colour. */
static coir_node add_sheet(fixture *game, coir_node parent, int kind, float side, coir_color color)
{
    coir_vec2 size = {side, side};
    if (kind != 2) {
        return kind == 0   ? coir_rect_create(parent, size, color)
               : kind == 1 ? add_stripes(game, parent, size, (coir_color[]){color, color}, 2)
                           : coir_gradient_create(parent, size, color, color, 0);
    }
    coir_node shape = coir_shape_create(parent);
    float half = side / 2;
    coir_shape_add_polygon(shape, (coir_vec2[]){{-half, -half}, {half, -half}, {half, half}, {-half, half}}, 4,
                           &(coir_shape_style){.fill = color});
    return shape;
}

static void screening_brightens_towards_white(void **state)
{
    fixture *game = *state;
    coir_director_set_background(game->director, rgb(0x8040FF));
    for (int kind = 0; kind < 4; kind++) {
        coir_node sheet = at(add_sheet(game, game->scene, kind, 14, rgb(0x80C000)), (float)(8 + 16 * kind), 48);
        assert_true(coir_node_set_blend(sheet, COIR_BLEND_SCREEN));
        assert_int_equal(coir_node_blend(sheet), COIR_BLEND_SCREEN);
    }
    for (int i = 0; i < 2; i++) {
        coir_node half = add_patch(game->scene, (float)(24 + 16 * i), 16, 32, 16, WHITE);
        coir_node_set_opacity(half, 0.5F);
        coir_node_set_blend(half, COIR_BLEND_SCREEN);
    }
    shoot_window_too(game->director);
    for (int kind = 0; kind < 4; kind++) {
        assert_pixel(8 + 16 * kind, 48, 0xC0D0FF);
    }
    assert_pixel(12, 16, 0xC0A0FF);
    assert_pixel(32, 16, 0xE0D0FF);
    assert_pixel(32, 32, 0x8040FF);

    assert_false(coir_node_set_blend(game->scene, (coir_blend)3));
    assert_error(COIR_ERROR_ARGUMENT, "blend mode");
}

static void a_grey_multiplies_and_screens_through_a_clear_canvas_as_without_one(void **state)
{
    fixture *game = *state;
    static coir_color plain[SIDE * SIDE];
    coir_director_set_background(game->director, rgb(0xC89632));
    for (int in_canvas = 0; in_canvas < 2; in_canvas++) {
        coir_node parent =
            in_canvas ? add_canvas(game, (coir_canvas_desc){.keep = false}) : at(coir_node_create(game->scene), 32, 32);
        add_patch(parent, 0, 24, 64, 8, GREEN);
        coir_node_set_opacity(add_patch(parent, 0, -16, 64, 8, BLUE), 0.5F);
        const coir_color greys[] = {{0, 0, 0, 0}, {0, 0, 0, 128}, {100, 100, 100, 255}, {255, 255, 255, 255}};
        for (int i = 0; i < 2; i++) {
            coir_node stripes = at(add_stripes(game, parent, (coir_vec2){32, 64}, greys, 4), (float)(32 * i - 16), 0);
            coir_node_set_blend(stripes, i ? COIR_BLEND_SCREEN : COIR_BLEND_MULTIPLY);
        }
        coir_node_set_blend(add_sheet(game, parent, 3, 16, rgb(0x808080)), COIR_BLEND_MULTIPLY);
        const coir_color *seen = shoot(game->director);
        for (int i = 0; in_canvas && i < SIDE * SIDE; i++) {
            assert_in_range(abs(seen[i].r - plain[i].r) + abs(seen[i].g - plain[i].g) + abs(seen[i].b - plain[i].b), 0, 9);
        }
        memcpy(plain, seen, sizeof plain);
        assert_pixel(20, 46, 0x4E3B14);
        coir_node_destroy(parent);
    }
}

static void a_trail_fades_all_the_way_to_the_colour_of_any_faint_sheet(void **state)
{
    fixture *game = *state;
    const struct {
        int kind;
        coir_color sheet;
        coir_blend blend;
        uint32_t ground;
    } cases[] = {
        {0, {0, 0, 0, 16}, COIR_BLEND_NORMAL, 0},          {1, {255, 255, 255, 16}, COIR_BLEND_NORMAL, WHITE},
        {2, {0, 0, 0, 16}, COIR_BLEND_NORMAL, 0},          {3, {32, 96, 160, 16}, COIR_BLEND_NORMAL, 0x2060A0},
        {0, {240, 240, 240, 255}, COIR_BLEND_MULTIPLY, 0},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        coir_node canvas =
            add_canvas(game, (coir_canvas_desc){.scale = 0.5F, .background = rgb(cases[i].ground), .keep = true});
        coir_node_set_blend(add_sheet(game, canvas, cases[i].kind, SIDE, cases[i].sheet), cases[i].blend);
        coir_node dot = add_patch(canvas, -16, 0, 16, 16, cases[i].ground ^ WHITE);
        add_patch(canvas, 16, 16, 8, 8, 0x804020);
        run_frames(game->director, 2);
        coir_node_destroy(dot);

        /* It is not hurried: after 11 frames, half is left. */
        run_frames(game->director, 11);
        shoot(game->director);
        assert_near(pixel_at(16, 32).r, 127.5, 12);

        run_frames(game->director, 110);
        shoot(game->director);
        coir_color trail = pixel_at(16, 32), ground = pixel_at(48, 16);
        assert_in_range(abs(trail.r - ground.r) + abs(trail.g - ground.g) + abs(trail.b - ground.b), 0, 1);
        assert_pixel_near(48, 48, 0x804020, 0);
        coir_node_destroy(canvas);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        picture_test(screening_brightens_towards_white),
        picture_test(a_grey_multiplies_and_screens_through_a_clear_canvas_as_without_one),
        picture_test(a_trail_fades_all_the_way_to_the_colour_of_any_faint_sheet),
    };
    return picture_run(tests, COUNT(tests));
}

/* What a game's triangles look like, on every back end. */
#include "atlas/rig.h"

#include <string.h>

#define WHITE ((coir_color){255, 255, 255, 255})

/* A rectangle that shows a whole image. */
typedef struct panel {
    coir_rect rect;
    coir_color color;
    coir_triangles_desc desc;
} panel;

/* The panels end with one that has no width. */
static void draw_panels(void *user, coir_node node)
{
    for (const panel *p = user; p->rect.width > 0; p++) {
        coir_vertex vertices[6] = {0};
        for (int i = 0; i < 4; i++) {
            coir_vec2 uv = {(float)(i & 1), (float)(i >> 1)};
            vertices[2 + i] =
                (coir_vertex){{p->rect.x + uv.x * p->rect.width, p->rect.y + (1 - uv.y) * p->rect.height}, uv, p->color};
        }
        static const uint16_t indices[] = {2, 3, 4, 3, 4, 5};
        coir_triangles_desc desc = p->desc;
        desc.vertices = vertices;
        desc.vertex_count = COUNT(vertices);
        desc.indices = indices;
        desc.index_count = COUNT(indices);
        assert_true(coir_drawable_submit(node, &desc));
    }
}

static coir_node add_panels(coir_node parent, panel *panels)
{
    return coir_drawable_create(parent, &(coir_drawable_desc){.draw = draw_panels, .user = panels});
}

static const coir_color *run_and_shoot(fixture *game)
{
    run_frames(game->director, 1);
    return shoot(game->director);
}

static bool on_gl(void)
{
    return picture_drawer() <= DRAWER_GLES;
}

static void submissions_draw_in_order_in_one_call_with_sprites(void **state)
{
    fixture *game = *state;
    coir_image image =
        coir_image_create(game->director, 2, 2, (coir_color[]){rgb(0xFF0000), rgb(0x00FF00), rgb(0x0000FF), WHITE});
    add_box(game->scene, 32, 32, 64, 64);
    panel panels[] = {{{0, 0, 48, 48}, WHITE, {.image = image}}, {{20, 20, 8, 8}, rgb(0xFFFF00), {0}}, {.rect = {0}}};
    add_panels(game->scene, panels);
    coir_node_set_color(add_box(game->scene, 27, 27, 4, 4), rgb(0x00FFFF));
    run_and_shoot(game);
    assert_true(!on_gl() || coir_director_stats(game->director).draw_calls == 1);
    assert_pixel(8, 40, 0xFF0000);
    assert_pixel(40, 40, 0x00FF00);
    assert_pixel(8, 8, 0x0000FF);
    assert_pixel(22, 22, 0xFFFF00);
    assert_pixel(26, 26, 0x00FFFF);

    coir_image_unload(image);
    shoot(game->director);
    assert_pixel(8, 40, 0xFFFFFF);
}

static void each_blend_mode_takes_straight_and_premultiplied_colours(void **state)
{
    fixture *game = *state;
    coir_director_set_background(game->director, rgb(0x008080));
    coir_color straight = {255, 0, 0, 128}, premultiplied = {128, 0, 0, 128};
    panel panels[8] = {{{0, 32, 8, 8}, {128, 0, 0, 0}, {.premultiplied = true}}};
    for (int i = 0; i < 6; i++) {
        panels[1 + i] = (panel){{8 * (float)i, 0, 8, 8},
                                i % 2 ? premultiplied : straight,
                                {.blend = (coir_blend)(i / 2), .premultiplied = i % 2}};
    }
    coir_node node = add_panels(game->scene, panels);
    run_and_shoot(game);
    static const uint32_t expected[] = {0x804040, 0x808080, 0x004040};
    for (int i = 0; i < 6; i++) {
        assert_pixel(8 * i + 2, 4, expected[i / 2]);
    }
    assert_pixel(2, 36, 0x808080);

    coir_node_set_opacity(node, 0.5F);
    coir_node_set_blend(node, COIR_BLEND_ADD);
    shoot(game->director);
    assert_pixel(2, 4, 0x408080);
    assert_pixel(10, 4, 0x408080);
}

static void it_inherits_from_the_tree_and_draws_in_a_canvas(void **state)
{
    fixture *game = *state;
    coir_node canvas = coir_canvas_create(game->scene, &(coir_canvas_desc){.size = {64, 64}});
    coir_node_set_position(canvas, (coir_vec2){32, 32});
    coir_node group = coir_node_create(canvas);
    coir_node_set_rotation(group, 90);
    coir_node_set_scale(group, (coir_vec2){2, 2});
    coir_node_set_opacity(group, 0.5F);
    panel panels[] = {{{0, 0, 12, 4}, WHITE, {0}}, {.rect = {0}}};
    coir_node node = add_panels(group, panels);
    coir_node_set_color(node, rgb(0xFF0000));
    run_and_shoot(game);
    assert_pixel(36, 12, 0x800000);
    assert_pixel(44, 36, 0);

    assert_true(coir_drawable_set_bounds(node, (coir_rect){0, 0, 6, 4}) && coir_node_set_clipping(node, true));
    coir_node_set_shader(node, coir_shader_create(game->director, "vec4 shade(vec2 uv, vec4 c) { return c.gbra; }"));
    shoot(game->director);
    assert_pixel(36, 12, 0);
    assert_pixel(36, 24, on_gl() ? 0x000080 : 0x800000);
}

static void clip_turns_with_the_node_and_ends_no_batch(void **state)
{
    fixture *game = *state;
    panel panels[] = {{{-99, -99, 200, 200}, rgb(0xFF0000), {.clip = &(coir_rect){-16, -16, 32, 32}}},
                      {{-99, -99, 200, 200}, rgb(0x00FF00), {.clip = &(coir_rect){-4, -4, 8, 8}}},
                      {{-99, -99, 200, 200}, WHITE, {.clip = &(coir_rect){0}}},
                      {.rect = {0}}};
    coir_node node = add_panels(game->scene, panels);
    coir_node_set_position(node, (coir_vec2){32, 32});
    coir_node_set_rotation(node, 45);
    run_and_shoot(game);
    assert_int_equal(coir_director_stats(game->director).batches, 1);
    assert_pixel(32, 32, 0x00FF00);
    assert_pixel(51, 32, 0xFF0000);
    assert_pixel(46, 46, 0);
}

/* The sheet is magenta around each sprite frame, so reading outside one shows. */
static void uv_is_the_sprite_frames_own_however_it_was_packed(void **state)
{
    static coir_color sheet[16 * 16], expected[64 * 64];
    fixture *game = *state;
    for (int i = 0; i < 16 * 16; i++) {
        int x = i % 16, y = i / 16;
        sheet[i] = x >= 4 && x < 8 && y >= 4 && y < 10 ? (coir_color){0, (uint8_t)(30 * x), (uint8_t)(25 * y), 255}
                                                       : rgb(0xFF00FF);
    }
    put_sheet("sheet.png", 16, 16, sheet);
    coir_atlas atlas =
        load_text(game, "sheet.json",
                  JSON("'trimmed':{'frame':{'x':4,'y':4,'w':4,'h':6},'spriteSourceSize':{'x':3,'y':1,'w':4,'h':6},'"
                       "sourceSize':{'w':8,'h':8}},"
                       "'turned':{'frame':{'x':4,'y':4,'w':6,'h':4},'rotated':true,'spriteSourceSize':{'x':1,'y':3,'w':6,'"
                       "h':4},'sourceSize':{'w':8,'h':8}},"
                       "'polygon':{'frame':{'x':4,'y':4,'w':4,'h':6},'spriteSourceSize':{'x':2,'y':1,'w':4,'h':6},'"
                       "sourceSize':{'w':8,'h':8},"
                       "'vertices':[[2,1],[6,1],[2,7]],'verticesUV':[[4,4],[8,4],[4,10]],'triangles':[[0,1,2]]}",
                       ""));
    assert_int_equal(coir_atlas_image_count(atlas), 3);

    for (int i = 0; i < 3; i++) {
        coir_image image = coir_atlas_image(atlas, coir_atlas_image_name(atlas, i));
        coir_node sprite = coir_sprite_create(game->scene, image);
        coir_node_set_position(sprite, (coir_vec2){32, 32});
        coir_node_set_scale(sprite, (coir_vec2){8, 8});
        memcpy(expected, shoot(game->director), sizeof expected);
        coir_node_destroy(sprite);

        panel panels[] = {{{0, 0, 64, 64}, WHITE, {.image = image}}, {.rect = {0}}};
        coir_node node = add_panels(game->scene, panels);
        const coir_color *drawn = run_and_shoot(game);
        coir_node_destroy(node);
        int lit = 0, different = 0;
        for (int p = 0; p < 64 * 64; p++) {
            lit += drawn[p].g > 0;
            different += memcmp(&drawn[p], &expected[p], sizeof *drawn) != 0;
            assert_int_equal(drawn[p].r, 0);
        }

        /* Software puts the corners that cutting makes on whole pixels. */
        assert_true(lit > 700);
        assert_in_range(different, 0, picture_drawer() == DRAWER_SDL_SOFTWARE ? 100 : 0);
    }
}

static void draw_random_triangles(void *user, coir_node node)
{
    uint64_t dice = 7;
    for (int i = 0; i < 30; i++) {
        coir_vertex vertices[3];
        uint8_t alpha = (uint8_t)(100 + roll(&dice, 156));
        for (int v = 0; v < 3; v++) {
            coir_color color = rgb(roll(&dice, 1 << 24));
            color.a = alpha;
            vertices[v] = (coir_vertex){{roll_between(&dice, -40, 360), roll_between(&dice, -40, 280)},
                                        {roll_between(&dice, -0.2F, 1.2F), roll_between(&dice, -0.2F, 1.2F)},
                                        color};
        }
        coir_rect clip = {roll_between(&dice, 0, 100), roll_between(&dice, 0, 100), 200, 150};
        coir_image image = i % 2 ? *(coir_image *)user : (coir_image){0};
        assert_true(
            coir_drawable_submit(node, &(coir_triangles_desc){vertices, 3, (uint16_t[]){0, 1, 2}, 3, image,
                                                              (coir_blend)roll(&dice, 3), false, i % 3 ? &clip : NULL}));
    }
}

static void build_random_triangles(fixture *game)
{
    static coir_color pixels[64 * 64];
    static coir_image image;
    for (int i = 0; i < 64 * 64; i++) {
        pixels[i] = (coir_color){(uint8_t)(i % 64 * 4), (uint8_t)(i / 16), 200, (uint8_t)(255 - i % 64)};
    }
    image = coir_image_create(game->director, 64, 64, pixels);
    coir_drawable_create(game->scene, &(coir_drawable_desc){.draw = draw_random_triangles, .user = &image});
    run_frames(game->director, 1);
}

/* Most of the difference is from software, which puts corners on whole pixels. */
static void random_triangles_are_drawn_alike(void **state)
{
    (void)state;
    assert_drawn_alike("drawable", (coir_director_desc){.width = 320, .height = 240}, build_random_triangles, 3);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        atlas_picture_test(submissions_draw_in_order_in_one_call_with_sprites),
        atlas_picture_test(each_blend_mode_takes_straight_and_premultiplied_colours),
        atlas_picture_test(it_inherits_from_the_tree_and_draws_in_a_canvas),
        atlas_picture_test(clip_turns_with_the_node_and_ends_no_batch),
        atlas_picture_test(uv_is_the_sprite_frames_own_however_it_was_packed),
    };
    const struct CMUnitTest across_back_ends[] = {cmocka_unit_test(random_triangles_are_drawn_alike)};
    return picture_run(tests, COUNT(tests)) + cmocka_run_group_tests(across_back_ends, NULL, NULL);
}

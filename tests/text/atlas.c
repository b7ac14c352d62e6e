/* The glyph atlas: it grows, evicts and is dropped, and none of that shows. */
#include "rig.h"

#include "director/director.h"

static coir_color expected[256 * 128];

static int drawn_set_up(void **state)
{
    *state = fixture_open(picture_director(DRAWER_GL, (coir_director_desc){.width = 256, .height = 128}));
    return 0;
}

/* On a director that draws every frame, and not only captures. */
#define drawn_test(test) cmocka_unit_test_setup_teardown(test, drawn_set_up, game_tear_down)

static void add_witness(const fixture *game)
{
    coir_node_set_z(add_label(game->scene, 5, 120, "Before", (coir_text_style){0}), -1);
    coir_node_set_z(add_label(game->scene, 5, 60, "and after", (coir_text_style){.size = 31}), 1);
    memcpy(expected, shoot(game->director), sizeof expected);
}

static bool witness_is_unharmed(const fixture *game)
{
    return memcmp(shoot(game->director), expected, sizeof expected) == 0;
}

/* Glyphs that fill a page, and are near enough to be looked up but fall outside the frame. */
static coir_node add_page_of_glyphs(coir_node parent, int variety)
{
    return add_label(parent, 300, 0, "▏▎▍", (coir_text_style){.size = 470 + (float)variety / 4});
}

static void labels_share_their_glyphs(void **state)
{
    fixture *game = *state;
    for (int i = 0; i < 20; i++) {
        add_label(game->scene, (float)i * 3.3F, 100, "abba",
                  (coir_text_style){.size = 60, .color = rgb(0x10000U * (uint32_t)i)});
    }
    shoot(game->director);
    assert_int_equal(atlas_of(game->director)->drawn, 2);
    assert_int_equal(coir_director_stats(game->director).batches, 1);
}

static void pages_that_go_unused_are_used_again(void **state)
{
    fixture *game = *state;
    add_witness(game);
    for (int i = 0; i < 60; i++) {
        coir_node label = add_page_of_glyphs(game->scene, i);
        assert_true(witness_is_unharmed(game));
        coir_node_destroy(label);
    }
    assert_int_equal(atlas_pages(game->director), COIR_GLYPH_BUDGET);
    assert_true(atlas_of(game->director)->epoch > 0);
}

static void a_label_whose_glyphs_were_evicted_gets_them_back(void **state)
{
    fixture *game = *state;
    coir_node label = add_label(game->scene, 5, 120, "Back again", (coir_text_style){0});
    memcpy(expected, shoot(game->director), sizeof expected);
    coir_node_set_visible(label, false);
    for (int i = 0; i < 60; i++) {
        coir_node filler = add_page_of_glyphs(game->scene, i);
        shoot(game->director);
        coir_node_destroy(filler);
    }

    uint64_t drawn = atlas_of(game->director)->drawn;
    coir_node_set_visible(label, true);
    assert_true(witness_is_unharmed(game));
    assert_true(atlas_of(game->director)->drawn > drawn);
}

static void one_picture_may_pass_the_budget_until_it_has_gone(void **state)
{
    fixture *game = *state;
    add_witness(game);
    coir_node labels = coir_node_create(game->scene);
    for (int i = 0; i < 60; i++) {
        add_page_of_glyphs(labels, i);
    }
    assert_true(witness_is_unharmed(game));
    assert_true(atlas_pages(game->director) > COIR_GLYPH_BUDGET);

    uint64_t drawn = atlas_of(game->director)->drawn;
    assert_true(witness_is_unharmed(game));
    assert_int_equal(atlas_of(game->director)->drawn, drawn);

    coir_node_destroy(labels);
    for (int i = 0; i <= COIR_GLYPH_IDLE_LISTS; i++) {
        assert_true(witness_is_unharmed(game));
    }
    assert_int_equal(atlas_pages(game->director), COIR_GLYPH_BUDGET);
}

static void past_the_last_page_new_glyphs_are_left_out(void **state)
{
    fixture *game = *state;
    add_label(game->scene, 5, 120, "First come", (coir_text_style){0});
    memcpy(expected, shoot(game->director), sizeof expected);
    for (int i = 0; i < 160; i++) {
        add_label(game->scene, 300, 0, "█", (coir_text_style){.size = 470 + (float)i / 4});
    }
    assert_true(witness_is_unharmed(game));
    assert_int_equal(atlas_pages(game->director), COIR_GLYPH_MAX_PAGES);
}

static void low_memory_drops_the_atlas(void **state)
{
    fixture *game = *state;
    add_witness(game);
    run_frames(game->director, 2);
    send_bare(game->director, COIR_EVENT_LOW_MEMORY);
    assert_int_equal(atlas_pages(game->director), 0);
    run_frames(game->director, 2);
    assert_true(witness_is_unharmed(game));
}

static void a_list_is_not_reused_once_a_capture_has_touched_the_atlas(void **state)
{
    fixture *game = *state;
    add_witness(game);
    run_frames(game->director, 1);
    uint64_t serial = game->director->graphics.list.serial;
    run_frames(game->director, 3);
    assert_int_equal(game->director->graphics.list.serial, serial);

    shoot(game->director);
    run_frames(game->director, 1);
    assert_int_equal(game->director->graphics.list.serial, serial + 2);
}

static coir_node add_canvas(const fixture *game)
{
    coir_node canvas = coir_canvas_create(game->scene, &(coir_canvas_desc){.size = {256, 128}});
    assert_true(coir_node_set_anchor(canvas, (coir_vec2){0, 0}));
    return canvas;
}

static void assert_scaling_ends_sharp(const fixture *game, coir_node parent, uint32_t quads)
{
    coir_node label = add_label(parent, 5.5F, 120, "l", (coir_text_style){.size = 20});
    coir_action_scale_to(coir_action_create(label), 2, (coir_vec2){4.3F, 4.3F}, COIR_EASE_LINEAR);
    run_frames(game->director, 121);
    assert_in_range(atlas_of(game->director)->drawn, 3, 8);

    /* With nothing else changing, its one quad comes to cover the glyph's picture pixel for pixel. */
    run_frames(game->director, 10);
    const coir_draw_list *list = &game->director->graphics.list;
    assert_int_equal(list->quad_count, quads);
    assert_near(list->quads[0].down.y, (list->quads[0].uv_to.y - list->quads[0].uv_from.y) * COIR_GLYPH_PAGE_SIDE, 1e-3);
    assert_near(list->quads[0].corner.x, roundf(list->quads[0].corner.x), 1e-3);

    uint64_t serial = list->serial;
    run_frames(game->director, 2);
    assert_int_equal(list->serial, serial);
}

static void scaling_draws_few_glyphs_and_ends_sharp(void **state)
{
    fixture *game = *state;
    assert_scaling_ends_sharp(game, game->scene, 1);
}

static void scaling_ends_sharp_in_a_canvas_too(void **state)
{
    fixture *game = *state;
    assert_scaling_ends_sharp(game, add_canvas(game), 2);
}

static void a_capture_does_not_depend_on_the_frames_before_it(void **state)
{
    fixture *game = *state;
    coir_node outside = add_label(game->scene, 5, 120, "Out", (coir_text_style){0});
    coir_node inside = add_label(add_canvas(game), 5, 60, "In", (coir_text_style){0});
    for (int frame = 0; frame <= 8; frame++) {
        float scale = 1.1F + 0.01F * (float)(frame % 8);
        coir_node_set_scale(outside, (coir_vec2){scale, scale});
        coir_node_set_scale(inside, (coir_vec2){scale, scale});
        run_frames(game->director, 1);
        if (frame == 0) {
            memcpy(expected, shoot(game->director), sizeof expected);
        }
    }
    assert_true(witness_is_unharmed(game));
}

static void turning_draws_no_new_glyphs(void **state)
{
    fixture *game = *state;
    coir_node label = add_label(game->scene, 128, 64, "l", (coir_text_style){0});
    coir_action_rotate_by(coir_action_create(label), 1, 77, COIR_EASE_LINEAR);
    run_frames(game->director, 60);
    assert_int_equal(atlas_of(game->director)->drawn, 1);
}

int main(void)
{
    support_install();
    const struct CMUnitTest everywhere[] = {
        text_picture_test(labels_share_their_glyphs),
        text_picture_test(pages_that_go_unused_are_used_again),
        text_picture_test(low_memory_drops_the_atlas),
    };
    const struct CMUnitTest once[] = {
        drawn_test(a_label_whose_glyphs_were_evicted_gets_them_back),
        drawn_test(one_picture_may_pass_the_budget_until_it_has_gone),
        drawn_test(past_the_last_page_new_glyphs_are_left_out),
        drawn_test(a_list_is_not_reused_once_a_capture_has_touched_the_atlas),
        drawn_test(scaling_draws_few_glyphs_and_ends_sharp),
        drawn_test(scaling_ends_sharp_in_a_canvas_too),
        drawn_test(a_capture_does_not_depend_on_the_frames_before_it),
        drawn_test(turning_draws_no_new_glyphs),
    };
    return cmocka_run_group_tests(once, NULL, NULL) + picture_run(everywhere, COUNT(everywhere));
}

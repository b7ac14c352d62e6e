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

    /* A list that resumes takes one more, and then has the next find the unused ones. */
    assert_in_range(atlas_pages(game->director), COIR_GLYPH_BUDGET, COIR_GLYPH_BUDGET + 1);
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

static void one_frame_may_pass_the_budget_until_it_has_gone(void **state)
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
    for (int i = 0; i < COIR_GLYPH_IDLE_LISTS + 8; i++) {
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

/* ---- Lists that keep earlier quads ---- */

/* Plays the part of the draw list. Each slot is a label whose one image fills a page. */
typedef struct retained_list {
    coir_graphics *graphics;
    coir_glyphs *glyphs;
    uint64_t images[24]; /* 0 for none */
    bool dirty[24];
    uint64_t invalidations;
    int rebuilds;
} retained_list;

static retained_list open_list(const fixture *game)
{
    assert_true(coir_font_default(game->director).id);
    coir_graphics *graphics = &game->director->graphics;
    return (retained_list){graphics, &coir_fonts_of(graphics)->glyphs, .invalidations = UINT64_MAX};
}

static bool atlas_has(const coir_glyphs *glyphs, uint64_t image)
{
    bool found = false;
    for (uint32_t i = 0; i < glyphs->count; i++) {
        found |= glyphs->entries[i].key.face == image && glyphs->pages[glyphs->entries[i].page].texture;
    }
    return found;
}

static void build_list(retained_list *list)
{
    static coir_color pixels[4 * COIR_GLYPH_PAGE_SIDE];
    coir_graphics *graphics = list->graphics;
    graphics->list.serial++;
    graphics->list.resumes = list->invalidations == graphics->invalidations;
    list->invalidations = graphics->invalidations;
    list->rebuilds += !graphics->list.resumes;
    coir_glyphs_begin_list(list->glyphs, graphics);

    for (size_t i = 0; i < COUNT(list->images); i++) {
        coir_glyph_key key = {.face = list->images[i]};
        if (key.face && (list->dirty[i] || !graphics->list.resumes) && !coir_glyphs_find(list->glyphs, graphics, &key)) {
            coir_glyph_image image = {.bitmap = {4, COIR_GLYPH_PAGE_SIDE, pixels}, .density = {1, 1}};
            const coir_glyph *added = coir_glyphs_add(list->glyphs, graphics, &key, &image);
            assert_non_null(added);
            memset(list->glyphs->pages[added->page].shelves, 0,
                   COIR_GLYPH_PAGE_SIDE / COIR_GLYPH_SHELF_STEP * sizeof(coir_glyph_shelf));
        }
        list->dirty[i] = false;
    }
    for (size_t i = 0; i < COUNT(list->images); i++) {
        assert_true(!list->images[i] || atlas_has(list->glyphs, list->images[i]));
    }
}

static void no_page_is_evicted_while_a_kept_quad_uses_it(void **state)
{
    fixture *game = *state;
    retained_list list = open_list(game);
    uint32_t seed = 7;
    for (uint64_t frame = 1; frame <= 1500; frame++) {
        seed = seed * 1664525 + 1013904223;
        size_t slot = (seed >> 8) % (frame % 500 < 100 ? 12 : 3);
        if (seed >> 30 == 0) {
            list.images[slot] = seed >> 20 & 3 ? frame : 0;
            list.dirty[slot] = true;
        }
        build_list(&list);
        assert_in_range(atlas_pages(game->director), 0, 12 * 3 / 2 + 2);
    }
    assert_in_range(list.rebuilds, 2, 300);
}

static void text_past_the_budget_seldom_rebuilds_the_list_and_is_trimmed_when_it_goes(void **state)
{
    fixture *game = *state;
    retained_list list = open_list(game);
    for (uint64_t i = 0; i < 12; i++) {
        list.images[i] = i + 1;
    }
    for (int frame = 0; frame < 1000; frame++) {
        build_list(&list);
    }
    assert_int_equal(list.glyphs->drawn, 12);
    assert_in_range(list.rebuilds, 1, 4);

    memset(&list.images[1], 0, 11 * sizeof *list.images);
    for (int frame = 0; frame < 1000; frame++) {
        build_list(&list);
    }
    assert_int_equal(atlas_pages(game->director), COIR_GLYPH_BUDGET);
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
        drawn_test(one_frame_may_pass_the_budget_until_it_has_gone),
        drawn_test(past_the_last_page_new_glyphs_are_left_out),
        drawn_test(a_list_is_not_reused_once_a_capture_has_touched_the_atlas),
        drawn_test(scaling_draws_few_glyphs_and_ends_sharp),
        drawn_test(scaling_ends_sharp_in_a_canvas_too),
        drawn_test(a_capture_does_not_depend_on_the_frames_before_it),
        drawn_test(turning_draws_no_new_glyphs),
        drawn_test(no_page_is_evicted_while_a_kept_quad_uses_it),
        drawn_test(text_past_the_budget_seldom_rebuilds_the_list_and_is_trimmed_when_it_goes),
    };
    return cmocka_run_group_tests(once, NULL, NULL) + picture_run(everywhere, COUNT(everywhere));
}

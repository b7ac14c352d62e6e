/* Text when memory runs out, and text that needs none. */
#include "rig.h"

#include "scene/stage.h"

#include <stdio.h>

static coir_color picture[256 * 128];

/* Runs a call that may be refused memory once. If it was, it must say so, and work when tried again. */
#define persist(call)                                                                                                      \
    do {                                                                                                                   \
        if (!(call)) {                                                                                                     \
            assert_true(allocation_failed());                                                                              \
            assert_error(COIR_ERROR_MEMORY, "");                                                                           \
            assert_true(call);                                                                                             \
        }                                                                                                                  \
    } while (0)

static bool set_or_keep(coir_node label, const char *text)
{
    coir_vec2 size = coir_node_size(label);
    if (coir_label_set_text(label, text)) {
        return true;
    }
    assert_string_equal(coir_label_text(label), "Å");
    assert_vec2(coir_node_size(label), size.x, size.y);
    assert_int_equal(coir_label_step(label, 2, 1), 2);
    return false;
}

static void play(const fixture *game)
{
    coir_font blocks, outlines, variable;
    coir_node label;
    persist((blocks = coir_font_load(game->director, "fonts/blocks.fnt")).id);
    persist((outlines = coir_font_load(game->director, DEFAULT_FONT)).id);
    persist((variable = coir_font_load(game->director, VARIABLE_FONTS "/named.ttf")).id);
    persist(coir_font_load(game->director, VARIABLE_FONTS "/named.otf").id);
    assert_true(coir_font_add_fallback(blocks, variable));
    persist((label = coir_label_create(game->scene, "Å", &(coir_text_style){.font = blocks, .width = 60})).id);
    coir_node_set_position(label, (coir_vec2){128, 64});
    persist(coir_font_add_fallback(blocks, outlines));
    persist(set_or_keep(label, "ABCI Åé a long enough text to wrap, and سلام\n1\t2"));
    persist(coir_label_set_style(label, &(coir_text_style){.font = blocks, .width = 99, .size = 14, .outline_width = 1}));
    persist(coir_text_measure(game->director, "measured", NULL).x > 0);
    persist(coir_director_capture(game->director, picture, COUNT(picture)));
}

static void any_allocation_may_fail_and_the_picture_is_the_same(void **state)
{
    static coir_color expected[COUNT(picture)];
    put_block_font();
    play(*state);
    memcpy(expected, picture, sizeof expected);

    long granted = 0;
    for (bool refused = true; refused; granted++) {
        game_tear_down(state);
        text_set_up(state);
        allocation_fail_after(granted);
        play(*state);
        refused = allocation_failed();
        assert_true(memcmp(picture, expected, sizeof picture) == 0);
    }
    assert_true(granted > 100);
}

static void steady_frames_allocate_nothing_while_a_number_changes(void **state)
{
    fixture *game = *state;
    coir_node still =
        add_label(game->scene, 0, 120, "ill lit ill lit ill lit ill lit ill lit", (coir_text_style){.width = 150});
    coir_node score =
        add_label(game->scene, 0, 40, "Score: 0", (coir_text_style){.outline_width = 1, .shadow_offset = {1, -1}});

    /* The draw list grows to the most glyphs that it has held. The other digits are still to be seen. */
    coir_label_set_text(score, "Score: 111111111");
    run_frames(game->director, 1);

    long before = allocations_made();
    for (int i = 0; i < 60; i++) {
        char text[32];
        snprintf(text, sizeof text, "Score: %d", i * i * i * i * i);
        assert_true(coir_label_set_text(score, text));
        coir_node_set_position(still, (coir_vec2){(float)i * 0.37F, 120});
        run_frames(game->director, 1);
    }
    assert_int_equal(allocations_made(), before);
    assert_true(coir_director_stats(game->director).quads > 30 || picture_drawer() == DRAWER_SDL_SOFTWARE);
}

/* Whatever is laid out passes through the layout engine, and replaces what it last held. */
static void an_unchanged_label_is_not_shaped_again(void **state)
{
    fixture *game = *state;
    coir_node label = add_label(game->scene, 0, 99, "unchanged", (coir_text_style){0});
    coir_graphics *graphics = coir_stage_find(label).stage->graphics;
    const coir_text_layout *last = coir_fonts_lay_out(graphics, "x", &(coir_text_style){0}, NULL);

    coir_label_set_text(label, "unchanged");
    coir_label_set_style(label, &(coir_text_style){.color = {255, 0, 0, 255}, .outline_width = 2});
    coir_node_set_scale(label, (coir_vec2){2, 2});
    assert_true(shoot_ink(game->director).light > 0);
    assert_int_equal(last->glyph_count, 1);
}

int main(void)
{
    support_install();
    const struct CMUnitTest plain[] = {
        text_test(any_allocation_may_fail_and_the_picture_is_the_same),
        text_test(an_unchanged_label_is_not_shaped_again),
    };
    const struct CMUnitTest drawn[] = {text_picture_test(steady_frames_allocate_nothing_while_a_number_changes)};
    return cmocka_run_group_tests(plain, NULL, NULL) + picture_run(drawn, COUNT(drawn));
}

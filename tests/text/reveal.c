/* Revealing text, and the callback for glyphs. */
#include "rig.h"

#include "director/director.h"

#include <math.h>
#include <stdio.h>

static double note_character(void *user, const coir_text_character *character)
{
    char word[64];
    assert_int_equal(coir_label_revealed(character->label), character->index + 1);
    (void)snprintf(word, sizeof word, "%X%s@%d:%g", (unsigned)character->code, character->tag, character->offset,
                   (double)coir_node_position(*(coir_node *)user).x);
    note(word);
    return character->code == '.' ? 0.25 : 0;
}

static void each_character_appears_at_its_exact_time_at_any_frame_rate(void **state)
{
    const fixture *game = *state;
    static const int rates[] = {4, 30, 60, 144};
    for (size_t i = 0; i < COUNT(rates); i++) {
        coir_node clock = coir_node_create(game->scene), label = coir_label_create(game->scene, "", NULL);
        coir_action_move_to(coir_action_create(clock), 4, (coir_vec2){4, 0}, COIR_EASE_LINEAR);
        coir_label_set_markup(label, "e\u0301.[tag=x]👍🏽[/tag]\r\n");
        assert_int_equal(coir_label_length(label), 4);
        coir_action action = coir_action_create(label);
        assert_true(coir_action_reveal(action, &(coir_reveal_desc){.speed = 8, .fn = note_character, .user = &clock}));
        coir_action_call(action, note_call, WORD("done"), NULL);
        for (int frame = 0; frame < rates[i]; frame++) {
            coir_director_advance(game->director, 1.0 / rates[i]);
        }
        assert_trail("65@0:0 2E@3:0.125 1F44Dx@4:0.5 D@12:0.625 done");
    }
}

/* Too late for the action to begin in this frame. */
static bool start_revealing(void *user, const coir_event *event)
{
    (void)user;
    return coir_action_reveal(coir_action_create(event->node), &(coir_reveal_desc){.speed = 10});
}

static void revealing_shapes_nothing_allocates_nothing_and_moves_nothing(void **state)
{
    const fixture *game = *state;
    put_block_font();
    coir_text_style style = {
        .font = coir_font_load(game->director, "fonts/blocks.fnt"), .width = 40, .align = COIR_ALIGN_RIGHT};
    coir_node label = add_label(game->scene, 0, 100, "AAAA AA", style);
    coir_listener listener = coir_node_on(label, COIR_EVENT_AFTER_UPDATE, start_revealing, NULL);
    run_frames(game->director, 1);
    coir_listener_cancel(listener);
    assert_near(shoot_ink(game->director).light, 0, 0);
    run_frames(game->director, 3);
    assert_near(shoot_ink(game->director).light, 48, 0.5);

    uint64_t layouts = coir_fonts_of(&game->director->graphics)->layout_count;
    run_frames(game->director, 24);
    shoot(game->director);
    long allocations = allocations_made();
    run_frames(game->director, 6);
    assert_int_equal(allocations_made(), allocations);
    assert_int_equal(coir_label_revealed(label), 6);
    assert_near(shoot_ink(game->director).light, 5 * 48, 0.5);
    assert_pixel(20, 85, 0xFFFFFF);
    assert_vec2(coir_node_size(label), 32, 20);
    assert_int_equal(coir_fonts_of(&game->director->graphics)->layout_count, layouts);
}

static void skipping_or_a_new_text_ends_the_step(void **state)
{
    const fixture *game = *state;
    for (int skip = 0; skip < 2; skip++) {
        coir_node label = coir_label_create(game->scene, "A long speech that nobody reads", NULL);
        coir_action action = coir_action_create(label);
        coir_action_reveal(action, &(coir_reveal_desc){.user = WORD("cleanup"), .cleanup = note_call});
        coir_action_call(action, note_call, WORD("done"), NULL);
        run_frames(game->director, 5);
        assert_int_equal(coir_label_revealed(label), 3);
        assert_true(skip ? coir_label_set_revealed(label, 1000) : coir_label_set_text(label, "Goodbye"));
        assert_int_equal(coir_label_revealed(label), coir_label_length(label));
        run_frames(game->director, 2);
        assert_trail("done cleanup");
    }
}

static void a_reveal_can_be_skipped_before_it_begins(void **state)
{
    const fixture *game = *state;
    coir_node label = coir_label_create(game->scene, "Read it before", NULL);
    coir_action action = coir_action_create(label);
    coir_action_reveal(action, NULL);
    coir_action_call(action, note_call, WORD("done"), NULL);
    assert_true(coir_label_set_revealed(label, coir_label_length(label)));
    for (int frame = 0; frame < 4; frame++) {
        run_frames(game->director, 1);
        assert_int_equal(coir_label_revealed(label), coir_label_length(label));
    }
    assert_trail("done");

    coir_action_reveal(coir_action_create(label), NULL);
    run_frames(game->director, 5);
    assert_int_equal(coir_label_revealed(label), 3);
}

static void a_reveal_may_repeat_even_with_no_text(void **state)
{
    const fixture *game = *state;
    coir_node label = coir_label_create(game->scene, "", NULL);
    coir_action action = coir_action_create(label);
    assert_true(coir_action_reveal(action, NULL) && coir_action_repeat(action, COIR_FOREVER));
    run_frames(game->director, 3);
    coir_label_set_text(label, "abc");
    for (int i = 0; i < 7; i++) {
        run_frames(game->director, 2);
        assert_int_equal(coir_label_revealed(label), i % 3 + 1);
    }
    assert_false(coir_action_reveal(coir_action_create(game->scene), NULL));
    assert_error(COIR_ERROR_ARGUMENT, "label");
    assert_false(coir_action_reveal(action, &(coir_reveal_desc){.speed = -1}));
    assert_false(coir_label_set_revealed(label, -1));
}

typedef struct mischief {
    fixture *game;
    int kind;
} mischief;

static double meddle(void *user, const coir_text_character *character)
{
    const mischief *own = user;
    if (character->index != 2) {
        return 0;
    }
    switch (own->kind) {
    case 0:
        coir_label_set_text(character->label, "x");
        break;
    case 1:
        coir_action_cancel_all(character->label);
        coir_label_on_glyph(character->label, NULL, NULL, NULL);
        break;
    case 2:
        coir_node_destroy(character->label);
        break;
    default:
        coir_director_destroy(own->game->director);
        own->game->director = NULL;
    }
    return NAN;
}

static void meddle_with_glyph(void *user, const coir_text_character *character, coir_glyph_effect *effect)
{
    effect->offset.x = (float)meddle(user, character);
}

static void note_cleanup(void *user)
{
    (void)user;
    note("cleanup");
}

static void a_callback_may_do_anything(void **state)
{
    for (int i = 0; i < 8; i++) {
        mischief own = {*state, i / 2};
        coir_node label = coir_label_create(own.game->scene, "abcdef", NULL);
        assert_true(
            i % 2 ? coir_label_on_glyph(label, meddle_with_glyph, &own, note_cleanup)
                  : coir_action_reveal(coir_action_create(label), &(coir_reveal_desc){0, meddle, &own, note_cleanup}));
        for (int frame = 0; frame < 10 && own.game->director; frame++) {
            coir_director_advance(own.game->director, 1.0 / 60);
        }
        game_tear_down(state);
        assert_trail("cleanup");
        text_set_up(state);
    }
}

static void note_glyph(void *user, const coir_text_character *character, coir_glyph_effect *effect)
{
    (void)user, (void)effect;
    note((const char[]){(char)character->code, '\0'});
}

static void the_glyph_callback_runs_for_what_shows(void **state)
{
    const fixture *game = *state;
    coir_node label = coir_label_create(game->scene, "abc", NULL);
    shoot(game->director);
    coir_label_on_glyph(label, note_glyph, WORD("first"), note_call);
    run_frames(game->director, 1);
    shoot(game->director);
    assert_trail("a b c");
    coir_label_on_glyph(label, note_glyph, WORD("second"), note_call);
    coir_label_set_revealed(label, 2);
    coir_node_set_paused(label, true);
    run_frames(game->director, 1);
    assert_trail("first a b");
    coir_node_set_visible(label, false);
    run_frames(game->director, 1);
    coir_node_destroy(label);
    assert_trail("second");
}

static void ignore_link(void *user, coir_node label, const char *link)
{
    (void)user, (void)label, (void)link;
}

static void any_allocation_may_fail(void **state)
{
    coir_color pixels[4] = {0};
    put_picture("strip.png", 2, 2, pixels);
    long granted = 0;
    for (bool refused = true; refused; granted++) {
        const fixture *game = *state;
        coir_node label = add_label(game->scene, 0, 100, "",
                                    (coir_text_style){.size = 8, .width = 40, .overflow = COIR_OVERFLOW_ELLIPSIS});
        coir_font_add_fallback(coir_font_default(game->director),
                               coir_font_load(game->director, COLOR_FONTS "/paints.ttf"));
        allocation_fail_after(granted);
        bool made = coir_font_load_strip(game->director, "strip.png", "01", (coir_vec2){0}).id &&
                    coir_label_set_markup(label, "[link=a][u]😄[b]b[/b][/u][/link] and much more than fits") &&
                    coir_label_on_link(label, ignore_link, NULL, NULL) &&
                    coir_label_on_glyph(label, note_glyph, NULL, NULL) &&
                    coir_action_reveal(coir_action_create(label), NULL);
        assert_true(made || allocation_failed());
        for (int frame = 0; frame < 3; frame++) {
            coir_director_advance(game->director, 1.0 / 30);
        }
        static coir_color picture[256 * 128];
        coir_director_capture(game->director, picture, COUNT(picture));
        refused = allocation_failed();
        allocation_fail_after(-1);
        take_trail();
        game_tear_down(state);
        text_set_up(state);
    }
    assert_true(granted > 30);
}

static void the_next_speech_is_not_hurried_by_the_reveal_before_it(void **state)
{
    const fixture *game = *state;
    coir_node label = coir_label_create(game->scene, "The first speech", NULL);
    coir_action first = coir_action_create(label);
    coir_action_reveal(first, &(coir_reveal_desc){.speed = 10});
    coir_action_call(first, note_call, WORD("ended"), NULL);
    run_frames(game->director, 2);
    coir_label_set_text(label, "The second speech");
    coir_action_reveal(coir_action_create(label), &(coir_reveal_desc){.speed = 10});
    run_frames(game->director, 33);
    assert_int_equal(coir_label_revealed(label), 6);
    assert_trail("ended");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        text_test(each_character_appears_at_its_exact_time_at_any_frame_rate),
        text_test(revealing_shapes_nothing_allocates_nothing_and_moves_nothing),
        text_test(skipping_or_a_new_text_ends_the_step),
        text_test(a_reveal_can_be_skipped_before_it_begins),
        text_test(a_reveal_may_repeat_even_with_no_text),
        text_test(a_callback_may_do_anything),
        text_test(the_glyph_callback_runs_for_what_shows),
        text_test(any_allocation_may_fail),
        text_test(the_next_speech_is_not_hurried_by_the_reveal_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The step that plays an animation. A frame is known by its width. */
#include "rig.h"

#include <math.h>
#include <stdio.h>

typedef struct player {
    fixture *game;
    coir_node sprite;
    coir_action action;
    coir_animation animation;
} player;

static coir_image wide(fixture *game, float width)
{
    return coir_image_cut(coir_image_load(game->director, "sheet.png"), (coir_rect){0, 0, width, 4});
}

/* Three frames with the events "a", none and "c". */
static player start(fixture *game, double first, double second, double third)
{
    coir_animation_frame frames[] = {
        {wide(game, 1), first, "a"}, {wide(game, 2), second, NULL}, {wide(game, 3), third, "c"}};
    player made = {.game = game, .sprite = coir_sprite_create(game->scene, wide(game, 9))};
    made.animation = coir_animation_create(game->director, frames, 3);
    made.action = coir_action_create(made.sprite);
    assert_true(coir_action_animate(made.action, made.animation));
    return made;
}

static void note_time(void *user, const char *event)
{
    const player *playing = user;
    char word[64];
    snprintf(word, sizeof word, "%s%g@%g", event, (double)coir_node_size(playing->sprite).x,
             coir_scheduler_now(coir_node_scheduler(playing->sprite)));
    note(word);
}

static void frames_begin_at_exact_deadlines_in_order_with_timers_at_any_frame_rate(void **state)
{
    static const int rates[] = {1, 7, 60, 144};
    for (size_t i = 0; i < COUNT(rates); i++) {
        game_tear_down(state);
        atlas_set_up(state);
        player playing = start(*state, 0.125, 0.25, 0.0625);
        coir_action_on_frame(playing.action, note_time, &playing, NULL);
        coir_action_call(playing.action, note_call, WORD("end"), NULL);
        coir_action_repeat(playing.action, 2);
        coir_after(coir_node_scope(playing.sprite), 0.376, note_tick, WORD("timer"));
        for (int frame = 0; frame < rates[i]; frame++) {
            coir_director_advance(playing.game->director, 1.0 / rates[i]);
        }
        assert_trail("a1@0 c3@0.375 timer end a1@0.4375 c3@0.8125 end");
        assert_false(coir_action_alive(playing.action));
    }
}

static void looping_neither_drifts_nor_allocates(void **state)
{
    player playing = start(*state, 0.1, 0.1, 0.1);
    assert_true(coir_action_repeat(playing.action, COIR_FOREVER));
    run_frames(playing.game->director, 18);
    long made = allocations_made();
    run_frames(playing.game->director, 18 * 500 - 1);
    assert_vec2(coir_node_size(playing.sprite), 3, 4);
    run_frames(playing.game->director, 1);
    assert_vec2(coir_node_size(playing.sprite), 1, 4);
    assert_int_equal(allocations_made(), made);
}

static void it_runs_beside_other_steps_and_at_the_actions_speed(void **state)
{
    player playing = start(*state, 0.2, 0.2, 0.2);
    coir_action_with(playing.action);
    coir_action_move_by(playing.action, 1, (coir_vec2){10, 0}, COIR_EASE_LINEAR);
    coir_action_animate(playing.action, playing.animation);
    coir_action_set_speed(playing.action, 2);
    note_widths(playing.game, playing.action, playing.sprite, 0.1);
    assert_trail("1 2 3 3 3 1 2 3 3");
    assert_vec2(coir_node_position(playing.sprite), 10, 0);
}

static void frames_that_take_no_time_still_have_their_events(void **state)
{
    player playing = start(*state, 0, 0, 0);
    coir_action_on_frame(playing.action, note_event, WORD("cleanup"), note_call);
    assert_false(coir_action_repeat(playing.action, COIR_FOREVER));
    assert_error(COIR_ERROR_STATE, "no time");
    note_widths(playing.game, playing.action, playing.sprite, 0.1);
    assert_trail("a c cleanup 3");
}

static void pause_self(void *user, const char *event)
{
    note(event);
    coir_action_set_paused(((player *)user)->action, true);
}

static void paused_from_an_event_it_goes_on_with_that_frame(void **state)
{
    player playing = start(*state, 0, 0.1, 0.2);
    coir_action_on_frame(playing.action, pause_self, &playing, NULL);
    for (int i = 0; i < 2; i++) {
        run_frames(playing.game->director, 60);
        assert_trail(i == 0 ? "a" : "c");
        coir_action_set_paused(playing.action, false);
    }
    note_widths(playing.game, playing.action, playing.sprite, 0.1);
    assert_trail("3 3 3");
}

static int victim;

static void destroy_something(void *user, const char *event)
{
    player *playing = user;
    if (victim == 0) {
        coir_animation_destroy(playing->animation);
    } else if (victim == 1) {
        coir_action_cancel(playing->action);
    } else if (victim == 2) {
        coir_node_destroy(playing->sprite);
    } else {
        coir_director_destroy(playing->game->director);
        playing->game->director = NULL;
    }
    note(event);
}

static void event_may_destroy_anything_and_still_read_its_text(void **state)
{
    for (victim = 0; victim < 4; victim++) {
        player playing = start(*state, 0.1, 0.1, 0.1);
        coir_action_on_frame(playing.action, destroy_something, &playing, NULL);
        coir_director_advance(playing.game->director, 1);
        assert_trail("a");
        assert_false(coir_action_alive(playing.action));
    }
}

static void loop_whose_animation_has_ended_idles(void **state)
{
    player playing = start(*state, 0.1, 0.1, 0.1);
    coir_action_call(playing.action, note_call, WORD("round"), NULL);
    coir_action_repeat(playing.action, COIR_FOREVER);
    run_frames(playing.game->director, 7);
    assert_true(coir_animation_destroy(playing.animation));
    run_frames(playing.game->director, 18);
    assert_trail("round round round");
    assert_vec2(coir_node_size(playing.sprite), 2, 4);
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
}

static void wrong_calls_are_refused(void **state)
{
    fixture *game = *state;
    coir_animation_frame frame = {.image = wide(game, 1), .seconds = NAN};
    assert_int_equal(coir_animation_create(game->director, &frame, 1).id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "duration");
    assert_int_equal(coir_animation_create(game->director, &frame, 0).id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "number of frames");
    assert_int_equal(coir_animation_create(game->director, &(coir_animation_frame){.seconds = 1}, 1).id, 0);
    assert_error(COIR_ERROR_HANDLE, "image");

    player playing = start(game, 1, 1, 1);
    assert_false(coir_action_animate(coir_action_create(game->scene), playing.animation));
    assert_error(COIR_ERROR_ARGUMENT, "not a sprite");
    assert_true(coir_action_on_frame(playing.action, note_event, NULL, NULL));
    assert_false(coir_action_on_frame(playing.action, note_event, WORD("cleanup"), note_call));
    assert_error(COIR_ERROR_STATE, "must follow an animation");

    coir_director *other = coir_director_create(&(coir_director_desc){0});
    coir_node stranger = coir_sprite_create(coir_scene_create(other), coir_image_create(other, 1, 1, &(coir_color){0}));
    assert_false(coir_action_animate(coir_action_create(stranger), playing.animation));
    assert_error(COIR_ERROR_ARGUMENT, "another director");
    coir_director_destroy(other);

    coir_animation_destroy(playing.animation);
    assert_false(coir_action_animate(playing.action, playing.animation));
    assert_error(COIR_ERROR_HANDLE, "animation");
    assert_trail("");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        atlas_test(frames_begin_at_exact_deadlines_in_order_with_timers_at_any_frame_rate),
        atlas_test(looping_neither_drifts_nor_allocates),
        atlas_test(it_runs_beside_other_steps_and_at_the_actions_speed),
        atlas_test(frames_that_take_no_time_still_have_their_events),
        atlas_test(paused_from_an_event_it_goes_on_with_that_frame),
        atlas_test(event_may_destroy_anything_and_still_read_its_text),
        atlas_test(loop_whose_animation_has_ended_idles),
        atlas_test(wrong_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/game.h"

#include <math.h>
#include <stdio.h>

static void note_marked(char mark, const char *name)
{
    char word[32];
    snprintf(word, sizeof word, "%c%s", mark, name);
    note(word);
}

static void note_enter(void *name, coir_node node)
{
    (void)node;
    note_marked('+', name);
}

static void note_exit(void *name, coir_node node)
{
    (void)node;
    note_marked('-', name);
}

static void note_end(void *name)
{
    note_marked('~', name);
}

static coir_node named_scene(fixture *game, const char *name)
{
    coir_node scene = coir_scene_create(game->director);
    coir_node_set_user(scene, WORD(name), note_end);
    coir_node_set_hooks(scene, note_enter, note_exit);
    return scene;
}

static void requests_in_one_frame_apply_in_order_at_its_end(void **state)
{
    fixture *game = *state;
    coir_director_push(game->director, named_scene(game, "a"), NULL);
    coir_director_push(game->director, named_scene(game, "b"), NULL);
    coir_director_replace(game->director, named_scene(game, "c"), NULL);
    coir_director_pop(game->director, NULL);
    assert_int_equal(coir_director_scene(game->director).id, game->scene.id);
    run_frames(game->director, 1);
    assert_trail("+a -a +b -b ~b +c -c ~c +a");
}

static void pop_to_root_never_enters_the_scenes_between(void **state)
{
    fixture *game = *state;
    coir_director_replace(game->director, named_scene(game, "root"), NULL);
    coir_director_push(game->director, named_scene(game, "a"), NULL);
    coir_director_push(game->director, named_scene(game, "b"), NULL);
    run_frames(game->director, 1);
    take_trail();
    coir_director_pop_to_root(game->director, NULL);
    coir_director_pop_to_root(game->director, &(coir_transition_desc){0});
    run_frames(game->director, 1);
    assert_trail("~a -b ~b +root");
    assert_false(coir_director_in_transition(game->director));
}

static void popping_the_last_scene_quits_unless_another_follows(void **state)
{
    fixture *game = *state;
    assert_true(coir_director_pop(game->director, NULL));
    assert_false(coir_director_pop(game->director, NULL));
    assert_error(COIR_ERROR_STATE, "no scene to pop");
    coir_director_push(game->director, named_scene(game, "a"), NULL);
    run_frames(game->director, 1);

    coir_director_pop(game->director, &(coir_transition_desc){.seconds = 0.05});
    run_frames(game->director, 3);
    assert_false(coir_director_advance(game->director, 1.0 / 60));
    assert_int_equal(coir_director_status(game->director), 0);
    assert_trail("+a -a ~a");
}

static void scene_that_is_destroyed_leaves_the_stack(void **state)
{
    fixture *game = *state;
    coir_node a = named_scene(game, "a"), never = named_scene(game, "never");
    coir_director_push(game->director, a, NULL);
    coir_director_replace(game->director, never, NULL);
    coir_node_destroy(never);
    run_frames(game->director, 1);
    coir_node_destroy(a);
    run_frames(game->director, 1);
    assert_trail("~never +a -a ~a");
    assert_true(coir_node_running(game->scene));
}

static void wrong_requests_are_refused(void **state)
{
    fixture *game = *state;
    coir_node next = coir_scene_create(game->director);
    assert_false(coir_director_push(game->director, game->scene, NULL));
    assert_error(COIR_ERROR_STATE, "already on the stack");
    assert_false(coir_director_push(game->director, coir_node_create(next), NULL));
    assert_error(COIR_ERROR_ARGUMENT, "not a scene");
    assert_false(coir_director_push(game->director, next, &(coir_transition_desc){.seconds = NAN}));
    assert_error(COIR_ERROR_ARGUMENT, "transition");
    assert_true(coir_director_push(game->director, next, NULL));
    assert_false(coir_director_replace(game->director, next, NULL));
    assert_error(COIR_ERROR_STATE, "waiting");
}

static void transition_pauses_both_scenes_and_ignores_the_directors_pause(void **state)
{
    fixture *game = *state;
    coir_node old = named_scene(game, "old"), next = named_scene(game, "new");
    coir_each_frame(coir_node_scope(coir_layer_create(old, COIR_CLOCK_UI)), note_tick, WORD("old"));
    coir_each_frame(coir_node_scope(coir_layer_create(next, COIR_CLOCK_UI)), note_tick, WORD("new"));
    coir_director_set_paused(game->director, true);
    coir_director_push(game->director, old, NULL);
    coir_director_replace(game->director, next, &(coir_transition_desc){COIR_TRANSITION_CROSS_FADE, .seconds = 0.05});
    run_frames(game->director, 3);
    assert_trail("+old +new");
    assert_true(coir_director_in_transition(game->director));
    assert_int_equal(coir_director_scene(game->director).id, next.id);
    run_frames(game->director, 2);
    assert_trail("-old ~old new");
}

static void request_during_a_transition_waits_for_it(void **state)
{
    fixture *game = *state;
    coir_director_push(game->director, named_scene(game, "a"), &(coir_transition_desc){0});
    run_frames(game->director, 1);
    coir_director_replace(game->director, named_scene(game, "b"), NULL);
    run_frames(game->director, 29);
    assert_trail("+a");
    run_frames(game->director, 1);
    assert_trail("-a ~a +b");
}

static void transition_blocks_new_input_and_leaves_no_key_stuck(void **state)
{
    fixture *game = *state;
    coir_director_on(game->director, COIR_EVENT_KEY_DOWN, note_and_pass, WORD("down"));
    coir_director_on(game->director, COIR_EVENT_KEY_UP, note_and_pass, WORD("up"));
    coir_node_on(game->scene, COIR_EVENT_POINTER_DOWN, note_and_pass, WORD("click"));
    coir_director_on(game->director, COIR_EVENT_POINTER_UP, note_and_pass, WORD("release"));
    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_A);
    coir_director_push(game->director, coir_scene_create(game->director), &(coir_transition_desc){0});
    run_frames(game->director, 1);

    send_key(game->director, COIR_EVENT_KEY_UP, COIR_KEY_A);
    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_B);
    send_pointer(game->director, COIR_EVENT_POINTER_DOWN, 1, 1);
    run_frames(game->director, 1);
    assert_false(coir_key_pressed(game->director, COIR_KEY_B));
    run_frames(game->director, 30);
    send_pointer(game->director, COIR_EVENT_POINTER_UP, 1, 1);
    run_frames(game->director, 1);
    assert_true(coir_key_down(game->director, COIR_KEY_B));
    assert_trail("down up");
}

static void push_with_a_fade(void *director, coir_node button)
{
    (void)button;
    note("push");
    coir_director_push(director, coir_scene_create(director), &(coir_transition_desc){0});
}

static void send_finger(coir_director *director, coir_event_type type, int id)
{
    coir_director_send(director, &(coir_event){.type = type, .pointer = {.id = id, .position = {100 * (float)id, 100}}});
}

static void presses_in_one_frame_ask_for_one_transition(void **state)
{
    fixture *game = *state;
    for (int id = 1; id <= 2; id++) {
        coir_button_desc desc = {.size = {80, 40}, .on_click = push_with_a_fade, .user = game->director};
        coir_node_set_position(coir_button_create(game->scene, &desc), (coir_vec2){100 * (float)id, 100});
    }
    run_frames(game->director, 1);
    send_finger(game->director, COIR_EVENT_POINTER_DOWN, 1);
    send_finger(game->director, COIR_EVENT_POINTER_DOWN, 2);
    send_finger(game->director, COIR_EVENT_POINTER_UP, 1);
    send_finger(game->director, COIR_EVENT_POINTER_UP, 2);
    send_finger(game->director, COIR_EVENT_POINTER_DOWN, 1);
    send_finger(game->director, COIR_EVENT_POINTER_UP, 1);
    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_ENTER);
    run_frames(game->director, 90);
    assert_trail("push");
}

static bool push_and_think_again(void *director, const coir_event *event)
{
    (void)event;
    note("down");
    coir_node scene = coir_scene_create(director);
    coir_director_push(director, scene, &(coir_transition_desc){0});
    return coir_node_destroy(scene);
}

static void transition_that_never_begins_leaves_input_open(void **state)
{
    fixture *game = *state;
    coir_node_on(game->scene, COIR_EVENT_KEY_DOWN, push_and_think_again, game->director);
    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_A);
    run_frames(game->director, 1);
    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_B);
    run_frames(game->director, 1);
    assert_trail("down down");
}

static void replace_on_entering(void *game, coir_node node)
{
    (void)node;
    coir_director *director = ((fixture *)game)->director;
    coir_node next = coir_scene_create(director);
    coir_node_set_user(next, game, NULL);
    coir_node_set_hooks(next, replace_on_entering, NULL);
    coir_director_replace(director, next, NULL);
    note("replacing");
}

static void scenes_that_replace_each_other_take_a_frame_each(void **state)
{
    fixture *game = *state;
    replace_on_entering(game, game->scene);
    run_frames(game->director, 2);
    assert_trail("replacing replacing replacing");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(requests_in_one_frame_apply_in_order_at_its_end),
        game_test(pop_to_root_never_enters_the_scenes_between),
        game_test(popping_the_last_scene_quits_unless_another_follows),
        game_test(scene_that_is_destroyed_leaves_the_stack),
        game_test(wrong_requests_are_refused),
        game_test(transition_pauses_both_scenes_and_ignores_the_directors_pause),
        game_test(request_during_a_transition_waits_for_it),
        game_test(transition_blocks_new_input_and_leaves_no_key_stuck),
        game_test(presses_in_one_frame_ask_for_one_transition),
        game_test(transition_that_never_begins_leaves_input_open),
        game_test(scenes_that_replace_each_other_take_a_frame_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/game.h"

#include <stdio.h>

static coir_pointer_event last;

/* Notes "name:kind", and handles everything. */
static bool note_pointer(void *name, const coir_event *event)
{
    static const char *const kinds[] = {"", "down", "move", "up", "cancel", "hover", "wheel"};
    char word[32];
    snprintf(word, sizeof word, "%s:%s", (const char *)name, kinds[event->type]);
    note(word);
    last = event->pointer;
    return true;
}

static coir_node add_target(coir_node parent, float x, const char *name)
{
    coir_node box = add_box(parent, x, 100, 50, 50);
    for (coir_event_type type = COIR_EVENT_POINTER_DOWN; type <= COIR_EVENT_POINTER_WHEEL; type++) {
        coir_node_on(box, type, note_pointer, WORD(name));
    }
    return box;
}

static void listen_on_director(fixture *game)
{
    for (coir_event_type type = COIR_EVENT_POINTER_DOWN; type <= COIR_EVENT_POINTER_CANCEL; type++) {
        coir_director_on(game->director, type, note_pointer, WORD("director"));
    }
}

static void point(fixture *game, coir_event_type type, int id, coir_pointer_button button, float x)
{
    assert_true(
        coir_director_send(game->director, &(coir_event){type, .pointer = {id, button, {x, 100}, .wheel = {0, 2}}}));
    run_frames(game->director, 1);
}

static void mouse(fixture *game, coir_event_type type, float x)
{
    point(game, type, 0, COIR_BUTTON_LEFT, x);
}

static void node_that_handles_a_down_owns_the_pointer_wherever_it_goes(void **state)
{
    fixture *game = *state;
    listen_on_director(game);
    add_target(game->scene, 100, "back");
    add_target(game->scene, 120, "front");
    coir_node_on(add_box(game->scene, 100, 100, 500, 500), COIR_EVENT_POINTER_DOWN, note_and_pass, WORD("glass"));

    mouse(game, COIR_EVENT_POINTER_DOWN, 110);
    mouse(game, COIR_EVENT_POINTER_MOVE, 80);
    assert_vec2(last.delta, -30, 0);
    mouse(game, COIR_EVENT_POINTER_UP, 700);
    assert_vec2(last.position, 700, 100);
    assert_trail("glass front:down front:move front:up");

    mouse(game, COIR_EVENT_POINTER_DOWN, 700);
    mouse(game, COIR_EVENT_POINTER_MOVE, 110);
    mouse(game, COIR_EVENT_POINTER_UP, 110);
    assert_trail("director:down director:move director:up");
}

static void hover_and_wheel_go_to_what_is_under_the_mouse(void **state)
{
    fixture *game = *state;
    add_target(game->scene, 100, "box");
    mouse(game, COIR_EVENT_POINTER_MOVE, 10);
    mouse(game, COIR_EVENT_POINTER_MOVE, 90);
    assert_vec2(last.delta, 80, 0);
    mouse(game, COIR_EVENT_POINTER_WHEEL, 90);
    assert_vec2(last.wheel, 0, 2);
    mouse(game, COIR_EVENT_POINTER_UP, 90);
    point(game, COIR_EVENT_POINTER_MOVE, 1, COIR_BUTTON_LEFT, 90);
    assert_trail("box:hover box:wheel");
}

static void each_finger_and_each_button_has_its_own_owner(void **state)
{
    fixture *game = *state;
    add_target(game->scene, 100, "a");
    add_target(game->scene, 200, "b");
    point(game, COIR_EVENT_POINTER_DOWN, 1, COIR_BUTTON_LEFT, 100);
    point(game, COIR_EVENT_POINTER_DOWN, 2, COIR_BUTTON_LEFT, 200);
    point(game, COIR_EVENT_POINTER_MOVE, 2, COIR_BUTTON_LEFT, 100);
    point(game, COIR_EVENT_POINTER_CANCEL, 1, COIR_BUTTON_LEFT, 0);
    assert_vec2(last.position, 100, 100);
    assert_true(coir_pointer_down(game->director, COIR_BUTTON_LEFT));
    point(game, COIR_EVENT_POINTER_UP, 2, COIR_BUTTON_LEFT, 100);
    assert_true(coir_pointer_released(game->director, COIR_BUTTON_LEFT));
    assert_trail("a:down b:down b:move a:cancel b:up");

    mouse(game, COIR_EVENT_POINTER_DOWN, 100);
    point(game, COIR_EVENT_POINTER_DOWN, 0, COIR_BUTTON_RIGHT, 200);
    assert_true(coir_pointer_pressed(game->director, COIR_BUTTON_RIGHT));
    assert_false(coir_pointer_pressed(game->director, COIR_BUTTON_LEFT));
    mouse(game, COIR_EVENT_POINTER_MOVE, 300);
    assert_int_equal(last.button, COIR_BUTTON_RIGHT);
    mouse(game, COIR_EVENT_POINTER_DOWN, 200);
    assert_trail("a:down b:down a:move b:move a:cancel b:down");
}

static void interrupt(fixture *game, coir_node box, int way)
{
    coir_node other = coir_scene_create(game->director);
    bool done[] = {
        way == 0 && coir_node_destroy(coir_node_parent(box)),
        way == 1 && coir_node_destroy_children(game->scene),
        way == 2 && coir_node_detach(box),
        way == 3 && coir_node_set_parent(box, other),
        way == 4 && coir_node_set_paused(game->scene, true),
        way == 5 && coir_director_set_paused(game->director, true),
        way == 6 && coir_director_push(game->director, other, NULL),
        way == 7 && coir_director_replace(game->director, other, &(coir_transition_desc){0}),
        way == 8 && coir_director_send(game->director, &(coir_event){.type = COIR_EVENT_INACTIVE}),
    };
    assert_true(done[way]);
}

static void owner_gets_one_cancel_however_it_is_interrupted(void **state)
{
    for (int way = 0; way <= 8; way++) {
        fixture *game = *state;
        listen_on_director(game);
        coir_node box = add_target(coir_node_create(game->scene), 100, "box");
        mouse(game, COIR_EVENT_POINTER_DOWN, 100);
        interrupt(game, box, way);
        run_frames(game->director, 1);
        assert_trail("box:down box:cancel");

        mouse(game, COIR_EVENT_POINTER_UP, 100);
        game_tear_down(state);
        assert_trail("");
        game_set_up(state);
    }
}

static void owner_gets_its_cancel_when_the_director_or_its_listener_ends(void **state)
{
    fixture *game = *state;
    coir_listener taker = coir_node_on(game->scene, COIR_EVENT_POINTER_DOWN, note_pointer, WORD("scene"));
    coir_node_on(game->scene, COIR_EVENT_POINTER_CANCEL, note_pointer, WORD("scene"));
    listen_on_director(game);
    mouse(game, COIR_EVENT_POINTER_DOWN, 100);
    coir_listener_cancel(taker);
    assert_trail("scene:down scene:cancel");

    mouse(game, COIR_EVENT_POINTER_DOWN, 100);
    coir_director_set_paused(game->director, true);
    assert_trail("director:down");
    coir_director_destroy(game->director);
    game->director = NULL;
    assert_trail("director:cancel");
}

static bool pop_like_a_bubble(void *user, const coir_event *event)
{
    (void)user;
    return coir_node_destroy(event->node);
}

static void node_destroyed_in_its_own_down_still_gets_the_cancel(void **state)
{
    fixture *game = *state;
    add_target(game->scene, 100, "behind");
    coir_node bubble = add_box(game->scene, 100, 100, 9, 9);
    coir_node_on(bubble, COIR_EVENT_POINTER_DOWN, pop_like_a_bubble, NULL);
    coir_node_on(bubble, COIR_EVENT_POINTER_CANCEL, note_pointer, WORD("bubble"));
    mouse(game, COIR_EVENT_POINTER_DOWN, 100);
    mouse(game, COIR_EVENT_POINTER_UP, 100);
    assert_trail("bubble:cancel");
}

static bool pause_and_pass(void *director, const coir_event *event)
{
    (void)event;
    return !coir_director_set_paused(director, true);
}

static void down_that_is_passed_on_after_a_cancel_still_ends_at_the_director(void **state)
{
    fixture *game = *state;
    coir_director_on(game->director, COIR_EVENT_POINTER_UP, note_pointer, WORD("director"));
    coir_node_on(game->scene, COIR_EVENT_POINTER_DOWN, pause_and_pass, game->director);
    mouse(game, COIR_EVENT_POINTER_DOWN, 100);
    mouse(game, COIR_EVENT_POINTER_UP, 100);
    assert_trail("director:up");
}

static void node_outside_the_view_cannot_be_clicked_through_the_bars(void **state)
{
    fixture *game = *state;
    listen_on_director(game);
    add_target(game->scene, -30, "parked");
    mouse(game, COIR_EVENT_POINTER_DOWN, -30);
    assert_trail("director:down");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(node_that_handles_a_down_owns_the_pointer_wherever_it_goes),
        game_test(hover_and_wheel_go_to_what_is_under_the_mouse),
        game_test(each_finger_and_each_button_has_its_own_owner),
        game_test(owner_gets_one_cancel_however_it_is_interrupted),
        game_test(owner_gets_its_cancel_when_the_director_or_its_listener_ends),
        game_test(node_destroyed_in_its_own_down_still_gets_the_cancel),
        game_test(down_that_is_passed_on_after_a_cancel_still_ends_at_the_director),
        game_test(node_outside_the_view_cannot_be_clicked_through_the_bars),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

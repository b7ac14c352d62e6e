/* When a node runs: hooks, pauses and clocks. */
#include "support/game.h"

static void note_enter(void *word, coir_node node)
{
    assert_true(coir_node_running(node));
    note("+");
    note(word);
}

static void note_exit(void *word, coir_node node)
{
    assert_true(coir_node_alive(node) && !coir_node_running(node));
    note("-");
    note(word);
}

static coir_node add_hooked(coir_node parent, const char *word)
{
    coir_node node = coir_node_create(parent);
    assert_true(coir_node_set_user(node, WORD(word), NULL) && coir_node_set_hooks(node, note_enter, note_exit));
    return node;
}

static coir_node ticking(coir_node node, const char *word)
{
    assert_true(coir_task_alive(coir_each_frame(coir_node_scope(node), note_tick, WORD(word))));
    return node;
}

static void parents_enter_first_and_children_exit_first(void **state)
{
    fixture *game = *state;
    coir_node parent = add_hooked(game->scene, "parent");
    coir_node child = add_hooked(parent, "child");
    assert_trail("+ parent + child");
    coir_node_detach(parent);
    assert_trail("- child - parent");
    coir_node_set_parent(parent, game->scene);
    assert_trail("+ parent + child");

    coir_node_set_parent(child, game->scene);
    coir_node_set_parent(child, parent);
    assert_trail("");
    coir_node_destroy(parent);
    assert_trail("- child - parent");
}

static void destroy_parent(void *word, coir_node node)
{
    note(word);
    assert_false(coir_node_set_parent(node, coir_node_parent(node)));
    assert_error(COIR_ERROR_STATE, "being destroyed");
    assert_false(coir_node_detach(node));
    assert_true(coir_node_destroy(coir_node_parent(node)));
    assert_false(coir_node_alive(node));
}

static void exit_hook_may_destroy_more_but_cannot_save_its_node(void **state)
{
    fixture *game = *state;
    coir_node parent = add_hooked(game->scene, "parent"), child = coir_node_create(parent);
    coir_node_set_user(child, WORD("child"), note_call);
    coir_node_set_hooks(child, NULL, destroy_parent);
    assert_true(coir_node_destroy(child));
    assert_trail("+ parent child - parent child");
}

static void tasks_are_paused_outside_the_running_scene_and_keep_their_time(void **state)
{
    fixture *game = *state;
    coir_node node = coir_node_create(game->scene);
    coir_task timer = coir_after(coir_node_scope(node), 1, note_tick, WORD("rang"));
    ticking(coir_scene_create(game->director), "never");
    run_frames(game->director, 30);
    coir_node_detach(node);
    run_frames(game->director, 100);
    assert_near(coir_task_remaining(timer), 0.5, 0);

    coir_node_set_parent(node, game->scene);
    run_frames(game->director, 29);
    assert_trail("");
    run_frames(game->director, 1);
    assert_trail("rang");
}

static void pausing_covers_a_subtree_and_entering_never_undoes_a_pause(void **state)
{
    fixture *game = *state;
    coir_node parent = ticking(coir_node_create(game->scene), "parent");
    coir_node child = ticking(coir_node_create(parent), "child");
    coir_node_set_paused(parent, true);
    ticking(coir_node_create(child), "late");
    run_frames(game->director, 1);
    assert_trail("");
    assert_false(coir_node_paused(child));

    coir_scope_set_paused(coir_node_scope(child), true);
    coir_node_detach(parent);
    coir_node_set_parent(parent, game->scene);
    run_frames(game->director, 1);
    assert_trail("");
    coir_node_set_paused(parent, false);
    run_frames(game->director, 1);
    assert_trail("parent late");
}

static void scope_is_destroyed_with_its_node_and_in_no_other_way(void **state)
{
    fixture *game = *state;
    coir_node node = coir_node_create(game->scene);
    coir_scope scope = coir_node_scope(node);
    coir_update_start(scope, &(coir_update_desc){.fn = note_tick, .user = WORD("task"), .cleanup = note_call});
    coir_node_set_user(node, WORD("user"), note_call);
    assert_false(coir_scope_destroy(scope));
    assert_int_equal(coir_error_code(), COIR_ERROR_STATE);
    coir_node_destroy(node);
    assert_trail("task user");
    assert_false(coir_scope_alive(scope));
}

static void ui_layer_ignores_the_directors_pause_and_time_scale(void **state)
{
    fixture *game = *state;
    ticking(game->scene, "game");
    coir_node menu = coir_layer_create(game->scene, COIR_CLOCK_UI);
    ticking(coir_layer_create(menu, COIR_CLOCK_OWN), "inner");
    coir_task timer = coir_after(coir_node_scope(coir_node_create(menu)), 1, note_tick, WORD("rang"));

    coir_director_set_time_scale(game->director, 0.1);
    coir_director_set_paused(game->director, true);
    assert_true(coir_director_advance(game->director, 0.25));
    assert_trail("inner");
    assert_near(coir_task_remaining(timer), 0.75, 0);
    assert_ptr_equal(coir_node_scheduler(menu), coir_director_ui_scheduler(game->director));

    coir_node_set_paused(game->scene, true);
    run_frames(game->director, 1);
    assert_trail("");
}

static void own_clock_scales_its_parents_and_pauses_with_its_layer(void **state)
{
    fixture *game = *state;
    coir_node slow = coir_layer_create(game->scene, COIR_CLOCK_OWN);
    coir_scheduler *clock = coir_node_scheduler(coir_node_create(slow));
    assert_true(coir_scheduler_set_time_scale(clock, 0.25));
    coir_director_set_time_scale(game->director, 2);
    run_frames(game->director, 600);
    assert_near(coir_scheduler_now(clock), 5, 0);

    coir_node_set_paused(slow, true);
    run_frames(game->director, 60);
    assert_near(coir_scheduler_now(clock), 5, 0);
    assert_false(coir_scheduler_advance(clock, 1));
}

static void reparenting_across_schedulers_fails(void **state)
{
    fixture *game = *state;
    coir_node menu = coir_layer_create(game->scene, COIR_CLOCK_UI), slow = coir_layer_create(game->scene, COIR_CLOCK_OWN);
    coir_node plain = coir_node_create(game->scene), snail = coir_node_create(slow);
    assert_false(coir_node_set_parent(plain, menu));
    assert_error(COIR_ERROR_STATE, "another scheduler");
    assert_false(coir_node_set_parent(snail, game->scene));
    assert_false(coir_node_set_parent(slow, menu));
    assert_true(coir_node_set_parent(slow, plain));
    assert_true(coir_node_set_parent(menu, snail));

    /* A node that outlives its layer keeps the clock alive. */
    coir_node_detach(snail);
    coir_node_destroy(slow);
    assert_true(coir_task_alive(coir_after(coir_node_scope(snail), 1, note_tick, WORD("never"))));
    run_frames(game->director, 120);
    assert_trail("");
}

static void pause_director(void *director, float dt)
{
    (void)dt;
    coir_director_set_paused(director, true);
}

static void directors_pause_stops_nodes_from_that_moment_in_the_frame(void **state)
{
    fixture *game = *state;
    coir_after(coir_node_scope(game->scene), 0.25, pause_director, game->director);
    coir_task later = coir_after(coir_node_scope(coir_node_create(game->scene)), 0.75, note_tick, WORD("rang"));
    assert_true(coir_director_advance(game->director, 1));
    assert_trail("");
    assert_near(coir_task_remaining(later), 0.5, 0);
}

static int nesting, calls;

static void meddle(void *scene)
{
    assert_int_equal(nesting++, 0);
    calls++;
    assert_true(coir_node_destroy(coir_node_create(*(coir_node *)scene)));
    nesting--;
}

static void meddle_in_hook(void *scene, coir_node node)
{
    (void)node;
    meddle(scene);
}

static void hooks_and_cleanups_of_one_change_never_run_inside_each_other(void **state)
{
    fixture *game = *state;
    coir_node crowd = coir_node_create(game->scene);
    coir_node_detach(crowd);
    for (int i = 0; i < 100000; i++) {
        coir_node node = coir_node_create(crowd);
        coir_node_set_user(node, &game->scene, meddle);
        coir_node_set_hooks(node, meddle_in_hook, meddle_in_hook);
    }
    coir_node_set_parent(crowd, game->scene);
    coir_node_destroy(crowd);
    assert_int_equal(calls, 300000);
}

static void destroy_first_sibling(void *user, coir_node node)
{
    (void)user;
    note("[");
    coir_node_destroy(coir_node_first_child(coir_node_parent(node)));
    note("]");
}

static void waiting_exit_runs_before_a_hook_destroys_its_node(void **state)
{
    fixture *game = *state;
    coir_node parent = add_hooked(game->scene, "parent");
    add_hooked(parent, "first");
    coir_node_set_hooks(coir_node_create(parent), NULL, destroy_first_sibling);
    take_trail();
    coir_node_detach(parent);
    assert_trail("[ - first ] - parent");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(parents_enter_first_and_children_exit_first),
        game_test(exit_hook_may_destroy_more_but_cannot_save_its_node),
        game_test(tasks_are_paused_outside_the_running_scene_and_keep_their_time),
        game_test(pausing_covers_a_subtree_and_entering_never_undoes_a_pause),
        game_test(scope_is_destroyed_with_its_node_and_in_no_other_way),
        game_test(ui_layer_ignores_the_directors_pause_and_time_scale),
        game_test(own_clock_scales_its_parents_and_pauses_with_its_layer),
        game_test(reparenting_across_schedulers_fails),
        game_test(directors_pause_stops_nodes_from_that_moment_in_the_frame),
        game_test(hooks_and_cleanups_of_one_change_never_run_inside_each_other),
        game_test(waiting_exit_runs_before_a_hook_destroys_its_node),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Each timer and update sees each press and release once. */
#include "support/game.h"

typedef enum device {
    KEY,
    PAD,
    POINTER,
    DEVICES,
} device;

typedef struct poller {
    coir_director *director;
    coir_scope scope;
    int presses[DEVICES], releases[DEVICES];
} poller;

static void send_switch(coir_director *director, device which, bool down)
{
    const coir_event events[] = {
        {down ? COIR_EVENT_KEY_DOWN : COIR_EVENT_KEY_UP, .key = {.code = COIR_KEY_SPACE}},
        {down ? COIR_EVENT_GAMEPAD_DOWN : COIR_EVENT_GAMEPAD_UP, .gamepad = {.index = 1, .button = COIR_GAMEPAD_WEST}},
        {down ? COIR_EVENT_POINTER_DOWN : COIR_EVENT_POINTER_UP, .pointer = {.button = COIR_BUTTON_RIGHT}},
    };
    assert_true(coir_director_send(director, &events[which]));
}

static void tap(coir_director *director, device which)
{
    send_switch(director, which, true);
    send_switch(director, which, false);
    run_frames(director, 1);
}

static void poll_all(void *user, float dt)
{
    (void)dt;
    poller *me = user;
    me->presses[KEY] += coir_key_pressed(me->director, COIR_KEY_SPACE);
    me->releases[KEY] += coir_key_released(me->director, COIR_KEY_SPACE);
    me->presses[PAD] += coir_gamepad_pressed(me->director, 1, COIR_GAMEPAD_WEST);
    me->releases[PAD] += coir_gamepad_released(me->director, 1, COIR_GAMEPAD_WEST);
    me->presses[POINTER] += coir_pointer_pressed(me->director, COIR_BUTTON_RIGHT);
    me->releases[POINTER] += coir_pointer_released(me->director, COIR_BUTTON_RIGHT);
}

static bool poll_on_event(void *user, const coir_event *event)
{
    (void)event;
    poll_all(user, 0);
    return false;
}

static void poll_and_start_again(void *user, float dt)
{
    poll_all(user, dt);
    coir_after(((poller *)user)->scope, 0.03, poll_and_start_again, user);
}

static void assert_seen(const poller *me, int keys, int pads, int pointers)
{
    const int expected[] = {keys, pads, pointers};
    for (int i = 0; i < DEVICES; i++) {
        assert_int_equal(me->presses[i], expected[i]);
        assert_int_equal(me->releases[i], expected[i]);
    }
}

static void every_poller_sees_each_once_at_any_rate_on_any_clock(void **state)
{
    fixture *game = *state;
    coir_director *director = game->director;
    coir_node own = coir_layer_create(game->scene, COIR_CLOCK_OWN), inner = coir_layer_create(own, COIR_CLOCK_OWN);
    const coir_node homes[] = {game->scene, coir_layer_create(game->scene, COIR_CLOCK_UI), own, inner};
    coir_scheduler_set_time_scale(coir_node_scheduler(own), 3);
    coir_scheduler_set_time_scale(coir_node_scheduler(inner), 0.4);

    const double intervals[] = {0, 0.001, 1.0 / 60, 0.1};
    poller pollers[COUNT(homes)][COUNT(intervals) + 3];
    for (size_t home = 0; home < COUNT(homes); home++) {
        poller *row = pollers[home];
        coir_scope scope = coir_node_scope(homes[home]);
        for (size_t i = 0; i < COUNT(pollers[0]); i++) {
            row[i] = (poller){.director = director, .scope = scope};
        }
        coir_each_frame(scope, poll_all, &row[0]);
        coir_after(scope, 0.03, poll_and_start_again, &row[1]);
        coir_node_on(homes[home], (coir_event_type)(COIR_EVENT_BEFORE_UPDATE + home), poll_on_event, &row[2]);
        for (size_t i = 0; i < COUNT(intervals); i++) {
            coir_every(scope, intervals[i], poll_all, &row[3 + i]);
        }
    }

    const int rates[] = {30, 60, 144, 240};
    uint64_t dice = 1;
    for (int round = 0; round < 40; round++) {
        int rate = rates[round % 4], hold = (int)roll(&dice, 9);
        coir_director_set_time_scale(director, roll_between(&dice, 0.5F, 2));
        for (int frame = 0; frame < rate / 2 + 9; frame++) {
            for (int which = 0; which < DEVICES; which++) {
                if (frame == which) {
                    send_switch(director, (device)which, true);
                }
                if (frame == which + hold) {
                    send_switch(director, (device)which, false);
                }
            }
            coir_director_advance(director, 1.0 / rate);
        }
    }
    for (size_t home = 0; home < COUNT(homes); home++) {
        for (size_t i = 0; i < COUNT(pollers[0]); i++) {
            assert_seen(&pollers[home][i], 40, 40, 40);
        }
    }
}

static bool start_polling(void *user, const coir_event *event)
{
    (void)event;
    poller *me = user;
    coir_each_frame(me->scope, poll_all, me);
    coir_every(me->scope, 0.1, poll_all, me);
    return false;
}

static void new_task_sees_only_what_comes_after_its_start(void **state)
{
    fixture *game = *state;
    poller me = {.director = game->director, .scope = coir_node_scope(game->scene)};
    tap(game->director, POINTER);
    coir_director_on(game->director, COIR_EVENT_KEY_UP, start_polling, &me);
    send_switch(game->director, KEY, true);
    send_switch(game->director, KEY, false);
    tap(game->director, PAD);
    run_frames(game->director, 30);
    assert_seen(&me, 0, 2, 0);
}

static void poll_in_odd_calls(void *user, float dt)
{
    static int calls;
    if (calls++ % 2 == 1) {
        poll_all(user, dt);
        poll_all(user, dt);
    }
}

static void press_lasts_for_one_call_whether_or_not_that_asks(void **state)
{
    fixture *game = *state;
    poller me = {.director = game->director};
    coir_every(coir_node_scope(game->scene), 0.5, poll_in_odd_calls, &me);
    tap(game->director, KEY);
    run_frames(game->director, 40);
    tap(game->director, PAD);
    run_frames(game->director, 120);
    assert_seen(&me, 0, 2, 0);
}

typedef enum pause_kind {
    BY_TASK,
    BY_SCOPE,
    BY_NODE,
    BY_DIRECTOR,
    BY_STOPPING,
    BY_OTHER_SCENE,
    PAUSE_KINDS,
} pause_kind;

static void set_paused(const fixture *game, pause_kind kind, coir_scope scope, const coir_task tasks[2], bool paused)
{
    if (kind == BY_TASK) {
        coir_task_set_paused(tasks[0], paused);
        coir_task_set_paused(tasks[1], paused);
    } else if (kind == BY_SCOPE) {
        coir_scope_set_paused(scope, paused);
    } else if (kind == BY_NODE) {
        coir_node_set_paused(game->scene, paused);
    } else if (kind == BY_DIRECTOR) {
        coir_director_set_paused(game->director, paused);
    } else if (kind == BY_STOPPING) {
        coir_director_set_stopped(game->director, paused);
    } else if (paused) {
        coir_director_push(game->director, coir_scene_create(game->director), NULL);
    } else {
        coir_director_pop(game->director, NULL);
    }
    run_frames(game->director, 1);
}

static void paused_task_sees_what_came_before_and_after_but_nothing_between(void **state)
{
    fixture *game = *state;
    coir_director *director = game->director;
    for (int round = 0; round < 2 * PAUSE_KINDS; round++) {
        /* A scope of the game's own is not held with the layer, whose clock merely stands still. */
        pause_kind kind = (pause_kind)(round / 2);
        coir_node layer = coir_layer_create(game->scene, round % 2 ? COIR_CLOCK_OWN : COIR_CLOCK_PARENT);
        coir_scope scope = round % 2 ? coir_scope_create(coir_node_scheduler(layer)) : coir_node_scope(layer);
        poller slow = {.director = director}, update = {.director = director};
        const coir_task tasks[] = {coir_every(scope, 1, poll_all, &slow), coir_each_frame(scope, poll_all, &update)};

        tap(director, KEY);
        for (int pause = 0; pause < 2; pause++) {
            set_paused(game, kind, scope, tasks, true);
            tap(director, KEY);
            tap(director, PAD);
            set_paused(game, kind, scope, tasks, false);
            if (pause == 0) {
                tap(director, POINTER);
            }
        }
        run_frames(director, 150);
        assert_seen(&slow, 1, 0, 1);
        assert_seen(&update, 1, 0, 1);
        coir_node_destroy(layer);
    }
}

static bool toggle_pause(void *director, const coir_event *event)
{
    (void)event;
    return coir_director_set_paused(director, !coir_director_paused(director));
}

static void keys_that_begin_and_end_a_pause_are_not_the_games(void **state)
{
    fixture *game = *state;
    coir_director *director = game->director;
    poller me = {.director = director};
    coir_every(coir_scope_create(coir_director_scheduler(director)), 0.2, poll_all, &me);
    coir_every(coir_node_scope(game->scene), 0.2, poll_all, &me);
    coir_director_on(director, COIR_EVENT_KEY_DOWN, toggle_pause, director);
    tap(director, KEY);
    send_switch(director, KEY, true);
    run_frames(director, 30);
    assert_false(coir_director_paused(director));
    assert_seen(&me, 0, 0, 0);
}

static bool pause_and_resume(void *user, const coir_event *event)
{
    (void)event;
    coir_node *node = user;
    coir_node_set_paused(*node, true);
    return coir_node_set_paused(*node, false);
}

static void pause_that_ends_at_once_loses_nothing(void **state)
{
    fixture *game = *state;
    poller me = {.director = game->director};
    coir_every(coir_node_scope(game->scene), 0.2, poll_all, &me);
    coir_each_frame(coir_node_scope(game->scene), poll_all, &me);
    coir_director_on(game->director, COIR_EVENT_KEY_DOWN, pause_and_resume, &game->scene);
    tap(game->director, KEY);
    run_frames(game->director, 30);
    assert_seen(&me, 2, 0, 0);
}

static void many_pauses_neither_leak_nor_allocate(void **state)
{
    fixture *game = *state;
    coir_director *director = game->director;
    poller me = {.director = director};
    coir_every(coir_node_scope(coir_layer_create(game->scene, COIR_CLOCK_OWN)), 0.04, poll_all, &me);
    long before = 0;
    for (int round = 0; round < 600; round++) {
        before = round == 10 ? allocations_made() : before;
        tap(director, KEY);
        coir_director_set_paused(director, true);
        tap(director, PAD);
        coir_director_set_paused(director, false);
        run_frames(director, 3);
    }
    assert_seen(&me, 600, 0, 0);
    assert_int_equal(allocations_made(), before);
}

static void scheduler_that_outlives_its_director_still_works(void **state)
{
    fixture *game = *state;
    coir_scheduler *child = coir_scheduler_create_child(coir_node_scope(game->scene));
    coir_director_destroy(game->director);
    game->director = NULL;
    coir_task task = coir_every(coir_scope_create(child), 1, note_tick, WORD("never"));
    assert_true(coir_task_set_paused(task, true) && coir_task_set_paused(task, false));
    coir_scheduler_destroy(child);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(every_poller_sees_each_once_at_any_rate_on_any_clock),
        game_test(new_task_sees_only_what_comes_after_its_start),
        game_test(press_lasts_for_one_call_whether_or_not_that_asks),
        game_test(paused_task_sees_what_came_before_and_after_but_nothing_between),
        game_test(keys_that_begin_and_end_a_pause_are_not_the_games),
        game_test(pause_that_ends_at_once_loses_nothing),
        game_test(many_pauses_neither_leak_nor_allocate),
        game_test(scheduler_that_outlives_its_director_still_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

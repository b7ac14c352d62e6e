#include "support/game.h"

#include <stdio.h>

static coir_listener listen_at(coir_director *director, coir_event_type type, int priority, const char *word)
{
    return coir_director_listen(director, &(coir_listener_desc){type, note_and_pass, WORD(word), priority, .name = "boom"});
}

static void tap_key(fixture *game)
{
    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_A);
    send_key(game->director, COIR_EVENT_KEY_UP, COIR_KEY_A);
    run_frames(game->director, 1);
}

static void input_goes_to_early_listeners_then_nodes_front_to_back_then_the_rest(void **state)
{
    fixture *game = *state;
    listen_at(game->director, COIR_EVENT_KEY_DOWN, 5, "five");
    listen_at(game->director, COIR_EVENT_KEY_DOWN, 0, "zero");
    listen_at(game->director, COIR_EVENT_KEY_DOWN, -1, "early");
    listen_at(game->director, COIR_EVENT_KEY_DOWN, 0, "tie");
    coir_node_on(game->scene, COIR_EVENT_KEY_DOWN, note_and_pass, WORD("scene"));
    coir_node dialog = coir_node_create(game->scene);
    coir_node_on(dialog, COIR_EVENT_KEY_DOWN, note_and_pass, WORD("dialog"));
    tap_key(game);
    assert_trail("early dialog scene zero tie five");

    coir_node_on(dialog, COIR_EVENT_KEY_DOWN, note_and_handle, WORD("handled"));
    tap_key(game);
    assert_trail("early dialog handled");
}

static void nodes_listeners_pause_with_it_and_the_directors_never(void **state)
{
    fixture *game = *state;
    coir_node menu = coir_layer_create(game->scene, COIR_CLOCK_UI);
    coir_node_on(game->scene, COIR_EVENT_KEY_DOWN, note_and_pass, WORD("game"));
    coir_node_on(menu, COIR_EVENT_KEY_DOWN, note_and_pass, WORD("menu"));
    listen_at(game->director, COIR_EVENT_KEY_DOWN, 0, "director");

    coir_scope_cancel_all(coir_node_scope(menu));
    coir_director_set_paused(game->director, true);
    tap_key(game);
    assert_trail("menu director");
    coir_node_detach(menu);
    tap_key(game);
    assert_trail("director");
}

static coir_listener victim;

static bool cancel_victim(void *word, const coir_event *event)
{
    (void)event;
    assert_true(coir_listener_cancel(victim));
    assert_false(coir_listener_alive(victim));
    note(word);
    note("returning");
    return false;
}

static void cleanup_comes_once_and_waits_for_a_running_listener(void **state)
{
    fixture *game = *state;
    victim = coir_director_listen(
        game->director, &(coir_listener_desc){COIR_EVENT_KEY_DOWN, cancel_victim, WORD("self"), .cleanup = note_call});
    tap_key(game);
    assert_trail("self returning self");
    assert_false(coir_listener_cancel(victim));
    assert_error(COIR_ERROR_HANDLE, "stale");

    coir_node node = coir_node_create(game->scene);
    victim = coir_node_listen(
        node, &(coir_listener_desc){COIR_EVENT_KEY_DOWN, note_and_pass, WORD("node"), .cleanup = note_call});
    coir_node_destroy(node);
    assert_false(coir_listener_alive(victim));
    assert_trail("node");
}

static bool add_another(void *director, const coir_event *event)
{
    listen_at(director, event->type, 9, "added");
    return false;
}

static void event_skips_listeners_added_or_cancelled_on_its_way(void **state)
{
    fixture *game = *state;
    coir_listener adder = coir_director_on(game->director, COIR_EVENT_KEY_DOWN, add_another, game->director);
    coir_listener killer = coir_director_on(game->director, COIR_EVENT_KEY_DOWN, cancel_victim, WORD("killer"));
    victim = listen_at(game->director, COIR_EVENT_KEY_DOWN, 0, "victim");
    tap_key(game);
    assert_trail("killer returning");
    assert_true(coir_listener_cancel(adder) && coir_listener_cancel(killer));
    tap_key(game);
    assert_trail("added");
}

static bool note_data(void *user, const coir_event *event)
{
    (void)user;
    note(event->custom.data);
    return true;
}

static void custom_event_is_dispatched_at_once_by_name_and_priority(void **state)
{
    fixture *game = *state;
    char name[] = "boom";
    coir_node_listen(game->scene, &(coir_listener_desc){COIR_EVENT_CUSTOM, note_data, .priority = 2, .name = name});
    name[0] = 'z';
    listen_at(game->director, COIR_EVENT_CUSTOM, 3, "after");
    listen_at(game->director, COIR_EVENT_CUSTOM, 1, "before");
    assert_true(coir_director_emit(game->director, "boom", WORD("data")));
    assert_true(coir_director_emit(game->director, "zoom", WORD("other")));
    assert_trail("before data");
}

static bool echo(void *count, const coir_event *event)
{
    ++*(int *)count;
    return coir_director_emit(event->custom.data, "echo", event->custom.data);
}

static void endless_emitting_stops_at_64_deep(void **state)
{
    fixture *game = *state;
    int count = 0;
    coir_director_listen(game->director, &(coir_listener_desc){COIR_EVENT_CUSTOM, echo, &count, .name = "echo"});
    coir_director_emit(game->director, "echo", game->director);
    assert_int_equal(count, 64);
    assert_error(COIR_ERROR_LIMIT, "64 deep");
}

static void wrong_listeners_are_refused_with_no_cleanup(void **state)
{
    fixture *game = *state;
    coir_listener_desc desc = {COIR_EVENT_CUSTOM, note_and_pass, WORD("cleanup"), .cleanup = note_call};
    assert_int_equal(coir_director_listen(game->director, &desc).id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "name");
    desc.type = COIR_EVENT_NONE;
    assert_int_equal(coir_node_listen(game->scene, &desc).id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "no event type");
    assert_int_equal(
        coir_node_on(game->scene, COIR_EVENT_KEY_UP, NULL, NULL).id | coir_director_listen(game->director, NULL).id, 0);
    assert_trail("");
}

typedef struct subscriber {
    coir_listener listener;
    uint32_t name;
    int priority, age;
} subscriber;

typedef struct emission {
    const subscriber *last;
    uint32_t name;
    int heard;
} emission;

static bool check_order(void *user, const coir_event *event)
{
    const subscriber *own = user;
    emission *sent = event->custom.data;
    const subscriber *last = sent->last;
    assert_int_equal(own->name, sent->name);
    assert_true(!last || (last->priority == own->priority ? last->age < own->age : last->priority < own->priority));
    sent->last = own;
    sent->heard++;
    return false;
}

static void emits_keep_their_order_as_listeners_of_many_names_come_and_go(void **state)
{
    fixture *game = *state;
    subscriber all[200] = {0};
    int counts[128] = {0};
    uint64_t dice = 1;
    char name[16];
    for (int step = 0; step < 5000; step++) {
        subscriber *own = &all[roll(&dice, COUNT(all))];
        counts[own->name] -= own->listener.id && coir_listener_cancel(own->listener);
        *own = (subscriber){.name = roll(&dice, 1 + roll(&dice, 128)), .priority = (int)roll(&dice, 4) - 2, .age = step};
        (void)snprintf(name, sizeof name, "%u", own->name);
        own->listener = coir_node_listen(
            game->scene, &(coir_listener_desc){COIR_EVENT_CUSTOM, check_order, own, own->priority, .name = name});
        counts[own->name]++;

        emission sent = {.name = roll(&dice, 128)};
        (void)snprintf(name, sizeof name, "%u", sent.name);
        assert_true(coir_director_emit(game->director, name, &sent));
        assert_int_equal(sent.heard, counts[sent.name]);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(input_goes_to_early_listeners_then_nodes_front_to_back_then_the_rest),
        game_test(nodes_listeners_pause_with_it_and_the_directors_never),
        game_test(cleanup_comes_once_and_waits_for_a_running_listener),
        game_test(event_skips_listeners_added_or_cancelled_on_its_way),
        game_test(custom_event_is_dispatched_at_once_by_name_and_priority),
        game_test(endless_emitting_stops_at_64_deep),
        game_test(wrong_listeners_are_refused_with_no_cleanup),
        game_test(emits_keep_their_order_as_listeners_of_many_names_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

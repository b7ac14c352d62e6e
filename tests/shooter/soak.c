/* usage: test-shooter-soak [MINUTES]
 *
 * Plays at random for two minutes of game time, or for MINUTES, and then does the same again. The engine's
 * arrays grow to fit the busiest moment of the first pass, so any memory that the second adds is a leak. */
#include "rig.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static long minutes = 2;
static atomic_size_t bytes_held; /* the loader's threads allocate too */
static int complaints;

/* Each block starts with its size. */
static void *weighing_allocator(void *user, void *block, size_t size)
{
    (void)user;
    max_align_t *head = block ? (max_align_t *)block - 1 : NULL;
    bytes_held -= head ? *(size_t *)head : 0;
    if (size == 0) {
        free(head);
        return NULL;
    }
    head = realloc(head, sizeof *head + size);
    assert_non_null(head);
    bytes_held += *(size_t *)head = size;
    return head + 1;
}

static void note_complaint(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)user, (void)level, (void)code;
    print_error("%s\n", message);
    complaints++;
}

static void send_at_random(coir_director *director, uint64_t *dice)
{
    static const coir_key keys[] = {COIR_KEY_LEFT, COIR_KEY_RIGHT, COIR_KEY_UP,  COIR_KEY_DOWN, COIR_KEY_W,
                                    COIR_KEY_S,    COIR_KEY_SPACE, COIR_KEY_TAB, COIR_KEY_ENTER};
    static const coir_event_type upsets[] = {COIR_EVENT_INACTIVE, COIR_EVENT_ACTIVE, COIR_EVENT_LOW_MEMORY,
                                             COIR_EVENT_GAMEPAD_DISCONNECTED};
    uint32_t kind = roll(dice, 1000);
    bool down = roll(dice, 2);
    float x = roll_between(dice, -1, 1);
    float y = roll_between(dice, -1, 1);
    if (kind < 400) {
        send_key(director, down ? COIR_EVENT_KEY_DOWN : COIR_EVENT_KEY_UP, keys[roll(dice, COUNT(keys))]);
    } else if (kind < 850) {
        coir_event_type type = (coir_event_type)(COIR_EVENT_POINTER_DOWN + roll(dice, 4));
        send_finger(director, type, (int)roll(dice, 3), (coir_vec2){270 + 300 * x, 360 + 400 * y});
    } else if (kind < 950) {
        send_stick(director, down ? (coir_vec2){x, y} : (coir_vec2){0});
    } else if (kind < 995) {
        coir_gamepad_event pad = {.button = (coir_gamepad_button)roll(dice, COIR_GAMEPAD_RIGHT + 1)};
        coir_director_send(director,
                           &(coir_event){.type = down ? COIR_EVENT_GAMEPAD_DOWN : COIR_EVENT_GAMEPAD_UP, .gamepad = pad});
    } else {
        send_bare(director, upsets[roll(dice, COUNT(upsets))]);
    }
}

static void return_to_title(coir_director *director)
{
    send_bare(director, COIR_EVENT_INACTIVE);
    while (run_frames(director, 60), strcmp(scene_name(director), "title") != 0) {
        if (find(director, "Give up").id || find(director, "Title").id) {
            tap_node(director, find(director, "Title").id ? "Title" : "Give up", 0);
        } else {
            tap_key(director, COIR_KEY_ESCAPE);
        }
    }
}

/* Chance alone never gets as far as the boss, so now and then the bot flies until `goal` is in the scene. */
static void escort(coir_director *director, const char *goal)
{
    return_to_title(director);
    tap_node(director, "Play", 0);
    while (!find(director, goal).id && !find(director, "total").id) {
        bot_fly(director);
    }
}

static void play_pass(coir_director *director)
{
    static coir_color picture[540 * 720];
    uint64_t dice = 1;
    int results = 0, wins = 0;
    coir_random_seed(coir_director_random(director), 1);
    coir_store_clear(coir_director_store(director));
    coir_ui_set_focus(find(director, "Play"));

    for (long tenth = 0; tenth < minutes * 600; tenth++) {
        bool had_result = find(director, "total").id;
        if (tenth % 9000 == 4500) {
            escort(director, tenth % 18000 == 4500 ? "total" : "manta");
        }
        for (uint32_t i = roll(&dice, 4); i > 0; i--) {
            send_at_random(director, &dice);
        }
        run_frames(director, 6);
        results += !had_result && find(director, "total").id;
        wins += !had_result && find(director, "Clear skies!").id;
        if (tenth % 150 == 75) {
            assert_true(coir_director_capture(director, picture, COUNT(picture)));
        }
    }
    return_to_title(director);
    print_message("%ld min: %d flights ended, %d won; %d nodes and %lu bytes are left\n", minutes, results, wins,
                  coir_director_stats(director).nodes, (unsigned long)bytes_held);
}

static void random_play_leaves_no_memory_behind(void **state)
{
    (void)state;
    coir_director *director = open_game(1, NULL);
    coir_ui_set_enabled(find(director, "Quit"), false);
    play_pass(director);
    size_t bytes = bytes_held;
    int nodes = coir_director_stats(director).nodes;

    play_pass(director);
    assert_int_equal(coir_director_stats(director).nodes, nodes);
    assert_in_range(bytes_held, 0, bytes);
    coir_director_destroy(director);
    assert_int_equal(bytes_held, 0);
    assert_int_equal(complaints, 0);
}

int main(int argc, char **argv)
{
    minutes = argc > 1 ? strtol(argv[1], NULL, 10) : minutes;
    coir_allocator_set(weighing_allocator, NULL);
    coir_log_set_hook(note_complaint, NULL);
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_play_leaves_no_memory_behind)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

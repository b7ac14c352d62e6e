/* The events that a game gets about its saved data, and that a replay gets the same. */
#define _DEFAULT_SOURCE

#include "rig.h"

#include <coir/coir.h>

#include <sched.h>
#include <stdlib.h>

#define GAME_SAVE SCRATCH "/game/save.coir"
#define RECORDING "store-events.rec"

/* It notes each event with the level that it then reads. Space buys a sword. */
typedef struct game {
    coir_director *director;
    char heard[512];
} game;

static void note(game *own, const char *word)
{
    size_t length = strlen(own->heard);
    snprintf(own->heard + length, sizeof own->heard - length, "%s%d ", word,
             (int)coir_store_int(coir_director_store(own->director), "level", 0));
}

static bool hear(void *user, const coir_event *event)
{
    static const char *const words[] = {
        [COIR_EVENT_ACTIVE] = "active",  [COIR_EVENT_TERMINATE] = "end",      [COIR_EVENT_SAVE_RESTORED] = "restored",
        [COIR_EVENT_SAVE_LOST] = "lost", [COIR_EVENT_SAVE_FAILED] = "failed", [COIR_EVENT_SAVE_CHANGED] = "changed",
    };
    note(user, words[event->type]);
    return false;
}

static bool buy(void *user, const coir_event *event)
{
    (void)event;
    game *own = user;
    coir_store store = coir_director_store(own->director);
    coir_store_set_bool(store, "sword", !coir_store_bool(store, "sword", false));
    note(own, coir_store_flush(store) ? "bought" : strstr(coir_error_message(), "cannot save") ? "refused" : "?");
    return true;
}

static bool start(coir_director *director, void *user)
{
    static const coir_event_type types[] = {COIR_EVENT_ACTIVE,    COIR_EVENT_TERMINATE,   COIR_EVENT_SAVE_RESTORED,
                                            COIR_EVENT_SAVE_LOST, COIR_EVENT_SAVE_FAILED, COIR_EVENT_SAVE_CHANGED};
    ((game *)user)->director = director;
    for (size_t i = 0; i < COUNT(types); i++) {
        coir_director_on(director, types[i], hear, user);
    }
    return coir_director_on(director, COIR_EVENT_KEY_DOWN, buy, user).id != 0;
}

static coir_director *launch(void)
{
    return coir_director_create(&(coir_director_desc){.id = "game"});
}

static void record(game *own)
{
    assert_true(
        coir_record_start(launch(), &(coir_record_desc){.path = RECORDING, .id = "game", .start = start, .user = own}));
}

static void send(coir_director *director, coir_event_type type)
{
    assert_true(coir_director_send(director, &(coir_event){type, .key = {.code = COIR_KEY_SPACE}}));
}

static void press_space(const game *own)
{
    send(own->director, COIR_EVENT_KEY_DOWN);
    send(own->director, COIR_EVENT_KEY_UP);
    coir_director_advance(own->director, 0.01);
}

static void save_level(int level)
{
    coir_director *other = launch();
    coir_store_set_int(coir_director_store(other), "level", level);
    coir_director_destroy(other);
}

static void end_and_replay(game *own, const char *expected)
{
    coir_director_destroy(own->director);
    assert_string_equal(own->heard, expected);

    game again = {0};
    coir_replay *replay = coir_replay_open(RECORDING);
    assert_true(coir_replay_start(replay, coir_director_create(&(coir_director_desc){0}), "game", start, &again));
    while (coir_replay_step(replay)) {
    }
    assert_int_equal(coir_replay_status(replay), 0);
    coir_director_destroy(again.director);
    coir_replay_close(replay);
    assert_string_equal(again.heard, expected);
}

static void copy_that_regains_the_focus_sees_the_others_changes_first(void **state)
{
    (void)state;
    save_level(1);
    game own = {0};
    record(&own);
    for (int level = 1; level <= 3; level++) {
        send(own.director, COIR_EVENT_INACTIVE);
        coir_director *other = launch();
        coir_store_set_int(coir_director_store(other), "level", level);
        send(other, COIR_EVENT_INACTIVE);
        send(own.director, COIR_EVENT_ACTIVE);
        coir_director_destroy(other);
    }
    end_and_replay(&own, "active1 changed2 active2 changed3 active3 end3 ");
}

static void save_that_lands_just_after_the_focus_is_seen_too(void **state)
{
    (void)state;
    game own = {0};
    record(&own);
    send(own.director, COIR_EVENT_INACTIVE);
    send(own.director, COIR_EVENT_ACTIVE);
    save_level(4);
    coir_director_advance(own.director, 0.3);
    while (!strstr(own.heard, "changed")) {
        coir_director_advance(own.director, 0);
        sched_yield();
    }
    end_and_replay(&own, "active0 changed4 end4 ");
}

static void changes_that_a_flush_finds_wait_for_the_end_of_the_frame(void **state)
{
    (void)state;
    game own = {0};
    record(&own);
    save_level(7);
    press_space(&own);
    end_and_replay(&own, "bought0 changed7 end7 ");
}

static void game_is_told_that_its_save_was_restored_or_lost(void **state)
{
    for (int lost = 0; lost < 2; lost++) {
        remove_scratch(state);
        save_level(5);
        assert_true(SDL_SaveFile(GAME_SAVE, "?", 1) && (!lost || SDL_SaveFile(SCRATCH "/game/save.backup.coir", "?", 1)));
        game own = {0};
        record(&own);
        coir_director_advance(own.director, 0.01);
        coir_director_advance(own.director, 0.01);
        end_and_replay(&own, lost ? "lost0 end0 " : "restored5 end5 ");
    }
}

static void failed_flush_is_reported_and_fails_again_in_the_replay(void **state)
{
    (void)state;
    game own = {0};
    record(&own);
    assert_true(SDL_SaveFile(SCRATCH, "in the way", 10));
    press_space(&own);
    assert_true(SDL_RemovePath(SCRATCH));
    press_space(&own);
    end_and_replay(&own, "refused0 failed0 bought0 end0 ");
}

int main(void)
{
    support_install();
    setenv("XDG_DATA_HOME", SCRATCH, 1);
    const struct CMUnitTest tests[] = {
        store_test(copy_that_regains_the_focus_sees_the_others_changes_first),
        store_test(save_that_lands_just_after_the_focus_is_seen_too),
        store_test(changes_that_a_flush_finds_wait_for_the_end_of_the_frame),
        store_test(game_is_told_that_its_save_was_restored_or_lost),
        store_test(failed_flush_is_reported_and_fails_again_in_the_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

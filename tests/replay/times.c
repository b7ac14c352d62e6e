/* Events' own times, and time that frames do not count, reach a replay as they reached the game. */
#include "support/game.h"

#include <math.h>
#include <stdio.h>

#define PATH "times.rec"

enum {
    EVENTS = 200
};

typedef struct seen {
    double values[EVENTS];
    int count;
} seen;

static bool note_time(void *user, const coir_event *event)
{
    seen *times = user;
    assert_true(times->count < EVENTS);
    times->values[times->count++] = event->type == COIR_EVENT_TIME_LOST ? (double)event->dt : event->time;
    return false;
}

static const coir_event_type types[] = {COIR_EVENT_POINTER_HOVER, COIR_EVENT_POINTER_DOWN, COIR_EVENT_POINTER_MOVE,
                                        COIR_EVENT_POINTER_UP,    COIR_EVENT_KEY_DOWN,     COIR_EVENT_KEY_UP,
                                        COIR_EVENT_POINTER_WHEEL, COIR_EVENT_TIME_LOST};

static bool start(coir_director *director, void *user)
{
    for (size_t i = 0; i < COUNT(types); i++) {
        coir_director_on(director, types[i], note_time, user);
    }
    return true;
}

static void times_are_rounded_and_replayed_exactly(void **state)
{
    (void)state;
    static const double bases[] = {0, 1e-9, 3, 1.8e9};
    seen recorded = {0}, replayed = {0};
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    assert_true(coir_record_start(director, &(coir_record_desc){PATH, "times", start, .user = &recorded}));
    uint64_t dice = 1;
    for (int i = 0; i < EVENTS; i++) {
        double sent = bases[roll(&dice, COUNT(bases))];
        sent *= (double)roll_between(&dice, 1, 2);
        coir_event event = {types[(size_t)i % COUNT(types)], .time = sent};
        if (event.type == COIR_EVENT_TIME_LOST) {
            sent = event.dt = roll_between(&dice, 0, 9);
        }
        assert_true(coir_director_send(director, &event));
        run_frames(director, 1);
        assert_near(recorded.values[i], sent, 5e-4);
        assert_true((recorded.values[i] == 0) == (sent == 0));
    }
    assert_true(coir_record_stop(director));
    coir_director_destroy(director);

    coir_replay *replay = coir_replay_open(PATH);
    director = coir_director_create(&(coir_director_desc){0});
    assert_true(coir_replay_start(replay, director, "times", start, &replayed));
    while (coir_replay_step(replay)) {
    }
    assert_int_equal(coir_replay_status(replay), 0);
    assert_int_equal(replayed.count, EVENTS);
    assert_memory_equal(replayed.values, recorded.values, sizeof recorded.values);
    coir_director_destroy(director);
    coir_replay_close(replay);
    remove(PATH);
}

static void an_impossible_time_is_refused(void **state)
{
    const fixture *game = *state;
    const double times[] = {-1, NAN, INFINITY, 1e11};
    for (size_t i = 0; i < COUNT(times); i++) {
        assert_false(coir_director_send(game->director, &(coir_event){COIR_EVENT_POINTER_HOVER, .time = times[i]}));
        assert_false(coir_director_send(game->director, &(coir_event){COIR_EVENT_TIME_LOST, .dt = (float)times[i]}));
        assert_int_equal(coir_error_code(), COIR_ERROR_ARGUMENT);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_are_rounded_and_replayed_exactly),
        game_test(an_impossible_time_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "rig.h"

test_rig rig;

void rig_open(void)
{
    rig = (test_rig){.director = coir_director_create(&(coir_director_desc){0})};
    rig.scene = coir_scene_create(rig.director);
    rig.node = coir_node_create(rig.scene);
    assert_true(coir_director_push(rig.director, rig.scene, NULL));
    advance(0);
    coir_error_clear();
}

void rig_close(void)
{
    coir_director *director = rig.director;
    rig.director = NULL;
    if (director) {
        coir_director_destroy(director);
    }
    assert_int_equal(allocations_live(), 0);
}

int rig_set_up(void **state)
{
    (void)state;
    rig_open();
    return 0;
}

int rig_tear_down(void **state)
{
    (void)state;
    rig_close();
    return 0;
}

void advance(double seconds)
{
    assert_true(coir_director_advance(rig.director, seconds));
}

void play(double seconds, int rate)
{
    for (int i = 0; i < (int)(seconds * rate + 0.5); i++) {
        advance(1.0 / rate);
    }
}

void at_every_rate(void (*test)(int rate))
{
    static const int rates[] = {1, 7, 30, 60, 144, 240};
    for (size_t i = 0; i < COUNT(rates); i++) {
        rig_open();
        test(rates[i]);
        rig_close();
    }
}

static char *lasting_copy(char letter)
{
    static char letters[128];
    letters[(unsigned char)letter] = letter;
    return &letters[(unsigned char)letter];
}

static void note(void *letter)
{
    assert_true(rig.calls < (int)COUNT(rig.trail) - 1);
    rig.times[rig.calls] = coir_scheduler_now(coir_director_scheduler(rig.director));
    rig.trail[rig.calls++] = *(char *)letter;
}

static void note_tick(void *letter, float dt)
{
    (void)dt;
    note(letter);
}

void append_note(coir_action action, char letter)
{
    assert_true(coir_action_call(action, note, lasting_copy(letter), NULL));
}

void note_after(double seconds, char letter)
{
    assert_true(coir_after(coir_node_scope(rig.scene), seconds, note_tick, lasting_copy(letter)).id);
}

void count_call(void *count)
{
    ++*(int *)count;
}

void store_value(void *place, float value)
{
    *(float *)place = value;
}

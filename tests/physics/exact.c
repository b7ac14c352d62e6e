/* Physics gives the same state and order of events at any frame rate, and on every platform. */
#include "support/game.h"

#include "yard.h"

/* Every platform and every later release must give this. */
#define EXPECTED_HASH 0xd3fa34a3f3ae29b2

/* As a game does to highlight what is under the pointer. */
static void look_around(void *user, float dt)
{
    (void)user, (void)dt;
    coir_node found;
    coir_physics_query_point(yard.space, (coir_vec2){0, 40}, NULL, &found, 1);
}

static void play_at(fixture *game, int rate)
{
    yard_build(game->scene);
    coir_each_frame(coir_node_scope(game->scene), look_around, NULL);
    for (int frame = 0; frame < YARD_STEPS / 60 * rate; frame++) {
        assert_true(coir_director_advance(game->director, 1.0 / rate));
    }
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
    assert_int_equal(yard.steps, YARD_STEPS);
    assert_true(yard.ends > 1000 && yard.begins > yard.ends && yard.broken > 0 && yard.refused > 10 && yard.landings > 5);
    assert_int_equal(yard.hash, EXPECTED_HASH);
}

static void the_yard_has_its_hash_at_30_hz(void **state)
{
    play_at(*state, 30);
}

static void the_yard_has_its_hash_at_60_hz(void **state)
{
    play_at(*state, 60);
}

static void the_yard_has_its_hash_at_144_hz(void **state)
{
    play_at(*state, 144);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(the_yard_has_its_hash_at_30_hz),
        game_test(the_yard_has_its_hash_at_60_hz),
        game_test(the_yard_has_its_hash_at_144_hz),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Timers that read and set the values that actions are changing. They must find the same ones at any frame rate. */
#include "support/game.h"

enum {
    SHOTS = 12,
    VALUES = 8,
};

typedef struct shots {
    float values[SHOTS][VALUES];
    int count;
} shots;

static struct {
    coir_node ship, gun;
    uint64_t dice;
    shots *seen;
} scene;

static void shoot(void *user, float dt)
{
    (void)user, (void)dt;
    if (roll(&scene.dice, 3) == 0) {
        coir_node_set_rotation(scene.gun, roll_between(&scene.dice, -90, 90));
    }
    coir_vec2 muzzle = coir_node_to_world(scene.gun, (coir_vec2){10, 0});
    coir_rect bounds = coir_node_world_bounds(scene.gun);
    const float values[VALUES] = {muzzle.x,
                                  muzzle.y,
                                  bounds.width,
                                  coir_node_position(scene.ship).x,
                                  coir_node_rotation(scene.gun),
                                  coir_node_scale(scene.ship).y,
                                  coir_node_opacity(scene.ship),
                                  coir_node_color(scene.gun).g};
    for (int i = 0; i < VALUES && scene.seen->count < SHOTS; i++) {
        scene.seen->values[scene.seen->count][i] = values[i];
    }
    scene.seen->count++;
}

static shots play(uint64_t seed, int rate)
{
    shots seen = {0};
    fixture *game = fixture_open(coir_director_create(&(coir_director_desc){0}));
    scene.dice = seed;
    scene.seen = &seen;
    scene.ship = add_box(game->scene, 0, 0, 40, 20);
    scene.gun = add_box(scene.ship, 15, 0, 20, 4);

    coir_ease ease = (coir_ease)roll(&scene.dice, COIR_EASE_OUT_BACK + 1);
    coir_action_move_to(coir_action_create(scene.ship), 2, (coir_vec2){roll_between(&scene.dice, 200, 900), 300}, ease);
    coir_action_scale_to(coir_action_create(scene.ship), 1.5, (coir_vec2){2, 3}, COIR_EASE_LINEAR);
    coir_action_fade_to(coir_action_create(scene.ship), 2, 0.2F, ease);
    coir_action_rotate_by(coir_action_create(scene.gun), 2, 720, COIR_EASE_LINEAR);
    coir_action_tint_to(coir_action_create(scene.gun), 2, (coir_color){255, 0, 0, 255}, COIR_EASE_LINEAR);
    coir_every(coir_node_scope(game->scene), (double)roll_between(&scene.dice, 0.01F, 0.15F), shoot, NULL);

    for (int frame = 0; frame < 2 * rate; frame++) {
        assert_true(coir_director_advance(game->director, 1.0 / rate));
    }
    coir_director_destroy(game->director);
    assert_true(seen.count >= SHOTS);
    return seen;
}

static void timers_find_the_same_values_at_any_frame_rate(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        shots slow = play(seed, 30), usual = play(seed, 60), fast = play(seed, 144);
        for (int shot = 0; shot < SHOTS; shot++) {
            for (int i = 0; i < VALUES; i++) {
                assert_near(usual.values[shot][i], slow.values[shot][i], 1e-3);
                assert_near(fast.values[shot][i], slow.values[shot][i], 1e-3);
            }
        }
    }
}

static void note_x(void *x, float dt)
{
    (void)dt;
    *(float *)x = coir_node_position(scene.ship).x;
}

static void a_timer_in_a_long_frame_sees_the_position_at_its_deadline(void **state)
{
    fixture *game = *state;
    float x = 0;
    scene.ship = add_box(game->scene, 0, 0, 40, 20);
    coir_action_move_by(coir_action_create(scene.ship), 1, (coir_vec2){400, 0}, COIR_EASE_LINEAR);
    coir_after(coir_node_scope(game->scene), 0.25, note_x, &x);
    assert_true(coir_director_advance(game->director, 0.75));
    assert_near(x, 100, 1e-4);
    assert_near(coir_node_position(scene.ship).x, 300, 1e-4);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(timers_find_the_same_values_at_any_frame_rate),
        game_test(a_timer_in_a_long_frame_sees_the_position_at_its_deadline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

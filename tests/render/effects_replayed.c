/* Masks, effects and the like are in a replay's check. */
#include "support/game.h"

#define PATH "effects.rec"

enum {
    CHANGES = 11
};

static coir_director *director;
static int change;

static bool start(coir_director *started, void *user)
{
    (void)user;
    director = started;
    coir_node scene = coir_scene_create(director), card = add_box(scene, 0, 0, 8, 8);
    coir_node first = add_box(card, 0, 0, 4, 4), second = add_box(card, 0, 0, 2, 2);
    coir_mask_desc mask = {change == 1 ? COIR_MASK_ALPHA : COIR_MASK_SHAPE, change == 2 ? 0.5F : 0, change == 3};
    coir_effect effect = {COIR_EFFECT_OUTLINE, .radius = change == 4 ? 1 : 2, .color = {change == 5, 0, 0, 255}};
    return coir_node_set_mask(card, change == 6 ? first : second, &mask) && coir_node_set_effects(card, &effect, 1) &&
           coir_node_set_parameter(card, 7, change == 7) && coir_node_set_cascade_color(card, change == 8) &&
           coir_node_set_on_top(card, change == 9) && coir_node_flash(card, (coir_color){9, 9, 9, 99}, change == 10) &&
           coir_director_push(director, scene, NULL);
}

static void a_replay_with_any_other_setting_diverges(void **state)
{
    (void)state;
    const coir_director_desc desc = {.width = 1, .height = 1};
    assert_true(
        coir_record_start(coir_director_create(&desc), &(coir_record_desc){.path = PATH, .id = "game", .start = start}));
    run_frames(director, 1);
    coir_director_destroy(director);

    for (change = 0; change < CHANGES; change++) {
        coir_replay *replay = coir_replay_open(PATH);
        assert_true(coir_replay_start(replay, coir_director_create(&desc), "game", start, NULL));
        assert_int_equal(coir_replay_step(replay), change == 0);
        coir_director_destroy(director);
        coir_replay_close(replay);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_replay_with_any_other_setting_diverges)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

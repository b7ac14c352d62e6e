/* Starting, switching and ending animations. A frame is known by its width. */
#include "rig.h"

static struct {
    fixture *game;
    coir_node sprite;
    coir_animation walk, jump;
    float drawn;
} world;

static coir_image wide(float width)
{
    return coir_image_cut(coir_image_load(world.game->director, "sheet.png"), (coir_rect){0, 0, width, 4});
}

static coir_animation two_frames(float first, double seconds)
{
    coir_animation_frame frames[] = {{wide(first), seconds, NULL}, {wide(first + 1), 0.25, NULL}};
    return coir_animation_create(world.game->director, frames, 2);
}

static bool note_drawn(void *user, const coir_event *event)
{
    (void)user, (void)event;
    world.drawn = coir_node_size(world.sprite).x;
    return false;
}

static void begin(void **state)
{
    world.game = *state;
    world.sprite = coir_sprite_create(world.game->scene, wide(9));
    world.walk = two_frames(1, 0.25);
    world.jump = two_frames(5, 0.25);
    coir_director_on(world.game->director, COIR_EVENT_AFTER_DRAW, note_drawn, NULL);
}

static int drawn_after(double seconds)
{
    assert_true(coir_director_advance(world.game->director, seconds));
    return (int)world.drawn;
}

/* ---- The first image ---- */

static void (*build_late)(coir_action action);

static bool after_timers(void *user, const coir_event *event)
{
    (void)user, (void)event;
    if (build_late) {
        build_late(coir_action_create(world.sprite));
        build_late = NULL;
    }
    return false;
}

static int drawn_when_built_late(void (*build)(coir_action action))
{
    coir_action_cancel_all(world.sprite);
    coir_sprite_set_image(world.sprite, wide(9));
    build_late = build;
    coir_listener listener = coir_director_on(world.game->director, COIR_EVENT_AFTER_UPDATE, after_timers, NULL);
    int drawn = drawn_after(0.01);
    coir_listener_cancel(listener);
    return drawn;
}

static void plainly(coir_action action)
{
    coir_action_animate(action, world.walk);
}

static void in_a_loop_beside_a_move(coir_action action)
{
    coir_action_move_by(action, 0, (coir_vec2){1, 0}, COIR_EASE_LINEAR);
    coir_action_move_by(action, 1, (coir_vec2){10, 0}, COIR_EASE_LINEAR);
    coir_action_with(action);
    coir_action_begin(action);
    coir_action_animate(action, world.walk);
    coir_action_animate(action, world.jump);
    coir_action_end(action);
    coir_action_repeat(action, 2);
}

static void after_a_wait(coir_action action)
{
    coir_action_wait(action, 0.1);
    coir_action_animate(action, world.walk);
}

static void with_a_first_frame_of_no_time(coir_action action)
{
    coir_action_animate(action, two_frames(3, 0));
}

static void the_first_image_is_drawn_in_the_frame_that_starts_it(void **state)
{
    begin(state);
    assert_int_equal(drawn_when_built_late(plainly), 1);
    assert_int_equal(drawn_after(0.249), 1);
    assert_int_equal(drawn_after(0.001), 2);
    assert_int_equal(drawn_when_built_late(in_a_loop_beside_a_move), 1);
    assert_int_equal(drawn_when_built_late(with_a_first_frame_of_no_time), 4);
    assert_int_equal(drawn_when_built_late(after_a_wait), 9);
}

static void the_original_image_is_still_the_one_restored(void **state)
{
    begin(state);
    load_text(world.game, "art.plist", FRAMES("2", PLIST_FRAME("a", 3)));
    coir_atlas file = load_text(world.game, "moves.plist",
                                PLIST(DICT("animations", DICT("nod", NUMBER("delay", "0.5") YES("restoreOriginalFrame")
                                                                         ARRAY("frames", ITEM("a"))))));
    world.walk = coir_atlas_animation(file, "nod");
    assert_int_equal(drawn_when_built_late(plainly), 3);
    assert_int_equal(drawn_after(1), 9);
}

/* ---- Playing unless it already is ---- */

static void playing_in_every_frame_does_not_restart(void **state)
{
    begin(state);
    coir_action action = coir_sprite_play(world.sprite, world.walk, COIR_FOREVER);
    drawn_after(0);
    long before = allocations_made();
    for (int frame = 1; frame <= 16; frame++) {
        assert_int_equal(coir_sprite_play(world.sprite, world.walk, COIR_FOREVER).id, action.id);
        assert_int_equal(drawn_after(0.125), 1 + frame / 2 % 2);
    }
    assert_int_equal(allocations_made(), before);
}

static void another_animation_replaces_it_and_spares_other_actions(void **state)
{
    begin(state);
    coir_action move = coir_action_create(world.sprite);
    coir_action_move_by(move, 9, (coir_vec2){1, 1}, COIR_EASE_LINEAR);
    coir_action walking = coir_sprite_play(world.sprite, world.walk, COIR_FOREVER);
    assert_int_equal(drawn_after(0.3), 2);
    coir_action jumping = coir_sprite_play(world.sprite, world.jump, 1);
    assert_false(coir_action_alive(walking));
    assert_true(coir_action_alive(move));
    assert_int_equal(drawn_after(0.1), 5);
    assert_int_equal(drawn_after(1), 6);
    assert_false(coir_action_alive(jumping));

    coir_sprite_play(world.sprite, world.jump, 1);
    assert_int_equal(drawn_after(0.1), 5);
}

static void a_refused_play_changes_nothing(void **state)
{
    begin(state);
    coir_action walking = coir_sprite_play(world.sprite, world.walk, COIR_FOREVER);
    assert_int_equal(coir_sprite_play(world.sprite, world.jump, 0).id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "coir_sprite_play: the count is 0");
    assert_int_equal(coir_sprite_play(world.sprite, (coir_animation){0}, 1).id, 0);
    assert_error(COIR_ERROR_HANDLE, "animation");
    assert_int_equal(coir_sprite_play(world.game->scene, world.walk, 1).id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "not a sprite");
    assert_true(coir_action_alive(walking));
    assert_int_equal(drawn_after(0.1), 1);
}

/* ---- Ending with a node ---- */

static const char source[] = "vec4 shade(vec2 uv, vec4 color) { return color; }";

static void an_animation_and_a_shader_end_with_their_node(void **state)
{
    begin(state);
    coir_image image = wide(1);
    long live = 0;
    for (int i = 0; i < 50; i++) {
        coir_node spark = coir_sprite_create(world.game->scene, image);
        coir_animation animation = coir_animation_create(world.game->director, &(coir_animation_frame){image, 1, NULL}, 1);
        coir_shader shader = coir_shader_create(world.game->director, source);
        assert_true(coir_animation_destroy_with(animation, spark));
        assert_true(coir_shader_destroy_with(shader, spark));
        coir_scope_cancel_all(coir_node_scope(spark));
        coir_action_destroy_node(coir_sprite_play(spark, animation, 1));
        drawn_after(0.5);
        assert_near(coir_animation_duration(animation), 1, 0);
        drawn_after(1);
        assert_false(coir_animation_destroy(animation));
        assert_error(COIR_ERROR_HANDLE, "animation");
        assert_false(coir_shader_destroy(shader));
        assert_error(COIR_ERROR_HANDLE, "shader");
        live = i == 5 ? allocations_live() : live;
    }
    assert_int_equal(allocations_live(), live);
}

static void the_latest_node_counts_and_the_game_may_destroy_it_first(void **state)
{
    begin(state);
    coir_node first = coir_node_create(world.game->scene), second = coir_node_create(world.game->scene);
    coir_animation_destroy_with(world.walk, first);
    coir_animation_destroy_with(world.walk, second);
    coir_animation_destroy_with(world.jump, first);
    coir_animation_destroy(world.jump);
    coir_animation successor = two_frames(1, 0.25);
    coir_node_destroy(first);
    assert_near(coir_animation_duration(world.walk), 0.5, 0);
    assert_near(coir_animation_duration(successor), 0.5, 0);
    coir_node_destroy(second);
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
    assert_false(coir_animation_destroy(world.walk));

    coir_atlas art = load_text(world.game, "art.json", JSON(JSON_FRAME("a", 1, ",'duration':100"), ""));
    assert_false(coir_animation_destroy_with(coir_atlas_animation(art, ""), world.sprite));
    assert_error(COIR_ERROR_STATE, "belongs to an atlas");
    assert_false(coir_animation_destroy_with(successor, second));
    assert_error(COIR_ERROR_HANDLE, "node");

    /* These are left to the director's end. */
    assert_true(coir_animation_destroy_with(successor, world.sprite));
    assert_true(coir_shader_destroy_with(coir_shader_create(world.game->director, source), world.sprite));
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        atlas_test(the_first_image_is_drawn_in_the_frame_that_starts_it),
        atlas_test(the_original_image_is_still_the_one_restored),
        atlas_test(playing_in_every_frame_does_not_restart),
        atlas_test(another_animation_replaces_it_and_spares_other_actions),
        atlas_test(a_refused_play_changes_nothing),
        atlas_test(an_animation_and_a_shader_end_with_their_node),
        atlas_test(the_latest_node_counts_and_the_game_may_destroy_it_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

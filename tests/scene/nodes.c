/* A node's values, and the spaces that follow from them. */
#include "support/game.h"

#include <math.h>

static void values_start_neutral_and_come_back_as_given(void **state)
{
    fixture *game = *state;
    coir_node group = coir_node_create(game->scene), box = add_box(group, 1, 2, 30, 40);
    assert_vec2(coir_node_anchor(group), 0, 0);
    assert_vec2(coir_node_anchor(box), 0.5F, 0.5F);
    assert_vec2(coir_node_scale(box), 1, 1);
    assert_true(coir_node_visible(box) && coir_node_opacity(box) == 1 && coir_node_z(box) == 0);
    assert_string_equal(coir_node_name(box), "");

    assert_true(coir_node_set_rotation(box, 725) && coir_node_set_skew(box, (coir_vec2){10, -20}));
    assert_true(coir_node_set_opacity(box, 7) && coir_node_set_blend(box, COIR_BLEND_ADD) && coir_node_set_z(box, -3));
    assert_true(coir_node_set_name(box, "box") && coir_node_set_name(box, coir_node_name(box)));
    assert_true(coir_node_rotation(box) == 725 && coir_node_opacity(box) == 1 && coir_node_z(box) == -3);
    assert_int_equal(coir_node_blend(box), COIR_BLEND_ADD);
    assert_vec2(coir_node_skew(box), 10, -20);
    assert_string_equal(coir_node_name(box), "box");
}

static void numbers_that_are_not_finite_are_refused_by_name(void **state)
{
    fixture *game = *state;
    coir_node box = add_box(game->scene, 1, 2, 30, 40);
    static const struct {
        bool (*set)(coir_node node, coir_vec2 value);
        const char *name;
    } setters[] = {{coir_node_set_position, "position"},
                   {coir_node_set_scale, "scale"},
                   {coir_node_set_skew, "skew"},
                   {coir_node_set_anchor, "anchor"},
                   {coir_node_set_size, "size"}};
    for (size_t i = 0; i < COUNT(setters); i++) {
        assert_false(setters[i].set(box, (coir_vec2){NAN, 0}));
        assert_error(COIR_ERROR_ARGUMENT, setters[i].name);
        assert_false(setters[i].set(box, (coir_vec2){0, -INFINITY}));
    }
    assert_false(coir_node_set_rotation(box, NAN));
    assert_error(COIR_ERROR_ARGUMENT, "rotation");
    assert_false(coir_node_set_opacity(box, NAN));
    assert_false(coir_node_set_size(box, (coir_vec2){-1, 1}));
    assert_false(coir_node_set_skew(box, (coir_vec2){-270, 0}));
    assert_error(COIR_ERROR_ARGUMENT, "right angle");
    assert_false(coir_node_set_blend(box, (coir_blend)3));
    assert_rect(coir_node_bounds(box), -14, -18, 30, 40);
}

static void assert_refused(coir_node node, const char *words)
{
    assert_false(coir_node_alive(node));
    assert_false(coir_node_set_position(node, (coir_vec2){1, 1}));
    assert_error(COIR_ERROR_HANDLE, words);
    assert_false(coir_node_set_z(node, 1) || coir_node_set_visible(node, true) || coir_node_set_paused(node, true) ||
                 coir_node_set_name(node, "") || coir_node_set_user(node, NULL, NULL) ||
                 coir_node_set_hooks(node, NULL, NULL) || coir_node_detach(node) || coir_node_destroy(node) ||
                 coir_node_destroy_children(node));
    assert_false(coir_node_visible(node) || coir_node_running(node) || coir_node_contains(node, (coir_vec2){0, 0}));
    assert_int_equal(coir_node_create(node).id | coir_node_scope(node).id | coir_node_parent(node).id |
                         coir_node_find(node, "").id | coir_layer_create(node, COIR_CLOCK_OWN).id |
                         coir_shape_create(node).id,
                     0);
    assert_vec2(coir_node_scale(node), 0, 0);
    assert_rect(coir_node_world_bounds(node), 0, 0, 0, 0);
    assert_error(COIR_ERROR_HANDLE, words);
}

static void handle_is_stale_for_good_even_when_its_slot_or_its_owner_is_reused(void **state)
{
    fixture *game = *state;
    assert_refused((coir_node){0}, "node handle is null");
    assert_refused((coir_node){UINT64_MAX}, "stale");

    coir_node old = coir_node_create(game->scene);
    coir_node_destroy(old);
    coir_node next = coir_node_create(game->scene);
    assert_refused(old, "node handle is stale");

    coir_director_destroy(game->director);
    assert_refused(next, "stale");
    game_set_up(state);
    assert_true(coir_node_alive(coir_node_create(game->scene)));
    assert_refused(old, "stale");
    assert_refused(next, "stale");
}

static void child_is_placed_from_its_parents_anchor_and_turns_clockwise(void **state)
{
    fixture *game = *state;
    coir_node parent = add_box(game->scene, 100, 100, 40, 20);
    coir_node child = add_box(parent, 0, 10, 4, 2);
    coir_node_set_anchor(parent, (coir_vec2){0, 1});
    assert_rect(coir_node_bounds(parent), 100, 80, 40, 20);
    assert_vec2(coir_node_to_world(child, (coir_vec2){0, 0}), 100, 110);

    coir_node_set_rotation(parent, 90);
    coir_node_set_scale(parent, (coir_vec2){2, 3});
    assert_vec2(coir_node_to_world(child, (coir_vec2){1, 0}), 130, 98);
    assert_rect(coir_node_world_bounds(child), 127, 96, 6, 8);
    assert_rect(coir_node_bounds(child), -2, 9, 4, 2);

    coir_node_set_skew(child, (coir_vec2){45, 0});
    assert_rect(coir_node_bounds(child), -3, 9, 6, 2);
    assert_vec2(coir_node_to_world(child, (coir_vec2){0, 1}), 133, 98);
}

static void a_rotation_is_true_at_any_angle_and_exact_at_right_ones(void **state)
{
    fixture *game = *state;
    coir_node node = coir_node_create(game->scene);
    coir_random random;
    coir_random_seed(&random, 5);
    for (int i = 0; i < 4000; i++) {
        float degrees = coir_random_float(&random, -1, 1) * powf(10, (float)(i % 12));
        double radians = fmod((double)degrees, 360) * acos(-1) / 180;
        assert_true(coir_node_set_rotation(node, degrees));
        coir_vec2 right = coir_node_to_world(node, (coir_vec2){1, 0});
        assert_true(fabs((double)right.x - cos(radians)) < 2e-7 && fabs((double)right.y + sin(radians)) < 2e-7);
    }
    for (int quarters = -12; quarters <= 12; quarters++) {
        assert_true(coir_node_set_rotation(node, 90 * (float)quarters));
        coir_vec2 right = coir_node_to_world(node, (coir_vec2){1, 0});
        assert_true(right.x == coir_cos(90 * (float)quarters) && right.y == -coir_sin(90 * (float)quarters));
    }
}

static void conversions_undo_each_other(void **state)
{
    fixture *game = *state;
    uint64_t dice = 9;
    for (int round = 0; round < 200; round++) {
        coir_node node = game->scene;
        for (int depth = 0; depth < 4; depth++) {
            node = coir_layer_create(node, COIR_CLOCK_PARENT);
            coir_node_set_position(node, (coir_vec2){roll_between(&dice, -99, 99), roll_between(&dice, -99, 99)});
            coir_node_set_rotation(node, roll_between(&dice, -400, 400));
            coir_node_set_scale(node, (coir_vec2){roll_between(&dice, 0.7F, 1.5F), roll_between(&dice, -1.5F, -0.7F)});
            coir_node_set_skew(node, (coir_vec2){roll_between(&dice, -20, 20), roll_between(&dice, -20, 20)});
            coir_camera_set_zoom(node, roll_between(&dice, 0.7F, 1.5F));
        }
        coir_vec2 back = coir_node_from_world(node, coir_node_to_world(node, (coir_vec2){12, -34}));
        assert_near(back.x, 12, 0.01);
        assert_near(back.y, -34, 0.01);
    }

    coir_node_set_scale(game->scene, (coir_vec2){0, 1});
    assert_vec2(coir_node_from_world(game->scene, (coir_vec2){1, 1}), 0, 0);
    assert_error(COIR_ERROR_STATE, "scale of zero");
}

static void hit_test_follows_rotation_hiding_and_clipping(void **state)
{
    fixture *game = *state;
    coir_node window = add_box(game->scene, 100, 100, 100, 100);
    coir_node diamond = add_box(window, 50, 0, 20, 20);
    coir_node_set_rotation(diamond, 45);
    assert_true(coir_node_contains(diamond, (coir_vec2){163, 100}));
    assert_false(coir_node_contains(diamond, (coir_vec2){159, 109}));

    coir_node_set_clipping(window, true);
    assert_false(coir_node_contains(diamond, (coir_vec2){151, 100}));
    assert_true(coir_node_contains(diamond, (coir_vec2){149, 100}));
    coir_node_set_visible(window, false);
    assert_false(coir_node_contains(diamond, (coir_vec2){149, 100}));

    assert_true(coir_node_contains(game->scene, (coir_vec2){-5000, 3}));
    assert_false(coir_node_contains(coir_node_create(game->scene), (coir_vec2){0, 0}));
}

static void user_data_is_cleaned_up_once_when_replaced_or_destroyed(void **state)
{
    fixture *game = *state;
    static char first[] = "first";
    coir_node node = coir_node_create(game->scene);
    coir_node_set_user(node, first, note_call);
    coir_node_set_user(node, first, NULL);
    coir_node_set_user(node, first, note_call);
    assert_ptr_equal(coir_node_user(node), first);
    assert_trail("");
    coir_node_set_user(node, WORD("second"), note_call);
    assert_trail("first");

    coir_node_set_user(coir_node_create(node), WORD("child"), note_call);
    coir_node_detach(node);
    coir_director_destroy(game->director);
    game->director = NULL;
    assert_trail("child second");
}

static void new_image_resets_the_rectangle_and_keeps_the_other_settings(void **state)
{
    fixture *game = *state;
    static const coir_color pixels[6];
    coir_image tall = coir_image_create(game->director, 2, 3, pixels);
    coir_node sprite = coir_sprite_create(game->scene, coir_image_create(game->director, 6, 1, pixels));
    coir_shader shader = coir_shader_create(game->director, "vec4 shade(vec2 uv, vec4 color) { return color; }");
    assert_false(coir_node_clipping(sprite) || coir_node_shader(sprite).id);
    assert_true(coir_sprite_set_rect(sprite, (coir_rect){4, 0, 2, 1}) && coir_sprite_set_flip_x(sprite, true));
    assert_true(coir_node_set_clipping(sprite, true) && coir_node_set_shader(sprite, shader));

    assert_true(coir_image_set_filter(tall, COIR_FILTER_NEAREST) && coir_sprite_set_image(sprite, tall));
    assert_rect(coir_sprite_rect(sprite), 0, 0, 2, 3);
    assert_vec2(coir_node_size(sprite), 2, 3);
    assert_int_equal(coir_image_filter(coir_sprite_image(sprite)), COIR_FILTER_NEAREST);
    assert_true(coir_sprite_flip_x(sprite) && !coir_sprite_flip_y(sprite) && coir_node_clipping(sprite));
    assert_int_equal(coir_node_shader(sprite).id, shader.id);
}

static void node_of_the_wrong_kind_is_refused_by_its_name(void **state)
{
    fixture *game = *state;
    coir_node node = coir_node_create(game->scene);
    assert_false(coir_label_set_text(node, "x"));
    assert_error(COIR_ERROR_ARGUMENT, "the node is not a label");

    coir_node_set_name(node, "hero");
    assert_false(coir_label_set_text(node, "x"));
    assert_error(COIR_ERROR_ARGUMENT, "the node \"hero\" is not a label");
    assert_false(coir_button_set_text(node, "x"));
    assert_error(COIR_ERROR_ARGUMENT, "the node \"hero\" is not a button");
    assert_false(coir_ui_set_focus(node));
    assert_error(COIR_ERROR_ARGUMENT, "the node \"hero\" is not a control");

    coir_node_destroy(node);
    assert_false(coir_button_set_text(node, "x"));
    assert_error(COIR_ERROR_HANDLE, "stale");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(values_start_neutral_and_come_back_as_given),
        game_test(numbers_that_are_not_finite_are_refused_by_name),
        game_test(handle_is_stale_for_good_even_when_its_slot_or_its_owner_is_reused),
        game_test(child_is_placed_from_its_parents_anchor_and_turns_clockwise),
        game_test(a_rotation_is_true_at_any_angle_and_exact_at_right_ones),
        game_test(conversions_undo_each_other),
        game_test(hit_test_follows_rotation_hiding_and_clipping),
        game_test(user_data_is_cleaned_up_once_when_replaced_or_destroyed),
        game_test(new_image_resets_the_rectangle_and_keeps_the_other_settings),
        game_test(node_of_the_wrong_kind_is_refused_by_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

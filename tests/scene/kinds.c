/* What another language's binding needs of a node: its kind, and a call when it is destroyed. */
#include "support/game.h"

static void a_kind_is_named_for_the_call_that_made_the_node(void **state)
{
    fixture *game = *state;
    coir_color white = {255, 255, 255, 255};
    assert_string_equal(coir_node_kind(game->scene), "scene");
    assert_string_equal(coir_node_kind(coir_node_create(game->scene)), "group");
    assert_string_equal(coir_node_kind(coir_rect_create(game->scene, (coir_vec2){1, 1}, white)), "rectangle");
    assert_string_equal(coir_node_kind(coir_layer_create(game->scene, COIR_CLOCK_PARENT)), "layer");
    assert_string_equal(coir_node_kind(coir_physics_create(game->scene, NULL)), "physics");
    assert_string_equal(coir_node_kind(coir_button_create(game->scene, NULL)), "button");
    assert_string_equal(coir_node_kind(coir_field_create(game->scene, NULL)), "field");
    assert_string_equal(coir_node_kind(coir_emitter_create(game->scene, &(coir_emitter_desc){.rate = 1})), "emitter");
    assert_null(coir_node_kind((coir_node){0}));
}

static void a_body_alone_is_no_character(void **state)
{
    fixture *game = *state;
    coir_node world = coir_physics_create(game->scene, NULL);
    coir_node crate = add_box(world, 0, 0, 10, 10), hero = add_box(world, 50, 0, 10, 10);
    assert_true(coir_body_add(crate, NULL) && coir_character_add(hero, NULL));
    assert_false(coir_character_exists(crate));
    assert_true(coir_character_exists(hero));
    assert_true(coir_body_remove(hero));
    assert_false(coir_character_exists(hero));
}

static void destroy_callbacks_run_once_in_order_and_children_first(void **state)
{
    fixture *game = *state;
    coir_node parent = coir_node_create(game->scene), child = coir_node_create(parent);
    assert_true(coir_node_on_destroy(parent, note_call, WORD("first")));
    assert_true(coir_node_on_destroy(parent, note_call, WORD("second")));
    assert_true(coir_node_on_destroy(child, note_call, WORD("child")));
    assert_false(coir_node_on_destroy(child, NULL, NULL));
    assert_true(coir_scope_cancel_all(coir_node_scope(parent)));
    assert_trail("");

    assert_true(coir_node_destroy(parent));
    assert_trail("child first second");
    assert_false(coir_node_on_destroy(parent, note_call, WORD("late")));
    assert_trail("");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        game_test(a_kind_is_named_for_the_call_that_made_the_node),
        game_test(a_body_alone_is_no_character),
        game_test(destroy_callbacks_run_once_in_order_and_children_first),
    };
    support_install();
    return cmocka_run_group_tests(tests, NULL, NULL);
}

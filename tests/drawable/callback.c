/* When a drawable's callback runs, what it may do, and what a replay checks. */
#include "support/picture.h"

#include <math.h>

static const coir_vertex corners[] = {
    {{0, 0}, .color = {255, 255, 255, 255}}, {{50, 0}, .color = {255, 0, 0, 255}}, {{0, 50}, .color = {0, 255, 0, 255}}};
static const uint16_t order[] = {0, 1, 2};
static const coir_triangles_desc triangle = {corners, 3, order, .index_count = 3};

static void note_and_draw(void *word, coir_node node)
{
    note(word);
    assert_true(coir_drawable_submit(node, &triangle));
}

static coir_node add_drawable(coir_node parent, coir_draw_fn *draw, void *user)
{
    return coir_drawable_create(parent, &(coir_drawable_desc){.draw = draw, .user = user});
}

static void it_runs_once_a_frame_while_visible_and_never_for_a_capture(void **state)
{
    fixture *game = *state;
    coir_node group = coir_node_create(game->scene);
    add_drawable(group, note_and_draw, WORD("a"));
    coir_node_set_position(add_drawable(game->scene, note_and_draw, WORD("far")), (coir_vec2){9000, 0});
    add_drawable(coir_scene_create(game->director), note_and_draw, WORD("not showing"));
    coir_director_on(game->director, COIR_EVENT_BEFORE_DRAW, note_and_pass, WORD("listener"));
    run_frames(game->director, 1);
    shoot(game->director);
    assert_trail("listener a far");
    assert_int_equal(coir_director_stats(game->director).triangles, 1);

    coir_node_set_visible(group, false);
    coir_director_set_paused(game->director, true);
    run_frames(game->director, 1);
    assert_trail("listener far");
}

static void on_demand_it_keeps_its_triangles_until_told(void **state)
{
    fixture *game = *state;
    coir_node node = coir_drawable_create(game->scene, &(coir_drawable_desc){note_and_draw, WORD("a"), .on_demand = true});
    run_frames(game->director, 3);
    assert_trail("a");
    assert_true(coir_drawable_redraw(node) && coir_drawable_redraw(node));
    run_frames(game->director, 3);
    assert_trail("a");
    shoot(game->director);
    assert_int_equal(coir_director_stats(game->director).triangles, 1);
}

static void bounds_are_what_pointers_hit(void **state)
{
    fixture *game = *state;
    coir_node node =
        coir_drawable_create(game->scene, &(coir_drawable_desc){note_and_draw, WORD("draw"), .bounds = {10, 20, 40, 80}});
    coir_node_on(node, COIR_EVENT_POINTER_HOVER, note_and_handle, WORD("hit"));
    send_pointer(game->director, COIR_EVENT_POINTER_HOVER, 5, 540 - 50);
    run_frames(game->director, 1);
    assert_trail("draw");
    assert_true(coir_drawable_set_bounds(node, (coir_rect){-10, 20, 40, 540}));
    send_pointer(game->director, COIR_EVENT_POINTER_HOVER, 6, 270);
    run_frames(game->director, 1);
    assert_trail("hit draw");
}

static void refuse(coir_node node, coir_triangles_desc desc, const char *words)
{
    assert_false(coir_drawable_submit(node, &desc));
    assert_error(COIR_ERROR_ARGUMENT, words);
}

static void draw_badly(void *user, coir_node node)
{
    note(user);
    refuse(node, (coir_triangles_desc){corners, 2, order, .index_count = 3}, "indices[2] is 2, but there are only 2");
    refuse(node, (coir_triangles_desc){corners, 3, order, .index_count = 2}, "multiple of 3");
    refuse(node, (coir_triangles_desc){corners, 3, order, .index_count = -3}, "index_count");
    refuse(node, (coir_triangles_desc){NULL, 3, order, .index_count = 3}, "`vertices` is null");
    refuse(node, (coir_triangles_desc){corners, 3, order, 3, .blend = (coir_blend)3}, "blend mode");
    refuse(node, (coir_triangles_desc){corners, 3, order, 3, .clip = &(coir_rect){.width = NAN}}, "the clip");
    refuse(node, (coir_triangles_desc){(coir_vertex[3]){[1].position.y = NAN}, 3, order, .index_count = 3},
           "vertices[1].position");
    refuse(node, (coir_triangles_desc){(coir_vertex[3]){[2].uv.x = INFINITY}, 3, order, .index_count = 3},
           "vertices[2].uv");
    assert_true(coir_drawable_submit(node, &(coir_triangles_desc){0}));
    assert_true(coir_drawable_submit(node, &triangle));
}

static void mistakes_are_named_and_add_nothing(void **state)
{
    fixture *game = *state;
    coir_node node = add_drawable(game->scene, draw_badly, WORD("draw"));
    run_frames(game->director, 1);
    assert_trail("draw");
    assert_false(coir_drawable_submit(node, &triangle));
    assert_error(COIR_ERROR_STATE, "only in that node's draw callback");
    shoot(game->director);
    assert_int_equal(coir_director_stats(game->director).triangles, 1);

    assert_false(coir_drawable_redraw(game->scene));
    assert_error(COIR_ERROR_ARGUMENT, "not a drawable");
    assert_int_equal(coir_drawable_create(game->scene, &(coir_drawable_desc){.cleanup = note_call}).id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "`draw` is null");
}

static fixture *current;

static void destroy_node(void *user, coir_node node)
{
    (void)user;
    assert_true(coir_drawable_submit(node, &triangle));
    shoot(current->director);
    assert_false(coir_director_advance(current->director, 0));
    assert_true(coir_node_destroy(node));
    add_drawable(current->scene, note_and_draw, WORD("new"));
    assert_false(coir_drawable_submit(node, &triangle));
    assert_error(COIR_ERROR_HANDLE, "stale");
    note("returning");
}

static void destroy_director(void *user, coir_node node)
{
    (void)user, (void)node;
    coir_director_destroy(current->director);
    current->director = NULL;
    note("returning");
}

static void it_may_destroy_its_node_or_the_director_and_cleanup_waits(void **state)
{
    current = *state;
    coir_drawable_create(current->scene, &(coir_drawable_desc){destroy_node, WORD("cleanup"), .cleanup = note_call});
    run_frames(current->director, 2);
    assert_trail("returning cleanup new");

    coir_drawable_create(current->scene, &(coir_drawable_desc){destroy_director, WORD("cleanup"), .cleanup = note_call});
    coir_drawable_create(current->scene, &(coir_drawable_desc){destroy_node, WORD("other"), .cleanup = note_call});
    assert_false(coir_director_advance(current->director, 0));
    assert_trail("new other returning cleanup");
}

static void draw_quietly(void *user, coir_node node)
{
    (void)user;
    coir_drawable_submit(node, &triangle);
}

static void failed_allocation_loses_nothing_and_a_steady_frame_makes_none(void **state)
{
    fixture *game = *state;
    coir_node node = {0};
    for (long granted = 0; !node.id; granted++) {
        allocation_fail_after(granted);
        node =
            coir_drawable_create(game->scene, &(coir_drawable_desc){draw_quietly, WORD("cleanup"), .cleanup = note_call});
        assert_int_equal(coir_director_stats(game->director).nodes, node.id ? 2 : 1);
    }
    for (long granted = 0; granted < 8; granted++) {
        allocation_fail_after(granted % 2);
        run_frames(game->director, 1);
    }
    allocation_fail_after(-1);
    run_frames(game->director, 2);
    long before = allocations_made();
    run_frames(game->director, 20);
    assert_int_equal(allocations_made(), before);
    assert_trail("");
    coir_node_destroy(node);
    assert_trail("cleanup");
}

/* ---- Replays ---- */

enum {
    DIFFERENCES = 9
};

/* The game draws one thing differently for each `difference` but 0. */
static void draw_with_difference(void *user, coir_node node)
{
    int difference = *(int *)user;
    coir_vertex vertices[] = {corners[0], corners[1], corners[2]};
    vertices[1].position.x += difference == 1 ? 0.001F : 0;
    vertices[2].uv.y = difference == 2 ? 1 : 0;
    vertices[0].color.a = difference == 3 ? 254 : 255;
    coir_image image = difference == 8 ? coir_image_create(current->director, 1, 1, &(coir_color){0}) : (coir_image){0};
    coir_triangles_desc desc = {vertices,
                                3,
                                difference == 4 ? (uint16_t[]){0, 2, 2} : order,
                                3,
                                image,
                                difference == 5 ? COIR_BLEND_ADD : COIR_BLEND_NORMAL,
                                difference == 6,
                                &(coir_rect){0, 0, difference == 7 ? 9 : 10, 10}};
    assert_true(coir_drawable_submit(node, &desc));
}

static bool start(coir_director *director, void *user)
{
    coir_node scene = coir_scene_create(director);
    add_drawable(scene, draw_with_difference, user);
    return coir_director_push(director, scene, NULL);
}

static void replay_that_draws_nothing_checks_all_that_was_submitted(void **state)
{
    (void)state;
    static const char path[] = SCRATCH "/drawable.rec";
    static fixture game;
    current = &game;
    int difference = 0;
    game.director = picture_director(DRAWER_GL, (coir_director_desc){.width = 64, .height = 64});
    assert_true(coir_record_start(game.director, &(coir_record_desc){path, "drawable", start, .user = &difference}));
    run_frames(game.director, 3);
    coir_director_destroy(game.director);

    for (; difference < DIFFERENCES; difference++) {
        game.director = coir_director_create(&(coir_director_desc){0});
        coir_replay *replay = coir_replay_open(path);
        assert_true(coir_replay_start(replay, game.director, "drawable", start, &difference));
        while (coir_replay_step(replay)) {
        }
        assert_int_equal(coir_replay_status(replay), difference == 0 ? 0 : 3);
        coir_replay_close(replay);
        coir_director_destroy(game.director);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(it_runs_once_a_frame_while_visible_and_never_for_a_capture),
        game_test(on_demand_it_keeps_its_triangles_until_told),
        game_test(bounds_are_what_pointers_hit),
        game_test(mistakes_are_named_and_add_nothing),
        game_test(it_may_destroy_its_node_or_the_director_and_cleanup_waits),
        picture_test(failed_allocation_loses_nothing_and_a_steady_frame_makes_none),
        cmocka_unit_test(replay_that_draws_nothing_checks_all_that_was_submitted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

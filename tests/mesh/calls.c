/* The calls of <coir/mesh.h>: actions, errors, memory, and what a replay checks. */
#include "support/picture.h"

#include <math.h>

static coir_image make_image(coir_director *director)
{
    return coir_image_create(director, 2, 1, (coir_color[]){rgb(0xFF0000), rgb(0x00FF00)});
}

static coir_triangles_desc triangle(coir_vertex vertices[3], float width)
{
    static const uint16_t indices[] = {0, 1, 2};
    for (int i = 0; i < 3; i++) {
        vertices[i] = (coir_vertex){{i == 1 ? width : 0, i == 2 ? 20 : 0}, {0, 0}, rgb(0xFFFFFF)};
    }
    return (coir_triangles_desc){.vertices = vertices, .vertex_count = 3, .indices = indices, .index_count = 3};
}

typedef struct reading {
    coir_node fill;
    float fraction;
} reading;

static void read_fraction(void *user, float dt)
{
    (void)dt;
    reading *taken = user;
    taken->fraction = coir_fill_fraction(taken->fill);
}

static void timer_finds_a_tweened_fraction_exact_at_any_frame_rate(void **state)
{
    fixture *game = *state;
    const int rates[] = {30, 60, 144};
    for (size_t i = 0; i < COUNT(rates); i++) {
        reading taken = {coir_fill_create(game->scene, make_image(game->director), NULL), -1};
        coir_action action = coir_action_create(taken.fill);
        assert_true(coir_action_fill_to(action, 0.25, 0.5F, COIR_EASE_IN_QUAD));
        assert_true(coir_action_fill_to(action, 0.5, -3, COIR_EASE_LINEAR));
        coir_after(coir_node_scope(game->scene), 0.36, read_fraction, &taken);
        for (int frame = 0; frame < rates[i]; frame++) {
            coir_director_advance(game->director, 1.0 / rates[i]);
        }
        assert_near(taken.fraction, 0.39, 1e-6);
        assert_near(coir_fill_fraction(taken.fill), 0, 0);
    }
}

static void fraction_stays_between_0_and_1(void **state)
{
    fixture *game = *state;
    coir_node fill = coir_fill_create(game->scene, make_image(game->director), NULL);
    assert_vec2(coir_node_size(fill), 2, 1);
    assert_near(coir_fill_fraction(fill), 1, 0);
    coir_fill_set_fraction(fill, -2);
    assert_near(coir_fill_fraction(fill), 0, 0);
    coir_action_fill_to(coir_action_create(fill), 0.5, 1, COIR_EASE_OUT_BACK);
    for (int frame = 0; frame < 30; frame++) {
        run_frames(game->director, 1);
        assert_near(coir_fill_fraction(fill), 0.5, 0.5);
    }
}

static void mesh_and_rope_take_the_box_around_them_for_pointers(void **state)
{
    fixture *game = *state;
    coir_vertex vertices[3];
    coir_triangles_desc desc = triangle(vertices, -30);
    assert_rect(coir_node_bounds(coir_mesh_create(game->scene, &desc)), -30, 0, 30, 20);

    coir_node rope = coir_rope_create(game->scene, 4, NULL);
    coir_rope_set_points(rope, (coir_vec2[]){{10, 10}, {50, 30}}, 2);
    assert_rect(coir_node_bounds(rope), 8, 8, 44, 24);
    coir_rope_set_width(rope, 10);
    assert_rect(coir_node_bounds(rope), 5, 5, 50, 30);
}

static void bad_values_are_refused_and_change_nothing(void **state)
{
    fixture *game = *state;
    coir_image image = make_image(game->director);
    coir_vertex vertices[3];
    coir_triangles_desc desc = triangle(vertices, 10);
    coir_node mesh = coir_mesh_create(game->scene, &desc), rope = coir_rope_create(game->scene, 4, NULL);
    coir_node pattern = coir_pattern_create(game->scene, image, (coir_vec2){9, 9});

    desc = triangle(vertices, NAN);
    assert_false(coir_mesh_set(mesh, &desc));
    assert_error(COIR_ERROR_ARGUMENT, "vertices[1].position");
    assert_rect(coir_node_bounds(mesh), 0, 0, 10, 20);
    assert_false(coir_mesh_create(game->scene, &desc).id);
    assert_error(COIR_ERROR_ARGUMENT, "vertices[1].position");
    assert_false(coir_rope_set_points(rope, (coir_vec2[]){{0, 0}, {INFINITY, 0}}, 2));
    assert_error(COIR_ERROR_ARGUMENT, "points[1]");
    assert_false(coir_rope_set_points(rope, NULL, 65537));
    assert_error(COIR_ERROR_ARGUMENT, "number of points");
    assert_false(coir_rope_set_width(rope, -1));
    assert_error(COIR_ERROR_ARGUMENT, "width");
    assert_false(coir_trail_create(game->scene, 4, 61, NULL).id);
    assert_error(COIR_ERROR_ARGUMENT, "seconds");
    assert_false(coir_trail_create(game->scene, 4, 1, &(coir_trail_desc){.taper = 2}).id);
    assert_error(COIR_ERROR_ARGUMENT, "taper");
    assert_false(coir_trail_clear(rope));
    assert_error(COIR_ERROR_ARGUMENT, "not a trail, but a rope");
    assert_false(coir_pattern_set_scale(pattern, (coir_vec2){1, 0}));
    assert_error(COIR_ERROR_ARGUMENT, "scale");
    assert_false(coir_pattern_set_offset(pattern, (coir_vec2){1, NAN}));
    assert_error(COIR_ERROR_ARGUMENT, "offset");
    assert_vec2(coir_pattern_offset(pattern), 0, 0);
    assert_false(coir_fill_create(game->scene, image, &(coir_fill_desc){.gap = 400}).id);
    assert_error(COIR_ERROR_ARGUMENT, "gap");
    assert_false(coir_action_fill_to(coir_action_create(pattern), 1, 1, COIR_EASE_LINEAR));
    assert_error(COIR_ERROR_ARGUMENT, "not a fill, but a pattern");
    assert_int_equal(coir_node_child_count(game->scene), 3);
}

/* One node of each kind. Each `difference` above 0 changes one value. */
enum {
    DIFFERENCES = 16
};

static bool add_one_of_each(coir_node parent, coir_image image, int difference)
{
    coir_vertex vertices[3];
    coir_triangles_desc desc = triangle(vertices, 10);
    vertices[0].uv.x = difference == 1;
    if (!coir_mesh_create(parent, &desc).id) {
        return false;
    }
    coir_node rope = coir_rope_create(parent, 4, &(coir_rope_desc){image, difference == 2, true, false});
    if (!rope.id || !coir_rope_set_points(rope, (coir_vec2[]){{0, 0}, {difference == 3 ? 20 : 21, 21}, {50, 50}}, 3)) {
        return false;
    }
    coir_rope_set_offset(rope, difference == 4);

    coir_node pattern = coir_pattern_create(parent, image, (coir_vec2){20, 20});
    coir_fill_desc dial = {COIR_FILL_CLOCKWISE, .start_angle = difference == 5, .gap = difference == 6};
    coir_node fill = pattern.id ? coir_fill_create(parent, image, &dial) : (coir_node){0};
    coir_trail_desc look = {.image = difference == 7 ? image : (coir_image){0}, .taper = difference == 8};
    coir_node trail = fill.id ? coir_trail_create(parent, 4, difference == 9 ? 0.3 : 0.2, &look) : (coir_node){0};
    return trail.id && coir_pattern_set_offset(pattern, (coir_vec2){0, difference == 10}) &&
           coir_pattern_set_scale(pattern, (coir_vec2){1, difference == 11 ? 2 : 1}) &&
           coir_fill_set_fraction(fill, difference == 12 ? 0.5F : 0.6F) &&
           coir_trail_set_width(trail, difference == 13 ? 5 : 4) && (difference != 14 || coir_trail_clear(trail)) &&
           (difference != 15 || coir_pattern_set_image(pattern, coir_image_cut(image, (coir_rect){0, 0, 1, 1})));
}

static void running_out_of_memory_is_an_error_and_leaks_nothing(void **state)
{
    fixture *game = *state;
    coir_image image = make_image(game->director);
    for (long granted = 0;; granted++) {
        allocation_fail_after(granted);
        bool made = add_one_of_each(game->scene, image, 0), refused = allocation_failed();
        allocation_fail_after(-1);
        run_frames(game->director, 2);
        coir_node_destroy_children(game->scene);
        if (!refused) {
            assert_true(made && granted > 8);
            return;
        }
        if (!made) {
            assert_error(COIR_ERROR_MEMORY, "");
        }
    }
}

static void steady_frames_allocate_nothing(void **state)
{
    fixture *game = *state;
    coir_node group = coir_node_create(game->scene);
    coir_node_set_position(group, (coir_vec2){12, 32});
    assert_true(add_one_of_each(group, make_image(game->director), 0));
    coir_node mesh = coir_node_first_child(group), rope = coir_node_next_sibling(mesh);
    long before = 0;
    for (int frame = 0; frame < 120; frame++) {
        before = frame == 60 ? allocations_made() : before;
        coir_vertex vertices[3];
        coir_triangles_desc desc = triangle(vertices, (float)(frame % 20));
        coir_mesh_set(mesh, &desc);
        coir_rope_set_points(rope, (coir_vec2[]){{0, 0}, {(float)(frame % 20), 20}, {30, 30}}, 3);
        coir_node_set_position(group, (coir_vec2){(float)(12 + frame % 20), 32});
        run_frames(game->director, 1);
    }
    assert_int_equal(allocations_made(), before);
}

static void nodes_whose_image_is_unloaded_draw_nothing(void **state)
{
    fixture *game = *state;
    coir_image image = make_image(game->director);
    assert_true(add_one_of_each(game->scene, image, 7));
    coir_node_destroy(coir_node_first_child(game->scene)); /* the mesh, which has none */
    coir_action_move_by(coir_action_create(game->scene), 1, (coir_vec2){30, 30}, COIR_EASE_LINEAR);
    run_frames(game->director, 10);
    shoot(game->director);
    assert_true(pixel_at(4, 4).r + pixel_at(4, 4).g > 200);
    coir_image_unload(image);
    run_frames(game->director, 1);
    const coir_color *pixels = shoot(game->director);
    for (int i = 0; i < 64 * 64; i++) {
        assert_int_equal(pixels[i].r + pixels[i].g + pixels[i].b, 0);
    }
}

static bool start(coir_director *director, void *difference)
{
    coir_node scene = coir_scene_create(director);
    return add_one_of_each(scene, make_image(director), *(int *)difference) && coir_director_push(director, scene, NULL);
}

static void replay_that_draws_nothing_checks_all_that_the_game_set(void **state)
{
    (void)state;
    static const char path[] = SCRATCH "/mesh.rec";
    int difference = 0;
    coir_director *director = picture_director(DRAWER_SDL_SOFTWARE, (coir_director_desc){.width = 64, .height = 64});
    assert_true(coir_record_start(director, &(coir_record_desc){path, "mesh", start, .user = &difference}));
    run_frames(director, 3);
    coir_director_destroy(director);

    for (; difference < DIFFERENCES; difference++) {
        director = coir_director_create(&(coir_director_desc){0});
        coir_replay *replay = coir_replay_open(path);
        assert_true(coir_replay_start(replay, director, "mesh", start, &difference));
        while (coir_replay_step(replay)) {
        }
        assert_int_equal(coir_replay_status(replay), difference == 0 ? 0 : 3);
        coir_replay_close(replay);
        coir_director_destroy(director);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(timer_finds_a_tweened_fraction_exact_at_any_frame_rate),
        game_test(fraction_stays_between_0_and_1),
        game_test(mesh_and_rope_take_the_box_around_them_for_pointers),
        game_test(bad_values_are_refused_and_change_nothing),
        game_test(running_out_of_memory_is_an_error_and_leaks_nothing),
        cmocka_unit_test(replay_that_draws_nothing_checks_all_that_the_game_set),
    };
    const struct CMUnitTest drawn[] = {
        picture_test(steady_frames_allocate_nothing),
        picture_test(nodes_whose_image_is_unloaded_draw_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + picture_run(drawn, COUNT(drawn));
}

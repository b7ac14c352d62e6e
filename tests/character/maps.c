/* Bodies that are made from a tilemap's layers. */
#include "rig.h"
#include "support/files.h"
#include "support/scratch.h"
#include "tiles.h"

#include <string.h>

#define ENDLESS MAP_WITH("infinite='1'", 1, 1, TILES "<layer name='ground'/>")

static coir_node ground;

static void begin_with(void **state, coir_map map, const char *layer)
{
    begin_course(state, 0, COIR_COLLIDER_BOX);
    ground = coir_node_find(coir_tilemap_create(track.layer, map), layer);
    assert_true(coir_body_add_tiles(ground, NULL));
}

/* `x` and `y` count tiles from the origin, with y up. */
static void put(coir_map map, int x, int y, coir_tile tile)
{
    assert_true(
        coir_tilemap_set_tile(ground, coir_map_cell_at(map, (coir_vec2){(float)x * 8 + 4, (float)y * 8 + 4}), tile));
}

static void fill(coir_map map, int left, int bottom, int right, int top, int id)
{
    for (int x = left; x < right; x++) {
        for (int y = bottom; y < top; y++) {
            put(map, x, y, (coir_tile){.id = id});
        }
    }
}

static void a_character_walks_over_hills_and_across_regions(void **state)
{
    coir_map map = load_map(*state, ENDLESS);
    begin_with(state, map, "ground");
    fill(map, -4, -1, 90, 0, BLOCK);
    for (int i = 0; i < 20; i++) {
        put(map, 3 + i, i, (coir_tile){.id = RAMP});
        fill(map, 4 + i, i, 42 - i, i + 1, BLOCK);
        put(map, 42 - i, i, (coir_tile){.id = RAMP, .flip_x = true});
        put(map, 50 + i, i, (coir_tile){.id = THIN_RAMP});
    }
    fill(map, 70, 19, 80, 20, PLATFORM);
    fill(map, 80, 19, 90, 20, BLOCK);
    add_hero(0, 0);
    assert_walks(120, 92);
    assert_feet(184, 160);
    assert_walks(120, 90);
    assert_feet(364, 0);
    assert_walks(120, 160);
    assert_feet(684, 160);
    assert_walks(-6000, 7);
    assert_feet(-16, 0);
}

static void rigid_bodies_slide_across_regions_and_platforms_without_catching(void **state)
{
    coir_map map = load_map(*state, ENDLESS);
    for (int speed = -400; speed <= 400; speed += 37) {
        begin_with(state, map, "ground");
        fill(map, -70, -1, 70, 0, BLOCK);
        fill(map, -9, -1, -5, 0, PLATFORM);
        fill(map, 5, -1, 9, 0, PLATFORM);
        coir_body_set_friction(ground, 0);
        coir_node crate = add_block_with(-8, 0, 8, 16, (coir_body_desc){.kind = COIR_BODY_DYNAMIC});
        run_steps(15);
        coir_body_set_velocity(crate, (coir_vec2){(float)speed, 0});
        run_steps(75);
        assert_near(coir_body_velocity(crate).x, speed, 4);
        assert_near(coir_node_rotation(crate), 0, 1);
        assert_near(place_of(crate).y, 8, 0.6);
    }
}

static void a_rigid_body_passes_a_one_way_tile_from_below(void **state)
{
    coir_map map = load_map(*state, ENDLESS);
    begin_with(state, map, "ground");
    fill(map, -4, 4, 4, 5, PLATFORM);
    coir_node crate = add_block_with(-8, 0, 8, 16, (coir_body_desc){.kind = COIR_BODY_DYNAMIC});
    coir_body_set_velocity(crate, (coir_vec2){0, 400});
    run_steps(90);
    assert_near(place_of(crate).y, 48, 0.5);
}

static void what_stands_on_a_tile_falls_when_that_is_removed(void **state)
{
    coir_map map = load_map(*state, ENDLESS);
    begin_with(state, map, "ground");
    fill(map, -20, -3, 20, 0, BLOCK);
    coir_node crate = add_block_with(42, 0, 54, 12, (coir_body_desc){.kind = COIR_BODY_DYNAMIC});
    add_hero(0, 0);
    run_steps(60);
    assert_true(coir_body_sleeping(crate));

    fill(map, -1, -2, 1, 0, 0);
    fill(map, 5, -1, 7, 0, 0);
    coir_hit hit;
    assert_int_equal(coir_physics_cast_ray(track.layer, (coir_vec2){7, 5}, (coir_vec2){7, -99}, NULL, &hit, 1), 1);
    assert_near(hit.point.y, -16, 1e-3);
    run_steps(30);
    assert_feet(0, -16);
    assert_near(place_of(crate).y, -2, 0.5);
}

static void rays_find_changed_tiles_in_every_region_before_a_step(void **state)
{
    coir_map map = load_map(*state, ENDLESS);
    begin_with(state, map, "ground");
    add_hero(0, 500);
    fill(map, -200, -2, 200, 0, BLOCK);
    for (int x = -190; x < 190; x += 19) {
        fill(map, x, -1, x + 1, 0, 0);
        for (int i = 0; i < 2; i++) {
            coir_hit hit;
            float middle = (float)(8 * (x + 3 * i) + 4);
            assert_true(
                coir_physics_cast_ray(track.layer, (coir_vec2){middle, 5}, (coir_vec2){middle, -99}, NULL, &hit, 1));
            assert_near(hit.point.y, i == 0 ? -8 : 0, 1e-3);
        }
    }
}

static void a_character_that_is_buried_in_tiles_comes_out_on_top(void **state)
{
    coir_map map = load_map(*state, ENDLESS);
    begin_with(state, map, "ground");
    fill(map, -30, -30, 30, 0, BLOCK);
    for (int depth = 1; depth < 130; depth += 11) {
        add_hero(3, (float)-depth);
        run_steps(1);
        assert_feet(3, 0);
        coir_node_destroy(track.hero);
    }
    add_hero(3, 0);
    run_steps(1);
    fill(map, -20, 0, 20, 6, BLOCK);
    run_steps(1);
    assert_feet(3, 48);
}

static void an_object_layer_collides_where_its_tilemap_is(void **state)
{
    begin_with(
        state,
        load_map(*state,
                 MAP(16, 8,
                     TILES OBJECTS("<object y='56' width='50' height='8'/><object x='40' y='56' width='88' height='8'/>"
                                   "<object name='door' gid='1' x='100' y='56' width='8' height='40'/>"
                                   "<object class='one_way' y='30'><polyline points='0,0 60,0'/></object>"))),
        "things");
    coir_node_set_position(coir_node_parent(ground), (coir_vec2){-10, 100});
    add_hero(0, 150);
    run_steps(30);
    assert_feet(0, 134);
    assert_true(coir_character_drop_through(track.hero));
    run_steps(30);
    assert_walks(120, 40);
    run_steps(10);
    assert_feet(84, 108);

    coir_node_destroy(coir_node_find(ground, "door"));
    run_steps(1);
    assert_walks(120, 10);
}

static void the_body_follows_hot_reload_and_unloading(void **state)
{
    empty_scratch();
    coir_director *director = coir_director_create(&(coir_director_desc){.watch = true});
    *state = fixture_open(director);
    put_sheet(director, "sheet.png");
    coir_director_add_search_path(director, SCRATCH, 1);
    save_text("level.tmx", MAP(2, 3, TILES LAYER_WITH("id='1' name='ground'", "1,1, 0,0, 0,0")));
    coir_map map = loaded(coir_map_load(director, "level.tmx"));
    begin_with(state, map, "ground");
    add_hero(8, 30);
    run_steps(30);
    assert_feet(8, 24);

    save_text("level.tmx", MAP(3, 3, TILES LAYER_WITH("id='1' name='ground'", "0,0,0, 0,0,0, 1,1,1")));
    run_steps(90);
    assert_feet(8, 8);
    coir_tilemap_set_tile(ground, (coir_cell){1, 1}, (coir_tile){.id = SLAB});
    run_steps(1);
    assert_feet(8, 12);

    coir_map_unload(map);
    run_steps(10);
    assert_false(coir_character_on_floor(track.hero));
}

static bool note_begin(void *word, const coir_event *event)
{
    note(event->contact.other.id == track.hero.id ? word : "other");
    return false;
}

static void a_layer_can_be_a_sensor(void **state)
{
    coir_map map = load_map(*state, ENDLESS);
    begin_with(state, map, "ground");
    assert_true(coir_body_remove(ground) && coir_body_add_tiles(ground, &(coir_body_desc){.kind = COIR_BODY_SENSOR}));
    coir_node_on(ground, COIR_EVENT_CONTACT_BEGIN, note_begin, WORD("spikes"));
    fill(map, 3, 1, 20, 2, RAMP);
    add_block(-99, -16, 999, 0);
    add_hero(0, 0);
    assert_walks(120, 90);
    assert_trail("spikes");
}

static void a_tilemap_that_moves_carries_a_character(void **state)
{
    coir_map map = load_map(*state, ENDLESS);
    begin_with(state, map, "ground");
    fill(map, -20, -1, 20, 0, BLOCK);
    add_hero(0, 0);
    run_steps(2);
    coir_action_move_by(coir_action_create(coir_node_parent(ground)), 0.5, (coir_vec2){90, 70}, COIR_EASE_IN_OUT_SINE);
    run_steps(40);
    assert_feet(90, 70);
}

static coir_map played_map;
static coir_vec2 path[300];

static void play_a_step(void)
{
    uint64_t dice = (uint64_t)track.steps;
    track.run = track.steps % 120 < 70 ? 110 : -90;
    track.velocity.y = track.steps % 37 == 0 ? 260 : track.velocity.y;
    put(played_map, (int)roll(&dice, 30) - 5, -1, (coir_tile){.id = track.steps % 4, .flip_x = track.steps % 3 == 0});
    if (track.steps < (int)COUNT(path)) {
        path[track.steps] = coir_node_position(track.hero);
    }
}

static void a_course_plays_the_same_at_any_frame_rate(void **state)
{
    static const int rates[] = {60, 30, 144};
    coir_vec2 first[COUNT(path)];
    played_map = load_map(*state, ENDLESS);
    for (size_t i = 0; i < COUNT(rates); i++) {
        begin_with(state, played_map, "ground");
        fill(played_map, -40, -3, 60, 0, BLOCK);
        add_block_with(30, 0, 46, 16, (coir_body_desc){.kind = COIR_BODY_DYNAMIC});
        coir_node lift = add_block_with(60, 10, 120, 14, (coir_body_desc){.kind = COIR_BODY_KINEMATIC, .one_way = true});
        coir_action_move_by(coir_action_create(lift), 4, (coir_vec2){50, 25}, COIR_EASE_IN_OUT_SINE);
        add_hero(0, 0);
        track.before_move = play_a_step;
        while (track.steps < (int)COUNT(path)) {
            coir_director_advance(track.game->director, 1.0 / rates[i]);
        }
        if (i == 0) {
            memcpy(first, path, sizeof path);
        }
        assert_memory_equal(path, first, sizeof path);
    }
    assert_true(first[COUNT(path) - 1].x > 30);
}

static void other_nodes_and_descs_are_refused(void **state)
{
    begin_with(state, load_map(*state, ENDLESS), "ground");
    assert_false(coir_body_add_tiles(ground, NULL));
    assert_error(COIR_ERROR_STATE, "body");
    assert_false(coir_body_add_tiles(coir_node_parent(ground), NULL));
    assert_error(COIR_ERROR_ARGUMENT, "whole tilemap");
    assert_true(coir_body_remove(ground));
    assert_false(coir_body_add_tiles(ground, &(coir_body_desc){.kind = COIR_BODY_DYNAMIC}));
    assert_error(COIR_ERROR_ARGUMENT, "dynamic");
    assert_false(coir_body_add_tiles(ground, &(coir_body_desc){.shapes = &(coir_collider){0}}));
    assert_error(COIR_ERROR_ARGUMENT, "shapes");
    assert_true(coir_tilemap_set_tile(ground, (coir_cell){0, 0}, (coir_tile){.id = BLOCK}));
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        map_test(a_character_walks_over_hills_and_across_regions),
        map_test(rigid_bodies_slide_across_regions_and_platforms_without_catching),
        map_test(a_rigid_body_passes_a_one_way_tile_from_below),
        map_test(what_stands_on_a_tile_falls_when_that_is_removed),
        map_test(rays_find_changed_tiles_in_every_region_before_a_step),
        map_test(a_character_that_is_buried_in_tiles_comes_out_on_top),
        map_test(an_object_layer_collides_where_its_tilemap_is),
        cmocka_unit_test_teardown(the_body_follows_hot_reload_and_unloading, game_tear_down),
        map_test(a_layer_can_be_a_sensor),
        map_test(a_tilemap_that_moves_carries_a_character),
        map_test(a_course_plays_the_same_at_any_frame_rate),
        map_test(other_nodes_and_descs_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

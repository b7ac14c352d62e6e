/* The outlines of a tilemap's layers, which bodies and shadows are made from. */
#include "modules/tilemap/outline.h"
#include "tiles.h"

#include <string.h>

static coir_outline outline;
static struct {
    coir_outline_edge items[16384];
    int count;
} edges;

static const coir_rect everywhere = {-1e6F, -1e6F, 2e6F, 2e6F};

static void keep_edge(void *user, const coir_outline_edge *edge)
{
    (void)user;
    assert_true(edges.count < (int)COUNT(edges.items));
    edges.items[edges.count++] = *edge;
}

static int edges_in(coir_rect area)
{
    assert_true(coir_outline_update(&outline));
    edges.count = 0;
    coir_outline_visit(&outline, area, keep_edge, NULL);
    return edges.count;
}

static coir_node open_layer(const fixture *game, coir_map map, const char *name)
{
    coir_outline_close(&outline);
    coir_node layer = coir_node_find(show(game, map), name);
    assert_true(coir_outline_open(&outline, layer));
    edges_in(everywhere);
    return layer;
}

static int tear_down(void **state)
{
    coir_outline_close(&outline);
    return game_tear_down(state);
}
#define outline_test(test) cmocka_unit_test_setup_teardown(test, map_set_up, tear_down)

static const coir_outline_edge *edge_between(float from_x, float from_y, float to_x, float to_y)
{
    for (int i = 0; i < edges.count; i++) {
        const coir_outline_edge *edge = &edges.items[i];
        if (edge->from.x == from_x && edge->from.y == from_y && edge->to.x == to_x && edge->to.y == to_y) {
            return edge;
        }
    }
    fail_msg("no edge from (%g, %g) to (%g, %g)", from_x, from_y, to_x, to_y);
    return &edges.items[0];
}

static void touching_tiles_become_one_outline(void **state)
{
    open_layer(*state, load_map(*state, MAP(4, 3, TILES LAYER("1,1,1,0, 1,1,1,0, 1,1,1,3"))), "ground");
    assert_int_equal(edges.count, 6);
    edge_between(0, 0, 32, 0);
    edge_between(24, 24, 0, 24);
    const coir_outline_edge *above_slab = edge_between(24, 4, 24, 24);
    assert_vec2(above_slab->before, 32, 4);
    assert_true(above_slab->after.x < 24 && above_slab->after.y == 24);
}

static void ramps_join_into_one_slope_also_when_flipped(void **state)
{
    open_layer(*state, load_map(*state, MAP(4, 2, TILES LAYER("0,2,2147483650,0, 2,1,1,2147483650"))), "ground");
    assert_int_equal(edges.count, 3);
    edge_between(16, 16, 0, 0);
    edge_between(32, 0, 16, 16);
}

static void an_edge_knows_its_neighbour_in_the_next_region(void **state)
{
    coir_node ground =
        open_layer(*state, load_map(*state, MAP_WITH("infinite='1'", 1, 1, TILES "<layer name='ground'/>")), "ground");
    for (int x = -2; x < 2; x++) {
        assert_true(coir_tilemap_set_tile(ground, (coir_cell){x, 3}, (coir_tile){.id = BLOCK}));
    }
    assert_int_equal(edges_in(everywhere), 6);
    for (int i = 0; i < edges.count; i++) {
        const coir_outline_edge *edge = &edges.items[i];
        assert_true(edge->to.x != 0 || edge->after.y == edge->to.y);
        assert_true(edge->from.x != 0 || edge->before.y == edge->from.y);
    }
}

static void one_way_shapes_give_only_their_tops(void **state)
{
    open_layer(*state, load_map(*state, MAP(5, 2, TILES LAYER("1,5,5,0,7, 0,0,0,7,0"))), "ground");
    assert_int_equal(edges.count, 6);
    assert_true(edge_between(24, 16, 8, 16)->one_way);
    assert_true(edge_between(40, 16, 24, 0)->one_way);
    assert_true(edge_between(8, 8, 8, 16)->platform_at_to);
    assert_vec2(edge_between(8, 16, 0, 16)->before, 16, 16);
    assert_true(coir_outline_contains(&outline, (coir_vec2){4, 12}));
    assert_false(coir_outline_contains(&outline, (coir_vec2){12, 15}));
}

static void a_polyline_has_two_sides(void **state)
{
    open_layer(*state, load_map(*state, MAP(3, 1, TILES LAYER("8,8,8"))), "ground");
    assert_int_equal(edges.count, 2);
    edge_between(0, 4, 24, 4);
    edge_between(24, 4, 0, 4);
}

static void objects_are_merged_and_tile_objects_are_followed(void **state)
{
    coir_node things = open_layer(
        *state,
        load_map(*state,
                 MAP(8, 8,
                     TILES OBJECTS("<object y='54' width='20' height='10'/><object x='10' y='54' width='20' height='10'/>"
                                   "<object x='5' y='5'><point/></object><object name='box' gid='1' x='40' y='64'/>"
                                   "<object class='oneway' y='10' width='20' height='20'/>"
                                   "<object class='oneway' x='5' y='20' width='10' height='20'/>"))),
        "things");
    assert_int_equal(edges.count, 10);
    edge_between(30, 10, 0, 10);
    assert_true(edge_between(15, 44, 5, 44)->one_way);
    edge_between(48, 8, 40, 8);

    coir_node box = coir_node_find(things, "box");
    coir_node_set_position(box, (coir_vec2){50, 0});
    edges_in(everywhere);
    edge_between(58, 8, 50, 8);
    coir_node_destroy(box);
    assert_int_equal(edges_in(everywhere), 6);
}

static void an_unloaded_map_has_no_edges_and_other_nodes_are_refused(void **state)
{
    const fixture *game = *state;
    coir_map map = load_map(game, MAP(1, 1, TILES LAYER("1")));
    coir_node ground = open_layer(game, map, "ground");
    assert_false(coir_outline_open(&(coir_outline){0}, coir_node_parent(ground)));
    assert_error(COIR_ERROR_ARGUMENT, "whole tilemap");
    coir_map_unload(map);
    assert_int_equal(edges_in(everywhere), 0);
    assert_int_equal(outline.regions[0].edge_count, 0);
}

/* ---- Random maps ---- */

static bool is_solid(coir_node layer, coir_vec2 point)
{
    coir_map_object shapes[32];
    int count = coir_tilemap_shapes(layer, (coir_rect){point.x, point.y, 0, 0}, shapes, 32);
    bool solid = false;
    for (int i = 0; i < count; i++) {
        solid = solid || coir_map_object_contains(&shapes[i], point);
    }
    return solid;
}

static double side_of(coir_vec2 a, coir_vec2 b, coir_vec2 point)
{
    return ((double)b.x - a.x) * ((double)point.y - a.y) - ((double)b.y - a.y) * ((double)point.x - a.x);
}

/* Along any line, edges that lead into the solid and out of it take turns. So none is missing, doubled or inside. */
static void check_line(coir_node layer, coir_vec2 from, coir_vec2 to)
{
    edges_in((coir_rect){fminf(from.x, to.x), fminf(from.y, to.y), fabsf(to.x - from.x), fabsf(to.y - from.y)});
    int depth = is_solid(layer, from);
    assert_int_equal(coir_outline_contains(&outline, from), depth);
    for (int i = 0; i < edges.count; i++) {
        const coir_outline_edge *edge = &edges.items[i];
        double start = side_of(from, to, edge->from), end = side_of(from, to, edge->to);
        if (fmin(fabs(start), fabs(end)) < 0.05 * coir_vec2_length(coir_vec2_subtract(to, from))) {
            return;
        }
        if (start * end < 0 && side_of(edge->from, edge->to, from) * side_of(edge->from, edge->to, to) < 0) {
            depth += side_of(edge->from, edge->to, to) > 0 ? 1 : -1;
        }
    }
    assert_int_equal(depth, is_solid(layer, to));
}

static void random_edits_keep_the_outline_true_in_every_orientation(void **state)
{
    static const char *const orientations[] = {"orientation='orthogonal'", "orientation='isometric'",
                                               "orientation='staggered' staggeraxis='y'",
                                               "orientation='hexagonal' staggeraxis='x' hexsidelength='4'"};
    static const int ids[] = {0, 0, BLOCK, BLOCK, RAMP, SLAB, STAIR};
    uint64_t dice = 17;
    for (int kind = 0; kind < 5; kind++) {
        coir_map map = load_map(*state, MAP_WITH("infinite='1' %s", 1, 1, "%s<layer name='ground'/>"),
                                orientations[kind % 4], kind == 4 ? OVERHANGING_TILES : TILES);
        coir_node ground = open_layer(*state, map, "ground");
        for (int round = 0; round < 24; round++) {
            for (int i = 0; i < (round % 8 == 0 ? 300 : 2); i++) {
                coir_tile tile = {round == 8 ? BLOCK : ids[roll(&dice, COUNT(ids))], roll(&dice, 2), roll(&dice, 2),
                                  roll(&dice, 2), false};
                coir_cell cell = {(int)roll(&dice, 10) - 5, (int)roll(&dice, 10) - 5};
                assert_true(coir_tilemap_set_tile(ground, cell, tile));
            }
            coir_vec2 middle = coir_map_cell_center(map, (coir_cell){0, 0});
            for (int i = 0; i < 100; i++) {
                coir_vec2 from = {middle.x + roll_between(&dice, -45, 45), middle.y + roll_between(&dice, -45, 45)};
                check_line(ground, from,
                           (coir_vec2){from.x + roll_between(&dice, -20, 20), from.y + roll_between(&dice, -20, 20)});
            }
        }
    }
}

static void running_out_of_memory_loses_no_change(void **state)
{
    coir_map map = load_map(*state, MAP(4, 1, TILES LAYER("1,1,1,4")));
    bool failed = true;
    for (long granted = 0; failed; granted++) {
        coir_outline_close(&outline);
        coir_node ground = coir_node_find(show(*state, map), "ground");
        assert_true(coir_outline_open(&outline, ground));
        coir_tilemap_set_tile(ground, (coir_cell){3, 0}, (coir_tile){0});
        allocation_fail_after(granted);
        coir_outline_update(&outline);
        failed = allocation_failed();
        allocation_fail_after(-1);
        assert_int_equal(edges_in(everywhere), 4);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        outline_test(touching_tiles_become_one_outline),
        outline_test(ramps_join_into_one_slope_also_when_flipped),
        outline_test(an_edge_knows_its_neighbour_in_the_next_region),
        outline_test(one_way_shapes_give_only_their_tops),
        outline_test(a_polyline_has_two_sides),
        outline_test(objects_are_merged_and_tile_objects_are_followed),
        outline_test(an_unloaded_map_has_no_edges_and_other_nodes_are_refused),
        outline_test(random_edits_keep_the_outline_true_in_every_orientation),
        outline_test(running_out_of_memory_loses_no_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

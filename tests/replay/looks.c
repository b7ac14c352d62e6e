/* Whatever a game sets that affects the image is in a replay's check.
 *
 * kept/looks.rec is this game making every change below, so the game and the changes that it has may never be
 * altered. */
#include "support/game.h"

#define PLAYED "looks.rec"
#define TREE "looks-tree.rec"
#define WHITE ((coir_color){255, 255, 255, 255})
#define RED ((coir_color){255, 0, 0, 255})
#define SIZE                                                                                                               \
    {                                                                                                                      \
        100, 40                                                                                                            \
    }

static coir_director *director;
static struct {
    coir_node scene, layer, left, right, cards[2], sprite, shape, gradient, label, canvas, emitter, map;
    coir_node button, toggle, slider, progress, field, scroll;
    coir_image white, red, tiles;
    coir_atlas atlas;
    coir_shader shader;
} game;

static void add_controls(coir_node parent)
{
    game.button = coir_button_create(parent, &(coir_button_desc){.text = "Go", .size = SIZE});
    game.toggle = coir_toggle_create(parent, &(coir_toggle_desc){.text = "On", .size = SIZE});
    game.slider = coir_slider_create(parent, &(coir_slider_desc){.size = SIZE});
    game.progress = coir_progress_create(parent, &(coir_progress_desc){.size = SIZE});
    game.field = coir_field_create(parent, &(coir_field_desc){.size = SIZE});
    game.scroll = coir_scroll_create(parent, &(coir_scroll_desc){.size = SIZE, .content.padding = 1});
    coir_rect_create(coir_scroll_content(game.scroll), (coir_vec2){50, 500}, RED);
}

static void build(void)
{
    coir_director_add_search_path(director, KEPT, 1);
    game.white = coir_image_create(director, 1, 1, &WHITE);
    game.red = coir_image_create(director, 1, 1, &RED);
    game.tiles = coir_image_load(director, "tiles.png");
    game.atlas = coir_atlas_load(director, "frames.json");
    game.shader =
        coir_shader_create(director, "uniform float glow; vec4 shade(vec2 uv, vec4 color) { return color * glow; }");

    game.scene = coir_scene_create(director);
    game.layer = coir_layer_create(game.scene, COIR_CLOCK_PARENT);
    game.left = add_box(game.layer, 50, 50, 10, 10);
    game.right = add_box(game.layer, 150, 50, 10, 10);
    game.cards[0] = coir_sprite_create(game.left, game.white);
    game.cards[1] = coir_sprite_create(game.left, game.red);
    coir_node_set_position(game.cards[1], (coir_vec2){20, 0});
    game.sprite = coir_sprite_create(game.scene, game.tiles);
    coir_sprite_set_rect(game.sprite, (coir_rect){0, 0, 1, 1});
    coir_node_set_shader(game.sprite, game.shader);
    game.shape = coir_shape_create(game.scene);
    coir_shape_add_circle(game.shape, (coir_circle){.radius = 30}, &(coir_shape_style){.fill = WHITE});
    game.gradient = coir_gradient_create(game.scene, (coir_vec2){9, 9}, WHITE, RED, 0);
    game.label = coir_label_create(game.scene, "Text", NULL);
    game.canvas = coir_canvas_create(game.scene, &(coir_canvas_desc){.size = {8, 8}, .keep = true});
    game.emitter = coir_emitter_create(game.scene, &(coir_emitter_desc){.rate = 10});
    game.map = coir_tilemap_create(game.scene, coir_map_load(director, "level.tmx"));
    add_controls(game.scene);
}

/* Puts a new node in the place of the one that the last call made, so that only what they were made with differs. */
static coir_node slot(void)
{
    coir_node_destroy_children(game.right);
    return game.right;
}

/* Each list makes its change number `which`, and returns false if it has no such change. */
static bool change_tree(int which)
{
    switch (which) {
    case 0:
        return coir_node_set_position(game.cards[0], (coir_vec2){20, 0}) &&
               coir_node_set_position(game.cards[1], (coir_vec2){0, 0});
    case 1:
        return coir_node_detach(game.cards[0]) && coir_node_set_parent(game.cards[0], game.left);
    case 2:
        return coir_node_set_parent(game.cards[0], game.cards[1]);
    case 3:
        return coir_node_set_parent(game.cards[1], game.layer);
    case 4:
        return coir_node_set_blend(game.left, COIR_BLEND_ADD);
    case 5:
        return coir_layer_set_parallax(game.layer, (coir_vec2){0.5F, 1});
    case 6:
        return coir_camera_set(game.layer, &(coir_camera_desc){0});
    case 7:
        return coir_camera_set(game.layer, &(coir_camera_desc){.snap = true});
    case 8:
        return coir_camera_set_zoom(game.layer, 2);
    case 9:
        return coir_director_set_background(director, RED);
    case 10:
        return coir_director_set_design(director, 960, 540, COIR_FIT_STRETCH);
    default:
        return false;
    }
}

static bool change_images(int which)
{
    const float glow = (float)which;
    switch (which) {
    case 0:
        return coir_sprite_set_image(game.cards[0], game.red);
    case 1:
        return coir_sprite_set_rect(game.sprite, (coir_rect){1, 0, 1, 1});
    case 2:
    case 3:
        return coir_sprite_set_image(game.sprite, coir_image_cut(game.tiles, (coir_rect){0, (float)which - 2, 1, 1}));
    case 4:
    case 5:
        return coir_sprite_set_image(game.sprite,
                                     coir_atlas_image(game.atlas, coir_atlas_image_name(game.atlas, which - 4))) &&
               coir_node_set_size(game.sprite, (coir_vec2){1, 1});
    case 6:
        return coir_image_set_filter(game.tiles, COIR_FILTER_NEAREST);
    case 7:
        return coir_image_unload(game.red);
    case 8:
    case 9:
        return coir_shader_set_floats(game.shader, "glow", &glow, 1);
    case 10:
        return coir_node_set_shader(game.sprite, (coir_shader){0});
    case 11:
        return coir_canvas_clear(game.canvas);
    case 12:
    case 13:
        return coir_canvas_create(slot(), &(coir_canvas_desc){.size = {8, 8}, .background = which == 12 ? RED : WHITE}).id;
    default:
        return false;
    }
}

static bool change_figures(int which)
{
    const coir_vec2 points[] = {{0, 0}, {(float)which, 5}, {-5, 5}};
    switch (which) {
    case 0:
    case 1:
        return coir_shape_clear(game.shape) &&
               coir_shape_add_circle(game.shape, (coir_circle){.radius = 30},
                                     &(coir_shape_style){.fill = {(uint8_t)which, 0, 0, 255}});
    case 2:
        return coir_shape_add_line(game.shape, points, 3, 1, WHITE);
    case 3:
        return coir_shape_add_polygon(game.shape, points, 3, &(coir_shape_style){.stroke = WHITE});
    case 4:
        return coir_gradient_set(game.gradient, WHITE, RED, 90);
    case 5:
        return coir_label_set_text(game.label, "Test");
    case 6:
        return coir_label_set_style(game.label, &(coir_text_style){.color = RED});
    case 7:
        return coir_label_set_style(game.label, &(coir_text_style){.color = RED, .outline_width = 1});
    case 8:
        return coir_emitter_set_desc(game.emitter, &(coir_emitter_desc){.rate = 10, .end_size = {3, 0}});
    case 9:
        return coir_emitter_set_desc(game.emitter,
                                     &(coir_emitter_desc){.rate = 10, .end_size = {3, 0}, .image = game.white});
    case 10:
        return coir_emitter_burst(game.emitter, 3);
    case 11:
        return coir_emitter_set_space(game.emitter, COIR_PARTICLES_ATTACHED);
    case 12:
        return coir_emitter_stop(game.emitter);
    case 13:
        return coir_tilemap_set_tile(coir_node_find(game.map, "ground"), (coir_cell){0, 0},
                                     (coir_tile){.id = 2, .flip_y = true});
    default:
        return false;
    }
}

static bool change_controls(int which)
{
    coir_image art = which % 2 ? game.white : game.tiles;
    switch (which) {
    case 0:
        return coir_button_set_text(game.button, "Stop");
    case 1:
        return coir_toggle_set_value(game.toggle, true);
    case 2:
        return coir_slider_set_value(game.slider, 0.5F);
    case 3:
        return coir_progress_set_value(game.progress, 0.5F);
    case 4:
        return coir_field_set_text(game.field, "typed");
    case 5:
        return coir_scroll_set_offset(game.scroll, (coir_vec2){0, 20});
    case 6:
        return coir_ui_set_enabled(game.toggle, false);
    case 7:
        return coir_ui_set_focus(game.slider);
    case 8:
        return coir_ui_set_theme(game.scene, &(coir_theme){.accent = RED});
    case 9:
        return coir_director_set_theme(director, &(coir_theme){.radius = 2});
    case 10:
    case 11:
        return coir_panel_create(slot(), &(coir_panel_desc){.size = SIZE, .skin = {.image = art}}).id;
    case 12:
    case 13:
        return coir_button_create(slot(), &(coir_button_desc){.size = SIZE, .skin = {.image = game.white}, .pressed = art})
            .id;
    case 14:
    case 15:
        return coir_slider_create(slot(), &(coir_slider_desc){.size = SIZE, .knob = art}).id;
    case 16:
    case 17:
        return coir_field_create(slot(), &(coir_field_desc){.size = SIZE, .placeholder = which % 2 ? "Name" : "Age"}).id;
    case 18:
    case 19:
        return coir_row_create(slot(), &(coir_layout_desc){.size = SIZE, .panel = which % 2}).id;
    case 20:
    case 21:
        return coir_progress_create(slot(), &(coir_progress_desc){.size = SIZE, .radial = which % 2}).id;
    default:
        return false;
    }
}

/* ---- The game makes one change in each frame, up to `last_change` ---- */

static const struct {
    bool (*make)(int which);
    int count;
} lists[] = {{change_tree, 11}, {change_images, 14}, {change_figures, 14}, {change_controls, 22}};

enum {
    CHANGES = 61
};

static int last_change;

static void update(void *user, float dt)
{
    (void)user, (void)dt;
    int which = (int)coir_director_frame_count(director);
    for (size_t i = 0; i < COUNT(lists) && coir_director_frame_count(director) < last_change; which -= lists[i++].count) {
        if (which >= 0 && which < lists[i].count) {
            assert_true(lists[i].make(which));
        }
    }
}

static bool start(coir_director *given, void *user)
{
    (void)user;
    director = given;
    build();
    return coir_each_frame(coir_node_scope(game.scene), update, NULL).id && coir_director_push(director, game.scene, NULL);
}

/* Returns the frame at which it diverged, or 0. */
static int64_t replay_up_to(const char *path, int changes)
{
    last_change = changes;
    coir_replay *replay = coir_replay_open(path);
    assert_true(coir_replay_start(replay, coir_director_create(&(coir_director_desc){0}), "looks", start, NULL));
    while (coir_replay_step(replay)) {
    }
    int64_t frame = coir_replay_status(replay) == 3 ? coir_director_frame_count(director) : -coir_replay_status(replay);
    coir_director_destroy(director);
    coir_replay_close(replay);
    return frame;
}

static void replay_that_leaves_out_any_change_diverges_in_that_frame(void **state)
{
    (void)state;
    last_change = CHANGES;
    assert_true(coir_record_start(coir_director_create(&(coir_director_desc){0}),
                                  &(coir_record_desc){.path = PLAYED, .id = "looks", .start = start}));
    run_frames(director, CHANGES);
    coir_director_destroy(director);

    assert_int_equal(replay_up_to(PLAYED, CHANGES), 0);
    for (int changes = 0; changes < CHANGES; changes++) {
        assert_int_equal(replay_up_to(PLAYED, changes), changes + 1);
    }
}

static void hash_is_that_of_the_release_that_made_the_kept_recording(void **state)
{
    (void)state;
    assert_int_equal(replay_up_to(KEPT "/looks.rec", CHANGES), 0);
}

/* ---- Any two trees ---- */

/* Nodes that differ in nothing but their places, which `shape` gives. Some are made and destroyed first, so that
 * the rest have other handles. */
static uint64_t shape;
static int litter;

static bool start_tree(coir_director *given, void *user)
{
    (void)user;
    director = given;
    coir_node nodes[6] = {coir_scene_create(director)}, bin = coir_node_create(nodes[0]);
    for (int i = 0; i < litter; i++) {
        coir_node_create(bin);
    }
    coir_node_destroy(bin);

    /* Each goes under the last one or one of its ancestors, so no two numbers give the same tree. */
    for (uint64_t i = 1, rest = shape; i < COUNT(nodes); i++, rest /= 5) {
        coir_node parent = nodes[i - 1];
        for (uint64_t up = rest % 5; up > 0; up--) {
            parent = coir_node_parent(parent);
            if (!parent.id) {
                return false;
            }
        }
        nodes[i] = add_box(parent, 1, 1, 1, 1);
    }
    return coir_director_push(director, nodes[0], NULL);
}

static bool record_tree(uint64_t number)
{
    shape = number;
    litter = 0;
    bool valid = coir_record_start(coir_director_create(&(coir_director_desc){.width = 1, .height = 1}),
                                   &(coir_record_desc){.path = TREE, .id = "tree", .start = start_tree});
    run_frames(director, valid);
    coir_director_destroy(director);
    return valid;
}

static void trees_of_like_nodes_agree_only_if_they_have_one_shape(void **state)
{
    (void)state;
    uint64_t shapes[42];
    size_t count = 0;
    for (uint64_t number = 0; number < 3125; number += 5) {
        if (record_tree(number)) {
            assert_true(count < COUNT(shapes));
            shapes[count++] = number;
        }
    }
    assert_int_equal(count, COUNT(shapes));

    uint64_t dice = 3;
    for (int round = 0; round < 200; round++) {
        uint64_t recorded = shapes[roll(&dice, 42)];
        record_tree(recorded);
        shape = round % 4 ? shapes[roll(&dice, 42)] : recorded;
        litter = (int)roll(&dice, 5);
        coir_replay *replay = coir_replay_open(TREE);
        assert_true(coir_replay_start(replay, coir_director_create(&(coir_director_desc){.width = 1, .height = 1}), "tree",
                                      start_tree, NULL));
        assert_int_equal(coir_replay_step(replay), shape == recorded);
        coir_director_destroy(director);
        coir_replay_close(replay);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(replay_that_leaves_out_any_change_diverges_in_that_frame),
        cmocka_unit_test(hash_is_that_of_the_release_that_made_the_kept_recording),
        cmocka_unit_test(trees_of_like_nodes_agree_only_if_they_have_one_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

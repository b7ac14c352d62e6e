/* Whatever changes a replay's check has a name in the dump. */
#include "rig.h"

#include "support/files.h"

#include <yyjson.h>

#define WHITE ((coir_color){255, 255, 255, 255})
#define RED ((coir_color){255, 0, 0, 255})
#define V(x, y) ((coir_vec2){x, y})

/* The call succeeds, and the differences then have `words`. */
#define CHANGES(call, words)                                                                                               \
    (assert_true(coir_dump_write(game->director, GOOD)), assert_true(call), assert_has(differences(game->director), words))

static const coir_vec2 triangle[] = {{0, 0}, {10, 0}, {0, 10}}, larger[] = {{0, 0}, {20, 0}, {0, 10}};

static coir_image load(coir_director *director, const char *path)
{
    add_png(director, path, 8, 8, 0xff0000);
    return coir_image_load(director, path);
}

static void every_node_has_the_names_of_its_getters(void **state)
{
    fixture *game = *state;
    coir_node node = named(coir_node_create(game->scene), "it"), mask = add_box(node, 0, 0, 5, 5);
    CHANGES(coir_node_set_position(node, V(1, 0.1F)), "/scene/it: position\n    GOOD  [0, 0]\n    BAD   [1, 0.1]\n");
    CHANGES(coir_node_set_rotation(node, 1), "it: rotation");
    CHANGES(coir_node_set_rotation(node, 1.0000001F), "GOOD  1\n    BAD   1.0000001\n");
    CHANGES(coir_node_set_scale(node, V(2, 1)), "it: scale");
    CHANGES(coir_node_set_skew(node, V(2, 1)), "it: skew");
    CHANGES(coir_node_set_anchor(node, V(2, 1)), "it: anchor");
    CHANGES(coir_node_set_size(node, V(2, 1)), "it: size");
    CHANGES(coir_node_set_z(node, 3), "it: z");
    CHANGES(coir_node_set_color(node, RED), "BAD   \"#ff0000ff\"");
    CHANGES(coir_node_set_opacity(node, 0.5F), "it: opacity");
    CHANGES(coir_node_set_visible(node, false), "it: visible");
    CHANGES(coir_node_set_blend(node, COIR_BLEND_SCREEN), "BAD   \"screen\"");
    CHANGES(coir_node_set_clipping(node, true), "it: clipping");
    CHANGES(coir_node_set_paused(node, true), "it: paused");
    CHANGES(coir_node_set_y_sort(node, true), "it: y_sort");
    CHANGES(coir_node_set_on_top(node, true), "it: on_top\n    GOOD  none\n    BAD   true");
    CHANGES(coir_node_set_cascade_color(node, true), "it: cascade_color");
    CHANGES(coir_node_set_flash_color(node, RED), "it: flash_color");
    CHANGES(coir_node_set_parameter(node, 7, 2), "it: parameter");
    CHANGES(coir_node_set_mask(node, mask, NULL), "it/rectangle: is_mask");
    CHANGES(coir_node_set_mask(node, mask, &(coir_mask_desc){.inverted = true}), "it: mask.inverted");
    CHANGES(coir_node_set_effects(node, &(coir_effect){COIR_EFFECT_BLUR, .radius = 2}, 1), "it: effects[0]");
    CHANGES(coir_node_set_effects(node, &(coir_effect){COIR_EFFECT_BLUR, .radius = 3}, 1), "it: effects[0].radius");
    CHANGES(coir_node_set_edge_anchor(node, &(coir_anchor_desc){.edges = COIR_EDGE_TOP}), "it: edge_anchor");
}

static void sprites_layers_and_canvases(void **state)
{
    fixture *game = *state;
    coir_image image = load(game->director, "a.png"), other = load(game->director, "b.png");
    coir_node sprite = coir_sprite_create(game->scene, image), layer = coir_layer_create(game->scene, COIR_CLOCK_PARENT);
    CHANGES(coir_sprite_set_image(sprite, other), "sprite: image\n    GOOD  \"a.png\"\n    BAD   \"b.png\"");
    CHANGES(coir_sprite_set_rect(sprite, (coir_rect){0, 0, 4, 4}), "sprite: rect");
    CHANGES(coir_sprite_set_flip_x(sprite, true), "sprite: flip_x");
    CHANGES(coir_image_set_filter(other, COIR_FILTER_NEAREST), "the director: image_filters");

    add_text(game->director, "atlas.json",
             "{\"frames\": {\"coin\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 4, \"h\": 4}}}, \"meta\": {\"image\": "
             "\"a.png\"}}");
    assert_true(coir_atlas_load(game->director, "atlas.json").id);
    CHANGES(coir_sprite_set_image(sprite, coir_image_find(game->director, "coin")), "BAD   \"coin in a.png\"");

    CHANGES(coir_layer_set_parallax(layer, V(0.5F, 1)), "layer: parallax");
    CHANGES(coir_camera_set(layer, &(coir_camera_desc){0}), "layer: camera");
    CHANGES(coir_camera_set_position(layer, V(3, 4)), "layer: camera.position");
    CHANGES(coir_camera_set_zoom(layer, 2), "layer: camera.zoom");
    CHANGES(coir_camera_set_rotation(layer, 2), "layer: camera.rotation");
    CHANGES(coir_camera_shake(layer, 2, 1), "layer: camera.shake[0]");

    coir_node canvas = coir_canvas_create(game->scene, &(coir_canvas_desc){.size = {8, 8}, .keep = true});
    CHANGES(coir_canvas_clear(canvas), "canvas: canvas.clears");
}

static void labels_shapes_meshes_lights_and_particles(void **state)
{
    fixture *game = *state;
    coir_node scene = game->scene, label = coir_label_create(scene, "one", NULL);
    coir_image image = load(game->director, "a.png");
    assert_true(coir_dump_write(game->director, GOOD));
    coir_label_set_text(label, "three");
    assert_string_equal(differences(game->director), "/scene/label: text\n    GOOD  \"one\"\n    BAD   \"three\"\n");
    CHANGES(coir_label_set_style(label, &(coir_text_style){.size = 40}), "label: style.size");
    CHANGES(coir_label_set_markup(label, "th[b]r[/b]ee"), "label: spans[0]");
    CHANGES(coir_label_set_revealed(label, 2), "label: revealed\n    GOOD  none\n    BAD   2");

    coir_node shape = coir_shape_create(scene), gradient = coir_gradient_create(scene, V(5, 5), RED, RED, 0);
    CHANGES(coir_shape_add_line(shape, triangle, 3, 1, RED), "shape: figures");
    CHANGES(coir_gradient_set(gradient, WHITE, WHITE, 0), "gradient: corners[0]");

    coir_vertex vertices[] = {{.color = RED}, {.position = {9, 0}}, {.position = {0, 9}}};
    const coir_triangles_desc triangles = {vertices, 3, (const uint16_t[]){0, 1, 2}, .index_count = 3};
    coir_node mesh = coir_mesh_create(scene, &triangles), trail = coir_trail_create(scene, 2, 1, NULL);
    coir_node rope = coir_rope_create(scene, 2, NULL), pattern = coir_pattern_create(scene, image, V(9, 9));
    coir_node fill = coir_fill_create(scene, image, NULL);
    vertices[2].uv.x = 1;
    CHANGES(coir_mesh_set(mesh, &triangles), "mesh: triangles[0].vertices[2].uv");
    CHANGES(coir_trail_set_width(trail, 3), "trail: width");
    CHANGES(coir_rope_set_points(rope, triangle, 3), "rope: points");
    CHANGES(coir_pattern_set_scale(pattern, V(2, 2)), "pattern: pattern_scale");
    CHANGES(coir_fill_set_fraction(fill, 0.25F), "fill: fraction");

    coir_node light = coir_light_create(scene, 10, RED), occluder = coir_occluder_create(scene, triangle, 3);
    CHANGES(coir_light_set_intensity(light, 0.5F), "light: intensity");
    CHANGES(coir_occluder_set_points(occluder, larger, 3), "occluder: points[1]");

    coir_node emitter = coir_emitter_create(scene, &(coir_emitter_desc){.rate = 5});
    CHANGES(coir_emitter_set_desc(emitter, &(coir_emitter_desc){.rate = 6}), "emitter: desc.rate");
    CHANGES(coir_emitter_burst(emitter, 3), "emitter: burst_total");
    CHANGES(coir_emitter_stop(emitter), "emitter: stopped");
}

static void an_edited_tile_is_named_by_its_cell_in_every_orientation(void **state)
{
    static const char *const orientations[] = {"'orthogonal'", "'isometric'",
                                               "'staggered' staggeraxis='x' staggerindex='odd'",
                                               "'staggered' staggeraxis='x' staggerindex='even'"};
    fixture *game = *state;
    add_png(game->director, "tiles.png", 8, 8, 0xff0000);
    for (size_t i = 0; i < COUNT(orientations); i++) {
        char text[512], path[16];
        snprintf(path, sizeof path, "%d.tmx", (int)i);
        snprintf(
            text, sizeof text,
            "<map orientation=%s width='2' height='3' tilewidth='8' tileheight='8'><tileset firstgid='1' tilewidth='8' "
            "tileheight='8' tilecount='1' columns='1'><image source='tiles.png' width='8' height='8'/></tileset>"
            "<layer name='ground' width='2' height='3'><data encoding='csv'>1,0,0,0,0,0</data></layer></map>",
            orientations[i]);
        coir_file file = make_quoted(text);
        assert_true(coir_director_add_file(game->director, path, &file));
        coir_node map = coir_tilemap_create(game->scene, coir_map_load(game->director, path));
        coir_node ground = coir_node_find(map, "ground");
        CHANGES(coir_tilemap_set_tile(ground, (coir_cell){1, 2}, (coir_tile){.id = 1}),
                "ground: tile[0]\n    GOOD  none\n    BAD   {cell: [1, 2], gid: 1}");
        CHANGES(coir_tilemap_set_tile(ground, (coir_cell){0, 0}, (coir_tile){0}), "{cell: [0, 0], gid: 0}");
    }
}

static void bodies_joints_and_characters(void **state)
{
    fixture *game = *state;
    coir_node world = coir_physics_create(game->scene, NULL);
    coir_node crate = named(add_box(world, 0, 0, 9, 9), "crate"), hero = named(add_box(world, 50, 0, 9, 9), "hero");
    CHANGES(coir_physics_set_gravity(world, V(1, 2)), "physics: physics.gravity");
    CHANGES(coir_body_add(crate, &(coir_body_desc){.kind = COIR_BODY_DYNAMIC}), "crate: body\n");
    CHANGES(coir_body_set_velocity(crate, V(1, 2)), "crate: body.velocity");
    CHANGES(coir_body_set_angular_velocity(crate, 5), "crate: body.angular_velocity\n    GOOD  0\n    BAD   5\n");
    CHANGES(coir_body_set_friction(crate, 0.125F), "crate: body.friction");
    CHANGES(coir_body_set_categories(crate, 2, 4), "crate: body.ignored_categories\n    GOOD  0\n    BAD   4\n");
    CHANGES(coir_body_add_shape(crate, &(coir_collider){COIR_COLLIDER_CIRCLE, .radius = 3}), "crate: body.shapes");
    coir_joint joint = coir_joint_create(&(coir_joint_desc){.body = crate});
    CHANGES(coir_joint_set_limits(joint, -1, 1), "crate: body.joints[0].limits");
    CHANGES(coir_character_add(hero, NULL), "hero: character");
    CHANGES(coir_character_set_step_height(hero, 3), "hero: character.step_height");
}

static void controls(void **state)
{
    static const char *const options[] = {"a", "b", "c"};
    fixture *game = *state;
    coir_node scene = game->scene, button = coir_button_create(scene, &(coir_button_desc){.text = "Go"});
    coir_node toggle = coir_toggle_create(scene, NULL), slider = coir_slider_create(scene, NULL);
    coir_node progress = coir_progress_create(scene, NULL), field = coir_field_create(scene, NULL);
    coir_node dropdown = coir_dropdown_create(scene, &(coir_dropdown_desc){.options = options, .count = 2});
    coir_image image = load(game->director, "a.png");
    CHANGES(coir_button_set_text(button, "Stop"), "button: text");
    CHANGES(coir_ui_set_enabled(toggle, false), "toggle: enabled");
    CHANGES(coir_ui_set_focus(slider), "slider: focus");
    CHANGES(coir_ui_set_art(button, COIR_PART_BACKGROUND, &(coir_art){.skin.image = image}), "button: background");
    CHANGES(coir_ui_set_theme(button, &(coir_theme){.radius = 2}), "button: theme");
    CHANGES(coir_director_set_theme(game->director, &(coir_theme){.accent = RED}), "the director: theme.accent");
    CHANGES(coir_toggle_set_value(toggle, true), "toggle: value");
    CHANGES(coir_slider_set_value(slider, 0.5F), "slider: value");
    CHANGES(coir_progress_set_value(progress, 0.5F), "progress: value");
    CHANGES(coir_field_set_text(field, "typed"), "field: text");
    CHANGES(coir_dropdown_set_value(dropdown, 1), "dropdown: value");
    CHANGES(coir_dropdown_set_options(dropdown, options, 3), "dropdown: options[2]");

    coir_field_create(scene, &(coir_field_desc){.text = "secret", .password = true});
    assert_true(coir_dump_write(game->director, GOOD));
    assert_null(strstr(text_of(GOOD), "secret"));
}

static void the_director(void **state)
{
    fixture *game = *state;
    coir_director *director = game->director;
    CHANGES(coir_director_set_paused(director, true), "the director: paused");
    CHANGES(coir_director_set_time_scale(director, 0.1), "the director: time_scale\n    GOOD  1\n    BAD   0.1\n");
    CHANGES(coir_director_set_design(director, 100, 540, COIR_FIT_INTEGER), "BAD   \"integer\"");
    CHANGES(coir_director_set_background(director, RED), "the director: background");
    CHANGES(coir_director_set_pixel_art(director, true), "the director: pixel_art");
    CHANGES(coir_gamepad_set_dead_zone(director, 1, 0.5F), "the director: gamepads[0]");
    coir_bus bus = coir_bus_create(coir_director_bus(director, COIR_SOUND_EFFECTS));
    CHANGES(coir_bus_set_volume(bus, 0.5F), "the director: buses[0].volume");
    assert_true(coir_bindings_add(director, 0, &(coir_binding_desc){"jump", .sources = {COIR_KEY_SPACE}}, 1));
    CHANGES(coir_binding_set_source(director, 0, "jump", 0, COIR_KEY_W), "the director: bindings[0].source");
    CHANGES(coir_director_quit(director, 4), "the director: status");
}

static void timers_actions_and_listeners_are_listed(void **state)
{
    fixture *game = *state;
    coir_node node = coir_node_create(game->scene);
    coir_timer_start(coir_node_scope(node),
                     &(coir_timer_desc){note_tick, WORD("t"), .interval = 2, .count = 3, .name = "spawn"});
    coir_task_cancel(coir_every(coir_node_scope(node), 77, note_tick, WORD("t")));
    coir_every(coir_scope_create(coir_director_scheduler(game->director)), 8, note_tick, WORD("t"));
    coir_action action = coir_action_create(node);
    coir_action_wait(action, 0.25);
    coir_action_move_by(action, 1, V(8, 0), COIR_EASE_LINEAR);
    coir_action_hide(action);
    coir_action_repeat(action, COIR_FOREVER);
    coir_node_on(node, COIR_EVENT_POINTER_DOWN, note_and_pass, WORD("p"));
    coir_director_on(game->director, COIR_EVENT_JOINT_BROKEN, note_and_pass, WORD("j"));
    coir_director_advance(game->director, 0.25);
    coir_director_advance(game->director, 0.25);

    assert_true(coir_dump_write(game->director, GOOD));
    const char *dump = text_of(GOOD);
    assert_has(dump,
               "\"timers\": [{\"name\": \"spawn\", \"interval\": 2, \"remaining\": 1.5, \"count\": 3, \"progress\": 0.25, "
               "\"paused\": false}]");
    assert_has(dump,
               "\"repeat\": \"forever\", \"steps\": [{\"step\": \"wait\", \"seconds\": 0.25}, {\"step\": \"move_by\", "
               "\"seconds\": 1, \"by\": [8, 0], \"progress\": 0.25}, {\"step\": \"hide\"}]");
    assert_has(dump, "\"listeners\": [{\"type\": \"pointer_down\", \"priority\": 0}]");
    assert_has(dump, "\"interval\": 8, \"remaining\": 7.5");
    assert_has(dump, "\"type\": \"joint_broken\"");
}

static void any_name_at_any_depth_is_valid_json(void **state)
{
    fixture *game = *state;
    coir_node node = game->scene;
    for (int i = 0; i < 3000; i++) {
        node = coir_node_create(node);
    }
    named(node, "\"\\\n\x01 \xE3\x81\x82 \xFF\xED\xA0\x80\xE3");
    assert_true(coir_dump_write(game->director, GOOD));

    yyjson_doc *document = yyjson_read_file(GOOD, 0, NULL, NULL);
    yyjson_val *found = yyjson_arr_get_first(yyjson_obj_get(yyjson_doc_get_root(document), "nodes"));
    for (int i = 0; i < 3000; i++) {
        found = yyjson_arr_get_first(yyjson_obj_get(found, "children"));
    }
    const char *name = yyjson_get_str(yyjson_obj_get(found, "name"));
    assert_non_null(name);
    assert_has(name, "\"\\\n\x01 \xE3\x81\x82 \xEF\xBF\xBD");
    yyjson_doc_free(document);

    coir_node_set_z(node, 1);
    assert_has(differences(game->director), "/group/\"\\\"\\\\\\n\\u0001 ");
    assert_false(coir_dump_write(game->director, SCRATCH "/no/folder.json"));
    assert_error(COIR_ERROR_FILE, "folder.json: the dump cannot be written");
}

int main(void)
{
    support_install();
    empty_scratch();
    const struct CMUnitTest tests[] = {
        game_test(every_node_has_the_names_of_its_getters),
        game_test(sprites_layers_and_canvases),
        game_test(labels_shapes_meshes_lights_and_particles),
        game_test(an_edited_tile_is_named_by_its_cell_in_every_orientation),
        game_test(bodies_joints_and_characters),
        game_test(controls),
        game_test(the_director),
        game_test(timers_actions_and_listeners_are_listed),
        game_test(any_name_at_any_depth_is_valid_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

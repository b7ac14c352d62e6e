/* Lights in a dungeon: fires, crystals and a torch, with shadows from the map's tiles and from a polygon that turns. */
#include "example.h"

/* Tiles of the layer "walls". */
enum {
    CRATE = 8,
    BRAZIER,
    CRYSTAL,
};

static coir_map map;
static coir_node world, walls, lighting, hero, torch;
static coir_vec2 pointer;
static bool steering, day;

static const coir_color dark = {30, 32, 62, 255};

static void add_fire(coir_vec2 where)
{
    coir_node light = place(coir_light_create(world, 175, (coir_color){230, 142, 56, 255}), where.x, where.y);
    coir_action flicker = coir_action_create(light);
    for (int i = 0; i < 7; i++) {
        coir_action_fade_to(flicker, 0.11, 0.92F + 0.08F * coir_sin(where.x + 131 * (float)(i * i)), COIR_EASE_LINEAR);
    }
    coir_action_repeat(flicker, COIR_FOREVER);

    /* What is drawn after the lighting is not darkened. */
    coir_emitter_desc flames = coir_emitter_preset(COIR_PRESET_FIRE);
    coir_node fire = place(coir_emitter_create(world, &flames), where.x, where.y);
    coir_node_set_scale(fire, (coir_vec2){0.13F, 0.13F});
    coir_node_set_z(fire, coir_node_z(lighting) + 1);
}

static void add_lights(void)
{
    const coir_color glows[] = {{160, 70, 200, 255}, {30, 140, 200, 255}, {30, 200, 130, 255}};
    coir_map_info info = coir_map_describe(map);
    for (int i = 0, crystals = 0; i < info.columns * info.rows; i++) {
        coir_cell cell = {i % info.columns, i / info.columns};
        coir_vec2 where = coir_map_cell_center(map, cell);
        if (coir_tilemap_tile(walls, cell).id == BRAZIER) {
            add_fire(where);
        } else if (coir_tilemap_tile(walls, cell).id == CRYSTAL) {
            place(coir_light_create(world, 125, glows[crystals++ % 3]), where.x, where.y);
        }
    }
}

static void add_blade(void)
{
    const coir_vec2 corners[] = {{0, 15}, {3, 3}, {15, 0}, {3, -3}, {0, -15}, {-3, -3}, {-15, 0}, {-3, 3}};
    coir_node blade = place(coir_shape_create(world), 296, 178);
    coir_shape_add_polygon(blade, corners, 8, &(coir_shape_style){.fill = {225, 230, 245, 255}, .stroke = SLATE});
    coir_occluder_create(blade, corners, 8);
    coir_action turn = coir_action_create(blade);
    coir_action_rotate_by(turn, 7, 360, COIR_EASE_LINEAR);
    coir_action_repeat(turn, COIR_FOREVER);
}

static void add_hero(coir_director *director)
{
    hero = place(
        coir_sprite_create(world, coir_image_cut(coir_image_load(director, "island.png"), (coir_rect){0, 64, 16, 16})), 330,
        152);
    coir_light_create(hero, 30, (coir_color){130, 130, 120, 255});
    torch = coir_light_create(hero, 230, (coir_color){150, 165, 175, 255});
    coir_light_set_cone(torch, 64, 20);
    coir_node_set_rotation(torch, 62);
}

static void step(float x, float y)
{
    coir_vec2 next = coir_vec2_add(coir_node_position(hero), (coir_vec2){x, y});
    if (coir_tilemap_shapes(walls, (coir_rect){next.x - 4, next.y - 7, 8, 10}, NULL, 0) == 0) {
        coir_node_set_position(hero, next);
    }
}

static void walk(void *director, float dt)
{
    coir_vec2 way = {(float)(coir_key_down(director, COIR_KEY_RIGHT) - coir_key_down(director, COIR_KEY_LEFT)),
                     (float)(coir_key_down(director, COIR_KEY_UP) - coir_key_down(director, COIR_KEY_DOWN))};
    steering = steering && coir_pointer_down(director, COIR_BUTTON_LEFT);
    if (steering) {
        coir_vec2 ahead = coir_node_from_world(hero, pointer);
        way = coir_vec2_length(ahead) > 4 ? ahead : way;
    }
    if (way.x != 0 || way.y != 0) {
        way = coir_vec2_normalize(way);
        step(80 * dt * way.x, 0);
        step(0, 80 * dt * way.y);
        float turn = coir_vec2_heading(coir_vec2_rotate(way, -coir_node_rotation(torch)));
        coir_node_set_rotation(torch, coir_node_rotation(torch) + coir_clamp(turn, -500 * dt, 500 * dt));
    }
}

static bool steer(void *user, const coir_event *event)
{
    (void)user;
    pointer = event->pointer.position;
    steering = steering || event->type == COIR_EVENT_POINTER_DOWN;
    return true;
}

/* Shadows follow the tiles by themselves. */
static void move_crate(void)
{
    coir_vec2 ahead = coir_vec2_rotate((coir_vec2){0, 26}, coir_node_rotation(torch));
    coir_cell cell = coir_map_cell_at(map, coir_vec2_add(coir_node_position(hero), ahead));
    int id = coir_tilemap_tile(walls, cell).id;
    coir_map_info info = coir_map_describe(map);
    if ((id == 0 || id == CRATE) && cell.x >= 0 && cell.x < info.columns && cell.y >= 0 && cell.y < info.rows) {
        coir_tilemap_set_tile(walls, cell, (coir_tile){.id = id == 0 ? CRATE : 0});
    }
}

static bool on_key(void *user, const coir_event *event)
{
    (void)user;
    if (event->key.code == COIR_KEY_SPACE) {
        move_crate();
    } else if (event->key.code == COIR_KEY_D) {
        day = !day;
        coir_action_tint_to(coir_action_create(lighting), 1, day ? (coir_color){190, 186, 180, 255} : dark,
                            COIR_EASE_LINEAR);
    }
    return true;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_node scene = coir_scene_create(director);
    world = coir_layer_create(scene, COIR_CLOCK_PARENT);
    map = coir_map_load(director, "dungeon.tmx");
    coir_node level = coir_tilemap_create(world, map);
    if (!level.id) {
        return false;
    }
    walls = coir_node_find(level, "walls");
    lighting = coir_lighting_create(world, dark);
    coir_occluder_create_tiles(walls);
    add_lights();
    add_blade();
    add_hero(director);
    coir_camera_set_zoom(world, 2);
    coir_camera_set(world,
                    &(coir_camera_desc){.follow = hero, .lag = 0.15F, .bounds = coir_node_bounds(level), .snap = true});

    coir_each_frame(coir_node_scope(scene), walk, director);
    coir_node_on(scene, COIR_EVENT_POINTER_DOWN, steer, NULL);
    coir_node_on(scene, COIR_EVENT_POINTER_MOVE, steer, NULL);
    coir_node_on(scene, COIR_EVENT_KEY_DOWN, on_key, NULL);
    coir_node help = add_help(director, scene, "To walk, press and hold, or use the arrow keys.");
    add_key_button(help, "Put or take a crate (Space)", COIR_KEY_SPACE, on_key, NULL);
    add_key_button(help, "Day or night (D)", COIR_KEY_D, on_key, NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Lights", .filter = COIR_FILTER_NEAREST, .start = start};
}

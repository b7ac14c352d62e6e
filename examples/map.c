/* A map from Tiled: walking on it, bumping into its collision shapes, collecting its objects and changing its tiles. */
#include "example.h"

#include <stdio.h>
#include <string.h>

enum {
    ROCK = 13 /* its number in the tileset, and the tileset's first id */
};

static coir_director *game;
static coir_map map;
static coir_node level, hero, score;
static int gold;
static coir_vec2 drag; /* how far the pointer is from where it went down */
static bool dragged;

/* The shapes are those drawn on each tile in Tiled's collision editor. */
static bool blocked(const char *layer, coir_vec2 point)
{
    coir_map_object shapes[8];
    int count = coir_tilemap_shapes(coir_node_find(level, layer), (coir_rect){point.x, point.y, 0, 0}, shapes, 8);
    for (int i = 0; i < count && i < 8; i++) {
        if (coir_map_object_contains(&shapes[i], point)) {
            return true;
        }
    }
    return false;
}

static void step(float x, float y)
{
    coir_vec2 next = coir_vec2_add(coir_node_position(hero), (coir_vec2){x, y});
    if (!blocked("ground", next) && !blocked("scenery", next)) {
        coir_node_set_position(hero, next);
    }
}

/* A coin has its class and its worth from its tile. */
static void collect(void)
{
    coir_map_info info = coir_map_describe(map);
    for (int i = 0; i < info.object_count; i++) {
        const coir_map_object *object = &info.objects[i];
        coir_node node = coir_tilemap_object(level, object->id);
        if (node.id && strcmp(object->type, "coin") == 0 && coir_map_object_contains(object, coir_node_position(hero))) {
            coir_node_destroy(node);
            gold += (int)coir_properties_find(object->properties, "worth").number;

            char text[32];
            (void)snprintf(text, sizeof text, "%d gold", gold);
            coir_label_set_text(score, text);
        }
    }
}

/* Each axis by itself, so that the hero slides along a wall. */
static void walk(void *user, float dt)
{
    (void)user;
    float x = (float)(coir_key_down(game, COIR_KEY_RIGHT) - coir_key_down(game, COIR_KEY_LEFT));
    float y = (float)(coir_key_down(game, COIR_KEY_UP) - coir_key_down(game, COIR_KEY_DOWN));
    coir_vec2 way = dragged && coir_pointer_down(game, COIR_BUTTON_LEFT) ? coir_vec2_normalize(drag) : (coir_vec2){x, y};
    step(70 * dt * way.x, 0);
    step(0, 70 * dt * way.y);
    if (way.x != 0) {
        coir_sprite_set_flip_x(hero, way.x < 0);
    }
    collect();
}

static bool track_drag(void *user, const coir_event *event)
{
    (void)user;
    bool moved = event->type == COIR_EVENT_POINTER_MOVE;
    drag = moved ? coir_vec2_add(drag, event->pointer.delta) : (coir_vec2){0, 0};
    dragged = moved && (dragged || coir_vec2_length(drag) > 20);
    return true;
}

static bool move_rock(void *user, const coir_event *event)
{
    (void)user;
    coir_node scenery = coir_node_find(level, "scenery");
    coir_cell cell = coir_map_cell_at(map, coir_node_from_world(scenery, event->pointer.position));
    int id = coir_tilemap_tile(scenery, cell).id;
    if (!dragged && (id == 0 || id == ROCK)) {
        coir_tilemap_set_tile(scenery, cell, (coir_tile){.id = id == 0 ? ROCK : 0});
    }
    return true;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game = director;
    map = coir_map_load(director, "island.tmx");
    coir_node scene = coir_scene_create(director);
    coir_node world = coir_layer_create(scene, COIR_CLOCK_PARENT);
    level = coir_tilemap_create(world, map);
    if (!level.id) {
        return false;
    }

    /* The scenery's rows and the tile objects are sorted by y together, so the hero walks behind trees, rocks and flowers.
     * A tile object is a sprite, and is sorted by its anchor. */
    coir_node scenery = coir_node_find(level, "scenery");
    coir_tilemap_sort_into(coir_node_find(level, "things"), scenery);
    hero = coir_node_find(level, "hero");
    coir_node_set_anchor(hero, (coir_vec2){0.5F, 0.125F});
    coir_each_frame(coir_node_scope(hero), walk, NULL);
    coir_node_on(level, COIR_EVENT_POINTER_DOWN, track_drag, NULL);
    coir_node_on(level, COIR_EVENT_POINTER_MOVE, track_drag, NULL);
    coir_node_on(level, COIR_EVENT_POINTER_UP, move_rock, NULL);

    coir_camera_set_zoom(world, 3);
    coir_camera_set(world,
                    &(coir_camera_desc){.follow = hero, .lag = 0.1F, .bounds = coir_node_bounds(level), .snap = true});

    score = place(
        coir_label_create(scene, "0 gold", &(coir_text_style){.size = 32, .outline_width = 2, .outline_color = NIGHT}), 480,
        510);
    add_help(director, scene, "To walk, drag or use the arrow keys. Click or tap to put down a rock, or to take one away.");
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Map", .filter = COIR_FILTER_NEAREST, .start = start};
}

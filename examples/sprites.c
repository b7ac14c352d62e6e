/* Nodes and sprites: a tree, anchors, z, tints, blending, and part of an image. */
#include "example.h"

static coir_node formation;

static void turn(void *user, float dt)
{
    (void)user;
    coir_node_set_rotation(formation, coir_node_rotation(formation) + 30 * dt);
}

/* A child is placed from its parent's anchor, and moves, turns and fades with it. */
static coir_node add_ship(coir_director *director, coir_node parent, coir_color color)
{
    coir_node ship = coir_sprite_create(parent, coir_image_load(director, "ship.png"));
    coir_node_set_color(ship, color);

    /* A negative z draws behind the parent. */
    coir_node flame = place(coir_sprite_create(ship, coir_image_load(director, "glow.png")), 0, -40);
    coir_node_set_z(flame, -1);
    coir_node_set_scale(flame, (coir_vec2){1.2F, 2});
    coir_node_set_color(flame, (coir_color){255, 150, 50, 255});
    coir_node_set_blend(flame, COIR_BLEND_ADD);
    return ship;
}

static void add_formation(coir_director *director, coir_node scene)
{
    formation = place(coir_node_create(scene), 480, 310);
    for (int i = 0; i < 6; i++) {
        float angle = 60 * (float)i;
        coir_node ship =
            add_ship(director, formation, (coir_color){255, (uint8_t)(255 - 30 * i), (uint8_t)(105 + 30 * i), 255});
        place(ship, 150 * coir_sin(angle), 150 * coir_cos(angle));
        coir_node_set_rotation(ship, angle + 90);
        coir_node_set_opacity(ship, 1 - 0.12F * (float)i);
    }
    coir_each_frame(coir_node_scope(formation), turn, NULL);
}

static void add_ground(coir_director *director, coir_node scene)
{
    coir_image tiles = coir_image_load(director, "tiles.png");
    coir_image_set_filter(tiles, COIR_FILTER_NEAREST);
    for (int i = 0; i < 20; i++) {
        coir_node tile = place(coir_sprite_create(scene, tiles), 48 * (float)i, 0);
        coir_sprite_set_rect(tile, (coir_rect){8, 0, 8, 8});
        coir_sprite_set_flip_x(tile, i % 2);
        coir_node_set_anchor(tile, (coir_vec2){0, 0});
        coir_node_set_scale(tile, (coir_vec2){6, 6});
    }
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_node scene = coir_scene_create(director);
    add_ground(director, scene);
    add_formation(director, scene);
    add_help(director, scene, "Just watch. One node turns, and its ships turn with it.");
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Sprites", .background = NIGHT, .start = start};
}

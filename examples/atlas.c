/* Atlases and frame animation: a Cocos plist, an Aseprite file with tags and events, and a plain grid. */
#include "example.h"

#include <math.h>

#define GROUND 130

static coir_atlas robot_art;
static coir_node robot;

/* A sprite frame is an image. The pivots in these files are at the feet, and become the sprites' anchors. */
static coir_node stand(coir_node scene, coir_image frame, float x)
{
    return place(coir_sprite_create(scene, frame), x, GROUND);
}

/* The props are trimmed on their sheet, and two are rotated. They are drawn as they were before packing. */
static void add_props(coir_director *director, coir_node scene)
{
    coir_atlas props = coir_atlas_load(director, "props.plist");
    for (int i = 0; i < 7; i++) {
        const char *name = coir_atlas_image_name(props, i % coir_atlas_image_count(props));
        coir_sprite_set_flip_x(stand(scene, coir_atlas_image(props, name), 90 + 130 * (float)i), i > 3);
    }
}

/* A grid needs no file: cut its cells, and list them. One animation serves any number of sprites. */
static void add_coins(coir_director *director, coir_node scene)
{
    coir_image grid = coir_image_load(director, "coins.png");
    coir_animation_frame frames[6];
    for (int i = 0; i < 6; i++) {
        frames[i] =
            (coir_animation_frame){.image = coir_image_cut(grid, (coir_rect){32 * (float)i, 0, 32, 32}), .seconds = 0.1};
    }
    coir_animation spin = coir_animation_create(director, frames, 6);

    for (int i = 0; i < 7; i++) {
        coir_action action =
            coir_action_create(place(coir_sprite_create(scene, frames[0].image), 300 + 60 * (float)i, 360));
        coir_action_animate(action, spin);
        coir_action_repeat(action, COIR_FOREVER);
        coir_action_set_speed(action, 0.7 + 0.15 * i);
    }
}

/* The artist typed "step" into the user data of the two cels in which a foot lands. */
static void raise_dust(void *user, const char *event)
{
    (void)user, (void)event;
    coir_node dust = place(add_disc(coir_node_parent(robot), 7, WHITE), coir_node_position(robot).x, GROUND + 4);
    coir_action fade = coir_action_create(dust);
    coir_action_fade_to(fade, 0.6, 0, COIR_EASE_LINEAR);
    coir_action_destroy_node(fade);
}

static void loop(const char *tag)
{
    coir_action_cancel_all(robot);
    coir_action action = coir_action_create(robot);
    coir_action_animate(action, coir_atlas_animation(robot_art, tag));
    coir_action_on_frame(action, raise_dust, NULL, NULL);
    coir_action_repeat(action, COIR_FOREVER);
}

static void arrive(void *user)
{
    (void)user;
    loop("idle");
}

static void walk_to(float x)
{
    float way = x - coir_node_position(robot).x;
    coir_sprite_set_flip_x(robot, way < 0);
    loop("walk");

    coir_action move = coir_action_create(robot);
    coir_action_move_to(move, fabsf(way) / 160, (coir_vec2){x, GROUND}, COIR_EASE_LINEAR);
    coir_action_call(move, arrive, NULL, NULL);
}

static bool clicked(void *user, const coir_event *event)
{
    (void)user;
    walk_to(event->pointer.position.x);
    return true;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_node scene = coir_scene_create(director);
    place(coir_rect_create(scene, (coir_vec2){960, GROUND}, SLATE), 480, GROUND / 2.0F);
    add_props(director, scene);
    add_coins(director, scene);

    robot_art = coir_atlas_load(director, "robot.json");
    robot = stand(scene, coir_atlas_image(robot_art, "robot 0"), 150);
    walk_to(550);
    coir_director_on(director, COIR_EVENT_POINTER_DOWN, clicked, NULL);
    add_help(director, scene, "Click or tap, and the robot walks there.");
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Atlas", .background = NIGHT, .start = start};
}

/* The backdrop: a Tiled map that scrolls, and clouds that pass faster because they are nearer. */
#include "app.h"

#define SWELL 192.0F /* the open sea's pattern repeats after this many points */

/* The map is a little wider than the screen, so that shaking shows no edge. */
coir_vec2 sea_to_screen(coir_vec2 point)
{
    return (coir_vec2){point.x + (WIDTH - coir_map_describe(app.map).size.x) / 2, point.y - 32};
}

/* Slides a node down to `last`, and then again and again from `again`. */
static void scroll(coir_node node, float speed, float last, float again)
{
    coir_vec2 from = coir_node_position(node);
    coir_action slide = coir_action_create(node);
    coir_action_move_to(slide, (from.y - last) / speed, (coir_vec2){from.x, last}, COIR_EASE_LINEAR);
    coir_action_begin(slide);
    coir_action_move_to(slide, 0, (coir_vec2){from.x, again}, COIR_EASE_LINEAR);
    coir_action_move_to(slide, (again - last) / speed, (coir_vec2){from.x, last}, COIR_EASE_LINEAR);
    coir_action_end(slide);
    coir_action_repeat(slide, COIR_FOREVER);
}

static void add_cloud(coir_node parent, int number)
{
    const char *frame = number % 2 ? "cloud 1" : "cloud 0";
    float height = random_between(1, 1.6F), side = random_between(120, WIDTH / 2);
    coir_node cloud = scaled(coir_node_create(parent), height * 0.85F);
    place(cloud, WIDTH / 2 + (number % 2 ? side : -side), 150 + 380 * (float)number);
    place(tinted(add_sprite(cloud, frame), INK, 0.12F), 36, -56);
    coir_node_set_opacity(add_sprite(cloud, frame), 0.5F);
    scroll(cloud, SCROLL_SPEED * (0.4F + 1.3F * height), -200, 2100);
}

void sea_create(coir_node parent, float distance)
{
    coir_vec2 corner = sea_to_screen((coir_vec2){0, -distance});
    float last = HEIGHT + 32 - coir_map_describe(app.map).size.y;
    scroll(place(coir_tilemap_create(parent, app.map), corner.x, corner.y), SCROLL_SPEED, last, last + SWELL);

    /* What floats or stands on the ground goes in between, at a z of 0. */
    coir_node clouds = coir_node_create(parent);
    coir_node_set_z(clouds, 1);
    for (int i = 0; i < 5; i++) {
        add_cloud(clouds, i);
    }
}

/* Shapes: a gradient, figures with soft edges, a line that is drawn afresh, and clipping. */
#include "example.h"

static coir_node wave;
static float phase;

static void redraw_wave(void *user, float dt)
{
    (void)user;
    phase += 120 * dt;
    coir_vec2 points[100];
    for (int i = 0; i < 100; i++) {
        points[i] = (coir_vec2){8 * (float)i, 40 * coir_sin(phase + 9 * (float)i) * coir_sin(1.8F * (float)i)};
    }
    coir_shape_clear(wave);
    coir_shape_add_line(wave, points, 100, 5, SKY);
}

static coir_node add_star(coir_node parent)
{
    coir_vec2 points[10];
    for (int i = 0; i < 10; i++) {
        float radius = i % 2 ? 45 : 100;
        points[i] = (coir_vec2){radius * coir_sin(36 * (float)i), radius * coir_cos(36 * (float)i)};
    }
    coir_node star = coir_shape_create(parent);
    coir_shape_add_polygon(star, points, 10, &(coir_shape_style){.fill = AMBER, .stroke = WHITE, .width = 4});

    coir_action spin = coir_action_create(star);
    coir_action_rotate_by(spin, 8, 360, COIR_EASE_LINEAR);
    coir_action_repeat(spin, COIR_FOREVER);
    return star;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_node scene = coir_scene_create(director);
    place(coir_gradient_create(scene, (coir_vec2){960, 540}, (coir_color){70, 50, 110, 255}, NIGHT, 20), 480, 270);
    place(add_star(scene), 190, 350);

    coir_node rings = place(coir_shape_create(scene), 480, 350);
    for (int i = 1; i <= 5; i++) {
        coir_shape_add_circle(rings, (coir_circle){{0, 0}, 20 * (float)i},
                              &(coir_shape_style){.stroke = MINT, .width = 8 / (float)(i * i)});
    }

    coir_node window = place(coir_rect_create(scene, (coir_vec2){180, 180}, SLATE), 770, 350);
    coir_node_set_clipping(window, true);
    place(add_star(window), 40, -40);

    wave = place(coir_shape_create(scene), 84, 160);
    coir_each_frame(coir_node_scope(wave), redraw_wave, NULL);
    add_help(director, scene, "Just watch. The wave is drawn again in each frame, and the square clips its star.");
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Shapes", .start = start};
}

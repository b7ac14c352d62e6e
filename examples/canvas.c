/* A canvas that keeps what is drawn on it, and its reflection through a shader. */
#include "example.h"

static coir_director *game;
static coir_node canvas;
static coir_shader ripple;

/* The canvas keeps what a node draws, so the node needs to live for only one frame. */
static bool paint(void *user, const coir_event *event)
{
    (void)user;
    coir_vec2 to = event->pointer.position, from = {to.x - event->pointer.delta.x, to.y - event->pointer.delta.y};
    coir_node stroke = coir_shape_create(canvas);
    coir_shape_add_line(stroke, (coir_vec2[]){coir_node_from_world(canvas, from), coir_node_from_world(canvas, to)}, 2, 8,
                        AMBER);
    return true;
}

static bool drop_strokes(void *user, const coir_event *event)
{
    (void)user, (void)event;
    return coir_node_destroy_children(canvas);
}

static bool wipe(void *user, const coir_event *event)
{
    (void)user, (void)event;
    return coir_canvas_clear(canvas);
}

static void flow(void *user, float dt)
{
    (void)user, (void)dt;
    coir_shader_set_floats(ripple, "time", &(float){(float)coir_director_time(game)}, 1);
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game = director;
    coir_node scene = coir_scene_create(director);
    canvas = place(coir_canvas_create(scene, &(coir_canvas_desc){.size = {960, 290}, .background = SLATE, .keep = true}),
                   480, 395);
    for (int i = -2; i <= 2; i++) {
        place(coir_sprite_create(canvas, coir_image_load(director, "ship.png")), 160 * (float)i, -90);
    }
    coir_node_on(canvas, COIR_EVENT_POINTER_DOWN, paint, NULL);
    coir_node_on(canvas, COIR_EVENT_POINTER_MOVE, paint, NULL);
    coir_node_on(canvas, COIR_EVENT_AFTER_DRAW, drop_strokes, NULL);
    coir_node_on(canvas, COIR_EVENT_KEY_DOWN, wipe, NULL);

    coir_node reflection = place(coir_sprite_create(scene, coir_sprite_image(canvas)), 480, 105);
    coir_sprite_set_flip_y(reflection, true);
    coir_node_set_color(reflection, SKY);
    ripple = coir_shader_load(director, "ripple.glsl");
    coir_node_set_shader(reflection, ripple);
    coir_each_frame(coir_node_scope(reflection), flow, NULL);

    coir_node help = add_help(director, scene, "Drag on the top half to paint.");
    add_key_button(help, "Wipe (any key)", COIR_KEY_SPACE, wipe, NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Canvas", .start = start};
}

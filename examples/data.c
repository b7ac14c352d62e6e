/* A game's own data: each file in a folder describes a place, in JSON or as a plist. Run it with --watch, and edit one. */
#include "example.h"

#define GROUND 130

static coir_director *director;
static coir_name_list files;
static coir_node backdrop;
static int shown;

static float number(coir_value object, const char *key, double fallback)
{
    return (float)coir_value_number(coir_value_find(object, key), fallback);
}

static coir_color color(coir_value object, const char *key)
{
    coir_value list = coir_value_find(object, key);
    uint8_t parts[3];
    for (int i = 0; i < 3; i++) {
        parts[i] = (uint8_t)coir_value_int(coir_value_at(list, i), 255);
    }
    return (coir_color){parts[0], parts[1], parts[2], 255};
}

/* What a file leaves out gives the fallback, so there is nothing to check. Sprite frames are found in any atlas. */
static void build(coir_value root)
{
    coir_value sky = coir_value_find(root, "sky"), sun = coir_value_find(root, "sun");
    place(coir_gradient_create(backdrop, (coir_vec2){960, 540}, color(sky, "top"), color(sky, "bottom"), 0), 480, 270);
    place(add_disc(backdrop, 52, color(sun, "color")), number(sun, "x", 480), number(sun, "y", 400));
    place(coir_rect_create(backdrop, (coir_vec2){960, GROUND}, color(root, "ground")), 480, GROUND / 2.0F);

    coir_value props = coir_value_find(root, "props");
    for (int i = 0; i < coir_value_count(props); i++) {
        coir_value prop = coir_value_at(props, i);
        coir_image frame = coir_image_find(director, coir_value_string(coir_value_find(prop, "frame"), "rock.png"));
        float scale = number(prop, "scale", 1);
        coir_node_set_scale(place(coir_sprite_create(backdrop, frame), number(prop, "x", 0), GROUND),
                            (coir_vec2){scale, scale});
    }

    coir_value robot = coir_value_find(root, "robot");
    coir_node sprite =
        place(coir_sprite_create(backdrop, coir_image_find(director, "robot 0")), number(robot, "x", 480), GROUND);
    const char *animation = coir_value_string(coir_value_find(robot, "animation"), "idle");
    coir_sprite_play(sprite, coir_animation_find(director, animation), COIR_FOREVER);

    place(add_text(backdrop, coir_value_string(coir_value_find(root, "title"), "Nowhere"), 44), 480, 460);
}

static bool show(void *scene, const coir_event *event)
{
    (void)event;
    if (backdrop.id) {
        coir_node_destroy(backdrop);
    }
    backdrop = coir_node_create(*(coir_node *)scene);
    coir_data data = coir_data_load(director, files.names[shown]);
    if (data.id) {
        build(coir_data_root(data));
    }
    place(add_text(backdrop, files.names[shown], 18), 480, 415);
    return data.id != 0;
}

static bool show_next(void *scene, const coir_event *event)
{
    if (event->type == COIR_EVENT_KEY_DOWN && event->key.code != COIR_KEY_SPACE) {
        return false;
    }
    shown = (shown + 1) % files.count;
    return show(scene, event);
}

static void free_files(void *user)
{
    (void)user;
    coir_name_list_free(&files);
}

static bool start(coir_director *given, void *user)
{
    (void)user;
    static coir_node scene;
    director = given;
    if (!coir_atlas_load(director, "props.plist").id || !coir_atlas_load(director, "robot.json").id ||
        !coir_folder_list(director, "places", &files) || files.count == 0) {
        return false;
    }
    scene = coir_scene_create(director);
    coir_node_listen(scene, &(coir_listener_desc){COIR_EVENT_ASSET_RELOADED, show, &scene, .cleanup = free_files});
    coir_node_on(scene, COIR_EVENT_POINTER_DOWN, show_next, &scene);
    coir_node_on(scene, COIR_EVENT_KEY_DOWN, show_next, &scene);
    add_help(director, scene, "Each file in the folder is one place. Click, tap or press Space for the next.");
    return show(&scene, NULL) && coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Data", .background = NIGHT, .start = start};
}

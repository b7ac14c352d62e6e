/* A game for window.sh. It loads one asset of each kind in the background, and shows them in a row. */
#include <coir/coir.h>

static void show(void *director, const char *failure)
{
    if (failure) {
        coir_director_quit(director, 1);
        return;
    }
    coir_node scene = coir_director_scene(director);
    const coir_node row[] = {
        coir_sprite_create(scene, coir_image_load(director, "image.png")),
        coir_sprite_create(scene, coir_atlas_image(coir_atlas_load(director, "atlas.json"), "frame")),
        coir_tilemap_create(scene, coir_map_load(director, "map.tmx")),
        coir_emitter_create_from(scene, coir_particles_load(director, "particles.plist")),
        coir_rect_create(scene, (coir_vec2){32, 32}, (coir_color){255, 255, 255, 255}),
    };
    coir_node_set_shader(row[4], coir_shader_load(director, "shader.glsl"));
    for (int i = 0; i < 5; i++) {
        coir_node_set_position(row[i], (coir_vec2){24 + 64 * (float)i, 24});
    }
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    static const char *const paths[] = {"image.png", "atlas.json", "map.tmx", "particles.plist", "shader.glsl"};
    return coir_load_start(director, &(coir_load_desc){.paths = paths, .count = 5, .on_done = show, .user = director}).id &&
           coir_director_push(director, coir_scene_create(director), NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Gallery", .width = 320, .height = 64, .filter = COIR_FILTER_NEAREST, .start = start};
}

/* Loading: a level that loads in the background, behind a progress bar.
 * On a desktop, run it with --watch examples/assets, and edit ship.png, ripple.glsl or coin.wav there. */
#include "example.h"

#include <stdio.h>
#include <string.h>

static const char *const files[] = {"ship.png", "glow.png", "ripple.glsl", "coin.wav"};
static const char *const music[] = {"theme.ogg"};

static coir_director *game;
static coir_load load;
static coir_node bar, notice;

static struct {
    coir_image ship, glow;
    coir_shader ripple;
    coir_sound coin, theme;
    coir_node news;
} level;

static void show_loading_screen(void);

/* ---- The level. Its files have arrived, so none of these calls waits. ---- */

static void flow(void *user, float dt)
{
    (void)user, (void)dt;
    coir_shader_set_floats(level.ripple, "time", &(float){(float)coir_director_time(game)}, 1);
}

/* The handles already have the new version. This only says so, and plays a sound that was edited. */
static bool reloaded(void *user, const coir_event *event)
{
    (void)user;
    char text[128];
    (void)snprintf(text, sizeof text, "Reloaded %s", event->asset.path);
    coir_label_set_text(level.news, text);
    if (strcmp(event->asset.path, "coin.wav") == 0) {
        coir_sound_play(level.coin, NULL);
    }
    return false;
}

static bool leave(void *user, const coir_event *event)
{
    (void)user, (void)event;
    show_loading_screen();
    return true;
}

/* The level runs until the end of the frame in which it asks to leave, so its exit hook unloads its assets. */
static void unload(void *user, coir_node scene)
{
    (void)user, (void)scene;
    coir_image_unload(level.ship);
    coir_image_unload(level.glow);
    coir_shader_destroy(level.ripple);
    coir_sound_unload(level.coin);
    coir_sound_unload(level.theme);
}

static void show_level(void)
{
    level.ship = coir_image_load(game, "ship.png");
    level.glow = coir_image_load(game, "glow.png");
    level.ripple = coir_shader_load(game, "ripple.glsl");
    level.coin = coir_sound_load(game, "coin.wav");
    level.theme = coir_music_load(game, "theme.ogg");

    coir_node scene = coir_scene_create(game);
    coir_node glow = place(coir_sprite_create(scene, level.glow), 480, 290);
    coir_node_set_size(glow, (coir_vec2){420, 420});
    coir_node_set_color(glow, SKY);

    coir_node ship = place(coir_sprite_create(scene, level.ship), 480, 290);
    coir_node_set_scale(ship, (coir_vec2){2, 2});
    coir_node_set_shader(ship, level.ripple);
    coir_each_frame(coir_node_scope(ship), flow, NULL);

    coir_sound_play(level.coin, NULL);
    coir_sound_play(level.theme, NULL);
    level.news = place(coir_label_create(scene, "", NULL), 480, 500);
    coir_node_on(scene, COIR_EVENT_ASSET_RELOADED, reloaded, NULL);
    coir_node_on(scene, COIR_EVENT_KEY_DOWN, leave, NULL);
    coir_node_on(scene, COIR_EVENT_POINTER_DOWN, leave, NULL);
    coir_node_set_hooks(scene, NULL, unload);
    add_help(game, scene, "Click, tap or press a key to load the level again.");
    coir_director_replace(game, scene, NULL);
}

/* ---- The loading screen ---- */

static void progressed(void *user, float progress)
{
    (void)user;
    coir_progress_set_value(bar, progress);
}

static void loaded(void *user, const char *failure)
{
    (void)user;
    if (failure) {
        coir_label_set_text(notice, failure);
    } else {
        show_level();
    }
}

static bool cancel_or_retry(void *user, const coir_event *event)
{
    (void)user, (void)event;
    if (coir_load_cancel(load)) {
        coir_label_set_text(notice, "Cancelled");
    } else {
        show_loading_screen();
    }
    return true;
}

static void show_loading_screen(void)
{
    coir_load_cancel(load); /* two presses may come in one frame */
    coir_node scene = coir_scene_create(game);
    bar = place(coir_progress_create(scene, &(coir_progress_desc){.size = {480, 16}}), 480, 250);
    notice = place(coir_label_create(scene, "Loading", &(coir_text_style){.size = 24, .width = 860}), 480, 330);
    coir_node_on(scene, COIR_EVENT_KEY_DOWN, cancel_or_retry, NULL);
    coir_node_on(scene, COIR_EVENT_POINTER_DOWN, cancel_or_retry, NULL);
    add_help(game, scene, "Click, tap or press a key to cancel, and again to start again.");
    coir_director_replace(game, scene, NULL);

    load = coir_load_start(game, &(coir_load_desc){.paths = files,
                                                   .count = sizeof files / sizeof *files,
                                                   .music = music,
                                                   .music_count = 1,
                                                   .on_progress = progressed,
                                                   .on_done = loaded});
}

/* A folder or a zip on the command line is searched first, as a mod would be. */
static bool start(coir_director *director, void *mod)
{
    game = director;
    if (mod && !coir_director_add_search_path(director, mod, 1)) {
        return false;
    }
    show_loading_screen();
    return load.id != 0;
}

coir_app_desc coir_main(int argc, char **argv)
{
    return (coir_app_desc){.title = "Loading", .background = NIGHT, .start = start, .user = argc > 1 ? argv[1] : NULL};
}

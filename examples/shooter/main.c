/* Tradewind, a complete game: a vertical shooter with menus, music, settings and a boss.
 * This file has the entry point, and the loading screen. */
#include "app.h"

app_state app;

static const char *const files[] = {
    "sprites.json", "islands.tmx", "spark.png", "puff.png",   "click.wav",   "shot.wav", "hit.wav",
    "volley.wav",   "coin.wav",    "pop.ogg",   "boom.ogg",   "hurt.ogg",    "gift.ogg", "lull.ogg",
    "win.ogg",      "alarm.ogg",   "lose.ogg",  "rocket.ogg", "thunder.ogg", "beam.ogg", "vignette.png",
};
static const char *const tunes[] = {"title.ogg", "flight.ogg", "boss.ogg"};

static void show_progress(void *user, float progress)
{
    (void)user;
    coir_progress_set_value(coir_node_find(coir_director_scene(app.director), "progress"), progress);
}

/* From here on, loading any of the files only looks it up. Coir has already logged a failure. */
static void finish_loading(void *user, const char *failure)
{
    (void)user;
    if (failure) {
        coir_director_quit(app.director, 1);
        return;
    }
    app.art = coir_atlas_load(app.director, "sprites.json");
    app.map = coir_map_load(app.director, "islands.tmx");
    coir_director_replace(app.director, title_create(), &(coir_transition_desc){.kind = COIR_TRANSITION_CROSS_FADE});
}

static coir_node create_loading_screen(void)
{
    coir_node scene = named(coir_scene_create(app.director), "loading");
    coir_node column = place(coir_column_create(scene, &(coir_layout_desc){.spacing = 16}), WIDTH / 2, HEIGHT / 2);
    add_text(column, "Tradewind", 56, GOLD);
    add_text(column, "Warming up the engine", SMALL_TEXT, CREAM);
    named(coir_progress_create(column, &(coir_progress_desc){.size = {280, 12}}), "progress");
    return scene;
}

/* The player has the game open twice, and may have changed the settings in the other window. */
static bool follow_other_copy(void *user, const coir_event *event)
{
    (void)user, (void)event;
    settings_apply();
    return false;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_director_add_search_path(director, "shooter", 1);
    app = (app_state){
        .director = director, .store = coir_director_store(director), .font = coir_font_load(director, "letters.ttf")};
    coir_director_set_theme(
        director,
        &(coir_theme){.font = app.font, .text_size = 24, .text = CREAM, .well = INK, .accent = CORAL, .focus = GOLD});
    settings_apply();
    settings_restore_fullscreen();
    coir_director_on(director, COIR_EVENT_SAVE_CHANGED, follow_other_copy, NULL);
    notice_listen();

    coir_load_desc load = {.paths = files,
                           .count = COUNT(files),
                           .music = tunes,
                           .music_count = COUNT(tunes),
                           .on_progress = show_progress,
                           .on_done = finish_loading};
    return app.font.id && controls_add() && coir_director_push(director, create_loading_screen(), NULL) &&
           coir_load_start(director, &load).id;
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Tradewind",
                           .id = "org.coir.tradewind",
                           .width = (int)WIDTH,
                           .height = (int)HEIGHT,
                           .background = {19, 95, 138, 255},
                           .resizable = true,
                           .record_crashes = true,
                           .start = start};
}

/* Menus: a title screen, a settings page and a pause menu around a small game, with music and effects.
 * All of it works by mouse, by touch, by keyboard and by gamepad, and the settings are there on the next run. */
#include "example.h"

#include <math.h>
#include <stdio.h>

enum {
    WIDTH = 960,
    HEIGHT = 540,
};

static const coir_color gold = {255, 214, 92, 255}, dim = {150, 160, 192, 255}, night = {10, 11, 26, 255};

static struct {
    coir_director *director;
    coir_store store;
    coir_image ship, glow;
    coir_sound click, coin;
    coir_voice music;
} app;

/* ---- Pieces that every screen uses ---- */

static coir_node named(coir_node node, const char *name)
{
    coir_node_set_name(node, name);
    return node;
}

static coir_node add_label(coir_node parent, const char *text, float size, coir_color color)
{
    return coir_label_create(parent, text, &(coir_text_style){.size = size, .color = color});
}

static coir_node add_glow(coir_node parent, float size, coir_color color)
{
    coir_node glow = coir_sprite_create(parent, app.glow);
    coir_node_set_size(glow, (coir_vec2){size, size});
    coir_node_set_color(glow, color);
    coir_node_set_blend(glow, COIR_BLEND_ADD);
    return glow;
}

static float random_between(float low, float high)
{
    return coir_random_float(coir_director_random(app.director), low, high);
}

/* Each star falls to the bottom once from where it starts, and then from the top for ever. */
static void add_sky(coir_node parent)
{
    place(coir_gradient_create(parent, (coir_vec2){WIDTH, HEIGHT}, night, (coir_color){40, 30, 78, 255}, 0), 480, 270);
    for (int i = 0; i < 90; i++) {
        float size = random_between(4, 11), speed = size * size * 0.4F;
        float x = random_between(0, WIDTH), y = random_between(0, HEIGHT);
        coir_action fall = coir_action_create(place(add_glow(parent, size, (coir_color){200, 215, 255, 150}), x, y));
        coir_action_move_to(fall, (y + 10) / speed, (coir_vec2){x, -10}, COIR_EASE_LINEAR);
        coir_action_begin(fall);
        coir_action_move_to(fall, 0, (coir_vec2){x, HEIGHT + 10}, COIR_EASE_LINEAR);
        coir_action_move_to(fall, (HEIGHT + 20) / speed, (coir_vec2){x, -10}, COIR_EASE_LINEAR);
        coir_action_end(fall);
        coir_action_repeat(fall, COIR_FOREVER);
    }
}

typedef struct choice {
    const char *text;
    void (*take)(void);
} choice;

static void choose(void *user, coir_node button)
{
    (void)button;
    coir_sound_play(app.click, NULL);
    ((const choice *)user)->take();
}

static coir_node add_button(coir_node parent, const choice *what)
{
    coir_button_desc desc = {.text = what->text, .on_click = choose, .user = (void *)what};
    return named(coir_button_create(parent, &desc), what->text);
}

/* The first choice stands out, and starts with the focus. */
static void add_choices(coir_node column, const choice *choices, int count)
{
    coir_node first = add_button(column, &choices[0]);
    coir_ui_set_theme(first, &(coir_theme){.surface = {38, 112, 204, 255}});
    coir_ui_set_focus(first);
    for (int i = 1; i < count; i++) {
        add_button(column, &choices[i]);
    }
}

/* Controls have no use for Escape or a pad's east and start buttons, so those reach the game. */
static bool choose_on_escape(void *user, const coir_event *event)
{
    bool escape = event->type == COIR_EVENT_KEY_DOWN
                      ? event->key.code == COIR_KEY_ESCAPE || event->key.code == COIR_KEY_BACK
                      : event->gamepad.button == COIR_GAMEPAD_EAST || event->gamepad.button == COIR_GAMEPAD_START;
    if (escape) {
        choose(user, event->node);
    }
    return escape;
}

static void on_escape(coir_node node, const choice *what)
{
    coir_node_on(node, COIR_EVENT_KEY_DOWN, choose_on_escape, (void *)what);
    coir_node_on(node, COIR_EVENT_GAMEPAD_DOWN, choose_on_escape, (void *)what);
}

/* ---- Settings ---- */

typedef struct volume {
    const char *name;
    coir_sound_group group;
    double initial;
} volume;

static const volume volumes[] = {{"Music", COIR_SOUND_MUSIC, 60}, {"Effects", COIR_SOUND_EFFECTS, 80}};

static float saved_percent(const volume *which)
{
    return fminf(fmaxf((float)coir_store_number(app.store, which->name, which->initial), 0), 100);
}

/* Squaring makes equal steps of a slider sound about equal. */
static void apply_settings(void)
{
    for (int i = 0; i < 2; i++) {
        float share = saved_percent(&volumes[i]) / 100;
        coir_director_set_volume(app.director, volumes[i].group, share * share);
    }
    coir_director_set_fullscreen(app.director, coir_store_bool(app.store, "Full screen", false));
}

static void show_percent(coir_node slider)
{
    char text[16];
    snprintf(text, sizeof text, "%.0f", (double)coir_slider_value(slider));
    coir_label_set_text(coir_node_first_child(coir_node_next_sibling(slider)), text);
}

static void change_volume(void *user, coir_node slider)
{
    const volume *which = user;
    coir_store_set_number(app.store, which->name, coir_slider_value(slider));
    apply_settings();
    show_percent(slider);
    if (which->group == COIR_SOUND_EFFECTS) {
        coir_sound_play(app.click, NULL);
    }
}

static void change_screen(void *user, coir_node toggle)
{
    (void)user;
    coir_sound_play(app.click, NULL);
    coir_store_set_bool(app.store, "Full screen", coir_toggle_value(toggle));
    apply_settings();
}

static void change_pilot(void *user, coir_node field)
{
    (void)user;
    coir_store_set_string(app.store, "Pilot", coir_field_text(field));
}

static void leave_pilot(void *user, coir_node field)
{
    (void)user, (void)field;
    coir_ui_set_focus(coir_node_find(coir_director_scene(app.director), "Back"));
}

/* A row of fixed width keeps text to one side of it, so that the controls line up. */
static void add_cell(coir_node row, const char *text, float width, coir_layout_align side)
{
    add_label(coir_row_create(row, &(coir_layout_desc){.size = {width, 0}, .justify = side}), text, 20, (coir_color){0});
}

static coir_node add_setting(coir_node page, const char *name)
{
    coir_node row = coir_row_create(page, &(coir_layout_desc){.justify = COIR_LAYOUT_FILL});
    add_cell(row, name, 120, COIR_LAYOUT_START);
    return row;
}

static coir_node add_volume(coir_node page, const volume *which)
{
    coir_node row = add_setting(page, which->name);
    coir_slider_desc desc = {.size = {250, 0},
                             .max = 100,
                             .step = 5,
                             .value = saved_percent(which),
                             .on_change = change_volume,
                             .user = (void *)which};
    coir_node slider = named(coir_slider_create(row, &desc), which->name);
    add_cell(row, "", 56, COIR_LAYOUT_END);
    show_percent(slider);
    return slider;
}

static void close_settings(void)
{
    coir_director_pop(app.director, &(coir_transition_desc){.kind = COIR_TRANSITION_SLIDE_RIGHT, .seconds = 0.3});
}

/* It is on the UI clock because the pause menu opens it too, with the game's clock stopped. */
static void open_settings(void)
{
    static const choice back = {"Back", close_settings};
    coir_node scene = named(coir_scene_create(app.director), "settings");
    coir_node layer = coir_layer_create(scene, COIR_CLOCK_UI);
    add_sky(layer);
    on_escape(layer, &back);

    coir_layout_desc layout = {.spacing = 16, .padding = 32, .align = COIR_LAYOUT_FILL, .panel = true};
    coir_node page = place(coir_column_create(layer, &layout), 480, 270);
    add_label(page, "Settings", 34, gold);
    coir_ui_set_focus(add_volume(page, &volumes[0]));
    add_volume(page, &volumes[1]);

    coir_toggle_desc screen = {
        .text = "Full screen", .value = coir_director_fullscreen(app.director), .on_change = change_screen};
    named(coir_toggle_create(page, &screen), screen.text);

    coir_field_desc pilot = {.text = coir_store_string(app.store, "Pilot", ""),
                             .placeholder = "Your name",
                             .size = {306, 0},
                             .max_length = 20,
                             .on_change = change_pilot,
                             .on_submit = leave_pilot};
    named(coir_field_create(add_setting(page, "Pilot"), &pilot), "Pilot");

    /* An empty node makes a wider gap. */
    coir_node_create(page);
    add_button(page, &back);
    coir_director_push(app.director, scene, &(coir_transition_desc){.kind = COIR_TRANSITION_SLIDE_LEFT, .seconds = 0.3});
}

/* ---- The game, and its pause menu ---- */

static struct {
    coir_node world, ship, coins, score_text, level_bar, pause_menu;
    int score;
} game;

static void resume(void)
{
    coir_node_destroy(game.pause_menu);
    coir_director_set_paused(app.director, false);
    coir_voice_fade_to(app.music, 0.4, 1);
}

static void back_to_title(void)
{
    coir_voice_fade_to(app.music, 0.4, 1);
    coir_director_pop(app.director, &(coir_transition_desc){.color = night});
}

/* A modal layer takes the focus and all pointer input, and its clock ignores the pause. */
static void pause_game(void)
{
    static const choice choices[] = {{"Resume", resume}, {"Settings", open_settings}, {"Quit to title", back_to_title}};
    coir_director_set_paused(app.director, true);
    coir_voice_fade_to(app.music, 0.4, 0.4F);

    game.pause_menu = coir_layer_create(coir_node_parent(game.world), COIR_CLOCK_UI);
    coir_ui_set_modal(game.pause_menu, true);
    on_escape(game.pause_menu, &choices[0]);
    place(coir_rect_create(game.pause_menu, (coir_vec2){WIDTH, HEIGHT}, (coir_color){6, 7, 18, 150}), 480, 270);

    coir_layout_desc layout = {.size = {320, 0}, .spacing = 16, .padding = 32, .align = COIR_LAYOUT_FILL, .panel = true};
    coir_node menu = place(coir_column_create(game.pause_menu, &layout), 480, 270);
    add_label(menu, "Paused", 34, gold);
    add_choices(menu, choices, 3);

    coir_node_set_scale(menu, (coir_vec2){0.85F, 0.85F});
    coir_action_scale_to(coir_action_create(menu), 0.25, (coir_vec2){1, 1}, COIR_EASE_OUT_BACK);
}

static void show_score(void)
{
    char text[64];
    snprintf(text, sizeof text, "Level %d    ★ %d", 1 + game.score / 10, game.score);
    coir_label_set_text(game.score_text, text);
    coir_progress_set_value(game.level_bar, (float)(game.score % 10) / 10);
}

static void drop_coin(void *user, float dt)
{
    (void)user, (void)dt;
    coir_node coin = place(coir_node_create(game.coins), random_between(40, WIDTH - 40), HEIGHT + 30);
    add_glow(coin, 70, (coir_color){255, 170, 40, 170});
    add_label(coin, "★", 32, gold);

    int level = game.score / 10;
    double seconds = 4 / (1 + 0.2 * level);
    coir_action fall = coir_action_create(coin);
    coir_action_move_by(fall, seconds, (coir_vec2){0, -HEIGHT - 60}, COIR_EASE_LINEAR);
    coir_action_with(fall);
    coir_action_rotate_by(fall, seconds, random_between(-360, 360), COIR_EASE_LINEAR);
    coir_action_destroy_node(fall);
}

static void collect_coins(coir_vec2 ship)
{
    for (coir_node coin = coir_node_first_child(game.coins), next; coin.id; coin = next) {
        next = coir_node_next_sibling(coin);
        if (coir_circle_contains((coir_circle){ship, 46}, coir_node_position(coin))) {
            coir_voice_desc ring = {.pitch = 1 + (float)(game.score % 10) / 20, .pan = ship.x / WIDTH - 0.5F};
            coir_sound_play(app.coin, &ring);
            coir_node_destroy(coin);
            game.score++;
            show_score();
        }
    }
    if (game.score > coir_store_int(app.store, "Best", 0)) {
        coir_store_set_int(app.store, "Best", game.score);
    }
}

/* From -1 for hard left to 1 for hard right. */
static float steering(float x)
{
    const coir_director *director = app.director;
    if (coir_pointer_down(director, COIR_BUTTON_LEFT)) {
        return fminf(fmaxf((coir_pointer_position(director).x - x) / 40, -1), 1);
    }
    bool left = coir_key_down(director, COIR_KEY_LEFT) || coir_gamepad_down(director, 0, COIR_GAMEPAD_LEFT);
    bool right = coir_key_down(director, COIR_KEY_RIGHT) || coir_gamepad_down(director, 0, COIR_GAMEPAD_RIGHT);
    return left || right ? (float)(right - left) : coir_gamepad_axis(director, 0, COIR_AXIS_LEFT_X);
}

static void fly(void *user, float dt)
{
    (void)user;
    coir_vec2 at = coir_node_position(game.ship);
    float turn = steering(at.x);
    at.x = fminf(fmaxf(at.x + turn * 520 * dt, 40), WIDTH - 40);
    coir_node_set_position(game.ship, at);
    coir_node_set_rotation(game.ship, turn * 14);
    collect_coins(at);
}

static coir_node add_ship(coir_node parent)
{
    coir_node ship = coir_sprite_create(parent, app.ship);
    coir_node_set_scale(ship, (coir_vec2){0.8F, 0.8F});
    coir_node_set_z(place(add_glow(ship, 64, (coir_color){90, 170, 255, 255}), 0, -coir_node_size(ship).y / 2), -1);
    return ship;
}

static void add_status(const choice *pause)
{
    coir_node bar = coir_row_create(
        game.world,
        &(coir_layout_desc){.size = {WIDTH, 0}, .padding = 18, .align = COIR_LAYOUT_START, .justify = COIR_LAYOUT_FILL});
    coir_node_set_anchor(place(bar, 0, HEIGHT), (coir_vec2){0, 1});

    coir_node score = coir_column_create(bar, &(coir_layout_desc){.spacing = 6, .align = COIR_LAYOUT_START});
    game.score_text = add_label(score, "", 20, gold);
    game.level_bar = coir_progress_create(score, &(coir_progress_desc){.size = {170, 10}});
    add_label(score, coir_store_string(app.store, "Pilot", ""), 15, dim);
    show_score();

    /* If it could take the focus, the arrows would go to it and not to the ship. */
    coir_ui_set_focusable(add_button(bar, pause), false);
}

static void play(void)
{
    static const choice pause = {"Pause", pause_game};
    coir_node scene = named(coir_scene_create(app.director), "game");
    game.score = 0;
    game.world = coir_node_create(scene);
    add_sky(game.world);
    game.coins = coir_node_create(game.world);
    game.ship = named(place(add_ship(game.world), 480, 80), "ship");
    add_status(&pause);

    on_escape(game.world, &pause);
    coir_each_frame(coir_node_scope(game.world), fly, NULL);
    coir_every(coir_node_scope(game.world), 0.6, drop_coin, NULL);
    coir_director_set_paused(app.director, false);
    coir_director_push(app.director, scene, &(coir_transition_desc){.color = night});
}

/* ---- The title screen ---- */

static void quit(void)
{
    coir_director_quit(app.director, 0);
}

static void show_best(void *user, coir_node label)
{
    (void)user;
    char text[64];
    snprintf(text, sizeof text, "Best so far: ★ %lld", (long long)coir_store_int(app.store, "Best", 0));
    coir_label_set_text(label, text);
}

static coir_node create_title(void)
{
    static const choice choices[] = {{"Play", play}, {"Settings", open_settings}, {"Quit", quit}};
    coir_node scene = named(coir_scene_create(app.director), "title");
    coir_node layer = coir_layer_create(scene, COIR_CLOCK_UI);
    add_sky(layer);

    coir_action bob = coir_action_create(place(add_ship(layer), 480, 468));
    coir_action_move_by(bob, 1.4, (coir_vec2){0, 12}, COIR_EASE_IN_OUT_SINE);
    coir_action_move_by(bob, 1.4, (coir_vec2){0, -12}, COIR_EASE_IN_OUT_SINE);
    coir_action_repeat(bob, COIR_FOREVER);

    coir_text_style heading = {.size = 68, .color = gold, .shadow_offset = {0, -4}, .shadow_color = {150, 70, 20, 255}};
    place(coir_label_create(layer, "Stardust", &heading), 480, 372);
    coir_node_set_hooks(place(add_label(layer, "", 18, dim), 480, 314), show_best, NULL);

    coir_layout_desc layout = {.size = {256, 0}, .spacing = 16, .align = COIR_LAYOUT_FILL};
    add_choices(place(coir_column_create(layer, &layout), 480, 188), choices, 3);
    add_help(app.director, scene,
             "Play, and hold a finger or the mouse's button to steer. The arrow keys and a gamepad work too.");
    return scene;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    app.director = director;
    app.store = coir_director_store(director);
    app.ship = coir_image_load(director, "ship.png");
    app.glow = coir_image_load(director, "glow.png");
    app.click = coir_sound_load(director, "click.wav");
    app.coin = coir_sound_load(director, "coin.wav");
    coir_sound theme = coir_music_load(director, "theme.ogg");
    if (!app.ship.id || !app.glow.id || !app.click.id || !app.coin.id || !theme.id) {
        return false;
    }

    apply_settings();
    app.music = coir_sound_play(theme, &(coir_voice_desc){.loop = true, .fade_in = 1});
    return coir_director_push(director, create_title(), NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){
        .title = "Stardust", .id = "org.coir.menus", .width = WIDTH, .height = HEIGHT, .resizable = true, .start = start};
}

/* The game of the recordings in this folder, which every later release must replay. Neither it nor
 * they may ever change what they do. It hears everything, and shows it in nodes or in its own state. */
#include <coir/coir.h>

#include <stdio.h>
#include <string.h>

static coir_director *game;
static coir_node scene, world, hero, caption, ground;
static coir_sound tone;
static coir_map map;
static int clicks;

/* In the same byte order on every machine. */
static void note_all(const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint8_t bytes[8];
        for (int at = 0; at < 8; at++) {
            bytes[at] = (uint8_t)((uint64_t)(int64_t)(values[i] * 65536) >> 8 * at);
        }
        coir_replay_add_state(game, bytes, sizeof bytes);
    }
}

#define NOTE(...) note_all((const double[]){__VA_ARGS__}, sizeof(const double[]){__VA_ARGS__} / sizeof(double))

static coir_node place(coir_node node, float x, float y)
{
    coir_node_set_position(node, (coir_vec2){x, y});
    return node;
}

/* ---- What it does ---- */

static void tone_ended(void *user)
{
    (void)user;
    coir_node_set_skew(hero, (coir_vec2){coir_random_float(coir_director_random(game), -20, 20), 0});
}

static void loaded(void *user, const char *failure)
{
    (void)user;
    NOTE(failure != NULL, (double)coir_director_frame_count(game));
    tone = coir_sound_load(game, "tone.wav");
    map = coir_map_load(game, "level.tmx");
    coir_node level = coir_tilemap_create(world, map);
    coir_node_set_scale(level, (coir_vec2){8, 8});
    coir_node_set_z(level, -5);
    ground = coir_node_find(level, "ground");

    coir_atlas atlas = coir_atlas_load(game, "frames.json");
    coir_action pulse = coir_action_create(coir_sprite_create(hero, coir_atlas_image(atlas, "small")));
    coir_action_animate(pulse, coir_atlas_animation(atlas, "pulse"));
    coir_action_repeat(pulse, COIR_FOREVER);
}

static void clicked(void *user, coir_node button)
{
    (void)user, (void)button;
    char text[32];
    snprintf(text, sizeof text, "%d clicks", ++clicks);
    coir_label_set_text(caption, text);
    coir_store_set_int(coir_director_store(game), "visits", clicks);
}

static void slid(void *user, coir_node slider)
{
    (void)user;
    coir_camera_set_zoom(world, coir_slider_value(slider) < 0.5F ? 1 : 1.5F);
}

static void add_spark(coir_vec2 position)
{
    coir_random *random = coir_director_random(game);
    coir_node spark = coir_rect_create(world, (coir_vec2){8, 6}, (coir_color){255, 200, 60, 255});
    coir_node_set_position(spark, position);
    coir_node_set_z(spark, coir_random_int(random, -3, 3));
    coir_action life = coir_action_create(spark);
    coir_action_rotate_by(life, 0.7, 200, (coir_ease)coir_random_int(random, 0, 30));
    coir_action_with(life);
    coir_action_fade_to(life, 0.7, 0.2F, COIR_EASE_IN_OUT_SINE);
    coir_action_with(life);
    coir_action_jump_by(life, 0.5, (coir_vec2){coir_cos(position.x) * 40, coir_sin(position.y) * 40}, 30, 2);
    coir_action_spline_by(life, 0.3, (coir_vec2[]){{10, 5}, {-4, 20}, {7, 7}}, 3, COIR_EASE_OUT_QUAD);
    coir_action_with(life);
    coir_action_tint_to(life, 0.3, (coir_color){20, 90, 255, 255}, COIR_EASE_LINEAR);
    coir_action_destroy_node(life);
    coir_emitter_create(spark, &(coir_emitter_desc){.burst = 5, .life = {0.4F, 0.1F}, .speed = {60, 20}});
}

static void dig(coir_vec2 position)
{
    coir_vec2 point = coir_node_from_world(ground, position);
    coir_cell cell = coir_map_cell_at(map, point);
    NOTE(cell.x, cell.y, coir_tilemap_shapes(ground, (coir_rect){point.x, point.y, 9, 9}, NULL, 0));
    if (coir_tilemap_tile(ground, cell).id == 1) {
        coir_tilemap_set_tile(ground, cell, (coir_tile){.id = 2, .flip_x = true});
    }
}

static void come_back(void *user, float dt)
{
    (void)user, (void)dt;
    coir_director_pop(game, &(coir_transition_desc){COIR_TRANSITION_CROSS_FADE, .seconds = 0.2});
}

static void visit_another_scene(void)
{
    coir_node other = coir_scene_create(game), menu = coir_layer_create(other, COIR_CLOCK_UI);
    place(coir_label_create(menu, "Back soon", NULL), 200, 150);
    coir_after(coir_node_scope(menu), 0.25, come_back, NULL);
    coir_director_push(game, other, &(coir_transition_desc){COIR_TRANSITION_SLIDE_UP, .seconds = 0.2});
}

static void react_to_key(coir_key key)
{
    if (key == COIR_KEY_TAB) {
        coir_director_set_stopped(game, true);
    } else if (key == COIR_KEY_UP) {
        coir_director_set_paused(game, !coir_director_paused(game));
    } else if (key == COIR_KEY_DOWN) {
        coir_director_set_time_scale(game, coir_director_time_scale(game) == 1 ? 0.5 : 1);
    } else if (key == COIR_KEY_SPACE && tone.id) {
        coir_sound_play(tone, &(coir_voice_desc){.on_end = tone_ended});
    } else if (key == COIR_KEY_LEFT) {
        coir_director_send(game, &(coir_event){COIR_EVENT_KEY_DOWN, .key = {COIR_KEY_SPACE, ' ', 0}});
    } else if (key == COIR_KEY_RIGHT) {
        coir_node_set_visible(hero, !coir_node_visible(hero));
    } else if (key == COIR_KEY_BACKSPACE && coir_node_running(scene)) {
        visit_another_scene();
    }
}

/* ---- What it hears. `name` is the type's, whose number may change between releases. ---- */

static bool hear(void *name, const coir_event *event)
{
    coir_replay_add_state(game, name, strlen(name));
    if (strstr(name, "POINTER")) {
        coir_pointer_event pointer = event->pointer;
        NOTE(pointer.id, pointer.button, pointer.position.x, pointer.position.y, pointer.wheel.x, pointer.wheel.y);
        coir_director_set_stopped(game, false);
    } else if (strstr(name, "KEY")) {
        NOTE(event->key.code, event->key.character, event->key.modifiers);
        react_to_key(event->type == COIR_EVENT_KEY_DOWN ? event->key.code : COIR_KEY_A);
    } else if (strstr(name, "TEXT")) {
        NOTE(event->text.cursor, event->text.selected);
        coir_label_set_text(caption, event->text.utf8);
    } else if (strstr(name, "GAMEPAD")) {
        NOTE(event->gamepad.index, event->gamepad.button, event->gamepad.axis, event->gamepad.value);
    }

    if (event->type == COIR_EVENT_POINTER_DOWN && ground.id) {
        add_spark(event->pointer.position);
        dig(event->pointer.position);
        coir_node_set_position(hero, event->pointer.position);
    }
    return false;
}

static void look_around(void *user, float dt)
{
    (void)user, (void)dt;
    coir_rect safe = coir_director_view(game).safe;
    coir_date date = coir_director_date(game);
    NOTE(safe.x, safe.y, safe.width, safe.height, (double)date.seconds, date.hour, coir_director_fullscreen(game));
    NOTE((double)coir_store_int(coir_director_store(game), "visits", 0));
    coir_text_input_start(game, safe);
}

static void listen_to_all(void)
{
    static struct {
        coir_event_type type;
        char name[24];
    } types[] = {
#define TYPE(name) {COIR_EVENT_##name, #name}
        TYPE(POINTER_DOWN),         TYPE(POINTER_MOVE), TYPE(POINTER_UP), TYPE(POINTER_CANCEL), TYPE(POINTER_HOVER),
        TYPE(POINTER_WHEEL),        TYPE(KEY_DOWN),     TYPE(KEY_REPEAT), TYPE(KEY_UP),         TYPE(TEXT),
        TYPE(TEXT_COMPOSITION),     TYPE(GAMEPAD_DOWN), TYPE(GAMEPAD_UP), TYPE(GAMEPAD_AXIS),   TYPE(GAMEPAD_CONNECTED),
        TYPE(GAMEPAD_DISCONNECTED), TYPE(INACTIVE),     TYPE(ACTIVE),     TYPE(BACKGROUND),     TYPE(FOREGROUND),
        TYPE(LOW_MEMORY),           TYPE(TERMINATE),    TYPE(RESIZE),     TYPE(DATE),           TYPE(GRAPHICS_RESET),
    };
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        coir_director_listen(game, &(coir_listener_desc){types[i].type, hear, types[i].name, .priority = -2000});
    }
}

/* Every size is given, so that the font and the theme have no say. */
static void add_controls(void)
{
    coir_node column = place(coir_column_create(scene, &(coir_layout_desc){.spacing = 6, .padding = 3}), 200, 150);
    coir_button_create(column, &(coir_button_desc){.text = "Go", .size = {120, 60}, .on_click = clicked});
    coir_slider_create(column, &(coir_slider_desc){.size = {120, 40}, .step = 1, .on_change = slid});
}

static bool start(coir_director *director, void *argument)
{
    game = director;
    coir_replay_add_state(game, argument, strlen(argument));

    scene = coir_scene_create(game);
    world = coir_layer_create(scene, COIR_CLOCK_OWN);
    coir_scheduler_set_time_scale(coir_node_scheduler(world), 0.9);
    hero = coir_rect_create(world, (coir_vec2){30, 30}, (coir_color){80, 170, 250, 255});
    coir_camera_set(world, &(coir_camera_desc){.follow = hero, .lag = 0.2F, .snap = true});
    caption = place(coir_label_create(scene, "Kept", NULL), 200, 270);
    add_controls();

    listen_to_all();
    coir_every(coir_node_scope(scene), 0.3, look_around, NULL);
    const char *const paths[] = {"tone.wav", "level.tmx", "frames.json"};
    coir_load_start(game, &(coir_load_desc){.paths = paths, .count = 3, .on_done = loaded});
    return coir_director_push(game, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    static char none[] = "";
    return (coir_app_desc){.title = "Kept",
                           .id = "coir.test.kept",
                           .width = 400,
                           .height = 300,
                           .start = start,
                           .user = argc > 1 ? argv[1] : none};
}

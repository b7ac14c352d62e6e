/* Bindings: one set of names for the keyboard, the mouse, a gamepad and a touch screen, which the player can rebind. */
#include "example.h"

enum {
    ROWS = 6, /* the first bindings, which are on the panel */
    KEY_SLOT = 0,
    PAD_SLOT = 1,
};

static const coir_binding_desc bindings[] = {
    {"Up", .sources = {COIR_KEY_W, COIR_SOURCE_LEFT_STICK_UP}},
    {"Left", .sources = {COIR_KEY_A, COIR_SOURCE_LEFT_STICK_LEFT}},
    {"Down", .sources = {COIR_KEY_S, COIR_SOURCE_LEFT_STICK_DOWN}},
    {"Right", .sources = {COIR_KEY_D, COIR_SOURCE_LEFT_STICK_RIGHT}},
    {"Fire", .sources = {COIR_KEY_SPACE, COIR_SOURCE_PAD_SOUTH}},
    {"Boost", .sources = {COIR_KEY_LEFT_SHIFT, COIR_SOURCE_RIGHT_TRIGGER}},
    {"Fly", .left = "Left", .right = "Right", .down = "Down", .up = "Up"},
    {"Menu", .sources = {COIR_KEY_ESCAPE, COIR_SOURCE_PAD_START}, .group = 1},
};

typedef struct cell {
    const char *name;
    int slot;
    bool waiting;
} cell;

static struct {
    coir_director *director;
    coir_task rebind;
    coir_node sky, ship, flame, panel;
    coir_vec2 velocity;
    cell cells[ROWS][2];
} game;

/* ---- Playing. None of this names a key or a button. ---- */

static void fire(coir_vec2 from, coir_vec2 way)
{
    coir_node bolt = coir_sprite_create(game.sky, coir_image_load(game.director, "glow.png"));
    coir_node_set_size(place(bolt, from.x + 30 * way.x, from.y + 30 * way.y), (coir_vec2){22, 70});
    coir_node_set_rotation(bolt, coir_node_rotation(game.ship));
    coir_node_set_color(bolt, MINT);
    coir_action flight = coir_action_create(bolt);
    coir_action_move_by(flight, 1, coir_vec2_scale(way, 1100), COIR_EASE_LINEAR);
    coir_action_destroy_node(flight);
    coir_gamepad_rumble(game.director, coir_player_gamepad(game.director, 0), 0, 0.6F, 0.08);
}

static void step(void *user, float dt)
{
    (void)user;
    coir_vec2 way = coir_binding_direction(game.director, 0, "Fly");
    float boost = coir_binding_value(game.director, 0, "Boost");
    game.velocity = coir_vec2_add(coir_vec2_scale(game.velocity, 0.96F), coir_vec2_scale(way, 12 + 16 * boost));
    coir_vec2 at = coir_vec2_add(coir_node_position(game.ship), coir_vec2_scale(game.velocity, dt));
    place(game.ship, coir_clamp(at.x, 30, 930), coir_clamp(at.y, 30, 510));
    if (coir_vec2_length(game.velocity) > 10) {
        coir_node_set_rotation(game.ship, coir_atan2(game.velocity.x, game.velocity.y));
    }
    coir_node_set_scale(game.flame, (coir_vec2){1, 0.7F + coir_vec2_length(way) * (0.5F + boost)});

    if (coir_binding_pressed(game.director, 0, "Fire")) {
        float degrees = coir_node_rotation(game.ship);
        fire(at, (coir_vec2){coir_sin(degrees), coir_cos(degrees)});
    }
}

static void add_world(coir_node scene)
{
    game.sky = coir_node_create(scene);
    place(coir_gradient_create(game.sky, (coir_vec2){960, 540}, NIGHT, (coir_color){58, 42, 92, 255}, 0), 480, 270);
    coir_random *random = coir_director_random(game.director);
    for (int i = 0; i < 90; i++) {
        coir_node star = add_disc(game.sky, coir_random_float(random, 0.6F, 1.8F), WHITE);
        float x = coir_random_float(random, 0, 960), y = coir_random_float(random, 0, 540);
        coir_node_set_opacity(place(star, x, y), coir_random_float(random, 0.2F, 0.9F));
    }
    game.ship = place(coir_node_create(scene), 480, 290);
    game.flame = place(coir_sprite_create(game.ship, coir_image_load(game.director, "glow.png")), 0, -30);
    coir_node_set_size(game.flame, (coir_vec2){44, 70});
    coir_node_set_color(game.flame, AMBER);
    coir_sprite_create(game.ship, coir_image_load(game.director, "ship.png"));
    coir_every(coir_node_scope(game.ship), 1.0 / 120, step, NULL);

    place(coir_touch_stick_create(scene, &(coir_touch_stick_desc){"Fly", .radius = 70, .area = {300, 260}}), 150, 200);
    place(coir_touch_button_create(scene, &(coir_touch_button_desc){"Fire", .radius = 52, .text = "Fire"}), 860, 230);
    place(coir_touch_button_create(scene, &(coir_touch_button_desc){"Boost", .radius = 42, .text = "Boost"}), 750, 160);
}

/* ---- Prompts ---- */

/* It follows the device that was used last, the keyboard's layout and the gamepad's make. */
static bool show_prompt(void *name, const coir_event *event)
{
    return coir_label_set_text(event->node,
                               coir_source_name(game.director, 0, coir_binding_prompt(game.director, 0, name)));
}

static void add_prompt(coir_node row, const char *name)
{
    coir_node column = coir_column_create(row, &(coir_layout_desc){.spacing = 4});
    coir_node cap = coir_row_create(column, &(coir_layout_desc){.padding = 9, .panel = true});
    coir_node_on(add_text(cap, "", 17), COIR_EVENT_BEFORE_DRAW, show_prompt, (void *)name);
    coir_node_set_color(add_text(column, name, 14), SKY);
}

/* ---- Rebinding ---- */

static bool show_source(void *user, const coir_event *event)
{
    const cell *it = user;
    const char *name = coir_source_name(game.director, 0, coir_binding_source(game.director, 0, it->name, it->slot));
    return coir_button_set_text(event->node, it->waiting ? "Press one..." : name);
}

static void stop_waiting(void *user)
{
    ((cell *)user)->waiting = false;
}

static void rebind(void *user, coir_node button)
{
    cell *it = user;
    coir_rebind_desc desc = {.name = it->name,
                             .slot = it->slot,
                             .device = it->slot == PAD_SLOT ? COIR_DEVICE_GAMEPAD : COIR_DEVICE_KEYBOARD,
                             .user = it,
                             .cleanup = stop_waiting};

    /* Two fingers can click two buttons at once, and only one rebind may wait. */
    if (!coir_task_alive(game.rebind)) {
        game.rebind = coir_rebind_start(button, &desc);
        it->waiting = game.rebind.id != 0;
    }
}

static void reset(void *user, coir_node button)
{
    (void)user, (void)button;
    coir_bindings_reset(game.director, 0);
}

static void toggle_panel(void *user, coir_node button)
{
    (void)user, (void)button;
    bool open = !coir_node_visible(game.panel);
    coir_node_set_visible(game.panel, open);
    coir_director_set_paused(game.director, open);
}

static bool on_menu(void *user, const coir_event *event)
{
    toggle_panel(user, event->node);
    return true;
}

static void add_panel(coir_node layer)
{
    game.panel =
        place(coir_column_create(layer,
                                 &(coir_layout_desc){.spacing = 6, .padding = 16, .align = COIR_LAYOUT_END, .panel = true}),
              480, 290);
    coir_ui_set_theme(game.panel, &(coir_theme){.text_size = 18});
    for (int i = 0; i < ROWS; i++) {
        coir_node row = coir_row_create(game.panel, &(coir_layout_desc){.spacing = 6});
        coir_label_create(row, bindings[i].name, &(coir_text_style){.size = 18, .color = SKY});
        for (int slot = KEY_SLOT; slot <= PAD_SLOT; slot++) {
            cell *it = &game.cells[i][slot];
            *it = (cell){.name = bindings[i].name, .slot = slot};
            coir_node button =
                coir_button_create(row, &(coir_button_desc){.size = {170, 38}, .on_click = rebind, .user = it});
            coir_node_on(button, COIR_EVENT_BEFORE_DRAW, show_source, it);
        }
    }
    coir_node last = coir_row_create(game.panel, &(coir_layout_desc){.spacing = 6});
    coir_button_create(last, &(coir_button_desc){"Reset", {170, 38}, .on_click = reset});
    coir_button_create(last, &(coir_button_desc){"Done", {170, 38}, .on_click = toggle_panel});
    coir_ui_set_modal(game.panel, true);
    coir_node_set_visible(game.panel, false);
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game.director = director;
    if (!coir_bindings_add(director, 0, bindings, sizeof bindings / sizeof *bindings) ||
        !coir_bindings_set_menu(director, &(coir_menu_desc){"Up", "Down", "Left", "Right", .accept = "Fire"})) {
        return false;
    }
    coir_node scene = coir_scene_create(director);
    add_world(scene);

    coir_node layer = coir_layer_create(scene, COIR_CLOCK_UI);
    coir_node prompts = place(coir_row_create(layer, &(coir_layout_desc){.spacing = 12}), 480, 498);
    for (int i = 0; i < ROWS; i++) {
        add_prompt(prompts, bindings[i].name);
    }
    add_prompt(prompts, "Menu");
    add_panel(layer);
    coir_node_listen(layer, &(coir_listener_desc){.type = COIR_EVENT_BINDING_DOWN, .name = "Menu", .fn = on_menu});

    coir_node help = add_help(director, scene, "Fly with the keys above, a gamepad, or the stick on the screen.");
    add_key_button(help, "Rebind", COIR_KEY_ESCAPE, on_menu, NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Bindings", .id = "org.coir.bindings", .background = NIGHT, .start = start};
}

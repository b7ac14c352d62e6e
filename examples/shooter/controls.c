/* The game's bindings, the help that names them, and the screen on which the player changes them. */
#include "app.h"

#include <math.h>
#include <stdio.h>

enum {
    KEY_SLOT = 0, /* and the one after it */
    PAD_SLOT = 2, /* and the one after it */
    ROWS = 6,     /* the first bindings, which the player can change */
    FIXED = 1,    /* the group of the others */
};

/* The names are those that the player sees. */
static const coir_binding_desc bindings[] = {
    {"Up", .sources = {COIR_KEY_UP, COIR_KEY_W, COIR_SOURCE_LEFT_STICK_UP, COIR_SOURCE_PAD_UP}},
    {"Down", .sources = {COIR_KEY_DOWN, COIR_KEY_S, COIR_SOURCE_LEFT_STICK_DOWN, COIR_SOURCE_PAD_DOWN}},
    {"Left", .sources = {COIR_KEY_LEFT, COIR_KEY_A, COIR_SOURCE_LEFT_STICK_LEFT, COIR_SOURCE_PAD_LEFT}},
    {"Right", .sources = {COIR_KEY_RIGHT, COIR_KEY_D, COIR_SOURCE_LEFT_STICK_RIGHT, COIR_SOURCE_PAD_RIGHT}},
    {"Slow time", .sources = {COIR_KEY_SPACE, COIR_SOURCE_MOUSE_LEFT, COIR_SOURCE_PAD_SOUTH}},
    {"Pause", .sources = {COIR_KEY_P, COIR_SOURCE_MOUSE_RIGHT, COIR_SOURCE_PAD_START}},

    {"Fly", .left = "Left", .right = "Right", .down = "Down", .up = "Up"},
    {"Escape", .sources = {COIR_KEY_ESCAPE, COIR_KEY_BACK}, .group = FIXED},
    {"Back", .sources = {COIR_KEY_ESCAPE, COIR_KEY_BACK, COIR_SOURCE_PAD_EAST}, .group = FIXED},
};

/* In percent. */
static float saved_dead_zone(void)
{
    return coir_clamp((float)coir_store_number(app.store, "Dead zone", 12), 0, 40);
}

void controls_apply(void)
{
    for (int pad = 0; pad < COIR_MAX_GAMEPADS; pad++) {
        coir_gamepad_set_dead_zone(app.director, pad, saved_dead_zone() / 100);
    }
}

/* Whatever flies the plane moves through the menus too. */
bool controls_add(void)
{
    return coir_bindings_add(app.director, 0, bindings, COUNT(bindings)) &&
           coir_bindings_set_menu(app.director, &(coir_menu_desc){"Up", "Down", "Left", .right = "Right"});
}

void on_binding(coir_node node, const char *name, coir_event_fn *fn, void *user)
{
    coir_node_listen(node, &(coir_listener_desc){.type = COIR_EVENT_BINDING_DOWN, .name = name, .fn = fn, .user = user});
}

static bool uses_gamepad(void)
{
    return coir_player_device(app.director, 0) == COIR_DEVICE_GAMEPAD;
}

void rumble(float strength, double seconds)
{
    if (uses_gamepad()) {
        coir_gamepad_rumble(app.director, coir_player_gamepad(app.director, 0), strength, strength, seconds);
    }
}

/* ---- Help ---- */

static const char *prompt(const char *name)
{
    return coir_source_name(app.director, 0, coir_binding_prompt(app.director, 0, name));
}

static bool flies_as_usual(int slot)
{
    bool usual = true;
    for (int i = 0; i < 4; i++) {
        usual &= coir_binding_source(app.director, 0, bindings[i].name, slot) == bindings[i].sources[slot];
    }
    return usual;
}

const char *help_text(void)
{
    static char text[200];
    coir_input_device device = coir_player_device(app.director, 0);
    if (device == COIR_DEVICE_TOUCH) {
        return "Drag anywhere to fly\n"
               "Tap the stopwatch to slow time\n"
               "Tap the top right button to pause";
    }
    char ways[80];
    if (flies_as_usual(uses_gamepad() ? PAD_SLOT : KEY_SLOT)) {
        snprintf(ways, sizeof ways, "%s", uses_gamepad() ? "the left stick" : "the mouse or the arrows");
    } else {
        snprintf(ways, sizeof ways, "%s, %s, %s, %s", prompt("Up"), prompt("Left"), prompt("Down"), prompt("Right"));
    }
    bool may_touch = device == COIR_DEVICE_NONE;
    snprintf(text, sizeof text, "Fly: %s%s\nSlow time: %s%s\nPause: %s%s", may_touch ? "a finger, " : "", ways,
             may_touch ? "the stopwatch, or " : "", prompt("Slow time"), may_touch ? "the top right button, or " : "",
             prompt("Pause"));
    return text;
}

/* ---- The screen ---- */

typedef struct cell {
    const char *name;
    int column;
} cell;

static struct {
    bool shows_gamepad;
    cell cells[ROWS][2];
    const cell *waiting; /* for a press */
} screen;

static int slot_of(const cell *it)
{
    return (screen.shows_gamepad ? PAD_SLOT : KEY_SLOT) + it->column;
}

/* In every frame, since a rebind, a new layout or another gamepad may change any of them. */
static bool show_source(void *user, const coir_event *event)
{
    const cell *it = user;
    const char *name = coir_source_name(app.director, 0, coir_binding_source(app.director, 0, it->name, slot_of(it)));
    return coir_button_set_text(event->node, it == screen.waiting ? "Press one" : name[0] ? name : "-");
}

static void stop_waiting(void *user)
{
    (void)user;
    screen.waiting = NULL;
}

static void rebind(void *user, coir_node button)
{
    const cell *it = user;
    coir_rebind_desc desc = {.name = it->name,
                             .slot = slot_of(it),
                             .device = screen.shows_gamepad ? COIR_DEVICE_GAMEPAD : COIR_DEVICE_KEYBOARD,
                             .cleanup = stop_waiting};
    if (!screen.waiting && coir_rebind_start(button, &desc).id) {
        screen.waiting = it;
        play_sound("click.wav", WIDTH / 2);
    }
}

static coir_node add_row(coir_node list, const char *name)
{
    coir_node row = coir_row_create(list, &(coir_layout_desc){.spacing = 5});
    coir_label_create(row, name, &(coir_text_style){.font = app.font, .size = SMALL_TEXT, .color = CREAM});
    return row;
}

static void add_cells(coir_node list, int index)
{
    coir_node row = add_row(list, bindings[index].name);
    for (int column = 0; column < 2; column++) {
        cell *it = &screen.cells[index][column];
        *it = (cell){bindings[index].name, column};
        char name[32];
        snprintf(name, sizeof name, "%s %d", it->name, column + 1);
        coir_node button = named(add_button(row, "", rebind, it), name);
        coir_node_set_size(button, (coir_vec2){172, touch_size()});
        keep_laid_out(button, show_source, it);
    }
}

static void change_dead_zone(void *user, coir_node slider)
{
    (void)user;
    coir_store_set_number(app.store, "Dead zone", coir_slider_value(slider));
    controls_apply();
    play_sound("click.wav", WIDTH / 2);
}

static coir_node add_dead_zone(coir_node list)
{
    coir_node row = add_row(list, "Dead zone");
    coir_slider_desc desc = {.size = {349, 0},
                             .value = saved_dead_zone(),
                             .max = 40,
                             .step = 2,
                             .knob = coir_atlas_image(app.art, "knob"),
                             .on_change = change_dead_zone};
    named(touchable(coir_slider_create(row, &desc)), "Dead zone");
    return named(row, "stick");
}

static void show_device(coir_node page)
{
    coir_button_set_text(coir_node_find(page, "Device"), screen.shows_gamepad ? "Gamepad" : "Keys and mouse");
    coir_node_set_visible(coir_node_find(page, "stick"), screen.shows_gamepad);
}

static void switch_device(void *user, coir_node button)
{
    (void)user;
    screen.shows_gamepad = !screen.shows_gamepad;
    show_device(coir_node_parent(button));
    play_sound("click.wav", WIDTH / 2);
}

static void reset(void *user, coir_node button)
{
    (void)user, (void)button;
    coir_bindings_reset(app.director, 0);
    coir_store_remove(app.store, "Dead zone");
    coir_slider_set_value(coir_node_find(coir_director_scene(app.director), "Dead zone"), saved_dead_zone());
    controls_apply();
    play_sound("click.wav", WIDTH / 2);
}

/* The list has the room that the heading and the other buttons leave, and scrolls if that is too little. */
static bool fit_list(void *user, const coir_event *event)
{
    (void)user;
    float rows = (float)(ROWS + screen.shows_gamepad) * (touch_size() + 2) + 4;
    return coir_node_set_size(event->node, (coir_vec2){484, fminf(rows, HEIGHT - 124 - 2 * touch_size())});
}

void controls_open(void *user, coir_node button)
{
    (void)user, (void)button;
    coir_node scene = named(coir_scene_create(app.director), "controls");
    coir_node page = add_settings_page(scene, "Controls", 524, 20);
    screen.shows_gamepad = uses_gamepad();
    coir_ui_set_focus(add_button(page, "Device", switch_device, NULL));

    coir_node view =
        coir_scroll_create(page, &(coir_scroll_desc){.content = {.spacing = 2, .padding = 3, .align = COIR_LAYOUT_END}});
    for (int i = 0; i < ROWS; i++) {
        add_cells(coir_scroll_content(view), i);
    }
    add_dead_zone(coir_scroll_content(view));
    keep_laid_out(view, fit_list, NULL);

    coir_node last = coir_row_create(page, &(coir_layout_desc){.justify = COIR_LAYOUT_FILL});
    add_button(last, "Reset", reset, NULL);
    add_button(last, "Back", settings_go_back, NULL);
    show_device(page);
    settings_push(scene);
}

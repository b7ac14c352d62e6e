/* The settings, which are saved under the names that the player sees, and their screen. */
#include "app.h"

static float saved_volume(const char *name)
{
    return coir_clamp((float)coir_store_number(app.store, name, 0.8), 0, 1);
}

/* Squaring makes equal steps of a slider sound about equal. */
void settings_apply(void)
{
    float music = saved_volume("Music"), effects = saved_volume("Effects");
    coir_director_set_volume(app.director, COIR_SOUND_MUSIC, music * music);
    coir_director_set_volume(app.director, COIR_SOUND_EFFECTS, effects * effects);
    controls_apply();
}

static void ask_for_fullscreen(void)
{
    if (coir_store_bool(app.store, "Full screen", false)) {
        coir_director_set_fullscreen(app.director, true);
    }
}

/* Polling sees a finger lift even when a control has captured it. A browser does not count Escape as a gesture. */
static bool ask_at_first_gesture(void *user, const coir_event *event)
{
    (void)user;
    if (event->type == COIR_EVENT_KEY_DOWN ? event->key.code != COIR_KEY_ESCAPE
                                           : coir_pointer_released(app.director, COIR_BUTTON_LEFT)) {
        ask_for_fullscreen();
        coir_listener_cancel(app.first_gesture[0]);
        coir_listener_cancel(app.first_gesture[1]);
    }
    return false;
}

/* A browser refuses until the player taps, clicks or presses a key, so this asks once more then. Only the toggle changes
 * what is saved: a refusal does not. */
void settings_restore_fullscreen(void)
{
    ask_for_fullscreen();
    app.first_gesture[0] = coir_director_on(app.director, COIR_EVENT_BEFORE_DRAW, ask_at_first_gesture, NULL);
    app.first_gesture[1] = coir_director_listen(
        app.director,
        &(coir_listener_desc){.type = COIR_EVENT_KEY_DOWN, .fn = ask_at_first_gesture, .priority = BEFORE_CONTROLS});
}

bool settings_allow_shaking(void)
{
    return coir_store_bool(app.store, "Screen shake", true);
}

static void change_volume(void *user, coir_node slider)
{
    (void)user;
    coir_store_set_number(app.store, coir_node_name(slider), coir_slider_value(slider));
    settings_apply();
    play_sound("click.wav", WIDTH / 2);
}

static void change_shaking(void *user, coir_node toggle)
{
    (void)user;
    coir_store_set_bool(app.store, coir_node_name(toggle), coir_toggle_value(toggle));
    play_sound("click.wav", WIDTH / 2);
}

static void change_screen(void *user, coir_node toggle)
{
    (void)user;
    coir_store_set_bool(app.store, coir_node_name(toggle), coir_toggle_value(toggle));
    coir_director_set_fullscreen(app.director, coir_toggle_value(toggle));
    play_sound("click.wav", WIDTH / 2);
}

/* The browser or the window manager may refuse fullscreen, or leave it. */
static bool follow_screen(void *user, const coir_event *event)
{
    (void)user;
    return coir_toggle_set_value(event->node, coir_director_fullscreen(app.director));
}

static coir_node add_volume(coir_node page, const char *name)
{
    coir_node row = coir_row_create(page, &(coir_layout_desc){.justify = COIR_LAYOUT_FILL});
    coir_label_create(row, name, &(coir_text_style){.font = app.font, .size = 24, .color = CREAM});
    coir_slider_desc desc = {.size = {220, 0},
                             .value = saved_volume(name),
                             .step = 0.1F,
                             .knob = coir_atlas_image(app.art, "knob"),
                             .on_change = change_volume};
    return named(touchable(coir_slider_create(row, &desc)), name);
}

static coir_node add_toggle(coir_node page, const char *name, bool on, coir_node_fn *on_change)
{
    coir_toggle_desc desc = {.text = name, .value = on, .on_change = on_change};
    return named(touchable(coir_toggle_create(page, &desc)), name);
}

void settings_go_back(void *user, coir_node button)
{
    (void)user, (void)button;
    play_sound("click.wav", WIDTH / 2);
    coir_director_pop(app.director, &(coir_transition_desc){.kind = COIR_TRANSITION_SLIDE_RIGHT, .seconds = 0.3});
}

static bool go_back_on_binding(void *user, const coir_event *event)
{
    settings_go_back(user, event->node);
    return true;
}

/* It is on the UI clock because the pause menu opens it too, with the game's clock stopped. */
coir_node add_settings_page(coir_node scene, const char *heading, float width, float padding)
{
    coir_node layer = coir_layer_create(scene, COIR_CLOCK_UI);
    sea_create(coir_node_create(layer), 4400);
    on_binding(layer, "Back", go_back_on_binding, NULL);
    return add_page(layer, heading, width, padding);
}

void settings_push(coir_node scene)
{
    play_sound("click.wav", WIDTH / 2);
    coir_director_push(app.director, scene, &(coir_transition_desc){.kind = COIR_TRANSITION_SLIDE_LEFT, .seconds = 0.3});
}

void settings_open(void *user, coir_node button)
{
    (void)user, (void)button;
    coir_node scene = named(coir_scene_create(app.director), "settings");
    coir_node page = add_settings_page(scene, "Settings", 420, 32);
    coir_ui_set_focus(add_volume(page, "Music"));
    add_volume(page, "Effects");
    add_toggle(page, "Screen shake", settings_allow_shaking(), change_shaking);
    coir_node screen = add_toggle(page, "Full screen", coir_director_fullscreen(app.director), change_screen);
    coir_node_on(screen, COIR_EVENT_BEFORE_DRAW, follow_screen, NULL);
    add_button(page, "Controls", controls_open, NULL);
    add_button(page, "Back", settings_go_back, NULL);
    settings_push(scene);
}

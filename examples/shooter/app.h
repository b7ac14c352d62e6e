/* Tradewind, a vertical shooter. This is what all of its screens share. */
#pragma once

#include <coir/coir.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof(array)[0]))

#define WIDTH 540.0F
#define HEIGHT 720.0F
#define SCROLL_SPEED 52.0F /* of the sea, in points a second */
#define SMALL_TEXT 23.0F   /* the least that can be read on a phone that is on its side */

#define BEFORE_CONTROLS (-2000) /* a priority: such a listener gets input before any control can handle it */

#define INK ((coir_color){28, 22, 51, 255})
#define CREAM ((coir_color){255, 243, 214, 255})
#define CORAL ((coir_color){242, 84, 61, 255})
#define GOLD ((coir_color){255, 197, 61, 255})
#define ROSE ((coir_color){255, 61, 139, 255})
#define AQUA ((coir_color){88, 214, 240, 255})

typedef struct app_state {
    coir_director *director;
    coir_store store;
    coir_atlas art;
    coir_map map;
    coir_font font;
    coir_voice music;
    coir_listener first_gesture[2];
    struct {
        const char *text;
        double until;
        double quiet_until; /* about failed saves */
        coir_node node;
    } notice;
} app_state;

extern app_state app;

/* ---- Screens ---- */

coir_node title_create(void);
coir_node flight_create(void);

/* A button's callback, which pushes the settings over the scene that is running. */
void settings_open(void *user, coir_node button);
void settings_apply(void);
void settings_restore_fullscreen(void);
bool settings_allow_shaking(void);

/* For a screen of settings: its page over the sea, how it comes, and the callback of its Back button. */
coir_node add_settings_page(coir_node scene, const char *heading, float width, float padding);
void settings_push(coir_node scene);
void settings_go_back(void *user, coir_node button);

/* ---- crash.c ---- */

/* If the last run crashed, opens a dialog that offers its recording. */
void crash_offer(coir_node scene);

/* ---- notice.c ---- */

void notice_listen(void);

/* ---- touch.c ---- */

/* The least height, in points, of something to tap. It changes when a phone is turned. */
float touch_size(void);

/* Keeps a control's height at that, and returns the control. */
coir_node touchable(coir_node control);

/* Calls `fn` now, and before each frame is drawn, to lay out a node for the screen as it is then. */
coir_node keep_laid_out(coir_node node, coir_event_fn *fn, void *user);

/* ---- controls.c ---- */

bool controls_add(void);
void controls_apply(void);

/* A button's callback, which pushes the screen for rebinding. */
void controls_open(void *user, coir_node button);

/* Calls `fn` when the binding of that name goes down. */
void on_binding(coir_node node, const char *name, coir_event_fn *fn, void *user);

/* Shakes the gamepad, if that is what the player is using. */
void rumble(float strength, double seconds);

/* How to play, with the device and the bindings that are in use. The text lasts until the next call. */
const char *help_text(void);

/* ---- sea.c ---- */

/* The map, scrolling for ever from `distance` points into it, with clouds above. */
void sea_create(coir_node parent, float distance);

/* Where a point of the map is on the screen before any scrolling. */
coir_vec2 sea_to_screen(coir_vec2 point);

/* ---- pieces.c ---- */

float random_between(float low, float high);

/* These return the node that they are given. */
coir_node place(coir_node node, float x, float y);
coir_node scaled(coir_node node, float scale);
coir_node tinted(coir_node node, coir_color color, float opacity);
coir_node named(coir_node node, const char *name);

coir_node add_sprite(coir_node parent, const char *frame);
coir_node add_mask(coir_node parent, const char *frame); /* its white silhouette */
coir_node add_looping_sprite(coir_node parent, const char *animation);
coir_node add_text(coir_node parent, const char *text, float size, coir_color color);
coir_node add_button(coir_node parent, const char *text, coir_node_fn *on_click, void *user);

/* A column on a panel in the middle of the screen, under a heading. */
coir_node add_page(coir_node parent, const char *heading, float width, float padding);

/* From the side of the screen that `x` is on, and never at quite the same pitch twice. */
void play_sound(const char *path, float x);

/* Fades out what is playing. A null `path` leaves silence. */
void play_music(const char *path);

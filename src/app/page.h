/* The web page around a game. Its other half is cmake/web/page.js, with the scripts beside it. Only a build for the web has these. */
#pragma once

#include <SDL3/SDL_events.h>

/* ---- For the game ---- */

/* Before a window is made. SDL then gets only the keys that the page passes on. */
void coir_page_filter_keys(void);

/* From here on the page reports the window's size, visibility, focus, fullscreen and pointers, and SDL does not. */
void coir_page_adopt(SDL_Window *window);

/* The part of the window that no notch or home bar covers. */
SDL_Rect coir_page_safe_area(void);

/* The framebuffer takes this shape, as large as fits in the canvas. */
void coir_page_set_shape(int width, int height);

/* A browser allows it only just after a gesture, so it may wait for the next. */
void coir_page_set_fullscreen(bool fullscreen);

/* Measured from the animation frames, since no browser says. */
double coir_page_refresh_rate(void);

/* Text input. The area is in shares of the window. Opening it again brings back a phone's keyboard, and restarting it ends
 * any composition. */
void coir_page_set_text_area(float x, float y, float width, float height);
void coir_page_open_text(bool password);
void coir_page_close_text(void);
void coir_page_restart_text(void);

/* Puts text on the system's clipboard. A browser allows that only just after a gesture. */
void coir_page_copy(const char *text);

/* After each frame: the context's `tab_uses`. */
void coir_page_set_tab_uses(uint32_t uses);

/* Runs the motors of a gamepad, which SDL cannot do here. It is the `nth` with this name, from 0. */
void coir_page_rumble(const char *name, int nth, float heavy, float light, int milliseconds);

/* Drops what the game prints, or shows it again. */
void coir_page_mute(bool muted);

/* The page offers this file when the game ends, and has a button that ends it. */
void coir_page_offer_recording(const char *path);

/* Once this instance of the program has ended, the page starts another, which gets these bytes from coir_page_take_restart. It
 * covers the canvas with what has just been drawn, until coir_page_cover leaves less than all of that, from the top. */
void coir_page_restart(const void *bytes, size_t size);
bool coir_page_take_restart(void *bytes, size_t size);
void coir_page_cover(float share);

void coir_page_end(int status);

/* ---- For the page ---- */

/* `time` is the animation frame's. */
void coir_driver_turn(double time);

/* The next turn runs a frame, even if none is due. */
void coir_driver_wake(void);

/* Handles the event at once, after those in SDL's queue. */
void coir_driver_send(SDL_Event *event);

/* The game gets the event before this returns, since no animation frame may follow. */
void coir_driver_tell(SDL_EventType type);

/* The size and the safe area's insets, in CSS pixels. It also takes up a change of density. */
void coir_page_resized(int width, int height, int left, int top, int right, int bottom);
void coir_page_hidden(void);
void coir_page_shown(bool focused);
void coir_page_closing(void);
void coir_page_quit(void);
uint32_t coir_page_tab_uses(void);
void coir_page_context_restored(void);
void coir_page_fullscreen_changed(bool fullscreen);
void coir_page_rate_changed(double rate);

/* ---- Input, in page_input.c ---- */

/* Part of coir_page_adopt. The page calls the rest. */
void coir_page_take_input(SDL_Window *window);

typedef enum coir_page_pointer_change {
    COIR_PAGE_DOWN,
    COIR_PAGE_MOVE,
    COIR_PAGE_UP,
    COIR_PAGE_CANCEL, /* only a finger */
    COIR_PAGE_ENTER,  /* only the mouse */
    COIR_PAGE_LEAVE,  /* only the mouse */
} coir_page_pointer_change;

/* `x` and `y` are shares of the window, and may lie outside it. */
void coir_page_mouse(coir_page_pointer_change change, int button, float x, float y);
void coir_page_wheel(float right, float up, float x, float y);
void coir_page_finger(coir_page_pointer_change change, int id, float x, float y);

void coir_page_focus_changed(bool focused);

/* Before each key, since a modifier may have been pressed while something else had the focus. */
void coir_page_modifiers(bool shift, bool control, bool alt, bool command);

/* What a key types in the player's layout, as a code point. */
void coir_page_key_layout(int key, int character);

void coir_page_text(const char *text);
void coir_page_composition(const char *text, int cursor, int selected);

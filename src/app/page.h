/* The web page around a game. Its other half is cmake/web/page.js. Only a build for the web has these. */
#pragma once

#include <SDL3/SDL_events.h>

/* ---- For the game ---- */

/* From here on the page reports the window's size, visibility and fullscreen, and SDL does not. */
void coir_page_adopt(SDL_Window *window);

/* The canvas takes this shape, as large as there is room for. */
void coir_page_set_shape(int width, int height);

/* A browser allows it only just after a gesture, so it may wait for the next. */
void coir_page_set_fullscreen(bool fullscreen);

/* Measured from the animation frames, since no browser says. */
double coir_page_refresh_rate(void);

void coir_page_end(int status);

/* ---- For the page ---- */

/* `time` is the animation frame's. */
void coir_driver_turn(double time);

/* The game gets the event before this returns, since no animation frame may follow. */
void coir_driver_tell(SDL_EventType type);

/* In CSS pixels. It also takes up a change of density. */
void coir_page_resized(int width, int height);
void coir_page_hidden(void);
void coir_page_shown(bool focused);
void coir_page_closing(void);
void coir_page_context_restored(void);
void coir_page_fullscreen_changed(bool fullscreen);
void coir_page_rate_changed(double rate);

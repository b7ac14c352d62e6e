/* Which of SDL's events are steps in a game's lifecycle. */
#pragma once

#include <coir/event.h>

#include <SDL3/SDL.h>

/* What the system tells the whole program, and what happens to its window. Each gives
 * COIR_EVENT_NONE for any other event. */
coir_event_type coir_lifecycle_of_app(const SDL_Event *event);
coir_event_type coir_lifecycle_of_window(const SDL_Event *event);

/* SDL hands over the program's events at once, on whichever thread pushed them, and the whole of
 * its queue before them. This takes SDL's event filter to send them round by the main thread. */
void coir_lifecycle_keep_on_main_thread(void);

/* The loop in a window: what passes between the system and a director around each frame. */
#pragma once

#include "app/devices.h"
#include "app/inspection.h"
#include "app/pacer.h"
#include "app/text_input.h"
#include "app/window.h"

typedef struct coir_loop {
    coir_director *director;
    coir_window window;
    coir_devices devices;
    coir_text_input text_input;
    coir_pacer pacer;

    /* Draws what the window is to show. If the frame is `composed`, the director has just drawn it. */
    void (*draw)(bool composed);

    bool has_game;   /* it is in use, and not the replay viewer */
    bool polls;      /* it must turn a few times a second, even if the game is stopped */
    bool held;       /* the game has failed, or waits for an edit to land */
    bool unlimited;  /* the default rate is no limit, and not the display's */
    bool exposed;    /* the window needs to be redrawn */
    bool occluded;   /* the system has said that none of the window can be seen */
    bool unbroken;   /* the last turn of the loop ran a frame, and no suspension has come since it began */
    bool has_turned; /* it is past its first turn */
    bool paused;     /* by the inspector; the game is not told */
    bool stepping;   /* it runs one frame all the same */
    double date_due; /* when to look at the calendar again */

    /* What the game last asked for, as applied to the window. */
    double fps; /* -1 to apply it afresh */
    bool fullscreen;
} coir_loop;

/* Tells the director of the window's size and the date, before the game starts. */
void coir_loop_start(coir_loop *loop);

/* The same for a game that has been running without the loop. */
void coir_loop_resume(coir_loop *loop);

void coir_loop_handle(coir_loop *loop, const SDL_Event *event);

/* After an event that the inspector took. */
void coir_loop_obey(coir_loop *loop, coir_inspection_request request);

/* Runs and presents a frame if one is due. */
void coir_loop_frame(coir_loop *loop);

/* Sleeps until there is something to do. */
void coir_loop_wait(coir_loop *loop);

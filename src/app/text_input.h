/* The system's text input, which is an input method or an on-screen keyboard, as the game asks for it, and its clipboard. */
#pragma once

#include <coir/director.h>

#include <SDL3/SDL.h>

typedef struct coir_text_input {
    /* What the game last asked for, as applied to the window. */
    bool wanted, password;
    uint32_t requests, compositions_ended;
    SDL_Rect area;

    bool tapped; /* a pointer has lifted since the last turn of the loop */
    coir_vec2 tap;
} coir_text_input;

/* A keyboard that the player closed stays closed until the game asks afresh, a text field is given
 * the focus, or the text's area is tapped. */
void coir_text_input_apply(coir_text_input *text, const coir_director *director, SDL_Window *window);

/* Starts the window's text input afresh. For a password, a keyboard then makes no suggestions and learns no words. */
void coir_text_input_restart(const coir_director *director, SDL_Window *window);

/* From here on the director's clipboard is the system's. */
void coir_text_input_share_clipboard(coir_director *director);

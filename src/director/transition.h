/* Transitions: what one needs while it lasts (transition.c), and how each is drawn (transition_draw.c). */
#pragma once

#include "director/compose.h"

/* The indices of a transition's sprites and images. */
enum {
    COIR_OLD_SCENE,
    COIR_NEW_SCENE,
};

bool coir_transition_check(const coir_director *director, const coir_transition_desc *desc);

/* The last step of making a request. Once it has succeeded, destroying the request's `root` calls the cleanup. */
bool coir_transition_prepare(coir_director *director, coir_request *request);

/* For the transition under way. They may call back, and the caller has pinned the lifetime. */
void coir_transition_begin(coir_director *director);
void coir_transition_call(coir_director *director);
void coir_transition_end(coir_director *director);

/* The first adds the passes that draw scenes into images. The second adds to the frame's own pass, which comes after. */
void coir_transition_draw_images(coir_director *director, const coir_destination *to);
void coir_transition_draw(coir_director *director, const coir_destination *to);

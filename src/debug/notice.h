/* Messages for the person at the window. They are drawn over a finished frame, and are in no screenshot. */
#pragma once

#include <coir/director.h>

/* A short message along the top. */
void coir_notice_draw(coir_director *director, const char *text, bool fault);

/* An error that has stopped the game, over all but the `bottom` rows. Its first line is the headline. */
void coir_notice_draw_failure(coir_director *director, const char *text, const char *advice, int bottom);

/* The state of a gradient. */
#pragma once

#include <coir/math.h>

typedef struct coir_gradient_state {
    coir_color corners[4]; /* top left, top right, bottom left, bottom right */
} coir_gradient_state;

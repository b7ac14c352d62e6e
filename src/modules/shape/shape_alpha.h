/* What a shape covers, for pointers when it is a mask. */
#pragma once

#include "modules/shape/shape.h"

/* A shape's `alpha_at`. Its edges count as sharp. */
float coir_shape_alpha_at(const coir_stage *stage, uint32_t index, coir_vec2 point);

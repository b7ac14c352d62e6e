/* The engine's GLSL. All of it is both GLSL 3.30 and GLSL ES 3.00. */
#pragma once

#include "render/render_state.h"

extern const char coir_glsl_vertex[];

/* A fragment shader is the prelude, a source that defines `shade`, and the main function. COIR_SLOTS is defined
 * before them, as the number of textures that it can read. COIR_EXTENDED is 0 or 1 in both stages. */
extern const char coir_glsl_prelude[];
extern const char coir_glsl_main[];

/* The source for nodes that have no shader. It draws images and figures. */
extern const char coir_glsl_built_in[];

/* A faster one, which gives the same pixels for images that are not drawn small. It cannot draw figures. */
extern const char coir_glsl_simple[];

/* The fragment shader of an operation is their prelude and its own source. */
extern const char coir_glsl_operation_vertex[];
extern const char coir_glsl_operation_prelude[];
extern const char *const coir_glsl_operations[COIR_OPERATION_KINDS];

/* The `gl` back end: OpenGL 3.3 core, OpenGL ES 3 and WebGL 2, with premultiplied alpha. */
#pragma once

#include "render/backend.h"

typedef void coir_gl_fn(void);

/* The context that `load` serves must be current in this and every later call. */
coir_backend *coir_gl_create(coir_gl_fn *(*load)(const char *name));

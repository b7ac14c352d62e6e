/* The custom shaders of one director. */
#pragma once

#include "render/graphics.h"

/* `name` begins the message if it does not compile. */
coir_shader coir_shaders_create(coir_graphics *graphics, const char *name, const char *source, size_t length);
coir_shader coir_shaders_load(coir_graphics *graphics, const char *name);
void coir_shaders_remove(coir_graphics *graphics, uint32_t index);

/* False, with an error, if a caller's shader is stale or another director's. */
bool coir_shaders_check(const coir_graphics *graphics, coir_shader shader);

/* The program to draw with, its textures made ready; null if the shader has ended or has none. */
coir_program *coir_shaders_program(coir_graphics *graphics, coir_shader shader);

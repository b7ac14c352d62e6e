/* The custom shaders of one director. */
#pragma once

#include "render/graphics.h"

coir_shader coir_shaders_create(coir_graphics *graphics, const char *source);
void coir_shaders_remove(coir_graphics *graphics, uint32_t index);

/* Gives a record a handle. If it was not `built`, or that fails, it is freed. */
coir_shader coir_shaders_add(coir_graphics *graphics, coir_shader_record *record, bool built);

/* False, with an error, if a caller's shader is stale or another director's. */
bool coir_shaders_check(const coir_graphics *graphics, coir_shader shader);

/* The program to draw with, its textures made ready; null if the shader has been destroyed or has none. */
coir_program *coir_shaders_program(coir_graphics *graphics, coir_shader shader);

/* For a replay's check; 0 if the shader has been destroyed. */
uint64_t coir_shaders_hash(coir_graphics *graphics, coir_shader shader);

/* ---- shader_source.c ---- */

enum {
    COIR_SHADER_MAX_SOURCE = 1 << 20
};

/* Gives the record a new program with the same uniforms. If it fails, the record is unchanged. `path` may be null. */
bool coir_shader_build(coir_graphics *graphics, coir_shader_record *record, const char *path, const char *source,
                       size_t length);

void coir_shader_drop(coir_graphics *graphics, coir_shader_record *record);

/* Builds every program that was dropped. It fails only if that is worth trying again. */
bool coir_shaders_restore(coir_graphics *graphics);

/* ---- shader_resource.c ---- */

extern const coir_resource_type coir_shader_type;

/* Each call gives a new shader, since each has its own uniforms. It takes the one that a background load has compiled, if
 * there is one. */
coir_shader coir_shaders_load(coir_context *context, const char *path);

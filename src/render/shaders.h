/* The custom shaders of one director. */
#pragma once

#include "render/graphics.h"

coir_shader coir_shaders_create(coir_graphics *graphics, const char *source);
coir_shader coir_shaders_load(coir_graphics *graphics, const char *name);
void coir_shaders_remove(coir_graphics *graphics, uint32_t index);

/* Compiles a file ahead of the next coir_shaders_load of its tidy name. */
bool coir_shaders_prepare(coir_graphics *graphics, const char *name, const coir_asset *asset);

/* False, with an error, if a caller's shader is stale or another director's. */
bool coir_shaders_check(const coir_graphics *graphics, coir_shader shader);

/* The program to draw with, its textures made ready; null if the shader has ended or has none. */
coir_program *coir_shaders_program(coir_graphics *graphics, coir_shader shader);

/* For a replay's check; 0 if the shader has ended. */
uint64_t coir_shaders_hash(coir_graphics *graphics, coir_shader shader);

/* ---- shader_source.c ---- */

/* Whether the bytes could be a shader, which has no signature but the name of its function. */
bool coir_shaders_recognise(const uint8_t *bytes, size_t size);

/* These give the record a new program with the same uniforms. If they fail, it is as it was. */
bool coir_shader_build(coir_graphics *graphics, coir_shader_record *record, const char *source, size_t length);
bool coir_shader_build_file(coir_graphics *graphics, coir_shader_record *record, const coir_asset *asset);

void coir_shader_drop(coir_graphics *graphics, coir_shader_record *record);

/* Builds every program that was dropped. It fails only if that is worth trying again. */
bool coir_shaders_restore(coir_graphics *graphics);

/* Builds again every shader that came from this file. */
void coir_shaders_reload(coir_graphics *graphics, const char *path);

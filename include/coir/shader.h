/* Fragment shaders.
 *
 * The same source runs on OpenGL, OpenGL ES and WebGL. It is GLSL ES 3.00 with no #version line, and
 * it defines the function `shade`. This is the one that the engine uses itself:
 *
 *     vec4 shade(vec2 uv, vec4 color) { return coir_sample(uv) * color; }
 *
 * `uv` runs from (0, 0) at the texture's top left to (1, 1). `color` is the node's colour and
 * opacity. `coir_sample` reads the texture, and `coir_texel()` is the size of one of its pixels
 * in `uv`. For a sprite frame of an atlas, or any other part of a sheet, the texture is the whole
 * sheet. All colours have premultiplied alpha, including the result.
 *
 * `coir_frame_uv(uv)` runs from (0, 0) to (1, 1) across the sprite frame alone. `coir_frame_sample`
 * and `coir_frame_texel()` work in those coordinates, and never read a neighbouring sprite frame.
 *
 * `coir_parameters` is an array of eight floats that each node sets for itself. For that, and for a
 * post-process effect, see <coir/effect.h>.
 *
 * The `sdl` back end has no shaders. There these calls succeed, and nodes draw as without one. */
#pragma once

#include <coir/image.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_shader {
    uint64_t id;
} coir_shader;

/* Returns null, with the compiler's message, if the source does not compile. */
coir_shader coir_shader_create(coir_director *director, const char *source);

/* The same from a file in the search paths. Each call makes a shader with uniforms of its own. */
coir_shader coir_shader_load(coir_director *director, const char *path);

/* Nodes that still use the shader draw as without one. */
bool coir_shader_destroy(coir_shader shader);

/* Destroys the shader when `node` is destroyed, so that one which was made for a node does not leak. A later call
 * chooses another node. Fails if the node is stale or another director's. */
bool coir_shader_destroy_with(coir_shader shader, coir_node node);

/* Sets a uniform of type float, vec2, vec3, vec4, mat3 or mat4, or an array of one of them, from
 * `count` numbers. Fails if the shader uses no such uniform, or if they are not a whole number of its
 * elements. Numbers past the end of an array are ignored. */
bool coir_shader_set_floats(coir_shader shader, const char *name, const float *values, int count);

/* Sets a uniform of type sampler2D to an image that is not part of a sheet. A shader may have up to eight. */
bool coir_shader_set_image(coir_shader shader, const char *name, coir_image image);

#ifdef __cplusplus
}
#endif

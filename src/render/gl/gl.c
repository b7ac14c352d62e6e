#include "render/gl/gl.h"

#include "base/error.h"
#include "base/memory.h"
#include "render/gl/context.h"

#include <string.h>

static void destroy_built_in(coir_gl *gl)
{
    for (int form = 0; form < COIR_GL_FORMS; form++) {
        for (int slot = 0; slot < COIR_BATCH_TEXTURES; slot++) {
            if (gl->built_in[form][slot]) {
                coir_gl_program_destroy(&gl->base, gl->built_in[form][slot]);
                gl->built_in[form][slot] = NULL;
            }
        }
    }
    for (int kind = 0; kind < COIR_OPERATION_KINDS; kind++) {
        if (gl->operations[kind].name && !gl->base.lost) {
            gl->DeleteProgram(gl->operations[kind].name);
        }
        gl->operations[kind] = (coir_gl_operation){0};
    }
}

static void destroy(coir_backend *backend)
{
    coir_gl *gl = (coir_gl *)backend;
    destroy_built_in(gl);
    if (!backend->lost) {
        gl->DeleteSamplers(2, gl->samplers);
        gl->DeleteTextures(1, &gl->rows);
        gl->DeleteVertexArrays(3, gl->arrays);
        gl->DeleteBuffers(COIR_GL_BUFFERS, gl->buffers[0]);
        gl->DeleteBuffers(COIR_GL_BUFFERS, gl->buffers[1]);
    }
    coir_free(gl);
}

/* One that is missing keeps what it was, so that a failed restore leaves no null to call. */
static bool load_functions(coir_gl *gl)
{
    const char *missing = NULL;
    coir_gl_fn *found = NULL;
#define LOAD(result, name, parameters)                                                                                     \
    found = gl->load("gl" #name);                                                                                          \
    gl->name = found ? (result(APIENTRY *) parameters)found : gl->name; /* NOLINT(bugprone-macro-parentheses) */           \
    missing = found ? missing : "gl" #name;
    COIR_GL_FUNCTIONS(LOAD)
#undef LOAD
    return !missing || coir_fail(COIR_ERROR_PLATFORM, "the OpenGL driver has no %s", missing);
}

static bool check_version(coir_gl *gl)
{
    const char *version = (const char *)gl->GetString(GL_VERSION);
    if (!version) {
        return coir_fail(COIR_ERROR_PLATFORM, "no OpenGL context is current");
    }
    gl->embedded = strstr(version, "OpenGL ES") != NULL;
    const char *renderer = (const char *)gl->GetString(GL_RENDERER);
    gl->software = renderer && strstr(renderer, "llvmpipe");

    GLint major = 0, minor = 0;
    gl->GetIntegerv(GL_MAJOR_VERSION, &major);
    gl->GetIntegerv(GL_MINOR_VERSION, &minor);
    return major * 10 + minor >= (gl->embedded ? 30 : 33) ||
           coir_fail(COIR_ERROR_PLATFORM, "OpenGL 3.3 or OpenGL ES 3 is needed, and the context is \"%s\"", version);
}

/* A game's shader may use an image as a palette or a table, in which a mipmap would give wrong values. */
static void make_samplers(coir_gl *gl)
{
    gl->GenSamplers(2, gl->samplers);
    for (int i = 0; i < 2; i++) {
        GLint filter = i == COIR_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR;
        gl->SamplerParameteri(gl->samplers[i], GL_TEXTURE_MIN_FILTER, filter);
        gl->SamplerParameteri(gl->samplers[i], GL_TEXTURE_MAG_FILTER, filter);
        gl->SamplerParameteri(gl->samplers[i], GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl->SamplerParameteri(gl->samplers[i], GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
}

/* On Windows each context has functions of its own, so a new one is asked for those too. */
static bool set_up(coir_backend *backend)
{
    coir_gl *gl = (coir_gl *)backend;
    destroy_built_in(gl);
    if (!load_functions(gl) || !check_version(gl) || !coir_gl_built_in(gl, 0, COIR_BATCH_TEXTURES)) {
        return false;
    }
    coir_gl_built_in(gl, COIR_GL_SIMPLE, 1);
    gl->rows = gl->row_count = 0;

    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &gl->base.max_side);
    gl->GenBuffers(COIR_GL_BUFFERS, gl->buffers[0]);
    gl->GenBuffers(COIR_GL_BUFFERS, gl->buffers[1]);
    make_samplers(gl);
    gl->GenVertexArrays(3, gl->arrays);
    for (GLuint triangles = 0; triangles < 2; triangles++) {
        gl->BindVertexArray(gl->arrays[triangles]);
        for (GLuint attribute = 0; attribute < COIR_GL_ATTRIBUTES; attribute++) {
            gl->EnableVertexAttribArray(attribute);
            gl->VertexAttribDivisor(attribute, !triangles);
        }
    }
    gl->BindVertexArray(0);
    return true;
}

static const coir_backend_calls calls = {
    .destroy = destroy,
    .restore = set_up,
    .texture_create = coir_gl_texture_create,
    .target_create = coir_gl_target_create,
    .texture_destroy = coir_gl_texture_destroy,
    .page_create = coir_gl_page_create,
    .page_write = coir_gl_page_write,
    .target_read = coir_gl_target_read,
    .target_write = coir_gl_target_write,
    .target_intact = coir_gl_target_intact,
    .draw = coir_gl_draw,
    .program_create = coir_gl_program_create,
    .program_destroy = coir_gl_program_destroy,
    .program_set = coir_gl_program_set,
    .program_uses = coir_gl_program_uses,
    .program_sampler = coir_gl_program_sampler,
};

coir_backend *coir_gl_create(coir_gl_fn *(*load)(const char *name))
{
    coir_gl *gl = coir_alloc(sizeof *gl);
    if (!gl) {
        return NULL;
    }
    gl->base = (coir_backend){.calls = &calls, .batch_textures = COIR_BATCH_TEXTURES, .instances_quads = true};
    gl->load = load;
    if (!set_up(&gl->base)) {
        coir_free(gl);
        return NULL;
    }
    return &gl->base;
}

/* Programs: the engine's vertex shader, and a fragment shader around the game's `shade`. */
#include "base/error.h"
#include "base/memory.h"
#include "render/gl/context.h"
#include "render/gl/glsl.h"

#include <stdio.h>
#include <string.h>

static bool refuse_source(const char *name, char *log)
{
    size_t length = strlen(log);
    while (length > 0 && log[length - 1] == '\n') {
        log[--length] = '\0';
    }
    return coir_fail(COIR_ERROR_FORMAT, "%s: %s", name, log);
}

typedef struct shader_source {
    const char *name, *text;
    size_t length;
    uint32_t slots; /* how many of a batch's textures it can read */
    bool extended;
    bool operation;
} shader_source;

static bool attach(coir_gl *gl, GLuint program, GLenum stage, shader_source source)
{
    char defines[64];
    (void)snprintf(defines, sizeof defines, "#define COIR_SLOTS %u\n#define COIR_EXTENDED %d\n", (unsigned)source.slots,
                   source.extended);
    const char *prelude = source.operation ? coir_glsl_operation_prelude : coir_glsl_prelude;
    const char *parts[] = {gl->embedded ? "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                                        : "#version 330 core\n",
                           defines, stage == GL_FRAGMENT_SHADER ? prelude : "", source.text,
                           stage == GL_FRAGMENT_SHADER && !source.operation ? coir_glsl_main : ""};
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 5, parts, (GLint[]){-1, -1, -1, (GLint)source.length, -1});
    gl->CompileShader(shader);

    GLint compiled = 0;
    char log[768] = "";
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return compiled || refuse_source(source.name, log);
}

static bool build(coir_gl *gl, GLuint program, shader_source source)
{
    const char *text = source.operation ? coir_glsl_operation_vertex : coir_glsl_vertex;
    shader_source vertex = {"the vertex shader", text, strlen(text), .extended = source.extended};
    if (!attach(gl, program, GL_VERTEX_SHADER, vertex) || !attach(gl, program, GL_FRAGMENT_SHADER, source)) {
        return false;
    }

    GLint linked = 0;
    char log[768] = "";
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || refuse_source(source.name, log);
}

/* Notes the game's uniforms, and gives its samplers the texture units after the batch's. */
static bool list_uniforms(coir_gl *gl, coir_gl_program *program, const char *name, GLint active)
{
    gl->UseProgram(program->name);
    gl->Uniform1iv(gl->GetUniformLocation(program->name, "coir_textures"), 8, (GLint[]){0, 1, 2, 3, 4, 5, 6, 7});
    program->view = gl->GetUniformLocation(program->name, "coir_view");
    program->sizes = gl->GetUniformLocation(program->name, "coir_sizes");
    program->scroll = gl->GetUniformLocation(program->name, "coir_scroll");
    program->output = gl->GetUniformLocation(program->name, "coir_output");
    gl->Uniform1iv(gl->GetUniformLocation(program->name, "coir_rows"), 1, &(GLint){COIR_GL_ROWS_UNIT});

    for (GLint i = 0; i < active; i++) {
        coir_gl_uniform uniform = {.sampler = -1};
        gl->GetActiveUniform(program->name, (GLuint)i, sizeof uniform.name, NULL, &uniform.length, &uniform.type,
                             uniform.name);
        uniform.location = gl->GetUniformLocation(program->name, uniform.name);
        if (strncmp(uniform.name, "coir_", 5) == 0) {
            continue;
        }

        /* An array is listed as its first element. */
        size_t length = strlen(uniform.name);
        if (length > 3 && strcmp(uniform.name + length - 3, "[0]") == 0) {
            uniform.name[length - 3] = '\0';
        }
        if (uniform.type == GL_SAMPLER_2D) {
            if (program->sampler_count == COIR_PROGRAM_TEXTURES) {
                return coir_fail(COIR_ERROR_LIMIT, "%s: it has more than %d samplers", name, COIR_PROGRAM_TEXTURES);
            }
            uniform.sampler = program->sampler_count++;
            gl->Uniform1iv(uniform.location, 1, &(GLint){COIR_BATCH_TEXTURES + uniform.sampler});
        }
        program->uniforms[program->uniform_count++] = uniform;
    }
    return true;
}

static coir_program *create(coir_gl *gl, shader_source source)
{
    GLuint object = gl->CreateProgram();
    coir_gl_program *program = NULL;
    GLint active = 0;
    if (build(gl, object, source)) {
        gl->GetProgramiv(object, GL_ACTIVE_UNIFORMS, &active);
        program = coir_alloc(sizeof *program + (size_t)active * sizeof *program->uniforms);
    }
    if (program) {
        program->name = object;
        program->simple = source.text == coir_glsl_simple;
    }
    if (!program || !list_uniforms(gl, program, source.name, active)) {
        gl->DeleteProgram(object);
        coir_free(program);
        return NULL;
    }
    return &program->base;
}

coir_program *coir_gl_program_create(coir_backend *backend, const char *name, const char *source, size_t length)
{
    return create((coir_gl *)backend, (shader_source){name, source, length, COIR_BATCH_TEXTURES, .extended = true});
}

coir_program *coir_gl_built_in(coir_gl *gl, unsigned form, uint32_t textures)
{
    uint32_t slots = gl->software ? textures : COIR_BATCH_TEXTURES;
    coir_program **program = &gl->built_in[form][slots - 1];
    if (!*program) {
        const char *text = form & COIR_GL_SIMPLE ? coir_glsl_simple : coir_glsl_built_in;
        *program = create(
            gl, (shader_source){"the built-in shader", text, strlen(text), slots, .extended = form & COIR_GL_EXTENDED});
    }
    return *program ? *program : gl->built_in[0][COIR_BATCH_TEXTURES - 1];
}

const coir_gl_operation *coir_gl_operation_program(coir_gl *gl, coir_operation_kind kind)
{
    coir_gl_operation *program = &gl->operations[kind];
    if (!program->name) {
        const char *text = coir_glsl_operations[kind];
        program->name = gl->CreateProgram();
        program->refused = !build(gl, program->name,
                                  (shader_source){"a shader for masks and effects", text, strlen(text), .operation = true});
        program->settings = program->refused ? -1 : gl->GetUniformLocation(program->name, "coir_settings");
    }
    return program->refused ? NULL : program;
}

void coir_gl_program_destroy(coir_backend *backend, coir_program *program)
{
    if (!backend->lost) {
        ((coir_gl *)backend)->DeleteProgram(((coir_gl_program *)program)->name);
    }
    coir_free(program);
}

static const coir_gl_uniform *find_silently(const coir_program *program, const char *name)
{
    const coir_gl_program *own = (const coir_gl_program *)program;
    for (int i = 0; i < own->uniform_count; i++) {
        if (strcmp(own->uniforms[i].name, name) == 0) {
            return &own->uniforms[i];
        }
    }
    return NULL;
}

static const coir_gl_uniform *find_uniform(const coir_program *program, const char *name)
{
    const coir_gl_uniform *uniform = find_silently(program, name);
    if (!uniform) {
        coir_fail(COIR_ERROR_ARGUMENT, "the shader uses no uniform named \"%s\"", name);
    }
    return uniform;
}

bool coir_gl_program_uses(coir_program *program, const char *name)
{
    return find_silently(program, name) != NULL;
}

static int floats_in(GLenum type)
{
    switch (type) {
    case GL_FLOAT:
        return 1;
    case GL_FLOAT_VEC2:
        return 2;
    case GL_FLOAT_VEC3:
        return 3;
    case GL_FLOAT_VEC4:
        return 4;
    case GL_FLOAT_MAT3:
        return 9;
    case GL_FLOAT_MAT4:
        return 16;
    default:
        return 0;
    }
}

bool coir_gl_program_set(coir_backend *backend, coir_program *program, const char *name, const float *values, int count)
{
    const coir_gl_uniform *uniform = find_uniform(program, name);
    if (!uniform) {
        return false;
    }
    int each = floats_in(uniform->type);
    if (each == 0) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the uniform \"%s\" is not a float, a vec, a mat3 or a mat4", name);
    }

    /* A driver may shorten an array whose end is never read, so any number of its elements passes. */
    if (count % each != 0 || (uniform->length == 1 && count != each)) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the uniform \"%s\" takes %d numbers, not %d", name, each * uniform->length,
                         count);
    }

    coir_gl *gl = (coir_gl *)backend;
    gl->UseProgram(((coir_gl_program *)program)->name);
    if (each <= 4) {
        PFNGLUNIFORM1FVPROC set[] = {gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv, gl->Uniform4fv};
        set[each - 1](uniform->location, count / each, values);
    } else {
        (each == 9 ? gl->UniformMatrix3fv : gl->UniformMatrix4fv)(uniform->location, count / each, GL_FALSE, values);
    }
    return true;
}

int coir_gl_program_sampler(coir_backend *backend, coir_program *program, const char *name)
{
    (void)backend;
    const coir_gl_uniform *uniform = find_uniform(program, name);
    if (uniform && uniform->sampler < 0) {
        coir_fail(COIR_ERROR_ARGUMENT, "the uniform \"%s\" is not a sampler2D", name);
    }
    return uniform ? uniform->sampler : -1;
}

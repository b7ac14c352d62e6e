/* What the files of the `gl` back end share. */
#pragma once

#include "render/backend.h"
#include "render/operation.h"

#include <SDL3/SDL_opengl.h>

/* That header is empty on iOS. SDL's other one stops at OpenGL ES 2. */
#ifdef SDL_PLATFORM_IOS
#define SDL_USE_BUILTIN_OPENGL_DEFINITIONS
#include <SDL3/SDL_opengles2.h>
#define GL_DRAW_FRAMEBUFFER 0x8CA9
#define GL_MAJOR_VERSION 0x821B
#define GL_MAX_SAMPLES 0x8D57
#define GL_MINOR_VERSION 0x821C
#define GL_PACK_ROW_LENGTH 0x0D02
#define GL_PACK_SKIP_PIXELS 0x0D04
#define GL_PACK_SKIP_ROWS 0x0D03
#define GL_PIXEL_PACK_BUFFER 0x88EB
#define GL_PIXEL_UNPACK_BUFFER 0x88EC
#define GL_TEXTURE_MAX_LEVEL 0x813D
#define GL_UNPACK_ROW_LENGTH 0x0CF2
#define GL_UNPACK_SKIP_PIXELS 0x0CF4
#define GL_UNPACK_SKIP_ROWS 0x0CF3
#define GL_RGBA8 0x8058
#define GL_RGBA32F 0x8814
#endif

/* Every function used, all of which OpenGL 3.3 core and OpenGL ES 3 have in common. */
/* clang-format off */
#define COIR_GL_FUNCTIONS(X) \
    X(void, ActiveTexture, (GLenum)) \
    X(void, AttachShader, (GLuint, GLuint)) \
    X(void, BindBuffer, (GLenum, GLuint)) \
    X(void, BindFramebuffer, (GLenum, GLuint)) \
    X(void, BindRenderbuffer, (GLenum, GLuint)) \
    X(void, BindSampler, (GLuint, GLuint)) \
    X(void, BindTexture, (GLenum, GLuint)) \
    X(void, BindVertexArray, (GLuint)) \
    X(void, BlendEquation, (GLenum)) \
    X(void, BlendFuncSeparate, (GLenum, GLenum, GLenum, GLenum)) \
    X(void, BlitFramebuffer, (GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLbitfield, GLenum)) \
    X(void, BufferData, (GLenum, GLsizeiptr, const void *, GLenum)) \
    X(void, BufferSubData, (GLenum, GLintptr, GLsizeiptr, const void *)) \
    X(GLenum, CheckFramebufferStatus, (GLenum)) \
    X(void, Clear, (GLbitfield)) \
    X(void, ClearColor, (GLfloat, GLfloat, GLfloat, GLfloat)) \
    X(void, ColorMask, (GLboolean, GLboolean, GLboolean, GLboolean)) \
    X(void, CompileShader, (GLuint)) \
    X(GLuint, CreateProgram, (void)) \
    X(GLuint, CreateShader, (GLenum)) \
    X(void, DeleteBuffers, (GLsizei, const GLuint *)) \
    X(void, DeleteFramebuffers, (GLsizei, const GLuint *)) \
    X(void, DeleteProgram, (GLuint)) \
    X(void, DeleteRenderbuffers, (GLsizei, const GLuint *)) \
    X(void, DeleteSamplers, (GLsizei, const GLuint *)) \
    X(void, DeleteShader, (GLuint)) \
    X(void, DeleteTextures, (GLsizei, const GLuint *)) \
    X(void, DeleteVertexArrays, (GLsizei, const GLuint *)) \
    X(void, Disable, (GLenum)) \
    X(void, DrawArrays, (GLenum, GLint, GLsizei)) \
    X(void, DrawArraysInstanced, (GLenum, GLint, GLsizei, GLsizei)) \
    X(void, DrawElements, (GLenum, GLsizei, GLenum, const void *)) \
    X(void, Enable, (GLenum)) \
    X(void, EnableVertexAttribArray, (GLuint)) \
    X(void, FramebufferRenderbuffer, (GLenum, GLenum, GLenum, GLuint)) \
    X(void, FramebufferTexture2D, (GLenum, GLenum, GLenum, GLuint, GLint)) \
    X(void, GenBuffers, (GLsizei, GLuint *)) \
    X(void, GenFramebuffers, (GLsizei, GLuint *)) \
    X(void, GenRenderbuffers, (GLsizei, GLuint *)) \
    X(void, GenSamplers, (GLsizei, GLuint *)) \
    X(void, GenTextures, (GLsizei, GLuint *)) \
    X(void, GenVertexArrays, (GLsizei, GLuint *)) \
    X(void, GetActiveUniform, (GLuint, GLuint, GLsizei, GLsizei *, GLint *, GLenum *, GLchar *)) \
    X(GLenum, GetError, (void)) \
    X(void, GetIntegerv, (GLenum, GLint *)) \
    X(void, GetProgramInfoLog, (GLuint, GLsizei, GLsizei *, GLchar *)) \
    X(void, GetProgramiv, (GLuint, GLenum, GLint *)) \
    X(void, GetShaderInfoLog, (GLuint, GLsizei, GLsizei *, GLchar *)) \
    X(void, GetShaderiv, (GLuint, GLenum, GLint *)) \
    X(const GLubyte *, GetString, (GLenum)) \
    X(GLint, GetUniformLocation, (GLuint, const GLchar *)) \
    X(GLboolean, IsFramebuffer, (GLuint)) \
    X(void, LinkProgram, (GLuint)) \
    X(void, PixelStorei, (GLenum, GLint)) \
    X(void, ReadPixels, (GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *)) \
    X(void, RenderbufferStorageMultisample, (GLenum, GLsizei, GLenum, GLsizei, GLsizei)) \
    X(void, SamplerParameteri, (GLuint, GLenum, GLint)) \
    X(void, Scissor, (GLint, GLint, GLsizei, GLsizei)) \
    X(void, ShaderSource, (GLuint, GLsizei, const GLchar *const *, const GLint *)) \
    X(void, TexImage2D, (GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void *)) \
    X(void, TexParameteri, (GLenum, GLenum, GLint)) \
    X(void, TexSubImage2D, (GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, const void *)) \
    X(void, Uniform1fv, (GLint, GLsizei, const GLfloat *)) \
    X(void, Uniform1iv, (GLint, GLsizei, const GLint *)) \
    X(void, Uniform2fv, (GLint, GLsizei, const GLfloat *)) \
    X(void, Uniform3fv, (GLint, GLsizei, const GLfloat *)) \
    X(void, Uniform4fv, (GLint, GLsizei, const GLfloat *)) \
    X(void, UniformMatrix3fv, (GLint, GLsizei, GLboolean, const GLfloat *)) \
    X(void, UniformMatrix4fv, (GLint, GLsizei, GLboolean, const GLfloat *)) \
    X(void, UseProgram, (GLuint)) \
    X(void, VertexAttribDivisor, (GLuint, GLuint)) \
    X(void, VertexAttribIPointer, (GLuint, GLint, GLenum, GLsizei, const void *)) \
    X(void, VertexAttribPointer, (GLuint, GLint, GLenum, GLboolean, GLsizei, const void *)) \
    X(void, Viewport, (GLint, GLint, GLsizei, GLsizei))
/* clang-format on */

/* The locations in the vertex shader. */
enum {
    COIR_GL_CORNER,
    COIR_GL_EDGES,
    COIR_GL_UV,
    COIR_GL_COLOR,
    COIR_GL_STYLE,
    COIR_GL_ATTRIBUTES,
};

/* The buffers that hold one list. */
enum {
    COIR_GL_QUADS,
    COIR_GL_VERTICES,
    COIR_GL_INDICES,
    COIR_GL_BUFFERS,
};

/* The texture unit of the table of parameters. Only the vertex shader reads it, so a game's keeps all sixteen. */
enum {
    COIR_GL_ROWS_UNIT = COIR_BATCH_TEXTURES + COIR_PROGRAM_TEXTURES
};

/* The built-in shader has a form for each combination of these. */
enum {
    COIR_GL_SIMPLE = 1,   /* see coir_glsl_simple */
    COIR_GL_EXTENDED = 2, /* it has flashes, and can multiply and screen on a translucent target, as a game's can */
    COIR_GL_FORMS = 4,
};

/* How many items one of them has from the last list, and has room for. */
typedef struct coir_gl_store {
    uint32_t held, room;
} coir_gl_store;

typedef struct coir_gl_texture {
    coir_texture base;
    GLuint name;
    coir_filter applied_filter;
    int last_mipmap;                          /* 0 if it has only its full size */
    GLuint framebuffer;                       /* for a target */
    GLuint sampled_framebuffer, sampled_rgba; /* for a multisampled one: drawn into, then resolved */
} coir_gl_texture;

typedef struct coir_gl_uniform {
    char name[64];
    GLint location;
    GLenum type;
    GLint length; /* of an array, or 1 */
    int sampler;  /* its index in the program's textures, or -1 */
} coir_gl_uniform;

typedef struct coir_gl_program {
    coir_program base;
    GLuint name;
    GLint view, scroll, sizes; /* the locations of coir_view, coir_scroll and coir_sizes */
    GLint output;              /* of coir_output, if it is extended */
    bool simple;               /* it reads no mipmaps, and is faster with samplers that have none */
    int sampler_count, uniform_count;
    coir_gl_uniform uniforms[];
} coir_gl_program;

typedef struct coir_gl_operation {
    GLuint name;    /* of its program; 0 until that is first needed */
    GLint settings; /* the location of coir_settings */
    bool refused;   /* the driver could not build it, which has been reported */
} coir_gl_operation;

typedef struct coir_gl {
    coir_backend base;
    void (*(*load)(const char *name))(void);
    bool embedded;                                              /* OpenGL ES or WebGL */
    bool software;                                              /* it is Mesa's llvmpipe; see coir_gl_built_in */
    coir_program *built_in[COIR_GL_FORMS][COIR_BATCH_TEXTURES]; /* by form, and last slot */
    uint32_t quads_to_check;            /* how many more this draw may look at, to choose between them */
    GLuint samplers[2];                 /* by filter, for the images of a game's shader */
    GLuint arrays[3];                   /* for quads, for triangles, and an empty one for operations */
    GLuint buffers[2][COIR_GL_BUFFERS]; /* for the game's list, and for a debug draw's */
    coir_gl_store stores[2][COIR_GL_BUFFERS];
    coir_gl_operation operations[COIR_OPERATION_KINDS];
    GLuint rows;        /* the texture of the table of parameters */
    uint32_t row_count; /* that it has room for */

#define COIR_GL_MEMBER(result, name, parameters) result(APIENTRY *name) parameters; /* NOLINT(bugprone-macro-parentheses) */
    COIR_GL_FUNCTIONS(COIR_GL_MEMBER)
#undef COIR_GL_MEMBER
} coir_gl;

coir_texture *coir_gl_texture_create(coir_backend *backend, const coir_bitmap *bitmap);
coir_texture *coir_gl_target_create(coir_backend *backend, int width, int height, int samples);
void coir_gl_texture_destroy(coir_backend *backend, coir_texture *texture);
coir_texture *coir_gl_page_create(coir_backend *backend, int side);
bool coir_gl_page_write(coir_backend *backend, coir_texture *page, coir_box box, coir_color *pixels);
bool coir_gl_target_read(coir_backend *backend, coir_texture *target, coir_color *pixels);
bool coir_gl_target_write(coir_backend *backend, coir_texture *target, coir_color *pixels);
bool coir_gl_target_intact(coir_backend *backend, coir_texture *target);
void coir_gl_texture_bind(coir_gl *gl, uint32_t unit, coir_texture *texture);

/* The framebuffer that the host has bound, which is the screen and must be put back. */
GLuint coir_gl_framebuffer(const coir_gl *gl);

coir_program *coir_gl_program_create(coir_backend *backend, const char *name, const char *source, size_t length);

/* The program for a batch of this many textures that has no shader. llvmpipe compiles a program again for each mix of sizes
 * and filters in the slots that it can read, and each slot slows both that and every pixel. So there, a batch gets a program
 * with no slots to spare, which is made on first use. Null only if the one with every slot cannot be made. */
coir_program *coir_gl_built_in(coir_gl *gl, unsigned form, uint32_t textures);

void coir_gl_program_destroy(coir_backend *backend, coir_program *program);
bool coir_gl_program_set(coir_backend *backend, coir_program *program, const char *name, const float *values, int count);
bool coir_gl_program_uses(coir_program *program, const char *name);
int coir_gl_program_sampler(coir_backend *backend, coir_program *program, const char *name);

/* Uploads the rows of parameters that have changed. */
void coir_gl_rows_upload(coir_gl *gl, const coir_draw_list *list);

/* The program of an operation, or null if it cannot be made. */
const coir_gl_operation *coir_gl_operation_program(coir_gl *gl, coir_operation_kind kind);

/* Its target is bound, and its box is the scissor. `flipped_height` is that of the screen, or 0 for a texture. */
void coir_gl_operate(coir_gl *gl, const coir_operation *operation, int flipped_height);

/* Fills the scissor. */
void coir_gl_clear(coir_gl *gl, coir_color color);

bool coir_gl_draw(coir_backend *backend, const coir_draw_list *list, bool changed);

/* Draws a list: one upload of each array, then one call for each batch. */
#include "render/gl/context.h"

/* GL takes an offset into a buffer as a pointer. */
static const void *at(size_t offset)
{
    return (const void *)offset; /* NOLINT(performance-no-int-to-ptr) */
}

/* These versions of GL cannot start a call at a given instance, so the pointers move instead. */
static void point_at_quads(coir_gl *gl, uint32_t first)
{
    GLsizei size = sizeof(coir_quad);
    size_t start = first * sizeof(coir_quad);
    gl->VertexAttribPointer(COIR_GL_CORNER, 2, GL_FLOAT, GL_FALSE, size, at(start + offsetof(coir_quad, corner)));
    gl->VertexAttribPointer(COIR_GL_EDGES, 4, GL_FLOAT, GL_FALSE, size, at(start + offsetof(coir_quad, across)));
    gl->VertexAttribPointer(COIR_GL_UV, 4, GL_FLOAT, GL_FALSE, size, at(start + offsetof(coir_quad, uv_from)));
    gl->VertexAttribPointer(COIR_GL_COLOR, 4, GL_UNSIGNED_BYTE, GL_TRUE, size, at(start + offsetof(coir_quad, color)));
    gl->VertexAttribIPointer(COIR_GL_STYLE, 1, GL_UNSIGNED_INT, size, at(start + offsetof(coir_quad, style)));
}

/* A vertex has no edges. The shader multiplies them by zero, so any finite numbers serve. */
static void point_at_vertices(coir_gl *gl)
{
    GLsizei size = sizeof(coir_list_vertex);
    gl->VertexAttribPointer(COIR_GL_CORNER, 2, GL_FLOAT, GL_FALSE, size, at(offsetof(coir_list_vertex, position)));
    gl->VertexAttribPointer(COIR_GL_EDGES, 2, GL_FLOAT, GL_FALSE, size, at(offsetof(coir_list_vertex, uv)));
    gl->VertexAttribPointer(COIR_GL_UV, 2, GL_FLOAT, GL_FALSE, size, at(offsetof(coir_list_vertex, uv)));
    gl->VertexAttribPointer(COIR_GL_COLOR, 4, GL_UNSIGNED_BYTE, GL_TRUE, size, at(offsetof(coir_list_vertex, color)));
    gl->VertexAttribIPointer(COIR_GL_STYLE, 1, GL_UNSIGNED_INT, size, at(offsetof(coir_list_vertex, style)));
}

/* The screen's rows run up, and a target's run down, as those of any texture here. */
static void scissor(coir_gl *gl, const coir_pass *pass, coir_box box)
{
    gl->Scissor(box.left, pass->target ? box.top : pass->height - box.bottom, box.right - box.left, box.bottom - box.top);
}

static void set_blend(coir_gl *gl, coir_blend blend)
{
    switch (blend) {
    case COIR_BLEND_NORMAL:
    case COIR_BLEND_ADD: /* for which the shader gives an alpha of zero */
        gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        break;
    case COIR_BLEND_MULTIPLY:
        gl->BlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        break;
    }
}

static void draw_batch(coir_gl *gl, const coir_draw_list *list, const coir_pass *pass, const coir_batch *batch)
{
    coir_gl_program *program = (coir_gl_program *)(batch->render_state.program ? batch->render_state.program : gl->plain);
    float top = pass->target ? -1 : 1;
    gl->UseProgram(program->name);
    gl->Uniform4fv(program->view, 1,
                   (GLfloat[]){2 / (float)pass->width, -2 * top / (float)pass->height, top, !batch->indexed});
    gl->Uniform2fv(program->scroll, COIR_SCROLL_OFFSETS, (const GLfloat *)list->scroll_offsets);

    for (uint32_t i = 0; i < batch->texture_count; i++) {
        coir_gl_texture_bind(gl, i, batch->textures[i]);
    }
    for (int i = 0; i < program->sampler_count; i++) {
        coir_texture *texture = program->base.textures[i];
        coir_gl_texture_bind(gl, COIR_BATCH_TEXTURES + (uint32_t)i, texture == pass->target ? NULL : texture);
    }
    set_blend(gl, batch->render_state.blend);
    scissor(gl, pass, batch->render_state.clip);

    gl->BindVertexArray(gl->arrays[batch->indexed]);
    gl->BindBuffer(GL_ARRAY_BUFFER, gl->buffers[list->debug][batch->indexed ? COIR_GL_VERTICES : COIR_GL_QUADS]);
    gl->base.render_stats.draw_calls++;
    if (batch->indexed) {
        point_at_vertices(gl);
        gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->buffers[list->debug][COIR_GL_INDICES]);
        gl->DrawElements(GL_TRIANGLES, (GLsizei)batch->count, GL_UNSIGNED_INT, at(batch->first * sizeof *list->indices));
    } else {
        point_at_quads(gl, batch->first);
        gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
    }
}

static void draw_pass(coir_gl *gl, const coir_draw_list *list, const coir_pass *pass, GLuint screen)
{
    const coir_gl_texture *target = (const coir_gl_texture *)pass->target;
    if (target) {
        /* WebGL refuses to draw into a texture that is still bound to a unit, even one that is not read. */
        for (uint32_t unit = 0; unit < COIR_BATCH_TEXTURES; unit++) {
            coir_gl_texture_bind(gl, unit, NULL);
        }
        gl->BindFramebuffer(GL_FRAMEBUFFER,
                            target->sampled_framebuffer ? target->sampled_framebuffer : target->framebuffer);
    }
    gl->Viewport(0, 0, pass->width, pass->height);

    if (!coir_box_empty(pass->cleared)) {
        coir_color color = coir_color_premultiply(pass->background);
        scissor(gl, pass, pass->cleared);
        gl->ClearColor((float)color.r / 255, (float)color.g / 255, (float)color.b / 255, (float)color.a / 255);
        gl->Clear(GL_COLOR_BUFFER_BIT);
    }
    for (uint32_t i = 0; i < pass->batch_count; i++) {
        draw_batch(gl, list, pass, &list->batches[pass->first_batch + i]);
    }

    if (target && target->sampled_framebuffer) {
        gl->Scissor(0, 0, pass->width, pass->height);
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
        gl->BlitFramebuffer(0, 0, pass->width, pass->height, 0, 0, pass->width, pass->height, GL_COLOR_BUFFER_BIT,
                            GL_NEAREST);
    }
    if (target) {
        gl->BindFramebuffer(GL_FRAMEBUFFER, screen);
    }
}

/* A new store each time lets the driver go on reading the last frame's, with no wait. */
static void upload(coir_gl *gl, GLenum kind, GLuint buffer, const void *bytes, size_t size)
{
    if (size > 0) {
        gl->BindBuffer(kind, buffer);
        gl->BufferData(kind, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
        gl->base.render_stats.uploaded_bytes += (int64_t)size;
    }
}

bool coir_gl_draw(coir_backend *backend, const coir_draw_list *list, bool changed)
{
    coir_gl *gl = (coir_gl *)backend;
    if (changed) {
        /* The binding of indices belongs to a vertex array, and the one that is bound may be the host's. */
        const GLuint *buffers = gl->buffers[list->debug];
        gl->BindVertexArray(gl->arrays[1]);
        upload(gl, GL_ARRAY_BUFFER, buffers[COIR_GL_QUADS], list->quads, list->instanced_end * sizeof *list->quads);
        upload(gl, GL_ARRAY_BUFFER, buffers[COIR_GL_VERTICES], list->vertices, list->vertex_count * sizeof *list->vertices);
        upload(gl, GL_ELEMENT_ARRAY_BUFFER, buffers[COIR_GL_INDICES], list->indices,
               list->index_count * sizeof *list->indices);
    }

    /* A host may draw with the same context, and these are what it is likely to have changed. */
    gl->Disable(GL_DEPTH_TEST);
    gl->Disable(GL_STENCIL_TEST);
    gl->Disable(GL_CULL_FACE);
    gl->Enable(GL_BLEND);
    gl->BlendEquation(GL_FUNC_ADD);
    gl->Enable(GL_SCISSOR_TEST);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    for (GLuint unit = 0; unit < COIR_BATCH_TEXTURES + COIR_PROGRAM_TEXTURES; unit++) {
        gl->BindSampler(unit, 0);
    }

    GLuint screen = coir_gl_framebuffer(gl);
    for (uint32_t i = 0; i < list->pass_count; i++) {
        draw_pass(gl, list, &list->passes[i], screen);
    }

    gl->Disable(GL_SCISSOR_TEST);
    gl->BindVertexArray(0);
    gl->ActiveTexture(GL_TEXTURE0);
    return true;
}

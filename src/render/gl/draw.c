/* Draws a list: an upload of what has changed, then one call for each batch. */
#include "render/gl/context.h"

enum {
    MAX_CHECKED_QUADS = 4096 /* see choose_program */
};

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

/* A vertex has no edges, so that attribute carries its uv. */
static void point_at_vertices(coir_gl *gl)
{
    GLsizei size = sizeof(coir_list_vertex);
    gl->VertexAttribPointer(COIR_GL_CORNER, 2, GL_FLOAT, GL_FALSE, size, at(offsetof(coir_list_vertex, position)));
    gl->VertexAttribPointer(COIR_GL_EDGES, 2, GL_FLOAT, GL_FALSE, size, at(offsetof(coir_list_vertex, uv)));
    gl->VertexAttribPointer(COIR_GL_UV, 4, GL_FLOAT, GL_FALSE, size, at(offsetof(coir_list_vertex, uv_from)));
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

/* Whether it is an image, and a pixel covers well under 1.2 of its texels each way. */
static bool is_simple(const coir_quad *quad, const coir_batch *batch)
{
    if (coir_quad_is_blank(quad)) {
        return true;
    }
    const coir_texture *texture = batch->textures[quad->style & COIR_STYLE_SLOT];
    coir_vec2 across = quad->across, down = quad->down;
    float width = (quad->uv_to.x - quad->uv_from.x) * (float)texture->width;
    float height = (quad->uv_to.y - quad->uv_from.y) * (float)texture->height;
    float area = across.x * down.y - across.y * down.x, limit = 1.2F * area * area;
    return !(quad->style & COIR_STYLE_FIGURE) && width * width * (down.x * down.x + down.y * down.y) <= limit &&
           height * height * (across.x * across.x + across.y * across.y) <= limit;
}

/* Backgrounds and tiles fill the most pixels with the fewest quads, so it pays to check whether the simple shader will do. */
static coir_program *choose_program(coir_gl *gl, const coir_draw_list *list, const coir_batch *batch)
{
    if (batch->render_state.program) {
        return batch->render_state.program;
    }
    if (batch->indexed || batch->count > gl->quads_to_check) {
        return gl->plain;
    }
    for (uint32_t i = 0; i < batch->count; i++, gl->quads_to_check--) {
        if (!is_simple(&list->quads[batch->first + i], batch)) {
            return gl->plain;
        }
    }
    return gl->simple;
}

static void bind_textures(coir_gl *gl, const coir_gl_program *program, const coir_pass *pass, const coir_batch *batch)
{
    GLfloat sizes[COIR_BATCH_TEXTURES][3] = {{0}};
    for (uint32_t i = 0; i < batch->texture_count; i++) {
        const coir_gl_texture *texture = (const coir_gl_texture *)batch->textures[i];
        sizes[i][0] = (float)texture->base.width;
        sizes[i][1] = (float)texture->base.height;
        sizes[i][2] = (float)texture->last_mipmap;
        coir_gl_texture_bind(gl, i, batch->textures[i]);
    }
    gl->Uniform3fv(program->sizes, COIR_BATCH_TEXTURES, (const GLfloat *)sizes);

    for (int i = 0; i < program->sampler_count; i++) {
        coir_texture *texture = program->base.textures[i];
        GLuint unit = COIR_BATCH_TEXTURES + (GLuint)i;
        coir_gl_texture_bind(gl, unit, texture == pass->target ? NULL : texture);
        gl->BindSampler(unit, texture ? gl->samplers[texture->filter] : 0);
    }
}

static void draw_batch(coir_gl *gl, const coir_draw_list *list, const coir_pass *pass, const coir_batch *batch)
{
    coir_gl_program *program = (coir_gl_program *)choose_program(gl, list, batch);
    float top = pass->target ? -1 : 1;
    gl->UseProgram(program->name);
    gl->Uniform4fv(program->view, 1,
                   (GLfloat[]){2 / (float)pass->width, -2 * top / (float)pass->height, top, !batch->indexed});
    gl->Uniform2fv(program->scroll, COIR_SCROLL_OFFSETS, (const GLfloat *)list->scroll_offsets);

    bind_textures(gl, program, pass, batch);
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

static void upload_range(coir_gl *gl, const coir_draw_list *list, uint32_t first, uint32_t end)
{
    if (first < end) {
        size_t size = (end - first) * sizeof *list->quads;
        gl->BufferSubData(GL_ARRAY_BUFFER, (GLintptr)(first * sizeof *list->quads), (GLsizeiptr)size, &list->quads[first]);
        gl->base.render_stats.uploaded_bytes += (int64_t)size;
    }
}

static void upload_quads(coir_gl *gl, const coir_draw_list *list)
{
    const uint32_t max_calls = 4096;
    GLuint buffer = gl->buffers[list->debug][COIR_GL_QUADS];
    uint32_t end = list->instanced_end, *held = &gl->quads_held[list->debug], *room = &gl->quad_room[list->debug];
    if (*held == 0 || list->written > end / 2 || list->change_count > max_calls) {
        upload(gl, GL_ARRAY_BUFFER, buffer, list->quads, end * sizeof *list->quads);
        *held = *room = end;
        return;
    }

    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    if (end > *room) {
        *room = end + end / 4;
        *held = 0;
        gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(*room * sizeof *list->quads), NULL, GL_DYNAMIC_DRAW);
    }
    uint32_t kept = *held < end ? *held : end;
    for (uint32_t i = 0; i < list->change_count; i++) {
        upload_range(gl, list, list->changes[i].first, list->changes[i].end < kept ? list->changes[i].end : kept);
    }
    upload_range(gl, list, kept, end);
    *held = end;
}

bool coir_gl_draw(coir_backend *backend, const coir_draw_list *list, bool changed)
{
    coir_gl *gl = (coir_gl *)backend;
    if (changed) {
        /* The binding of indices belongs to a vertex array, and the one that is bound may be the host's. */
        const GLuint *buffers = gl->buffers[list->debug];
        gl->BindVertexArray(gl->arrays[1]);
        upload_quads(gl, list);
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
    for (GLuint unit = 0; unit < COIR_BATCH_TEXTURES; unit++) {
        gl->BindSampler(unit, 0);
    }

    gl->quads_to_check = MAX_CHECKED_QUADS;
    GLuint screen = coir_gl_framebuffer(gl);
    for (uint32_t i = 0; i < list->pass_count; i++) {
        draw_pass(gl, list, &list->passes[i], screen);
    }

    for (GLuint i = 0; i < COIR_PROGRAM_TEXTURES; i++) {
        gl->BindSampler(COIR_BATCH_TEXTURES + i, 0);
    }
    gl->Disable(GL_SCISSOR_TEST);
    gl->BindVertexArray(0);
    gl->ActiveTexture(GL_TEXTURE0);
    return true;
}

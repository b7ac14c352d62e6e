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

/* On a `translucent` target, the shader gives what multiplying and screening need. See coir_output. */
static void set_blend(coir_gl *gl, coir_blend blend, bool translucent)
{
    GLenum source_alpha = translucent ? GL_ONE : GL_ZERO, target_alpha = translucent ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE;
    switch (blend) {
    case COIR_BLEND_NORMAL:
    case COIR_BLEND_ADD: /* for which the shader gives an alpha of zero */
        gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        break;
    case COIR_BLEND_MULTIPLY:
        gl->BlendFuncSeparate(GL_DST_COLOR, translucent ? GL_ZERO : GL_ONE_MINUS_SRC_ALPHA, source_alpha, target_alpha);
        break;
    case COIR_BLEND_SCREEN:
        gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_COLOR, source_alpha, target_alpha);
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
static coir_program *choose_program(coir_gl *gl, const coir_draw_list *list, const coir_batch *batch, bool extended)
{
    unsigned form = extended ? COIR_GL_EXTENDED : 0;
    if (batch->render_state.program) {
        return batch->render_state.program;
    }
    if (batch->indexed || batch->count > gl->quads_to_check) {
        return coir_gl_built_in(gl, form, batch->texture_count);
    }
    for (uint32_t i = 0; i < batch->count; i++, gl->quads_to_check--) {
        if (!is_simple(&list->quads[batch->first + i], batch)) {
            return coir_gl_built_in(gl, form, batch->texture_count);
        }
    }
    return coir_gl_built_in(gl, form | COIR_GL_SIMPLE, batch->texture_count);
}

/* What llvmpipe compiles into a program about a texture. */
static int texture_kind(const coir_texture *texture)
{
    int width = texture->width, height = texture->height;
    return ((width & (width - 1)) == 0) | ((height & (height - 1)) == 0) << 1 |
           (((const coir_gl_texture *)texture)->last_mipmap > 0) << 2 | (int)texture->filter << 3;
}

/* Units are in the order of the textures' kinds, so that a new order of the same kinds needs no compile. */
static uint32_t unit_for(const coir_batch *batch, uint32_t slot)
{
    uint32_t unit = 0;
    for (uint32_t i = 0; i < batch->texture_count; i++) {
        int order = texture_kind(batch->textures[i]) - texture_kind(batch->textures[slot]);
        unit += order < 0 || (order == 0 && i < slot);
    }
    return unit;
}

static void bind_textures(coir_gl *gl, const coir_gl_program *program, const coir_pass *pass, const coir_batch *batch)
{
    GLfloat sizes[COIR_BATCH_TEXTURES][4] = {{0}};
    for (uint32_t i = 0; i < batch->texture_count; i++) {
        const coir_gl_texture *texture = (const coir_gl_texture *)batch->textures[i];
        uint32_t unit = gl->software ? unit_for(batch, i) : i;
        sizes[i][0] = (float)texture->base.width;
        sizes[i][1] = (float)texture->base.height;
        sizes[i][2] = (float)texture->last_mipmap;
        sizes[i][3] = (float)unit;
        coir_gl_texture_bind(gl, unit, batch->textures[i]);
        gl->BindSampler(unit, program->simple ? gl->samplers[texture->base.filter] : 0);
    }
    gl->Uniform4fv(program->sizes, COIR_BATCH_TEXTURES, (const GLfloat *)sizes);

    for (int i = 0; i < program->sampler_count; i++) {
        coir_texture *texture = program->base.textures[i];
        GLuint unit = COIR_BATCH_TEXTURES + (GLuint)i;
        coir_gl_texture_bind(gl, unit, texture == pass->target ? NULL : texture);
        gl->BindSampler(unit, texture ? gl->samplers[texture->filter] : 0);
    }
}

/* The pass's `target` is the batch's. */
static void draw_batch(coir_gl *gl, const coir_draw_list *list, const coir_pass *pass, const coir_batch *batch)
{
    coir_blend blend = coir_batch_blend(batch->render_state.blend);
    bool translucent = blend != COIR_BLEND_NORMAL && coir_batch_on_translucent(pass, batch);
    coir_gl_program *program = (coir_gl_program *)choose_program(gl, list, batch, translucent || list->flashes);
    float top = pass->target ? -1 : 1;
    gl->UseProgram(program->name);
    gl->Uniform4fv(program->view, 1,
                   (GLfloat[]){2 / (float)pass->width, -2 * top / (float)pass->height, top, !batch->indexed});
    gl->Uniform2fv(program->scroll, COIR_SCROLL_OFFSETS, (const GLfloat *)list->scroll_offsets);
    if (program->output >= 0) {
        gl->Uniform3fv(program->output, 1,
                       (GLfloat[]){batch->render_state.operation == COIR_OPERATION_NONE,
                                   translucent && blend == COIR_BLEND_MULTIPLY, translucent && blend == COIR_BLEND_SCREEN});
    }

    bind_textures(gl, program, pass, batch);
    set_blend(gl, blend, translucent);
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

static void run_operations(coir_gl *gl, const coir_draw_list *list, const coir_pass *pass, const coir_batch *batch)
{
    scissor(gl, pass, batch->render_state.clip);
    for (uint32_t quad = batch->first_quad; quad < batch->end_quad; quad++) {
        coir_operation operation;
        if (coir_list_read_operation(list, batch, quad, &operation)) {
            coir_gl_operate(gl, &operation, pass->target ? 0 : pass->height);
        }
    }
}

static void bind_target(coir_gl *gl, const coir_texture *texture, GLuint screen)
{
    const coir_gl_texture *target = (const coir_gl_texture *)texture;
    if (!target) {
        gl->BindFramebuffer(GL_FRAMEBUFFER, screen);
        return;
    }

    /* WebGL refuses to draw into a texture that is still bound to a unit, even one that is not read. */
    for (uint32_t unit = 0; unit < COIR_BATCH_TEXTURES; unit++) {
        coir_gl_texture_bind(gl, unit, NULL);
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->sampled_framebuffer ? target->sampled_framebuffer : target->framebuffer);
}

static void draw_batches(coir_gl *gl, const coir_draw_list *list, const coir_pass *pass, GLuint screen)
{
    coir_pass now = *pass;
    for (uint32_t i = 0; i < pass->batch_count; i++) {
        const coir_batch *batch = &list->batches[pass->first_batch + i];
        coir_texture *target = batch->render_state.target ? batch->render_state.target : pass->target;
        if (target != now.target) {
            now.target = target;
            bind_target(gl, target, screen);
        }
        (coir_batch_has_operations(batch) ? run_operations : draw_batch)(gl, list, &now, batch);
    }
    if (now.target != pass->target) {
        bind_target(gl, pass->target, screen);
    }
}

static void draw_pass(coir_gl *gl, const coir_draw_list *list, const coir_pass *pass, GLuint screen)
{
    const coir_gl_texture *target = (const coir_gl_texture *)pass->target;
    if (target) {
        bind_target(gl, pass->target, screen);
    }
    gl->Viewport(0, 0, pass->width, pass->height);

    if (!coir_box_empty(pass->cleared)) {
        scissor(gl, pass, pass->cleared);
        coir_gl_clear(gl, pass->background);
    }
    draw_batches(gl, list, pass, screen);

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

/* One of a list's arrays. */
typedef struct list_array {
    GLenum kind;
    const void *items;
    size_t item_size;
    uint32_t count;
    const coir_list_changes *changes;
} list_array;

static void upload_range(coir_gl *gl, const list_array *array, uint32_t first, uint32_t end)
{
    if (first < end) {
        size_t start = first * array->item_size, size = (end - first) * array->item_size;
        gl->BufferSubData(array->kind, (GLintptr)start, (GLsizeiptr)size, (const char *)array->items + start);
        gl->base.render_stats.uploaded_bytes += (int64_t)size;
    }
}

static void upload_array(coir_gl *gl, const list_array *array, GLuint buffer, coir_gl_store *store)
{
    const uint32_t max_calls = 4096;
    const coir_list_changes *changes = array->changes;
    uint32_t end = array->count, kept = store->held < end ? store->held : end;
    store->held = end;
    if (end == 0) {
        return;
    }

    gl->BindBuffer(array->kind, buffer);
    if (kept == 0 || changes->written > end / 2 || changes->count > max_calls) {
        /* A new store lets the driver go on reading the last frame's, with no wait. */
        gl->BufferData(array->kind, (GLsizeiptr)(end * array->item_size), array->items, GL_STREAM_DRAW);
        gl->base.render_stats.uploaded_bytes += (int64_t)(end * array->item_size);
        store->room = end;
        return;
    }
    if (end > store->room) {
        store->room = end + end / 4;
        kept = 0;
        gl->BufferData(array->kind, (GLsizeiptr)(store->room * array->item_size), NULL, GL_DYNAMIC_DRAW);
    }
    for (uint32_t i = 0; i < changes->count; i++) {
        upload_range(gl, array, changes->ranges[i].first, changes->ranges[i].end < kept ? changes->ranges[i].end : kept);
    }
    upload_range(gl, array, kept, end);
}

static void upload_changes(coir_gl *gl, const coir_draw_list *list)
{
    const list_array arrays[COIR_GL_BUFFERS] = {
        [COIR_GL_QUADS] = {GL_ARRAY_BUFFER, list->quads, sizeof *list->quads, list->instanced_end, &list->quad_changes},
        [COIR_GL_VERTICES] = {GL_ARRAY_BUFFER, list->vertices, sizeof *list->vertices, list->vertex_count,
                              &list->vertex_changes},
        [COIR_GL_INDICES] = {GL_ELEMENT_ARRAY_BUFFER, list->indices, sizeof *list->indices, list->index_count,
                             &list->index_changes},
    };

    /* The binding of indices belongs to a vertex array, and the one that is bound may be the host's. */
    gl->BindVertexArray(gl->arrays[1]);
    for (int i = 0; i < COIR_GL_BUFFERS; i++) {
        upload_array(gl, &arrays[i], gl->buffers[list->debug][i], &gl->stores[list->debug][i]);
    }
}

bool coir_gl_draw(coir_backend *backend, const coir_draw_list *list, bool changed)
{
    coir_gl *gl = (coir_gl *)backend;
    if (changed) {
        upload_changes(gl, list);
        coir_gl_rows_upload(gl, list);
    }
    if (gl->rows) {
        gl->ActiveTexture(GL_TEXTURE0 + COIR_GL_ROWS_UNIT);
        gl->BindTexture(GL_TEXTURE_2D, gl->rows);
        gl->BindSampler(COIR_GL_ROWS_UNIT, 0);
    }

    /* A host may draw with the same context, and these are what it is likely to have changed. */
    gl->Disable(GL_DEPTH_TEST);
    gl->Disable(GL_STENCIL_TEST);
    gl->Disable(GL_CULL_FACE);
    gl->Enable(GL_BLEND);
    gl->BlendEquation(GL_FUNC_ADD);
    gl->Enable(GL_SCISSOR_TEST);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);

    gl->quads_to_check = MAX_CHECKED_QUADS;
    GLuint screen = coir_gl_framebuffer(gl);
    for (uint32_t i = 0; i < list->pass_count; i++) {
        draw_pass(gl, list, &list->passes[i], screen);
    }

    for (GLuint i = 0; i < COIR_BATCH_TEXTURES + COIR_PROGRAM_TEXTURES; i++) {
        gl->BindSampler(i, 0);
    }
    gl->Disable(GL_SCISSOR_TEST);
    gl->BindVertexArray(0);
    gl->ActiveTexture(GL_TEXTURE0);
    return true;
}

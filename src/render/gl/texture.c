/* Textures and render targets. Row 0 of each is the top of its image. */
#include "base/error.h"
#include "base/memory.h"
#include "render/gl/context.h"

#include <string.h>

GLuint coir_gl_framebuffer(const coir_gl *gl)
{
    GLint bound = 0;
    gl->GetIntegerv(GL_FRAMEBUFFER_BINDING, &bound);
    return (GLuint)bound;
}

/* The shader chooses the mipmap. The image's filter applies to the full size, and the smaller ones are always linear. */
static void apply_filter(coir_gl *gl, coir_gl_texture *texture)
{
    GLint filter = texture->base.filter == COIR_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR;
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    texture->applied_filter = texture->base.filter;
}

void coir_gl_texture_bind(coir_gl *gl, uint32_t unit, coir_texture *texture)
{
    coir_gl_texture *own = (coir_gl_texture *)texture;
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    gl->BindTexture(GL_TEXTURE_2D, own ? own->name : 0);
    if (own && own->applied_filter != texture->filter) {
        apply_filter(gl, own);
    }
}

void coir_gl_texture_destroy(coir_backend *backend, coir_texture *texture)
{
    coir_gl *gl = (coir_gl *)backend;
    coir_gl_texture *own = (coir_gl_texture *)texture;
    if (!backend->lost) {
        gl->DeleteFramebuffers(1, &own->sampled_framebuffer);
        gl->DeleteRenderbuffers(1, &own->sampled_rgba);
        gl->DeleteFramebuffers(1, &own->framebuffer);
        gl->DeleteTextures(1, &own->name);
    }
    for (int level = 0; level <= own->last_mipmap; level++) {
        backend->render_stats.texture_bytes -= coir_pixel_bytes(texture->width >> level, texture->height >> level);
    }
    coir_free(own);
}

/* A host may draw with the same context, and any of these would garble an upload or a read. */
static void reset_pixel_transfer(coir_gl *gl)
{
    static const GLenum zeros[] = {GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_PIXELS,   GL_PACK_SKIP_ROWS,
                                   GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS};
    for (size_t i = 0; i < sizeof zeros / sizeof *zeros; i++) {
        gl->PixelStorei(zeros[i], 0);
    }
    gl->PixelStorei(GL_PACK_ALIGNMENT, 4);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 4);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

static coir_gl_texture *create(coir_gl *gl, int width, int height, const coir_color *pixels)
{
    coir_gl_texture *texture = coir_alloc(sizeof *texture);
    if (!texture) {
        return NULL;
    }
    texture->base = (coir_texture){.width = width, .height = height};
    gl->base.render_stats.texture_bytes += coir_pixel_bytes(width, height);
    gl->base.render_stats.uploaded_bytes += pixels ? coir_pixel_bytes(width, height) : 0;

    gl->GenTextures(1, &texture->name);
    gl->BindTexture(GL_TEXTURE_2D, texture->name);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    apply_filter(gl, texture);
    reset_pixel_transfer(gl);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    if (gl->GetError() == GL_OUT_OF_MEMORY) {
        coir_gl_texture_destroy(&gl->base, &texture->base);
        coir_fail(COIR_ERROR_MEMORY, "OpenGL has no memory for a texture of %d x %d pixels", width, height);
        return NULL;
    }
    return texture;
}

static uint32_t bits_of(const coir_color *pixel)
{
    uint32_t bits = 0;
    memcpy(&bits, pixel, sizeof bits);
    return bits;
}

/* Replaces each block of 2 x 2 pixels with its mean, in place. An odd last row or column is dropped. */
static void halve(coir_color *pixels, ptrdiff_t width, ptrdiff_t height)
{
    static const uint32_t lanes = 0x00FF00FF, rounding = 0x00020002; /* two channels at a time */
    coir_color *next = pixels;
    for (ptrdiff_t y = 0; y + 1 < height; y += 2) {
        for (ptrdiff_t x = 0; x + 1 < width; x += 2) {
            const coir_color *top = &pixels[y * width + x], *bottom = top + width;
            uint32_t a = bits_of(top), b = bits_of(top + 1), c = bits_of(bottom), d = bits_of(bottom + 1);
            uint32_t even = (a & lanes) + (b & lanes) + (c & lanes) + (d & lanes) + rounding;
            uint32_t odd = (a >> 8 & lanes) + (b >> 8 & lanes) + (c >> 8 & lanes) + (d >> 8 & lanes) + rounding;
            uint32_t mean = (even >> 2 & lanes) | (odd >> 2 & lanes) << 8;
            memcpy(next++, &mean, sizeof mean);
        }
    }
}

/* The shader must know which pixels each texel stands for, and glGenerateMipmap does not say that for an odd size. With
 * no memory for them, the texture does without. It is bound, and `pixels` are overwritten. */
static void add_mipmaps(coir_gl *gl, coir_gl_texture *texture, coir_color *pixels)
{
    int level = 0;
    for (int width = texture->base.width, height = texture->base.height; width > 1 && height > 1;) {
        halve(pixels, width, height);
        width /= 2;
        height /= 2;
        gl->TexImage2D(GL_TEXTURE_2D, ++level, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    }
    texture->last_mipmap = gl->GetError() == GL_OUT_OF_MEMORY ? 0 : level;
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, texture->last_mipmap);
    for (int i = 1; i <= texture->last_mipmap; i++) {
        gl->base.render_stats.texture_bytes += coir_pixel_bytes(texture->base.width >> i, texture->base.height >> i);
    }
}

coir_texture *coir_gl_texture_create(coir_backend *backend, const coir_bitmap *bitmap)
{
    coir_color *pixels = coir_bitmap_premultiplied(bitmap);
    coir_gl_texture *texture = pixels ? create((coir_gl *)backend, bitmap->width, bitmap->height, pixels) : NULL;
    if (texture) {
        add_mipmaps((coir_gl *)backend, texture, pixels);
    }
    coir_free(pixels);
    return (coir_texture *)texture;
}

coir_texture *coir_gl_page_create(coir_backend *backend, int side)
{
    return (coir_texture *)create((coir_gl *)backend, side, side, NULL);
}

bool coir_gl_page_write(coir_backend *backend, coir_texture *page, coir_box box, coir_color *pixels)
{
    coir_gl *gl = (coir_gl *)backend;
    int width = box.right - box.left, height = box.bottom - box.top;
    coir_pixels_premultiply(pixels, (size_t)width * (size_t)height);
    gl->BindTexture(GL_TEXTURE_2D, ((coir_gl_texture *)page)->name);
    reset_pixel_transfer(gl);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, box.left, box.top, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    backend->render_stats.uploaded_bytes += coir_pixel_bytes(width, height);
    return true;
}

void coir_gl_rows_upload(coir_gl *gl, const coir_draw_list *list)
{
    const uint32_t line = COIR_PARAMETER_ROWS_PER_LINE;
    const GLsizei width = (GLsizei)(line * sizeof *list->rows / (4 * sizeof(float)));
    coir_list_range rows = gl->row_count < list->row_count ? (coir_list_range){0, list->row_count} : list->changed_rows;
    if (rows.first >= rows.end) {
        return;
    }
    if (!gl->rows) {
        gl->GenTextures(1, &gl->rows);
    }
    gl->ActiveTexture(GL_TEXTURE0 + COIR_GL_ROWS_UNIT);
    gl->BindTexture(GL_TEXTURE_2D, gl->rows);
    reset_pixel_transfer(gl);
    if (gl->row_count < list->row_count) {
        gl->row_count = list->row_count;
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, width, (GLsizei)(gl->row_count / line), 0, GL_RGBA, GL_FLOAT, NULL);
    }
    size_t first = rows.first / line, count = (rows.end - 1) / line + 1 - first;
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)first, width, (GLsizei)count, GL_RGBA, GL_FLOAT,
                      &list->rows[first * line]);
    gl->base.render_stats.uploaded_bytes += (int64_t)(count * line * sizeof *list->rows);
}

static void add_multisampling(coir_gl *gl, coir_gl_texture *target, int samples)
{
    GLint most = 0, bound = 0;
    gl->GetIntegerv(GL_MAX_SAMPLES, &most);
    gl->GetIntegerv(GL_RENDERBUFFER_BINDING, &bound);
    gl->GenRenderbuffers(1, &target->sampled_rgba);
    gl->BindRenderbuffer(GL_RENDERBUFFER, target->sampled_rgba);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, samples < most ? samples : most, GL_RGBA8, target->base.width,
                                       target->base.height);
    gl->GenFramebuffers(1, &target->sampled_framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->sampled_framebuffer);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target->sampled_rgba);

    /* iOS presents whichever one is bound. */
    gl->BindRenderbuffer(GL_RENDERBUFFER, (GLuint)bound);
}

coir_texture *coir_gl_target_create(coir_backend *backend, int width, int height, int samples)
{
    coir_gl *gl = (coir_gl *)backend;
    coir_gl_texture *target = create(gl, width, height, NULL);
    if (!target) {
        return NULL;
    }

    GLuint screen = coir_gl_framebuffer(gl);
    gl->GenFramebuffers(1, &target->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->name, 0);

    /* It may be shown before it is drawn into, and its memory could hold anything. */
    gl->Disable(GL_SCISSOR_TEST);
    gl->ClearColor(0, 0, 0, 0);
    gl->Clear(GL_COLOR_BUFFER_BIT);

    if (samples > 1) {
        add_multisampling(gl, target, samples);
    }
    GLenum status = gl->CheckFramebufferStatus(GL_FRAMEBUFFER);
    gl->BindFramebuffer(GL_FRAMEBUFFER, screen);

    if (status != GL_FRAMEBUFFER_COMPLETE) {
        coir_gl_texture_destroy(backend, &target->base);
        coir_fail(COIR_ERROR_PLATFORM, "OpenGL refused a render target of %d x %d pixels (status 0x%X)", width, height,
                  status);
        return NULL;
    }
    return &target->base;
}

bool coir_gl_target_read(coir_backend *backend, coir_texture *target, coir_color *pixels)
{
    coir_gl *gl = (coir_gl *)backend;
    GLuint screen = coir_gl_framebuffer(gl);
    gl->BindFramebuffer(GL_FRAMEBUFFER, ((coir_gl_texture *)target)->framebuffer);
    reset_pixel_transfer(gl);
    gl->ReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    gl->BindFramebuffer(GL_FRAMEBUFFER, screen);
    return true;
}

bool coir_gl_target_write(coir_backend *backend, coir_texture *target, coir_color *pixels)
{
    coir_gl *gl = (coir_gl *)backend;
    gl->BindTexture(GL_TEXTURE_2D, ((coir_gl_texture *)target)->name);
    reset_pixel_transfer(gl);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    backend->render_stats.uploaded_bytes += coir_pixel_bytes(target->width, target->height);
    return true;
}

/* A lost context has no complete framebuffer, and a new one does not have this framebuffer's name. */
bool coir_gl_target_intact(coir_backend *backend, coir_texture *target)
{
    coir_gl *gl = (coir_gl *)backend;
    GLuint screen = coir_gl_framebuffer(gl), own = ((coir_gl_texture *)target)->framebuffer;
    if (!gl->IsFramebuffer(own)) {
        return false;
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, own);
    bool complete = gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    gl->BindFramebuffer(GL_FRAMEBUFFER, screen);
    return complete;
}

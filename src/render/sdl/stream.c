/* Sends a batch to SDL as triangles, and upright quads in software as copies of rectangles. */
#include "base/transform.h"
#include "render/sdl/context.h"

#include <SDL3/SDL_bits.h>

#include <math.h>

enum {
    CHUNK = 6 * 128
};

/* One batch on its way to SDL. */
typedef struct stream {
    coir_sdl *sdl;
    const coir_batch *batch;
    const coir_sdl_texture *source; /* the batch's texture, or a page of copies */
    coir_filter filter;
    SDL_Texture *texture; /* a form of that; null until a mode is set */
    coir_blend blend;
    bool premultiplied;
    bool white; /* it draws the white copies of sprite frames, for a flash */
    bool worked;
    int count;
    SDL_Vertex *vertices; /* room for CHUNK, and one more */
    int *indices;
} stream;

static void flush(stream *out)
{
    if (out->count == 0) {
        return;
    }

    /* When a texture is clamped, SDL's software renderer drops its last row and column from a triangle,
     * and draws a sprite that is turned by a right angle as if it were not. One vertex that lies outside
     * the texture, and is never used, makes it wrap instead, which has neither fault. */
    bool software = out->sdl->software;
    out->vertices[out->count] = (SDL_Vertex){.tex_coord = {2, 2}};
    out->worked &= SDL_RenderGeometry(out->sdl->renderer, out->texture, out->vertices, out->count + software,
                                      software ? out->indices : NULL, out->count);
    out->sdl->base.render_stats.draw_calls++;
    out->sdl->base.render_stats.uploaded_bytes += out->count * (int64_t)sizeof *out->vertices;
    out->count = 0;
}

static SDL_BlendMode screen_mode(void)
{
    return SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR, SDL_BLENDOPERATION_ADD,
                                      SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_ADD);
}

static void set_mode(stream *out, coir_blend blend, bool premultiplied)
{
    static const SDL_BlendMode modes[][2] = {
        [COIR_BLEND_NORMAL] = {SDL_BLENDMODE_BLEND, SDL_BLENDMODE_BLEND_PREMULTIPLIED},
        [COIR_BLEND_ADD] = {SDL_BLENDMODE_ADD, SDL_BLENDMODE_ADD_PREMULTIPLIED},
        [COIR_BLEND_MULTIPLY] = {SDL_BLENDMODE_MUL, SDL_BLENDMODE_MUL},
    };
    if (out->texture && blend == out->blend && premultiplied == out->premultiplied) {
        return;
    }
    flush(out);
    const coir_sdl_texture *texture = out->source;
    out->blend = blend;
    out->premultiplied = premultiplied;
    out->texture = texture->straight && !premultiplied ? texture->straight : texture->premultiplied;
    SDL_SetTextureBlendMode(out->texture, blend == COIR_BLEND_SCREEN ? screen_mode() : modes[blend][premultiplied]);
    SDL_SetTextureScaleMode(out->texture,
                            out->filter == COIR_FILTER_NEAREST ? SDL_SCALEMODE_NEAREST : SDL_SCALEMODE_LINEAR);
}

static void use_source(stream *out, const coir_sdl_texture *source, coir_filter filter)
{
    if (source != out->source || filter != out->filter) {
        flush(out);
        out->texture = NULL;
    }
    out->source = source;
    out->filter = filter;
}

/* How many texels a copy has along an axis. It keeps only the top `bits`, so that near sizes share a copy. */
static int copy_size(int texels, float texels_per_pixel, int bits)
{
    int size = texels_per_pixel > 1 ? SDL_max((int)((float)texels / texels_per_pixel + 0.99F), 1) : texels;
    int shift = SDL_max(SDL_MostSignificantBitIndex32((Uint32)size) + 1 - bits, 0);
    return SDL_min((((size - 1) >> shift) + 1) << shift, texels);
}

static void find_texels(float from, float to, int size, int *first, int *end)
{
    *first = (int)fminf(fmaxf(fminf(from, to) * (float)size + 0.01F, 0), (float)size - 1);
    *end = (int)fminf(fmaxf(ceilf(fmaxf(from, to) * (float)size - 0.01F), (float)*first + 1), (float)size);
}

/* From the coordinates of the batch's texture to those of a copy. */
static coir_vec2 uv_in_copy(const stream *out, const coir_sdl_copy *copy, coir_vec2 uv)
{
    const coir_sdl_copy_key *key = &copy->key;
    SDL_Rect texels = coir_sdl_rect(key->texels);
    float x = (uv.x * (float)key->source->base.width - (float)texels.x) / (float)texels.w;
    float y = (uv.y * (float)key->source->base.height - (float)texels.y) / (float)texels.h;
    return (coir_vec2){((float)copy->left + SDL_clamp(x, 0, 1) * (float)key->width) / (float)out->source->base.width,
                       ((float)copy->top + SDL_clamp(y, 0, 1) * (float)key->height) / (float)out->source->base.height};
}

/* Chooses the source for a quad or a triangle of the sprite frame between `from` and `to`. That is a copy if it is drawn
 * small, or if it is a triangle and has neighbours. `footprint` is the square of how many texels a pixel covers each way.
 * Null if the source is the batch's texture. */
static const coir_sdl_copy *choose_source(stream *out, coir_vec2 from, coir_vec2 to, coir_vec2 footprint)
{
    const float most_unaveraged = 1.2F; /* as on `gl` */
    coir_sdl_texture *texture = (coir_sdl_texture *)out->batch->textures[0];
    int width = texture->base.width, height = texture->base.height;
    bool small = footprint.x > most_unaveraged * most_unaveraged || footprint.y > most_unaveraged * most_unaveraged;
    bool triangle = out->batch->indexed;
    if (!out->white && ((!small && !triangle) || (width == 1 && height == 1))) {
        use_source(out, texture, texture->base.filter);
        return NULL;
    }

    /* The triangles of one mesh each have their own scale, so they get fewer sizes. */
    coir_sdl_copy_key key = {.source = texture, .white = out->white};
    find_texels(from.x, to.x, width, &key.texels.left, &key.texels.right);
    find_texels(from.y, to.y, height, &key.texels.top, &key.texels.bottom);
    SDL_Rect texels = coir_sdl_rect(key.texels);
    key.width = small ? copy_size(texels.w, sqrtf(footprint.x), triangle ? 3 : 4) : texels.w;
    key.height = small ? copy_size(texels.h, sqrtf(footprint.y), triangle ? 3 : 4) : texels.h;

    bool needed =
        key.white || key.width < texels.w || key.height < texels.h || (triangle && (texels.w < width || texels.h < height));
    bool fits = SDL_max(key.width, key.height) + 2 <= out->sdl->base.max_side;
    const coir_sdl_copy *copy = needed ? coir_sdl_copies_find(&out->sdl->copies, &key) : NULL;
    if (needed && fits && !copy) {
        flush(out);
        out->texture = NULL;
        copy = coir_sdl_copies_make(out->sdl, &key);
        out->worked &= copy != NULL;
    }

    /* Pixel art stays sharp along an axis on which it is not drawn small. */
    bool averaged = copy && key.width < texels.w && key.height < texels.h;
    use_source(out, copy ? out->sdl->copies.pages[copy->page].texture : texture,
               averaged ? COIR_FILTER_LINEAR : texture->base.filter);
    return copy;
}

/* For choose_source, of a parallelogram whose edges are `across` and `down` in pixels, and `uv_across` and `uv_down` in the
 * batch's texture. */
static coir_vec2 footprint_of(const stream *out, coir_vec2 across, coir_vec2 down, coir_vec2 uv_across, coir_vec2 uv_down)
{
    const coir_texture *texture = out->batch->textures[0];
    float area = across.x * down.y - across.y * down.x;
    if (area == 0) {
        return (coir_vec2){0, 0};
    }
    coir_vec2 u = {uv_across.x * down.y - uv_down.x * across.y, uv_down.x * across.x - uv_across.x * down.x};
    coir_vec2 v = {uv_across.y * down.y - uv_down.y * across.y, uv_down.y * across.x - uv_across.y * down.x};
    coir_vec2 scale = {(float)texture->width / area, (float)texture->height / area};
    return (coir_vec2){(u.x * u.x + u.y * u.y) * scale.x * scale.x, (v.x * v.x + v.y * v.y) * scale.y * scale.y};
}

/* Sets the mode for a quad or a triangle. A GPU has only the premultiplied form of a texture, so straight colours are
 * interpolated as such only on an opaque one, as a shape's is. */
static void use_style(stream *out, uint32_t style)
{
    const coir_batch *batch = out->batch;
    bool shaded =
        batch->indexed && !(style & COIR_STYLE_PREMULTIPLIED) && ((const coir_sdl_texture *)batch->textures[0])->opaque;
    if (batch->render_state.blend == COIR_BLEND_MULTIPLY) {
        set_mode(out, COIR_BLEND_MULTIPLY, true);
    } else if (batch->render_state.blend == COIR_BLEND_SCREEN) {
        /* In software, it is on its way to be mixed in memory. */
        set_mode(out, out->sdl->software ? COIR_BLEND_ADD : COIR_BLEND_SCREEN, !out->sdl->software);
    } else if (out->sdl->software || shaded) {
        set_mode(out, style & COIR_STYLE_ADDITIVE ? COIR_BLEND_ADD : COIR_BLEND_NORMAL, false);
    } else {
        set_mode(out, COIR_BLEND_NORMAL, true);
    }
}

/* A colour in the form that the mode takes. */
static SDL_FColor convert(const stream *out, coir_color color, uint32_t style)
{
    bool premultiplied = style & COIR_STYLE_PREMULTIPLIED;
    coir_color c = out->premultiplied && !premultiplied ? coir_color_premultiply(color) : color;
    SDL_FColor result = {(float)c.r / 255, (float)c.g / 255, (float)c.b / 255, (float)c.a / 255};
    if (out->premultiplied) {
        result.a = style & COIR_STYLE_ADDITIVE ? 0 : result.a;
    } else if (premultiplied && out->blend == COIR_BLEND_ADD) {
        result.a = 1;
    } else if (premultiplied && c.a > 0) {
        result = (SDL_FColor){fminf(result.r / result.a, 1), fminf(result.g / result.a, 1), fminf(result.b / result.a, 1),
                              result.a};
    }
    return result;
}

/* In software SDL truncates to whole pixels, in an int that a far-off point would overflow. */
static float whole(float value)
{
    return floorf(SDL_clamp(value, -1e8F, 1e8F) + 0.5F);
}

static void add_vertex(stream *out, SDL_Vertex vertex)
{
    if (out->sdl->software) {
        vertex.position = (SDL_FPoint){whole(vertex.position.x), whole(vertex.position.y)};
        vertex.tex_coord.x += 0.01F / (float)out->texture->w;
        vertex.tex_coord.y += 0.01F / (float)out->texture->h;
    }

    /* One coordinate outside 0 to 1, even by rounding, would make a GPU wrap the whole call. */
    vertex.tex_coord = (SDL_FPoint){SDL_clamp(vertex.tex_coord.x, 0, 1), SDL_clamp(vertex.tex_coord.y, 0, 1)};
    out->indices[out->count] = out->count;
    out->vertices[out->count++] = vertex;
    if (out->count == CHUNK) {
        flush(out);
    }
}

/* Each split halves an edge of a triangle that has been clipped, so this does not go deep. */
static void add_in_parts(stream *out, SDL_Vertex corners[3]) /* NOLINT(misc-no-recursion) */
{
    SDL_Vertex other[3];
    while (out->sdl->software && coir_sdl_split_triangle(corners, SDL_max(out->texture->w, out->texture->h), other)) {
        add_in_parts(out, other);
    }
    for (int i = 0; i < 3; i++) {
        add_vertex(out, corners[i]);
    }
}

static void add_triangle(stream *out, SDL_Vertex a, SDL_Vertex b, SDL_Vertex c)
{
    SDL_Vertex corners[COIR_SDL_CLIPPED_CORNERS] = {a, b, c};
    int count = out->sdl->software ? coir_sdl_clip_triangle(corners, out->batch->render_state.clip) : 3;
    for (int i = 2; i < count; i++) {
        add_in_parts(out, (SDL_Vertex[]){corners[0], corners[i - 1], corners[i]});
    }
}

/* See spans.c. */
static void add_in_rows(stream *out, const SDL_Vertex corners[3])
{
    coir_box rows = coir_sdl_triangle_rows(corners, out->batch->render_state.clip);
    SDL_Vertex ends[2];
    for (int row = rows.top; row < rows.bottom; row++) {
        for (int i = coir_sdl_triangle_span(corners, row, rows, ends) ? 0 : 6; i < 6; i++) {
            SDL_Vertex vertex = ends[i % 2];
            vertex.position.y += i == 2 || i > 3 ? 1.0F : 0.0F;
            add_vertex(out, vertex);
        }
    }
}

static SDL_Vertex sdl_vertex(const stream *out, const coir_list_vertex *vertex)
{
    return (SDL_Vertex){
        {vertex->position.x, vertex->position.y}, convert(out, vertex->color, vertex->style), {vertex->uv.x, vertex->uv.y}};
}

static uint8_t excess(uint8_t channel, uint8_t alpha)
{
    return channel > alpha ? (uint8_t)(channel - alpha) : 0;
}

static coir_vec2 between(coir_vec2 from, coir_vec2 to)
{
    return (coir_vec2){to.x - from.x, to.y - from.y};
}

/* It overwrites the corners. */
static void add_corners(stream *out, coir_list_vertex corners[3])
{
    coir_vec2 footprint = footprint_of(out, between(corners[0].position, corners[1].position),
                                       between(corners[0].position, corners[2].position),
                                       between(corners[0].uv, corners[1].uv), between(corners[0].uv, corners[2].uv));
    const coir_sdl_copy *copy = choose_source(out, corners[0].uv_from, corners[0].uv_to, footprint);
    for (int i = 0; copy && i < 3; i++) {
        corners[i].uv = uv_in_copy(out, copy, corners[i].uv);
    }

    use_style(out, corners[0].style);
    const SDL_Vertex triangle[] = {sdl_vertex(out, &corners[0]), sdl_vertex(out, &corners[1]),
                                   sdl_vertex(out, &corners[2])};
    if (out->sdl->software && out->blend == COIR_BLEND_ADD && out->filter == COIR_FILTER_LINEAR) {
        add_in_rows(out, triangle);
    } else {
        add_triangle(out, triangle[0], triangle[1], triangle[2]);
    }
    if (out->premultiplied || out->blend != COIR_BLEND_NORMAL || !(corners[0].style & COIR_STYLE_PREMULTIPLIED)) {
        return;
    }

    /* A premultiplied colour may be brighter than its alpha, and straight alpha cannot say that. The rest is added. */
    bool brighter = false;
    for (int i = 0; i < 3; i++) {
        coir_color c = corners[i].color;
        corners[i].color = (coir_color){excess(c.r, c.a), excess(c.g, c.a), excess(c.b, c.a), 0};
        brighter |= c.r > c.a || c.g > c.a || c.b > c.a;
    }
    if (brighter) {
        set_mode(out, COIR_BLEND_ADD, false);
        add_triangle(out, sdl_vertex(out, &corners[0]), sdl_vertex(out, &corners[1]), sdl_vertex(out, &corners[2]));
    }
}

static SDL_FRect whole_rect(float left, float top, float right, float bottom)
{
    return (SDL_FRect){whole(left), whole(top), whole(right) - whole(left), whole(bottom) - whole(top)};
}

/* A copy is faster than two triangles, and is filtered. False if this quad cannot be one. */
static bool copy_upright(stream *out, const coir_quad *quad, SDL_FColor color)
{
    coir_vec2 from = quad->uv_from, to = quad->uv_to;
    bool upright = quad->across.y == 0 && quad->down.x == 0 && quad->across.x > 0 && quad->down.y > 0;
    if (!upright || from.x >= to.x || from.y >= to.y) {
        return false;
    }

    SDL_Renderer *renderer = out->sdl->renderer;
    float width = (float)out->texture->w, height = (float)out->texture->h;
    SDL_FRect source = whole_rect(from.x * width, from.y * height, to.x * width, to.y * height);
    SDL_FRect place =
        whole_rect(quad->corner.x, quad->corner.y, quad->corner.x + quad->across.x, quad->corner.y + quad->down.y);

    /* SDL scales into a surface of the whole size before it clips. */
    if (source.w < 1 || source.h < 1 || place.w > 4096 || place.h > 4096) {
        return false;
    }

    /* SDL clips by cutting the source to whole texels, which may leave nothing of a single one. */
    SDL_Rect box = coir_sdl_rect(out->batch->render_state.clip);
    SDL_FRect clip = {(float)box.x, (float)box.y, (float)box.w, (float)box.h}, whole_place = place;
    if (source.w == 1 && source.h == 1 && !SDL_GetRectIntersectionFloat(&whole_place, &clip, &place)) {
        return true;
    }
    flush(out);
    SDL_SetTextureColorModFloat(out->texture, color.r, color.g, color.b);
    SDL_SetTextureAlphaModFloat(out->texture, color.a);
    out->worked &= SDL_RenderTexture(renderer, out->texture, &source, &place);
    out->sdl->base.render_stats.draw_calls++;
    return true;
}

/* Where a quad is cut along one of its edges, from 0 to 1, and the texture coordinate at each cut. */
typedef struct cuts {
    int count;
    float at[4], uv[4];
} cuts;

static void add_cut(cuts *made, float at, float uv)
{
    made->at[made->count] = at;
    made->uv[made->count++] = uv;
}

/* SDL cannot clamp to a part of a texture, so the coordinate is kept this many texels inside the part's first and last
 * edges. With `strips`, it is held still there, in a strip of its own, so that the rest is not stretched. */
typedef struct margins {
    float first, last;
    bool strips;
} margins;

/* `size` is the texture's. */
static cuts clamp_axis(float from, float to, float size, margins keep)
{
    float first = floorf(fminf(from, to) * size + 0.01F), end = fmaxf(ceilf(fmaxf(from, to) * size - 0.01F), first + 1);
    float low = first > 0 ? (first + keep.first) / size : 0, high = end < size ? (end - keep.last) / size : 1;
    float start = SDL_clamp(from, low, high), stop = SDL_clamp(to, low, high);

    cuts made = {.count = 1, .uv = {start}};
    if (keep.strips && start != stop && start != from) {
        add_cut(&made, (start - from) / (to - from), start);
    }
    if (keep.strips && start != stop && stop != to) {
        add_cut(&made, (stop - from) / (to - from), stop);
    }
    add_cut(&made, 1, stop);
    return made;
}

/* Whether an edge that starts at `start` lies on whole pixels, and is no longer than its texels. The filter then stays
 * within them. */
static bool fits_pixels(float start, float length, float texels)
{
    return start == floorf(start) && length == floorf(length) && fabsf(length) <= fabsf(texels) + 0.001F;
}

static cuts cut_edge(const stream *out, coir_vec2 corner, coir_vec2 edge, bool upright, coir_vec2 range, int size)
{
    float texels = (range.y - range.x) * (float)size;
    if (upright && (out->sdl->software || fits_pixels(edge.x != 0 ? corner.x : corner.y, edge.x + edge.y, texels))) {
        return (cuts){2, {0, 1}, {range.x, range.y}};
    }

    /* The software renderer does not filter triangles. It reads one texel too far where a pixel is right on an edge. */
    static const margins software = {0, 1, true}, linear = {0.5F, 0.5F, true}, nearest = {1.0F / 128, 1.0F / 128, false};
    margins keep = out->filter == COIR_FILTER_LINEAR ? linear : nearest;
    return clamp_axis(range.x, range.y, (float)size, out->sdl->software ? software : keep);
}

/* If the quad is drawn small, points it at a copy. */
static void choose_quad_source(stream *out, coir_quad *quad)
{
    coir_vec2 span = between(quad->uv_from, quad->uv_to), footprint = {0, 0};
    if (!(quad->style & COIR_STYLE_BORDERED)) {
        footprint = footprint_of(out, quad->across, quad->down, (coir_vec2){span.x, 0}, (coir_vec2){0, span.y});
    }
    const coir_sdl_copy *copy = choose_source(out, quad->uv_from, quad->uv_to, footprint);
    if (copy) {
        quad->uv_from = uv_in_copy(out, copy, quad->uv_from);
        quad->uv_to = uv_in_copy(out, copy, quad->uv_to);
        quad->style |= COIR_STYLE_BORDERED;
    }
}

static bool is_whole_multiple(float length, float texels)
{
    float scale = fabsf(length / texels);
    return scale > 0.5F && fabsf(scale - roundf(scale)) * fabsf(texels) < 0.001F;
}

/* With the nearest filter, art at a whole scale shows the same texels from the nearest pixel. Half way between two, every
 * pixel would be on the edge of a texel, and the margins would tip some each way. */
static void snap_pixel_art(const stream *out, coir_quad *quad)
{
    if (out->filter != COIR_FILTER_NEAREST || out->sdl->software || quad->across.y != 0 || quad->down.x != 0) {
        return;
    }
    coir_vec2 span = between(quad->uv_from, quad->uv_to);
    if (is_whole_multiple(quad->across.x, span.x * (float)out->source->base.width) &&
        is_whole_multiple(quad->down.y, span.y * (float)out->source->base.height)) {
        quad->corner = (coir_vec2){ceilf(quad->corner.x - 0.5F), ceilf(quad->corner.y - 0.5F)};
    }
}

static void add_quad(stream *out, coir_quad *quad)
{
    choose_quad_source(out, quad);
    snap_pixel_art(out, quad);
    use_style(out, quad->style);
    SDL_FColor color = convert(out, quad->color, quad->style);
    if (out->sdl->software && copy_upright(out, quad, color)) {
        return;
    }

    coir_vec2 at = quad->corner, across = quad->across, down = quad->down, from = quad->uv_from, to = quad->uv_to;
    bool upright = (across.y == 0 && down.x == 0) || (across.x == 0 && down.y == 0);
    cuts columns = {2, {0, 1}, {from.x, to.x}}, rows = {2, {0, 1}, {from.y, to.y}};
    if (!(quad->style & COIR_STYLE_BORDERED)) {
        columns = cut_edge(out, at, across, upright, (coir_vec2){from.x, to.x}, out->texture->w);
        rows = cut_edge(out, at, down, upright, (coir_vec2){from.y, to.y}, out->texture->h);
    }
    SDL_Vertex grid[4][4];
    for (int y = 0; y < rows.count; y++) {
        for (int x = 0; x < columns.count; x++) {
            float u = columns.at[x], v = rows.at[y];
            grid[y][x] = (SDL_Vertex){
                {at.x + across.x * u + down.x * v, at.y + across.y * u + down.y * v}, color, {columns.uv[x], rows.uv[y]}};
            if (x > 0 && y > 0) {
                add_triangle(out, grid[y - 1][x - 1], grid[y - 1][x], grid[y][x - 1]);
                add_triangle(out, grid[y][x - 1], grid[y - 1][x], grid[y][x]);
            }
        }
    }
}

/* ---- Flashes. The image is drawn darker, and then its white copy is added in the flash's colour. ---- */

/* Null if it has none. */
static const float *flash_of(const stream *out, const coir_draw_list *list, uint32_t style)
{
    const float *flash = coir_style_row(style) ? list->rows[coir_style_row(style)].flash : NULL;
    return flash && flash[3] > 0 && coir_batch_blend(out->batch->render_state.blend) == COIR_BLEND_NORMAL ? flash : NULL;
}

static uint8_t share_of(float channel, float share)
{
    return (uint8_t)(channel * share + 0.5F);
}

static void apply_flash(const stream *out, const float flash[4], coir_color *color, uint32_t *style)
{
    coir_color c = *color;
    if (out->white) {
        *color = (coir_color){share_of(255, flash[0]), share_of(255, flash[1]), share_of(255, flash[2]),
                              share_of(c.a, flash[3])};
        *style = (*style | COIR_STYLE_ADDITIVE) & ~(uint32_t)COIR_STYLE_PREMULTIPLIED;
    } else {
        *color = (coir_color){share_of(c.r, 1 - flash[3]), share_of(c.g, 1 - flash[3]), share_of(c.b, 1 - flash[3]), c.a};
    }
}

/* ---- A range of a batch ---- */

static void draw_triangle(stream *out, const coir_draw_list *list, const uint32_t indices[3], const float *flash)
{
    coir_list_vertex corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = list->vertices[indices[i]];
        corners[i].position = coir_list_scrolled(list, corners[i].position, corners[i].style);
        if (flash) {
            apply_flash(out, flash, &corners[i].color, &corners[i].style);
        }
    }
    add_corners(out, corners);
}

static void draw_quad(stream *out, const coir_draw_list *list, coir_quad quad, const float *flash)
{
    quad.corner = coir_list_scrolled(list, quad.corner, quad.style);
    if (flash) {
        apply_flash(out, flash, &quad.color, &quad.style);
    }
    add_quad(out, &quad);
}

static void draw_range(stream *out, const coir_draw_list *list, coir_list_range range)
{
    bool indexed = out->batch->indexed;
    for (uint32_t i = range.first; i < range.end; i += indexed ? 3 : 1) {
        if (coir_batch_item_is_blank(list, out->batch, i)) {
            continue;
        }
        const float *flash = flash_of(out, list, indexed ? list->vertices[list->indices[i]].style : list->quads[i].style);
        do {
            if (indexed) {
                draw_triangle(out, list, &list->indices[i], flash);
            } else {
                draw_quad(out, list, list->quads[i], flash);
            }
            out->white = flash && !out->white;
        } while (out->white);
    }
    flush(out);
}

bool coir_sdl_stream(coir_sdl *sdl, const coir_draw_list *list, const coir_batch *batch, coir_list_range range)
{
    SDL_Vertex vertices[CHUNK + 1];
    int indices[CHUNK];
    stream out = {.sdl = sdl, .batch = batch, .worked = true, .vertices = vertices, .indices = indices};
    draw_range(&out, list, range);
    return out.worked;
}

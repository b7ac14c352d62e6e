/* Flattens a label: composites its shadow, outline and fill into one image, so that it fades and blends as a whole.
 *
 * The image is cut into tiles, and those in view are kept in the glyph atlas. The style's colours are in their pixels, and
 * the node's colour and opacity are not. So a fade makes them once, and equal labels share them. */
#include "base/float4.h"
#include "base/hash.h"
#include "base/memory.h"
#include "modules/text/label_layers.h"

enum {
    TILE_WIDTH = 510, /* with a border of one pixel, two fit across a page */
    TILE_HEIGHT = 254,
    MAX_TILES = 384, /* in view, for one label; an 8K screen has 290 */
    MIN_TILE_PIXELS = 1 << 14,
    NEIGHBOURS = 4, /* the earlier glyphs of a line that a glyph may overlap: a letter, and its marks */
};

/* ---- Whether it is needed ---- */

static bool intersect(coir_rect a, coir_rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/* In points, and a little smaller, so that glyphs that only touch do not overlap by a rounding error. */
static coir_rect glyph_bounds(const coir_label *label, const coir_text_glyph *glyph)
{
    const coir_font_record *font = coir_fonts_find(glyph->face);
    coir_glyph_style style = {.size = label->layout.em};
    if (!font || (coir_label_is_varied(label) && !coir_label_style_glyph(label, glyph, &style))) {
        return (coir_rect){0};
    }
    coir_rect box = glyph->look & COIR_LOOK_UNDERLINE
                        ? (coir_rect){-0.1F, 0.1F, (float)glyph->glyph / COIR_UNDERLINE_STEPS + 0.2F, 0.1F}
                        : coir_face_glyph_bounds(&font->face, glyph->glyph);
    float em = style.size, inset = 1.0F / 4096 - (box.width > 0 ? fminf(label->style.outline_width / em, 1) : 0);
    return (coir_rect){glyph->pen.x + style.effect.offset.x + (box.x + inset) * em,
                       glyph->pen.y - style.effect.offset.y + (box.y + inset) * em, (box.width - 2 * inset) * em,
                       (box.height - 2 * inset) * em};
}

static bool glyphs_overlap(const coir_label *label)
{
    const coir_text_layout *layout = &label->layout;
    float bottom = -INFINITY;
    for (uint32_t line = 0; line < layout->line_count; line++) {
        float above = bottom;
        coir_rect earlier[NEIGHBOURS];
        uint32_t count = 0;
        for (uint32_t i = layout->lines[line].first_glyph; i < coir_text_layout_first_glyph(layout, line + 1); i++) {
            coir_rect box = glyph_bounds(label, &layout->glyphs[i]);
            if (box.width <= 0 || box.height <= 0) {
                continue;
            }
            bool overlaps = box.y < above;
            for (uint32_t j = 0; j < count && j < NEIGHBOURS; j++) {
                overlaps |= intersect(box, earlier[j]);
            }
            if (overlaps) {
                return true;
            }
            earlier[count++ % NEIGHBOURS] = box;
            bottom = fmaxf(bottom, box.y + box.height);
        }
    }
    return false;
}

bool coir_label_needs_flattening(coir_label *label, bool covers)
{
    const coir_text_style *style = &label->style;
    bool outlined = style->outline_width > 0, shadowed = style->shadow_offset.x != 0 || style->shadow_offset.y != 0;
    bool opaque = covers && coir_label_color(style, COIR_LABEL_FILL).a == 255 &&
                  (!outlined || coir_label_color(style, COIR_LABEL_OUTLINE).a == 255) &&
                  !(coir_label_is_varied(label) && coir_label_has_translucent_glyphs(label));
    if (opaque && (!shadowed || coir_label_color(style, COIR_LABEL_SHADOW).a == 255)) {
        return false;
    }
    if (!opaque && (outlined || shadowed)) {
        return true;
    }

    /* Only one layer is translucent: the shadow, or letters that have nothing under them. */
    if (label->overlap == COIR_OVERLAP_UNKNOWN) {
        label->overlap = glyphs_overlap(label) ? COIR_OVERLAP_SOME : COIR_OVERLAP_NONE;
    }
    return label->overlap == COIR_OVERLAP_SOME;
}

/* ---- The grid of tiles ---- */

/* The grid starts this many pixels above and to the left of the text, so that a small label is one tile. */
static coir_vec2 grid_margin(const coir_label *label, coir_vec2 density)
{
    float overhang = coir_label_overhang(label);
    return (coir_vec2){ceilf(overhang * density.x) + COIR_GLYPH_BORDER, ceilf(overhang * density.y) + COIR_GLYPH_BORDER};
}

/* The tile that `pixel` is in, along an axis on which the text is `length` long. */
static int tile_at(float pixel, float length, float margin, int side)
{
    return (int)fminf((fminf(fmaxf(pixel, -margin), length + margin) + margin) / (float)side, 1e9F);
}

bool coir_label_find_tiles(const coir_label *label, coir_rect visible, coir_label_view *view)
{
    coir_vec2 density = coir_label_layers_for(label, view, COIR_FILTER_LINEAR).density;
    coir_vec2 margin = grid_margin(label, density);
    coir_vec2 size = {label->layout.size.x * density.x, label->layout.size.y * density.y};
    coir_box range = {tile_at(visible.x * density.x - 2, size.x, margin.x, TILE_WIDTH),
                      tile_at(visible.y * density.y - 2, size.y, margin.y, TILE_HEIGHT),
                      tile_at((visible.x + visible.width) * density.x + 2, size.x, margin.x, TILE_WIDTH) + 1,
                      tile_at((visible.y + visible.height) * density.y + 2, size.y, margin.y, TILE_HEIGHT) + 1};
    view->range = range;
    return !coir_box_empty(range) && (int64_t)(range.right - range.left) * (range.bottom - range.top) <= MAX_TILES;
}

/* ---- Compositing one tile ---- */

typedef struct tile_builder {
    const coir_label *label;
    coir_glyphs *glyphs;
    coir_label_layers all;
    bool rotated;
    coir_vec2 corner; /* of the tile, in the label's pixels */
    coir_box box;     /* the part of it that glyphs reach, from that corner, with the border */
} tile_builder;

/* A glyph's image, and where it goes in the tile. */
typedef struct glyph_source {
    const coir_color *pixels;
    int width, height;
    coir_rect place;
    bool nearest;
    bool white; /* so that only its alpha counts */
    coir_color color;
} glyph_source;

static bool is_whole(float value, int whole)
{
    return fabsf(value - (float)whole) < 1.0F / 256;
}

/* Whether its pixels fall on those of the tile. */
static bool is_unscaled(const glyph_source *glyph)
{
    coir_rect place = glyph->place;
    return is_whole(place.x, (int)coir_nearest_whole(place.x)) && is_whole(place.y, (int)coir_nearest_whole(place.y)) &&
           is_whole(place.width, glyph->width) && is_whole(place.height, glyph->height);
}

typedef void visit_fn(tile_builder *tile, const glyph_source *glyph);

static bool visit_line(tile_builder *tile, uint32_t line, int layer, visit_fn *visit)
{
    const coir_text_layout *layout = &tile->label->layout;
    float shift = coir_line_shift(&tile->all, &layout->lines[line]);
    float reach = (coir_label_overhang(tile->label) + 8 * fmaxf(layout->em, layout->tallest)) *
                  tile->all.density.x; /* past the widest glyph */
    coir_varied_placer placer = {tile->label, &tile->all, layer, .line_shift = shift};
    coir_color color = coir_label_color(&tile->label->style, layer);
    bool varied = coir_label_is_varied(tile->label);

    for (uint32_t i = layout->lines[line].first_glyph; i < coir_text_layout_first_glyph(layout, line + 1); i++) {
        float x = layout->glyphs[i].pen.x * tile->all.density.x - tile->corner.x;
        const coir_font_record *font =
            x > -reach && x < TILE_WIDTH + reach ? coir_fonts_find(layout->glyphs[i].face) : NULL;
        coir_placed_glyph placed;
        if (!font || (varied && !coir_place_varied_glyph(&placer, &font->face, &layout->glyphs[i], &placed, &color))) {
            continue;
        }
        if (!varied) {
            placed = coir_place_glyph(&tile->all, &tile->all.layers[layer], &font->face, &layout->glyphs[i], shift);
        }
        coir_glyph_cache *cache = &tile->glyphs->cache;
        const coir_cached_glyph *cached = coir_glyph_cache_get(cache, &font->face, &placed.key, &tile->glyphs->image);
        if (!cached) {
            return false;
        }
        placed.pen = (coir_vec2){placed.pen.x - tile->corner.x, placed.pen.y - tile->corner.y};
        glyph_source glyph = {&cache->pixels[cached->first_pixel],
                              cached->width,
                              cached->height,
                              coir_placed_rect(&placed, cached->place),
                              (placed.key.flags & COIR_GLYPH_NEAREST) != 0,
                              (font->face.outlines && !font->face.has_color) || layer != COIR_LABEL_FILL,
                              color};
        if (glyph.width > 0 && intersect(glyph.place, (coir_rect){-1, -1, TILE_WIDTH + 2, TILE_HEIGHT + 2})) {
            visit(tile, &glyph);
        }
    }
    return true;
}

/* Visits the glyphs that reach the tile, in drawing order. False if out of memory. */
static bool visit_glyphs(tile_builder *tile, visit_fn *visit)
{
    const coir_text_layout *layout = &tile->label->layout;
    float overhang = coir_label_overhang(tile->label), density = tile->all.density.y;
    uint32_t first = coir_text_layout_line_at(layout, (tile->corner.y - 1) / density - overhang);
    uint32_t last = coir_text_layout_line_at(layout, (tile->corner.y + TILE_HEIGHT + 1) / density + overhang);
    for (int layer = 0; layer < COIR_LABEL_LAYERS; layer++) {
        for (uint32_t line = first; tile->all.layers[layer].shown && line <= last; line++) {
            if (!visit_line(tile, line, layer, visit)) {
                return false;
            }
        }
    }
    return true;
}

/* The pixels of the tile and its border that are within `margin` of a rectangle. */
static coir_box pixels_near(coir_rect place, float margin)
{
    return (coir_box){(int)fmaxf(floorf(place.x - margin), -1), (int)fmaxf(floorf(place.y - margin), -1),
                      (int)fminf(ceilf(place.x + place.width + margin), TILE_WIDTH + 1),
                      (int)fminf(ceilf(place.y + place.height + margin), TILE_HEIGHT + 1)};
}

/* An unscaled glyph brings its own border. */
static void grow_box(tile_builder *tile, const glyph_source *glyph)
{
    coir_box box = pixels_near(glyph->place, is_unscaled(glyph) ? -0.5F : COIR_GLYPH_BORDER), old = tile->box;
    tile->box =
        (coir_box){box.left < old.left ? box.left : old.left, box.top < old.top ? box.top : old.top,
                   box.right > old.right ? box.right : old.right, box.bottom > old.bottom ? box.bottom : old.bottom};
}

static inline coir_tile_pixel premultiplied(coir_color color)
{
    float alpha = (float)color.a * (1.0F / 255), scale = alpha * (1.0F / 255);
    return (coir_tile_pixel){(float)color.r * scale, (float)color.g * scale, (float)color.b * scale, alpha};
}

static coir_tile_pixel texel(const glyph_source *glyph, int x, int y)
{
    bool inside = x >= 0 && x < glyph->width && y >= 0 && y < glyph->height;
    return inside ? premultiplied(glyph->pixels[y * glyph->width + x]) : (coir_tile_pixel){0};
}

static coir_tile_pixel mix(coir_tile_pixel a, coir_tile_pixel b, float t)
{
    return (coir_tile_pixel){a.r + (b.r - a.r) * t, a.g + (b.g - a.g) * t, a.b + (b.b - a.b) * t, a.a + (b.a - a.a) * t};
}

/* The glyph at the centre of a pixel of the tile, filtered as a back end would. */
static coir_tile_pixel sample(const glyph_source *glyph, int x, int y)
{
    float u = ((float)x + 0.5F - glyph->place.x) * (float)glyph->width / glyph->place.width;
    float v = ((float)y + 0.5F - glyph->place.y) * (float)glyph->height / glyph->place.height;
    if (!(u >= 0 && v >= 0 && u < (float)glyph->width && v < (float)glyph->height)) {
        return (coir_tile_pixel){0};
    }
    if (glyph->nearest) {
        return texel(glyph, (int)u, (int)v);
    }
    int right = (int)(u + 0.5F), below = (int)(v + 0.5F);
    float across = u + 0.5F - (float)right;
    return mix(mix(texel(glyph, right - 1, below - 1), texel(glyph, right, below - 1), across),
               mix(texel(glyph, right - 1, below), texel(glyph, right, below), across), v + 0.5F - (float)below);
}

static inline void blend(coir_tile_pixel *to, coir_tile_pixel from, coir_tile_pixel color)
{
    float kept = 1 - from.a;
    *to = (coir_tile_pixel){to->r * kept + from.r * color.r, to->g * kept + from.g * color.g,
                            to->b * kept + from.b * color.b, to->a * kept + from.a * color.a};
}

/* As `blend`, for a row of a white glyph. Most glyphs are, and a branch for each pixel would be guessed wrong too often. */
static void blend_white_row(coir_tile_pixel *to, const coir_color *from, int count, coir_tile_pixel color)
{
    const coir_float4 ink = coir_float4_make(color.r, color.g, color.b, color.a);
    for (int i = 0; i < count; i++) {
        float alpha = (float)from[i].a * (1.0F / 255);
        coir_float4 pixel;
        memcpy(&pixel, &to[i], sizeof pixel);
        pixel = coir_float4_add(
            pixel, coir_float4_multiply(coir_float4_subtract(ink, pixel), coir_float4_make(alpha, alpha, alpha, alpha)));
        memcpy(&to[i], &pixel, sizeof pixel);
    }
}

/* A glyph replaces what it covers, so nothing of the label shows through a translucent one. */
static void composite(tile_builder *tile, const glyph_source *glyph)
{
    coir_tile_pixel color = premultiplied(glyph->color);
    coir_rect place = glyph->place;
    int left = (int)coir_nearest_whole(place.x), top = (int)coir_nearest_whole(place.y);
    bool unscaled = is_unscaled(glyph);
    coir_box box = pixels_near(place, unscaled ? -0.5F - COIR_GLYPH_BORDER : 0);

    for (int y = box.top; y < box.bottom && box.left < box.right; y++) {
        coir_tile_pixel *row = &tile->glyphs->tile[(ptrdiff_t)(y - tile->box.top) * (tile->box.right - tile->box.left)];
        if (unscaled && glyph->white) {
            blend_white_row(&row[box.left - tile->box.left], &glyph->pixels[(y - top) * glyph->width + box.left - left],
                            box.right - box.left, color);
            continue;
        }
        for (int x = box.left; x < box.right; x++) {
            if (!unscaled) {
                blend(&row[x - tile->box.left], sample(glyph, x, y), color);
                continue;
            }
            coir_color pixel = glyph->pixels[(y - top) * glyph->width + x - left];
            if (pixel.a > 0) {
                blend(&row[x - tile->box.left], premultiplied(pixel), color);
            }
        }
    }
}

/* It has no branch, so that the compiler converts several pixels in a step. */
static void make_straight(coir_color *restrict to, const coir_tile_pixel *restrict from, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        float scale = 255 / (from[i].a + 1e-6F);
        to[i].r = (uint8_t)(int32_t)(from[i].r * scale + 0.5F);
        to[i].g = (uint8_t)(int32_t)(from[i].g * scale + 0.5F);
        to[i].b = (uint8_t)(int32_t)(from[i].b * scale + 0.5F);
        to[i].a = (uint8_t)(int32_t)(from[i].a * 255 + 0.5F);
    }
}

/* Leaves the tile in the atlas's `image`, cropped to its glyphs, with the border that the atlas does not draw. False if
 * out of memory. */
static bool build_tile(tile_builder *tile)
{
    tile->box = (coir_box){TILE_WIDTH, TILE_HEIGHT, 0, 0};
    if (!visit_glyphs(tile, grow_box)) {
        return false;
    }
    bool blank = coir_box_empty(tile->box);
    tile->box = blank ? (coir_box){0, 0, 2, 2} : tile->box;

    /* Two slanted edges meet exactly only if they have the same ends, so a tile that meets another is then not cropped. */
    coir_box box = tile->box;
    if (tile->rotated && (box.left < 0 || box.top < 0 || box.right > TILE_WIDTH || box.bottom > TILE_HEIGHT)) {
        tile->box = (coir_box){-1, -1, TILE_WIDTH + 1, TILE_HEIGHT + 1};
    }
    int width = tile->box.right - tile->box.left, height = tile->box.bottom - tile->box.top;

    coir_glyphs *glyphs = tile->glyphs;
    coir_glyph_image *image = &glyphs->image;
    uint32_t count = (uint32_t)(width * height), room = count > MIN_TILE_PIXELS ? count : MIN_TILE_PIXELS;
    if (!COIR_RESERVE(glyphs->tile, glyphs->tile_capacity, room) ||
        !COIR_RESERVE(image->bitmap.pixels, image->pixel_capacity, room)) {
        return false;
    }
    memset(glyphs->tile, 0, count * sizeof *glyphs->tile);
    if (!visit_glyphs(tile, composite)) {
        return false;
    }

    make_straight(image->bitmap.pixels, glyphs->tile, count);
    image->bitmap.width = width;
    image->bitmap.height = height;
    image->corner = (coir_vec2){(float)tile->box.left, (float)tile->box.top};
    image->density = (coir_vec2){1, 1};
    image->blank = blank;
    return true;
}

/* ---- A label's tiles ---- */

static uint64_t hash_layout(const coir_label *label)
{
    const coir_text_layout *layout = &label->layout;
    uint64_t hash = COIR_HASH(0, layout->em, coir_label_overhang(label));
    for (uint32_t i = 0; i < layout->glyph_count; i++) {
        const coir_text_glyph *glyph = &layout->glyphs[i];
        hash = COIR_HASH(coir_hash_add(hash, glyph->face), glyph->glyph, glyph->pen.x, glyph->pen.y);
    }
    for (uint32_t i = 0; coir_label_is_varied(label) && i < layout->glyph_count; i++) {
        coir_glyph_style style;
        if (coir_label_style_glyph(label, &layout->glyphs[i], &style)) {
            hash = COIR_HASH(hash, i, layout->glyphs[i].look, style.size, coir_color_bits(style.color),
                             style.effect.offset.x, style.effect.offset.y, coir_color_bits(style.effect.tint));
        }
    }
    hash = coir_hash_add(hash, coir_label_is_varied(label));
    for (uint32_t i = 0; i < layout->line_count; i++) {
        hash = COIR_HASH(hash, layout->lines[i].indent);
    }
    return hash;
}

/* Of all that decides the pixels of the tiles. */
static uint64_t hash_image(coir_label *label, const coir_label_layers *all, uint32_t font_revision)
{
    label->layout_hash = label->layout_hash ? label->layout_hash : hash_layout(label);
    uint64_t hash = COIR_HASH(label->layout_hash, font_revision, all->density.x, all->density.y, all->one_to_one);
    hash = all->pixel_art ? coir_hash_add(hash, 1) : hash;
    for (int i = 0; i < COIR_LABEL_LAYERS; i++) {
        const coir_label_layer *layer = &all->layers[i];
        hash = COIR_HASH(hash, layer->shown, layer->key.outline, layer->offset.x, layer->offset.y,
                         coir_color_bits(coir_label_color(&label->style, i)));
    }
    return hash;
}

static const coir_glyph *get_tile(tile_builder *tile, coir_graphics *graphics, coir_glyph_key key)
{
    key.face = COIR_HASH(key.face, tile->corner.x, tile->corner.y, tile->rotated);
    const coir_glyph *found = coir_glyphs_find(tile->glyphs, graphics, &key);
    if (found || coir_glyphs_full(tile->glyphs, graphics)) {
        return found;
    }
    if (!build_tile(tile)) {
        graphics->list.provisional = true;
        return NULL;
    }
    return coir_glyphs_add(tile->glyphs, graphics, &key, &tile->glyphs->image);
}

/* The tiles have the filter that the label's glyphs would have. */
static bool uses_nearest(const tile_builder *tile)
{
    const coir_font_record *font = coir_fonts_find(tile->label->style.font.id);
    return tile->all.pixel_art || (tile->all.nearest && (tile->all.one_to_one || (font && !font->face.outlines)));
}

bool coir_label_flatten(coir_label *label, coir_graphics *graphics, const coir_label_view *view)
{
    coir_box range = view->range;
    memset(label->layer_ends, 0, sizeof label->layer_ends);
    if (!COIR_RESERVE(label->quads, label->quad_capacity,
                      (size_t)(range.right - range.left) * (size_t)(range.bottom - range.top))) {
        graphics->list.provisional = true;
        return false;
    }

    coir_fonts *fonts = coir_fonts_of(graphics);
    tile_builder tile = {.label = label,
                         .glyphs = &fonts->glyphs,
                         .all = coir_label_layers_for(label, view, graphics->filter),
                         .rotated = !view->aligned && !view->scaling};
    coir_glyph_key key = {.face = hash_image(label, &tile.all, fonts->revision),
                          .flags = uses_nearest(&tile) ? COIR_GLYPH_TILE | COIR_GLYPH_NEAREST : COIR_GLYPH_TILE};
    coir_vec2 margin = grid_margin(label, tile.all.density);
    coir_vec2 scale = {view->density.x / tile.all.density.x, view->density.y / tile.all.density.y};

    bool complete = true;
    for (int row = range.top; row < range.bottom; row++) {
        for (int column = range.left; column < range.right; column++) {
            tile.corner = (coir_vec2){(float)column * TILE_WIDTH - margin.x, (float)row * TILE_HEIGHT - margin.y};
            const coir_glyph *entry = get_tile(&tile, graphics, key);
            complete &= entry != NULL;
            if (entry && entry->place.width > 0 && entry->place.height > 0) {
                coir_placed_glyph placed = {.pen = {tile.corner.x * scale.x, tile.corner.y * scale.y}, .em = scale};
                label->quads[label->layer_ends[COIR_LABEL_FILL]++] =
                    (coir_label_quad){coir_placed_rect(&placed, entry->place), entry->uv_from, entry->uv_to, entry->page};
            }
        }
    }
    return complete;
}

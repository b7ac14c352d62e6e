/* Draws a label. Its glyphs are looked up once, as pieces, which serve until its text, its density
 * or the atlas changes; a label that only moves costs one transform for each. */
#include "base/memory.h"
#include "modules/text/label.h"
#include "scene/draw_node.h"

enum {
    MAX_EM = 512,        /* in pixels; larger glyphs are magnified */
    MAX_SHIFTED_EM = 48, /* above this, nobody sees a glyph that is half a pixel off */
    SETTLING_FRAMES = 5,
};

/* ---- Choosing a density ---- */

static bool is_near(float a, float b)
{
    return a < 1.25F * b && b < 1.25F * a;
}

/* Whether the label is being scaled smoothly, so that glyphs of its exact size would be used only once. */
static bool follow_size(coir_label *label, coir_vec2 em, int64_t frame)
{
    if (frame - label->resized > SETTLING_FRAMES) {
        label->resizes = 0;
    }

    /* A turn changes the last bits of the size, and that is not a change. */
    if (fabsf(em.x - label->last_em.x) + fabsf(em.y - label->last_em.y) > 1e-5F * (em.x + em.y)) {
        bool small = is_near(em.x, label->last_em.x) && is_near(em.y, label->last_em.y);
        label->resizes += small && label->resizes < 2;
        label->resized = frame;
        label->last_em = em;
    }
    return label->resizes == 2;
}

/* The size to draw glyphs at, as a key counts it. While scaling, it is the next of two sizes for each doubling. */
static uint16_t size_for(float em, bool scaling)
{
    if (scaling) {
        int octave = 0;
        float fraction = frexpf(fmaxf(em, 8), &octave);
        em = ldexpf(fraction <= 0.75F ? 0.75F : 1, octave);
    }
    return (uint16_t)(fminf(fmaxf(em, 1), MAX_EM) * COIR_GLYPH_SIZE_STEPS + 0.5F);
}

/* ---- Making pieces ---- */

/* How one layer (shadow, outline or fill) is made from the layout's glyphs. */
typedef struct glyph_layer {
    coir_glyph_key key; /* but for what differs by glyph */
    coir_vec2 offset;   /* in pixels */
    coir_vec2 em;       /* in pixels, as shown */
} glyph_layer;

/* Rounds by way of an integer, as floorf is slow on processors that are not known to have SSE 4. */
static int64_t nearest(float value)
{
    return (int64_t)(value + copysignf(0.5F, value));
}

/* Moves the pen to a whole pixel, and returns the steps of one that the glyph's bitmap is to make up. */
static uint8_t snap(coir_vec2 *pen, bool shifted)
{
    int64_t steps = shifted ? nearest(pen->x * COIR_GLYPH_SHIFT_STEPS) : nearest(pen->x) * COIR_GLYPH_SHIFT_STEPS;
    uint8_t shift = (uint8_t)((uint64_t)steps % COIR_GLYPH_SHIFT_STEPS);
    *pen = (coir_vec2){(float)(steps - shift) / COIR_GLYPH_SHIFT_STEPS, (float)nearest(pen->y)};
    return shift;
}

/* False if a glyph could not be made. */
static bool add_layer(coir_label *label, coir_graphics *graphics, const glyph_layer *how, uint32_t *count)
{
    const coir_text_layout *layout = &label->layout;
    const coir_label_view view = label->view;
    coir_vec2 exact = {(float)how->key.width / COIR_GLYPH_SIZE_STEPS, (float)how->key.height / COIR_GLYPH_SIZE_STEPS};
    bool one_to_one = view.aligned && fabsf(exact.x - how->em.x) < 0.04F && fabsf(exact.y - how->em.y) < 0.04F;
    bool whole = true;

    for (uint32_t i = layout->lines[view.line].first_glyph, end = coir_text_layout_first_glyph(layout, view.line_end);
         i < end; i++) {
        const coir_text_glyph *placed = &layout->glyphs[i];
        const coir_font_record *font = coir_fonts_find(placed->face);
        if (!font) {
            continue;
        }
        bool outlines = font->face.outlines != NULL;
        coir_vec2 pen = {placed->pen.x * view.density.x, placed->pen.y * view.density.y};
        coir_vec2 em = outlines && one_to_one ? exact : how->em;
        coir_glyph_key key = how->key;
        key.face = placed->face;
        key.glyph = placed->glyph;
        key.shift = view.aligned ? snap(&pen, outlines && em.x <= MAX_SHIFTED_EM) : 0;
        if (outlines) {
            key.silhouette = false;
        } else {
            key.width = key.height = 0;
        }

        const coir_glyph *glyph = coir_glyphs_get(&coir_fonts_of(graphics)->glyphs, graphics, &font->face, &key);
        whole &= glyph != NULL;
        if (glyph && glyph->place.width > 0) {
            coir_rect place = {pen.x + how->offset.x + glyph->place.x * em.x, pen.y + how->offset.y + glyph->place.y * em.y,
                               glyph->place.width * em.x, glyph->place.height * em.y};
            label->pieces[(*count)++] = (coir_label_piece){place, glyph->uv_from, glyph->uv_to, glyph->page};
        }
    }
    return whole;
}

static void make_pieces(coir_label *label, coir_graphics *graphics, coir_label_view view)
{
    const coir_text_style *style = &label->style;
    const coir_text_layout *layout = &label->layout;
    coir_vec2 em = {layout->em * view.density.x, layout->em * view.density.y};
    glyph_layer fill = {.key = {.width = size_for(em.x, view.scaling), .height = size_for(em.y, view.scaling)}, .em = em};

    glyph_layer outline = fill;
    outline.key.outline = (uint32_t)(fminf(style->outline_width / layout->em, 1) * COIR_GLYPH_OUTLINE_STEPS + 0.5F);
    outline.key.silhouette = true;

    glyph_layer shadow = outline;
    shadow.offset = (coir_vec2){style->shadow_offset.x * view.density.x, -style->shadow_offset.y * view.density.y};
    shadow.offset =
        view.aligned ? (coir_vec2){(float)nearest(shadow.offset.x), (float)nearest(shadow.offset.y)} : shadow.offset;

    bool has_shadow = style->shadow_offset.x != 0 || style->shadow_offset.y != 0, has_outline = outline.key.outline > 0;
    const glyph_layer *layers[COIR_LABEL_LAYERS] = {has_shadow ? &shadow : NULL, has_outline ? &outline : NULL, &fill};

    /* Room follows the layout's, which has some to spare, unless only a small part is in view. */
    size_t glyphs = coir_text_layout_first_glyph(layout, view.line_end) - layout->lines[view.line].first_glyph;
    size_t room = (layout->glyph_capacity <= 1024 ? layout->glyph_capacity : glyphs) * (1U + has_shadow + has_outline);
    bool reserved = COIR_RESERVE(label->pieces, label->piece_capacity, room), whole = reserved;
    graphics->list.provisional |= !reserved;

    label->view = view;
    uint32_t count = 0;
    for (int i = 0; i < COIR_LABEL_LAYERS; i++) {
        if (reserved && layers[i]) {
            whole &= add_layer(label, graphics, layers[i], &count);
        }
        label->layer_ends[i] = count;
    }

    /* Making room may have emptied a page, though none of those just used. */
    label->view.epoch = coir_fonts_of(graphics)->glyphs.epoch;
    label->view = whole ? label->view : (coir_label_view){0};
}

/* ---- Drawing them ---- */

static coir_color or_default(coir_color color, coir_color otherwise)
{
    return (color.r | color.g | color.b | color.a) == 0 ? otherwise : color;
}

static coir_color color_of(const coir_text_style *style, int which)
{
    if (which == COIR_LABEL_SHADOW) {
        return or_default(style->shadow_color, (coir_color){0, 0, 0, 128});
    }
    return which == COIR_LABEL_OUTLINE ? or_default(style->outline_color, (coir_color){0, 0, 0, 255})
                                       : or_default(style->color, (coir_color){255, 255, 255, 255});
}

static void draw_pieces(coir_graphics *graphics, const coir_label_piece *pieces, uint32_t count, coir_transform axes,
                        coir_color color)
{
    coir_texture *texture = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const coir_label_piece *piece = &pieces[i];
        if (i == 0 || piece->page != piece[-1].page) {
            texture = coir_glyphs_use(&coir_fonts_of(graphics)->glyphs, graphics, piece->page);
        }
        coir_quad *quad = coir_list_add_quad(&graphics->list, texture);
        if (!quad) {
            return;
        }
        coir_rect place = piece->place;
        *quad = (coir_quad){coir_transform_point(&axes, (coir_vec2){place.x, place.y}),
                            {axes.x.x * place.width, axes.x.y * place.width},
                            {axes.y.x * place.height, axes.y.y * place.height},
                            piece->uv_from,
                            piece->uv_to,
                            color,
                            coir_list_style(&graphics->list, texture)};
    }
}

/* Narrows the view to the lines that come within `reach` of the clip, so that a long text in a
 * scroll view costs what shows of it. `text` takes the layout's space to pixels. */
static void find_lines(const coir_text_layout *layout, const coir_transform *text, coir_box clip, float reach,
                       coir_label_view *view)
{
    float top = INFINITY, bottom = -INFINITY;
    for (int i = 0; i < 4; i++) {
        coir_vec2 corner = {(float)(i & 1 ? clip.right : clip.left), (float)(i & 2 ? clip.bottom : clip.top)};
        coir_transform_undo(text, corner, &corner);
        top = fminf(top, corner.y);
        bottom = fmaxf(bottom, corner.y);
    }
    view->line = coir_text_layout_line_at(layout, fminf(top, bottom) - reach);
    view->line_end = coir_text_layout_line_at(layout, fmaxf(top, bottom) + reach) + 1;
}

static float length_of(coir_vec2 v)
{
    return sqrtf(v.x * v.x + v.y * v.y);
}

/* How far glyphs may stray from the measured box: accents, swashes, the outline and the shadow. */
static float overhang_of(const coir_label *label)
{
    const coir_text_style *style = &label->style;
    return 2 * label->layout.line_height + style->outline_width + fabsf(style->shadow_offset.x) +
           fabsf(style->shadow_offset.y);
}

bool coir_label_bounds(const coir_stage *stage, uint32_t index, coir_rect *bounds)
{
    const coir_label *label = coir_label_of(stage, index);
    coir_vec2 corner = coir_label_corner(label, &stage->props[index]), size = label->layout.size;
    float overhang = overhang_of(label);
    *bounds = (coir_rect){corner.x - overhang, corner.y - size.y - overhang, size.x + 2 * overhang, size.y + 2 * overhang};
    return true;
}

void coir_draw_label(coir_render_walk *walk, uint32_t index, const coir_transform *space, const coir_walk_level *level,
                     float opacity)
{
    coir_graphics *graphics = walk->graphics;
    const coir_node_props *props = &walk->stage->props[index];
    coir_label *label = coir_label_of(walk->stage, index);
    const coir_text_layout *layout = &label->layout;
    const coir_text_style *style = &label->style;

    coir_transform text = {
        space->x, {-space->y.x, -space->y.y}, coir_transform_point(space, coir_label_corner(label, props))};
    coir_label_view view = {coir_fonts_of(graphics)->glyphs.epoch, {length_of(text.x), length_of(text.y)}, .line_end = 1};
    coir_vec2 em = {layout->em * view.density.x, layout->em * view.density.y};

    if (!(em.x > 1e-3F && em.y > 1e-3F && em.x + em.y < 1e6F)) {
        return;
    }
    if (layout->line_count > 1) {
        find_lines(layout, &text, level->view, overhang_of(label), &view);
    }

    /* The list is made again until the label is seen to be at rest, and has been drawn sharp. A canvas
     * that is not a frame's own has no next one to wait for, even inside a canvas. */
    view.scaling = walk->advancing && !walk->lasting && follow_size(label, em, walk->frame);
    graphics->list.provisional |= view.scaling;

    view.aligned = !view.scaling && ((text.x.y == 0 && text.y.x == 0) || (text.x.x == 0 && text.y.y == 0));
    if (memcmp(&view, &label->view, sizeof view) != 0) { /* NOLINT(bugprone-suspicious-memory-comparison,cert-*) */
        make_pieces(label, graphics, view);
    }

    coir_transform axes = {{text.x.x / view.density.x, text.x.y / view.density.x},
                           {text.y.x / view.density.y, text.y.y / view.density.y},
                           view.aligned ? coir_round(text.origin) : text.origin};
    coir_use_render_state(walk, index, level);
    for (uint32_t start = 0, i = 0; i < COIR_LABEL_LAYERS; start = label->layer_ends[i++]) {
        if (label->layer_ends[i] > start) {
            draw_pieces(graphics, &label->pieces[start], label->layer_ends[i] - start, axes,
                        coir_tint(color_of(style, (int)i), props->color, opacity));
        }
    }
}

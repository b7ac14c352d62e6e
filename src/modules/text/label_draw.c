/* Draws a label. Its quads are cached until its text, its density or the atlas changes, so a label that only moves costs
 * one transform for each. */
#include "base/hash.h"
#include "base/memory.h"
#include "modules/text/label_layers.h"
#include "scene/draw_node.h"

enum {
    SETTLING_FRAMES = 5
};

/* ---- Choosing the view ---- */

static bool is_near(float a, float b)
{
    return a < 1.25F * b && b < 1.25F * a;
}

/* Whether the label is being scaled smoothly, so that glyphs of its exact size would be used only once. */
static bool track_scaling(coir_label *label, coir_vec2 em, int64_t frame)
{
    if (frame - label->resized > SETTLING_FRAMES) {
        label->resizes = 0;
    }

    /* A rotation changes the last bits of the size, and that is not a change. */
    if (fabsf(em.x - label->last_em.x) + fabsf(em.y - label->last_em.y) > 1e-5F * (em.x + em.y)) {
        bool small = is_near(em.x, label->last_em.x) && is_near(em.y, label->last_em.y);
        label->resizes += small && label->resizes < 2;
        label->resized = frame;
        label->last_em = em;
    }
    return label->resizes == 2;
}

/* The bounds of `box` in the layout's space, which `text` takes to pixels. */
static coir_rect visible_part(const coir_transform *text, coir_box box)
{
    coir_vec2 from = {INFINITY, INFINITY}, to = {-INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        coir_vec2 corner = {(float)(i & 1 ? box.right : box.left), (float)(i & 2 ? box.bottom : box.top)};
        coir_transform_undo(text, corner, &corner);
        from = (coir_vec2){fminf(from.x, corner.x), fminf(from.y, corner.y)};
        to = (coir_vec2){fmaxf(to.x, corner.x), fmaxf(to.y, corner.y)};
    }
    return (coir_rect){from.x, from.y, to.x - from.x, to.y - from.y};
}

/* The lines that reach `box`, from `top` to just before `bottom`. */
static coir_box visible_lines(const coir_label *label, const coir_transform *text, coir_box box)
{
    if (label->layout.line_count == 1) {
        return (coir_box){.bottom = 1};
    }
    coir_rect visible = visible_part(text, box);
    float overhang = coir_label_overhang(label);
    uint32_t first = coir_text_layout_line_at(&label->layout, visible.y - overhang);
    uint32_t last = coir_text_layout_line_at(&label->layout, visible.y + visible.height + overhang);
    return (coir_box){.top = (int)first, .bottom = (int)(last > first ? last : first) + 1};
}

/* Narrows the view to the tiles or lines that reach `box`, so that a long text in a scroll view costs what shows of it. */
static void find_range(const coir_label *label, const coir_transform *text, coir_box box, coir_label_view *view)
{
    view->flattened = view->flattened && coir_label_find_tiles(label, visible_part(text, box), view);
    if (!view->flattened) {
        view->range = visible_lines(label, text, box);
    }
}

/* ---- Making quads ---- */

/* False if a glyph could not be made. */
static bool add_line(coir_label *label, coir_graphics *graphics, const coir_label_layers *all, int layer, uint32_t line)
{
    const coir_text_layout *layout = &label->layout;
    coir_glyphs *glyphs = &coir_fonts_of(graphics)->glyphs;
    float shift = coir_line_shift(all, &layout->lines[line]);
    const coir_font_record *font = NULL;
    uint32_t count = label->layer_ends[layer];
    bool complete = true;

    for (uint32_t i = layout->lines[line].first_glyph, end = coir_text_layout_first_glyph(layout, line + 1); i < end; i++) {
        font = font && font->face.id == layout->glyphs[i].face ? font : coir_fonts_find(layout->glyphs[i].face);
        if (!font) {
            continue;
        }
        coir_placed_glyph placed = coir_place_glyph(all, &all->layers[layer], &font->face, &layout->glyphs[i], shift);
        const coir_glyph *glyph = coir_glyphs_get(glyphs, graphics, &font->face, &placed.key);
        complete &= glyph != NULL;
        if (glyph && glyph->place.width > 0) {
            label->quads[count++] =
                (coir_label_quad){coir_placed_rect(&placed, glyph->place), glyph->uv_from, glyph->uv_to, glyph->page};
        }
    }
    label->layer_ends[layer] = count;
    return complete;
}

/* The same for a label that is varied. */
static bool add_varied_line(coir_label *label, coir_graphics *graphics, const coir_label_layers *all, int layer,
                            uint32_t line)
{
    const coir_text_layout *layout = &label->layout;
    coir_glyphs *glyphs = &coir_fonts_of(graphics)->glyphs;
    coir_varied_placer placer = {label, all, layer, .line_shift = coir_line_shift(all, &layout->lines[line])};
    uint32_t *count = &label->layer_ends[layer];
    bool complete = true;

    for (uint32_t i = layout->lines[line].first_glyph, end = coir_text_layout_first_glyph(layout, line + 1); i < end; i++) {
        const coir_font_record *font = coir_fonts_find(layout->glyphs[i].face);
        coir_placed_glyph placed;
        if (!font || !coir_place_varied_glyph(&placer, &font->face, &layout->glyphs[i], &placed, &label->colors[*count])) {
            continue;
        }
        const coir_glyph *glyph = coir_glyphs_get(glyphs, graphics, &font->face, &placed.key);
        complete &= glyph != NULL;
        if (glyph && glyph->place.width > 0) {
            label->quads[(*count)++] =
                (coir_label_quad){coir_placed_rect(&placed, glyph->place), glyph->uv_from, glyph->uv_to, glyph->page};
        }
    }
    return complete;
}

/* Makes a quad for each glyph of each layer. False if one could not be made. */
static bool make_glyph_quads(coir_label *label, coir_graphics *graphics, const coir_label_view *view)
{
    const coir_text_layout *layout = &label->layout;
    const coir_label_layers all = coir_label_layers_for(label, view, graphics->filter);
    uint32_t first = (uint32_t)view->range.top, end = (uint32_t)view->range.bottom;

    /* The capacity follows the layout's, which has some to spare, unless only a small part is in view. */
    size_t glyphs = coir_text_layout_first_glyph(layout, end) - layout->lines[first].first_glyph;
    size_t room = (layout->glyph_capacity <= 1024 ? layout->glyph_capacity : glyphs) *
                  (1U + all.layers[COIR_LABEL_SHADOW].shown + all.layers[COIR_LABEL_OUTLINE].shown);
    bool varied = coir_label_is_varied(label);
    bool reserved = COIR_RESERVE(label->quads, label->quad_capacity, room) &&
                    (!varied || COIR_RESERVE(label->colors, label->color_capacity, room));
    bool complete = reserved;
    graphics->list.provisional |= !reserved;

    for (int layer = 0; layer < COIR_LABEL_LAYERS; layer++) {
        label->layer_ends[layer] = layer > 0 ? label->layer_ends[layer - 1] : 0;
        for (uint32_t line = first; reserved && all.layers[layer].shown && line < end; line++) {
            complete &=
                varied ? add_varied_line(label, graphics, &all, layer, line) : add_line(label, graphics, &all, layer, line);
        }
    }
    return complete;
}

static void make_quads(coir_label *label, coir_graphics *graphics, coir_label_view view)
{
    bool complete = view.flattened ? coir_label_flatten(label, graphics, &view) : make_glyph_quads(label, graphics, &view);

    /* Making room may have evicted a page, though none of those just used. */
    view.epoch = coir_fonts_of(graphics)->glyphs.epoch;
    label->view = complete ? view : (coir_label_view){0};
}

/* ---- Placing them ---- */

/* The top left of the parent's rectangle, which is where a sprite's pixels start, in the label's own space. */
static coir_vec2 parent_corner(const coir_stage *stage, uint32_t index)
{
    coir_rect rect = coir_props_rect(&stage->props[stage->links[index].parent]);
    coir_vec2 corner = {0, 0};
    coir_transform_undo(&stage->props[index].local, (coir_vec2){rect.x, rect.y + rect.height}, &corner);
    return corner;
}

/* Where the top left of an aligned label goes, which is `exact` before any rounding.
 *
 * A still label starts on a whole pixel. A moving one starts a whole number of pixels from the point that it moves with. So
 * it keeps its place on its parent, whether that is drawn between pixels or on the nearest. */
static coir_vec2 place_label(const coir_render_walk *walk, uint32_t index, const coir_transform *space,
                             const coir_walk_level *level, coir_vec2 exact)
{
    const coir_stage *stage = walk->stage;
    const coir_label *label = coir_label_of(stage, index);
    bool nearest = walk->graphics->filter == COIR_FILTER_NEAREST;
    bool on_pixel_art = nearest && stage->props[stage->links[index].parent].kind == COIR_NODE_SPRITE;
    if (level->snap || (label->motion == COIR_LABEL_STILL && !level->scroll && !on_pixel_art)) {
        return coir_round(exact);
    }

    coir_vec2 from = label->motion == COIR_LABEL_MOVES_ON_PARENT ? (coir_vec2){0, 0} : parent_corner(stage, index);
    coir_vec2 corner = coir_label_corner(label, &stage->props[index]);
    coir_vec2 offset = coir_round(coir_transform_vector(space, (coir_vec2){corner.x - from.x, corner.y - from.y}));
    coir_vec2 base = coir_transform_point(space, from);

    /* Half way between two pixels, all the glyphs must go the way that a sprite does. A GPU's nearest filter rounds down, and
     * the software renderer rounds each quad up. */
    float bias = nearest && !walk->graphics->backend->whole_pixels ? -1.0F / 1024 : 1.0F / 1024;
    coir_vec2 placed = {base.x + offset.x + bias, base.y + offset.y + bias};
    return nearest && !level->scroll ? coir_round(placed) : placed;
}

static void draw_quads(coir_graphics *graphics, const coir_label_quad *quads, uint32_t count, coir_transform axes,
                       coir_color color, uint32_t style)
{
    coir_texture *texture = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const coir_label_quad *cached = &quads[i];
        if (i == 0 || cached->page != cached[-1].page) {
            texture = coir_glyphs_use(&coir_fonts_of(graphics)->glyphs, graphics, cached->page);
        }
        coir_quad *quad = coir_list_add_quad(&graphics->list, texture);
        if (!quad) {
            return;
        }
        coir_rect place = cached->place;
        *quad = (coir_quad){coir_transform_point(&axes, (coir_vec2){place.x, place.y}),
                            {axes.x.x * place.width, axes.x.y * place.width},
                            {axes.y.x * place.height, axes.y.y * place.height},
                            cached->uv_from,
                            cached->uv_to,
                            color,
                            coir_list_style(&graphics->list, texture) | style};
    }
}

static void draw_varied_quads(coir_graphics *graphics, const coir_label *label, coir_transform axes, coir_color tint,
                              float opacity)
{
    for (uint32_t start = 0, end = 0, count = label->layer_ends[COIR_LABEL_FILL]; start < count; start = end) {
        while (end < count && coir_color_bits(label->colors[end]) == coir_color_bits(label->colors[start])) {
            end++;
        }
        draw_quads(graphics, &label->quads[start], end - start, axes, coir_tint(label->colors[start], tint, opacity), 0);
    }
}

static void draw_layers(coir_graphics *graphics, const coir_label *label, bool flattened, coir_transform axes,
                        coir_color tint, float opacity)
{
    static const coir_color white = {255, 255, 255, 255};
    for (uint32_t start = 0, i = 0; i < COIR_LABEL_LAYERS; start = label->layer_ends[i++]) {
        if (label->layer_ends[i] > start) {
            coir_color color = flattened ? white : coir_label_color(&label->style, (int)i);
            draw_quads(graphics, &label->quads[start], label->layer_ends[i] - start, axes, coir_tint(color, tint, opacity),
                       flattened ? COIR_STYLE_BORDERED : 0);
        }
    }
}

static float length_of(coir_vec2 v)
{
    return sqrtf(v.x * v.x + v.y * v.y);
}

/* The density at which each pixel of a glyph is a whole number of the screen's, as many as fit in a point. It is rounded,
 * since a rotation changes its last bits. */
static float in_art_pixels(float density)
{
    return fmaxf(floorf(density / fmaxf(floorf(density + 1.0F / 256), 1) * 4096 + 0.5F), 1) / 4096;
}

bool coir_label_bounds(const coir_stage *stage, uint32_t index, coir_rect *bounds)
{
    const coir_label *label = coir_label_of(stage, index);
    coir_vec2 corner = coir_label_corner(label, &stage->props[index]), size = label->layout.size;
    float overhang = coir_label_overhang(label);
    *bounds = (coir_rect){corner.x - overhang, corner.y - size.y - overhang, size.x + 2 * overhang, size.y + 2 * overhang};
    return true;
}

void coir_draw_label(coir_render_walk *walk, uint32_t index, const coir_transform *space, const coir_walk_level *level,
                     float opacity)
{
    coir_graphics *graphics = walk->graphics;
    const coir_node_props *props = &walk->stage->props[index];
    coir_label *label = coir_label_of(walk->stage, index);

    coir_transform text = {
        space->x, {-space->y.x, -space->y.y}, coir_transform_point(space, coir_label_corner(label, props))};
    coir_label_view view = {.epoch = coir_fonts_of(graphics)->glyphs.epoch,
                            .density = {length_of(text.x), length_of(text.y)}};
    coir_vec2 em = {label->layout.em * view.density.x, label->layout.em * view.density.y};
    if (!(em.x > 1e-3F && em.y > 1e-3F && em.x + em.y < 1e6F)) {
        return;
    }

    /* It is drawn in each frame until its scale is seen to be steady, and then once more, sharp. A capture, and a canvas that
     * keeps its pixels, have no later frame to wait for. */
    view.scaling = walk->advancing && !walk->lasting && track_scaling(label, em, walk->frame);
    if (view.scaling) {
        coir_draw_again(walk, index);
    }
    bool upright = !view.scaling && ((text.x.y == 0 && text.y.x == 0) || (text.x.x == 0 && text.y.y == 0));
    view.aligned = upright;
    if (walk->stage->pixel_art) {
        coir_vec2 density = view.scaling ? (coir_vec2){1, 1} : view.density;
        view = (coir_label_view){.epoch = view.epoch,
                                 .density = {in_art_pixels(density.x), in_art_pixels(density.y)},
                                 .aligned = true,
                                 .pixel_art = true};
    }
    view.flattened =
        coir_label_needs_flattening(label, props->blend == COIR_BLEND_NORMAL && coir_fade(props->color.a, opacity) == 255);
    find_range(label, &text, level->view, &view);
    if (memcmp(&view, &label->view, sizeof view) != 0) { /* NOLINT(bugprone-suspicious-memory-comparison,cert-*) */
        make_quads(label, graphics, view);
    }

    coir_transform axes = {{text.x.x / view.density.x, text.x.y / view.density.x},
                           {text.y.x / view.density.y, text.y.y / view.density.y},
                           upright ? place_label(walk, index, space, level, text.origin) : text.origin};
    coir_use_render_state(walk, index, level);
    if (!view.flattened && coir_label_is_varied(label)) {
        draw_varied_quads(graphics, label, axes, props->color, opacity);
    } else {
        draw_layers(graphics, label, view.flattened, axes, props->color, opacity);
    }
    if (label->spans.count > 0) {
        coir_label_draw_images(walk, index, visible_lines(label, &text, level->view), &view, &axes, opacity);
    }
}

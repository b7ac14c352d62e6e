#include "modules/text/fonts.h"

#include "base/check.h"
#include "base/hash.h"
#include "base/lookup.h"
#include "base/memory.h"
#include "render/images.h"

#include <string.h>

enum {
    MAX_WEIGHT = 1000,
    SEMIBOLD_WEIGHT = 600,
    BOLD_WEIGHT = 700,
    BLACK_WEIGHT = 900,
    MAX_FACE_INDEX = 0xFFFF, /* FreeType gives the bits above these another meaning */
};

static bool open_fonts(coir_module *module)
{
    coir_fonts *fonts = (coir_fonts *)module;
    fonts->graphics = module->context->graphics;
    fonts->layout_engine = coir_layout_engine_create();
    return fonts->layout_engine != NULL;
}

static void drop_glyphs(coir_module *module)
{
    coir_glyphs_drop(&((coir_fonts *)module)->glyphs, module->context->graphics);
}

static void begin_list(coir_module *module)
{
    coir_glyphs_begin_list(&((coir_fonts *)module)->glyphs, module->context->graphics);
}

static void close_fonts(coir_module *module)
{
    coir_fonts *fonts = (coir_fonts *)module;
    drop_glyphs(module);
    coir_layout_engine_destroy(fonts->layout_engine);
    coir_free(fonts->formats);
}

const coir_module_type coir_fonts_module = {.name = "fonts",
                                            .size = sizeof(coir_fonts),
                                            .open = open_fonts,
                                            .close = close_fonts,
                                            .begin_drawing = begin_list,
                                            .drop_textures = drop_glyphs};

coir_fonts *coir_fonts_attach(coir_context *context)
{
    return (coir_fonts *)coir_module_attach(context, &coir_fonts_module);
}

/* The bytes must outlast the font. */
static coir_font open_unnamed(coir_context *context, const char *name, const uint8_t *bytes, size_t size, int index,
                              int weight)
{
    coir_resource *resource = coir_resource_create(&coir_font_type, NULL, 0);
    if (!resource || !coir_face_open(&((coir_font_record *)resource)->face, name, bytes, size, index, weight)) {
        coir_resource_free(resource);
        return (coir_font){0};
    }
    resource = coir_cache_keep(context, resource);
    return (coir_font){resource ? resource->id : 0};
}

coir_font coir_fonts_default(coir_graphics *graphics)
{
    coir_fonts *fonts = coir_fonts_attach(graphics->context);
    if (fonts && !fonts->built_in.id) {
        fonts->built_in =
            open_unnamed(graphics->context, "the default font", coir_default_font, coir_default_font_size, 0, 0);
    }
    return fonts ? fonts->built_in : (coir_font){0};
}

coir_fonts *coir_font_owner(coir_font font)
{
    const coir_resource *resource = coir_cache_require(font.id, &coir_font_type);
    return resource ? coir_fonts_of(resource->context->graphics) : NULL;
}

static bool check_font(const coir_graphics *graphics, coir_font font)
{
    return coir_cache_check(graphics->context, font.id, &coir_font_type) != NULL;
}

uint64_t coir_fonts_hash(const coir_graphics *graphics, coir_font font)
{
    const coir_fonts *fonts = coir_fonts_of(graphics);
    const coir_font_record *record = fonts ? coir_fonts_find(font.id ? font.id : fonts->built_in.id) : NULL;
    if (!record) {
        return font.id != 0;
    }
    uint64_t hash = record->hash;
    for (uint32_t i = 0; i < record->fallback_count; i++) {
        hash = coir_hash_add(hash, coir_fonts_find(record->fallbacks[i].id)->hash);
    }
    for (size_t look = 1; look < sizeof record->family / sizeof *record->family; look++) {
        const coir_font_record *member = record->family[look].id ? coir_fonts_find(record->family[look].id) : NULL;
        hash = member ? coir_hash_add(hash + look, member->hash) : hash;
    }
    return hash;
}

bool coir_fonts_add_fallback(coir_fonts *fonts, coir_font font, coir_font fallback)
{
    if (!check_font(fonts->graphics, fallback)) {
        return false;
    }
    coir_font_record *record = coir_fonts_find(font.id);
    bool known = fallback.id == font.id;
    for (uint32_t i = 0; i < record->fallback_count; i++) {
        known |= record->fallbacks[i].id == fallback.id;
    }
    if (known) {
        return true;
    }
    if (record->fallback_count == COIR_FONT_MAX_FALLBACKS) {
        return coir_fail(COIR_ERROR_LIMIT, "the font has %d fallbacks already", COIR_FONT_MAX_FALLBACKS);
    }
    record->fallbacks[record->fallback_count++] = fallback;
    fonts->revision++;
    return true;
}

static void forget_fallback(coir_font_record *record, coir_font font)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < record->fallback_count; i++) {
        if (record->fallbacks[i].id != font.id) {
            record->fallbacks[kept++] = record->fallbacks[i];
        }
    }
    record->fallback_count = kept;
}

bool coir_font_unload(coir_font font)
{
    COIR_API_CALL;
    coir_fonts *fonts = coir_font_owner(font);
    if (!fonts) {
        return false;
    }
    if (font.id == fonts->built_in.id) {
        return coir_fail(COIR_ERROR_STATE, "the default font cannot be unloaded");
    }
    coir_cache_unload(font.id, &coir_font_type);
    for (coir_resource *other = fonts->module.context->cache->first; other; other = other->next) {
        if (other->type == &coir_font_type) {
            forget_fallback((coir_font_record *)other, font);
        }
    }

    /* Its glyphs stay in the atlas, where nothing can ask for them, until their page is used again. */
    fonts->revision++;
    fonts->glyphs.epoch++;
    coir_graphics_invalidate(fonts->graphics);
    return true;
}

bool coir_fonts_check_style(const coir_graphics *graphics, const coir_text_style *style, coir_font may_be_stale)
{
    return (!style->font.id || style->font.id == may_be_stale.id || check_font(graphics, style->font)) &&
           (style->size == 0 || coir_check_range("the text's size", style->size, 1.0 / 1024, COIR_TEXT_MAX_SIZE)) &&
           coir_check_range("the width to wrap at", style->width, 0, 1e9) &&
           coir_check_range("the height to fit in", style->height, 0, 1e9) &&
           coir_check_enum("overflow", (int)style->overflow, COIR_OVERFLOW_SHRINK) &&
           coir_check_enum("alignment", (int)style->align, COIR_ALIGN_RIGHT) &&
           (style->line_spacing == 0 || coir_check_range("the line spacing", style->line_spacing, 1.0 / 64, 64)) &&
           coir_check_range("the outline's width", style->outline_width, 0, COIR_TEXT_MAX_SIZE) &&
           coir_check_range("the shadow's x", style->shadow_offset.x, -COIR_TEXT_MAX_SIZE, COIR_TEXT_MAX_SIZE) &&
           coir_check_range("the shadow's y", style->shadow_offset.y, -COIR_TEXT_MAX_SIZE, COIR_TEXT_MAX_SIZE);
}

/* Null if the font has no weight axis, or too little of it is left to look bold. Also null if out of memory. */
static const coir_font_record *heavier_font(const coir_font_record *font)
{
    if (font->face.weight == 0) {
        return NULL;
    }
    if (!font->heavier.id) {
        const coir_asset *asset = &font->asset;
        coir_fonts_find(font->resource.id)->heavier =
            open_unnamed(font->resource.context, asset->path, asset->file.bytes, asset->file.size,
                         (int)(font->resource.variant & MAX_FACE_INDEX),
                         font->face.weight < SEMIBOLD_WEIGHT ? BOLD_WEIGHT : BLACK_WEIGHT);
    }
    const coir_font_record *heavier = coir_fonts_find(font->heavier.id);
    return heavier && heavier->face.weight >= 1.25F * font->face.weight ? heavier : NULL;
}

/* Adds the member of the font's family that is nearest to `look`. Bold is the harder one to imitate. */
static void add_face(coir_run_format *format, const coir_font_record *font, unsigned look)
{
    const unsigned choices[] = {look, look & COIR_LOOK_BOLD, look & COIR_LOOK_ITALIC};
    for (size_t i = 0; look && i < sizeof choices / sizeof *choices; i++) {
        const coir_font_record *member = coir_fonts_find(font->family[choices[i]].id);
        if (member) {
            font = member;
            look &= ~choices[i];
            break;
        }
    }
    const coir_font_record *heavier = look & COIR_LOOK_BOLD ? heavier_font(font) : NULL;
    if (heavier) {
        font = heavier;
        look &= ~(unsigned)COIR_LOOK_BOLD;
    }
    format->has_color |= font->face.has_color;
    format->looks[format->face_count] = font->face.has_color ? 0 : (uint8_t)look;
    format->faces[format->face_count++] = &font->face;
}

static void add_faces(coir_run_format *format, const coir_font_record *font, unsigned look)
{
    add_face(format, font, look);
    for (uint32_t i = 0; i < font->fallback_count; i++) {
        add_face(format, coir_fonts_find(font->fallbacks[i].id), look);
    }
}

static void set_faces(coir_run_format *format, const coir_fonts *fonts, coir_font font, unsigned look)
{
    const coir_font_record *own = font.id && font.id != fonts->built_in.id ? coir_fonts_find(font.id) : NULL;
    format->face_count = 0;
    format->has_color = false;
    if (own) {
        add_faces(format, own, look);
    }
    add_faces(format, coir_fonts_find(fonts->built_in.id), look);
}

/* Gives the request a format for each span, after the one that it has. */
static bool add_formats(coir_fonts *fonts, coir_text_request *request, coir_font font, const coir_spans *spans)
{
    if (!COIR_TEXT_RESERVE(fonts->formats, fonts->format_capacity, spans->count + 1)) {
        return false;
    }
    uint32_t errors = coir_error_count(); /* a bold weight may fail to open */
    fonts->formats[0] = request->formats[0];
    request->formats = fonts->formats;
    for (const coir_kept_span *span = spans->items; span < spans->items + spans->count; span++) {
        coir_run_format *format = &fonts->formats[request->format_count++];
        set_faces(format, fonts, coir_fonts_find(span->font.id) ? span->font : font, span->look);
        format->start = span->start;
        format->size = span->size > 0 ? span->size : request->formats[0].size;
        format->underline = span->underline;

        const coir_image_record *image = span->image.id ? coir_images_find(fonts->graphics, span->image) : NULL;
        format->image_width = span->image.id ? 1 : -1;
        if (image && image->size.y > 0) {
            format->image_width = image->size.x / image->size.y;
        }
    }
    return coir_error_count() == errors;
}

const coir_text_layout *coir_fonts_lay_out(coir_graphics *graphics, const char *text, const coir_text_style *style,
                                           const coir_spans *spans)
{
    if (!coir_check_given("the text", text)) {
        return NULL;
    }
    coir_run_format own = {.image_width = -1};
    coir_text_request request = {.text = text,
                                 .length = strlen(text),
                                 .formats = &own,
                                 .format_count = 1,
                                 .width = style->width,
                                 .height = style->height,
                                 .overflow = style->overflow,
                                 .break_korean_at_spaces = style->break_korean_at_spaces};
    if (request.length > COIR_TEXT_MAX_BYTES) {
        coir_fail(COIR_ERROR_LIMIT, "the text has %zu bytes, over the limit of 1 MiB", request.length);
        return NULL;
    }
    coir_font built_in = coir_fonts_default(graphics);
    if (!built_in.id) {
        return NULL;
    }

    coir_fonts *fonts = coir_fonts_of(graphics);
    set_faces(&own, fonts, style->font, 0);
    own.size = style->size > 0 ? style->size : own.faces[0]->size;
    if (spans && spans->count > 0 && !add_formats(fonts, &request, style->font, spans)) {
        return NULL;
    }
    fonts->layout_count++;
    request.underline_face = built_in.id;
    request.line_spacing = style->line_spacing > 0 ? style->line_spacing : 1;
    request.indents[0] = style->align == COIR_ALIGN_CENTER ? 0.5F : (float)(style->align == COIR_ALIGN_RIGHT);
    request.indents[1] = style->align == COIR_ALIGN_NATURAL ? 1 : request.indents[0];
    return coir_lay_out_text(fonts->layout_engine, &request);
}

coir_font coir_font_load(coir_director *director, const char *path)
{
    COIR_API_CALL;
    return coir_font_load_face(director, path, 0);
}

coir_font coir_font_load_face(coir_director *director, const char *path, int index)
{
    COIR_API_CALL;
    coir_context *context = coir_context_of(director);
    if (context && !coir_check_range("the face's index", index, 0, MAX_FACE_INDEX)) {
        return (coir_font){coir_lookup_result(coir_font_type.noun, path, 0)};
    }
    return (coir_font){coir_cache_load(context, &coir_font_type, path, (uint64_t)index)};
}

coir_font coir_font_load_weight(coir_director *director, const char *path, int weight)
{
    COIR_API_CALL;
    coir_context *context = coir_context_of(director);
    if (context && !coir_check_range("the weight", weight, 1, MAX_WEIGHT)) {
        return (coir_font){coir_lookup_result(coir_font_type.noun, path, 0)};
    }
    return (coir_font){coir_cache_load(context, &coir_font_type, path, (uint64_t)weight << COIR_FONT_WEIGHT_SHIFT)};
}

coir_font coir_font_default(coir_director *director)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_of(director);
    return context ? coir_fonts_default(context->graphics) : (coir_font){0};
}

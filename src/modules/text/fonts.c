#include "modules/text/fonts.h"

#include "base/check.h"
#include "base/hash.h"
#include "base/lookup.h"
#include "base/memory.h"

#include <string.h>

enum {
    MAX_SIZE = 4096,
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
}

const coir_module_type coir_fonts_module = {.size = sizeof(coir_fonts),
                                            .open = open_fonts,
                                            .close = close_fonts,
                                            .begin_drawing = begin_list,
                                            .drop_textures = drop_glyphs};

coir_fonts *coir_fonts_attach(coir_context *context)
{
    return (coir_fonts *)coir_module_attach(context, &coir_fonts_module);
}

static coir_font load_default(coir_context *context)
{
    coir_resource *resource = coir_resource_create(&coir_font_type, NULL, 0);
    if (!resource || !coir_face_open(&((coir_font_record *)resource)->face, "the default font", coir_default_font,
                                     coir_default_font_size, 0)) {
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
        fonts->built_in = load_default(graphics->context);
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
           (style->size == 0 || coir_check_range("the text's size", style->size, 1.0 / 1024, MAX_SIZE)) &&
           coir_check_range("the width to wrap at", style->width, 0, 1e9) &&
           coir_check_enum("alignment", (int)style->align, COIR_ALIGN_RIGHT) &&
           (style->line_spacing == 0 || coir_check_range("the line spacing", style->line_spacing, 1.0 / 64, 64)) &&
           coir_check_range("the outline's width", style->outline_width, 0, MAX_SIZE) &&
           coir_check_range("the shadow's x", style->shadow_offset.x, -MAX_SIZE, MAX_SIZE) &&
           coir_check_range("the shadow's y", style->shadow_offset.y, -MAX_SIZE, MAX_SIZE);
}

static void add_faces(coir_font font, coir_text_request *request)
{
    const coir_font_record *record = coir_fonts_find(font.id);
    request->faces[request->face_count++] = &record->face;
    for (uint32_t i = 0; i < record->fallback_count; i++) {
        request->faces[request->face_count++] = &coir_fonts_find(record->fallbacks[i].id)->face;
    }
}

const coir_text_layout *coir_fonts_lay_out(coir_graphics *graphics, const char *text, const coir_text_style *style)
{
    if (!coir_check_given("the text", text)) {
        return NULL;
    }
    coir_text_request request = {.text = text, .length = strlen(text), .width = style->width};
    if (request.length > COIR_TEXT_MAX_BYTES) {
        coir_fail(COIR_ERROR_LIMIT, "the text has %zu bytes, over the limit of 1 MiB", request.length);
        return NULL;
    }
    coir_font built_in = coir_fonts_default(graphics);
    if (!built_in.id) {
        return NULL;
    }

    coir_fonts *fonts = coir_fonts_of(graphics);
    if (style->font.id != built_in.id && coir_fonts_find(style->font.id)) {
        add_faces(style->font, &request);
    }
    add_faces(built_in, &request);
    request.size = style->size > 0 ? style->size : request.faces[0]->size;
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

coir_font coir_font_default(coir_director *director)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_of(director);
    return context ? coir_fonts_default(context->graphics) : (coir_font){0};
}

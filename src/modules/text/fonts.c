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

void coir_font_record_free(coir_font_record *record)
{
    coir_face_close(&record->face);
    coir_asset_close(&record->asset);
    coir_free(record->name);
    *record = (coir_font_record){0};
}

static bool open_fonts(coir_module *module)
{
    coir_fonts *fonts = (coir_fonts *)module;
    fonts->graphics = module->context->graphics;
    fonts->setter = coir_typesetter_create();
    return fonts->setter && coir_pool_open(&fonts->pool, COIR_OWNER_FONTS);
}

static void drop_glyphs(coir_module *module)
{
    coir_glyphs_drop(&((coir_fonts *)module)->glyphs, module->context->graphics);
}

static void trim_glyphs(coir_module *module)
{
    coir_glyphs_trim(&((coir_fonts *)module)->glyphs, module->context->graphics);
}

static void close_fonts(coir_module *module)
{
    coir_fonts *fonts = (coir_fonts *)module;
    for (uint32_t i = 1; i < fonts->pool.end; i++) {
        coir_font_record_free(&fonts->records[i]);
    }
    drop_glyphs(module);
    coir_typesetter_destroy(fonts->setter);
    coir_pool_close(&fonts->pool);
    coir_free(fonts->records);
}

const coir_module_type coir_fonts_module = {.size = sizeof(coir_fonts),
                                            .open = open_fonts,
                                            .close = close_fonts,
                                            .begin_drawing = trim_glyphs,
                                            .drop_textures = drop_glyphs};

static coir_fonts *need_fonts(const coir_graphics *graphics)
{
    return (coir_fonts *)coir_module_attach(graphics->context, &coir_fonts_module);
}

/* Gives a finished record a handle. If it is not `whole`, or that fails, it is freed. */
static coir_font add(coir_fonts *fonts, coir_font_record *record, bool whole)
{
    record->hash = record->name ? coir_hash_text(COIR_HASH(0, record->index), record->name) : 0;
    bool room = whole && COIR_RESERVE(fonts->records, fonts->capacity, coir_pool_span(&fonts->pool));
    uint32_t index = room ? coir_pool_take(&fonts->pool, "fonts") : 0;
    if (!index) {
        coir_font_record_free(record);
        return (coir_font){0};
    }
    record->face.id = coir_pool_handle(&fonts->pool, index);
    fonts->records[index] = *record;
    *record = (coir_font_record){0};
    return (coir_font){fonts->records[index].face.id};
}

static bool open_file(coir_font_record *record, const coir_files *files)
{
    const coir_asset *asset = &record->asset;
    if (coir_face_recognise(asset->file.bytes, asset->file.size)) {
        return coir_face_open(&record->face, asset->path, asset->file.bytes, asset->file.size, record->index);
    }
    if (!coir_bmfont_recognise(asset->file.bytes, asset->file.size)) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: not a TrueType font, an OpenType font or a BMFont", asset->path);
    }
    if (record->index > 0) {
        return coir_fail(COIR_ERROR_ARGUMENT, "%s: the file has no face %d", asset->path, record->index);
    }
    bool opened = coir_face_open_bitmap(&record->face, files, record->name, asset);
    coir_asset_close(&record->asset);
    return opened;
}

bool coir_font_record_read(coir_font_record *record, const char *name, coir_asset *asset, const coir_files *files)
{
    record->asset = *asset;
    *asset = (coir_asset){0};
    record->name = coir_string_copy(name);
    return record->name && open_file(record, files);
}

static coir_font cached(const coir_fonts *fonts, const char *name, int index)
{
    for (uint32_t i = 1; fonts && i < fonts->pool.end; i++) {
        const coir_font_record *loaded = &fonts->records[i];
        if (loaded->name && loaded->index == index && strcmp(loaded->name, name) == 0) {
            return (coir_font){loaded->face.id};
        }
    }
    return (coir_font){0};
}

coir_font coir_fonts_put(coir_graphics *graphics, coir_font_record *record)
{
    coir_font font = cached(coir_fonts_of(graphics), record->name, record->index);
    if (font.id || !need_fonts(graphics)) {
        coir_font_record_free(record);
        return font;
    }
    return add(coir_fonts_of(graphics), record, true);
}

coir_font coir_fonts_load(coir_graphics *graphics, const char *name, int index)
{
    char tidy[COIR_PATH_SIZE];
    if (!coir_path_copy(tidy, name) || !coir_check_range("the face's index", index, 0, MAX_FACE_INDEX)) {
        return (coir_font){0};
    }
    coir_font font = cached(coir_fonts_of(graphics), tidy, index);
    if (font.id) {
        return font;
    }

    coir_font_record record = {.index = index};
    coir_asset asset;
    coir_tracer_begin(graphics->files->tracer, "load", tidy);
    if (coir_asset_find(graphics->files, tidy, &asset) && coir_font_record_read(&record, tidy, &asset, graphics->files)) {
        font = coir_fonts_put(graphics, &record);
    }
    coir_tracer_end(graphics->files->tracer);
    coir_font_record_free(&record);
    return font;
}

coir_font coir_fonts_default(coir_graphics *graphics)
{
    coir_fonts *fonts = need_fonts(graphics);
    if (fonts && !fonts->built_in.id) {
        coir_font_record record = {0};
        bool opened = coir_face_open(&record.face, "the default font", coir_default_font, coir_default_font_size, 0);
        fonts->built_in = add(fonts, &record, opened);
    }
    return fonts ? fonts->built_in : (coir_font){0};
}

coir_fonts *coir_font_owner(coir_font font)
{
    coir_pool *pool = coir_pool_require(font.id, COIR_OWNER_FONTS, "font");
    return pool ? COIR_CONTAINER(pool, coir_fonts, pool) : NULL;
}

static bool check_font(const coir_fonts *fonts, coir_font font)
{
    const coir_fonts *owner = coir_font_owner(font);
    return owner && (owner == fonts || coir_fail(COIR_ERROR_ARGUMENT, "the font belongs to another director"));
}

uint64_t coir_fonts_hash(const coir_graphics *graphics, coir_font font)
{
    const coir_fonts *fonts = coir_fonts_of(graphics);
    const coir_font_record *record = fonts ? coir_fonts_find(fonts, font.id ? font.id : fonts->built_in.id) : NULL;
    if (!record) {
        return font.id != 0;
    }
    uint64_t hash = record->hash;
    for (uint32_t i = 0; i < record->fallback_count; i++) {
        hash = coir_hash_add(hash, fonts->records[coir_handle_index(record->fallbacks[i].id)].hash);
    }
    return hash;
}

bool coir_fonts_add_fallback(coir_fonts *fonts, coir_font font, coir_font fallback)
{
    if (!check_font(fonts, fallback)) {
        return false;
    }
    coir_font_record *record = &fonts->records[coir_handle_index(font.id)];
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
    uint32_t index = coir_handle_index(font.id);
    coir_font_record_free(&fonts->records[index]);
    coir_pool_end(&fonts->pool, index);
    coir_pool_recycle(&fonts->pool, index);
    for (uint32_t i = 1; i < fonts->pool.end; i++) {
        forget_fallback(&fonts->records[i], font);
    }

    /* Its glyphs stay in the atlas, where nothing can ask for them, until their page is used again. */
    fonts->revision++;
    fonts->glyphs.epoch++;
    fonts->graphics->changed = true;
    return true;
}

bool coir_fonts_check_style(const coir_graphics *graphics, const coir_text_style *style, coir_font excused)
{
    return (!style->font.id || style->font.id == excused.id || check_font(coir_fonts_of(graphics), style->font)) &&
           (style->size == 0 || coir_check_range("the text's size", style->size, 1.0 / 1024, MAX_SIZE)) &&
           coir_check_range("the width to wrap at", style->width, 0, 1e9) &&
           coir_check_enum("alignment", (int)style->align, COIR_ALIGN_RIGHT) &&
           (style->line_spacing == 0 || coir_check_range("the line spacing", style->line_spacing, 1.0 / 64, 64)) &&
           coir_check_range("the outline's width", style->outline_width, 0, MAX_SIZE) &&
           coir_check_range("the shadow's x", style->shadow_offset.x, -MAX_SIZE, MAX_SIZE) &&
           coir_check_range("the shadow's y", style->shadow_offset.y, -MAX_SIZE, MAX_SIZE);
}

static void offer_faces(const coir_fonts *fonts, coir_font font, coir_text_request *request)
{
    const coir_font_record *record = &fonts->records[coir_handle_index(font.id)];
    request->faces[request->face_count++] = &record->face;
    for (uint32_t i = 0; i < record->fallback_count; i++) {
        request->faces[request->face_count++] = &fonts->records[coir_handle_index(record->fallbacks[i].id)].face;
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
    if (style->font.id != built_in.id && coir_pool_find(style->font.id, COIR_OWNER_FONTS)) {
        offer_faces(fonts, style->font, &request);
    }
    offer_faces(fonts, built_in, &request);
    request.size = style->size > 0 ? style->size : request.faces[0]->size;
    request.line_spacing = style->line_spacing > 0 ? style->line_spacing : 1;
    request.indents[0] = style->align == COIR_ALIGN_CENTER ? 0.5F : (float)(style->align == COIR_ALIGN_RIGHT);
    request.indents[1] = style->align == COIR_ALIGN_NATURAL ? 1 : request.indents[0];
    return coir_typeset(fonts->setter, &request);
}

coir_font coir_font_load(coir_director *director, const char *path)
{
    COIR_API_CALL;
    return coir_font_load_face(director, path, 0);
}

coir_font coir_font_load_face(coir_director *director, const char *path, int index)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_of(director);
    return (coir_font){context ? coir_lookup_result("font", path, coir_fonts_load(context->graphics, path, index).id) : 0};
}

coir_font coir_font_default(coir_director *director)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_of(director);
    return context ? coir_fonts_default(context->graphics) : (coir_font){0};
}

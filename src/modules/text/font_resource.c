/* Fonts as resources: outline fonts, and bitmap fonts with their pages. */
#include "base/hash.h"
#include "modules/text/label.h"

/* ---- Loading ---- */

static bool recognise(const uint8_t *bytes, size_t size)
{
    return coir_face_recognise(bytes, size) || coir_bmfont_recognise(bytes, size);
}

static bool read_font(coir_resource *resource, coir_asset *asset, const coir_files *files)
{
    coir_font_record *font = (coir_font_record *)resource;
    if (resource->argument) {
        font->hash = coir_hash_text(resource->variant, resource->name);
        return coir_face_open_strip(&font->face, asset, resource->argument);
    }
    int weight = (int)(resource->variant >> COIR_FONT_WEIGHT_SHIFT);
    int index = (int)resource->variant - (weight << COIR_FONT_WEIGHT_SHIFT);
    font->hash = coir_hash_text(COIR_HASH(0, (double)resource->variant), resource->name);
    if (coir_face_recognise(asset->file.bytes, asset->file.size)) {
        font->asset = *asset;
        *asset = (coir_asset){0};
        return coir_face_open(&font->face, font->asset.path, font->asset.file.bytes, font->asset.file.size, index, weight);
    }
    if (!coir_bmfont_recognise(asset->file.bytes, asset->file.size)) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: not a TrueType font, an OpenType font or a BMFont", asset->path);
    }
    if (weight > 0) {
        return coir_fail(COIR_ERROR_UNSUPPORTED, "%s: a bitmap font has no weight to choose", asset->path);
    }
    if (index > 0) {
        return coir_fail(COIR_ERROR_ARGUMENT, "%s: the file has no face %d", asset->path, index);
    }
    return coir_face_open_bitmap(&font->face, files, resource->name, asset);
}

static bool adopt_font(coir_resource *resource, coir_resource *older)
{
    coir_font_record *font = (coir_font_record *)resource;
    coir_fonts *fonts = coir_fonts_attach(resource->context);
    font->face.id = resource->id;
    if (!fonts || !older) {
        return fonts != NULL;
    }

    /* The glyph atlas finds glyphs by a face's id, which the new version keeps. */
    coir_glyphs_drop(&fonts->glyphs, fonts->graphics);
    fonts->revision++;
    coir_graphics_invalidate(fonts->graphics);

    const coir_font_record *old = (const coir_font_record *)older;
    memcpy(font->fallbacks, old->fallbacks, sizeof font->fallbacks);
    font->fallback_count = old->fallback_count;
    memcpy(font->family, old->family, sizeof font->family);
    return true;
}

static void lay_out_labels(coir_resource *resource)
{
    coir_labels_update_layouts(resource->context->stage);
}

static void free_font(coir_resource *resource)
{
    coir_font_record *font = (coir_font_record *)resource;
    coir_font_record *heavier = coir_fonts_find(font->heavier.id);
    if (heavier) {
        coir_cache_remove(&heavier->resource);
    }
    coir_face_close(&font->face);
    coir_asset_close(&font->asset);
}

/* ---- Describing ---- */

static bool describe_outline_font(const coir_asset *asset, coir_fact_fn *fact)
{
    coir_face_info facts;
    if (!coir_face_describe(asset->path, asset->file.bytes, asset->file.size, &facts)) {
        return false;
    }
    fact("kind", "font");
    fact("format", facts.format);
    fact("face", facts.family);
    fact("style", facts.style);
    coir_fact_count(fact, "faces", facts.faces);
    coir_fact_count(fact, "glyphs", facts.glyphs);
    coir_fact_count(fact, "units_per_em", facts.units_per_em);
    if (facts.weight > 0) {
        coir_fact_number(fact, "weight", facts.weight);
    }
    if (facts.color) {
        fact("color", facts.color);
    }
    return true;
}

static bool describe_bitmap_font(const coir_asset *asset, coir_fact_fn *fact)
{
    static const char *const forms[] = {
        [COIR_BMFONT_TEXT] = "bmfont-text",
        [COIR_BMFONT_XML] = "bmfont-xml",
        [COIR_BMFONT_BINARY] = "bmfont-binary",
    };
    coir_bmfont font;
    if (!coir_bmfont_parse(&font, asset->path, asset->file.bytes, asset->file.size)) {
        return false;
    }
    fact("kind", "font");
    fact("format", forms[font.form]);
    fact("face", font.face);
    coir_fact_number(fact, "size", font.size);
    coir_fact_number(fact, "line_height", font.line_height);
    coir_fact_number(fact, "base", font.base);
    coir_fact_count(fact, "glyphs", font.glyph_records);
    coir_fact_count(fact, "kernings", font.kerning_records);
    coir_fact_count(fact, "pages", font.page_count);
    for (uint32_t i = 0; i < font.page_count; i++) {
        coir_fact_item(fact, "page", i, font.pages[i]);
    }
    coir_bmfont_free(&font);
    return true;
}

static bool describe_font(const coir_asset *asset, const coir_files *files, coir_fact_fn *fact)
{
    (void)files;
    return coir_face_recognise(asset->file.bytes, asset->file.size) ? describe_outline_font(asset, fact)
                                                                    : describe_bitmap_font(asset, fact);
}

const coir_resource_type coir_font_type = {
    .noun = "font",
    .formats = "fonts: TrueType, OpenType and collections of them; BMFont as text, XML or binary",
    .size = sizeof(coir_font_record),
    .rank = COIR_RANK_SIGNATURE,
    .recognise = recognise,
    .read = read_font,
    .adopt = adopt_font,
    .reloaded = lay_out_labels,
    .free = free_font,
    .describe = describe_font,
};

#include "modules/text/rich.h"

#include "base/memory.h"
#include "modules/text/utf8.h"
#include "render/images.h"

static void close_builder(coir_module *module)
{
    coir_rich_builder *builder = (coir_rich_builder *)module;
    coir_free(builder->text);
    coir_free(builder->spans.items);
    coir_free(builder->spans.names);
    coir_free(builder->tags);
}

/* An image in a line may have another shape now. */
static void lay_out_again(coir_module *module)
{
    coir_fonts *fonts = coir_fonts_of(module->context->graphics);
    if (fonts) {
        fonts->revision++;
        coir_labels_update_layouts(module->context->stage);
    }
}

static const coir_module_type builder_module = {
    .size = sizeof(coir_rich_builder), .close = close_builder, .assets_reloaded = lay_out_again};

coir_rich_builder *coir_rich_begin(coir_context *context)
{
    coir_rich_builder *builder = (coir_rich_builder *)coir_module_attach(context, &builder_module);
    if (!builder || !COIR_TEXT_RESERVE(builder->text, builder->text_capacity, 1) ||
        !COIR_TEXT_RESERVE(builder->spans.names, builder->spans.names_capacity, 1)) {
        return NULL;
    }
    builder->text[0] = builder->spans.names[0] = '\0';
    builder->length = builder->spans.count = builder->tag_count = 0;
    builder->spans.names_size = 1;
    return builder;
}

bool coir_rich_add_name(coir_rich_builder *builder, const char *name, size_t length, uint32_t *place)
{
    coir_spans *spans = &builder->spans;
    *place = length > 0 ? spans->names_size : 0;
    if (length == 0) {
        return true;
    }
    if (spans->names_size + length > COIR_TEXT_MAX_BYTES) {
        return coir_fail(COIR_ERROR_LIMIT, "the links and tags have over 1 MiB in all");
    }
    if (!COIR_TEXT_RESERVE(spans->names, spans->names_capacity, spans->names_size + length + 1)) {
        return false;
    }
    memcpy(&spans->names[*place], name, length);
    spans->names[*place + length] = '\0';
    spans->names_size += (uint32_t)length + 1;
    return true;
}

/* NOLINTBEGIN(bugprone-suspicious-memory-comparison,cert-*): a span has no padding */

static bool continues_last_span(const coir_spans *spans, coir_kept_span span)
{
    span.start = spans->count > 0 ? spans->items[spans->count - 1].start : 0;
    return spans->count > 0 && !span.image.id && memcmp(&span, &spans->items[spans->count - 1], sizeof span) == 0;
}

bool coir_rich_matches(const coir_rich_builder *builder, const coir_label *label)
{
    const coir_spans *a = &builder->spans, *b = &label->spans;
    return a->count == b->count && strcmp(builder->text, label->text) == 0 &&
           (a->count == 0 || (a->names_size == b->names_size && memcmp(a->names, b->names, a->names_size) == 0 &&
                              memcmp(a->items, b->items, a->count * sizeof *a->items) == 0));
}

/* NOLINTEND(bugprone-suspicious-memory-comparison,cert-*) */

bool coir_rich_add(coir_rich_builder *builder, coir_kept_span span, const char *text, size_t length)
{
    static const char object[] = "\xEF\xBF\xBC"; /* U+FFFC */
    coir_spans *spans = &builder->spans;
    text = span.image.id ? object : text;
    length = span.image.id ? sizeof object - 1 : length;
    if (length == 0) {
        return true;
    }
    if (builder->length + length > COIR_TEXT_MAX_BYTES) {
        return coir_fail(COIR_ERROR_LIMIT, "the text is over the limit of 1 MiB");
    }
    if (!continues_last_span(spans, span)) {
        if (spans->count == COIR_TEXT_MAX_SPANS) {
            return coir_fail(COIR_ERROR_LIMIT, "the text has over %d spans", COIR_TEXT_MAX_SPANS);
        }
        if (!COIR_RESERVE(spans->items, spans->capacity, spans->count + 1)) {
            return false;
        }
        span.start = builder->length;
        spans->items[spans->count++] = span;
    }
    if (!COIR_TEXT_RESERVE(builder->text, builder->text_capacity, builder->length + length + 1)) {
        return false;
    }
    memcpy(&builder->text[builder->length], text, length);
    builder->length += (uint32_t)length;
    builder->text[builder->length] = '\0';
    return true;
}

bool coir_rich_finish(const coir_rich_builder *builder, coir_found label)
{
    coir_label *own = coir_label_of(label.stage, label.index);
    const coir_spans *spans = &builder->spans;
    if (coir_rich_matches(builder, own)) {
        return coir_label_refresh(label);
    }
    if (!COIR_RESERVE(own->spans.items, own->spans.capacity, spans->count + 1) ||
        !COIR_TEXT_RESERVE(own->spans.names, own->spans.names_capacity, spans->names_size) ||
        !coir_label_replace_text(label, builder->text, spans)) {
        return false;
    }
    own->spans.count = spans->count;
    own->spans.names_size = spans->names_size;
    memcpy(own->spans.names, spans->names, spans->names_size);
    for (uint32_t i = 0; i < spans->count; i++) {
        own->spans.items[i] = spans->items[i];
    }
    return true;
}

static bool add_span(coir_rich_builder *builder, const coir_text_span *span)
{
    coir_context *context = builder->module.context;
    if (span->text && span->image.id) {
        return coir_fail(COIR_ERROR_ARGUMENT, "a span has both a text and an image");
    }
    coir_kept_span kept = {.font = span->font,
                           .image = span->image,
                           .size = span->size,
                           .color = span->color,
                           .look = (uint16_t)((span->bold ? COIR_LOOK_BOLD : 0) | (span->italic ? COIR_LOOK_ITALIC : 0)),
                           .underline = span->underline};
    const char *text = span->text ? span->text : "";
    return (!span->font.id || coir_cache_check(context, span->font.id, &coir_font_type)) &&
           (!span->image.id || coir_images_check(context->graphics, span->image)) &&
           (span->size == 0 || coir_check_range("a span's size", span->size, 1.0 / 1024, COIR_TEXT_MAX_SIZE)) &&
           (!span->link || coir_rich_add_name(builder, span->link, strlen(span->link), &kept.link)) &&
           (!span->tag || coir_rich_add_name(builder, span->tag, strlen(span->tag), &kept.tag)) &&
           coir_rich_add(builder, kept, text, strlen(text));
}

bool coir_label_set_spans(coir_node label, const coir_text_span *spans, int count)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(label, &coir_label_type);
    if (!found.stage || !coir_check_range("the number of spans", count, 0, COIR_TEXT_MAX_SPANS) ||
        !coir_check_given("the array of spans", spans || count == 0)) {
        return false;
    }
    coir_rich_builder *builder = coir_rich_begin(found.stage->context);
    for (int i = 0; builder && i < count; i++) {
        if (!add_span(builder, &spans[i])) {
            return false;
        }
    }
    return builder && coir_rich_finish(builder, found);
}

coir_text_character coir_label_character(coir_found label, uint32_t index)
{
    const coir_label *own = coir_label_of(label.stage, label.index);
    uint32_t offset = own->layout.stops[index].offset;
    const coir_kept_span *span = own->spans.count > 0 ? coir_spans_at(&own->spans, offset) : NULL;
    const char *text = &own->text[offset];
    return (coir_text_character){coir_stage_handle(label.stage, label.index),
                                 (int)index,
                                 (int)offset,
                                 coir_utf8_take(&text),
                                 span ? &own->spans.names[span->tag] : "",
                                 span ? &own->spans.names[span->link] : ""};
}

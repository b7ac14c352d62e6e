/* Reads markup, in two passes. The first finds the tags, and pairs each with the one that closes it. The second makes spans of
 * the text between those that are good, and the rest are text too. Both take time in proportion to the length. */
#include "base/memory.h"
#include "modules/text/rich.h"
#include "render/image_resource.h"
#include "render/images.h"

#include <coir/atlas.h>

enum {
    MAX_DEPTH = 32, /* of the open tags of one kind */
    MAX_TAG_BYTES = 1024,
    QUOTED_BYTES = 48, /* of a tag, in the warning */
};

typedef enum tag_kind {
    TAG_BOLD,
    TAG_ITALIC,
    TAG_UNDERLINE,
    TAG_COLOR, /* from here on they have a value */
    TAG_SIZE,
    TAG_FONT,
    TAG_LINK,
    TAG_TAG,
    TAG_IMAGE,
    TAG_BRACKET, /* the second of "[[" */
} tag_kind;

static const char *const tag_names[TAG_BRACKET] = {"b", "i", "u", "color", "size", "font", "link", "tag", "img"};

typedef struct coir_markup_tag {
    uint32_t start, end; /* in bytes, with its brackets */
    tag_kind kind;
    bool closes;
    bool good;           /* it is complete, or has its partner */
    coir_kept_span span; /* with only the field that it sets */
} coir_markup_tag;

typedef struct markup_reader {
    coir_rich_builder *builder;
    const char *markup;
    uint32_t open[TAG_IMAGE][MAX_DEPTH], depths[TAG_IMAGE]; /* indices in the builder's tags, for each kind */

    /* The earliest fault. */
    const char *fault;
    uint32_t fault_start, fault_end, fault_count;
} markup_reader;

static void note_fault(markup_reader *reader, const coir_markup_tag *tag, const char *fault)
{
    if (reader->fault_count++ == 0 || tag->start < reader->fault_start) {
        reader->fault = fault;
        reader->fault_start = tag->start;
        reader->fault_end = tag->end;
    }
}

/* ---- Values ---- */

static int hex_digit(char c)
{
    char lower = (char)(c | 0x20);
    if (c >= '0' && c <= '9') {
        return c - '0';
    }
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

/* #rgb, #rgba, #rrggbb or #rrggbbaa. A colour that is all zero would mean the label's, so clear black becomes clear white. */
static bool read_color(const char *value, coir_color *color)
{
    size_t digits = strlen(value) - 1, each = digits > 4 ? 2 : 1;
    if (value[0] != '#' || (digits != 3 * each && digits != 4 * each)) {
        return false;
    }
    uint8_t parts[4] = {0, 0, 0, 255};
    for (size_t i = 0; i < digits / each; i++) {
        int high = hex_digit(value[1 + i * each]), low = hex_digit(value[(i + 1) * each]);
        if (high < 0 || low < 0) {
            return false;
        }
        parts[i] = (uint8_t)(high * 16 + low);
    }
    *color = parts[3] > 0 ? (coir_color){parts[0], parts[1], parts[2], parts[3]} : (coir_color){255, 255, 255, 0};
    return true;
}

/* Digits and perhaps a point, whatever the locale. */
static bool read_size(const char *value, float *size)
{
    double number = 0, divisor = 1;
    bool point = false;
    for (int i = 0; value[i] != '\0'; i++) {
        if (value[i] == '.' && !point) {
            point = true;
        } else if (value[i] >= '0' && value[i] <= '9' && i < 16) {
            number = number * 10 + (value[i] - '0');
            divisor *= point ? 10 : 1;
        } else {
            return false;
        }
    }
    *size = (float)(number / divisor);
    return *size >= 1 && *size <= COIR_TEXT_MAX_SIZE;
}

/* This tidies `path`. */
static const coir_resource *find_loaded(const coir_context *context, const coir_resource_type *type, char *path)
{
    coir_path_tidy(path);
    return coir_cache_look_up(context->cache, type, path, 0);
}

static coir_image find_image(coir_context *context, char *name)
{
    coir_director *director = (coir_director *)context;
    if (coir_image_exists(director, name)) {
        return coir_image_find(director, name);
    }
    const coir_resource *resource = find_loaded(context, &coir_image_type, name);
    return resource ? ((const coir_image_resource *)resource)->image : (coir_image){0};
}

/* Returns what is wrong with the value, or null. */
static const char *read_value(const markup_reader *reader, coir_markup_tag *tag, char *value)
{
    coir_context *context = reader->builder->module.context;
    if (tag->kind == TAG_COLOR) {
        return read_color(value, &tag->span.color) ? NULL : "needs a colour such as #ff8000";
    }
    if (tag->kind == TAG_SIZE) {
        return read_size(value, &tag->span.size) ? NULL : "needs a size from 1 to 4096";
    }
    if (tag->kind == TAG_FONT) {
        const coir_resource *font = find_loaded(context, &coir_font_type, value);
        tag->span.font.id = font ? font->id : 0;
        return font ? NULL : "names no font that is loaded";
    }
    if (tag->kind == TAG_IMAGE) {
        tag->span.image = find_image(context, value);
        return tag->span.image.id ? NULL : "names no sprite frame or image that is loaded";
    }
    return NULL;
}

/* ---- The first pass ---- */

/* Reads the tag at `start`, and sets its end. Returns what is wrong with it, or null. */
static const char *read_tag(const markup_reader *reader, coir_markup_tag *tag)
{
    const char *first = &reader->markup[tag->start + 1];
    size_t length = strcspn(first, "[]\n");
    tag->end = tag->start + 1 + (uint32_t)length + (first[length] == ']');
    if (first[length] != ']' || length >= MAX_TAG_BYTES) {
        return first[length] != ']' ? "has no closing bracket" : "is too long";
    }

    char inside[MAX_TAG_BYTES];
    memcpy(inside, first, length);
    inside[length] = '\0';
    tag->closes = inside[0] == '/';
    char *value = strchr(inside, '=');
    if (value) {
        *value++ = '\0';
    }
    while (tag->kind < TAG_BRACKET && strcmp(inside + tag->closes, tag_names[tag->kind]) != 0) {
        tag->kind++;
    }
    if (tag->kind == TAG_BRACKET || (tag->closes && tag->kind == TAG_IMAGE)) {
        return "is not a known tag";
    }
    if (tag->closes || tag->kind < TAG_COLOR) {
        return value ? "takes no value" : NULL;
    }
    return value && *value != '\0' ? read_value(reader, tag, value) : "needs a value";
}

/* A tag closes the latest open one of its kind, so those of different kinds may overlap. */
static const char *pair_tag(markup_reader *reader, coir_markup_tag *tag)
{
    uint32_t *depth = &reader->depths[tag->kind];
    if (*depth == (tag->closes ? 0 : MAX_DEPTH)) {
        return tag->closes ? "closes nothing" : "is nested over 32 deep";
    }
    if (tag->closes) {
        tag->good = reader->builder->tags[reader->open[tag->kind][--*depth]].good = true;
    } else {
        reader->open[tag->kind][(*depth)++] = reader->builder->tag_count;
    }
    return NULL;
}

static bool find_tags(markup_reader *reader)
{
    coir_rich_builder *builder = reader->builder;
    for (const char *at = strchr(reader->markup, '['); at;) {
        uint32_t start = (uint32_t)(at - reader->markup);
        coir_markup_tag tag = {.start = start};
        const char *fault = NULL;
        if (at[1] == '[') {
            tag = (coir_markup_tag){start + 1, start + 2, TAG_BRACKET, .good = true};
        } else if ((fault = read_tag(reader, &tag)) == NULL) {
            tag.good = tag.kind == TAG_IMAGE;
            fault = tag.good ? NULL : pair_tag(reader, &tag);
        }
        if (fault) {
            note_fault(reader, &tag, fault);
        } else if (COIR_RESERVE(builder->tags, builder->tag_capacity, builder->tag_count + 1)) {
            builder->tags[builder->tag_count++] = tag;
        } else {
            return false;
        }
        at = strchr(&reader->markup[tag.end], '[');
    }
    for (int kind = 0; kind < TAG_IMAGE; kind++) {
        while (reader->depths[kind] > 0) {
            note_fault(reader, &builder->tags[reader->open[kind][--reader->depths[kind]]], "is not closed");
        }
    }
    return true;
}

/* ---- The second pass ---- */

static const coir_kept_span *innermost(const markup_reader *reader, tag_kind kind)
{
    static const coir_kept_span none;
    uint32_t depth = reader->depths[kind];
    return depth > 0 ? &reader->builder->tags[reader->open[kind][depth - 1]].span : &none;
}

static coir_kept_span current_span(const markup_reader *reader)
{
    return (coir_kept_span){.font = innermost(reader, TAG_FONT)->font,
                            .link = innermost(reader, TAG_LINK)->link,
                            .tag = innermost(reader, TAG_TAG)->tag,
                            .size = innermost(reader, TAG_SIZE)->size,
                            .color = innermost(reader, TAG_COLOR)->color,
                            .look = (uint16_t)((reader->depths[TAG_BOLD] ? COIR_LOOK_BOLD : 0) |
                                               (reader->depths[TAG_ITALIC] ? COIR_LOOK_ITALIC : 0)),
                            .underline = reader->depths[TAG_UNDERLINE] > 0};
}

static bool apply_tag(markup_reader *reader, uint32_t index)
{
    coir_markup_tag *tag = &reader->builder->tags[index];
    if (tag->kind == TAG_BRACKET) {
        return true;
    }
    if (tag->kind == TAG_IMAGE) {
        coir_kept_span span = current_span(reader);
        span.image = tag->span.image;
        return coir_rich_add(reader->builder, span, NULL, 0);
    }
    if (tag->closes) {
        reader->depths[tag->kind]--;
        return true;
    }
    reader->open[tag->kind][reader->depths[tag->kind]++] = index;
    if (tag->kind != TAG_LINK && tag->kind != TAG_TAG) {
        return true;
    }
    size_t value = tag->start + strlen(tag_names[tag->kind]) + 2;
    return coir_rich_add_name(reader->builder, &reader->markup[value], tag->end - 1 - value,
                              tag->kind == TAG_LINK ? &tag->span.link : &tag->span.tag);
}

static bool make_spans(markup_reader *reader)
{
    coir_rich_builder *builder = reader->builder;
    uint32_t done = 0;
    for (uint32_t i = 0; i < builder->tag_count; i++) {
        const coir_markup_tag *tag = &builder->tags[i];
        if (!tag->good) {
            continue;
        }
        if (!coir_rich_add(builder, current_span(reader), &reader->markup[done], tag->start - done) ||
            !apply_tag(reader, i)) {
            return false;
        }
        done = tag->end;
    }
    return coir_rich_add(builder, current_span(reader), &reader->markup[done], strlen(&reader->markup[done]));
}

/* ---- Public calls ---- */

/* The longest start of `text` that has at most `length` bytes, and no part of a character. */
static size_t whole_characters(const char *text, size_t length)
{
    for (int i = 0; i < 3 && length > 0 && ((uint8_t)text[length] & 0xC0) == 0x80; i++) {
        length--;
    }
    return length;
}

bool coir_label_set_markup(coir_node label, const char *markup)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(label, &coir_label_type);
    if (!found.stage || !coir_check_given("the markup", markup)) {
        return false;
    }
    if (strlen(markup) > COIR_TEXT_MAX_BYTES) {
        return coir_fail(COIR_ERROR_LIMIT, "the markup has %zu bytes, over the limit of 1 MiB", strlen(markup));
    }
    markup_reader reader = {.builder = coir_rich_begin(found.stage->context), .markup = markup};
    if (!reader.builder || !find_tags(&reader) || !make_spans(&reader)) {
        return false;
    }

    /* The markup may be the label's own text, which is about to be replaced. */
    char quote[QUOTED_BYTES + 1] = "";
    const char *faulty = &markup[reader.fault_start];
    size_t length = reader.fault_end - reader.fault_start;
    memcpy(quote, faulty, length <= QUOTED_BYTES ? length : whole_characters(faulty, QUOTED_BYTES));

    bool is_new = !coir_rich_matches(reader.builder, coir_label_of(found.stage, found.index));
    if (!coir_rich_finish(reader.builder, found)) {
        return false;
    }
    if (is_new && reader.fault) {
        coir_warn("byte %u of a label's markup: \"%s\" %s, and shows as text%s", (unsigned)reader.fault_start, quote,
                  reader.fault, reader.fault_count > 1 ? ", as do later faulty tags" : "");
    }
    return true;
}

bool coir_markup_escape(char *buffer, size_t size, const char *text)
{
    COIR_API_CALL;
    if (!coir_check_given("the buffer", buffer) || !coir_check_given("the text", text)) {
        return false;
    }
    size_t length = 0;
    for (; *text != '\0' && length + 1 + (*text == '[') < size; text++) {
        buffer[length++] = *text;
        if (*text == '[') {
            buffer[length++] = '[';
        }
    }
    if (size > 0) {
        buffer[length] = *text;
        buffer[whole_characters(buffer, length)] = '\0';
    }
    return (size > 0 && *text == '\0') || coir_fail(COIR_ERROR_LIMIT, "the escaped text does not fit in %zu bytes", size);
}

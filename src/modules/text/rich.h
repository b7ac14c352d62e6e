/* Puts a rich text together, from a game's spans or from markup, and gives it to a label. */
#pragma once

#include "modules/text/label.h"

/* Its memory is the director's, and is reused. No game code may run while one is in use. */
typedef struct coir_rich_builder {
    coir_module module;
    char *text;
    uint32_t length, text_capacity;
    coir_spans spans;

    /* For markup.c. */
    struct coir_markup_tag *tags;
    uint32_t tag_count, tag_capacity;
} coir_rich_builder;

/* An empty one. Null if out of memory. */
coir_rich_builder *coir_rich_begin(coir_context *context);

/* Gives the place in the spans' names of a copy of `name`. That is zero for an empty one. */
bool coir_rich_add_name(coir_rich_builder *builder, const char *name, size_t length, uint32_t *place);

/* Appends text, or the span's image. This sets its `start`. */
bool coir_rich_add(coir_rich_builder *builder, coir_kept_span span, const char *text, size_t length);

/* Whether the label has this text and these spans already. */
bool coir_rich_matches(const coir_rich_builder *builder, const coir_label *label);

bool coir_rich_finish(const coir_rich_builder *builder, coir_found label);

/* `index` is below the label's length. */
coir_text_character coir_label_character(coir_found label, uint32_t index);

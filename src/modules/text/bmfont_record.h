/* The text and XML forms are two spellings of the same records: a tag, and values by key. */
#pragma once

#include "modules/text/bmfont_builder.h"

/* No tool writes half as many. */
enum {
    COIR_BMFONT_MAX_FIELDS = 64
};

typedef struct coir_bmfont_record {
    coir_bmfont_builder *builder;
    coir_bmfont_text tag;
    struct {
        coir_bmfont_text key, value;
    } fields[COIR_BMFONT_MAX_FIELDS];
    int field_count;
} coir_bmfont_record;

bool coir_bmfont_is_tag(coir_bmfont_text tag);

bool coir_bmfont_add_field(coir_bmfont_record *record, coir_bmfont_text key, coir_bmfont_text value);

/* Puts a record into its builder. Tags and keys that tools have added to the format are passed over. */
bool coir_bmfont_add_record(const coir_bmfont_record *record);

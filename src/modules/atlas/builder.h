/* An atlas file as it is being read. Whatever the format, its values are checked here, once. */
#pragma once

#include "io/plist.h"
#include "modules/atlas/file.h"

typedef struct coir_atlas_builder {
    coir_atlas_file *file;
    const char *name;
    uint32_t line; /* of what is being added, for messages */
} coir_atlas_builder;

COIR_PRINTF(3, 4) void coir_atlas_report(const coir_atlas_builder *builder, coir_error code, const char *format, ...);
#define coir_atlas_fail(...) coir_false_after((coir_atlas_report(__VA_ARGS__), 0))

/* A number that is about to be a float in a frame or a corner. One far out of range is refused later. */
static inline float coir_atlas_length(double value)
{
    return (float)(value > 1e30 ? 1e30 : value < -1e30 ? -1e30 : value);
}

bool coir_atlas_store(coir_atlas_builder *builder, const char *text, uint32_t *string);

/* `written` may be empty. */
bool coir_atlas_set_sheet(coir_atlas_builder *builder, const char *written);

/* A frame with no size takes that of what was kept. The next two add to the latest frame. */
bool coir_atlas_add_frame(coir_atlas_builder *builder, const char *name, coir_atlas_frame frame);
bool coir_atlas_add_alias(coir_atlas_builder *builder, const char *alias);

/* Numbers from a polygon's three lists: pairs for the first two, and threes of indices for the last. */
typedef struct coir_atlas_numbers {
    float *items;
    uint32_t count, capacity;
} coir_atlas_numbers;

typedef struct coir_atlas_polygon {
    coir_atlas_numbers in_frame, on_sheet, triangles;
} coir_atlas_polygon;

bool coir_atlas_add_number(coir_atlas_builder *builder, coir_atlas_numbers *numbers, double value);

/* Frees the lists, and adds their triangles unless reading them has already failed. */
bool coir_atlas_add_polygon(coir_atlas_builder *builder, coir_atlas_polygon *polygon, bool read);

/* A keyframe joins the latest sequence, and adds one to its length. */
bool coir_atlas_add_sequence(coir_atlas_builder *builder, const char *name);
bool coir_atlas_add_keyframe(coir_atlas_builder *builder, coir_atlas_keyframe keyframe);

static inline coir_atlas_sequence *coir_atlas_latest_sequence(const coir_atlas_builder *builder)
{
    return &builder->file->sequences[builder->file->sequence_count - 1];
}

/* Appends a line to an event. It refuses one that grows too long. */
bool coir_atlas_add_event(coir_atlas_builder *builder, uint32_t *event, const char *key, const char *value);

bool coir_atlas_add_source(coir_atlas_builder *builder, const char *path);

/* The formats. */
bool coir_atlas_read_plist(coir_atlas_builder *builder, const coir_plist *plist);
bool coir_atlas_read_animations(coir_atlas_builder *builder, const coir_plist *plist);
bool coir_atlas_read_json(coir_atlas_builder *builder, const uint8_t *bytes, size_t size);

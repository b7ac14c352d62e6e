/* What the two readers of a JSON atlas share. */
#pragma once

#include "io/json.h"
#include "modules/atlas/builder.h"

static inline void coir_atlas_come_to(coir_atlas_builder *builder, const coir_json *value)
{
    builder->line = value->line;
}

static inline const coir_json *coir_atlas_first(const coir_json *container)
{
    return container ? container->child : NULL;
}

/* Comes to an item of a list, and refuses it unless it is an object. */
bool coir_atlas_enter(coir_atlas_builder *builder, const coir_json *item, const char *noun);

/* Reads the member `key`, an object whose members are each named by one of the `letters`, such as "xywh".
 * If it is absent, `values` stay as they are. */
bool coir_atlas_read_lengths(coir_atlas_builder *builder, const coir_json *object, const char *key, const char *letters,
                             float *values);

/* Beside the file's frames, or empty if it is not Aseprite's. */
typedef struct coir_atlas_durations {
    int *milliseconds;
    uint32_t count, capacity;
    bool wanted; /* the file has tags, or its first frame has a duration */
} coir_atlas_durations;

/* For the frame that has just been added. */
bool coir_atlas_read_duration(coir_atlas_builder *builder, const coir_json *frame, coir_atlas_durations *durations);

/* Adds what only Aseprite writes to frames that have been read. `list` has its tags, or is null. */
bool coir_atlas_read_aseprite(coir_atlas_builder *builder, const coir_atlas_durations *durations, const coir_json *list,
                              const coir_json *meta);

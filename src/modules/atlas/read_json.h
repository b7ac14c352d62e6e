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

/* Adds what only Aseprite writes, if it is there, to frames that have been read. */
bool coir_atlas_read_aseprite(coir_atlas_builder *builder, const coir_json *frames, const coir_json *meta);

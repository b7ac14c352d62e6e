/* All the resource types, for code that is not told what a file is: background loading and the `coir` command.
 *
 * A program that uses anything here links every module's parser. So the director and hot reload must not use it. */
#pragma once

#include "resource/resource.h"

/* Each list ends with null, and may be in any order. The first is in director/, and the build generates the second. */
extern const coir_resource_type *const coir_core_resource_types[];
extern const coir_resource_type *const coir_module_resource_types[];

/* Steps through the types in ascending rank, from null to null. `more` is null, or a list of the caller's own. */
const coir_resource_type *coir_resource_type_after(const coir_resource_type *previous,
                                                   const coir_resource_type *const *more);

/* The first type that recognises the file. If there is none, it reports why: `otherwise`, unless it can tell more. */
const coir_resource_type *coir_resource_type_of(const coir_asset *asset, const coir_resource_type *const *more,
                                                const char *otherwise);

static inline bool coir_has_magic(const uint8_t *bytes, size_t size, const char *magic)
{
    return size >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

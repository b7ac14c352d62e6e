#include "resource/types.h"

const coir_resource_type *coir_resource_type_after(const coir_resource_type *previous,
                                                   const coir_resource_type *const *more)
{
    const coir_resource_type *const *const lists[] = {coir_core_resource_types, coir_module_resource_types, more};
    const coir_resource_type *next = NULL;
    bool past_previous = false; /* types of equal rank come in the order of the lists */
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        for (const coir_resource_type *const *entry = lists[i]; entry && *entry; entry++) {
            const coir_resource_type *type = *entry;
            bool later = !previous || type->rank > previous->rank || (type->rank == previous->rank && past_previous);
            if (later && (!next || type->rank < next->rank)) {
                next = type;
            }
            past_previous |= type == previous;
        }
    }
    return next;
}

static const char *why_unknown(const uint8_t *bytes, size_t size, const char *otherwise)
{
    if (size == 0) {
        return "the file is empty";
    }
    if (coir_has_magic(bytes, size, "\xff\xfe") || coir_has_magic(bytes, size, "\xfe\xff")) {
        return "byte 0: the file is UTF-16 text; save it as UTF-8";
    }
    if (coir_has_magic(bytes, size, "version https://git-lfs")) {
        return "line 1: the file is a Git LFS pointer; `git lfs pull` fetches the asset";
    }
    return otherwise;
}

const coir_resource_type *coir_resource_type_of(const coir_asset *asset, const coir_resource_type *const *more,
                                                const char *otherwise)
{
    const coir_resource_type *type = coir_resource_type_after(NULL, more);
    while (type && !type->recognise(asset->file.bytes, asset->file.size)) {
        type = coir_resource_type_after(type, more);
    }
    if (!type) {
        coir_fail(COIR_ERROR_FORMAT, "%s: %s", asset->path, why_unknown(asset->file.bytes, asset->file.size, otherwise));
    }
    return type;
}

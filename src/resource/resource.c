#include "resource/resource.h"

#include "resource/cache.h"

static bool set_name(coir_resource *resource, const char *path)
{
    resource->name = coir_string_copy(path);
    if (!resource->name) {
        return false;
    }
    coir_path_tidy(resource->name);
    if (strcmp(resource->name, path) == 0) {
        return true;
    }
    resource->spelling = coir_string_copy(path);
    return resource->spelling != NULL;
}

coir_resource *coir_resource_create(const coir_resource_type *type, const char *path, uint64_t variant)
{
    coir_resource *resource = coir_alloc(type->size);
    if (!resource) {
        return NULL;
    }
    *resource = (coir_resource){.type = type, .variant = variant, .scale = 1};
    if (path && !set_name(resource, path)) {
        coir_resource_free(resource);
        return NULL;
    }
    return resource;
}

bool coir_resource_read_asset(coir_resource *resource, coir_asset *asset, const coir_files *files)
{
    resource->scale = asset->scale;
    resource->weight = asset->file.size;
    coir_files tracked = *files;
    tracked.sources = &resource->sources;
    return coir_string_list_add(&resource->sources, asset->path) && resource->type->read(resource, asset, &tracked);
}

bool coir_resource_read(coir_resource *resource, const coir_files *files)
{
    if (!resource->name || coir_resource_path(resource)) {
        return true;
    }
    coir_asset asset;
    if (!coir_asset_find(files, resource->name, &asset)) {
        return false;
    }
    bool read = coir_resource_read_asset(resource, &asset, files);
    coir_asset_close(&asset);
    return read;
}

coir_resource *coir_resource_need(coir_resource *user, const coir_resource_type *type, const char *name, uint64_t variant)
{
    bool room = COIR_RESERVE(user->dependencies, user->dependency_capacity, user->dependency_count + 1);
    coir_resource *needed = room ? coir_resource_create(type, name, variant) : NULL;
    if (needed) {
        user->dependencies[user->dependency_count++] = (coir_dependency){.pending = needed};
    }
    return needed;
}

/* NOLINTNEXTLINE(misc-no-recursion): no type depends on itself, so the depth is that of the types */
void coir_resource_free(coir_resource *resource)
{
    if (!resource) {
        return;
    }
    resource->type->free(resource);
    for (uint32_t i = 0; i < resource->dependency_count; i++) {
        coir_resource_free(resource->dependencies[i].pending);
        coir_cache_release(resource->dependencies[i].id);
    }
    coir_free(resource->dependencies);
    coir_string_list_free(&resource->sources);
    coir_free(resource->reload_error);
    coir_free(resource->argument);
    coir_free(resource->spelling);
    coir_free(resource->name);
    coir_free(resource);
}

#include "resource/cache.h"

#include "base/check.h"
#include "base/lookup.h"
#include "base/memory.h"
#include "render/images.h"

#include <string.h>

/* ---- Resources ---- */

static bool append(coir_resource *resource, coir_image_source *picture)
{
    if (!COIR_RESERVE(resource->pictures, resource->picture_capacity, resource->image_count + 1)) {
        coir_image_source_free(picture);
        return false;
    }
    resource->pictures[resource->image_count++] = *picture;
    return true;
}

bool coir_resource_need(coir_resource *resource, const char *name, coir_alpha alpha)
{
    alpha.key = alpha.key.a != 0 ? alpha.key : (coir_color){0};
    coir_image_source picture = {.name = coir_string_copy(name), .alpha = alpha};
    return picture.name && append(resource, &picture);
}

bool coir_resource_embed(coir_resource *resource, coir_bitmap bitmap, float scale)
{
    return append(resource, &(coir_image_source){.scale = scale, .bitmap = bitmap});
}

static void free_pictures(coir_resource *resource)
{
    for (uint32_t i = 0; resource->pictures && i < resource->image_count; i++) {
        coir_image_source_free(&resource->pictures[i]);
    }
    coir_free(resource->pictures);
    resource->pictures = NULL;
}

void coir_resource_free(coir_resource *resource)
{
    if (!resource) {
        return;
    }
    resource->type->free(resource);
    for (uint32_t i = 0; resource->images && i < resource->image_count; i++) {
        coir_images_let_go(resource->graphics, resource->images[i]);
    }
    free_pictures(resource);
    coir_free(resource->images);
    coir_string_list_free(&resource->sources);
    coir_free(resource->complaint);
    coir_free(resource->name);
    coir_free(resource);
}

coir_resource *coir_resource_read(const coir_resource_type *type, const char *name, const coir_asset *asset,
                                  const coir_files *files)
{
    coir_resource *resource = coir_alloc(type->size);
    if (!resource) {
        return NULL;
    }
    resource->type = type;
    resource->name = coir_string_copy(name);
    coir_files listed = *files;
    listed.sources = &resource->sources;
    if (!resource->name || !coir_string_list_add(&resource->sources, asset->path) ||
        !type->read(resource, asset, &listed)) {
        coir_resource_free(resource);
        return NULL;
    }
    return resource;
}

static bool make_images(coir_resource *resource)
{
    resource->images = coir_alloc(resource->image_count * sizeof *resource->images);
    if (!resource->images) {
        return false;
    }
    for (uint32_t i = 0; i < resource->image_count; i++) {
        resource->images[i] = coir_images_share(resource->graphics, &resource->pictures[i]);
        if (!resource->images[i].id) {
            return coir_fail(coir_error_code(), "%s: %s", resource->name, coir_error_cause());
        }
    }
    free_pictures(resource);
    return true;
}

/* ---- The resource cache ---- */

static uint32_t take_index(coir_graphics *graphics)
{
    coir_pool *pool = &graphics->resource_pool;
    bool room = (pool->generations || coir_pool_open(pool, COIR_OWNER_RESOURCES)) &&
                COIR_RESERVE(graphics->resources, graphics->resource_capacity, coir_pool_span(pool));
    uint32_t index = room ? coir_pool_take(pool, "documents") : 0;
    if (index) {
        graphics->resources[index] = NULL;
    }
    return index;
}

static void vacate(coir_graphics *graphics, uint32_t index)
{
    coir_resource *resource = graphics->resources[index];
    graphics->resources[index] = NULL;
    coir_pool_end(&graphics->resource_pool, index);
    coir_pool_recycle(&graphics->resource_pool, index);
    coir_resource_free(resource);
    graphics->changed = true;
}

coir_resource *coir_cache_cached(const coir_graphics *graphics, const coir_resource_type *type, const char *name)
{
    for (uint32_t i = 1; i < graphics->resource_pool.end; i++) {
        coir_resource *resource = graphics->resources[i];
        if (resource && resource->type == type && strcmp(resource->name, name) == 0) {
            return resource;
        }
    }
    return NULL;
}

uint64_t coir_cache_put(coir_graphics *graphics, coir_resource *resource)
{
    coir_resource *older = coir_cache_cached(graphics, resource->type, resource->name);
    uint32_t index = older ? coir_handle_index(older->id) : take_index(graphics);
    resource->graphics = graphics;
    resource->id = coir_pool_handle(&graphics->resource_pool, index);
    resource->revision = older ? older->revision + 1 : 1;
    if (!index || !make_images(resource) || (resource->type->adopt && !resource->type->adopt(resource, older))) {
        coir_resource_free(resource);
        if (index && !older) {
            vacate(graphics, index);
        }
        return 0;
    }

    /* The older goes last, so that an image which both name keeps its handle. */
    graphics->resources[index] = resource;
    coir_resource_free(older);
    graphics->changed = true;
    return resource->id;
}

static uint64_t read_and_put(coir_graphics *graphics, const coir_resource_type *type, const char *name)
{
    coir_resource *resource = NULL;
    coir_asset asset;
    coir_tracer_begin(graphics->files->tracer, "load", name);
    if (coir_asset_find(graphics->files, name, &asset)) {
        resource = coir_resource_read(type, name, &asset, graphics->files);
        coir_asset_close(&asset);
    }
    uint64_t id = resource ? coir_cache_put(graphics, resource) : 0;
    coir_tracer_end(graphics->files->tracer);
    return id;
}

uint64_t coir_cache_load(coir_graphics *graphics, const coir_resource_type *type, const char *name)
{
    char tidy[COIR_PATH_SIZE];
    if (!coir_path_copy(tidy, name)) {
        return 0;
    }
    const coir_resource *resource = coir_cache_cached(graphics, type, tidy);
    return coir_lookup_result(type->noun, name, resource ? resource->id : read_and_put(graphics, type, tidy));
}

coir_resource *coir_cache_find(uint64_t id, const coir_resource_type *type)
{
    coir_pool *pool = coir_pool_find(id, COIR_OWNER_RESOURCES);
    coir_resource *resource =
        pool ? COIR_CONTAINER(pool, coir_graphics, resource_pool)->resources[coir_handle_index(id)] : NULL;
    return resource && resource->type == type ? resource : NULL;
}

coir_resource *coir_cache_require(uint64_t id, const coir_resource_type *type)
{
    coir_resource *resource = coir_cache_find(id, type);
    if (!resource) {
        coir_handle_refuse(id, type->noun);
    }
    return resource;
}

coir_resource *coir_cache_check(const coir_graphics *graphics, uint64_t id, const coir_resource_type *type)
{
    coir_resource *resource = coir_cache_require(id, type);
    if (resource && resource->graphics != graphics) {
        coir_fail(COIR_ERROR_ARGUMENT, "the %s belongs to another director", type->noun);
        return NULL;
    }
    return resource;
}

bool coir_cache_unload(uint64_t id, const coir_resource_type *type)
{
    coir_resource *resource = coir_cache_require(id, type);
    if (resource) {
        vacate(resource->graphics, coir_handle_index(id));
    }
    return resource != NULL;
}

void coir_cache_close(coir_graphics *graphics)
{
    for (uint32_t i = 1; i < graphics->resource_pool.end; i++) {
        if (graphics->resources[i]) {
            vacate(graphics, i);
        }
    }
    coir_pool_close(&graphics->resource_pool);
    coir_free(graphics->resources);
}

/* ---- Hot reload ---- */

void coir_cache_outdate_file(coir_graphics *graphics, const char *path)
{
    for (uint32_t i = 1; i < graphics->resource_pool.end; i++) {
        coir_resource *resource = graphics->resources[i];
        if (resource && coir_string_list_has(&resource->sources, path)) {
            resource->outdated = true;
            coir_free(resource->complaint);
            resource->complaint = NULL;
        }
    }
}

void coir_cache_outdate_image(coir_graphics *graphics, coir_image image)
{
    for (uint32_t i = 1; i < graphics->resource_pool.end; i++) {
        coir_resource *resource = graphics->resources[i];
        for (uint32_t k = 0; resource && k < resource->image_count; k++) {
            resource->outdated |= resource->images[k].id == image.id;
        }
    }
}

/* Any file may be the one that a broken edit lacked, so it is tried often, but each fault is told once. */
static void reload(coir_graphics *graphics, coir_resource *resource)
{
    coir_log_divert(resource->complaint ? coir_log_ignore : NULL, NULL);
    bool replaced = read_and_put(graphics, resource->type, resource->name) != 0;
    coir_log_divert(NULL, NULL);
    if (replaced) {
        return;
    }
    if (resource->complaint && strcmp(resource->complaint, coir_error_cause()) != 0) {
        coir_fail(coir_error_code(), "%s", coir_error_cause());
    }
    coir_free(resource->complaint);
    resource->complaint = coir_string_copy(coir_error_cause());
}

void coir_cache_reload(coir_graphics *graphics)
{
    for (uint32_t i = 1; i < graphics->resource_pool.end; i++) {
        coir_resource *resource = graphics->resources[i];
        if (resource && resource->outdated) {
            reload(graphics, resource);
        }
    }
}

#include "resource/cache.h"

#include "base/hash.h"
#include "base/lookup.h"

#include <stdio.h>

/* ---- The hash table ---- */

static coir_resource **bucket_of(const coir_cache *cache, const char *name, uint64_t variant)
{
    return &cache->buckets[coir_hash_add(coir_text_hash(name, strlen(name)), variant) & (cache->bucket_count - 1)];
}

coir_resource *coir_cache_look_up(const coir_cache *cache, const coir_resource_type *type, const char *name,
                                  uint64_t variant)
{
    coir_resource *resource = name && cache->buckets ? *bucket_of(cache, name, variant) : NULL;
    while (resource && !coir_resource_has_key(resource, type, name, variant)) {
        resource = resource->next_in_bucket;
    }
    return resource;
}

static void add_to_bucket(const coir_cache *cache, coir_resource *resource)
{
    coir_resource **bucket = bucket_of(cache, resource->name, resource->variant);
    resource->next_in_bucket = *bucket;
    *bucket = resource;
}

static bool reserve_bucket(coir_cache *cache)
{
    if (cache->indexed_count < cache->bucket_count) {
        return true;
    }
    uint32_t count = cache->bucket_count > 0 ? 2 * cache->bucket_count : 64;
    coir_resource **buckets = (coir_resource **)coir_alloc(count * sizeof *buckets);
    if (!buckets) {
        return false;
    }
    coir_free((void *)cache->buckets);
    cache->buckets = buckets;
    cache->bucket_count = count;
    for (coir_resource *resource = cache->first; resource; resource = resource->next) {
        if (resource->indexed) {
            add_to_bucket(cache, resource);
        }
    }
    return true;
}

static void index_by_key(coir_cache *cache, coir_resource *resource)
{
    add_to_bucket(cache, resource);
    resource->indexed = true;
    cache->indexed_count++;
}

void coir_cache_unindex(coir_resource *resource)
{
    if (!resource->indexed) {
        return;
    }
    coir_cache *cache = resource->context->cache;
    coir_resource **link = bucket_of(cache, resource->name, resource->variant);
    while (*link != resource) {
        link = &(*link)->next_in_bucket;
    }
    *link = resource->next_in_bucket;
    resource->indexed = false;
    cache->indexed_count--;
}

/* ---- Slots ---- */

/* Zero on failure. The slot stays empty until `link_in`. */
static uint64_t take_slot(coir_cache *cache)
{
    coir_pool *pool = &cache->pool;
    bool room = (pool->generations || coir_pool_open(pool, COIR_OWNER_RESOURCES)) &&
                COIR_RESERVE(cache->slots, cache->slot_capacity, coir_pool_span(pool));
    uint32_t index = room ? coir_pool_take(pool, "resources") : 0;
    if (index) {
        cache->slots[index] = NULL;
    }
    return coir_pool_handle(pool, index);
}

static void free_slot(coir_cache *cache, uint64_t id)
{
    coir_pool_end(&cache->pool, coir_handle_index(id));
    coir_pool_recycle(&cache->pool, coir_handle_index(id));
}

static void link_in(coir_cache *cache, coir_resource *resource, coir_resource *previous, coir_resource *next)
{
    cache->slots[coir_handle_index(resource->id)] = resource;
    resource->previous = previous;
    resource->next = next;
    *(previous ? &previous->next : &cache->first) = resource;
    *(next ? &next->previous : &cache->last) = resource;
}

/* ---- Unloading ---- */

void coir_cache_detach(coir_resource *resource)
{
    coir_cache *cache = resource->context->cache;
    coir_cache_unindex(resource);
    *(resource->previous ? &resource->previous->next : &cache->first) = resource->next;
    *(resource->next ? &resource->next->previous : &cache->last) = resource->previous;
    free_slot(cache, resource->id);
}

void coir_cache_remove(coir_resource *resource)
{
    coir_cache_detach(resource);
    coir_resource_free(resource);
}

void coir_cache_release(uint64_t id)
{
    coir_resource *resource = id ? coir_cache_find_any(id) : NULL;
    if (resource && --resource->users == 0 && !resource->kept) {
        coir_cache_remove(resource);
    }
}

bool coir_cache_unload(uint64_t id, const coir_resource_type *type)
{
    coir_resource *resource = coir_cache_require(id, type);
    if (resource) {
        coir_cache_remove(resource);
    }
    return resource != NULL;
}

void coir_cache_close(coir_cache *cache)
{
    while (cache->last) {
        coir_cache_remove(cache->last);
    }
    coir_pool_close(&cache->pool);
    coir_free((void *)cache->slots);
    coir_free((void *)cache->buckets);
}

/* ---- Loading ---- */

/* NOLINTBEGIN(misc-no-recursion): no type depends on itself, so the depth is that of the types */
static coir_resource *find_or_load(coir_context *context, coir_resource *resource);

static bool load_dependencies(coir_resource *resource)
{
    for (uint32_t i = 0; i < resource->dependency_count; i++) {
        coir_resource *loaded = find_or_load(resource->context, resource->dependencies[i].pending);
        resource->dependencies[i] = (coir_dependency){.id = loaded ? loaded->id : 0};
        if (!loaded) {
            return coir_fail(coir_error_code(), "%s: %s", resource->name, coir_error_cause());
        }
        loaded->users++;
    }
    return true;
}

static bool adopt(coir_context *context, coir_resource *resource, uint64_t id, coir_resource *older)
{
    resource->context = context;
    resource->id = id;
    resource->revision = older ? older->revision + 1 : 1;
    return load_dependencies(resource) && (!resource->type->adopt || resource->type->adopt(resource, older));
}

/* For a resource that has been read, and whose key is new. On failure the caller still owns it. */
static bool insert(coir_context *context, coir_resource *resource)
{
    coir_cache *cache = context->cache;
    uint64_t id = reserve_bucket(cache) ? take_slot(cache) : 0;
    if (!id) {
        return false;
    }
    if (!adopt(context, resource, id, NULL)) {
        free_slot(cache, id);
        return false;
    }
    link_in(cache, resource, cache->last, NULL);
    if (resource->name) {
        index_by_key(cache, resource);
    }
    return true;
}

/* Takes the resource, which is read only if the cache has none with its key. */
static coir_resource *find_or_load(coir_context *context, coir_resource *resource)
{
    coir_resource *cached = coir_cache_look_up(context->cache, resource->type, resource->name, resource->variant);
    if (cached) {
        coir_resource_free(resource);
        return cached;
    }

    char unnamed[64];
    (void)snprintf(unnamed, sizeof unnamed, "an embedded %s", resource->type->noun);
    coir_tracer_begin(context->files->tracer, "load", resource->name ? resource->name : unnamed);
    bool loaded = coir_resource_read(resource, context->files) && insert(context, resource);
    coir_tracer_end(context->files->tracer);
    if (!loaded) {
        coir_resource_free(resource);
        return NULL;
    }
    return resource;
}
/* NOLINTEND(misc-no-recursion) */

coir_resource *coir_cache_keep(coir_context *context, coir_resource *resource)
{
    coir_resource *loaded = find_or_load(context, resource);
    if (loaded) {
        loaded->kept = true;
    }
    return loaded;
}

coir_resource *coir_cache_obtain(coir_context *context, const coir_resource_type *type, const char *path, uint64_t variant)
{
    char name[COIR_PATH_SIZE];
    if (!coir_path_copy(name, path)) {
        return NULL;
    }
    coir_resource *resource = coir_cache_look_up(context->cache, type, name, variant);
    if (resource) {
        resource->kept = true;
        return resource;
    }
    resource = coir_resource_create(type, path, variant);
    return resource ? coir_cache_keep(context, resource) : NULL;
}

uint64_t coir_cache_load(coir_context *context, const coir_resource_type *type, const char *path, uint64_t variant)
{
    if (!context) {
        return 0;
    }
    const coir_resource *resource = coir_cache_obtain(context, type, path, variant);
    return coir_lookup_result(type->noun, path, resource ? resource->id : 0);
}

/* ---- Reloading ---- */

/* From where the older version was found, whatever the search paths are now. */
static bool read_again(coir_resource *resource, const coir_resource *older)
{
    const coir_files *files = older->context->files;
    coir_asset asset;
    resource->argument = older->argument ? coir_string_copy(older->argument) : NULL;
    if ((older->argument && !resource->argument) || !coir_asset_read_again(files, coir_resource_path(older), &asset)) {
        return false;
    }
    asset.scale = older->scale;
    bool read = coir_resource_read_asset(resource, &asset, files);
    coir_asset_close(&asset);
    return read;
}

/* The older is freed last, so that a dependency of both keeps its handle. */
static void replace(coir_resource *older, coir_resource *newer)
{
    coir_cache *cache = older->context->cache;
    newer->users = older->users;
    newer->kept = older->kept;
    link_in(cache, newer, older->previous, older->next);
    if (older->indexed) {
        coir_cache_unindex(older);
        index_by_key(cache, newer);
    }
    coir_resource_free(older);
    if (newer->type->reloaded) {
        newer->type->reloaded(newer);
    }
}

coir_resource *coir_cache_reload(coir_resource *resource)
{
    coir_context *context = resource->context;
    coir_tracer_begin(context->files->tracer, "load", resource->name);
    coir_resource *newer = coir_resource_create(resource->type, coir_resource_spelling(resource), resource->variant);
    if (newer && read_again(newer, resource) && adopt(context, newer, resource->id, resource)) {
        replace(resource, newer);
    } else {
        coir_resource_free(newer);
        newer = NULL;
    }
    coir_tracer_end(context->files->tracer);
    return newer;
}

void coir_cache_mark_users_dirty(const coir_resource *resource)
{
    for (coir_resource *user = resource->context->cache->first; user; user = user->next) {
        for (uint32_t i = 0; i < user->dependency_count; i++) {
            user->dirty |= user->dependencies[i].id == resource->id;
        }
    }
}

/* ---- Handles ---- */

coir_resource *coir_cache_require(uint64_t id, const coir_resource_type *type)
{
    coir_resource *resource = coir_cache_find(id, type);
    if (!resource) {
        coir_handle_refuse(id, type->noun);
    }
    return resource;
}

coir_resource *coir_cache_check(const coir_context *context, uint64_t id, const coir_resource_type *type)
{
    coir_resource *resource = coir_cache_require(id, type);
    if (resource && resource->context != context) {
        coir_fail(COIR_ERROR_ARGUMENT, "the %s belongs to another director", type->noun);
        return NULL;
    }
    return resource;
}

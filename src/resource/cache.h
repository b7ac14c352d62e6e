/* The resource cache: all the assets that one director has loaded, by handle and by name.
 *
 * Code that uses a resource keeps its handle and the `revision` that it last saw. If coir_cache_find gives null, the
 * resource was unloaded. If the revision differs, the file was edited and a new version is behind the same handle.
 *
 * Resources share their dependencies. A dependency is unloaded with its last user, unless the game has loaded it too. */
#pragma once

#include "base/pool.h"
#include "resource/resource.h"

/* Zero is an empty cache. */
typedef struct coir_cache {
    coir_pool pool;        /* it opens with the first resource */
    coir_resource **slots; /* by the index in a handle */
    uint32_t slot_capacity;

    coir_resource **buckets; /* a hash table by key; `bucket_count` is zero or a power of two */
    uint32_t bucket_count, indexed_count;

    coir_resource *first, *last;
} coir_cache;

/* Unloads everything. */
void coir_cache_close(coir_cache *cache);

/* ---- For the public calls ---- */

/* The cached resource for a caller's path, or else one that is read now. Null on failure. If it is cached, this takes
 * constant time and allocates nothing. */
coir_resource *coir_cache_obtain(coir_context *context, const coir_resource_type *type, const char *path, uint64_t variant);

/* The same as a handle, and a failure is noted as in lookup.h. A null `context` passes through as a failure. */
uint64_t coir_cache_load(coir_context *context, const coir_resource_type *type, const char *path, uint64_t variant);

bool coir_cache_unload(uint64_t id, const coir_resource_type *type);

/* Null if the handle is null or stale. It reports nothing. */
static inline coir_resource *coir_cache_find_any(uint64_t id)
{
    coir_pool *pool = coir_pool_find(id, COIR_OWNER_RESOURCES);
    return pool ? COIR_CONTAINER(pool, coir_cache, pool)->slots[coir_handle_index(id)] : NULL;
}

/* Also null if it is of another type. */
static inline coir_resource *coir_cache_find(uint64_t id, const coir_resource_type *type)
{
    coir_resource *resource = coir_cache_find_any(id);
    return resource && resource->type == type ? resource : NULL;
}

/* The same, but these report why they give null. The second also refuses another director's resource. */
coir_resource *coir_cache_require(uint64_t id, const coir_resource_type *type);
coir_resource *coir_cache_check(const coir_context *context, uint64_t id, const coir_resource_type *type);

/* ---- For loading in steps ---- */

/* `name` is tidy. Null if it is not cached, which is not reported. */
coir_resource *coir_cache_look_up(const coir_cache *cache, const coir_resource_type *type, const char *name,
                                  uint64_t variant);

/* Adds a resource that has been read, to stay until it is unloaded. If the cache has one with its key, that is returned
 * instead. Null on failure. In every case the caller no longer owns `resource`. */
coir_resource *coir_cache_keep(coir_context *context, coir_resource *resource);

/* Reads its file again, and returns the new version. On failure it returns null, and the old version stays. */
coir_resource *coir_cache_reload(coir_resource *resource);

/* ---- For types ---- */

/* From now on only its handle finds it, and the next load of its file makes another. It still hot-reloads. */
void coir_cache_unindex(coir_resource *resource);

/* Takes it out of the cache, which makes its handle stale. The second frees it too. */
void coir_cache_detach(coir_resource *resource);
void coir_cache_remove(coir_resource *resource);

/* Takes one user from a dependency. A stale handle is ignored. */
void coir_cache_release(uint64_t id);

/* For `adopt`, when the new version is so different that those which depend on it must be reloaded too. */
void coir_cache_mark_users_dirty(const coir_resource *resource);

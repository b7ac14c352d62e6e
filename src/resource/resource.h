/* A resource is one loaded asset. A resource type is all that the core knows of a kind of asset.
 *
 * A resource is created, then read on any thread, and then put into the cache (cache.h) on the game's thread. Hot reload
 * takes a new resource through the same steps, and puts it behind the old one's handle. */
#pragma once

#include "base/context.h"
#include "base/string_list.h"
#include "io/files.h"
#include "resource/facts.h"

typedef struct coir_resource coir_resource;

/* Files are tested against the types in ascending rank. A type may use any number; these are guides. */
enum {
    COIR_RANK_SIGNATURE = 100, /* the first bytes of the file are enough to be sure */
    COIR_RANK_CONTENT = 200,   /* XML, JSON or a plist, with a root or a key of its own */
    COIR_RANK_GUESS = 300,     /* a file of another type might pass the test too */
};

/* The variant of a file that a background load lists as music. */
#define COIR_VARIANT_STREAMED UINT64_C(1)

typedef struct coir_resource_type {
    const char *noun;    /* "atlas", for messages */
    const char *formats; /* its line in `coir --help` */
    size_t size;         /* of its own struct, whose first member is the coir_resource */
    int rank;
    bool streams; /* it has COIR_VARIANT_STREAMED */
    bool is_data; /* it takes the files that a background load lists as data */

    /* Whether a file is of this type, even if it is damaged. It may run on any thread, and reports nothing. */
    bool (*recognise)(const uint8_t *bytes, size_t size);

    /* Fills the zeroed struct from `asset`. It may keep the asset, by copying it and zeroing the original. It reads any
     * other file through `files`, so that hot reload watches that too, or calls coir_resource_need for it. This may run on
     * a worker thread, so it touches nothing else. */
    bool (*read)(coir_resource *resource, coir_asset *asset, const coir_files *files);

    /* Finishes it on the game's thread, once it has its `context`, `id` and dependencies. It may load other resources.
     * `older` is null, or the version that this replaces, which is freed next: take from it the handles that must last.
     * If this fails, `older` stays and must be unchanged. May be null. */
    bool (*adopt)(coir_resource *resource, coir_resource *older);

    /* It has replaced an older version, and its handle now finds it. This must not call the game's code. May be null. */
    void (*reloaded)(coir_resource *resource);

    /* Frees what `read` and `adopt` made, even if they failed or never ran. While `context` is null, this may run on a
     * worker thread. */
    void (*free)(coir_resource *resource);

    /* For `coir inspect`: checks the file and gives its facts, `kind` first. If it fails, it has given none. */
    bool (*describe)(const coir_asset *asset, const coir_files *files, coir_fact_fn *fact);
} coir_resource_type;

/* A resource that another one needs, such as the sheet of an atlas. */
typedef struct coir_dependency {
    coir_resource *pending; /* until its user is put into the cache */
    uint64_t id;            /* from then on; the game may unload it sooner than its user */
} coir_dependency;

struct coir_resource {
    /* These three are its key in the cache. */
    const coir_resource_type *type;
    char *name;       /* the tidy path; null for data that has no file of its own */
    uint64_t variant; /* tells apart the ways to load one file, such as the faces of a font; usually 0 */

    char *spelling; /* the path as the game first wrote it, or null if that is `name` */
    char *argument; /* any text that `read` needs, of which `variant` is then a hash */

    /* Set by reading. */
    coir_string_list sources; /* the paths of the files that it was read from or looked for, its own first */
    float scale;              /* of its own file, in pixels for each point */
    size_t weight;            /* the bytes that it holds, roughly; the file's size, unless `read` knows better */
    coir_dependency *dependencies;
    uint32_t dependency_count, dependency_capacity;

    /* Set by the cache. */
    coir_context *context;
    uint64_t id;
    uint32_t revision; /* from 1; each reload adds one */
    uint32_t users;    /* how many dependencies refer to it */
    bool kept;         /* the game has loaded it, so it outlives its users */
    bool indexed;      /* it can be found by its key */
    coir_resource *next_in_bucket;
    coir_resource *previous, *next; /* in the order of loading */

    /* For hot reload. */
    bool dirty;         /* one of its sources has changed, and no new version has loaded yet */
    bool just_reloaded; /* and the game has not been told */
    char *reload_error; /* why the last try failed */
};

/* An empty resource. `path` has been checked, or is null. Null on failure. */
coir_resource *coir_resource_create(const coir_resource_type *type, const char *path, uint64_t variant);

/* Finds its file in the search paths and reads it, unless it has no name or has been read. Any thread may call these. */
bool coir_resource_read(coir_resource *resource, const coir_files *files);

/* The same for a file that has been found. The caller still closes the asset. */
bool coir_resource_read_asset(coir_resource *resource, coir_asset *asset, const coir_files *files);

/* For one that is not in a cache. Null is ignored. */
void coir_resource_free(coir_resource *resource);

/* For `read`: appends a dependency, which is read later unless the cache has it. With a null `name` it has no file, and
 * the caller fills it in. Null on failure. A type must not depend on itself, even through another, since a file could
 * then name itself without end. */
coir_resource *coir_resource_need(coir_resource *user, const coir_resource_type *type, const char *name, uint64_t variant);

static inline bool coir_resource_has_key(const coir_resource *resource, const coir_resource_type *type, const char *name,
                                         uint64_t variant)
{
    return resource->type == type && resource->variant == variant && name && resource->name &&
           strcmp(resource->name, name) == 0;
}

/* Where its file was found, or null if it has none. */
static inline const char *coir_resource_path(const coir_resource *resource)
{
    return resource->sources.count > 0 ? resource->sources.items[0] : NULL;
}

/* The path as the game wrote it. */
static inline const char *coir_resource_spelling(const coir_resource *resource)
{
    return resource->spelling ? resource->spelling : resource->name;
}

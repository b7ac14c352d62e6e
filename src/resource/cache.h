/* The resource cache: one director's resources, which are the assets that name images. Atlases, animation
 * files, maps and particle files share its handles, its cache, background loading and hot reload.
 *
 * What uses a resource keeps its handle and the `revision` that it last saw, never a pointer. When
 * coir_cache_find gives null the resource was unloaded, and its user draws nothing. When the revision
 * differs, the file was edited and a new version stands behind the same handle. Both set
 * `graphics->changed`, and neither calls back.
 *
 * Resources that name one file with one coir_alpha share the image. It ends with the last of them, unless
 * the game has loaded it too. A game may unload it sooner, so draw through coir_images_find. */
#pragma once

#include "base/string_list.h"
#include "render/graphics.h"
#include "render/image_source.h"

typedef struct coir_resource coir_resource;

typedef struct coir_resource_type {
    const char *noun; /* "atlas", for messages */
    size_t size;      /* of its own struct, whose first member is the coir_resource */

    /* For a background load, which is not told what a file is. Any thread; it reports nothing. */
    bool (*recognise)(const uint8_t *bytes, size_t size);

    /* Fills the zeroed struct from `asset`, which was found as `resource->name`, and lists its images with
     * coir_resource_need. Read any further file from `files`, which is how it comes to be watched. This may
     * run on a worker, so it touches nothing else and keeps neither argument. */
    bool (*read)(coir_resource *resource, const coir_asset *asset, const coir_files *files);

    /* On the game's thread, once `graphics`, `id` and `images` are set; may be null. It may load other
     * resources. `older` is null, or the version that this replaces, which is freed next: take from it the
     * handles that should last. If this fails, `older` stays and must be as it was. */
    bool (*adopt)(coir_resource *resource, coir_resource *older);

    /* Frees what those two made, also after either has failed, but not the struct or its `images`. Until
     * `graphics` is set, this too may run on a worker. */
    void (*free)(coir_resource *resource);
} coir_resource_type;

struct coir_resource {
    const coir_resource_type *type;
    char *name;
    coir_string_list sources;    /* the paths of the files that it was read from, or would be if they were there */
    bool outdated;               /* one of those has changed, and no newer version has loaded yet */
    char *complaint;             /* why that has failed, if it has been tried since */
    coir_image_source *pictures; /* until they become the `images` */
    uint32_t image_count, picture_capacity;

    coir_graphics *graphics;
    uint64_t id;
    uint32_t revision;  /* from 1 */
    coir_image *images; /* in the order needed */
};

/* ---- For `read` ---- */

/* Appends an image, whose `name` is tidy. To name one image many times is cheap. */
bool coir_resource_need(coir_resource *resource, const char *name, coir_alpha alpha);

/* Appends an image that the file itself holds. It takes the pixels, even if it fails. */
bool coir_resource_embed(coir_resource *resource, coir_bitmap bitmap, float scale);

/* ---- For the public calls ---- */

/* The handle of the cached resource, or else of one that is read now. Zero on failure. */
uint64_t coir_cache_load(coir_graphics *graphics, const coir_resource_type *type, const char *name);

bool coir_cache_unload(uint64_t id, const coir_resource_type *type);

/* Null if the handle is null, stale or of another type. Only the second reports that. */
coir_resource *coir_cache_find(uint64_t id, const coir_resource_type *type);
coir_resource *coir_cache_require(uint64_t id, const coir_resource_type *type);

/* As the last, and it also refuses another director's resource. */
coir_resource *coir_cache_check(const coir_graphics *graphics, uint64_t id, const coir_resource_type *type);

/* ---- For loading in steps ---- */

/* On any thread. Null on failure. */
coir_resource *coir_resource_read(const coir_resource_type *type, const char *name, const coir_asset *asset,
                                  const coir_files *files);

/* For one that is not on a resource cache. Null is ignored. */
void coir_resource_free(coir_resource *resource);

/* Takes the resource, even if it fails, and puts it in place of any of its name and type. */
uint64_t coir_cache_put(coir_graphics *graphics, coir_resource *resource);

/* `name` is tidy. */
coir_resource *coir_cache_cached(const coir_graphics *graphics, const coir_resource_type *type, const char *name);

void coir_cache_close(coir_graphics *graphics);

/* ---- For hot reload ---- */

/* These mark the resources that were read from a file, or that lie on an image whose size has changed. */
void coir_cache_outdate_file(coir_graphics *graphics, const char *path);
void coir_cache_outdate_image(coir_graphics *graphics, coir_image image);

/* Replaces those that are marked. One that fails stays as it is, and is tried again at the next call. */
void coir_cache_reload(coir_graphics *graphics);

/* The shelf: one director's documents, which are the assets that name images. Atlases, animation
 * files, maps and particle files share its handles, its cache, background loading and hot reload.
 *
 * What uses a document keeps its handle and the `revision` that it last saw, never a pointer. When
 * coir_shelf_find gives null the document was unloaded, and its user draws nothing. When the revision
 * differs, the file was edited and a new version stands behind the same handle. Both set
 * `graphics->changed`, and neither calls back.
 *
 * Documents that name one file with one coir_alpha share the image. It ends with the last of them, unless
 * the game has loaded it too. A game may unload it sooner, so draw through coir_images_find. */
#pragma once

#include "assets/picture.h"
#include "base/texts.h"
#include "render/graphics.h"

typedef struct coir_document coir_document;

typedef struct coir_document_type {
    const char *noun; /* "atlas", for messages */
    size_t size;      /* of its own struct, whose first member is the coir_document */

    /* For a background load, which is not told what a file is. Any thread; it reports nothing. */
    bool (*recognise)(const uint8_t *bytes, size_t size);

    /* Fills the zeroed struct from `asset`, which was found as `document->name`, and lists its images with
     * coir_document_need. Read any further file from `files`, which is how it comes to be watched. This may
     * run on a worker, so it touches nothing else and keeps neither argument. */
    bool (*read)(coir_document *document, const coir_asset *asset, const coir_files *files);

    /* On the game's thread, once `graphics`, `id` and `images` are set; may be null. It may load other
     * documents. `older` is null, or the version that this replaces, which is freed next: take from it the
     * handles that should last. If this fails, `older` stays and must be as it was. */
    bool (*adopt)(coir_document *document, coir_document *older);

    /* Frees what those two made, also after either has failed, but not the struct or its `images`. Until
     * `graphics` is set, this too may run on a worker. */
    void (*free)(coir_document *document);
} coir_document_type;

struct coir_document {
    const coir_document_type *type;
    char *name;
    coir_texts sources;     /* the paths of the files that it was read from, or would be if they were there */
    bool outdated;          /* one of those has changed, and no newer version has loaded yet */
    char *complaint;        /* why that has failed, if it has been tried since */
    coir_picture *pictures; /* until they become the `images` */
    uint32_t image_count, picture_capacity;

    coir_graphics *graphics;
    uint64_t id;
    uint32_t revision;  /* from 1 */
    coir_image *images; /* in the order needed */
};

/* ---- For `read` ---- */

/* Appends an image, whose `name` is tidy. To name one image many times is cheap. */
bool coir_document_need(coir_document *document, const char *name, coir_alpha alpha);

/* Appends an image that the file itself holds. It takes the pixels, even if it fails. */
bool coir_document_embed(coir_document *document, coir_bitmap bitmap, float scale);

/* ---- For the public calls ---- */

/* The handle of the cached document, or else of one that is read now. Zero on failure. */
uint64_t coir_shelf_load(coir_graphics *graphics, const coir_document_type *type, const char *name);

bool coir_shelf_unload(uint64_t id, const coir_document_type *type);

/* Null if the handle is null, stale or of another type. Only the second reports that. */
coir_document *coir_shelf_find(uint64_t id, const coir_document_type *type);
coir_document *coir_shelf_require(uint64_t id, const coir_document_type *type);

/* As the last, and it also refuses another director's document. */
coir_document *coir_shelf_check(const coir_graphics *graphics, uint64_t id, const coir_document_type *type);

/* ---- For loading in steps ---- */

/* On any thread. Null on failure. */
coir_document *coir_document_read(const coir_document_type *type, const char *name, const coir_asset *asset,
                                  const coir_files *files);

/* For one that is not on a shelf. Null is ignored. */
void coir_document_free(coir_document *document);

/* Takes the document, even if it fails, and puts it in place of any of its name and type. */
uint64_t coir_shelf_put(coir_graphics *graphics, coir_document *document);

/* `name` is tidy. */
coir_document *coir_shelf_cached(const coir_graphics *graphics, const coir_document_type *type, const char *name);

void coir_shelf_close(coir_graphics *graphics);

/* ---- For hot reload ---- */

/* These mark the documents that were read from a file, or that lie on an image whose size has changed. */
void coir_shelf_outdate_file(coir_graphics *graphics, const char *path);
void coir_shelf_outdate_image(coir_graphics *graphics, coir_image image);

/* Replaces those that are marked. One that fails stays as it is, and is tried again at the next call. */
void coir_shelf_reload(coir_graphics *graphics);

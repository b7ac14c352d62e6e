#include "render/shelf.h"

#include "base/check.h"
#include "base/lookup.h"
#include "base/memory.h"
#include "render/images.h"

#include <string.h>

/* ---- Documents ---- */

static bool append(coir_document *document, coir_picture *picture)
{
    if (!COIR_RESERVE(document->pictures, document->picture_capacity, document->image_count + 1)) {
        coir_picture_free(picture);
        return false;
    }
    document->pictures[document->image_count++] = *picture;
    return true;
}

bool coir_document_need(coir_document *document, const char *name, coir_alpha alpha)
{
    alpha.key = alpha.key.a != 0 ? alpha.key : (coir_color){0};
    coir_picture picture = {.name = coir_string_copy(name), .alpha = alpha};
    return picture.name && append(document, &picture);
}

bool coir_document_embed(coir_document *document, coir_bitmap bitmap, float scale)
{
    return append(document, &(coir_picture){.scale = scale, .bitmap = bitmap});
}

static void free_pictures(coir_document *document)
{
    for (uint32_t i = 0; document->pictures && i < document->image_count; i++) {
        coir_picture_free(&document->pictures[i]);
    }
    coir_free(document->pictures);
    document->pictures = NULL;
}

void coir_document_free(coir_document *document)
{
    if (!document) {
        return;
    }
    document->type->free(document);
    for (uint32_t i = 0; document->images && i < document->image_count; i++) {
        coir_images_let_go(document->graphics, document->images[i]);
    }
    free_pictures(document);
    coir_free(document->images);
    coir_texts_free(&document->sources);
    coir_free(document->complaint);
    coir_free(document->name);
    coir_free(document);
}

coir_document *coir_document_read(const coir_document_type *type, const char *name, const coir_asset *asset,
                                  const coir_files *files)
{
    coir_document *document = coir_alloc(type->size);
    if (!document) {
        return NULL;
    }
    document->type = type;
    document->name = coir_string_copy(name);
    coir_files listed = *files;
    listed.sources = &document->sources;
    if (!document->name || !coir_texts_add(&document->sources, asset->path) || !type->read(document, asset, &listed)) {
        coir_document_free(document);
        return NULL;
    }
    return document;
}

static bool make_images(coir_document *document)
{
    document->images = coir_alloc(document->image_count * sizeof *document->images);
    if (!document->images) {
        return false;
    }
    for (uint32_t i = 0; i < document->image_count; i++) {
        document->images[i] = coir_images_share(document->graphics, &document->pictures[i]);
        if (!document->images[i].id) {
            return coir_fail(coir_error_code(), "%s: %s", document->name, coir_error_cause());
        }
    }
    free_pictures(document);
    return true;
}

/* ---- The shelf ---- */

static uint32_t take_index(coir_graphics *graphics)
{
    coir_pool *pool = &graphics->document_pool;
    bool room = (pool->generations || coir_pool_open(pool, COIR_OWNER_DOCUMENTS)) &&
                COIR_RESERVE(graphics->documents, graphics->document_capacity, coir_pool_span(pool));
    uint32_t index = room ? coir_pool_take(pool, "documents") : 0;
    if (index) {
        graphics->documents[index] = NULL;
    }
    return index;
}

static void vacate(coir_graphics *graphics, uint32_t index)
{
    coir_document *document = graphics->documents[index];
    graphics->documents[index] = NULL;
    coir_pool_end(&graphics->document_pool, index);
    coir_pool_recycle(&graphics->document_pool, index);
    coir_document_free(document);
    graphics->changed = true;
}

coir_document *coir_shelf_cached(const coir_graphics *graphics, const coir_document_type *type, const char *name)
{
    for (uint32_t i = 1; i < graphics->document_pool.end; i++) {
        coir_document *document = graphics->documents[i];
        if (document && document->type == type && strcmp(document->name, name) == 0) {
            return document;
        }
    }
    return NULL;
}

uint64_t coir_shelf_put(coir_graphics *graphics, coir_document *document)
{
    coir_document *older = coir_shelf_cached(graphics, document->type, document->name);
    uint32_t index = older ? coir_handle_index(older->id) : take_index(graphics);
    document->graphics = graphics;
    document->id = coir_pool_handle(&graphics->document_pool, index);
    document->revision = older ? older->revision + 1 : 1;
    if (!index || !make_images(document) || (document->type->adopt && !document->type->adopt(document, older))) {
        coir_document_free(document);
        if (index && !older) {
            vacate(graphics, index);
        }
        return 0;
    }

    /* The older goes last, so that an image which both name keeps its handle. */
    graphics->documents[index] = document;
    coir_document_free(older);
    graphics->changed = true;
    return document->id;
}

static uint64_t read_and_put(coir_graphics *graphics, const coir_document_type *type, const char *name)
{
    coir_document *document = NULL;
    coir_asset asset;
    coir_tracer_begin(graphics->files->tracer, "load", name);
    if (coir_asset_find(graphics->files, name, &asset)) {
        document = coir_document_read(type, name, &asset, graphics->files);
        coir_asset_close(&asset);
    }
    uint64_t id = document ? coir_shelf_put(graphics, document) : 0;
    coir_tracer_end(graphics->files->tracer);
    return id;
}

uint64_t coir_shelf_load(coir_graphics *graphics, const coir_document_type *type, const char *name)
{
    char tidy[COIR_PATH_SIZE];
    if (!coir_path_copy(tidy, name)) {
        return 0;
    }
    const coir_document *document = coir_shelf_cached(graphics, type, tidy);
    return coir_lookup_result(type->noun, name, document ? document->id : read_and_put(graphics, type, tidy));
}

coir_document *coir_shelf_find(uint64_t id, const coir_document_type *type)
{
    coir_pool *pool = coir_pool_find(id, COIR_OWNER_DOCUMENTS);
    coir_document *document =
        pool ? COIR_CONTAINER(pool, coir_graphics, document_pool)->documents[coir_handle_index(id)] : NULL;
    return document && document->type == type ? document : NULL;
}

coir_document *coir_shelf_require(uint64_t id, const coir_document_type *type)
{
    coir_document *document = coir_shelf_find(id, type);
    if (!document) {
        coir_handle_refuse(id, type->noun);
    }
    return document;
}

coir_document *coir_shelf_check(const coir_graphics *graphics, uint64_t id, const coir_document_type *type)
{
    coir_document *document = coir_shelf_require(id, type);
    if (document && document->graphics != graphics) {
        coir_fail(COIR_ERROR_ARGUMENT, "the %s belongs to another director", type->noun);
        return NULL;
    }
    return document;
}

bool coir_shelf_unload(uint64_t id, const coir_document_type *type)
{
    coir_document *document = coir_shelf_require(id, type);
    if (document) {
        vacate(document->graphics, coir_handle_index(id));
    }
    return document != NULL;
}

void coir_shelf_close(coir_graphics *graphics)
{
    for (uint32_t i = 1; i < graphics->document_pool.end; i++) {
        if (graphics->documents[i]) {
            vacate(graphics, i);
        }
    }
    coir_pool_close(&graphics->document_pool);
    coir_free(graphics->documents);
}

/* ---- Hot reload ---- */

void coir_shelf_outdate_file(coir_graphics *graphics, const char *path)
{
    for (uint32_t i = 1; i < graphics->document_pool.end; i++) {
        coir_document *document = graphics->documents[i];
        if (document && coir_texts_have(&document->sources, path)) {
            document->outdated = true;
            coir_free(document->complaint);
            document->complaint = NULL;
        }
    }
}

void coir_shelf_outdate_image(coir_graphics *graphics, coir_image image)
{
    for (uint32_t i = 1; i < graphics->document_pool.end; i++) {
        coir_document *document = graphics->documents[i];
        for (uint32_t k = 0; document && k < document->image_count; k++) {
            document->outdated |= document->images[k].id == image.id;
        }
    }
}

/* Any file may be the one that a broken edit lacked, so it is tried often, but each fault is told once. */
static void reload(coir_graphics *graphics, coir_document *document)
{
    coir_log_divert(document->complaint ? coir_log_ignore : NULL, NULL);
    bool replaced = read_and_put(graphics, document->type, document->name) != 0;
    coir_log_divert(NULL, NULL);
    if (replaced) {
        return;
    }
    if (document->complaint && strcmp(document->complaint, coir_error_cause()) != 0) {
        coir_fail(coir_error_code(), "%s", coir_error_cause());
    }
    coir_free(document->complaint);
    document->complaint = coir_string_copy(coir_error_cause());
}

void coir_shelf_reload(coir_graphics *graphics)
{
    for (uint32_t i = 1; i < graphics->document_pool.end; i++) {
        coir_document *document = graphics->documents[i];
        if (document && document->outdated) {
            reload(graphics, document);
        }
    }
}

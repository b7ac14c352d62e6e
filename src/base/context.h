/* The context: what the rest of the engine needs of a director, below all that uses it.
 *
 * A public call that takes a director gets the context from it, so it can live beside its subject. A module keeps its
 * state for one director here. It attaches itself when a game first calls it, so the core never names one. */
#pragma once

#include "base/check.h"
#include "base/lifetime.h"

typedef struct coir_director coir_director;
typedef struct coir_context coir_context;
typedef struct coir_module coir_module;

/* Any function may be null. None may call the game's code. */
typedef struct coir_module_type {
    const char *name; /* by which its properties are found, if it has any; see scene/properties.h */
    size_t size;      /* of its state, whose first member is the coir_module */

    /* Sets up the zeroed state. If it fails, `close` is still called. */
    bool (*open)(coir_module *module);

    /* Frees what the state owns. Every node has been destroyed by then, and the graphics are still there. */
    void (*close)(coir_module *module);

    /* Before a new draw list is built. Nothing in the last one is used after this. */
    void (*begin_drawing)(coir_module *module);

    /* Memory is low, or the graphics context is lost: releases the textures that it can make again. */
    void (*drop_textures)(coir_module *module);

    /* Hot reload has replaced assets, and the game has yet to hear of it. */
    void (*assets_reloaded)(coir_module *module);

    /* The cameras have moved for this frame, which is about to be drawn. */
    void (*cameras_moved)(coir_module *module);

    /* For a replay's check: what the game has set that belongs to no node. It is 0 while that is nothing. */
    uint64_t (*hash)(const coir_module *module);
} coir_module_type;

struct coir_module {
    const coir_module_type *type;
    coir_context *context;
    coir_module *next; /* the one that was attached before it */
};

/* The first member of a director. The parts that it points to are the director's, and last as long as its memory. */
struct coir_context {
    coir_lifetime *lifetime;
    struct coir_files *files;
    struct coir_cache *cache;
    struct coir_graphics *graphics;
    struct coir_audio *audio;
    struct coir_stage *stage;
    struct coir_input *input;
    bool closing; /* the director is being destroyed, so nothing new may start */
    coir_module *modules;

    /* Tab leaves a game in a web page unless the game uses it, and this counts those uses: the focus has moved on without
     * wrapping around, or the game has consumed or polled the key. With Shift only the first counts, so there is always a way out. */
    uint32_t tab_uses;
    bool tab_moved_focus; /* the controls took the latest press */

    /* Null until the first background load; see resource/loader.h. */
    struct coir_loader *loader;
    const struct coir_loader_calls *loader_calls;
};

/* Null, with an error, for a null director. */
static inline coir_context *coir_context_of(const coir_director *director)
{
    return coir_check_given("the director", director) ? (coir_context *)director : NULL;
}

/* The same, for a call that starts something. It also refuses a director that is being destroyed. */
static inline coir_context *coir_context_open_for(const coir_director *director)
{
    coir_context *context = coir_context_of(director);
    return context && (!context->closing || coir_fail(COIR_ERROR_STATE, "the director is being destroyed")) ? context
                                                                                                            : NULL;
}

/* The module's state, or null if the game has not used it. */
static inline coir_module *coir_module_find(const coir_context *context, const coir_module_type *type)
{
    coir_module *module = context->modules;
    while (module && module->type != type) {
        module = module->next;
    }
    return module;
}

/* The module's state, which is made if need be. Null, with an error, if it cannot be. */
coir_module *coir_module_attach(coir_context *context, const coir_module_type *type);

/* These call that function of every module. They are closed newest first, so one may use an older one to the end. */
void coir_modules_close(coir_context *context);
void coir_modules_begin_drawing(const coir_context *context);
void coir_modules_drop_textures(const coir_context *context);
void coir_modules_assets_reloaded(const coir_context *context);
void coir_modules_cameras_moved(const coir_context *context);
uint64_t coir_modules_hash(const coir_context *context);

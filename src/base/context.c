#include "base/context.h"

#include "base/memory.h"

static void destroy(coir_module *module)
{
    if (module->type->close) {
        module->type->close(module);
    }
    coir_free(module);
}

coir_module *coir_module_attach(coir_context *context, const coir_module_type *type)
{
    coir_module *module = coir_module_find(context, type);
    if (module) {
        return module;
    }
    module = coir_alloc(type->size);
    if (!module) {
        return NULL;
    }
    *module = (coir_module){.type = type, .context = context};
    if (type->open && !type->open(module)) {
        destroy(module);
        return NULL;
    }
    module->next = context->modules;
    context->modules = module;
    return module;
}

void coir_modules_close(coir_context *context)
{
    while (context->modules) {
        coir_module *module = context->modules;
        context->modules = module->next;
        destroy(module);
    }
}

void coir_modules_begin_drawing(const coir_context *context)
{
    for (coir_module *module = context->modules; module; module = module->next) {
        if (module->type->begin_drawing) {
            module->type->begin_drawing(module);
        }
    }
}

void coir_modules_drop_textures(const coir_context *context)
{
    for (coir_module *module = context->modules; module; module = module->next) {
        if (module->type->drop_textures) {
            module->type->drop_textures(module);
        }
    }
}

void coir_modules_assets_reloaded(const coir_context *context)
{
    for (coir_module *module = context->modules; module; module = module->next) {
        if (module->type->assets_reloaded) {
            module->type->assets_reloaded(module);
        }
    }
}

void coir_modules_cameras_moved(const coir_context *context)
{
    for (coir_module *module = context->modules; module; module = module->next) {
        if (module->type->cameras_moved) {
            module->type->cameras_moved(module);
        }
    }
}

uint64_t coir_modules_hash(const coir_context *context)
{
    uint64_t sum = 0;
    for (const coir_module *module = context->modules; module; module = module->next) {
        sum += module->type->hash ? module->type->hash(module) : 0;
    }
    return sum;
}

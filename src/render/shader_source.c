/* Where a shader's program comes from, and how it is built again after an edit or a lost context. */
#include "render/shaders.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

/* An edit may have taken a uniform away, which is no failure. */
static void set_again(coir_backend *backend, coir_shader_record *record)
{
    memset(record->images, 0, sizeof record->images);
    coir_log_divert(coir_log_ignore, NULL);
    for (uint32_t i = 0; i < record->uniform_count; i++) {
        const coir_uniform *uniform = &record->uniforms[i];
        int sampler = uniform->image.id ? backend->calls->program_sampler(backend, record->program, uniform->name) : -1;
        if (sampler >= 0) {
            record->images[sampler] = uniform->image;
        } else if (uniform->count > 0) {
            backend->calls->program_set(backend, record->program, uniform->name, uniform->values, (int)uniform->count);
        }
    }
    coir_log_divert(NULL, NULL);
}

bool coir_shader_build(coir_graphics *graphics, coir_shader_record *record, const char *path, const char *source,
                       size_t length)
{
    const char *name = path ? path : "the shader";
    if (length > COIR_SHADER_MAX_SOURCE) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: the source is larger than 1 MiB", name);
    }
    coir_backend *backend = graphics->backend;
    if (!backend->calls->program_create) {
        coir_warn("the sdl back end has no shaders, so nodes draw as without them");
        return true;
    }

    char *copy = coir_alloc(length + 1);
    coir_program *program = copy ? backend->calls->program_create(backend, name, source, length) : NULL;
    if (!program) {
        coir_free(copy);
        return false;
    }
    memcpy(copy, source, length);
    coir_free(record->source);
    record->source = copy;
    coir_shader_drop(graphics, record);
    record->program = program;
    set_again(backend, record);
    return true;
}

void coir_shader_drop(coir_graphics *graphics, coir_shader_record *record)
{
    if (record->program) {
        graphics->backend->calls->program_destroy(graphics->backend, record->program);
        record->program = NULL;
    }
    coir_graphics_invalidate(graphics);
}

bool coir_shaders_restore(coir_graphics *graphics)
{
    for (uint32_t i = 1; i < graphics->shader_pool.end; i++) {
        coir_shader_record *record = &graphics->shaders[i];
        const char *path = record->resource ? coir_resource_path(record->resource) : NULL;
        if (record->source && !record->program &&
            !coir_shader_build(graphics, record, path, record->source, strlen(record->source)) &&
            coir_error_code() == COIR_ERROR_MEMORY) {
            return false;
        }
    }
    return true;
}

#include "render/shaders.h"

#include "base/check.h"
#include "base/memory.h"
#include "render/images.h"

#include <string.h>

enum {
    MAX_SOURCE = 1 << 20
};

coir_shader coir_shaders_create(coir_graphics *graphics, const char *name, const char *source, size_t length)
{
    if (length > MAX_SOURCE) {
        coir_fail(COIR_ERROR_LIMIT, "%s: the source is larger than 1 MiB", name);
        return (coir_shader){0};
    }
    coir_pool *pool = &graphics->shader_pool;
    bool room = COIR_RESERVE(graphics->shaders, graphics->shader_capacity, coir_pool_span(pool));
    uint32_t index = room ? coir_pool_take(pool, "shaders") : 0;
    if (!index) {
        return (coir_shader){0};
    }

    coir_shader_record *record = &graphics->shaders[index];
    *record = (coir_shader_record){0};
    if (graphics->backend->calls->program_create) {
        record->program = graphics->backend->calls->program_create(graphics->backend, name, source, length);
        if (!record->program) {
            coir_shaders_remove(graphics, index);
            return (coir_shader){0};
        }
    } else {
        coir_warn("the sdl back end has no shaders, so nodes draw as without them");
    }
    return (coir_shader){coir_pool_handle(pool, index)};
}

coir_shader coir_shaders_load(coir_graphics *graphics, const char *name)
{
    coir_asset asset;
    if (!coir_asset_find(graphics->files, name, &asset)) {
        return (coir_shader){0};
    }

    /* Editors on Windows begin a file with a byte-order mark, which GLSL does not allow. */
    const char *text = (const char *)asset.file.bytes;
    size_t mark = asset.file.size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;

    coir_shader shader = {0};
    coir_tracer_begin(graphics->files->tracer, "load", name);
    if (memchr(text, '\0', asset.file.size)) {
        coir_fail(COIR_ERROR_FORMAT, "%s: a shader must be saved as UTF-8 text", asset.path);
    } else {
        shader = coir_shaders_create(graphics, asset.path, text + mark, asset.file.size - mark);
    }
    coir_tracer_end(graphics->files->tracer);
    coir_asset_close(&asset);
    return shader;
}

void coir_shaders_remove(coir_graphics *graphics, uint32_t index)
{
    if (graphics->shaders[index].program) {
        graphics->backend->calls->program_destroy(graphics->backend, graphics->shaders[index].program);
    }
    coir_pool_end(&graphics->shader_pool, index);
    coir_pool_recycle(&graphics->shader_pool, index);
    graphics->changed = true;
}

static coir_graphics *owner_of(coir_shader shader)
{
    coir_pool *pool = coir_pool_require(shader.id, COIR_OWNER_SHADERS, "shader");
    return pool ? COIR_CONTAINER(pool, coir_graphics, shader_pool) : NULL;
}

static coir_shader_record *record_of(coir_graphics *graphics, coir_shader shader)
{
    return &graphics->shaders[coir_handle_index(shader.id)];
}

bool coir_shaders_check(const coir_graphics *graphics, coir_shader shader)
{
    const coir_graphics *owner = owner_of(shader);
    return owner && (owner == graphics || coir_fail(COIR_ERROR_ARGUMENT, "the shader belongs to another director"));
}

coir_program *coir_shaders_program(coir_graphics *graphics, coir_shader shader)
{
    if (!coir_pool_find(shader.id, COIR_OWNER_SHADERS)) {
        return NULL;
    }
    coir_shader_record *record = record_of(graphics, shader);
    for (int i = 0; record->program && i < COIR_PROGRAM_TEXTURES; i++) {
        coir_image_record *image = coir_images_find(graphics, record->images[i]);
        record->program->textures[i] = image ? coir_images_texture(graphics, image) : NULL;
    }
    return record->program;
}

bool coir_shader_destroy(coir_shader shader)
{
    coir_graphics *graphics = owner_of(shader);
    if (graphics) {
        coir_shaders_remove(graphics, coir_handle_index(shader.id));
    }
    return graphics != NULL;
}

bool coir_shader_set_floats(coir_shader shader, const char *name, const float *values, int count)
{
    coir_graphics *graphics = owner_of(shader);
    if (!graphics || !coir_check_given("the uniform's name", name) || !coir_check_given("`values`", values) ||
        !coir_check_range("the number of values", count, 1, 4096)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        if (!coir_check_number(name, values[i])) {
            return false;
        }
    }
    coir_program *program = record_of(graphics, shader)->program;
    return !program || graphics->backend->calls->program_set(graphics->backend, program, name, values, count);
}

bool coir_shader_set_image(coir_shader shader, const char *name, coir_image image)
{
    coir_graphics *graphics = owner_of(shader);
    if (!graphics || !coir_check_given("the uniform's name", name) || !coir_images_check(graphics, image)) {
        return false;
    }
    if (coir_images_find(graphics, image)->sheet != coir_handle_index(image.id)) {
        return coir_fail(COIR_ERROR_ARGUMENT, "a sampler reads a whole texture, and the image is part of a sheet");
    }
    coir_shader_record *record = record_of(graphics, shader);
    if (!record->program) {
        return true;
    }
    int sampler = graphics->backend->calls->program_sampler(graphics->backend, record->program, name);
    if (sampler >= 0) {
        record->images[sampler] = image;
        graphics->changed = true;
    }
    return sampler >= 0;
}

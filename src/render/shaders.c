#include "render/shaders.h"

#include "base/check.h"
#include "base/hash.h"
#include "base/memory.h"
#include "render/images.h"
#include "resource/cache.h"

#include <string.h>

static void free_record(coir_graphics *graphics, coir_shader_record *record)
{
    coir_shader_drop(graphics, record);
    for (uint32_t i = 0; i < record->uniform_count; i++) {
        coir_free(record->uniforms[i].name);
        coir_free(record->uniforms[i].values);
    }
    coir_free(record->uniforms);
    coir_free(record->source);
    *record = (coir_shader_record){0};
}

coir_shader coir_shaders_add(coir_graphics *graphics, coir_shader_record *record, bool built)
{
    coir_pool *pool = &graphics->shader_pool;
    bool room = built && COIR_RESERVE(graphics->shaders, graphics->shader_capacity, coir_pool_span(pool));
    uint32_t index = room ? coir_pool_take(pool, "shaders") : 0;
    if (!index) {
        free_record(graphics, record);
        return (coir_shader){0};
    }
    graphics->shaders[index] = *record;
    return (coir_shader){coir_pool_handle(pool, index)};
}

coir_shader coir_shaders_create(coir_graphics *graphics, const char *source)
{
    coir_shader_record record = {.hash = coir_hash_text(0, source)};
    return coir_shaders_add(graphics, &record, coir_shader_build(graphics, &record, NULL, source, strlen(source)));
}

void coir_shaders_remove(coir_graphics *graphics, uint32_t index)
{
    free_record(graphics, &graphics->shaders[index]);
    coir_pool_end(&graphics->shader_pool, index);
    coir_pool_recycle(&graphics->shader_pool, index);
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

uint64_t coir_shaders_hash(coir_graphics *graphics, coir_shader shader)
{
    return coir_pool_find(shader.id, COIR_OWNER_SHADERS) ? record_of(graphics, shader)->hash : 0;
}

bool coir_shader_destroy(coir_shader shader)
{
    COIR_API_CALL;
    coir_graphics *graphics = owner_of(shader);
    if (graphics && record_of(graphics, shader)->resource) {
        coir_cache_remove(record_of(graphics, shader)->resource);
    } else if (graphics) {
        coir_shaders_remove(graphics, coir_handle_index(shader.id));
    }
    return graphics != NULL;
}

/* Where to note what a uniform is set to. Only its first time needs memory. */
static coir_uniform *need_uniform(coir_shader_record *record, const char *name)
{
    for (uint32_t i = 0; i < record->uniform_count; i++) {
        if (strcmp(record->uniforms[i].name, name) == 0) {
            return &record->uniforms[i];
        }
    }
    bool room = COIR_RESERVE(record->uniforms, record->uniform_capacity, record->uniform_count + 1);
    coir_uniform uniform = {.name = room ? coir_string_copy(name) : NULL};
    if (!uniform.name) {
        return NULL;
    }
    record->uniforms[record->uniform_count] = uniform;
    return &record->uniforms[record->uniform_count++];
}

bool coir_shader_set_floats(coir_shader shader, const char *name, const float *values, int count)
{
    COIR_API_CALL;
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
    coir_shader_record *record = record_of(graphics, shader);
    record->hash = coir_hash_text(record->hash, name);
    for (int i = 0; i < count; i++) {
        record->hash = COIR_HASH(record->hash, values[i]);
    }
    if (!record->source) {
        return true;
    }
    coir_uniform *uniform = need_uniform(record, name);
    if (!uniform || !COIR_RESERVE(uniform->values, uniform->capacity, (uint32_t)count) ||
        (record->program &&
         !graphics->backend->calls->program_set(graphics->backend, record->program, name, values, count))) {
        return false;
    }

    /* The rest of an array keeps its numbers. */
    memcpy(uniform->values, values, (size_t)count * sizeof *values);
    uniform->count = (uint32_t)count > uniform->count ? (uint32_t)count : uniform->count;
    return true;
}

bool coir_shader_set_image(coir_shader shader, const char *name, coir_image image)
{
    COIR_API_CALL;
    coir_graphics *graphics = owner_of(shader);
    if (!graphics || !coir_check_given("the uniform's name", name) || !coir_images_check(graphics, image)) {
        return false;
    }
    if (coir_images_find(graphics, image)->sheet != coir_handle_index(image.id)) {
        return coir_fail(COIR_ERROR_ARGUMENT, "a sampler reads a whole texture, and the image is part of a sheet");
    }
    coir_shader_record *record = record_of(graphics, shader);
    record->hash = coir_hash_add(coir_hash_text(record->hash, name), coir_images_hash(graphics, image));
    if (!record->source) {
        return true;
    }
    int sampler = record->program ? graphics->backend->calls->program_sampler(graphics->backend, record->program, name) : 0;
    coir_uniform *uniform = sampler >= 0 ? need_uniform(record, name) : NULL;
    if (uniform) {
        if (record->images[sampler].id != image.id) {
            coir_graphics_invalidate(graphics);
        }
        uniform->image = record->images[sampler] = image;
    }
    return uniform != NULL;
}

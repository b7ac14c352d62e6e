/* Shaders as resources. Each resource is one shader, and it leaves the cache's index when the game takes it. */
#include "render/shaders.h"

#include "base/hash.h"
#include "resource/cache.h"

typedef struct shader_resource {
    coir_resource resource;
    coir_asset file;    /* until it is adopted */
    coir_shader shader; /* from then on */
} shader_resource;

static bool is_space(uint8_t byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* GLSL has no signature, so this looks for the function that every shader defines. */
static bool recognise(const uint8_t *bytes, size_t size)
{
    static const char name[] = "shade";
    size_t end = size < COIR_SHADER_MAX_SOURCE ? size : COIR_SHADER_MAX_SOURCE;
    for (size_t i = 0; i + strlen(name) < end && bytes[0] != '<' && bytes[0] != '{'; i++) {
        if (memcmp(bytes + i, name, strlen(name)) != 0) {
            continue;
        }
        size_t next = i + strlen(name);
        while (next + 1 < end && is_space(bytes[next])) {
            next++;
        }
        if (bytes[next] == '(') {
            return true;
        }
    }
    return false;
}

static bool check_text(const coir_asset *asset)
{
    return !memchr(asset->file.bytes, '\0', asset->file.size) ||
           coir_fail(COIR_ERROR_FORMAT, "%s: a shader must be saved as UTF-8 text", asset->path);
}

static bool read_shader(coir_resource *resource, coir_asset *asset, const coir_files *files)
{
    (void)files;
    if (!check_text(asset)) {
        return false;
    }
    ((shader_resource *)resource)->file = *asset;
    *asset = (coir_asset){0};
    return true;
}

static bool build(coir_graphics *graphics, coir_shader_record *record, const coir_asset *asset)
{
    /* Editors on Windows begin a file with a byte-order mark, which GLSL does not allow. */
    const char *text = (const char *)asset->file.bytes;
    size_t mark = asset->file.size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return coir_shader_build(graphics, record, asset->path, text + mark, asset->file.size - mark);
}

static bool adopt_shader(coir_resource *resource, coir_resource *older)
{
    shader_resource *own = (shader_resource *)resource, *old = (shader_resource *)older;
    coir_graphics *graphics = resource->context->graphics;
    if (!old) {
        coir_shader_record record = {.resource = resource, .hash = coir_hash_text(0, resource->name)};
        own->shader = coir_shaders_add(graphics, &record, build(graphics, &record, &own->file));
    } else if (build(graphics, &graphics->shaders[coir_handle_index(old->shader.id)], &own->file)) {
        own->shader = old->shader;
        old->shader = (coir_shader){0};
        graphics->shaders[coir_handle_index(own->shader.id)].resource = resource;
    }
    coir_asset_close(&own->file);
    return own->shader.id != 0;
}

static void free_shader(coir_resource *resource)
{
    shader_resource *own = (shader_resource *)resource;
    coir_asset_close(&own->file);
    if (own->shader.id) {
        coir_shaders_remove(resource->context->graphics, coir_handle_index(own->shader.id));
    }
}

/* Only a graphics driver could tell whether it compiles. */
static bool describe_shader(const coir_asset *asset, const coir_files *files, coir_fact_fn *fact)
{
    (void)files;
    if (!check_text(asset)) {
        return false;
    }
    int64_t lines = 0;
    for (size_t i = 0; i < asset->file.size; i++) {
        lines += asset->file.bytes[i] == '\n' || i + 1 == asset->file.size;
    }
    fact("kind", "shader");
    fact("format", "glsl");
    coir_fact_count(fact, "lines", lines);
    return true;
}

const coir_resource_type coir_shader_type = {
    .noun = "shader",
    .formats = "shaders: GLSL that defines `shade`",
    .size = sizeof(shader_resource),
    .rank = COIR_RANK_GUESS + 50,
    .recognise = recognise,
    .read = read_shader,
    .adopt = adopt_shader,
    .free = free_shader,
    .describe = describe_shader,
};

coir_shader coir_shaders_load(coir_context *context, const char *path)
{
    coir_resource *resource = coir_cache_obtain(context, &coir_shader_type, path, 0);
    if (!resource) {
        return (coir_shader){0};
    }
    coir_cache_unindex(resource);
    return ((shader_resource *)resource)->shader;
}

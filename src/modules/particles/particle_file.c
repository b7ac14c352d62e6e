#include "modules/particles/particle_file.h"

#include "base/memory.h"
#include "io/plist.h"
#include "io/resolver.h"
#include "modules/particles/particle_buffer.h"
#include "modules/particles/particle_image.h"
#include "render/image_resource.h"
#include "render/images.h"

#include <stdio.h>

/* ---- Numbers ---- */

/* After a failure it gives zeros, so that a run of keys needs only one check. */
typedef struct reader {
    coir_plist plist;
    bool failed;
} reader;

enum {
    PLACE_SIZE = COIR_PATH_SIZE + 64
};

/* For a message: the file, and the key's line unless the plist is binary and has none. */
static const char *place_of(const coir_plist *plist, const char *key, char place[PLACE_SIZE])
{
    unsigned long line = coir_plist_find(plist->root, key)->line;
    (void)snprintf(place, PLACE_SIZE, "%s: line %lu", plist->name, line);
    return line > 0 ? place : plist->name;
}

static float within(reader *r, const char *key, double low, double high)
{
    double value = 0;
    r->failed = r->failed || !coir_plist_number(&r->plist, r->plist.root, key, &value);
    if (!r->failed && (value < low || value > high)) {
        r->failed = true;
        char place[PLACE_SIZE];
        coir_fail(value > high ? COIR_ERROR_LIMIT : COIR_ERROR_FORMAT, "%s: %s is %.10g, outside %.10g to %.10g",
                  place_of(&r->plist, key, place), key, value, low, high);
    }
    return r->failed ? 0 : (float)value;
}

static float number(reader *r, const char *key)
{
    return within(r, key, -COIR_PARTICLE_MAX_AMOUNT, COIR_PARTICLE_MAX_AMOUNT);
}

static coir_spread spread(reader *r, const char *key, const char *variance_key)
{
    float value = number(r, key);
    return (coir_spread){value, fabsf(number(r, variance_key))};
}

static coir_vec2 pair(reader *r, const char *x_key, const char *y_key)
{
    float x = number(r, x_key);
    return (coir_vec2){x, number(r, y_key)};
}

/* A desc takes zero for its default, so a file's zero becomes something too small to see. */
static coir_spread literally(coir_spread spread)
{
    return spread.value == 0 && spread.variance == 0 ? (coir_spread){1e-6F, 0} : spread;
}

/* To Cocos2d-x, -1 means as at the start. */
static coir_spread end_spread(reader *r, const char *key, const char *variance_key)
{
    coir_spread end = spread(r, key, variance_key);
    return end.value == -1 ? (coir_spread){0} : literally(end);
}

/* ---- Emission and motion ---- */

static void read_emission(reader *r, coir_emitter_desc *desc)
{
    desc->max_particles = (int)within(r, "maxParticles", 0, COIR_MAX_PARTICLES);
    desc->life = spread(r, "particleLifespan", "particleLifespanVariance");
    desc->life.value = fmaxf(desc->life.value, 0);

    /* Cocos Creator writes a rate. Otherwise it is whatever keeps the emitter full. Where that has no bound, Cocos2d-x fills it once a frame. */
    const float frame = 1.0F / 60;
    bool lives = desc->life.value > 0 || desc->life.variance > 0;
    desc->rate = lives ? (float)desc->max_particles / fmaxf(desc->life.value, frame) : 0;
    float written = number(r, "emissionRate");
    desc->rate = desc->rate > 0 && written > 0 ? written : desc->rate;
    float duration = number(r, "duration");
    desc->duration = duration < 0 ? 0 : round(fmaxf(duration, frame) * 1e6) / 1e6;
}

static void read_gravity_mode(reader *r, coir_emitter_desc *desc, float angle, bool flipped)
{
    /* The file's angles run anticlockwise from the right. A flip reverses the motion along both axes. */
    float sign = flipped ? -1 : 1, ahead = flipped ? 270 : 90;
    desc->direction.value = ahead - angle;
    desc->position_variance = pair(r, "sourcePositionVariancex", "sourcePositionVariancey");
    desc->speed = spread(r, "speed", "speedVariance");
    desc->gravity = pair(r, "gravityx", "gravityy");
    desc->gravity = (coir_vec2){desc->gravity.x * sign, desc->gravity.y * sign};
    desc->radial_acceleration = spread(r, "radialAcceleration", "radialAccelVariance");
    desc->radial_acceleration.value *= sign;
    desc->tangential_acceleration = spread(r, "tangentialAcceleration", "tangentialAccelVariance");
    desc->tangential_acceleration.value *= -sign;

    /* The art then points right, and turns by as much as it would have from the start's rotation. */
    r->failed = r->failed || !coir_plist_bool(&r->plist, r->plist.root, "rotationIsDir", &desc->aligned);
    if (desc->aligned) {
        desc->end_rotation.value = desc->end_rotation.value - desc->rotation.value - ahead;
        desc->end_rotation.variance = fmaxf(desc->end_rotation.variance, desc->rotation.variance);
        desc->rotation = (coir_spread){-ahead, 0};
    }
}

static void read_radius_mode(reader *r, coir_emitter_desc *desc, float angle, bool flipped)
{
    /* A particle begins opposite its angle. Here a flip mirrors only y. */
    desc->direction.value = flipped ? angle - 90 : -90 - angle;
    desc->radius = spread(r, "maxRadius", "maxRadiusVariance");
    desc->end_radius = end_spread(r, "minRadius", "minRadiusVariance");
    desc->orbit = spread(r, "rotatePerSecond", "rotatePerSecondVariance");
    desc->orbit.value *= flipped ? 1 : -1;
}

static void read_motion(reader *r, coir_emitter_desc *desc)
{
    desc->rotation = spread(r, "rotationStart", "rotationStartVariance");
    desc->end_rotation = spread(r, "rotationEnd", "rotationEndVariance");
    desc->direction = spread(r, "angle", "angleVariance");
    desc->mode = within(r, "emitterType", 0, 1) == 1 ? COIR_EMITTER_RADIUS : COIR_EMITTER_GRAVITY;
    float angle = fmodf(desc->direction.value, 360);
    bool flipped = number(r, "yCoordFlipped") < 0;
    (desc->mode == COIR_EMITTER_RADIUS ? read_radius_mode : read_gravity_mode)(r, desc, angle, flipped);
    desc->end_rotation = literally(desc->end_rotation);
}

/* ---- Looks ---- */

static coir_color color(reader *r, const char *prefix, bool variance)
{
    static const char *const channels[] = {"Red", "Green", "Blue", "Alpha"};
    uint8_t levels[4];
    for (int i = 0; i < 4; i++) {
        char key[40];
        (void)snprintf(key, sizeof key, "%s%s%s", prefix, variance ? "Variance" : "", channels[i]);
        float level = number(r, key);
        levels[i] = (uint8_t)(fminf(variance ? fabsf(level) : fmaxf(level, 0), 1) * 255 + 0.5F);
    }
    coir_color result = {levels[0], levels[1], levels[2], levels[3]};
    return variance || !coir_color_is_zero(result) ? result : (coir_color){0, 0, 1, 0};
}

static void read_looks(reader *r, coir_emitter_desc *desc)
{
    desc->aspect = 1;
    desc->size = literally(spread(r, "startParticleSize", "startParticleSizeVariance"));
    desc->end_size = end_spread(r, "finishParticleSize", "finishParticleSizeVariance");
    desc->color = color(r, "startColor", false);
    desc->color_variance = color(r, "startColor", true);
    desc->end_color = color(r, "finishColor", false);
    desc->end_color_variance = color(r, "finishColor", true);
}

/* OpenGL's blend factors. */
enum {
    ZERO = 0,
    ONE = 1,
    SOURCE_COLOR = 768,
    ONE_MINUS_SOURCE_COLOR = 769,
    SOURCE_ALPHA = 770,
    ONE_MINUS_SOURCE_ALPHA = 771,
    TARGET_ALPHA = 772,
    TARGET_COLOR = 774,
};

static int factor(reader *r, const char *key, int usual)
{
    return coir_plist_find(r->plist.root, key) ? (int)number(r, key) : usual;
}

/* Cocos2d-x premultiplies every image as it loads it. So a source factor of alpha applies the image's alpha
 * a second time, which this returns, and a factor of one that adds leaves out the particle's own alpha. */
static bool read_blend(reader *r, coir_emitter_desc *desc)
{
    int source = factor(r, "blendFuncSource", ONE), target = factor(r, "blendFuncDestination", ONE_MINUS_SOURCE_ALPHA);
    bool adds = target == ONE || target == TARGET_ALPHA, covers = target == ONE_MINUS_SOURCE_ALPHA;
    if (source == TARGET_COLOR || (source == ZERO && target == SOURCE_COLOR)) {
        desc->blend = COIR_BLEND_MULTIPLY;
    } else if (adds || target == ONE_MINUS_SOURCE_COLOR) {
        desc->blend = COIR_BLEND_ADD;
    }
    if (desc->blend == COIR_BLEND_ADD && source != SOURCE_ALPHA) {
        desc->color.a = desc->end_color.a = 255;
        desc->color_variance.a = desc->end_color_variance.a = 0;
    }

    bool plain_source = source == ONE || source == SOURCE_ALPHA || source == TARGET_ALPHA;
    if (!r->failed && !(plain_source && (adds || covers)) && !(source == TARGET_COLOR && covers)) {
        static const char *const modes[] = {"normal", "add", "multiply"};
        coir_warn("%s: the blend function (%d, %d) is not supported, and is drawn as %s", r->plist.name, source, target,
                  modes[desc->blend]);
    }
    return source == SOURCE_ALPHA;
}

/* ---- The image ---- */

/* Editors give every image the same name, so one that is far from the file must not replace the embedded one. */
static bool read_named(coir_bitmap *bitmap, float *scale, const coir_particle_file *file, const coir_files *files)
{
    coir_resolver resolver = {.files = files};
    coir_resolved image;
    coir_asset asset = {0};
    bool worked = coir_resolve(&resolver, file->resource.name, file->image_name,
                               file->embeds ? COIR_RESOLVE_NEARBY : COIR_RESOLVE_ANYWHERE, &image) &&
                  (!image.found || (coir_asset_find(files, image.name, &asset) &&
                                    coir_particle_image_decode(bitmap, asset.path, asset.file.bytes, asset.file.size)));
    *scale = asset.path ? asset.scale : 1;
    coir_asset_close(&asset);
    coir_resolver_free(&resolver);
    return worked || coir_fail(coir_error_code(), "%s: %s", file->resource.name, coir_error_cause());
}

static bool read_embedded(coir_bitmap *bitmap, const coir_plist *plist)
{
    const coir_plist_value *data = coir_plist_find(plist->root, "textureImageData");
    char place[PLACE_SIZE], name[PLACE_SIZE + 32];
    (void)snprintf(name, sizeof name, "%s: textureImageData", place_of(plist, "textureImageData", place));
    return coir_particle_image_unpack(bitmap, name, data->text);
}

static void darken_by_alpha(coir_bitmap *bitmap)
{
    for (int i = 0; i < bitmap->width * bitmap->height; i++) {
        coir_color *pixel = &bitmap->pixels[i];
        *pixel = (coir_color){(uint8_t)((pixel->r * pixel->a + 127) / 255), (uint8_t)((pixel->g * pixel->a + 127) / 255),
                              (uint8_t)((pixel->b * pixel->a + 127) / 255), pixel->a};
    }
}

/* Even a named image is the file's own copy, since its blend function may have changed the pixels. */
static bool read_image(coir_particle_file *file, const coir_plist *plist, const coir_files *files, bool darkens)
{
    const char *name = "", *data = "";
    if (!coir_plist_string(plist, plist->root, "textureFileName", &name) ||
        !coir_plist_string(plist, plist->root, "textureImageData", &data)) {
        return false;
    }
    file->embeds = data[strspn(data, " \t\r\n")] != '\0';
    file->image_name = coir_string_copy(name);

    coir_bitmap bitmap = {0};
    float scale = 1;
    if (!file->image_name || (files && !read_named(&bitmap, &scale, file, files)) ||
        (!bitmap.pixels && file->embeds && !read_embedded(&bitmap, plist))) {
        return false;
    }
    if (!bitmap.pixels) {
        char place[PLACE_SIZE];
        return !files || !*name ||
               coir_fail(COIR_ERROR_FILE, "%s: the image \"%s\" was not found, and none is embedded",
                         place_of(plist, "textureFileName", place), name);
    }
    if (darkens) {
        darken_by_alpha(&bitmap);
    }
    return coir_resource_embed_image(&file->resource, bitmap, scale);
}

/* ---- The resource ---- */

static bool recognise(const uint8_t *bytes, size_t size)
{
    /* A game's own settings may have the first key too. */
    return coir_plist_has_key(bytes, size, "maxParticles") &&
           (coir_plist_has_key(bytes, size, "particleLifespan") || coir_plist_has_key(bytes, size, "emitterType"));
}

/* `files` may be null. */
static bool parse(coir_particle_file *file, const char *path, const uint8_t *bytes, size_t size, const coir_files *files)
{
    reader r = {.failed = false};
    if (!coir_plist_read(&r.plist, path, bytes, size)) {
        return false;
    }
    r.failed = !coir_plist_require(&r.plist, r.plist.root, "maxParticles");
    read_emission(&r, &file->desc);
    static const coir_particle_space spaces[] = {COIR_PARTICLES_FREE, COIR_PARTICLES_RELATIVE, COIR_PARTICLES_ATTACHED};
    file->space = spaces[(int)within(&r, "positionType", 0, 2)];
    read_motion(&r, &file->desc);
    read_looks(&r, &file->desc);
    bool darkens = read_blend(&r, &file->desc);
    bool whole = !r.failed && read_image(file, &r.plist, files, darkens);
    coir_plist_free(&r.plist);
    return whole;
}

static bool read_file(coir_resource *resource, coir_asset *asset, const coir_files *files)
{
    return parse((coir_particle_file *)resource, asset->path, asset->file.bytes, asset->file.size, files);
}

/* The image keeps its handle through an edit, because a game may have copied that into a desc. So the two versions swap
 * their images, and then the images swap their contents. */
static void keep_image(coir_resource *resource, coir_resource *older)
{
    coir_graphics *graphics = resource->context->graphics;
    coir_image_record *kept = coir_images_find(graphics, coir_resource_image(older, 0));
    coir_image_record *fresh = coir_images_find(graphics, coir_resource_image(resource, 0));
    if (!kept) {
        return;
    }
    coir_dependency spent = resource->dependencies[0];
    resource->dependencies[0] = older->dependencies[0];
    older->dependencies[0] = spent;

    coir_bitmap old_pixels = kept->bitmap;
    kept->bitmap = fresh->bitmap;
    fresh->bitmap = old_pixels;
    coir_images_replace_texture(graphics, kept, fresh->texture, fresh->size);
    fresh->texture = NULL;
}

static bool adopt(coir_resource *resource, coir_resource *older)
{
    if (resource->dependency_count > 0) {
        if (older && older->dependency_count > 0) {
            keep_image(resource, older);
        }
        ((coir_particle_file *)resource)->desc.image = coir_resource_image(resource, 0);
    }
    coir_graphics_invalidate(resource->context->graphics);
    return true;
}

static void free_file(coir_resource *resource)
{
    coir_free(((coir_particle_file *)resource)->image_name);
    if (resource->context) {
        coir_graphics_invalidate(resource->context->graphics);
    }
}

/* It checks the embedded image, and looks for no other. */
static bool describe_file(const coir_asset *asset, const coir_files *files, coir_fact_fn *fact)
{
    (void)files;
    static const char *const blends[] = {
        [COIR_BLEND_NORMAL] = "normal", [COIR_BLEND_ADD] = "add", [COIR_BLEND_MULTIPLY] = "multiply"};
    coir_resource *resource = coir_resource_create(&coir_particle_file_type, NULL, 0);
    coir_particle_file *file = (coir_particle_file *)resource;
    if (!file || !parse(file, asset->path, asset->file.bytes, asset->file.size, NULL)) {
        coir_resource_free(resource);
        return false;
    }
    fact("kind", "particles");
    fact("format", "plist");
    fact("mode", file->desc.mode == COIR_EMITTER_RADIUS ? "radius" : "gravity");
    coir_fact_count(fact, "max_particles", file->desc.max_particles);
    coir_fact_number(fact, "rate", file->desc.rate);
    coir_fact_number(fact, "duration", file->desc.duration);
    coir_fact_number(fact, "life", file->desc.life.value);
    fact("blend", blends[file->desc.blend]);
    fact("texture", file->image_name);
    coir_fact_count(fact, "embedded", file->embeds);
    coir_resource_free(resource);
    return true;
}

const coir_resource_type coir_particle_file_type = {
    .noun = "particle file",
    .formats = "particles: Particle Designer's plists",
    .size = sizeof(coir_particle_file),
    .rank = COIR_RANK_CONTENT,
    .recognise = recognise,
    .read = read_file,
    .adopt = adopt,
    .free = free_file,
    .describe = describe_file,
};

bool coir_particles_unload(coir_particles particles)
{
    COIR_API_CALL;
    return coir_cache_unload(particles.id, &coir_particle_file_type);
}

coir_particles coir_particles_load(coir_director *director, const char *path)
{
    COIR_API_CALL;
    return (coir_particles){coir_cache_load(coir_context_open_for(director), &coir_particle_file_type, path, 0)};
}

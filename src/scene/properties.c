#include "scene/properties.h"

#include "base/hash.h"
#include "render/images.h"
#include "render/shaders.h"

#include <inttypes.h>
#include <stdio.h>

const coir_module *coir_module_named(const coir_stage *stage, const char *name)
{
    const coir_module *module = stage->context->modules;
    while (module && !(module->type->name && strcmp(module->type->name, name) == 0)) {
        module = module->next;
    }
    return module;
}

void coir_put_bool(coir_property_sink *sink, const char *name, bool value)
{
    sink->put(sink, &(coir_datum){COIR_DATUM_BOOL, name, .number = value});
}

void coir_put_number(coir_property_sink *sink, const char *name, double value)
{
    sink->put(sink, &(coir_datum){COIR_DATUM_NUMBER, name, .number = value});
}

void coir_put_ticks(coir_property_sink *sink, const char *name, int64_t ticks)
{
    coir_put_number(sink, name, (double)ticks / COIR_TICKS_PER_SECOND);
}

void coir_put_floats(coir_property_sink *sink, const char *name, const float *values, int count)
{
    sink->put(sink, &(coir_datum){COIR_DATUM_FLOATS, name, .floats = values, .count = count});
}

void coir_put_float(coir_property_sink *sink, const char *name, float value)
{
    coir_put_floats(sink, name, &value, 1);
}

void coir_put_vec2(coir_property_sink *sink, const char *name, coir_vec2 value)
{
    coir_put_floats(sink, name, (const float[]){value.x, value.y}, 2);
}

void coir_put_rect(coir_property_sink *sink, const char *name, coir_rect value)
{
    coir_put_floats(sink, name, (const float[]){value.x, value.y, value.width, value.height}, 4);
}

void coir_put_text(coir_property_sink *sink, const char *name, const char *text)
{
    sink->put(sink, &(coir_datum){COIR_DATUM_TEXT, name, .text = text});
}

void coir_put_color(coir_property_sink *sink, const char *name, coir_color color)
{
    sink->put(sink, &(coir_datum){COIR_DATUM_COLOR, name, .color = color});
}

void coir_put_choice(coir_property_sink *sink, const char *name, int value, const char *words)
{
    for (int i = 0; i < value && words; i++) {
        words = strchr(words, ' ');
        words = words ? words + 1 : NULL;
    }
    if (!words) {
        coir_put_number(sink, name, value);
        return;
    }
    char word[32];
    (void)snprintf(word, sizeof word, "%.*s", (int)strcspn(words, " "), words);
    coir_put_text(sink, name, word);
}

void coir_put_blend(coir_property_sink *sink, const char *name, int blend)
{
    coir_put_choice(sink, name, blend, "normal add multiply - screen");
}

void coir_put_named(coir_property_sink *sink, const char *name, const char *text, uint64_t hash)
{
    char both[256];
    (void)snprintf(both, sizeof both, "%.200s%s#%016" PRIx64, text ? text : "", text ? " " : "", hash);
    coir_put_text(sink, name, text && hash == coir_hash_text(0, text) ? text : both);
}

void coir_put_hash(coir_property_sink *sink, const char *name, uint64_t hash)
{
    coir_put_named(sink, name, NULL, hash);
}

void coir_put_image(coir_property_sink *sink, const char *name, coir_image image)
{
    coir_graphics *graphics = sink->stage->graphics;
    const coir_image_record *record = image.id ? coir_images_find(graphics, image) : NULL;
    const char *known = NULL;
    for (const coir_describer *const *each = coir_describers; record && !known && *each; each++) {
        known = (*each)->image ? (*each)->image(sink->stage, image) : NULL;
    }
    const char *sheet = record ? coir_images_name(&graphics->images[record->sheet]) : NULL;
    if (known) {
        char both[512];
        (void)snprintf(both, sizeof both, "%.250s in %.250s", known, sheet ? sheet : "an atlas");
        coir_put_text(sink, name, both);
    } else if (record) {
        coir_put_named(sink, name, sheet, coir_images_hash(graphics, image));
    } else {
        coir_put_text(sink, name, NULL);
    }
}

void coir_put_shader(coir_property_sink *sink, const char *name, coir_shader shader)
{
    coir_graphics *graphics = sink->stage->graphics;
    uint64_t hash = coir_shaders_hash(graphics, shader);
    if (hash == 0) {
        coir_put_text(sink, name, NULL);
        return;
    }
    const coir_shader_record *record = &graphics->shaders[coir_handle_index(shader.id)];
    coir_put_group(sink, name);
    coir_put_list(sink, "uniforms");
    for (uint32_t i = 0; i < record->uniform_count; i++) {
        const coir_uniform *uniform = &record->uniforms[i];
        coir_put_group(sink, NULL);
        coir_put_text(sink, "name", uniform->name);
        coir_put_image(sink, "image", uniform->image);
        coir_put_list(sink, "values");
        for (uint32_t k = 0; k < uniform->count; k++) {
            coir_put_float(sink, NULL, uniform->values[k]);
        }
        coir_put_end(sink);
        coir_put_end(sink);
    }
    coir_put_end(sink);
    coir_put_named(sink, "source", record->resource ? record->resource->name : NULL, hash);
    coir_put_end(sink);
}

void coir_put_group(coir_property_sink *sink, const char *name)
{
    sink->put(sink, &(coir_datum){.kind = COIR_DATUM_GROUP, .name = name});
}

void coir_put_line(coir_property_sink *sink, const char *name)
{
    sink->put(sink, &(coir_datum){.kind = COIR_DATUM_LINE, .name = name});
}

void coir_put_list(coir_property_sink *sink, const char *name)
{
    sink->put(sink, &(coir_datum){.kind = COIR_DATUM_LIST, .name = name});
}

void coir_put_end(coir_property_sink *sink)
{
    sink->put(sink, &(coir_datum){.kind = COIR_DATUM_END});
}

/* The plist of animations that Cocos's AnimationCache reads, in formats 1 and 2. */
#include "modules/atlas/builder.h"

#include <string.h>

static bool read_notification(coir_atlas_builder *builder, const coir_plist *plist, const coir_plist_value *frame,
                              uint32_t *event)
{
    const coir_plist_value *notification = NULL;
    bool read = coir_plist_dict(plist, frame, "notification", &notification);
    for (const coir_plist_value *item = coir_plist_first(notification); read && item; item = coir_plist_next(item)) {
        bool bare = item->type == COIR_PLIST_BOOL ? strcmp(item->text, "true") == 0 : !*item->text;
        read = coir_atlas_add_event(builder, event, item->key, bare ? NULL : item->text);
    }
    return read;
}

/* In format 1 a frame is only its name. */
static bool read_keyframe(coir_atlas_builder *builder, const coir_plist *plist, const coir_plist_value *frame, double unit)
{
    const char *name = frame->text;
    double units = 1;
    coir_atlas_keyframe keyframe = {0};
    builder->line = frame->line;
    bool read = builder->file->version == 1
                    ? coir_plist_expect(plist, frame, COIR_PLIST_STRING)
                    : coir_plist_expect(plist, frame, COIR_PLIST_DICT) && coir_plist_require(plist, frame, "spriteframe") &&
                          coir_plist_string(plist, frame, "spriteframe", &name) &&
                          coir_plist_number(plist, frame, "delayUnits", &units) &&
                          read_notification(builder, plist, frame, &keyframe.event);
    keyframe.seconds = units * unit;
    return read && coir_atlas_store(builder, name, &keyframe.frame) && coir_atlas_add_keyframe(builder, keyframe);
}

static bool read_animation(coir_atlas_builder *builder, const coir_plist *plist, const coir_plist_value *dict)
{
    const char *unit_key = builder->file->version == 1 ? "delay" : "delayPerUnit";
    const coir_plist_value *frames = NULL;
    double unit = 0, loops = 1;
    bool restores = false;
    builder->line = dict->line;
    bool read = coir_plist_expect(plist, dict, COIR_PLIST_DICT) && coir_plist_array(plist, dict, "frames", &frames) &&
                coir_plist_require(plist, dict, unit_key) && coir_plist_number(plist, dict, unit_key, &unit) &&
                coir_plist_number(plist, dict, "loops", &loops) &&
                coir_plist_bool(plist, dict, "restoreOriginalFrame", &restores) &&
                coir_atlas_add_sequence(builder, dict->key);
    for (const coir_plist_value *frame = coir_plist_first(frames); read && frame; frame = coir_plist_next(frame)) {
        read = read_keyframe(builder, plist, frame, unit);
    }
    if (!read) {
        return false;
    }

    /* Cocos counts loops without a sign, so people write -1 for a number that never runs out. */
    coir_atlas_sequence *sequence = coir_atlas_latest_sequence(builder);
    sequence->length *= loops < 0 || loops > UINT32_MAX ? UINT32_MAX : loops < 1 ? 1 : (uint32_t)loops;
    sequence->restores = restores;
    return true;
}

static bool read_properties(coir_atlas_builder *builder, const coir_plist *plist)
{
    const coir_plist_value *properties = NULL, *sources = NULL;
    double version = 1;
    bool read = coir_plist_dict(plist, plist->root, "properties", &properties) &&
                coir_plist_number(plist, properties, "format", &version) &&
                coir_plist_array(plist, properties, "spritesheets", &sources);
    if (read && version != 1 && version != 2) {
        builder->line = coir_plist_find(properties, "format")->line;
        return coir_atlas_fail(builder, COIR_ERROR_UNSUPPORTED, "the animations have format %g, and Coir reads 1 and 2",
                               version);
    }
    builder->file->version = version == 1 ? 1 : 2;
    for (const coir_plist_value *source = coir_plist_first(sources); read && source; source = coir_plist_next(source)) {
        builder->line = source->line;
        read = coir_plist_expect(plist, source, COIR_PLIST_STRING) && coir_atlas_add_source(builder, source->text);
    }
    return read;
}

bool coir_atlas_read_animations(coir_atlas_builder *builder, const coir_plist *plist)
{
    const coir_plist_value *animations = NULL;
    builder->file->form = COIR_ATLAS_ANIMATIONS;
    bool read = coir_plist_dict(plist, plist->root, "animations", &animations) && read_properties(builder, plist);
    for (const coir_plist_value *item = coir_plist_first(animations); read && item; item = coir_plist_next(item)) {
        read = read_animation(builder, plist, item);
    }
    return read;
}

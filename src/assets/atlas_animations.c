/* The plist of animations that Cocos's AnimationCache reads, in formats 1 and 2. */
#include "assets/atlas_draft.h"

#include <string.h>

static bool read_notification(coir_atlas_draft *draft, const coir_plist *plist, const coir_plist_value *frame,
                              uint32_t *event)
{
    const coir_plist_value *notification = NULL;
    bool read = coir_plist_dict(plist, frame, "notification", &notification);
    for (const coir_plist_value *item = coir_plist_first(notification); read && item; item = coir_plist_next(item)) {
        bool bare = item->type == COIR_PLIST_BOOL ? strcmp(item->text, "true") == 0 : !*item->text;
        read = coir_atlas_add_event(draft, event, item->key, bare ? NULL : item->text);
    }
    return read;
}

/* In format 1 a frame is only its name. */
static bool read_cue(coir_atlas_draft *draft, const coir_plist *plist, const coir_plist_value *frame, double unit)
{
    const char *name = frame->text;
    double units = 1;
    coir_atlas_cue cue = {0};
    draft->line = frame->line;
    bool read = draft->file->version == 1
                    ? coir_plist_expect(plist, frame, COIR_PLIST_STRING)
                    : coir_plist_expect(plist, frame, COIR_PLIST_DICT) && coir_plist_require(plist, frame, "spriteframe") &&
                          coir_plist_string(plist, frame, "spriteframe", &name) &&
                          coir_plist_number(plist, frame, "delayUnits", &units) &&
                          read_notification(draft, plist, frame, &cue.event);
    cue.seconds = units * unit;
    return read && coir_atlas_store(draft, name, &cue.frame) && coir_atlas_add_cue(draft, cue);
}

static bool read_animation(coir_atlas_draft *draft, const coir_plist *plist, const coir_plist_value *dict)
{
    const char *unit_key = draft->file->version == 1 ? "delay" : "delayPerUnit";
    const coir_plist_value *frames = NULL;
    double unit = 0, loops = 1;
    bool restores = false;
    draft->line = dict->line;
    bool read = coir_plist_expect(plist, dict, COIR_PLIST_DICT) && coir_plist_array(plist, dict, "frames", &frames) &&
                coir_plist_require(plist, dict, unit_key) && coir_plist_number(plist, dict, unit_key, &unit) &&
                coir_plist_number(plist, dict, "loops", &loops) &&
                coir_plist_bool(plist, dict, "restoreOriginalFrame", &restores) &&
                coir_atlas_add_sequence(draft, dict->key);
    for (const coir_plist_value *frame = coir_plist_first(frames); read && frame; frame = coir_plist_next(frame)) {
        read = read_cue(draft, plist, frame, unit);
    }
    if (!read) {
        return false;
    }

    /* Cocos counts loops without a sign, so people write -1 for a number that never runs out. */
    coir_atlas_sequence *sequence = coir_atlas_latest_sequence(draft);
    sequence->length *= loops < 0 || loops > UINT32_MAX ? UINT32_MAX : loops < 1 ? 1 : (uint32_t)loops;
    sequence->restores = restores;
    return true;
}

static bool read_properties(coir_atlas_draft *draft, const coir_plist *plist)
{
    const coir_plist_value *properties = NULL, *sources = NULL;
    double version = 1;
    bool read = coir_plist_dict(plist, plist->root, "properties", &properties) &&
                coir_plist_number(plist, properties, "format", &version) &&
                coir_plist_array(plist, properties, "spritesheets", &sources);
    if (read && version != 1 && version != 2) {
        draft->line = coir_plist_find(properties, "format")->line;
        return coir_atlas_fail(draft, COIR_ERROR_UNSUPPORTED, "the animations have format %g, and Coir reads 1 and 2",
                               version);
    }
    draft->file->version = version == 1 ? 1 : 2;
    for (const coir_plist_value *source = coir_plist_first(sources); read && source; source = coir_plist_next(source)) {
        draft->line = source->line;
        read = coir_plist_expect(plist, source, COIR_PLIST_STRING) && coir_atlas_add_source(draft, source->text);
    }
    return read;
}

bool coir_atlas_read_animations(coir_atlas_draft *draft, const coir_plist *plist)
{
    const coir_plist_value *animations = NULL;
    draft->file->form = COIR_ATLAS_ANIMATIONS;
    bool read = coir_plist_dict(plist, plist->root, "animations", &animations) && read_properties(draft, plist);
    for (const coir_plist_value *item = coir_plist_first(animations); read && item; item = coir_plist_next(item)) {
        read = read_animation(draft, plist, item);
    }
    return read;
}

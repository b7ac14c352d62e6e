/* The callback that moves and tints a label's glyphs. */
#include "base/hash.h"
#include "base/memory.h"
#include "modules/text/label_watch.h"
#include "modules/text/rich.h"

typedef struct glyph_watch {
    coir_label_watch watch;
    coir_glyph_fn *fn;
} glyph_watch;

static const coir_glyph_effect no_effect = {.tint = {255, 255, 255, 255}};

/* Characters that are hidden keep no effect. */
static void resize_effects(coir_found found, coir_label *label, uint32_t count)
{
    for (uint32_t i = label->effect_count; i < count; i++) {
        label->effects[i] = no_effect;
    }
    if (count != label->effect_count) {
        label->effect_count = count;
        coir_label_redraw(found);
    }
}

static bool differ(coir_glyph_effect a, coir_glyph_effect b)
{
    return a.offset.x != b.offset.x || a.offset.y != b.offset.y || coir_color_bits(a.tint) != coir_color_bits(b.tint);
}

/* A callback may change anything. If it sets the text, that clears the effects, and the loop ends. */
static void apply_effects(coir_label_watch *watch, coir_found found)
{
    coir_label *label = coir_label_of(found.stage, found.index);
    uint32_t length = coir_label_character_count(label);
    if (!COIR_TEXT_RESERVE(label->effects, label->effect_capacity, length)) {
        return;
    }
    resize_effects(found, label, length - label->hidden);
    bool changed = false, reported = false;
    float reach = 0;
    for (uint32_t i = 0; i < label->effect_count; i++) {
        coir_text_character character = coir_label_character(found, i);
        coir_glyph_effect effect = no_effect;
        COIR_CALLBACK(((glyph_watch *)watch)->fn(watch->user, &character, &effect));
        if (!coir_label_watched(watch).stage || i >= label->effect_count) {
            return;
        }
        float far = fmaxf(fabsf(effect.offset.x), fabsf(effect.offset.y));
        if (!(fabsf(effect.offset.x) <= COIR_TEXT_MAX_SIZE && fabsf(effect.offset.y) <= COIR_TEXT_MAX_SIZE)) {
            reported = reported || !coir_fail(COIR_ERROR_ARGUMENT, "a glyph's offset is (%g, %g), not within %d each way",
                                              (double)effect.offset.x, (double)effect.offset.y, COIR_TEXT_MAX_SIZE);
            effect.offset = no_effect.offset;
            far = 0;
        }
        changed |= differ(effect, label->effects[i]);
        label->effects[i] = effect;
        reach = fmaxf(reach, far);
    }
    if (changed) {
        label->effect_reach = reach;
        coir_label_redraw(found);
    }
}

bool coir_label_on_glyph(coir_node label, coir_glyph_fn *fn, void *user, coir_call_fn *cleanup)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(label, &coir_label_type);
    glyph_watch *own = found.stage && fn ? coir_alloc(sizeof *own) : NULL;
    if (!found.stage || (fn && !own)) {
        return false;
    }
    if (own) {
        *own = (glyph_watch){{.before_draw = apply_effects, .user = user, .cleanup = cleanup}, fn};
    } else {
        coir_label_of(found.stage, found.index)->effect_count = 0;
    }
    coir_label_redraw(found);
    return coir_label_set_watch(found, COIR_LABEL_GLYPH_WATCH, own ? &own->watch : NULL);
}

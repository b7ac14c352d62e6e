#include "scene/appearance.h"

#include "base/check.h"
#include "base/hash.h"
#include "render/shaders.h"

/* Returns its index, or 0. */
static uint32_t take_record(coir_stage *stage)
{
    coir_free_list *records = &stage->free_appearances;
    if (!records->first && records->end == COIR_PARAMETER_ROWS / 2) {
        coir_fail(COIR_ERROR_LIMIT, "%d nodes already have a flash, parameters, a mask or effects, which is the limit",
                  COIR_PARAMETER_ROWS / 2 - 1);
        return 0;
    }
    if (!records->first && !COIR_RESERVE(stage->appearances, records->capacity, records->end + 2)) {
        return 0;
    }
    if (!records->end) {
        stage->appearances[records->end++] = (coir_appearance){0};
    }
    if (!records->first) {
        stage->appearances[records->end] = (coir_appearance){0};
    }
    return COIR_FREE_LIST_TAKE(*records, stage->appearances, next_free);
}

coir_appearance *coir_appearance_edit(coir_found node)
{
    coir_stage *stage = node.stage;
    if (!coir_appearance_of(stage, node.index)) {
        coir_extra *extra = coir_stage_need_extra(stage, node.index);
        uint32_t record = extra ? take_record(stage) : 0;
        if (!record) {
            return NULL;
        }
        extra->appearance = record;
        stage->appearances[record].node = node.index;
    }
    coir_stage_set_flag(node, COIR_NODE_HAS_APPEARANCE, true);
    return coir_appearance_of(stage, node.index);
}

bool coir_appearance_end_edit(coir_found node)
{
    const coir_appearance *own = coir_appearance_of(node.stage, node.index);
    if (own->flash.a == 0 && !own->flash_timer.id && !coir_appearance_has_parameters(own) && !own->cascades &&
        !own->on_top && !own->mask.id && own->effect_count == 0) {
        coir_appearance_release(node.stage, node.index);
    }
    return true;
}

void coir_appearance_release(coir_stage *stage, uint32_t index)
{
    coir_appearance *own = coir_appearance_of(stage, index);
    stage->flash_count -= own->flash.a > 0;
    stage->fading_count -= own->flash_timer.id != 0;
    if (own->on_top) {
        coir_node_list_remove(&stage->on_top, index);
    }
    *own = (coir_appearance){.effects = own->effects, .effect_capacity = own->effect_capacity};
    COIR_FREE_LIST_RELEASE(stage->free_appearances, stage->appearances, next_free,
                           coir_stage_extra(stage, index)->appearance);
    coir_props_set_flag(&stage->props[index], COIR_NODE_HAS_APPEARANCE, false);
}

void coir_appearances_free(coir_stage *stage)
{
    for (uint32_t i = 0; i < stage->free_appearances.end; i++) {
        coir_free(stage->appearances[i].effects);
    }
    coir_free(stage->appearances);
    coir_free(stage->on_top.nodes);
}

uint64_t coir_appearance_hash(const coir_stage *stage, uint32_t index)
{
    const coir_appearance *own = coir_appearance_of(stage, index);
    const float *p = own->parameters;
    uint64_t hash = COIR_HASH(0, coir_color_bits(own->flash), own->cascades, (double)own->on_top, p[0], p[1], p[2], p[3],
                              p[4], p[5], p[6], p[7]);
    if (coir_mask_of(stage, index)) {
        hash = COIR_HASH(hash, own->mask_desc.kind, own->mask_desc.threshold, own->mask_desc.inverted);
    }
    for (const coir_effect *effect = own->effects; effect != NULL && effect < own->effects + own->effect_count; effect++) {
        hash = COIR_HASH(coir_hash_add(hash, coir_shaders_hash(stage->graphics, effect->shader)), effect->kind,
                         effect->radius, effect->strength, effect->threshold, coir_color_bits(effect->color));
    }
    return hash;
}

bool coir_node_set_cascade_color(coir_node node, bool cascade)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    coir_appearance *own = found.stage ? coir_appearance_edit(found) : NULL;
    if (own) {
        own->cascades = cascade;
    }
    return own && coir_appearance_end_edit(found);
}

bool coir_node_cascade_color(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    const coir_appearance *own = found.stage ? coir_appearance_of(found.stage, found.index) : NULL;
    return own && own->cascades;
}

bool coir_node_set_on_top(coir_node node, bool on_top)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    coir_stage *stage = found.stage;
    if (stage && stage->props[found.index].kind == COIR_NODE_SCENE) {
        return coir_fail(COIR_ERROR_ARGUMENT, "a scene cannot be drawn on top of itself");
    }
    coir_appearance *own =
        stage && (!on_top || coir_node_list_reserve(&stage->on_top)) ? coir_appearance_edit(found) : NULL;
    if (!own) {
        return false;
    }
    coir_node_list_remove(&stage->on_top, found.index);
    own->on_top = on_top ? ++stage->times_on_top : 0;
    if (on_top) {
        stage->on_top.nodes[stage->on_top.count++] = found.index;
    }
    return coir_appearance_end_edit(found);
}

bool coir_node_on_top(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    return found.stage && coir_on_top_rank(found.stage, found.index) != 0;
}

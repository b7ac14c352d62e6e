/* A stage's list of node types, and the calls that go to every node or every type. */
#include "scene/appearance.h"

#include <stdio.h>

const coir_node_type coir_group_type = {.name = "group"};
const coir_node_type coir_scene_type = {.name = "scene"};

void coir_stage_add_core_types(coir_stage *stage)
{
    stage->types[COIR_NODE_GROUP] = &coir_group_type;
    stage->types[COIR_NODE_SCENE] = &coir_scene_type;
    stage->types[COIR_NODE_LAYER] = &coir_layer_type;
    stage->types[COIR_NODE_SPRITE] = &coir_sprite_type;
    stage->types[COIR_NODE_CANVAS] = &coir_canvas_type;
    stage->types[COIR_NODE_RECT] = &coir_rect_type;
    stage->type_count = COIR_CORE_NODE_TYPES;
}

bool coir_stage_kind_for(coir_stage *stage, const coir_node_type *type, uint8_t *kind)
{
    uint8_t slot = 0;
    while (slot < stage->type_count && stage->types[slot] != type) {
        slot++;
    }
    if (slot == COIR_MAX_NODE_TYPES) {
        return coir_fail(COIR_ERROR_LIMIT, "a director can have only %d types of node", COIR_MAX_NODE_TYPES);
    }
    if (slot == stage->type_count) {
        stage->types[stage->type_count++] = type;
    }
    *kind = slot;
    return true;
}

bool coir_stage_set_kind(coir_found node, const char *kind)
{
    coir_extra *extra = coir_stage_need_extra(node.stage, node.index);
    if (extra) {
        extra->kind = kind;
    }
    return extra != NULL;
}

const char *coir_node_kind(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (!found.stage) {
        return NULL;
    }
    const char *kind = coir_stage_extra(found.stage, found.index)->kind;
    return kind ? kind : coir_stage_type(found.stage, found.index)->name;
}

static void update_types(coir_stage *stage, bool last)
{
    for (uint32_t i = 0; i < stage->type_count; i++) {
        if (stage->types[i]->update && stage->types[i]->updates_last == last) {
            stage->types[i]->update(stage);
        }
    }
}

void coir_stage_update(coir_stage *stage)
{
    coir_flashes_fade(stage);
    update_types(stage, false);
    update_types(stage, true);
    if (stage->sort_by_y) {
        stage->sort_by_y(stage);
    }
}

void coir_stage_lose_context(coir_stage *stage)
{
    for (uint32_t i = 1; i < stage->pool.end; i++) {
        if (coir_pool_alive(&stage->pool, i) && coir_stage_type(stage, i)->context_lost) {
            coir_stage_type(stage, i)->context_lost(stage, i);
        }
    }
}

bool coir_stage_refuse_type(coir_node node, const char *noun)
{
    coir_found found = coir_stage_find(node);
    if (!found.stage) {
        return false;
    }
    char name[COIR_DESCRIPTION_SIZE] = "", description[COIR_DESCRIPTION_SIZE] = "";
    const char *given = coir_stage_extra(found.stage, found.index)->name;
    if (given && given[0] != '\0') {
        (void)snprintf(name, sizeof name, " \"%.80s\"", given);
    }
    const coir_node_type *type = coir_stage_type(found.stage, found.index);
    if (type->describe) {
        type->describe(found.stage, found.index, description);
    }

    /* A control is a group, which would tell the caller nothing. */
    bool plain = type == &coir_group_type;
    return coir_fail(COIR_ERROR_ARGUMENT, "the node%s is not a %s%s%s%s%s", name, noun, plain ? "" : ", but a ",
                     plain ? "" : type->name, description[0] != '\0' ? ": " : "", description);
}

coir_found coir_stage_find_type(coir_node node, const coir_node_type *type)
{
    coir_found found = coir_stage_find(node);
    if (found.stage && coir_stage_type(found.stage, found.index) != type) {
        coir_stage_refuse_type(node, type->name);
        found.stage = NULL;
    }
    return found;
}

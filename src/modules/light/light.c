/* The light as a node type, and the lists that lights and occluders are in. */
#include "base/hash.h"
#include "base/memory.h"
#include "modules/light/lights.h"
#include "scene/life.h"

static void close_lights(coir_module *module)
{
    coir_lights *all = (coir_lights *)module;
    coir_free(all->lights.nodes);
    coir_free(all->occluders.nodes);
    coir_free(all->placed);
    coir_visibility_free(&all->visibility);
}

const coir_module_type coir_lights_module = {.size = sizeof(coir_lights), .close = close_lights};

static coir_listed *listed_of(const coir_stage *stage, uint32_t index)
{
    return (coir_listed *)coir_stage_state(stage, index);
}

coir_found coir_listed_create(coir_found parent, const coir_node_type *type, bool occluder)
{
    coir_lights *all = (coir_lights *)coir_module_attach(parent.stage->context, &coir_lights_module);
    coir_node_list *list = !all ? NULL : occluder ? &all->occluders : &all->lights;
    coir_found found = list && coir_node_list_reserve(list) ? coir_stage_create_node(parent, type) : (coir_found){0};
    if (list && found.stage) {
        *listed_of(found.stage, found.index) = (coir_listed){list, list->count};
        list->nodes[list->count++] = found.index;
        coir_stage_set_kind(found, occluder ? "occluder" : "light");
        coir_stage_edit(found);
    }
    return found;
}

void coir_listed_remove(coir_stage *stage, uint32_t index)
{
    coir_listed *listed = listed_of(stage, index);
    uint32_t last = listed->list->nodes[--listed->list->count];
    listed->list->nodes[listed->slot] = last;
    listed_of(stage, last)->slot = listed->slot;
}

/* ---- Lights ---- */

static coir_light *light_of(const coir_stage *stage, uint32_t index)
{
    return (coir_light *)coir_stage_state(stage, index);
}

static uint64_t hash(const coir_stage *stage, uint32_t index)
{
    const coir_light *light = light_of(stage, index);
    return COIR_HASH(0, light->radius, light->intensity, light->beam.cone, light->beam.cone_softness,
                     light->beam.shadow_softness, light->shadows);
}

static const coir_node_type light_type = {
    .name = "light", .state_size = sizeof(coir_light), .destroy = coir_listed_remove, .hash = hash};

static bool check_radius(float radius)
{
    return coir_check_range("the radius", radius, 0, 1e9);
}

static coir_light *edit(coir_found found)
{
    coir_stage_edit(found);
    return light_of(found.stage, found.index);
}

coir_node coir_light_create(coir_node parent, float radius, coir_color color)
{
    COIR_API_CALL;
    coir_found above = coir_stage_find(parent);
    coir_found found =
        above.stage && check_radius(radius) ? coir_listed_create(above, &light_type, false) : (coir_found){0};
    if (found.stage) {
        coir_light *light = light_of(found.stage, found.index);
        *light = (coir_light){light->listed, radius, 1, {.cone = 360, .shadow_softness = 10}, true};
        coir_stage_edit(found)->color = color;
    }
    return coir_found_handle(found);
}

bool coir_light_set_radius(coir_node light, float radius)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(light, &light_type);
    if (!found.stage || !check_radius(radius)) {
        return false;
    }
    edit(found)->radius = radius;
    return true;
}

float coir_light_radius(coir_node light)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(light, &light_type);
    return found.stage ? light_of(found.stage, found.index)->radius : 0;
}

bool coir_light_set_intensity(coir_node light, float intensity)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(light, &light_type);
    if (!found.stage || !coir_check_range("the intensity", intensity, 0, 8)) {
        return false;
    }
    edit(found)->intensity = intensity;
    return true;
}

float coir_light_intensity(coir_node light)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(light, &light_type);
    return found.stage ? light_of(found.stage, found.index)->intensity : 0;
}

bool coir_light_set_cone(coir_node light, float degrees, float softness)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(light, &light_type);
    if (!found.stage || !coir_check_range("the cone's width", degrees, 0, 360) ||
        !coir_check_range("the cone's softness", softness, 0, 360)) {
        return false;
    }
    coir_beam *beam = &edit(found)->beam;
    beam->cone = degrees;
    beam->cone_softness = softness;
    return true;
}

bool coir_light_set_shadows(coir_node light, bool casts)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(light, &light_type);
    if (found.stage) {
        edit(found)->shadows = casts;
    }
    return found.stage != NULL;
}

bool coir_light_shadows(coir_node light)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(light, &light_type);
    return found.stage && light_of(found.stage, found.index)->shadows;
}

bool coir_light_set_shadow_softness(coir_node light, float degrees)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(light, &light_type);
    if (!found.stage || !coir_check_range("the shadows' softness", degrees, 0, 20)) {
        return false;
    }
    edit(found)->beam.shadow_softness = degrees;
    return true;
}

float coir_light_shadow_softness(coir_node light)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(light, &light_type);
    return found.stage ? light_of(found.stage, found.index)->beam.shadow_softness : 0;
}

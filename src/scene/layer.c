#include "scene/layer.h"

#include "base/check.h"
#include "base/hash.h"
#include "base/memory.h"
#include "scene/hold.h"
#include "scene/life.h"
#include "scheduler/engine.h"

/* A child of the clock `parent`, with the caller as its one user. Returns 0 on failure. */
static uint32_t create_clock(coir_stage *stage, uint32_t parent)
{
    uint32_t index = stage->first_free_clock ? stage->first_free_clock : stage->clock_count;
    if (!COIR_RESERVE(stage->clocks, stage->clock_capacity, index + 1)) {
        return 0;
    }

    coir_scope driver = coir_scope_create_managed(stage->clocks[parent].scheduler);
    coir_scheduler *scheduler = driver.id ? coir_scheduler_create_managed_child(driver) : NULL;
    if (!scheduler) {
        coir_scope_destroy_managed(driver);
        return 0;
    }
    stage->first_free_clock = stage->first_free_clock ? stage->clocks[index].next_free : 0;
    stage->clocks[index] = (coir_node_clock){
        .scheduler = scheduler, .driver = driver, .parent = parent, .users = 1, .ui = stage->clocks[parent].ui};
    stage->clocks[parent].users++;
    stage->clock_count += index == stage->clock_count;
    return index;
}

void coir_layer_release_clock(coir_stage *stage, uint32_t clock)
{
    while (--stage->clocks[clock].users == 0) {
        coir_node_clock unused = stage->clocks[clock];
        stage->clocks[clock].next_free = stage->first_free_clock;
        stage->first_free_clock = clock;
        coir_scope_destroy_managed(unused.driver);
        coir_scheduler_destroy_managed(unused.scheduler);
        clock = unused.parent;
    }
}

coir_node coir_layer_create(coir_node parent, coir_clock clock)
{
    COIR_API_CALL;
    coir_found above = coir_stage_find(parent);
    coir_stage *stage = above.stage;
    if (!stage || !coir_check_enum("clock", (int)clock, COIR_CLOCK_OWN)) {
        return (coir_node){0};
    }
    coir_found found = coir_stage_create_node(above, &coir_layer_type);
    if (!found.stage) {
        return (coir_node){0};
    }
    coir_layer *layer = coir_layer_of(stage, found.index);
    layer->parallax = (coir_vec2){1, 1};

    if (clock != COIR_CLOCK_PARENT) {
        uint32_t inherited = stage->links[found.index].clock;
        uint32_t own = clock == COIR_CLOCK_UI ? COIR_UI_CLOCK : create_clock(stage, inherited);
        if (!own) {
            coir_node_destroy(coir_found_handle(found));
            return (coir_node){0};
        }
        stage->clocks[own].users += clock == COIR_CLOCK_UI;
        stage->clocks[inherited].users--;
        stage->links[found.index].clock = (uint16_t)own; /* a process has room for 4,096 schedulers */
        layer->clock = clock;
        coir_hold_refresh(stage, found.index);
    }
    return coir_found_handle(found);
}

static void destroy_layer(coir_stage *stage, uint32_t index)
{
    if (coir_camera_of(stage, index)) {
        coir_node_list_remove(&stage->cameras, index);
    }
}

static uint64_t hash_layer(const coir_stage *stage, uint32_t index)
{
    const coir_layer *layer = coir_layer_of(stage, index);
    const coir_camera *camera = &layer->camera;
    uint64_t hash = COIR_HASH(0, layer->parallax.x, layer->parallax.y);
    if (!layer->has_camera) {
        return hash;
    }
    hash = COIR_HASH(hash, camera->position.x, camera->position.y, camera->zoom, camera->desc.snap);
    return coir_shake_hash(&camera->shake, camera->rotation != 0 ? COIR_HASH(hash, camera->rotation) : hash);
}

static void count_camera_time(coir_stage *stage, uint32_t index)
{
    coir_camera *camera = coir_camera_of(stage, index);
    if (camera) {
        coir_hold_count_time(stage, index, &camera->ticks, &camera->elapsed);
    }
}

const coir_node_type coir_layer_type = {
    .name = "layer",
    .state_size = sizeof(coir_layer),
    .destroy = destroy_layer,
    .hash = hash_layer,
    .before_hold = count_camera_time,
};

bool coir_layer_clock_fits(const coir_stage *stage, uint32_t index, uint32_t parent)
{
    coir_clock kind = coir_layer_clock(stage, index);
    uint32_t clock = stage->links[index].clock;
    return kind == COIR_CLOCK_UI ||
           stage->links[parent].clock == (kind == COIR_CLOCK_OWN ? stage->clocks[clock].parent : clock);
}

bool coir_layer_set_parallax(coir_node layer, coir_vec2 factor)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(layer, &coir_layer_type);
    if (!found.stage || !coir_check_vec2("the parallax", factor)) {
        return false;
    }
    coir_stage_edit(found);
    coir_layer_of(found.stage, found.index)->parallax = factor;
    return true;
}

coir_vec2 coir_layer_parallax(coir_node layer)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(layer, &coir_layer_type);
    return found.stage ? coir_layer_of(found.stage, found.index)->parallax : (coir_vec2){0};
}

coir_vec2 coir_layer_position(const coir_stage *stage, uint32_t index, coir_vec2 shift)
{
    coir_vec2 position = stage->props[index].local.origin;
    coir_vec2 factor = coir_layer_of(stage, index)->parallax;
    return (coir_vec2){position.x + shift.x * (1 - factor.x), position.y + shift.y * (1 - factor.y)};
}

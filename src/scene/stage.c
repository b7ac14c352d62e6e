#include "scene/stage.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/appearance.h"
#include "scene/culling_grid.h"

#include <string.h>

static size_t gap_to_cache_line(const coir_node_props *memory)
{
    return (0 - (uintptr_t)memory) % sizeof *memory;
}

/* An allocator aligns to less than a cache line, and props that lay across two would be two cache misses. */
static bool grow_props(coir_stage *stage, uint32_t span)
{
    size_t gap = gap_to_cache_line(stage->props_memory), count = stage->props_capacity ? stage->props_capacity - 1 : 0;
    if (!COIR_RESERVE(stage->props_memory, stage->props_capacity, span + 1)) {
        return false;
    }
    char *memory = (char *)stage->props_memory;
    stage->props = (void *)(memory + gap_to_cache_line(stage->props_memory));
    memmove(stage->props, memory + gap, count * sizeof *stage->props);
    return true;
}

bool coir_stage_reserve(coir_stage *stage, uint32_t span)
{
    return (span < stage->props_capacity || grow_props(stage, span)) &&
           COIR_RESERVE(stage->poses, stage->pose_capacity, span) &&
           COIR_RESERVE(stage->links, stage->link_capacity, span) &&
           COIR_RESERVE(stage->child_indices, stage->child_index_capacity, span);
}

bool coir_stage_open(coir_stage *stage, coir_scheduler *game, coir_scheduler *ui)
{
    if (!coir_stage_reserve(stage, 1) || !COIR_RESERVE(stage->child_lists, stage->free_child_lists.capacity, 1U) ||
        !COIR_RESERVE(stage->extras, stage->free_extras.capacity, 1U) ||
        !COIR_RESERVE(stage->clocks, stage->clock_capacity, 2U)) {
        return false;
    }
    coir_stage_add_core_types(stage);
    stage->props[0] = (coir_node_props){0};
    stage->poses[0] = (coir_node_pose){0};
    stage->links[0] = (coir_link){0};
    stage->child_indices[0] = 0;
    stage->child_lists[stage->free_child_lists.end++] = (coir_child_list){0};
    memset(&stage->extras[stage->free_extras.end++], 0, sizeof *stage->extras);

    /* The director is a user of both, so they are never destroyed with their nodes. */
    stage->clocks[COIR_GAME_CLOCK] = (coir_node_clock){.scheduler = game, .users = 1};
    stage->clocks[COIR_UI_CLOCK] = (coir_node_clock){.scheduler = ui, .users = 1, .ui = true};
    stage->clock_count = 2;
    return coir_pool_open(&stage->pool, COIR_OWNER_NODES);
}

void coir_stage_free(coir_stage *stage)
{
    for (uint32_t i = 0; i < stage->free_child_lists.end; i++) {
        coir_free(stage->child_lists[i].children);
        coir_culling_grid_free(i > 0 ? stage->draw_caches[i].grid : NULL);
    }
    for (int size = 0; size < COIR_SPARE_SIZES; size++) {
        for (coir_spare_array *spare = stage->spare_arrays[size], *next; spare; spare = next) {
            next = spare->next;
            coir_free(spare);
        }
    }
    coir_pool_close(&stage->pool);
    coir_free(stage->props_memory);
    coir_free(stage->poses);
    coir_free(stage->links);
    coir_free(stage->child_indices);
    coir_free(stage->sources);
    coir_free(stage->dirty);
    coir_free(stage->keys);
    coir_free(stage->name_buckets);
    coir_free(stage->draw_caches);
    coir_free(stage->child_lists);
    coir_free(stage->extras);
    coir_free(stage->clocks);
    coir_free(stage->cameras.nodes);
    coir_free(stage->canvases.nodes);
    coir_free(stage->y_sorted.nodes);
    coir_appearances_free(stage);
}

const coir_node_props *coir_stage_read(coir_node node)
{
    static const coir_node_props none = {.flags = COIR_NODE_HIDDEN};
    coir_found found = coir_stage_find(node);
    return found.stage ? &found.stage->props[found.index] : &none;
}

bool coir_stage_reserve_extra(coir_stage *stage)
{
    return COIR_FREE_LIST_RESERVE(stage->free_extras, stage->extras);
}

coir_extra *coir_stage_need_extra(coir_stage *stage, uint32_t index)
{
    coir_link *link = &stage->links[index];
    if (!link->extra) {
        if (!coir_stage_reserve_extra(stage)) {
            return NULL;
        }
        link->extra = COIR_FREE_LIST_TAKE(stage->free_extras, stage->extras, next_free);
        memset(&stage->extras[link->extra], 0, sizeof *stage->extras);
    }
    return &stage->extras[link->extra];
}

bool coir_node_list_reserve(coir_node_list *node_list)
{
    return COIR_RESERVE(node_list->nodes, node_list->capacity, node_list->count + 1);
}

void coir_node_list_remove(coir_node_list *node_list, uint32_t index)
{
    uint32_t at = 0;
    while (at < node_list->count && node_list->nodes[at] != index) {
        at++;
    }
    if (at < node_list->count) {
        memmove(&node_list->nodes[at], &node_list->nodes[at + 1], (--node_list->count - at) * sizeof *node_list->nodes);
    }
}

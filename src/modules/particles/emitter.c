/* The public calls on emitters. */
#include "modules/particles/emitter.h"

#include "base/check.h"
#include "base/memory.h"
#include "modules/particles/particle_file.h"
#include "scene/life.h"

#include <coir/random.h>

/* The alarm ends only with its node, which has seen to everything by then. */
static void alarm_ended(coir_alarm_listener *listener, uint32_t node)
{
    (void)listener, (void)node;
}

static coir_node create(coir_found parent, const coir_emitter_desc *desc, const coir_resource *file)
{
    coir_stage *stage = parent.stage;
    coir_emitters *all = &stage->emitters;
    bool room = coir_stage_reserve_extra(stage) && coir_node_list_reserve(&all->node_list);
    coir_emitter *emitter = room ? coir_alloc(sizeof *emitter) : NULL;
    coir_found found = emitter ? coir_stage_create_node(parent, COIR_NODE_EMITTER) : (coir_found){0};
    if (!found.stage) {
        coir_free(emitter);
        return (coir_node){0};
    }

    coir_stage_need_extra(stage, found.index)->emitter = emitter;
    emitter->node = found.index;
    emitter->place_in_node_list = all->node_list.count;
    all->node_list.nodes[all->node_list.count++] = found.index;
    emitter->file = file ? file->id : 0;
    emitter->revision = file ? file->revision : 0;
    emitter->stream_seed = coir_random_bits(&all->seeds);
    emitter->burst_seed = coir_random_bits(&all->seeds);

    coir_node node = coir_found_handle(found);
    coir_scope scope = coir_node_scope(node);
    all->listener = (coir_alarm_listener){.ring = coir_emitter_ring, .ended = alarm_ended};
    emitter->alarm = scope.id ? coir_alarm_start(scope, &all->listener, found.index) : (coir_task){0};
    if (!emitter->alarm.id || !coir_emitter_adopt(stage, emitter, desc)) {
        coir_node_destroy(node);
        return (coir_node){0};
    }
    coir_emitter_begin_stream(stage, emitter);
    return node;
}

coir_node coir_emitter_create(coir_node parent, const coir_emitter_desc *desc)
{
    COIR_API_CALL;
    coir_found above = coir_stage_find(parent);
    return above.stage && coir_emitter_desc_check(above.stage->graphics, desc) ? create(above, desc, NULL) : (coir_node){0};
}

coir_node coir_emitter_create_from(coir_node parent, coir_particles particles)
{
    COIR_API_CALL;
    coir_found above = coir_stage_find(parent);
    const coir_resource *file =
        above.stage ? coir_cache_check(above.stage->graphics, particles.id, &coir_particle_file_type) : NULL;
    return file ? create(above, &((const coir_particle_file *)file)->desc, file) : (coir_node){0};
}

void coir_emitter_free(coir_stage *stage, coir_emitter *emitter)
{
    /* Emitters come and go by the hundred, and their order does not matter. */
    coir_node_list *node_list = &stage->emitters.node_list;
    uint32_t last = node_list->nodes[--node_list->count];
    node_list->nodes[emitter->place_in_node_list] = last;
    coir_stage_extra(stage, last)->emitter->place_in_node_list = emitter->place_in_node_list;

    coir_free(emitter->buffer.blocks);
    coir_free(emitter);
}

/* Null, with an error, unless the node is an emitter. `stage` may be null. */
static coir_emitter *find(coir_node node, coir_stage **stage)
{
    coir_found found = coir_stage_find_kind(node, COIR_NODE_EMITTER, "particle emitter");
    if (stage) {
        *stage = found.stage;
    }
    return found.stage ? coir_stage_extra(found.stage, found.index)->emitter : NULL;
}

bool coir_emitter_set_desc(coir_node emitter, const coir_emitter_desc *desc)
{
    COIR_API_CALL;
    coir_stage *stage = NULL;
    coir_emitter *self = find(emitter, &stage);
    if (!self || !coir_emitter_desc_check(stage->graphics, desc) || !coir_emitter_adopt(stage, self, desc)) {
        return false;
    }
    self->file = 0;
    return true;
}

coir_emitter_desc coir_emitter_describe(coir_node emitter)
{
    COIR_API_CALL;
    const coir_emitter *self = find(emitter, NULL);
    return self ? self->given : (coir_emitter_desc){0};
}

static bool is_emitting(const coir_emitter *self)
{
    return self->burst_due || (self->desc.rate > 0 && coir_emitter_now(self) < self->stops);
}

bool coir_emitter_start(coir_node emitter)
{
    COIR_API_CALL;
    coir_stage *stage = NULL;
    coir_emitter *self = find(emitter, &stage);
    if (self && !is_emitting(self)) {
        coir_emitter_begin_stream(stage, self);
    }
    return self != NULL;
}

bool coir_emitter_stop(coir_node emitter)
{
    COIR_API_CALL;
    coir_stage *stage = NULL;
    coir_emitter *self = find(emitter, &stage);
    if (self) {
        coir_emitter_end_stream(stage, self);
    }
    return self != NULL;
}

bool coir_emitter_emitting(coir_node emitter)
{
    COIR_API_CALL;
    const coir_emitter *self = find(emitter, NULL);
    return self && is_emitting(self);
}

bool coir_emitter_burst(coir_node emitter, int count)
{
    COIR_API_CALL;
    coir_stage *stage = NULL;
    coir_emitter *self = find(emitter, &stage);
    return self && coir_check_range("the burst's count", count, 0, COIR_MAX_PARTICLES) &&
           coir_emitter_bear_burst(stage, self, (uint32_t)count);
}

int coir_emitter_count(coir_node emitter)
{
    COIR_API_CALL;
    const coir_emitter *self = find(emitter, NULL);
    return self ? (int)self->buffer.count : 0;
}

bool coir_emitter_set_auto_destroy(coir_node emitter, bool on)
{
    COIR_API_CALL;
    coir_emitter *self = find(emitter, NULL);
    if (self) {
        self->auto_destroy = on;
        self->auto_destroy_chosen = true;
        coir_emitter_plan_end(self);
    }
    return self != NULL;
}

bool coir_emitter_auto_destroy(coir_node emitter)
{
    COIR_API_CALL;
    const coir_emitter *self = find(emitter, NULL);
    return self && self->auto_destroy;
}

bool coir_emitter_set_space(coir_node emitter, coir_particle_space space)
{
    COIR_API_CALL;
    coir_stage *stage = NULL;
    coir_emitter *self = find(emitter, &stage);
    if (!self || !coir_check_enum("particle space", (int)space, COIR_PARTICLES_ATTACHED)) {
        return false;
    }
    self->space = space;
    coir_emitter_find_home(stage, self);
    return true;
}

coir_particle_space coir_emitter_space(coir_node emitter)
{
    COIR_API_CALL;
    const coir_emitter *self = find(emitter, NULL);
    return self ? self->space : COIR_PARTICLES_FREE;
}

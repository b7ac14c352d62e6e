/* The emitter as a node type, and its public calls. */
#include "modules/particles/emitter.h"

#include "base/check.h"
#include "base/memory.h"
#include "modules/particles/particle_file.h"
#include "scene/life.h"

#include <stdio.h>

/* The alarm ends only with its node, which has freed everything by then. */
static void alarm_ended(coir_alarm_listener *listener, uint32_t node)
{
    (void)listener, (void)node;
}

static void close_emitters(coir_module *module)
{
    coir_free((void *)((coir_emitters *)module)->items);
}

const coir_module_type coir_emitters_module = {.size = sizeof(coir_emitters), .close = close_emitters};

/* ---- The node type ---- */

static void destroy(coir_stage *stage, uint32_t index)
{
    /* Emitters are created and destroyed in hundreds, and their order does not matter. */
    coir_emitter *emitter = coir_emitter_of(stage, index), *last = emitter->all->items[--emitter->all->count];
    emitter->all->items[emitter->list_index] = last;
    last->list_index = emitter->list_index;
    coir_free(emitter->buffer.blocks);
}

/* Particles fly far outside the node's rectangle, and in an ancestor's space. */
static bool draws_anywhere(const coir_stage *stage, uint32_t index, coir_rect *bounds)
{
    (void)stage, (void)index, (void)bounds;
    return false;
}

static void describe(const coir_stage *stage, uint32_t index, char text[COIR_DESCRIPTION_SIZE])
{
    const coir_resource *file = coir_cache_find(coir_emitter_of(stage, index)->file, &coir_particle_file_type);
    (void)snprintf(text, COIR_DESCRIPTION_SIZE, "%s", file ? file->name : "");
}

static const coir_node_type emitter_type = {
    .name = "particle emitter",
    .state_size = sizeof(coir_emitter),
    .destroy = destroy,
    .update = coir_emitters_move,
    .updates_last = true,
    .draw = coir_draw_emitter,
    .bounds = draws_anywhere,
    .hash = coir_emitter_hash,
    .describe = describe,
};

/* ---- The public calls ---- */

static coir_node create(coir_found parent, const coir_emitter_desc *desc, const coir_particle_file *file)
{
    coir_stage *stage = parent.stage;
    coir_emitters *all = (coir_emitters *)coir_module_attach(stage->context, &coir_emitters_module);
    bool room = all && COIR_RESERVE(all->items, all->capacity, all->count + 1); /* NOLINT(bugprone-sizeof-expression) */
    coir_found found = room ? coir_stage_create_node(parent, &emitter_type) : (coir_found){0};
    if (!found.stage) {
        return (coir_node){0};
    }

    coir_emitter *emitter = coir_emitter_of(stage, found.index);
    coir_stage_set_kind(found, "emitter");
    emitter->all = all;
    emitter->node = found.index;
    emitter->list_index = all->count;
    all->items[all->count++] = emitter;
    emitter->file = file ? file->resource.id : 0;
    emitter->revision = file ? file->resource.revision : 0;
    emitter->space = file ? file->space : COIR_PARTICLES_FREE;
    emitter->stream_seed = coir_random_bits(&all->seeds);
    emitter->burst_seed = coir_random_bits(&all->seeds);

    coir_node node = coir_found_handle(found);
    coir_scope scope = coir_node_scope(node);
    all->listener = (coir_alarm_listener){.ring = coir_emitter_on_alarm, .ended = alarm_ended};
    emitter->alarm = scope.id ? coir_alarm_start(scope, &all->listener, found.index) : (coir_task){0};
    if (!emitter->alarm.id || !coir_emitter_apply_desc(stage, emitter, desc)) {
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
    const coir_particle_file *file =
        above.stage
            ? (const coir_particle_file *)coir_cache_check(above.stage->context, particles.id, &coir_particle_file_type)
            : NULL;
    return file ? create(above, &file->desc, file) : (coir_node){0};
}

/* Null, with an error, unless the node is an emitter. `stage` may be null. */
static coir_emitter *find(coir_node node, coir_stage **stage)
{
    coir_found found = coir_stage_find_type(node, &emitter_type);
    if (stage) {
        *stage = found.stage;
    }
    return found.stage ? coir_emitter_of(found.stage, found.index) : NULL;
}

bool coir_emitter_set_desc(coir_node emitter, const coir_emitter_desc *desc)
{
    COIR_API_CALL;
    coir_stage *stage = NULL;
    coir_emitter *self = find(emitter, &stage);
    if (!self || !coir_emitter_desc_check(stage->graphics, desc) || !coir_emitter_apply_desc(stage, self, desc)) {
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
           coir_emitter_spawn_burst(stage, self, (uint32_t)count);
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
        coir_emitter_schedule_alarm(self);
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
    self->space_chosen = true;
    coir_emitter_find_home(stage, self);
    return true;
}

coir_particle_space coir_emitter_space(coir_node emitter)
{
    COIR_API_CALL;
    const coir_emitter *self = find(emitter, NULL);
    return self ? self->space : COIR_PARTICLES_FREE;
}

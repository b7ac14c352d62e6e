/* Voices that follow a node, and are panned and faded by where it is from the camera. */
#include "audio/audio.h"
#include "base/context.h"
#include "base/hash.h"
#include "base/memory.h"
#include "modules/spatial/state.h"
#include "scene/layer.h"
#include "scene/space.h"

/* ---- Where a voice is ---- */

static void locate(const coir_stage *stage, uint32_t index, coir_follower *follow)
{
    uint32_t layer = stage->links[index].parent;
    while (layer && !coir_camera_of(stage, layer)) {
        layer = stage->links[layer].parent;
    }
    coir_transform space;
    coir_space_to(stage, index, layer, &space);
    follow->layer = layer ? coir_stage_handle(stage, layer) : (coir_node){0};
    follow->point = space.origin;
}

/* Returns false if the camera has been destroyed. */
static bool measure(const coir_stage *stage, const coir_follower *follow, coir_placement *placement)
{
    coir_rect view = stage->visible;
    coir_vec2 listener = {view.x + view.width / 2, view.y + view.height / 2};
    coir_found layer = coir_stage_find_silently(follow->layer);
    if (follow->layer.id && !layer.stage) {
        return false;
    }
    listener = layer.stage ? coir_camera_of(stage, layer.index)->position : listener;
    coir_vec2 offset = {follow->point.x - listener.x, follow->point.y - listener.y}, on_screen = offset;
    coir_transform space;
    if (layer.stage && coir_space_to(stage, layer.index, 0, &space)) {
        on_screen = coir_transform_vector(&space, offset);
    }

    /* Negated, so that a position that has overflowed is silent too. */
    float distance = sqrtf(offset.x * offset.x + offset.y * offset.y);
    if (!(distance < follow->range && isfinite(on_screen.x))) {
        *placement = (coir_placement){.attenuation = 1};
    } else {
        *placement = (coir_placement){distance / follow->range, fminf(fmaxf(2 * on_screen.x / view.width, -1), 1)};
    }
    return true;
}

/* A sound that plays once goes on from where its node was last seen. A loop would do so for ever, so it is silent. */
static void update(const coir_spatial *own, coir_follower *follow)
{
    const coir_context *context = own->module.context;
    coir_found found = coir_stage_find_silently(follow->node);
    bool running = found.stage && coir_node_running(follow->node);
    if (running) {
        locate(context->stage, found.index, follow);
    }
    coir_placement placement = {.attenuation = 1};
    if ((!running && follow->alarm.id) || measure(context->stage, follow, &placement)) {
        coir_voices_set_placement(context->audio, coir_handle_index(follow->voice.id), placement);
    }
}

static void forget(coir_follower *follow)
{
    coir_task alarm = follow->alarm;
    *follow = (coir_follower){0};
    if (coir_task_alive(alarm)) {
        coir_task_cancel(alarm);
    }
}

static void place_voices(coir_voice_placer *placer)
{
    coir_spatial *own = COIR_CONTAINER(placer, coir_spatial, placer);
    for (int i = 0; i < COIR_VOICE_INDEX_COUNT; i++) {
        coir_follower *follow = &own->followers[i];
        if (follow->voice.id && coir_voice_alive(follow->voice)) {
            update(own, follow);
        } else if (follow->voice.id) {
            forget(follow);
        }
    }
}

/* The caller has pinned the lifetime, as whatever destroys a node has. */
static void stop_orphans(coir_alarm_listener *listener, uint32_t key)
{
    (void)key;
    coir_spatial *own = COIR_CONTAINER(listener, coir_spatial, listener);
    for (int i = 0; i < COIR_VOICE_INDEX_COUNT; i++) {
        coir_follower *follow = &own->followers[i];
        coir_voice voice = follow->voice;
        if (follow->alarm.id && !coir_task_alive(follow->alarm)) {
            *follow = (coir_follower){0};
            if (coir_voice_alive(voice)) {
                coir_voice_stop(voice);
            }
        }
    }
}

/* ---- The module ---- */

static bool open_module(coir_module *module)
{
    coir_spatial *own = (coir_spatial *)module;
    own->listener = (coir_alarm_listener){.ring = coir_alarm_ignore, .ended = stop_orphans};
    own->placer.place = place_voices;
    module->context->audio->placer = &own->placer;
    return true;
}

static uint64_t hash_module(const coir_module *module)
{
    uint64_t sum = 0;
    for (int i = 0; i < COIR_VOICE_INDEX_COUNT; i++) {
        const coir_follower *follow = &((const coir_spatial *)module)->followers[i];
        sum += follow->voice.id ? COIR_HASH(0, follow->range, follow->point.x, follow->point.y) : 0;
    }
    return sum;
}

static const coir_module_type spatial_type = {
    .name = "spatial", .size = sizeof(coir_spatial), .open = open_module, .hash = hash_module};

/* ---- The public calls ---- */

/* Does all that can fail, and changes no voice. */
static coir_spatial *prepare(const coir_audio *audio, coir_follower *follow, bool loop)
{
    coir_found found = coir_stage_find(follow->node);
    if (!found.stage || !coir_check_range("the range", follow->range, 0, HUGE_VAL)) {
        return NULL;
    }
    if (found.stage->context->audio != audio) {
        coir_fail(COIR_ERROR_ARGUMENT, "the node belongs to another director");
        return NULL;
    }
    coir_spatial *own = (coir_spatial *)coir_module_attach(found.stage->context, &spatial_type);
    if (own && loop) {
        coir_scope scope = coir_node_scope(follow->node);
        follow->alarm = scope.id ? coir_alarm_start(scope, &own->listener, 0) : (coir_task){0};
    }
    locate(found.stage, found.index, follow);
    return !loop || follow->alarm.id ? own : NULL;
}

static void keep(coir_spatial *own, const coir_follower *follow)
{
    coir_follower *kept = &own->followers[coir_handle_index(follow->voice.id)], earlier = *kept;
    *kept = *follow;
    forget(&earlier);
}

coir_voice coir_sound_play_from(coir_sound sound, coir_node node, float range, const coir_voice_desc *desc)
{
    COIR_API_CALL;
    coir_voice_record voice = {.sound = coir_sound_require(sound)};
    coir_follower follow = {.node = node, .range = range};
    const coir_context *context = voice.sound ? voice.sound->resource.context : NULL;
    coir_spatial *own = context ? prepare(context->audio, &follow, desc && desc->loop) : NULL;
    if (!own) {
        return (coir_voice){0};
    }
    measure(context->stage, &follow, &voice.placement);
    coir_voice handle = follow.voice = coir_voices_start(context->audio, voice, desc);
    if (!handle.id) {
        forget(&follow);
        return handle;
    }
    keep(own, &follow);
    coir_voices_end_stolen(context->audio);
    return handle;
}

bool coir_voice_follow(coir_voice voice, coir_node node, float range)
{
    COIR_API_CALL;
    coir_voice_ref ref = coir_voices_find(voice);
    if (!ref.audio) {
        return false;
    }
    uint32_t index = coir_handle_index(voice.id);
    coir_placement placement = {0};
    if (node.id) {
        coir_follower follow = {.voice = voice, .node = node, .range = range};
        coir_spatial *own = prepare(ref.audio, &follow, ref.voice->loop);
        if (!own) {
            return false;
        }
        measure(own->module.context->stage, &follow, &placement);
        keep(own, &follow);
    } else if (ref.audio->placer) {
        forget(&COIR_CONTAINER(ref.audio->placer, coir_spatial, placer)->followers[index]);
    }
    coir_voices_set_placement(ref.audio, index, placement);
    return true;
}

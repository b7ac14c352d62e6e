/* Animations and shaders that are destroyed with a node. Each has an alarm in the node's scope, which is never set. */
#include "base/memory.h"
#include "render/animations.h"
#include "render/shaders.h"
#include "scene/stage.h"
#include "scheduler/engine.h"

typedef enum object_kind {
    OBJECT_ANIMATION,
    OBJECT_SHADER,
    OBJECT_KINDS,
} object_kind;

typedef struct owned_object {
    uint64_t id;
    coir_task alarm;
} owned_object;

/* An object's place follows from its handle's index. So one that the game destroys itself leaves an alarm behind only
 * until that index is used again, however long the node lives. */
typedef struct owned_objects {
    coir_module module;
    coir_alarm_listener listener;
    owned_object *objects;
    uint32_t count, capacity;
} owned_objects;

static void alarm_ended(coir_alarm_listener *listener, uint32_t key)
{
    owned_object object = COIR_CONTAINER(listener, owned_objects, listener)->objects[key];
    if (coir_task_alive(object.alarm)) {
        return; /* another alarm has taken its place */
    }
    if (key % OBJECT_KINDS == OBJECT_ANIMATION && coir_pool_find(object.id, COIR_OWNER_ANIMATIONS)) {
        coir_animation_destroy((coir_animation){object.id});
    } else if (key % OBJECT_KINDS == OBJECT_SHADER && coir_pool_find(object.id, COIR_OWNER_SHADERS)) {
        coir_shader_destroy((coir_shader){object.id});
    }
}

static bool open_module(coir_module *module)
{
    ((owned_objects *)module)->listener.ended = alarm_ended;
    return true;
}

static void close_module(coir_module *module)
{
    coir_free(((owned_objects *)module)->objects);
}

static const coir_module_type module_type = {.size = sizeof(owned_objects), .open = open_module, .close = close_module};

static bool destroy_with(coir_found node, object_kind kind, uint64_t id)
{
    uint32_t key = coir_handle_index(id) * OBJECT_KINDS + (uint32_t)kind;
    owned_objects *owned = (owned_objects *)coir_module_attach(node.stage->context, &module_type);
    if (!owned || !COIR_RESERVE(owned->objects, owned->capacity, key + 1)) {
        return false;
    }
    while (owned->count <= key) {
        owned->objects[owned->count++] = (owned_object){0};
    }

    coir_scope scope = coir_node_scope(coir_stage_handle(node.stage, node.index));
    coir_task alarm = scope.id ? coir_alarm_start(scope, &owned->listener, key) : (coir_task){0};
    if (!alarm.id) {
        return false;
    }
    coir_task older = owned->objects[key].alarm;
    owned->objects[key] = (owned_object){id, alarm};
    if (coir_task_alive(older)) {
        coir_task_cancel(older);
    }
    return true;
}

bool coir_animation_destroy_with(coir_animation animation, coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    const coir_animation_clip *clip = found.stage ? coir_animations_check(found.stage->graphics, animation) : NULL;
    if (clip && clip->from_atlas) {
        return coir_fail(COIR_ERROR_STATE, "the animation belongs to an atlas, and is destroyed with it");
    }
    return clip && destroy_with(found, OBJECT_ANIMATION, animation.id);
}

bool coir_shader_destroy_with(coir_shader shader, coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    return found.stage && coir_shaders_check(found.stage->graphics, shader) &&
           destroy_with(found, OBJECT_SHADER, shader.id);
}

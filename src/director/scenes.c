/* The stack of scenes. Hooks and cleanups run between any two steps here and may destroy any
 * scene, so scenes are kept by handle and found again each time. */
#include "director/director.h"

#include "base/memory.h"
#include "director/transition.h"
#include "scene/hold.h"
#include "scene/life.h"

/* ---- Applying ---- */

static void set_flag(coir_node scene, unsigned flag, bool on)
{
    coir_found found = coir_stage_find_silently(scene);
    if (found.stage) {
        coir_hold_set_flag(found.stage, found.index, flag, on);
    }
}

static void discard(coir_node scene)
{
    if (coir_node_alive(scene)) {
        coir_node_destroy(scene);
    }
}

static bool on_stack(const coir_scenes *scenes, coir_node scene)
{
    for (uint32_t i = 0; i < scenes->depth; i++) {
        if (scenes->stack[i].id == scene.id) {
            return true;
        }
    }
    return false;
}

static void leave(const coir_scenes *scenes, coir_node scene)
{
    if (on_stack(scenes, scene)) {
        set_flag(scene, COIR_LINK_STAGED | COIR_LINK_FROZEN, false);
    } else {
        discard(scene);
    }
}

/* Takes off the scenes that the game has destroyed itself, and returns the top one. */
static coir_node prune(coir_scenes *scenes)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scenes->depth; i++) {
        if (coir_node_alive(scenes->stack[i])) {
            scenes->stack[kept++] = scenes->stack[i];
        }
    }
    scenes->depth = kept;
    return kept > 0 ? scenes->stack[kept - 1] : (coir_node){0};
}

/* Shows the scene on top of the stack, if it is not shown already. */
static void show(coir_director *director, const coir_request *request)
{
    coir_scenes *scenes = &director->scenes;
    coir_node old = scenes->shown, next = prune(scenes);
    if (next.id == old.id || director->destroyed) {
        return;
    }
    scenes->shown = next;
    director->graphics.changed = true;

    if (request->ticks == 0) {
        leave(scenes, old);
        set_flag(next, COIR_LINK_STAGED, true);
        return;
    }
    scenes->request = *request;
    scenes->leaving = old;
    scenes->began = coir_scheduler_ticks(director->ui);
    director->input.blocked = true;
    coir_transition_begin(director);
    set_flag(old, COIR_LINK_FROZEN, true);
    set_flag(next, COIR_LINK_STAGED | COIR_LINK_FROZEN, true);
}

static void finish_transition(coir_director *director)
{
    coir_scenes *scenes = &director->scenes;
    scenes->request.ticks = 0;
    director->input.blocked = false;
    director->graphics.changed = true;
    coir_transition_end(director);
    leave(scenes, scenes->leaving);
    set_flag(scenes->shown, COIR_LINK_FROZEN, false);
}

static uint32_t depth_after(uint32_t depth, coir_change change)
{
    switch (change) {
    case COIR_CHANGE_PUSH:
        return depth + 1;
    case COIR_CHANGE_REPLACE:
        return depth > 0 ? depth : 1;
    case COIR_CHANGE_POP:
        return depth > 0 ? depth - 1 : 0;
    default:
        return depth > 0 ? 1 : 0;
    }
}

static void perform(coir_director *director, const coir_request *request)
{
    coir_scenes *scenes = &director->scenes;
    if (request->scene.id && !coir_node_alive(request->scene)) {
        return;
    }

    /* The scene that is showing is destroyed when it leaves. Those that were hidden under it are destroyed now. */
    uint32_t depth = depth_after(scenes->depth, request->change);
    while (scenes->depth > depth) {
        coir_node popped = scenes->stack[--scenes->depth];
        if (popped.id != scenes->shown.id) {
            discard(popped);
        }
    }
    if (request->scene.id) {
        scenes->stack[depth - 1] = request->scene;
        scenes->depth = depth;
    }
    scenes->popped_last = depth == 0;
    show(director, request);
}

float coir_scenes_progress(const coir_director *director)
{
    const coir_scenes *scenes = &director->scenes;
    int64_t elapsed = coir_scheduler_ticks(director->ui) - scenes->began;
    return elapsed >= scenes->request.ticks ? 1 : fminf((float)elapsed / (float)scenes->request.ticks, 0.999999F);
}

static void apply_requests(coir_director *director)
{
    coir_scenes *scenes = &director->scenes;
    scenes->applying = true;
    if (coir_director_in_transition(director) && coir_scenes_progress(director) == 1) {
        finish_transition(director);
    }

    /* Requests that hooks make meanwhile wait for the next call, so that two scenes which replace
     * each other on entering cannot hang the game. */
    for (uint32_t due = scenes->request_count; due > 0 && !coir_director_in_transition(director); due--) {
        coir_request request = scenes->requests[0];
        memmove(scenes->requests, scenes->requests + 1, --scenes->request_count * sizeof request);
        perform(director, &request);
        if (!coir_director_in_transition(director)) {
            discard(request.root);
        }
    }

    if (!coir_director_in_transition(director)) {
        director->input.blocked = false;
        show(director, &(coir_request){0});
        if (scenes->popped_last && scenes->request_count == 0) {
            coir_director_quit(director, 0);
        }
    }
    scenes->applying = false;

    if (!director->destroyed && !coir_scheduler_separate(director->ui)) {
        int64_t left = scenes->began + scenes->request.ticks - coir_scheduler_ticks(director->ui);
        coir_alarm_set(scenes->alarm, coir_director_in_transition(director) ? left : INT64_MAX);
    }
}

void coir_scenes_apply(coir_director *director)
{
    apply_requests(director);
    if (coir_director_in_transition(director)) {
        coir_transition_call(director);
    }
}

static void ring(coir_alarm_listener *listener, uint32_t key)
{
    (void)key;
    apply_requests(COIR_CONTAINER(listener, coir_director, scenes.listener));
}

bool coir_scenes_open(coir_director *director)
{
    coir_scenes *scenes = &director->scenes;
    scenes->listener = (coir_alarm_listener){.ring = ring, .ended = coir_alarm_ignore};
    scenes->alarm = coir_alarm_start(director->input.listeners.scope, &scenes->listener, 0);
    return scenes->alarm.id != 0;
}

/* ---- Requesting ---- */

static bool check_scene(const coir_director *director, coir_node scene)
{
    coir_found found = coir_stage_find_type(scene, &coir_scene_type);
    if (!found.stage) {
        return false;
    }
    if (found.stage != &director->stage) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the scene belongs to another director");
    }

    const coir_scenes *scenes = &director->scenes;
    bool taken = on_stack(scenes, scene) || (found.stage->links[found.index].flags & COIR_LINK_STAGED);
    for (uint32_t i = 0; i < scenes->request_count; i++) {
        taken |= scenes->requests[i].scene.id == scene.id;
    }
    return !taken || coir_fail(COIR_ERROR_STATE, "the scene is already on the stack, or waiting to be");
}

static bool check_pop(const coir_scenes *scenes)
{
    uint32_t depth = scenes->depth;
    for (uint32_t i = 0; i < scenes->request_count; i++) {
        depth = depth_after(depth, scenes->requests[i].change);
    }
    return depth > 0 || coir_fail(COIR_ERROR_STATE, "there will be no scene to pop");
}

static bool request(coir_director *director, coir_change change, coir_node scene, const coir_transition_desc *transition)
{
    if (!coir_director_usable(director)) {
        return false;
    }
    coir_scenes *scenes = &director->scenes;
    coir_request made = {.change = change, .scene = scene};
    if (!(change <= COIR_CHANGE_REPLACE ? check_scene(director, scene) : check_pop(scenes))) {
        return false;
    }
    if (transition) {
        made.transition = *transition;
        if (!coir_transition_check(director, transition) ||
            !coir_ticks_from_seconds("the transition's time", transition->seconds == 0 ? 0.5 : transition->seconds,
                                     &made.ticks)) {
            return false;
        }
    }

    /* The stack grows now, so that a request that was accepted cannot fail. */
    if (!COIR_RESERVE(scenes->requests, scenes->request_capacity, scenes->request_count + 1) ||
        !COIR_RESERVE(scenes->stack, scenes->stack_capacity, scenes->depth + scenes->request_count + 2) ||
        !coir_transition_prepare(director, &made)) {
        return false;
    }
    scenes->requests[scenes->request_count++] = made;

    /* A timer's or an action's request applies at its own moment, once the callback has returned. */
    if (coir_scheduler_firing(director->ui) && !scenes->applying && !coir_director_in_transition(director)) {
        coir_alarm_set(scenes->alarm, 0);
    }

    /* Otherwise a second click in the same frame would ask for the change again. */
    director->input.blocked |= director->in_frame && made.ticks != 0;
    return true;
}

bool coir_director_push(coir_director *director, coir_node scene, const coir_transition_desc *transition)
{
    COIR_API_CALL;
    return request(director, COIR_CHANGE_PUSH, scene, transition);
}

bool coir_director_replace(coir_director *director, coir_node scene, const coir_transition_desc *transition)
{
    COIR_API_CALL;
    return request(director, COIR_CHANGE_REPLACE, scene, transition);
}

bool coir_director_pop(coir_director *director, const coir_transition_desc *transition)
{
    COIR_API_CALL;
    return request(director, COIR_CHANGE_POP, (coir_node){0}, transition);
}

bool coir_director_pop_to_root(coir_director *director, const coir_transition_desc *transition)
{
    COIR_API_CALL;
    return request(director, COIR_CHANGE_POP_TO_ROOT, (coir_node){0}, transition);
}

coir_node coir_scene_create(coir_director *director)
{
    COIR_API_CALL;
    coir_stage *stage = coir_director_given(director) ? &director->stage : NULL;
    return coir_found_handle(coir_stage_create_node((coir_found){stage, 0}, &coir_scene_type));
}

coir_node coir_director_scene(const coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) && coir_node_alive(director->scenes.shown) ? director->scenes.shown
                                                                                    : (coir_node){0};
}

bool coir_director_in_transition(const coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) && director->scenes.request.ticks != 0;
}

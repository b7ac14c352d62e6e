/* The step that plays an animation. It runs once for each animation frame, and STEP_BETWEEN in between. It looks the
 * animation up each time, so a reload applies from the next animation frame. */
#include "action/internal.h"
#include "base/check.h"
#include "render/animations.h"
#include "scene/stage.h"

#include <coir/sprite.h>

bool coir_action_animate(coir_action action, coir_animation animation)
{
    COIR_API_CALL;
    action_ref ref = coir_action_require(action);
    coir_found sprite = ref.runner ? coir_stage_find_sprite(action_at(ref)->node) : (coir_found){0};
    const coir_animation_clip *clip = sprite.stage ? coir_animations_check(sprite.stage->graphics, animation) : NULL;
    if (!clip) {
        return false;
    }

    /* Until it begins, its duration only has to say whether it takes time. */
    step_record step = {.kind = STEP_ANIMATE, .animate = {.animation = animation}};
    for (uint32_t i = 0; i < clip->count && i < clip->length && step.duration == 0; i++) {
        step.duration = clip->frames[i].ticks;
    }
    return coir_action_append(ref, &step);
}

bool coir_action_on_frame(coir_action action, coir_animation_fn *fn, void *user, coir_call_fn *cleanup)
{
    COIR_API_CALL;
    action_ref ref = coir_action_require(action);
    if (!ref.runner || !coir_check_given("the callback", fn)) {
        return false;
    }
    step_record *step = step_at(ref, action_at(ref)->newest);
    if (step->kind != STEP_ANIMATE || step->animate.fn) {
        return coir_fail(COIR_ERROR_STATE, "a callback for frames must follow an animation that has none");
    }
    step->animate.fn = fn;
    step->user = user;
    step->cleanup = cleanup;
    action_at(ref)->calls_game = true;
    return true;
}

static coir_action played_action(coir_node sprite, coir_animation *animation)
{
    coir_task alarm = {0};
    action_ref ref = coir_action_next(sprite, &alarm);
    while (ref.runner && !action_at(ref)->played.id) {
        ref = coir_action_next(sprite, &alarm);
    }
    *animation = ref.runner ? action_at(ref)->played : (coir_animation){0};
    return action_handle(ref);
}

coir_action coir_sprite_play(coir_node sprite, coir_animation animation, int count)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_sprite(sprite);
    if (!found.stage || !coir_animations_check(found.stage->graphics, animation)) {
        return (coir_action){0};
    }
    coir_animation playing;
    coir_action older = played_action(sprite, &playing);
    if (playing.id == animation.id) {
        return older;
    }

    /* The older one goes last, so that a failure changes nothing, and its cleanups find the new one playing. */
    coir_action action = coir_action_create(sprite);
    if (!action.id) {
        return action;
    }
    if (!coir_action_animate(action, animation) || !coir_action_repeat(action, count)) {
        coir_action_cancel(action);
        return (coir_action){0};
    }
    action_at(coir_action_require(action))->played = animation;
    if (older.id) {
        action_at(coir_action_require(older))->played.id = 0;
        coir_action_cancel(older);
    }
    return action;
}

/* The image's atlas may have been unloaded, which is not an error here. */
static void show(coir_node sprite, coir_image image)
{
    if (coir_pool_find(image.id, COIR_OWNER_IMAGES)) {
        coir_sprite_set_image(sprite, image);
    }
}

void coir_animate_show_early(action_ref ref, uint32_t index)
{
    animate_step *animate = &step_at(ref, index)->animate;
    const coir_animation_clip *clip = coir_animations_find(animate->animation);
    if (!clip) {
        return;
    }

    /* Frames that take no time are never drawn, except the last. */
    uint32_t first = 0;
    while (clip->frames[first].ticks == 0 && first + 1 < clip->count && first + 1 < clip->length) {
        first++;
    }
    if (clip->frames[first].ticks > 0 || !clip->restores) {
        animate->before = coir_sprite_image(action_at(ref)->node);
        animate->early = clip->frames[first].image;
        show(action_at(ref)->node, animate->early);
    }
}

void coir_animate_advance(action_ref ref, uint32_t index)
{
    step_record *step = step_at(ref, index);
    animate_step *animate = &step->animate;
    coir_node sprite = action_at(ref)->node;
    coir_animation_clip *clip = coir_animations_find(animate->animation);
    bool begins = step->state == STEP_READY;
    if (begins) {
        animate->shown = 0;
        coir_image image = coir_sprite_image(sprite);
        animate->before = animate->early.id && image.id == animate->early.id ? animate->before : image;
        animate->early.id = 0;
    }

    step->state = STEP_DONE;
    if (!clip) {
        /* The step still takes time, or an action that repeats it for ever would never stop looping. */
        if (begins && step->duration > 0) {
            coir_play_start_running(ref, index);
        }
        return;
    }
    if (animate->shown >= clip->length) {
        if (clip->restores) {
            show(sprite, animate->before);
        }
        return;
    }

    const coir_animation_clip_frame *frame = &clip->frames[animate->shown++ % clip->count];
    show(sprite, frame->image);
    step->state = STEP_BETWEEN;
    if (frame->ticks > 0) {
        step->duration = frame->ticks;
        coir_play_start_running(ref, index);
    }
    if (frame->event && animate->fn) {
        clip->users++;
        animate->fn(step->user, frame->event);
        coir_animation_clip_release(clip);
    }
}

#include "render/animations.h"

#include "base/error.h"
#include "base/memory.h"
#include "render/images.h"
#include "scheduler/engine.h"

static coir_animation_clip *make_animation_clip(const coir_animation_frame *frames, uint32_t count)
{
    size_t size = sizeof(coir_animation_clip) + count * sizeof(coir_animation_clip_frame);
    for (uint32_t i = 0; i < count; i++) {
        size += frames[i].event ? strlen(frames[i].event) + 1 : 0;
    }
    coir_animation_clip *clip = coir_alloc(size);
    if (!clip) {
        return NULL;
    }

    clip->users = 1;
    clip->length = clip->count = count;
    char *events = (char *)&clip->frames[count];
    for (uint32_t i = 0; i < count; i++) {
        clip->frames[i].image = frames[i].image;
        if (!coir_ticks_from_seconds("a frame's duration", frames[i].seconds, &clip->frames[i].ticks)) {
            coir_free(clip);
            return NULL;
        }
        if (frames[i].event) {
            size_t event_size = strlen(frames[i].event) + 1;
            clip->frames[i].event = memcpy(events, frames[i].event, event_size);
            events += event_size;
        }
    }
    return clip;
}

void coir_animation_clip_release(coir_animation_clip *clip)
{
    if (--clip->users == 0) {
        coir_free(clip);
    }
}

double coir_animation_clip_duration(const coir_animation_clip *clip)
{
    uint64_t rounds = clip->length / clip->count, rest = clip->length % clip->count;
    double ticks = 0;
    for (uint32_t i = 0; i < clip->count; i++) {
        ticks += (double)clip->frames[i].ticks * (double)(rounds + (i < rest));
    }
    return ticks / COIR_TICKS_PER_SECOND;
}

coir_animation coir_animations_add(coir_graphics *graphics, const coir_animation_frame *frames, uint32_t count)
{
    coir_pool *pool = &graphics->animation_pool;
    bool room = (pool->generations || coir_pool_open(pool, COIR_OWNER_ANIMATIONS)) &&
                COIR_RESERVE(graphics->clips, graphics->animation_clip_capacity, coir_pool_span(pool));
    coir_animation_clip *clip = room ? make_animation_clip(frames, count) : NULL;
    uint32_t index = clip ? coir_pool_take(pool, "animations") : 0;
    if (!index) {
        coir_free(clip);
        return (coir_animation){0};
    }
    graphics->clips[index] = clip;
    return (coir_animation){coir_pool_handle(pool, index)};
}

void coir_animations_remove(coir_graphics *graphics, coir_animation animation)
{
    uint32_t index = coir_handle_index(animation.id);
    coir_animation_clip_release(graphics->clips[index]);
    coir_pool_end(&graphics->animation_pool, index);
    coir_pool_recycle(&graphics->animation_pool, index);
}

void coir_animations_replace(coir_graphics *graphics, coir_animation animation, coir_animation newer)
{
    coir_animation_clip *older = graphics->clips[coir_handle_index(animation.id)];
    graphics->clips[coir_handle_index(animation.id)] = graphics->clips[coir_handle_index(newer.id)];
    graphics->clips[coir_handle_index(newer.id)] = older;
    coir_animations_remove(graphics, newer);
}

void coir_animations_close(coir_graphics *graphics)
{
    for (uint32_t i = 1; i < graphics->animation_pool.end; i++) {
        if (coir_pool_alive(&graphics->animation_pool, i)) {
            coir_animation_clip_release(graphics->clips[i]);
        }
    }
    coir_pool_close(&graphics->animation_pool);
    coir_free(graphics->clips);
}

static coir_graphics *owner_of(coir_animation animation)
{
    coir_pool *pool = coir_pool_require(animation.id, COIR_OWNER_ANIMATIONS, "animation");
    return pool ? COIR_CONTAINER(pool, coir_graphics, animation_pool) : NULL;
}

coir_animation_clip *coir_animations_find(coir_animation animation)
{
    coir_pool *pool = coir_pool_find(animation.id, COIR_OWNER_ANIMATIONS);
    return pool ? COIR_CONTAINER(pool, coir_graphics, animation_pool)->clips[coir_handle_index(animation.id)] : NULL;
}

coir_animation_clip *coir_animations_check(const coir_graphics *graphics, coir_animation animation)
{
    const coir_graphics *owner = owner_of(animation);
    bool own = owner && (owner == graphics || coir_fail(COIR_ERROR_ARGUMENT, "the animation belongs to another director"));
    return own ? owner->clips[coir_handle_index(animation.id)] : NULL;
}

bool coir_animation_destroy(coir_animation animation)
{
    COIR_API_CALL;
    coir_graphics *graphics = owner_of(animation);
    if (!graphics) {
        return false;
    }
    if (graphics->clips[coir_handle_index(animation.id)]->from_atlas) {
        return coir_fail(COIR_ERROR_STATE, "the animation belongs to an atlas, and is destroyed with it");
    }
    coir_animations_remove(graphics, animation);
    return true;
}

double coir_animation_duration(coir_animation animation)
{
    COIR_API_CALL;
    const coir_graphics *graphics = owner_of(animation);
    return graphics ? coir_animation_clip_duration(graphics->clips[coir_handle_index(animation.id)]) : 0;
}

coir_animation coir_animation_create(coir_director *director, const coir_animation_frame *frames, int count)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_of(director);
    bool right = context && coir_check_given("the array of frames", frames) &&
                 coir_check_range("the number of frames", count, 1, COIR_MAX_ANIMATION_FRAMES);
    for (int i = 0; right && i < count; i++) {
        right = coir_images_check(context->graphics, frames[i].image) != NULL;
    }
    return right ? coir_animations_add(context->graphics, frames, (uint32_t)count) : (coir_animation){0};
}

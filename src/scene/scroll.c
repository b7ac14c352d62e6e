#include "scene/scroll.h"

enum {
    MIN_QUADS = 128,
    FRAMES_TO_REST = 8, /* a camera that moves only in every second or third frame is not at rest */
    FRAMES_AHEAD = 30,
};

static coir_vec2 true_origin(const coir_render_walk *walk, const coir_walk_level *level)
{
    return coir_list_scrolled(&walk->graphics->list, level->space.origin, level->scroll << COIR_STYLE_SCROLL_SHIFT);
}

static coir_vec2 difference(coir_vec2 a, coir_vec2 b)
{
    return (coir_vec2){a.x - b.x, a.y - b.y};
}

void coir_scroll_leave(coir_render_walk *walk, coir_walk_level *level)
{
    if (level->scroll) {
        level->space.origin = true_origin(walk, level);
        level->scroll = 0;
        level->view = level->clip;
        coir_stage_mark_dirty(walk->stage, level->node);
    }
}

coir_transform coir_scroll_space(const coir_render_walk *walk, const coir_walk_level *ancestor,
                                 const coir_walk_level *level)
{
    coir_transform space = ancestor->space;
    if (ancestor->scroll != level->scroll) {
        space.origin = difference(true_origin(walk, ancestor), walk->graphics->list.scroll_offsets[level->scroll]);
    }
    return space;
}

/* An offset that the last list did not use, or 0. */
static uint32_t free_offset(const coir_render_walk *walk)
{
    for (uint32_t i = 1; i < COIR_SCROLL_OFFSETS; i++) {
        if (walk->scrolls[i].used_in + 1 < walk->stage->draw_count) {
            return i;
        }
    }
    return 0;
}

static bool covers(coir_box view, coir_vec2 offset, coir_box clip)
{
    return (float)view.left + offset.x <= (float)clip.left && (float)view.right + offset.x >= (float)clip.right &&
           (float)view.top + offset.y <= (float)clip.top && (float)view.bottom + offset.y >= (float)clip.bottom;
}

/* For one side of a view that is `length` across, and from which nodes come in at `speed` pixels a frame. */
static int margin_for(int length, float speed)
{
    return length / 16 + (int)fminf(fmaxf(speed, 0) * FRAMES_AHEAD, (float)length / 2);
}

static coir_box with_margins(coir_box clip, coir_vec2 step)
{
    int width = clip.right - clip.left, height = clip.bottom - clip.top;
    return (coir_box){clip.left - margin_for(width, step.x), clip.top - margin_for(height, step.y),
                      clip.right + margin_for(width, -step.x), clip.bottom + margin_for(height, -step.y)};
}

void coir_scroll_try(coir_render_walk *walk, coir_walk_level *level)
{
    coir_draw_cache *cache = level->cache;
    const coir_inherited *before = &cache->inherited;
    bool scrolled = cache->scrolls;
    cache->scrolls = false;

    /* A capture, or a canvas that keeps its pixels, must not depend on which frames were drawn before it. */
    if (!walk->advancing || walk->lasting || !coir_level_has_only_moved(before, level) ||
        (!scrolled && (cache->size < MIN_QUADS || before->scroll != level->scroll))) {
        return;
    }

    coir_vec2 origin = true_origin(walk, level);
    coir_vec2 step = scrolled ? difference(origin, walk->scrolls[before->scroll].origin)
                              : difference(level->space.origin, before->space.origin);
    bool still = fabsf(step.x) + fabsf(step.y) < 1.0F / 256;
    bool slow = 8 * fabsf(step.x) < (float)(level->clip.right - level->clip.left) &&
                8 * fabsf(step.y) < (float)(level->clip.bottom - level->clip.top);
    if (!slow || (still && (!scrolled || walk->scrolls[before->scroll].still_frames == FRAMES_TO_REST))) {
        return;
    }
    uint32_t index = scrolled ? before->scroll : free_offset(walk);
    if (!index) {
        return;
    }

    coir_vec2 offset = difference(origin, before->space.origin);
    if (scrolled && covers(before->view, offset, level->clip)) {
        level->space.origin = before->space.origin;
        level->view = before->view;
    } else {
        offset = (coir_vec2){0, 0};
        level->space.origin = origin;
        level->view = with_margins(level->clip, step);
    }
    level->scroll = index;
    cache->scrolls = true;
    walk->graphics->list.scroll_offsets[index] = offset;
    walk->scrolls[index] =
        (coir_scroll){walk->stage->draw_count, origin, still ? walk->scrolls[index].still_frames + 1 : 0};
    coir_draw_again(walk, level->node);
}

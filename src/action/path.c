/* The ways from a change's start to its end, and the memory for a spline's points. */
#include "action/internal.h"
#include "base/memory.h"

#include <string.h>

static triple line_at(triple from, triple to, float way)
{
    triple at;
    for (int i = 0; i < 3; i++) {
        at.parts[i] = part_between(from.parts[i], to.parts[i], way);
    }
    return at;
}

/* How far `way` is through whichever of `times` equal stretches it lies in. */
static float way_in_stretch(float way, int times)
{
    double stretches = (double)way * times;
    return (float)(stretches - floor(stretches));
}

static triple jump_at(const change_step *change, triple from, float way)
{
    float hop = way_in_stretch(way, change->times);
    triple at = line_at(from, change->to, way);
    at.parts[1] += change->height * (4 * hop * (1 - hop));
    return at;
}

/* De Casteljau's construction. */
static triple cubic_at(triple start, triple first, triple second, triple end, float way)
{
    triple middle = line_at(first, second, way);
    triple early = line_at(line_at(start, first, way), middle, way);
    triple late = line_at(middle, line_at(second, end, way), way);
    return line_at(early, late, way);
}

/* Point zero is the start, and the two ends stand in for what lies beyond them. */
static triple spline_point(const point_block *spline, triple from, int index)
{
    return index <= 0 ? from : triple_from_vec2(spline->points[(index < spline->count ? index : spline->count) - 1]);
}

/* The Bezier control beside `point` that makes the curve pass it parallel to its neighbours. */
static triple control_beside(triple point, triple behind, triple ahead)
{
    for (int i = 0; i < 2; i++) {
        point.parts[i] += (ahead.parts[i] - behind.parts[i]) / 6;
    }
    return point;
}

static triple spline_at(const point_block *spline, triple from, float way)
{
    /* An ease that overshoots carries on along the first or last stretch. */
    double stretches = (double)way * spline->count;
    int stretch = (int)fmin(fmax(stretches, 0), spline->count - 1);

    triple before = spline_point(spline, from, stretch - 1);
    triple start = spline_point(spline, from, stretch);
    triple end = spline_point(spline, from, stretch + 1);
    triple after = spline_point(spline, from, stretch + 2);
    return cubic_at(start, control_beside(start, before, end), control_beside(end, after, start), end,
                    (float)(stretches - stretch));
}

triple coir_path_at(const change_step *change, triple from, float way)
{
    switch (change->path) {
    case PATH_JUMP:
        return jump_at(change, from, way);
    case PATH_BEZIER:
        return cubic_at(from, triple_from_vec2(change->controls[0]), triple_from_vec2(change->controls[1]), change->to,
                        way);
    case PATH_SPLINE:
        return spline_at(change->spline, from, way);
    case PATH_BLINK:
        return way_in_stretch(way, change->times) < 0.5F ? (triple){{1 - from.parts[0]}} : from;
    default:
        return line_at(from, change->to, way);
    }
}

static int block_size_for(int count)
{
    int size = 0;
    while (1 << size < count) {
        size++;
    }
    return size;
}

point_block *coir_path_store(action_runner *runner, const coir_vec2 *points, int count)
{
    int size = block_size_for(count);
    point_block *block = runner->spare_blocks[size];
    if (block) {
        runner->spare_blocks[size] = block->next_spare;
    } else {
        block = coir_realloc(NULL, sizeof *block + (sizeof *points << size));
    }

    if (block) {
        block->count = count;
        memcpy(block->points, points, (size_t)count * sizeof *points);
    }
    return block;
}

void coir_path_release(action_runner *runner, point_block *block)
{
    int size = block_size_for(block->count);
    block->next_spare = runner->spare_blocks[size];
    runner->spare_blocks[size] = block;
}

void coir_paths_free(action_runner *runner)
{
    for (int size = 0; size < BLOCK_SIZES; size++) {
        while (runner->spare_blocks[size]) {
            point_block *block = runner->spare_blocks[size];
            runner->spare_blocks[size] = block->next_spare;
            coir_free(block);
        }
    }
}

/* The paths from a change's start to its end, and the memory for a spline's points. */
#include "action/internal.h"
#include "base/memory.h"

#include <string.h>

static triple line_at(triple from, triple to, float eased)
{
    triple at;
    for (int i = 0; i < 3; i++) {
        at.parts[i] = lerp_part(from.parts[i], to.parts[i], eased);
    }
    return at;
}

/* Splits 0 to 1 into `times` equal segments, and returns how far `eased` is through its segment. */
static float segment_fraction(float eased, int times)
{
    double segments = (double)eased * times;
    return (float)(segments - floor(segments));
}

static triple jump_at(const change_step *change, triple from, float eased)
{
    float hop = segment_fraction(eased, change->times);
    triple at = line_at(from, change->to, eased);
    at.parts[1] += change->height * (4 * hop * (1 - hop));
    return at;
}

/* De Casteljau's construction. */
static triple cubic_at(triple start, triple first, triple second, triple end, float eased)
{
    triple middle = line_at(first, second, eased);
    triple early = line_at(line_at(start, first, eased), middle, eased);
    triple late = line_at(middle, line_at(second, end, eased), eased);
    return line_at(early, late, eased);
}

/* Point zero is the start, and an index beyond either end gives that end. */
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

static triple spline_at(const point_block *spline, triple from, float eased)
{
    /* An ease that overshoots carries on along the first or last segment. */
    double segments = (double)eased * spline->count;
    int segment = (int)fmin(fmax(segments, 0), spline->count - 1);

    triple before = spline_point(spline, from, segment - 1);
    triple start = spline_point(spline, from, segment);
    triple end = spline_point(spline, from, segment + 1);
    triple after = spline_point(spline, from, segment + 2);
    return cubic_at(start, control_beside(start, before, end), control_beside(end, after, start), end,
                    (float)(segments - segment));
}

triple coir_path_at(const change_step *change, triple from, float eased)
{
    switch (change->path) {
    case PATH_JUMP:
        return jump_at(change, from, eased);
    case PATH_BEZIER:
        return cubic_at(from, triple_from_vec2(change->controls[0]), triple_from_vec2(change->controls[1]), change->to,
                        eased);
    case PATH_SPLINE:
        return spline_at(change->spline, from, eased);
    case PATH_BLINK:
        return segment_fraction(eased, change->times) < 0.5F ? (triple){{1 - from.parts[0]}} : from;
    default:
        return line_at(from, change->to, eased);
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

#include "scheduler/wheel.h"

#include "base/memory.h"

/* How many records a cascade prefetches before it uses the first. */
enum {
    CASCADE_BATCH = 128
};

static bool resize(uint32_t **array, size_t count)
{
    uint32_t *resized = coir_realloc(*array, count * sizeof *resized);
    if (resized) {
        *array = resized;
    }
    return resized != NULL;
}

bool coir_wheel_reserve(timer_wheel *wheel, uint32_t task_count)
{
    if (task_count <= wheel->capacity) {
        return true;
    }

    /* At worst, the top chunk of every slot holds one index. */
    uint32_t capacity = task_count + task_count / 8;
    size_t chunks = capacity / (CHUNK_CELLS - 1) + (capacity < SLOT_COUNT ? capacity : SLOT_COUNT);
    if (!resize(&wheel->cells, chunks * CHUNK_CELLS) || !resize(&wheel->due.run, capacity) ||
        !resize(&wheel->due.heap, capacity)) {
        return false;
    }
    wheel->capacity = capacity;
    return true;
}

void coir_wheel_free(timer_wheel *wheel)
{
    coir_free(wheel->cells);
    coir_free(wheel->due.run);
    coir_free(wheel->due.heap);
}

static uint32_t lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t bit = 0;
    while (!(bits >> bit & 1)) {
        bit++;
    }
    return bit;
#endif
}

static uint32_t slot_number(uint32_t level, int64_t granule)
{
    return level * LEVEL_SLOTS + (uint32_t)(granule >> level * LEVEL_BITS) % LEVEL_SLOTS;
}

/* The granule at which the cursor enters its next slot of `level`. */
static int64_t next_boundary(const timer_wheel *wheel, uint32_t level)
{
    return ((wheel->cursor >> level * LEVEL_BITS) + 1) << level * LEVEL_BITS;
}

/* The granule at which the first occupied slot of `level` starts, or `limit` if that is earlier. */
static int64_t first_occupied(const timer_wheel *wheel, uint32_t level, int64_t limit)
{
    int64_t width = (int64_t)1 << level * LEVEL_BITS;
    int64_t start = next_boundary(wheel, level);
    for (uint32_t passed = 0; passed < LEVEL_SLOTS && start < limit;) {
        uint32_t number = slot_number(level, start);
        uint64_t bits = wheel->occupied[number / 64] >> number % 64;
        if (bits) {
            start += lowest_bit(bits) * width;
            return start < limit ? start : limit;
        }
        passed += 64 - number % 64;
        start += (64 - number % 64) * width;
    }
    return limit;
}

/* Moves `count` timers from a slot to the levels below. */
static void cascade(timer_wheel *wheel, const task_table *tasks, uint32_t number, uint32_t count)
{
    while (count > 0) {
        uint32_t batch[CASCADE_BATCH];
        uint32_t size = count < CASCADE_BATCH ? count : CASCADE_BATCH;
        for (uint32_t i = 0; i < size; i++) {
            batch[i] = wheel_pop(wheel, number);
            prefetch(task_at(tasks, batch[i]));
        }
        for (uint32_t i = 0; i < size; i++) {
            wheel_place(wheel, batch[i], task_at(tasks, batch[i]));
        }
        count -= size;
    }
}

/* Moves the cursor to the next occupied slot of any level. If none starts by the granule `last`,
 * it stops there and returns false. */
static bool seek(timer_wheel *wheel, const task_table *tasks, int64_t last)
{
    int64_t granule = last + 1;
    uint32_t levels = 0;
    for (; levels < LEVEL_COUNT && next_boundary(wheel, levels) <= granule; levels++) {
        granule = first_occupied(wheel, levels, granule);
    }
    if (granule > last) {
        wheel->cursor = last;
        return false;
    }

    /* A long step can reach a slot before coir_wheel_prepare has emptied it. */
    wheel->cursor = granule;
    for (uint32_t level = 1; level < levels; level++) {
        uint32_t number = slot_number(level, granule);
        cascade(wheel, tasks, number, wheel->slots[number].count);
    }
    return true;
}

bool coir_wheel_turn(timer_wheel *wheel, const task_table *tasks, int64_t time)
{
    int64_t last = time >> GRANULE_BITS;
    while (wheel->cursor < last && seek(wheel, tasks, last)) {
        uint32_t number = slot_number(0, wheel->cursor);
        uint32_t count = wheel->slots[number].count;
        for (uint32_t i = 0; i < count; i++) {
            wheel->due.heap[i] = wheel_pop(wheel, number);
            task_prefetch(tasks, wheel->due.heap[i]);
        }
        if (count > 0) {
            coir_due_load(&wheel->due, tasks, count);
            return true;
        }
    }
    return false;
}

void coir_wheel_prepare(timer_wheel *wheel, const task_table *tasks, int64_t now, int64_t step)
{
    for (uint32_t level = 1; level < LEVEL_COUNT; level++) {
        int64_t boundary = next_boundary(wheel, level);
        uint32_t number = slot_number(level, boundary);
        uint32_t count = wheel->slots[number].count;
        if (count > 0) {
            /* At this pace the slot is empty just as the cursor arrives. */
            int64_t steps_left = step > 0 ? ((boundary << GRANULE_BITS) - now) / step : INT64_MAX;
            cascade(wheel, tasks, number, steps_left > 1 ? (uint32_t)(count / steps_left) : count);
        }
    }
}

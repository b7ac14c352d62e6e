/* A natural merge sort of task indices. Ties in a real game come in long runs: timers that were
 * started together fire together, again and again, and the wheel at most reverses them. */
#include "scheduler/task.h"

#include <string.h>

enum {
    SHORTEST_RUN = 12,
    MOST_RUNS = 32, /* each waiting run is over twice as long as the next, and there are 2^24 tasks */
};

static bool precedes(const task_table *tasks, uint32_t a, uint32_t b)
{
    return task_precedes(task_at(tasks, a), task_at(tasks, b));
}

static void reverse(uint32_t *indices, uint32_t count)
{
    for (uint32_t low = 0, high = count - 1; low < high; low++, high--) {
        uint32_t index = indices[low];
        indices[low] = indices[high];
        indices[high] = index;
    }
}

/* Puts a run at the start of `indices` in order, and returns its length. */
static uint32_t make_run(const task_table *tasks, uint32_t *indices, uint32_t count)
{
    if (count < 2) {
        return count;
    }

    bool descending = precedes(tasks, indices[1], indices[0]);
    uint32_t length = 2;
    while (length < count && precedes(tasks, indices[length], indices[length - 1]) == descending) {
        length++;
    }
    if (descending) {
        reverse(indices, length);
    }

    for (; length < count && length < SHORTEST_RUN; length++) {
        uint32_t index = indices[length];
        uint32_t place = length;
        for (; place > 0 && precedes(tasks, index, indices[place - 1]); place--) {
            indices[place] = indices[place - 1];
        }
        indices[place] = index;
    }
    return length;
}

/* Merges the runs on either side of `middle`. */
static void merge(const task_table *tasks, uint32_t *indices, uint32_t *spare, uint32_t middle, uint32_t count)
{
    memcpy(spare, indices, middle * sizeof *spare);
    uint32_t left = 0;
    uint32_t right = middle;
    while (left < middle && right < count) {
        if (left + LOOK_AHEAD < middle && right + LOOK_AHEAD < count) {
            prefetch(task_at(tasks, spare[left + LOOK_AHEAD]));
            prefetch(task_at(tasks, indices[right + LOOK_AHEAD]));
        }
        uint32_t *out = &indices[left + right - middle];
        *out = precedes(tasks, indices[right], spare[left]) ? indices[right++] : spare[left++];
    }
    memcpy(&indices[left + right - middle], &spare[left], (middle - left) * sizeof *spare);
}

void coir_tasks_sort(const task_table *tasks, uint32_t *indices, uint32_t *spare, uint32_t count)
{
    uint32_t starts[MOST_RUNS];
    uint32_t waiting = 0;
    for (uint32_t end = 0; end < count;) {
        uint32_t start = end;
        end += make_run(tasks, &indices[start], count - start);
        while (waiting > 0 && (end == count || start - starts[waiting - 1] <= 2 * (end - start))) {
            uint32_t earlier = starts[--waiting];
            merge(tasks, &indices[earlier], spare, start - earlier, end - earlier);
            start = earlier;
        }
        starts[waiting++] = start;
    }
}

#include "scene/family.h"

#include "base/memory.h"
#include "base/sort.h"
#include "scene/crowd.h"

static coir_family *family_of(const coir_stage *stage, uint32_t parent)
{
    return &stage->families[stage->bodies[parent].family];
}

static bool child_before(const void *first, const void *second)
{
    const coir_child *a = first, *b = second;
    return a->z != b->z ? a->z < b->z : a->arrival < b->arrival;
}

/* Moves the children from `from` to `end` down to `count`, without their gaps, and returns where they then end. */
static uint32_t close_gaps(coir_child *children, uint32_t count, uint32_t from, uint32_t end)
{
    for (uint32_t i = from; i < end; i++) {
        coir_child child = children[i];
        children[count] = child;
        count += child.node != 0;
    }
    return count;
}

/* Closes the gaps and merges the latecomers in, with the array's spare end as scratch space. */
static void tidy(coir_stage *stage, coir_family *family)
{
    coir_child *children = family->children;
    uint32_t *places = stage->places;
    uint32_t early = close_gaps(children, 0, family->first, family->sorted);
    uint32_t count =
        close_gaps(children, early, family->first > family->sorted ? family->first : family->sorted, family->end);
    uint32_t late = count - early;

    coir_child *latecomers = children + count;
    coir_sort(children + early, late, sizeof *children, latecomers, child_before);
    memcpy(latecomers, children + early, late * sizeof *children);

    /* Latecomers are mostly few, so this branch is well predicted, and twice as quick as coir_merge. */
    for (; late > 0; late--) {
        coir_child next = latecomers[late - 1];
        for (; early > 0 && child_before(&next, &children[early - 1]); early--) {
            children[early + late - 1] = children[early - 1];
        }
        children[early + late - 1] = next;
    }
    for (uint32_t i = 0; i < count; i++) {
        places[children[i].node] = i;
    }
    coir_crowd_upset(family->crowd);
    family->first = 0;
    family->sorted = family->end = count;
}

static bool mostly_gaps(const coir_family *family)
{
    return family->count < family->end / 2;
}

const coir_family *coir_family_sorted(coir_stage *stage, uint32_t parent)
{
    coir_family *family = family_of(stage, parent);
    if (family->sorted < family->end || mostly_gaps(family)) {
        tidy(stage, family);
    }
    return family;
}

static bool found_family(coir_stage *stage, uint32_t parent)
{
    uint32_t index = stage->vacant_family;
    if (index) {
        stage->vacant_family = stage->families[index].next_vacant;
    } else if (COIR_RESERVE(stage->families, stage->family_capacity, stage->family_count + 1)) {
        index = stage->family_count++;
        stage->families[index] = (coir_family){0};
    }
    coir_stage_edit((coir_found){stage, parent})->family = index;
    return index != 0;
}

/* Arrays of children are kept for reuse by their size. If one stayed with its family's slot, then in time every
 * slot would have served the largest family, and would hold that much. */
static void release_array(coir_stage *stage, const coir_family *family)
{
    for (uint32_t size = 0; size < COIR_SPARE_SIZES; size++) {
        if (family->capacity == 4U << size) {
            coir_spare_array *spare = (coir_spare_array *)family->children;
            spare->next = stage->spare_arrays[size];
            stage->spare_arrays[size] = spare;
            return;
        }
    }
    coir_free(family->children);
}

static bool grow_array(coir_stage *stage, coir_family *family, size_t needed)
{
    uint32_t size = 0;
    while (size < COIR_SPARE_SIZES && 4U << size < needed) {
        size++;
    }
    if (size == COIR_SPARE_SIZES) {
        return COIR_RESERVE(family->children, family->capacity, needed);
    }

    coir_spare_array *spare = stage->spare_arrays[size];
    coir_child *children = spare ? (coir_child *)spare : coir_alloc((4U << size) * sizeof *children);
    if (!children) {
        return false;
    }
    stage->spare_arrays[size] = spare ? spare->next : NULL;
    if (family->children) {
        memcpy(children, family->children, family->end * sizeof *children);
        release_array(stage, family);
    }
    family->children = children;
    family->capacity = 4U << size;
    return true;
}

bool coir_family_reserve(coir_stage *stage, uint32_t parent)
{
    if (!stage->bodies[parent].family && !found_family(stage, parent)) {
        return false;
    }
    coir_family *family = family_of(stage, parent);
    if (mostly_gaps(family)) {
        tidy(stage, family);
    }

    /* Each latecomer needs a place, and another as scratch space. */
    size_t end = (size_t)family->end + 1, needed = end + (end - family->sorted);
    return needed <= family->capacity || grow_array(stage, family, needed);
}

void coir_family_join(coir_stage *stage, uint32_t parent, uint32_t child, uint64_t arrival)
{
    coir_family *family = family_of(stage, parent);
    coir_link *link = &stage->links[child];
    link->parent = parent;
    uint32_t place = stage->places[child] = family->end++;
    family->count++;

    coir_child *entry = &family->children[place];
    *entry = (coir_child){child, link->z, arrival};
    if (family->sorted == place && (place == 0 || child_before(entry - 1, entry))) {
        family->sorted++;
    }
    stage->graphics->changed = true;
}

void coir_family_leave(coir_stage *stage, uint32_t child)
{
    coir_link *link = &stage->links[child];
    if (!link->parent) {
        return;
    }
    coir_family *family = family_of(stage, link->parent);
    family->children[stage->places[child]].node = 0;
    family->count--;
    coir_crowd_lose(stage, family->crowd, stage->places[child]);
    while (family->first < family->end && !family->children[family->first].node) {
        family->first++;
    }
    link->parent = 0;
    stage->graphics->changed = true;
}

void coir_family_recycle(coir_stage *stage, uint32_t parent)
{
    uint32_t index = stage->bodies[parent].family;
    if (index) {
        coir_family *family = &stage->families[index];
        release_array(stage, family);
        coir_crowd_free(family->crowd);
        *family = (coir_family){.next_vacant = stage->vacant_family};
        stage->vacant_family = index;
    }
}

static uint32_t child_from(const coir_family *family, uint32_t place)
{
    while (place < family->end && !family->children[place].node) {
        place++;
    }
    return place < family->end ? family->children[place].node : 0;
}

uint32_t coir_family_first(coir_stage *stage, uint32_t parent)
{
    const coir_family *family = coir_family_sorted(stage, parent);
    return child_from(family, family->first);
}

uint32_t coir_family_next(coir_stage *stage, uint32_t child)
{
    const coir_family *family = coir_family_sorted(stage, stage->links[child].parent);
    return child_from(family, stage->places[child] + 1);
}

uint32_t coir_family_walk(coir_stage *stage, uint32_t root, uint32_t index, bool descend)
{
    uint32_t next = descend ? coir_family_first(stage, index) : 0;
    for (; !next && index != root; index = stage->links[index].parent) {
        next = coir_family_next(stage, index);
    }
    return next;
}

static uint32_t depth_of(const coir_link *links, uint32_t index)
{
    uint32_t depth = 0;
    for (; index; index = links[index].parent) {
        depth++;
    }
    return depth;
}

bool coir_family_behind(const coir_stage *stage, uint32_t a, uint32_t b)
{
    const coir_link *links = stage->links;
    if (links[a].parent != links[b].parent) {
        /* Bring both to one depth. If they meet, the z of the last step says which side the deeper is on. */
        uint32_t depth_a = depth_of(links, a), depth_b = depth_of(links, b);
        bool behind = false;
        for (; depth_a > depth_b; depth_a--, a = links[a].parent) {
            behind = links[a].z < 0;
        }
        for (; depth_b > depth_a; depth_b--, b = links[b].parent) {
            behind = links[b].z >= 0;
        }
        if (a == b) {
            return behind;
        }
        while (links[a].parent != links[b].parent) {
            a = links[a].parent;
            b = links[b].parent;
        }
    }

    if (!links[a].parent) {
        return a < b;
    }
    const coir_child *children = family_of(stage, links[a].parent)->children;
    return child_before(&children[stage->places[a]], &children[stage->places[b]]);
}

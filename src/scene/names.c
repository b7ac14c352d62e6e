#include "scene/names.h"

#include "base/check.h"
#include "base/hash.h"
#include "base/lookup.h"
#include "base/memory.h"
#include "scene/children.h"

#include <string.h>

enum {
    MIN_BUCKETS = 16
};

/* ---- The table ---- */

static coir_extra *extra_of(const coir_stage *stage, uint32_t index)
{
    return &stage->extras[stage->links[index].extra];
}

static coir_name_bucket *bucket_for(const coir_stage *stage, const char *name)
{
    return &stage->name_buckets[coir_hash_text(0, name) & (stage->name_bucket_count - 1)];
}

static void link_name(const coir_stage *stage, uint32_t index)
{
    coir_extra *extra = extra_of(stage, index);
    coir_name_bucket *bucket = bucket_for(stage, extra->name);
    extra->previous_named = 0;
    extra->next_named = bucket->first;
    if (bucket->first) {
        extra_of(stage, bucket->first)->previous_named = index;
    }
    bucket->first = index;
    bucket->count++;
}

void coir_names_forget(coir_stage *stage, uint32_t index)
{
    coir_extra *extra = extra_of(stage, index);
    if (!extra->name) {
        return;
    }
    coir_name_bucket *bucket = bucket_for(stage, extra->name);
    *(extra->previous_named ? &extra_of(stage, extra->previous_named)->next_named : &bucket->first) = extra->next_named;
    if (extra->next_named) {
        extra_of(stage, extra->next_named)->previous_named = extra->previous_named;
    }
    bucket->count--;
    stage->name_count--;
    coir_free(extra->name);
    extra->name = NULL;
}

static bool reserve_name(coir_stage *stage)
{
    if (stage->name_count < stage->name_bucket_count) {
        return true;
    }
    coir_name_bucket *old = stage->name_buckets;
    uint32_t old_count = stage->name_bucket_count, count = old_count ? 2 * old_count : MIN_BUCKETS;
    coir_name_bucket *buckets = coir_alloc(count * sizeof *buckets);
    if (!buckets) {
        return false;
    }
    stage->name_buckets = buckets;
    stage->name_bucket_count = count;
    for (uint32_t i = 0; i < old_count; i++) {
        for (uint32_t index = old[i].first, next; index; index = next) {
            next = extra_of(stage, index)->next_named;
            link_name(stage, index);
        }
    }
    coir_free(old);
    return true;
}

/* ---- Finding ----
 *
 * A search may walk the tree, or go through the nodes that have the name. Either can be much the shorter, so it walks
 * for as many steps as the other way would take. */

static bool is_named(const coir_stage *stage, uint32_t index, const char *name)
{
    const char *own = extra_of(stage, index)->name;
    return own && strcmp(own, name) == 0;
}

/* False if it ran out of steps. */
static bool walk_tree(coir_stage *stage, uint32_t root, const char *name, bool descend, uint32_t steps, uint32_t *found)
{
    uint32_t index = coir_children_first(stage, root);
    for (; index && !is_named(stage, index, name); index = coir_children_walk(stage, root, index, descend)) {
        if (steps-- == 0) {
            return false;
        }
    }
    *found = index;
    return true;
}

/* In a walk that visits parents first. */
static bool is_visited_first(const coir_stage *stage, uint32_t a, uint32_t b)
{
    return coir_children_is_under(stage, b, a) ||
           (!coir_children_is_under(stage, a, b) && coir_children_behind(stage, a, b));
}

static uint32_t search(coir_stage *stage, uint32_t root, const char *name, bool descend)
{
    const coir_name_bucket *bucket = bucket_for(stage, name);
    uint32_t found = 0;
    if (walk_tree(stage, root, name, descend, bucket->count, &found)) {
        return found;
    }
    for (uint32_t index = bucket->first; index; index = extra_of(stage, index)->next_named) {
        uint32_t parent = stage->links[index].parent;
        if (coir_pool_alive(&stage->pool, index) && is_named(stage, index, name) &&
            (descend ? coir_children_is_under(stage, parent, root) : parent == root) &&
            (!found || is_visited_first(stage, index, found))) {
            found = index;
        }
    }
    return found;
}

/* ---- The public calls ---- */

bool coir_node_set_name(coir_node node, const char *name)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (!found.stage || !coir_check_given("the name", name)) {
        return false;
    }
    coir_extra *extra = reserve_name(found.stage) ? coir_stage_need_extra(found.stage, found.index) : NULL;
    char *copy = extra ? coir_string_copy(name) : NULL;
    if (copy) {
        coir_names_forget(found.stage, found.index);
        extra->name = copy;
        link_name(found.stage, found.index);
        found.stage->name_count++;
    }
    return copy != NULL;
}

const char *coir_node_name(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    const char *name = found.stage ? coir_stage_extra(found.stage, found.index)->name : NULL;
    return name ? name : "";
}

coir_node coir_node_find(coir_node node, const char *name)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (!found.stage || !coir_check_given("the name", name)) {
        return (coir_node){0};
    }
    uint32_t child = 0;
    if (found.stage->name_count > 0) {
        child = search(found.stage, found.index, name, false);
        child = child ? child : search(found.stage, found.index, name, true);
    }
    coir_lookup_note("node", name, child != 0);
    return coir_stage_handle(found.stage, child);
}

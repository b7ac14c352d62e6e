#include "base/handle.h"

#include "base/error.h"
#include "base/lookup.h"

coir_owner_entry coir_owner_table[COIR_OWNER_COUNT];

/* A bit for each entry, so that a search passes 32 at a time. It is apart from `owner`, so that an entry can be prepared
 * before it is published. */
static _Atomic uint32_t claimed[COIR_OWNER_COUNT / 32];

bool coir_owner_open(coir_owner *owner, coir_owner_kind kind)
{
    for (uint32_t i = 0; i < COIR_OWNER_COUNT; i++) {
        uint32_t word = atomic_load(&claimed[i / 32]), bit = 1U << i % 32;
        if (word == UINT32_MAX) {
            i |= 31;
            continue;
        }
        if ((word & bit) || (atomic_fetch_or(&claimed[i / 32], bit) & bit)) {
            continue;
        }
        uint32_t first = atomic_load(&coir_owner_table[i].spent) + 1;
        *owner = (coir_owner){.kind = kind, .entry = i, .first_generation = first, .highest_generation = first};
        atomic_store(&coir_owner_table[i].owner, owner);
        return true;
    }
    return coir_fail(COIR_ERROR_LIMIT, "too many schedulers and directors: their %d handle tables are in use",
                     COIR_OWNER_COUNT);
}

void coir_owner_close(coir_owner *owner)
{
    coir_owner_entry *entry = &coir_owner_table[owner->entry];
    atomic_store(&entry->spent, owner->highest_generation);
    atomic_store(&entry->owner, NULL);
    while (atomic_load(&entry->visitors) != 0) {
    }

    /* The next owner would have few generations left and would soon use up its slots, so this entry is not reused. */
    if (owner->highest_generation < COIR_LAST_GENERATION / 2) {
        atomic_fetch_and(&claimed[owner->entry / 32], ~(1U << owner->entry % 32));
    }
}

coir_owner *coir_owner_visit(uint64_t id, coir_owner_kind kind)
{
    /* Refusing before counting keeps a stream of late visitors from starving the closing thread. */
    coir_owner_entry *entry = &coir_owner_table[id >> 52];
    if (coir_handle_generation(id) <= atomic_load(&entry->spent)) {
        return NULL;
    }

    atomic_fetch_add(&entry->visitors, 1);
    coir_owner *owner = coir_handle_owner(id, kind);
    if (!owner) {
        atomic_fetch_sub(&entry->visitors, 1);
    }
    return owner;
}

void coir_owner_leave(const coir_owner *owner)
{
    atomic_fetch_sub(&coir_owner_table[owner->entry].visitors, 1);
}

static void refuse(coir_log_level level, uint64_t id, const char *noun)
{
    if (id == 0) {
        coir_report(level, COIR_ERROR_HANDLE, "the %s handle is null%s", noun, coir_lookup_cause(noun));
    } else {
        coir_report(level, COIR_ERROR_HANDLE, "the %s handle is stale: that %s has ended", noun, noun);
    }
}

void coir_handle_refuse(uint64_t id, const char *noun)
{
    refuse(COIR_LOG_ERROR, id, noun);
}

void coir_handle_refuse_quietly(uint64_t id, const char *noun)
{
    refuse(COIR_LOG_DEBUG, id, noun);
}

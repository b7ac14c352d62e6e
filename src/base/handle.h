/* Handles, and the process's table of their owners.
 *
 * A handle packs the owner's entry in the table (12 bits), an index in that owner (24) and a generation (28). An owner
 * that reuses an entry starts above every generation that its predecessor gave out, so an old handle is rejected by the
 * table alone, without touching an object that may belong to another thread. */
#pragma once

#include "base/call.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    COIR_OWNER_COUNT = 1 << 12,
    COIR_INDEX_COUNT = 1 << 24,
    COIR_LAST_GENERATION = (1 << 28) - 1,
};

typedef enum coir_owner_kind {
    COIR_OWNER_SCHEDULER = 1,
    COIR_OWNER_STORE,
    COIR_OWNER_IMAGES,
    COIR_OWNER_SHADERS,
    COIR_OWNER_RESOURCES,
    COIR_OWNER_ANIMATIONS,
    COIR_OWNER_LOADS,
    COIR_OWNER_VOICES,
    COIR_OWNER_NODES,
    COIR_OWNER_ACTIONS,
    COIR_OWNER_LISTENERS,
    COIR_OWNER_JOINTS,
    COIR_OWNER_BUSES,
} coir_owner_kind;

/* The first member of whatever gives out handles. */
typedef struct coir_owner {
    coir_owner_kind kind;
    uint32_t entry;
    uint32_t first_generation;   /* where each of its slots starts; never zero */
    uint32_t highest_generation; /* the owner raises this as it gives them out */
} coir_owner;

typedef struct coir_owner_entry {
    _Atomic(coir_owner *) owner;
    _Atomic uint32_t spent;    /* generations up to this one belong to owners that are gone */
    _Atomic uint32_t visitors; /* see coir_owner_visit */
} coir_owner_entry;

extern coir_owner_entry coir_owner_table[COIR_OWNER_COUNT];

static inline uint64_t coir_handle_make(const coir_owner *owner, uint32_t index, uint32_t generation)
{
    return (uint64_t)owner->entry << 52 | (uint64_t)index << 28 | generation;
}

static inline uint32_t coir_handle_index(uint64_t id)
{
    return (uint32_t)(id >> 28) & (COIR_INDEX_COUNT - 1);
}

static inline uint32_t coir_handle_generation(uint64_t id)
{
    return (uint32_t)id & COIR_LAST_GENERATION;
}

/* The living owner of `id`, or null. The caller still checks the index and its generation. */
static inline coir_owner *coir_handle_owner(uint64_t id, coir_owner_kind kind)
{
    coir_owner_entry *entry = &coir_owner_table[id >> 52];
    coir_owner *owner = atomic_load(&entry->owner);
    if (!owner || coir_handle_generation(id) <= atomic_load(&entry->spent) || owner->kind != kind) {
        return NULL;
    }
    return owner;
}

/* Takes an entry in the table. Fails with COIR_ERROR_LIMIT when there is none. */
bool coir_owner_open(coir_owner *owner, coir_owner_kind kind);

/* Makes all of the owner's handles stale, and waits for its visitors to leave. */
void coir_owner_close(coir_owner *owner);

/* As coir_handle_owner, from any thread. A result that is not null stays valid until
 * coir_owner_leave; do nothing slow in between, as a closing thread spins on it. */
coir_owner *coir_owner_visit(uint64_t id, coir_owner_kind kind);
void coir_owner_leave(const coir_owner *owner);

/* Reports that a handle to a `noun` is null or stale. The quiet form is for calls that end
 * something, where games often don't care whether it had ended already. */
void coir_handle_refuse(uint64_t id, const char *noun);
void coir_handle_refuse_quietly(uint64_t id, const char *noun);

/* A lock for the few short, rare moments in which directors on different threads share something.
 * It needs no setting up and, unlike SDL's own, is seen by a race detector. */
#pragma once

#include <stdatomic.h>

static inline void coir_spin_lock(atomic_flag *lock)
{
    while (atomic_flag_test_and_set(lock)) {
    }
}

static inline void coir_spin_unlock(atomic_flag *lock)
{
    atomic_flag_clear(lock);
}

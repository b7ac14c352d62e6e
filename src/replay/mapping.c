#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include "replay/mapping.h"

#if defined(_WIN32) || defined(__EMSCRIPTEN__)

bool coir_mapping_reserve(coir_mapping *mapping, FILE *file, uint32_t end, uint32_t size)
{
    (void)mapping, (void)file, (void)end, (void)size;
    return false;
}

bool coir_mapping_store(coir_mapping *mapping, uint32_t at, const uint8_t *bytes, uint32_t size)
{
    (void)mapping, (void)at, (void)bytes, (void)size;
    return false;
}

void coir_mapping_close(coir_mapping *mapping)
{
    (void)mapping;
}

#else

#include "base/spin.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    GROWTH = 4096 /* several hundred frames */
};

/* ---- A store into a file that another program has truncated raises SIGBUS, which must not end the game ---- */

static _Thread_local coir_mapping *volatile storing;
static struct sigaction earlier_action;

static void on_bus_error(int number, siginfo_t *info, void *context)
{
    coir_mapping *mapping = storing;
    if (mapping && (uintptr_t)info->si_addr - (uintptr_t)mapping->bytes < mapping->size &&
        mmap(mapping->bytes, mapping->size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_FIXED, -1, 0) !=
            MAP_FAILED) {
        mapping->lost = true; /* the store runs again, into plain memory */
    } else if (earlier_action.sa_handler == SIG_DFL || earlier_action.sa_handler == SIG_IGN) {
        sigaction(number, &earlier_action, NULL);
        (void)raise(number);
    } else if (earlier_action.sa_flags & SA_SIGINFO) {
        earlier_action.sa_sigaction(number, info, context);
    } else {
        earlier_action.sa_handler(number);
    }
}

/* Only once, since a handler that was set after this one may pass its signals on to it. */
static bool catch_bus_errors(void)
{
    static atomic_flag lock = ATOMIC_FLAG_INIT;
    static bool caught;
    struct sigaction action = {.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO | SA_ONSTACK}, now;
    sigemptyset(&action.sa_mask);
    coir_spin_lock(&lock);
    caught = caught || sigaction(SIGBUS, &action, &earlier_action) == 0;
    coir_spin_unlock(&lock);
    return sigaction(SIGBUS, NULL, &now) == 0 && now.sa_sigaction == on_bus_error;
}

/* ---- The mapping ---- */

bool coir_mapping_reserve(coir_mapping *mapping, FILE *file, uint32_t end, uint32_t size)
{
    if (mapping->bytes && end + size <= mapping->at + mapping->size) {
        return true;
    }
    coir_mapping_close(mapping);

    /* Unlike ftruncate, a write finds out now if the disk is full. */
    static const uint8_t zeros[GROWTH];
    if (size > GROWTH || !catch_bus_errors() || pwrite(fileno(file), zeros, GROWTH, (off_t)end) != GROWTH) {
        return false;
    }
    mapping->at = end - end % (uint32_t)sysconf(_SC_PAGESIZE);
    mapping->size = end + GROWTH - mapping->at;
    uint8_t *bytes = mmap(NULL, mapping->size, PROT_READ | PROT_WRITE, MAP_SHARED, fileno(file), (off_t)mapping->at);
    mapping->bytes = bytes == MAP_FAILED ? NULL : bytes;
    return mapping->bytes != NULL;
}

bool coir_mapping_store(coir_mapping *mapping, uint32_t at, const uint8_t *bytes, uint32_t size)
{
    uint8_t *place = mapping->bytes + (at - mapping->at);
    storing = mapping;
    atomic_signal_fence(memory_order_seq_cst);
    memcpy(place + 1, bytes + 1, size - 1);
    atomic_signal_fence(memory_order_seq_cst);
    place[0] = bytes[0];
    atomic_signal_fence(memory_order_seq_cst);
    storing = NULL;
    return !mapping->lost;
}

void coir_mapping_close(coir_mapping *mapping)
{
    if (mapping->bytes) {
        munmap(mapping->bytes, mapping->size);
        mapping->bytes = NULL;
    }
}

#endif

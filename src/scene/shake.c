#include "scene/shake.h"

#include "base/hash.h"
#include "scheduler/engine.h"

#include <math.h>

enum {
    TURN_TICKS = COIR_TICKS_PER_SECOND / 24 /* from one change of direction to the next, which 30 Hz can still show */
};

static float distance_at(const coir_shake_pulse *pulse, int64_t time)
{
    return time < pulse->end ? pulse->distance * (float)((double)(pulse->end - time) / (double)(pulse->end - pulse->start))
                             : 0;
}

void coir_shake_add(coir_shake *shake, float distance, int64_t ticks, int64_t delay)
{
    if (distance == 0 || ticks == 0) {
        return;
    }
    if (shake->now + delay >= shake->end) {
        *shake = (coir_shake){.now = -delay, .count = shake->count + 1};
    }
    int64_t start = shake->now + delay;
    coir_shake_pulse *weakest = shake->pulses;
    for (int i = 1; i < COIR_SHAKE_PULSES; i++) {
        weakest = distance_at(&shake->pulses[i], start) < distance_at(weakest, start) ? &shake->pulses[i] : weakest;
    }
    *weakest = (coir_shake_pulse){start, start + ticks, distance};
    shake->end = weakest->end > shake->end ? weakest->end : shake->end;
}

/* Where it turns: at a random distance from a third to 1, and on the other side from last time, three times in four. */
static float turning_point(const coir_shake *shake, uint64_t axis, int64_t turn)
{
    uint64_t bits = coir_hash_add(coir_hash_add(shake->count, axis << 32), (uint64_t)turn);
    bool left = ((uint64_t)turn + (bits >> 62 == 0)) % 2 == 0;
    return (left ? -1.0F : 1.0F) * (1 - (float)(bits % 1024) / 1536);
}

/* From -1 to 1. The axes turn at different moments, so that the path is not a line. */
static float wave(const coir_shake *shake, uint64_t axis)
{
    int64_t time = shake->now + (int64_t)axis * (TURN_TICKS / 2), turn = time / TURN_TICKS;
    float t = (float)(time % TURN_TICKS) / (float)TURN_TICKS, from = turning_point(shake, axis, turn);
    return from + (turning_point(shake, axis, turn + 1) - from) * t * t * (3 - 2 * t);
}

coir_vec2 coir_shake_advance(coir_shake *shake, int64_t ticks)
{
    if (shake->now >= shake->end) {
        return (coir_vec2){0, 0};
    }
    shake->now += ticks;
    float distance = 0;
    for (int i = 0; i < COIR_SHAKE_PULSES; i++) {
        distance = fmaxf(distance, distance_at(&shake->pulses[i], shake->now));
    }
    return (coir_vec2){distance * wave(shake, 0), distance * wave(shake, 1)};
}

uint64_t coir_shake_hash(const coir_shake *shake, uint64_t hash)
{
    for (int i = 0; i < COIR_SHAKE_PULSES; i++) {
        const coir_shake_pulse *pulse = &shake->pulses[i];
        if (shake->now < pulse->end) {
            hash = COIR_HASH(hash, pulse->distance, (double)(pulse->end - shake->now), (double)(pulse->end - pulse->start));
        }
    }
    return hash;
}

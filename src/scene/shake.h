/* Screen shake. The offset is a function of the time alone, so it is the same at any frame rate. */
#pragma once

#include <coir/math.h>

enum {
    COIR_SHAKE_PULSES = 4 /* one more takes the place of the weakest */
};

/* One call's part of a shake. Times are ticks since the shake began. */
typedef struct coir_shake_pulse {
    int64_t start, end;
    float distance;
} coir_shake_pulse;

typedef struct coir_shake {
    coir_shake_pulse pulses[COIR_SHAKE_PULSES];
    int64_t now, end; /* it is at rest once `now` has reached `end` */
    uint32_t count;   /* how often it has begun, which makes each time different */
} coir_shake;

/* Adds a pulse that starts `delay` ticks after the last advance. */
void coir_shake_add(coir_shake *shake, float distance, int64_t ticks, int64_t delay);

/* Returns the offset after so many more ticks. */
coir_vec2 coir_shake_advance(coir_shake *shake, int64_t ticks);

/* For a replay's check. At rest it leaves `hash` as it is. */
uint64_t coir_shake_hash(const coir_shake *shake, uint64_t hash);

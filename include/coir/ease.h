/* Easing: curves that map the fraction of a step's time to the fraction of its change.
 *
 * Each family has three curves. IN starts slowly, OUT is that curve backwards, and IN_OUT is one
 * after the other. All go from exactly 0 to exactly 1, and give the same bits on every platform. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

typedef enum coir_ease {
    COIR_EASE_LINEAR,

    COIR_EASE_IN_SINE,
    COIR_EASE_OUT_SINE,
    COIR_EASE_IN_OUT_SINE,

    COIR_EASE_IN_QUAD,
    COIR_EASE_OUT_QUAD,
    COIR_EASE_IN_OUT_QUAD,

    COIR_EASE_IN_CUBIC,
    COIR_EASE_OUT_CUBIC,
    COIR_EASE_IN_OUT_CUBIC,

    COIR_EASE_IN_QUART,
    COIR_EASE_OUT_QUART,
    COIR_EASE_IN_OUT_QUART,

    COIR_EASE_IN_QUINT,
    COIR_EASE_OUT_QUINT,
    COIR_EASE_IN_OUT_QUINT,

    COIR_EASE_IN_EXPO,
    COIR_EASE_OUT_EXPO,
    COIR_EASE_IN_OUT_EXPO,

    COIR_EASE_IN_CIRC,
    COIR_EASE_OUT_CIRC,
    COIR_EASE_IN_OUT_CIRC,

    /* These overshoot by a tenth of the change, and IN_OUT by half that at each end. */
    COIR_EASE_IN_BACK,
    COIR_EASE_OUT_BACK,
    COIR_EASE_IN_OUT_BACK,

    /* These swing like a spring, and overshoot by over a third, and IN_OUT by half that at each end. */
    COIR_EASE_IN_ELASTIC,
    COIR_EASE_OUT_ELASTIC,
    COIR_EASE_IN_OUT_ELASTIC,

    COIR_EASE_IN_BOUNCE,
    COIR_EASE_OUT_BOUNCE,
    COIR_EASE_IN_OUT_BOUNCE,
} coir_ease;

/* The curve's value at `progress`, which is clamped to 0 to 1. Fails, and returns zero, on an
 * unknown curve or a `progress` that is not finite. */
float coir_ease_apply(coir_ease ease, float progress);

#ifdef __cplusplus
}
#endif

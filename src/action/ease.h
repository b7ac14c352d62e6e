/* The easing curves, inline because every tween needs one in every frame. */
#pragma once

#include "base/check.h"

#include <coir/ease.h>

static inline bool ease_check(coir_ease ease)
{
    return coir_check_enum("ease", (int)ease, COIR_EASE_IN_OUT_BOUNCE);
}

/* From 0 to 1, doubling ten times on the way. */
static inline float ease_growth(float t)
{
    return (coir_pow(2, 10 * t) - 1) / 1023;
}

/* A ball that falls for one unit of time, and then bounces for one, a half and a quarter. */
static inline float ease_ball_height(float t)
{
    float time = 2.75F * t;
    float top = 0;
    float reach = 1;
    while (time > top + reach) {
        top += 1.5F * reach;
        reach /= 2;
    }
    return reach * reach - (time - top) * (time - top);
}

/* `curve` is one of the IN curves. */
static inline float ease_in(int curve, float t)
{
    switch (curve) {
    case COIR_EASE_IN_SINE:
        return 1 - coir_cos(90 * t);
    case COIR_EASE_IN_QUAD:
        return t * t;
    case COIR_EASE_IN_CUBIC:
        return t * t * t;
    case COIR_EASE_IN_QUART:
        return (t * t) * (t * t);
    case COIR_EASE_IN_QUINT:
        return (t * t) * (t * t) * t;
    case COIR_EASE_IN_EXPO:
        return ease_growth(t);
    case COIR_EASE_IN_CIRC:
        return 1 - sqrtf(1 - t * t);
    case COIR_EASE_IN_BACK:
        return t * t * (t + 1.70158F * (t - 1));
    case COIR_EASE_IN_ELASTIC:
        return ease_growth(t) * coir_cos(1200 * (1 - t));
    default:
        return ease_ball_height(1 - t);
    }
}

/* For a known curve, and a `t` from 0 to 1. */
static inline float ease_at(int ease, float t)
{
    if (ease == COIR_EASE_LINEAR) {
        return t;
    }

    /* The curves come in threes: in, out, and both. */
    int form = (ease - COIR_EASE_IN_SINE) % 3;
    float back = 1 - t;
    float nearer = t < back ? t : back;
    float inward = form == 0 ? t : back;
    float eased = ease_in(ease - form, form == 2 ? 2 * nearer : inward);
    if (form == 2) {
        /* Among many tweens, a branch on the half that each is in could not be predicted. */
        return 0.5F + copysignf(0.5F - 0.5F * eased, t - 0.5F);
    }
    return form == 0 ? eased : 1 - eased;
}

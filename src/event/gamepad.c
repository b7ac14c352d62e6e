/* What a game sets on a gamepad: its dead zone and its rumble. */
#include "base/hash.h"
#include "event/input.h"

#include <coir/input.h>

#define LONGEST_RUMBLE 60 /* seconds; SDL's limit is 65 */

float coir_stick_outside_dead_zone(float own, float other, float dead_zone)
{
    float distance = sqrtf(own * own + other * other);
    if (distance <= dead_zone || own == 0) {
        return 0;
    }
    return coir_clamp(own / distance * (fminf(distance, 1) - dead_zone) / (1 - dead_zone), -1, 1);
}

/* ---- The replay's check ---- */

static uint64_t hash_settings(const coir_module *module)
{
    uint64_t sum = 0;
    for (int i = 0; i < COIR_MAX_GAMEPADS; i++) {
        const coir_gamepad *pad = &module->context->input->gamepads[i];
        if (pad->has_dead_zone || pad->rumble.until != 0) {
            sum += COIR_HASH(0, i, pad->dead_zone, pad->rumble.heavy, pad->rumble.light, (double)pad->rumble.until);
        }
    }
    return sum;
}

/* It has no state, and is attached only so that its hash is taken. */
static const coir_module_type settings_module_type = {.size = sizeof(coir_module), .hash = hash_settings};

/* ---- The calls ---- */

/* Null, with an error, if there is no such index. */
static coir_gamepad *find(const coir_director *director, int index)
{
    const coir_context *context = coir_context_of(director);
    bool known = context && coir_check_range("the gamepad's index", index, 0, COIR_MAX_GAMEPADS - 1);
    return known ? &context->input->gamepads[index] : NULL;
}

static coir_gamepad *find_to_edit(const coir_director *director, int index)
{
    coir_context *context = coir_context_open_for(director);
    return context && coir_module_attach(context, &settings_module_type) ? find(director, index) : NULL;
}

static int64_t now(const coir_director *director)
{
    return coir_scheduler_ticks(coir_context_of(director)->stage->clocks[COIR_UI_CLOCK].scheduler);
}

coir_gamepad_make coir_gamepad_make_of(const coir_director *director, int index)
{
    COIR_API_CALL;
    const coir_gamepad *pad = find(director, index);
    return pad ? pad->make : COIR_MAKE_UNKNOWN;
}

bool coir_gamepad_set_dead_zone(coir_director *director, int index, float radius)
{
    COIR_API_CALL;
    coir_gamepad *pad = find_to_edit(director, index);
    if (!pad || !coir_check_range("the dead zone", radius, 0, 0.9)) {
        return false;
    }
    pad->dead_zone = radius;
    pad->has_dead_zone = pad->dead_zone_changed = true;
    return true;
}

float coir_gamepad_dead_zone(const coir_director *director, int index)
{
    COIR_API_CALL;
    const coir_gamepad *pad = find(director, index);
    if (!pad) {
        return 0;
    }
    return pad->has_dead_zone ? pad->dead_zone : COIR_DEFAULT_DEAD_ZONE;
}

bool coir_gamepad_rumble(coir_director *director, int index, float heavy, float light, double seconds)
{
    COIR_API_CALL;
    coir_gamepad *pad = find_to_edit(director, index == -1 ? 0 : index);
    int64_t ticks = 0;
    if (!pad || !coir_check_range("the heavy motor's strength", heavy, 0, 1) ||
        !coir_check_range("the light motor's strength", light, 0, 1) ||
        !coir_check_range("the rumble's length", seconds, 0, LONGEST_RUMBLE) ||
        !coir_ticks_from_seconds("the rumble's length", seconds, &ticks)) {
        return false;
    }
    if (index != -1 && pad->connected) {
        bool runs = ticks > 0 && heavy + light > 0;
        pad->rumble = runs ? (coir_rumble){heavy, light, ticks, now(director) + ticks} : (coir_rumble){0};
    }
    return true;
}

double coir_gamepad_rumble_left(const coir_director *director, int index, float *heavy, float *light)
{
    COIR_API_CALL;
    const coir_gamepad *pad = find(director, index);
    int64_t ticks = pad && !coir_context_of(director)->closing ? pad->rumble.until - now(director) : 0;
    if (heavy) {
        *heavy = ticks > 0 ? pad->rumble.heavy : 0;
    }
    if (light) {
        *light = ticks > 0 ? pad->rumble.light : 0;
    }
    return ticks > 0 ? (double)ticks / COIR_TICKS_PER_SECOND : 0;
}

#include "app/gamepad_device.h"

#include "app/page.h"

/* A browser tells SDL only a name, which has the vendor's USB id in it. */
static coir_gamepad_make make_from_name(const char *name)
{
    static const struct {
        const char *word;
        coir_gamepad_make make;
    } signs[] = {
        {"vendor: 054c", COIR_MAKE_PLAYSTATION},
        {"054c-", COIR_MAKE_PLAYSTATION},
        {"dualshock", COIR_MAKE_PLAYSTATION},
        {"dualsense", COIR_MAKE_PLAYSTATION},
        {"vendor: 057e", COIR_MAKE_NINTENDO},
        {"057e-", COIR_MAKE_NINTENDO},
        {"vendor: 045e", COIR_MAKE_XBOX},
        {"045e-", COIR_MAKE_XBOX},
        {"xbox", COIR_MAKE_XBOX},
    };
    for (size_t i = 0; name && i < SDL_arraysize(signs); i++) {
        if (SDL_strcasestr(name, signs[i].word)) {
            return signs[i].make;
        }
    }
    return COIR_MAKE_UNKNOWN;
}

coir_gamepad_make coir_pad_device_make(const coir_pad_device *pad)
{
    switch (SDL_GetGamepadType(pad->sdl)) {
    case SDL_GAMEPAD_TYPE_XBOX360:
    case SDL_GAMEPAD_TYPE_XBOXONE:
        return COIR_MAKE_XBOX;
    case SDL_GAMEPAD_TYPE_PS3:
    case SDL_GAMEPAD_TYPE_PS4:
    case SDL_GAMEPAD_TYPE_PS5:
        return COIR_MAKE_PLAYSTATION;
    case SDL_GAMEPAD_TYPE_NINTENDO_SWITCH_PRO:
    case SDL_GAMEPAD_TYPE_NINTENDO_SWITCH_JOYCON_LEFT:
    case SDL_GAMEPAD_TYPE_NINTENDO_SWITCH_JOYCON_RIGHT:
    case SDL_GAMEPAD_TYPE_NINTENDO_SWITCH_JOYCON_PAIR:
        return COIR_MAKE_NINTENDO;
    default:
        return make_from_name(SDL_GetJoystickName(SDL_GetGamepadJoystick(pad->sdl)));
    }
}

/* With y up. */
static float tilt_of(const coir_pad_device *pad, int axis)
{
    int tilt = SDL_max(pad->axes[axis], -SDL_JOYSTICK_AXIS_MAX);
    bool downward = axis == SDL_GAMEPAD_AXIS_LEFTY || axis == SDL_GAMEPAD_AXIS_RIGHTY;
    return (float)(downward ? -tilt : tilt) / SDL_JOYSTICK_AXIS_MAX;
}

float coir_pad_device_axis(const coir_pad_device *pad, const coir_gamepad *known, int axis)
{
    bool is_stick = coir_axis_is_stick(axis);
    float own = tilt_of(pad, axis), other = is_stick ? tilt_of(pad, axis ^ 1) : 0;
    if (!is_stick || !known->has_dead_zone) {
        return coir_stick_outside_dead_zone(own, other, COIR_DEFAULT_DEAD_ZONE);
    }

    /* The director applies the game's own. This only keeps a resting stick's noise out of recordings. */
    return coir_stick_outside_dead_zone(own, other, known->dead_zone) != 0 ? own : 0;
}

/* A pad with no motors fails, which the game need not know. */
static void run_motors(SDL_Gamepad *pad, float heavy, float light, Uint32 milliseconds)
{
#ifdef __EMSCRIPTEN__
    const char *name = SDL_GetJoystickName(SDL_GetGamepadJoystick(pad));
    SDL_JoystickID *ids = name ? SDL_GetJoysticks(NULL) : NULL;
    if (ids) {
        int nth = 0;
        for (const SDL_JoystickID *id = ids; *id && *id != SDL_GetGamepadID(pad); id++) {
            const char *other = SDL_GetJoystickNameForID(*id);
            nth += other && SDL_strcmp(other, name) == 0;
        }
        coir_page_rumble(name, nth, heavy, light, (int)milliseconds);
        SDL_free(ids);
    }
#else
    SDL_RumbleGamepad(pad, (Uint16)(heavy * SDL_MAX_UINT16), (Uint16)(light * SDL_MAX_UINT16), milliseconds);
#endif
}

/* The system times it, so one that is shorter than a frame is felt, and none outlasts a stopped loop. */
void coir_pad_device_rumble(coir_pad_device *pad, const coir_rumble *rumble, bool allowed)
{
    const coir_rumble *last = &pad->rumble;
    if (rumble->until == last->until && rumble->heavy == last->heavy && rumble->light == last->light) {
        return;
    }
    pad->rumble = *rumble;
    coir_rumble felt = allowed ? *rumble : (coir_rumble){0};
    int64_t milliseconds = (felt.ticks * 1000 + COIR_TICKS_PER_SECOND - 1) / COIR_TICKS_PER_SECOND;
    run_motors(pad->sdl, felt.heavy, felt.light, (Uint32)milliseconds);
}

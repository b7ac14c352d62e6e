#include "app/gamepad_start.h"

#include "base/error.h"

#include <SDL3/SDL.h>

#ifdef SDL_PLATFORM_WINDOWS
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

void coir_gamepads_start(void)
{
    if (!SDL_InitSubSystem(SDL_INIT_GAMEPAD)) {
        coir_warn("gamepads will not work: %s", SDL_GetError());
    }

#ifdef SDL_PLATFORM_WINDOWS
    /* Wine's XInput has a thread that outlives SDL_Quit, and crashes the game if its code has been unloaded. */
    HMODULE xinput = NULL;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN, L"xinput1_4.dll", &xinput);
#endif
}

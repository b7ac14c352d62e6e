/* Ends a program as soon as it has presented a frame. The linker's --wrap chooses these names. */
#include <SDL3/SDL_video.h>

#include <stdlib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */
bool __real_SDL_GL_SwapWindow(SDL_Window *window);
bool __wrap_SDL_GL_SwapWindow(SDL_Window *window);

bool __wrap_SDL_GL_SwapWindow(SDL_Window *window)
{
    _Exit(__real_SDL_GL_SwapWindow(window) ? EXIT_SUCCESS : EXIT_FAILURE);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */

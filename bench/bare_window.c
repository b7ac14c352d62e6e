/* The peer of start.c: the least that shows a frame in hello.c's window. */
#include <SDL3/SDL.h>
#include <SDL3/SDL_opengl.h>

typedef void clear_fn(GLbitfield buffers);

int main(void)
{
    bool started = SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_Window *window = started ? SDL_CreateWindow("Hello", 960, 540, SDL_WINDOW_OPENGL) : NULL;
    if (!window || !SDL_GL_CreateContext(window)) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }

    SDL_PumpEvents();
    ((clear_fn *)SDL_GL_GetProcAddress("glClear"))(GL_COLOR_BUFFER_BIT);
    SDL_GL_SwapWindow(window);
    SDL_Quit();
    return 0;
}

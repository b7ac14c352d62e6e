/* What is the same on every system. */
#include "store/system.h"

size_t coir_system_read_start(const char *path, char *text, size_t room)
{
    SDL_IOStream *stream = coir_system_absent(path) ? NULL : coir_system_open(path);
    if (!stream) {
        return 0;
    }
    size_t size = SDL_ReadIO(stream, text, room);
    SDL_CloseIO(stream);
    return size;
}

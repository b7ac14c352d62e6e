#include "app/restart.h"

#include "app/output.h"
#include "app/page.h"
#include "app/remote/files.h"
#include "app/remote/process.h"
#include "app/remote/remote.h"
#include "base/error.h"
#include "director/director.h"

#include <stdio.h>

#ifdef __EMSCRIPTEN__

bool coir_restart_is_needed(void)
{
    return true;
}

/* The recording's file is given to the new instance too. */
bool coir_restart_begin(coir_game *game, coir_restart restart, const coir_playback *source)
{
    (void)source;
    coir_output_mute(true);
    coir_page_restart(&restart, sizeof restart);
    game->flags = (coir_flags){.frames = -1};
    SDL_free(game->upgrade);
    game->upgrade = NULL;
    return true;
}

bool coir_restart_take(coir_game *game, coir_restart *restart)
{
    (void)game;
    return coir_page_take_restart(restart, sizeof *restart);
}

void coir_restart_show(float covered)
{
    coir_page_cover(covered);
}

#elif COIR_HAS_WORKERS

/* The watched files, the recording and the saves follow it. */
typedef struct header {
    uint64_t protocol;
    coir_restart restart;
    size_t file_count, recording_size, saves_size;
    bool is_tape, edited;
} header;

bool coir_restart_is_needed(void)
{
    return !coir_remote_active() && coir_process_is_debugged();
}

SDL_Rect coir_restart_window(const coir_game *game)
{
    SDL_Rect place = {0};
    SDL_GetWindowPosition(game->loop.window.sdl, &place.x, &place.y);
    SDL_GetWindowSize(game->loop.window.sdl, &place.w, &place.h);
    return place;
}

/* After a crash the game is not started, so it does not name its files again. */
void coir_restart_replace(coir_restart restart, const coir_playback *source)
{
    coir_watched_files files = restart.crash_status != 0 ? coir_program_files() : (coir_watched_files){0};
    header first = {COIR_PROTOCOL,      restart,         files.count,   source->recording.size,
                    source->saves.size, source->is_tape, source->edited};
    const void *const parts[] = {&first, files.items, source->recording.bytes, source->saves.bytes};
    const size_t sizes[] = {sizeof first, files.count * sizeof *files.items, first.recording_size, first.saves_size};
    coir_process_replace(parts, sizes, SDL_arraysize(parts), source->edited);
}

bool coir_restart_begin(coir_game *game, coir_restart restart, const coir_playback *source)
{
    restart.window = coir_restart_window(game);

    /* The game may have to go on, so it is not retired. The system closes its files. */
    coir_saves_flush(game->director);
    (void)fflush(NULL);
    coir_restart_replace(restart, source);
    return coir_fail(COIR_ERROR_PLATFORM, "the game cannot be started again (%s)", SDL_GetError());
}

bool coir_restart_take(coir_game *game, coir_restart *restart)
{
    size_t size = 0;
    const uint8_t *bytes = coir_process_inheritance(&size);
    header first = {0};
    if (size >= sizeof first && bytes) {
        memcpy(&first, bytes, sizeof first);
    }
    size_t files_size = first.file_count * sizeof(coir_watched_file);
    if (first.protocol != COIR_PROTOCOL || size != sizeof first + files_size + first.recording_size + first.saves_size) {
        return false;
    }
    const coir_watched_file *files = (const void *)(bytes + sizeof first);
    for (size_t i = 0; i < first.file_count; i++) {
        coir_program_files_watch(&files[i]);
    }
    const uint8_t *recording = bytes + sizeof first + files_size;
    *restart = first.restart;
    game->source = (coir_playback){{recording, first.recording_size},
                                   {recording + first.recording_size, first.saves_size},
                                   first.is_tape,
                                   first.edited};
    return true;
}

void coir_restart_show(float covered)
{
    (void)covered;
}

#else

bool coir_restart_is_needed(void)
{
    return true;
}

bool coir_restart_begin(coir_game *game, coir_restart restart, const coir_playback *source)
{
    (void)game, (void)restart, (void)source;
    return coir_fail(COIR_ERROR_UNSUPPORTED, "this system cannot start a game again, so a replay cannot go back");
}

bool coir_restart_take(coir_game *game, coir_restart *restart)
{
    (void)game, (void)restart;
    return false;
}

void coir_restart_show(float covered)
{
    (void)covered;
}

#endif

/* The calls that control the loop, and those that return what the director owns. */
#include "director/director.h"

#include "scene/hold.h"

#include <string.h>

bool coir_director_quit(coir_director *director, int status)
{
    COIR_API_CALL;
    if (!coir_director_given(director) || !coir_check_range("the exit status", status, 0, 255)) {
        return false;
    }
    director->status = director->status < 0 ? status : director->status;
    return true;
}

int coir_director_status(const coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) ? director->status : -1;
}

bool coir_director_set_paused(coir_director *director, bool paused)
{
    COIR_API_CALL;
    if (!coir_director_usable(director)) {
        return false;
    }
    /* Otherwise the key that chose "Resume" would also be the game's first move. */
    if (director->stage.paused && !paused) {
        coir_input_spend_presses(&director->input, director->in_frame);
    }
    coir_follower_set_paused(director->game, paused);
    coir_audio_set_game_paused(&director->audio, paused);
    coir_hold_set_paused(&director->stage, paused);
    return true;
}

bool coir_director_paused(const coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) && director->stage.paused;
}

bool coir_director_set_stopped(coir_director *director, bool stopped)
{
    COIR_API_CALL;
    if (!coir_director_given(director)) {
        return false;
    }
    director->stopped = stopped;
    return true;
}

bool coir_director_stopped(const coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) && director->stopped;
}

bool coir_director_set_time_scale(coir_director *director, double scale)
{
    COIR_API_CALL;
    return coir_director_usable(director) && coir_scheduler_set_time_scale(director->game, scale);
}

double coir_director_time_scale(const coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) ? coir_scheduler_time_scale(director->game) : 0;
}

bool coir_director_set_fps(coir_director *director, double fps)
{
    COIR_API_CALL;
    if (!coir_director_given(director) || (fps != 0 && !coir_check_range("the frame rate", fps, 1, 10000))) {
        return false;
    }
    director->fps = fps;
    return true;
}

double coir_director_fps(const coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) ? director->fps : 0;
}

bool coir_director_set_fullscreen(coir_director *director, bool fullscreen)
{
    COIR_API_CALL;
    if (!coir_director_given(director)) {
        return false;
    }
    director->fullscreen = fullscreen;
    return true;
}

bool coir_director_fullscreen(const coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) && director->fullscreen;
}

bool coir_director_set_cursor_visible(coir_director *director, bool visible)
{
    COIR_API_CALL;
    if (!coir_director_given(director)) {
        return false;
    }
    director->cursor_hidden = !visible;
    return true;
}

bool coir_director_cursor_visible(const coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) && !director->cursor_hidden;
}

int64_t coir_director_frame_count(const coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) ? director->frame_count : 0;
}

double coir_director_time(const coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) ? coir_scheduler_now(director->ui) : 0;
}

coir_scheduler *coir_director_scheduler(coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) ? director->game : NULL;
}

coir_scheduler *coir_director_ui_scheduler(coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) ? director->ui : NULL;
}

coir_random *coir_director_random(coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) ? &director->random : NULL;
}

coir_store coir_director_store(coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) ? director->store : (coir_store){0};
}

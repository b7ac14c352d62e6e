#include "app/inspection.h"

static const coir_inspection_calls *linked;

void coir_inspection_use(const coir_inspection_calls *calls)
{
    linked = calls;
}

bool coir_inspection_present(void)
{
    return linked != NULL;
}

void coir_inspection_start(coir_director *director, SDL_Window *window, bool open)
{
    if (linked) {
        linked->start(director, window, open);
    }
}

bool coir_inspection_handle(const SDL_Event *event)
{
    return linked && linked->handle(event);
}

coir_inspection_request coir_inspection_take_request(void)
{
    return linked ? linked->take_request() : COIR_INSPECTION_NONE;
}

void coir_inspection_draw(bool paused, int bottom)
{
    if (linked) {
        linked->draw(paused, bottom);
    }
}

bool coir_inspection_is_open(void)
{
    return linked && linked->is_open();
}

uint64_t coir_inspection_state(void)
{
    return linked ? linked->state() : 0;
}

void coir_inspection_restore(uint64_t state)
{
    if (linked) {
        linked->restore(state);
    }
}

bool coir_inspection_dump(coir_director *director, const char *path)
{
    return linked && linked->dump(director, path);
}

bool coir_inspection_write_check(const coir_replay *replay, const coir_director *director, const char *request)
{
    return linked && linked->write_check(replay, director, request);
}

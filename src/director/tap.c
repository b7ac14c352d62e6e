#include "director/director.h"

void coir_door_enter(coir_director *director, coir_passage *passage)
{
    if (director->passages++ == 0 && director->tap) {
        director->tap->before(director->tap, passage);
    }
}

void coir_door_leave(coir_director *director, const coir_passage *passage)
{
    if (--director->passages == 0 && director->tap) {
        director->tap->after(director->tap, passage);
    }
}

bool coir_door_shut(const coir_director *director)
{
    return director->tap && director->tap->shut && director->passages == 0;
}

bool coir_door_start(coir_director *director, const char *name, coir_start_fn *start, void *user)
{
    coir_passage passage = {.kind = COIR_PASSAGE_START};
    coir_lifetime_pin(&director->lifetime);
    coir_door_enter(director, &passage);
    coir_tracer_begin(director->files.tracer, "phase", "start");
    bool started = start(director, user);
    coir_tracer_end(director->files.tracer);
    if (started && !director->destroyed) {
        coir_scenes_apply(director);
    }
    coir_door_leave(director, &passage);
    coir_lifetime_unpin(&director->lifetime);
    return started || coir_fail(COIR_ERROR_STATE, "%s could not start", name);
}

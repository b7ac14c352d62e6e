#include "director/director.h"

#include <coir/replay.h>

void coir_door_enter(coir_director *director, const coir_passage *passage)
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

bool coir_director_replaying(const coir_director *director)
{
    return coir_director_given(director) && director->tap && director->tap->replaying;
}

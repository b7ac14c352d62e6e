/* The part of `coir monkey` that is in every game. A page has none. */
#pragma once

#include <coir/director.h>

#ifdef __EMSCRIPTEN__

static inline void coir_monkey_attach(void)
{
}

static inline bool coir_monkey_serve(coir_director *director)
{
    (void)director;
    return false;
}

#else

/* Call it before any of the game's code. It does nothing unless the monkey has started this process. */
void coir_monkey_attach(void);

/* Under the monkey, plays the whole run on a director that has started, and then quits it. Otherwise returns false. */
bool coir_monkey_serve(coir_director *director);

#endif

/* Notices a script that does not return, and says when the person at the keyboard wants it stopped. */
#pragma once

#include <stdbool.h>

/* The app has control again, so any script has returned. `may_pump` is false while one of SDL's events is being handled, since
 * looking for more would free its text. */
void coir_interrupt_reset(bool may_pump);

/* `fn` gives a reason to stop, besides a request to quit. */
void coir_interrupt_listen(bool (*fn)(void));

/* Whether there is either reason. It takes no event from the queue. */
bool coir_interrupt_is_wanted(void);

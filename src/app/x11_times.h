/* Gives SDL's input events the X server's times. SDL stamps them when it reads them, which is once in a frame. */
#pragma once

/* Does nothing where X11 is not in use. */
void coir_x11_times_start(void);

/* SDL has read all that was waiting, so the events that follow do not come from the last of it. */
void coir_x11_times_end_batch(void);

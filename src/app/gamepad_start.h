/* Starts SDL's gamepads. */
#pragma once

/* Logs a warning if they will not work. */
void coir_gamepads_start(void);

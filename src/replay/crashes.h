/* Crash recordings, as the app sees them. */
#pragma once

#include <coir/replay.h>

/* Looks for the recording of an earlier run that crashed, and then starts the game as coir_record_start does. If the desc has
 * no path, the game is recorded beside its saved data, and starts even if that cannot be done. */
bool coir_crashes_start(coir_director *director, const coir_record_desc *desc);

/* Recording: what crash recordings need beyond <coir/replay.h>. */
#pragma once

#include <coir/replay.h>

/* As coir_record_start, but the caller starts the game. A file that is `for_crash` is removed when the game ends well. */
bool coir_record_attach(coir_director *director, const coir_record_desc *desc, bool for_crash);

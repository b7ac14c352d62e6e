/* The worker whose game is shown. */
#pragma once

#include "app/remote/link.h"

void coir_shown_open(coir_game *game);
void coir_shown_close(void);

/* Retires the game that is shown, and shows this worker's in its place. It owns `*link` from this call on, and leaves that null.
 * After a failure, which has been reported, nothing has changed. */
bool coir_shown_replace(coir_worker_link **link);

/* Where the game runs. Its id is 0 for this process. */
const coir_process *coir_shown_process(void);

/* All that a live game under --watch has recorded. */
coir_blob coir_shown_tape(void);

/* Logs it once, if the game has crashed. */
void coir_shown_report_crash(void);

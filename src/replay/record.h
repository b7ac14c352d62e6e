/* Recording: what the app, a replay and crash recordings need beyond <coir/replay.h>. */
#pragma once

#include "replay/recorder.h"

typedef struct coir_recording {
    coir_replay_hook hook;
    coir_recorder recorder;
    coir_checker checker;
    bool for_crash;
} coir_recording;

/* Its recorder is not open yet. A director that has it as its hook frees it. */
coir_recording *coir_recording_create(void);
void coir_recording_free(coir_recording *recording);

/* As coir_record_start, but the caller starts the game. A file that is `for_crash` is removed when the game ends well. */
bool coir_record_attach(coir_director *director, const coir_record_desc *desc, bool for_crash);

/* The same, with a tape beside the file. The desc need not have a path. */
bool coir_record_attach_tape(coir_director *director, const coir_record_desc *desc);

/* For a director that is recorded, and not replaying. */
const coir_tape *coir_record_tape(const coir_director *director);

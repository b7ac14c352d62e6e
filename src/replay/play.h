/* Replaying: what the app and the fuzzer need beyond <coir/replay.h>. */
#pragma once

#include "replay/records.h"

#include <coir/replay.h>

enum {
    COIR_STATUS_DIVERGED = 3
};

/* As coir_replay_open, for bytes that outlast the replay. */
coir_replay *coir_replay_open_bytes(const char *name, coir_blob file);

/* Fails unless the recording is of the game with this id. */
bool coir_replay_check_game(const coir_replay *replay, const char *id);

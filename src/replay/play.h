/* Replaying: what the app and the fuzzer need beyond <coir/replay.h>. */
#pragma once

#include "replay/records.h"

#include <coir/replay.h>

enum {
    COIR_STATUS_DIVERGED = 3
};

/* As coir_replay_open, for bytes that outlast the replay. */
coir_replay *coir_replay_open_bytes(const char *name, coir_blob file);
coir_replay *coir_replay_open_tape(const char *name, coir_blob tape);

/* The bytes that it plays. */
coir_blob coir_replay_bytes(const coir_replay *replay);

/* How many of the recording's frames have run. */
int64_t coir_replay_frame(const coir_replay *replay);

/* Before coir_replay_start: has the replay recorded again, in today's format, until its director is destroyed. `desc`
 * gives the path, the id and the arguments, and must last until the start. With no path it is recorded on a tape. */
void coir_replay_record(coir_replay *replay, const coir_record_desc *desc);

/* A frame that differs is reported once, and the replay goes on by its input alone. It still ends with status 3. */
void coir_replay_keep_going(coir_replay *replay);

/* Before coir_replay_start, for a program that has changed since the recording: only the input is played, and nothing is
 * compared. `saves` is from saves_copy.h, and must outlast the replay. If it is empty, the game gets the recorded values.
 * Unless it `makes_file`, coir_replay_save is not called. */
void coir_replay_use_edited(coir_replay *replay, coir_blob saves, bool makes_file);

/* For one that is recorded on a tape: writes all so far to `path`, and goes on there. */
bool coir_replay_save(coir_replay *replay, const char *path);

/* For one that is recorded again, between two steps: ends the replay, and leaves its director to the host. That goes on being
 * recorded, as if by coir_record_start. */
void coir_replay_hand_over(coir_replay *replay);

/* The first frame that differed, or 0. */
int64_t coir_replay_diverged_at(const coir_replay *replay);

/* What has been hashed so far. */
const struct coir_checker *coir_replay_checker(const coir_replay *replay);

/* Whether it got to its end, with whatever status the game gave. */
bool coir_replay_played(const coir_replay *replay);

/* Whether the new recording is finished, and all of it was written. */
bool coir_replay_recorded(const coir_replay *replay);

/* Fails unless the recording is of the game with this id. */
bool coir_replay_check_game(const coir_replay *replay, const char *id);

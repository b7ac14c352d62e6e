/* Recording a play-through, and repeating it exactly.
 *
 * A game that defines coir_main needs none of this: it has --record FILE and --replay FILE. A
 * recording contains the game's seed, arguments and input, the saved values that it read, the results
 * that it got from outside, and a hash of every frame. A replay gives the same things to the same
 * game, and stops at the first frame that differs.
 *
 * What the game does in its own callbacks, such as sending itself an event, is not recorded, because
 * it does that again in the replay. That is why these calls run the game's `start` themselves. */
#pragma once

#include <coir/app.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- For a game ---- */

/* Adds the game's own state to this frame's check, so that a replay diverges as soon as that
 * differs, and not only when it shows in a node. Leave out pointers, handles and the padding of
 * structs, which differ from run to run. It costs nothing unless the game is recorded or replayed. */
bool coir_replay_add_state(coir_director *director, const void *bytes, size_t size);

/* Whether this is a replay, in which a game should not send a score to its server again. */
bool coir_director_replaying(const coir_director *director);

/* ---- For a game: crash recordings ---- */

/* With `record_crashes` in the app's desc: the path of the recording of the latest run that crashed, was killed or quit with a
 * status other than 0. It is null if there is none, which is no error. Offer the file to the player; it stays until it is
 * discarded or a later crash replaces it. The text lasts until the next call, and a replay gets what the recorded run got.
 * A web page offers the file by itself, at the crash, so there this is always null. */
const char *coir_crash_recording(coir_director *director);

/* Deletes that file, if there is one. A replay deletes nothing. */
bool coir_crash_recording_discard(coir_director *director);

/* ---- For a host: recording ---- */

typedef struct coir_record_desc {
    const char *path; /* an existing file is replaced once `start` has succeeded */
    const char *id;   /* names the game: its app desc's `id`, or else its title */
    coir_start_fn *start;
    void *user;
    int argc; /* what coir_main was given, if anything; argv[0] is not kept */
    char **argv;
} coir_record_desc;

/* Starts the game on a new director, and records until that is destroyed. Send it events and
 * advance it as usual. Fails if `start` does, if the file cannot be written, or if another game
 * is recording to it. */
bool coir_record_start(coir_director *director, const coir_record_desc *desc);

/* Finishes the file now, and lets the game go on. Returns whether all of it was written. */
bool coir_record_stop(coir_director *director);

/* ---- For a host: replaying ---- */

typedef struct coir_replay coir_replay;

/* The strings last until the replay is closed. */
typedef struct coir_replay_info {
    const char *id;
    int argc; /* what coir_main was given; argv[0] is the id. Show them to a person before you use them */
    char **argv;
    int frame_width, frame_height; /* at the start */
    int64_t frames;
    double seconds; /* the sum of those frames' delta times */
    bool cut;       /* it has no end marker, as after a crash; it can still be played */
} coir_replay_info;

/* Reads a recording and checks all of it. Returns null if it is damaged or from a newer Coir. */
coir_replay *coir_replay_open(const char *path);

/* Call it before or after its director is destroyed, but not from one of the game's callbacks. */
void coir_replay_close(coir_replay *replay);

coir_replay_info coir_replay_describe(const coir_replay *replay);

/* Starts the game on a new director, which takes the recording's seed, framebuffer size, date and saved
 * data. That data stays in memory. If the director's desc left the design size, fit, filter and
 * background all at their defaults, it takes those too. From now on only the replay advances it, and
 * events from the host are dropped. Fails if `start` does, or if `id` is not the recording's. */
bool coir_replay_start(coir_replay *replay, coir_director *director, const char *id, coir_start_fn *start, void *user);

/* Plays the next frame, with the input before it. Returns whether to go on. To keep the recorded
 * pace, step while coir_director_time is behind the host's clock. */
bool coir_replay_step(coir_replay *replay);

/* -1 until the replay has ended, and then a program's exit status: 3 if it diverged, with an error
 * that names the frame; 1 if it failed; or else what the game quit with, or 0. */
int coir_replay_status(const coir_replay *replay);

#ifdef __cplusplus
}
#endif

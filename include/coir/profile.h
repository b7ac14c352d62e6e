/* The profiler: an overlay of frame times and counts, and a trace to open in Perfetto.
 *
 * Every game has both, as --stats and --trace FILE. Neither changes what a game does or how it
 * replays, and the times that they measure cannot be read from inside it. */
#pragma once

#include <coir/director.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Shows a graph of frame times, the time of each phase and the counts of coir_stats, over the
 * game. It is in a screenshot, but never in the pixels of coir_director_capture. */
bool coir_director_set_stats_visible(coir_director *director, bool visible);
bool coir_director_stats_visible(const coir_director *director);

/* Writes frames, phases, tasks that have a name, loads and the game's own spans to `path`, as Chrome
 * trace JSON for Perfetto. The file is complete up to the last frame, even after a crash.
 * Fails if it cannot be created, or if the director is writing a trace already. */
bool coir_director_start_trace(coir_director *director, const char *path);

/* Finishes the trace, if there is one, as destroying the director does. False if part of it could not be written. */
bool coir_director_stop_trace(coir_director *director);

/* Times a part of the game's own work in the trace. Spans nest. One that is left open ends with
 * the task or phase that began it, and an end with no beginning there does nothing. `name` is needed
 * only during the call. These fail only for a null argument, so they do not reveal whether a trace is on. */
bool coir_span_begin(coir_director *director, const char *name);
bool coir_span_end(coir_director *director);

#ifdef __cplusplus
}
#endif

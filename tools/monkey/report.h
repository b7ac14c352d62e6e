/* What `coir monkey` prints. */
#pragma once

#include "monkey/search.h"

/* How much the searches have played, and the game's memory over the longest run. */
void coir_report_play(coir_search *const *searches, int count, double seconds);

void coir_report_fault(const coir_fault *fault);

/* The command that replays the recording. */
void coir_report_replay_command(const coir_monkey_settings *settings, const char *recording);

/* Going on from a recording: with a program that has been edited, and with a person in place of the recorded input. */
#include "replay/play_state.h"

#include "replay/saves_copy.h"

/* A load that the recording does not have would otherwise never arrive. */
#define LONGEST_LOAD_WAIT 5.0

void coir_replay_keep_going(coir_replay *replay)
{
    replay->keeps_going = true;
}

void coir_replay_use_edited(coir_replay *replay, coir_blob saves, bool makes_file)
{
    replay->tape_only = !makes_file;
    replay->keeps_going = replay->edited = true;
    replay->saves = saves;
    replay->load_saves = coir_saves_copy_load;
}

uint32_t coir_replay_count_loads(coir_replay *replay, uint32_t ready)
{
    uint32_t recorded = replay->loads;
    replay->loads = 0;
    replay->loads_played += recorded;
    replay->loads_waited = ready > 0 && recorded == 0 ? replay->loads_waited + replay->dt : 0;
    bool overdue = replay->loads_played == replay->summary.loads || replay->loads_waited > LONGEST_LOAD_WAIT;
    return recorded == 0 && overdue && coir_replay_has_left(replay) ? ready : recorded;
}

bool coir_replay_gives_result(const coir_replay *replay, const coir_result *result)
{
    /* Version 1 has no results. */
    if (replay->summary.version == 1 || !replay->edited) {
        return replay->summary.version > 1;
    }

    /* Results are matched by their order, which an edit may change. So they are used only for what cannot be asked again. */
    switch (result->kind) {
    case COIR_RESULT_INPUT:
    case COIR_RESULT_STATS:
    case COIR_RESULT_CRASH:
        return true;
    case COIR_RESULT_TEXT: /* the very first is the player's languages, and the rest are about slots */
        return replay->saves.size == 0 || (replay->frames == 0 && result->call == 0);
    case COIR_RESULT_STORE_SET:
    case COIR_RESULT_STORE_FLUSH:
    case COIR_RESULT_SLOT:
        return replay->saves.size == 0;
    default:
        return false;
    }
}

bool coir_replay_save(coir_replay *replay, const char *path)
{
    return coir_recorder_save(&replay->copy->recorder, path);
}

void coir_replay_hand_over(coir_replay *replay)
{
    coir_recording *recording = replay->copy;
    recording->checker = replay->checker;
    recording->hook.own_state = replay->hook.own_state;
    memcpy(recording->hook.calls, replay->hook.calls, sizeof recording->hook.calls);
    replay->director->hook = &recording->hook;
    replay->director = NULL;
    replay->copy = NULL;
}

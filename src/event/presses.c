#include "event/presses.h"

void coir_presses_open(coir_presses *presses, coir_scheduler *game, coir_scheduler *ui)
{
    presses->game = game;
    coir_scheduler_set_polling(game, &presses->polling);
    coir_scheduler_set_polling(ui, &presses->polling);
}

static void note(coir_presses *presses, coir_button_state *state, bool down, bool blocked, coir_stamp stamp)
{
    if (down ? !blocked : state->down) {
        coir_edge *latest = down ? &state->pressed : &state->released;
        presses->history[++presses->history_count % COIR_PRESS_HISTORY] = *latest;
        *latest = (coir_edge){stamp, presses->history_count};
        presses->polling.now = stamp;
    }
    state->down = down;
}

void coir_presses_begin(coir_presses *presses, coir_button_state *state, bool down, bool blocked)
{
    note(presses, state, down, blocked, (presses->polling.now + 1) | 1);
}

void coir_presses_join(coir_presses *presses, coir_button_state *state, bool down, bool blocked)
{
    note(presses, state, down, blocked, presses->polling.now | 1);
}

void coir_presses_end(coir_presses *presses)
{
    presses->polling.now += presses->polling.now % 2;
}

void coir_presses_next_frame(coir_presses *presses)
{
    coir_polling *polling = &presses->polling;
    if (!polling->advanced && polling->now > polling->frame_start) {
        presses->unstopped = coir_cursor_hide(polling, presses->unstopped, polling->frame_start + 1);
    }
    polling->frame_start = polling->now;
}

void coir_presses_set_paused(coir_presses *presses, bool paused)
{
    if (paused == presses->paused) {
        return;
    }
    presses->paused = paused;
    if (paused) {
        presses->paused_at = presses->polling.now;
    } else if (presses->paused_at != presses->polling.now) {
        coir_scheduler_hide_stamps(presses->game, presses->paused_at);
    }
}

void coir_presses_spend(coir_presses *presses)
{
    coir_stamp start = coir_polling_start(&presses->polling);
    if (presses->polling.now > start) {
        presses->unspent = coir_cursor_hide(&presses->polling, presses->unspent, start + 1);
    }
}

/* Whether `edge`, or one before it of the same button, is new to the caller and not hidden by `filter`. */
static bool any_new(const coir_presses *presses, coir_edge edge, coir_cursor filter)
{
    const coir_polling *polling = &presses->polling;
    while (edge.stamp != 0) {
        coir_stamp stamp = edge.stamp;
        coir_sighting sighting = coir_polling_sighting(polling, stamp);
        if (sighting == COIR_STAMP_NEW) {
            sighting = coir_sighting_of_both(coir_cursor_sighting(polling, presses->unstopped, stamp),
                                             coir_cursor_sighting(polling, filter, stamp));
        }
        if (sighting != COIR_STAMP_HIDDEN) {
            return sighting == COIR_STAMP_NEW;
        }
        bool kept = presses->history_count - edge.earlier < COIR_PRESS_HISTORY;
        edge = kept ? presses->history[edge.earlier % COIR_PRESS_HISTORY] : (coir_edge){0};
    }
    return false;
}

bool coir_presses_pressed(const coir_presses *presses, const coir_button_state *state)
{
    return any_new(presses, state->pressed, presses->unspent);
}

bool coir_presses_released(const coir_presses *presses, const coir_button_state *state)
{
    return any_new(presses, state->released, 0);
}

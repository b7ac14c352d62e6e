/* The ways of playing the rest of a run. */
#include "monkey_search.h"

#include <string.h>

enum {
    WORDS_IN_A_RUN = 256
};

bool coir_play_freely(coir_search *search, int actions)
{
    coir_monkey_player *player = &search->player;
    bool goes_on = true;
    for (int period = 2 * coir_pick_scale(player, 10); goes_on && actions > 0; actions--) {
        if (actions % period == 0) {
            coir_player_choose_style(player);
        }
        coir_player_act(player);
        goes_on = coir_search_play_action(search);
    }
    return goes_on;
}

/* Some faults need time more than input. */
bool coir_play_idly(coir_search *search, int frames)
{
    bool goes_on = true;
    for (int waited = 0, part = 1; goes_on && waited < frames; waited += part, part = 1 + waited / 64) {
        coir_player_begin_action(&search->player);
        coir_player_wait(&search->player, part);
        goes_on = coir_search_play_action(search);
    }
    return goes_on;
}

/* Keeps the plan without the steps from `from` to `to`, which were presses that led nowhere. */
static void add_shortcut(coir_search *search, uint32_t from, uint32_t to, int sequence)
{
    const coir_plan *plan = &search->player.plan;
    coir_plan *shortcut = &search->shortcut;
    coir_plan_copy(shortcut, plan, from);
    for (uint32_t i = to; i < plan->count; i++) {
        coir_plan_add(shortcut, from, plan->steps[i]);
    }
    uint32_t cost = (uint32_t)coir_plan_frames(shortcut) + shortcut->count;
    coir_corpus_add(&search->corpus,
                    &(coir_corpus_entry){*shortcut, cost, search->news.subject, 0, SDL_min(sequence, COIR_MAX_SEQUENCE)});
}

/* Tries each button as the next of a sequence. A wrong one may reset the game's progress, so the presses that the plan ends
 * with are made again before each. */
void coir_try_every_button(coir_search *search, int length)
{
    coir_monkey_player *player = &search->player;
    uint32_t start = player->plan.count;
    int sequence[COIR_MAX_SEQUENCE], found = 0;
    for (uint32_t i = player->plan.count; i-- > 0 && found < length;) {
        const coir_event *event = &player->plan.steps[i].event;
        if (event->type == COIR_EVENT_KEY_DOWN || event->type == COIR_EVENT_GAMEPAD_DOWN) {
            sequence[found++] = coir_button_of(event);
        }
    }

    /* Half of the runs leave out what changes much, since that may leave the screen which has the sequence. */
    bool careful = coir_one_in(player, 2), goes_on = true;
    int buttons[COIR_ANY_BUTTON_COUNT], frames = coir_pick(player, 2);
    player->style.dt = COIR_USUAL_DT;
    for (int left = coir_player_list_buttons(player, buttons), tried = 0; goes_on && left > 0; left--) {
        int at = coir_pick(player, left), button = buttons[at];
        const coir_experience *past = &player->buttons[button];
        buttons[at] = buttons[left - 1];
        if (coir_experience_caution(past) < 1 ||
            (careful && past->effects > past->tries / 2 + 2 && coir_one_in(player, 2))) {
            continue;
        }
        coir_player_begin_action(player);
        for (int i = tried++ > 0 ? found : 0; i-- > 0;) {
            coir_player_press(player, sequence[i], frames);
        }
        uint32_t press = player->plan.count;
        coir_player_press(player, button, frames);
        coir_player_wait(player, 1 - frames);
        player->tried = found == 0 ? &player->buttons[button] : NULL;
        player->pressed = false;
        goes_on = coir_search_play_action(search);
        if (goes_on && search->news.novel) {
            add_shortcut(search, start, press, found + 1);
        }
        player->buttons[button].endings += !player->tried && search->game->state.over;
    }
}

/* Types the game's own words one after another, each into an empty field. Each run goes on where the last one stopped. */
void coir_try_every_word(coir_search *search)
{
    coir_monkey_player *player = &search->player;
    const coir_monkey_state *state = &search->game->state;
    uint32_t count = player->dictionary->word_count;
    bool selects = coir_one_in(player, 2);
    size_t length = COIR_MAX_WORD_LENGTH;
    for (uint32_t left = SDL_min(count, WORDS_IN_A_RUN); left > 0; left--) {
        if (!state->wants_text) {
            coir_rect area = state->text_area;
            coir_player_begin_action(player);
            coir_player_click(player, (coir_vec2){area.x + area.width / 2, area.y + area.height / 2});
            coir_player_wait(player, 1);
            if (!coir_search_play_action(search) || !state->wants_text) {
                return;
            }
        }
        const char *word = player->dictionary->words[search->typed++ % count];
        coir_player_begin_action(player);
        coir_player_erase(player, selects ? 0 : length);
        coir_player_send(player, (coir_event){COIR_EVENT_TEXT, .text.utf8 = word});
        coir_player_press(player, COIR_KEY_ENTER, 1);
        player->pressed = false;
        length = strlen(word);
        if (!coir_search_play_action(search)) {
            return;
        }
    }
}

/* The same with keys: first the game's lists of them, and then its words. */
void coir_try_every_list(coir_search *search)
{
    coir_monkey_player *player = &search->player;
    const coir_dictionary *dictionary = player->dictionary;
    uint32_t count = dictionary->list_count + dictionary->word_count;
    int frames = coir_player_is_heard(player, COIR_EVENT_KEY_DOWN, COIR_EVENT_KEY_UP) ? coir_pick(player, 2) : 1;
    bool goes_on = true;
    for (uint32_t left = SDL_min(count, WORDS_IN_A_RUN / 4); goes_on && left > 0; left--) {
        uint32_t at = search->spelled++ % count;
        coir_key_list list = at < dictionary->list_count
                                 ? dictionary->lists[at]
                                 : coir_keys_of_word(dictionary->words[at - dictionary->list_count]);
        coir_player_begin_action(player);
        coir_player_press_all(player, &list, frames);
        coir_player_wait(player, 1);
        player->pressed = false;
        goes_on = coir_search_play_action(search);
    }
}

/* Does one thing in every frame or two for a long time, so that it is done at any moment that may come. */
void coir_try_every_moment(coir_search *search)
{
    coir_monkey_player *player = &search->player;
    int kind = coir_pick(player, 8), button = coir_player_choose_any_button(player);
    coir_vec2 place = coir_player_find_place(player);
    int gap = coir_one_in(player, 4) ? 2 + coir_pick(player, 3) : 1, frames = 128 * coir_pick_scale(player, 4) + 256;
    player->style.dt = coir_one_in(player, 4) ? player->style.dt : COIR_USUAL_DT;
    for (bool goes_on = true; goes_on && frames > 0; frames -= gap) {
        coir_player_begin_action(player);
        if (kind < 4) {
            coir_player_press(player, button, 0);
        } else if (kind < 6) {
            coir_player_click(player, place);
        } else {
            coir_player_make(player, kind == 6 || coir_one_in(player, 2) ? COIR_MOVE_INTERRUPT : COIR_MOVE_RESIZE);
        }
        coir_player_wait(player, gap);
        player->pressed = false;
        goes_on = coir_search_play_action(search);
    }
}

/* The ways of playing the rest of a run. */
#include "monkey/search.h"

#include <string.h>

enum {
    WORDS_IN_A_RUN = 256,
    REPEATS_IN_AN_ACTION = 31, /* odd, so that what is toggled is seen both ways */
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
        goes_on = coir_search_play_action(search);
    }
}

/* Does one thing in every frame or two for a long time, so that it is done at any moment that may come. */
void coir_try_every_moment(coir_search *search)
{
    coir_monkey_player *player = &search->player;
    int kind = coir_pick(player, 8), button = coir_player_choose_any_button(player);
    coir_vec2 place = coir_player_find_place(player);
    int gap = coir_one_in(player, 4) ? 2 + coir_pick(player, 3) : 1, frames = 256 << coir_pick(player, 6);
    player->style.dt = coir_one_in(player, 4) ? 1.0 / 30 : COIR_USUAL_DT;
    for (bool goes_on = true; goes_on && frames > 0;) {
        coir_player_begin_action(player);
        for (int i = 0; i < REPEATS_IN_AN_ACTION; i++, frames -= gap) {
            if (kind < 4) {
                coir_player_press(player, button, 0);
            } else if (kind < 6) {
                coir_player_click(player, place);
            } else {
                coir_player_make(player, kind == 6 || coir_one_in(player, 2) ? COIR_MOVE_INTERRUPT : COIR_MOVE_RESIZE);
            }
            coir_player_wait(player, gap);
        }
        goes_on = coir_search_play_action(search);
    }
}

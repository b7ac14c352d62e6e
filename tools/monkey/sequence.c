/* Finds a sequence of buttons one at a time, by the progress that each makes.
 *
 * Much changes in a game whatever is pressed. So a change counts as progress only if another button undoes it, and the same
 * presses then make it again. */
#include "monkey/search.h"

typedef struct prober {
    coir_search *search;
    coir_sequence sequence; /* with the button that is being tried */
    uint32_t start;         /* the steps of the plan before the first try */
    int frames;             /* that each button is held */
    int buttons[COIR_ANY_BUTTON_COUNT], count;
} prober;

static void press(const prober *own, int button)
{
    bool polled = coir_button_is_polled(&own->search->game->state, button);
    coir_player_press(&own->search->player, button, polled ? 1 : own->frames);
}

/* Returns whether the run goes on. */
static bool end_action(const prober *own)
{
    coir_player_wait(&own->search->player, 1 - own->frames);
    return coir_search_play_action(own->search);
}

static void press_sequence(const prober *own)
{
    for (int i = 0; i < own->sequence.count; i++) {
        press(own, own->sequence.buttons[i]);
    }
}

/* The game may ignore any other kind. */
static bool are_alike(const prober *own, int a, int b)
{
    const coir_monkey_state *state = &own->search->game->state;
    return (a < COIR_FIRST_PAD_BUTTON) == (b < COIR_FIRST_PAD_BUTTON) &&
           coir_button_is_polled(state, a) == coir_button_is_polled(state, b);
}

static int choose_reset(const prober *own, int button)
{
    coir_monkey_player *player = &own->search->player;
    float weights[COIR_ANY_BUTTON_COUNT];
    for (int i = 0; i < own->count; i++) {
        const coir_experience *past = &player->buttons[own->buttons[i]];
        bool useful = own->buttons[i] != button && own->buttons[i] != own->sequence.buttons[0] &&
                      are_alike(own, button, own->buttons[i]);
        weights[i] = useful ? coir_experience_caution(past) * (float)(past->tries + 1) / (float)(past->effects + 1) : 0;
    }
    return own->buttons[coir_player_choose(player, weights, own->count)];
}

/* The entry's plan leaves out the tries that led nowhere. */
static void keep(const prober *own, uint32_t subject, uint32_t first_needed)
{
    const coir_plan *plan = &own->search->player.plan;
    coir_corpus_entry entry = {.subject = subject, .sequence = own->sequence};
    coir_plan_copy(&entry.plan, plan, own->start);
    for (uint32_t i = first_needed; i < plan->count; i++) {
        coir_plan_add(&entry.plan, own->start, plan->steps[i]);
    }
    entry.cost = (uint32_t)coir_plan_frames(&entry.plan) + entry.plan.count;
    coir_corpus_add(&own->search->corpus, &entry);
    coir_plan_free(&entry.plan);
}

static bool test_leads(prober own)
{
    coir_search *search = own.search;
    coir_corpus *corpus = &search->corpus;
    coir_news news = search->news;
    uint32_t first = search->player.plan.count;
    own.sequence.reset = choose_reset(&own, own.sequence.buttons[own.sequence.count - 1]);
    coir_player_begin_action(&search->player);
    press(&own, own.sequence.reset);
    if (!end_action(&own)) {
        return false;
    }
    bool undone[COIR_MAX_LEADS] = {false}, any = false;
    for (int i = 0; i < news.lead_count; i++) {
        corpus->doubts[coir_feature_slot(news.leads[i])]++;
        undone[i] = !coir_corpus_holds(corpus, news.leads[i]);
        any |= undone[i];
    }
    if (!any) {
        return true;
    }

    coir_player_begin_action(&search->player);
    press_sequence(&own);
    bool goes_on = end_action(&own), kept = false;
    for (int i = 0; goes_on && i < news.lead_count; i++) {
        if (undone[i] && coir_corpus_holds(corpus, news.leads[i])) {
            corpus->doubts[coir_feature_slot(news.leads[i])] = COIR_MOST_DOUBTS;
            if (!kept && own.sequence.count < COIR_MAX_SEQUENCE) {
                keep(&own, news.leads[i].subject, first);
            }
            kept = true;
        }
    }
    return goes_on;
}

static bool try_button(prober *own, int button)
{
    coir_search *search = own->search;
    coir_experience *past = &search->player.buttons[button];
    own->sequence.buttons[own->sequence.count - 1] = button;
    coir_player_begin_action(&search->player);
    if (own->sequence.count > 1) {
        press(own, own->sequence.reset);
    } else {
        search->player.tried = past;
    }
    press_sequence(own);
    bool goes_on = end_action(own);
    past->endings += own->sequence.count > 1 && search->game->state.over;
    return goes_on && (search->news.lead_count == 0 || search->forgets || test_leads(*own));
}

void coir_try_every_button(coir_search *search, const coir_sequence *sequence)
{
    coir_monkey_player *player = &search->player;
    prober own = {search, *sequence, player->plan.count, .frames = coir_pick(player, 2)};
    own.sequence.count++;
    own.count = coir_player_list_buttons(player, own.buttons);
    player->style.dt = COIR_USUAL_DT;

    /* Some runs leave out much of what has an effect, since that may leave the screen which has the sequence. */
    bool careful = coir_one_in(player, 3), any_kind = sequence->count == 0 || coir_one_in(player, 4), goes_on = true;
    for (int left = own.count; goes_on && left > 0; left--) {
        int at = coir_pick(player, left), button = own.buttons[at];
        own.buttons[at] = own.buttons[left - 1];
        own.buttons[left - 1] = button;
        const coir_experience *past = &player->buttons[button];
        bool avoided = coir_experience_caution(past) < 1 ||
                       (careful && past->effects > past->tries / 2 + 2 && !coir_one_in(player, 4));
        if (!avoided && (any_kind || are_alike(&own, button, sequence->buttons[0]))) {
            goes_on = try_button(&own, button);
        }
    }
}

#include "monkey/search.h"

#include "monkey/system.h"

#include "base/memory.h"

#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_timer.h>

enum {
    /* Work is counted in frames and events, and starting a run is about this much. */
    RUN_WORK = 50,
    CHECK_WORK = 1000,

    FIRST_RUN_FRAMES = 600,
    LATE_MS = 1050,
    MOST_KEPT_STEPS = 1 << 18,
    MOST_RECORDING_SIZE = 900 << 20,
};

uint64_t coir_search_work(const coir_search *search)
{
    return search->game->frames + search->game->events + RUN_WORK * search->game->runs;
}

static bool is_time_to_stop(const coir_search *search)
{
    return SDL_GetTicks() >= search->hunt->deadline || coir_search_work(search) > search->hunt->found_after ||
           coir_monkey_interrupted();
}

/* ---- Memory ---- */

static void sample_memory(coir_search *search)
{
    coir_memory_log *log = &search->memory;
    const coir_monkey_state *state = &search->game->state;
    if ((uint64_t)state->frames < (log->count + 1) * log->stride) {
        return;
    }
    if (log->count == COIR_MEMORY_SAMPLES) {
        log->count /= 2;
        log->stride *= 2;
        for (uint32_t i = 0; i < log->count; i++) {
            log->samples[i] = log->samples[2 * i + 1];
        }
        return;
    }
    log->samples[log->count].frame = (uint64_t)state->frames;
    log->samples[log->count].bytes = coir_usage_of(search->game->process).memory;
    log->samples[log->count++].nodes = state->nodes;
    const coir_memory_log *longest = &search->longest;
    if (longest->count == 0 || (uint64_t)state->frames > longest->samples[longest->count - 1].frame) {
        search->longest = *log;
    }
}

/* ---- One action ---- */

bool coir_search_play_action(coir_search *search)
{
    coir_monkey_player *player = &search->player;
    coir_monkey_game *game = search->game;
    int64_t ticks = game->state.game_ticks, frames = game->state.frames;
    bool goes_on = coir_monkey_game_play(game, &player->plan, player->first, true);
    bool has_input = false;
    for (uint32_t i = player->first; i < player->plan.count; i++) {
        coir_step *step = &player->plan.steps[i];
        step->paused = goes_on && game->state.game_ticks == ticks;
        has_input |= step->event.type != COIR_EVENT_NONE;
        search->cost += step->frames + 1;
    }
    if (player->tried) {
        player->tried->tries++;
        player->tried->endings += !goes_on;
    }
    if (!goes_on) {
        return false;
    }

    if (!search->hunt->long_runs) {
        coir_variables_look(&search->variables, game);
    }
    uint32_t cost = (uint32_t)SDL_min(search->cost, UINT32_MAX / 2);
    coir_news news = coir_corpus_note(&search->corpus, &game->state, has_input ? COIR_CAUSE_INPUT : COIR_CAUSE_TIME,
                                      search->forgets ? 0 : cost);
    if (player->tried) {
        player->tried->effects += news.changed;
    }
    if (game->state.frames > frames && search->paused != (game->state.game_ticks == ticks)) {
        search->paused = !search->paused;
        if (player->tried) {
            player->tried->pauses++;
        }
    }
    search->news = news;
    if (news.novel && !search->hunt->long_runs) {
        coir_corpus_add(&search->corpus, &(coir_corpus_entry){.plan = player->plan, .cost = cost, .subject = news.subject});
    }
    sample_memory(search);
    return !is_time_to_stop(search);
}

/* ---- Runs ---- */

/* Plays the player's plan as it is, and looks at where that leads. */
static bool begin_run(coir_search *search, bool recorded)
{
    coir_monkey_player *player = &search->player;
    search->cost = 0;
    search->lost = search->paused = false;
    search->memory = (coir_memory_log){.stride = 256};
    search->forgets = player->plan.seed != search->game_seed ||
                      (search->game->loads && !search->hunt->long_runs && !coir_plan_waits_for_loading(&player->plan));
    coir_player_resume(player);
    if (!coir_monkey_game_begin(search->game, &player->plan, recorded)) {
        return false;
    }
    if (!coir_monkey_game_play(search->game, &player->plan, 0, true)) {
        return false;
    }
    search->cost = coir_plan_frames(&player->plan) + player->plan.count;
    if (!search->hunt->long_runs) {
        coir_variables_look(&search->variables, search->game);
    }
    coir_corpus_note(&search->corpus, &search->game->state, COIR_CAUSE_NEW_RUN,
                     search->forgets ? 0 : (uint32_t)search->cost + 1);
    coir_player_choose_style(player);
    return true;
}

/* Gives the player the plan that a run begins with. */
static void choose_start(coir_search *search)
{
    coir_monkey_player *player = &search->player;
    coir_corpus_entry *entry = coir_one_in(player, 6) ? NULL : coir_corpus_choose(&search->corpus, &player->random);
    if (!entry) {
        player->plan.count = 0;
        player->plan.seed = search->game_seed;
        if (search->game->loads && !coir_one_in(player, 16)) {
            coir_plan_add(&player->plan, 0, (coir_step){.dt = COIR_USUAL_DT, .frames = COIR_LOADING_FRAMES});
        }
        return;
    }
    entry->tries++;
    coir_plan_copy(&player->plan, &entry->plan, entry->plan.count);

    /* What matters may be just before the new thing showed, or some time after. */
    int change = coir_pick(player, 6);
    if (change == 0) {
        uint64_t frames = coir_plan_frames(&player->plan), back = (uint64_t)coir_pick_scale(player, 5);
        uint64_t least = search->game->loads ? COIR_LOADING_FRAMES : 0;
        coir_plan_cut(&player->plan, SDL_max(frames - SDL_min(frames, back), least));
    } else if (change == 1) {
        coir_step wait = {.dt = COIR_USUAL_DT, .frames = (uint32_t)coir_pick_scale(player, 9)};
        coir_plan_add(&player->plan, player->plan.count, wait);
    }
}

/* The same, and it returns the sequence that the plan ends with. */
static coir_sequence choose_sequence(coir_search *search)
{
    coir_monkey_player *player = &search->player;
    coir_corpus_entry *entry = coir_corpus_choose_sequence(&search->corpus, &player->random);
    if (!entry || coir_one_in(player, entry->extensions == 0 ? 8 : 2)) {
        choose_start(search);
        return (coir_sequence){0};
    }
    entry->extensions++;
    coir_plan_copy(&player->plan, &entry->plan, entry->plan.count);
    return entry->sequence;
}

static void play_rest(coir_search *search, coir_tactic tactic, const coir_sequence *sequence)
{
    coir_monkey_player *player = &search->player;
    bool has_buttons = !player->only_points && coir_player_list_buttons(player, (int[COIR_ANY_BUTTON_COUNT]){0}) > 0;
    if (tactic == COIR_TACTIC_SEQUENCE && has_buttons) {
        coir_try_every_button(search, sequence);
    } else if (tactic == COIR_TACTIC_MOMENT && !player->only_points) {
        coir_try_every_moment(search);
    } else if (search->game->state.wants_text && coir_one_in(player, tactic == COIR_TACTIC_DICTIONARY ? 2 : 16)) {
        coir_try_every_word(search);
    } else if (tactic == COIR_TACTIC_DICTIONARY && has_buttons) {
        coir_try_every_list(search);
    } else if (!coir_one_in(player, 24) || coir_play_idly(search, 4 * coir_pick_scale(player, 12))) {
        /* A long start is worth a long run. */
        coir_play_freely(search, coir_pick_scale(player, coir_one_in(player, 8) ? 11 : 7) + (int)(search->cost / 128));
    }
}

static void explore(coir_search *search, coir_tactic tactic)
{
    coir_sequence sequence = {0};
    if (tactic == COIR_TACTIC_SEQUENCE) {
        sequence = choose_sequence(search);
    } else {
        choose_start(search);
    }
    if (begin_run(search, false)) {
        play_rest(search, tactic, &sequence);
    }
    coir_monkey_game_end(search->game);
}

/* ---- Replay checks ---- */

void coir_check_replay(coir_monkey_game *game, const char *path, uint64_t recording_ms)
{
    coir_monkey_game_replay(game, path, 2 * game->settings->hang_seconds + (double)recording_ms / 250);
    coir_fault *fault = &game->fault;
    if (fault->kind == COIR_FAULT_CRASH || fault->kind == COIR_FAULT_HANG) {
        char cause[sizeof fault->text];
        SDL_strlcpy(cause, fault->text, sizeof cause);
        const char *verb = fault->kind == COIR_FAULT_CRASH ? "crashes" : "hangs";
        fault->kind = COIR_FAULT_NONE;
        coir_fault_set(fault, COIR_FAULT_DIVERGED, 0, "only the replay %s: %.900s", verb, cause);
    }
}

/* A game that reads the calendar replays well within the same second. */
static void check_late(coir_search *search)
{
    uint64_t now = SDL_GetTicks();
    if (search->late_since == 0 || now < search->late_since + LATE_MS) {
        return;
    }
    search->game->state.over = search->late_has_quit;
    coir_check_replay(search->game, search->late_recording, now - search->late_since + 30000);
    search->late_since = 0;
    if (search->game->fault.kind != COIR_FAULT_NONE) {
        coir_plan_copy(&search->player.plan, &search->late_plan, search->late_plan.count);
    }
}

/* Some of these runs have a seed of their own, so that more of what the game draws at random is seen. */
static void check(coir_search *search)
{
    coir_monkey_player *player = &search->player;
    coir_monkey_game *game = search->game;
    uint64_t began = SDL_GetTicks();
    choose_start(search);
    if (coir_plan_events(&player->plan) == 0 || coir_one_in(player, 4)) {
        player->plan.seed = coir_random_bits(&player->random) >> 32;
    }
    bool goes_on = begin_run(search, true);
    for (int styles = 4; goes_on && styles > 0; styles--) {
        goes_on = coir_play_freely(search, 8 + coir_pick_scale(player, 7));
        coir_player_choose_style(player);
    }
    coir_monkey_game_end(game);
    search->spent[COIR_TACTIC_CHECK] += CHECK_WORK;
    if (game->fault.kind != COIR_FAULT_NONE) {
        return;
    }
    coir_check_replay(game, game->recording, SDL_GetTicks() - began);
    if (game->fault.kind == COIR_FAULT_NONE && search->late_since == 0 &&
        SDL_RenamePath(game->recording, search->late_recording)) {
        coir_plan_copy(&search->late_plan, &player->plan, player->plan.count);
        search->late_since = SDL_GetTicks();
        search->late_has_quit = game->state.over;
    }
}

/* ---- A long run ---- */

static void play_long(coir_search *search)
{
    coir_monkey_player *player = &search->player;
    player->plan.count = 0;
    player->plan.seed = ++search->game_seed;
    SDL_PathInfo recording = {0};
    for (bool goes_on = begin_run(search, true); goes_on && recording.size < MOST_RECORDING_SIZE;) {
        goes_on = coir_play_freely(search, coir_pick_scale(player, 8));
        coir_player_choose_style(player);
        if (goes_on && player->plan.count > MOST_KEPT_STEPS) {
            search->lost = true;
            player->plan.count = 0;
            SDL_GetPathInfo(search->game->recording, &recording);
        }
    }
    coir_monkey_game_end(search->game);
}

/* ---- The search ---- */

/* Each tactic gets its share of the work, however long its runs are. */
static void take_turn(coir_search *search)
{
    static const uint64_t shares[COIR_TACTIC_COUNT] = {[COIR_TACTIC_FREE] = 10,
                                                       [COIR_TACTIC_SEQUENCE] = 6,
                                                       [COIR_TACTIC_MOMENT] = 5,
                                                       [COIR_TACTIC_DICTIONARY] = 1,
                                                       [COIR_TACTIC_CHECK] = 2};
    coir_tactic tactic = COIR_TACTIC_FREE;
    for (int i = 0; i < COIR_TACTIC_COUNT; i++) {
        tactic = search->spent[i] * shares[tactic] < search->spent[tactic] * shares[i] ? (coir_tactic)i : tactic;
    }
    uint64_t before = coir_search_work(search);
    if (tactic == COIR_TACTIC_CHECK) {
        check(search);
    } else {
        explore(search, tactic);
    }
    search->spent[tactic] += coir_search_work(search) - before;
}

void coir_search_run(coir_search *search)
{
    const coir_fault *fault = &search->game->fault;

    /* The first run has no input, which shows what changes by itself. */
    if (!search->hunt->long_runs) {
        search->player.plan.seed = search->game_seed;
        if (begin_run(search, false)) {
            search->player.style.dt = COIR_USUAL_DT;
            coir_play_idly(search, FIRST_RUN_FRAMES);
        }
        coir_monkey_game_end(search->game);
        if (search->game->loads) {
            coir_corpus_clear(&search->corpus); /* its plans end while files load, which would make every run slow */
        }
    }
    while (fault->kind == COIR_FAULT_NONE && (search->game->runs == 0 || !is_time_to_stop(search))) {
        if (search->hunt->long_runs) {
            play_long(search);
        } else {
            take_turn(search);
        }
        if (fault->kind == COIR_FAULT_NONE) {
            check_late(search);
        }
    }

    uint64_t work = fault->kind == COIR_FAULT_TROUBLE ? 0 : coir_search_work(search), least = search->hunt->found_after;
    while (fault->kind != COIR_FAULT_NONE && work < least &&
           !atomic_compare_exchange_weak(&search->hunt->found_after, &least, work)) {
    }
}

/* ---- Life ---- */

coir_search *coir_search_create(coir_hunt *hunt, int number, uint64_t seed)
{
    coir_search *search = coir_alloc(sizeof *search);
    if (!search) {
        return NULL;
    }
    search->hunt = hunt;
    search->game = search->player.game = coir_monkey_game_create(hunt->settings, number);
    search->player.dictionary = hunt->dictionary;
    coir_random_seed(&search->player.random, seed);
    search->game_seed = coir_random_bits(&search->player.random) >> 32;
    if (!search->game || SDL_asprintf(&search->late_recording, "%s/%d-late.rec", hunt->settings->folder, number) < 0) {
        coir_fail(COIR_ERROR_MEMORY, "out of memory for the search");
        coir_search_destroy(search);
        return NULL;
    }
    return search;
}

void coir_search_destroy(coir_search *search)
{
    if (search) {
        coir_monkey_game_destroy(search->game);
        coir_plan_free(&search->player.plan);
        coir_plan_free(&search->late_plan);
        coir_corpus_clear(&search->corpus);
        coir_variables_free(&search->variables);
        SDL_free(search->late_recording);
        coir_free(search);
    }
}

#include "monkey/shrink.h"

#include "monkey/player.h"
#include "monkey/search.h"
#include "monkey/system.h"

#include "base/hash.h"
#include "event/kind.h"
#include "replay/records.h"

#include <SDL3/SDL_bits.h>
#include <SDL3/SDL_time.h>
#include <SDL3/SDL_timer.h>

enum {
    MOST_MS = 120000,
    MOST_CLICKS = 48,
    TRIES = 3,       /* of a fault that may not happen every time */
    FEW_STEPS = 40,  /* with no more, slower methods are tried too */
    MOST_WINDOW = 6, /* steps that undo each other, such as those that open and close a menu */
};

typedef struct shrinker {
    coir_monkey_game *game;
    const coir_fault *fault;
    coir_plan best, candidate;
    bool recorded; /* each try needs a process of its own */
    bool late;     /* a replay diverges only in another second of the calendar */
    uint64_t deadline;
    uint64_t failed[1024]; /* a cache of the hashes of candidates that did not show it */
} shrinker;

/* ---- Trying ---- */

static void await_next_second(void)
{
    SDL_Time now = 0;
    SDL_GetCurrentTime(&now);
    SDL_DelayNS((Uint64)(SDL_NS_PER_SECOND - now % SDL_NS_PER_SECOND + SDL_NS_PER_SECOND / 50));
}

static bool shows_fault(shrinker *own, const coir_plan *plan)
{
    coir_monkey_game *game = own->game;
    uint64_t began = SDL_GetTicks();
    coir_monkey_game_run(game, plan, own->recorded);
    if (own->fault->kind == COIR_FAULT_DIVERGED && game->fault.kind == COIR_FAULT_NONE) {
        if (own->late) {
            await_next_second();
        }
        coir_check_replay(game, game->recording, SDL_GetTicks() - began);
    }
    return coir_fault_same(&game->fault, own->fault);
}

static bool has_time(const shrinker *own)
{
    return SDL_GetTicks() < own->deadline && !coir_monkey_interrupted();
}

static uint64_t hash_plan(const coir_plan *plan)
{
    uint64_t hash = 1;
    for (uint32_t i = 0; i < plan->count; i++) {
        const coir_step *step = &plan->steps[i];
        uint8_t bytes[2048];
        coir_record record = {COIR_RECORD_EVENT, .event = step->event};
        if (step->event.type != COIR_EVENT_NONE && coir_record_room(&record) <= sizeof bytes) {
            hash = coir_hash_bytes(hash, bytes, coir_record_encode(&(coir_record_memory){0}, &record, bytes));
        }
        hash = step->frames > 0 ? COIR_HASH(hash, step->frames, step->dt) : hash;
    }
    return hash;
}

/* Keeps the candidate if it shows the fault. */
static bool try_candidate(shrinker *own)
{
    uint64_t hash = hash_plan(&own->candidate), *failed = &own->failed[hash % SDL_arraysize(own->failed)];
    if (*failed == hash || !has_time(own) || !shows_fault(own, &own->candidate)) {
        *failed = hash;
        return false;
    }
    coir_plan swapped = own->best;
    own->best = own->candidate;
    own->candidate = swapped;
    return true;
}

static coir_step *copy_best(shrinker *own)
{
    coir_plan_copy(&own->candidate, &own->best, own->best.count);
    return own->candidate.failed ? own->best.steps : own->candidate.steps;
}

static void keep_step(shrinker *own, coir_step step, bool with_event, bool with_frames)
{
    step.event.type = with_event ? step.event.type : COIR_EVENT_NONE;
    step.frames = with_frames ? step.frames : 0;
    coir_plan_add(&own->candidate, 0, step);
}

/* ---- Events ---- */

typedef enum kept_frames {
    NO_FRAMES,
    ALL_FRAMES,
    RUNNING_FRAMES, /* so that the game clock reads the same without the pauses */
    LATER_FRAMES,   /* the same, for one pause that the game makes by itself */
    HALF_FRAMES,    /* the same, for a pause that is toggled again and again */
} kept_frames;

static bool try_without(shrinker *own, uint32_t first, uint32_t end, kept_frames kept)
{
    uint64_t all = 0, left = 0;
    uint32_t events = 0;
    coir_plan_copy(&own->candidate, &own->best, first);
    for (uint32_t i = first; i < own->best.count; i++) {
        coir_step step = own->best.steps[i];
        bool stays = kept == ALL_FRAMES || (kept == RUNNING_FRAMES && !step.paused) ||
                     (kept == LATER_FRAMES && i >= (first + end) / 2);
        all += i < end ? step.frames : 0;
        if (kept == HALF_FRAMES && i < end) {
            step.frames = (uint32_t)(all / 2 - left);
            stays = true;
        }
        keep_step(own, step, i >= end, i >= end || stays);
        left += i < end && stays ? step.frames : 0;
        events += i < end && step.event.type != COIR_EVENT_NONE;
    }
    bool differs = kept == NO_FRAMES || (events > 0 && left > 0 && (kept == ALL_FRAMES || left < all));
    return differs && try_candidate(own);
}

static bool try_removing(shrinker *own, uint32_t first, uint32_t count)
{
    uint32_t end = SDL_min(first + count, own->best.count);
    return try_without(own, first, end, NO_FRAMES) || try_without(own, first, end, ALL_FRAMES) ||
           try_without(own, first, end, RUNNING_FRAMES) ||
           try_without(own, first, end, count <= MOST_WINDOW ? LATER_FRAMES : HALF_FRAMES);
}

/* A removal that keeps frames of another length leaves a step, which the next turn has to pass. */
static void remove_chunks(shrinker *own, uint32_t size, uint32_t stride)
{
    for (uint32_t first = 0; first < own->best.count && has_time(own);) {
        uint32_t before = own->best.count;
        if (!try_removing(own, first, size) || own->best.count >= before) {
            first += stride;
        }
    }
}

typedef int group_fn(const coir_event *event);

static int group_by_kind(const coir_event *event)
{
    return (int)coir_event_kind_of(event->type);
}

static int group_by_type(const coir_event *event)
{
    return (int)event->type;
}

static int group_by_button(const coir_event *event)
{
    return coir_button_of(event) + 1;
}

/* All the events of one group go at once, and their frames stay. */
static void remove_groups(shrinker *own, group_fn *group_of)
{
    bool tried[COIR_ANY_BUTTON_COUNT + 1] = {0};
    for (uint32_t at = 0; at < own->best.count; at++) {
        int group = group_of(&own->best.steps[at].event);
        if (own->best.steps[at].event.type == COIR_EVENT_NONE || tried[group]) {
            continue;
        }
        tried[group] = true;
        coir_plan_copy(&own->candidate, &own->best, 0);
        for (uint32_t i = 0; i < own->best.count; i++) {
            keep_step(own, own->best.steps[i], group_of(&own->best.steps[i].event) != group, true);
        }
        at = try_candidate(own) ? UINT32_MAX : at;
    }
}

static void remove_pairs(shrinker *own)
{
    for (uint32_t a = 0; a < own->best.count; a++) {
        for (uint32_t b = a + 2; b < own->best.count; b++) {
            coir_plan_copy(&own->candidate, &own->best, 0);
            for (uint32_t i = 0; i < own->best.count; i++) {
                keep_step(own, own->best.steps[i], i != a && i != b, true);
            }
            try_candidate(own);
        }
    }
}

/* Presses by different fingers or buttons may then become one. */
static void use_only_left_button(shrinker *own)
{
    coir_step *steps = copy_best(own);
    bool differs = false;
    for (uint32_t i = 0; i < own->candidate.count; i++) {
        coir_pointer_event *pointer = &steps[i].event.pointer;
        if (coir_event_kind_of(steps[i].event.type) == COIR_KIND_POINTER) {
            differs |= pointer->id != 0 || pointer->button != COIR_BUTTON_LEFT;
            pointer->id = 0;
            pointer->button = COIR_BUTTON_LEFT;
        }
    }
    if (differs) {
        try_candidate(own);
    }
}

/* Replaces the events from `first` to `end` with a click, on each thing that listens at the moment of the last. */
static bool try_clicks(shrinker *own, uint32_t first, uint32_t end)
{
    coir_monkey_game *game = own->game;
    coir_plan_copy(&own->candidate, &own->best, first);
    for (uint32_t i = first; i + 1 < end; i++) {
        keep_step(own, own->best.steps[i], false, true);
    }
    if (coir_monkey_game_begin(game, &own->candidate, false) && coir_monkey_game_play(game, &own->candidate, 0, false)) {
        coir_monkey_game_find_targets(game);
    }
    coir_monkey_game_end(game);
    uint32_t count = game->fault.kind == COIR_FAULT_NONE ? SDL_min(game->target_count, MOST_CLICKS) : 0;
    for (uint32_t target = 0; target < count && game->targets[target].listened; target++) {
        coir_plan_copy(&own->candidate, &own->best, first);
        for (uint32_t i = first; i < own->best.count; i++) {
            coir_step step = own->best.steps[i];
            if (i + 1 == end) {
                step.event = (coir_event){COIR_EVENT_POINTER_DOWN, .pointer.position = game->targets[target].point};
                keep_step(own, step, true, false);
                step.event.type = COIR_EVENT_POINTER_UP;
            }
            keep_step(own, step, i + 1 >= end, true);
        }
        if (try_candidate(own)) {
            return true;
        }
    }
    return false;
}

static bool accepts(const coir_event *event)
{
    int button = coir_button_of(event);
    return (event->type == COIR_EVENT_KEY_DOWN || event->type == COIR_EVENT_GAMEPAD_DOWN) &&
           (button == COIR_KEY_ENTER || button == COIR_KEY_KEYPAD_ENTER || button == COIR_KEY_SPACE ||
            button == COIR_FIRST_PAD_BUTTON + COIR_GAMEPAD_SOUTH);
}

/* Moving the focus to a button may take many keys, and a click on it takes two events. Those keys may follow a click that gave
 * the focus to a neighbour, so up to two more events are tried with them. */
static void click_instead_of_keys(shrinker *own)
{
    for (uint32_t end = 1, first = 0; end <= own->best.count && has_time(own); end++) {
        const coir_event *event = &own->best.steps[end - 1].event;
        coir_event_kind kind = coir_event_kind_of(event->type);
        if (!accepts(event)) {
            first = kind == COIR_KIND_KEY || kind == COIR_KIND_GAMEPAD || kind == COIR_KIND_INTERNAL ? first : end;
            continue;
        }
        bool replaced = false;
        for (uint32_t more = 0; more <= SDL_min(first, 2) && !replaced; more++) {
            coir_plan part = {.steps = own->best.steps + first - more, .count = end - first + more};
            replaced = coir_plan_events(&part) > 2 && try_clicks(own, first - more, end);
        }
        first = end = replaced ? 0 : end;
    }
}

/* ---- Frames ---- */

/* With as many frames as before, or else as much time. */
static void even_out_frames(shrinker *own)
{
    for (int by_time = 0; by_time < 2; by_time++) {
        bool differs = false;
        double owed = 0;
        coir_plan_copy(&own->candidate, &own->best, 0);
        for (uint32_t i = 0; i < own->best.count; i++) {
            coir_step step = own->best.steps[i];
            differs |= step.frames > 0 && step.dt != COIR_USUAL_DT;
            if (by_time && step.frames > 0) {
                owed += step.frames * step.dt / COIR_USUAL_DT;
                step.frames = (uint32_t)SDL_max(owed + 0.5, 0.0);
                owed -= step.frames;
            }
            step.dt = COIR_USUAL_DT;
            coir_plan_add(&own->candidate, 0, step);
        }
        if (!differs || try_candidate(own)) {
            return;
        }
    }
}

static void limit_waits(shrinker *own, uint32_t most)
{
    coir_step *steps = copy_best(own);
    for (uint32_t i = 0; i < own->candidate.count; i++) {
        steps[i].frames = SDL_min(steps[i].frames, most);
    }
    if (coir_plan_frames(&own->candidate) < coir_plan_frames(&own->best)) {
        try_candidate(own);
    }
}

static void shorten_waits(shrinker *own)
{
    for (uint32_t i = own->best.count; i-- > 0;) {
        /* Most waits are not needed at all, or need one frame. */
        for (uint32_t low = 0, turn = 0; low < own->best.steps[i].frames && has_time(own); turn++) {
            uint32_t frames = own->best.steps[i].frames, tried = turn < 2 ? low : low + (frames - low) / 2;
            copy_best(own)[i].frames = tried;
            low = try_candidate(own) ? low : tried + 1;
        }
    }
}

/* ---- The rest only makes it easier to read ---- */

static void simplify(shrinker *own)
{
    for (uint32_t i = 0; i < own->best.count && own->best.count <= FEW_STEPS; i++) {
        coir_step step = own->best.steps[i];
        if (step.frames > 0 && step.dt != COIR_USUAL_DT) {
            copy_best(own)[i].dt = COIR_USUAL_DT;
            try_candidate(own);
        }
        if (coir_event_kind_of(step.event.type) == COIR_KIND_KEY && step.event.key.modifiers != 0) {
            copy_best(own)[i].event.key.modifiers = 0;
            try_candidate(own);
        }
        for (size_t cut = step.event.type == COIR_EVENT_TEXT ? SDL_strlen(step.event.text.utf8) / 2 : 0; cut > 0;) {
            const char *text = own->best.steps[i].event.text.utf8;
            bool whole = cut < SDL_strlen(text) && (text[cut] & 0xC0) != 0x80;
            copy_best(own)[i].event.text.utf8 = whole ? text + cut : text;
            cut = whole && try_candidate(own) ? cut : cut / 2;
        }
    }
}

/* ---- All of it ---- */

/* A fault is most often in the last few steps, whatever came before. */
static void keep_only_end(shrinker *own)
{
    for (uint32_t kept = 0; kept < own->best.count / 2; kept = SDL_max(4 * kept, 4)) {
        if (try_removing(own, 0, own->best.count - kept)) {
            return;
        }
    }
}

static void cut_end(shrinker *own)
{
    for (uint64_t low = 0, high = coir_plan_frames(&own->best); high - low > 8 + high / 8;) {
        copy_best(own);
        coir_plan_cut(&own->candidate, low + (high - low) * 3 / 4);
        if (!try_candidate(own)) {
            return;
        }
        high = coir_plan_frames(&own->best);
    }
}

static void shrink(shrinker *own)
{
    cut_end(own);
    keep_only_end(own);
    even_out_frames(own);
    remove_groups(own, group_by_kind);
    for (int round = 0, stalled = 0; stalled < 2 && has_time(own); round++) {
        uint32_t events = coir_plan_events(&own->best);
        /* Powers of two, so that a chunk of repeated toggles undoes itself. */
        for (uint32_t size = 1U << SDL_max(SDL_MostSignificantBitIndex32(own->best.count / 2), 0), turn = 0; size > 0;
             size /= 2) {
            remove_chunks(own, size, size);
            if (round == 0 && ++turn == 2) {
                remove_groups(own, group_by_type);
            }
        }
        remove_groups(own, group_by_type);
        remove_groups(own, group_by_button);
        even_out_frames(own);
        use_only_left_button(own);
        bool few = own->best.count <= FEW_STEPS;
        for (uint32_t size = 1; size <= MOST_WINDOW && (few || size <= 4); size++) {
            remove_chunks(own, size, 1);
        }
        if (round > 0 || coir_plan_events(&own->best) == events) {
            click_instead_of_keys(own);
        }
        if (own->best.count <= FEW_STEPS) {
            remove_pairs(own);
        }

        /* Shorter waits may free more events, so one round follows them. */
        if (coir_plan_events(&own->best) == events || stalled > 0) {
            stalled = coir_plan_events(&own->best) == events ? stalled + 1 : 0;
            uint64_t frames = coir_plan_frames(&own->best);
            limit_waits(own, 1);
            shorten_waits(own);
            stalled = stalled > 0 && coir_plan_frames(&own->best) == frames ? 2 : stalled;
        }
    }
    simplify(own);
}

static bool happens_again(shrinker *own)
{
    bool again = false;
    for (int i = 0; i < TRIES && !again; i++) {
        again = shows_fault(own, &own->best);
    }
    return again;
}

/* Finds the quickest way of running that shows the fault, and shrinks with that. */
static void shrink_if_it_repeats(shrinker *own)
{
    if (own->fault->kind == COIR_FAULT_DIVERGED) {
        for (int i = 0; i < TRIES && !own->late; i++) {
            own->late = !shows_fault(own, &own->best);
        }
    }
    bool repeats = happens_again(own);
    if (!repeats && !own->recorded) {
        own->recorded = true;
        repeats = happens_again(own);
    }
    if (repeats && own->game->fault.frame > 0) {
        copy_best(own);
        coir_plan_cut(&own->candidate, own->game->fault.frame + 1);
        try_candidate(own);
    }
    if (repeats) {
        shrink(own);
    }
}

/* With the whole limit for a hang. A report that names functions has another identity, so only the kind is compared. */
static bool record(shrinker *own)
{
    coir_monkey_game *game = own->game;
    double limit = game->hang_seconds;
    game->hang_seconds = game->settings->hang_seconds;
    game->symbolize = own->recorded = true;
    bool shown = false;
    for (int i = 0; i < TRIES && !shown; i++) {
        shown =
            shows_fault(own, &own->best) || (game->fault.kind == COIR_FAULT_CRASH && own->fault->kind == COIR_FAULT_CRASH);
    }
    game->symbolize = false;
    game->hang_seconds = limit;
    return shown;
}

bool coir_shrink(coir_monkey_game *game, coir_plan *plan, coir_fault *fault)
{
    shrinker own = {game, fault, .recorded = fault->kind == COIR_FAULT_DIVERGED};
    if (fault->kind == COIR_FAULT_HANG) {
        game->hang_seconds = SDL_min(0.1 + 3 * game->longest_silence, game->settings->hang_seconds);
    }

    /* A fork, or a short limit, may show a fault where a new process does not. The second turn uses neither. */
    bool shown = false;
    for (int turn = 0; turn < 2 && !shown && !coir_monkey_interrupted(); turn++) {
        own.deadline = SDL_GetTicks() + MOST_MS;
        memset(own.failed, 0, sizeof own.failed);
        coir_plan_copy(&own.best, plan, plan->count);
        shrink_if_it_repeats(&own);
        shown = record(&own);
        game->hang_seconds = game->settings->hang_seconds;
    }
    if (shown) {
        *fault = game->fault;
    }
    coir_plan_copy(plan, &own.best, own.best.count);
    coir_plan_free(&own.best);
    coir_plan_free(&own.candidate);
    return shown;
}

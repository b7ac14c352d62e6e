#include "monkey_corpus.h"

#include <math.h>
#include <stddef.h>

enum {
    MOST_STEPS = 4096,

    /* A subject with more values, such as a clock or a place, says nothing about progress. */
    MOST_MINOR_VALUES = 20,
    MOST_MAJOR_VALUES = 60,
};

static bool is_major(uint32_t subject)
{
    return subject % 2 == 1;
}

static bool is_noisy(const coir_corpus *corpus, uint32_t subject)
{
    return corpus->values[subject % COIR_SUBJECT_SLOTS] >= (is_major(subject) ? MOST_MAJOR_VALUES : MOST_MINOR_VALUES);
}

static float promise_of(const coir_corpus *corpus, uint32_t subject)
{
    float values = corpus->values[subject % COIR_SUBJECT_SLOTS];
    return is_noisy(corpus, subject) ? 0.002F : (is_major(subject) ? 4.0F : 1.0F) / sqrtf(1 + values);
}

coir_news coir_corpus_note(coir_corpus *corpus, const coir_monkey_state *state, uint32_t cost, bool remembers)
{
    coir_news news = {0};
    float best = 0;
    cost++;
    for (uint32_t i = 0; i < state->feature_count; i++) {
        coir_monkey_feature feature = state->features[i];
        if (is_noisy(corpus, feature.subject)) {
            continue;
        }
        news.changed = true;
        uint32_t *least = &corpus->costs[(feature.subject / 2 + feature.value * 2654435761U) % COIR_FEATURE_SLOTS];
        if (!remembers || (*least != 0 && cost + 16 > *least / 2)) {
            continue;
        }
        if (*least == 0) {
            corpus->values[feature.subject % COIR_SUBJECT_SLOTS]++;
        }
        *least = cost;
        if (promise_of(corpus, feature.subject) > best) {
            best = promise_of(corpus, feature.subject);
            news.novel = true;
            news.subject = feature.subject;
        }
    }
    return news;
}

static float weight_of(const coir_corpus *corpus, const coir_corpus_entry *entry)
{
    float tries = 1 + (float)entry->tries / 2;
    return promise_of(corpus, entry->subject) * (float)(1 + entry->sequence) / tries / sqrtf(tries) /
           (1 + (float)entry->cost / 2000);
}

void coir_corpus_add(coir_corpus *corpus, const coir_corpus_entry *entry)
{
    if (entry->plan.count > MOST_STEPS) {
        return;
    }
    coir_corpus_entry *place = corpus->entries;
    if (corpus->count < COIR_MAX_ENTRIES) {
        place += corpus->count++;
    } else {
        /* Whether an entry has been tried counts for less here, or a flood of new ones would push out all the old. */
        float least = INFINITY;
        for (uint32_t i = 0; i < corpus->count; i++) {
            const coir_corpus_entry *other = &corpus->entries[i];
            float worth =
                promise_of(corpus, other->subject) / sqrtf(sqrtf((float)(other->tries + 1) * (float)(other->cost + 1)));
            place = worth < least ? &corpus->entries[i] : place;
            least = fminf(least, worth);
        }
    }
    coir_plan plan = place->plan;
    coir_plan_copy(&plan, &entry->plan, entry->plan.count);
    *place = *entry;
    place->plan = plan;
}

coir_corpus_entry *coir_corpus_choose(coir_corpus *corpus, coir_random *random)
{
    float sum = 0;
    for (uint32_t i = 0; i < corpus->count; i++) {
        sum += weight_of(corpus, &corpus->entries[i]);
    }
    float left = coir_random_float(random, 0, sum);
    for (uint32_t i = 0; i < corpus->count; i++) {
        left -= weight_of(corpus, &corpus->entries[i]);
        if (left < 0 || i + 1 == corpus->count) {
            return &corpus->entries[i];
        }
    }
    return NULL;
}

void coir_corpus_clear(coir_corpus *corpus)
{
    for (uint32_t i = 0; i < corpus->count; i++) {
        coir_plan_free(&corpus->entries[i].plan);
    }
    corpus->count = 0;
}

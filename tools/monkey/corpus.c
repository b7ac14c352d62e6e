#include "monkey/corpus.h"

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
    return subject % 4 == COIR_FEATURE_MAJOR;
}

static bool is_full(const coir_corpus *corpus, uint32_t subject)
{
    return corpus->subjects[subject % COIR_SUBJECT_SLOTS].values >=
           (is_major(subject) ? MOST_MAJOR_VALUES : MOST_MINOR_VALUES);
}

/* Input makes it change little more often than time alone does. */
static bool changes_by_itself(const coir_corpus *corpus, uint32_t subject)
{
    const uint32_t *changes = corpus->subjects[subject % COIR_SUBJECT_SLOTS].changes;
    return changes[COIR_CAUSE_TIME] > 0 && (uint64_t)changes[COIR_CAUSE_TIME] * corpus->looks[COIR_CAUSE_INPUT] * 4 >=
                                               changes[COIR_CAUSE_INPUT] * corpus->looks[COIR_CAUSE_TIME];
}

static float promise_of(const coir_corpus *corpus, uint32_t subject)
{
    static const float promises[4] = {[COIR_FEATURE_MAJOR] = 4, [COIR_FEATURE_MINOR] = 1, [COIR_FEATURE_VARIABLE] = 4};
    float promise = promises[subject % 4] / sqrtf(1 + (float)corpus->subjects[subject % COIR_SUBJECT_SLOTS].values);
    return is_full(corpus, subject)             ? 0.001F
           : changes_by_itself(corpus, subject) ? promise / (is_major(subject) ? 4 : 50)
                                                : promise;
}

/* Returns whether it is a change that input may have made. */
static bool note_change(coir_corpus *corpus, coir_monkey_feature feature, coir_cause cause)
{
    coir_subject *subject = &corpus->subjects[feature.subject % COIR_SUBJECT_SLOTS];
    uint32_t run = (uint32_t)corpus->looks[COIR_CAUSE_NEW_RUN];
    bool changed = cause != COIR_CAUSE_NEW_RUN && (subject->run != run || subject->value != feature.value);
    subject->run = run;
    subject->value = feature.value;

    /* Progress may time out, and is no noise for that. */
    if (changed && (cause == COIR_CAUSE_INPUT || feature.value != 0)) {
        subject->changes[cause]++;
    }
    return changed && !changes_by_itself(corpus, feature.subject) &&
           (is_major(feature.subject) || !is_full(corpus, feature.subject));
}

coir_news coir_corpus_note(coir_corpus *corpus, const coir_monkey_state *state, coir_cause cause, uint32_t cost)
{
    coir_news news = {0};
    float best = 0;
    corpus->looks[cause]++;
    for (uint32_t i = 0; i < state->feature_count; i++) {
        coir_monkey_feature feature = state->features[i];
        bool changed = note_change(corpus, feature, cause);
        news.changed |= changed;
        if (changed && news.lead_count < COIR_MAX_LEADS && !is_full(corpus, feature.subject) &&
            corpus->doubts[coir_feature_slot(feature)] < COIR_MOST_DOUBTS) {
            news.leads[news.lead_count++] = feature;
        }
        uint32_t *least = &corpus->costs[coir_feature_slot(feature)];
        if (cost == 0 || is_full(corpus, feature.subject) || (*least != 0 && cost + 16 > *least / 2)) {
            continue;
        }
        corpus->subjects[feature.subject % COIR_SUBJECT_SLOTS].values += *least == 0;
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
    return promise_of(corpus, entry->subject) / tries / sqrtf(tries) / (1 + (float)entry->cost / 2000);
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
            worth += (float)other->sequence.count / (float)(1 + other->extensions);
            place = worth < least ? &corpus->entries[i] : place;
            least = fminf(least, worth);
        }
    }
    coir_plan plan = place->plan;
    coir_plan_copy(&plan, &entry->plan, entry->plan.count);
    *place = *entry;
    place->plan = plan;
}

/* A kind's share grows only slowly with its weight, so that many entries of one do not crowd out the others. */
static int choose_kind(const float sums[COIR_FEATURE_KINDS], coir_random *random)
{
    float shares[COIR_FEATURE_KINDS], all = 0;
    for (int kind = 0; kind < COIR_FEATURE_KINDS; kind++) {
        shares[kind] = sqrtf(fminf(sums[kind], kind == COIR_FEATURE_MINOR ? 0.25F : 4));
        all += shares[kind];
    }
    float left = coir_random_float(random, 0, all);
    int chosen = 0;
    for (int kind = 0; kind < COIR_FEATURE_KINDS && left >= 0; kind++) {
        chosen = sums[kind] > 0 ? kind : chosen;
        left -= shares[kind];
    }
    return chosen;
}

coir_corpus_entry *coir_corpus_choose(coir_corpus *corpus, coir_random *random)
{
    float weights[COIR_MAX_ENTRIES], sums[4] = {0};
    for (uint32_t i = 0; i < corpus->count; i++) {
        weights[i] = weight_of(corpus, &corpus->entries[i]);
        sums[corpus->entries[i].subject % 4] += weights[i];
    }
    uint32_t kind = (uint32_t)choose_kind(sums, random);
    float left = coir_random_float(random, 0, sums[kind]);
    coir_corpus_entry *chosen = NULL;
    for (uint32_t i = 0; i < corpus->count && left >= 0; i++) {
        if (corpus->entries[i].subject % 4 == kind) {
            chosen = &corpus->entries[i];
            left -= weights[i];
        }
    }
    return chosen;
}

coir_corpus_entry *coir_corpus_choose_sequence(coir_corpus *corpus, coir_random *random)
{
    float weights[COIR_MAX_ENTRIES], sum = 0;
    for (uint32_t i = 0; i < corpus->count; i++) {
        const coir_corpus_entry *entry = &corpus->entries[i];
        float length = (float)entry->sequence.count, tries = 1 + (float)entry->extensions;
        weights[i] = promise_of(corpus, entry->subject) * length * length / (tries * tries * tries) /
                     (1 + (float)entry->cost / 1000);
        sum += weights[i];
    }
    float left = coir_random_float(random, 0, sum);
    coir_corpus_entry *chosen = NULL;
    for (uint32_t i = 0; i < corpus->count && left >= 0; i++) {
        chosen = weights[i] > 0 ? &corpus->entries[i] : chosen;
        left -= weights[i];
    }
    return chosen;
}

void coir_corpus_clear(coir_corpus *corpus)
{
    for (uint32_t i = 0; i < corpus->count; i++) {
        coir_plan_free(&corpus->entries[i].plan);
    }
    corpus->count = 0;
}

/* The corpus: the features that have been seen, and the plans that first reached them. Most runs go on from one of those. */
#pragma once

#include "monkey/plan.h"

#include "replay/monkey/protocol.h"

#include <coir/random.h>

enum {
    COIR_MAX_ENTRIES = 512,
    COIR_MAX_SEQUENCE = 16,
    COIR_MAX_LEADS = 16,
    COIR_MOST_DOUBTS = 4,
    COIR_SUBJECT_SLOTS = 1 << 16,
    COIR_FEATURE_SLOTS = 1 << 19,
};

/* Buttons that have each been seen to make progress, as in a cheat code. */
typedef struct coir_sequence {
    int buttons[COIR_MAX_SEQUENCE];
    int count;
    int reset; /* a button that undoes the progress */
} coir_sequence;

typedef struct coir_corpus_entry {
    coir_plan plan;
    uint32_t cost;    /* its events and frames */
    uint32_t subject; /* of the feature that it is kept for */
    uint32_t tries;
    coir_sequence sequence; /* that the plan ends with, if any */
    uint32_t extensions;    /* the runs that have tried to make that longer */
} coir_corpus_entry;

/* What came before a look. */
typedef enum coir_cause {
    COIR_CAUSE_TIME,
    COIR_CAUSE_INPUT,
    COIR_CAUSE_NEW_RUN,
} coir_cause;

typedef struct coir_subject {
    uint32_t value, run; /* the latest */
    uint32_t changes[2]; /* after time alone, and after input */
    uint32_t values;     /* how many it has had */
} coir_subject;

/* It starts as zero. The tables are indexed by a hash, and a collision only hides a feature. */
typedef struct coir_corpus {
    coir_corpus_entry entries[COIR_MAX_ENTRIES];
    uint32_t count;
    coir_subject subjects[COIR_SUBJECT_SLOTS];
    uint32_t costs[COIR_FEATURE_SLOTS]; /* the least at which each was reached; 0 if never */
    uint64_t looks[3];                  /* by their cause */
    uint8_t doubts[COIR_FEATURE_SLOTS]; /* how often each was tested as a sign of progress; the most once it has passed */
} coir_corpus;

typedef struct coir_news {
    bool changed;     /* something that does not change by itself */
    bool novel;       /* a feature is new, or was reached far sooner than before */
    uint32_t subject; /* of the most promising of those */

    /* Changes that may be signs of progress, and are still to be tested. */
    coir_monkey_feature leads[COIR_MAX_LEADS];
    int lead_count;
} coir_news;

static inline uint32_t coir_feature_slot(coir_monkey_feature feature)
{
    return (feature.subject / 2 + feature.value * 2654435761U) % COIR_FEATURE_SLOTS;
}

/* As of the latest look. */
static inline bool coir_corpus_holds(const coir_corpus *corpus, coir_monkey_feature feature)
{
    return corpus->subjects[feature.subject % COIR_SUBJECT_SLOTS].value == feature.value;
}

/* `cost` is that of the plan so far. With 0, the features are not remembered, and none is novel. */
coir_news coir_corpus_note(coir_corpus *corpus, const coir_monkey_state *state, coir_cause cause, uint32_t cost);

/* It copies the entry's plan, and may drop the least promising entry. */
void coir_corpus_add(coir_corpus *corpus, const coir_corpus_entry *entry);

/* Null if it is empty. The entry lasts until the next is added. */
coir_corpus_entry *coir_corpus_choose(coir_corpus *corpus, coir_random *random);

/* The same, of the entries that end with a sequence which may go on. */
coir_corpus_entry *coir_corpus_choose_sequence(coir_corpus *corpus, coir_random *random);

/* Frees the entries. What has been seen stays so. */
void coir_corpus_clear(coir_corpus *corpus);

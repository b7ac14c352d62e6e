/* The corpus: the features that have been seen, and the plans that first reached them. Most runs go on from one of those. */
#pragma once

#include "monkey_plan.h"

#include "replay/monkey/protocol.h"

#include <coir/random.h>

enum {
    COIR_MAX_ENTRIES = 512,
    COIR_SUBJECT_SLOTS = 1 << 16,
    COIR_FEATURE_SLOTS = 1 << 19,
};

typedef struct coir_corpus_entry {
    coir_plan plan;
    uint32_t cost;    /* its events and frames */
    uint32_t subject; /* of the feature that it is kept for */
    uint32_t tries;
    int sequence; /* how many presses at its end have each reached something new */
} coir_corpus_entry;

/* It starts as zero. The tables are indexed by a hash, and a collision only hides a feature. */
typedef struct coir_corpus {
    coir_corpus_entry entries[COIR_MAX_ENTRIES];
    uint32_t count;
    uint8_t values[COIR_SUBJECT_SLOTS]; /* how many each subject has had */
    uint32_t costs[COIR_FEATURE_SLOTS]; /* the least at which each was reached; 0 if never */
} coir_corpus;

typedef struct coir_news {
    bool changed;     /* something that does not change all the time */
    bool novel;       /* a feature is new, or was reached far sooner than before */
    uint32_t subject; /* of the most promising of those */
} coir_news;

/* Unless it `remembers` them, the same features are novel the next time too. */
coir_news coir_corpus_note(coir_corpus *corpus, const coir_monkey_state *state, uint32_t cost, bool remembers);

/* It copies the entry's plan, and may drop the least promising entry. */
void coir_corpus_add(coir_corpus *corpus, const coir_corpus_entry *entry);

/* Null if it is empty. The entry lasts until the next is added. */
coir_corpus_entry *coir_corpus_choose(coir_corpus *corpus, coir_random *random);

/* Frees the entries. What has been seen stays so. */
void coir_corpus_clear(coir_corpus *corpus);

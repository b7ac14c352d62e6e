#include "base/lookup.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_MISSES = 4,
    NAME_SIZE = 120,
};

typedef struct miss {
    const char *noun; /* null in an unused entry */
    const char *call;
    char name[NAME_SIZE];
} miss;

/* The last for each of a few nouns, newest first. */
static _Thread_local miss misses[MAX_MISSES];

/* The index of the noun's miss, or else of the one to replace. */
static int index_of(const char *noun)
{
    int index = 0;
    while (index < MAX_MISSES - 1 && misses[index].noun && strcmp(misses[index].noun, noun) != 0) {
        index++;
    }
    return index;
}

static void remember(miss newest)
{
    memmove(misses + 1, misses, (size_t)index_of(newest.noun) * sizeof *misses);
    misses[0] = newest;
}

bool coir_lookup_note(const char *noun, const char *name, bool found)
{
    if (name && !found) {
        miss newest = {.noun = noun, .call = coir_current_call && coir_current_call[0] ? coir_current_call : "a lookup"};
        strncat(newest.name, name, NAME_SIZE - 1);
        remember(newest);
    } else if (name && misses[0].noun) {
        int index = index_of(noun);
        if (misses[index].noun && strncmp(misses[index].name, name, NAME_SIZE - 1) == 0) {
            memmove(misses + index, misses + index + 1, (size_t)(MAX_MISSES - 1 - index) * sizeof *misses);
            misses[MAX_MISSES - 1].noun = NULL;
        }
    }
    return found;
}

/* The noun of what a public call makes out of its handles, or null. */
static const char *made_by(const char *call)
{
    if (!call || !strstr(call, "_create")) {
        return NULL;
    }
    return strstr(call, "_action_") ? "action" : strstr(call, "_animation_") ? "animation" : "node";
}

const char *coir_lookup_cause(const char *noun)
{
    miss cause = misses[index_of(noun)];
    if (!cause.noun || strcmp(cause.noun, noun) != 0) {
        return "";
    }
    static _Thread_local char words[NAME_SIZE + 96];
    (void)snprintf(words, sizeof words, "; before this, %s gave null for \"%s\"", cause.call, cause.name);

    /* The call that is failing gives null in turn, for the same cause. */
    cause.noun = made_by(coir_current_call);
    if (cause.noun) {
        remember(cause);
    }
    return words;
}

void coir_lookup_forget(void)
{
    memset(misses, 0, sizeof misses);
}

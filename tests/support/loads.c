#include "support/loads.h"

#include <stdio.h>

char last_failure[1024];
int loads_ended;

static void note_after(const char *word, const char *what)
{
    char text[64];
    snprintf(text, sizeof text, "%s%s", word, what);
    note(text);
}

static void note_progress(void *word, float progress)
{
    char text[16];
    snprintf(text, sizeof text, "%.0f%%", 100 * progress);
    note_after(word, text);
}

static void note_done(void *word, const char *failure)
{
    snprintf(last_failure, sizeof last_failure, "%s", failure ? failure : "");
    note_after(word, failure ? "failed" : "done");
}

static void note_ended(void *word)
{
    note_after(word, "ended");
    loads_ended++;
}

coir_load_desc noting(const char *word, const char *const *paths, int count)
{
    return (coir_load_desc){.paths = paths,
                            .count = count,
                            .on_progress = note_progress,
                            .on_done = note_done,
                            .user = WORD(word),
                            .cleanup = note_ended};
}

coir_load start(coir_director *director, coir_load_desc desc)
{
    coir_load load = coir_load_start(director, &desc);
    assert_true(load.id);
    return load;
}

void run_until_ended(coir_director *director)
{
    for (int before = loads_ended; loads_ended == before;) {
        run_frames(director, 1);
    }
}

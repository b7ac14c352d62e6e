/* A game whose title looks like markup, and which runs out of stack at the first key. */
#include <coir/coir.h>

#include <stdio.h>

static bool overflow(void *user, const coir_event *event)
{
    (void)user;
    char text[5 << 20];
    snprintf(text, sizeof text, "%d", (int)event->key.code);
    return puts(text) >= 0;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_director_on(director, COIR_EVENT_KEY_DOWN, overflow, NULL);
    return coir_director_push(director, coir_scene_create(director), NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "</title><img src=x> & \"more\"", .start = start, .record_crashes = true};
}

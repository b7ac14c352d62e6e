/* A game that records its crashes. Its argument says how it ends, and it prints what it learns of an earlier crash. */
#include <coir/coir.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *ending;

static void end(void *user, float dt)
{
    (void)dt;
    coir_director *director = user;
    if (coir_director_frame_count(director) != 5) {
        return;
    }
    printf("frame 5\n");
    (void)fflush(stdout);
    if (strcmp(ending, "crash") == 0) {
        _Exit(70);
    } else if (strcmp(ending, "exit") == 0) {
        exit(0);
    } else if (strcmp(ending, "wait") != 0) {
        coir_director_quit(director, strcmp(ending, "fail") == 0);
    }
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_node scene = coir_scene_create(director);
    const char *path = coir_crash_recording(director);
    printf("earlier: %s\n", path ? path : "none");
    if (path) {
        coir_node_create(scene);
    }
    if (strcmp(ending, "discard") == 0 && coir_crash_recording_discard(director) && !coir_crash_recording(director)) {
        printf("discarded\n");
    }
    coir_every(coir_node_scope(scene), 0, end, director);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    ending = argv[argc - 1];
    return (coir_app_desc){.id = "org.coir.crasher",
                           .width = 64,
                           .height = 64,
                           .renderer = COIR_RENDERER_SDL,
                           .start = start,
                           .record_crashes = true};
}

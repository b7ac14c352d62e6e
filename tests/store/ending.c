/* A game for endings.sh. It saves its gold only on COIR_EVENT_TERMINATE. With the argument `exit` it calls exit() in its
 * third frame, and with `chatter` it prints in every frame. With `unnamed` it has no id. */
#include <coir/coir.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *mode;

static bool save_gold(void *director, const coir_event *event)
{
    (void)event;
    coir_store store = coir_director_store(director);
    coir_store_set_bool(coir_slot_open(director, "last"), "ended", true);
    return coir_store_set_int(store, "gold", coir_store_int(store, "gold", 0) + 1);
}

static void update(void *director, float dt)
{
    (void)dt;
    int64_t frame = coir_director_frame_count(director);
    if (frame == 0 || strcmp(mode, "chatter") == 0) {
        printf("gold %d\n", (int)coir_store_int(coir_director_store(director), "gold", 0));
        (void)fflush(stdout);
    }
    if (frame == 2 && strcmp(mode, "exit") == 0) {
        exit(0);
    }
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_node scene = coir_scene_create(director);
    coir_director_on(director, COIR_EVENT_TERMINATE, save_gold, director);
    coir_each_frame(coir_node_scope(scene), update, director);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    mode = argc > 1 ? argv[1] : "";
    return (coir_app_desc){.id = strcmp(mode, "unnamed") == 0 ? NULL : "ending",
                           .width = 64,
                           .height = 64,
                           .start = start,
                           .renderer = COIR_RENDERER_SDL};
}

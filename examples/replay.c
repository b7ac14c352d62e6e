/* Replay: recording a game and playing it back needs no code. Play, and then watch yourself:
 *
 *     ./dev run replay --record play.rec
 *     ./dev run replay --replay play.rec
 *     ./dev run replay --replay play.rec harder     the rules have changed, so this diverges
 */
#include "example.h"

#include <stdio.h>
#include <string.h>

static coir_director *game;
static coir_node target, counter;
static int32_t lives = 5, toll = 1;

static void dodge(void *user, float dt)
{
    (void)user, (void)dt;

    /* The director's numbers, and Coir's sine, are the same in every run and on every machine. */
    float angle = coir_random_float(coir_director_random(game), 0, 360);
    coir_vec2 goal = {480 + 300 * coir_sin(angle), 320 + 140 * coir_cos(angle)};
    coir_action_move_to(coir_action_create(target), 0.4, goal, COIR_EASE_OUT_BACK);
}

static bool hit(void *user, const coir_event *event)
{
    (void)user, (void)event;

    /* A replay starts from the saved data that the player had, and leaves yours alone. */
    coir_store store = coir_director_store(game);
    int hits = (int)coir_store_int(store, "hits", 0) + 1;
    coir_store_set_int(store, "hits", hits);

    char text[16];
    snprintf(text, sizeof text, "%d", hits);
    coir_label_set_text(counter, text);
    return true;
}

static bool missed(void *user, const coir_event *event)
{
    (void)user, (void)event;
    lives -= toll;

    /* No node shows the lives. This makes a replay stop at the frame where they first go wrong. */
    coir_replay_add_state(game, &lives, sizeof lives);
    if (lives <= 0) {
        puts("Out of lives.");
        coir_director_quit(game, 0);
    }
    return true;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game = director;
    coir_node scene = coir_scene_create(director);
    target = place(add_disc(scene, 60, CORAL), 480, 320);
    counter = add_text(target, "Hit me", 26);
    add_help(director, scene,
             "Click or tap the disc. Five misses end the game.\n"
             "To record, run it with --record=run.rec,\n"
             "or end its page's URL with ?record=run.rec");

    coir_every(coir_node_scope(scene), 1.1, dodge, NULL);
    coir_node_on(target, COIR_EVENT_POINTER_DOWN, hit, NULL);
    coir_director_on(director, COIR_EVENT_POINTER_DOWN, missed, NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    toll = argc > 1 && strcmp(argv[1], "harder") == 0 ? 2 : 1;
    return (coir_app_desc){.title = "Replay", .id = "org.example.replay", .background = NIGHT, .start = start};
}

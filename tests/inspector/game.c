/* A game of 640 x 400 for the inspector and `coir compare`. It says what input it gets.
 *
 * A copy of the program with a fault in its name has that fault from frame 30 on, and stands for another build. */
#include <coir/coir.h>

#include <signal.h>
#include <stdio.h>
#include <string.h>

static struct {
    const char *program;
    bool hard;
    coir_director *director;
    coir_node hero, crowd;
} game;

static bool has_fault(const char *fault)
{
    return strncmp(game.program, fault, strlen(fault)) == 0;
}

static void break_down(void)
{
    if (has_fault("added")) {
        coir_node_set_z(coir_rect_create(game.crowd, (coir_vec2){5, 5}, (coir_color){1, 2, 3, 255}), -1);
    } else if (has_fault("random")) {
        coir_random_int(coir_director_random(game.director), 0, 9);
    } else if (has_fault("slow")) {
        coir_director_set_time_scale(game.director, 0.5);
    } else if (has_fault("quit")) {
        coir_director_quit(game.director, 7);
    } else if (has_fault("crash")) {
        fputs("last words\n", stderr);
        signal(SIGABRT, SIG_DFL);
        raise(SIGABRT);
    }
    for (volatile bool hangs = has_fault("hang"); hangs;) {
    }
}

static void update(void *user, float dt)
{
    (void)user, (void)dt;
    int64_t frame = coir_director_frame_count(game.director);
    if (frame == 30) {
        break_down();
    }

    /* One float more, and for one frame only. */
    coir_node_set_rotation(game.crowd, has_fault("nudged") && frame == 30 ? 1.0000001F : 1);
    uint8_t own = (uint8_t)(game.hard + (has_fault("own") && frame >= 30 ? 2 : 0));
    coir_replay_add_state(game.director, &own, sizeof own);
}

static bool say(void *user, const coir_event *event)
{
    bool is_key = event->type == COIR_EVENT_KEY_DOWN || event->type == COIR_EVENT_KEY_UP;
    printf("%s %d\n", (const char *)user, is_key ? (int)event->key.code : (int)event->pointer.position.x);
    if (event->type == COIR_EVENT_KEY_DOWN && event->key.code == COIR_KEY_F) {
        printf("frame %d\n", (int)coir_director_frame_count(game.director));
    }
    fflush(stdout);
    return false;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_node scene = coir_scene_create(director);
    game.director = director;
    game.hero = coir_rect_create(scene, (coir_vec2){40, 40}, (coir_color){0, 255, 0, 255});
    game.crowd = coir_node_create(scene);
    coir_node_set_name(scene, "level");
    coir_node_set_name(game.hero, "hero");
    coir_node_set_name(game.crowd, "crowd");
    coir_node_set_position(game.hero, (coir_vec2){100, 300});
    for (int i = 0; i < 10; i++) {
        coir_node one = coir_rect_create(game.crowd, (coir_vec2){10, 10}, (coir_color){200, 90, 40, 255});
        coir_node_set_position(one, (coir_vec2){20 + 20 * (float)i, 40});
    }
    coir_every(coir_node_scope(scene), 0, update, NULL);
    coir_director_on(director, COIR_EVENT_KEY_DOWN, say, (void *)"key-down");
    coir_director_on(director, COIR_EVENT_KEY_UP, say, (void *)"key-up");
    coir_director_on(director, COIR_EVENT_POINTER_DOWN, say, (void *)"down");
    coir_director_on(director, COIR_EVENT_POINTER_UP, say, (void *)"up");
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    game.program = argv[0];
    for (const char *at = argv[0]; *at != '\0'; at++) {
        game.program = *at == '/' || *at == '\\' ? at + 1 : game.program;
    }
    game.hard = argc > 1 && strcmp(argv[1], "hard") == 0;
    return (coir_app_desc){.title = "Inspected", .width = 640, .height = 400, .start = start};
}

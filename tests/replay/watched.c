/* A game for window.sh. It says what each frame is, and shows its number as the place of a red square.
 * The key X kills it, unless it is given the argument `mended`. */
#include <coir/coir.h>

#include <signal.h>
#include <stdio.h>
#include <string.h>

static coir_director *game;
static coir_node square;
static bool mended;

static void update(void *user, float dt)
{
    (void)user, (void)dt;
    int frame = (int)coir_director_frame_count(game) + 1;
    coir_node_set_position(square, (coir_vec2){(float)(frame % 200) + 5, 145});
    printf("frame %d\n", frame);
    (void)fflush(stdout);
}

static bool pressed(void *user, const coir_event *event)
{
    (void)user;
    printf("key %c before frame %d\n", (char)event->key.character, (int)coir_director_frame_count(game) + 1);
    (void)fflush(stdout);
    if (event->key.code == COIR_KEY_X && !mended) {
        (void)raise(SIGKILL);
    }
    return true;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game = director;
    coir_node scene = coir_scene_create(director);
    square = coir_rect_create(scene, (coir_vec2){10, 10}, (coir_color){255, 0, 0, 255});
    coir_each_frame(coir_node_scope(scene), update, NULL);
    coir_director_on(director, COIR_EVENT_KEY_DOWN, pressed, NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    mended = argc > 1 && strcmp(argv[1], "mended") == 0;
    return (coir_app_desc){
        .title = "Watched", .width = 400, .height = 150, .start = start, .renderer = COIR_RENDERER_SDL, .resizable = true};
}

/* Profiling: the overlay, a named task and a span.
 * For a trace to open in Perfetto, run it with --trace=trace.json, or add ?trace=trace.json&frames=600 to its page's URL. */
#include "example.h"

enum {
    MOST = 4000,
    BATCH = 200,
};

static struct {
    coir_node scene, dots[MOST];
    coir_vec2 places[MOST], speeds[MOST];
    int count;
} game;

/* Every dot looks at every other, so twice the dots is four times the work. */
static void repel(float dt)
{
    for (int i = 0; i < game.count; i++) {
        for (int j = 0; j < game.count; j++) {
            float x = game.places[i].x - game.places[j].x, y = game.places[i].y - game.places[j].y;
            float push = 90 * dt / (x * x + y * y + 50);
            game.speeds[i].x += x * push;
            game.speeds[i].y += y * push;
        }
    }
}

static void swarm(void *director, float dt)
{
    coir_span_begin(director, "repel");
    repel(dt);
    coir_span_end(director);

    for (int i = 0; i < game.count; i++) {
        coir_vec2 *at = &game.places[i], *speed = &game.speeds[i];
        *speed = (coir_vec2){speed->x + (560 - at->x) * dt, speed->y + (280 - at->y) * dt};
        *at = (coir_vec2){at->x + speed->x * dt, at->y + speed->y * dt};
        coir_node_set_position(game.dots[i], *at);
    }
}

static void add_dots(coir_director *director)
{
    coir_random *random = coir_director_random(director);
    for (int end = game.count + BATCH; game.count < end && game.count < MOST; game.count++) {
        game.dots[game.count] = coir_rect_create(game.scene, (coir_vec2){5, 5}, game.count % 3 ? SKY : AMBER);
        game.places[game.count].x = (float)coir_random_int(random, 360, 760);
        game.places[game.count].y = (float)coir_random_int(random, 80, 480);
    }
}

static bool pressed(void *director, const coir_event *event)
{
    if (event->key.code == COIR_KEY_SPACE) {
        add_dots(director);
    } else if (event->key.code == COIR_KEY_S) {
        coir_director_set_stats_visible(director, !coir_director_stats_visible(director));
    }
    return true;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game.scene = coir_scene_create(director);
    add_dots(director);
    coir_node help = add_help(director, game.scene, "Show the overlay, add dots, and watch the green.");
    add_key_button(help, "Overlay (S)", COIR_KEY_S, pressed, director);
    add_key_button(help, "Add 200 dots (Space)", COIR_KEY_SPACE, pressed, director);
    coir_update_start(coir_node_scope(game.scene), &(coir_update_desc){.fn = swarm, .user = director, .name = "swarm"});
    coir_node_on(game.scene, COIR_EVENT_KEY_DOWN, pressed, director);
    return coir_director_push(director, game.scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Profiling", .background = NIGHT, .start = start};
}

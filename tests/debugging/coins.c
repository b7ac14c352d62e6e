/* The game of docs/debugging.md. It has that page's bug, unless FIXED is defined. */
#undef NDEBUG

#include <coir/coir.h>

#include <assert.h>
#include <stdio.h>

enum {
    COINS = 3
};

static coir_node score;
static coir_listener listeners[COINS];
static int collected;

static bool collect(void *user, const coir_event *event)
{
#ifdef FIXED
    coir_listener_cancel(*(coir_listener *)user);
#else
    (void)user;
#endif
    collected++;
    assert(collected <= COINS);

    char text[32];
    (void)snprintf(text, sizeof text, "%d of %d", collected, COINS);
    coir_label_set_text(score, text);

    coir_action vanish = coir_action_create(event->node);
    coir_action_fade_to(vanish, 0.5, 0, COIR_EASE_LINEAR);
    coir_action_destroy_node(vanish);
    return true;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_node scene = coir_scene_create(director);
    score = coir_label_create(scene, "0 of 3", NULL);
    coir_node_set_name(score, "score");
    coir_node_set_position(score, (coir_vec2){320, 300});
    for (int i = 0; i < COINS; i++) {
        coir_node coin = coir_shape_create(scene);
        coir_shape_add_circle(coin, (coir_circle){{0, 0}, 40}, &(coir_shape_style){.fill = {255, 196, 77, 255}});
        coir_node_set_name(coin, "coin");
        coir_node_set_position(coin, (coir_vec2){160 * (float)(i + 1), 180});
        listeners[i] = coir_node_on(coin, COIR_EVENT_POINTER_DOWN, collect, &listeners[i]);
    }
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){
        .title = "Coins", .id = "org.example.coins", .width = 640, .height = 360, .start = start, .record_crashes = true};
}

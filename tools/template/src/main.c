#include <coir/coir.h>

static struct {
    coir_node hero;
    coir_sound chime;
} game;

static bool tapped(void *user, const coir_event *event)
{
    (void)user;
    coir_action_cancel_all(game.hero);
    coir_action_jump_to(coir_action_create(game.hero), 0.5, event->pointer.position, 90, 1);
    coir_sound_play(game.chime, NULL);
    return true;
}

static void add_star(coir_node scene, coir_image image, coir_random *random)
{
    float x = coir_random_float(random, 40, 920);
    float y = coir_random_float(random, 40, 380);
    coir_node star = coir_sprite_create(scene, image);
    coir_node_set_position(star, (coir_vec2){x, y});

    coir_action spin = coir_action_create(star);
    coir_action_rotate_by(spin, coir_random_float(random, 3, 8), 360, COIR_EASE_LINEAR);
    coir_action_repeat(spin, COIR_FOREVER);
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_node scene = coir_scene_create(director);
    for (int i = 0; i < 12; i++) {
        add_star(scene, coir_image_load(director, "star.png"), coir_director_random(director));
    }

    coir_node title = coir_label_create(scene, "New Game", &(coir_text_style){.size = 48});
    coir_node_set_position(title, (coir_vec2){480, 480});
    coir_node_set_position(coir_label_create(scene, "Click to hop", NULL), (coir_vec2){480, 425});

    game.hero = coir_sprite_create(scene, coir_image_load(director, "hero.png"));
    game.chime = coir_sound_load(director, "chime.wav");
    coir_node_set_position(game.hero, (coir_vec2){480, 220});
    coir_node_on(scene, COIR_EVENT_POINTER_DOWN, tapped, NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){
        .title = "New Game",
        .id = "New Game", /* saves and recordings go by this, so keep it when the title changes */
        .width = 960,
        .height = 540,
        .background = {24, 27, 43, 255},
        .resizable = true,
        .start = start,
    };
}

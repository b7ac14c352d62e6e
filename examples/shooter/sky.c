/* The weather, which lies over the ground and under all that flies. Each kind is one node, so that fading
 * it fades its rain too, and destroying it stops its lightning. */
#include "flight.h"

#define CHANGE_SECONDS 5

static void strike(void *user, float dt)
{
    (void)dt;
    flight *game = user;
    if (!game->over && coir_random_chance(coir_director_random(app.director), 0.4F)) {
        effect_flash(game, (coir_color){200, 210, 255, 60}, 0.25);
        play_sound("thunder.ogg", random_between(0, WIDTH));
    }
}

static void add_storm(flight *game, coir_node weather)
{
    coir_emitter_desc rain = {.image = coir_image_load(app.director, "spark.png"),
                              .rate = 420,
                              .life = {0.3F, 0.1F},
                              .size = {2.5F, 0.5F},
                              .aspect = 16,
                              .aligned = true,
                              .color = {190, 210, 255, 130},
                              .position_variance = {WIDTH * 0.6F, HEIGHT * 0.6F},
                              .direction = {196, 2},
                              .speed = {700, 120}};
    coir_emitter_create(weather, &rain);
    coir_every(coir_node_scope(weather), 3, strike, game);
}

void sky_clear(flight *game)
{
    for (coir_node old = coir_node_first_child(game->sky); old.id; old = coir_node_next_sibling(old)) {
        coir_action lift = coir_action_create(old);
        coir_action_fade_to(lift, CHANGE_SECONDS, 0, COIR_EASE_IN_OUT_SINE);
        coir_action_destroy_node(lift);
    }
}

void sky_change(const wave *from)
{
    flight *game = from->game;
    coir_properties look = from->object->properties;
    sky_clear(game);

    coir_color top = coir_properties_find(look, "top").color, bottom = coir_properties_find(look, "bottom").color;
    coir_node weather = place(coir_gradient_create(game->sky, VEIL_SIZE, top, bottom, 0), WIDTH / 2, HEIGHT / 2);
    coir_node_set_opacity(weather, 0);
    coir_action_fade_to(coir_action_create(weather), CHANGE_SECONDS, 1, COIR_EASE_IN_OUT_SINE);
    if (coir_properties_find(look, "storm").number != 0) {
        add_storm(game, weather);
    }
    hud_announce(game, from->object->name, CREAM);
}

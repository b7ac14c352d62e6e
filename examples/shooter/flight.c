/* The scene of a flight: its layers, its score, its pace and its end. */
#include "flight.h"

#include <stdlib.h>

/* Every ten kills without being hit add one. */
int flight_multiplier(const flight *game)
{
    return game->streak < 70 ? 1 + game->streak / 10 : 8;
}

/* A best score goes into the saved data at once. Coir writes that within a second, and when the game is hidden or closed. */
void flight_bonus(flight *game, int points)
{
    game->score += points;
    if (game->score > coir_store_int(app.store, "best", 0)) {
        game->is_best = coir_store_set_int(app.store, "best", game->score);
    }
}

void flight_score(flight *game, int points)
{
    flight_bonus(game, points * flight_multiplier(game));
}

float flight_progress(const flight *game)
{
    return coir_clamp((float)(coir_scheduler_now(coir_node_scheduler(game->field)) / game->length), 0, 1);
}

void flight_set_pace(flight *game, double pace)
{
    coir_scheduler_set_time_scale(coir_node_scheduler(game->field), pace);
    coir_scheduler_set_time_scale(coir_node_scheduler(game->pilot.layer), 1 / pace);
    if (coir_voice_alive(app.music)) {
        coir_voice_set_pitch(app.music, pace < 1 ? 0.75F : 1);
    }
}

static void show_results(void *user, float dt)
{
    (void)dt;
    flight *game = user;
    flight_set_pace(game, 1);
    play_sound(game->won ? "win.ogg" : "lose.ogg", WIDTH / 2);
    dialog_results(game);
}

void flight_end(flight *game, bool won)
{
    game->over = true;
    game->won = won;
    play_music(NULL);
    flight_set_pace(game, won ? 0.7 : 0.4);
    coir_after(coir_node_scope(game->field), won ? 4.4 : 0.9, show_results, game);
    if (won) {
        sky_clear(game);
        pilot_fly_away(game);
    }
}

/* It polls, since the layer that steers the plane handles every click. */
static bool pause_if_asked(void *user, const coir_event *event)
{
    (void)event;
    if (coir_binding_pressed(app.director, 0, "Pause") || coir_binding_pressed(app.director, 0, "Escape")) {
        dialog_pause(user);
    }
    return false;
}

static bool pause_unasked(void *user, const coir_event *event)
{
    (void)event;
    dialog_pause(user);
    return false;
}

coir_node flight_create(void)
{
    flight *game = calloc(1, sizeof *game);
    if (!game) {
        return (coir_node){0};
    }
    game->scene = named(coir_scene_create(app.director), "flight");
    coir_node_set_user(game->scene, game, free);

    game->field = coir_layer_create(game->scene, COIR_CLOCK_OWN);
    coir_node below = coir_node_create(game->field);
    sea_create(below, 0);
    game->ground = named(coir_node_create(below), "ground");
    game->sky = coir_node_create(game->field);
    game->air = named(coir_node_create(game->field), "air");
    game->gifts = named(coir_node_create(game->field), "gifts");
    pilot_create(game);
    game->effects = coir_node_create(game->field);
    game->bullets = named(coir_node_create(game->field), "bullets");

    hud_create(game);
    waves_schedule(game);
    steering_listen(game);
    coir_node_on(game->field, COIR_EVENT_BEFORE_UPDATE, pause_if_asked, game);
    coir_node_on(game->field, COIR_EVENT_INACTIVE, pause_unasked, game);
    coir_node_on(game->field, COIR_EVENT_GAMEPAD_DISCONNECTED, pause_unasked, game);
    play_music("flight.ogg");
    return game->scene;
}

/* What the plane fires, all by itself: shots that fly straight, and rockets that seek. */
#include "flight.h"

#include <math.h>

#define SHOT_SPEED 900.0F
#define SHOT_RADIUS 8.0F
#define ROCKET_SPEED 470.0F
#define ROCKET_TURN 330.0F /* degrees a second */

/* ---- Shots ---- */

static void fire_shots(void *user, float dt)
{
    (void)dt;
    flight *game = user;
    if (game->over) {
        return;
    }
    coir_vec2 nose = pilot_position(game);
    for (int i = 0; i <= game->pilot.guns; i++) {
        float side = (float)i - (float)game->pilot.guns / 2, outer = side - coir_clamp(side, -0.5F, 0.5F);
        coir_vec2 muzzle = {nose.x + side * 12, nose.y + 26 - fabsf(side) * 6};
        add_missile(game->pilot.shots, "shot", muzzle, outer * 4, SHOT_SPEED);
    }
    play_sound("shot.wav", nose.x);
}

/* It tests all of the way that the shot has come in this frame, so that none slips through on a slow machine. */
static void land_shot(flight *game, coir_node shot, float dt)
{
    for (int back = (int)(SHOT_SPEED * dt / (4 * SHOT_RADIUS)); back >= 0; back--) {
        coir_vec2 position = coir_node_position(shot);
        position.y -= 4 * SHOT_RADIUS * (float)back;
        enemy *target = enemy_at(game, (coir_circle){position, SHOT_RADIUS});
        if (target) {
            coir_node_destroy(shot);
            effect_sparks(game, position, target->armored ? CREAM : AQUA, 3);
            enemy_hurt(target, 1);
            return;
        }
    }
}

/* ---- Rockets ---- */

/* The trail leaves its rocket, to fade away in its own time. */
static void end_rocket(flight *game, coir_node rocket)
{
    coir_node trail = coir_node_first_child(rocket);
    coir_emitter_stop(trail);
    coir_emitter_set_auto_destroy(trail, true);
    coir_node_set_parent(trail, game->pilot.layer);
    coir_node_destroy(rocket);
}

static void add_rocket(flight *game, float side)
{
    coir_vec2 plane = pilot_position(game);
    coir_node rocket = place(add_sprite(game->pilot.rockets, "rocket"), plane.x + 22 * side, plane.y);
    coir_node_set_rotation(rocket, 50 * side);
    coir_emitter_desc trail = {.image = coir_image_load(app.director, "spark.png"),
                               .rate = 140,
                               .life = {0.35F, 0.1F},
                               .size = {.value = 8},
                               .end_size = {18, 5},
                               .color = {255, 220, 150, 200},
                               .end_color = {255, 255, 255, 0}};
    coir_node_set_z(place(coir_emitter_create(rocket, &trail), 0, -10), -1);
}

static void fire_rockets(void *user, float dt)
{
    (void)dt;
    flight *game = user;
    if (game->over || game->pilot.launchers == 0) {
        return;
    }
    for (int i = 1; i <= game->pilot.launchers; i++) {
        add_rocket(game, -(float)i);
        add_rocket(game, (float)i);
    }
    play_sound("rocket.ogg", pilot_position(game).x);
}

static void steer_rocket(flight *game, coir_node rocket, float dt)
{
    coir_vec2 position = coir_node_position(rocket);
    const enemy *prey = enemy_nearest(game, position);
    coir_vec2 way = prey ? coir_vec2_subtract(enemy_position(prey), position) : (coir_vec2){0, 1};

    float heading = coir_node_rotation(rocket), error = coir_vec2_heading(coir_vec2_rotate(way, -heading));
    heading += coir_clamp(error, -ROCKET_TURN * dt, ROCKET_TURN * dt);
    position = coir_vec2_add(position, coir_vec2_rotate((coir_vec2){0, ROCKET_SPEED * dt}, heading));
    coir_node_set_rotation(rocket, heading);
    coir_node_set_position(rocket, position);

    enemy *target = enemy_at(game, (coir_circle){position, 10});
    if (target && !game->over) {
        effect_sparks(game, position, GOLD, 9);
        enemy_hurt(target, 2);
    }
    if (target || position.y > HEIGHT + 40) {
        end_rocket(game, rocket);
    }
}

/* ---- Both ---- */

void guns_update(flight *game, float dt)
{
    for (coir_node shot = coir_node_first_child(game->pilot.shots), next; shot.id && !game->over; shot = next) {
        next = coir_node_next_sibling(shot);
        land_shot(game, shot, dt);
    }
    for (coir_node rocket = coir_node_first_child(game->pilot.rockets), next; rocket.id; rocket = next) {
        next = coir_node_next_sibling(rocket);
        steer_rocket(game, rocket, dt);
    }
}

void guns_create(flight *game)
{
    pilot *me = &game->pilot;
    me->shots = coir_node_create(me->layer);
    me->rockets = coir_node_create(me->layer);
    coir_every(coir_node_scope(me->shots), 0.12, fire_shots, game);
    coir_every(coir_node_scope(me->rockets), 1.4, fire_rockets, game);
}

/* What all enemies have in common: a body and a shadow, bullets, and being shot down. */
#include "flight.h"

#include <stdio.h>

/* Enemies shoot and are shot only in here, so that the player sees each before it falls. */
static const coir_rect arena = {0, 0, WIDTH, HEIGHT - 50};

enemy *enemy_create(flight *game, const enemy_kind *kind, coir_node parent, coir_vec2 position)
{
    for (enemy *it = game->enemies; it < game->enemies + MAX_ENEMIES; it++) {
        if (coir_node_alive(it->node)) {
            continue;
        }
        *it = (enemy){.game = game, .kind = kind, .last_position = position, .health = kind->health};
        it->node = named(place(coir_node_create(parent), position.x, position.y), kind->frame);
        it->shadow = place(scaled(tinted(add_mask(it->node, kind->frame), INK, 0.28F), 0.7F), 20, -30);
        coir_node_set_visible(it->shadow, !kind->grounded);
        it->body = add_sprite(it->node, kind->frame);
        it->flash = tinted(add_mask(it->body, kind->frame), CREAM, 0);
        enemy_turn(it, 180);
        return it;
    }
    return NULL;
}

/* The boss's parts are placed on the boss, and all others on the field. */
coir_vec2 enemy_position(const enemy *it)
{
    return coir_vec2_add(coir_node_position(it->node), coir_node_position(coir_node_parent(it->node)));
}

float enemy_aim(const enemy *it)
{
    return coir_vec2_heading(coir_vec2_subtract(pilot_position(it->game), enemy_position(it)));
}

void enemy_turn(enemy *it, float heading)
{
    coir_node_set_rotation(it->body, heading);
    coir_node_set_rotation(it->shadow, heading);
}

static bool is_in_play(const enemy *it)
{
    return coir_node_alive(it->node) && coir_rect_contains(arena, enemy_position(it));
}

enemy *enemy_at(flight *game, coir_circle circle)
{
    for (enemy *it = game->enemies; it < game->enemies + MAX_ENEMIES; it++) {
        if (is_in_play(it) && coir_circle_overlaps(circle, (coir_circle){enemy_position(it), it->kind->radius})) {
            return it;
        }
    }
    return NULL;
}

enemy *enemy_nearest(flight *game, coir_vec2 point)
{
    enemy *nearest = NULL;
    coir_circle reach = {point, HEIGHT};
    for (enemy *it = game->enemies; it < game->enemies + MAX_ENEMIES; it++) {
        if (is_in_play(it) && !it->armored && coir_circle_contains(reach, enemy_position(it))) {
            nearest = it;
            reach.radius = coir_vec2_length(coir_vec2_subtract(enemy_position(it), point));
        }
    }
    return nearest;
}

static void shoot_down(enemy *it)
{
    flight *game = it->game;
    const enemy_kind *kind = it->kind;
    coir_vec2 position = enemy_position(it);
    effect_explode(game, position, kind->radius);
    if (kind->points >= 300) {
        char text[16];
        snprintf(text, sizeof text, "%d", kind->points * flight_multiplier(game));
        effect_words(game, position, text, CREAM);
    }
    flight_score(game, kind->points);
    game->streak++;

    for (int i = 0; i < kind->coins; i++) {
        gift_drop(game, "coin", position);
    }
    if (kind->on_death) {
        kind->on_death(it);
    }
    coir_node_destroy(it->node);
}

void enemy_hurt(enemy *it, int damage)
{
    if (it->armored) {
        return;
    }
    flight_score(it->game, 5 * damage);
    it->health = it->health > damage ? it->health - damage : 0;
    if (it->health == 0) {
        shoot_down(it);
    } else if (coir_node_opacity(it->flash) == 0) {
        coir_node_set_opacity(it->flash, 0.8F);
        coir_action_fade_to(coir_action_create(it->flash), 0.14, 0, COIR_EASE_OUT_CUBIC);
        play_sound("hit.wav", enemy_position(it).x);
    }
}

/* ---- Bullets ---- */

void add_missile(coir_node parent, const char *frame, coir_vec2 from, float heading, float speed)
{
    const float range = 900;
    coir_node missile = place(add_sprite(parent, frame), from.x, from.y);
    coir_node_set_rotation(missile, heading);
    coir_action path = coir_action_create(missile);
    coir_action_move_by(path, range / speed, coir_vec2_rotate((coir_vec2){0, range}, heading), COIR_EASE_LINEAR);
    coir_action_destroy_node(path);
}

void enemy_fire(enemy *it, float heading, const volley *shape)
{
    flight *game = it->game;
    coir_vec2 from = enemy_position(it);
    bool fair = coir_rect_contains(arena, from) && from.y > 150 &&
                !coir_circle_contains((coir_circle){from, 90}, pilot_position(game));
    if (!fair || game->over) {
        return;
    }
    for (int i = 0; i < shape->count; i++) {
        float way = heading + shape->gap * ((float)i - (float)(shape->count - 1) / 2);
        coir_vec2 muzzle = coir_vec2_add(from, coir_vec2_rotate((coir_vec2){0, 20}, way));
        add_missile(game->bullets, shape->frame, muzzle, way, shape->speed);
    }
    it->volleys++;
    play_sound("volley.wav", from.x);
}

void clear_bullets(flight *game)
{
    for (coir_node bullet = coir_node_first_child(game->bullets); bullet.id; bullet = coir_node_next_sibling(bullet)) {
        effect_sparks(game, coir_node_position(bullet), ROSE, 3);
    }
    coir_node_destroy_children(game->bullets);
}

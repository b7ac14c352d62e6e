/* Coins and power-ups. A gift is only a sprite, whose name says what it gives. */
#include "flight.h"

#include <string.h>

void gift_drop(flight *game, const char *name, coir_vec2 position)
{
    bool is_coin = strcmp(name, "coin") == 0;
    coir_node gift = is_coin ? add_looping_sprite(game->gifts, name) : add_sprite(game->gifts, name);
    named(place(gift, position.x, position.y), name);

    /* It is thrown clear as it starts to fall, since `_by` steps add up. */
    coir_vec2 toss = coir_vec2_rotate((coir_vec2){0, is_coin ? 36 : 10}, random_between(0, 360));
    coir_action fall = coir_action_create(gift);
    coir_action_move_by(fall, is_coin ? 6 : 9, (coir_vec2){0, -HEIGHT - 80}, COIR_EASE_LINEAR);
    coir_action_with(fall);
    coir_action_move_by(fall, 0.5, toss, COIR_EASE_OUT_CUBIC);
    coir_action_destroy_node(fall);

    if (!is_coin) {
        coir_action pulse = coir_action_create(gift);
        coir_action_scale_to(pulse, 0.35, (coir_vec2){1.25F, 1.25F}, COIR_EASE_IN_OUT_SINE);
        coir_action_scale_to(pulse, 0.35, (coir_vec2){1, 1}, COIR_EASE_IN_OUT_SINE);
        coir_action_repeat(pulse, COIR_FOREVER);
    }
}

/* Returns what to tell the player. One that is not needed is worth points. */
static const char *power_up(flight *game, const char *name)
{
    pilot *me = &game->pilot;
    if (strcmp(name, "guns") == 0 && me->guns < MAX_GUNS) {
        me->guns++;
        return "More guns";
    }
    if (strcmp(name, "rockets") == 0 && me->launchers < MAX_LAUNCHERS) {
        me->launchers++;
        return "Rockets";
    }
    if (strcmp(name, "repair") == 0 && me->hearts < MAX_HEARTS) {
        me->hearts++;
        return "Repaired";
    }
    if (strcmp(name, "shield") == 0 && !me->shielded) {
        pilot_set_shield(game, true);
        return "Shield";
    }
    flight_score(game, 1000);
    return "Bonus";
}

static void take(flight *game, const char *name)
{
    coir_vec2 plane = pilot_position(game);
    if (strcmp(name, "coin") == 0) {
        flight_score(game, 25);
        game->pilot.charge += 0.012F;
        effect_sparks(game, plane, GOLD, 4);
        play_sound("coin.wav", plane.x);
    } else {
        effect_words(game, (coir_vec2){plane.x, plane.y + 40}, power_up(game, name), GOLD);
        effect_ring(game, plane, GOLD, 80);
        play_sound("gift.ogg", plane.x);
    }
}

/* The plane attracts gifts that are near. After a win, it attracts them all. */
void gifts_collect(flight *game, float dt)
{
    if (game->over && !game->won) {
        return;
    }
    for (coir_node gift = coir_node_first_child(game->gifts), next; gift.id; gift = next) {
        next = coir_node_next_sibling(gift);
        coir_vec2 position = coir_node_position(gift), gap = coir_vec2_subtract(pilot_position(game), position);
        float distance = coir_vec2_length(gap);
        if (distance < 26) {
            take(game, coir_node_name(gift));
            coir_node_destroy(gift);
        } else if (distance < 100 || game->won) {
            coir_node_set_position(gift,
                                   coir_vec2_add(position, coir_vec2_scale(gap, coir_clamp(480 * dt / distance, 0, 1))));
        }
    }
}

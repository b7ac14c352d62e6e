/* The player's plane: what hits it, and the lull, which puts everything else in slow motion. */
#include "flight.h"

#define LULL_SECONDS 4.0F
#define CHARGE_SECONDS 40.0F /* with no coins */

coir_vec2 pilot_position(const flight *game)
{
    return coir_node_position(game->pilot.node);
}

/* ---- Being hit ---- */

void pilot_set_shield(flight *game, bool on)
{
    game->pilot.shielded = on;
    coir_node_set_visible(game->pilot.bubble, on);
}

static void end_safety(void *user)
{
    ((pilot *)user)->safe = false;
}

static void crash(flight *game)
{
    effect_explode(game, pilot_position(game), 70);
    coir_node_set_visible(game->pilot.node, false);
    flight_end(game, false);
}

/* A hit also clears the sky, so that one mistake does not lead to the next. */
void pilot_hurt(flight *game)
{
    pilot *me = &game->pilot;
    if (me->safe || game->over) {
        return;
    }
    clear_bullets(game);
    effect_ring(game, pilot_position(game), me->shielded ? AQUA : CORAL, 320);
    play_sound("hurt.ogg", pilot_position(game).x);
    rumble(me->shielded ? 0.4F : 1, 0.3);

    me->safe = true;
    coir_action recover = coir_action_create(me->body);
    coir_action_blink(recover, 2, 14);
    coir_action_call(recover, end_safety, me, NULL);

    if (me->shielded) {
        pilot_set_shield(game, false);
        return;
    }
    effect_edge_glow(game, CORAL, 0.8);
    effect_shake(game, 12);
    game->streak = 0;
    me->guns -= me->guns > 2;
    if (--me->hearts == 0) {
        crash(game);
    }
}

/* The hitbox is only the cockpit, as players of these games expect. */
static void take_hits(flight *game)
{
    coir_circle cockpit = {pilot_position(game), 4};
    enemy *rammed = enemy_at(game, cockpit);
    if (rammed && !rammed->kind->grounded && !game->pilot.safe) {
        pilot_hurt(game);
        enemy_hurt(rammed, 10);
    }
    for (coir_node bullet = coir_node_first_child(game->bullets); bullet.id; bullet = coir_node_next_sibling(bullet)) {
        if (coir_circle_overlaps(cockpit, (coir_circle){coir_node_position(bullet), 5})) {
            pilot_hurt(game);
            return;
        }
    }
}

/* ---- The lull ---- */

void pilot_start_lull(flight *game)
{
    if (game->pilot.charge >= 1 && !game->pilot.in_lull && !game->over) {
        game->pilot.in_lull = true;
        flight_set_pace(game, 0.35);
        effect_edge_glow(game, AQUA, LULL_SECONDS);
        effect_ring(game, pilot_position(game), AQUA, 260);
        play_sound("lull.ogg", WIDTH / 2);
    }
}

static void spend_or_charge(flight *game, float dt)
{
    pilot *me = &game->pilot;
    me->charge = coir_clamp(me->charge + dt / (me->in_lull ? -LULL_SECONDS : CHARGE_SECONDS), 0, 1);
    if (me->in_lull && me->charge == 0) {
        me->in_lull = false;
        flight_set_pace(game, 1);
    }
}

/* ---- Flying ---- */

static void move(flight *game, float dt)
{
    static const char *const frames[] = {"plane 0", "plane 1", "plane 2", "plane 3", "plane 4"};
    pilot *me = &game->pilot;
    coir_vec2 step = steering_step(game, dt);
    coir_node_set_position(me->node, coir_vec2_add(pilot_position(game), step));

    /* Moving sideways rolls it, and it levels out by itself. */
    me->bank = coir_clamp(me->bank * coir_pow(0.5F, dt * 14) + step.x / 16, -2, 2);
    coir_sprite_set_image(me->body, coir_atlas_image(app.art, frames[(int)(me->bank + 2.5F)]));
}

static void fly(void *user, float dt)
{
    flight *game = user;
    gifts_collect(game, dt);
    guns_update(game, dt);
    if (game->over) {
        return;
    }
    move(game, dt);
    spend_or_charge(game, dt);
    if (coir_binding_pressed(app.director, 0, "Slow time")) {
        pilot_start_lull(game);
    }
    take_hits(game);
}

static void add_vapor(coir_node plane, float x)
{
    coir_emitter_desc vapor = {.image = coir_image_load(app.director, "spark.png"),
                               .rate = 110,
                               .life = {.value = 0.3F},
                               .size = {.value = 5},
                               .color = {255, 255, 255, 110},
                               .direction = {.value = 180},
                               .speed = {.value = 260}};
    place(coir_emitter_create(plane, &vapor), x, 0);
}

/* It waits for the last of the coins. */
void pilot_fly_away(flight *game)
{
    coir_action away = coir_action_create(game->pilot.node);
    coir_action_move_to(away, 5.2, (coir_vec2){WIDTH / 2, 220}, COIR_EASE_IN_OUT_SINE);
    coir_action_move_by(away, 1, (coir_vec2){0, HEIGHT}, COIR_EASE_IN_BACK);
}

void pilot_create(flight *game)
{
    pilot *me = &game->pilot;
    *me = (pilot){.layer = coir_layer_create(game->field, COIR_CLOCK_OWN), .hearts = 4, .guns = 1, .charge = 1};
    guns_create(game);
    me->node = named(place(coir_node_create(me->layer), WIDTH / 2, 140), "plane");
    place(scaled(tinted(add_mask(me->node, "plane"), INK, 0.28F), 0.7F), 20, -30);
    add_vapor(me->node, -29);
    add_vapor(me->node, 29);
    me->body = add_sprite(me->node, "plane 2");
    place(add_looping_sprite(me->body, "blades"), 0, 23);
    me->bubble = add_sprite(me->node, "bubble");
    pilot_set_shield(game, false);

    coir_each_frame(coir_node_scope(me->node), fly, game);
}

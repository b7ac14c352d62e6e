/* The Manta. First its two pods must go; then its eye opens; and when that is at half health, it burns and rages. */
#include "flight.h"

enum {
    POD_HEALTH = 300,
    CORE_HEALTH = 1200,
};

static void rock(flight *game, coir_vec2 position)
{
    clear_bullets(game);
    effect_explode(game, position, 60);
    effect_flash(game, (coir_color){255, 255, 255, 150}, 0.3);
}

/* ---- Attacks ---- */

static void fire_pod(void *user, float dt)
{
    (void)dt;
    enemy *pod = user;
    int beat = pod->volleys % 4;
    if (beat == 3) {
        enemy_fire(pod, 180, &(volley){.frame = "orb", .speed = 135, .count = 9, .gap = 17});
    } else {
        enemy_fire(pod, enemy_aim(pod), &(volley){.frame = "needle", .speed = 230, .count = beat + 1, .gap = 11});
    }
}

static void fire_spiral(void *user, float dt)
{
    (void)dt;
    enemy *core = user;
    enemy_fire(core, 11 * (float)core->volleys, &(volley){.frame = "orb", .speed = 140, .count = 5, .gap = 72});
}

static void fire_walls(void *user, float dt)
{
    (void)dt;
    enemy *core = user;
    enemy_fire(core, random_between(0, 360), &(volley){.frame = "orb", .speed = 150, .count = 30, .gap = 12});
}

static void fire_needles(void *user, float dt)
{
    (void)dt;
    enemy *core = user;
    enemy_fire(core, enemy_aim(core), &(volley){.frame = "needle", .speed = 235, .count = 3, .gap = 16});
}

static void burn(void *user, float dt)
{
    (void)dt;
    flight *game = user;
    coir_vec2 mouth = coir_node_to_world(game->boss.beam, (coir_vec2){0, -30});
    coir_vec2 plane = coir_node_to_world(game->pilot.node, (coir_vec2){0});
    if (coir_rect_contains((coir_rect){mouth.x - 16, 0, 32, mouth.y}, plane)) {
        pilot_hurt(game);
    }
}

static void ignite(void *user)
{
    flight *game = user;
    coir_node_set_opacity(game->boss.beam, 1);
    coir_each_frame(coir_node_scope(game->boss.beam), burn, game);
    effect_shake(game, 6);
}

/* A thin, flickering line warns of it. */
static void fire_beam(void *user, float dt)
{
    (void)dt;
    flight *game = user;
    if (game->over) {
        return;
    }
    coir_node beam = game->boss.beam = named(place(add_sprite(game->boss.node, "beam"), 0, -60), "beam");
    coir_node_set_anchor(beam, (coir_vec2){0.5F, 1});
    coir_node_set_size(beam, (coir_vec2){72, 560});
    coir_node_set_scale(beam, (coir_vec2){0.12F, 1});
    coir_node_set_opacity(beam, 0.7F);
    play_sound("beam.ogg", coir_node_position(game->boss.node).x);

    coir_action blast = coir_action_create(beam);
    coir_action_blink(blast, 1.2, 6);
    coir_action_call(blast, ignite, game, NULL);
    coir_action_begin(blast);
    coir_action_scale_to(blast, 0.06, (coir_vec2){1.15F, 1}, COIR_EASE_LINEAR);
    coir_action_scale_to(blast, 0.06, (coir_vec2){0.95F, 1}, COIR_EASE_LINEAR);
    coir_action_end(blast);
    coir_action_repeat(blast, 10);
    coir_action_scale_to(blast, 0.1, (coir_vec2){0, 1}, COIR_EASE_IN_QUAD);
    coir_action_destroy_node(blast);
}

/* ---- Phases ---- */

/* Cancels the eye's current attacks, and starts the next after a short wait. */
static void attack(enemy *core, coir_tick_fn *pattern, double interval, double needles)
{
    coir_scope scope = coir_node_scope(core->node);
    coir_scope_cancel_all(scope);
    coir_timer_start(scope, &(coir_timer_desc){.fn = pattern, .user = core, .delay = 1.5, .interval = interval});
    coir_timer_start(scope, &(coir_timer_desc){.fn = fire_needles, .user = core, .delay = 3, .interval = needles});
}

static void open_eye(flight *game)
{
    enemy *core = game->boss.core;
    core->armored = false;
    coir_action_animate(coir_action_create(core->body), coir_atlas_animation(app.art, "core"));
    attack(core, fire_spiral, 0.2, 2.2);
    coir_every(coir_node_scope(game->boss.node), 7, fire_beam, game);
}

static void rage(flight *game)
{
    boss *manta = &game->boss;
    manta->raging = true;
    rock(game, enemy_position(manta->core));
    gift_drop(game, "shield", enemy_position(manta->core));
    place(add_smoke(manta->node, 26), -45, 30);
    place(add_smoke(manta->node, 26), 60, 36);
    coir_action_tint_to(coir_action_create(manta->hull), 1, (coir_color){255, 150, 130, 255}, COIR_EASE_LINEAR);
    coir_action_set_speed(manta->sway, 1.7);
    attack(manta->core, fire_walls, 1, 1.3);
}

static void lose_pod(enemy *pod)
{
    flight *game = pod->game;
    coir_node_set_position(add_smoke(game->boss.node, 22), coir_node_position(pod->node));
    rock(game, enemy_position(pod));
    if (--game->boss.pods_left == 0) {
        gift_drop(game, "guns", enemy_position(pod));
        open_eye(game);
    }
}

static void burst_somewhere(void *user, float dt)
{
    (void)dt;
    flight *game = user;
    coir_vec2 spot = coir_node_position(game->boss.node);
    spot.x += random_between(-150, 150);
    spot.y += random_between(-50, 50);
    effect_explode(game, spot, random_between(22, 45));
}

static void break_up(void *user)
{
    flight *game = user;
    coir_vec2 middle = coir_node_position(game->boss.node);
    effect_explode(game, middle, 140);
    effect_flash(game, CREAM, 1.2);
    for (int i = 0; i < 40; i++) {
        gift_drop(game, "coin", (coir_vec2){middle.x + random_between(-120, 120), middle.y});
    }
}

static void lose_core(enemy *core)
{
    flight *game = core->game;
    coir_node node = game->boss.node;
    rock(game, enemy_position(core));
    coir_node_set_visible(game->hud.boss_bar, false);
    if (coir_node_alive(game->boss.beam)) {
        coir_node_destroy(game->boss.beam);
    }
    coir_action_cancel_all(node);
    coir_scope_cancel_all(coir_node_scope(node));
    coir_every(coir_node_scope(node), 0.11, burst_somewhere, game);

    coir_action fall = coir_action_create(node);
    coir_action_move_by(fall, 2, (coir_vec2){0, -110}, COIR_EASE_IN_QUAD);
    coir_action_with(fall);
    coir_action_rotate_by(fall, 2, 14, COIR_EASE_IN_QUAD);
    coir_action_with(fall);
    coir_action_scale_to(fall, 2, (coir_vec2){0.8F, 0.8F}, COIR_EASE_IN_QUAD);
    coir_action_call(fall, break_up, game, NULL);
    coir_action_destroy_node(fall);
    flight_end(game, true);
}

static const enemy_kind pod_kind = {.frame = "pod",
                                    .health = POD_HEALTH,
                                    .points = 3000,
                                    .coins = 10,
                                    .radius = 30,
                                    .grounded = true,
                                    .on_death = lose_pod};
static const enemy_kind core_kind = {
    .frame = "core", .health = CORE_HEALTH, .points = 10000, .radius = 34, .grounded = true, .on_death = lose_core};

static void watch_health(void *user, float dt)
{
    (void)dt;
    flight *game = user;
    boss *manta = &game->boss;
    int health = manta->core->health + manta->pods[0]->health + manta->pods[1]->health;
    coir_progress_set_value(game->hud.boss_bar, (float)health / (CORE_HEALTH + 2 * POD_HEALTH));
    if (!manta->raging && health < CORE_HEALTH / 2) {
        rage(game);
    }
}

/* ---- Arrival ---- */

static void begin_fight(void *user)
{
    flight *game = user;
    boss *manta = &game->boss;
    for (int i = 0; i < 2; i++) {
        enemy *pod = manta->pods[i];
        pod->armored = false;
        coir_timer_start(coir_node_scope(pod->node),
                         &(coir_timer_desc){.fn = fire_pod, .user = pod, .delay = 0.4 * (i + 1), .interval = 0.8});
    }
    coir_node_set_visible(game->hud.boss_bar, true);
    coir_each_frame(coir_node_scope(manta->node), watch_health, game);
    if (!game->over) {
        play_music("boss.ogg");
    }

    manta->sway = coir_action_create(manta->node);
    coir_action_move_by(manta->sway, 2, (coir_vec2){95, -20}, COIR_EASE_IN_OUT_SINE);
    coir_action_begin(manta->sway);
    coir_action_move_by(manta->sway, 4, (coir_vec2){-190, 0}, COIR_EASE_IN_OUT_SINE);
    coir_action_move_by(manta->sway, 4, (coir_vec2){190, 0}, COIR_EASE_IN_OUT_SINE);
    coir_action_end(manta->sway);
    coir_action_repeat(manta->sway, COIR_FOREVER);
}

void boss_launch(const wave *from)
{
    flight *game = from->game;
    boss *manta = &game->boss;
    manta->node = named(place(coir_node_create(game->air), from->x, HEIGHT + 130), "manta");
    coir_node_set_rotation(place(scaled(tinted(add_mask(manta->node, "manta"), INK, 0.28F), 0.8F), 36, -70), 180);
    manta->hull = add_sprite(manta->node, "manta");
    coir_node_set_rotation(manta->hull, 180);

    manta->pods[0] = enemy_create(game, &pod_kind, manta->node, (coir_vec2){-105, -8});
    manta->pods[1] = enemy_create(game, &pod_kind, manta->node, (coir_vec2){105, -8});
    manta->core = enemy_create(game, &core_kind, manta->node, (coir_vec2){0, -8});
    if (!manta->core) {
        return;
    }
    manta->pods[0]->armored = manta->pods[1]->armored = manta->core->armored = true;
    manta->pods_left = 2;

    play_music(NULL);
    play_sound("alarm.ogg", WIDTH / 2);
    hud_announce(game, "Here comes the Manta!", ROSE);
    coir_action descent = coir_action_create(manta->node);
    coir_action_move_to(descent, 3.5, (coir_vec2){WIDTH / 2, 560}, COIR_EASE_IN_OUT_SINE);
    coir_action_call(descent, begin_fight, game, NULL);
}

/* A flight: one play-through, from take-off to the results. Its scene owns it. */
#pragma once

#include "app.h"

#define VEIL_SIZE ((coir_vec2){WIDTH + 64, HEIGHT + 64}) /* covers the screen while it shakes */

enum {
    MAX_HEARTS = 5,
    MAX_GUNS = 5,
    MAX_LAUNCHERS = 2,
    MAX_ENEMIES = 64,
    MAX_WAVES = 256,
};

typedef struct flight flight;
typedef struct enemy enemy;

typedef struct enemy_kind {
    const char *frame;
    int health, points, coins;
    float radius;
    bool grounded;               /* it casts no shadow, and the plane passes over it */
    void (*on_death)(enemy *it); /* may be null */
} enemy_kind;

/* Its slot is free once `node` is destroyed, so an enemy that flies away needs no cleanup. */
struct enemy {
    flight *game;
    const enemy_kind *kind;
    coir_node node; /* moves, and never turns */
    coir_node body, shadow, flash, turret;
    coir_vec2 last_position;
    int health, volleys;
    bool armored;
    const char *gift;
};

typedef struct wave wave;
struct wave {
    flight *game;
    float x;
    const coir_map_object *object;
    void (*launch)(const wave *from);
};

typedef struct pilot {
    coir_node layer; /* its own clock keeps it at full speed in a lull */
    coir_node node, body, bubble, shots, rockets;
    coir_vec2 target; /* where a pointer has asked it to be */
    bool following;
    float bank;
    int hearts, guns, launchers;
    bool safe, shielded;
    float charge; /* at 1, a lull (slow motion) is ready */
    bool in_lull;
} pilot;

typedef struct boss {
    coir_node node, hull, beam;
    coir_action sway;
    enemy *core, *pods[2]; /* it comes last, so no other enemy takes their slots */
    int pods_left;
    bool raging;
} boss;

typedef struct hud {
    coir_node layer, score, multiplier, hearts[MAX_HEARTS], pause, dial, charge, hint, boss_bar, dialog;
} hud;

struct flight {
    coir_node scene;
    coir_node field; /* all that shakes and slows down. The next six are in it, from back to front */
    coir_node ground, sky, air, gifts, effects, bullets;
    pilot pilot;
    boss boss;
    hud hud;
    enemy enemies[MAX_ENEMIES];
    wave waves[MAX_WAVES];
    double length; /* seconds until the last wave */
    int score, streak;
    bool over, won, is_best;
};

/* ---- flight.c ---- */

int flight_multiplier(const flight *game);

/* Both add to the score, and keep it if it is the best. Only the first applies the multiplier. */
void flight_score(flight *game, int points);
void flight_bonus(flight *game, int points);

/* From 0 at take-off to 1 as the boss arrives. */
float flight_progress(const flight *game);

/* Slows everything down but the plane. */
void flight_set_pace(flight *game, double pace);
void flight_end(flight *game, bool won);

/* ---- pilot.c, guns.c and steering.c ---- */

void pilot_create(flight *game);
coir_vec2 pilot_position(const flight *game);
void pilot_hurt(flight *game);
void pilot_set_shield(flight *game, bool on);
void pilot_start_lull(flight *game);
void pilot_fly_away(flight *game);

void guns_create(flight *game);
void guns_update(flight *game, float dt);

void steering_listen(flight *game);
coir_vec2 steering_step(flight *game, float dt);

/* ---- enemies.c, waves.c and boss.c ---- */

/* Facing down the screen. Null if there is no room for it. */
enemy *enemy_create(flight *game, const enemy_kind *kind, coir_node parent, coir_vec2 position);
coir_vec2 enemy_position(const enemy *it);
float enemy_aim(const enemy *it);
void enemy_turn(enemy *it, float heading);
void enemy_hurt(enemy *it, int damage);

/* Of those in play: one that touches the circle, and the nearest that can be hurt. Null for none. */
enemy *enemy_at(flight *game, coir_circle circle);
enemy *enemy_nearest(flight *game, coir_vec2 point);

typedef struct volley {
    const char *frame;
    float speed;
    int count;
    float gap; /* degrees between its bullets */
} volley;

/* It holds its fire when the player would have no fair chance to dodge. */
void enemy_fire(enemy *it, float heading, const volley *shape);

/* A sprite that flies straight until it is well off the screen. */
void add_missile(coir_node parent, const char *frame, coir_vec2 from, float heading, float speed);
void clear_bullets(flight *game);

void waves_schedule(flight *game);
void boss_launch(const wave *from);

/* ---- sky.c ---- */

/* The map's object gives the name, the colours "top" and "bottom", and whether it is a "storm". */
void sky_change(const wave *from);
void sky_clear(flight *game);

/* ---- gifts.c ---- */

/* "coin", "guns", "rockets", "repair" or "shield". */
void gift_drop(flight *game, const char *name, coir_vec2 position);
void gifts_collect(flight *game, float dt);

/* ---- effects.c ---- */

void effect_explode(flight *game, coir_vec2 position, float radius);
void effect_sparks(flight *game, coir_vec2 position, coir_color color, int count);
void effect_ring(flight *game, coir_vec2 position, coir_color color, float radius);
void effect_words(flight *game, coir_vec2 position, const char *text, coir_color color);
void effect_flash(flight *game, coir_color color, double seconds);
void effect_edge_glow(flight *game, coir_color color, double seconds);
void effect_shake(flight *game, float points);
coir_node add_smoke(coir_node parent, float size);

/* ---- hud.c and dialogs.c ---- */

void hud_create(flight *game);
void hud_announce(flight *game, const char *text, coir_color color);

void dialog_pause(flight *game);
void dialog_results(flight *game);

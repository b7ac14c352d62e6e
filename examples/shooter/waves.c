/* The kinds of enemy and their formations. The map says which come when: see its layer "waves". */
#include "flight.h"

#include <stdlib.h>
#include <string.h>

#define ABOVE (HEIGHT + 60) /* where a wave starts, out of sight */

static void drop_gift(enemy *it)
{
    gift_drop(it->game, it->gift, enemy_position(it));
}

/* Whatever is on the ground drifts down with the map. */
static void drift(coir_node node, float speed)
{
    float distance = coir_node_position(node).y + 80;
    coir_action path = coir_action_create(node);
    coir_action_move_by(path, distance / speed, (coir_vec2){0, -distance}, COIR_EASE_LINEAR);
    coir_action_destroy_node(path);
}

static void leave_crater(enemy *it)
{
    coir_vec2 position = enemy_position(it);
    coir_node crater = place(add_sprite(it->game->ground, "crater"), position.x, position.y);
    add_smoke(crater, 14);
    drift(crater, SCROLL_SPEED);
}

static const enemy_kind gnat = {.frame = "gnat", .health = 2, .points = 100, .coins = 1, .radius = 19};
static const enemy_kind dart = {.frame = "dart", .health = 3, .points = 150, .coins = 1, .radius = 16};
static const enemy_kind gyro = {.frame = "gyro", .health = 26, .points = 500, .coins = 4, .radius = 25};
static const enemy_kind bomber = {.frame = "bomber", .health = 110, .points = 2000, .coins = 12, .radius = 46};
static const enemy_kind blimp = {.frame = "blimp", .health = 8, .points = 200, .radius = 27, .on_death = drop_gift};
static const enemy_kind boat = {.frame = "boat", .health = 34, .points = 600, .coins = 4, .radius = 26, .grounded = true};
static const enemy_kind fort = {
    .frame = "fort", .health = 28, .points = 400, .coins = 3, .radius = 25, .grounded = true, .on_death = leave_crater};

/* ---- Behaviour ---- */

static void face_forward(void *user, float dt)
{
    (void)dt;
    enemy *it = user;
    coir_vec2 position = coir_node_position(it->node), step = coir_vec2_subtract(position, it->last_position);
    if (coir_vec2_length(step) > 0.5F) {
        enemy_turn(it, coir_vec2_heading(step));
        it->last_position = position;
    }
}

static void track_plane(void *user, float dt)
{
    (void)dt;
    enemy *it = user;
    coir_node_set_rotation(it->turret, enemy_aim(it));
}

static void snipe(void *user, float dt)
{
    (void)dt;
    enemy *it = user;
    if (coir_random_chance(coir_director_random(app.director), 0.15F + 0.4F * flight_progress(it->game))) {
        enemy_fire(it, enemy_aim(it), &(volley){.frame = "orb", .speed = 170, .count = 1});
    }
}

static void fire_cannon(void *user, float dt)
{
    (void)dt;
    enemy *it = user;
    int count = flight_progress(it->game) > 0.5F ? 3 : 1;
    enemy_fire(it, enemy_aim(it), &(volley){.frame = "needle", .speed = 220, .count = count, .gap = 14});
}

static void fire_fan(void *user, float dt)
{
    (void)dt;
    enemy *it = user;
    int count = flight_progress(it->game) > 0.3F ? 5 : 3;
    enemy_fire(it, enemy_aim(it), &(volley){.frame = "orb", .speed = 160, .count = count, .gap = 17});
}

static void fire_rings(void *user, float dt)
{
    (void)dt;
    enemy *it = user;
    if (it->volleys % 3 == 2) {
        enemy_fire(it, enemy_aim(it), &(volley){.frame = "needle", .speed = 240, .count = 3, .gap = 7});
    } else {
        enemy_fire(it, 10 * (float)it->volleys, &(volley){.frame = "orb", .speed = 125, .count = 18, .gap = 20});
    }
}

static void dive(void *user)
{
    enemy *it = user;
    float heading = enemy_aim(it);
    coir_action attack = coir_action_create(it->node);
    coir_action_move_by(attack, 1.9, coir_vec2_rotate((coir_vec2){0, 1000}, heading), COIR_EASE_IN_SINE);
    coir_action_destroy_node(attack);
}

/* ---- Formations ---- */

/* 1 from the left half of the screen, and -1 from the right. */
static float inward(const wave *from)
{
    return from->x < WIDTH / 2 ? 1 : -1;
}

/* Later enemies are tougher, to keep up with the plane's guns. */
static enemy *launch(const wave *from, const enemy_kind *kind, float offset)
{
    flight *game = from->game;
    enemy *it = enemy_create(game, kind, kind->grounded ? game->ground : game->air, (coir_vec2){from->x + offset, ABOVE});
    if (it) {
        it->health += (int)(flight_progress(game) * (float)kind->health);
    }
    return it;
}

/* A gnat waits out of sight for its turn, and then follows a curve through offsets from its start. */
static void launch_gnat(const wave *from, float offset, double wait, double seconds, const coir_vec2 *route, int count)
{
    enemy *it = launch(from, &gnat, offset);
    if (!it) {
        return;
    }
    coir_vec2 mirrored[8];
    for (int i = 0; i < count; i++) {
        mirrored[i] = (coir_vec2){route[i].x * inward(from), route[i].y};
    }
    coir_action path = coir_action_create(it->node);
    coir_action_wait(path, wait);
    coir_action_spline_by(path, seconds, mirrored, count, COIR_EASE_LINEAR);
    coir_action_destroy_node(path);
    coir_each_frame(coir_node_scope(it->node), face_forward, it);
    coir_every(coir_node_scope(it->node), random_between(0.9F, 1.6F), snipe, it);
}

static void launch_vee(const wave *from)
{
    static const coir_vec2 route[] = {{0, -290}, {10, -580}, {50, -860}};
    for (int i = -2; i <= 2; i++) {
        launch_gnat(from, 48 * (float)i, 0.22 * abs(i), 4.8, route, COUNT(route));
    }
}

static void launch_swoop(const wave *from)
{
    static const coir_vec2 route[] = {{-20, -230}, {60, -420}, {270, -450}, {500, -330}};
    for (int i = 0; i < 7; i++) {
        launch_gnat(from, 0, 0.3 * i, 4.2, route, COUNT(route));
    }
}

static void launch_snake(const wave *from)
{
    static const coir_vec2 route[] = {{20, -150}, {150, -280}, {0, -410}, {150, -540}, {0, -680}, {80, -860}};
    for (int i = 0; i < 8; i++) {
        launch_gnat(from, 0, 0.32 * i, 6, route, COUNT(route));
    }
}

static void launch_loop(const wave *from)
{
    static const coir_vec2 route[] = {{0, -220},   {70, -410},  {250, -420}, {310, -250},
                                      {160, -160}, {-20, -250}, {-170, -380}};
    for (int i = 0; i < 8; i++) {
        launch_gnat(from, 0, 0.3 * i, 6.2, route, COUNT(route));
    }
}

/* Each stops for a moment before it dives, which is the player's warning. */
static void launch_darts(const wave *from)
{
    for (int i = 0; i < 5; i++) {
        enemy *it = launch(from, &dart, 70 * (float)i * inward(from));
        if (it) {
            coir_action path = coir_action_create(it->node);
            coir_action_wait(path, 0.3 * i);
            coir_action_move_by(path, 0.7, (coir_vec2){0, -150}, COIR_EASE_OUT_CUBIC);
            coir_action_call(path, dive, it, NULL);
            coir_each_frame(coir_node_scope(it->node), face_forward, it);
        }
    }
}

static void launch_gyro(const wave *from)
{
    enemy *it = launch(from, &gyro, 0);
    if (it) {
        add_looping_sprite(it->node, "rotor");
        coir_action path = coir_action_create(it->node);
        coir_action_move_by(path, 1.5, (coir_vec2){0, -random_between(190, 260)}, COIR_EASE_OUT_QUAD);
        coir_action_move_by(path, 4, (coir_vec2){70 * inward(from), -30}, COIR_EASE_IN_OUT_SINE);
        coir_action_move_by(path, 2.5, (coir_vec2){-440 * inward(from), -120}, COIR_EASE_IN_QUAD);
        coir_action_destroy_node(path);
        coir_every(coir_node_scope(it->node), 1.2, fire_fan, it);
    }
}

static void launch_bomber(const wave *from)
{
    enemy *it = launch(from, &bomber, 0);
    if (it) {
        coir_action path = coir_action_create(it->node);
        coir_action_move_by(path, 2.5, (coir_vec2){0, -200}, COIR_EASE_OUT_SINE);
        coir_action_move_by(path, 10, (coir_vec2){0, -680}, COIR_EASE_IN_CUBIC);
        coir_action_destroy_node(path);
        coir_every(coir_node_scope(it->node), 0.75, fire_rings, it);
    }
}

static void launch_cannon(const wave *from, const enemy_kind *kind, float speed)
{
    enemy *it = launch(from, kind, 0);
    if (it) {
        it->turret = add_sprite(it->node, "turret");
        drift(it->node, speed);
        coir_each_frame(coir_node_scope(it->node), track_plane, it);
        coir_every(coir_node_scope(it->node), 1.6, fire_cannon, it);
    }
}

static void launch_fort(const wave *from)
{
    launch_cannon(from, &fort, SCROLL_SPEED);
}

static void launch_boat(const wave *from)
{
    launch_cannon(from, &boat, SCROLL_SPEED + 10);
}

static void launch_blimp(const wave *from)
{
    enemy *it = launch(from, &blimp, 0);
    if (it) {
        it->gift = from->object->type;
        drift(it->node, 80);
    }
}

/* ---- The map's objects ---- */

static const struct {
    const char *type;
    void (*launch)(const wave *from);
} formations[] = {
    {"vee", launch_vee},       {"swoop", launch_swoop}, {"snake", launch_snake},   {"loop", launch_loop},
    {"darts", launch_darts},   {"gyro", launch_gyro},   {"bomber", launch_bomber}, {"fort", launch_fort},
    {"boat", launch_boat},     {"guns", launch_blimp},  {"repair", launch_blimp},  {"shield", launch_blimp},
    {"rockets", launch_blimp}, {"sky", sky_change},     {"manta", boss_launch},
};

static void arrive(void *user, float dt)
{
    (void)dt;
    const wave *it = user;
    it->launch(it);
}

/* Timers and the scrolling share one exact clock, so a fort appears on the very spot that the map gives. */
void waves_schedule(flight *game)
{
    coir_map_info map = coir_map_describe(app.map);
    for (int i = 0; i < map.object_count && i < MAX_WAVES; i++) {
        coir_vec2 position = sea_to_screen(map.objects[i].position);
        for (int k = 0; k < COUNT(formations); k++) {
            if (position.y >= ABOVE && strcmp(formations[k].type, map.objects[i].type) == 0) {
                double wait = (position.y - ABOVE) / SCROLL_SPEED;
                game->waves[i] = (wave){game, position.x, &map.objects[i], formations[k].launch};
                game->length = wait > game->length ? wait : game->length;
                coir_after(coir_node_scope(game->field), wait, arrive, &game->waves[i]);
            }
        }
    }
}

/* A platformer: a character on a map from Tiled, with coyote time, a buffered jump and a jump of variable height. */
#include "example.h"

#include <stdio.h>
#include <string.h>

#define GRAVITY 980.0F
#define RUN_SPEED 115.0F
#define JUMP_SPEED 325.0F
#define COYOTE_TIME 0.1F  /* a jump still works this long after the hero has left the floor */
#define JUMP_BUFFER 0.12F /* and a press is kept this long for the hero to land */

/* The cells of platformer-sprites.png. */
enum {
    STANDING,
    RUNNING,
    JUMPING = 4,
    CRATE,
    PLATFORM,
};

static const coir_binding_desc bindings[] = {
    {"Left", .sources = {COIR_KEY_LEFT, COIR_KEY_A, COIR_SOURCE_PAD_LEFT, COIR_SOURCE_LEFT_STICK_LEFT}},
    {"Right", .sources = {COIR_KEY_RIGHT, COIR_KEY_D, COIR_SOURCE_PAD_RIGHT, COIR_SOURCE_LEFT_STICK_RIGHT}},
    {"Jump", .sources = {COIR_KEY_SPACE, COIR_KEY_UP, COIR_KEY_W, COIR_SOURCE_PAD_SOUTH}},
    {"Drop", .sources = {COIR_KEY_DOWN, COIR_KEY_S, COIR_SOURCE_PAD_DOWN, COIR_SOURCE_LEFT_STICK_DOWN}},
    {"Run", .left = "Left", .right = "Right"},
};

static struct {
    coir_director *director;
    coir_node world, ground, score;
    coir_image sprites;
    coir_sound chime;
    int coins, coins_in_all;
} game;

static struct {
    coir_node node, sprite;
    coir_vec2 velocity, checkpoint;
    float coyote, buffer; /* the seconds that are left of each */
    float stride;         /* how far it has run, for the animation */
} hero;

/* ---- How it looks ---- */

static coir_rect cell(int index)
{
    return (coir_rect){16 * (float)index, 0, 16, 16};
}

static coir_node add_sprite(coir_node parent, coir_rect rect, coir_vec2 position)
{
    coir_node sprite = place(coir_sprite_create(parent, game.sprites), position.x, position.y);
    coir_sprite_set_rect(sprite, rect);
    return sprite;
}

static void puff(coir_vec2 at, coir_color color, float spread)
{
    coir_color faded = {color.r, color.g, color.b, 0};
    place(coir_emitter_create(game.world, &(coir_emitter_desc){.burst = 10,
                                                               .life = {0.3F, 0.1F},
                                                               .size = {5, 2},
                                                               .end_size = {2, 0},
                                                               .color = color,
                                                               .end_color = faded,
                                                               .direction = {0, spread},
                                                               .speed = {35, 15}}),
          at.x, at.y);
}

/* The sprite is the character's child, so squashing it leaves the collision shape alone. */
static void squash(float width)
{
    coir_action_cancel_all(hero.sprite);
    coir_node_set_scale(hero.sprite, (coir_vec2){width, 1 / width});
    coir_action_scale_to(coir_action_create(hero.sprite), 0.2, (coir_vec2){1, 1}, COIR_EASE_OUT_QUAD);
    puff(coir_vec2_add(coir_node_position(hero.node), (coir_vec2){0, -7}), WHITE, 90);
}

static void animate(float run, float dt)
{
    static const int strides[] = {RUNNING, RUNNING + 1, RUNNING + 2, RUNNING + 1};
    hero.stride = run != 0 ? hero.stride + fmaxf(fabsf(hero.velocity.x), 50) * dt : 0;
    int frame = run != 0 ? strides[(int)(hero.stride / 9) % 4] : STANDING;
    coir_sprite_set_rect(hero.sprite, cell(coir_character_on_floor(hero.node) ? frame : JUMPING));
    coir_sprite_set_flip_x(hero.sprite, run != 0 ? run < 0 : coir_sprite_flip_x(hero.sprite));
}

/* ---- How it moves ---- */

static void step(void *user, float dt)
{
    (void)user;
    bool on_floor = coir_character_on_floor(hero.node);
    hero.coyote = on_floor ? COYOTE_TIME : hero.coyote - dt;
    hero.buffer = coir_binding_pressed(game.director, 0, "Jump") ? JUMP_BUFFER : hero.buffer - dt;

    float run = coir_binding_value(game.director, 0, "Run"), grip = (on_floor ? 1300.0F : 800.0F) * dt;
    hero.velocity.x += coir_clamp(run * RUN_SPEED - hero.velocity.x, -grip, grip);

    /* Letting go of the button cuts a jump short. */
    bool cut = hero.velocity.y > 0 && !coir_binding_down(game.director, 0, "Jump");
    hero.velocity.y = fmaxf(hero.velocity.y - (cut ? 3 : 1) * GRAVITY * dt, -400);
    if (hero.coyote > 0 && hero.buffer > 0) {
        hero.velocity.y = JUMP_SPEED;
        hero.coyote = hero.buffer = 0;
        squash(0.75F);
    } else if (coir_binding_pressed(game.director, 0, "Drop") && coir_character_drop_through(hero.node)) {
        hero.coyote = 0;
    }

    float fall = -hero.velocity.y;
    hero.velocity = coir_character_move(hero.node, hero.velocity);
    if (fall > 200 && coir_character_on_floor(hero.node)) {
        squash(1.3F);
    }
    animate(run, dt);

    coir_vec2 at = coir_node_position(hero.node);
    hero.checkpoint = coir_character_floor(hero.node).id == game.ground.id ? at : hero.checkpoint;
    if (at.y < 0 || coir_character_crushed(hero.node)) {
        coir_node_set_position(hero.node, hero.checkpoint);
        hero.velocity = (coir_vec2){0, 0};
    }
}

/* ---- The level ---- */

static void show_score(void)
{
    char text[32];
    (void)snprintf(text, sizeof text, "%d of %d coins", game.coins, game.coins_in_all);
    coir_label_set_text(game.score, text);
}

static bool collect(void *user, const coir_event *event)
{
    (void)user;
    if (event->contact.other.id != hero.node.id) {
        return false;
    }
    game.coins++;
    show_score();
    coir_sound_play(game.chime, NULL);
    puff(coir_node_position(event->node), AMBER, 180);
    return coir_node_destroy(event->node);
}

/* It goes back and forth along the object's line. A kinematic body follows its node's action. */
static void add_platform(coir_node parent, const coir_map_object *line)
{
    coir_vec2 ends[2];
    coir_map_object_outline(line, ends, 2);
    coir_node platform = add_sprite(parent, (coir_rect){16 * PLATFORM, 0, 48, 8}, ends[0]);
    coir_body_add(platform, &(coir_body_desc){.kind = COIR_BODY_KINEMATIC, .one_way = true});

    coir_action trip = coir_action_create(platform);
    for (int end = 1; end >= 0; end--) {
        coir_action_move_to(trip, 2.6, ends[end], COIR_EASE_IN_OUT_SINE);
        coir_action_wait(trip, 0.4);
    }
    coir_action_repeat(trip, COIR_FOREVER);
}

static void add_things(coir_node level, coir_map map)
{
    coir_node things = coir_node_find(level, "things");
    coir_map_info info = coir_map_describe(map);
    for (const coir_map_object *object = info.objects; object < info.objects + info.object_count; object++) {
        if (strcmp(object->type, "coin") == 0) {
            coir_node coin = coir_tilemap_object(level, object->id);
            coir_collider disc = {COIR_COLLIDER_CIRCLE, .radius = 5};
            coir_body_add(coin, &(coir_body_desc){.kind = COIR_BODY_SENSOR, .shapes = &disc});
            coir_node_on(coin, COIR_EVENT_CONTACT_BEGIN, collect, NULL);
            game.coins_in_all++;
        } else if (strcmp(object->type, "crate") == 0) {
            coir_collider box = {COIR_COLLIDER_BOX, .size = {15.25F, 15.25F}}; /* dynamic bodies rest a little apart */
            coir_body_add(add_sprite(things, cell(CRATE), object->position),
                          &(coir_body_desc){.kind = COIR_BODY_DYNAMIC, .shapes = &box});
        } else if (strcmp(object->type, "platform") == 0) {
            add_platform(things, object);
        }
    }

    hero.checkpoint = coir_map_find_object(map, "start")->position;
    hero.node = place(coir_node_create(things), hero.checkpoint.x, hero.checkpoint.y);
    hero.sprite = add_sprite(hero.node, cell(STANDING), (coir_vec2){0, -7});
    coir_node_set_anchor(hero.sprite, (coir_vec2){0.5F, 0});
    coir_character_add(hero.node, &(coir_character_desc){.shape = &(coir_collider){COIR_COLLIDER_BOX, .size = {8, 14}}});
    coir_physics_each_step(hero.node, step, NULL);
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game.director = director;
    game.sprites = coir_image_load(director, "platformer-sprites.png");
    game.chime = coir_sound_load(director, "coin.wav");
    coir_bindings_add(director, 0, bindings, sizeof bindings / sizeof *bindings);

    coir_node scene = coir_scene_create(director);
    place(coir_gradient_create(scene, (coir_vec2){960, 540}, (coir_color){92, 168, 240, 255},
                               (coir_color){214, 240, 255, 255}, 0),
          480, 270);
    game.world = coir_physics_create(scene, &(coir_physics_desc){.gravity = {0, -GRAVITY}});
    coir_map map = coir_map_load(director, "platformer.tmx");
    coir_node level = coir_tilemap_create(game.world, map);
    game.ground = coir_node_find(level, "ground");
    if (!coir_body_add_tiles(game.ground, NULL)) {
        return false;
    }
    add_things(level, map);

    coir_rect bounds = coir_node_bounds(level);
    coir_vec2 sides[] = {{0, 0}, {0, 2 * bounds.height}, {bounds.width, 2 * bounds.height}, {bounds.width, 0}};
    coir_body_add(coir_node_create(game.world),
                  &(coir_body_desc){.shapes = &(coir_collider){COIR_COLLIDER_CHAIN, .points = sides, .count = 4}});
    coir_camera_set_zoom(game.world, 3);
    coir_camera_set(game.world, &(coir_camera_desc){
                                    .follow = hero.node, .lag = 0.08F, .slack = {12, 20}, .bounds = bounds, .snap = true});

    game.score = place(
        coir_label_create(scene, "", &(coir_text_style){.size = 28, .outline_width = 3, .outline_color = NIGHT}), 110, 510);
    show_score();
    place(coir_touch_stick_create(scene, &(coir_touch_stick_desc){"Run", .radius = 44, .area = {300, 260}}), 80, 115);
    place(coir_touch_button_create(scene, &(coir_touch_button_desc){"Drop", .radius = 34, .text = "Drop"}), 795, 95);
    place(coir_touch_button_create(scene, &(coir_touch_button_desc){"Jump", .radius = 46, .text = "Jump"}), 890, 115);
    add_help(director, scene,
             "The arrows run, Space jumps, and Down drops through a plank. Or use the stick and the buttons.");
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Platformer", .filter = COIR_FILTER_NEAREST, .start = start};
}

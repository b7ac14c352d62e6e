/* Rigid bodies and joints: a wrecking ball, a bridge that breaks, a car and a windmill. Anything can be dragged. */
#include "example.h"

#define WOOD ((coir_color){214, 150, 90, 255})
#define EARTH ((coir_color){40, 46, 74, 255})

enum {
    GROUND = 130,
    BRIDGE_LEFT = 330,
    PLANKS = 9,
    PLANK = 28,
    CRATE = 30,
};

static struct {
    coir_director *director;
    coir_node scene, space;
    coir_node wrecker, rope, car;
    coir_joint axles[2], drag;
    int pointer;
    bool outlines;
} game;

static const coir_vec2 hook = {700, 500};

/* ---- Parts ---- */

static coir_color shade(coir_color color)
{
    return (coir_color){(uint8_t)(color.r * 2 / 3), (uint8_t)(color.g * 2 / 3), (uint8_t)(color.b * 2 / 3), 255};
}

static void draw_box(coir_node shape, float x, float y, coir_color color)
{
    coir_vec2 corners[] = {{1 - x, 1 - y}, {x - 1, 1 - y}, {x - 1, y - 1}, {1 - x, y - 1}};
    coir_shape_add_polygon(shape, corners, 4, &(coir_shape_style){color, shade(color), 2});
}

/* With no shape given, a body is its node's rectangle. */
static coir_node add_block(float x, float y, float width, float height, coir_color color)
{
    coir_node block = place(coir_shape_create(game.space), x, y);
    draw_box(block, width / 2, height / 2, color);
    coir_body_add(block, &(coir_body_desc){.kind = COIR_BODY_DYNAMIC});
    return block;
}

static coir_node add_ball(float x, float y, float radius, float density, coir_color color)
{
    coir_node ball = place(coir_shape_create(game.space), x, y);
    coir_shape_add_circle(ball, (coir_circle){{0, 0}, radius - 1}, &(coir_shape_style){color, shade(color), 2});
    coir_shape_add_circle(ball, (coir_circle){{radius / 2, 0}, radius / 5}, &(coir_shape_style){.fill = shade(color)});
    coir_collider circle = {.kind = COIR_COLLIDER_CIRCLE, .radius = radius};
    coir_body_add(ball, &(coir_body_desc){.kind = COIR_BODY_DYNAMIC, .shapes = &circle, .density = density});
    return ball;
}

static coir_joint join(coir_joint_kind kind, coir_node body, coir_node other, coir_vec2 anchor)
{
    return coir_joint_create(&(coir_joint_desc){.kind = kind, .body = body, .other = other, .anchor = anchor});
}

/* ---- The scene ---- */

static void add_sky(void)
{
    coir_node sky = coir_node_create(game.scene);
    place(coir_gradient_create(sky, (coir_vec2){2760, 540}, NIGHT, (coir_color){120, 78, 128, 255}, 0), 480, 270);
    place(add_disc(sky, 26, (coir_color){255, 240, 205, 255}), 860, 450);
    for (int i = 0; i < 40; i++) {
        place(add_disc(sky, i % 3 ? 1 : 1.6F, (coir_color){255, 255, 255, 130}), (float)(i * 379 % 960),
              (float)(300 + i * i * 37 % 240));
    }
    for (int i = -2; i < 6; i++) {
        place(add_disc(sky, 300, (coir_color){66, 56, 102, 255}), 70 + 310 * (float)i, i % 2 ? -110 : -70);
    }
}

static void add_land(void)
{
    float right = BRIDGE_LEFT + PLANKS * PLANK;
    coir_vec2 outline[] = {{-900, -400},          {-900, 230},   {0, 230},   {30, 160},   {80, GROUND},
                           {BRIDGE_LEFT, GROUND}, {345, 60},     {400, 30},  {520, 30},   {570, 60},
                           {right, GROUND},       {930, GROUND}, {960, 230}, {1860, 230}, {1860, -400}};
    int count = sizeof outline / sizeof *outline;
    coir_node land = coir_shape_create(game.space);
    coir_shape_add_polygon(land, outline, count, &(coir_shape_style){EARTH, MINT, 3});
    coir_body_add(land,
                  &(coir_body_desc){.shapes = &(coir_collider){COIR_COLLIDER_LOOP, .points = outline, .count = count}});
    coir_body_set_friction(land, 0.9F);
}

/* A joint with no other body holds to the layer. */
static void add_bridge(void)
{
    coir_node last = {0};
    for (int i = 0; i < PLANKS; i++) {
        coir_node plank = add_block(BRIDGE_LEFT + PLANK * ((float)i + 0.5F), GROUND - 4, PLANK, 8, WOOD);
        coir_joint_set_breaking(join(COIR_JOINT_HINGE, plank, last, (coir_vec2){-PLANK / 2.0F, 0}), 60000, INFINITY);
        last = plank;
    }
    join(COIR_JOINT_HINGE, last, (coir_node){0}, (coir_vec2){PLANK / 2.0F, 0});
}

static void add_car(void)
{
    coir_vec2 outline[] = {{-38, -8}, {38, -8}, {38, 4}, {18, 8}, {8, 22}, {-20, 22}, {-28, 8}, {-38, 6}};
    coir_vec2 window[] = {{-21, 8}, {12, 8}, {5, 18}, {-16, 18}};
    game.car = place(coir_shape_create(game.space), 190, GROUND + 24);
    coir_shape_add_polygon(game.car, outline, 8, &(coir_shape_style){CORAL, shade(CORAL), 2});
    coir_shape_add_polygon(game.car, window, 4, &(coir_shape_style){.fill = {200, 230, 255, 255}});
    coir_collider body = {COIR_COLLIDER_POLYGON, .points = outline, .count = 8};
    coir_body_add(game.car, &(coir_body_desc){.kind = COIR_BODY_DYNAMIC, .shapes = &body, .density = 0.5F});
    for (int i = 0; i < 2; i++) {
        coir_node wheel = add_ball(166 + 48 * (float)i, GROUND + 12, 11, 1, (coir_color){200, 206, 226, 255});
        game.axles[i] = join(COIR_JOINT_WHEEL, wheel, game.car, (coir_vec2){0, 0});
        coir_joint_set_motor(game.axles[i], 600, 4000);
    }
}

static void add_windmill(void)
{
    coir_node tower = coir_shape_create(game.space), sails = place(coir_shape_create(game.space), 170, 330);
    coir_shape_add_polygon(tower, (coir_vec2[]){{146, GROUND}, {194, GROUND}, {178, 330}, {162, 330}}, 4,
                           &(coir_shape_style){.fill = {122, 112, 160, 255}});
    coir_node_set_z(tower, -1);
    draw_box(sails, 80, 7, SKY);
    draw_box(sails, 7, 80, SKY);
    coir_shape_add_circle(sails, (coir_circle){{0, 0}, 11}, &(coir_shape_style){WHITE, shade(SKY), 2});
    coir_collider arms[] = {{.size = {160, 14}}, {.size = {14, 160}}};
    coir_body_add(sails, &(coir_body_desc){.kind = COIR_BODY_DYNAMIC, .shapes = arms, .shape_count = 2});
    coir_joint_set_motor(join(COIR_JOINT_HINGE, sails, (coir_node){0}, (coir_vec2){0, 0}), 100, INFINITY);
    for (int i = 0; i < 5; i++) {
        coir_body_set_bounce(add_ball(215, 450 + 110 * (float)i, 10, 0.5F, i % 2 ? MINT : AMBER), 0.6F);
    }
}

static void add_wrecker_and_crates(void)
{
    game.rope = coir_shape_create(game.space);
    game.wrecker = add_ball(420, 470, 24, 6, (coir_color){150, 158, 190, 255});
    coir_joint rope = coir_joint_create(&(coir_joint_desc){COIR_JOINT_DISTANCE, game.wrecker, .other_anchor = hook});
    coir_joint_set_limits(rope, 0, 285);

    const coir_color colors[] = {AMBER, CORAL, SKY, MINT};
    for (int row = 0; row < 6; row++) {
        for (int column = 0; column < 6 - row; column++) {
            float x = 720 + (CRATE + 2) * ((float)column + (float)row / 2);
            add_block(x, GROUND + (CRATE + 0.4F) * ((float)row + 0.5F), CRATE, CRATE, colors[row % 4]);
        }
    }
}

/* ---- In each step, and each frame ---- */

static void turn_car_back(void *user, float dt)
{
    (void)user, (void)dt;
    float x = coir_node_position(game.car).x;
    for (int i = 0; i < 2 && (x < 150 || x > 590); i++) {
        coir_joint_set_motor(game.axles[i], x < 150 ? 600 : -600, 4000);
    }
}

/* The layer hears of every contact. */
static bool strike_sparks(void *user, const coir_event *event)
{
    (void)user;
    if (event->contact.impulse > 250) {
        coir_emitter_desc sparks = {.burst = 10,
                                    .life = {0.35F, 0.15F},
                                    .size = {6, 2},
                                    .direction = {0, 180},
                                    .speed = {130, 70},
                                    .color = AMBER,
                                    .blend = COIR_BLEND_ADD};
        coir_node_set_position(coir_emitter_create(game.space, &sparks), event->contact.point);
    }
    return false;
}

/* By now each node is where it will be drawn. */
static bool draw_rope(void *user, const coir_event *event)
{
    (void)user, (void)event;
    coir_shape_clear(game.rope);
    coir_shape_add_line(game.rope, (coir_vec2[]){hook, coir_node_position(game.wrecker)}, 2, 3, WOOD);
    coir_shape_add_circle(game.rope, (coir_circle){hook, 7}, &(coir_shape_style){WHITE, SLATE, 2});
    return false;
}

static void build(void)
{
    game.space = coir_physics_create(game.scene, &(coir_physics_desc){.gravity = {0, -980}, .iterations = 16});
    add_land();
    add_bridge();
    add_car();
    add_windmill();
    add_wrecker_and_crates();
    coir_physics_each_step(game.space, turn_car_back, NULL);
    coir_node_on(game.space, COIR_EVENT_CONTACT_BEGIN, strike_sparks, NULL);
    coir_node_on(game.space, COIR_EVENT_BEFORE_DRAW, draw_rope, NULL);
}

/* ---- Input ---- */

static bool grab(void *user, const coir_event *event)
{
    (void)user;
    coir_vec2 at = event->pointer.position;
    coir_node found;
    if (coir_joint_alive(game.drag)) {
        return false;
    }
    if (coir_physics_query_point(game.space, at, NULL, &found, 1) == 0 || coir_body_kind_of(found) != COIR_BODY_DYNAMIC) {
        found = add_ball(at.x, at.y, 18, 4, CORAL);
    }
    game.drag = join(COIR_JOINT_DRAG, found, (coir_node){0}, coir_node_from_world(found, at));
    game.pointer = event->pointer.id;
    return true;
}

static bool pull(void *user, const coir_event *event)
{
    (void)user;
    if (event->pointer.id != game.pointer || !coir_joint_alive(game.drag)) {
        return false;
    }
    return event->type == COIR_EVENT_POINTER_MOVE ? coir_joint_set_target(game.drag, event->pointer.position)
                                                  : coir_joint_destroy(game.drag);
}

static bool pressed(void *user, const coir_event *event)
{
    (void)user;
    if (event->key.code == COIR_KEY_SPACE) {
        coir_director_set_time_scale(game.director, coir_director_time_scale(game.director) < 1 ? 1 : 0.15);
    } else if (event->key.code == COIR_KEY_B) {
        add_ball(440, 520, 26, 8, CORAL);
    } else if (event->key.code == COIR_KEY_D) {
        game.outlines = !game.outlines;
        coir_director_set_physics_visible(game.director, game.outlines);
    } else if (event->key.code == COIR_KEY_R) {
        coir_node_destroy(game.space);
        build();
    }
    return true;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game.director = director;
    game.scene = coir_scene_create(director);
    add_sky();
    build();

    coir_node_on(game.scene, COIR_EVENT_POINTER_DOWN, grab, NULL);
    coir_node_on(game.scene, COIR_EVENT_POINTER_MOVE, pull, NULL);
    coir_node_on(game.scene, COIR_EVENT_POINTER_UP, pull, NULL);
    coir_node_on(game.scene, COIR_EVENT_POINTER_CANCEL, pull, NULL);
    coir_node_on(game.scene, COIR_EVENT_KEY_DOWN, pressed, NULL);

    coir_node help = add_help(director, game.scene, "Drag anything, or press on the sky for a new ball.");
    add_key_button(help, "Boulder (B)", COIR_KEY_B, pressed, NULL);
    add_key_button(help, "Slow (Space)", COIR_KEY_SPACE, pressed, NULL);
    add_key_button(help, "Debug (D)", COIR_KEY_D, pressed, NULL);
    add_key_button(help, "Reset (R)", COIR_KEY_R, pressed, NULL);
    return coir_director_push(director, game.scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Physics", .background = NIGHT, .start = start};
}

/* Meshes: a kite that flutters, on a rope, with trails. The sea is a repeating pattern, and the two gauges are fills. */
#include "example.h"

enum {
    GRID = 9, /* the kite's vertices each way */
    KNOTS = 7,
};

static coir_image sheet, cloth;
static coir_node kite, boat, rope, waves[3];
static coir_vec2 goal = {590, 330}, middle = {590, 330};
static float elapsed;

static coir_image cut(float x, float y, float side)
{
    return coir_image_cut(sheet, (coir_rect){x, y, side, side});
}

/* A ripple runs down the cloth, and shades it. */
static void flutter(void)
{
    coir_vertex vertices[GRID * GRID];
    uint16_t indices[6 * GRID * GRID];
    int count = 0;
    for (int i = 0; i < GRID * GRID; i++) {
        int column = i % GRID, row = i / GRID;
        coir_vec2 uv = {(float)column / (GRID - 1), (float)row / (GRID - 1)};
        float phase = 420 * uv.y + 120 * uv.x - 500 * elapsed;
        uint8_t shade = (uint8_t)(232 + 23 * coir_cos(phase));
        vertices[i] = (coir_vertex){
            {160 * (uv.x - 0.5F) + 7 * uv.y * coir_sin(phase), 160 * (0.5F - uv.y)}, uv, {shade, shade, shade, 255}};
        for (int corner = 0; corner < 6 && column + 1 < GRID && row + 1 < GRID; corner++) {
            indices[count++] = (uint16_t)(i + (const int[]){0, 1, GRID, GRID, 1, GRID + 1}[corner]);
        }
    }
    coir_mesh_set(kite, &(coir_triangles_desc){vertices, GRID * GRID, indices, count, .image = cloth});
}

static void hang_rope(void)
{
    coir_vec2 from = coir_node_to_world(boat, (coir_vec2){24, 12}), to = coir_node_position(kite), knots[KNOTS];
    for (int i = 0; i < KNOTS; i++) {
        float share = (float)i / (KNOTS - 1), slack = share * (1 - share);
        knots[i] = coir_vec2_add(from, coir_vec2_scale(coir_vec2_subtract(to, from), share));
        knots[i].y -= slack * (190 + 40 * coir_sin(400 * share - 260 * elapsed));
    }
    coir_rope_set_points(rope, knots, KNOTS);
}

static void update(void *director, float dt)
{
    elapsed += dt;
    goal.x += 400 * dt * (float)(coir_key_down(director, COIR_KEY_RIGHT) - coir_key_down(director, COIR_KEY_LEFT));
    goal.y += 400 * dt * (float)(coir_key_down(director, COIR_KEY_UP) - coir_key_down(director, COIR_KEY_DOWN));
    goal = (coir_vec2){coir_clamp(goal.x, 0, 960), coir_clamp(goal.y, 200, 540)};
    middle = coir_vec2_add(goal, coir_vec2_scale(coir_vec2_subtract(middle, goal), coir_pow(0.02F, dt)));

    /* A figure of eight, with the kite's nose turned the way that it flies. */
    float turn = 85 * elapsed + 5;
    place(kite, middle.x + 230 * coir_sin(turn), middle.y + 85 * coir_sin(2 * turn));
    coir_node_set_rotation(kite, coir_vec2_heading((coir_vec2){230 * coir_cos(turn), 170 * coir_cos(2 * turn) + 190}));
    coir_node_set_rotation(place(boat, 190, 158 + 4 * coir_sin(130 * elapsed)), 5 * coir_cos(130 * elapsed));
    flutter();
    hang_rope();
    for (int i = 0; i < 3; i++) {
        coir_pattern_set_offset(waves[i], (coir_vec2){-(14 + 18 * (float)i) * elapsed, 0});
    }
}

static bool steer(void *user, const coir_event *event)
{
    (void)user;
    goal = event->pointer.position;
    return true;
}

static void add_sea(coir_node scene, coir_image halo)
{
    place(coir_gradient_create(scene, (coir_vec2){960, 420}, (coir_color){44, 40, 104, 255},
                               (coir_color){255, 150, 116, 255}, 0),
          480, 330);
    coir_node glow = place(coir_sprite_create(scene, halo), 740, 170);
    coir_node_set_size(glow, (coir_vec2){620, 620});
    coir_node_set_color(glow, (coir_color){255, 214, 150, 230});
    place(add_disc(scene, 62, (coir_color){255, 236, 184, 255}), 740, 170);

    const coir_color colors[] = {{140, 116, 190, 255}, {84, 92, 172, 255}, {50, 62, 132, 255}};
    for (int i = 0; i < 3; i++) {
        waves[i] = coir_pattern_create(scene, cut(160, 0, 128), (coir_vec2){960, i == 2 ? 102 : 96});
        coir_pattern_set_scale(waves[i], (coir_vec2){0.7F + 0.35F * (float)i, i == 2 ? 0.8F : 0.75F});
        coir_node_set_color(place(waves[i], 480, i == 2 ? 51 : 122 - 26 * (float)i), colors[i]);
        coir_node_set_z(waves[i], 2 * i);
    }
}

static void add_kite(coir_node scene)
{
    boat = coir_sprite_create(scene, cut(256, 128, 96));
    rope = coir_rope_create(scene, 7, &(coir_rope_desc){.image = cut(288, 64, 16), .smooth = true});
    cloth = cut(0, 0, 160);
    kite = coir_mesh_create(scene, NULL);

    const coir_vec2 tips[] = {{-56, 24}, {56, 24}, {0, -74}};
    const coir_color colors[] = {{110, 230, 220, 230}, {255, 214, 110, 230}, {255, 245, 240, 240}};
    for (int i = 0; i < 3; i++) {
        coir_node trail =
            coir_trail_create(kite, i == 2 ? 18 : 9, 1.7, &(coir_trail_desc){.color = colors[i], .taper = 0.6F});
        coir_node_set_z(place(trail, tips[i].x, tips[i].y), -1);
    }
}

/* A fill that empties and fills for ever, over a faint copy of its image. */
static void add_gauge(coir_node scene, coir_image image, coir_fill_direction direction, float x, double seconds)
{
    coir_node_set_color(place(coir_sprite_create(scene, image), x, 466), (coir_color){20, 16, 60, 130});
    coir_node fill = place(coir_fill_create(scene, image, &(coir_fill_desc){.direction = direction}), x, 466);
    coir_action action = coir_action_create(fill);
    coir_action_fill_to(action, 0.4, 0, COIR_EASE_OUT_QUAD);
    coir_action_fill_to(action, seconds, 1, COIR_EASE_LINEAR);
    coir_action_wait(action, 0.5);
    coir_action_repeat(action, COIR_FOREVER);
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_node scene = coir_scene_create(director);
    sheet = coir_image_load(director, "kite.png");
    add_sea(scene, coir_image_load(director, "glow.png"));
    add_kite(scene);
    add_gauge(scene, cut(160, 128, 96), COIR_FILL_CLOCKWISE, 76, 2.3);
    add_gauge(scene, cut(288, 0, 64), COIR_FILL_UP, 176, 2.6);

    coir_each_frame(coir_node_scope(scene), update, director);
    coir_node_on(scene, COIR_EVENT_POINTER_DOWN, steer, NULL);
    coir_node_on(scene, COIR_EVENT_POINTER_MOVE, steer, NULL);
    add_help(director, scene, "Drag, or use the arrow keys, to fly the kite.");
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Meshes", .background = NIGHT, .start = start};
}

/* Masks: a lens that shows another view, text filled with a picture, a dissolve and a turned clip. */
#include "example.h"

enum {
    NOISE = 96
};

static coir_director *game;
static coir_node lens, rim, blueprint, burning, cinders;
static coir_mask_desc lens_desc;
static bool steered;

/* The same landscape twice: in its colours, or as a blueprint. */
static coir_node add_landscape(coir_node parent, bool plan)
{
    coir_node land = coir_node_create(parent);
    coir_color top = plan ? (coir_color){16, 52, 120, 255} : (coir_color){58, 44, 110, 255};
    coir_color low = plan ? (coir_color){24, 84, 170, 255} : (coir_color){255, 150, 110, 255};
    coir_gradient_create(land, (coir_vec2){900, 260}, top, low, 0);

    coir_node hills = coir_shape_create(land);
    for (int i = -15; plan && i <= 15; i++) {
        coir_color faint = {255, 255, 255, 40};
        coir_shape_add_line(hills, (coir_vec2[]){{30 * (float)i, -130}, {30 * (float)i, 130}}, 2, 1, faint);
        coir_shape_add_line(hills, (coir_vec2[]){{-450, 30 * (float)(i % 5)}, {450, 30 * (float)(i % 5)}}, 2, 1, faint);
    }
    coir_shape_style outline = {.stroke = WHITE, .width = 2};
    coir_shape_add_circle(hills, (coir_circle){{170, 30}, 52}, plan ? &outline : &(coir_shape_style){.fill = AMBER});
    for (int row = 0; row < 3; row++) {
        coir_vec2 ridge[33] = {[31] = {450, -130}, [32] = {-450, -130}};
        for (int i = 0; i < 31; i++) {
            float angle = (float)(i * (31 + 9 * row) + 100 * row);
            ridge[i] =
                (coir_vec2){30 * (float)(i - 15), 24 * coir_sin(angle) + 9 * coir_sin(2.7F * angle) - 38 * (float)row - 4};
        }
        uint8_t shade = (uint8_t)(110 - 34 * row);
        coir_shape_add_polygon(hills, ridge, 33,
                               plan ? &outline : &(coir_shape_style){.fill = {shade, shade / 2, shade + 14, 255}});
    }
    return land;
}

static void move_lens(coir_vec2 to)
{
    to = (coir_vec2){coir_clamp(to.x, -370, 370), coir_clamp(to.y, -45, 45)};
    coir_node_set_position(lens, to);
    coir_node_set_position(rim, to);
}

static void add_lens(coir_node scene)
{
    coir_node day = place(add_landscape(scene, false), 480, 390);
    blueprint = add_landscape(day, true);
    lens = add_disc(blueprint, 80, WHITE);
    coir_node_set_mask(blueprint, lens, &lens_desc);

    rim = coir_shape_create(day);
    coir_shape_add_circle(rim, (coir_circle){{0, 0}, 80}, &(coir_shape_style){.stroke = WHITE, .width = 4});
}

static coir_node add_panel(coir_node scene, float x, const char *caption)
{
    place(add_text(scene, caption, 16), x, 104);
    return place(coir_node_create(scene), x, 184);
}

/* Any node can be a mask, and so can a label. */
static void add_filled_text(coir_node panel)
{
    coir_node stripes = coir_node_create(panel);
    const coir_color colors[] = {CORAL, AMBER, MINT, SKY};
    for (int i = -8; i < 8; i++) {
        coir_node_set_skew(place(coir_rect_create(stripes, (coir_vec2){31, 120}, colors[(i + 8) % 4]), 30 * (float)i, 0),
                           (coir_vec2){25, 0});
    }
    coir_action slide = coir_action_create(stripes);
    coir_action_move_by(slide, 2.5, (coir_vec2){120, 0}, COIR_EASE_LINEAR);
    coir_action_move_by(slide, 0, (coir_vec2){-120, 0}, COIR_EASE_LINEAR);
    coir_action_repeat(slide, COIR_FOREVER);
    coir_node_set_position(stripes, (coir_vec2){-45, 0});
    coir_node_set_mask(panel, add_text(panel, "MASK", 84), NULL);
}

/* A mask of clouds, whose threshold rises. The layer under it lags, and so makes a glowing edge. */
static void add_dissolve(coir_node panel)
{
    static coir_color clouds[NOISE * NOISE];
    for (int i = 0; i < NOISE * NOISE; i++) {
        int column = i % NOISE, row = i / NOISE;
        float x = (float)column, y = (float)row;
        float level = coir_sin(9 * x + 90 * coir_sin(7 * y)) + coir_sin(11 * y + 70 * coir_sin(13 * x));
        clouds[i] = (coir_color){255, 255, 255, (uint8_t)(130 + 60 * level)};
    }
    coir_image noise = coir_image_create(game, NOISE, NOISE, clouds);
    cinders = coir_rect_create(panel, (coir_vec2){220, 120}, AMBER);
    burning = coir_gradient_create(panel, (coir_vec2){220, 120}, SKY, (coir_color){120, 70, 200, 255}, 60);
    coir_sprite_create(burning, coir_image_load(game, "ship.png"));
    for (int i = 0; i < 2; i++) {
        coir_node card = i ? burning : cinders, mask = coir_sprite_create(card, noise);
        coir_node_set_size(mask, (coir_vec2){220, 120});
        coir_node_set_mask(card, mask, NULL);
    }
}

/* A node with clipping needs no mask to cut along its own edges. */
static void add_turned_clip(coir_node panel)
{
    coir_node window = coir_rect_create(panel, (coir_vec2){210, 96}, SLATE);
    coir_node_set_clipping(window, true);
    coir_node_set_rotation(window, -8);
    coir_node wheel = place(coir_node_create(window), 0, -130);
    for (int i = 0; i < 12; i++) {
        coir_vec2 spot = coir_vec2_rotate((coir_vec2){0, 140}, 30 * (float)i);
        place(add_disc(wheel, 32, (coir_color[]){CORAL, AMBER, MINT}[i % 3]), spot.x, spot.y);
    }
    coir_action spin = coir_action_create(wheel);
    coir_action_rotate_by(spin, 14, 360, COIR_EASE_LINEAR);
    coir_action_repeat(spin, COIR_FOREVER);
}

static void update(void *user, float dt)
{
    (void)user;
    float time = (float)coir_director_time(game), burnt = 0.45F - 0.45F * coir_cos(40 * time);
    coir_node_set_mask(burning, coir_node_mask(burning), &(coir_mask_desc){.kind = COIR_MASK_SHAPE, .threshold = burnt});
    coir_node_set_mask(cinders, coir_node_mask(cinders),
                       &(coir_mask_desc){.kind = COIR_MASK_SHAPE, .threshold = burnt * 0.88F});

    coir_vec2 way = {(float)(coir_key_down(game, COIR_KEY_RIGHT) - coir_key_down(game, COIR_KEY_LEFT)),
                     (float)(coir_key_down(game, COIR_KEY_UP) - coir_key_down(game, COIR_KEY_DOWN))};
    steered |= way.x != 0 || way.y != 0;
    move_lens(steered ? coir_vec2_add(coir_node_position(lens), coir_vec2_scale(way, 400 * dt))
                      : (coir_vec2){260 * coir_sin(15 * time), 20 * coir_sin(70 * time)});
}

static bool pointed(void *user, const coir_event *event)
{
    (void)user;
    steered = true;
    move_lens(coir_node_from_world(blueprint, event->pointer.position));
    return true;
}

static bool invert(void *user, const coir_event *event)
{
    (void)user;
    lens_desc.inverted ^= event->key.code == COIR_KEY_SPACE;
    return coir_node_set_mask(blueprint, lens, &lens_desc) && event->key.code == COIR_KEY_SPACE;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game = director;
    coir_node scene = coir_scene_create(director);
    add_lens(scene);
    add_filled_text(add_panel(scene, 170, "by alpha"));
    add_dissolve(add_panel(scene, 480, "by shape, with a threshold"));
    add_turned_clip(add_panel(scene, 790, "a turned clip"));

    coir_each_frame(coir_node_scope(scene), update, NULL);
    coir_node_on(scene, COIR_EVENT_POINTER_DOWN, pointed, NULL);
    coir_node_on(scene, COIR_EVENT_POINTER_MOVE, pointed, NULL);
    coir_node_on(scene, COIR_EVENT_KEY_DOWN, invert, NULL);
    add_key_button(add_help(director, scene, "Drag the lens, or use the arrows."), "Invert (Space)", COIR_KEY_SPACE, invert,
                   NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Masks", .background = NIGHT, .start = start};
}

/* Effects: a flash for one enemy, shader parameters for each node, an outline, bloom and blur. */
#include "example.h"

enum {
    SHIPS = 7
};

/* Each ship has a hue of its own, and they are still one draw call. */
static const char recolor[] =
    "vec4 shade(vec2 uv, vec4 color) {\n"
    "    vec4 pixel = coir_sample(uv) * color;\n"
    "    vec3 axis = vec3(0.57735);\n"
    "    float turn = radians(coir_parameters[0]);\n"
    "    vec3 grey = axis * dot(axis, pixel.rgb);\n"
    "    return vec4(mix(grey, pixel.rgb, cos(turn)) + cross(axis, pixel.rgb) * sin(turn), pixel.a);\n"
    "}\n";

static const char vignette[] = "vec4 shade(vec2 uv, vec4 color) {\n"
                               "    float away = length(coir_frame_uv(uv) - 0.5);\n"
                               "    return vec4(coir_sample(uv).rgb * (1.0 - 0.8 * smoothstep(0.3, 0.8, away)), 1.0);\n"
                               "}\n";

static coir_node city, ships[SHIPS];
static int chosen;
static bool blooming = true, blurred;

static void set_blur(void *user, float radius)
{
    (void)user;
    const coir_effect chain[] = {{COIR_EFFECT_BLOOM, .radius = 8, .strength = blooming ? 0.9F : 0, .threshold = 0.45F},
                                 {COIR_EFFECT_BLOOM, .radius = 44, .strength = blooming ? 1.5F : 0, .threshold = 0.5F},
                                 {COIR_EFFECT_BLUR, .radius = radius}};
    coir_node_set_effects(city, chain, 3);
}

static void choose(int ship)
{
    coir_node_set_effects(ships[chosen], NULL, 0);
    chosen = (ship + SHIPS) % SHIPS;
    coir_node_set_effects(ships[chosen], &(coir_effect){COIR_EFFECT_OUTLINE, .radius = 3, .color = AMBER}, 1);
}

static bool hit(void *user, const coir_event *event)
{
    choose((int)((coir_node *)user - ships));
    return coir_node_flash(event->node, WHITE, 0.35);
}

static void hit_any(void *user, float dt)
{
    (void)user, (void)dt;
    static int turn;
    turn = (turn + 5) % SHIPS;
    coir_node_flash(ships[turn], WHITE, 0.5);
}

static bool pressed(void *user, const coir_event *event)
{
    (void)user;
    coir_key key = event->key.code;
    if (key == COIR_KEY_LEFT || key == COIR_KEY_RIGHT) {
        choose(chosen + (key == COIR_KEY_RIGHT ? 1 : -1));
    } else if (key == COIR_KEY_SPACE) {
        coir_node_flash(ships[chosen], WHITE, 0.35);
    } else if (key == COIR_KEY_G) {
        blooming = !blooming;
        set_blur(NULL, blurred ? 14 : 0);
    } else if (key == COIR_KEY_B) {
        blurred = !blurred;
        coir_action_cancel_all(city);
        coir_action_tween(coir_action_create(city),
                          &(coir_tween_desc){set_blur, .seconds = 0.3, .from = blurred ? 0 : 14, .to = blurred ? 14 : 0});
    }
    return false;
}

static void add_towers(coir_node parent)
{
    coir_random random;
    coir_random_seed(&random, 7);
    for (int i = 0; i < 16; i++) {
        int floors = coir_random_int(&random, 4, 10);
        coir_node tower = coir_rect_create(parent, (coir_vec2){54, 18 * (float)floors + 14}, (coir_color){16, 14, 36, 255});
        coir_node_set_anchor(place(tower, 30 + 60 * (float)i, 0), (coir_vec2){0.5F, 0});
        for (int window = 0; window < 3 * floors; window++) {
            int column = window % 3 - 1, row = window / 3;
            coir_color light =
                coir_random_int(&random, 0, 3) ? (coir_color){34, 32, 66, 255} : (coir_color[]){AMBER, SKY, CORAL}[i % 3];
            place(coir_rect_create(tower, (coir_vec2){8, 9}, light), 15 * (float)column, 18 * (float)row + 14);
        }
    }
}

static void add_city(coir_node scene)
{
    city = coir_layer_create(scene, COIR_CLOCK_PARENT);
    place(
        coir_gradient_create(city, (coir_vec2){960, 540}, (coir_color){14, 12, 40, 255}, (coir_color){92, 36, 104, 255}, 0),
        480, 270);
    coir_node sign = place(coir_shape_create(city), 480, 440);
    coir_shape_add_polygon(sign, (coir_vec2[]){{-190, -52}, {170, -52}, {190, 52}, {-170, 52}}, 4,
                           &(coir_shape_style){.stroke = {80, 230, 255, 255}, .width = 4});
    coir_node_set_color(add_text(sign, "EFFECTS", 64), (coir_color){255, 110, 200, 255});

    /* Searchlights, which the screen blend mode keeps from burning out where they cross. */
    for (int i = 0; i < 2; i++) {
        coir_node beam = place(coir_shape_create(city), 150 + 660 * (float)i, 0);
        coir_shape_add_polygon(beam, (coir_vec2[]){{-4, 0}, {4, 0}, {80, 760}, {-80, 760}}, 4,
                               &(coir_shape_style){.fill = {30, 34, 60, 255}});
        coir_node_set_blend(beam, COIR_BLEND_SCREEN);
        coir_action sweep = coir_action_create(beam);
        coir_action_rotate_to(sweep, 3 + i, i ? -35 : 35, COIR_EASE_IN_OUT_SINE);
        coir_action_rotate_to(sweep, 3 + i, i ? 10 : -10, COIR_EASE_IN_OUT_SINE);
        coir_action_repeat(sweep, COIR_FOREVER);
    }
    add_towers(city);
    set_blur(NULL, 0);
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_node scene = coir_scene_create(director);
    add_city(scene);

    coir_shader shader = coir_shader_create(director, recolor);
    for (int i = 0; i < SHIPS; i++) {
        ships[i] = place(coir_sprite_create(scene, coir_image_load(director, "ship.png")), 120 + 120 * (float)i,
                         300 - 12 * (float)abs(i - 3));
        coir_node_set_scale(ships[i], (coir_vec2){1.3F, 1.3F});
        coir_node_set_shader(ships[i], shader);
        coir_node_set_parameter(ships[i], 0, 360.0F * (float)i / SHIPS);
        coir_node_on(ships[i], COIR_EVENT_POINTER_DOWN, hit, &ships[i]);
    }
    choose(3);
    coir_every(coir_node_scope(scene), 1.95, hit_any, NULL);
    coir_node_set_effects(scene, &(coir_effect){.shader = coir_shader_create(director, vignette)}, 1);

    coir_node_on(scene, COIR_EVENT_KEY_DOWN, pressed, NULL);
    coir_node help = add_help(director, scene, "Click or tap a ship, or use the arrows and Space.");
    add_key_button(help, "Bloom (G)", COIR_KEY_G, pressed, NULL);
    add_key_button(help, "Blur (B)", COIR_KEY_B, pressed, NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Effects", .background = NIGHT, .start = start};
}

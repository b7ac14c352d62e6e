/* The CPU's share of flashes, shader parameters, masks and chains of effects, in frames where all of them change. */
#include "support/screen.h"
#include "support/support.h"

#include <stdio.h>

enum {
    SPRITES = 1000,
    WARM_UP = 10,
    FRAMES = 100,
};

typedef enum feature {
    PLAIN,
    PARAMETERS,
    FLASHES,
    CASCADE,
    MASKS,
    TURNED_CLIPS,
    ONE_MASK,
    CHAIN,
} feature;

typedef struct work {
    const char *name;
    feature feature;
    int sprites;
    bool one_call; /* it must be a single draw call */
    int draw_calls;
} work;

static void set_up_sprite(feature which, coir_node sprite, coir_shader shader)
{
    if (which == PARAMETERS) {
        bench_require(coir_node_set_shader(sprite, shader), "setting a shader");
    } else if (which == MASKS) {
        bench_require(coir_node_set_mask(sprite, coir_sprite_create(sprite, coir_sprite_image(sprite)), NULL),
                      "setting a mask");
    } else if (which == TURNED_CLIPS) {
        coir_node_set_clipping(sprite, true);
        coir_node_set_rotation(sprite, 30);
    }
}

static void set_up_layer(feature which, coir_node layer, coir_shader shader)
{
    const coir_effect chain[] = {{COIR_EFFECT_OUTLINE, .radius = 2, .color = {0, 0, 0, 255}},
                                 {COIR_EFFECT_BLOOM, .radius = 24, .strength = 1, .threshold = 0.5F},
                                 {COIR_EFFECT_BLUR, .radius = 8},
                                 {.shader = shader}};
    if (which == CASCADE) {
        coir_node_set_cascade_color(layer, true);
        coir_node_set_color(layer, (coir_color){120, 140, 255, 255});
    } else if (which == ONE_MASK) {
        coir_node mask = coir_rect_create(layer, (coir_vec2){1600, 800}, (coir_color){255, 255, 255, 255});
        bench_require(coir_node_set_mask(layer, mask, NULL), "setting a mask");
    } else if (which == CHAIN) {
        bench_require(coir_node_set_effects(layer, chain, 4), "setting effects");
    }
}

/* The microseconds of a frame. */
static double measure(work *job, feature which)
{
    static coir_node sprites[SPRITES];
    coir_director *director = bench_director_open();
    coir_image image = bench_image(director);
    coir_shader shader = coir_shader_create(
        director, "vec4 shade(vec2 uv, vec4 color) { return coir_sample(uv) * color * (1.0 - coir_parameters[0]); }");
    coir_node layer = coir_layer_create(coir_director_scene(director), COIR_CLOCK_PARENT);
    for (int i = 0; i < job->sprites; i++) {
        sprites[i] = coir_sprite_create(layer, image);
        set_up_sprite(which, sprites[i], shader);
    }
    set_up_layer(which, layer, shader);

    double start = 0;
    for (int frame = 0; frame < WARM_UP + FRAMES; frame++) {
        start = frame == WARM_UP ? bench_now() : start;
        for (int i = 0; i < job->sprites; i++) {
            int level = 1 + (i + frame) % 255;
            coir_node_set_position(sprites[i], bench_place(i, frame));
            if (which == PARAMETERS) {
                coir_node_set_parameter(sprites[i], 0, (float)level / 255);
            } else if (which == FLASHES) {
                coir_node_set_flash_color(sprites[i], (coir_color){255, 255, 255, (uint8_t)level});
            }
        }
        bench_frame(director);
    }
    double cost = (bench_now() - start) / FRAMES / 1000;

    coir_stats stats = coir_director_stats(director);
    bench_require(stats.quads >= job->sprites, "drawing every sprite");
    job->draw_calls = which == PLAIN ? job->draw_calls : stats.draw_calls;
    bench_director_close(director);
    return cost;
}

static double with_feature(void *user)
{
    return measure(user, ((work *)user)->feature);
}

static double without(void *user)
{
    return measure(user, PLAIN);
}

int main(void)
{
    static work jobs[] = {
        {"1,000 sprites with their own parameters", PARAMETERS, SPRITES, .one_call = true},
        {"1,000 sprites with their own flashes", FLASHES, SPRITES, .one_call = true},
        {"1,000 sprites under a colour that cascades", CASCADE, SPRITES, .one_call = true},
        {"1,000 sprites under one mask", ONE_MASK, SPRITES, .one_call = false},
        {"1,000 sprites with outline, bloom, blur, shader", CHAIN, SPRITES, .one_call = false},
        {"100 sprites with a mask each", MASKS, 100, .one_call = false},
        {"100 sprites with a turned clip each", TURNED_CLIPS, 100, .one_call = false},
    };
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        bench_costs costs = bench_compare(with_feature, without, &jobs[i]);
        bench_require(!jobs[i].one_call || jobs[i].draw_calls == 1, "drawing them in one call");
        char remark[32];
        (void)snprintf(remark, sizeof remark, "draw calls: %d", jobs[i].draw_calls);
        bench_print(&(bench_row){jobs[i].name, "plain sprites", "us", costs, .remark = remark});
    }
    return bench_status();
}

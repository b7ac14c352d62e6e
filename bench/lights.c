/* What a frame of 100 moving lights with shadows costs, on a map of 200 x 200 tiles. */
#include "support/screen.h"
#include "support/support.h"

#include <stdio.h>

enum {
    CELLS = 200,
    TILE = 16,
    LIGHTS = 100,
    RADIUS = 160,
    FRAMES = 120,
};

/* Rooms of 12 x 12 with doors, and a pillar on one cell in sixteen. */
static bool is_wall(int x, int y)
{
    uint32_t bits = (uint32_t)(y * CELLS + x) * 2654435761U;
    bool pillar = ((bits ^ bits >> 15) * 2246822519U >> 16) % 16 == 0;
    return (x % 12 == 0 && y % 12 / 4 != 1) || (y % 12 == 0 && x % 12 / 4 != 1) || pillar;
}

static coir_map load_map(coir_director *director)
{
    static char text[2 * CELLS * CELLS + 1024];
    size_t size = (size_t)snprintf(text, sizeof text,
                                   "<map orientation='orthogonal' width='%d' height='%d' tilewidth='%d' tileheight='%d'>"
                                   "<tileset firstgid='1' source='dungeon.tsx'/><layer name='walls'><data encoding='csv'>",
                                   CELLS, CELLS, TILE, TILE);
    for (int i = 0; i < CELLS * CELLS; i++) {
        text[size++] = is_wall(i % CELLS, i / CELLS) ? '5' : '1';
        text[size++] = i + 1 < CELLS * CELLS ? ',' : '\n';
    }
    size += (size_t)snprintf(text + size, sizeof text - size, "</data></layer></map>");
    coir_director_add_search_path(director, EXAMPLE_ASSETS, 1);
    coir_director_add_file(director, "level", &(coir_file){.bytes = (const uint8_t *)text, .size = size});
    return coir_map_load(director, "level");
}

/* Every light is in view in every frame, and the camera pans. Returns milliseconds. */
static double run(float softness)
{
    coir_director *director = bench_director_open();
    coir_node world = coir_layer_create(coir_director_scene(director), COIR_CLOCK_PARENT);
    coir_node level = coir_tilemap_create(world, load_map(director));
    bench_require(coir_occluder_create_tiles(coir_node_find(level, "walls")).id, "making the occluder");
    bench_require(coir_lighting_create(world, (coir_color){30, 30, 50, 255}).id, "making the lighting");
    coir_node lights[LIGHTS];
    for (int i = 0; i < LIGHTS; i++) {
        lights[i] = coir_light_create(world, RADIUS, (coir_color){90, 70, 50, 255});
        bench_require(coir_light_set_shadow_softness(lights[i], softness), "making a light");
    }

    double start = 0;
    for (int frame = -10; frame < FRAMES; frame++) {
        start = frame == 0 ? bench_now() : start;
        coir_vec2 middle = {1200 + 3.3F * (float)frame, 1400 + 1.7F * (float)frame};
        coir_camera_set_position(world, middle);
        for (int i = 0; i < LIGHTS; i++) {
            int column = i % 10, row = i / 10;
            coir_vec2 home = {middle.x + 115 * ((float)column - 4.5F), middle.y + 62 * ((float)row - 4.5F)};
            coir_node_set_position(lights[i],
                                   coir_vec2_add(home, coir_vec2_rotate((coir_vec2){40, 0}, (float)(37 * i + 2 * frame))));
        }
        bench_frame(director);
    }
    double cost = (bench_now() - start) / FRAMES / 1e6;
    bench_require(coir_director_stats(director).triangles > 30 * LIGHTS, "casting shadows");
    bench_director_close(director);
    return cost;
}

static double run_soft(void *user)
{
    (void)user;
    return run(10);
}

static double run_hard(void *user)
{
    (void)user;
    return run(0);
}

int main(void)
{
    const double quarter_frame = 1000.0 / 60 / 4;
    bench_costs costs = bench_compare(run_soft, run_hard, NULL);
    bench_print(&(bench_row){"100 moving lights with soft shadows, 200 x 200 map: a frame", .unit = "ms",
                             .costs = {costs.ours, 0}, .limit = quarter_frame});
    bench_print(&(bench_row){"the same with hard shadows", .unit = "ms", .costs = {costs.peer, 0}, .limit = quarter_frame});
    return bench_status();
}

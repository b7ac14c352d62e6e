/* The calls that a game makes in a loop, among n things and among ten times as many. The cost of one call, or of one
 * frame in which little changes, must not grow with n. The limit leaves room for cache misses and for a logarithm. */
#include "support/support.h"

#include <coir/coir.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    SMALL = 400,
    LARGE = 10 * SMALL,
    RUNS = 7,
    FRAMES = 50,
};

#define LIMIT 3.0

typedef struct world {
    coir_director *director;
    coir_node scene, parent; /* `parent` is the scene, a list's content or a map's layer */
    coir_node view, hero, nodes[LARGE];
    coir_task tasks[LARGE];
    coir_listener listeners[LARGE];
    coir_sound sound;
    int count;
    uint8_t wav[1044];
} world;

typedef void step_fn(world *game, int i);

/* `open` runs once and `fill` n times. Then `call` is timed, n times or else `calls` times. */
typedef struct workload {
    const char *work;
    void (*open)(world *game);
    step_fn *fill, *call;
    int calls;
    double limit; /* 0 means LIMIT */
} workload;

static const char *name_of(const char *prefix, int i)
{
    static char name[32];
    (void)snprintf(name, sizeof name, "%s%d", prefix, i);
    return name;
}

/* Each of 0 to n - 1 once, out of order. */
static int shuffled(const world *game, int i)
{
    return i * 1237 % game->count;
}

static void advance(const world *game)
{
    bench_require(coir_director_advance(game->director, 1.0 / 60), "a frame");
}

/* ---- Nodes ---- */

static void add_node(world *game, int i)
{
    game->nodes[i] = coir_rect_create(game->parent, (coir_vec2){8, 8}, (coir_color){255, 255, 255, 255});
    bench_require(game->nodes[i].id, "creating a node");
}

static void add_named(world *game, int i)
{
    add_node(game, i);
    coir_node_set_name(game->nodes[i], name_of("node", i));
}

static void destroy_node(world *game, int i)
{
    bench_require(coir_node_destroy(game->nodes[shuffled(game, i)]), "destroying a node");
}

static void move_node(world *game, int i)
{
    coir_node_set_position(game->nodes[i], (coir_vec2){(float)i, 1});
    bench_require(coir_node_world_bounds(game->nodes[i]).width > 0, "measuring a node");
}

static void reparent(world *game, int i)
{
    bench_require(coir_node_set_parent(game->nodes[shuffled(game, i)], game->hero), "moving a node");
}

static void set_z(world *game, int i)
{
    bench_require(coir_node_set_z(game->nodes[i], shuffled(game, i) + 1), "setting z");
}

static void set_z_and_read(world *game, int i)
{
    set_z(game, i);
    bench_require(coir_node_first_child(game->parent).id, "reading the tree");
}

static void find_node(world *game, int i)
{
    bench_require(coir_node_find(game->scene, name_of("node", shuffled(game, i))).id, "finding a node");
}

static void add_camera(world *game, int i)
{
    game->nodes[i] = coir_layer_create(game->scene, COIR_CLOCK_OWN);
    bench_require(coir_camera_set_zoom(game->nodes[i], 2), "creating a layer");
}

static void add_emitter(world *game, int i)
{
    game->nodes[i] = coir_emitter_create(game->scene, &(coir_emitter_desc){.burst = 4, .max_particles = 4});
    bench_require(game->nodes[i].id, "creating an emitter");
}

/* ---- Actions and timers ---- */

static void start_action(coir_node node)
{
    bench_require(coir_action_move_by(coir_action_create(node), 100, (coir_vec2){1, 1}, (coir_ease)0), "an action");
}

static void add_moving(world *game, int i)
{
    add_node(game, i);
    start_action(game->nodes[i]);
}

static void add_hero_action(world *game, int i)
{
    (void)i;
    start_action(game->hero);
}

static void cancel_actions(world *game, int i)
{
    bench_require(coir_action_cancel_all(game->nodes[shuffled(game, i)]), "cancelling actions");
}

static void tick(void *user, float dt)
{
    (void)user, (void)dt;
}

static void add_timer(world *game, int i)
{
    game->tasks[i] = coir_after(coir_node_scope(game->scene), 100 + shuffled(game, i), tick, NULL);
    bench_require(game->tasks[i].id, "starting a timer");
}

static void add_update(world *game, int i)
{
    game->tasks[i] = coir_update_start(coir_node_scope(game->scene), &(coir_update_desc){.fn = tick, .priority = -i});
    bench_require(game->tasks[i].id, "starting an update");
}

static void cancel_task(world *game, int i)
{
    bench_require(coir_task_cancel(game->tasks[shuffled(game, i)]), "cancelling a task");
}

static void move_hero(world *game, int i)
{
    coir_node_set_position(game->hero, (coir_vec2){(float)i, 0});
    advance(game);
}

/* ---- Events ---- */

static bool hear(void *user, const coir_event *event)
{
    (void)user, (void)event;
    return false;
}

static void listen_for(world *game, int i, const char *name)
{
    coir_listener_desc desc = {COIR_EVENT_CUSTOM, hear, .priority = -i, .name = name};
    game->listeners[i] = coir_node_listen(game->scene, &desc);
    bench_require(game->listeners[i].id, "listening");
}

static void listen_alike(world *game, int i)
{
    listen_for(game, i, i == 0 ? "score" : "night");
}

static void listen_apart(world *game, int i)
{
    listen_for(game, i, i == 0 ? "score" : name_of("event", i));
}

static void cancel_listener(world *game, int i)
{
    bench_require(coir_listener_cancel(game->listeners[shuffled(game, i)]), "cancelling a listener");
}

static void emit(world *game, int i)
{
    (void)i;
    bench_require(coir_director_emit(game->director, "score", NULL), "emitting");
}

/* ---- Labels and controls ---- */

static void open_list(world *game)
{
    game->view = coir_scroll_create(game->scene, &(coir_scroll_desc){.size = {400, 500}});
    game->parent = coir_scroll_content(game->view);
}

static void open_hovered_list(world *game)
{
    open_list(game);
    coir_director_send(game->director, &(coir_event){.type = COIR_EVENT_POINTER_HOVER, .pointer.position = {9, 9}});
}

static void open_hidden_list(world *game)
{
    open_hovered_list(game);
    coir_node_set_visible(game->view, false);
}

static void add_label(world *game, int i)
{
    game->nodes[i] = coir_label_create(game->parent, "a line", NULL);
    bench_require(game->nodes[i].id, "creating a label");
}

static void set_text(world *game, int i)
{
    bench_require(coir_label_set_text(game->nodes[i], name_of("", 10000 + i)), "setting a label's text");
}

static void log_line(world *game, int i)
{
    add_label(game, i);
    coir_scroll_set_offset(game->view, (coir_vec2){0, 1e9F});
    bench_require(coir_scroll_offset(game->view).y > 0 || i < 50, "scrolling");
}

static void add_button(world *game, int i)
{
    game->nodes[i] = coir_button_create(game->parent, &(coir_button_desc){.text = "Item"});
    bench_require(coir_node_on(game->nodes[i], COIR_EVENT_POINTER_DOWN, hear, NULL).id, "creating a button");
}

static void disable(world *game, int i)
{
    bench_require(coir_ui_set_enabled(game->nodes[i], false), "disabling a button");
}

static void add_bar(world *game, int i)
{
    game->nodes[i] = coir_progress_create(game->parent, NULL);
    bench_require(game->nodes[i].id, "creating a bar");
}

static void set_bar(world *game, int i)
{
    bench_require(coir_progress_set_value(game->nodes[i], 0.5F), "setting a bar");
    advance(game);
}

static void scroll(world *game, int i)
{
    bench_require(coir_scroll_set_offset(game->view, (coir_vec2){0, (float)i}), "scrolling");
    advance(game);
}

/* ---- Maps, sounds and the store ---- */

static void open_map(world *game)
{
    static const char map[] =
        "<map width='16' height='16' tilewidth='1' tileheight='1' infinite='1'>"
        "<tileset firstgid='1' name='t' tilewidth='1' tileheight='1'><image source='t.png'/></tileset>"
        "<layer name='ground'><data encoding='csv'/></layer></map>";
    static const char png[] =
        "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\10\6\0\0\0\x1F\x15\xC4\x89\0\0\0\nIDATx\x9C\x63\0\1\0\0"
        "\5\0\1\r\n-\xB4\0\0\0\0IEND\xAE\x42\x60\x82";
    coir_director_add_file(game->director, "t.png", &(coir_file){.bytes = (const uint8_t *)png, .size = sizeof png - 1});
    coir_director_add_file(game->director, "m.tmx", &(coir_file){.bytes = (const uint8_t *)map, .size = sizeof map - 1});
    coir_map loaded = coir_map_load(game->director, "m.tmx");
    bench_require(loaded.id, "loading a map");
    game->parent = coir_node_find(coir_tilemap_create(game->scene, loaded), "ground");
}

static void set_column(world *game, int i)
{
    for (int y = 0; y < 34; y++) {
        bench_require(coir_tilemap_set_tile(game->parent, (coir_cell){i, y}, (coir_tile){.id = 1}), "setting a tile");
    }
}

static void clear_column(world *game, int i)
{
    for (int y = 0; y < 34; y++) {
        bench_require(coir_tilemap_set_tile(game->parent, (coir_cell){i, y}, (coir_tile){0}), "clearing a tile");
    }
}

static void load_sound(world *game, int i)
{
    game->sound = coir_sound_load(game->director, name_of("sound", i));
    bench_require(game->sound.id, "loading a sound");
}

static void add_sound(world *game, int i)
{
    /* Silence in 16 bits at 44.1 kHz, with the size of its data left open. */
    static const char header[] = "RIFF\0\0\0\0WAVEfmt \20\0\0\0\1\0\1\0\x44\xAC\0\0\0\0\0\0\0\0\20\0data\377\377\377";
    memcpy(game->wav, header, sizeof header);
    coir_director_add_file(game->director, name_of("sound", i), &(coir_file){.bytes = game->wav, .size = sizeof game->wav});
    load_sound(game, i);
}

static void play(world *game, int i)
{
    (void)i;
    bench_require(coir_sound_play(game->sound, NULL).id, "playing a sound");
}

static void add_image(world *game, int i)
{
    (void)i;
    bench_require(coir_image_create(game->director, 1, 1, &(coir_color){0}).id, "creating an image");
}

static void store_value(world *game, int i)
{
    bench_require(coir_store_set_int(coir_director_store(game->director), name_of("key", shuffled(game, i)), 1), "storing");
}

static void read_value(world *game, int i)
{
    bench_require(coir_store_int(coir_director_store(game->director), name_of("key", i), 0) == 1, "reading the store");
}

static void remove_value(world *game, int i)
{
    bench_require(coir_store_remove(coir_director_store(game->director), name_of("key", i)), "removing a key");
}

/* ---- Shapes ---- */

static void open_shape(world *game)
{
    game->parent = coir_shape_create(game->scene);
}

static void add_circle(world *game, int i)
{
    const coir_shape_style style = {.fill = {255, 255, 255, 255}};
    bench_require(coir_shape_add_circle(game->parent, (coir_circle){{(float)i, 0}, 4}, &style), "adding a circle");
}

/* Each call gives one point, and the last adds the polygon. */
static void add_star_point(world *game, int i)
{
    static coir_vec2 points[LARGE];
    float angle = 360 * (float)i / (float)game->count, radius = i % 2 ? 100 : 250;
    points[i] = (coir_vec2){radius * coir_cos(angle), radius * coir_sin(angle)};
    if (i == game->count - 1) {
        const coir_shape_style style = {.fill = {255, 255, 255, 255}};
        bench_require(coir_shape_add_polygon(game->parent, points, game->count, &style), "adding a polygon");
    }
}

/* ---- The table ---- */

static const workload workloads[] = {
    {"create a node", .call = add_node},
    {"destroy a node", .fill = add_node, .call = destroy_node},
    {"move a node and read its bounds", .fill = add_node, .call = move_node},
    {"give a node another parent", .fill = add_node, .call = reparent},
    {"set z", .fill = add_node, .call = set_z},
    {"set z and read the first child", .fill = add_node, .call = set_z_and_read, .calls = SMALL},
    {"find a node by name", .fill = add_named, .call = find_node, .calls = SMALL},
    {"create a layer with a clock and a camera", .call = add_camera},
    /* It scans the cameras and the clocks, of which a process has at most 4,096. */
    {"destroy that layer", .fill = add_camera, .call = destroy_node, .limit = 8},
    {"create an emitter", .call = add_emitter},
    {"destroy an emitter", .fill = add_emitter, .call = destroy_node},
    {"start an action on a new node", .call = add_moving},
    {"start an action on the same node", .call = add_hero_action},
    {"cancel a node's actions", .fill = add_moving, .call = cancel_actions},
    {"start a timer", .call = add_timer},
    {"cancel a timer", .fill = add_timer, .call = cancel_task},
    {"start an update, ahead of the others", .call = add_update},
    {"cancel an update", .fill = add_update, .call = cancel_task},
    {"a frame, with timers waiting", .fill = add_timer, .call = move_hero, .calls = FRAMES},
    {"listen, ahead of the others", .call = listen_alike},
    {"listen for a new name", .call = listen_apart},
    {"cancel a listener", .fill = listen_apart, .call = cancel_listener},
    {"emit, beside listeners for one other name", .fill = listen_alike, .call = emit},
    {"emit, beside listeners for many names", .fill = listen_apart, .call = emit},
    {"create a label", .call = add_label},
    {"set a label's text", .fill = add_label, .call = set_text},
    {"add a line to a log and scroll to it", open_list, .call = log_line},
    {"add a button to a list", open_list, .call = add_button},
    {"disable a button in a list", open_list, add_button, .call = disable},
    /* A button is several nodes and blocks of memory, so the larger list no longer fits in the cache. */
    {"destroy a button in a list", open_list, add_button, .call = destroy_node, .limit = 6},
    {"a frame, beside a hidden list and a mouse", open_hidden_list, add_button, move_hero, .calls = FRAMES},
    {"a frame, beside a list and a mouse", open_hovered_list, add_button, move_hero, .calls = FRAMES},
    {"a frame that changes one bar of a list", open_list, add_bar, set_bar, .calls = FRAMES},
    {"a frame that scrolls a list", open_list, add_bar, scroll, .calls = FRAMES},
    {"set a column of tiles", open_map, .call = set_column},
    {"clear a column of tiles", open_map, set_column, .call = clear_column},
    {"add a file and load it", .call = add_sound},
    {"load a cached file", .fill = add_sound, .call = load_sound},
    {"play a sound", .fill = add_sound, .call = play},
    {"create an image", .call = add_image},
    {"store a new key", .call = store_value},
    {"read a key", .fill = store_value, .call = read_value},
    {"remove a key", .fill = store_value, .call = remove_value},
    {"add a circle to a shape", open_shape, .call = add_circle},
    {"fill a star, for each point", open_shape, .call = add_star_point},
};

/* The nanoseconds of one call. */
static double run(const workload *job, int count)
{
    static world game;
    game.count = count;
    game.director = coir_director_create(&(coir_director_desc){0});
    game.parent = game.scene = coir_scene_create(game.director);
    game.hero = coir_node_create(game.scene);
    coir_director_push(game.director, game.scene, NULL);
    if (job->open) {
        job->open(&game);
    }
    for (int i = 0; job->fill && i < count; i++) {
        job->fill(&game, i);
    }

    /* The second frame finishes with the edits that the first made. */
    advance(&game);
    advance(&game);

    int calls = job->calls ? job->calls : count;
    double start = bench_now();
    for (int i = 0; i < calls; i++) {
        job->call(&game, i);
    }
    double cost = (bench_now() - start) / calls;
    coir_director_destroy(game.director);
    return cost;
}

int main(void)
{
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++) {
        bench_costs best = {INFINITY, INFINITY};
        for (int repeat = 0; repeat < RUNS; repeat++) {
            best.ours = fmin(best.ours, run(&workloads[i], LARGE));
            best.peer = fmin(best.peer, run(&workloads[i], SMALL));
        }
        double limit = workloads[i].limit > 0 ? workloads[i].limit : LIMIT;
        bench_print(&(bench_row){workloads[i].work, "a tenth as many", NULL, best, .limit = limit});
    }
    return bench_status();
}

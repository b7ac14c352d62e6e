#include "rig.h"

course track;

static void move_hero(void *user, float dt)
{
    (void)user;
    if (track.before_move) {
        track.before_move();
    }
    if (coir_body_exists(track.hero)) {
        coir_vec2 velocity = track.steered ? track.velocity : (coir_vec2){track.run, track.velocity.y - 980 * dt};
        track.velocity = coir_character_move(track.hero, velocity);
    }
    track.steps++;
}

void begin_course(void **state, float distance_from_origin, coir_collider_kind kind)
{
    if (coir_node_alive(track.layer)) {
        coir_node_destroy(track.layer);
    }
    track = (course){.game = *state, .origin = {distance_from_origin, -distance_from_origin / 3}, .kind = kind};
    track.slack = 1e-3 + distance_from_origin * 4e-7;
    track.layer = coir_physics_create(track.game->scene, &(coir_physics_desc){.gravity = {0, -980}});
    assert_true(coir_physics_each_step(track.layer, move_hero, NULL).id);
}

void begin_variant(void **state, int variant)
{
    begin_course(state, variant & 2 ? 100000.3F : 0, variant & 4 ? COIR_COLLIDER_CAPSULE : COIR_COLLIDER_BOX);
}

void set_place(coir_node node, float x, float y)
{
    assert_true(coir_node_set_position(node, (coir_vec2){track.origin.x + x, track.origin.y + y}));
}

void add_hero_with(float x, float y, coir_character_desc desc)
{
    coir_collider shape = {.kind = track.kind, .size = {12, 24}, .radius = 12};
    desc.shape = track.kind == COIR_COLLIDER_BOX ? NULL : &shape;
    track.hero = add_box(track.layer, 0, 0, 12, 24);
    set_place(track.hero, x, y + 12);
    assert_true(coir_character_add(track.hero, &desc));
}

void add_hero(float x, float y)
{
    add_hero_with(x, y, (coir_character_desc){0});
}

typedef struct reading {
    coir_node node;
    coir_vec2 position;
    float rotation;
} reading;

static void read_position(void *user, float dt)
{
    (void)dt;
    reading *read = user;
    read->position = coir_node_position(read->node);
    read->rotation = coir_node_rotation(read->node);
}

/* Between frames a node is where it is drawn, which is up to a step behind. So this reads it in a frame of no length. */
static reading read_node(coir_node node)
{
    reading read = {node, {NAN, NAN}, NAN};
    coir_task task = coir_each_frame(coir_node_scope(track.layer), read_position, &read);
    coir_director_advance(track.game->director, 0);
    coir_task_cancel(task);
    return read;
}

coir_vec2 place_of(coir_node node)
{
    return coir_vec2_subtract(read_node(node).position, track.origin);
}

float rotation_of(coir_node node)
{
    return read_node(node).rotation;
}

coir_vec2 feet(void)
{
    return coir_vec2_subtract(place_of(track.hero), (coir_vec2){0, 12});
}

coir_node add_block_with(float x, float y, float other_x, float other_y, coir_body_desc desc)
{
    coir_node block = add_box(track.layer, 0, 0, fabsf(other_x - x), fabsf(other_y - y));
    set_place(block, (x + other_x) / 2, (y + other_y) / 2);
    assert_true(coir_body_add(block, &desc));
    return block;
}

coir_node add_block(float x, float y, float other_x, float other_y)
{
    return add_block_with(x, y, other_x, other_y, (coir_body_desc){0});
}

coir_node add_path(coir_collider_kind kind, bool one_way, int way, const float *points, int count)
{
    coir_vec2 corners[128];
    assert_true(count <= (int)COUNT(corners));
    for (int i = 0; i < count; i++, points += 2) {
        corners[i] = (coir_vec2){(float)way * points[0], points[1]};
    }
    coir_node node = coir_node_create(track.layer);
    set_place(node, 0, 0);
    coir_collider shape = {.kind = kind, .points = corners, .count = count};
    assert_true(coir_body_add(node, &(coir_body_desc){.shapes = &shape, .one_way = one_way}));
    return node;
}

void run_steps(int count)
{
    run_frames(track.game->director, count);
}

void check_walk(float speed, int count, const char *file, int line)
{
    track.run = speed;
    for (int i = 0; i < count; i++) {
        coir_vec2 before = feet();
        run_steps(1);
        if (!(fabs(feet().x - before.x - speed / 60.0) <= 0.02 + 4 * track.slack) || !coir_character_on_floor(track.hero) ||
            coir_character_on_wall(track.hero) || track.velocity.x != speed || track.velocity.y != 0) {
            print_error("from (%g, %g) to (%g, %g), on a floor: %d, shape %d, origin %g\n", before.x, before.y, feet().x,
                        feet().y, coir_character_on_floor(track.hero), track.kind, track.origin.x);
            _fail(file, line);
        }
    }
}

void check_still(int count, const char *file, int line)
{
    coir_vec2 place = feet();
    for (int i = 0; i < count; i++) {
        run_steps(1);
        check_near(feet().x, place.x, 0, file, line);
        check_near(feet().y, place.y, 0, file, line);
    }
}

/* 2,000 bodies in a physics layer, beside the same scenes in bare Box2D; and what bodies that sleep cost a frame. */
#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic" /* these headers are C, with compound literals */
#endif
extern "C" {
#include "support/screen.h"
#include "support/support.h"
}
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

#include <coir_box2d.h>

using namespace coir_box2d;

namespace
{

const int BODIES = 2000, STEPS = 120;

struct body_start {
    coir_vec2 position, velocity;
    float spin;
};

/* Boxes and balls between two walls, over a floor. */
struct scene {
    const char *name;
    float side, width, gravity;
    body_start (*start_of)(int i);
    float least_top, most_top; /* where the highest body must end */
};

/* Rows that do not line up, so that they fall into a heap. */
body_start in_wide_heap(int i)
{
    int row = i / 250;
    return {{(float)(40 + i % 250 * 24 + row * 14 % 22), (float)(30 + row * 28)}, {0, 0}, 0};
}

body_start in_deep_heap(int i)
{
    int row = i / 100;
    return {{(float)(32 + i % 100 * 12 + row * 7 % 11), (float)(20 + row * 14)}, {0, 0}, 0};
}

/* All of them move and turn, and few meet. The solver has least to do here, so Coir's share is largest. */
body_start adrift(int i)
{
    int row = i / 50;
    return {{(float)(200 + i % 50 * 120), (float)(200 + row * 120)},
            {(float)(i * 37 % 121 - 60), (float)(i * 53 % 119 - 59)},
            (float)(30 + i * 29 % 150)};
}

scene scenes[] = {
    {"a step of 2,000 bodies in a wide heap", 20, 6100, -980, in_wide_heap, 100, 200},
    {"a step of 2,000 bodies in a deep heap", 10, 1280, -980, in_deep_heap, 120, 250},
    {"a step of 2,000 bodies that drift and spin", 10, 6300, 0, adrift, 4950, 5050},
};

struct wall {
    coir_vec2 position, size;
};

wall wall_of(const scene *given, int i)
{
    const wall walls[] = {
        {{given->width / 2, 0}, {given->width, 20}}, {{10, 360}, {20, 720}}, {{given->width - 10, 360}, {20, 720}}};
    return walls[i];
}

/* In view, and apart. */
coir_vec2 grid_place(int i)
{
    int row = i / 100;
    return {(float)(20 + i % 100 * 12), (float)(20 + row * 12)};
}

coir_node add_body(coir_node layer, coir_body_kind kind, coir_vec2 position, coir_vec2 size, bool round)
{
    coir_node node = coir_rect_create(layer, size, {255, 255, 255, 255});
    coir_node_set_position(node, position);
    coir_collider circle = {};
    circle.kind = COIR_COLLIDER_CIRCLE;
    circle.radius = size.x / 2;
    coir_body_desc desc = {};
    desc.kind = kind;
    desc.shapes = round ? &circle : nullptr;
    bench_require(coir_body_add(node, &desc), "adding a body");
    return node;
}

coir_node add_layer(coir_node parent, float gravity)
{
    coir_physics_desc desc = {};
    desc.gravity.y = gravity;
    return coir_physics_create(parent, &desc);
}

/* A whole frame with nothing drawn, since bare Box2D draws nothing: the step, the events, and moving the nodes. */
double run_coir(void *user)
{
    const auto *given = static_cast<const scene *>(user);
    coir_director_desc desc = {};
    coir_director *director = coir_director_create(&desc);
    coir_node root = coir_scene_create(director), layer = add_layer(root, given->gravity);
    coir_director_push(director, root, nullptr);
    for (int i = 0; i < 3; i++) {
        wall each = wall_of(given, i);
        add_body(layer, COIR_BODY_STATIC, each.position, each.size, false);
    }
    for (int i = 0; i < BODIES; i++) {
        body_start each = given->start_of(i);
        coir_node node = add_body(layer, COIR_BODY_DYNAMIC, each.position, {given->side, given->side}, i % 2);
        coir_body_set_velocity(node, each.velocity);
        coir_body_set_angular_velocity(node, each.spin);
    }
    coir_director_advance(director, 1.0 / 60);

    double start = bench_now();
    for (int step = 0; step < STEPS; step++) {
        coir_director_advance(director, 1.0 / 60);
    }
    double cost = (bench_now() - start) / STEPS;

    float top = coir_node_position(coir_node_first_child(layer)).y;
    for (coir_node node = coir_node_first_child(layer); node.id; node = coir_node_next_sibling(node)) {
        top = coir_body_kind_of(node) == COIR_BODY_DYNAMIC ? fmaxf(top, coir_node_position(node).y) : top;
    }
    bench_require(top > given->least_top && top < given->most_top, "playing the scene");
    coir_director_destroy(director);
    return cost / 1000;
}

b2Body *add_body(b2World *world, b2BodyType type, coir_vec2 position, coir_vec2 size, bool round)
{
    b2BodyDef body;
    body.type = type;
    body.position.Set(position.x, position.y);
    b2CircleShape circle;
    circle.m_radius = size.x / 2;
    b2PolygonShape box;
    box.SetAsBox(size.x / 2, size.y / 2);
    b2FixtureDef fixture;
    fixture.shape = round ? static_cast<b2Shape *>(&circle) : &box;
    fixture.density = 1.0F / 1024;
    fixture.friction = 0.5F;
    return world->CreateBody(&body)->CreateFixture(&fixture)->GetBody();
}

double run_box2d(void *user)
{
    const auto *given = static_cast<const scene *>(user);
    b2World world(b2Vec2(0, given->gravity));
    for (int i = 0; i < 3; i++) {
        wall each = wall_of(given, i);
        add_body(&world, b2_staticBody, each.position, each.size, false);
    }
    for (int i = 0; i < BODIES; i++) {
        body_start each = given->start_of(i);
        b2Body *body = add_body(&world, b2_dynamicBody, each.position, {given->side, given->side}, i % 2);
        body->SetLinearVelocity({each.velocity.x, each.velocity.y});
        body->SetAngularVelocity(each.spin * -b2_pi / 180);
    }
    world.Step(1.0F / 60, 8, 3);

    double start = bench_now();
    for (int step = 0; step < STEPS; step++) {
        world.Step(1.0F / 60, 8, 3);
    }
    double cost = (bench_now() - start) / STEPS;

    float top = 0;
    for (const b2Body *body = world.GetBodyList(); body; body = body->GetNext()) {
        top = body->GetType() == b2_dynamicBody ? fmaxf(top, body->GetPosition().y) : top;
    }
    bench_require(top > given->least_top && top < given->most_top, "playing the scene in Box2D");
    return cost / 1000;
}

/* A drawn frame in which one sprite moves, among 2,000 nodes that stand still. It is timed in frames between two steps, so
 * that the solver has no part in it. */
double run_still_nodes(bool with_bodies)
{
    coir_director *director = bench_director_open();
    coir_node layer = add_layer(coir_director_scene(director), 0);
    for (int i = 0; i < BODIES; i++) {
        add_body(layer, COIR_BODY_DYNAMIC, grid_place(i), {10, 10}, false);
    }
    for (coir_node node = coir_node_first_child(layer); node.id && !with_bodies; node = coir_node_next_sibling(node)) {
        coir_body_remove(node);
    }
    coir_node sprite = coir_sprite_create(layer, bench_image(director));
    for (int frame = 0; frame < 60; frame++) {
        bench_frame(director);
    }
    bench_require(!with_bodies || coir_body_sleeping(coir_node_first_child(layer)), "falling asleep");

    const int frames = 1000;
    double start = bench_now();
    for (int frame = 0; frame < frames; frame++) {
        coir_node_set_position(sprite, bench_place(0, frame));
        coir_director_advance(director, 1e-5);
    }
    double cost = (bench_now() - start) / frames;
    bench_director_close(director);
    return cost / 1000;
}

} // namespace

int main()
{
    for (scene &each : scenes) {
        bench_row row = {each.name, "bare Box2D", "us", bench_compare(run_coir, run_box2d, &each), 1.15, nullptr};
        bench_print(&row);
    }

    bench_costs costs =
        bench_compare([](void *) { return run_still_nodes(true); }, [](void *) { return run_still_nodes(false); }, nullptr);
    bench_row sleeping = {"drawing 2,000 sleeping bodies", "the nodes with no bodies", "us", costs, 1.2, nullptr};
    bench_print(&sleeping);
    return bench_status();
}

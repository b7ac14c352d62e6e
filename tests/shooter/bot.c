/* A player. It tries each way that the arrows can go against where the threats are heading. */
#include "rig.h"

#include <math.h>
#include <string.h>

enum {
    MAX_THREATS = 512,
    FRAMES_BETWEEN_MOVES = 6,
};

typedef struct threat {
    coir_node node;
    coir_vec2 position, step; /* in one frame */
    float radius;
} threat;

typedef struct sky {
    threat threats[MAX_THREATS];
    int count;
} sky;

static void note_threats(sky *seen, coir_node parent)
{
    for (coir_node node = coir_node_first_child(parent); node.id; node = coir_node_next_sibling(node)) {
        const char *name = coir_node_name(node);
        float radius = name[0] == '\0' ? 12 : strcmp(name, "bomber") == 0 ? 56 : 32;
        if (seen->count < MAX_THREATS) {
            seen->threats[seen->count++] = (threat){.node = node, .position = coir_node_position(node), .radius = radius};
        }
    }
}

/* Takes a frame, to see how things move. */
static void watch(coir_director *director, sky *seen)
{
    seen->count = 0;
    note_threats(seen, find(director, "bullets"));
    note_threats(seen, find(director, "air"));
    run_frames(director, 1);
    for (threat *it = seen->threats; it < seen->threats + seen->count; it++) {
        if (coir_node_alive(it->node)) {
            it->step = coir_vec2_subtract(coir_node_position(it->node), it->position);
        }
    }
}

/* Of going `way` until the next move but one, and then waiting there. */
static float risk(const sky *seen, coir_vec2 from, coir_vec2 way)
{
    float total = 0;
    for (int frame = 2; frame < 32; frame += 2) {
        coir_vec2 plane = coir_vec2_add(from, coir_vec2_scale(way, 5.5F * fminf((float)frame, 2 * FRAMES_BETWEEN_MOVES)));
        plane = (coir_vec2){coir_clamp(plane.x, 20, 520), coir_clamp(plane.y, 30, 650)};
        for (const threat *it = seen->threats; it < seen->threats + seen->count; it++) {
            coir_vec2 there = {it->position.x + it->step.x * (float)(frame + 1),
                               it->position.y + it->step.y * (float)(frame + 1)};
            if (fabsf(there.y - plane.y) < it->radius + 8) {
                total += fmaxf(it->radius + 8 - coir_vec2_length(coir_vec2_subtract(there, plane)), 0) / (float)frame;
            }
        }
    }
    return total;
}

static coir_vec2 choose_goal(const coir_director *director, coir_vec2 plane)
{
    static const char *const gifts[] = {"guns", "rockets", "repair", "shield"};
    static const char *const prey[] = {"blimp", "pod", "core", "bomber", "gyro", "boat", "fort", "gnat"};
    if (find(director, "beam").id) {
        float beam = coir_node_to_world(find(director, "beam"), (coir_vec2){0}).x;
        return (coir_vec2){plane.x < beam ? beam - 110 : beam + 110, 150};
    }
    for (size_t i = 0; i < COUNT(gifts); i++) {
        coir_node gift = coir_node_find(find(director, "gifts"), gifts[i]);
        if (gift.id && coir_node_position(gift).y < 400) {
            return coir_node_position(gift);
        }
    }
    for (size_t i = 0; i < COUNT(prey); i++) {
        coir_node node = find(director, prey[i]);
        coir_vec2 position = node.id ? coir_node_to_world(node, (coir_vec2){0}) : plane;
        if (position.y > plane.y + 60 && position.y < 740) {
            return (coir_vec2){position.x, 150};
        }
    }
    return (coir_vec2){270, 150};
}

static void hold(coir_director *director, coir_key key, bool down)
{
    if (down != coir_key_down(director, key)) {
        send_key(director, down ? COIR_EVENT_KEY_DOWN : COIR_EVENT_KEY_UP, key);
    }
}

static void hold_keys(coir_director *director, coir_vec2 way, bool lull)
{
    hold(director, COIR_KEY_LEFT, way.x < 0);
    hold(director, COIR_KEY_RIGHT, way.x > 0);
    hold(director, COIR_KEY_DOWN, way.y < 0);
    hold(director, COIR_KEY_UP, way.y > 0);
    hold(director, COIR_KEY_SPACE, lull);
}

void bot_let_go(coir_director *director)
{
    hold_keys(director, (coir_vec2){0}, false);
}

void bot_fly(coir_director *director)
{
    static sky seen;
    watch(director, &seen);
    coir_vec2 plane = coir_node_position(find(director, "plane")), goal = choose_goal(director, plane), best = {0};
    float least = INFINITY;
    for (int i = 0; i < 9; i++) {
        coir_vec2 way = i == 0 ? (coir_vec2){0} : coir_vec2_rotate((coir_vec2){0, 1}, 45 * (float)i);
        coir_vec2 next = coir_vec2_add(plane, coir_vec2_scale(way, 5.5F * FRAMES_BETWEEN_MOVES));
        float cost = 100 * risk(&seen, plane, way) + coir_vec2_length(coir_vec2_subtract(goal, next));
        if (cost < least) {
            least = cost;
            best = way;
        }
    }
    hold_keys(director, best, seen.count > 45 && !coir_key_down(director, COIR_KEY_SPACE));
    run_frames(director, FRAMES_BETWEEN_MOVES - 1);
}

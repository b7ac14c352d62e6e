/* A drawable: a node that submits its own triangles. Each arm of the octopus is a mesh that is skinned to a few bones. */
#include "example.h"

enum {
    ARMS = 6,
    BONES = 5,
    ROWS = 33, /* of vertices, two in each */
    SKIN_SIDE = 64,
};

#define BONE_LENGTH 52.0F

typedef struct bone {
    coir_vec2 origin, way; /* where it starts, and the unit vector along it */
} bone;

static coir_director *game;
static coir_image skin, glow;
static float pointer_x = 150; /* from the middle of the view */
static float lean;
static bool shows_bones;

/* The point that is `along` a bone, and `side` to its left. */
static coir_vec2 on_bone(bone b, float along, float side)
{
    return (coir_vec2){b.origin.x + b.way.x * along - b.way.y * side, b.origin.y + b.way.y * along + b.way.x * side};
}

/* Coir's own sine gives the same bits on every platform, so a recording of this replays anywhere. */
static void pose(int arm, bone bones[BONES])
{
    float spread = (float)arm - (ARMS - 1) / 2.0F, angle = -90 + 17 * spread, time = (float)coir_director_time(game);
    coir_vec2 origin = {17 * spread, 0};
    for (int i = 0; i < BONES; i++) {
        angle += 4 * spread + lean + (5 + 5 * (float)i) * coir_sin(130 * time + 70 * (float)arm - 60 * (float)i);
        bones[i] = (bone){origin, {coir_cos(angle), coir_sin(angle)}};
        origin = on_bone(bones[i], BONE_LENGTH, 0);
    }
}

/* Skinning: a vertex is a weighted sum of where its bones would put it. `along` counts bones from the shoulder. */
static coir_vec2 skinned(const bone bones[BONES], float along, float side)
{
    coir_vec2 sum = {0, 0};
    float total = 0;
    for (int i = 0; i < BONES; i++) {
        float from_middle = along - (float)i - 0.5F, weight = 1 - from_middle * from_middle / 1.5F;
        weight = weight > 0 ? weight * weight : 0;
        coir_vec2 point = on_bone(bones[i], (along - (float)i) * BONE_LENGTH, side);
        sum = (coir_vec2){sum.x + weight * point.x, sum.y + weight * point.y};
        total += weight;
    }
    return (coir_vec2){sum.x / total, sum.y / total};
}

static void submit_arm(coir_node node, const bone bones[BONES], coir_color color)
{
    coir_vertex vertices[2 * ROWS];
    uint16_t indices[6 * (ROWS - 1)];
    for (int i = 0; i < 2 * ROWS; i++) {
        int row = i / 2;
        coir_vec2 uv = {(float)(i % 2), (float)row / (ROWS - 1)};
        vertices[i] = (coir_vertex){skinned(bones, uv.y * BONES, (uv.x - 0.5F) * (38 - 33 * uv.y)), uv, color};
    }
    for (int i = 0; i < 6 * (ROWS - 1); i++) {
        indices[i] = (uint16_t)(i / 3 + i % 3); /* a strip: 0 1 2, 1 2 3, and so on */
    }
    coir_drawable_submit(node, &(coir_triangles_desc){vertices, 2 * ROWS, indices, 6 * (ROWS - 1), .image = skin});
}

static void submit_glow(coir_node node, coir_vec2 at)
{
    coir_vertex vertices[4];
    for (int i = 0; i < 4; i++) {
        coir_vec2 uv = {(float)(i & 1), (float)(i >> 1)};
        vertices[i] = (coir_vertex){{at.x + 70 * (uv.x - 0.5F), at.y - 70 * (uv.y - 0.5F)}, uv, SKY};
    }
    coir_drawable_submit(node, &(coir_triangles_desc){vertices, 4, (uint16_t[]){0, 1, 2, 1, 2, 3}, 6, .image = glow,
                                                      .blend = COIR_BLEND_ADD});
}

static void submit_bone(coir_node node, bone b)
{
    coir_vertex vertices[] = {{on_bone(b, 0, -5), .color = WHITE},
                              {on_bone(b, 0, 5), .color = WHITE},
                              {on_bone(b, BONE_LENGTH, 0), .color = AMBER}};
    coir_drawable_submit(node, &(coir_triangles_desc){vertices, 3, (uint16_t[]){0, 1, 2}, .index_count = 3});
}

static void draw_arms(void *user, coir_node node)
{
    (void)user;
    for (int arm = 0; arm < ARMS; arm++) {
        bone bones[BONES];
        pose(arm, bones);
        submit_arm(node, bones, arm % 2 ? CORAL : (coir_color){215, 85, 100, 255});
        submit_glow(node, skinned(bones, BONES, 0));
        for (int i = 0; shows_bones && i < BONES; i++) {
            submit_bone(node, bones[i]);
        }
    }
}

/* Light in the middle, with stripes, and with clear sides that smooth the mesh's edges. */
static coir_image make_skin(void)
{
    static coir_color pixels[SKIN_SIDE * SKIN_SIDE];
    for (int y = 0; y < SKIN_SIDE; y++) {
        for (int x = 0; x < SKIN_SIDE; x++) {
            uint8_t light = (uint8_t)(170 + 85 * coir_sin(180 * (float)x / SKIN_SIDE) - (y % 6 == 5 ? 60.0F : 0));
            pixels[y * SKIN_SIDE + x] = (coir_color){light, light, light, x < 2 || x >= SKIN_SIDE - 2 ? 0 : 255};
        }
    }
    return coir_image_create(game, SKIN_SIDE, SKIN_SIDE, pixels);
}

static void lean_to_pointer(void *user, float dt)
{
    (void)user;
    lean += (pointer_x / 35 - lean) * dt / (dt + 0.25F);
}

static bool follow(void *user, const coir_event *event)
{
    (void)user;
    pointer_x = event->pointer.position.x - 480;
    return true;
}

static bool toggle_bones(void *user, const coir_event *event)
{
    (void)user, (void)event;
    shows_bones = !shows_bones;
    return true;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game = director;
    skin = make_skin();
    glow = coir_image_load(director, "glow.png");
    coir_node scene = coir_scene_create(director);
    place(coir_gradient_create(scene, (coir_vec2){960, 540}, (coir_color){24, 70, 110, 255}, NIGHT, 0), 480, 270);

    coir_node octopus = place(coir_drawable_create(scene, &(coir_drawable_desc){.draw = draw_arms}), 480, 350);
    coir_node head = place(add_disc(octopus, 78, CORAL), 0, 45);
    for (int side = -1; side <= 1; side += 2) {
        place(add_disc(place(add_disc(head, 17, WHITE), 28 * (float)side, -12), 8, NIGHT), 0, -4);
    }

    coir_each_frame(coir_node_scope(octopus), lean_to_pointer, NULL);
    coir_director_on(director, COIR_EVENT_POINTER_HOVER, follow, NULL);
    coir_director_on(director, COIR_EVENT_POINTER_DOWN, follow, NULL);
    coir_director_on(director, COIR_EVENT_POINTER_MOVE, follow, NULL);
    coir_director_on(director, COIR_EVENT_KEY_DOWN, toggle_bones, NULL);
    coir_node help = add_help(director, scene, "Point or drag to bend the arms.");
    add_key_button(help, "Show or hide the bones (any key)", COIR_KEY_SPACE, toggle_bones, NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Drawable", .start = start};
}

/* Chipmunk2D on a fixed step, drawn smoothly between steps. Chipmunk owns the motion, and the nodes only show it. */
#include "../example.h"

#include <chipmunk/chipmunk.h>

#include <stdlib.h>

#define STEP (1.0 / 60)
#define GROUND 60
#define CRATE 40
#define BALL 22

/* A node's user data. */
typedef struct piece {
    cpBody *body;
    cpShape *shape;
    cpVect last_position; /* before the latest step */
    cpFloat last_angle;
} piece;

static struct {
    coir_director *director;
    cpSpace *space;
    cpShape *ground;
    coir_node pieces;
    coir_task step;
    bool jerky;
} game;

/* ---- A body is freed with its node, and the space with the scene, after its children ---- */

static void free_piece(void *user)
{
    piece *gone = user;
    cpSpaceRemoveShape(game.space, gone->shape);
    cpSpaceRemoveBody(game.space, gone->body);
    cpShapeFree(gone->shape);
    cpBodyFree(gone->body);
    free(gone);
}

static void free_space(void *space)
{
    cpSpaceFree(space);
    cpShapeFree(game.ground);
}

static void attach(coir_node node, cpShape *shape, cpVect position)
{
    piece *added = malloc(sizeof *added);
    if (!added) {
        abort(); /* as Chipmunk does */
    }
    *added = (piece){cpShapeGetBody(shape), shape, position, 0};
    cpBodySetPosition(added->body, position);
    cpShapeSetFriction(shape, 0.7);
    cpSpaceAddBody(game.space, added->body);
    cpSpaceAddShape(game.space, shape);
    coir_node_set_user(node, added, free_piece);
}

static void add_crate(cpVect position, coir_color color)
{
    cpBody *body = cpBodyNew(1, cpMomentForBox(1, CRATE, CRATE));
    coir_node crate = coir_shape_create(game.pieces);
    float half = CRATE / 2.0F - 0.5F;
    coir_vec2 corners[] = {{-half, -half}, {half, -half}, {half, half}, {-half, half}};
    coir_shape_add_polygon(crate, corners, 4, &(coir_shape_style){.fill = color});
    attach(crate, cpBoxShapeNew(body, CRATE, CRATE, 0), position);
}

static void throw_at(coir_vec2 target)
{
    cpVect hand = cpv(60, 200);
    cpBody *body = cpBodyNew(8, cpMomentForCircle(8, 0, BALL, cpvzero));
    cpBodySetVelocity(body, cpvmult(cpvnormalize(cpvsub(cpv(target.x, target.y), hand)), 960));
    coir_node ball = add_disc(game.pieces, BALL, CORAL);
    place(add_disc(ball, 4, WHITE), BALL / 2.0F, 0);
    attach(ball, cpCircleShapeNew(body, BALL, cpvzero), hand);
}

/* ---- The fixed timestep, and drawing ---- */

/* Runs as often as the frame's time allows, which may be twice or not at all. */
static void step(void *user, float dt)
{
    (void)user, (void)dt;
    for (coir_node node = coir_node_first_child(game.pieces), next; node.id; node = next) {
        next = coir_node_next_sibling(node);
        piece *moving = coir_node_user(node);
        moving->last_position = cpBodyGetPosition(moving->body);
        moving->last_angle = cpBodyGetAngle(moving->body);
        if (moving->last_position.y < -100) {
            coir_node_destroy(node);
        }
    }
    cpSpaceStep(game.space, STEP);
}

/* Both have y up, but Chipmunk's angles are radians and anticlockwise. */
static bool show(void *user, const coir_event *event)
{
    (void)user, (void)event;
    double share = game.jerky ? 1 : coir_task_progress(game.step);
    for (coir_node node = coir_node_first_child(game.pieces); node.id; node = coir_node_next_sibling(node)) {
        const piece *shown = coir_node_user(node);
        cpVect position = cpvlerp(shown->last_position, cpBodyGetPosition(shown->body), share);
        cpFloat angle = cpflerp(shown->last_angle, cpBodyGetAngle(shown->body), share);
        place(node, (float)position.x, (float)position.y);
        coir_node_set_rotation(node, (float)(-angle * 180 / CP_PI));
    }
    return false;
}

/* ---- The game ---- */

static bool clicked(void *user, const coir_event *event)
{
    (void)user;
    throw_at(event->pointer.position);
    return true;
}

static bool pressed(void *user, const coir_event *event)
{
    (void)user;
    if (event->key.code == COIR_KEY_SPACE) {
        coir_director_set_time_scale(game.director, coir_director_time_scale(game.director) < 1 ? 1 : 0.1);
    } else if (event->key.code == COIR_KEY_S) {
        game.jerky = !game.jerky;
    }
    return true;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game.director = director;
    game.space = cpSpaceNew();
    cpSpaceSetGravity(game.space, cpv(0, -900));
    game.ground =
        cpSpaceAddShape(game.space, cpBoxShapeNew2(cpSpaceGetStaticBody(game.space), cpBBNew(0, 0, 960, GROUND), 0));
    cpShapeSetFriction(game.ground, 1);

    coir_node scene = coir_scene_create(director);
    coir_node_set_user(scene, game.space, free_space);
    place(coir_rect_create(scene, (coir_vec2){960, GROUND}, SLATE), 480, GROUND / 2.0F);
    game.pieces = coir_node_create(scene);
    for (int row = 0; row < 7; row++) {
        for (int column = 0; column < 7 - row; column++) {
            add_crate(cpv(520 + 44 * column + 22 * row, GROUND + CRATE * (row + 0.5)), row % 2 ? AMBER : SKY);
        }
    }
    throw_at((coir_vec2){700, 400});

    game.step = coir_every(coir_node_scope(scene), STEP, step, NULL);
    coir_node_on(scene, COIR_EVENT_BEFORE_DRAW, show, NULL);
    coir_node_on(scene, COIR_EVENT_POINTER_DOWN, clicked, NULL);
    coir_node_on(scene, COIR_EVENT_KEY_DOWN, pressed, NULL);
    add_help(director, scene, "Click to throw. Space slows time, and S then shows the steps without smoothing.");
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Physics", .background = NIGHT, .start = start};
}

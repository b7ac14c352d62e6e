/* Characters.
 *
 * A move is worked out on a copy of the character's state, with no effect on anything, and is then applied. So the game's
 * contact filter runs between two tries, and never in the middle of one.
 *
 * There is no skin: a character rests exactly on what it touches. Instead, only what it would enter by more than a small
 * `tolerance` stops it. So it passes a seam between two shapes, and a gap of exactly its own size. */
#pragma once

#include "modules/physics/character_geometry.h"
#include "modules/physics/tile_solids.h"

enum {
    COIR_SEEN_BODIES = 8,
    COIR_MET_BODIES = 16,
    COIR_MOVE_BENDS = COIR_PATH_POSES - 2,
};

/* In points a step. A body that has gone further has jumped, and has not swept the way between. */
#define COIR_FASTEST_SOLID 100.0

/* A body near a character, and where that last saw it. */
typedef struct coir_seen_body {
    coir_node node;
    coir_body_pose pose;
} coir_seen_body;

/* What a move changes. */
typedef struct coir_character_state {
    coir_vec2d position;
    bool placed; /* it has not come here by a move, so it may be anywhere */
    bool stuck;  /* it is squeezed, and has found no way out */
    bool rising, on_wall, on_ceiling, crushed;
    coir_vec2d wall_normal;
    uint32_t tile_revision;

    coir_seen_body floor; /* null in the air */
    coir_vec2d floor_point, floor_normal;
    bool floor_one_way;
    double heading; /* the sign of its last walk along x */

    /* While it drops through a platform: where it stood, in that body's space. */
    coir_node drop_body;
    coir_vec2d drop_position, drop_normal;

    coir_seen_body seen[COIR_SEEN_BODIES];
    int seen_count;
} coir_character_state;

/* One piece of a body, grown by the character's shape. */
typedef struct coir_obstacle {
    coir_body *body;
    coir_extent extent;
    uint32_t first_side;
    int side_count;
    double radius;
    bool one_way;
    bool soft; /* a dynamic body or a character, which stops the character but never pushes it */

    /* The piece itself, in the layer's space. */
    coir_vec2d corners[COIR_PIECE_CORNERS], up;
    int corner_count;
    double own_radius;
} coir_obstacle;

/* What a director's characters share: room to work in. */
typedef struct coir_characters {
    coir_module module;
    const coir_tile_solids *tiles;
    coir_obstacle *obstacles;
    coir_side *sides;
    uint32_t obstacle_count, obstacle_capacity, side_count, side_capacity;

    /* What the solver has moved in this step of this layer. */
    coir_node surveyed_layer;
    uint64_t surveyed_step;
    double fastest;  /* the furthest that a kinematic body has gone */
    bool everywhere; /* too much to tell which characters are near it */
} coir_characters;

typedef struct coir_character {
    coir_characters *shared;
    coir_character_state state;
    bool top_down;
    float max_slope, step_height, push_force; /* the last two are negative until the game sets them */
    double floor_cosine;
    coir_vec2d own_velocity; /* from the last move, without its floor's */

    /* It has moved in this step of this layer, and nothing has moved near it since. */
    coir_node settled_layer;
    uint64_t settled_step;

    /* The body that it pushed in the last move, and the speed that it gave that. */
    coir_node pushed;
    double pushed_speed;

    /* Made from the body's pieces, as they were with this stretch and hash. */
    coir_transform stretch;
    uint64_t shape_hash;
    coir_hull hull, padded;
    double mass;
} coir_character;

/* A body that a move has depended on. */
typedef struct coir_meeting {
    coir_body *body;
    coir_node node;
    coir_vec2d point, normal;
    bool touched;
    bool pushed;  /* it is dynamic, and was in the way */
    bool wall;    /* and if it does not give way, it is a wall */
    double speed; /* of the character, into it */
} coir_meeting;

typedef struct coir_contact_hit {
    bool found;
    double fraction;
    double depth; /* of the character in it, at that fraction */
    coir_vec2d normal, point;
    coir_body *body;
    bool floor, one_way;
    double offside; /* how far the character's middle is, along x, from being over the piece */

    /* The surface that the character's position slides on: a line, or else an arc about `from`. */
    bool flat;
    coir_vec2d from, to;
    double radius;
} coir_contact_hit;

/* One try at a move. */
typedef struct coir_mover {
    coir_body *body;
    const coir_character *character;
    coir_characters *shared;
    coir_character_state state;
    coir_vec2d velocity;
    double dt; /* how long it moves for */
    coir_contact_hit floor;

    double tolerance;
    double lip;  /* it passes a corner that stands out by no more than this */
    double step; /* at least that */

    coir_extent gathered; /* the positions for which the obstacles are complete */
    bool failed;          /* for lack of memory */

    const coir_node *refused; /* by the game's filter */
    int refused_count;
    const coir_body *only, *except; /* limit the casts */
    bool dropping;
    coir_vec2d drop_position; /* in the layer's space */

    coir_meeting met[COIR_MET_BODIES];
    int met_count;

    coir_vec2d bends[COIR_MOVE_BENDS]; /* the first places where it has changed direction, for the sensors on its way */
    int bend_count;
} coir_mover;

/* ---- Obstacles (character_obstacles.c) ---- */

static inline coir_convex coir_obstacle_shape(const coir_mover *mover, const coir_obstacle *obstacle)
{
    return (coir_convex){&mover->shared->sides[obstacle->first_side], obstacle->side_count, obstacle->radius};
}

/* Whether `other` can stop the character. */
bool coir_mover_collides(const coir_mover *mover, const coir_body *other);

/* Makes sure of the obstacles for any position in `area`. That may replace them all. */
void coir_mover_gather(coir_mover *mover, coir_extent area);

/* The first thing that stops a move from `from` by `way`. It may gather. */
coir_contact_hit coir_mover_cast(coir_mover *mover, coir_vec2d from, coir_vec2d way);

/* The hit for a character at `position` against this part of an obstacle. */
coir_contact_hit coir_mover_describe(const coir_mover *mover, const coir_obstacle *obstacle, coir_vec2d position,
                                     coir_nearest part);

/* Its entry in `met`. Null if that is full. */
coir_meeting *coir_mover_meet(coir_mover *mover, coir_body *other, coir_vec2d point, coir_vec2d normal);

/* The same, for one that it has touched. */
coir_meeting *coir_mover_touch(coir_mover *mover, const coir_contact_hit *hit);

/* ---- Getting out of solids (character_escape.c) ---- */

/* How far from `from` the first position is, in this unit direction, that overlaps no solid. Over `limit` if there is none. */
double coir_mover_exit(coir_mover *mover, coir_vec2d from, coir_vec2d direction, double limit);

/* If the character overlaps a solid, moves it to the nearest free place. One that is `squeezed` passes only through what it
 * already overlaps, and not far. Returns how deep it was. */
double coir_mover_escape(coir_mover *mover, bool squeezed);

/* ---- Moving (character_move.c) ---- */

/* Follows the bodies that have moved since the character last did, and finds its floor. */
void coir_mover_catch_up(coir_mover *mover, bool after_step);

/* Moves at `velocity` for `dt`, and leaves what is left of that. */
void coir_mover_move(coir_mover *mover);

/* Notes the floor and the bodies nearby in the state. */
void coir_mover_finish(coir_mover *mover, bool after_step);

/* Pieces: the convex parts that every collision shape is cut into. */
#pragma once

#include <coir/body.h>

typedef struct coir_transform coir_transform;

enum {
    COIR_PIECE_CORNERS = 8
};

/* In points: how far a body may be from its layer's origin, or a shape from its node's, and the smallest shape. */
#define COIR_PHYSICS_REACH 1e6F
#define COIR_SMALLEST_SHAPE 0.25F

/* A one-way piece stops things where its normal points up by more than this: on slopes of up to 72 degrees. */
#define COIR_ONE_WAY_UP 0.3F

/* With one point it is a circle, and with three or more a convex polygon that runs anticlockwise. With two it is an edge
 * that is solid on the left, looking from the first to the second, and stops only what comes from its right. A line that
 * is solid from both sides is two edges. */
typedef struct coir_piece {
    coir_vec2 points[COIR_PIECE_CORNERS];
    coir_vec2 before, after; /* an edge's neighbours in its outline, so that nothing catches on the joins */
    float radius;            /* of a circle; otherwise zero */
    uint8_t count;
    bool one_way; /* it stops only what comes from above, in its body's space */
    bool cap;     /* half of it is inside a capsule's box, and has no mass */
} coir_piece;

typedef struct coir_pieces {
    coir_piece *items;
    uint32_t count, capacity;
} coir_pieces;

/* Checks a shape, and appends its pieces. A capsule is a box and two circles. On failure the list is as it was. */
bool coir_pieces_add_collider(coir_pieces *pieces, const coir_collider *shape);

enum {
    COIR_STRETCHED_PIECES = 4 /* the polygons that stand for an ellipse */
};

/* Applies any transform, and returns how many pieces that makes: none if it leaves too little to collide with, or reaches
 * too far. The solver takes any that this gives. */
int coir_piece_stretch(const coir_piece *piece, const coir_transform *stretch, coir_piece out[COIR_STRETCHED_PIECES]);

coir_rect coir_piece_bounds(const coir_piece *piece);

/* The area, and its first and second moments about (0, 0). */
typedef struct coir_moments {
    double area, x, y, squared;
} coir_moments;

void coir_piece_add_moments(const coir_piece *piece, coir_moments *sums);

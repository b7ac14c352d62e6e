/* Meshes, and the nodes that are made of triangles: trails, ropes, repeating patterns and progress fills.
 *
 *     coir_node cooldown = coir_fill_create(hud, icon, &(coir_fill_desc){.direction = COIR_FILL_CLOCKWISE});
 *     coir_fill_set_fraction(cooldown, 0);
 *     coir_action_fill_to(coir_action_create(cooldown), 3, 1, COIR_EASE_LINEAR);
 *
 * Each takes any image, also a sprite frame that a packer has trimmed or rotated. The node's colour, opacity, blend mode
 * and shader apply, and its triangles share batches with sprites. A call fails, and changes nothing, for a number that is
 * not finite, a length or a coordinate beyond 1e9, or an image that is stale or another director's. */
#pragma once

#include <coir/action.h>
#include <coir/drawable.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Meshes ---- */

/* A node that shows a copy of the triangles, or nothing yet if `triangles` is null. */
coir_node coir_mesh_create(coir_node parent, const coir_triangles_desc *triangles);

/* Replaces the triangles, and keeps their memory, so it may be called in every frame. It also sets the node's size and
 * anchor to the box around them, which pointers use. */
bool coir_mesh_set(coir_node mesh, const coir_triangles_desc *triangles);

/* ---- Trails ---- */

typedef struct coir_trail_desc {
    coir_image image;     /* stretched along it, with its right edge at the head; null for plain colour */
    coir_blend blend;     /* becomes the node's */
    coir_color color;     /* at the head; zero means white */
    coir_color end_color; /* at the tail; zero means `color`, faded out */
    float taper;          /* the share of its width that it has lost at the tail: 1 ends in a point, and -1 doubles it */
} coir_trail_desc;

/* A ribbon along the path that the node took in the last `seconds`, which are at most 60. Put it under what moves, or move
 * it yourself. The path, and `width`, are in the space of the nearest layer, canvas or scene above. It runs on its node's
 * clock, and pauses with the node. `desc` may be null. */
coir_node coir_trail_create(coir_node parent, float width, double seconds, const coir_trail_desc *desc);
bool coir_trail_set_width(coir_node trail, float width);
float coir_trail_width(coir_node trail);

/* Forgets the path. Call it after a teleport, so that no ribbon joins the two places. */
bool coir_trail_clear(coir_node trail);

/* ---- Ropes: textured lines ---- */

typedef struct coir_rope_desc {
    coir_image image; /* runs from left to right along it, and repeats in its own proportions; null for plain colour */
    bool stretch;     /* the image covers the whole length once */
    bool smooth;      /* a Catmull-Rom curve through the points, in place of straight segments */
    bool closed;      /* the last point joins the first, and the image repeats a whole number of times */
} coir_rope_desc;

/* It shows nothing until it has points. `desc` may be null. */
coir_node coir_rope_create(coir_node parent, float width, const coir_rope_desc *desc);

/* Copies up to 65,536 points, in the node's space, and may be called in every frame. This and the next set the node's size
 * and anchor to a box around the rope. */
bool coir_rope_set_points(coir_node rope, const coir_vec2 *points, int count);
bool coir_rope_set_width(coir_node rope, float width);
float coir_rope_width(coir_node rope);

/* Slides the image this many points towards the last point, as on a conveyor belt. It wraps around. */
bool coir_rope_set_offset(coir_node rope, float offset);
float coir_rope_offset(coir_node rope);

/* ---- Patterns: repeating images ---- */

/* A rectangle of this size, anchored at its centre, that the image repeats over from the bottom left. coir_node_set_size
 * shows more or less of the pattern. Only the part in view costs anything. */
coir_node coir_pattern_create(coir_node parent, coir_image image, coir_vec2 size);
bool coir_pattern_set_image(coir_node pattern, coir_image image);
coir_image coir_pattern_image(coir_node pattern);

/* Slides the images right and up within the rectangle, in the node's points. */
bool coir_pattern_set_offset(coir_node pattern, coir_vec2 offset);
coir_vec2 coir_pattern_offset(coir_node pattern);

/* Scales each image, and not the rectangle. Both parts are from a millionth to a million. */
bool coir_pattern_set_scale(coir_node pattern, coir_vec2 scale);
coir_vec2 coir_pattern_scale(coir_node pattern);

/* ---- Fills: progress bars and dials from your own art ---- */

/* The way that it grows. The first four are bars, and the last two dials. */
typedef enum coir_fill_direction {
    COIR_FILL_RIGHT,
    COIR_FILL_LEFT,
    COIR_FILL_UP,
    COIR_FILL_DOWN,
    COIR_FILL_CLOCKWISE,
    COIR_FILL_ANTICLOCKWISE,
} coir_fill_direction;

typedef struct coir_fill_desc {
    coir_fill_direction direction;
    float start; /* how far along a bar it begins, from 0 to 1; at 0.5 it grows both ways from the middle */

    float start_angle; /* where a dial begins, in degrees clockwise from up */
    float gap;         /* the degrees of a turn, from 0 to 360, that a full dial leaves out */
    coir_vec2 center; /* of a dial, from the middle, in shares of the size from -0.5 to 0.5; (0, -0.5) is the bottom edge */
} coir_fill_desc;

/* A sprite that shows a fraction of its image, and starts full. The calls of <coir/sprite.h> and animations take it. A flip
 * mirrors the image, and not the direction. `desc` may be null. */
coir_node coir_fill_create(coir_node parent, coir_image image, const coir_fill_desc *desc);

/* From 0 to 1, and clamped to that. It is a share of the whole image, with any border that a packer has trimmed. */
bool coir_fill_set_fraction(coir_node fill, float fraction);
float coir_fill_fraction(coir_node fill);

/* A step that changes the fraction, by the rules of <coir/action.h>. Fails unless the action's node is a fill. */
bool coir_action_fill_to(coir_action action, double seconds, float fraction, coir_ease ease);

#ifdef __cplusplus
}
#endif

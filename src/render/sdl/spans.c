/* Cuts a triangle into rows of pixels.
 *
 * SDL's software rasteriser rounds each corner to a pixel. A thin triangle may then overlap its neighbours or leave a gap, which shows
 * as specks where triangles are added together, as those of a light are. Rows that end on whole pixels lose nothing by that. */
#include "render/sdl/context.h"

#include <math.h>

/* The first pixel whose centre is at or after `position`. */
static int first_pixel(float position, int low, int high)
{
    return (int)ceilf(fminf(fmaxf(position, (float)low), (float)high) - 0.5F);
}

coir_box coir_sdl_triangle_rows(const SDL_Vertex corners[3], coir_box clip)
{
    float top = fminf(fminf(corners[0].position.y, corners[1].position.y), corners[2].position.y);
    float bottom = fmaxf(fmaxf(corners[0].position.y, corners[1].position.y), corners[2].position.y);
    return (coir_box){.left = clip.left,
                      .right = clip.right,
                      .top = first_pixel(top, clip.top, clip.bottom),
                      .bottom = first_pixel(bottom, clip.top, clip.bottom)};
}

bool coir_sdl_triangle_span(const SDL_Vertex corners[3], int row, coir_box clip, SDL_Vertex ends[2])
{
    /* Each edge is followed downwards, so that two triangles which share it find the same point. */
    SDL_Vertex crossings[3];
    int count = 0;
    double y = row + 0.5;
    for (int i = 0; i < 3; i++) {
        const SDL_Vertex *a = &corners[i], *b = &corners[(i + 1) % 3];
        const SDL_Vertex *upper = a->position.y < b->position.y ? a : b, *lower = upper == a ? b : a;
        if (upper->position.y <= y && y < lower->position.y) {
            crossings[count++] = coir_sdl_vertex_between(
                upper, lower, (y - upper->position.y) / ((double)lower->position.y - upper->position.y));
        }
    }
    if (count != 2) {
        return false;
    }

    bool reversed = crossings[1].position.x < crossings[0].position.x;
    const SDL_Vertex *left = &crossings[reversed], *right = &crossings[!reversed];
    int from = first_pixel(left->position.x, clip.left, clip.right),
        to = first_pixel(right->position.x, clip.left, clip.right);
    for (int i = 0; i < 2 && from < to; i++) {
        int x = i == 0 ? from : to;
        double share = (x - (double)left->position.x) / ((double)right->position.x - left->position.x);
        ends[i] = coir_sdl_vertex_between(left, right, SDL_clamp(share, 0, 1));
        ends[i].position = (SDL_FPoint){(float)x, (float)row};
    }
    return from < to;
}

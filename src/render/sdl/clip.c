/* Cuts down triangles that reach far off the screen, which overflow SDL's software rasteriser. */
#include "render/sdl/context.h"

/* Far enough out that ordinary sprites are left whole, and near enough that SDL's sums fit. */
#define MARGIN 4096.0F

static float mix(float a, float b, double share)
{
    return (float)(a + ((double)b - a) * share);
}

SDL_Vertex coir_sdl_vertex_between(const SDL_Vertex *a, const SDL_Vertex *b, double t)
{
    return (SDL_Vertex){{mix(a->position.x, b->position.x, t), mix(a->position.y, b->position.y, t)},
                        {mix(a->color.r, b->color.r, t), mix(a->color.g, b->color.g, t), mix(a->color.b, b->color.b, t),
                         mix(a->color.a, b->color.a, t)},
                        {mix(a->tex_coord.x, b->tex_coord.x, t), mix(a->tex_coord.y, b->tex_coord.y, t)}};
}

/* Keeps the part of a convex polygon where x * `normal.x` + y * `normal.y` is at most `limit`. */
static int cut(SDL_Vertex *corners, int count, coir_vec2 normal, float limit)
{
    SDL_Vertex kept[COIR_SDL_CLIPPED_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count && kept_count + 2 <= COIR_SDL_CLIPPED_CORNERS; i++) {
        const SDL_Vertex *a = &corners[i], *b = &corners[(i + 1) % count];
        double a_out = (double)(a->position.x * normal.x + a->position.y * normal.y) - limit;
        double b_out = (double)(b->position.x * normal.x + b->position.y * normal.y) - limit;
        if (a_out <= 0) {
            kept[kept_count++] = *a;
        }
        if ((a_out <= 0 && b_out > 0) || (a_out > 0 && b_out <= 0)) {
            kept[kept_count++] = coir_sdl_vertex_between(a, b, a_out / (a_out - b_out));
        }
    }
    SDL_memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

int coir_sdl_clip_triangle(SDL_Vertex *corners, coir_box clip)
{
    int count = cut(corners, 3, (coir_vec2){-1, 0}, MARGIN - (float)clip.left);
    count = cut(corners, count, (coir_vec2){0, -1}, MARGIN - (float)clip.top);
    count = cut(corners, count, (coir_vec2){1, 0}, MARGIN + (float)clip.right);
    return cut(corners, count, (coir_vec2){0, 1}, MARGIN + (float)clip.bottom);
}

/* SDL drops a triangle if eight times its area, times a texel's index, overflows an int. Whether an edge is halved depends
 * only on that edge, so two triangles that share it stay joined. */
bool coir_sdl_split_triangle(SDL_Vertex corners[3], int side, SDL_Vertex other[3])
{
    int longest = -1;
    float most = 0x1p29F / (float)side;
    for (int i = 0; i < 3; i++) {
        SDL_FPoint from = corners[i].position, to = corners[(i + 1) % 3].position;
        float squared = (to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y);
        if (squared > most && squared < 1e12F) {
            longest = i;
            most = squared;
        }
    }
    if (longest < 0) {
        return false;
    }
    int next = (longest + 1) % 3;
    SDL_memcpy(other, corners, 3 * sizeof *corners);
    other[longest] = corners[next] = coir_sdl_vertex_between(&corners[longest], &corners[next], 0.5);
    return true;
}

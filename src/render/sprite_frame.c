#include "render/sprite_frame.h"

enum {
    MOST_SIDES = COIR_CROPPED_CORNERS / 3 + 2
};

bool coir_sprite_frame_plain(const coir_sprite_frame *sprite_frame)
{
    const coir_transform *place = &sprite_frame->place;
    return place->x.x == 1 && place->y.y == 1 && place->origin.x == 0 && place->origin.y == 0;
}

bool coir_sprite_frame_spills(const coir_sprite_frame *sprite_frame)
{
    coir_vec2 near = sprite_frame->place.origin, far = coir_transform_point(&sprite_frame->place, (coir_vec2){1, 1});
    return fminf(near.x, near.y) < 0 || fmaxf(far.x, far.y) > 1.00001F;
}

static float mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

/* Cuts one edge of a sprite frame, with the texture coordinate that changes along it, down to the window's side. */
static void crop_edge(float *start, float *length, float *from, float *to, float window_start, float window_length)
{
    float low = fmaxf(*start, window_start);
    float high = fmaxf(fminf(*start + *length, window_start + window_length), low);
    if (high > low) {
        float first = mix(*from, *to, (low - *start) / *length);
        *to = mix(*from, *to, (high - *start) / *length);
        *from = first;
    }
    *start = high > low ? (low - window_start) / window_length : 0;
    *length = (high - low) / window_length;
}

coir_sprite_frame coir_sprite_frame_crop(const coir_sprite_frame *sprite_frame, coir_rect window)
{
    coir_sprite_frame part = *sprite_frame;
    coir_transform *place = &part.place;
    if (place->x.y == 0 && place->y.x == 0) {
        crop_edge(&place->origin.x, &place->x.x, &part.uv_from.x, &part.uv_to.x, window.x, window.width);
        crop_edge(&place->origin.y, &place->y.y, &part.uv_from.y, &part.uv_to.y, window.y, window.height);
    } else {
        crop_edge(&place->origin.x, &place->y.x, &part.uv_from.y, &part.uv_to.y, window.x, window.width);
        crop_edge(&place->origin.y, &place->x.y, &part.uv_from.x, &part.uv_to.x, window.y, window.height);
    }
    return part;
}

/* Keeps the part of a convex polygon where the dot product with `normal` is at most `limit`. */
static int keep_side(coir_sprite_frame_corner corners[MOST_SIDES], int count, coir_vec2 normal, float limit)
{
    coir_sprite_frame_corner kept[MOST_SIDES];
    int kept_count = 0;
    for (int i = 0; i < count && kept_count + 2 <= MOST_SIDES; i++) {
        coir_sprite_frame_corner a = corners[i], b = corners[(i + 1) % count];
        float a_out = a.share.x * normal.x + a.share.y * normal.y - limit;
        float b_out = b.share.x * normal.x + b.share.y * normal.y - limit;
        if (a_out <= 0) {
            kept[kept_count++] = a;
        }
        if ((a_out <= 0) != (b_out <= 0)) {
            float t = a_out / (a_out - b_out);
            kept[kept_count++] = (coir_sprite_frame_corner){{mix(a.share.x, b.share.x, t), mix(a.share.y, b.share.y, t)},
                                                            {mix(a.uv.x, b.uv.x, t), mix(a.uv.y, b.uv.y, t)}};
        }
    }
    memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

uint32_t coir_sprite_frame_crop_triangle(const coir_sprite_frame_corner triangle[3], coir_rect window,
                                         coir_sprite_frame_corner cropped[COIR_CROPPED_CORNERS])
{
    coir_sprite_frame_corner corners[MOST_SIDES] = {triangle[0], triangle[1], triangle[2]};
    for (int i = 0; i < 3; i++) {
        coir_vec2 share = corners[i].share;
        corners[i].share = (coir_vec2){(share.x - window.x) / window.width, (share.y - window.y) / window.height};
    }
    int count = keep_side(corners, 3, (coir_vec2){-1, 0}, 0);
    count = keep_side(corners, count, (coir_vec2){0, -1}, 0);
    count = keep_side(corners, count, (coir_vec2){1, 0}, 1);
    count = keep_side(corners, count, (coir_vec2){0, 1}, 1);

    uint32_t written = 0;
    for (int i = 2; i < count; i++) {
        cropped[written++] = corners[0];
        cropped[written++] = corners[i - 1];
        cropped[written++] = corners[i];
    }
    return written;
}

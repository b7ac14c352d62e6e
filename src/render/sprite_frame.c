#include "render/sprite_frame.h"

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

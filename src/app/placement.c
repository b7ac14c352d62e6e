#include "app/placement.h"

#include "codec/bitmap.h"

/* In points, for a system that does not give them. Both are a little more than on the common desktops. */
#define TITLE_BAR_HEIGHT 40
#define PANEL_HEIGHT 50

static SDL_Rect usable_bounds(SDL_Window *window)
{
    SDL_DisplayID display = SDL_GetDisplayForWindow(window);
    SDL_Rect bounds = {0};

    /* X11 has one work area for all displays, which may miss this one. */
    if (!SDL_GetDisplayUsableBounds(display, &bounds) || SDL_RectEmpty(&bounds)) {
        SDL_GetDisplayBounds(display, &bounds);
    }
    return SDL_RectEmpty(&bounds) ? (SDL_Rect){0, 0, COIR_BITMAP_MAX_SIDE, COIR_BITMAP_MAX_SIDE} : bounds;
}

static bool is_driver(const char *name)
{
    return SDL_strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

SDL_Rect coir_placement_room(SDL_Window *window)
{
    int top = 0, left = 0, bottom = 0, right = 0;
    SDL_GetWindowBordersSize(window, &top, &left, &bottom, &right);

    /* SDL has no borders for macOS and Wayland, and takes all of a Wayland display to be usable. */
    if (is_driver("cocoa") || is_driver("wayland")) {
        float scale = SDL_GetDisplayContentScale(SDL_GetDisplayForWindow(window));
        top = (int)(scale * (is_driver("wayland") ? TITLE_BAR_HEIGHT + PANEL_HEIGHT : TITLE_BAR_HEIGHT));
    }
    SDL_Rect bounds = usable_bounds(window);
    return (SDL_Rect){bounds.x + left, bounds.y + top, SDL_max(bounds.w - left - right, 1),
                      SDL_max(bounds.h - top - bottom, 1)};
}

SDL_Point coir_placement_middle(SDL_Window *window)
{
    SDL_Rect bounds = usable_bounds(window);
    return (SDL_Point){bounds.x + bounds.w / 2, bounds.y + bounds.h / 2};
}

SDL_Rect coir_placement_fit(float width, float height, SDL_Point center, SDL_Rect room)
{
    float shrink = SDL_min(1, SDL_min((float)room.w / width, (float)room.h / height));
    int w = SDL_max((int)SDL_lroundf(width * shrink), 1), h = SDL_max((int)SDL_lroundf(height * shrink), 1);
    return (SDL_Rect){SDL_clamp(center.x - w / 2, room.x, room.x + room.w - w),
                      SDL_clamp(center.y - h / 2, room.y, room.y + room.h - h), w, h};
}

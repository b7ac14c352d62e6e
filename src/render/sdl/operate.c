/* Operations. A GPU does them with blend modes. SDL's software renderer has too few, so there they are done in memory. */
#include "render/sdl/context.h"

/* ---- With blend modes ---- */

static SDL_BlendMode blend_mode(SDL_BlendFactor source, SDL_BlendFactor target, SDL_BlendOperation operation)
{
    return SDL_ComposeCustomBlendMode(source, target, operation, source, target, operation);
}

static SDL_FRect float_rect(coir_box box)
{
    return (SDL_FRect){(float)box.left, (float)box.top, (float)(box.right - box.left), (float)(box.bottom - box.top)};
}

/* `color` is taken as it is. */
static bool fill(coir_sdl *sdl, coir_box box, coir_color color, SDL_BlendMode mode)
{
    SDL_FRect rect = float_rect(box);
    return SDL_SetRenderClipRect(sdl->renderer, NULL) && SDL_SetRenderDrawBlendMode(sdl->renderer, mode) &&
           SDL_SetRenderDrawColor(sdl->renderer, color.r, color.g, color.b, color.a) &&
           SDL_RenderFillRect(sdl->renderer, &rect);
}

static bool draw_source(coir_sdl *sdl, const coir_operation *operation, coir_color color, SDL_BlendMode mode)
{
    SDL_Texture *texture = ((coir_sdl_texture *)operation->source)->premultiplied;
    float scale = operation->scale;
    SDL_FRect from = float_rect(operation->from), to = {from.x / scale, from.y / scale, from.w / scale, from.h / scale};
    SDL_Rect clip = coir_sdl_rect(operation->box);
    SDL_SetTextureScaleMode(texture, scale == 1 ? SDL_SCALEMODE_NEAREST : SDL_SCALEMODE_LINEAR);
    SDL_SetTextureColorMod(texture, color.r, color.g, color.b);
    SDL_SetTextureAlphaMod(texture, color.a);
    sdl->base.render_stats.draw_calls++;
    return SDL_SetRenderClipRect(sdl->renderer, &clip) && SDL_SetTextureBlendMode(texture, mode) &&
           SDL_RenderTexture(sdl->renderer, texture, &from, &to);
}

static const coir_color white = {255, 255, 255, 255};

/* Fills the source's box `count` times. */
static bool fill_source(coir_sdl *sdl, const coir_operation *operation, coir_color color, SDL_BlendMode mode, int count)
{
    SDL_Texture *target = SDL_GetRenderTarget(sdl->renderer);
    bool worked = SDL_SetRenderTarget(sdl->renderer, ((coir_sdl_texture *)operation->source)->premultiplied);
    for (int i = 0; worked && i < count; i++) {
        worked = fill(sdl, operation->from, color, mode);
    }
    return SDL_SetRenderTarget(sdl->renderer, target) && worked;
}

/* For a threshold, it is subtracted, and eight doublings then turn anything that is left into 255. */
static bool mask_by_blending(coir_sdl *sdl, const coir_operation *operation)
{
    SDL_BlendMode subtract = blend_mode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_REV_SUBTRACT);
    SDL_BlendMode twice = blend_mode(SDL_BLENDFACTOR_DST_ALPHA, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_ADD);
    if (operation->values[0] >= 0 &&
        !(fill_source(sdl, operation, (coir_color){0, 0, 0, (uint8_t)operation->values[0]}, subtract, 1) &&
          fill_source(sdl, operation, white, twice, 8))) {
        return false;
    }
    SDL_BlendFactor kept = operation->values[1] > 0 ? SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA : SDL_BLENDFACTOR_SRC_ALPHA;
    return draw_source(sdl, operation, white, blend_mode(SDL_BLENDFACTOR_ZERO, kept, SDL_BLENDOPERATION_ADD));
}

static SDL_BlendMode plainly(SDL_BlendOperation operation)
{
    return blend_mode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE, operation);
}

/* Each pixel x becomes min(max(x - 1, color), x + 1). */
static bool settle_by_blending(coir_sdl *sdl, const coir_operation *operation)
{
    const coir_color one = {1, 1, 1, 1};
    return SDL_SetRenderDrawBlendMode(sdl->renderer, plainly(SDL_BLENDOPERATION_MAXIMUM)) &&
           fill(sdl, operation->box, one, plainly(SDL_BLENDOPERATION_REV_SUBTRACT)) &&
           fill(sdl, operation->box, operation->color, plainly(SDL_BLENDOPERATION_MAXIMUM)) &&
           fill_source(sdl, operation, one, plainly(SDL_BLENDOPERATION_ADD), 1) &&
           draw_source(sdl, operation, white, plainly(SDL_BLENDOPERATION_MINIMUM));
}

/* ---- In memory ---- */

/* Changes a row of the target's pixels by the same row of the source's. */
typedef void combine_fn(coir_color *target, const coir_color *source, int count, const coir_operation *operation);

static uint8_t times(int a, int b)
{
    return (uint8_t)((a * b + 127) / 255);
}

static void mask_row(coir_color *target, const coir_color *source, int count, const coir_operation *operation)
{
    int threshold = (int)operation->values[0], inverted = operation->values[1] > 0 ? 255 : 0;
    for (int i = 0; i < count; i++) {
        int kept = (threshold < 0 ? source[i].a : source[i].a > threshold ? 255 : 0) ^ inverted;
        if (kept < 255) {
            coir_color c = target[i];
            target[i] = (coir_color){times(c.r, kept), times(c.g, kept), times(c.b, kept), times(c.a, kept)};
        }
    }
}

static uint8_t towards(uint8_t from, uint8_t to)
{
    return (uint8_t)(from + (to > from) - (to < from));
}

static void settle_row(coir_color *target, const coir_color *source, int count, const coir_operation *operation)
{
    coir_color to = operation->color;
    for (int i = 0; i < count; i++) {
        coir_color c = source[i];
        target[i] = (coir_color){towards(c.r, to.r), towards(c.g, to.g), towards(c.b, to.b), towards(c.a, to.a)};
    }
}

static uint8_t screen(int a, int b)
{
    return (uint8_t)(a + b - times(a, b));
}

/* The alpha grows as it does on `gl`; see coir_output there. */
static void mix_row(coir_color *target, const coir_color *source, int count, const coir_operation *operation)
{
    for (int i = 0; i < count; i++) {
        coir_color c = target[i], s = source[i];
        int grey = (30 * s.r + 59 * s.g + 11 * s.b + 50) / 100;
        target[i] = operation->blend == COIR_BLEND_MULTIPLY
                        ? (coir_color){times(c.r, s.r), times(c.g, s.g), times(c.b, s.b), screen(c.a, 255 - grey)}
                        : (coir_color){screen(c.r, s.r), screen(c.g, s.g), screen(c.b, s.b), screen(c.a, grey)};
    }
}

static SDL_Surface *read_pixels(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Rect *area)
{
    SDL_Surface *native = SDL_SetRenderTarget(renderer, texture) ? SDL_RenderReadPixels(renderer, area) : NULL;
    SDL_Surface *surface = native ? SDL_ConvertSurface(native, SDL_PIXELFORMAT_RGBA32) : NULL;
    SDL_DestroySurface(native);
    return surface;
}

/* The target may be the window, which takes no upload, so the result goes by way of the source. */
static bool combine(coir_sdl *sdl, const coir_operation *operation, combine_fn *combine_row)
{
    SDL_Texture *target = SDL_GetRenderTarget(sdl->renderer);
    SDL_Texture *source = ((coir_sdl_texture *)operation->source)->premultiplied;
    SDL_Rect area = coir_sdl_rect(operation->box);
    SDL_Surface *over = read_pixels(sdl->renderer, source, &area), *under = read_pixels(sdl->renderer, target, &area);
    bool worked = over && under && over->w == area.w && over->h == area.h && under->w == area.w && under->h == area.h;
    for (ptrdiff_t y = 0; worked && y < area.h; y++) {
        combine_row((void *)((char *)under->pixels + y * under->pitch), (void *)((char *)over->pixels + y * over->pitch),
                    area.w, operation);
    }
    worked = worked &&
             SDL_ConvertPixels(area.w, area.h, under->format, under->pixels, under->pitch, source->format, over->pixels,
                               over->pitch) &&
             SDL_UpdateTexture(source, &area, over->pixels, over->pitch) &&
             draw_source(sdl, operation, white, SDL_BLENDMODE_NONE);
    SDL_DestroySurface(over);
    SDL_DestroySurface(under);
    return worked;
}

/* ---- The calls ---- */

bool coir_sdl_operate(coir_sdl *sdl, const coir_operation *operation)
{
    static const SDL_BlendMode modes[] = {[COIR_BLEND_NORMAL] = SDL_BLENDMODE_BLEND_PREMULTIPLIED,
                                          [COIR_BLEND_ADD] = SDL_BLENDMODE_ADD_PREMULTIPLIED,
                                          [COIR_BLEND_MULTIPLY] = SDL_BLENDMODE_MUL};
    switch (operation->kind) {
    case COIR_OPERATION_CLEAR:
        return fill(sdl, operation->box, coir_color_premultiply(operation->color), SDL_BLENDMODE_NONE);
    case COIR_OPERATION_COPY:
        return draw_source(sdl, operation, white, SDL_BLENDMODE_NONE);
    case COIR_OPERATION_BLEND:
        return draw_source(sdl, operation, coir_color_premultiply(operation->color), modes[operation->blend]);
    case COIR_OPERATION_MASK:
        return (!sdl->software && mask_by_blending(sdl, operation)) || combine(sdl, operation, mask_row);
    case COIR_OPERATION_SETTLE:
        return (!sdl->software && settle_by_blending(sdl, operation)) || combine(sdl, operation, settle_row);
    default:
        return true;
    }
}

void coir_sdl_drop_scratch(coir_sdl *sdl)
{
    if (sdl->scratch) {
        coir_sdl_texture_destroy(&sdl->base, &sdl->scratch->base);
        sdl->scratch = NULL;
    }
}

bool coir_sdl_begin_mixing(coir_sdl *sdl, const coir_pass *pass, coir_box box, coir_blend blend, SDL_Texture **target)
{
    *target = SDL_GetRenderTarget(sdl->renderer);
    int width = sdl->scratch ? sdl->scratch->base.width : 0, height = sdl->scratch ? sdl->scratch->base.height : 0;
    if (width < pass->width || height < pass->height) {
        coir_sdl_drop_scratch(sdl);
        sdl->scratch = (coir_sdl_texture *)coir_sdl_target_create(&sdl->base, SDL_max(width, pass->width),
                                                                  SDL_max(height, pass->height), 0);
    }
    SDL_Rect clip = coir_sdl_rect(box);
    bool ready = sdl->scratch && SDL_SetRenderTarget(sdl->renderer, sdl->scratch->premultiplied) &&
                 fill(sdl, box, blend == COIR_BLEND_MULTIPLY ? white : (coir_color){0, 0, 0, 255}, SDL_BLENDMODE_NONE) &&
                 SDL_SetRenderClipRect(sdl->renderer, &clip);
    if (!ready) {
        SDL_SetRenderTarget(sdl->renderer, *target);
    }
    return ready;
}

bool coir_sdl_end_mixing(coir_sdl *sdl, coir_box box, coir_blend blend, SDL_Texture *target)
{
    coir_operation operation = {.box = box, .source = &sdl->scratch->base, .from = box, .scale = 1, .blend = blend};
    return SDL_SetRenderTarget(sdl->renderer, target) && combine(sdl, &operation, mix_row);
}

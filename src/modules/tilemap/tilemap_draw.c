/* Draws the parts of a tilemap: a quad for each tile in view, straight from the tileset's image.
 *
 * Seams have three causes, and each is prevented here.
 * - A crack, where two quads round their common edge differently. An upright tile's edges are put on whole pixels.
 * - Bleeding, where the filter reads the next tile of the sheet. The tile's part of the image is inset by just
 *   as much as the zoom needs, which at 1:1 is nothing.
 * - A gap along the clear edge of a diamond or a hexagon, which filtering thins on both sides. Unless its pixels
 *   fall on the screen's, such a tile is grown to overlap its neighbours. */
#include "modules/tilemap/tilemap_sort.h"
#include "render/images.h"
#include "scene/draw_node.h"
#include "scene/layer.h"
#include "scheduler/engine.h"

enum {
    TICKS_PER_MILLISECOND = COIR_TICKS_PER_SECOND / 1000,
    CACHE_SIZE = 256,
    MAX_REPEATS = 512, /* of an image layer across the view; a finer pattern is enlarged */
};

/* A tile that is ready to be drawn at any pixel. */
typedef struct tile_quad {
    coir_texture *texture; /* null if there is nothing to draw */
    coir_vec2 corner, across, down;
    coir_vec2 uv_from, uv_to;
    bool upright;
} tile_quad;

typedef struct map_drawing {
    coir_sweep sweep;
    coir_draw_list *list;
    coir_live_part live;
    coir_transform space; /* from the part's own, with y down, to pixels; without its origin */
    coir_spot origin;
    coir_box view;
    coir_color color;
    const coir_map_row *row; /* the only one to draw, or null */
    bool interlocks;         /* tiles meet along edges that are inside their images */

    /* A view has few different tiles, so each is computed once. */
    uint32_t gids[CACHE_SIZE];
    tile_quad cache[CACHE_SIZE];
} map_drawing;

/* ---- Tile quads ---- */

static bool is_upright(coir_vec2 across, coir_vec2 down)
{
    return (across.y == 0 && down.x == 0) || (across.x == 0 && down.y == 0);
}

static bool is_whole(float value)
{
    return value > 0.5F && fabsf(value - floorf(value + 0.5F)) < 1e-5F;
}

/* One axis of a tile_quad. Returns the share of the image to leave off at each end. */
static float fit_axis(tile_quad *made, coir_vec2 *edge, float texels, bool overlaps)
{
    bool smooth = made->texture->filter == COIR_FILTER_LINEAR;
    float pixels = sqrtf(edge->x * edge->x + edge->y * edge->y);
    float grown = made->upright ? 0 : 1.0F / 32;
    if (overlaps) {
        /* A tile that is drawn small is averaged with either filter, which thins its edge too. */
        grown = 1 + fmaxf(smooth ? pixels / texels : 0, 1.1F * pixels < texels ? 0.5F : 0);
    }
    coir_vec2 more = {edge->x * grown / pixels, edge->y * grown / pixels};
    made->corner = (coir_vec2){made->corner.x - more.x, made->corner.y - more.y};
    *edge = (coir_vec2){edge->x + 2 * more.x, edge->y + 2 * more.y};

    /* The middle of the outermost pixel must lie half a texel in. */
    float most = ceilf(pixels + 2 * grown - 0.001F);
    if (made->upright && most <= texels + 0.001F) {
        return 0;
    }
    if (!smooth) {
        return 1 / ((made->upright ? 128 : 64) * texels);
    }
    return made->upright && most > 1 ? (most - texels) / (2 * (most - 1)) / texels : 0.5F / texels;
}

/* `part` is of an image that is `whole` in size, and `place` takes it, from its own top left, to the part's space. */
static tile_quad make_tile_quad(const map_drawing *drawing, const coir_image_record *image, coir_vec2 whole, coir_rect part,
                                coir_transform place)
{
    place = coir_transform_combine(&drawing->space, &place);
    tile_quad made = {.corner = place.origin,
                      .across = {place.x.x * part.width, place.x.y * part.width},
                      .down = {place.y.x * part.height, place.y.y * part.height}};
    float area = fabsf(made.across.x * made.down.y - made.across.y * made.down.x);
    float extent = fabsf(made.corner.x) + fabsf(made.corner.y) + fabsf(made.across.x) + fabsf(made.across.y) +
                   fabsf(made.down.x) + fabsf(made.down.y);
    made.texture =
        area > 1e-12F && extent < 1e11F ? coir_images_texture(drawing->live.resource->base.context->graphics, image) : NULL;
    if (!made.texture) {
        return made;
    }

    coir_rect uv = {part.x / whole.x, part.y / whole.y, part.width / whole.x, part.height / whole.y};
    float zoom = fabsf(drawing->space.x.x + drawing->space.x.y) * whole.x / (float)made.texture->width;
    float zoom_y = fabsf(drawing->space.y.x + drawing->space.y.y) * whole.y / (float)made.texture->height;
    bool exact = is_upright(drawing->space.x, drawing->space.y) && is_whole(zoom) && is_whole(zoom_y) &&
                 (made.texture->filter == COIR_FILTER_NEAREST || zoom + zoom_y < 2.5F);
    made.upright = is_upright(made.across, made.down);
    coir_vec2 inset = {fit_axis(&made, &made.across, uv.width * (float)made.texture->width, drawing->interlocks && !exact),
                       fit_axis(&made, &made.down, uv.height * (float)made.texture->height, drawing->interlocks && !exact)};

    /* A whole image has no neighbours. */
    inset = (coir_vec2){uv.width < 1 ? inset.x : 0, uv.height < 1 ? inset.y : 0};
    made.uv_from = (coir_vec2){uv.x + uv.width * inset.x, uv.y + uv.height * inset.y};
    made.uv_to = (coir_vec2){uv.x + uv.width * (1 - inset.x), uv.y + uv.height * (1 - inset.y)};
    return made;
}

/* The tile that an animated one shows now. */
static coir_tile_ref current_frame(coir_tilemap *tilemap, coir_tile_ref ref)
{
    const coir_tile_entry *entry = ref.entry;
    if (!entry || entry->frame_count == 0) {
        return ref;
    }
    const coir_tile_frame *frame = entry->frames, *last = &entry->frames[entry->frame_count - 1];
    int64_t now = tilemap->elapsed / TICKS_PER_MILLISECOND, into = entry->stops ? now : now % last->end;
    while (frame < last && frame->end <= into) {
        frame++;
    }
    int64_t change = frame->end > into ? (now + frame->end - into) * TICKS_PER_MILLISECOND : INT64_MAX;
    tilemap->redraw = change < tilemap->redraw ? change : tilemap->redraw;
    return coir_tile_ref_of_number(ref, frame->number);
}

/* In its cell, or else in `box`. */
static tile_quad quad_of_tile(const map_drawing *drawing, uint32_t gid, const coir_vec2 *box)
{
    const coir_map_data *map = drawing->live.data;
    coir_tile_ref own = coir_map_tile_ref(map, gid & COIR_GID_ID), ref = current_frame(drawing->live.tilemap, own);
    coir_vec2 whole;
    coir_rect part;
    const coir_image_record *image = coir_maps_tile_part(drawing->live.resource, ref, &whole, &part);
    if (!image) {
        return (tile_quad){0};
    }
    coir_vec2 size = {part.width, part.height};
    return make_tile_quad(
        drawing, image, whole, part,
        box ? coir_tile_ref_in_box(map, ref, gid, size, *box)
            : coir_tile_ref_in_cell(map, ref, gid, size, own.number == ref.number ? size : coir_tile_ref_size(own)));
}

/* To the nearest pixel. The turning point is a little off the half, where simple zooms would put many edges, to be
 * sent one way or the other by the last bit. `value` is within 2^40 of zero. */
static inline float snap(double value)
{
    static const int64_t lift = (int64_t)1 << 40;
    return (float)((int64_t)(value + (0.5013 + (double)lift)) - lift);
}

/* False if the list has no memory for it. */
static inline bool add_tile(const map_drawing *drawing, const tile_quad *what, coir_spot at)
{
    coir_spot from = {at.x + what->corner.x, at.y + what->corner.y};
    coir_vec2 corner = {(float)from.x, (float)from.y}, across = what->across, down = what->down;
    if (!what->texture || !coir_in_view(corner, across, down, drawing->view, 0)) {
        return true;
    }
    if (what->upright) {
        corner = (coir_vec2){snap(from.x), snap(from.y)};
        coir_vec2 size = {snap(from.x + across.x + down.x) - corner.x, snap(from.y + across.y + down.y) - corner.y};
        if (size.x == 0 || size.y == 0) {
            return true;
        }
        bool turned = across.x == 0;
        across = turned ? (coir_vec2){0, size.y} : (coir_vec2){size.x, 0};
        down = turned ? (coir_vec2){size.x, 0} : (coir_vec2){0, size.y};
    }
    coir_quad *quad = coir_list_add_quad(drawing->list, what->texture);
    if (quad) {
        *quad = (coir_quad){.corner = corner,
                            .across = across,
                            .down = down,
                            .uv_from = what->uv_from,
                            .uv_to = what->uv_to,
                            .color = drawing->color,
                            .style = coir_list_style(drawing->list, what->texture)};
    }
    return quad != NULL;
}

/* ---- Layers ---- */

static coir_spot to_pixels(const map_drawing *drawing, coir_spot point)
{
    const coir_transform *space = &drawing->space;
    return (coir_spot){drawing->origin.x + space->x.x * point.x + space->y.x * point.y,
                       drawing->origin.y + space->x.y * point.x + space->y.y * point.y};
}

/* The box of the plane that is in view, grown by `margin`. False if the layer is flattened. */
static bool find_view(const map_drawing *drawing, double margin, coir_spot *low, coir_spot *high)
{
    coir_spot x = {drawing->space.x.x, drawing->space.x.y}, y = {drawing->space.y.x, drawing->space.y.y};
    double determinant = x.x * y.y - x.y * y.x;
    if (!(fabs(determinant) > 1e-30)) {
        return false;
    }
    coir_spot half = {(drawing->view.right - drawing->view.left) / 2.0, (drawing->view.bottom - drawing->view.top) / 2.0};
    coir_spot to = {drawing->view.left + half.x - drawing->origin.x, drawing->view.top + half.y - drawing->origin.y};
    coir_spot middle = {(to.x * y.y - to.y * y.x) / determinant, (to.y * x.x - to.x * x.y) / determinant};
    coir_spot reach = {(half.x * fabs(y.y) + half.y * fabs(y.x)) / fabs(determinant) + margin,
                       (half.y * fabs(x.x) + half.x * fabs(x.y)) / fabs(determinant) + margin};
    *low = (coir_spot){middle.x - reach.x, middle.y - reach.y};
    *high = (coir_spot){middle.x + reach.x, middle.y + reach.y};
    return isfinite(low->x + low->y + high->x + high->y);
}

static bool draw_run(coir_sweep *sweep, coir_slot slot, const uint32_t *gids, int32_t count, int32_t step)
{
    map_drawing *drawing = (map_drawing *)sweep;
    const coir_grid *grid = &drawing->live.data->grid;
    coir_spot start = to_pixels(drawing, coir_grid_corner(grid, slot));
    coir_spot next = {drawing->space.x.x * grid->pitch.x * step, drawing->space.x.y * grid->pitch.x * step};
    for (int32_t i = 0; i < count; i++) {
        uint32_t gid = gids[(ptrdiff_t)i * step], place = (gid + (gid >> 8) + (gid >> 28) * 37) % CACHE_SIZE;
        if (gid == 0) {
            continue;
        }
        tile_quad *what = &drawing->cache[place];
        if (drawing->gids[place] != gid) {
            drawing->gids[place] = gid;
            *what = quad_of_tile(drawing, gid, NULL);
            float stride = (float)sweep->stride;
            what->across = (coir_vec2){what->across.x * stride, what->across.y * stride};
            what->down = (coir_vec2){what->down.x * stride, what->down.y * stride};
        }
        if (!add_tile(drawing, what, (coir_spot){start.x + next.x * i, start.y + next.y * i})) {
            return false;
        }
    }
    return true;
}

static void draw_tiles(map_drawing *drawing)
{
    const coir_map_data *map = drawing->live.data;
    coir_spot low, high;
    if (!find_view(drawing, drawing->live.tilemap->reach, &low, &high)) {
        return;
    }
    drawing->sweep = (coir_sweep){.leftwards = map->leftwards, .upwards = map->upwards, .stride = 1, .visit = draw_run};
    drawing->interlocks = map->grid.orientation != COIR_MAP_ORTHOGONAL;
    memset(drawing->gids, 0, sizeof drawing->gids);

    /* Where cells are smaller than pixels, one tile stands for a square of them. */
    coir_spot pitch = map->grid.pitch;
    double cell = fmax((fabsf(drawing->space.x.x) + fabsf(drawing->space.x.y)) * pitch.x,
                       (fabsf(drawing->space.y.x) + fabsf(drawing->space.y.y)) * pitch.y);
    while (cell * drawing->sweep.stride < 1 && drawing->sweep.stride < 1 << 16) {
        drawing->sweep.stride *= 2;
    }
    low = (coir_spot){low.x - pitch.x * (drawing->sweep.stride - 1), low.y - pitch.y * (drawing->sweep.stride - 1)};
    coir_grid_span(&map->grid, low, high, &drawing->sweep.first, &drawing->sweep.last);
    if (drawing->row) {
        drawing->sweep.first.row = drawing->sweep.last.row = drawing->row->row;
    }
    coir_tiles_sweep(coir_part_tiles(drawing->live), &drawing->sweep);
}

/* Along one axis: enlarges `*size` if it must, and returns how many copies, from `*start`, cover the view. */
static int count_repeats(bool repeats, double low, double high, float *size, double *start)
{
    *start = 0;
    if (!repeats) {
        return 1;
    }
    *size *= (float)fmax(ceil((high - low) / *size / MAX_REPEATS), 1);
    *start = floor(low / *size) * *size;
    return (int)fmin(fmax(ceil((high - *start) / *size), 0), MAX_REPEATS + 1);
}

static void draw_image(map_drawing *drawing, const coir_layer_detail *layer)
{
    coir_vec2 whole;
    coir_spot low, high, start;
    const coir_image_record *image = coir_maps_image(drawing->live.resource, layer->image, &whole);
    if (!image || !find_view(drawing, 0, &low, &high)) {
        return;
    }
    coir_vec2 size = whole;
    int columns = count_repeats(layer->repeat_x, low.x, high.x, &size.x, &start.x);
    int rows = count_repeats(layer->repeat_y, low.y, high.y, &size.y, &start.y);
    tile_quad what =
        make_tile_quad(drawing, image, whole, (coir_rect){0, 0, whole.x, whole.y},
                       coir_transform_scaling((coir_vec2){size.x / whole.x, size.y / whole.y}, (coir_vec2){0, 0}));
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            add_tile(drawing, &what,
                     to_pixels(drawing, (coir_spot){start.x + (double)size.x * column, start.y + (double)size.y * row}));
        }
    }
}

/* A camera that snaps is drawn up to a pixel from where it is, and the walk has rounded the layer's parallax apart from
 * that. The two would make a distant layer shake, so both are taken back, in pixels. */
static coir_vec2 unsnap(coir_stage *stage, uint32_t index, coir_live_part live, uint32_t layer_index)
{
    coir_found camera = coir_stage_find_silently(live.tilemap->camera);
    coir_found layer = coir_stage_find_silently(live.tilemap->layers[layer_index]);
    const coir_camera *view_camera = camera.stage ? coir_camera_of(stage, camera.index) : NULL;
    coir_vec2 drift = layer.stage ? coir_map_part_at(stage, layer.index)->layer.drift : (coir_vec2){0, 0};
    if (!view_camera || !coir_camera_snaps(stage, view_camera) || (drift.x == 0 && drift.y == 0)) {
        return (coir_vec2){0, 0};
    }
    coir_stage_mark_dirty(stage, index);
    coir_vec2 exact = coir_transform_vector(&live.tilemap->to_pixels, drift), rounded = coir_round(exact);
    return (coir_vec2){drift.x != 0 ? view_camera->snap_x.exact - view_camera->snap_x.shown + exact.x - rounded.x : 0,
                       drift.y != 0 ? view_camera->snap_y.exact - view_camera->snap_y.shown + exact.y - rounded.y : 0};
}

static void draw_object(map_drawing *drawing, const coir_node_props *props)
{
    coir_vec2 corner = coir_part_box(props).origin;
    uint32_t gid = coir_tile_object_gid(drawing->live.data->objects[drawing->live.part->index].tile, props);
    tile_quad what = quad_of_tile(drawing, gid, &props->size);
    add_tile(drawing, &what, to_pixels(drawing, (coir_spot){corner.x, -corner.y}));
}

static void draw_layer(map_drawing *drawing)
{
    const coir_map_data *map = drawing->live.data;
    uint32_t own = drawing->live.part->index;
    drawing->origin = to_pixels(drawing, (coir_spot){-map->grid.origin.x, -map->grid.origin.y});
    if (map->layers[own].kind == COIR_MAP_TILE_LAYER) {
        draw_tiles(drawing);
    } else if (map->layers[own].kind == COIR_MAP_IMAGE_LAYER) {
        draw_image(drawing, &map->layer_details[own]);
    }
}

/* The node at `index` draws the part at `source`: itself, or the layer that it is a `row` of. */
static void draw_part(coir_render_walk *walk, uint32_t index, uint32_t source, coir_map_row *row,
                      const coir_transform *space, const coir_walk_level *level, float opacity)
{
    const coir_node_props *props = &walk->stage->props[index];
    map_drawing drawing;
    drawing.live = coir_tilemap_peek(walk->stage, source);
    if (!drawing.live.resource) {
        return;
    }
    if (drawing.live.part->role == COIR_PART_ROOT) {
        drawing.live.tilemap->to_pixels = *space;
        return;
    }
    const coir_map_data *map = drawing.live.data;
    uint32_t own = drawing.live.part->index;
    bool is_object = drawing.live.part->role == COIR_PART_OBJECT;
    if (!is_object && !row && coir_layer_is_sorted(drawing.live.part)) {
        return;
    }
    coir_vec2 nudge = level->snap
                          ? unsnap(walk->stage, index, drawing.live, is_object ? map->object_details[own].layer : own)
                          : (coir_vec2){0, 0};

    drawing.list = &walk->graphics->list;
    drawing.space = (coir_transform){.x = space->x, .y = {-space->y.x, -space->y.y}};
    drawing.origin = (coir_spot){space->origin.x + nudge.x, space->origin.y + nudge.y};
    drawing.view = level->view;
    drawing.color = props->color;
    drawing.color.a = coir_fade(props->color.a, opacity);
    drawing.row = row;
    drawing.interlocks = false;
    coir_use_render_state(walk, index, level);

    /* An animated tile brings `redraw` forward, which tells whether this part has one. */
    coir_tilemap *tilemap = drawing.live.tilemap;
    int64_t others_redraw = tilemap->redraw;
    tilemap->redraw = INT64_MAX;
    if (!is_object) {
        draw_layer(&drawing);
        *(row ? &row->animated : &drawing.live.part->layer.animated) = tilemap->redraw != INT64_MAX;
    } else {
        draw_object(&drawing, props);
        if (tilemap->redraw != INT64_MAX) {
            coir_stage_mark_dirty(walk->stage, index);
        }
    }
    tilemap->redraw = others_redraw < tilemap->redraw ? others_redraw : tilemap->redraw;
}

void coir_draw_map(coir_render_walk *walk, uint32_t index, const coir_transform *space, const coir_walk_level *level,
                   float opacity)
{
    draw_part(walk, index, index, NULL, space, level, opacity);
}

void coir_draw_map_row(coir_render_walk *walk, uint32_t index, const coir_transform *space, const coir_walk_level *level,
                       float opacity)
{
    coir_map_row *row = coir_map_row_at(walk->stage, index);
    coir_found layer = coir_stage_find_silently(row->layer);
    if (layer.stage) {
        draw_part(walk, index, layer.index, row, space, level, opacity);
    }
}

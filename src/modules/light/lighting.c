/* The lighting node: it draws the lights into a light map, and multiplies what is below by that. */
#include "base/memory.h"
#include "modules/light/lights.h"
#include "render/images.h"
#include "scene/draw_node.h"
#include "scene/life.h"
#include "scene/offscreen.h"

enum {
    LIGHTING_Z = 1000000,
    FALLOFF_SIDE = 256,
};

/* ---- One light ---- */

typedef struct shining {
    coir_transform to_pixels; /* from the light's unit space */
    float red, green, blue;
    coir_list_triangles added;
    uint32_t vertex_count;
} shining;

static uint32_t add_vertex(shining *light, coir_vec2 point, float brightness)
{
    const float to_uv = 0.5F / COIR_LIGHT_REACH;
    light->added.vertices[light->vertex_count] =
        (coir_list_vertex){coir_transform_point(&light->to_pixels, point),
                           {0.5F + point.x * to_uv, 0.5F + point.y * to_uv},
                           {(uint8_t)(light->red * brightness + 0.5F), (uint8_t)(light->green * brightness + 0.5F),
                            (uint8_t)(light->blue * brightness + 0.5F), 255},
                           light->added.style,
                           {0, 0},
                           {1, 1}};
    return light->added.base + light->vertex_count++;
}

static void add_triangle(shining *light, uint32_t a, uint32_t b, uint32_t c)
{
    *light->added.indices++ = a;
    *light->added.indices++ = b;
    *light->added.indices++ = c;
}

static void add_sector(shining *light, const coir_sector *sector)
{
    uint32_t apex = add_vertex(light, sector->apex, (sector->brightness[0] + sector->brightness[1]) / 2);
    uint32_t first = add_vertex(light, sector->joints[0], sector->brightness[0]);
    uint32_t second = add_vertex(light, sector->joints[1], sector->brightness[1]);
    add_triangle(light, apex, first, second);
    if (coir_sector_is_cut(sector, 0)) {
        uint32_t end = add_vertex(light, sector->ends[0], sector->brightness[0]);
        add_triangle(light, first, end, second);
        first = end;
    }
    if (coir_sector_is_cut(sector, 1)) {
        add_triangle(light, first, add_vertex(light, sector->ends[1], sector->brightness[1]), second);
    }
}

static void add_sectors(coir_draw_list *list, coir_texture *falloff, const coir_visibility *visibility, shining light)
{
    uint32_t count = visibility->sector_count, cuts = 0;
    for (uint32_t i = 0; i < 2 * count; i++) {
        cuts += coir_sector_is_cut(&visibility->sectors[i / 2], (int)(i % 2));
    }
    if (count > 0 && coir_list_add_triangles(list, falloff, 3 * count + cuts, 3 * (count + cuts), &light.added)) {
        for (uint32_t i = 0; i < count; i++) {
            add_sector(&light, &visibility->sectors[i]);
        }
    }
}

/* ---- The light map ---- */

typedef struct light_map {
    coir_lights *all;
    coir_stage *stage;
    coir_texture *falloff;
    uint32_t root;
    coir_transform to_pixels; /* from the space of the root's children */
    coir_box view;
} light_map;

/* How much of its radius a light needs to cover the view. */
static float depth_to_cover(const coir_transform *to_pixels, coir_box view)
{
    float depth = 0;
    for (int i = 0; i < 4; i++) {
        coir_vec2 corner = {(float)(i & 1 ? view.right : view.left), (float)(i & 2 ? view.bottom : view.top)};
        depth = coir_transform_undo(to_pixels, corner, &corner) ? fmaxf(depth, coir_vec2_length(corner)) : 1;
    }
    return coir_clamp(depth, 0.01F, 1);
}

static void draw_light(const light_map *map, uint32_t index)
{
    const coir_light *light = (const coir_light *)coir_stage_state(map->stage, index);
    coir_color color = map->stage->props[index].color;
    coir_transform space;
    float strength =
        coir_lights_place(map->stage, index, map->root, (coir_node){0}, &space) * light->intensity * (float)color.a / 255;
    if (strength == 0 || light->radius == 0) {
        return;
    }
    coir_transform size = coir_transform_scaling((coir_vec2){light->radius, light->radius}, (coir_vec2){0, 0});
    space = coir_transform_combine(&space, &size);
    coir_transform to_pixels = coir_transform_combine(&map->to_pixels, &space);
    coir_quad box = coir_place_rect((coir_rect){-1, -1, 2, 2}, &to_pixels, false);
    if (!coir_in_view(box.corner, box.across, box.down, map->view, 0)) {
        return;
    }

    coir_visibility *visibility = &map->all->visibility;
    visibility->blocker_count = 0;
    visibility->depth = depth_to_cover(&to_pixels, map->view);
    if (light->shadows) {
        coir_shadows_gather(map->all, &space);
    }
    coir_visibility_find(visibility, &light->beam, sqrtf(fabsf(coir_transform_determinant(&to_pixels))));

    /* A vertex's colour cannot be above white, so a stronger light is added several times. */
    int passes = (int)ceilf(strength);
    float share = strength / (float)passes;
    shining shine = {to_pixels, .red = (float)color.r * share, .green = (float)color.g * share,
                     .blue = (float)color.b * share};
    for (int i = 0; i < passes && !visibility->out_of_memory; i++) {
        add_sectors(&map->stage->graphics->list, map->falloff, visibility, shine);
    }
}

/* How much of the light map applies. `opacity` includes that of the node's ancestors. If the light map faded as quickly as
 * they do, a dark world would get brighter while it fades out. This is the least that keeps it from that. */
static float strength_of(const coir_node_props *props, float opacity)
{
    float inherited = fminf(opacity / props->opacity, 1);
    float darkest = fmaxf(fminf(fminf(props->color.r, props->color.g), props->color.b), 1) / 255;
    return opacity / (1 - (1 - inherited) * (1 - darkest));
}

static void draw(coir_render_walk *walk, uint32_t index, const coir_transform *space, const coir_walk_level *level,
                 float opacity)
{
    /* Any change to the tree may move a light, so it is drawn again in every new list. */
    coir_stage *stage = walk->stage;
    coir_stage_mark_dirty(stage, index);

    coir_lights *all = (coir_lights *)coir_module_find(stage->context, &coir_lights_module);
    const coir_node_props *props = &stage->props[index];
    coir_color ambient = {props->color.r, props->color.g, props->color.b, 255};
    light_map map = {all, stage, coir_images_texture(walk->graphics, coir_images_find(walk->graphics, all->falloff)),
                     .root = stage->links[index].parent};
    coir_transform from_root;
    coir_offscreen offscreen;
    if (!map.falloff || !coir_transform_invert(&props->local, &from_root) ||
        !coir_offscreen_begin(walk, level, ambient, true, &offscreen)) {
        return;
    }
    map.to_pixels = coir_transform_combine(space, &from_root);
    map.to_pixels = coir_transform_combine(&offscreen.to_target, &map.to_pixels);
    map.view = offscreen.level.view;

    coir_render_state state = coir_level_render_state(&offscreen.level, COIR_BLEND_ADD);
    coir_list_set_render_state(&walk->graphics->list, &state);
    coir_shadows_begin(all, stage, map.root);
    for (uint32_t i = 0; i < all->lights.count; i++) {
        draw_light(&map, all->lights.nodes[i]);
    }
    walk->graphics->list.provisional |= all->visibility.out_of_memory;
    coir_offscreen_end(walk, level, &offscreen, COIR_BLEND_MULTIPLY,
                       (coir_color){255, 255, 255, coir_fade(255, strength_of(props, opacity))});
}

/* ---- The node ---- */

static bool draws_anywhere(const coir_stage *stage, uint32_t index, coir_rect *bounds)
{
    (void)stage, (void)index, (void)bounds;
    return false;
}

static uint64_t hash(const coir_stage *stage, uint32_t index)
{
    (void)stage, (void)index;
    return 1;
}

static const coir_node_type lighting_type = {
    .name = "lighting", .draw = draw, .bounds = draws_anywhere, .ignores_cascade = true, .hash = hash};

/* The brightness of a light in its unit space. It is level both at the centre and at the rim, so neither shows. */
static coir_image make_falloff(coir_graphics *graphics)
{
    coir_color *pixels = coir_alloc(sizeof *pixels * FALLOFF_SIDE * FALLOFF_SIDE);
    if (!pixels) {
        return (coir_image){0};
    }
    for (int i = 0; i < FALLOFF_SIDE * FALLOFF_SIDE; i++) {
        int x = 2 * (i % FALLOFF_SIDE) + 1 - FALLOFF_SIDE, y = 2 * (i / FALLOFF_SIDE) + 1 - FALLOFF_SIDE;
        float inside = fmaxf(1 - sqrtf((float)(x * x + y * y)) * COIR_LIGHT_REACH / FALLOFF_SIDE, 0);
        uint8_t level = (uint8_t)(255 * inside * inside * (3 - 2 * inside) + 0.5F);
        pixels[i] = (coir_color){level, level, level, 255};
    }
    coir_image image = coir_images_create(graphics, FALLOFF_SIDE, FALLOFF_SIDE, pixels);
    coir_free(pixels);
    if (image.id) {
        coir_image_set_filter(image, COIR_FILTER_LINEAR);
    }
    return image;
}

coir_node coir_lighting_create(coir_node parent, coir_color ambient)
{
    COIR_API_CALL;
    coir_found above = coir_stage_find(parent);
    coir_lights *all = above.stage ? (coir_lights *)coir_module_attach(above.stage->context, &coir_lights_module) : NULL;
    if (all && !all->falloff.id) {
        all->falloff = make_falloff(above.stage->graphics);
    }
    coir_node node =
        all && all->falloff.id ? coir_found_handle(coir_stage_create_node(above, &lighting_type)) : (coir_node){0};
    if (node.id && !(coir_node_set_color(node, ambient) && coir_node_set_z(node, LIGHTING_Z))) {
        coir_node_destroy(node);
        return (coir_node){0};
    }
    return node;
}

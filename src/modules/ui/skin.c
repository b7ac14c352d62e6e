/* Images in nine slices, which are the art of all controls, and the panel, which is nothing else. */
#include "base/check.h"
#include "modules/ui/draw.h"
#include "modules/ui/records.h"
#include "render/images.h"

#include <coir/layout.h>
#include <coir/sprite.h>

/* The four cuts across one axis, from the left or from the top. */
typedef struct cuts {
    float at[4];
} cuts;

/* Borders that don't fit shrink together. */
static cuts cut(float length, float first, float last)
{
    float scale = first + last > length ? length / (first + last) : 1;
    return (cuts){{0, first * scale, fmaxf(length - last * scale, first * scale), length}};
}

static coir_rect piece(const cuts *across, const cuts *down, int i)
{
    int column = i % 3, row = i / 3;
    return (coir_rect){across->at[column], down->at[row], fmaxf(across->at[column + 1] - across->at[column], 0),
                       fmaxf(down->at[row + 1] - down->at[row], 0)};
}

/* Where two borders meet, the seam between them is the middle. It is given a little width, so that it can be drawn. */
static cuts widen_seam(cuts source)
{
    static const float half_seam = 1.0F / 32;
    if (source.at[2] - source.at[1] < half_seam) {
        source.at[1] = fmaxf(source.at[1] - half_seam, 0);
        source.at[2] = fminf(source.at[2] + half_seam, source.at[3]);
    }
    return source;
}

static coir_rect source_piece(const cuts *across, const cuts *down, int i)
{
    cuts columns = i % 3 == 1 ? widen_seam(*across) : *across, rows = i / 3 == 1 ? widen_seam(*down) : *down;
    return piece(&columns, &rows, i);
}

coir_vec2 coir_slices_image_size(const coir_control *control, coir_image image)
{
    const coir_image_record *record = image.id ? coir_images_find(control->ui->stage->graphics, image) : NULL;
    return record ? record->size : (coir_vec2){0};
}

bool coir_slices_check(const coir_control *control, const coir_skin *skin, coir_image image)
{
    if (!image.id) {
        return true;
    }
    const coir_image_record *record = coir_images_check(control->ui->stage->graphics, image);
    if (!record) {
        return false;
    }
    return (skin->left >= 0 && skin->top >= 0 && skin->right >= 0 && skin->bottom >= 0 &&
            skin->left + skin->right <= record->size.x && skin->top + skin->bottom <= record->size.y) ||
           coir_fail(COIR_ERROR_ARGUMENT, "borders of %g, %g, %g and %g are negative or overlap in an image of %g x %g",
                     skin->left, skin->top, skin->right, skin->bottom, record->size.x, record->size.y);
}

static bool check_art(const coir_control *control, const coir_art *art)
{
    const coir_image states[] = {art->hovered, art->pressed, art->focused, art->disabled};
    for (size_t i = 0; i < sizeof states / sizeof *states; i++) {
        if (states[i].id &&
            !(coir_check_given("the skin's image, which those of the states go with,", art->skin.image.id) &&
              coir_slices_check(control, &art->skin, states[i]))) {
            return false;
        }
    }
    return coir_slices_check(control, &art->skin, art->skin.image);
}

static void destroy_sprites(const coir_slices *slices)
{
    for (int i = 0; i < 9; i++) {
        if (coir_node_alive(slices->sprites[i])) {
            coir_node_destroy(slices->sprites[i]);
        }
    }
}

static bool replace_art(coir_control *control, coir_slices *slices, const coir_art *art, int z)
{
    if (!check_art(control, art) || !(coir_node_alive(control->shape) || coir_control_add_shape(control))) {
        return false;
    }
    const coir_skin *skin = &art->skin;
    coir_slices made = {
        .hovered = art->hovered, .pressed = art->pressed, .focused = art->focused, .disabled = art->disabled};
    made.skin = skin->image.id ? *skin : (coir_skin){0};
    const float widths[] = {skin->left, 1, skin->right}, heights[] = {skin->top, 1, skin->bottom};
    for (int i = 0; skin->image.id && i < 9; i++) {
        if (widths[i % 3] > 0 && heights[i / 3] > 0) {
            made.sprites[i] = coir_sprite_create(control->parts, skin->image);
            if (!made.sprites[i].id || !coir_node_set_z(made.sprites[i], z)) {
                destroy_sprites(&made);
                return false;
            }
        }
    }
    destroy_sprites(slices);
    *slices = made;
    return true;
}

bool coir_slices_add(coir_control *control, coir_slices *slices, const coir_skin *skin)
{
    return replace_art(control, slices, &(coir_art){.skin = *skin}, 0);
}

/* The control's shape and its text are at 0, between the background and the rest. */
bool coir_slices_set(coir_control *control, coir_slices *slices, coir_part part, const coir_art *art)
{
    return replace_art(control, slices, art, part == COIR_PART_BACKGROUND ? -1 : (int)part);
}

bool coir_ui_set_art(coir_node control, coir_part part, const coir_art *art)
{
    COIR_API_CALL;
    static const char *const names[] = {"background", "fill", "mark", "knob"};
    coir_control *record = coir_control_of(control);
    if (!record || !record->kind->art) {
        return coir_stage_refuse_type(control, "control that can show art");
    }
    if (!coir_check_enum("part", (int)part, COIR_PART_KNOB)) {
        return false;
    }
    coir_slices *slices = record->kind->art(record, part);
    if (!slices) {
        return coir_fail(COIR_ERROR_ARGUMENT, "a %s has no %s", record->kind->noun, names[part]);
    }
    if (!coir_slices_set(record, slices, part, art ? art : &(coir_art){0})) {
        return false;
    }
    coir_control_refresh(record);
    return true;
}

uint64_t coir_slices_hash(const coir_control *control, uint64_t hash, const coir_slices *slices)
{
    const coir_image states[] = {slices->hovered, slices->pressed, slices->focused, slices->disabled};
    hash = coir_control_hash_skin(control, hash, &slices->skin);
    for (size_t i = 0; coir_slices_have_states(slices) && i < sizeof states / sizeof *states; i++) {
        hash = coir_control_hash_image(control, hash, states[i]);
    }
    return hash;
}

uint64_t coir_slices_hash_if_set(const coir_control *control, uint64_t hash, const coir_slices *slices)
{
    return slices->skin.image.id ? coir_slices_hash(control, hash, slices) : hash;
}

/* ---- Drawing ---- */

void coir_slices_show(const coir_slices *slices, bool visible)
{
    for (int i = 0; i < 9; i++) {
        if (slices->sprites[i].id) {
            coir_node_set_visible(slices->sprites[i], visible);
        }
    }
}

static void place_sprite(coir_node sprite, coir_rect source, coir_vec2 top_left, coir_vec2 size)
{
    coir_sprite_set_rect(sprite, source);
    coir_node_set_size(sprite, size);
    coir_node_set_anchor(sprite, (coir_vec2){0, 1});
    coir_node_set_position(sprite, top_left);
}

static void stretch(const coir_control *control, const coir_slices *slices, coir_image image, coir_color shade,
                    coir_rect rect)
{
    const coir_skin *skin = &slices->skin;
    coir_vec2 complete = coir_slices_image_size(control, image);
    cuts source_across = cut(complete.x, skin->left, skin->right), source_down = cut(complete.y, skin->top, skin->bottom);
    cuts across = cut(rect.width, skin->left, skin->right), down = cut(rect.height, skin->top, skin->bottom);

    for (int i = 0; complete.x > 0 && i < 9; i++) {
        coir_node sprite = slices->sprites[i];
        if (sprite.id) {
            coir_rect place = piece(&across, &down, i);
            coir_sprite_set_image(sprite, image);
            place_sprite(sprite, source_piece(&source_across, &source_down, i),
                         (coir_vec2){rect.x + place.x, rect.y + rect.height - place.y},
                         (coir_vec2){place.width, place.height});
            coir_node_set_color(sprite, coir_color_multiply(shade, control->visual.tint));
        }
    }
}

void coir_slices_draw(const coir_control *control, const coir_slices *slices, coir_image image, coir_color shade)
{
    stretch(control, slices, image, shade, coir_centered(control->visual.size));
}

/* Null if the state has none. */
static coir_image image_for_state(const coir_control *control, const coir_slices *slices)
{
    const coir_visual_state *visual = &control->visual;
    if (!visual->enabled) {
        return slices->disabled;
    }

    /* A text field shows its focus to a player who uses a pointer too. */
    if (control->kind->type && visual->focused && slices->focused.id) {
        return slices->focused;
    }
    if (visual->pressed) {
        return slices->pressed;
    }
    if (visual->shows_focus_ring && slices->focused.id) {
        return slices->focused;
    }
    return visual->hovered ? slices->hovered : (coir_image){0};
}

static void draw_state(const coir_control *control, const coir_slices *slices, coir_rect rect, bool shaded)
{
    const coir_visual_state *visual = &control->visual;
    coir_image image = image_for_state(control, slices);
    uint8_t level = 255;
    if (image.id) {
        /* Art for the disabled state needs no dimming. */
        coir_node_set_opacity(control->parts, 1);
    } else if (shaded && (visual->pressed || visual->hovered)) {
        level = visual->pressed ? 175 : 225;
    }
    stretch(control, slices, image.id ? image : slices->skin.image, (coir_color){level, level, level, 255}, rect);
}

void coir_slices_draw_in(const coir_control *control, const coir_slices *slices, coir_rect rect)
{
    draw_state(control, slices, rect, false);
}

void coir_slices_draw_shaded(const coir_control *control, const coir_slices *slices, coir_rect rect)
{
    draw_state(control, slices, rect, true);
}

void coir_slices_draw_cropped(const coir_control *control, const coir_slices *slices, coir_rect rect, coir_rect shown)
{
    coir_node sprite = slices->sprites[4];
    coir_slices_draw_in(control, slices, rect);
    coir_vec2 size = coir_slices_image_size(control, coir_sprite_image(sprite));
    float top = shown.y + shown.height;
    coir_rect source = {shown.x * size.x, fmaxf(1 - top, 0) * size.y, shown.width * size.x, shown.height * size.y};
    source.width = fminf(source.width, size.x - source.x);
    source.height = fminf(source.height, size.y - source.y);

    bool visible = source.width > 0.01F && source.height > 0.01F;
    coir_node_set_visible(sprite, visible);
    if (visible) {
        place_sprite(sprite, source, (coir_vec2){rect.x + shown.x * rect.width, rect.y + top * rect.height},
                     (coir_vec2){shown.width * rect.width, shown.height * rect.height});
    }
}

void coir_slices_draw_panel(const coir_control *control, const coir_slices *slices)
{
    if (slices->skin.image.id) {
        coir_slices_draw_in(control, slices, coir_centered(control->visual.size));
        return;
    }
    const coir_theme *theme = &control->theme;
    coir_rect rect = coir_centered(control->visual.size);
    coir_ui_draw_box(control, rect, theme->radius * 1.6F, theme->panel);
    coir_ui_draw_border(control, rect, theme->radius * 1.6F, 1, theme->border);
}

/* ---- Panels ---- */

static coir_vec2 measure(coir_control *control)
{
    coir_image image = ((coir_panel_record *)control)->slices.skin.image;
    float em = control->theme.text_size;
    return image.id ? coir_slices_image_size(control, image) : (coir_vec2){12 * em, 8 * em};
}

static void draw(coir_control *control)
{
    coir_slices_draw_panel(control, &((coir_panel_record *)control)->slices);
}

static uint64_t hash(const coir_control *control)
{
    return coir_slices_hash(control, 6, &((const coir_panel_record *)control)->slices);
}

static coir_slices *art_of(coir_control *control, coir_part part)
{
    return part == COIR_PART_BACKGROUND ? &((coir_panel_record *)control)->slices : NULL;
}

coir_node coir_panel_create(coir_node parent, const coir_panel_desc *desc)
{
    COIR_API_CALL;
    static const coir_control_kind kind = {
        .noun = "panel", .size = sizeof(coir_panel_record), .measure = measure, .draw = draw, .hash = hash, .art = art_of};
    const coir_panel_desc given = desc ? *desc : (coir_panel_desc){0};
    coir_panel_record *panel = coir_control_begin(parent, &kind, given.size);
    if (!panel) {
        return (coir_node){0};
    }
    return coir_control_finish(&panel->control, coir_slices_add(&panel->control, &panel->slices, &given.skin), NULL, NULL);
}

/* Images in nine slices, and the panel, which is nothing else. */
#include "base/check.h"
#include "modules/ui/draw.h"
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

bool coir_slices_add(coir_control *control, coir_slices *slices, const coir_skin *skin)
{
    if (!coir_slices_check(control, skin, skin->image) ||
        !(coir_node_alive(control->shape) || coir_control_add_shape(control))) {
        return false;
    }
    slices->skin = *skin;
    const float widths[] = {skin->left, 1, skin->right}, heights[] = {skin->top, 1, skin->bottom};
    for (int i = 0; skin->image.id && i < 9; i++) {
        if (widths[i % 3] > 0 && heights[i / 3] > 0) {
            slices->sprites[i] = coir_sprite_create(control->parts, skin->image);
            if (!slices->sprites[i].id) {
                return false;
            }
        }
    }
    return true;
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
            coir_sprite_set_rect(sprite, source_piece(&source_across, &source_down, i));
            coir_node_set_size(sprite, (coir_vec2){place.width, place.height});
            coir_node_set_anchor(sprite, (coir_vec2){0, 1});
            coir_node_set_position(sprite, (coir_vec2){rect.x + place.x, rect.y + rect.height - place.y});
            coir_node_set_color(sprite, coir_color_multiply(shade, control->visual.tint));
        }
    }
}

void coir_slices_draw(const coir_control *control, const coir_slices *slices, coir_image image, coir_color shade)
{
    stretch(control, slices, image, shade, coir_centered(control->visual.size));
}

void coir_slices_draw_in(const coir_control *control, const coir_slices *slices, coir_rect rect)
{
    stretch(control, slices, slices->skin.image, (coir_color){255, 255, 255, 255}, rect);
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

typedef struct panel_record {
    coir_control control;
    coir_slices slices;
} panel_record;

static coir_vec2 measure(coir_control *control)
{
    coir_image image = ((panel_record *)control)->slices.skin.image;
    float em = control->theme.text_size;
    return image.id ? coir_slices_image_size(control, image) : (coir_vec2){12 * em, 8 * em};
}

static void draw(coir_control *control)
{
    coir_slices_draw_panel(control, &((panel_record *)control)->slices);
}

static uint64_t hash(const coir_control *control)
{
    return coir_control_hash_skin(control, 6, &((const panel_record *)control)->slices.skin);
}

coir_node coir_panel_create(coir_node parent, const coir_panel_desc *desc)
{
    COIR_API_CALL;
    static const coir_control_kind kind = {
        .noun = "panel", .size = sizeof(panel_record), .measure = measure, .draw = draw, .hash = hash};
    const coir_panel_desc given = desc ? *desc : (coir_panel_desc){0};
    panel_record *panel = coir_control_begin(parent, &kind, given.size);
    if (!panel) {
        return (coir_node){0};
    }
    return coir_control_finish(&panel->control, coir_slices_add(&panel->control, &panel->slices, &given.skin), NULL, NULL);
}

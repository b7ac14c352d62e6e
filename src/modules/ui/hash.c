#include "modules/text/fonts.h"
#include "modules/ui/control.h"
#include "render/images.h"

#include <coir/label.h>

uint64_t coir_control_hash_image(const coir_control *control, uint64_t hash, coir_image image)
{
    return coir_hash_add(hash, coir_images_hash(control->ui->stage->graphics, image));
}

uint64_t coir_control_hash_skin(const coir_control *control, uint64_t hash, const coir_skin *skin)
{
    hash = coir_control_hash_image(control, hash, skin->image);
    return skin->image.id ? COIR_HASH(hash, skin->left, skin->top, skin->right, skin->bottom) : hash;
}

uint64_t coir_control_hash_text(uint64_t hash, coir_node label)
{
    return coir_hash_text(hash, coir_node_alive(label) ? coir_label_text(label) : NULL);
}

uint64_t coir_theme_hash(const coir_graphics *graphics, const coir_theme *theme)
{
    const coir_color colors[] = {theme->text,  theme->hint,   theme->surface, theme->well,
                                 theme->panel, theme->border, theme->accent,  theme->focus};
    uint64_t font = coir_fonts_hash(graphics, theme->font);
    bool empty = font == 0 && theme->text_size == 0 && theme->radius == 0;
    for (size_t i = 0; i < sizeof colors / sizeof *colors; i++) {
        empty = empty && coir_color_bits(colors[i]) == 0;
    }
    return empty ? 0 : coir_hash_bytes(COIR_HASH(font, theme->text_size, theme->radius), colors, sizeof colors);
}

uint64_t coir_control_hash(const coir_stage *stage, uint32_t index)
{
    const coir_ui *ui = coir_ui_of(stage);
    const coir_control *control = ui ? coir_control_at(ui, index) : NULL;
    if (!control) {
        return 0;
    }
    uint64_t own = control->kind->hash ? control->kind->hash(control) : 0;
    uint64_t theme = control->theme_stamp ? coir_theme_hash(stage->graphics, &control->own_theme) : 0;
    return coir_hash_add(own, theme + control->disabled + 2U * (uint64_t)(ui->focus.control == control));
}

#include "rig.h"

#include "director/director.h"
#include "modules/text/label.h"

#include <string.h>

bool read_file(void *user, const char *path, coir_file *file)
{
    return read_memory_disk(user, path, file) || coir_disk_read(user, path, file);
}

void put_text(const char *name, const char *text)
{
    put_bytes(name, text, strlen(text));
}

void put_picture(const char *name, int width, int height, coir_color *pixels)
{
    put_file(name, encode_png(width, height, pixels));
}

static const coir_director_desc desc = {.width = 256, .height = 128, .read = read_file};

int text_set_up(void **state)
{
    *state = fixture_open(coir_director_create(&desc));
    return 0;
}

int text_picture_set_up(void **state)
{
    *state = picture_fixture(desc);
    return 0;
}

coir_font chinese_font(coir_director *director)
{
    if (strstr(CHINESE_FONT, "NOTFOUND")) {
        print_message("WenQuanYi Micro Hei is not installed, so Chinese is not tried.\n");
        skip();
    }
    coir_font font = coir_font_load(director, CHINESE_FONT);
    assert_true(font.id);
    return font;
}

void put_block_font(void)
{
    coir_color first[12 * 8], second[6 * 8];
    for (size_t i = 0; i < COUNT(first); i++) {
        first[i] = rgb(i % 12 < 6 ? 0xFFFFFF : 0xFF0000);
        second[i / 2] = rgb(0x00FF00);
    }
    put_picture("fonts/first page.png", 12, 8, first);
    put_picture("fonts/more/é.png", 6, 8, second);
    put_text("fonts/blocks.fnt", "info face=\"Blocks\" size=10\n"
                                 "common lineHeight=10 base=9 pages=2\n"
                                 "page id=0 file=\"first page.png\"\n"
                                 "page id=1 file=\"more\\é.png\"\n"
                                 "char id=32 x=0 y=0 width=0 height=0 xadvance=4\n"
                                 "char id=65 x=0 y=0 width=6 height=8 xoffset=1 yoffset=1 xadvance=8\n"
                                 "char id=66 x=6 y=0 width=6 height=8 xoffset=1 yoffset=1 xadvance=8\n"
                                 "char id=67 x=0 y=0 width=6 height=8 xoffset=1 yoffset=1 xadvance=8 page=1\n"
                                 "kerning first=65 second=66 amount=-2\n");
}

coir_node add_label(coir_node parent, float x, float y, const char *text, coir_text_style style)
{
    coir_node label = coir_label_create(parent, text, &style);
    assert_true(coir_node_set_anchor(label, (coir_vec2){0, 1}));
    assert_true(coir_node_set_position(label, (coir_vec2){x, y}));
    return label;
}

const coir_text_layout *layout_of(coir_node label)
{
    coir_found found = coir_stage_find(label);
    assert_non_null(found.stage);
    return &coir_label_of(found.stage, found.index)->layout;
}

const coir_glyphs *atlas_of(coir_director *director)
{
    return &coir_fonts_of(&director->graphics)->glyphs;
}

int atlas_pages(coir_director *director)
{
    int count = 0;
    for (int i = 0; i < COIR_GLYPH_MAX_PAGES; i++) {
        count += atlas_of(director)->pages[i].texture != NULL;
    }
    return count;
}

const char *lines_of(coir_node label)
{
    static char lines[1024];
    const char *text = coir_label_text(label);
    size_t length = 0;
    for (int i = 0; text[i] != '\0' && length + 2 < sizeof lines; i++) {
        if (i > 0 && coir_label_caret(label, i).y != coir_label_caret(label, i - 1).y) {
            lines[length++] = '|';
        }
        lines[length++] = text[i];
    }
    lines[length] = '\0';
    return lines;
}

ink shoot_ink(coir_director *director)
{
    const coir_color *pixels = shoot(director);
    coir_view view = coir_director_view(director);
    ink found = {.left = view.frame_width, .bottom = view.frame_height};
    for (int i = 0; i < view.frame_width * view.frame_height; i++) {
        int x = i % view.frame_width, y = view.frame_height - 1 - i / view.frame_width;
        int light = (pixels[i].r + pixels[i].g + pixels[i].b) / 3;
        if (light > 8) {
            found.left = x < found.left ? x : found.left;
            found.bottom = y < found.bottom ? y : found.bottom;
            found.right = x >= found.right ? x + 1 : found.right;
            found.top = y >= found.top ? y + 1 : found.top;
            found.soft += light < 247;
        }
        found.light += light / 255.0;
    }
    return found;
}

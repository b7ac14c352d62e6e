/* What the tests of text share: files in memory, fonts to work with, and ways to look at a label. */
#pragma once

#include "modules/text/fonts.h"
#include "support/memory_disk.h"
#include "support/picture.h"

/* A reader for a director: the disk in memory, and then the real one. */
bool read_file(void *user, const char *path, coir_file *file);

/* These write to the disk in memory. */
void put_text(const char *name, const char *text);
void put_picture(const char *name, int width, int height, coir_color *pixels);

/* A director with that reader. The design size and the framebuffer are 256 x 128. */
int text_set_up(void **state);
int text_picture_set_up(void **state);
#define text_test(test) cmocka_unit_test_setup_teardown(test, text_set_up, game_tear_down)
#define text_picture_test(test) cmocka_unit_test_setup_teardown(test, text_picture_set_up, game_tear_down)

/* Skips the test if the font is not installed. */
coir_font chinese_font(coir_director *director);

/* Puts "fonts/blocks.fnt" and its two pages. Its em and its lines are 10 pixels, and each letter is
 * a block 6 wide and 8 high on an advance of 8: A is white, B is red, and C, on the second page, is
 * green. A space is 4, and B draws 2 nearer after A. */
void put_block_font(void);

/* A label whose top left is at (x, y). */
coir_node add_label(coir_node parent, float x, float y, const char *text, coir_text_style style);

/* Internal state, which no public call gives. */
const coir_text_layout *layout_of(coir_node label);
const coir_glyphs *atlas_of(coir_director *director);
int atlas_pages(coir_director *director);

/* The label's text, with a bar wherever a line begins after the first. */
const char *lines_of(coir_node label);

/* The pixels of a capture that are not black: the box around them, with y up, and their light in whole pixels. */
typedef struct ink {
    int left, bottom, right, top;
    double light;
    int soft; /* those that are neither dark nor bright */
} ink;

ink shoot_ink(coir_director *director);

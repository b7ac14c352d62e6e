/* Files that a test makes in memory, and gives to a director. */
#pragma once

#include "support/game.h"

/* These return a file whose cleanup frees it. `color` is 0xRRGGBB. */
coir_file encode_png(int width, int height, coir_color *pixels);
coir_file make_png(int width, int height, uint32_t color);

/* A copy of `text` with a double quote for each apostrophe, so that JSON and XML need no backslashes in C. */
coir_file make_quoted(const char *text);

/* These give the director a file. The text must outlive the director. */
void add_png(coir_director *director, const char *path, int width, int height, uint32_t color);
void add_text(coir_director *director, const char *path, const char *text);

/* Files on the real disk. The macros work in SCRATCH, a folder that the build defines for the test. */
#pragma once

#include "support/support.h"

/* Removes a file, or a folder with all that is in it. It need not exist. */
void remove_tree(const char *path);

/* Creates the folder, or empties it. */
#define empty_scratch() empty_folder(SCRATCH)
void empty_folder(const char *folder);

/* Each save changes the file's time or size, however coarse the clock is, so that hot reload sees it. */
#define save_bytes(name, bytes, size) save_bytes_in(SCRATCH, name, bytes, size)
#define save_text(name, text) save_text_in(SCRATCH, name, text)
#define save_png(name, width, height, color) save_png_in(SCRATCH, name, width, height, color)
void save_bytes_in(const char *folder, const char *name, const void *bytes, size_t size);
void save_text_in(const char *folder, const char *name, const char *text);
void save_png_in(const char *folder, const char *name, int width, int height, uint32_t color);

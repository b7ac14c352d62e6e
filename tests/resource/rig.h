/* Files for the tests of loading to work on, and callbacks that leave a trail. */
#pragma once

#include "support/picture.h"

/* A PNG of one colour. Its cleanup frees it. */
coir_file make_png(int width, int height, uint32_t color);

/* These give the director a file in memory. The text must outlast it. */
void add_png(coir_director *director, const char *path, int width, int height, uint32_t color);
void add_text(coir_director *director, const char *path, const char *text);

/* These write into SCRATCH. Each save changes the file's time, however coarse the clock is. */
void save_bytes(const char *name, const void *bytes, size_t size);
void save_text(const char *name, const char *text);
void save_png(const char *name, int width, int height, uint32_t color);
void empty_scratch(void);

/* A director whose files arrive as they are ready, as in a window. */
coir_director *create_live_director(coir_director_desc desc);

/* Leaves a trail such as "50% 100% done ended", with the load's `word` before each. A failure is "failed", and
 * is kept in `last_failure`. */
coir_load_desc noting(const char *word, const char *const *paths, int count);
#define NOTING(word, ...) noting(word, (const char *[]){__VA_ARGS__}, COUNT(((const char *[]){__VA_ARGS__})))
coir_load start(coir_director *director, coir_load_desc desc);
extern char last_failure[1024];
extern int loads_ended;

/* Runs frames until one more load has ended. */
void run_until_ended(coir_director *director);

/* A sprite that fills a view of 64 x 64. */
coir_node fill_view(coir_node parent, coir_image image);

/* The errors that have been logged since the last call, each on a line. Call collect_errors first. */
void collect_errors(void);
const char *take_errors(void);

/* --expect: the last frame against an image. */
#pragma once

#include <coir/director.h>

/* Fails, saying where they differ, unless the frame looks like the image in the file. */
bool coir_expect_image(coir_director *director, const char *path);

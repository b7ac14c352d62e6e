/* --expect: the last frame against a picture. */
#pragma once

#include <coir/director.h>

/* Fails, saying where they differ, unless the frame looks like the picture in the file. */
bool coir_expect_picture(coir_director *director, const char *path);

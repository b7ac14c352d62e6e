/* --dump: a director and its trees as JSON. docs/inspector.md has the format. */
#pragma once

#include <coir/director.h>

#include <stdio.h>

/* A director that has been destroyed has no nodes. */
bool coir_dump_write(coir_director *director, const char *path);

/* As a JSON string. Bytes that are not UTF-8 become U+FFFD. */
void coir_dump_quote(FILE *file, const char *text);

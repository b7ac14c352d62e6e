/* A game whose files are in memory, and short ways to write them. */
#pragma once

#include "support/log.h"
#include "support/memory_disk.h"
#include "support/picture.h"

/* The design size and the framebuffer are 64 x 64, the filter is the nearest, and "sheet.png" is 64 x 64 and white. */
int atlas_set_up(void **state);
int atlas_tear_down(void **state);
#define atlas_test(test) cmocka_unit_test_setup_teardown(test, atlas_set_up, atlas_tear_down)

/* The same on each drawer, under picture_run. */
int atlas_picture_set_up(void **state);
#define atlas_picture_test(test) cmocka_unit_test_setup_teardown(test, atlas_picture_set_up, atlas_tear_down)

void put_sheet(const char *name, int width, int height, coir_color *pixels);

/* An apostrophe in `text` stands for a double quote. */
void put_text(const char *name, const char *text);

/* Writes the file, and loads it. */
coir_atlas load_text(fixture *game, const char *name, const char *text);

/* Writes the file, and reads it again as a watcher would. */
bool reload_text(fixture *game, const char *name, const char *text);

#define PLIST(body) "<?xml version='1.0'?>\n<plist version='1.0'><dict>\n" body "</dict></plist>"
#define DICT(key, body) "<key>" key "</key><dict>" body "</dict>\n"
#define ARRAY(key, body) "<key>" key "</key><array>" body "</array>"
#define ITEM(text) "<string>" text "</string>"
#define TEXT(key, text) "<key>" key "</key>" ITEM(text)
#define NUMBER(key, text) "<key>" key "</key><real>" text "</real>"
#define YES(key) "<key>" key "</key><true/>"

/* An atlas on "sheet.png". */
#define FRAMES(format, frames)                                                                                             \
    PLIST(DICT("frames", frames) DICT("metadata", NUMBER("format", format) TEXT("textureFileName", "sheet.png")))

/* For format 2, and for a JSON hash: a frame of `width` x 4. */
#define PLIST_FRAME(name, width) DICT(name, TEXT("frame", "{{0,0},{" #width ",4}}"))
#define JSON_FRAME(name, width, more) "'" name "':{'frame':{'x':0,'y':0,'w':" #width ",'h':4}" more "}"
#define JSON(frames, meta) "{'frames':{" frames "},\n'meta':{'image':'sheet.png'" meta "}}"

/* Advances by steps of `dt` until the action ends, and notes the sprite's width after each. */
void note_widths(fixture *game, coir_action action, coir_node sprite, double dt);
void note_event(void *user, const char *event);

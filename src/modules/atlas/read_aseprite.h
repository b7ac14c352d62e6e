/* What the parts of the reader of Aseprite's JSON share. */
#pragma once

#include "modules/atlas/read_json.h"

typedef struct coir_aseprite_tag {
    const char *name;
    uint32_t line;
    int from, to; /* numbers on the timeline */
    bool reverse, ping_pong;
    uint32_t repeats; /* zero if it does not say */
} coir_aseprite_tag;

/* With split layers every layer has all the numbers. This counts the frames of the one that begins at `first`. */
uint32_t coir_aseprite_count_layer(const coir_atlas_file *file, uint32_t first);

/* Gives each frame its number on Aseprite's timeline, which is below COIR_ATLAS_MAX_FRAMES. Returns false if the names do
 * not tell, and each number is then the frame's place in the file. Unless the file is known to be `from_aseprite`, only
 * names of the default form tell. */
bool coir_aseprite_number_frames(const coir_atlas_file *file, bool from_aseprite, const coir_aseprite_tag *tags,
                                 int tag_count, int *numbers);

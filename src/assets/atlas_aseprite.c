/* What Aseprite adds to a JSON atlas: durations, tags, the user data of cels, and the pivots of slices. */
#include "assets/atlas_json.h"
#include "assets/number.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

/* A cue for each frame, which the tags pick from. */
typedef struct timeline {
    coir_atlas_cue *cues;
    int count;
} timeline;

static bool read_durations(coir_atlas_draft *draft, const cJSON *frames, timeline *time)
{
    uint32_t index = 0;
    for (const cJSON *frame = frames->child; frame; frame = frame->next, index++) {
        int milliseconds = 100;
        if (!coir_json_int(draft->name, frame, "duration", &milliseconds)) {
            return false;
        }
        if (milliseconds < 0) {
            coir_atlas_come_to(draft, frame);
            return coir_atlas_fail(draft, COIR_ERROR_FORMAT, "the frame's duration is %d, which is negative", milliseconds);
        }
        time->cues[index] = (coir_atlas_cue){.frame = index, .seconds = milliseconds / 1000.0};
    }
    return true;
}

static bool read_cel(coir_atlas_draft *draft, const cJSON *cel, timeline *time)
{
    int frame = -1;
    const char *data = "";
    return coir_atlas_enter(draft, cel, "cel") && coir_json_int(draft->name, cel, "frame", &frame) &&
           coir_json_string(draft->name, cel, "data", &data) &&
           (frame < 0 || frame >= time->count || !*data ||
            coir_atlas_add_event(draft, &time->cues[frame].event, data, NULL));
}

static bool read_events(coir_atlas_draft *draft, const cJSON *meta, timeline *time)
{
    const cJSON *layers = NULL;
    bool read = coir_json_array(draft->name, meta, "layers", &layers);
    for (const cJSON *layer = coir_atlas_first(layers); read && layer; layer = layer->next) {
        const cJSON *cels = NULL;
        read = coir_atlas_enter(draft, layer, "layer") && coir_json_array(draft->name, layer, "cels", &cels);
        for (const cJSON *cel = coir_atlas_first(cels); read && cel; cel = cel->next) {
            read = read_cel(draft, cel, time);
        }
    }
    return read;
}

/* A key holds from its frame to the next key's. Its pivot is in pixels from the slice's top left. */
static bool read_pivot_keys(coir_atlas_draft *draft, const cJSON *keys)
{
    coir_atlas_file *file = draft->file;
    int done = 0;
    for (const cJSON *key = keys->child; key; key = key->next) {
        float bounds[2] = {0}, pivot[2] = {NAN, NAN};
        int first = 0, end = INT32_MAX;
        if (!coir_atlas_enter(draft, key, "slice's key") || !coir_json_int(draft->name, key, "frame", &first) ||
            !coir_json_int(draft->name, key->next, "frame", &end) ||
            !coir_atlas_read_lengths(draft, key, "bounds", "xy", bounds) ||
            !coir_atlas_read_lengths(draft, key, "pivot", "xy", pivot)) {
            return false;
        }
        for (done = first > done ? first : done; done < end && done < (int)file->frame_count; done++) {
            coir_atlas_frame *frame = &file->frames[done];
            if (!isnan(pivot[0])) {
                frame->pivot =
                    (coir_vec2){(bounds[0] + pivot[0]) / frame->size.x, 1 - (bounds[1] + pivot[1]) / frame->size.y};
            }
        }
    }
    return true;
}

/* Those of the first slice that has any. */
static bool read_pivots(coir_atlas_draft *draft, const cJSON *meta)
{
    const cJSON *slices = NULL;
    bool read = coir_json_array(draft->name, meta, "slices", &slices);
    for (const cJSON *slice = coir_atlas_first(slices); read && slice; slice = slice->next) {
        const cJSON *keys = NULL;
        read = coir_atlas_enter(draft, slice, "slice") && coir_json_array(draft->name, slice, "keys", &keys);
        if (keys && cJSON_HasObjectItem(keys->child, "pivot")) {
            return read_pivot_keys(draft, keys);
        }
    }
    return read;
}

typedef struct tag {
    const char *name;
    int from, to;
    bool reverse, ping_pong;
    uint32_t repeats; /* zero if it does not say */
} tag;

static bool add_tag(coir_atlas_draft *draft, const tag *given, const timeline *time)
{
    /* One round of a ping-pong leaves out both ends on the way back, so that it loops evenly. */
    int count = given->to - given->from + 1;
    bool returns = given->ping_pong && count > 1;
    bool added = coir_atlas_add_sequence(draft, given->name);
    for (int i = 0; added && i < (returns ? 2 * count - 2 : count); i++) {
        int along = i < count ? i : 2 * count - 2 - i;
        added = coir_atlas_add_cue(draft, time->cues[given->reverse ? given->to - along : given->from + along]);
    }

    /* Aseprite counts each way of a ping-pong as a repeat. */
    if (added && given->repeats > 0) {
        coir_atlas_latest_sequence(draft)->length = (uint64_t)given->repeats * (uint64_t)(count - returns) + returns;
    }
    return added;
}

static bool read_direction(coir_atlas_draft *draft, const cJSON *item, tag *read)
{
    static const char *const names[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const char *direction = names[0];
    if (!coir_json_string(draft->name, item, "direction", &direction)) {
        return false;
    }
    for (int i = 0; i < 4; i++) {
        if (strcmp(direction, names[i]) == 0) {
            read->reverse = i % 2 == 1;
            read->ping_pong = i >= 2;
            return true;
        }
    }
    return coir_atlas_fail(draft, COIR_ERROR_FORMAT, "\"%.40s\" is not a direction that Aseprite has", direction);
}

/* Aseprite writes this number as a string. */
static bool read_repeats(coir_atlas_draft *draft, const cJSON *item, tag *read)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(item, "repeat"));
    double repeats = text ? -1 : 0;
    if (text) {
        coir_number_read(text, strlen(text), &repeats);
    } else if (!coir_json_number(draft->name, item, "repeat", &repeats)) {
        return false;
    }
    if (repeats < 0 || repeats > UINT32_MAX || repeats != floor(repeats)) {
        return coir_atlas_fail(draft, COIR_ERROR_FORMAT, "the tag's \"repeat\" is not a count");
    }
    read->repeats = (uint32_t)repeats;
    return true;
}

static bool read_tags(coir_atlas_draft *draft, const cJSON *tags, const timeline *time)
{
    bool warned = false;
    for (const cJSON *item = tags->child; item; item = item->next) {
        tag read = {.name = "", .from = -1, .to = -1};
        if (!coir_atlas_enter(draft, item, "tag") || !coir_json_string(draft->name, item, "name", &read.name) ||
            !coir_json_int(draft->name, item, "from", &read.from) || !coir_json_int(draft->name, item, "to", &read.to) ||
            !read_direction(draft, item, &read) || !read_repeats(draft, item, &read)) {
            return false;
        }
        if (read.from < 0 || read.to < read.from) {
            return coir_atlas_fail(draft, COIR_ERROR_FORMAT, "the tag's \"from\" and \"to\" are not a range of frames");
        }

        /* An export of only some frames still lists every tag. */
        if (read.to >= time->count && !warned) {
            coir_warn("%s: line %lu: the tag \"%s\" runs past the last frame, so it and any like it are left out",
                      draft->name, (unsigned long)draft->line, read.name);
            warned = true;
        }
        if (read.to < time->count && !add_tag(draft, &read, time)) {
            return false;
        }
    }
    return true;
}

bool coir_atlas_read_aseprite(coir_atlas_draft *draft, const cJSON *frames, const cJSON *meta)
{
    const cJSON *tags = NULL;
    if (!coir_json_array(draft->name, meta, "frameTags", &tags)) {
        return false;
    }
    if (!frames->child || (!tags && !cJSON_HasObjectItem(frames->child, "duration"))) {
        return true;
    }

    timeline time = {coir_alloc(draft->file->frame_count * sizeof *time.cues), (int)draft->file->frame_count};
    bool read = time.cues && read_durations(draft, frames, &time) && read_events(draft, meta, &time) &&
                read_pivots(draft, meta) && (!tags || read_tags(draft, tags, &time)) &&
                (draft->file->sequence_count > 0 || add_tag(draft, &(tag){.name = "", .to = time.count - 1}, &time));
    coir_free(time.cues);
    return read;
}

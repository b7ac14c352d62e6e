/* What Aseprite adds to a JSON atlas: durations, tags, the user data of cels, and the pivots of slices. */
#include "modules/atlas/read_aseprite.h"

#include "base/memory.h"
#include "io/number.h"

#include <math.h>
#include <string.h>

/* Aseprite's own timeline, of which the file may have only some frames. */
typedef struct timeline {
    int *numbers;                   /* beside the file's frames */
    bool named;                     /* their names gave those */
    uint32_t animated;              /* how many of them, from the first, the animations pick from */
    coir_atlas_keyframe *keyframes; /* one for each number that those have, in order */
    int *keyframes_before;          /* for each number up to `length` */
    int length;
} timeline;

static int keyframes_before(const timeline *time, int64_t number)
{
    return time->keyframes_before[number < 0 ? 0 : number < time->length ? number : time->length];
}

/* Null if that frame was left out. */
static coir_atlas_keyframe *keyframe_at(const timeline *time, int64_t number)
{
    int before = keyframes_before(time, number);
    return keyframes_before(time, number + 1) > before ? &time->keyframes[before] : NULL;
}

static bool lay_out(const coir_atlas_file *file, const coir_json *meta, const coir_aseprite_tag *tags, int tag_count,
                    timeline *time)
{
    time->numbers = coir_alloc(file->frame_count * sizeof *time->numbers);
    time->keyframes = time->numbers ? coir_alloc(file->frame_count * sizeof *time->keyframes) : NULL;
    if (!time->keyframes) {
        return false;
    }
    const coir_json *app = coir_json_find(meta, "app");
    bool from_aseprite = app && app->text && strstr(app->text, "aseprite");
    time->named = coir_aseprite_number_frames(file, from_aseprite, tags, tag_count, time->numbers);
    time->animated = time->named ? coir_aseprite_count_layer(file, 0) : file->frame_count;
    for (uint32_t i = 0; i < file->frame_count; i++) {
        time->length = time->numbers[i] >= time->length ? time->numbers[i] + 1 : time->length;
    }
    time->keyframes_before = coir_alloc(((size_t)time->length + 1) * sizeof *time->keyframes_before);
    if (!time->keyframes_before) {
        return false;
    }
    for (uint32_t i = 0; i < time->animated; i++) {
        time->keyframes_before[time->numbers[i] + 1] = 1;
    }
    for (int number = 0; number < time->length; number++) {
        time->keyframes_before[number + 1] += time->keyframes_before[number];
    }
    return true;
}

/* ---- Frames ---- */

bool coir_atlas_read_duration(coir_atlas_builder *builder, const coir_json *frame, coir_atlas_durations *durations)
{
    durations->wanted |= builder->file->frame_count == 1 && coir_json_find(frame, "duration");
    if (!durations->wanted) {
        return true;
    }
    int milliseconds = 100;
    if (!coir_json_int(builder->name, frame, "duration", &milliseconds) ||
        !COIR_RESERVE(durations->milliseconds, durations->capacity, durations->count + 1)) {
        return false;
    }
    durations->milliseconds[durations->count++] = milliseconds;
    coir_atlas_come_to(builder, frame);
    return milliseconds >= 0 ||
           coir_atlas_fail(builder, COIR_ERROR_FORMAT, "the frame's duration is %d, which is negative", milliseconds);
}

static void give_durations(const coir_atlas_durations *durations, const timeline *time)
{
    for (uint32_t i = 0; i < time->animated; i++) {
        *keyframe_at(time, time->numbers[i]) =
            (coir_atlas_keyframe){.frame = i, .seconds = durations->milliseconds[i] / 1000.0};
    }
}

static bool read_cel(coir_atlas_builder *builder, const coir_json *cel, timeline *time)
{
    int frame = -1;
    const char *data = "";
    return coir_atlas_enter(builder, cel, "cel") && coir_json_int(builder->name, cel, "frame", &frame) &&
           coir_json_string(builder->name, cel, "data", &data) &&
           (!keyframe_at(time, frame) || !*data ||
            coir_atlas_add_event(builder, &keyframe_at(time, frame)->event, data, NULL));
}

static bool read_events(coir_atlas_builder *builder, const coir_json *meta, timeline *time)
{
    const coir_json *layers = NULL;
    bool read = coir_json_array(builder->name, meta, "layers", &layers);
    for (const coir_json *layer = coir_atlas_first(layers); read && layer; layer = layer->next) {
        const coir_json *cels = NULL;
        read = coir_atlas_enter(builder, layer, "layer") && coir_json_array(builder->name, layer, "cels", &cels);
        for (const coir_json *cel = coir_atlas_first(cels); read && cel; cel = cel->next) {
            read = read_cel(builder, cel, time);
        }
    }
    return read;
}

/* A key holds from its frame to the next key's. Its pivot is in pixels from the slice's top left. */
static bool read_pivot_keys(coir_atlas_builder *builder, const coir_json *keys, int length, coir_vec2 *pivots)
{
    int done = 0;
    for (const coir_json *key = keys->child; key; key = key->next) {
        float bounds[2] = {0}, pivot[2] = {NAN, NAN};
        int first = 0, end = INT32_MAX;
        if (!coir_atlas_enter(builder, key, "slice's key") || !coir_json_int(builder->name, key, "frame", &first) ||
            !coir_json_int(builder->name, key->next, "frame", &end) ||
            !coir_atlas_read_lengths(builder, key, "bounds", "xy", bounds) ||
            !coir_atlas_read_lengths(builder, key, "pivot", "xy", pivot)) {
            return false;
        }
        for (; done < end && done < length; done++) {
            pivots[done] = (coir_vec2){done < first ? NAN : bounds[0] + pivot[0], bounds[1] + pivot[1]};
        }
    }
    return true;
}

static bool give_pivots(coir_atlas_builder *builder, const coir_json *keys, const timeline *time)
{
    coir_vec2 *pivots = coir_alloc((size_t)time->length * sizeof *pivots);
    bool read = pivots && read_pivot_keys(builder, keys, time->length, pivots);
    for (uint32_t i = 0; read && i < builder->file->frame_count; i++) {
        coir_atlas_frame *frame = &builder->file->frames[i];
        coir_vec2 pivot = pivots[time->numbers[i]];
        if (!isnan(pivot.x)) {
            frame->pivot = (coir_vec2){pivot.x / frame->size.x, 1 - pivot.y / frame->size.y};
        }
    }
    coir_free(pivots);
    return read;
}

/* Those of the first slice that has any. */
static bool read_pivots(coir_atlas_builder *builder, const coir_json *meta, const timeline *time)
{
    const coir_json *slices = NULL;
    bool read = coir_json_array(builder->name, meta, "slices", &slices);
    for (const coir_json *slice = coir_atlas_first(slices); read && slice; slice = slice->next) {
        const coir_json *keys = NULL;
        read = coir_atlas_enter(builder, slice, "slice") && coir_json_array(builder->name, slice, "keys", &keys);
        if (keys && coir_json_find(keys->child, "pivot")) {
            return give_pivots(builder, keys, time);
        }
    }
    return read;
}

/* ---- Tags ---- */

static bool add_tag(coir_atlas_builder *builder, const coir_aseprite_tag *given, const timeline *time)
{
    int first = keyframes_before(time, given->from), last = keyframes_before(time, (int64_t)given->to + 1) - 1;
    int count = last - first + 1;

    /* One round of a ping-pong leaves out both ends on the way back, so that it loops evenly. */
    bool returns = given->ping_pong && count > 1;
    bool added = coir_atlas_add_sequence(builder, given->name);
    for (int i = 0; added && i < (returns ? 2 * count - 2 : count); i++) {
        int along = i < count ? i : 2 * count - 2 - i;
        added = coir_atlas_add_keyframe(builder, time->keyframes[given->reverse ? last - along : first + along]);
    }

    /* Aseprite counts each way of a ping-pong as a repeat. */
    if (added && given->repeats > 0) {
        coir_atlas_latest_sequence(builder)->length = (uint64_t)given->repeats * (uint64_t)(count - returns) + returns;
    }
    return added;
}

static bool read_direction(coir_atlas_builder *builder, const coir_json *item, coir_aseprite_tag *read)
{
    static const char *const names[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const char *direction = names[0];
    if (!coir_json_string(builder->name, item, "direction", &direction)) {
        return false;
    }
    for (int i = 0; i < 4; i++) {
        if (strcmp(direction, names[i]) == 0) {
            read->reverse = i % 2 == 1;
            read->ping_pong = i >= 2;
            return true;
        }
    }
    return coir_atlas_fail(builder, COIR_ERROR_FORMAT, "\"%.40s\" is not a direction that Aseprite has", direction);
}

/* Aseprite writes this number as a string. */
static bool read_repeats(coir_atlas_builder *builder, const coir_json *item, coir_aseprite_tag *read)
{
    const coir_json *repeat = coir_json_find(item, "repeat");
    const char *text = repeat ? repeat->text : NULL;
    double repeats = text ? -1 : 0;
    if (text) {
        coir_number_read(text, strlen(text), &repeats);
    } else if (!coir_json_number(builder->name, item, "repeat", &repeats)) {
        return false;
    }
    if (repeats < 0 || repeats > UINT32_MAX || repeats != floor(repeats)) {
        return coir_atlas_fail(builder, COIR_ERROR_FORMAT, "the tag's \"repeat\" is not a count");
    }
    read->repeats = (uint32_t)repeats;
    return true;
}

static bool read_tags(coir_atlas_builder *builder, const coir_json *list, coir_aseprite_tag *tags)
{
    coir_aseprite_tag *tag = tags;
    for (const coir_json *item = coir_atlas_first(list); item; item = item->next, tag++) {
        *tag = (coir_aseprite_tag){.name = "", .line = item->line, .from = -1, .to = -1};
        if (!coir_atlas_enter(builder, item, "tag") || !coir_json_string(builder->name, item, "name", &tag->name) ||
            !coir_json_int(builder->name, item, "from", &tag->from) ||
            !coir_json_int(builder->name, item, "to", &tag->to) || !read_direction(builder, item, tag) ||
            !read_repeats(builder, item, tag)) {
            return false;
        }
        if (tag->from < 0 || tag->to < tag->from) {
            return coir_atlas_fail(builder, COIR_ERROR_FORMAT, "the tag's \"from\" and \"to\" are not a range of frames");
        }
    }
    return true;
}

/* An export of only some frames still lists every tag. */
static bool add_tags(coir_atlas_builder *builder, const coir_aseprite_tag *tags, int count, const timeline *time)
{
    bool warned = false;
    for (const coir_aseprite_tag *tag = tags; tag < tags + count; tag++) {
        bool playable = time->named ? keyframes_before(time, (int64_t)tag->to + 1) > keyframes_before(time, tag->from)
                                    : tag->to < time->length;
        builder->line = tag->line;
        if (!playable && !warned) {
            coir_warn("%s: line %lu: the tag \"%s\" %s, so it and any like it are left out", builder->name,
                      (unsigned long)tag->line, tag->name,
                      time->named ? "has no frame in the file" : "runs past the last frame");
            warned = true;
        }
        if (playable && !add_tag(builder, tag, time)) {
            return false;
        }
    }
    return builder->file->sequence_count > 0 ||
           add_tag(builder, &(coir_aseprite_tag){.name = "", .to = time->length - 1}, time);
}

bool coir_atlas_read_aseprite(coir_atlas_builder *builder, const coir_atlas_durations *durations, const coir_json *list,
                              const coir_json *meta)
{
    int count = 0;
    for (const coir_json *item = coir_atlas_first(list); item; item = item->next) {
        count++;
    }
    coir_aseprite_tag *tags = coir_alloc((size_t)count * sizeof *tags);
    timeline time = {0};
    bool read = tags && read_tags(builder, list, tags) && lay_out(builder->file, meta, tags, count, &time);
    if (read) {
        give_durations(durations, &time);
    }
    read = read && read_events(builder, meta, &time) && read_pivots(builder, meta, &time) &&
           add_tags(builder, tags, count, &time);
    coir_free(time.numbers);
    coir_free(time.keyframes);
    coir_free(time.keyframes_before);
    coir_free(tags);
    return read;
}

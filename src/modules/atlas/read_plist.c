/* The plist of frames that Zwoptex, TexturePacker and others write for Cocos, in formats 0 to 3. */
#include "io/number.h"
#include "modules/atlas/builder.h"

#include <math.h>
#include <string.h>

/* What lies between the numbers of "{{2,2},{51,109}}" and of "64 2 64 120". */
static const char separators[] = "{}, \t\r\n";

/* What the formats from 1 on call the same things. */
typedef struct frame_keys {
    const char *rect, *offset, *size, *rotated, *color_rect;
} frame_keys;

static const frame_keys older_keys = {"frame", "offset", "sourceSize", "rotated", "sourceColorRect"};
static const frame_keys newer_keys = {"textureRect", "spriteOffset", "spriteSourceSize", "textureRotated",
                                      "spriteColorRect"};

/* Takes the next number, and the separators after it. */
static bool take_number(const char **text, double *value)
{
    size_t size = strcspn(*text, separators);
    bool read = coir_number_read(*text, size, value);
    *text += size;
    *text += strspn(*text, separators);
    return read;
}

/* Whether `text` is exactly `count` numbers. */
static bool take_lengths(const char *text, float *values, int count)
{
    text += strspn(text, separators);
    int found = 0;
    for (double value; found < count && take_number(&text, &value); found++) {
        values[found] = coir_atlas_length(value);
    }
    return found == count && !*text;
}

/* A point or a rectangle. If it is absent or empty, `values` stay as they are. */
static bool read_braces(const coir_plist *plist, const coir_plist_value *frame, const char *key, float *values, int count)
{
    const char *text = "";
    if (!coir_plist_string(plist, frame, key, &text)) {
        return false;
    }
    return !*text || take_lengths(text, values, count) ||
           coir_plist_fail(plist, coir_plist_find(frame, key), "\"%s\" is \"%.60s\", not %s", key, text,
                           count == 2 ? "{x,y}" : "{{x,y},{width,height}}");
}

static bool read_list(coir_atlas_builder *builder, const coir_plist *plist, const coir_plist_value *frame, const char *key,
                      coir_atlas_numbers *numbers)
{
    const char *text = "";
    if (!coir_plist_string(plist, frame, key, &text)) {
        return false;
    }
    for (text += strspn(text, separators); *text;) {
        double value;
        if (!take_number(&text, &value)) {
            return coir_plist_fail(plist, coir_plist_find(frame, key), "\"%s\" is not a list of numbers", key);
        }
        if (!coir_atlas_add_number(builder, numbers, value)) {
            return false;
        }
    }
    return true;
}

/* An offset is from the frame's centre to that of what was kept, with y up. */
static coir_atlas_frame lay_out(const float rect[4], const float offset[2], const float size[2])
{
    coir_vec2 whole = {size[0] != 0 ? size[0] : rect[2], size[1] != 0 ? size[1] : rect[3]};
    return (coir_atlas_frame){
        .size = whole,
        .kept = {(whole.x - rect[2]) / 2 + offset[0], (whole.y - rect[3]) / 2 - offset[1], rect[2], rect[3]},
        .on_sheet = {rect[0], rect[1]},
        .pivot = {0.5F, 0.5F},
    };
}

static bool read_numbered_frame(const coir_plist *plist, const coir_plist_value *dict, coir_atlas_frame *frame)
{
    static const char *const keys[] = {"x",       "y",       "width",         "height",
                                       "offsetX", "offsetY", "originalWidth", "originalHeight"};
    float values[8];
    for (int i = 0; i < 8; i++) {
        double value = 0;
        if ((i < 4 && !coir_plist_require(plist, dict, keys[i])) || !coir_plist_number(plist, dict, keys[i], &value)) {
            return false;
        }
        /* The Flash version of Zwoptex wrote some original sizes with a minus. */
        values[i] = coir_atlas_length(i < 6 ? value : fabs(value));
    }
    *frame = lay_out(values, values + 4, values + 6);
    return true;
}

static bool read_braced_frame(const coir_plist *plist, const coir_plist_value *dict, int version, coir_atlas_frame *frame)
{
    const frame_keys *keys = version == 3 ? &newer_keys : &older_keys;
    float rect[4] = {0}, offset[2] = {0}, size[2] = {0}, anchor[2] = {0.5F, 0.5F};
    bool rotated = false;
    if (!coir_plist_require(plist, dict, keys->rect) || !read_braces(plist, dict, keys->rect, rect, 4) ||
        (version == 3 && !read_braces(plist, dict, "spriteSize", rect + 2, 2)) ||
        !read_braces(plist, dict, keys->offset, offset, 2) || !read_braces(plist, dict, keys->size, size, 2) ||
        !read_braces(plist, dict, "anchor", anchor, 2) || !coir_plist_bool(plist, dict, keys->rotated, &rotated)) {
        return false;
    }
    *frame = lay_out(rect, offset, size);
    frame->rotated = rotated;
    frame->pivot = (coir_vec2){anchor[0], anchor[1]};

    /* Cocos reads only the offset, so the colour rectangle may be stale, or no rectangle at all. But some tools round
     * the offset, which would blur the frame. */
    const coir_plist_value *hint = coir_plist_find(dict, keys->color_rect);
    float kept[4];
    if (hint && hint->type == COIR_PLIST_STRING && take_lengths(hint->text, kept, 4)) {
        frame->kept.x = fabsf(kept[0] - frame->kept.x) <= 0.5F ? kept[0] : frame->kept.x;
        frame->kept.y = fabsf(kept[1] - frame->kept.y) <= 0.5F ? kept[1] : frame->kept.y;
    }
    return true;
}

static bool read_aliases(coir_atlas_builder *builder, const coir_plist *plist, const coir_plist_value *dict)
{
    const coir_plist_value *aliases = NULL;
    bool read = coir_plist_array(plist, dict, "aliases", &aliases);
    for (const coir_plist_value *alias = coir_plist_first(aliases); read && alias; alias = coir_plist_next(alias)) {
        read = coir_plist_expect(plist, alias, COIR_PLIST_STRING) && coir_atlas_add_alias(builder, alias->text);
    }
    return read;
}

static bool read_polygon(coir_atlas_builder *builder, const coir_plist *plist, const coir_plist_value *dict)
{
    coir_atlas_polygon polygon = {0};
    bool read = read_list(builder, plist, dict, "vertices", &polygon.in_frame) &&
                read_list(builder, plist, dict, "verticesUV", &polygon.on_sheet) &&
                read_list(builder, plist, dict, "triangles", &polygon.triangles);
    return coir_atlas_add_polygon(builder, &polygon, read);
}

static bool read_frame(coir_atlas_builder *builder, const coir_plist *plist, const coir_plist_value *dict)
{
    int version = builder->file->version;
    coir_atlas_frame frame;
    builder->line = dict->line;
    return coir_plist_expect(plist, dict, COIR_PLIST_DICT) &&
           (version == 0 ? read_numbered_frame(plist, dict, &frame) : read_braced_frame(plist, dict, version, &frame)) &&
           coir_atlas_add_frame(builder, dict->key, frame) && read_aliases(builder, plist, dict) &&
           read_polygon(builder, plist, dict);
}

/* For Cocos on iOS, which adds "-hd" or "@2x" by itself, TexturePacker leaves that out of the first name. */
static const char *choose_sheet(const char *plain, const char *real)
{
    size_t stem = strcspn(plain, ".");
    return stem > 0 && strncmp(plain, real, stem) == 0 && (real[stem] == '-' || real[stem] == '@') ? real : plain;
}

/* The first two are Zwoptex's, and the last is TexturePacker's. */
static bool read_premultiplied(const coir_plist *plist, const coir_plist_value *metadata, bool *premultiplied)
{
    const coir_plist_value *target = coir_plist_find(metadata, "target");
    return coir_plist_bool(plist, metadata, "premultipliedAlpha", premultiplied) &&
           (!target || target->type != COIR_PLIST_DICT ||
            coir_plist_bool(plist, target, "premultipliedAlpha", premultiplied)) &&
           coir_plist_bool(plist, metadata, "premultiplyAlpha", premultiplied);
}

static bool read_metadata(coir_atlas_builder *builder, const coir_plist *plist)
{
    const coir_plist_value *metadata = NULL;
    const char *sheet = "", *real_sheet = "";
    double version = 0;
    if (!coir_plist_dict(plist, plist->root, "metadata", &metadata) ||
        !coir_plist_number(plist, metadata, "format", &version) ||
        !coir_plist_string(plist, metadata, "textureFileName", &sheet) ||
        !coir_plist_string(plist, metadata, "realTextureFileName", &real_sheet) ||
        !read_premultiplied(plist, metadata, &builder->file->premultiplied)) {
        return false;
    }
    if (version != 0 && version != 1 && version != 2 && version != 3) {
        builder->line = coir_plist_find(metadata, "format")->line;
        return coir_atlas_fail(builder, COIR_ERROR_UNSUPPORTED, "the atlas has format %g, and Coir reads 0 to 3", version);
    }
    const coir_plist_value *size = coir_plist_find(metadata, "size");
    float lengths[2];
    if (size && size->type == COIR_PLIST_STRING && take_lengths(size->text, lengths, 2)) {
        builder->file->sheet_width = lengths[0];
    }
    builder->file->version = (int)version;
    const char *chosen = choose_sheet(sheet, real_sheet);
    return coir_atlas_set_sheet(builder, chosen) &&
           coir_atlas_store(builder, chosen == sheet ? real_sheet : sheet, &builder->file->other_sheet);
}

bool coir_atlas_read_plist(coir_atlas_builder *builder, const coir_plist *plist)
{
    const coir_plist_value *frames = NULL;
    builder->file->form = COIR_ATLAS_PLIST;
    bool read = coir_plist_dict(plist, plist->root, "frames", &frames) &&
                (frames || coir_plist_fail(plist, plist->root, "the plist has no \"frames\" or \"animations\"")) &&
                read_metadata(builder, plist);
    for (const coir_plist_value *frame = coir_plist_first(frames); read && frame; frame = coir_plist_next(frame)) {
        read = read_frame(builder, plist, frame);
    }
    return read;
}

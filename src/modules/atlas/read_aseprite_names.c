/* Aseprite's tags, cels and slices count the frames of the timeline, but an export may leave frames out or repeat them.
 * Only the name of a frame then says which it is. By default that is "title (layer) #tag 3.aseprite". */
#include "modules/atlas/read_aseprite.h"

#include <string.h>

enum {
    MAX_LAYERS = 1024 /* since each goes through all the tags */
};

typedef struct frame_name {
    const char *text;
    size_t length; /* without the extension */
    size_t stem;   /* without the number either, or what separates it */
    int number;    /* or -1 */
    bool standard; /* it has the default form, in which numbers begin at zero */
} frame_name;

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_separator(char c)
{
    return strchr(" _-#/.", c) != NULL;
}

static frame_name name_of(const coir_atlas_file *file, uint32_t frame)
{
    const char *text = coir_atlas_text(file, file->frames[frame].name), *dot = strrchr(text, '.');
    frame_name name = {
        .text = text, .length = dot && !is_digit(dot[1]) ? (size_t)(dot - text) : strlen(text), .number = -1};
    size_t start = name.length;
    while (start > 0 && is_digit(text[start - 1])) {
        start--;
    }
    for (size_t i = start; i < name.length && name.number < COIR_ATLAS_MAX_FRAMES; i++) {
        name.number = (i > start ? name.number * 10 : 0) + (text[i] - '0');
    }
    name.number = name.number < COIR_ATLAS_MAX_FRAMES ? name.number : -1;
    name.stem = start - (start > 0 && start < name.length && is_separator(text[start - 1]));
    name.standard = strncmp(text + name.length, ".ase", 4) == 0 && (name.number < 0 || text[name.stem] == ' ');
    return name;
}

static bool ends_with_word(const char *text, size_t length, const char *word)
{
    size_t size = strlen(word);
    return size > 0 && size <= length && memcmp(text + length - size, word, size) == 0 &&
           (size == length || is_separator(text[length - size - 1]));
}

uint32_t coir_aseprite_count_layer(const coir_atlas_file *file, uint32_t first)
{
    frame_name name = name_of(file, first);
    const char *tag = strstr(name.text, ") #");
    size_t length = tag ? (size_t)(tag - name.text) + 1 : name.stem;
    bool layered = name.standard && length > 0 && name.text[length - 1] == ')';
    uint32_t end = layered ? first + 1 : file->frame_count;
    while (end < file->frame_count && strncmp(name_of(file, end).text, name.text, length) == 0) {
        end++;
    }
    return end - first;
}

/* The frames of each tag follow each other, in the order of the tags, and are counted from the tag's start. */
static bool number_by_tag(const coir_atlas_file *file, const coir_aseprite_tag *tags, int tag_count, int *numbers)
{
    uint32_t count = file->frame_count;
    int base = name_of(file, 0).standard ? 0 : 1;
    for (uint32_t i = 0; i < count; i++) {
        base = name_of(file, i).number == 0 ? 0 : base;
    }

    uint32_t frame = 0;
    for (const coir_aseprite_tag *tag = tags; frame < count && tag < tags + tag_count && tag->to < COIR_ATLAS_MAX_FRAMES;
         tag++) {
        for (int last = -1; frame < count; frame++) {
            frame_name name = name_of(file, frame);
            bool single = tag->from == tag->to && ends_with_word(name.text, name.length, tag->name);
            int along = single ? 0 : ends_with_word(name.text, name.stem, tag->name) ? name.number - base : -1;
            if (along <= last || along > tag->to - tag->from) {
                break;
            }
            numbers[frame] = tag->from + along;
            last = along;
        }
    }
    return frame == count;
}

static bool number_in_order(const coir_atlas_file *file, const coir_aseprite_tag *tags, int tag_count, int *numbers)
{
    uint32_t count = file->frame_count;
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = name_of(file, i).number;
        if (numbers[i] <= (i > 0 ? numbers[i - 1] : -1)) {
            return false;
        }
    }

    /* A form of the artist's own may count from any number, such as 1 with "{frame1}". */
    int first = numbers[0], last = numbers[count - 1], last_tagged = -1;
    for (int i = 0; i < tag_count; i++) {
        last_tagged = tags[i].to > last_tagged ? tags[i].to : last_tagged;
    }
    bool from_zero = name_of(file, 0).standard || first == 0 || last == last_tagged;
    int base = from_zero ? 0 : last - first + 1 == (int)count || first > last_tagged ? first : 1;
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] -= base;
    }
    return true;
}

static bool number_layer(const coir_atlas_file *layer, const coir_aseprite_tag *tags, int tag_count, int *numbers)
{
    bool split = strstr(name_of(layer, 0).text, " #") != NULL;
    return (split && number_by_tag(layer, tags, tag_count, numbers)) || number_in_order(layer, tags, tag_count, numbers) ||
           (!split && number_by_tag(layer, tags, tag_count, numbers));
}

bool coir_aseprite_number_frames(const coir_atlas_file *file, bool from_aseprite, const coir_aseprite_tag *tags,
                                 int tag_count, int *numbers)
{
    bool named = from_aseprite || name_of(file, 0).standard;
    for (uint32_t first = 0, layers = 0; named && first < file->frame_count; layers++) {
        coir_atlas_file layer = {.frames = file->frames + first,
                                 .frame_count = coir_aseprite_count_layer(file, first),
                                 .strings = file->strings};
        named = layers < MAX_LAYERS && number_layer(&layer, tags, tag_count, numbers + first);
        first += layer.frame_count;
    }
    for (uint32_t i = 0; !named && i < file->frame_count; i++) {
        numbers[i] = (int)i;
    }
    return named;
}

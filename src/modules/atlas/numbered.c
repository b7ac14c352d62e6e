/* An animation from sprite frames whose names are numbered. The pattern may come from a file, so printf never sees it. */
#include "modules/atlas/resource.h"
#include "render/animations.h"

#include <stdio.h>

enum {
    MAX_WIDTH = 9
};

typedef struct name_pattern {
    char text[COIR_PATH_SIZE]; /* without the number */
    int place;                 /* of the number in that */
    int width;
} name_pattern;

static bool refuse(const char *pattern)
{
    return coir_fail(COIR_ERROR_ARGUMENT, "the pattern \"%.80s\" must have one %%d, or one such as %%02d", pattern);
}

static bool read_pattern(const char *written, name_pattern *pattern)
{
    if (strlen(written) >= sizeof pattern->text) {
        return coir_fail(COIR_ERROR_LIMIT, "the pattern has over %d bytes", COIR_PATH_SIZE - 1);
    }
    *pattern = (name_pattern){.place = -1};
    int length = 0;
    for (const char *at = written; *at; at++) {
        if (*at != '%' || *++at == '%') {
            pattern->text[length++] = *at;
            continue;
        }
        if ((at[0] == '0' || at[0] == '.') && at[1] >= '1' && at[1] <= '0' + MAX_WIDTH) {
            pattern->width = at[1] - '0';
            at += 2;
        }
        if ((*at != 'd' && *at != 'i' && *at != 'u') || pattern->place >= 0) {
            return refuse(written);
        }
        pattern->place = length;
    }
    return pattern->place >= 0 || refuse(written);
}

coir_animation coir_animation_create_numbered(coir_director *director, const char *pattern, int first, int last,
                                              double seconds)
{
    COIR_API_CALL;
    name_pattern parts;
    if (!coir_context_of(director) || !coir_check_given("the pattern", pattern) || !read_pattern(pattern, &parts) ||
        !coir_check_range("the first number", first, 0, INT32_MAX) ||
        !coir_check_range("the last number", last, 0, INT32_MAX) ||
        !coir_check_range("the number of frames", fabs((double)last - first) + 1, 1, COIR_MAX_ANIMATION_FRAMES)) {
        return (coir_animation){0};
    }

    int step = last < first ? -1 : 1, count = (last - first) * step + 1;
    coir_animation_frame *frames = coir_alloc((size_t)count * sizeof *frames);
    bool found = frames != NULL;
    for (int i = 0; found && i < count; i++) {
        char name[2 * COIR_PATH_SIZE];
        (void)snprintf(name, sizeof name, "%.*s%0*d%s", parts.place, parts.text, parts.width, first + i * step,
                       parts.text + parts.place);
        frames[i] = (coir_animation_frame){.image = coir_image_find(director, name), .seconds = seconds};
        found = frames[i].image.id != 0;
    }
    coir_animation animation = found ? coir_animation_create(director, frames, count) : (coir_animation){0};
    coir_free(frames);
    return animation;
}

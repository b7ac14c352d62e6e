#include "app/expect.h"

#include "base/memory.h"
#include "director/director.h"

#include <stdlib.h>

enum {
    TOLERANCE = 8 /* in each channel, since drivers round differently as they blend and filter */
};

static bool read_image(const char *path, coir_bitmap *image)
{
    coir_file file = {0};
    bool read = (coir_disk_read(NULL, path, &file) && file.bytes) ||
                coir_fail(COIR_ERROR_FILE, "%s: the expected image is missing, or cannot be read", path);
    read = read && coir_bitmap_decode(image, path, file.bytes, file.size);
    coir_free(file.user);
    return read;
}

static bool compare(const char *path, const coir_bitmap *expected, const coir_color *frame)
{
    int count = 0, first = 0;
    for (int i = expected->width * expected->height; i-- > 0;) {
        coir_color a = expected->pixels[i], b = frame[i];
        if (abs(a.r - b.r) > TOLERANCE || abs(a.g - b.g) > TOLERANCE || abs(a.b - b.b) > TOLERANCE) {
            count++;
            first = i;
        }
    }
    return count == 0 ||
           coir_fail(COIR_ERROR_STATE, "%s: the last frame is not this image: %d pixels differ, from column %d of row %d",
                     path, count, first % expected->width, first / expected->width);
}

bool coir_expect_image(coir_director *director, const char *path)
{
    coir_bitmap expected = {0};
    if (!read_image(path, &expected)) {
        return false;
    }
    coir_view view = coir_director_view(director);
    size_t count = (size_t)expected.width * (size_t)expected.height;
    bool fits = (view.frame_width == expected.width && view.frame_height == expected.height) ||
                coir_fail(COIR_ERROR_STATE, "%s: the image is %d x %d, and the last frame is %d x %d", path, expected.width,
                          expected.height, view.frame_width, view.frame_height);
    coir_color *frame = fits ? coir_realloc(NULL, count * sizeof *frame) : NULL;
    bool alike = frame && coir_director_capture(director, frame, count) && compare(path, &expected, frame);
    coir_free(frame);
    coir_free(expected.pixels);
    return alike;
}

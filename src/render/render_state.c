#include "render/render_state.h"

#include <math.h>

/* Rounds, within limits. NaN gives `low`. */
static int round_between(float value, int low, int high)
{
    return (int)floorf(fminf(fmaxf(value, (float)low), (float)high) + 0.5F);
}

coir_box coir_box_cut(coir_box box, coir_rect rect)
{
    return (coir_box){round_between(rect.x, box.left, box.right), round_between(rect.y, box.top, box.bottom),
                      round_between(rect.x + rect.width, box.left, box.right),
                      round_between(rect.y + rect.height, box.top, box.bottom)};
}

#include "action/ease.h"

float coir_ease_apply(coir_ease ease, float progress)
{
    COIR_API_CALL;
    if (!ease_check(ease) || !coir_check_number("the progress", progress) || progress <= 0) {
        return 0;
    }
    return progress >= 1 ? 1 : ease_at((int)ease, progress);
}

/* The step of beats.h. It runs once for each beat, and is STEP_BETWEEN in between. */
#include "action/beats.h"

#include "action/internal.h"
#include "scene/stage.h"

bool coir_action_append_beats(coir_action action, const coir_beat_type *type, void *user, coir_call_fn *cleanup)
{
    /* Until it begins, its duration only has to say that it takes time. */
    step_record step = {.kind = STEP_BEATS, .duration = 1, .user = user, .cleanup = cleanup, .beats = {.type = type}};
    action_ref ref = coir_action_require(action);
    coir_node node = ref.runner ? action_at(ref)->node : (coir_node){0};
    if (!ref.runner || !coir_stage_find_type(node, type->node_type).stage || !coir_action_append(ref, &step)) {
        return false;
    }
    type->added(node);
    return true;
}

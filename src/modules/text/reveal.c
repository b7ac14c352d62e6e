/* Shows a label's text a character at a time. */
#include "action/beats.h"
#include "base/memory.h"
#include "modules/text/rich.h"

enum {
    DEFAULT_SPEED = 30,
    MAX_PAUSE = 86400, /* in seconds */
};

typedef struct reveal_step {
    coir_reveal_desc desc;
    int64_t interval;
    uint32_t serial; /* the label's, since this began */
} reveal_step;

static void reveal(coir_found found, uint32_t count)
{
    coir_label *label = coir_label_of(found.stage, found.index);
    uint32_t length = coir_label_character_count(label), hidden = count < length ? length - count : 0;
    if (hidden != label->hidden) {
        label->hidden = hidden;
        coir_label_redraw(found);
    }
}

static void hide_text(coir_node node)
{
    coir_found found = coir_stage_find_type(node, &coir_label_type);
    if (!coir_label_of(found.stage, found.index)->skipped) {
        reveal(found, 0);
    }
}

static void note_added(coir_node node)
{
    coir_found found = coir_stage_find_type(node, &coir_label_type);
    coir_label *label = coir_label_of(found.stage, found.index);
    label->reveal_waits = true;
    label->skipped = false;
}

static int64_t reveal_next(void *user, coir_node node, uint32_t beat)
{
    reveal_step *step = user;
    coir_found found = coir_stage_find_type(node, &coir_label_type);
    coir_label *label = coir_label_of(found.stage, found.index);
    bool restarts = beat == 0 && !label->skipped;
    if (beat == 0) {
        step->serial = ++label->reveal_serial;
        label->reveal_waits = label->skipped = false;
    }
    uint32_t length = coir_label_character_count(label), next = restarts ? 0 : length - label->hidden;
    if (next == length || step->serial != label->reveal_serial) {
        return beat == 0 ? step->interval : 0;
    }
    reveal(found, next + 1);

    double pause = 0;
    if (step->desc.fn) {
        coir_text_character character = coir_label_character(found, next);
        COIR_CALLBACK(pause = step->desc.fn(step->desc.user, &character));
    }
    int64_t ticks = 0;
    if (coir_check_range("the pause that a reveal's callback returned", pause, 0, MAX_PAUSE)) {
        coir_ticks_from_seconds("the pause", pause, &ticks);
    }
    return step->interval + ticks;
}

static void release_step(void *user)
{
    coir_reveal_desc desc = ((reveal_step *)user)->desc;
    coir_free(user);
    if (desc.cleanup) {
        COIR_CALLBACK(desc.cleanup(desc.user));
    }
}

bool coir_action_reveal(coir_action action, const coir_reveal_desc *desc)
{
    COIR_API_CALL;
    static const coir_beat_type type = {&coir_label_type, reveal_next, hide_text, note_added};
    reveal_step given = {.desc = desc ? *desc : (coir_reveal_desc){0}};
    double speed = given.desc.speed == 0 ? DEFAULT_SPEED : given.desc.speed;
    if (!coir_check_range("the speed", speed, 0.001, 100000) ||
        !coir_ticks_from_seconds("the interval", 1 / speed, &given.interval)) {
        return false;
    }
    reveal_step *step = coir_alloc(sizeof *step);
    if (!step || !coir_action_append_beats(action, &type, step, release_step)) {
        coir_free(step);
        return false;
    }
    *step = given;
    return true;
}

int coir_label_length(coir_node label)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(label, &coir_label_type);
    return found.stage ? (int)coir_label_character_count(coir_label_of(found.stage, found.index)) : 0;
}

bool coir_label_set_revealed(coir_node label, int count)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(label, &coir_label_type);
    if (!found.stage || !coir_check_range("the number of characters", count, 0, INT32_MAX)) {
        return false;
    }
    reveal(found, (uint32_t)count);
    coir_label *own = coir_label_of(found.stage, found.index);
    own->skipped = own->reveal_waits && own->hidden == 0;
    return true;
}

int coir_label_revealed(coir_node label)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(label, &coir_label_type);
    const coir_label *own = found.stage ? coir_label_of(found.stage, found.index) : NULL;
    return own ? (int)(coir_label_character_count(own) - own->hidden) : 0;
}

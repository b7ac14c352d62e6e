#include "replay/monkey/look.h"

#ifndef __EMSCRIPTEN__

#include "base/hash.h"
#include "scene/hold.h"
#include "scene/space.h"

#include <math.h>

enum {
    MOST_NODES = 2048, /* that are looked at for features, so that a large world stays quick */
};

/* ---- Features ---- */

static void note(coir_monkey_view *view, coir_feature_kind kind, uint64_t subject, uint64_t value)
{
    coir_monkey_feature feature = {(uint32_t)coir_hash_add(subject, (uint32_t)kind) << 2 | (uint32_t)kind,
                                   (uint32_t)coir_hash_add(0, value)};
    coir_monkey_feature *sent = &view->sent[feature.subject / 4 % (sizeof view->sent / sizeof *view->sent)];
    view->summary += kind == COIR_FEATURE_MAJOR ? feature.subject + feature.value : 0;
    if (memcmp(sent, &feature, sizeof feature) != 0 && view->state.feature_count < COIR_MONKEY_MAX_FEATURES) {
        *sent = feature;
        view->state.features[view->state.feature_count++] = feature;
    }
}

/* Without its digits, so that a score is one text. */
static uint64_t hash_words(uint64_t hash, const char *text)
{
    for (; text && *text; text++) {
        hash = *text >= '0' && *text <= '9' ? hash : coir_hash_stir(hash + (uint8_t)*text);
    }
    return hash;
}

/* The same in every run, unlike the node's index. */
static uint64_t identity_of(const coir_stage *stage, uint32_t index)
{
    uint64_t identity = hash_words(0, coir_stage_type(stage, index)->name);
    for (int level = 0; level < 2 && stage->links[index].parent; level++, index = stage->links[index].parent) {
        identity = hash_words(coir_hash_add(identity, stage->child_indices[index]), coir_stage_extra(stage, index)->name);
    }
    return identity;
}

static bool is_running(const coir_stage *stage, uint32_t index)
{
    return coir_pool_alive(&stage->pool, index) && coir_link_has(stage, index, COIR_LINK_RUNNING) &&
           !coir_link_has(stage, index, COIR_LINK_PART);
}

static void note_node(coir_monkey_view *view, const coir_stage *stage, uint32_t index)
{
    const coir_node_props *props = &stage->props[index];
    const coir_node_type *type = coir_stage_type(stage, index);
    const char *name = coir_stage_extra(stage, index)->name;
    uint64_t identity = identity_of(stage, index);
    bool hidden = coir_props_invisible(props);
    if (name) {
        note(view, COIR_FEATURE_MAJOR, hash_words(hidden, name), 0);
    }
    if (hidden || props->child_list) {
        note(view, COIR_FEATURE_MAJOR, identity + 1, hidden);
    }

    char text[COIR_DESCRIPTION_SIZE];
    text[0] = '\0';
    if (props->kind >= COIR_CORE_NODE_TYPES && type->describe) {
        type->describe(stage, index, text);
        note(view, COIR_FEATURE_MAJOR, identity, hash_words(0, text));
    }
    if (coir_link_has(stage, index, COIR_LINK_ATTACHED)) {
        note(view, COIR_FEATURE_MAJOR, identity + 2, stage->hash_attachment(stage, index));
    }
    uint64_t place = coir_float_bits(props->local.origin.x) | (uint64_t)coir_float_bits(props->local.origin.y) << 32;
    uint64_t shape = coir_float_bits(props->size.x * props->local.x.x) | (uint64_t)coir_float_bits(props->opacity) << 32;
    note(view, COIR_FEATURE_MINOR, identity, coir_hash_text(props->image.id + coir_color_bits(props->color), text));
    note(view, COIR_FEATURE_MINOR, identity + 1, coir_hash_add(place, shape));
}

static bool is_listening(const coir_stage *stage, const coir_listener_record *record)
{
    return !record->node.id || !coir_hold_applies(stage, coir_handle_index(record->node.id));
}

static void note_user(coir_monkey_state *state, uintptr_t user)
{
    for (int i = 0; i < COIR_MONKEY_MAX_USERS; i++) {
        if (state->users[i] == 0 || state->users[i] == user) {
            state->users[i] = user;
            return;
        }
    }
}

static void note_listeners(coir_monkey_view *view, const coir_director *director, bool with_features)
{
    const coir_listeners *listeners = &director->input.listeners;

    /* Those of keys come first, since only a few user pointers fit. */
    for (uint32_t turn = 0; turn < COIR_EVENT_TYPE_COUNT; turn++) {
        uint32_t type = (turn + COIR_EVENT_KEY_DOWN) % COIR_EVENT_TYPE_COUNT;
        for (uint32_t i = listeners->types[type].first, seen = 0; i && seen < MOST_NODES; i = listeners->records[i].next) {
            const coir_listener_record *record = &listeners->records[i];
            seen++;
            if (!is_listening(&director->stage, record)) {
                continue;
            }
            view->state.listened |= UINT64_C(1) << type;
            note_user(&view->state, (uintptr_t)record->desc.user);
            if (with_features) {
                uint64_t node = record->node.id ? identity_of(&director->stage, coir_handle_index(record->node.id)) : 0;
                note(view, COIR_FEATURE_MAJOR, coir_hash_add(node + type, (uintptr_t)record->desc.fn % 4096), 0);
            }
        }
    }
}

void coir_monkey_look(coir_monkey_view *view, const coir_director *director, bool with_features)
{
    coir_monkey_state *state = &view->state;
    memset(state, 0, offsetof(coir_monkey_state, features));
    view->summary = 0;
    state->frames = director->frame_count;
    state->over = director->status >= 0;
    if (state->over) {
        return;
    }
    const coir_stage *stage = &director->stage;
    state->game_ticks = coir_scheduler_ticks(director->game);
    state->visible = stage->visible;
    state->nodes = stage->node_count;
    state->inactive = director->inactive;
    state->wants_text = director->input.wants_text;
    state->text_area = director->input.text_area;
    state->loads = director->context.loader != NULL;
    state->polled = director->input.polled;
    note_listeners(view, director, with_features);
    if (!with_features) {
        return;
    }

    note(view, COIR_FEATURE_MAJOR, 0,
         COIR_HASH(0, director->scenes.depth, director->scenes.request.ticks != 0, stage->paused, director->stopped,
                   state->wants_text));
    note(view, COIR_FEATURE_MAJOR, 1, coir_hash_bytes(0, &state->polled, sizeof state->polled));
    note(view, COIR_FEATURE_MINOR, 0, stage->node_count);
    for (uint32_t i = 1, seen = 0; i < stage->pool.end && seen < MOST_NODES; i++) {
        if (is_running(stage, i)) {
            note_node(view, stage, i);
            seen++;
        }
    }
    note(view, COIR_FEATURE_MAJOR, 2, view->summary);
}

/* ---- Targets ---- */

static coir_rect bounds_in_view(const coir_stage *stage, uint32_t index)
{
    coir_rect view = stage->visible, own = coir_props_rect(&stage->props[index]);
    if (own.width == 0 && own.height == 0) {
        return view; /* a scene or a layer has no end */
    }
    coir_transform space = coir_space_of_rect(stage, index, 0);
    coir_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        coir_vec2 corner = {own.x + (i & 1 ? own.width : 0), own.y + (i & 2 ? own.height : 0)};
        corner = coir_transform_point(&space, corner);
        low = (coir_vec2){fminf(low.x, corner.x), fminf(low.y, corner.y)};
        high = (coir_vec2){fmaxf(high.x, corner.x), fmaxf(high.y, corner.y)};
    }
    low = (coir_vec2){fmaxf(low.x, view.x), fmaxf(low.y, view.y)};
    high = (coir_vec2){fminf(high.x, view.x + view.width), fminf(high.y, view.y + view.height)};
    return (coir_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

/* The centre is tried first. A clip, a mask or a turn may leave only some other part. */
static bool find_point(const coir_stage *stage, uint32_t index, coir_monkey_target *target)
{
    static const float parts[] = {0.5F, 0.1F, 0.9F};
    coir_rect bounds = target->bounds = bounds_in_view(stage, index);
    for (int i = 0; i < 9 && bounds.width > 0 && bounds.height > 0; i++) {
        target->point = (coir_vec2){bounds.x + bounds.width * parts[i % 3], bounds.y + bounds.height * parts[i / 3]};
        if (coir_space_contains(stage, index, &(coir_probe){.point = target->point})) {
            return true;
        }
    }
    return false;
}

static void add_target(coir_monkey_view *view, const coir_stage *stage, uint32_t index, uint32_t listened)
{
    uint32_t at = view->target_count;
    for (uint32_t i = 0; i < at && view->targets[i].listened; i++) {
        if (view->nodes[i] == index) {
            view->targets[i].listened |= listened;
            return;
        }
    }
    coir_monkey_target target = {.listened = listened};
    if (at == COIR_MONKEY_MAX_TARGETS || !find_point(stage, index, &target)) {
        return;
    }
    target.identity = (uint32_t)identity_of(stage, index);
    for (; listened && at > 0 && coir_space_behind(stage, view->nodes[at - 1], index); at--) {
        view->targets[at] = view->targets[at - 1];
        view->nodes[at] = view->nodes[at - 1];
    }
    view->targets[at] = target;
    view->nodes[at] = index;
    view->target_count++;
}

uint32_t coir_monkey_find_targets(coir_monkey_view *view, const coir_director *director)
{
    const coir_stage *stage = &director->stage;
    const coir_listeners *listeners = &director->input.listeners;
    view->target_count = 0;

    /* The newest come first, since a dialog is more likely to be among them than a large world is. */
    for (int type = COIR_EVENT_POINTER_DOWN; type <= COIR_EVENT_POINTER_WHEEL; type++) {
        for (uint32_t i = listeners->types[type].last; i; i = listeners->records[i].previous) {
            const coir_listener_record *record = &listeners->records[i];
            if (record->node.id && is_listening(stage, record)) {
                add_target(view, stage, coir_handle_index(record->node.id), 1U << type);
            }
        }
    }

    /* A game may poll the pointer, and test its nodes by itself. */
    for (uint32_t i = stage->pool.end, seen = 0; i-- > 1 && seen < COIR_MONKEY_MAX_TARGETS;) {
        if (is_running(stage, i) && stage->props[i].size.x > 0) {
            add_target(view, stage, i, 0);
            seen++;
        }
    }
    return view->target_count;
}

#endif

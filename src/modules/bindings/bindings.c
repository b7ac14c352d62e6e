/* The module's life, and the calls that add bindings and poll them. */
#include "modules/bindings/bindings.h"

#include "base/hash.h"
#include "base/memory.h"

#include <limits.h>

enum {
    MAX_BINDINGS = 1024,
    MAX_NAME = 255,
};

/* ---- The module ---- */

static bool follow_other_copy(void *user, const coir_event *event)
{
    (void)event;
    coir_bindings *bindings = user;
    for (uint32_t i = 0; i < bindings->count; i++) {
        if (bindings->items[i].kind == COIR_BINDING_BUTTON) {
            coir_saved_load(bindings, &bindings->items[i]);
        }
    }
    coir_saved_resolve_conflicts(bindings);
    return false;
}

static bool open_module(coir_module *module)
{
    coir_bindings *bindings = (coir_bindings *)module;
    bindings->input = module->context->input;
    bindings->mapper = coir_bindings_mapper;
    coir_listener_desc desc = {COIR_EVENT_SAVE_CHANGED, follow_other_copy, bindings, .priority = INT_MIN};
    if (!coir_listeners_add(&bindings->input->listeners, (coir_node){0}, &desc).id) {
        return false;
    }
    bindings->input->mapper = &bindings->mapper;
    return true;
}

static void truncate_to(coir_bindings *bindings, uint32_t count)
{
    while (bindings->count > count) {
        coir_free(bindings->items[--bindings->count].name);
    }
}

static void close_module(coir_module *module)
{
    coir_bindings *bindings = (coir_bindings *)module;
    bindings->input->mapper = NULL;
    truncate_to(bindings, 0);
    coir_free(bindings->items);
}

static uint64_t hash_module(const coir_module *module)
{
    const coir_bindings *bindings = (const coir_bindings *)module;
    uint64_t sum = bindings->hash;
    for (int i = 0; i < COIR_MAX_GAMEPADS; i++) {
        sum += bindings->owners[i].set ? COIR_HASH(0, i, bindings->owners[i].player) : 0;
    }
    for (int role = COIR_MENU_UP; role <= COIR_MENU_ACCEPT; role++) {
        sum += bindings->menu[role] ? coir_hash_text(COIR_HASH(0, role, bindings->menu_replaces), bindings->menu[role]) : 0;
    }
    for (const coir_touch_input *touch = bindings->touches; touch; touch = touch->next) {
        sum += COIR_HASH(touch->hash, touch->values[0], touch->values[1], touch->values[2], touch->values[3]);
    }
    return sum;
}

static const coir_module_type module_type = {
    .name = "bindings", .size = sizeof(coir_bindings), .open = open_module, .close = close_module, .hash = hash_module};

coir_bindings *coir_bindings_need(const coir_director *director)
{
    coir_context *context = coir_context_of(director);
    if (context && context->input->mapper) {
        return coir_bindings_of_mapper(context->input->mapper);
    }
    return context && coir_context_open_for(director) ? (coir_bindings *)coir_module_attach(context, &module_type) : NULL;
}

void coir_bindings_note_change(coir_bindings *bindings, coir_binding *binding)
{
    binding->rebound = bindings->stale = true;
    uint64_t hash = coir_hash_text(COIR_HASH(0, binding->player, binding->group), binding->name);
    for (int i = 0; i < COIR_BINDING_SLOTS; i++) {
        hash = COIR_HASH(hash, binding->sources[i]);
    }
    hash = COIR_HASH(hash, binding->sides[0], binding->sides[1], binding->sides[2], binding->sides[3]);
    bindings->hash += hash - binding->hash;
    binding->hash = hash;
}

/* ---- Finding ---- */

coir_binding *coir_bindings_find(const coir_bindings *bindings, int player, const char *name)
{
    for (uint32_t i = 0; i < bindings->count; i++) {
        coir_binding *binding = &bindings->items[i];
        if (binding->player == player && binding->name[0] == name[0] && strcmp(binding->name, name) == 0) {
            return binding;
        }
    }
    return NULL;
}

static const char *noun_for(unsigned kinds)
{
    static const char *const nouns[] = {
        [COIR_BINDING_BUTTON] = "a button",
        [COIR_BINDING_AXIS] = "an axis",
        [COIR_BINDING_DIRECTION] = "a direction",
        [COIR_BINDING_BUTTON | COIR_BINDING_AXIS] = "a button or an axis",
        [COIR_BINDING_AXIS | COIR_BINDING_DIRECTION] = "an axis or a direction",
    };
    return nouns[kinds];
}

coir_binding *coir_bindings_require(const coir_bindings *bindings, int player, const char *name, unsigned kinds)
{
    if (!bindings || !coir_check_player(player) || !coir_check_given("the binding's name", name)) {
        return NULL;
    }
    coir_binding *binding = coir_bindings_find(bindings, player, name);
    if (!binding) {
        coir_fail(COIR_ERROR_ARGUMENT, "player %d has no binding named \"%.255s\"", player, name);
    } else if (!((unsigned)binding->kind & kinds)) {
        coir_fail(COIR_ERROR_ARGUMENT, "\"%s\" is %s, not %s", name, noun_for((unsigned)binding->kind), noun_for(kinds));
        return NULL;
    }
    return binding;
}

/* ---- Adding ---- */

static bool check_name(const coir_bindings *bindings, int player, const char *name)
{
    if (!coir_check_given("a binding's name", name)) {
        return false;
    }
    if (name[0] == '\0' || strlen(name) > MAX_NAME) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the name \"%.40s\" is not 1 to %d bytes long", name, MAX_NAME);
    }
    return !coir_bindings_find(bindings, player, name) ||
           coir_fail(COIR_ERROR_STATE, "player %d already has a binding named \"%s\"", player, name);
}

static bool take_sides(const coir_bindings *bindings, const coir_binding_desc *desc, coir_binding *binding)
{
    if (!desc->left != !desc->right || !desc->down != !desc->up) {
        return coir_fail(COIR_ERROR_ARGUMENT, "\"%s\" has only one of left and right, or of down and up", desc->name);
    }
    binding->kind = desc->left || desc->down ? COIR_BINDING_AXIS : COIR_BINDING_BUTTON;
    binding->kind = desc->left && desc->down ? COIR_BINDING_DIRECTION : binding->kind;

    const char *const names[COIR_SIDE_COUNT] = {desc->left, desc->right, desc->down, desc->up};
    for (int side = 0; side < COIR_SIDE_COUNT; side++) {
        const coir_binding *button =
            names[side] ? coir_bindings_require(bindings, binding->player, names[side], COIR_BINDING_BUTTON) : NULL;
        if (names[side] && !button) {
            return false;
        }
        binding->sides[side] = button ? (int)(button - bindings->items) : -1;
    }
    return true;
}

static bool take_sources(const coir_binding_desc *desc, coir_binding *binding)
{
    for (int slot = 0; slot < COIR_BINDING_SLOTS; slot++) {
        if (!coir_source_check(desc->sources[slot])) {
            return false;
        }
        if (desc->sources[slot] && binding->kind != COIR_BINDING_BUTTON) {
            return coir_fail(COIR_ERROR_ARGUMENT, "\"%s\" is made of buttons, so it cannot have sources too", desc->name);
        }
        binding->defaults[slot] = desc->sources[slot];
    }
    return true;
}

static bool add_one(coir_bindings *bindings, int player, const coir_binding_desc *desc)
{
    coir_binding binding = {.player = player, .group = desc->group};
    if (!check_name(bindings, player, desc->name) || !take_sides(bindings, desc, &binding) ||
        !take_sources(desc, &binding) || !COIR_RESERVE(bindings->items, bindings->capacity, bindings->count + 1)) {
        return false;
    }
    binding.name = coir_string_copy(desc->name);
    if (binding.name) {
        bindings->items[bindings->count++] = binding;
    }
    return binding.name != NULL;
}

bool coir_bindings_add(coir_director *director, int player, const coir_binding_desc *descs, int count)
{
    COIR_API_CALL;
    coir_bindings *bindings = coir_context_open_for(director) ? coir_bindings_need(director) : NULL;
    if (!bindings || !coir_check_player(player) || !coir_check_range("the number of bindings", count, 0, INT_MAX) ||
        !coir_check_given("the array of bindings", descs || count == 0)) {
        return false;
    }
    uint32_t first = bindings->count;
    if ((uint32_t)count > MAX_BINDINGS - first) {
        return coir_fail(COIR_ERROR_LIMIT, "a director can have at most %d bindings", MAX_BINDINGS);
    }
    for (int i = 0; i < count; i++) {
        if (!add_one(bindings, player, &descs[i])) {
            truncate_to(bindings, first);
            return false;
        }
    }

    bindings->players[player].has_bindings |= count > 0;
    for (coir_binding *binding = bindings->items + first; count > 0; binding++, count--) {
        if (binding->kind == COIR_BINDING_BUTTON) {
            coir_saved_load(bindings, binding);
        }
        coir_bindings_note_change(bindings, binding);
    }
    coir_saved_resolve_conflicts(bindings);
    return true;
}

/* ---- Polling ---- */

static const coir_binding *find_button(const coir_director *director, int player, const char *name)
{
    return coir_bindings_require(coir_bindings_need(director), player, name, COIR_BINDING_BUTTON);
}

bool coir_binding_down(const coir_director *director, int player, const char *name)
{
    COIR_API_CALL;
    const coir_binding *button = find_button(director, player, name);
    return button && button->state.down;
}

bool coir_binding_pressed(const coir_director *director, int player, const char *name)
{
    COIR_API_CALL;
    const coir_binding *button = find_button(director, player, name);
    return button && coir_presses_pressed(&coir_context_of(director)->input->presses, &button->state);
}

bool coir_binding_released(const coir_director *director, int player, const char *name)
{
    COIR_API_CALL;
    const coir_binding *button = find_button(director, player, name);
    return button && coir_presses_released(&coir_context_of(director)->input->presses, &button->state);
}

/* Of the pair that begins with `negative`, or 0 if the binding lacks it. */
static float pair_value(const coir_bindings *bindings, const coir_binding *binding, coir_binding_side negative)
{
    const int *pair = &binding->sides[negative];
    return pair[0] < 0 ? 0 : bindings->items[pair[1]].value - bindings->items[pair[0]].value;
}

float coir_binding_value(const coir_director *director, int player, const char *name)
{
    COIR_API_CALL;
    const coir_bindings *bindings = coir_bindings_need(director);
    const coir_binding *binding = coir_bindings_require(bindings, player, name, COIR_BINDING_BUTTON | COIR_BINDING_AXIS);
    if (!binding || binding->kind == COIR_BINDING_BUTTON) {
        return binding ? binding->value : 0;
    }
    return pair_value(bindings, binding, COIR_SIDE_LEFT) + pair_value(bindings, binding, COIR_SIDE_DOWN);
}

coir_vec2 coir_binding_direction(const coir_director *director, int player, const char *name)
{
    COIR_API_CALL;
    const coir_bindings *bindings = coir_bindings_need(director);
    const coir_binding *binding = coir_bindings_require(bindings, player, name, COIR_BINDING_DIRECTION);
    if (!binding) {
        return (coir_vec2){0};
    }
    coir_vec2 way = {pair_value(bindings, binding, COIR_SIDE_LEFT), pair_value(bindings, binding, COIR_SIDE_DOWN)};
    return coir_vec2_length(way) > 1 ? coir_vec2_normalize(way) : way;
}

/* Changes to a button's sources. Each slot that differs from its default is an integer in the store, so a new release of a
 * game can change the other defaults. A recording has what the game read from the store, so these replay. */
#include "modules/bindings/bindings.h"

#include <coir/director.h>

#include <stdio.h>

typedef struct slot_key {
    char text[300];
} slot_key;

static slot_key key_of(const coir_binding *button, int slot)
{
    slot_key key;
    snprintf(key.text, sizeof key.text, "coir.binding.%d.%s.%d", button->player, button->name, slot);
    return key;
}

static coir_store store_of(const coir_bindings *bindings)
{
    return coir_director_store(coir_bindings_director(bindings));
}

static void change(coir_bindings *bindings, coir_binding *button, int slot, coir_input_source source)
{
    if (button->sources[slot] != source) {
        button->sources[slot] = source;
        coir_bindings_note_change(bindings, button);
    }
}

void coir_saved_load(coir_bindings *bindings, coir_binding *button)
{
    for (int slot = 0; slot < COIR_BINDING_SLOTS; slot++) {
        slot_key key = key_of(button, slot);
        int64_t saved = coir_store_int(store_of(bindings), key.text, button->defaults[slot]);

        /* A later release may have saved a source that this one lacks. */
        bool known = saved == COIR_SOURCE_NONE || (saved > 0 && saved <= INT16_MAX && coir_source_device((int)saved));
        change(bindings, button, slot, known ? (coir_input_source)saved : button->defaults[slot]);
    }
}

static bool save(coir_bindings *bindings, coir_binding *button, int slot, coir_input_source source)
{
    slot_key key = key_of(button, slot);
    bool saved = source == button->defaults[slot] ? coir_store_remove(store_of(bindings), key.text)
                                                  : coir_store_set_int(store_of(bindings), key.text, source);
    if (saved) {
        change(bindings, button, slot, source);
    }
    return saved;
}

/* Each player has a gamepad, but all have the same keyboard and mouse. */
static bool is_shared(coir_input_source source)
{
    return coir_source_device(source) != COIR_DEVICE_GAMEPAD;
}

/* Whether the two buttons should not both have the source. */
static bool compete(const coir_binding *a, const coir_binding *b, coir_input_source source)
{
    return source != COIR_SOURCE_NONE && a->group == b->group && (a->player == b->player || is_shared(source));
}

/* The source, or none if a button that competes for it has it. */
static coir_input_source if_free(const coir_bindings *bindings, const coir_binding *button, coir_input_source source)
{
    for (uint32_t i = 0; i < bindings->count; i++) {
        if (compete(button, &bindings->items[i], source) && coir_binding_has(&bindings->items[i], source)) {
            return COIR_SOURCE_NONE;
        }
    }
    return source;
}

/* Takes the source that the player chose for a slot from each slot that has it only by default. */
static void displace_defaults(coir_bindings *bindings, const coir_binding *button, int slot)
{
    coir_input_source chosen = button->sources[slot], old = button->defaults[slot];
    for (uint32_t i = 0; i < bindings->count; i++) {
        coir_binding *other = &bindings->items[i];
        for (int k = 0; k < COIR_BINDING_SLOTS && compete(button, other, chosen); k++) {
            if (other->sources[k] == chosen && other->defaults[k] == chosen) {
                bool fits = is_shared(old) == is_shared(chosen);
                save(bindings, other, k, fits ? if_free(bindings, other, old) : COIR_SOURCE_NONE);
            }
        }
    }
}

void coir_saved_resolve_conflicts(coir_bindings *bindings)
{
    for (uint32_t i = 0; i < bindings->count; i++) {
        const coir_binding *button = &bindings->items[i];
        for (int slot = 0; slot < COIR_BINDING_SLOTS; slot++) {
            if (button->sources[slot] != button->defaults[slot]) {
                displace_defaults(bindings, button, slot);
            }
        }
    }
}

bool coir_saved_set(coir_bindings *bindings, coir_binding *button, int slot, coir_input_source source)
{
    coir_input_source old = button->sources[slot];
    for (uint32_t i = 0; i < bindings->count && source != COIR_SOURCE_NONE && source != old; i++) {
        coir_binding *other = &bindings->items[i];
        bool same_player = other->player == button->player;
        if (other->group != button->group || !(same_player || is_shared(source))) {
            continue;
        }
        for (int other_slot = 0; other_slot < COIR_BINDING_SLOTS; other_slot++) {
            if (other->sources[other_slot] == source &&
                !save(bindings, other, other_slot, same_player || is_shared(old) ? old : COIR_SOURCE_NONE)) {
                return false;
            }
        }
    }
    return save(bindings, button, slot, source);
}

coir_input_source coir_binding_source(const coir_director *director, int player, const char *name, int slot)
{
    COIR_API_CALL;
    const coir_binding *button = coir_bindings_require(coir_bindings_need(director), player, name, COIR_BINDING_BUTTON);
    return button && coir_check_slot(slot) ? button->sources[slot] : COIR_SOURCE_NONE;
}

bool coir_binding_set_source(coir_director *director, int player, const char *name, int slot, coir_input_source source)
{
    COIR_API_CALL;
    coir_bindings *bindings = coir_bindings_need(director);
    coir_binding *button = coir_bindings_require(bindings, player, name, COIR_BINDING_BUTTON);
    return button && coir_check_slot(slot) && coir_source_check(source) && coir_saved_set(bindings, button, slot, source);
}

static bool player_competes(const coir_bindings *bindings, int player, const coir_binding *other, coir_input_source source)
{
    bool found = false;
    for (uint32_t i = 0; i < bindings->count && !found; i++) {
        const coir_binding *button = &bindings->items[i];
        found = button->player == player && compete(button, other, source) && coir_binding_has(button, source);
    }
    return found;
}

/* After a reset, another player who had taken one of this player's keys gives it back. */
static bool take_back_keys(coir_bindings *bindings, int player)
{
    for (uint32_t i = 0; i < bindings->count; i++) {
        coir_binding *other = &bindings->items[i];
        for (int slot = 0; slot < COIR_BINDING_SLOTS; slot++) {
            coir_input_source source = other->sources[slot];
            if (source != other->defaults[slot] && player_competes(bindings, player, other, source) &&
                !save(bindings, other, slot, if_free(bindings, other, other->defaults[slot]))) {
                return false;
            }
        }
    }
    return true;
}

bool coir_bindings_reset(coir_director *director, int player)
{
    COIR_API_CALL;
    coir_bindings *bindings = coir_bindings_need(director);
    if (!bindings || !coir_check_player(player)) {
        return false;
    }
    for (uint32_t i = 0; i < bindings->count; i++) {
        coir_binding *button = &bindings->items[i];
        for (int slot = 0; slot < COIR_BINDING_SLOTS && button->player == player; slot++) {
            if (!save(bindings, button, slot, button->defaults[slot])) {
                return false;
            }
        }
    }
    return take_back_keys(bindings, player);
}

/* The buttons that operate controls. The controls ask through the mapper, so they do not link this module. */
#include "modules/bindings/bindings.h"

static bool is_replaced(const coir_bindings *bindings, coir_menu_role role)
{
    return bindings->menu_replaces && bindings->menu[role];
}

/* Null if the player has none. */
static const coir_binding *button_for(const coir_bindings *bindings, int player, coir_menu_role role)
{
    return bindings->menu[role] ? coir_bindings_find(bindings, player, bindings->menu[role]) : NULL;
}

coir_menu_role coir_menu_role_of(coir_input_mapper *mapper, const coir_event *event, coir_menu_role usual)
{
    const coir_bindings *bindings = coir_bindings_of_mapper(mapper);
    coir_input_source source = coir_source_of_event(event);
    if (!source || (usual && !is_replaced(bindings, usual))) {
        return usual;
    }
    uint32_t players = coir_players_of_event(bindings, event);
    for (int player = 0; players >> player; player++) {
        for (int role = COIR_MENU_UP; role <= COIR_MENU_ACCEPT && (players >> player & 1); role++) {
            const coir_binding *button = button_for(bindings, player, (coir_menu_role)role);
            if (button && coir_binding_has(button, source)) {
                return (coir_menu_role)role;
            }
        }
    }
    return COIR_MENU_NONE;
}

/* The left stick's, by role. */
static const coir_input_source usual_sources[COIR_MENU_ACCEPT + 1] = {
    [COIR_MENU_UP] = COIR_SOURCE_LEFT_STICK_UP,
    [COIR_MENU_DOWN] = COIR_SOURCE_LEFT_STICK_DOWN,
    [COIR_MENU_LEFT] = COIR_SOURCE_LEFT_STICK_LEFT,
    [COIR_MENU_RIGHT] = COIR_SOURCE_LEFT_STICK_RIGHT,
};

static bool keeps_usual_meaning(const coir_bindings *bindings, coir_input_source source)
{
    bool keeps = false;
    for (int role = COIR_MENU_UP; role <= COIR_MENU_RIGHT; role++) {
        keeps |= usual_sources[role] == source && !is_replaced(bindings, (coir_menu_role)role);
    }
    return keeps;
}

float coir_menu_tilt(coir_input_mapper *mapper, int pad, coir_menu_role role)
{
    const coir_bindings *bindings = coir_bindings_of_mapper(mapper);
    float most = is_replaced(bindings, role) ? 0 : coir_source_tilt(bindings, pad, usual_sources[role]);
    const coir_binding *button = button_for(bindings, coir_players_pad_owner(bindings, pad), role);
    for (int slot = 0; button && slot < COIR_BINDING_SLOTS; slot++) {
        if (!keeps_usual_meaning(bindings, button->sources[slot])) {
            most = fmaxf(most, coir_source_tilt(bindings, pad, button->sources[slot]));
        }
    }
    return most;
}

/* The module's own copy of the name, from any player who has such a button. */
static const char *known_name(const coir_bindings *bindings, const char *name)
{
    int player = COIR_MAX_PLAYERS - 1;
    while (player > 0 && !coir_bindings_find(bindings, player, name)) {
        player--;
    }
    const coir_binding *button = coir_bindings_require(bindings, player, name, COIR_BINDING_BUTTON);
    return button ? button->name : NULL;
}

bool coir_bindings_set_menu(coir_director *director, const coir_menu_desc *desc)
{
    COIR_API_CALL;
    coir_bindings *bindings = coir_bindings_need(director);
    if (!bindings) {
        return false;
    }
    coir_menu_desc given = desc ? *desc : (coir_menu_desc){0};
    const char *names[COIR_MENU_ACCEPT + 1] = {NULL, given.up, given.down, given.left, given.right, given.accept};
    for (int role = COIR_MENU_UP; role <= COIR_MENU_ACCEPT; role++) {
        const char *known = names[role] ? known_name(bindings, names[role]) : NULL;
        if (names[role] && !known) {
            return false;
        }
        names[role] = known;
    }
    memcpy((void *)bindings->menu, (const void *)names, sizeof names);
    bindings->menu_replaces = given.replace;
    return true;
}

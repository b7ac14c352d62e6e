#include "scene/properties.h"

#include "modules/bindings/bindings.h"

static void put_integers(coir_property_sink *sink, const char *name, const int *values, int count)
{
    float numbers[COIR_DATUM_MAX_FLOATS];
    for (int i = 0; i < count; i++) {
        numbers[i] = (float)values[i];
    }
    coir_put_floats(sink, name, numbers, count);
}

static void put_director(coir_property_sink *sink)
{
    const coir_bindings *bindings = (const coir_bindings *)coir_module_named(sink->stage, "bindings");
    if (!bindings) {
        return;
    }
    coir_put_list(sink, "bindings");
    for (uint32_t i = 0; i < bindings->count; i++) {
        const coir_binding *binding = &bindings->items[i];
        coir_put_group(sink, NULL);
        coir_put_text(sink, "name", binding->name);
        coir_put_number(sink, "player", binding->player);
        coir_put_number(sink, "group", binding->group);
        put_integers(sink, "source", binding->sources, COIR_BINDING_SLOTS);
        put_integers(sink, "sides", binding->sides, COIR_SIDE_COUNT);
        coir_put_end(sink);
    }
    coir_put_end(sink);

    coir_put_list(sink, "gamepad_player");
    for (int i = 0; i < COIR_MAX_GAMEPADS; i++) {
        if (bindings->owners[i].set) {
            coir_put_group(sink, NULL);
            coir_put_number(sink, "gamepad", i);
            coir_put_number(sink, "player", bindings->owners[i].player);
            coir_put_end(sink);
        }
    }
    coir_put_end(sink);

    coir_put_list(sink, "menu");
    for (int role = COIR_MENU_UP; role <= COIR_MENU_ACCEPT; role++) {
        coir_put_text(sink, NULL, bindings->menu[role]);
    }
    coir_put_end(sink);
    coir_put_bool(sink, "menu_replaces", bindings->menu_replaces);

    coir_put_list(sink, "touch_controls");
    for (const coir_touch_input *touch = bindings->touches; touch; touch = touch->next) {
        coir_put_group(sink, NULL);
        coir_put_hash(sink, "desc", touch->hash);
        coir_put_floats(sink, "values", touch->values, COIR_SIDE_COUNT);
        coir_put_end(sink);
    }
    coir_put_end(sink);
}

const coir_describer coir_bindings_describer = {.director = put_director};

#include "debug/director_properties.h"

static void put_view(coir_property_sink *sink, const coir_director *director)
{
    const coir_screen *screen = &director->screen;
    coir_put_group(sink, "view");
    coir_put_number(sink, "width", screen->width);
    coir_put_number(sink, "height", screen->height);
    coir_put_choice(sink, "fit", (int)screen->fit, "show_all no_border fixed_width fixed_height stretch integer");
    coir_put_end(sink);
    coir_put_color(sink, "background", (coir_color){screen->background.r, screen->background.g, screen->background.b, 255});
    coir_put_bool(sink, "pixel_art", director->stage.pixel_art);
    coir_put_choice(sink, "filter", (int)director->graphics.filter, "linear nearest");
    if (director->graphics.filter_hash != 0) {
        coir_put_hash(sink, "image_filters", director->graphics.filter_hash);
    }
}

static void put_transition(coir_property_sink *sink, const coir_transition_desc *transition)
{
    coir_put_group(sink, "transition");
    coir_put_choice(
        sink, "kind", (int)transition->kind,
        "fade cross_fade slide_left slide_right slide_up slide_down zoom wipe_left wipe_right wipe_up wipe_down "
        "iris flip");
    coir_put_number(sink, "seconds", transition->seconds);
    coir_put_color(sink, "color", transition->color);
    coir_put_end(sink);
}

/* The volumes of the three groups are the player's settings, and are in no check. */
static void put_buses(coir_property_sink *sink, const coir_buses *buses)
{
    coir_put_list(sink, "buses");
    for (int i = 0; i < buses->count; i++) {
        uint8_t index = buses->order[i];
        const coir_bus_record *bus = &buses->records[index];
        bool own = index >= COIR_GROUP_COUNT, filtered = bus->cutoff.to < COIR_LOW_PASS_OFF;
        if (!bus->alive || !(own || filtered)) {
            continue;
        }
        coir_put_group(sink, NULL);
        coir_put_number(sink, "bus", index);
        if (own) {
            coir_put_number(sink, "parent", bus->parent);
            coir_put_float(sink, "volume", bus->volume.to);
            coir_put_ticks(sink, "volume_fade", bus->volume.ticks);
        }
        if (filtered) {
            coir_put_float(sink, "low_pass", bus->cutoff.to);
            coir_put_ticks(sink, "low_pass_fade", bus->cutoff.ticks);
        }
        coir_put_end(sink);
    }
    coir_put_end(sink);

    coir_put_list(sink, "ducking");
    for (const coir_duck *duck = buses->ducks; duck < buses->ducks + buses->duck_count; duck++) {
        if (duck->depth > 0) {
            coir_put_group(sink, NULL);
            coir_put_number(sink, "bus", duck->bus);
            coir_put_number(sink, "under", duck->under);
            coir_put_float(sink, "depth", duck->depth);
            coir_put_number(sink, "attack", duck->attack);
            coir_put_number(sink, "release", duck->release);
            coir_put_end(sink);
        }
    }
    coir_put_end(sink);
}

static void put_gamepads(coir_property_sink *sink, const coir_input *input)
{
    coir_put_list(sink, "gamepads");
    for (int i = 0; i < COIR_MAX_GAMEPADS; i++) {
        const coir_gamepad *pad = &input->gamepads[i];
        if (pad->has_dead_zone || pad->rumble.until != 0) {
            coir_put_group(sink, NULL);
            coir_put_number(sink, "gamepad", i);
            coir_put_float(sink, "dead_zone", pad->dead_zone);
            coir_put_vec2(sink, "rumble", (coir_vec2){pad->rumble.heavy, pad->rumble.light});
            coir_put_ticks(sink, "rumble_until", pad->rumble.until);
            coir_put_end(sink);
        }
    }
    coir_put_end(sink);
}

void coir_properties_of_director(coir_property_sink *sink, const coir_director *director)
{
    coir_put_bool(sink, "paused", director->stage.paused);
    coir_put_number(sink, "time_scale", coir_scheduler_time_scale(director->game));
    coir_put_bool(sink, "stopped", director->stopped);
    coir_put_number(sink, "status", director->status);
    put_view(sink, director);
    if (coir_director_in_transition(director)) {
        put_transition(sink, &director->scenes.request.transition);
    }
    put_buses(sink, &director->audio.buses);
    put_gamepads(sink, &director->input);
    for (const coir_describer *const *each = coir_describers; *each; each++) {
        if ((*each)->director) {
            (*each)->director(sink);
        }
    }
}

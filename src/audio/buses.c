#include "audio/audio.h"
#include "base/context.h"
#include "base/hash.h"
#include "base/memory.h"

#define LOWEST_CUTOFF 10.0f

/* ---- Values that fade ---- */

static float progress_of(const coir_audio *audio, const coir_bus_value *value)
{
    int64_t passed = audio->now - value->began;
    return passed < value->ticks ? (float)((double)passed / (double)value->ticks) : 1;
}

static float volume_of(const coir_audio *audio, const coir_bus_record *bus)
{
    float progress = progress_of(audio, &bus->volume);
    return bus->volume.from * (1 - progress) + bus->volume.to * progress;
}

static float cutoff_of(const coir_audio *audio, const coir_bus_record *bus)
{
    float progress = progress_of(audio, &bus->cutoff);
    return progress < 1 ? coir_cutoff_between(bus->cutoff.from, bus->cutoff.to, progress) : bus->cutoff.to;
}

static coir_bus_fade rest_of(const coir_audio *audio, const coir_bus_value *value, float now)
{
    double left = (double)(value->began + value->ticks - audio->now) / COIR_TICKS_PER_SECOND;
    return (coir_bus_fade){now, value->to, left, value->serial};
}

void coir_buses_send(coir_audio *audio)
{
    if (!audio->device.mixer) {
        return;
    }
    const coir_buses *buses = &audio->buses;
    coir_bus_mixer *mixer = &audio->device.mixer->buses;
    coir_mix_commands *commands = &mixer->commands[mixer->buffer.written];
    for (int i = 0; i < buses->count; i++) {
        uint8_t index = commands->order[i] = buses->order[i];
        const coir_bus_record *bus = &buses->records[index];
        commands->buses[index] =
            (coir_bus_commands){rest_of(audio, &bus->volume, volume_of(audio, bus)),
                                rest_of(audio, &bus->cutoff, cutoff_of(audio, bus)), bus->generation, bus->parent};
    }
    memcpy(commands->ducks, buses->ducks, (size_t)buses->duck_count * sizeof *buses->ducks);
    commands->bus_count = buses->count;
    commands->duck_count = buses->duck_count;
    coir_triple_publish(&mixer->buffer);
}

static bool begin_fade(coir_audio *audio, coir_bus_value *value, float from, float to, double seconds)
{
    int64_t ticks = 0;
    if (!coir_ticks_from_seconds("the fade", seconds, &ticks)) {
        return false;
    }
    *value = (coir_bus_value){from, to, audio->now, ticks, ++audio->buses.serial};
    coir_buses_send(audio);
    return true;
}

static void skip_fade(const coir_audio *audio, coir_bus_value *value, int64_t ticks)
{
    value->began -= progress_of(audio, value) < 1 ? ticks : 0;
}

void coir_buses_skip(coir_audio *audio, int64_t ticks)
{
    for (int i = 0; i < audio->buses.count; i++) {
        coir_bus_record *bus = &audio->buses.records[audio->buses.order[i]];
        skip_fade(audio, &bus->volume, ticks);
        skip_fade(audio, &bus->cutoff, ticks);
    }
}

/* ---- The tree ---- */

static void add_bus(coir_buses *buses, uint8_t index, uint8_t parent, uint32_t generation)
{
    uint64_t serial = ++buses->serial;
    buses->records[index] = (coir_bus_record){.volume = {1, 1, .serial = serial},
                                              .cutoff = {COIR_LOW_PASS_OFF, COIR_LOW_PASS_OFF, .serial = serial},
                                              .generation = generation,
                                              .parent = parent,
                                              .alive = true};
    buses->order[buses->count++] = index;
}

void coir_buses_open(coir_buses *buses)
{
    for (int group = 0; group < COIR_GROUP_COUNT; group++) {
        add_bus(buses, (uint8_t)group, COIR_SOUND_MASTER, 0);
    }
}

void coir_buses_close(coir_buses *buses)
{
    if (buses->owner.kind) {
        coir_owner_close(&buses->owner);
    }
}

bool coir_buses_within(const coir_buses *buses, uint8_t index, uint8_t outer)
{
    while (index != outer && index != COIR_SOUND_MASTER) {
        index = buses->records[index].parent;
    }
    return index == outer;
}

/* A host may set the groups' volumes between frames, which no recording has. */
uint64_t coir_buses_hash(const coir_buses *buses)
{
    uint64_t hash = 0;
    for (int i = 0; i < buses->count; i++) {
        uint8_t index = buses->order[i];
        const coir_bus_record *bus = &buses->records[index];
        if (bus->alive && index >= COIR_GROUP_COUNT) {
            hash = COIR_HASH(hash, index, bus->parent, bus->volume.to, (double)bus->volume.ticks);
        }
        if (bus->alive && bus->cutoff.to < COIR_LOW_PASS_OFF) {
            hash = COIR_HASH(hash, index, bus->cutoff.to, (double)bus->cutoff.ticks);
        }
    }
    for (int i = 0; i < buses->duck_count; i++) {
        const coir_duck *duck = &buses->ducks[i];
        hash = duck->depth > 0 ? COIR_HASH(hash, duck->bus, duck->under, duck->depth, duck->attack, duck->release) : hash;
    }
    return hash;
}

/* ---- Handles ---- */

typedef struct bus_ref {
    coir_audio *audio; /* null if the handle is null or stale */
    coir_bus_record *bus;
    uint8_t index;
} bus_ref;

static coir_bus handle_of(const coir_buses *buses, uint8_t index)
{
    return (coir_bus){
        coir_handle_make(&buses->owner, index, buses->owner.first_generation + buses->records[index].generation)};
}

static bus_ref refer_to(coir_audio *audio, uint8_t index)
{
    coir_audio_catch_up(audio);
    return (bus_ref){audio, &audio->buses.records[index], index};
}

static bus_ref find(coir_bus handle)
{
    coir_buses *buses = (coir_buses *)coir_handle_owner(handle.id, COIR_OWNER_BUSES);
    uint32_t index = coir_handle_index(handle.id);
    if (!buses || index >= COIR_MAX_BUSES || !buses->records[index].alive ||
        handle_of(buses, (uint8_t)index).id != handle.id) {
        coir_handle_refuse(handle.id, "bus");
        return (bus_ref){0};
    }
    return refer_to(COIR_CONTAINER(buses, coir_audio, buses), (uint8_t)index);
}

static bus_ref find_group(const coir_context *context, coir_sound_group group)
{
    bool known = context && coir_check_enum("sound group", (int)group, COIR_GROUP_COUNT - 1);
    return known ? refer_to(context->audio, (uint8_t)group) : (bus_ref){0};
}

bool coir_buses_find(const coir_audio *audio, coir_bus bus, uint8_t *index)
{
    bus_ref ref = find(bus);
    if (ref.audio != audio) {
        return ref.audio && coir_fail(COIR_ERROR_ARGUMENT, "the bus belongs to another director");
    }
    *index = ref.index;
    return true;
}

coir_bus coir_director_bus(coir_director *director, coir_sound_group group)
{
    COIR_API_CALL;
    bus_ref ref = find_group(coir_context_open_for(director), group);
    if (!ref.audio || (!ref.audio->buses.owner.kind && !coir_owner_open(&ref.audio->buses.owner, COIR_OWNER_BUSES))) {
        return (coir_bus){0};
    }
    return handle_of(&ref.audio->buses, ref.index);
}

coir_bus coir_bus_create(coir_bus parent)
{
    COIR_API_CALL;
    bus_ref ref = find(parent);
    if (!ref.audio) {
        return (coir_bus){0};
    }
    coir_buses *buses = &ref.audio->buses;
    uint8_t index = 0;
    while (index < COIR_MAX_BUSES && buses->records[index].alive) {
        index++;
    }
    if (index == COIR_MAX_BUSES || buses->owner.highest_generation == COIR_LAST_GENERATION) {
        coir_fail(COIR_ERROR_LIMIT, "a director has at most %d buses, with those of its three groups", COIR_MAX_BUSES);
        return (coir_bus){0};
    }

    int kept = 0;
    for (int i = 0; i < buses->count; i++) {
        buses->order[kept] = buses->order[i];
        kept += buses->records[buses->order[i]].alive;
    }
    buses->count = kept;
    add_bus(buses, index, ref.index, ++buses->owner.highest_generation - buses->owner.first_generation);
    coir_buses_send(ref.audio);
    return handle_of(buses, index);
}

bool coir_bus_destroy(coir_bus bus)
{
    COIR_API_CALL;
    bus_ref ref = find(bus);
    if (!ref.audio) {
        return false;
    }
    if (ref.index < COIR_GROUP_COUNT) {
        return coir_fail(COIR_ERROR_STATE, "the bus of a sound group lasts as long as its director");
    }

    coir_buses *buses = &ref.audio->buses;
    for (int i = 0; i < buses->count; i++) {
        buses->records[buses->order[i]].alive &= !coir_buses_within(buses, buses->order[i], ref.index);
    }
    for (int i = 0; i < buses->duck_count; i++) {
        coir_duck *duck = &buses->ducks[i];
        duck->depth = buses->records[duck->bus].alive && buses->records[duck->under].alive ? duck->depth : 0;
    }
    coir_buses_send(ref.audio);
    coir_channel_bindings_stop_dead_buses(ref.audio);
    coir_voices_stop_on_dead_buses(ref.audio);
    return true;
}

/* ---- Volumes ---- */

static bool fade_volume(bus_ref ref, double seconds, float volume)
{
    return ref.audio && coir_check_volume(volume) &&
           begin_fade(ref.audio, &ref.bus->volume, volume_of(ref.audio, ref.bus), volume, seconds);
}

bool coir_bus_set_volume(coir_bus bus, float volume)
{
    COIR_API_CALL;
    return fade_volume(find(bus), 0, volume);
}

bool coir_bus_fade_to(coir_bus bus, double seconds, float volume)
{
    COIR_API_CALL;
    return fade_volume(find(bus), seconds, volume);
}

float coir_bus_volume(coir_bus bus)
{
    COIR_API_CALL;
    bus_ref ref = find(bus);
    return ref.audio ? volume_of(ref.audio, ref.bus) : 0;
}

bool coir_director_set_volume(coir_director *director, coir_sound_group group, float volume)
{
    COIR_API_CALL;
    return fade_volume(find_group(coir_context_of(director), group), 0, volume);
}

float coir_director_volume(const coir_director *director, coir_sound_group group)
{
    COIR_API_CALL;
    bus_ref ref = find_group(coir_context_of(director), group);
    return ref.audio ? volume_of(ref.audio, ref.bus) : 0;
}

/* ---- The filter ---- */

static bool fade_cutoff(bus_ref ref, double seconds, float hertz)
{
    return ref.audio && coir_check_range("the cutoff", hertz, 0, HUGE_VAL) &&
           begin_fade(ref.audio, &ref.bus->cutoff, cutoff_of(ref.audio, ref.bus),
                      fminf(fmaxf(hertz, LOWEST_CUTOFF), COIR_LOW_PASS_OFF), seconds);
}

bool coir_bus_set_low_pass(coir_bus bus, float hertz)
{
    COIR_API_CALL;
    return fade_cutoff(find(bus), 0, hertz);
}

bool coir_bus_fade_low_pass(coir_bus bus, double seconds, float hertz)
{
    COIR_API_CALL;
    return fade_cutoff(find(bus), seconds, hertz);
}

float coir_bus_low_pass(coir_bus bus)
{
    COIR_API_CALL;
    bus_ref ref = find(bus);
    return ref.audio ? cutoff_of(ref.audio, ref.bus) : 0;
}

/* ---- Ducking ---- */

/* That of this pair, or else one that is not in use, or else null. */
static coir_duck *find_duck(coir_buses *buses, uint8_t bus, uint8_t under)
{
    coir_duck *unused = NULL;
    for (int i = COIR_MAX_DUCKS - 1; i >= 0; i--) {
        coir_duck *duck = &buses->ducks[i];
        if (duck->depth == 0) {
            unused = duck;
        } else if (duck->bus == bus && duck->under == under) {
            return duck;
        }
    }
    return unused;
}

bool coir_bus_duck(coir_bus bus, coir_bus under, float volume, double attack, double release)
{
    COIR_API_CALL;
    bus_ref ref = find(bus);
    uint8_t other = 0;
    int64_t ticks = 0;
    if (!ref.audio || !coir_buses_find(ref.audio, under, &other) || !coir_check_range("the ducked volume", volume, 0, 1) ||
        !coir_ticks_from_seconds("the attack", attack, &ticks) ||
        !coir_ticks_from_seconds("the release", release, &ticks)) {
        return false;
    }
    coir_buses *buses = &ref.audio->buses;
    if (coir_buses_within(buses, ref.index, other) || coir_buses_within(buses, other, ref.index)) {
        return coir_fail(COIR_ERROR_ARGUMENT,
                         "a bus cannot duck under itself, a bus that contains it, or one that it contains");
    }
    coir_duck *duck = find_duck(buses, ref.index, other);
    if (!duck) {
        return volume == 1 ||
               coir_fail(COIR_ERROR_LIMIT, "%d pairs of buses duck already, which is the limit", COIR_MAX_DUCKS);
    }
    *duck = (coir_duck){ref.index, other, 1 - volume, attack, release};
    buses->duck_count += duck == &buses->ducks[buses->duck_count];
    coir_buses_send(ref.audio);
    return true;
}

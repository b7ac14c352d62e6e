/* A director's buses, as the game sees them. Their fades follow the frames' clock, and the mixer has a copy. */
#pragma once

#include "audio/bus_mixer.h"
#include "base/handle.h"

typedef struct coir_audio coir_audio;

typedef struct coir_bus_value {
    float from, to;
    int64_t began, ticks; /* of the fade, on the frames' clock */
    uint64_t serial;
} coir_bus_value;

typedef struct coir_bus_record {
    coir_bus_value volume, cutoff;
    uint32_t generation; /* of its handle, counted from the owner's first */
    uint8_t parent;
    bool alive;
} coir_bus_record;

typedef struct coir_buses {
    coir_owner owner; /* opened when the game first asks for a handle */
    coir_bus_record records[COIR_MAX_BUSES];
    uint8_t order[COIR_MAX_BUSES]; /* each after its parent. One that is destroyed stays until the next is created */
    coir_duck ducks[COIR_MAX_DUCKS];
    int count, duck_count;
    uint64_t serial;
} coir_buses;

/* Makes the buses of the three groups. */
void coir_buses_open(coir_buses *buses);

/* Makes every handle stale. */
void coir_buses_close(coir_buses *buses);

/* Sends the mixer, if there is one, the state of every bus. */
void coir_buses_send(coir_audio *audio);

/* Moves the fades on by time that no frame has counted. */
void coir_buses_skip(coir_audio *audio, int64_t ticks);

/* The index of a bus of this director. Fails for any other handle. */
bool coir_buses_find(const coir_audio *audio, coir_bus bus, uint8_t *index);

/* Whether the bus is `outer`, or is under it. */
bool coir_buses_within(const coir_buses *buses, uint8_t index, uint8_t outer);

/* For a replay's check. It is 0 until the game has made a bus, a filter or a duck. */
uint64_t coir_buses_hash(const coir_buses *buses);

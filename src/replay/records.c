/* One description serves for writing and reading, so the two cannot disagree: each function here
 * writes the value that it is given and returns it, or else returns the one that it has read. */
#include "replay/records.h"

#include "audio/audio.h"
#include "base/bits.h"
#include "base/endian.h"
#include "event/input.h"
#include "store/format.h"

#include <limits.h>

enum {
    MOST_FIXED_SIZE = 64, /* of any record, without its text or data */

    HAS_NODES = 1,
    HAS_DRAWS = 2,
    HAS_OWN = 4,

    HAS_TIME = 128, /* added to the tag of an input event */
};

/* In players' files an event's type is its place here, so new ones go at the end. */
static const coir_event_type event_types[] = {
    COIR_EVENT_POINTER_DOWN,
    COIR_EVENT_POINTER_MOVE,
    COIR_EVENT_POINTER_UP,
    COIR_EVENT_POINTER_CANCEL,
    COIR_EVENT_POINTER_HOVER,
    COIR_EVENT_POINTER_WHEEL,
    COIR_EVENT_KEY_DOWN,
    COIR_EVENT_KEY_REPEAT,
    COIR_EVENT_KEY_UP,
    COIR_EVENT_TEXT,
    COIR_EVENT_TEXT_COMPOSITION,
    COIR_EVENT_GAMEPAD_DOWN,
    COIR_EVENT_GAMEPAD_UP,
    COIR_EVENT_GAMEPAD_AXIS,
    COIR_EVENT_GAMEPAD_CONNECTED,
    COIR_EVENT_GAMEPAD_DISCONNECTED,
    COIR_EVENT_INACTIVE,
    COIR_EVENT_ACTIVE,
    COIR_EVENT_BACKGROUND,
    COIR_EVENT_FOREGROUND,
    COIR_EVENT_LOW_MEMORY,
    COIR_EVENT_TERMINATE,
    COIR_EVENT_RESIZE,
    COIR_EVENT_DATE,
    COIR_EVENT_GRAPHICS_RESET,
    COIR_EVENT_SAVE_RESTORED,
    COIR_EVENT_SAVE_LOST,
    COIR_EVENT_SAVE_FAILED,
    COIR_EVENT_SAVE_CHANGED,
    COIR_EVENT_TIME_LOST,
    COIR_EVENT_KEY_LAYOUT,
};

enum {
    EVENT_TYPE_COUNT = sizeof event_types / sizeof *event_types
};

/* All but those of COIR_KIND_INTERNAL. */
_Static_assert(EVENT_TYPE_COUNT == COIR_EVENT_TYPE_COUNT - 14, "every event that can be sent needs a place in recordings");

typedef struct coder {
    coir_record_memory *memory;
    uint8_t *out; /* null when reading */
    coir_blob in;
    coir_decoded result;
} coder;

/* ---- Values ---- */

static void insist(coder *c, bool sound)
{
    if (!sound && c->result == COIR_DECODED) {
        c->result = COIR_DECODED_NONSENSE;
    }
}

/* Null once anything has gone wrong. */
static const uint8_t *take(coder *c, size_t size)
{
    if (c->result == COIR_DECODED && size > c->in.size) {
        c->result = COIR_DECODED_SHORT;
    }
    if (c->result != COIR_DECODED) {
        return NULL;
    }
    const uint8_t *bytes = c->in.bytes;
    c->in = (coir_blob){bytes + size, c->in.size - size};
    return bytes;
}

static uint64_t fixed(coder *c, size_t size, uint64_t value)
{
    if (c->out) {
        coir_little_endian_put(c->out, size, value);
        c->out += size;
        return value;
    }
    const uint8_t *bytes = take(c, size);
    return bytes ? coir_little_endian(bytes, size) : 0;
}

/* Seven bits to a byte, lowest first, and the eighth says that more follow. */
static uint64_t number(coder *c, uint64_t most, uint64_t value)
{
    uint64_t whole = 0, byte = 0x80;
    for (int shift = 0; shift < 64 && (byte & 0x80); shift += 7) {
        uint64_t rest = value >> shift;
        byte = fixed(c, 1, rest < 0x80 ? rest : (rest & 0x7f) | 0x80);
        whole |= (byte & 0x7f) << shift;
    }
    insist(c, !(byte & 0x80) && whole <= most);
    return whole <= most ? whole : 0;
}

static int count(coder *c, int most, int value)
{
    return (int)number(c, (uint64_t)most, (uint64_t)value);
}

/* 0, -1, 1, -2 and so on become 0, 1, 2, 3. */
static int32_t integer(coder *c, int32_t value)
{
    uint32_t folded = (uint32_t)number(c, UINT32_MAX, value < 0 ? ~((uint32_t)value << 1) : (uint32_t)value << 1);
    return folded & 1 ? -(int32_t)(folded >> 1) - 1 : (int32_t)(folded >> 1);
}

static float single(coder *c, float value)
{
    return coir_float_from_bits((uint32_t)fixed(c, 4, coir_float_bits(value)));
}

static double real(coder *c, double value)
{
    return coir_double_from_bits(fixed(c, 8, coir_double_bits(value)));
}

/* Numbers that are near have bits that are near, so a pointer's small moves compress well. */
static float moved(coder *c, uint32_t *last, float value)
{
    *last += (uint32_t)integer(c, (int32_t)(coir_float_bits(value) - *last));
    return coir_float_from_bits(*last);
}

static coir_blob blob(coder *c, coir_blob value)
{
    size_t size = (size_t)number(c, UINT32_MAX, value.size);
    if (!c->out) {
        return (coir_blob){take(c, size), size};
    }
    memcpy(c->out, value.bytes, size);
    c->out += size;
    return value;
}

/* With its zero, so that it can be used where it lies. */
static const char *text(coder *c, const char *value)
{
    coir_blob bytes = blob(c, (coir_blob){(const uint8_t *)value, c->out ? strlen(value) + 1 : 0});
    insist(c, bytes.bytes && bytes.size > 0 && memchr(bytes.bytes, 0, bytes.size) == bytes.bytes + bytes.size - 1);
    return (const char *)bytes.bytes;
}

/* ---- Events ---- */

static void pointer(coder *c, coir_pointer_event *event)
{
    event->id = integer(c, event->id);
    event->button = (coir_pointer_button)count(c, COIR_BUTTON_COUNT - 1, (int)event->button);
    event->wheel.x = moved(c, &(uint32_t){0}, event->wheel.x);
    event->wheel.y = moved(c, &(uint32_t){0}, event->wheel.y);
    event->position.x = moved(c, &c->memory->x, event->position.x);
    event->position.y = moved(c, &c->memory->y, event->position.y);
}

static void key(coder *c, coir_key_event *event)
{
    event->code = (coir_key)count(c, COIR_KEY_LAST, (int)event->code);
    event->character = (uint32_t)number(c, UINT32_MAX, event->character);
    event->modifiers = (uint32_t)number(c, UINT32_MAX, event->modifiers);
}

static void typing(coder *c, coir_text_event *event)
{
    event->utf8 = text(c, event->utf8);
    event->cursor = integer(c, event->cursor);
    event->selected = integer(c, event->selected);
}

/* A connection has its make in place of a button. In version 1 that may be any button, which means nothing. */
static void gamepad(coder *c, bool connection, coir_gamepad_event *event)
{
    event->index = count(c, COIR_MAX_GAMEPADS - 1, event->index);
    int which = count(c, COIR_GAMEPAD_BUTTON_COUNT - 1, connection ? (int)event->make : (int)event->button);
    event->button = (coir_gamepad_button)(connection ? 0 : which);
    event->make = (coir_gamepad_make)(connection && which <= COIR_MAKE_NINTENDO ? which : 0);
    event->axis = (coir_axis)count(c, COIR_AXIS_COUNT - 1, (int)event->axis);
    event->value = single(c, event->value);
}

static void resize(coder *c, coir_resize_event *event)
{
    int *const sides[] = {&event->width, &event->height, &event->left, &event->top, &event->right, &event->bottom};
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
        *sides[i] = count(c, COIR_BITMAP_MAX_SIDE, *sides[i]);
    }
    insist(c, event->width > 0 && event->height > 0);
}

/* The change from the last, folded as an integer is. */
static double event_time(coder *c, double time)
{
    uint64_t *last = &c->memory->time, change = (uint64_t)(time * COIR_EVENT_TIME_STEPS + 0.5) - *last;
    uint64_t folded = number(c, UINT64_MAX, change >> 63 ? ~(change << 1) : change << 1);
    *last += folded & 1 ? ~(folded >> 1) : folded >> 1;
    time = (double)*last / COIR_EVENT_TIME_STEPS;
    insist(c, time > 0 && time <= COIR_LAST_EVENT_TIME);
    return time;
}

static void any_event(coder *c, bool timed, coir_event *event)
{
    coir_event_kind kind = coir_event_kind_of(event->type);
    insist(c, !timed || kind != COIR_KIND_SYSTEM);
    event->time = timed ? event_time(c, event->time) : 0;
    if (kind == COIR_KIND_POINTER) {
        pointer(c, &event->pointer);
    } else if (kind == COIR_KIND_KEY || event->type == COIR_EVENT_KEY_LAYOUT) {
        key(c, &event->key);
    } else if (kind == COIR_KIND_TEXT) {
        typing(c, &event->text);
    } else if (kind == COIR_KIND_GAMEPAD) {
        gamepad(c, event->type == COIR_EVENT_GAMEPAD_CONNECTED, &event->gamepad);
    } else if (event->type == COIR_EVENT_RESIZE) {
        resize(c, &event->resize);
    } else if (event->type == COIR_EVENT_TIME_LOST) {
        event->dt = single(c, event->dt);
        insist(c, event->dt >= 0 && event->dt <= COIR_MOST_LOST_SECONDS);
    } else if (event->type == COIR_EVENT_DATE) {
        event->date.seconds = (int64_t)number(c, 8000000000, (uint64_t)event->date.seconds);
        event->date.utc_offset = integer(c, event->date.utc_offset);
        insist(c, event->date.utc_offset >= -86400 && event->date.utc_offset <= 86400);
    }
}

/* ---- Records ---- */

static void loop_control(coder *c, coir_loop_control *value)
{
    value->status = count(c, 256, value->status + 1) - 1;
    value->paused = count(c, 1, value->paused);
    value->stopped = count(c, 1, value->stopped);
    value->fullscreen = count(c, 1, value->fullscreen);
    value->time_scale = real(c, value->time_scale);
    value->fps = real(c, value->fps);
}

static void design(coder *c, coir_design *value)
{
    value->width = count(c, INT_MAX, value->width);
    value->height = count(c, INT_MAX, value->height);
    value->fit = (coir_fit)count(c, COIR_FIT_STRETCH, (int)value->fit);
    value->filter = (coir_filter)count(c, COIR_FILTER_NEAREST, (int)value->filter);
    uint8_t *const channels[] = {&value->background.r, &value->background.g, &value->background.b};
    for (size_t i = 0; i < sizeof channels / sizeof *channels; i++) {
        *channels[i] = (uint8_t)fixed(c, 1, *channels[i]);
    }
}

static void check(coder *c, unsigned parts, coir_check *value)
{
    value->draws = parts & HAS_DRAWS ? number(c, UINT64_MAX, value->draws) : 0;
    value->nodes = parts & HAS_NODES ? (uint16_t)fixed(c, 2, value->nodes) : 0;
    value->own = parts & HAS_OWN ? (uint16_t)fixed(c, 2, value->own) : 0;
}

static coir_table_key saved_key(coder *c, coir_table_key key)
{
    coir_blob bytes = blob(c, (coir_blob){(const uint8_t *)key.text, key.size});
    return (coir_table_key){(const char *)bytes.bytes, (uint32_t)bytes.size};
}

static coir_saved_value saved_value(coder *c, coir_table_key key, coir_saved_value value)
{
    coir_saved_type type = (coir_saved_type)count(c, COIR_SAVED_BYTES, (int)value.type);
    coir_blob bytes = blob(c, (coir_blob){value.bytes, value.size});
    value = (coir_saved_value){type, bytes.bytes, bytes.size};
    insist(c, bytes.bytes && coir_save_record_is_valid(key, value));
    return value;
}

static void result(coder *c, coir_result *value)
{
    value->kind = (coir_result_kind)count(c, COIR_RESULT_KIND_COUNT - 1, (int)value->kind);
    value->call = (uint32_t)number(c, UINT32_MAX, value->call);
    coir_blob bytes = blob(c, (coir_blob){value->bytes, value->size});
    value->bytes = bytes.bytes;
    value->size = bytes.size;
    insist(c, bytes.size > 0 && bytes.size <= COIR_RESULT_MAX_SIZE);
}

static void any_record(coder *c, unsigned tag, coir_record *record)
{
    switch (record->kind) {
    case COIR_RECORD_GAME:
    case COIR_RECORD_ARGUMENT:
    case COIR_RECORD_SAVED_SLOT:
        record->text = text(c, record->text);
        break;
    case COIR_RECORD_SEED:
        record->seed = fixed(c, 8, record->seed);
        break;
    case COIR_RECORD_SAVED_DATA:
        record->saved = blob(c, record->saved);
        break;
    case COIR_RECORD_SAVED_VALUE:
        record->entry.key = saved_key(c, record->entry.key);
        record->entry.value = saved_value(c, record->entry.key, record->entry.value);
        break;
    case COIR_RECORD_SAVED_OUTDATED:
        record->entry.key = saved_key(c, record->entry.key);
        break;
    case COIR_RECORD_RESULT:
        result(c, &record->result);
        break;
    case COIR_RECORD_STEP:
        record->dt = real(c, record->dt);
        break;
    case COIR_RECORD_LOADS:
        record->loads = (uint32_t)number(c, UINT32_MAX, record->loads);
        break;
    case COIR_RECORD_CHECK:
        check(c, tag - COIR_RECORD_CHECK, &record->check);
        break;
    case COIR_RECORD_LOOP_CONTROL:
        loop_control(c, &record->loop_control);
        break;
    case COIR_RECORD_DESIGN:
        design(c, &record->design);
        break;
    case COIR_RECORD_EVENT:
        any_event(c, tag >= HAS_TIME, &record->event);
        break;
    case COIR_RECORD_SUSPENDS:
    case COIR_RECORD_SEPARATE_CLOCKS:
    case COIR_RECORD_START:
    case COIR_RECORD_FRAME:
    case COIR_RECORD_IDLE:
    case COIR_RECORD_END:
        break;
    default:
        insist(c, false);
    }
}

static unsigned tag_of(const coir_record *record)
{
    unsigned tag = (unsigned)record->kind;
    if (record->kind == COIR_RECORD_CHECK) {
        const coir_check *parts = &record->check;
        tag += (parts->nodes ? HAS_NODES : 0U) + (parts->draws ? HAS_DRAWS : 0U) + (parts->own ? HAS_OWN : 0U);
    }
    while (record->kind == COIR_RECORD_EVENT && event_types[tag - COIR_RECORD_EVENT] != record->event.type) {
        tag++;
    }
    return record->kind == COIR_RECORD_EVENT && record->event.time > 0 ? tag + HAS_TIME : tag;
}

size_t coir_record_room(const coir_record *record)
{
    if (record->kind == COIR_RECORD_GAME || record->kind == COIR_RECORD_ARGUMENT ||
        record->kind == COIR_RECORD_SAVED_SLOT) {
        return MOST_FIXED_SIZE + strlen(record->text);
    }
    if (record->kind == COIR_RECORD_EVENT && coir_event_kind_of(record->event.type) == COIR_KIND_TEXT) {
        return MOST_FIXED_SIZE + strlen(record->event.text.utf8);
    }
    if (record->kind == COIR_RECORD_SAVED_VALUE || record->kind == COIR_RECORD_SAVED_OUTDATED) {
        return MOST_FIXED_SIZE + record->entry.key.size + record->entry.value.size;
    }
    return MOST_FIXED_SIZE + (record->kind == COIR_RECORD_RESULT ? record->result.size : 0);
}

size_t coir_record_encode(coir_record_memory *memory, const coir_record *record, uint8_t *bytes)
{
    coder c = {.memory = memory, .out = bytes + 1};
    coir_record copy = *record;
    bytes[0] = (uint8_t)tag_of(record);
    any_record(&c, bytes[0], &copy);
    return (size_t)(c.out - bytes);
}

coir_decoded coir_record_decode(coir_record_memory *memory, coir_blob *bytes, coir_record *record)
{
    coder c = {.memory = memory, .in = *bytes};
    unsigned tag = (unsigned)fixed(&c, 1, 0);
    memset(record, 0, sizeof *record);
    if (tag % HAS_TIME >= COIR_RECORD_EVENT && tag % HAS_TIME < COIR_RECORD_EVENT + EVENT_TYPE_COUNT) {
        record->kind = COIR_RECORD_EVENT;
        record->event.type = event_types[tag % HAS_TIME - COIR_RECORD_EVENT];
    } else if (tag >= COIR_RECORD_CHECK && tag < COIR_RECORD_LOOP_CONTROL) {
        record->kind = COIR_RECORD_CHECK;
    } else {
        record->kind = (coir_record_kind)(tag < COIR_RECORD_EVENT ? tag : 0);
    }
    any_record(&c, tag, record);
    *bytes = c.in;
    return c.result;
}

/* Converts a script's values to C, and checks them. Tables are read raw, so no script runs in the middle. */
#include "api/binding.h"

#include <limits.h>
#include <string.h>

enum {
    MAX_ALLOCATION = 1 << 30
};

#define STORE(type, out, value) memcpy(out, &(type){value}, sizeof(type))

/* ---- Single values ---- */

double coir_lua_check_number(lua_State *state, int index, const coir_lua_place *place)
{
    if (lua_type(state, index) != LUA_TNUMBER) {
        coir_lua_raise_type(state, place, index, "number");
    }
    return lua_tonumber(state, index);
}

lua_Integer coir_lua_check_integer(lua_State *state, int index, lua_Integer low, lua_Integer high,
                                   const coir_lua_place *place)
{
    if (lua_type(state, index) != LUA_TNUMBER) {
        coir_lua_raise_type(state, place, index, "integer");
    }
    int is_whole = 0;
    lua_Integer value = lua_tointegerx(state, index, &is_whole);
    if (!is_whole) {
        coir_lua_raise(state, place, "%s is not a whole number", coir_lua_key_text(state, index));
    }
    if (value < low || value > high) {
        coir_lua_raise(state, place, "%I is outside %I to %I", (LUAI_UACINT)value, (LUAI_UACINT)low, (LUAI_UACINT)high);
    }
    return value;
}

uint8_t coir_lua_check_color_part(lua_State *state, int index, const coir_lua_place *place)
{
    double value = coir_lua_check_number(state, index, place);
    if (!(value > -0.5 && value < 255.5)) {
        coir_lua_raise(state, place, "%s is outside 0 to 255", coir_lua_key_text(state, index));
    }
    return (uint8_t)(value + 0.5);
}

const char *coir_lua_check_bytes(lua_State *state, int index, size_t *size, const coir_lua_place *place)
{
    if (!lua_isstring(state, index)) {
        coir_lua_raise_type(state, place, index, "string");
    }
    return lua_tolstring(state, index, size);
}

const char *coir_lua_check_text(lua_State *state, int index, const coir_lua_place *place)
{
    size_t size = 0;
    const char *text = coir_lua_check_bytes(state, index, &size, place);
    if (strlen(text) != size) {
        coir_lua_raise(state, place, "the text has a zero byte");
    }
    return text;
}

/* ---- Memory ---- */

void coir_lua_reader_begin(coir_lua_reader *reader, lua_State *state)
{
    luaL_checkstack(state, LUA_MINSTACK, NULL);
    lua_pushnil(state);
    lua_pushnil(state);
    reader->state = state;
    reader->closure_index = lua_gettop(state);
    reader->kept = reader->closure_index - 1;
    reader->kept_count = 0;
    reader->closure = NULL;
    reader->used = 0;
}

/* A callback may change the table that a string came from, while the engine still reads that string. */
static void keep(coir_lua_reader *reader, int index)
{
    lua_State *state = reader->state;
    lua_pushvalue(state, index);
    if (reader->kept_count == 0) {
        lua_createtable(state, 4, 0);
        lua_replace(state, reader->kept);
    }
    lua_rawseti(state, reader->kept, ++reader->kept_count);
}

void *coir_lua_reader_allocate(coir_lua_reader *reader, size_t count, size_t size)
{
    if (count > MAX_ALLOCATION / size) {
        coir_lua_raise(reader->state, NULL, "the list is too long");
    }
    size_t cells = (count * size + sizeof *reader->room - 1) / sizeof *reader->room;
    void *memory = reader->room + reader->used;
    if (cells < sizeof reader->room / sizeof *reader->room - reader->used) {
        reader->used += cells;
    } else {
        memory = lua_newuserdatauv(reader->state, count * size, 0);
        keep(reader, -1);
        lua_pop(reader->state, 1);
    }
    return memset(memory, 0, count * size);
}

size_t coir_lua_slot_size(const coir_lua_slot *slot, bool room)
{
    _Static_assert(sizeof(coir_event) <= 128, "an event has outgrown its room");
    switch (slot->type) {
    case COIR_LUA_STRUCT:
        return room ? coir_lua_records[slot->detail].room : coir_lua_records[slot->detail].size;
    case COIR_LUA_EVENT:
        return room ? 128 : sizeof(coir_event);
    case COIR_LUA_NAMES:
        return room ? 16 : sizeof(coir_name_list);
    case COIR_LUA_STRING:
        return room ? 8 : sizeof(const char *);
    case COIR_LUA_BOOL:
    case COIR_LUA_UINT8:
        return 1;
    case COIR_LUA_UINT16:
        return 2;
    case COIR_LUA_INT64:
    case COIR_LUA_DOUBLE:
    case COIR_LUA_OBJECT:
        return 8;
    default:
        return 4;
    }
}

/* ---- Structs ---- */

/* NOLINTBEGIN(misc-no-recursion): as deep as the API's structs */
int coir_lua_read_field(coir_lua_reader *reader, const coir_lua_record *record, const coir_lua_place *place, void *out)
{
    lua_State *state = reader->state;
    const coir_lua_slot *slots = &coir_lua_slots[record->slots.first], *slot = NULL;
    if (lua_type(state, -2) == LUA_TSTRING) {
        slot = coir_lua_find_field(record, lua_tostring(state, -2));
    } else if (record->positional && lua_isinteger(state, -2)) {
        lua_Integer position = lua_tointeger(state, -2);
        slot = position >= 1 && position <= record->slots.count ? &slots[position - 1] : NULL;
    }
    if (!slot) {
        coir_lua_spelling spelling = {.given = coir_lua_key_text(state, -2)};
        coir_lua_spelling_try_fields(&spelling, record);
        const char *suggestion = coir_lua_push_suggestion(state, &spelling);
        coir_lua_raise(state, place, "coir.%s has no '%s'%s", record->name, spelling.given, suggestion);
    }
    coir_lua_read(reader, lua_gettop(state), slot, &(coir_lua_place){place, slot->name, 0}, out);
    return (int)(slot - slots);
}

void coir_lua_fill_user(const coir_lua_reader *reader, coir_lua_range slots, void *base)
{
    for (const coir_lua_slot *slot = &coir_lua_slots[slots.first]; reader->closure && slots.count-- > 0; slot++) {
        if (slot->type == COIR_LUA_USER) {
            STORE(void *, (char *)base + slot->offset, reader->closure);
        } else if (slot->type == COIR_LUA_CLEANUP) {
            STORE(coir_call_fn *, (char *)base + slot->offset, coir_lua_closure_release);
        }
    }
}

static void read_table(coir_lua_reader *reader, int index, int type, const coir_lua_place *place, void *out)
{
    lua_State *state = reader->state;
    const coir_lua_record *record = &coir_lua_records[type];
    unsigned given = 0;
    if (type == COIR_LUA_RECORD_COLOR) {
        ((coir_color *)out)->a = 255;
        given = 1U << 3;
    }
    luaL_checkstack(state, LUA_MINSTACK, NULL);
    for (lua_pushnil(state); lua_next(state, index); lua_pop(state, 1)) {
        int field = coir_lua_read_field(reader, record, place, out);
        given |= record->is_value ? 1U << field : 0;
    }
    for (int i = 0; record->is_value && i < record->slots.count; i++) {
        if (!(given & 1U << i)) {
            coir_lua_raise(state, place, "its '%s' is missing", coir_lua_slots[record->slots.first + i].name);
        }
    }

    /* In LÖVE, Defold and shaders, the parts go from 0 to 1. */
    const coir_color *color = out;
    coir_lua_api *api = coir_lua_api_of(state);
    if (type == COIR_LUA_RECORD_COLOR && (color->r | color->g | color->b) == 1 && !api->told_of_dark_color) {
        api->told_of_dark_color = true;
        coir_lua_warn(state, "this colour is almost black; its parts go from 0 to 255, not from 0 to 1");
    }
    coir_lua_fill_user(reader, record->slots, out);
}

void coir_lua_read_struct(coir_lua_reader *reader, int index, int record, const coir_lua_place *place, void *out)
{
    lua_State *state = reader->state;
    if (coir_lua_to_value(state, index, record, out)) {
        return;
    }
    int type = lua_type(state, index);
    if (type == LUA_TTABLE) {
        read_table(reader, lua_absindex(state, index), record, place, out);
    } else if (type == LUA_TSTRING && record == COIR_LUA_RECORD_COLOR) {
        *(coir_color *)out = coir_lua_parse_color(state, index, place);
    } else if (type == LUA_TNUMBER && record == COIR_LUA_RECORD_SPREAD) {
        *(coir_spread *)out = (coir_spread){(float)lua_tonumber(state, index), 0};
    } else {
        index = lua_absindex(state, index);
        coir_lua_raise_type(state, place, index, lua_pushfstring(state, "coir.%s", coir_lua_records[record].name));
    }
}

/* ---- Slots ---- */

static void read_object(lua_State *state, int index, int handle, const coir_lua_place *place, void *out)
{
    if (handle == COIR_LUA_CLASS_DIRECTOR) {
        STORE(coir_director *, out, coir_lua_check_director(state, index, place));
    } else if (handle == COIR_LUA_CLASS_SCOPE) {
        STORE(uint64_t, out, coir_lua_check_scope(state, index, place).id);
    } else if (handle == COIR_LUA_CLASS_SCHEDULER) {
        STORE(coir_scheduler *, out, coir_lua_check_scheduler(state, index, place));
    } else if (handle == COIR_LUA_CLASS_RANDOM) {
        STORE(coir_random *, out, coir_lua_check_random(state, index, place));
    } else {
        STORE(uint64_t, out, coir_lua_check_object(state, index, handle, place)->id);
    }
}

static void read_callback(coir_lua_reader *reader, int index, const coir_lua_slot *slot, const coir_lua_place *place,
                          void *out)
{
    if (!reader->closure) {
        reader->closure = coir_lua_new_closure(reader->state);
        lua_replace(reader->state, reader->closure_index);
    }
    const coir_lua_callback *callback = &coir_lua_callbacks[slot->detail];
    coir_lua_closure_set(reader->state, reader->closure_index, callback->function, index, place);
    memcpy(out, &callback->fn, sizeof callback->fn);
}

static void read_one(coir_lua_reader *reader, int index, const coir_lua_slot *slot, const coir_lua_place *place, void *out)
{
    lua_State *state = reader->state;
    lua_Integer first = (slot->flags & COIR_LUA_INDEX) ? 1 : 0;
    switch (slot->type) {
    case COIR_LUA_BOOL:
        if (!lua_isboolean(state, index) && !lua_isnoneornil(state, index)) {
            coir_lua_raise_type(state, place, index, "boolean");
        }
        STORE(bool, out, lua_toboolean(state, index));
        break;
    case COIR_LUA_INT:
        STORE(int, out, (int)(coir_lua_check_integer(state, index, first ? 1 : INT_MIN, INT_MAX, place) - first));
        break;
    case COIR_LUA_INT64:
        STORE(int64_t, out, coir_lua_check_integer(state, index, LUA_MININTEGER, LUA_MAXINTEGER, place));
        break;
    case COIR_LUA_UINT32: {
        lua_Integer low = (slot->flags & COIR_LUA_MASK) ? ~(lua_Integer)UINT32_MAX : 0;
        STORE(uint32_t, out, (uint32_t)coir_lua_check_integer(state, index, low, UINT32_MAX, place));
        break;
    }
    case COIR_LUA_UINT16:
        STORE(uint16_t, out, (uint16_t)(coir_lua_check_integer(state, index, first, UINT16_MAX + first, place) - first));
        break;
    case COIR_LUA_UINT8:
        STORE(uint8_t, out, coir_lua_check_color_part(state, index, place));
        break;
    case COIR_LUA_FLOAT:
        STORE(float, out, (float)coir_lua_check_number(state, index, place));
        break;
    case COIR_LUA_DOUBLE:
        STORE(double, out, coir_lua_check_number(state, index, place));
        break;
    case COIR_LUA_STRING:
        STORE(const char *, out, coir_lua_check_text(state, index, place));
        if (slot->flags & COIR_LUA_PATH) {
            coir_lua_check_path(state, index);
        }
        if (index > reader->closure_index) {
            keep(reader, index);
        }
        break;
    case COIR_LUA_ENUM:
        STORE(int, out, coir_lua_check_enum(state, index, slot->detail, place));
        break;
    case COIR_LUA_FLAGS:
        STORE(uint32_t, out, coir_lua_check_flags(state, index, slot->detail, place));
        break;
    case COIR_LUA_OBJECT:
        read_object(state, index, slot->detail, place, out);
        break;
    case COIR_LUA_STRUCT:
        if ((slot->flags & COIR_LUA_UNIFORM) && lua_type(state, index) == LUA_TNUMBER) {
            float both = (float)lua_tonumber(state, index);
            *(coir_vec2 *)out = (coir_vec2){both, both};
        } else {
            coir_lua_read_struct(reader, index, slot->detail, place, out);
        }
        break;
    case COIR_LUA_EVENT:
        coir_lua_read_event(reader, index, place, out);
        break;
    case COIR_LUA_CALLBACK:
        read_callback(reader, index, slot, place, out);
        break;
    default:
        break; /* no call reads the properties of a map's object */
    }
}

static void read_list(coir_lua_reader *reader, int index, const coir_lua_slot *slot, const coir_lua_place *place,
                      char *base)
{
    lua_State *state = reader->state;
    if (!lua_istable(state, index)) {
        coir_lua_raise_type(state, place, index, "a list");
    }

    /* Counting the keys finds a hole, and a desc that was given in place of a list of them. */
    lua_Integer count = 0;
    for (lua_pushnil(state); lua_next(state, index); lua_pop(state, 1)) {
        if (!lua_isinteger(state, -2)) {
            coir_lua_raise(state, place, "expected a list, got a table with the key '%s'", coir_lua_key_text(state, -2));
        }
        count++;
    }

    char *items = base + slot->offset;
    if (slot->flags & COIR_LUA_LIST) {
        items = count > 0 ? coir_lua_reader_allocate(reader, (size_t)count, coir_lua_slot_size(slot, true)) : NULL;
        STORE(void *, base + slot->offset, items);
        STORE(int, base + slot->count, (int)count);
    } else if (count > slot->count) {
        coir_lua_raise(state, place, "it has more than %d items", (int)slot->count);
    }
    size_t size = coir_lua_slot_size(slot, false);
    for (lua_Integer i = 1; i <= count; i++, items += size) {
        lua_rawgeti(state, index, i);
        read_one(reader, lua_gettop(state), slot, &(coir_lua_place){place, NULL, i}, items);
        lua_pop(state, 1);
    }
}

void coir_lua_read(coir_lua_reader *reader, int index, const coir_lua_slot *slot, const coir_lua_place *place, void *base)
{
    void *out = (char *)base + slot->offset;
    unsigned flags = slot->flags;
    if ((flags & (COIR_LUA_OPTIONAL | COIR_LUA_FOREVER | COIR_LUA_ONE | COIR_LUA_NONE)) &&
        lua_isnoneornil(reader->state, index)) {
        if (flags & (COIR_LUA_FOREVER | COIR_LUA_NONE)) {
            STORE(int, out, -1);
        } else if ((flags & COIR_LUA_ONE) && slot->type == COIR_LUA_FLOAT) {
            STORE(float, out, 1);
        }
    } else if ((flags & COIR_LUA_NONE) && lua_isboolean(reader->state, index) && !lua_toboolean(reader->state, index)) {
        STORE(int, out, -1); /* a table cannot hold nil */
    } else if (flags & (COIR_LUA_LIST | COIR_LUA_FIXED)) {
        read_list(reader, index, slot, place, base);
    } else if (flags & COIR_LUA_POINTER) {
        void *value = coir_lua_reader_allocate(reader, 1, coir_lua_slot_size(slot, true));
        STORE(void *, out, value);
        read_one(reader, index, slot, place, value);
    } else {
        read_one(reader, index, slot, place, out);
    }
}
/* NOLINTEND(misc-no-recursion) */

/* Vectors, rectangles, circles and colours. They are immutable, so that `node.position.x = 5` is an error and not a change to
 * a copy, and so that two variables can share one. */
#include "api/binding.h"

#include <string.h>

/* This is the userdata of all but a vec2, which is a type of Lua's own. */
typedef struct value {
    const coir_lua_record *record;
    union {
        coir_vec2 vec2;
        coir_rect rect;
        coir_circle circle;
        coir_color color;
        float parts[4];
    } as;
} value;

/* ---- Reading ---- */

/* Its record is null if it is not a value. */
static value to_value(lua_State *state, int index)
{
    value found = {0};
    const value *data = lua_rawlen(state, index) == sizeof *data ? lua_touserdata(state, index) : NULL;
    if (coir_lua_fast_to_vec2(state, index, found.as.parts)) {
        found.record = &coir_lua_records[COIR_LUA_RECORD_VEC2];
    } else if (data && (data->record == &coir_lua_records[COIR_LUA_RECORD_RECT] ||
                        data->record == &coir_lua_records[COIR_LUA_RECORD_CIRCLE] ||
                        data->record == &coir_lua_records[COIR_LUA_RECORD_COLOR])) {
        found = *data;
    }
    return found;
}

bool coir_lua_to_value(lua_State *state, int index, int record, void *out)
{
    value found = to_value(state, index);
    if (found.record != &coir_lua_records[record]) {
        return false;
    }
    memcpy(out, &found.as, coir_lua_records[record].size);
    return true;
}

void coir_lua_check_value(lua_State *state, int index, int record, const coir_lua_place *place, void *out)
{
    if (lua_isnone(state, index)) {
        lua_settop(state, index);
    }
    index = lua_absindex(state, index);
    coir_lua_reader reader;
    coir_lua_reader_begin(&reader, state);
    coir_lua_read_struct(&reader, index, record, place, out);
    lua_pop(state, 2);
}

static int hex_digit(char digit)
{
    int lower = digit | 32;
    return digit >= '0' && digit <= '9' ? digit - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

coir_color coir_lua_parse_color(lua_State *state, int index, const coir_lua_place *place)
{
    size_t size = 0;
    const char *text = lua_tolstring(state, index, &size);
    uint8_t parts[4] = {0, 0, 0, 255};
    size_t digits = size > 5 ? 2 : 1; /* of each part */
    bool valid = text[0] == '#' && (size == 1 + 3 * digits || size == 1 + 4 * digits);
    for (size_t i = 0; valid && i < (size - 1) / digits; i++) {
        int high = hex_digit(text[1 + digits * i]), low = hex_digit(text[digits * (i + 1)]);
        valid = high >= 0 && low >= 0;
        parts[i] = (uint8_t)(high * 16 + low);
    }
    if (!valid) {
        coir_lua_raise(state, place, "'%s' is not a colour; write \"#rrggbb\" or \"#rrggbbaa\"", text);
    }
    return (coir_color){parts[0], parts[1], parts[2], parts[3]};
}

/* ---- Metamethods ---- */

/* The upvalue has the methods, and the place of each field. */
static int index_value(lua_State *state)
{
    value self = to_value(state, 1);
    const coir_lua_record *record = self.record;
    lua_pushvalue(state, 2);
    int found = lua_rawget(state, lua_upvalueindex(1));
    if (found == LUA_TNUMBER) {
        coir_lua_push(state, &coir_lua_slots[lua_tointeger(state, -1)], &self.as);
    } else if (found == LUA_TNIL) {
        coir_lua_spelling spelling = {.given = coir_lua_key_text(state, 2)};
        coir_lua_spelling_try_keys(&spelling, state, lua_upvalueindex(1));
        const char *suggestion = coir_lua_push_suggestion(state, &spelling);
        coir_lua_raise(state, NULL, "coir.%s has no '%s'%s", record->name, spelling.given, suggestion);
    }
    return 1;
}

static int refuse_change(lua_State *state)
{
    value self = to_value(state, 1);
    const coir_lua_record *record = self.record;
    bool is_vec2 = record == &coir_lua_records[COIR_LUA_RECORD_VEC2];
    coir_lua_raise(state, NULL, "a coir.%s cannot be changed; assign a new one%s", record->name,
                   is_vec2 ? ", or for a position set node.x or node.y" : "");
}

static int equal(lua_State *state)
{
    value a = to_value(state, 1), b = to_value(state, 2);
    bool same = a.record == b.record;
    if (a.record == &coir_lua_records[COIR_LUA_RECORD_COLOR]) {
        same &= memcmp(&a.as.color, &b.as.color, sizeof a.as.color) == 0;
    } else {
        for (int i = 0; i < 4; i++) {
            same &= a.as.parts[i] == b.as.parts[i];
        }
    }
    lua_pushboolean(state, same);
    return 1;
}

/* The text is the call that makes the value. */
static int to_string(lua_State *state)
{
    value self = to_value(state, 1);
    const coir_lua_record *record = self.record;
    luaL_Buffer buffer;
    luaL_buffinit(state, &buffer);
    luaL_addchar(&buffer, (char)(record->name[0] | 32));
    luaL_addstring(&buffer, record->name + 1);
    for (int i = 0; i < record->slots.count; i++) {
        luaL_addstring(&buffer, i == 0 ? "(" : ", ");
        coir_lua_push(state, &coir_lua_slots[record->slots.first + i], &self.as);
        luaL_tolstring(state, -1, NULL);
        lua_remove(state, -2);
        luaL_addvalue(&buffer);
    }
    luaL_addchar(&buffer, ')');
    luaL_pushresult(&buffer);
    return 1;
}

/* ---- Pushing ---- */

static void make_metatable(lua_State *state, int type)
{
    static const luaL_Reg common[] = {
        {"__newindex", refuse_change}, {"__eq", equal}, {"__tostring", to_string}, {NULL, NULL}};
    const coir_lua_record *record = &coir_lua_records[type];
    luaL_checkstack(state, LUA_MINSTACK, NULL);
    lua_newtable(state);
    coir_lua_push_members(state, record->owner);
    for (int i = record->slots.first; i < record->slots.first + record->slots.count; i++) {
        lua_pushinteger(state, i);
        lua_setfield(state, -2, coir_lua_slots[i].name);
    }
    lua_pushcclosure(state, index_value, 1);
    lua_setfield(state, -2, "__index");
    luaL_setfuncs(state, common, 0);
    coir_lua_seal_metatable(state, record->name);
}

void coir_lua_open_vec2(lua_State *state)
{
    coir_lua_push_vec2(state, (coir_vec2){0});
    make_metatable(state, COIR_LUA_RECORD_VEC2);
    luaL_setfuncs(state, coir_lua_vec2_operators, 0);
    lua_setmetatable(state, -2);
    lua_pop(state, 1);
}

void coir_lua_push_value(lua_State *state, int record, const void *from)
{
    if (record == COIR_LUA_RECORD_VEC2) {
        coir_lua_push_vec2(state, *(const coir_vec2 *)from);
        return;
    }
    int *metatable = &coir_lua_api_of(state)->references->records[record];
    if (*metatable == 0) {
        make_metatable(state, record);
        *metatable = luaL_ref(state, LUA_REGISTRYINDEX);
    }
    value *made = lua_newuserdatauv(state, sizeof *made, 0);
    *made = (value){&coir_lua_records[record], .as.parts = {0}};
    memcpy(&made->as, from, made->record->size);
    lua_rawgeti(state, LUA_REGISTRYINDEX, *metatable);
    lua_setmetatable(state, -2);
}

/* ---- Constructors, and methods that C does not have ---- */

static float check_float(lua_State *state, int index, const char *name)
{
    return (float)coir_lua_check_number(state, index, COIR_LUA_NAMED(name));
}

int coir_lua_rect(lua_State *state)
{
    static const char *const names[] = {"x", "y", "width", "height"};
    float parts[4];
    for (int i = 0; i < 4; i++) {
        parts[i] = check_float(state, i + 1, names[i]);
    }
    coir_lua_push_value(state, COIR_LUA_RECORD_RECT, &(coir_rect){parts[0], parts[1], parts[2], parts[3]});
    return 1;
}

int coir_lua_circle(lua_State *state)
{
    coir_vec2 center = coir_lua_check_vec2(state, 1, COIR_LUA_NAMED("center"));
    coir_lua_push_value(state, COIR_LUA_RECORD_CIRCLE, &(coir_circle){center, check_float(state, 2, "radius")});
    return 1;
}

static coir_color check_color(lua_State *state, int index, const char *name)
{
    coir_color color = {0};
    coir_lua_check_value(state, index, COIR_LUA_RECORD_COLOR, COIR_LUA_NAMED(name), &color);
    return color;
}

static int return_color(lua_State *state, coir_color color)
{
    coir_lua_push_value(state, COIR_LUA_RECORD_COLOR, &color);
    return 1;
}

int coir_lua_color(lua_State *state)
{
    if (lua_type(state, 1) != LUA_TNUMBER) {
        return return_color(state, check_color(state, 1, "color"));
    }
    static const char *const names[] = {"r", "g", "b", "a"};
    uint8_t parts[4] = {0, 0, 0, 255};
    for (int i = 0; i < (lua_isnoneornil(state, 4) ? 3 : 4); i++) {
        parts[i] = coir_lua_check_color_part(state, i + 1, COIR_LUA_NAMED(names[i]));
    }
    return return_color(state, (coir_color){parts[0], parts[1], parts[2], parts[3]});
}

static uint8_t mix(uint8_t from, uint8_t to, float share)
{
    return (uint8_t)((float)from + (float)(to - from) * share + 0.5F);
}

int coir_lua_color_lerp(lua_State *state)
{
    coir_color from = check_color(state, 1, "self"), to = check_color(state, 2, "to");
    float share = coir_clamp(check_float(state, 3, "fraction"), 0, 1);
    return return_color(state, (coir_color){mix(from.r, to.r, share), mix(from.g, to.g, share), mix(from.b, to.b, share),
                                            mix(from.a, to.a, share)});
}

int coir_lua_color_with_alpha(lua_State *state)
{
    coir_color color = check_color(state, 1, "self");
    color.a = coir_lua_check_color_part(state, 2, COIR_LUA_NAMED("alpha"));
    return return_color(state, color);
}

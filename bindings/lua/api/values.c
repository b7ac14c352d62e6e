/* Vectors, rectangles, circles and colours. They are immutable, so that `node.position.x = 5` is an error and not a change to
 * a copy, and so that two variables can share one. */
#include "api/binding.h"

#include <string.h>

/* The userdata has a pointer to the value's record, and then the value. */
enum {
    HEADER_SIZE = sizeof(const coir_lua_record *)
};

const void *coir_lua_to_value(lua_State *state, int index, int record)
{
    const char *bytes = lua_touserdata(state, index);
    const coir_lua_record *found = NULL;
    if (bytes && lua_rawlen(state, index) > HEADER_SIZE) {
        memcpy(&found, bytes, sizeof found);
    }
    return found == &coir_lua_records[record] ? bytes + HEADER_SIZE : NULL;
}

/* ---- Reading ---- */

coir_vec2 coir_lua_check_vec2(lua_State *state, int index, const coir_lua_place *place)
{
    const coir_vec2 *given = coir_lua_to_value(state, index, COIR_LUA_RECORD_VEC2);
    coir_vec2 read = {0};
    if (!given) {
        coir_lua_check_value(state, index, COIR_LUA_RECORD_VEC2, place, &read);
    }
    return given ? *given : read;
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
    bool valid = text[0] == '#' && (size == 7 || size == 9);
    for (size_t i = 0; valid && i < size / 2; i++) {
        int high = hex_digit(text[1 + 2 * i]), low = hex_digit(text[2 + 2 * i]);
        valid = high >= 0 && low >= 0;
        parts[i] = (uint8_t)(high * 16 + low);
    }
    if (!valid) {
        coir_lua_raise(state, place, "'%s' is not a colour; write \"#rrggbb\" or \"#rrggbbaa\"", text);
    }
    return (coir_color){parts[0], parts[1], parts[2], parts[3]};
}

/* ---- Metamethods. The first argument of an operator may be of any type. ---- */

static const coir_lua_record *record_of_self(lua_State *state)
{
    return *(const coir_lua_record *const *)lua_touserdata(state, 1);
}

static const char *bytes_of_self(lua_State *state)
{
    return (const char *)lua_touserdata(state, 1) + HEADER_SIZE;
}

/* The upvalue has the methods, and the place of each field. */
static int index_value(lua_State *state)
{
    const coir_lua_record *record = record_of_self(state);
    lua_pushvalue(state, 2);
    int found = lua_rawget(state, lua_upvalueindex(1));
    if (found == LUA_TNUMBER) {
        coir_lua_push(state, &coir_lua_slots[lua_tointeger(state, -1)], bytes_of_self(state));
    } else if (found == LUA_TNIL) {
        coir_lua_spelling spelling = {.given = coir_lua_key_text(state, 2)};
        coir_lua_spelling_try_keys(&spelling, state, lua_upvalueindex(1));
        const char *suggestion = coir_lua_push_suggestion(state, &spelling);
        coir_lua_raise(state, NULL, "coir.%s has no '%s'%s", record->name, spelling.given, suggestion);
    }
    return 1;
}

static int index_vec2(lua_State *state)
{
    size_t size = 0;
    const char *key = lua_tolstring(state, 2, &size);
    if (size != 1 || (key[0] != 'x' && key[0] != 'y')) {
        return index_value(state);
    }
    const coir_vec2 *vector = (const void *)bytes_of_self(state);
    lua_pushnumber(state, key[0] == 'x' ? vector->x : vector->y);
    return 1;
}

static int refuse_change(lua_State *state)
{
    const coir_lua_record *record = record_of_self(state);
    bool is_vec2 = record == &coir_lua_records[COIR_LUA_RECORD_VEC2];
    coir_lua_raise(state, NULL, "a coir.%s cannot be changed; assign a new one%s", record->name,
                   is_vec2 ? ", or for a position set node.x or node.y" : "");
}

static int equal(lua_State *state)
{
    bool same = false;
    for (int record = 0; record < COIR_LUA_RECORD_COUNT && !same; record++) {
        const void *a = coir_lua_records[record].is_value ? coir_lua_to_value(state, 1, record) : NULL;
        const void *b = a ? coir_lua_to_value(state, 2, record) : NULL;
        same = b && (record != COIR_LUA_RECORD_COLOR || memcmp(a, b, sizeof(coir_color)) == 0);
        for (size_t i = 0; same && record != COIR_LUA_RECORD_COLOR && i < coir_lua_records[record].size / sizeof(float);
             i++) {
            same = ((const float *)a)[i] == ((const float *)b)[i];
        }
    }
    lua_pushboolean(state, same);
    return 1;
}

/* The text is the call that makes the value. */
static int to_string(lua_State *state)
{
    const coir_lua_record *record = record_of_self(state);
    luaL_Buffer buffer;
    luaL_buffinit(state, &buffer);
    luaL_addchar(&buffer, (char)(record->name[0] | 32));
    luaL_addstring(&buffer, record->name + 1);
    for (int i = 0; i < record->slots.count; i++) {
        luaL_addstring(&buffer, i == 0 ? "(" : ", ");
        coir_lua_push(state, &coir_lua_slots[record->slots.first + i], bytes_of_self(state));
        luaL_tolstring(state, -1, NULL);
        lua_remove(state, -2);
        luaL_addvalue(&buffer);
    }
    luaL_addchar(&buffer, ')');
    luaL_pushresult(&buffer);
    return 1;
}

static coir_vec2 operand(lua_State *state, int index)
{
    return coir_lua_check_vec2(state, index, COIR_LUA_NAMED("arithmetic on a vec2"));
}

static coir_vec2 factor(lua_State *state, int index)
{
    if (lua_type(state, index) != LUA_TNUMBER) {
        return operand(state, index);
    }
    float both = (float)lua_tonumber(state, index);
    return (coir_vec2){both, both};
}

static int return_vec2(lua_State *state, float x, float y)
{
    coir_lua_push_vec2(state, (coir_vec2){x, y});
    return 1;
}

static int add(lua_State *state)
{
    coir_vec2 a = operand(state, 1), b = operand(state, 2);
    return return_vec2(state, a.x + b.x, a.y + b.y);
}

static int subtract(lua_State *state)
{
    coir_vec2 a = operand(state, 1), b = operand(state, 2);
    return return_vec2(state, a.x - b.x, a.y - b.y);
}

static int multiply(lua_State *state)
{
    coir_vec2 a = factor(state, 1), b = factor(state, 2);
    return return_vec2(state, a.x * b.x, a.y * b.y);
}

static int divide(lua_State *state)
{
    coir_vec2 a = factor(state, 1), b = factor(state, 2);
    return return_vec2(state, a.x / b.x, a.y / b.y);
}

static int negate(lua_State *state)
{
    coir_vec2 a = operand(state, 1);
    return return_vec2(state, -a.x, -a.y);
}

/* ---- Pushing ---- */

static int make_metatable(lua_State *state, int type)
{
    static const luaL_Reg common[] = {
        {"__newindex", refuse_change}, {"__eq", equal}, {"__tostring", to_string}, {NULL, NULL}};
    static const luaL_Reg operators[] = {{"__add", add},    {"__sub", subtract}, {"__mul", multiply},
                                         {"__div", divide}, {"__unm", negate},   {NULL, NULL}};
    const coir_lua_record *record = &coir_lua_records[type];
    luaL_checkstack(state, LUA_MINSTACK, NULL);
    lua_newtable(state);
    coir_lua_push_members(state, record->owner);
    for (int i = record->slots.first; i < record->slots.first + record->slots.count; i++) {
        lua_pushinteger(state, i);
        lua_setfield(state, -2, coir_lua_slots[i].name);
    }
    lua_pushcclosure(state, type == COIR_LUA_RECORD_VEC2 ? index_vec2 : index_value, 1);
    lua_setfield(state, -2, "__index");
    luaL_setfuncs(state, common, 0);
    if (type == COIR_LUA_RECORD_VEC2) {
        luaL_setfuncs(state, operators, 0);
    }
    coir_lua_seal_metatable(state, record->name);
    return luaL_ref(state, LUA_REGISTRYINDEX);
}

static inline void push_sized(lua_State *state, int type, const void *from, size_t size)
{
    int *metatable = &coir_lua_api_of(state)->references->records[type];
    if (*metatable == 0) {
        *metatable = make_metatable(state, type);
    }
    const coir_lua_record *record = &coir_lua_records[type];
    char *bytes = lua_newuserdatauv(state, HEADER_SIZE + size, 0);
    memcpy(bytes, &record, sizeof record);
    memcpy(bytes + HEADER_SIZE, from, size);
    lua_rawgeti(state, LUA_REGISTRYINDEX, *metatable);
    lua_setmetatable(state, -2);
}

void coir_lua_push_value(lua_State *state, int record, const void *from)
{
    push_sized(state, record, from, coir_lua_records[record].size);
}

void coir_lua_push_vec2(lua_State *state, coir_vec2 vector)
{
    push_sized(state, COIR_LUA_RECORD_VEC2, &vector, sizeof vector);
}

/* ---- Constructors, and methods that C does not have ---- */

static float check_float(lua_State *state, int index, const char *name)
{
    return (float)coir_lua_check_number(state, index, COIR_LUA_NAMED(name));
}

int coir_lua_vec2(lua_State *state)
{
    float x = check_float(state, 1, "x");
    return return_vec2(state, x, check_float(state, 2, "y"));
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

int coir_lua_vec2_lerp(lua_State *state)
{
    coir_vec2 from = coir_lua_check_vec2(state, 1, COIR_LUA_NAMED("self"));
    coir_vec2 to = coir_lua_check_vec2(state, 2, COIR_LUA_NAMED("to"));
    float share = check_float(state, 3, "fraction");
    return return_vec2(state, from.x * (1 - share) + to.x * share, from.y * (1 - share) + to.y * share);
}

int coir_lua_vec2_unpack(lua_State *state)
{
    coir_vec2 vector = coir_lua_check_vec2(state, 1, COIR_LUA_NAMED("self"));
    lua_pushnumber(state, vector.x);
    lua_pushnumber(state, vector.y);
    return 2;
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

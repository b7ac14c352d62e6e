/* Events. A script gets a copy, as one flat table, so it may keep an event after its listener has returned. */
#include "api/binding.h"

#include <string.h>

/* The data of a custom event is a Lua value. The engine gets a null pointer, so a listener in C cannot mistake it for its own. */
struct coir_lua_emit {
    const char *name;
    int reference;
};

static const char *const common_fields[] = {"type", "node", "time", "dt", "data"};

enum {
    COMMON_FIELDS = sizeof common_fields / sizeof *common_fields
};

static const coir_lua_event_fields *fields_of(coir_event_type type)
{
    const coir_lua_event_fields *fields = coir_lua_event_records;
    while (fields->type != COIR_EVENT_NONE && fields->type != type) {
        fields++;
    }
    return fields->type == COIR_EVENT_NONE ? NULL : fields;
}

/* A field of another type of event is nil, so that one function can listen for several. */
static int index_event(lua_State *state)
{
    if (lua_type(state, 2) != LUA_TSTRING) {
        return 0;
    }
    coir_lua_spelling spelling = {.given = lua_tostring(state, 2)};
    for (int i = 0; i < COMMON_FIELDS; i++) {
        if (strcmp(common_fields[i], spelling.given) == 0) {
            return 0;
        }
    }
    for (const coir_lua_event_fields *fields = coir_lua_event_records; fields->type != COIR_EVENT_NONE; fields++) {
        if (fields->record != COIR_LUA_RECORD_COUNT &&
            coir_lua_find_field(&coir_lua_records[fields->record], spelling.given)) {
            return 0;
        }
    }
    coir_lua_spelling_try_keys(&spelling, state, 1);
    coir_lua_raise(state, NULL, "coir.Event has no '%s'%s", spelling.given, coir_lua_push_suggestion(state, &spelling));
}

void coir_lua_push_event(lua_State *state, const coir_event *event)
{
    const coir_lua_api *api = coir_lua_api_of(state);
    int *metatable = &api->references->records[COIR_LUA_RECORD_COUNT];
    luaL_checkstack(state, LUA_MINSTACK, NULL);
    if (*metatable == 0) {
        lua_createtable(state, 0, 3);
        lua_pushcfunction(state, index_event);
        lua_setfield(state, -2, "__index");
        coir_lua_seal_metatable(state, "Event");
        *metatable = luaL_ref(state, LUA_REGISTRYINDEX);
    }

    lua_createtable(state, 0, 8);
    coir_lua_push_enum(state, COIR_LUA_ENUM_EVENT_TYPE, (int)event->type);
    lua_setfield(state, -2, "type");
    coir_lua_push_handle(state, COIR_LUA_CLASS_NODE, event->node.id);
    lua_setfield(state, -2, "node");
    lua_pushnumber(state, event->time);
    lua_setfield(state, -2, "time");

    const coir_lua_event_fields *fields = fields_of(event->type);
    if (fields && fields->record != COIR_LUA_RECORD_COUNT) {
        coir_lua_set_fields(state, &coir_lua_records[fields->record], &event->pointer);
    } else if (fields) {
        lua_pushnumber(state, event->dt);
        lua_setfield(state, -2, "dt");
    }
    if (event->type == COIR_EVENT_CUSTOM && api->emit && event->custom.name == api->emit->name) {
        lua_rawgeti(state, LUA_REGISTRYINDEX, api->emit->reference);
        lua_setfield(state, -2, "data");
    }
    lua_rawgeti(state, LUA_REGISTRYINDEX, *metatable);
    lua_setmetatable(state, -2);
}

/* The engine does not copy the name in a save event. */
static const char *keep_for_ever(lua_State *state, const char *text)
{
    coir_lua_push_kept_table(state, &coir_lua_api_of(state)->references->kept_strings);
    if (lua_getfield(state, -1, text) == LUA_TNIL) {
        lua_pushstring(state, text);
        lua_replace(state, -2);
        lua_pushvalue(state, -1);
        lua_setfield(state, -3, text);
    }
    const char *kept = lua_tostring(state, -1);
    lua_pop(state, 2);
    return kept;
}

void coir_lua_read_event(coir_lua_reader *reader, int index, const coir_lua_place *place, coir_event *event)
{
    lua_State *state = reader->state;
    if (!lua_istable(state, index)) {
        coir_lua_raise_type(state, place, index, "coir.Event");
    }
    lua_pushliteral(state, "type");
    lua_rawget(state, index);
    event->type =
        (coir_event_type)coir_lua_check_enum(state, -1, COIR_LUA_ENUM_EVENT_TYPE, &(coir_lua_place){place, "type", 0});
    lua_pop(state, 1);

    const coir_lua_event_fields *fields = fields_of(event->type);
    const coir_lua_record *record = &(const coir_lua_record){.name = "Event"};
    if (fields && fields->record != COIR_LUA_RECORD_COUNT) {
        record = &coir_lua_records[fields->record];
    }
    for (lua_pushnil(state); lua_next(state, index); lua_pop(state, 1)) {
        const char *key = lua_type(state, -2) == LUA_TSTRING ? lua_tostring(state, -2) : "";
        if (strcmp(key, "time") == 0) {
            event->time = coir_lua_check_number(state, -1, &(coir_lua_place){place, key, 0});
        } else if (strcmp(key, "dt") == 0 && fields && fields->record == COIR_LUA_RECORD_COUNT) {
            event->dt = (float)coir_lua_check_number(state, -1, &(coir_lua_place){place, key, 0});
        } else if (strcmp(key, "type") != 0 && strcmp(key, "node") != 0) {
            coir_lua_read_field(reader, record, place, &event->pointer);
        }
    }
    if (record == &coir_lua_records[COIR_LUA_RECORD_SAVE_EVENT] && event->save.slot) {
        event->save.slot = keep_for_ever(state, event->save.slot);
    }
}

/* ---- Listening and emitting ---- */

static coir_listener_desc hold_listener(lua_State *state)
{
    coir_listener_desc desc = {.fn = coir_lua_on_event, .cleanup = coir_lua_closure_release};
    desc.type = (coir_event_type)coir_lua_check_enum(state, 2, COIR_LUA_ENUM_EVENT_TYPE, COIR_LUA_NAMED("type"));
    desc.name = lua_type(state, 3) == LUA_TSTRING ? coir_lua_check_text(state, 3, COIR_LUA_NAMED("name")) : NULL;
    desc.user = coir_lua_hold_function(state, desc.name || lua_isnil(state, 3) ? 4 : 3);
    return desc;
}

int coir_lua_node_on(lua_State *state)
{
    coir_node node = {coir_lua_check_node(state)->id};
    coir_listener_desc desc = hold_listener(state);
    return coir_lua_return_started(state, desc.user, COIR_LUA_CLASS_LISTENER, coir_node_listen(node, &desc).id);
}

int coir_lua_director_on(lua_State *state)
{
    coir_director *director = coir_lua_check_director(state, 1, NULL);
    coir_listener_desc desc = hold_listener(state);
    return coir_lua_return_started(state, desc.user, COIR_LUA_CLASS_LISTENER, coir_director_listen(director, &desc).id);
}

int coir_lua_director_emit(lua_State *state)
{
    coir_director *director = coir_lua_check_director(state, 1, NULL);
    coir_lua_emit emit = {.name = coir_lua_check_text(state, 2, COIR_LUA_NAMED("name"))};
    coir_lua_api *api = coir_lua_api_of(state);
    const coir_lua_emit *outer = api->emit;
    lua_settop(state, 3);
    emit.reference = lua_isnil(state, 3) ? 0 : coir_lua_keep(state, 3);

    api->emit = emit.reference != 0 ? &emit : NULL;
    bool sent = coir_director_emit(director, emit.name, NULL);
    api->emit = outer;
    coir_lua_let_go(coir_lua_of(state), &emit.reference);
    coir_lua_require(state, sent);
    return 0;
}

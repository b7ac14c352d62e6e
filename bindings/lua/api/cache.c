/* Finds the Lua value of a handle, so that one object is always one value.
 *
 * The bits of a handle differ from run to run. As the keys of a Lua table they would change when it grows, and so when the
 * collector runs. So they are in a hash table here, which only says where to look: in the registry for a node, and in a weak list
 * for the rest. An entry is never removed. It is checked when it is used, and dropped when the table is rebuilt. */
#include "api/binding.h"

#include <string.h>

struct coir_lua_cache_entry {
    uint64_t id; /* 0 if the entry is free */
    int32_t handle;
    int32_t slot;
};

static coir_lua_cache_entry *entry_for(coir_lua_cache_entry *entries, uint32_t capacity, int handle, uint64_t id)
{
    uint32_t at = (uint32_t)(((id + (uint64_t)handle) * 0x9E3779B97F4A7C15U) >> 36) & (capacity - 1);
    while (entries[at].id != 0 && (entries[at].id != id || entries[at].handle != handle)) {
        at = (at + 1) & (capacity - 1);
    }
    return &entries[at];
}

static bool push_entry(lua_State *state, const coir_lua_cache_entry *entry)
{
    if (entry->handle == COIR_LUA_CLASS_NODE) {
        lua_rawgeti(state, LUA_REGISTRYINDEX, entry->slot);
    } else {
        lua_rawgeti(state, LUA_REGISTRYINDEX, coir_lua_api_of(state)->references->weak_objects);
        lua_rawgeti(state, -1, entry->slot);
        lua_remove(state, -2);
    }
    const coir_lua_object *object = coir_lua_to_object(state, -1);
    if (object && object->id == entry->id && coir_lua_classes[object->type].handle == entry->handle) {
        return true;
    }
    lua_pop(state, 1);
    return false;
}

bool coir_lua_cache_find(lua_State *state, int handle, uint64_t id)
{
    const coir_lua_api *api = coir_lua_api_of(state);
    const coir_lua_cache_entry *entry = api->cache ? entry_for(api->cache, api->cache_capacity, handle, id) : NULL;
    return entry && entry->id != 0 && push_entry(state, entry);
}

static bool is_current(lua_State *state, const coir_lua_cache_entry *entry)
{
    if (entry->id == 0 || entry->handle == COIR_LUA_CLASS_NODE) {
        return entry->id != 0 && coir_node_alive((coir_node){entry->id});
    }
    bool found = push_entry(state, entry);
    lua_pop(state, found);
    return found;
}

static void rebuild(lua_State *state, coir_lua_api *api)
{
    uint32_t count = 0, capacity = 256;
    for (uint32_t i = 0; i < api->cache_capacity; i++) {
        count += is_current(state, &api->cache[i]);
    }
    while (capacity < count * 3) {
        capacity *= 2;
    }

    coir_lua_cache_entry *entries = lua_newuserdatauv(state, capacity * sizeof *entries, 0);
    memset(entries, 0, capacity * sizeof *entries);
    count = 0;
    for (const coir_lua_cache_entry *entry = api->cache; api->cache && entry < api->cache + api->cache_capacity; entry++) {
        if (is_current(state, entry)) {
            *entry_for(entries, capacity, entry->handle, entry->id) = *entry;
            count++;
        }
    }
    if (api->cache) {
        lua_rawseti(state, LUA_REGISTRYINDEX, api->references->cache);
    } else {
        api->references->cache = luaL_ref(state, LUA_REGISTRYINDEX);
    }
    api->cache = entries;
    api->cache_count = count;
    api->cache_capacity = capacity;
}

/* Goes round the list at the top for a slot that the collector has emptied. After a round that found few, the list doubles. */
static int take_weak_slot(lua_State *state, coir_lua_api *api)
{
    for (;;) {
        if (api->weak_cursor == api->weak_limit) {
            if (api->weak_reused * 2 <= api->weak_limit) {
                api->weak_limit += api->weak_limit + 64;
            } else {
                api->weak_cursor = api->weak_reused = 0;
            }
        }
        bool is_free = lua_rawgeti(state, -1, ++api->weak_cursor) == LUA_TNIL;
        lua_pop(state, 1);
        if (is_free) {
            api->weak_reused++;
            return api->weak_cursor;
        }
    }
}

static int hold_weakly(lua_State *state, coir_lua_api *api)
{
    coir_lua_push_kept_table(state, &api->references->weak_objects);
    if (api->weak_limit == 0) {
        lua_createtable(state, 0, 1);
        lua_pushliteral(state, "v");
        lua_setfield(state, -2, "__mode");
        lua_setmetatable(state, -2);
    }
    int slot = take_weak_slot(state, api);
    lua_pushvalue(state, -2);
    lua_rawseti(state, -2, slot);
    lua_pop(state, 1);
    return slot;
}

void coir_lua_cache_reserve(lua_State *state)
{
    coir_lua_api *api = coir_lua_api_of(state);
    if (api->cache_count * 3 >= api->cache_capacity * 2) {
        rebuild(state, api);
    }
}

void coir_lua_cache_add(lua_State *state, int handle, const coir_lua_object *object)
{
    coir_lua_api *api = coir_lua_api_of(state);
    int slot = handle == COIR_LUA_CLASS_NODE ? object->reference : hold_weakly(state, api);
    coir_lua_cache_entry *entry = entry_for(api->cache, api->cache_capacity, handle, object->id);
    api->cache_count += entry->id == 0;
    *entry = (coir_lua_cache_entry){object->id, handle, slot};
}

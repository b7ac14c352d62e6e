/* Images from a script's pixels, and captures. Pixels are a string of four bytes each. */
#include "api/binding.h"

enum {
    MAX_SIDE = 16384
};

int coir_lua_image(lua_State *state)
{
    coir_director *director = coir_lua_check_director(state, 1, COIR_LUA_NAMED("director"));
    int width = (int)coir_lua_check_integer(state, 2, 1, MAX_SIDE, COIR_LUA_NAMED("width"));
    int height = (int)coir_lua_check_integer(state, 3, 1, MAX_SIDE, COIR_LUA_NAMED("height"));
    const coir_lua_place *place = COIR_LUA_NAMED("pixels");
    bool is_list = lua_istable(state, 4);
    if (!is_list && lua_type(state, 4) != LUA_TSTRING) {
        coir_lua_raise_type(state, place, 4, "a string or a list of colours");
    }

    size_t count = (size_t)width * (size_t)height, needed = is_list ? count : count * sizeof(coir_color);
    if (lua_rawlen(state, 4) != needed) {
        coir_lua_raise(state, place, "%d x %d pixels need %I %s, and it has %I", width, height, (LUAI_UACINT)needed,
                       is_list ? "colours" : "bytes", (LUAI_UACINT)lua_rawlen(state, 4));
    }
    coir_color *colors = is_list ? lua_newuserdatauv(state, count * sizeof *colors, 0) : NULL;
    for (lua_Integer i = 1; colors && i <= (lua_Integer)count; i++) {
        lua_rawgeti(state, 4, i);
        coir_lua_check_value(state, -1, COIR_LUA_RECORD_COLOR, &(coir_lua_place){place, NULL, i}, &colors[i - 1]);
        lua_pop(state, 1);
    }

    coir_image image = coir_image_create(director, width, height, colors ? colors : (const void *)lua_tostring(state, 4));
    coir_lua_require(state, image.id != 0);
    coir_lua_push_handle(state, COIR_LUA_CLASS_IMAGE, image.id);
    return 1;
}

int coir_lua_director_capture(lua_State *state)
{
    coir_director *director = coir_lua_check_director(state, 1, NULL);
    coir_view view = coir_director_view(director);
    size_t count = (size_t)view.frame_width * (size_t)view.frame_height;
    coir_color *pixels = lua_newuserdatauv(state, count * sizeof *pixels, 0);
    coir_lua_require(state, coir_director_capture(director, pixels, count));
    lua_pushlstring(state, (const char *)pixels, count * sizeof *pixels);
    lua_pushinteger(state, view.frame_width);
    lua_pushinteger(state, view.frame_height);
    return 3;
}

#include "pack/scripts.h"

#include "print.h"
#include "vm/vm.h"

#include "base/error.h"

#include <coir/lua.h>
#include <coir/lua/lauxlib.h>

#include <stdio.h>

static bool check_script(lua_State *state, const coir_contents *game, const char *file, int *faults)
{
    coir_asset script;
    if (!coir_contents_read(game, file, &script)) {
        return false;
    }
    if (coir_lua_load(state, (const char *)script.file.bytes, script.file.size, file) != LUA_OK) {
        coir_print_message(lua_tostring(state, -1));
        ++*faults;
    }
    lua_settop(state, 0);
    coir_asset_close(&script);
    return true;
}

bool coir_scripts_check(const coir_contents *game)
{
    lua_State *state = luaL_newstate();
    if (!state) {
        return coir_fail(COIR_ERROR_MEMORY, "out of memory for Lua");
    }
    bool read = true;
    int faults = 0;
    for (uint32_t i = 0; read && i < game->files.count; i++) {
        read = !coir_is_script(game->files.items[i]) || check_script(state, game, game->files.items[i], &faults);
    }
    lua_close(state);
    return read && (faults == 0 || coir_fail(COIR_ERROR_FORMAT, "nothing is packed, because %d %s an error", faults,
                                             faults == 1 ? "script has" : "scripts have"));
}

static void print_report(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)user, (void)code;
    if (level >= COIR_LOG_WARNING) {
        fprintf(stderr, "coir: %s\n", message);
    }
}

bool coir_scripts_read_title(const coir_contents *game, coir_buffer *title)
{
    char name[] = "game";
    coir_app_desc desc = {0};

    /* The cleanup of a broken game reports its error, with a traceback of several lines. */
    coir_log_divert(print_report, NULL);
    bool described = coir_lua_describe(game->folder, 1, (char *[]){name, NULL}, &desc);
    coir_buffer_add_text(title, described && desc.title ? desc.title : "");
    if (desc.cleanup) {
        desc.cleanup(desc.user);
    }
    coir_log_divert(NULL, NULL);
    return described || coir_fail(COIR_ERROR_FORMAT, "nothing is packed, because main.lua does not run");
}

/* Runs Lantern with no window, and a script from this folder as its player:
 *
 *     test-lantern-host SCRIPT [--record FILE] [--pictures FOLDER]
 *
 * The script has a Lua of its own, so it sees only the game's nodes, and acts only by sending events between frames. */
#include <coir/coir.h>
#include <coir/lua.h>
#include <coir/lua/lauxlib.h>

#include <SDL3/SDL_iostream.h>
#include <stdio.h>
#include <string.h>

typedef struct host {
    coir_app_desc game;
    coir_director *director;
    const char *recording, *pictures;
} host;

static host *host_of(lua_State *state)
{
    return lua_touserdata(state, lua_upvalueindex(1));
}

static int start_game(lua_State *state)
{
    host *self = host_of(state);
    coir_record_desc record = {
        .path = self->recording, .id = self->game.id, .start = self->game.start, .user = self->game.user};
    bool started =
        self->recording ? coir_record_start(self->director, &record) : self->game.start(self->director, self->game.user);
    return started ? 0 : luaL_error(state, "the game did not start: %s", coir_error_message());
}

static int run_frame(lua_State *state)
{
    return coir_director_advance(host_of(state)->director, 1.0 / 60) ? 0 : luaL_error(state, "the game has ended");
}

static int take_picture(lua_State *state)
{
    host *self = host_of(state);
    const char *name = luaL_checkstring(state, 1);
    if (self->pictures &&
        !coir_director_screenshot(self->director, lua_pushfstring(state, "%s/%s.png", self->pictures, name))) {
        return luaL_error(state, "%s", coir_error_message());
    }
    return 0;
}

/* The game cannot read outside its own folder, so the director is given this folder's scripts in memory. */
static bool add_script(coir_director *director, const char *name)
{
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/%s", LANTERN_TESTS, name);
    coir_file file = {.cleanup = SDL_free};
    file.bytes = file.user = SDL_LoadFile(path, &file.size);
    return file.bytes && coir_director_add_file(director, name, &file);
}

static bool play(host *self, const char *script)
{
    coir_lua *lua = coir_lua_create(self->director, NULL);
    return lua && add_script(self->director, "rig.lua") && add_script(self->director, "bot.lua") &&
           add_script(self->director, "routes.lua") && add_script(self->director, script) &&
           coir_lua_add_function(lua, "host.start_game", start_game, self) &&
           coir_lua_add_function(lua, "host.run_frame", run_frame, self) &&
           coir_lua_add_function(lua, "host.take_picture", take_picture, self) && coir_lua_run_file(lua, script) &&
           (!self->recording || coir_record_stop(self->director));
}

static const char *flag(int argc, char **argv, const char *name)
{
    for (int i = 2; i + 1 < argc; i++) {
        if (strcmp(argv[i], name) == 0) {
            return argv[i + 1];
        }
    }
    return NULL;
}

int main(int argc, char **argv)
{
    host self = {.recording = flag(argc, argv, "--record"), .pictures = flag(argc, argv, "--pictures")};
    if (argc < 2 || !coir_lua_describe(LANTERN_GAME, 1, argv, &self.game)) {
        (void)fputs("usage: test-lantern-host SCRIPT [--record FILE] [--pictures FOLDER]\n", stderr);
        return 2;
    }
    self.director = coir_director_create(&(coir_director_desc){
        .width = self.game.width,
        .height = self.game.height,
        .frame_width = self.game.width * 3,
        .frame_height = self.game.height * 3,
    });
    bool passed = self.director && play(&self, argv[1]);
    coir_director_destroy(self.director);
    self.game.cleanup(self.game.user);
    return passed ? 0 : 1;
}

/* A folder with a main.lua, as an app.
 *
 * The table that main.lua returns describes the window, so it is needed before there is a director. But a script needs one to
 * find its modules, and a recording must have all that the script read and drew at random. So main.lua runs twice: on a director
 * of its own for the table, and then in `start`. */
#include "vm/internal.h"

#include <coir/allocator.h>
#include <coir/error.h>

#include <string.h>

static const char main_script[] = "main.lua", cleanup_key[] = "coir.cleanup";

typedef struct lua_game {
    char *folder;
    char *title, *id, *languages;
    char *error; /* from the first run */
    bool described, reported;
    coir_lua *lua; /* from the last `start`, with a count */
    bool started;
    int argc;
    char *arguments[]; /* without the program's name */
} lua_game;

/* Returns whether there was memory. Null is copied as null. */
static bool copy_text(char **copy, const char *text)
{
    *copy = text ? coir_allocator_call(NULL, strlen(text) + 1) : NULL;
    if (*copy) {
        memcpy(*copy, text, strlen(text) + 1);
    }
    return *copy || !text;
}

static bool open_folder(coir_director *director, const char *folder)
{
    return coir_director_set_root(director, folder) && coir_director_add_search_path(director, "assets", 1);
}

static int read_desc(lua_State *state)
{
    coir_lua_read_app_desc(state, 1, lua_touserdata(state, 2));
    return 0;
}

/* Pushes the table that main.lua returns, and then its `cleanup` and `start`. Fills in the rest of `desc`. */
static void run_main(lua_State *state, const lua_game *game, coir_app_desc *desc)
{
    coir_lua_hide_folder_of(state, main_script);
    coir_lua_watch(coir_lua_need_director(state), main_script);
    if (!coir_file_exists(coir_lua_need_director(state), main_script)) {
        luaL_error(state, "there is no %s in %s", main_script, game->folder);
    }
    coir_lua_push_script(state, main_script);
    luaL_checkstack(state, game->argc + LUA_MINSTACK, "too many arguments");
    lua_createtable(state, game->argc, 1);
    lua_pushstring(state, main_script);
    lua_rawseti(state, -2, 0);
    for (int i = 0; i < game->argc; i++) {
        lua_pushstring(state, game->arguments[i]);
        lua_pushvalue(state, -1);
        lua_rawseti(state, -3, i + 1);
        lua_insert(state, -2);
    }
    lua_setglobal(state, "arg");
    lua_call(state, game->argc, 1);

    int table = lua_gettop(state);
    if (!lua_istable(state, table)) {
        luaL_error(state, "main.lua must end with a table, as in: return { title = \"My game\", start = start }");
    }
    lua_pushcfunction(state, read_desc);
    lua_pushvalue(state, table);
    lua_pushlightuserdata(state, desc);
    if (lua_pcall(state, 2, 0, 0) != LUA_OK) {
        luaL_error(state, "main.lua: in the table that it returns: %s", luaL_tolstring(state, -1, NULL));
    }
    if (lua_getfield(state, table, "cleanup") != LUA_TNIL && !lua_isfunction(state, -1)) {
        luaL_error(state, "main.lua: `cleanup` must be a function, not a %s value", luaL_typename(state, -1));
    }
    if (lua_getfield(state, table, "start") != LUA_TFUNCTION) {
        luaL_error(state, "main.lua: `start` must be a function, not a %s value", luaL_typename(state, -1));
    }
}

/* ---- The game ---- */

static int call_start(lua_State *state)
{
    lua_game *game = lua_touserdata(state, 1);
    run_main(state, game, &(coir_app_desc){0});
    if (!game->described) {
        return luaL_error(state, "%s", game->error ? game->error : "not enough memory");
    }
    lua_insert(state, -2);
    lua_setfield(state, LUA_REGISTRYINDEX, cleanup_key);
    coir_lua_push_director(state);
    lua_call(state, 1, 1);
    game->started = lua_isnil(state, -1) || lua_toboolean(state, -1);
    return 0;
}

static int call_cleanup(lua_State *state)
{
    if (lua_getfield(state, LUA_REGISTRYINDEX, cleanup_key) == LUA_TFUNCTION) {
        lua_call(state, 0, 0);
    }
    return 0;
}

static void drop_lua(lua_game *game)
{
    if (game->lua) {
        coir_lua_protect(game->lua, call_cleanup, NULL);
        coir_lua_release(game->lua);
        game->lua = NULL;
    }
}

static bool start(coir_director *director, void *user)
{
    lua_game *game = user;
    if (!game) {
        coir_app_fail(director, "the game could not be described");
        return false;
    }
    drop_lua(game);
    game->reported = true;
    game->started = false;
    game->lua = open_folder(director, game->folder) ? coir_lua_create(director, NULL) : NULL;
    if (!game->lua) {
        return false;
    }
    coir_lua_retain(game->lua);
    coir_lua_make_game(game->lua);
    return coir_lua_protect(game->lua, call_start, game) && game->started;
}

static void clean_up(void *user)
{
    lua_game *game = user;
    if (!game) {
        return;
    }
    drop_lua(game);
    if (game->error && !game->reported) {
        coir_error_report(COIR_ERROR_FORMAT, game->error);
    }
    char *texts[] = {game->folder, game->title, game->id, game->languages, game->error};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        coir_allocator_call(texts[i], 0);
    }
    for (int i = 0; i < game->argc; i++) {
        coir_allocator_call(game->arguments[i], 0);
    }
    coir_allocator_call(game, 0);
}

coir_lua *coir_lua_from_desc(const coir_app_desc *desc)
{
    if (!desc || desc->cleanup != clean_up) {
        coir_error_report(COIR_ERROR_ARGUMENT, "coir_lua_from_desc: the desc is not from coir_lua_describe");
        return NULL;
    }
    const lua_game *game = desc->user;
    return game ? game->lua : NULL;
}

/* ---- Its description ---- */

static void keep_error(void *user, const char *message)
{
    lua_game *game = user;
    if (!game->error) {
        copy_text(&game->error, message);
    }
}

static int read_main(lua_State *state)
{
    coir_app_desc *desc = lua_touserdata(state, 1), read = {0};
    lua_game *game = desc->user;
    run_main(state, game, &read);
    if (copy_text(&game->title, read.title) && copy_text(&game->id, read.id) &&
        copy_text(&game->languages, read.preferred_languages)) {
        read.title = game->title;
        read.id = game->id;
        read.preferred_languages = game->languages;
        read.start = start;
        read.user = game;
        read.cleanup = clean_up;
        *desc = read;
        game->described = true;
    }
    return 0;
}

static lua_game *create_game(const char *folder, int argc, char **argv)
{
    lua_game *game = coir_allocator_call(NULL, sizeof *game + (size_t)argc * sizeof(char *));
    if (!game) {
        return NULL;
    }
    *game = (lua_game){0};
    bool copied = copy_text(&game->folder, folder);
    for (int i = 1; copied && i < argc; i++) {
        copied = copy_text(&game->arguments[game->argc++], argv[i]);
    }
    if (!copied) {
        clean_up(game);
        return NULL;
    }
    return game;
}

bool coir_lua_describe(const char *folder, int argc, char **argv, coir_app_desc *desc)
{
    if (desc) {
        *desc = (coir_app_desc){.start = start, .cleanup = clean_up};
    }
    if (!folder || !desc || argc < 0 || (argc > 0 && !argv)) {
        coir_error_report(COIR_ERROR_ARGUMENT, "coir_lua_describe: it needs a folder, the arguments and a desc");
        return false;
    }
    lua_game *game = desc->user = create_game(folder, argc, argv);
    coir_director *director = game ? coir_director_create(&(coir_director_desc){0}) : NULL;
    coir_lua *lua = director && open_folder(director, folder)
                        ? coir_lua_create(director, &(coir_lua_desc){.on_error = keep_error, .user = game})
                        : NULL;
    if (lua) {
        lua->quiet = true;
        coir_lua_make_game(lua);
        coir_lua_protect(lua, read_main, desc);
    }
    coir_director_destroy(director);
    return game && game->described;
}

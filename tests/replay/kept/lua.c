/* Runs lua/main.lua, which does all that could make a script differ between platforms. */
#include <coir/lua.h>

#include <locale.h>

coir_app_desc coir_main(int argc, char **argv)
{
    /* The player's own, which must change nothing. */
    (void)setlocale(LC_ALL, "");
    coir_app_desc desc;
    coir_lua_describe(LUA_GAME, argc, argv, &desc);
    return desc;
}

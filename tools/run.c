/* `coir run FOLDER [FLAGS]` */
#include "command.h"
#include "game_folder.h"
#include "print.h"

#include "app/inspection.h"
#include "base/error.h"

#include <coir/lua.h>

#include <SDL3/SDL_stdinc.h>

#include <string.h>

static char folder[COIR_PATH_SIZE];

/* A broken main.lua still gives a desc. Its `start` shows the error, and under --watch waits for the fix. */
static int describe(int argc, char **argv, const coir_flags *flags, coir_app_desc *desc)
{
    (void)flags;
    *desc = (coir_app_desc){0};
    coir_lua_describe(folder, argc, argv, desc);
    return 0;
}

/* The folder is the first word that is not one of Coir's flags. `words` has room for a name, the arguments and a null. */
static const char *find_folder(int count, char **arguments, char **words)
{
    coir_flags flags;
    int kept = count + 1;
    memcpy((void *)(words + 1), (void *)arguments, (size_t)count * sizeof *words);

    /* The game will give any warning. */
    coir_log_divert(coir_log_ignore, NULL);
    bool parsed = coir_flags_parse(&flags, &kept, words);
    coir_log_divert(NULL, NULL);
    if (!parsed || kept == 1 || words[1][0] == '-') {
        coir_wrong_call(!parsed     ? coir_error_cause()
                        : kept == 1 ? "run needs a folder or a zip, such as . for this folder"
                                    : "run needs a folder before the game's own argument",
                        parsed && kept > 1 ? words[1] : NULL);
        return NULL;
    }
    return words[1];
}

/* The folder takes the place of the program's name. So it is not among the arguments that a recording keeps, and that
 * replays wherever the game is. */
static int run(int count, char **arguments, char **words)
{
    coir_inspection_add();
    const char *given = find_folder(count, arguments, words);
    if (!given) {
        return COIR_STATUS_WRONG_CALL;
    }
    if (!coir_game_find(folder, given)) {
        coir_print_message(coir_error_cause());
        return COIR_STATUS_FAILURE;
    }

    int length = 0;
    words[length++] = folder;
    for (int i = 0; i < count; i++) {
        if (arguments[i] != given) {
            words[length++] = arguments[i];
        }
    }
    words[length] = NULL;
    coir_log_set_hook(NULL, NULL);
    return coir_run(length, words, describe);
}

int coir_run_game(int count, char **arguments)
{
    /* On Windows, SDL frees each entry of the array that `main` gets. */
    char **words = (char **)SDL_calloc((size_t)count + 2, sizeof *words);
    if (!words) {
        coir_print_message("out of memory for the arguments");
        return COIR_STATUS_FAILURE;
    }
    int status = run(count, arguments, words);
    SDL_free((void *)words);
    return status;
}

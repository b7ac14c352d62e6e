/* The program `coir`: picks a command, and runs it. */
#include "asset_file.h"
#include "command.h"
#include "print.h"

#include "app/console.h"
#include "base/call.h"

/* On Windows, this is what makes the arguments UTF-8. */
#include <SDL3/SDL_main.h>
#include <coir/error.h>

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *arguments, *help;
    int (*run)(int count, char **arguments);
} commands[] = {
    {"compare", "RECORDING GOOD BAD", "replay on two builds, and name the first frame, node and property that differ",
     coir_compare},
    {"inspect", "FILE", "read an asset as a game would, and print key=value facts about it", coir_inspect},
    {"monkey", "PROGRAM [FLAGS]", "play a game with random input, and save a short recording of any fault", coir_monkey},
    {"new", "[--lua] NAME", "make a small game in C or in Lua to start from, in a new folder of that name", coir_new},
    {"pack", "FOLDER [FLAGS]", "zip a Lua game for players", coir_pack},
    {"run", "FOLDER [FLAGS]", "play the Lua game in a folder or a zip", coir_run_game},
    {"view", "FILE [FLAGS]", "show an asset in a window, to pan, zoom and play it", coir_view_file},
};

/* One failure may be reported at several levels. The last has the most to say, and a command prints that alone. */
static void log_warnings(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)user, (void)code;
    if (level == COIR_LOG_WARNING) {
        coir_print_message(message);
    }
}

int coir_wrong_call(const char *fault, const char *argument)
{
    char message[256];
    (void)snprintf(message, sizeof message, argument ? "%s \"%.100s\"" : "%s", fault, argument);
    coir_print_message(message);
    fputs("Try `coir --help`.\n", stderr);
    return COIR_STATUS_WRONG_CALL;
}

const char *coir_only_argument(const char *command, const char *noun, int count, char **arguments)
{
    int first = count > 0 && strcmp(arguments[0], "--") == 0;
    char fault[64];
    if (count == first) {
        (void)snprintf(fault, sizeof fault, "%s needs a %s", command, noun);
        coir_wrong_call(fault, NULL);
    } else if (first == 0 && arguments[0][0] == '-') {
        (void)snprintf(fault, sizeof fault, "%s has no flag", command);
        coir_wrong_call(fault, arguments[0]);
    } else if (count > first + 1) {
        (void)snprintf(fault, sizeof fault, "%s takes one %s, and was also given", command, noun);
        coir_wrong_call(fault, arguments[first + 1]);
    } else {
        return arguments[first];
    }
    return NULL;
}

static void print_help(void)
{
    printf("Usage: coir COMMAND [ARGUMENTS]\n\n");
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        printf("  %s %-*s %s\n", commands[i].name, 26 - (int)strlen(commands[i].name), commands[i].arguments,
               commands[i].help);
    }
    printf("  -h, --help                  print this\n"
           "  --version                   print Coir's version\n"
           "\nThe flags of `pack`:\n"
           "  --for linux|windows|web  the players' system; by default this one\n"
           "  --out FILE               the zip; by default NAME-SYSTEM.zip, after the game's title\n"
           "\nAn asset is known by its content, whatever its name:\n");
    for (const coir_resource_type *type = coir_resource_type_after(NULL, coir_command_types); type;
         type = coir_resource_type_after(type, coir_command_types)) {
        printf("  %s\n", type->formats);
    }
    coir_monkey_print_help();
    coir_view_print_help();
    printf("\nThe exit status is 0, 1 for a file that cannot be read or written, or 2 for a wrong call.\n"
           "`compare` exits with 3 for builds that differ, and `run` with the game's status.\n");
}

static bool asks_for_help(int count, char **arguments)
{
    for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++) {
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0) {
            return true;
        }
    }
    return false;
}

static int run(int count, char **arguments)
{
    if (count < 1) {
        return coir_wrong_call("no command was given", NULL);
    }
    if (asks_for_help(count, arguments)) {
        print_help();
        return 0;
    }
    if (strcmp(arguments[0], "--version") == 0) {
        if (count > 1) {
            return coir_wrong_call("--version takes no argument, and was given", arguments[1]);
        }
        printf("coir %s\n", COIR_VERSION);
        return 0;
    }
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        if (strcmp(arguments[0], commands[i].name) == 0) {
            return commands[i].run(count - 1, arguments + 1);
        }
    }
    return coir_wrong_call(arguments[0][0] == '-' ? "there is no flag" : "there is no command", arguments[0]);
}

int main(int argc, char **argv)
{
    COIR_UNNAMED_CALLS;
    coir_console_open();
    coir_log_set_hook(log_warnings, NULL);
    int status = run(argc - 1, argv + 1);

    /* A script must not take half of the facts for all of them. */
    if (fflush(stdout) != 0 || ferror(stdout)) {
        coir_print_message("the output cannot be written");
        return COIR_STATUS_FAILURE;
    }
    return status;
}

/* The commands of the program `coir`. Each is given the arguments after its own name, and returns
 * the exit status. */
#pragma once

#include "app/run.h"

int coir_compare(int count, char **arguments);
int coir_inspect(int count, char **arguments);
int coir_monkey(int count, char **arguments);
int coir_new(int count, char **arguments);
int coir_pack(int count, char **arguments);
int coir_run_game(int count, char **arguments);
int coir_view_file(int count, char **arguments);

void coir_monkey_print_help(void);
void coir_view_print_help(void);

/* The one argument of a command that takes a `noun` and no flags. Null after saying what is wrong with the call. */
const char *coir_only_argument(const char *command, const char *noun, int count, char **arguments);

/* Says what is wrong, and with which argument if that is not null. Returns the status for it. */
int coir_wrong_call(const char *fault, const char *argument);

/* Standard output and standard error, which are muted while a game runs again through frames that it has already shown. */
#pragma once

#include <stdbool.h>

/* It costs nothing if that is how they are. */
void coir_output_mute(bool muted);

/* From now on, errors that are muted go to this file descriptor and are not dropped. */
void coir_output_divert_errors(int descriptor);

/* Prints a line of Coir's own if the output is muted, since the usual way would then lose it. */
void coir_output_print_past(const char *message);

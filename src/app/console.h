/* Where messages go on Windows, which gives a windowed program no console. Elsewhere these do nothing. */
#pragma once

/* Connects standard output and error to the console that the program was started from, in UTF-8, unless they are
 * redirected. With no such console, the engine's errors are kept instead. */
void coir_console_open(void);

/* Shows the errors that were kept in a message box, since the player has seen none of them. */
void coir_console_show_errors(const char *title);

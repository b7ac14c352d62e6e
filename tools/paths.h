/* The paths and names that the commands make. */
#pragma once

#include "io/files.h"

enum {
    COIR_PROGRAM_SIZE = 112
};

/* FOLDER/NAME, or only `name` if the folder is empty. It fails if that does not fit. */
bool coir_path_join(char path[COIR_PATH_SIZE], const char *folder, const char *name);

/* The tidy, absolute form of a path on the command line, with no slash at its end. */
bool coir_path_from_shell(char path[COIR_PATH_SIZE], const char *given);

/* Where this program is installed: its folder, or the one above if that is bin/. */
void coir_path_of_prefix(char path[COIR_PATH_SIZE]);

/* The absolute path of `name` in share/coir there. False if it does not exist, which is not reported. */
bool coir_path_of_shared(char path[COIR_PATH_SIZE], const char *name);

/* Whether Windows takes a file of this name, with any extension, for a device. */
bool coir_name_is_device(const char *name);

typedef enum coir_letters {
    COIR_LETTERS_ASCII,
    COIR_LETTERS_ANY,
} coir_letters;

/* The title's letters and digits, with a dash between words: a name that no tool needs quoted. */
void coir_name_program(char program[COIR_PROGRAM_SIZE], const char *title, coir_letters letters);

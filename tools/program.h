/* A game that a command starts: a program, or a Lua game's folder or zip. */
#pragma once

#include <SDL3/SDL_process.h>

#include <stdbool.h>

typedef struct coir_game_program {
    const char *words[3]; /* the start of its command line: the program, or `coir run FOLDER` */
    int count;
    bool is_lua;
    char *path, *command; /* what the words point to */
} coir_game_program;

/* `name` is a path, and is never looked up in PATH. Fails, with an error that names the cause, if nothing is there that could
 * be a game. Free it even after a failure. */
bool coir_program_find(coir_game_program *program, const char *name);
void coir_program_free(coir_game_program *program);

typedef struct coir_start_desc {
    const char *const *arguments; /* those after the program's own words; a null ends them */
    const char *output;           /* a file, which is emptied and then gets its standard error and output */
    bool piped;                   /* its standard input and output are pipes instead */
    SDL_Environment *environment; /* null for that of this command */
} coir_start_desc;

/* Null, with an error, if it cannot be started. Any thread may call it. Poll it with SDL_WaitProcess. */
SDL_Process *coir_program_start(const coir_game_program *program, const coir_start_desc *desc);

/* Kills the process if it still runs, and frees it. Null is ignored. */
void coir_process_end(SDL_Process *process);

/* For a status from SDL_WaitProcess: the name of the signal or the exception, or null if the process did not crash. */
const char *coir_crash_name(int status);

/* Makes a new, empty folder for temporary files. Null, with an error, if it cannot. */
char *coir_temporary_create(void);

/* Removes the folder with all that is in it, and frees its name. Null is ignored. */
void coir_temporary_remove(char *folder);

/* The path of the `coir` command itself, or null. Free it with SDL_free. */
char *coir_own_path(void);

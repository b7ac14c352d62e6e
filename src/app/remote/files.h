/* The files that make up the program, and whether they have changed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct coir_file_stamp {
    int64_t time;
    uint64_t size;
    bool exists;
} coir_file_stamp;

typedef struct coir_watched_file {
    coir_file_stamp stamp;
    char path[2048]; /* from the root, since the game may change its current folder */
} coir_watched_file;

typedef struct coir_watched_files {
    coir_watched_file *items;
    size_t count;
} coir_watched_files;

coir_watched_files coir_program_files(void);

/* As it is now. Fails, with an error, if the path is too long. */
bool coir_program_files_describe(coir_watched_file *file, const char *path);

/* A file that is already watched keeps its stamp. */
bool coir_program_files_watch(const coir_watched_file *file);

/* Looks at them all, and returns whether any has changed since the last look. */
bool coir_program_files_have_changed(void);

/* The same, but the next look still finds the change. */
bool coir_program_files_differ(void);

void coir_program_files_forget(void);

/* A director's saved data: its main store, and its save slots. */
#pragma once

#include "store/store.h"

#include <coir/director.h>

typedef struct coir_save {
    coir_store_observer observer;
    coir_director *director;
    coir_store store;
    bool open;   /* the game has its handle. A closed slot stays until it is saved and the frame has ended */
    char name[]; /* empty for the main store */
} coir_save;

typedef struct coir_saves {
    char *folder;      /* null if all data stays in memory */
    coir_save **items; /* the main store, and then the slots that are in memory */
    uint32_t count, capacity;
    bool observed;
} coir_saves;

/* A null `id` keeps the data in memory. */
bool coir_saves_open(coir_director *director, const char *id);

/* Saves and frees them all. Returns whether every change was saved. */
bool coir_saves_close(coir_director *director);

/* Null, with no error, if that slot is not in memory. The empty name gives the main store. */
coir_save *coir_saves_find(const coir_director *director, const char *name);

/* The same, but it loads the slot if need be, and leaves it closed. Fails only if memory or handles run out. */
coir_save *coir_saves_load(coir_director *director, const char *name);

/* From now on the replay hook is told what the game learns from its saved data. */
void coir_saves_observe(coir_director *director);

void coir_saves_tick(coir_director *director, double dt);

/* Returns whether every change has been saved. */
bool coir_saves_flush(coir_director *director);

/* These do nothing except between host calls, and the caller has pinned the lifetime. The first looks for another copy's
 * changes now. The second takes in those that a save has found, tells the game how saves have gone, and frees the closed
 * slots that are saved. */
void coir_saves_refresh(coir_director *director);
void coir_saves_report(coir_director *director);

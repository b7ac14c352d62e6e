/* One file of a background load. It is read on any thread, and then delivered on the game's. */
#pragma once

#include "base/texts.h"
#include "director/director.h"
#include "render/fonts.h"
#include "render/shelf.h"

typedef enum coir_parcel_state {
    COIR_PARCEL_WAITING,
    COIR_PARCEL_READING,
    COIR_PARCEL_READ,
    COIR_PARCEL_ABANDONED, /* cancelled while it was being read, so its reader frees it */
} coir_parcel_state;

enum {
    COIR_READ_AHEAD = 256 << 20 /* the bytes of decoded files that may wait for the game, roughly */
};

typedef struct coir_parcel coir_parcel;
struct coir_parcel {
    coir_files files;
    char *name; /* null in a load of no files, which still has to end at some frame */
    bool music;
    uint32_t load; /* its index */
    bool due;      /* it arrives in this frame */

    /* These two are under the queue's lock. */
    coir_parcel *next;
    coir_parcel_state state;

    /* What reading found: a failure, or how to deliver it and one of the things below. */
    coir_error error;
    char *message;
    coir_texts warnings;
    size_t weight; /* the bytes that it holds, roughly */
    bool (*deliver)(coir_parcel *parcel, coir_director *director);

    coir_picture picture;
    coir_document *document;
    coir_font_record font;
    coir_sound_record sound;
    coir_asset shader;
};

/* `path` has been checked, or is null. */
coir_parcel *coir_parcel_create(const coir_files *files, const char *path, bool music);
void coir_parcel_free(coir_parcel *parcel);
void coir_parcel_free_chain(coir_parcel *first);

/* It touches only the parcel, and holds back what it would log. */
void coir_parcel_read(coir_parcel *parcel);

/* Logs that, and puts what was read into the director's caches. It calls nothing of the game's but its reader. */
bool coir_parcel_deliver(coir_parcel *parcel, coir_director *director);

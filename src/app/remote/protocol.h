/* What the process with the window and a worker say to each other.
 *
 * A worker begins with COIR_NOTE_HELLO. From then on it speaks only when it has an order: any number of notes, and last
 * COIR_NOTE_ANSWER. `size` bytes follow an order or a note, and a text among them ends in a zero. */
#pragma once

#include "app/inspection.h"
#include "app/orders.h"

typedef enum coir_order_kind {
    COIR_ORDER_START, /* the recording and then the saves follow */
    COIR_ORDER_PLAY,
    COIR_ORDER_SILENCE,
    COIR_ORDER_PRIME, /* draw once, so that the next time is quick */
    COIR_ORDER_DRAW,  /* into the shared memory */
    COIR_ORDER_FORK,  /* a channel follows, on which the copy answers. The original does not answer */
    COIR_ORDER_INSPECT,
    COIR_ORDER_SAVE_INSPECTOR,
    COIR_ORDER_RESTORE_INSPECTOR,
    COIR_ORDER_TAKE_OVER, /* the path follows, if there is one */
    COIR_ORDER_SEND,      /* the event's text follows */
    COIR_ORDER_ADVANCE,
    COIR_ORDER_QUIT,
    COIR_ORDER_RETIRE,
    COIR_ORDER_END,
    COIR_ORDER_PASTE, /* in reply to COIR_NOTE_PASTE; the text follows */
} coir_order_kind;

typedef struct coir_start_order {
    uint32_t recording_size;
    coir_renderer renderer;
    bool is_tape, edited;
    bool quiet;
    bool cold; /* it does without graphics and threads for as long as it can, so that it can be forked */
} coir_start_order;

typedef struct coir_order {
    coir_order_kind kind;
    uint32_t size;
    int width, height; /* of the picture */
    bool fullscreen;   /* for a live game: whether the window is */
    union {
        coir_start_order start;
        coir_play_order play;
        coir_take_over_order take_over;
        struct {
            bool paused;
            int bottom;
        } draw;
        struct {
            int status;
            bool whole;
        } end;
        SDL_Event inspect;
        uint64_t inspector;
        coir_event event;
        double dt;
    };
} coir_order;

typedef enum coir_note_kind {
    COIR_NOTE_HELLO, /* COIR_PROTOCOL follows */
    COIR_NOTE_ANSWER,
    COIR_NOTE_FILE,    /* a coir_watched_file, from coir_app_watch_file */
    COIR_NOTE_FAILURE, /* from coir_app_fail */
    COIR_NOTE_TAPE,    /* what a live game's tape has gained */
    COIR_NOTE_SAVES,   /* in place of those that it was started with */
    COIR_NOTE_TITLE,
    COIR_NOTE_COPY,
    COIR_NOTE_PASTE,
} coir_note_kind;

typedef struct coir_note {
    coir_note_kind kind;
    uint32_t size;
} coir_note;

/* All that the loop and the devices read from a live game's director. */
typedef struct coir_wishes {
    int width, height;
    coir_fit fit;
    double fps;
    bool fullscreen, stopped, cursor_hidden, suspend_when_inactive;
    bool wants_text, wants_password;
    uint32_t text_requests, compositions_ended;
    coir_rect text_area;
    struct {
        coir_rumble rumble;
        float dead_zone;
        bool has_dead_zone, dead_zone_changed;
    } gamepads[COIR_MAX_GAMEPADS];
} coir_wishes;

typedef struct coir_worker_answer {
    coir_game_state state;
    coir_wishes wishes;
    int64_t process;
    bool forks; /* it can be forked */
    bool done;  /* the inspector took the event, or the picture is there */
    int status; /* after COIR_ORDER_END */
    bool inspects;
    coir_inspection_request request;
    uint64_t inspector;
} coir_worker_answer;

/* A rebuild may bring another version of Coir. Change the first number with the meaning of anything here. */
#define COIR_PROTOCOL ((uint64_t)1 << 48 | (uint64_t)sizeof(coir_order) << 24 | sizeof(coir_worker_answer))

enum {
    COIR_MOST_PICTURE_PIXELS = 1 << 24,
    COIR_PRINTED_SIZE = 1 << 16,
};

typedef struct coir_shared_memory {
    volatile int64_t interrupted;       /* the process whose script should stop, or 0 */
    uint8_t printed[COIR_PRINTED_SIZE]; /* by their hashes, the messages that any of the processes has logged */
    coir_color picture[COIR_MOST_PICTURE_PIXELS];
} coir_shared_memory;

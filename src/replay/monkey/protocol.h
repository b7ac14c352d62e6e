/* What `coir monkey` and a game say to each other, on the game's standard input and output.
 *
 * The command makes every choice, so a game holds little code for it. A message is a header and then its content. The game
 * answers each request once, and may send notices before the answer. */
#pragma once

#include "event/polled.h"

#include <coir/math.h>

/* It is "play" in a game that the monkey plays, and "check" in one that replays what the monkey recorded. */
#define COIR_MONKEY_VARIABLE "COIR_MONKEY"

/* A game sends this first, and then one byte for the version of the rest. */
#define COIR_MONKEY_GREETING "\ncoir monkey "

enum {
    COIR_MONKEY_VERSION = '1',
    COIR_MONKEY_MAX_MESSAGE = 1 << 16,
    COIR_MONKEY_MAX_FEATURES = 4096,
    COIR_MONKEY_MAX_TARGETS = 512,
    COIR_MONKEY_MAX_USERS = 8,
};

typedef enum coir_monkey_kind {
    /* Requests. */
    COIR_MONKEY_FORK,          /* a copy of the game takes the requests until it ends; answered by READY */
    COIR_MONKEY_DESCRIBE,      /* answered by READY */
    COIR_MONKEY_PLAY,          /* records of events, steps and frames; answered by STATE */
    COIR_MONKEY_PLAY_AND_LOOK, /* the same, and the answer has features */
    COIR_MONKEY_FIND_TARGETS,  /* answered by TARGETS */
    COIR_MONKEY_END,           /* the process ends */

    /* Answers. */
    COIR_MONKEY_READY,   /* a coir_monkey_ready; it also comes when `start` has returned */
    COIR_MONKEY_STATE,   /* a coir_monkey_state, cut after its last feature */
    COIR_MONKEY_TARGETS, /* coir_monkey_targets: those that listen from front to back, and then the others */
    COIR_MONKEY_EXITED,  /* an int32_t: the copy's exit status, or minus its signal. It replaces any answer */

    /* Notices. */
    COIR_MONKEY_BUSY,    /* frames are still running, so the game does not hang */
    COIR_MONKEY_ERROR,   /* the text of an error that was logged */
    COIR_MONKEY_CRASHED, /* a uint64_t that stands for the place in the code */
} coir_monkey_kind;

typedef struct coir_monkey_header {
    uint32_t kind, size;
} coir_monkey_header;

typedef struct coir_monkey_ready {
    int64_t process;
    uint64_t data, data_size; /* where the program's static variables are, if that is known */
    uint64_t zeroed;          /* the first of those that start as zero */
    uint64_t director;        /* its address */
    int32_t frame_width, frame_height;
    uint32_t can_fork, unused;
} coir_monkey_ready;

typedef enum coir_feature_kind {
    COIR_FEATURE_MAJOR,    /* a listener, a name, a text or a scene */
    COIR_FEATURE_MINOR,    /* how a node looks, or where it is */
    COIR_FEATURE_VARIABLE, /* the command adds these */
    COIR_FEATURE_KINDS,
} coir_feature_kind;

/* One fact about the game, such as that some label has some text. The monkey looks for those that it has not seen. */
typedef struct coir_monkey_feature {
    uint32_t subject; /* its lowest two bits are its kind */
    uint32_t value;
} coir_monkey_feature;

typedef struct coir_monkey_state {
    int64_t frames;
    int64_t game_ticks;
    uint64_t listened;                     /* a bit for each type of event */
    uint64_t users[COIR_MONKEY_MAX_USERS]; /* the user pointers of listeners, or zeros */
    coir_rect visible, text_area;
    uint32_t nodes;
    bool over, inactive, wants_text;
    bool loads; /* it has loaded files in the background */
    coir_polled polled;
    uint32_t feature_count;
    coir_monkey_feature features[COIR_MONKEY_MAX_FEATURES]; /* at least those that have changed */
} coir_monkey_state;

/* A node that a pointer can hit. */
typedef struct coir_monkey_target {
    coir_rect bounds; /* in the world, and within the view */
    coir_vec2 point;  /* one that hits it */
    uint32_t identity;
    uint32_t listened; /* a bit for each type of pointer event */
} coir_monkey_target;

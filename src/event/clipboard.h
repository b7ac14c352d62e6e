/* A director's clipboard. In a window it follows the system's. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    COIR_MAX_CLIPBOARD_SIZE = (1 << 20) - 1
};

typedef struct coir_clipboard coir_clipboard;
struct coir_clipboard {
    char *text; /* null until it is needed */
    uint32_t capacity;

    /* Null when there is no system clipboard, as in a replay. The first stores the system's text. */
    void (*read_system)(coir_clipboard *clipboard);
    void (*write_system)(const char *text);

    bool pastes_as_text; /* the system handles the keys for paste itself, and sends a text event */
};

/* Keeps up to `size` bytes, and no more than the limit, without telling the system. `text` may be its own. */
bool coir_clipboard_store(coir_clipboard *clipboard, const char *text, size_t size);

/* The same, and tells the system. */
bool coir_clipboard_write(coir_clipboard *clipboard, const char *text, size_t size);

/* This is a fact from outside. Whatever is used of it must pass the input's `exchange` first. */
const char *coir_clipboard_peek(coir_clipboard *clipboard);

/* A copy in plain memory of each canvas that keeps its pixels, from which it is restored after a lost context.
 *
 * Reading a texture makes the CPU wait for the GPU. So a copy is taken only after a change, and not often. */
#pragma once

#include "scene/stage.h"

typedef struct coir_canvas_backup {
    coir_bitmap bitmap; /* premultiplied */
    bool valid;         /* it was taken since the canvas was last cleared */
    bool outdated;      /* something has been drawn since */
    bool changed;       /* and not only what the frame before drew, as children that stand still do */
    bool changing;      /* in this frame */
    uint64_t checksum;  /* of what the last frame drew */
    double age;         /* in seconds; it stops at the shortest interval while nothing has changed */
} coir_canvas_backup;

/* For a texture that is about to be cleared. It reserves the memory now, so that no steady frame has to. */
void coir_backup_begin(coir_canvas_backup *backup, const coir_backend *backend, const coir_texture *texture);

/* The list's quads and vertices from these on go into the canvas. */
void coir_backup_note_drawing(coir_canvas_backup *backup, const coir_draw_list *list, uint32_t first_quad,
                              uint32_t first_vertex);

/* Gives a canvas's image, which has lost its texture, a new one with the copy's pixels. */
bool coir_backup_restore(coir_canvas_backup *backup, coir_graphics *graphics, coir_image_record *image);

/* After each frame: takes the copies that are due. */
void coir_canvases_back_up_due(coir_stage *stage, double dt);

/* Takes every copy that is out of date. */
void coir_canvases_back_up(coir_stage *stage);

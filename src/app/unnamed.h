/* The saved data of a game that has no id and no title. */
#pragma once

/* An id from the program's file name and its folder, or from a page's address. It lasts until the process ends.
 *
 * If the program has moved, this also moves its saved data to that id. Call it before the store is opened. */
const char *coir_unnamed_id(const char *argv0);

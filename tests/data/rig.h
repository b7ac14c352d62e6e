/* What the tests of data share. */
#pragma once

#include "support/files.h"
#include "support/log.h"

/* Loads a copy of the bytes, as a file whose name ends in "data". The root is absent if that fails. */
coir_value load_bytes(fixture *game, const void *bytes, size_t size);

/* An apostrophe in `text` stands for a double quote. */
coir_value load_text(fixture *game, const char *text);

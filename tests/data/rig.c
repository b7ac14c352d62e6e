#include "rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static coir_value load(fixture *game, coir_file file)
{
    static int count;
    char name[32];
    snprintf(name, sizeof name, "%d/data", ++count);
    assert_true(coir_director_add_file(game->director, name, &file));
    coir_data data = coir_data_load(game->director, name);
    return data.id ? coir_data_root(data) : (coir_value){0};
}

coir_value load_bytes(fixture *game, const void *bytes, size_t size)
{
    uint8_t *copy = malloc(size + !size);
    assert_non_null(copy);
    return load(game, (coir_file){memcpy(copy, bytes, size), size, free, copy});
}

coir_value load_text(fixture *game, const char *text)
{
    return load(game, make_quoted(text));
}

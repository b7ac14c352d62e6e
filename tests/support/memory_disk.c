#include "support/memory_disk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The bytes come from malloc, so that they do not count as a leak of Coir's memory. */
typedef struct stored_file {
    char name[64];
    uint8_t *bytes;
    size_t size;
} stored_file;

static stored_file files[64];
static size_t file_count;

static stored_file *find(const char *name)
{
    for (size_t i = 0; i < file_count; i++) {
        if (strcmp(files[i].name, name) == 0) {
            return &files[i];
        }
    }
    return NULL;
}

bool read_memory_disk(void *user, const char *path, coir_file *file)
{
    (void)user;
    const stored_file *stored = find(path);
    if (stored) {
        *file = (coir_file){.bytes = stored->bytes, .size = stored->size};
    }
    return stored != NULL;
}

void put_bytes(const char *name, const void *bytes, size_t size)
{
    stored_file *file = find(name);
    if (!file) {
        assert_true(file_count < COUNT(files));
        file = &files[file_count++];
        assert_in_range(snprintf(file->name, sizeof file->name, "%s", name), 0, sizeof file->name - 1);
    }
    uint8_t *copy = memcpy(malloc(size > 0 ? size : 1), bytes, size);
    free(file->bytes);
    file->bytes = copy;
    file->size = size;
}

void put_file(const char *name, coir_file file)
{
    put_bytes(name, file.bytes, file.size);
    file.cleanup(file.user);
}

void empty_memory_disk(void)
{
    for (; file_count > 0; file_count--) {
        free(files[file_count - 1].bytes);
        files[file_count - 1] = (stored_file){0};
    }
}

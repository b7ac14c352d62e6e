/* Zip archives, as PKWARE's APPNOTE describes them, read in place. An open one never changes, so any
 * thread may use it. */
#pragma once

#include "io/files.h"

enum {
    COIR_ZIP_MAX_ENTRIES = 1 << 20,
    COIR_ZIP_MAX_UNPACKED = 256 << 20,       /* of one compressed file */
    COIR_ZIP_NAME_SIZE = 3 * COIR_PATH_SIZE, /* in UTF-8 */
};

/* An entry has one of these for each way in which its name can be read. */
typedef struct coir_zip_name {
    uint64_t key, any_case_key;
    size_t header, text; /* places in the bytes */
    uint16_t length;     /* of the text */
    bool utf8;
    bool best; /* of the entry's names, this is the one to list */
} coir_zip_name;

typedef struct coir_zip {
    const uint8_t *bytes;
    size_t size;
    size_t start;         /* of the archive, which may follow something else, such as a program */
    coir_zip_name *names; /* in order of any_case_key */
    uint32_t name_count, name_capacity;
    uint32_t file_count; /* without folders */
} coir_zip;

bool coir_zip_recognise(const uint8_t *bytes, size_t size);

/* Checks the list of files, and unpacks none. `bytes` must outlast the zip. `name` only begins the message of
 * a failure, after which there is nothing to close. */
bool coir_zip_open(coir_zip *zip, const char *name, const uint8_t *bytes, size_t size);
void coir_zip_close(coir_zip *zip);

/* The entry of a tidy path, or null. An accent matches whether it is composed or not. */
const coir_zip_name *coir_zip_find(const coir_zip *zip, const char *path);

/* The names that match a tidy path but for their case. */
const coir_zip_name *coir_zip_find_any_case(const coir_zip *zip, const char *path, uint32_t *count);

/* The name as a tidy path in UTF-8, which lies in `buffer`. */
const char *coir_zip_spell(const coir_zip *zip, const coir_zip_name *name, char buffer[COIR_ZIP_NAME_SIZE]);

/* Unpacks a file and checks its sum. One that is stored plainly is not copied. */
bool coir_zip_read(const coir_zip *zip, const coir_zip_name *entry, const char *name, coir_file *file);

#include "kinds.h"
#include "print.h"

#include "io/zip.h"

static bool inspect(const char *path, const uint8_t *bytes, size_t size)
{
    coir_zip zip;
    if (!coir_zip_open(&zip, path, bytes, size)) {
        return false;
    }
    coir_print_text("kind", "archive");
    coir_print_text("format", "zip");
    coir_print_count("files", zip.file_count);
    coir_zip_close(&zip);
    return true;
}

const coir_kind coir_kind_zip = {"archive: zip", coir_zip_recognise, inspect};

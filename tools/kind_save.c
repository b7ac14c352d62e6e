#include "kinds.h"
#include "print.h"

#include "base/error.h"
#include "store/format.h"

static bool recognise(const uint8_t *bytes, size_t size)
{
    return coir_has_magic(bytes, size, "COIRSAVE");
}

static bool inspect(const char *path, const uint8_t *bytes, size_t size)
{
    const char *cause = NULL;
    coir_error error = coir_save_check(bytes, size, &cause);
    if (error != COIR_ERROR_NONE) {
        return coir_fail(error, "%s: the file %s", path, cause);
    }
    coir_table table = {0};
    bool decoded = coir_save_decode(&table, bytes);
    if (decoded) {
        coir_print_text("kind", "save");
        coir_print_text("format", "coir");
        coir_print_count("keys", table.count);
    }
    coir_table_clear(&table);
    return decoded || coir_fail(COIR_ERROR_MEMORY, "%s: out of memory for the saved data", path);
}

const coir_kind coir_kind_save = {"saved data: Coir's own", recognise, inspect};

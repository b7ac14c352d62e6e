#include "asset_file.h"

#include "base/error.h"
#include "store/format.h"

static bool recognise(const uint8_t *bytes, size_t size)
{
    return coir_has_magic(bytes, size, "COIRSAVE");
}

static bool describe(const coir_asset *asset, const coir_files *files, coir_fact_fn *fact)
{
    (void)files;
    const char *cause = NULL;
    coir_error error = coir_save_check(asset->file.bytes, asset->file.size, &cause);
    if (error != COIR_ERROR_NONE) {
        return coir_fail(error, "%s: the file %s", asset->path, cause);
    }
    coir_table table = {0};
    bool decoded = coir_save_decode(&table, asset->file.bytes);
    if (decoded) {
        fact("kind", "save");
        fact("format", "coir");
        coir_fact_count(fact, "keys", table.count);
    }
    coir_table_clear(&table);
    return decoded || coir_fail(COIR_ERROR_MEMORY, "%s: out of memory for the saved data", asset->path);
}

const coir_resource_type coir_save_type = {
    .formats = "saved data: Coir's own",
    .rank = COIR_RANK_SIGNATURE,
    .recognise = recognise,
    .describe = describe,
};

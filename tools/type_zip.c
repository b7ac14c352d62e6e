#include "asset_file.h"

#include "io/zip.h"

static bool describe(const coir_asset *asset, const coir_files *files, coir_fact_fn *fact)
{
    (void)files;
    coir_zip zip;
    if (!coir_zip_open(&zip, asset->path, asset->file.bytes, asset->file.size)) {
        return false;
    }
    fact("kind", "archive");
    fact("format", "zip");
    coir_fact_count(fact, "files", zip.file_count);
    coir_zip_close(&zip);
    return true;
}

const coir_resource_type coir_zip_type = {
    .formats = "archive: zip",
    .rank = COIR_RANK_SIGNATURE,
    .recognise = coir_zip_recognise,
    .describe = describe,
};

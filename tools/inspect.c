/* `coir inspect FILE` */
#include "command.h"
#include "kinds.h"
#include "print.h"

#include "base/error.h"

static bool inspect_file(const char *path)
{
    coir_asset asset;
    const coir_kind *kind = coir_kind_open(path, &asset);
    if (!kind) {
        return false;
    }
    bool inspected = kind->inspect(path, asset.file.bytes, asset.file.size);
    coir_asset_close(&asset);
    return inspected;
}

int coir_inspect(int count, char **arguments)
{
    const char *path = coir_only_argument("inspect", "file", count, arguments);
    if (!path) {
        return COIR_STATUS_WRONG_CALL;
    }
    if (!inspect_file(path)) {
        coir_print_message(coir_error_cause());
        return COIR_STATUS_FAILURE;
    }
    return 0;
}

/* `coir inspect FILE` */
#include "asset_file.h"
#include "command.h"
#include "print.h"

#include "base/error.h"

static bool inspect_file(const char *path)
{
    coir_asset asset;
    const coir_resource_type *type = coir_asset_file_open(path, &asset);
    if (!type) {
        return false;
    }
    bool inspected = type->describe(&asset, &coir_shell_files, coir_print_fact);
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

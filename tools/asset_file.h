/* Opens a file that was named on the command line, and finds its type. */
#pragma once

#include "resource/types.h"

/* Files that the command can describe, but that no game loads as a resource. The list ends with null. */
extern const coir_resource_type coir_recording_type, coir_save_type, coir_zip_type;
extern const coir_resource_type *const coir_command_types[];

/* The disk with no search paths, as the shell sees it. */
extern const coir_files coir_shell_files;

/* Close the asset unless this gives null. */
const coir_resource_type *coir_asset_file_open(const char *path, coir_asset *asset);

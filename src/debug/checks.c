#include "debug/checks.h"

#include "base/error.h"
#include "io/disk.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool open_file(coir_check_file *checks, const char *request)
{
    char *end = NULL;
    checks->steps = strtoull(request, &end, 10);
    if (end == request || *end != ':') {
        return coir_fail(COIR_ERROR_ARGUMENT, "--checks takes STEPS:FILE, not \"%s\"", request);
    }
    checks->file = coir_disk_create(end + 1);
    return checks->file || coir_fail(COIR_ERROR_FILE, "%s: the checks cannot be written (%s)", end + 1, strerror(errno));
}

bool coir_check_file_add(coir_check_file *checks, const char *request, coir_whole_check check)
{
    if (!checks->file && (checks->written > 0 || !open_file(checks, request))) {
        return false;
    }
    bool written = (fwrite(&check, sizeof check, 1, checks->file) == 1 && fflush(checks->file) == 0) ||
                   coir_fail(COIR_ERROR_FILE, "the checks cannot be written (%s)", strerror(errno));
    if (++checks->written == checks->steps || !written) {
        (void)fclose(checks->file);
        checks->file = NULL;
    }
    return checks->file != NULL;
}

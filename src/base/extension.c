/* What a library that is built on the public API needs, to get memory and to fail as the engine does. */
#include "base/error.h"
#include "base/memory.h"

#include <coir/allocator.h>

void *coir_allocator_call(void *block, size_t size)
{
    COIR_API_CALL;
    if (size == 0) {
        coir_free(block);
        return NULL;
    }
    return coir_realloc(block, size);
}

void coir_error_report(coir_error code, const char *message)
{
    coir_report(code == COIR_ERROR_NONE ? COIR_LOG_WARNING : COIR_LOG_ERROR, code, "%s", message ? message : "");
}

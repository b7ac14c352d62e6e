#include "director/director.h"

void coir_door_enter(coir_director *director, coir_passage *passage)
{
    if (director->passages++ == 0 && director->tap) {
        if (passage->kind == COIR_PASSAGE_FRAME) {
            memset(director->tap->calls, 0, sizeof director->tap->calls);
        }
        director->tap->before(director->tap, passage);
    }
}

void coir_door_leave(coir_director *director, const coir_passage *passage)
{
    if (--director->passages == 0 && director->tap) {
        director->tap->after(director->tap, passage);
    }
}

bool coir_door_shut(const coir_director *director)
{
    return director->tap && director->tap->shut && director->passages == 0;
}

bool coir_door_start(coir_director *director, const char *name, coir_start_fn *start, void *user)
{
    coir_passage passage = {.kind = COIR_PASSAGE_START};
    coir_lifetime_pin(&director->lifetime);
    coir_door_enter(director, &passage);
    coir_tracer_begin(director->files.tracer, "phase", "start");
    bool started = false;
    COIR_CALLBACK(started = start(director, user));
    coir_tracer_end(director->files.tracer);
    if (started && !director->destroyed) {
        coir_scenes_apply(director);
    }
    passage.failed = !started;
    coir_door_leave(director, &passage);
    coir_lifetime_unpin(&director->lifetime);
    return started || coir_fail(COIR_ERROR_STATE, "%s could not start", name);
}

/* ---- Results from outside. A host's own calls, between passages, are no part of the game. ---- */

static bool is_tapped(const coir_director *director)
{
    return director->tap && director->passages > 0;
}

static coir_result exchange(coir_tap *tap, coir_result_kind kind, const uint8_t *bytes, size_t size)
{
    coir_result result = {kind, tap->calls[kind]++, bytes, size};
    tap->result(tap, &result);
    return result;
}

bool coir_door_outcome(coir_director *director, coir_result_kind kind, bool succeeded)
{
    if (!is_tapped(director)) {
        return succeeded;
    }

    /* A failure is its code, and then its message. */
    char failure[COIR_MESSAGE_SIZE];
    size_t size = 0;
    if (!succeeded) {
        failure[0] = (char)coir_error_code();
        size = 1 + strlen(coir_error_cause());
        memcpy(failure + 1, coir_error_cause(), size - 1);
    }
    coir_result result = exchange(director->tap, kind, (const uint8_t *)failure, size);
    if (result.size > 0 && director->tap->replaying) {
        coir_fail((coir_error)result.bytes[0], "%.*s", (int)result.size - 1, (const char *)result.bytes + 1);
    }
    return result.size == 0;
}

void coir_door_result(const coir_director *director, coir_result_kind kind, uint8_t *bytes, size_t size)
{
    for (size_t done = 0; done < size && is_tapped(director); done += COIR_RESULT_MAX_SIZE) {
        size_t part = size - done < COIR_RESULT_MAX_SIZE ? size - done : COIR_RESULT_MAX_SIZE;
        coir_result result = exchange(director->tap, kind, bytes + done, part);
        if (result.size == part) {
            memmove(bytes + done, result.bytes, part);
        }
    }
}

#include "director/director.h"

void coir_boundary_enter(coir_director *director, coir_host_call *host_call)
{
    if (director->host_calls++ == 0 && director->hook) {
        if (host_call->kind == COIR_HOST_CALL_FRAME) {
            memset(director->hook->calls, 0, sizeof director->hook->calls);
        }
        director->hook->before(director->hook, host_call);
    }
}

void coir_boundary_leave(coir_director *director, const coir_host_call *host_call)
{
    if (--director->host_calls == 0 && director->hook) {
        director->hook->after(director->hook, host_call);
    }
}

bool coir_boundary_closed(const coir_director *director)
{
    return director->hook && director->hook->closed && director->host_calls == 0;
}

bool coir_boundary_start(coir_director *director, const char *name, coir_start_fn *start, void *user)
{
    coir_host_call host_call = {.kind = COIR_HOST_CALL_START};
    coir_lifetime_pin(&director->lifetime);
    coir_boundary_enter(director, &host_call);
    coir_locale_exchange(director);
    coir_tracer_begin(director->files.tracer, "phase", "start");
    bool started = false;
    COIR_CALLBACK(started = start(director, user));
    coir_tracer_end(director->files.tracer);
    if (started && !director->destroyed) {
        coir_scenes_apply(director);
    }
    host_call.failed = !started;
    coir_boundary_leave(director, &host_call);
    coir_lifetime_unpin(&director->lifetime);
    return started || coir_fail(COIR_ERROR_STATE, "%s could not start", name);
}

/* ---- Results from outside. A host's own calls, between host calls, are not part of the game. ---- */

static bool is_hooked(const coir_director *director)
{
    return director->hook && director->host_calls > 0;
}

static coir_result exchange(coir_replay_hook *hook, coir_result_kind kind, const uint8_t *bytes, size_t size)
{
    coir_result result = {kind, hook->calls[kind]++, bytes, size};
    hook->result(hook, &result);
    return result;
}

bool coir_boundary_outcome(coir_director *director, coir_result_kind kind, bool succeeded)
{
    if (!is_hooked(director)) {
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
    coir_result result = exchange(director->hook, kind, (const uint8_t *)failure, size);
    if (result.size > 0 && director->hook->replaying) {
        coir_fail((coir_error)result.bytes[0], "%.*s", (int)result.size - 1, (const char *)result.bytes + 1);
    }
    return result.size == 0;
}

void coir_boundary_result(const coir_director *director, coir_result_kind kind, uint8_t *bytes, size_t size)
{
    for (size_t done = 0; done < size && is_hooked(director); done += COIR_RESULT_MAX_SIZE) {
        size_t part = size - done < COIR_RESULT_MAX_SIZE ? size - done : COIR_RESULT_MAX_SIZE;
        coir_result result = exchange(director->hook, kind, bytes + done, part);
        if (result.size == part) {
            memmove(bytes + done, result.bytes, part);
        }
    }
}

void coir_boundary_text(const coir_director *director, coir_result_kind kind, char *text, size_t capacity)
{
    if (is_hooked(director)) {
        coir_result result = exchange(director->hook, kind, (const uint8_t *)text, strlen(text));
        size_t size = result.size < capacity ? result.size : capacity - 1;
        memmove(text, result.bytes, size);
        text[size] = '\0';
    }
}

/* The zero is recorded too, so that the text can be used where it lies. */
const char *coir_boundary_input(coir_input *input, const char *text)
{
    const coir_director *director = COIR_CONTAINER(input, coir_director, input);
    if (!is_hooked(director)) {
        return text;
    }
    coir_result result = exchange(director->hook, COIR_RESULT_INPUT, (const uint8_t *)text, *text ? strlen(text) + 1 : 0);
    return result.size > 0 && result.bytes[result.size - 1] == 0 ? (const char *)result.bytes : "";
}

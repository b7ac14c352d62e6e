/* Callbacks for when a node is destroyed. Each has an alarm in the node's scope, which is never set. */
#include "base/check.h"
#include "base/memory.h"
#include "scheduler/engine.h"

#include <coir/node.h>

typedef struct destroy_callback {
    coir_alarm_listener listener;
    coir_call_fn *fn;
    void *user;
} destroy_callback;

static void alarm_ended(coir_alarm_listener *listener, uint32_t key)
{
    (void)key;
    destroy_callback callback = *(destroy_callback *)listener;
    coir_free(listener);
    COIR_CALLBACK(callback.fn(callback.user));
}

bool coir_node_on_destroy(coir_node node, coir_call_fn *fn, void *user)
{
    COIR_API_CALL;
    coir_scope scope = coir_node_scope(node);
    destroy_callback *callback = scope.id && coir_check_given("the callback", fn) ? coir_alloc(sizeof *callback) : NULL;
    if (!callback) {
        return false;
    }
    *callback = (destroy_callback){.listener.ended = alarm_ended, .fn = fn, .user = user};
    if (!coir_alarm_start(scope, &callback->listener, 0).id) {
        coir_free(callback);
        return false;
    }
    return true;
}

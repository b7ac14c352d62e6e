/* Posts. Any thread pushes onto a lock-free stack, and the scheduler's thread takes all of it at
 * once, so no node is ever popped from under a pusher. */
#include "base/check.h"
#include "base/memory.h"
#include "scheduler/internal.h"

struct post {
    post *next;
    coir_scope scope;
    coir_call_fn *fn, *cleanup;
    void *user;
};

bool coir_scope_post(coir_scope scope, coir_call_fn *fn, void *user, coir_call_fn *cleanup)
{
    COIR_API_CALL;
    if (!coir_check_given("the callback", fn)) {
        return false;
    }

    /* Allocated before the visit, since a thread that destroys the scheduler spins until that ends. */
    post *entry = coir_realloc(NULL, sizeof *entry);
    if (!entry) {
        return false;
    }
    *entry = (post){.scope = scope, .fn = fn, .cleanup = cleanup, .user = user};

    coir_owner *owner = coir_owner_visit(scope.id, COIR_OWNER_SCHEDULER);
    if (!owner) {
        coir_free(entry);
        coir_handle_refuse(scope.id, "scope");
        return false;
    }
    coir_scheduler *scheduler = (coir_scheduler *)owner;
    entry->next = atomic_load(&scheduler->post_inbox);
    while (!atomic_compare_exchange_weak(&scheduler->post_inbox, &entry->next, entry)) {
    }
    coir_owner_leave(owner);
    return true;
}

/* Puts what is in the inbox at the end of the queue, oldest first. */
static void collect(coir_scheduler *scheduler)
{
    post **end = &scheduler->posts;
    while (*end) {
        end = &(*end)->next;
    }

    for (post *entry = atomic_exchange(&scheduler->post_inbox, NULL); entry;) {
        post *older = entry->next;
        entry->next = *end;
        *end = entry;
        entry = older;
    }
}

void coir_posts_run(coir_scheduler *scheduler)
{
    if (atomic_load(&scheduler->post_inbox)) {
        collect(scheduler);
    }

    /* The queue stays in the scheduler, so that a post that destroys it gets the rest cleaned up. */
    while (scheduler->posts) {
        post entry = *scheduler->posts;
        coir_free(scheduler->posts);
        scheduler->posts = entry.next;
        if (coir_scope_alive(entry.scope)) {
            entry.fn(entry.user);
        }
        if (entry.cleanup) {
            COIR_CALLBACK(entry.cleanup(entry.user));
        }
    }
}

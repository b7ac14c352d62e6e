/* A program that wants only the scheduler. */
#include <coir/scheduler.h>

#include <stdio.h>

static void count(void *user, float dt)
{
    (void)dt;
    ++*(int *)user;
}

int main(void)
{
    int beats = 0;
    coir_scheduler *scheduler = coir_scheduler_create();
    coir_every(coir_scope_create(scheduler), 0.25, count, &beats);
    coir_scheduler_advance(scheduler, 2);
    coir_scheduler_destroy(scheduler);
    printf("%d beats\n", beats);
    return 0;
}

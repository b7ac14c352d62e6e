/* Background loads as a game sees them. All of it changes in `arrive`, at the input boundary. */
#include "resource/load_queue.h"
#include "resource/loader.h"

#include <coir/load.h>

#include <stdio.h>

enum {
    MAX_FILES = 1 << 16
};

typedef struct load_record {
    coir_load_progress_fn *progress;
    coir_load_done_fn *done;
    void *user;
    coir_call_fn *cleanup;

    uint32_t arrived, total;
    bool calling;     /* so a cancel leaves its cleanup for later */
    coir_error error; /* of the first file that failed */
    char failure[1024];
} load_record;

struct coir_loader {
    coir_pool pool;
    load_record *loads;
    uint32_t capacity;
    coir_queue queue;
    coir_context *context;
};

/* ---- Cancelling ---- */

/* For a load whose handle is stale. */
static void clean_up(coir_loader *loader, uint32_t index)
{
    coir_pool_recycle(&loader->pool, index);
    if (loader->loads[index].cleanup) {
        COIR_CALLBACK(loader->loads[index].cleanup(loader->loads[index].user));
    }
}

static void cancel(coir_loader *loader, uint32_t index)
{
    coir_pool_end(&loader->pool, index);
    coir_queue_discard(&loader->queue, index);
    if (!loader->loads[index].calling) {
        clean_up(loader, index);
    }
}

bool coir_load_alive(coir_load load)
{
    return coir_pool_find(load.id, COIR_OWNER_LOADS) != NULL;
}

bool coir_load_cancel(coir_load load)
{
    COIR_API_CALL;
    coir_loader *loader = (coir_loader *)coir_pool_find(load.id, COIR_OWNER_LOADS);
    if (!loader) {
        coir_handle_refuse_quietly(load.id, "load");
        return false;
    }
    cancel(loader, coir_handle_index(load.id));
    return true;
}

static void close_loader(coir_loader *loader)
{
    for (uint32_t i = 1; i < loader->pool.end; i++) {
        if (coir_pool_alive(&loader->pool, i)) {
            cancel(loader, i);
        }
    }
    coir_queue_close(&loader->queue);
}

static void free_loader(coir_loader *loader)
{
    coir_pool_close(&loader->pool);
    coir_free(loader->loads);
    coir_free(loader);
}

/* ---- Arriving ---- */

static uint32_t count_ready(coir_loader *loader, bool live)
{
    if (!loader->queue.first) {
        return 0;
    }
    /* A headless run has no frame rate to keep smooth, and should be the same every time. */
    return live ? coir_queue_ready(&loader->queue) : 1;
}

static void call_done(const load_record *finished)
{
    /* A copy, since the callback may start loads, and so move the array. */
    load_record copy = *finished;
    if (copy.error != COIR_ERROR_NONE) {
        coir_fail_quietly(copy.error, "%s", copy.failure);
    }
    copy.done(copy.user, copy.error != COIR_ERROR_NONE ? copy.failure : NULL);
}

static void report_progress(coir_loader *loader, uint32_t index)
{
    load_record *record = &loader->loads[index];
    bool last = ++record->arrived == record->total;
    record->calling = true;
    if (record->progress) {
        record->progress(record->user, (float)record->arrived / (float)record->total);
    }
    if (last && coir_pool_alive(&loader->pool, index)) {
        coir_pool_end(&loader->pool, index);
        if (loader->loads[index].done) {
            call_done(&loader->loads[index]);
        }
    }
    loader->loads[index].calling = false;
    if (!coir_pool_alive(&loader->pool, index)) {
        clean_up(loader, index);
    }
}

static void arrive(coir_loader *loader, uint32_t count)
{
    /* They are marked first, so that unread files cannot take the place of those that a callback cancels. */
    for (coir_load_job *job = loader->queue.first; job && count > 0; job = job->next, count--) {
        job->due = true;
    }
    while (loader->queue.first && loader->queue.first->due) {
        coir_load_job *job = coir_queue_take(&loader->queue);
        uint32_t index = job->load;
        load_record *record = &loader->loads[index];
        if (!coir_load_job_deliver(job, loader->context) && record->error == COIR_ERROR_NONE) {
            record->error = coir_error_code();
            (void)snprintf(record->failure, sizeof record->failure, "%s", coir_error_cause());
        }
        coir_load_job_free(job);
        report_progress(loader, index);
    }
}

/* ---- Starting ---- */

static coir_loader *need_loader(coir_context *context)
{
    if (context->loader) {
        return context->loader;
    }
    coir_loader *loader = coir_alloc(sizeof *loader);
    if (!loader || !coir_pool_open(&loader->pool, COIR_OWNER_LOADS)) {
        coir_free(loader);
        return NULL;
    }
    loader->context = context;
    coir_queue_open(&loader->queue);
    static const coir_loader_calls calls = {count_ready, arrive, close_loader, free_loader};
    context->loader_calls = &calls;
    context->loader = loader;
    return loader;
}

static bool check_paths(const char *const *paths, int count)
{
    if (!coir_check_range("the number of files", count, 0, MAX_FILES) ||
        !coir_check_given("the list of files", count == 0 || paths)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        if (!coir_path_check(paths[i])) {
            return false;
        }
    }
    return true;
}

static bool queue_files(coir_loader *loader, uint32_t index, const coir_load_desc *desc)
{
    static const char *const nothing[] = {NULL};
    bool empty = desc->count + desc->music_count + desc->data_count == 0;
    const char *const *paths[COIR_LIST_COUNT] = {empty ? nothing : desc->paths, desc->music, desc->data};
    int counts[COIR_LIST_COUNT] = {empty ? 1 : desc->count, desc->music_count, desc->data_count};

    coir_load_job *first = NULL, *last = NULL;
    for (coir_load_list list = COIR_LIST_ANY; list < COIR_LIST_COUNT; list++) {
        for (int i = 0; i < counts[list]; i++) {
            coir_load_job *job = coir_load_job_create(loader->context->files, paths[list][i], list);
            if (!job) {
                coir_load_job_free_chain(first);
                return false;
            }
            job->load = index;
            *(last ? &last->next : &first) = job;
            last = job;
            loader->loads[index].total++;
        }
    }
    coir_queue_append(&loader->queue, first, last);
    return true;
}

coir_load coir_load_start(coir_director *director, const coir_load_desc *desc)
{
    COIR_API_CALL;
    coir_context *context = coir_context_open_for(director);
    bool valid = context && coir_check_given("the load's desc", desc) && check_paths(desc->paths, desc->count) &&
                 check_paths(desc->music, desc->music_count) && check_paths(desc->data, desc->data_count);
    coir_loader *loader = valid ? need_loader(context) : NULL;
    bool room = loader && COIR_RESERVE(loader->loads, loader->capacity, coir_pool_span(&loader->pool));
    uint32_t index = room ? coir_pool_take(&loader->pool, "loads") : 0;
    if (!index) {
        return (coir_load){0};
    }

    loader->loads[index] =
        (load_record){.progress = desc->on_progress, .done = desc->on_done, .user = desc->user, .cleanup = desc->cleanup};
    if (!queue_files(loader, index, desc)) {
        coir_pool_end(&loader->pool, index);
        coir_pool_recycle(&loader->pool, index);
        return (coir_load){0};
    }
    return (coir_load){coir_pool_handle(&loader->pool, index)};
}

#include "resource/load_job.h"

#include "resource/types.h"

coir_load_job *coir_load_job_create(const coir_files *files, const char *path, coir_load_list list)
{
    coir_load_job *job = coir_alloc(sizeof *job);
    if (!job) {
        return NULL;
    }
    *job = (coir_load_job){.files = *files, .path = path ? coir_string_copy(path) : NULL, .list = list};
    if (path && !job->path) {
        coir_free(job);
        return NULL;
    }
    return job;
}

void coir_load_job_free(coir_load_job *job)
{
    coir_resource_free(job->resource);
    coir_string_list_free(&job->warnings);
    coir_free(job->message);
    coir_free(job->path);
    coir_free(job);
}

void coir_load_job_free_chain(coir_load_job *first)
{
    while (first) {
        coir_load_job *next = first->next;
        coir_load_job_free(first);
        first = next;
    }
}

/* ---- Reading ---- */

static const coir_resource_type *type_of(const coir_load_job *job, const coir_asset *asset)
{
    if (job->list == COIR_LIST_ANY) {
        return coir_resource_type_of(asset, NULL, "the file is not an asset that Coir knows, or is too damaged to tell");
    }
    const coir_resource_type *type = coir_resource_type_after(NULL, NULL);
    while (job->list == COIR_LIST_MUSIC ? !type->streams : !type->is_data) {
        type = coir_resource_type_after(type, NULL);
    }
    return type;
}

/* One that is named twice is in the cache by the second time. Those past the limit are read as they are delivered. */
static bool read_dependencies(coir_load_job *job)
{
    const coir_resource *user = job->resource;
    for (uint32_t i = 0; i < user->dependency_count && job->weight < COIR_READ_AHEAD; i++) {
        coir_resource *needed = user->dependencies[i].pending;
        bool repeated = false;
        for (uint32_t k = 0; !repeated && k < i; k++) {
            repeated = coir_resource_has_key(user->dependencies[k].pending, needed->type, needed->name, needed->variant);
        }
        if (!repeated && !coir_resource_read(needed, &job->files)) {
            return coir_fail(coir_error_code(), "%s: %s", user->name, coir_error_cause());
        }
        job->weight += needed->weight;
    }
    return true;
}

static bool read_asset(coir_load_job *job, coir_asset *asset)
{
    const coir_resource_type *type = type_of(job, asset);
    job->resource =
        type ? coir_resource_create(type, job->path, job->list == COIR_LIST_MUSIC ? COIR_VARIANT_STREAMED : 0) : NULL;
    if (!job->resource || !coir_resource_read_asset(job->resource, asset, &job->files)) {
        return false;
    }
    job->weight = job->resource->weight;
    return read_dependencies(job);
}

static void save_warning(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)code;
    if (level == COIR_LOG_WARNING) {
        coir_string_list_add(&((coir_load_job *)user)->warnings, message);
    }
}

void coir_load_job_read(coir_load_job *job)
{
    char name[COIR_PATH_SIZE];
    if (!job->path || !coir_path_copy(name, job->path)) {
        return;
    }
    coir_tracer_begin(job->files.tracer, "load", name);
    coir_log_divert(save_warning, job);

    coir_asset asset = {0};
    if (!coir_asset_find(&job->files, name, &asset) || !read_asset(job, &asset)) {
        job->error = coir_error_code();
        job->message = coir_string_copy(coir_error_cause());
    }
    coir_asset_close(&asset);

    coir_log_divert(NULL, NULL);
    coir_tracer_end(job->files.tracer);
}

/* ---- Delivering ---- */

bool coir_load_job_deliver(coir_load_job *job, coir_context *context)
{
    for (uint32_t i = 0; i < job->warnings.count; i++) {
        coir_warn("%s", job->warnings.items[i]);
    }
    if (job->error == COIR_ERROR_NONE) {
        coir_tracer_begin(job->files.tracer, "load", "deliver");
        bool delivered = !job->resource || coir_cache_keep(context, job->resource);
        job->resource = NULL;
        coir_tracer_end(job->files.tracer);
        if (delivered) {
            return true;
        }
    } else if (job->message) {
        coir_fail(job->error, "%s", job->message);
    } else {
        coir_fail(COIR_ERROR_MEMORY, "out of memory");
    }

    /* The game has only this message to tell which of its files it was. */
    char name[COIR_PATH_SIZE];
    if (coir_path_copy(name, job->path) && !strstr(coir_error_cause(), name)) {
        coir_fail(coir_error_code(), "%s: %s", name, coir_error_cause());
    }
    return false;
}

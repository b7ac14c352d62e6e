/* Reading a JSON file and walking all its values, beside yyjson alone, and at ten times the size. */
#include "support/support.h"

#include <coir/coir.h>

#include <yyjson.h>

#include <stdio.h>

enum {
    FEW = 10000,
    MANY = 10 * FEW,
};

static const char path[] = "bench-data.json";

/* ---- The files ---- */

typedef struct file_shape {
    const char *name;
    const char *start, *end;
    void (*write_item)(FILE *file, int index);
    int values; /* in an item */
} file_shape;

static void write_record(FILE *file, int i)
{
    fprintf(file,
            "\n  {\n    \"name\": \"item %d\",\n    \"price\": %d.%02d,\n    \"stock\": %d,\n    \"rare\": %s,\n"
            "    \"tags\": [\"weapon\", \"tier %d\"],\n    \"place\": {\"x\": %d, \"y\": %d}\n  }",
            i, i % 977, i % 100, i * 7 % 50, i % 3 ? "false" : "true", i % 9, i * 31 % 4000, i * 17 % 3000);
}

static void write_row(FILE *file, int i)
{
    for (int k = 0; k < 20; k++) {
        fprintf(file, "%c%d", k ? ',' : '[', (i * 31 + k * 7) % 300);
    }
    fprintf(file, "]");
}

static void write_member(FILE *file, int i)
{
    fprintf(file, "\n  \"dialogue.line.%d\": \"The gate to the north tower opens at dawn.\"", i * 7919 % MANY);
}

static void write_file(const file_shape *shape, int count)
{
    FILE *file = fopen(path, "wb");
    bench_require(file != NULL, "writing the file");
    fputs(shape->start, file);
    for (int i = 0; i < count; i++) {
        shape->write_item(file, i);
        fputs(i + 1 < count ? "," : shape->end, file);
    }
    bench_require(fclose(file) == 0, "writing the file");
}

/* ---- Walking. Both read each key and each value. ---- */

typedef struct totals {
    long values;
    double sum;
} totals;

static void walk(coir_value value, totals *seen) /* NOLINT(misc-no-recursion) */
{
    coir_value_type type = coir_value_type_of(value);
    seen->values++;
    if (type == COIR_VALUE_NUMBER) {
        seen->sum += coir_value_number(value, 0);
    } else if (type == COIR_VALUE_STRING) {
        seen->sum += *coir_value_string(value, "");
    } else if (type == COIR_VALUE_BOOL) {
        seen->sum += coir_value_bool(value, false);
    } else {
        for (int i = 0, count = coir_value_count(value); i < count; i++) {
            coir_value member = coir_value_at(value, i);
            seen->sum += type == COIR_VALUE_OBJECT ? *coir_value_key(member) : 0;
            walk(member, seen);
        }
    }
}

static void walk_bare(yyjson_val *value, totals *seen) /* NOLINT(misc-no-recursion) */
{
    seen->values++;
    if (yyjson_is_num(value)) {
        seen->sum += yyjson_get_num(value);
    } else if (yyjson_is_str(value)) {
        seen->sum += *yyjson_get_str(value);
    } else if (yyjson_is_bool(value)) {
        seen->sum += yyjson_get_bool(value);
    } else if (yyjson_is_obj(value)) {
        yyjson_obj_iter members = yyjson_obj_iter_with(value);
        for (yyjson_val *key; (key = yyjson_obj_iter_next(&members)) != NULL;) {
            seen->sum += *yyjson_get_str(key);
            walk_bare(yyjson_obj_iter_get_val(key), seen);
        }
    } else {
        yyjson_arr_iter items = yyjson_arr_iter_with(value);
        for (yyjson_val *item; (item = yyjson_arr_iter_next(&items)) != NULL;) {
            walk_bare(item, seen);
        }
    }
}

/* ---- The runs, which return the time for each value ---- */

typedef struct workload {
    const file_shape *shape;
    coir_director *director;
    int count;
    bool by_key;
    double sums[2];
} workload;

static double per_value(const workload *work, totals seen, double start)
{
    double time = bench_now() - start;
    bench_require(seen.values == (long)work->count * work->shape->values + 1, "visiting every value");
    return time / (double)seen.values;
}

static double run(void *user)
{
    workload *work = user;
    totals seen = {0};
    double start = bench_now();
    coir_data data = coir_data_load(work->director, path);
    coir_value root = coir_data_root(data);
    walk(root, &seen);
    for (int i = 0; work->by_key && i < work->count; i++) {
        bench_require(coir_value_find(root, coir_value_key(coir_value_at(root, i))).id != 0, "finding every key");
    }
    coir_data_unload(data);
    work->sums[0] = seen.sum;
    return per_value(work, seen, start);
}

static double run_bare(void *user)
{
    workload *work = user;
    totals seen = {0};
    double start = bench_now();
    yyjson_doc *document = yyjson_read_file(path, 0, NULL, NULL);
    walk_bare(yyjson_doc_get_root(document), &seen);
    yyjson_doc_free(document);
    work->sums[1] = seen.sum;
    return per_value(work, seen, start);
}

static double run_with(workload *work, int count)
{
    work->count = count;
    write_file(work->shape, count);
    return run(work);
}

static double run_many(void *work)
{
    return run_with(work, MANY);
}

static double run_few(void *work)
{
    return run_with(work, FEW);
}

int main(void)
{
    static const file_shape shapes[] = {
        {"records", "[", "]", write_record, 11},
        {"rows of numbers", "[", "]", write_row, 21},
        {"keyed strings", "{", "}", write_member, 1},
    };
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    for (const file_shape *shape = shapes; shape < shapes + sizeof shapes / sizeof *shapes; shape++) {
        char name[80];
        workload work = {.shape = shape, .director = director};
        for (work.count = FEW; work.count <= MANY; work.count *= 10) {
            write_file(shape, work.count);
            snprintf(name, sizeof name, "a value of JSON, in %d,000 %s", work.count / 1000, shape->name);
            bench_print(&(bench_row){name, "yyjson", .costs = bench_compare(run, run_bare, &work), .limit = 2});
            bench_require(work.sums[0] == work.sums[1], "reading the same values");
        }

        work.by_key = *shape->start == '{';
        snprintf(name, sizeof name, "the same%s", work.by_key ? ", and finding each key" : "");
        bench_print(&(bench_row){name, "10,000", .costs = bench_compare(run_many, run_few, &work), .limit = 2});
    }
    coir_director_destroy(director);
    remove(path);
    return bench_status();
}

/* The file is written as the tree is walked, with a line for each node, so neither its size nor its depth costs memory. */
#include "debug/dump.h"

#include "debug/director_properties.h"
#include "debug/tree_walk.h"
#include "io/number.h"

#include <SDL3/SDL_stdinc.h>

#include <errno.h>
#include <inttypes.h>
#include <math.h>

enum {
    MOST_INDENT = 40
};

typedef struct dump {
    coir_property_sink sink;
    FILE *file;
    bool follows; /* the next value needs a comma before it */
    int depth;
    char closers[COIR_DATUM_MAX_DEPTH];
} dump;

void coir_dump_quote(FILE *file, const char *text)
{
    fputc('"', file);
    while (*text != '\0') {
        Uint32 code = SDL_StepUTF8(&text, NULL);
        char bytes[4];
        if (code == '"' || code == '\\' || code == '\n') {
            fprintf(file, "\\%c", code == '\n' ? 'n' : (int)code);
        } else if (code < ' ' || (code >= 0x7F && code < 0xA0)) {
            fprintf(file, "\\u%04x", (unsigned)code);
        } else {
            fwrite(bytes, 1, (size_t)(SDL_UCS4ToUTF8(code, bytes) - bytes), file);
        }
    }
    fputc('"', file);
}

/* With as few digits as read back the same. JSON has no number for what is not finite. */
static void write_number(FILE *file, double value, bool is_float)
{
    char text[COIR_NUMBER_SIZE];
    if (fabs(value) < 1e9 && value == floor(value)) {
        fprintf(file, "%d", (int)value);
        return;
    }
    if (is_float && isfinite(value)) {
        double back = 0;
        for (int digits = 6; digits <= 9 && (float)back != (float)value; digits++) {
            coir_number_write_rounded(text, value, digits);
            coir_number_read(text, strlen(text), &back);
        }
    } else {
        coir_number_write(text, value);
    }
    fprintf(file, isfinite(value) ? "%s" : "\"%s\"", text);
}

static void write_floats(FILE *file, const float *values, int count)
{
    fputs(count > 1 ? "[" : "", file);
    for (int i = 0; i < count; i++) {
        fputs(i > 0 ? ", " : "", file);
        write_number(file, (double)values[i], true);
    }
    fputs(count > 1 ? "]" : "", file);
}

static void put(coir_property_sink *sink, const coir_datum *datum)
{
    dump *out = COIR_CONTAINER(sink, dump, sink);
    if (datum->kind == COIR_DATUM_END) {
        fputc(out->closers[--out->depth], out->file);
        out->follows = true;
        return;
    }
    fputs(out->follows ? ", " : "", out->file);
    if (datum->name) {
        fprintf(out->file, "\"%s\": ", datum->name);
    }
    out->follows = datum->kind < COIR_DATUM_GROUP;
    switch (datum->kind) {
    case COIR_DATUM_BOOL:
        fputs(datum->number != 0 ? "true" : "false", out->file);
        break;
    case COIR_DATUM_NUMBER:
        write_number(out->file, datum->number, false);
        break;
    case COIR_DATUM_FLOATS:
        write_floats(out->file, datum->floats, datum->count);
        break;
    case COIR_DATUM_TEXT:
        if (datum->text) {
            coir_dump_quote(out->file, datum->text);
        } else {
            fputs("null", out->file);
        }
        break;
    case COIR_DATUM_COLOR:
        fprintf(out->file, "\"#%02x%02x%02x%02x\"", datum->color.r, datum->color.g, datum->color.b, datum->color.a);
        break;
    default:
        fputc(datum->kind == COIR_DATUM_LIST ? '[' : '{', out->file);
        out->closers[out->depth++] = datum->kind == COIR_DATUM_LIST ? ']' : '}';
    }
}

/* It leaves the node's list of children open. */
static void open_node(dump *out, const coir_director *director, const coir_tree_walk *walk)
{
    fprintf(out->file, "\n%*s{", (int)SDL_min(walk->depth + 1, MOST_INDENT), "");
    out->follows = false;
    coir_put_text(&out->sink, "kind", coir_node_kind(coir_stage_handle(walk->stage, walk->index)));
    const char *name = coir_stage_extra(walk->stage, walk->index)->name;
    coir_put_text(&out->sink, "name", name ? name : "");
    coir_properties_of_node(&out->sink, walk->index);
    coir_properties_of_tasks(&out->sink, director, walk->index);
    fputs(", \"children\": [", out->file);
}

static void write_nodes(dump *out, coir_director *director)
{
    for (coir_tree_walk walk = coir_tree_walk_all(director); walk.index;) {
        open_node(out, director, &walk);
        uint32_t depth = walk.depth;
        coir_tree_walk_next(&walk, true);
        for (uint32_t closed = walk.depth; closed <= depth; closed++) {
            fputs("]}", out->file);
        }
        fputs(walk.index && walk.depth <= depth ? "," : "", out->file);
    }
}

bool coir_dump_write(coir_director *director, const char *path)
{
    dump out = {.sink = {put, &director->stage}, .file = coir_disk_create(path)};
    if (!out.file) {
        return coir_fail(COIR_ERROR_FILE, "%s: the dump cannot be written (%s)", path, strerror(errno));
    }
    fprintf(out.file, "{\"frame\": %" PRId64 ",\n\"director\": {", director->frame_count);
    if (!director->destroyed) {
        coir_properties_of_director(&out.sink, director);
        coir_properties_of_tasks(&out.sink, director, 0);
    }
    fputs("},\n\"nodes\": [", out.file);
    if (!director->destroyed) {
        write_nodes(&out, director);
    }
    fputs("\n]}\n", out.file);
    bool whole = !ferror(out.file);
    return (fclose(out.file) == 0 && whole) ||
           coir_fail(COIR_ERROR_FILE, "%s: the dump cannot be written (%s)", path, strerror(errno));
}

/* The properties of nodes and directors, described once for the inspector, --dump and `coir compare`.
 *
 * A property is named as its getter is, or else as its setter without `set_`. All that is in a replay's check must show in one.
 * Describing reads the state as it is, and changes nothing.
 *
 * A module describes itself in its file properties.c, which defines coir_NAME_describer. A game with the inspector links all of
 * those files, and a shipped game links none. So that file may name no function or variable of a module: it knows a node by the
 * name of its type, and finds the module's state with coir_module_named. */
#pragma once

#include "scene/stage.h"

#include <coir/shader.h>

#include <string.h>

typedef enum coir_datum_kind {
    COIR_DATUM_BOOL,
    COIR_DATUM_NUMBER,
    COIR_DATUM_FLOATS, /* one is a number, and more are an array */
    COIR_DATUM_TEXT,   /* null for none */
    COIR_DATUM_COLOR,

    /* Each of these holds all that follows, up to its COIR_DATUM_END. */
    COIR_DATUM_GROUP,
    COIR_DATUM_LINE, /* a group that is shown in one row: a title, a few plain values, and perhaps then a list */
    COIR_DATUM_LIST, /* its items have no names */
    COIR_DATUM_END,
} coir_datum_kind;

enum {
    COIR_DATUM_MAX_FLOATS = 16,
    COIR_DATUM_MAX_DEPTH = 8,
};

typedef struct coir_datum {
    coir_datum_kind kind;
    const char *name;
    double number; /* also of a bool */
    const float *floats;
    int count;
    const char *text;
    coir_color color;
} coir_datum;

typedef struct coir_property_sink coir_property_sink;
struct coir_property_sink {
    void (*put)(coir_property_sink *sink, const coir_datum *datum);
    const coir_stage *stage;
};

/* Any function may be null. `node` is called for every node. */
typedef struct coir_describer {
    void (*node)(coir_property_sink *sink, uint32_t index);
    void (*director)(coir_property_sink *sink);
    const char *(*image)(const coir_stage *stage, coir_image image); /* the name that the game knows it by, or null */
} coir_describer;

/* It is generated, and ends in null. */
extern const coir_describer *const coir_describers[];

static inline bool coir_node_is(const coir_stage *stage, uint32_t index, const char *type)
{
    return strcmp(coir_stage_type(stage, index)->name, type) == 0;
}

/* Null if the game has not used it. */
const coir_module *coir_module_named(const coir_stage *stage, const char *name);

void coir_put_bool(coir_property_sink *sink, const char *name, bool value);
void coir_put_number(coir_property_sink *sink, const char *name, double value);
void coir_put_ticks(coir_property_sink *sink, const char *name, int64_t ticks); /* as seconds */
void coir_put_float(coir_property_sink *sink, const char *name, float value);
void coir_put_floats(coir_property_sink *sink, const char *name, const float *values, int count);
void coir_put_vec2(coir_property_sink *sink, const char *name, coir_vec2 value);
void coir_put_rect(coir_property_sink *sink, const char *name, coir_rect value);
void coir_put_text(coir_property_sink *sink, const char *name, const char *text);
void coir_put_color(coir_property_sink *sink, const char *name, coir_color color);
void coir_put_blend(coir_property_sink *sink, const char *name, int blend);

/* `words` names an enum's values in order, with a space between them. */
void coir_put_choice(coir_property_sink *sink, const char *name, int value, const char *words);

/* For what the engine keeps only as a hash. */
void coir_put_hash(coir_property_sink *sink, const char *name, uint64_t hash);

/* These give a name, with a hash if that name alone would not tell two apart. */
void coir_put_image(coir_property_sink *sink, const char *name, coir_image image);
void coir_put_shader(coir_property_sink *sink, const char *name, coir_shader shader);
void coir_put_named(coir_property_sink *sink, const char *name, const char *text, uint64_t hash);

void coir_put_group(coir_property_sink *sink, const char *name);
void coir_put_line(coir_property_sink *sink, const char *name);
void coir_put_list(coir_property_sink *sink, const char *name);
void coir_put_end(coir_property_sink *sink);

/* ---- node_properties.c ---- */

/* All but its kind, its name and its children. */
void coir_properties_of_node(coir_property_sink *sink, uint32_t index);

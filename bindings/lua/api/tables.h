/* The public API as constant tables, which bindings/generate writes from api.json. One converter reads them all, so a call costs
 * a few rows and no code of its own. */
#pragma once

#include "generated.h"

typedef enum coir_lua_type {
    COIR_LUA_VOID,
    COIR_LUA_BOOL,
    COIR_LUA_INT,
    COIR_LUA_INT64,
    COIR_LUA_UINT32,
    COIR_LUA_UINT16,
    COIR_LUA_UINT8, /* a part of a colour, which is rounded */
    COIR_LUA_FLOAT,
    COIR_LUA_DOUBLE,
    COIR_LUA_STRING,
    COIR_LUA_ENUM,
    COIR_LUA_FLAGS,
    COIR_LUA_OBJECT, /* a handle, or a pointer to a director, a scheduler or a generator */
    COIR_LUA_STRUCT,
    COIR_LUA_EVENT,
    COIR_LUA_PROPERTIES,
    COIR_LUA_NAMES,
    COIR_LUA_CALLBACK,
    COIR_LUA_USER, /* a script never sees this one or the next */
    COIR_LUA_CLEANUP,

    /* A `bool` that says whether a call succeeded, by what the script gets. */
    COIR_LUA_STATUS,         /* nothing */
    COIR_LUA_SELF,           /* the object, so that calls can be chained */
    COIR_LUA_PART,           /* the part that the call has added to its node */
    COIR_LUA_MAY_HAVE_ENDED, /* true, or false for a stale handle */
    COIR_LUA_MAY_FAIL,       /* true, or false and a message if the disk has failed */
} coir_lua_type;

enum {
    COIR_LUA_OPTIONAL = 1 << 0, /* nil is zero */
    COIR_LUA_FOREVER = 1 << 1,  /* nil is COIR_FOREVER */
    COIR_LUA_ONE = 1 << 2,      /* nil is 1 */
    COIR_LUA_NONE = 1 << 3,     /* nil is -1, both ways */
    COIR_LUA_INDEX = 1 << 4,    /* a script counts from 1 */
    COIR_LUA_MASK = 1 << 5,     /* it may be negative, as `~mask` is */
    COIR_LUA_PATH = 1 << 6,
    COIR_LUA_UNIFORM = 1 << 7, /* a number does for both parts of a vec2 */
    COIR_LUA_POINTER = 1 << 8, /* to one value */
    COIR_LUA_LIST = 1 << 9,    /* a pointer to several */
    COIR_LUA_FIXED = 1 << 10,  /* an array in place */
    COIR_LUA_OUT = 1 << 11,
};

/* A field of a struct, a parameter or a result. */
typedef struct coir_lua_slot {
    const char *name;
    uint16_t offset; /* in its struct, or in the call's cells */
    uint16_t count;  /* the offset of a list's count, or the length of a fixed array */
    uint16_t flags;
    uint8_t type;
    uint8_t detail; /* the index of its class, record, enum or callback */
} coir_lua_slot;

typedef struct coir_lua_range {
    uint16_t first, count;
} coir_lua_range;

/* Holds any one parameter. */
typedef union coir_lua_cell {
    unsigned char bytes[16];
    void *pointer;
    int64_t integer;
    double number;
} coir_lua_cell;

enum {
    COIR_LUA_MAX_PARAMETERS = 12,
    COIR_LUA_RESULT_SIZE = 512,
};

typedef void coir_lua_any_fn(void);

/* Calls `fn` through its true type. There is one for each signature. */
typedef void coir_lua_thunk_fn(coir_lua_any_fn *fn, coir_lua_cell *cells, void *result);

typedef enum coir_lua_form {
    COIR_LUA_FUNCTION,
    COIR_LUA_METHOD,
    COIR_LUA_GETTER, /* the stack has the object and the key */
    COIR_LUA_SETTER, /* and then the value */
} coir_lua_form;

typedef struct coir_lua_member {
    const char *title;    /* such as "coir.image.load", "node:destroy" or "label.text" */
    coir_lua_any_fn *fn;  /* the engine's call or, with no slots, a lua_CFunction */
    coir_lua_range slots; /* the result, and then the parameters in the script's order */
    uint16_t thunk;
    uint8_t owner; /* its class */
    uint8_t form;
} coir_lua_member;

/* A struct. */
typedef struct coir_lua_record {
    const char *name;
    coir_lua_range slots;
    uint16_t size;
    uint16_t room; /* at least the size, and the same on every platform, since what Lua allocates paces its collector */
    uint8_t owner; /* the class of its methods, or COIR_LUA_CLASS_COUNT */
    bool is_value; /* it is an immutable userdata, and not a table */
    bool positional;
} coir_lua_record;

typedef struct coir_lua_callback {
    coir_lua_any_fn *fn;  /* what the engine is given; it calls coir_lua_invoke */
    coir_lua_range slots; /* the result, and then the parameters after `user` */
    uint8_t function;     /* which of its closure's functions it calls */
} coir_lua_callback;

typedef struct coir_lua_class {
    const char *name;
    const char *kind; /* as coir_node_kind has it, or empty */
    uint8_t base;     /* or COIR_LUA_CLASS_COUNT */
    uint8_t handle;   /* the class of what it holds, which is Node for every kind and part of a node */
} coir_lua_class;

typedef struct coir_lua_word {
    const char *name;
    int value;
} coir_lua_word;

typedef struct coir_lua_enum {
    const char *name;
    coir_lua_range words;
    bool open; /* a value with no name is an integer */
} coir_lua_enum;

typedef struct coir_lua_event_fields {
    uint8_t type;
    uint8_t record; /* or COIR_LUA_RECORD_COUNT for `dt` */
} coir_lua_event_fields;

extern coir_lua_thunk_fn *const coir_lua_thunks[];
extern const coir_lua_slot coir_lua_slots[];
extern const coir_lua_member coir_lua_members[];
extern const coir_lua_record coir_lua_records[];
extern const coir_lua_callback coir_lua_callbacks[];
extern const coir_lua_class coir_lua_classes[];
extern const coir_lua_enum coir_lua_enums[];
extern const coir_lua_word coir_lua_words[];
extern const coir_lua_word coir_lua_constants[];             /* up to a null name */
extern const coir_lua_event_fields coir_lua_event_records[]; /* up to COIR_EVENT_NONE */

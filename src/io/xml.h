/* XML, an element at a time, through Expat.
 *
 * Nothing outside the bytes is ever read. A DOCTYPE that names a DTD is passed over, and one with
 * declarations of its own is refused, so a document cannot expand to more than its size. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    COIR_XML_MAX_DEPTH = 128,
    COIR_XML_MAX_SIZE = 256 << 20,
};

/* Its strings are UTF-8, and last only for the call that it is given to. */
typedef struct coir_xml_element {
    const char *name;
    const char *const *attributes; /* names and values in turn, then null. At an end there are none */
    const char *text;              /* at an end, all since the tag before. At a start it is empty */
    uint32_t line;                 /* of the tag, from 1 */
    uint32_t depth;                /* 0 for the root */
} coir_xml_element;

/* Returns false, having reported why, to stop the reading. */
typedef bool coir_xml_fn(void *user, const coir_xml_element *element);

typedef struct coir_xml_handlers {
    coir_xml_fn *start, *end; /* either may be null */
    void *user;
} coir_xml_handlers;

/* Whether the bytes begin as a document whose root has this name. It allocates and reports nothing. */
bool coir_xml_has_root(const uint8_t *bytes, size_t size, const char *root);

/* `name` only begins the message of a failure, which gives the line: COIR_ERROR_FORMAT, _UNSUPPORTED,
 * _LIMIT or _MEMORY, or whatever a handler reported. */
bool coir_xml_read(const char *name, const uint8_t *bytes, size_t size, const coir_xml_handlers *handlers);

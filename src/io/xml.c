#include "io/xml.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/unicode.h"

#include <expat.h>
#include <string.h>

typedef struct reader {
    const char *name;
    const coir_xml_handlers *handlers;
    XML_Parser parser;
    uint32_t lines_skipped, depth;
    char *text;
    uint32_t text_size, text_capacity;
    bool stopped; /* and reported. Expat may still call a handler or two */
} reader;

typedef struct cursor {
    const char *at, *end;
} cursor;

static bool take(cursor *text, const char *word)
{
    size_t size = strlen(word);
    bool found = (size_t)(text->end - text->at) >= size && memcmp(text->at, word, size) == 0;
    text->at += found ? size : 0;
    return found;
}

static void skip_past(cursor *text, const char *word)
{
    while (text->at < text->end && !take(text, word)) {
        text->at++;
    }
}

/* Returns the lines that it passed. */
static uint32_t skip_blanks(cursor *text)
{
    for (uint32_t lines = 0;;) {
        if (take(text, "\r\n") || take(text, "\n") || take(text, "\r")) {
            lines++;
        } else if (!take(text, " ") && !take(text, "\t") && !take(text, "\xef\xbb\xbf")) {
            return lines;
        }
    }
}

bool coir_xml_has_root(const uint8_t *bytes, size_t size, const char *root)
{
    if (size == 0) {
        return false;
    }
    cursor text = {(const char *)bytes, (const char *)bytes + size};
    for (;;) {
        skip_blanks(&text);
        if (take(&text, "<!--")) {
            skip_past(&text, "-->");
        } else if (take(&text, "<?")) {
            skip_past(&text, "?>");
        } else {
            /* A DOCTYPE names the root too, which saves finding where it ends. */
            bool opens = take(&text, "<!DOCTYPE") || take(&text, "<");
            skip_blanks(&text);
            return opens && take(&text, root) && (text.at == text.end || strchr(" \t\r\n/>[", *text.at));
        }
    }
}

static uint32_t line_of(const reader *xml)
{
    return xml->lines_skipped + (uint32_t)XML_GetCurrentLineNumber64(xml->parser);
}

static void stop(reader *xml)
{
    xml->stopped = true;
    XML_StopParser(xml->parser, XML_FALSE);
}

static void refuse(reader *xml, coir_error code, const char *cause)
{
    if (!xml->stopped) {
        coir_fail(code, "%s: line %lu: %s", xml->name, (unsigned long)line_of(xml), cause);
        stop(xml);
    }
}

static void deliver(reader *xml, coir_xml_fn *fn, coir_xml_element element)
{
    element.line = line_of(xml);
    element.depth = xml->depth;
    xml->text_size = 0;
    if (fn && !xml->stopped && !fn(xml->handlers->user, &element)) {
        stop(xml);
    }
}

static void XMLCALL on_start(void *user, const char *name, const char **attributes)
{
    reader *xml = user;
    _Static_assert(COIR_XML_MAX_DEPTH == 128, "the message gives the limit");
    if (xml->depth == COIR_XML_MAX_DEPTH) {
        refuse(xml, COIR_ERROR_LIMIT, "elements are nested over 128 deep, which is the limit");
    }
    deliver(xml, xml->handlers->start, (coir_xml_element){.name = name, .attributes = attributes, .text = ""});
    xml->depth++;
}

static void XMLCALL on_end(void *user, const char *name)
{
    static const char *const none[] = {NULL};
    reader *xml = user;
    xml->depth--;
    deliver(xml, xml->handlers->end,
            (coir_xml_element){.name = name, .attributes = none, .text = xml->text_size > 0 ? xml->text : ""});
}

static void XMLCALL on_text(void *user, const char *text, int size)
{
    reader *xml = user;
    if (!COIR_RESERVE(xml->text, xml->text_capacity, xml->text_size + (size_t)size + 1)) {
        refuse(xml, COIR_ERROR_MEMORY, "out of memory");
        return;
    }
    memcpy(xml->text + xml->text_size, text, (size_t)size);
    xml->text_size += (uint32_t)size;
    xml->text[xml->text_size] = '\0';
}

static void XMLCALL on_doctype(void *user, const char *root, const char *system, const char *public_id, int declares)
{
    (void)root, (void)system, (void)public_id;
    if (declares) {
        refuse(user, COIR_ERROR_UNSUPPORTED, "a DOCTYPE with its own declarations, such as entities, is not supported");
    }
}

/* Expat would leave a gap in the text, supposing that the DTD which it has not read defines the entity. */
static void XMLCALL on_unknown_entity(void *user, const char *name, int is_parameter)
{
    (void)name, (void)is_parameter;
    refuse(user, COIR_ERROR_FORMAT, "the XML uses an undefined entity");
}

static void explain(reader *xml, cursor text)
{
    enum XML_Error error = XML_GetErrorCode(xml->parser);
    int64_t place = XML_GetCurrentByteIndex64(xml->parser);
    if (error == XML_ERROR_NO_MEMORY) {
        refuse(xml, COIR_ERROR_MEMORY, "out of memory");
    } else if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN || error == XML_ERROR_PARTIAL_CHAR) {
        refuse(xml, COIR_ERROR_FORMAT, "the file is cut short");
    } else if (error == XML_ERROR_UNKNOWN_ENCODING) {
        refuse(xml, COIR_ERROR_UNSUPPORTED, "the XML's encoding is not supported; save the file as UTF-8");
    } else {
        bool accented = place >= 0 && place < text.end - text.at && (uint8_t)text.at[place] >= 0x80;
        coir_fail(COIR_ERROR_FORMAT, "%s: line %lu: the XML is damaged at column %lu: %s%s", xml->name,
                  (unsigned long)line_of(xml), (unsigned long)XML_GetCurrentColumnNumber64(xml->parser) + 1,
                  XML_ErrorString(error), accented ? "; save the file as UTF-8" : "");
    }
}

static void *allocate(size_t size)
{
    return coir_realloc(NULL, size);
}

bool coir_xml_read(const char *name, const uint8_t *bytes, size_t size, const coir_xml_handlers *handlers)
{
    if (size == 0) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: the file is empty", name);
    }
    if (size > COIR_XML_MAX_SIZE) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: the file is over %d MiB, the limit for XML", name, COIR_XML_MAX_SIZE >> 20);
    }

    static const XML_Memory_Handling_Suite memory = {allocate, coir_realloc, coir_free};

    /* An editor that saves as UTF-16 leaves the declaration as it was. */
    const char *encoding = coir_utf16_marked(bytes, size) ? "UTF-16" : NULL;
    reader xml = {.name = name, .handlers = handlers, .parser = XML_ParserCreate_MM(encoding, &memory, NULL)};
    if (!xml.parser) {
        return coir_fail(COIR_ERROR_MEMORY, "%s: out of memory", name);
    }
    XML_SetUserData(xml.parser, &xml);
    XML_SetElementHandler(xml.parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml.parser, handlers->end ? on_text : NULL);
    XML_SetStartDoctypeDeclHandler(xml.parser, on_doctype);
    XML_SetSkippedEntityHandler(xml.parser, on_unknown_entity);

    /* XML forbids even a blank line before its declaration, and people leave one. */
    cursor text = {(const char *)bytes, (const char *)bytes + size};
    xml.lines_skipped = skip_blanks(&text);

    bool whole = XML_Parse(xml.parser, text.at, (int)(text.end - text.at), XML_TRUE) == XML_STATUS_OK && !xml.stopped;
    if (!whole && !xml.stopped) {
        explain(&xml, text);
    }
    XML_ParserFree(xml.parser);
    coir_free(xml.text);
    return whole;
}

/* Custom properties. Those of one owner are sorted by name, as Tiled writes them, so that two sets merge in one pass. */
#include "modules/tilemap/map_reader.h"

#include "base/check.h"

#include <string.h>

static const coir_property no_property = {.name = "", .type = "", .text = ""};

static bool name_before(const void *a, const void *b)
{
    return strcmp(((const coir_property *)a)->name, ((const coir_property *)b)->name) < 0;
}

/* JSON leaves out the types of a class's members, so there the value has to say. A type from a later Tiled is a string. */
static coir_property_kind kind_of(const char *type, const coir_element *value)
{
    static const char *const names[] = {"", "string", "int", "float", "bool", "color", "file", "object", "class", "list"};
    for (int kind = COIR_PROPERTY_STRING; kind <= COIR_PROPERTY_LIST; kind++) {
        if (strcmp(type, names[kind]) == 0) {
            return (coir_property_kind)kind;
        }
    }
    switch (value->kind) {
    case COIR_ELEMENT_NUMBER:
        return value->number == floor(value->number) ? COIR_PROPERTY_INT : COIR_PROPERTY_FLOAT;
    case COIR_ELEMENT_BOOL:
        return COIR_PROPERTY_BOOL;
    case COIR_ELEMENT_OBJECT:
        return coir_element_child(value->child, "value") && strcmp(value->child->name, "item") == 0 ? COIR_PROPERTY_LIST
                                                                                                    : COIR_PROPERTY_CLASS;
    default:
        return COIR_PROPERTY_STRING;
    }
}

/* Tiled lets a file property hold one. */
static bool is_url(const char *text)
{
    size_t scheme = strspn(text, "abcdefghijklmnopqrstuvwxyz");
    return scheme > 1 && strncmp(text + scheme, "://", 3) == 0 && strncmp(text, "file:", 5) != 0;
}

static coir_properties read_all(coir_map_reader *reader, const coir_element *owner, const char *key);

/* NOLINTBEGIN(misc-no-recursion): classes nest no deeper than their file may */

/* `value` is the element with the text or the members, which in XML may be the property's own. */
static coir_property read_value(coir_map_reader *reader, const char *name, const char *type, const coir_element *value)
{
    coir_property property = no_property;
    property.name = coir_read_keep(reader, value, name);
    property.kind = kind_of(type, value);
    bool empty = value->kind == COIR_ELEMENT_TEXT && !*value->text, understood = true;
    switch (property.kind) {
    case COIR_PROPERTY_NONE:
    case COIR_PROPERTY_STRING:
        property.text = coir_read_keep(reader, value, value->text);
        (void)coir_element_number(value, &property.number);
        break;
    case COIR_PROPERTY_FILE:
        property.text = is_url(value->text) ? coir_read_keep(reader, value, value->text)
                                            : coir_read_path(reader, value, value->text).name;
        break;
    case COIR_PROPERTY_BOOL:
        property.number = strcmp(value->text, "true") == 0 || strcmp(value->text, "1") == 0 || value->number != 0;
        break;
    case COIR_PROPERTY_INT:
    case COIR_PROPERTY_FLOAT:
    case COIR_PROPERTY_OBJECT:
        understood = coir_element_number(value, &property.number);
        break;
    case COIR_PROPERTY_COLOR:
        understood = coir_element_color(value, &property.color);
        break;
    case COIR_PROPERTY_CLASS:
        property.members = value->kind == COIR_ELEMENT_OBJECT ? coir_read_old_properties(reader, value, NULL)
                                                              : coir_read_properties(reader, value);
        break;
    case COIR_PROPERTY_LIST:
        property.members = read_all(reader, value, "item");
        break;
    }
    if (!understood && !empty) {
        coir_read_refuse(reader, value, COIR_ERROR_FORMAT,
                         "the property \"%.80s\" is \"%.40s\", which is not of its type, %s", name, value->text, type);
    }
    return property;
}

static coir_properties read_all(coir_map_reader *reader, const coir_element *owner, const char *key)
{
    uint32_t count = coir_element_count(owner, key);
    coir_property *items = count > 0 ? coir_read_take(reader, owner, count, sizeof *items) : NULL;
    if (!items) {
        return (coir_properties){0};
    }
    coir_property *item = items;
    for (const coir_element *child = coir_element_child(owner, key); child; child = coir_element_next(child), item++) {
        const coir_element *value = coir_element_child(child, "value");
        *item = read_value(reader, coir_read_text(child, "name"), coir_read_text(child, "type"), value ? value : child);
        item->type = coir_read_string(reader, child, "propertytype", "");
    }
    if (strcmp(key, "item") != 0) {
        coir_read_sort(reader, items, count, sizeof *items, name_before);
    }
    return (coir_properties){items, (int)count};
}

coir_properties coir_read_old_properties(coir_map_reader *reader, const coir_element *values, const coir_element *types)
{
    size_t count = 0;
    for (const coir_element *value = values->child; value; value = value->next) {
        count++;
    }
    coir_property *items = count > 0 ? coir_read_take(reader, values, count, sizeof *items) : NULL;
    if (!items) {
        return (coir_properties){0};
    }

    /* The two objects have the same keys in the same order. */
    const coir_element *type = types ? types->child : NULL;
    coir_property *item = items;
    for (const coir_element *value = values->child; value; value = value->next) {
        bool typed = type && strcmp(type->name, value->name) == 0;
        *item++ = read_value(reader, value->name, typed ? type->text : "", value);
        type = typed ? type->next : type;
    }
    coir_read_sort(reader, items, count, sizeof *items, name_before);
    return (coir_properties){items, (int)count};
}

coir_properties coir_read_properties(coir_map_reader *reader, const coir_element *owner)
{
    const coir_element *old = coir_element_child(owner, "properties");
    return old ? coir_read_old_properties(reader, old, coir_element_child(owner, "propertytypes"))
               : read_all(reader, owner, "property");
}

/* NOLINTEND(misc-no-recursion) */

coir_properties coir_read_inherit(coir_map_reader *reader, const coir_element *at, coir_properties own,
                                  coir_properties inherited)
{
    if (own.count == 0 || inherited.count == 0) {
        return own.count > 0 ? own : inherited;
    }
    coir_property *items = coir_read_take(reader, at, (size_t)own.count + (size_t)inherited.count, sizeof *items);
    int count = 0;
    for (int i = 0, j = 0; items && (i < own.count || j < inherited.count);) {
        int order = i < own.count && j < inherited.count ? strcmp(own.items[i].name, inherited.items[j].name)
                                                         : (i == own.count) - (j == inherited.count);
        items[count++] = order <= 0 ? own.items[i++] : inherited.items[j];
        j += order >= 0;
    }
    return (coir_properties){items, count};
}

coir_property coir_properties_find(coir_properties properties, const char *name)
{
    COIR_API_CALL;
    for (int i = coir_check_given("the property's name", name) ? 0 : properties.count; i < properties.count; i++) {
        if (strcmp(properties.items[i].name, name) == 0) {
            return properties.items[i];
        }
    }
    return no_property;
}

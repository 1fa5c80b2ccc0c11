// Declared properties. Their attributes are one string, such as T@"NSString",C,N,V_name.
#include "runtime/properties.h"

#include <stdio.h>
#include <string.h>

objc_property_t properties_find(PropertyList *const *chain, const char *name) {
    for (PropertyList *list = load_acquire(chain); list; list = list->next) {
        FOR_EACH_ENTRY(property, list) {
            if (strcmp(property->name, name) == 0) return property;
        }
    }
    return NULL;
}

objc_property_t *properties_copy(PropertyList *const *chain, unsigned *count) {
    List found = {0};
    for (PropertyList *list = chain ? load_acquire(chain) : NULL; list; list = list->next)
        FOR_EACH_ENTRY(property, list) list_add(&found, property);
    return list_hand_over(found, count);
}

// A name of more than one letter goes in quotes. An attribute without a value is left out.
static const char *join_attributes(Class owner, const objc_property_attribute_t *attributes,
                                   unsigned count) {
    size_t size = 1, length = 0;
    for (unsigned i = 0; i < count; i++)
        if (attributes[i].value)
            size += strlen(attributes[i].name) + strlen(attributes[i].value) + 3;
    char *text = class_allocate(owner, size);
    for (unsigned i = 0; i < count; i++) {
        if (!attributes[i].value) continue;
        const char *quote = strlen(attributes[i].name) == 1 ? "" : "\"";
        length += snprintf(text + length, size - length, "%s%s%s%s%s", length ? "," : "", quote,
                           attributes[i].name, quote, attributes[i].value);
    }
    return text;
}

void properties_add(Class owner, PropertyList **chain, const char *name,
                    const objc_property_attribute_t *attributes, unsigned count) {
    PropertyList *list = class_allocate(owner, sizeof *list + sizeof *list->entries);
    *list = (PropertyList){.count = 1, .entry_size = sizeof *list->entries, .next = *chain};
    list->entries[0].name = class_copy_text(owner, name);
    list->entries[0].attributes = join_attributes(owner, attributes, count);
    store_release(chain, list);
}

objc_property_t class_getProperty(Class cls, const char *name) {
    for (; cls && name; cls = cls->superclass) {
        objc_property_t property = properties_find(&cls->properties, name);
        if (property) return property;
    }
    return NULL;
}

objc_property_t *class_copyPropertyList(Class cls, unsigned *count) {
    return properties_copy(cls ? &cls->properties : NULL, count);
}

BOOL class_addProperty(Class cls, const char *name, const objc_property_attribute_t *attributes,
                       unsigned count) {
    LOCK_RUNTIME_FOR_SCOPE;
    if (!cls || !name || properties_find(&cls->properties, name)) return NO;
    properties_add(cls, &cls->properties, name, attributes, count);
    return YES;
}

void class_replaceProperty(Class cls, const char *name, const objc_property_attribute_t *attributes,
                           unsigned count) {
    if (!cls || !name) return;
    LOCK_RUNTIME_FOR_SCOPE;
    objc_property_t property = properties_find(&cls->properties, name);
    if (property)
        store_release(&property->attributes, join_attributes(cls, attributes, count));
    else
        properties_add(cls, &cls->properties, name, attributes, count);
}

const char *property_getName(objc_property_t property) { return property ? property->name : NULL; }

const char *property_getAttributes(objc_property_t property) {
    return property ? load_acquire(&property->attributes) : NULL;
}

typedef struct {
    const char *name, *value;
    size_t name_length, value_length;
} Attribute;

// A C++ type may hold commas, inside its braces.
static const char *end_of_value(const char *text) {
    for (int depth = 0; *text && (*text != ',' || depth > 0); text++)
        depth += (*text == '{' || *text == '(') - (*text == '}' || *text == ')');
    return text;
}

static bool next_attribute(const char **cursor, Attribute *attribute) {
    const char *text = *cursor;
    while (text && *text == ',') text++;
    if (!text || !*text) return false;
    const char *closing = *text == '"' ? strchr(text + 1, '"') : NULL;
    attribute->name = closing ? text + 1 : text;
    attribute->name_length = closing ? (size_t)(closing - attribute->name) : 1;
    attribute->value = closing ? closing + 1 : text + 1;
    *cursor = end_of_value(attribute->value);
    attribute->value_length = (size_t)(*cursor - attribute->value);
    return true;
}

static const char *append_text(char **space, const char *text, size_t length) {
    const char *copy = memcpy(*space, text, length);
    *space += length + 1;
    return copy;
}

// One allocation holds the array, its null entry and the strings.
objc_property_attribute_t *property_copyAttributeList(objc_property_t property, unsigned *count) {
    const char *text = property_getAttributes(property), *cursor = text;
    Attribute each;
    unsigned total = 0;
    while (next_attribute(&cursor, &each)) total++;
    if (count) *count = total;
    if (!total) return NULL;
    objc_property_attribute_t *list =
        must_allocate((total + 1) * (sizeof *list + 2) + strlen(text));
    char *space = (char *)(list + total + 1);
    cursor = text;
    for (unsigned i = 0; next_attribute(&cursor, &each); i++) {
        list[i].name = append_text(&space, each.name, each.name_length);
        list[i].value = append_text(&space, each.value, each.value_length);
    }
    return list;
}

char *property_copyAttributeValue(objc_property_t property, const char *name) {
    const char *cursor = name ? property_getAttributes(property) : NULL;
    for (Attribute each; next_attribute(&cursor, &each);)
        if (strlen(name) == each.name_length && memcmp(name, each.name, each.name_length) == 0)
            return must_copy_text(each.value, each.value_length);
    return NULL;
}

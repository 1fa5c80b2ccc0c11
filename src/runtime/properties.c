// Declared properties. Their attributes are one string, such as T@"NSString",C,N,V_name.
#include "runtime/properties.h"

#include "os/own_memory.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(offsetof(struct objc_property, name) == 0, "an index finds it through its name");

// The oldest list goes first and each goes backward, so that the first in the chain wins.
static void index_properties(NameIndex *index, const PropertyList *newest) {
    List lists = {0};
    for (const PropertyList *list = newest; list != index->newest; list = list->next)
        list_add(&lists, list);
    while (lists.count) {
        const PropertyList *list = lists.items[--lists.count];
        for (int i = list->count - 1; i >= 0; i--) name_index_put(index, &ENTRY_AT(list, i)->name);
    }
    free((void *)lists.items);
    store_release(&index->newest, newest);
}

objc_property_t properties_find(const PropertyList *chain, NameIndex *index, HashedName name) {
    if (!name_index_covers(index, chain)) index_properties(index, chain);
    return name_index_find(index, name);
}

objc_property_t *properties_copy(PropertyList *const *chain, unsigned *count) {
    const PropertyList *first = chain ? load_acquire(chain) : NULL;
    unsigned total = 0;
    for (const PropertyList *list = first; list; list = list->next) total += list->count;
    List found = list_of_length(total);
    if (!found.items) return list_hand_over(found, count);
    void **next = found.items;
    for (const PropertyList *list = first; list; list = list->next)
        FOR_EACH_ENTRY(property, list) *next++ = (void *)property;
    return list_hand_over(found, count);
}

static size_t joined_size(const objc_property_attribute_t *attributes, unsigned count) {
    size_t size = 1;
    for (unsigned i = 0; i < count; i++)
        if (attributes[i].value)
            size += strlen(attributes[i].name) + strlen(attributes[i].value) + strlen("\"\",");
    return size;
}

// A name of more than one letter goes in quotes. An attribute without a value is left out.
static const char *join_attributes(char *text, const objc_property_attribute_t *attributes,
                                   unsigned count) {
    char *end = text;
    for (unsigned i = 0; i < count; i++) {
        const char *name = attributes[i].name;
        if (!attributes[i].value) continue;
        if (end != text) *end++ = ',';
        if (name[0] && !name[1])
            *end++ = name[0];
        else
            end = stpcpy(stpcpy(stpcpy(end, "\""), name), "\"");
        end = stpcpy(end, attributes[i].value);
    }
    return text;
}

// One allocation holds the list, its entry and the two strings.
void properties_add(Class owner, PropertyList **chain, const char *name,
                    const objc_property_attribute_t *attributes, unsigned count) {
    size_t text_size = strlen(name) + 1 + joined_size(attributes, count);
    PropertyList *list = class_allocate(owner, sizeof *list + sizeof *list->entries + text_size);
    *list = (PropertyList){.count = 1, .entry_size = sizeof *list->entries, .next = *chain};
    char *text = (char *)&list->entries[1];
    list->entries[0].name = text;
    list->entries[0].attributes = join_attributes(stpcpy(text, name) + 1, attributes, count);
    store_release(chain, list);
}

static objc_property_t find_own_locked(Class cls, HashedName name) {
    return properties_find(cls->properties, &class_state(cls)->properties_by_name, name);
}

static objc_property_t find_own(Class cls, HashedName name) {
    const PropertyList *chain = load_acquire(&cls->properties);
    if (!chain) return NULL;
    const NameIndex *index = &class_state(cls)->properties_by_name;
    if (name_index_covers(index, chain)) return name_index_find(index, name);
    LOCK_RUNTIME_FOR_SCOPE;
    return find_own_locked(cls, name);
}

objc_property_t class_getProperty(Class cls, const char *name) {
    if (!name) return NULL;
    for (HashedName wanted = name_of(name); cls; cls = cls->superclass) {
        objc_property_t property = find_own(cls, wanted);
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
    if (!cls || !name || find_own_locked(cls, name_of(name))) return NO;
    properties_add(cls, &cls->properties, name, attributes, count);
    return YES;
}

void class_replaceProperty(Class cls, const char *name, const objc_property_attribute_t *attributes,
                           unsigned count) {
    if (!cls || !name) return;
    LOCK_RUNTIME_FOR_SCOPE;
    objc_property_t property = find_own_locked(cls, name_of(name));
    if (!property) return properties_add(cls, &cls->properties, name, attributes, count);
    char *text = class_allocate(cls, joined_size(attributes, count));
    store_release(&property->attributes, join_attributes(text, attributes, count));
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
FAST_PATH const char *end_of_value(const char *text) {
    enum { PLAIN, END, COMMA, OPENS, CLOSES };
    static const uint8_t roles[UCHAR_MAX + 1] = {
        ['\0'] = END, [','] = COMMA, ['{'] = OPENS, ['('] = OPENS, ['}'] = CLOSES, [')'] = CLOSES};
    for (int depth = 0;; text++) {
        uint8_t role;
#pragma unroll 4
        while (LIKELY((role = roles[(unsigned char)*text]) == PLAIN)) text++;
        if (role == END || (role == COMMA && depth <= 0)) return text;
        depth += (role == OPENS) - (role == CLOSES);
    }
}

FAST_PATH bool next_attribute(const char **cursor, Attribute *attribute) {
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

// One allocation holds the array, its null entry and two copies of the text. Names end in the first
// copy and values in the second, since nothing separates a name from its value.
objc_property_attribute_t *property_copyAttributeList(objc_property_t property, unsigned *count) {
    if (count) *count = 0;
    const char *text = property_getAttributes(property), *cursor = text;
    Attribute each;
    if (!next_attribute(&cursor, &each)) return NULL;
    // Each of the rest takes two characters at least.
    size_t size = strlen(text) + 1, room = 2 + (size - (size_t)(cursor - text)) / 2;
    objc_property_attribute_t *list = must_resize(NULL, room * sizeof *list + 2 * size);
    char *names = memcpy(list + room, text, size), *values = memcpy(names + size, text, size);
    unsigned total = 0;
    do {
        char *name = names + (each.name - text), *value = values + (each.value - text);
        name[each.name_length] = value[each.value_length] = '\0';
        list[total++] = (objc_property_attribute_t){name, value};
    } while (next_attribute(&cursor, &each));
    list[total] = (objc_property_attribute_t){NULL, NULL};
    if (count) *count = total;
    return list;
}

static bool is_named(const Attribute *attribute, const char *name) {
    size_t i = 0;
    while (i < attribute->name_length && attribute->name[i] == name[i]) i++;
    return i == attribute->name_length && !name[i];
}

char *property_copyAttributeValue(objc_property_t property, const char *name) {
    const char *cursor = name ? property_getAttributes(property) : NULL;
    for (Attribute each; next_attribute(&cursor, &each);)
        if (is_named(&each, name)) return must_copy_text(each.value, each.value_length);
    return NULL;
}

// The names, classes and objects that rows work on.
#include "rows.h"
#include <stdio.h>

enum { NAME_SIZE = 48 };

void *make_array(long count, size_t element_size) {
    void *array = calloc(count, element_size);
    CHECK(array);
    return array;
}

const char **make_names(const char *prefix, long count) {
    static const char *const words[] = {"Value", "Delegate", "Count", "BackgroundColour", "Item"};
    const char **names = make_array(count, sizeof *names);
    for (long i = 0; i < count; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%s%s%ld", prefix, words[i % (sizeof words / sizeof *words)],
                 i);
        names[i] = strdup(name);
    }
    return names;
}

SEL *make_selectors(const char *prefix, long count) {
    const char **names = make_names(prefix, count);
    SEL *selectors = make_array(count, sizeof *selectors);
    for (long i = 0; i < count; i++)
        selectors[i] = sel_registerTypedName_np(names[i], NUMBER_TYPES);
    return selectors;
}

id *make_objects(long count) {
    id *objects = make_array(count, sizeof *objects);
    for (long i = 0; i < count; i++) objects[i] = [Root new];
    return objects;
}

Class root_class(void) { return objc_getClass("Root"); }

Class make_class(Class superclass, const char *name) {
    Class cls = objc_allocateClassPair(superclass, name, 0);
    CHECK(cls);
    objc_registerClassPair(cls);
    return cls;
}

Class *make_classes(Class superclass, long count) {
    const char **names = make_names("Sibling", count);
    Class *classes = make_array(count, sizeof *classes);
    for (long i = 0; i < count; i++) classes[i] = make_class(superclass, names[i]);
    return classes;
}

Class make_descendant(Class ancestor, long depth) {
    const char **names = make_names("Descendant", depth);
    for (long i = 0; i < depth; i++) ancestor = make_class(ancestor, names[i]);
    free((void *)names);
    return ancestor;
}

static long one(id self, SEL selector) { return 1; }
static long two(id self, SEL selector) { return 2; }
const IMP give_one = (IMP)(void *)one, give_two = (IMP)(void *)two;

void add_methods(Class cls, const SEL *selectors, long count) {
    for (long i = 0; i < count; i++)
        CHECK(class_addMethod(cls, selectors[i], give_one, NUMBER_TYPES));
}

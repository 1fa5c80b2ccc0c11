// With 5,000 classes and 50,000 selectors, dispatch memory follows the methods that are sent.
#include "check.h"
#include "support/malloc_bytes.h"

#include <objc/runtime.h>

enum { CLASSES = 5000, METHODS = 10 };

static id objects[CLASSES];
static SEL selectors[CLASSES][METHODS];

static SEL own_selector(id self, SEL selector) { return selector; }

static void make_class(int index, Class root) {
    char name[32];
    snprintf(name, sizeof name, "Class%d", index);
    Class cls = objc_allocateClassPair(root, name, 0);
    for (int i = 0; i < METHODS; i++) {
        snprintf(name, sizeof name, "method%d_%d", index, i);
        selectors[index][i] = sel_registerName(name);
        class_addMethod(cls, selectors[index][i], (IMP)(void *)own_selector, ":16@0:8");
    }
    objc_registerClassPair(cls);
    objects[index] = class_createInstance(cls, 0);
}

// Returns the bytes that sending adds, for each class.
static size_t send_to_each(int methods) {
    size_t before = malloc_bytes();
    for (int index = 0; index < CLASSES; index++) {
        for (int i = 0; i < methods; i++) {
            SEL selector = selectors[index][i];
            CHECK(((SEL(*)(id, SEL))(void *)objc_msgSend)(objects[index], selector) == selector);
        }
    }
    return (malloc_bytes() - before) / CLASSES;
}

int main(void) {
    Class root = objc_allocateClassPair(Nil, "Root", 0);
    objc_registerClassPair(root);
    for (int index = 0; index < CLASSES; index++) make_class(index, root);
    CHECK(send_to_each(1) <= 256);
    CHECK(send_to_each(METHODS) <= 64 * METHODS);
    CHECK(send_to_each(METHODS) == 0);
}

// Typed methods whose attributes give them other ownership than their names do.
#include "smalltalk/calls.h"

static NSMutableSet *lists; // Under its own lock.

void autumn_smalltalk_note_conventions(const ST_Convention *conventions) {
    @autoreleasepool {
        @synchronized(lists) {
            [lists addObject:[NSValue valueWithPointer:conventions]];
        }
    }
}

static bool applies_to(const ST_Convention *convention, Class cls) {
    if ((*convention->name == '+') != class_isMetaClass(cls)) return false;
    Protocol *protocol = objc_getProtocol(convention->owner);
    for (; cls; cls = class_getSuperclass(cls))
        if (strcmp(class_getName(cls), convention->owner) == 0 ||
            class_conformsToProtocol(objc_lookUpClass(class_getName(cls)), protocol))
            return true;
    return false;
}

Ownership ownership_of_typed(Class cls, const char *name, const char *types) {
    // A proxy may stand for anything.
    bool is_forwarded = !class_respondsToSelector(cls, sel_registerName(name));
    @synchronized(lists) {
        for (NSValue *list in lists)
            for (const ST_Convention *each = [list pointerValue]; each->name; each++)
                if (strcmp(each->name + 1, name) == 0 && (is_forwarded || applies_to(each, cls)))
                    return (Ownership){each->takes_receiver, each->gives_result,
                                       each->taken_arguments};
    }
    return ownership_by_types(name, types, class_isMetaClass(cls));
}

void start_conventions(void) { lists = [NSMutableSet new]; }

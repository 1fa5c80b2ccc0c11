// Under a checker, a freed object gets this class. No method of it is ever cached or run, so every
// message, retain and release comes to the place that has the checker report it.
#include "heap/lone.h"
#include "os/checker.h"
#include "runtime/methods.h"

#include <stdlib.h>

AT_START(LAYER_OBJECTS) void define_epitaph(void) {
    static struct objc_class cls, meta;
    // A class that has this, and does not vouch for it, is sent all three counting messages.
    static struct objc_selector autorelease = {(uintptr_t)"autorelease", "@16@0:8"};
    if (!has_checker()) return;
    LOCK_RUNTIME_FOR_SCOPE;
    class_define(&cls, &meta, Nil, "object", CLASS_ANNOUNCED | CLASS_LOAD_QUEUED);
    method_add(&cls, &autorelease, (IMP)(void *)abort);
    epitaph = &cls;
}

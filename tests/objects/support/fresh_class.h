// Classes that have never been sent a message.
#pragma once

#include "check.h"

#include <objc/runtime.h>

static inline Class fresh_subclass(Class superclass) {
    static _Atomic long made;
    char name[32];
    snprintf(name, sizeof name, "Fresh%ld", made++);
    Class cls = objc_allocateClassPair(superclass, name, 0);
    CHECK(cls != Nil);
    objc_registerClassPair(cls);
    return cls;
}

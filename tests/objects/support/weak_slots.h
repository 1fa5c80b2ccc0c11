// Reading a weak slot without ARC and without a pool.
#pragma once

#include <objc/objc-arc.h>

static inline bool refers_to(id *slot, id expected) {
    id object = objc_loadWeakRetained(slot);
    objc_release(object);
    return object == expected;
}

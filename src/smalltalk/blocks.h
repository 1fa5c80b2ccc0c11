// Calling blocks. Smalltalk's own take and return objects; the signature tells them from others.
#pragma once

#include "objects/block_layout.h"
#include "smalltalk/library.h"

// The runtime's root class of blocks. Only its name can be linked to.
@interface _NSBlock : NSObject
@end

extern struct objc_class _NSConcreteMallocBlock, _NSConcreteGlobalBlock, _NSConcreteStackBlock;

FAST_PATH bool is_block(id object) {
    const void *cls = class_in_memory(object);
    return cls == &_NSConcreteMallocBlock || cls == &_NSConcreteGlobalBlock ||
           cls == &_NSConcreteStackBlock;
}

// `count` is a constant, up to 2.
FAST_PATH bool takes_objects(id block, size_t count) {
    static const char *const SIGNATURES[] = {"@8@?0", "@16@?0@8", "@24@?0@8@16"};
    const char *own = block_signature((Block *)block), *wanted = SIGNATURES[count];
    if (!own) return false;
#pragma unroll
    for (size_t i = 0; i <= __builtin_strlen(wanted); i++)
        if (own[i] != wanted[i]) return false;
    return true;
}

// For any block. It checks the count, and converts as the signature says.
id call_block(id block, const id *arguments, size_t count);

// Anything that understands #value, #value: or #value:value:. A loop looks at it only once.
typedef struct {
    id any;
    bool is_direct;
} Callee;

FAST_PATH Callee callee_for(id any, size_t count) {
    return (Callee){any, is_block(any) && takes_objects(any, count)};
}

FAST_PATH id invoke1(Callee callee, id first) {
    return LIKELY(callee.is_direct) ? ((id(^)(id))callee.any)(first) : [callee.any value:first];
}

FAST_PATH id invoke2(Callee callee, id first, id second) {
    return LIKELY(callee.is_direct) ? ((id(^)(id, id))callee.any)(first, second)
                                    : [callee.any value:first value:second];
}

FAST_PATH id call0(id any) {
    return LIKELY(callee_for(any, 0).is_direct) ? ((id(^)(void))any)() : [any value];
}
FAST_PATH id call1(id any, id first) { return invoke1(callee_for(any, 1), first); }
FAST_PATH id call2(id any, id first, id second) {
    return invoke2(callee_for(any, 2), first, second);
}

// The argument is left out for a block that takes none.
id call_with_optional(id any, id argument);

// Instances of another root class, and of one with a large alignment, are collected like any other.
#include "support/nodes.h"

__attribute__((objc_root_class))
@interface Root {
  @public
    Class isa;
    id object;
}
@end
@implementation Root
@end

@interface MortalRoot : Root
@end
@implementation MortalRoot
- (void)finalize {
    finalized++;
}
@end

typedef float Wide __attribute__((vector_size(64), aligned(64)));

@interface Aligned : NSObject {
  @public
    Wide wide;
    id object;
}
@end
@implementation Aligned
@end

int main(void) {
    check_strong_slot_of(
        ^{
            return class_createInstance(objc_getClass("Root"), 0);
        },
        ACCESS(Root, owner->object));
    wiping(^{
        class_createInstance(objc_getClass("MortalRoot"), 0);
    });
    CHECK(deaths() == 1);

    CHECK_STRONG(Aligned, owner->object);
    for (int i = 0; i < 1000; i++) {
        volatile uintptr_t address = (uintptr_t)&[Aligned new]->wide;
        CHECK(address % 64 == 0);
    }
}

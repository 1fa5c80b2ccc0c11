// A class made at run time has its ivars scanned and its finalizer run, even one added late, and
// may be disposed of while dead instances have yet to be reclaimed.
#include "support/nodes.h"

static void count_death(id self, SEL selector) { finalized++; }

static Class new_class(Class superclass, const char *name) {
    Class cls = objc_allocateClassPair(superclass, name, 0);
    CHECK(class_addIvar(cls, "real", sizeof(double), 3, @encode(double)));
    CHECK(class_addIvar(cls, "object", sizeof(id), 3, @encode(id)));
    objc_registerClassPair(cls);
    return cls;
}

static void make_instances(Class cls) {
    wiping(^{
        for (int i = 0; i < 100; i++) make_shared([cls new]);
    });
}

int main(void) {
    Class made = new_class([Node class], "Made");
    Ivar ivar = class_getInstanceVariable(made, "object");
    check_strong_slot(made, ACCESS(Node, *(id *)((char *)owner + ivar_getOffset(ivar))));
    check_strong_slot(made, ACCESS(Node, owner->next));

    make_instances(new_class([Mortal class], "Inherits"));
    CHECK(deaths() == 100);

    Class below = objc_allocateClassPair(made, "Below", 0);
    objc_registerClassPair(below);
    make_instances(below);
    CHECK(deaths() == 0);
    CHECK(class_addMethod(made, @selector(finalize), (IMP)count_death, "v@:"));
    make_instances(below);
    CHECK(deaths() == 100);

    // The old owner is dead too, but a young collection still follows its slot.
    for (int i = 0; i < 20; i++) {
        Class passing = new_class([Node class], "Passing");
        wiping(^{
            Node *owner = make_old([Node new]);
            owner->next = new_ring(passing, 100);
        });
        objc_disposeClassPair(passing);
        collect_and_overwrite();
    }
}

// The runtime's own stores into ivars have barriers, and respect weak ones.
#include "support/nodes.h"

#include <objc/objc-arc.h>

@interface Holder : NSObject {
  @public
    id strong;
    __weak id weak;
}
@end
@implementation Holder
@end

int main(void) {
    Class cls = [Holder class];
    Ivar strong = class_getInstanceVariable(cls, "strong");
    Ivar weak = class_getInstanceVariable(cls, "weak");
    const Store stores[] = {^(id owner, id value){
        object_setIvar(owner, strong, value);
}
,
    ^(id owner, id value) {
        object_setIvarWithStrongDefault(owner, strong, value);
    },
    ^(id owner, id value) {
        object_setInstanceVariable(owner, "strong", &value);
    },
    ^(Holder *owner, id value) {
        objc_storeStrong(&owner->strong, value);
    },
}
;
for (size_t i = 0; i < sizeof stores / sizeof *stores; i++)
    check_strong_slot(cls, stores[i], ^(id owner) {
        return object_getIvar(owner, strong);
    });

check_weak_slot(
    cls,
    ^(id owner, id value) {
        object_setIvar(owner, weak, value);
    },
    ^id(Holder *owner) {
        CHECK(object_getIvar(owner, weak) == owner->weak);
        return owner->weak;
    });
}

// What a non-atomic getter gave to manual code outlives the next set, as it does on libobjc2.
#include "support/tracked.h"

id objc_getProperty(id self, SEL selector, ptrdiff_t offset, BOOL is_atomic);

@interface Holder : NSObject
@property(nonatomic, retain) id value;
@end
@implementation Holder
@end

int main(void) {
    Holder *holder = [Holder new];
    @autoreleasepool {
        holder.value = [[Tracked new] autorelease];
        objc_setAssociatedObject(holder, NULL, [[Tracked new] autorelease],
                                 OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    }
    @autoreleasepool {
        ptrdiff_t offset = ivar_getOffset(class_getInstanceVariable([Holder class], "_value"));
        id property = objc_getProperty(holder, NULL, offset, NO);
        id association = objc_getAssociatedObject(holder, NULL);
        holder.value = nil;
        objc_removeAssociatedObjects(holder);
        CHECK(is_alive(property) && is_alive(association) && living == 2);
    }
    CHECK(living == 0);
}

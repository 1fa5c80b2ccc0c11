// An object made in the caller's memory runs its ivars' constructors, and on destruction runs their
// destructors and drops its associations and weak references.
#include "events.h"
#import <Foundation/Foundation.h>

template <char name> struct Member {
    Member() { record('+'); }
    ~Member() { record('-'); }
    void record(char sign) {
        const char event[] = {sign, name, '\0'};
        note(event);
    }
};

@interface Base : NSObject {
    Member<'a'> first;
}
@end
@implementation Base
@end

@interface Heir : Base {
    Member<'b'> second;
}
@end
@implementation Heir
@end

int main() {
    static char key;
    id value = [NSObject new], weak = nil;
    void *memory = calloc(1, class_getInstanceSize([Heir class]));
    id object = objc_constructInstance([Heir class], memory);
    CHECK(object == memory && [object class] == [Heir class] && events_were("+a +b"));

    objc_setAssociatedObject(object, &key, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    objc_storeWeak(&weak, object);
    @autoreleasepool {
        CHECK([value retainCount] == 2 && objc_getAssociatedObject(object, &key) == value);
    }
    CHECK(objc_destructInstance(object) == memory && events_were("-b -a"));
    CHECK([value retainCount] == 1 && objc_loadWeak(&weak) == nil);

    object = objc_constructInstance([Base class], memory);
    CHECK(!objc_getAssociatedObject(object, &key));
    objc_setAssociatedObject(object, &key, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    objc_removeAssociatedObjects(object);
    CHECK([value retainCount] == 1);
    free(objc_destructInstance(object));
    CHECK(events_were("+a -a"));
}

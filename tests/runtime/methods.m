// Methods can be listed, described, added, replaced and exchanged, and sends follow at once.
#include "support/copies.h"
#include "support/send.h"
#import <Foundation/Foundation.h>

@interface Base : NSObject
@end
@implementation Base
- (long)first {
    return 1;
}
- (long)second {
    return 2;
}
+ (long)shared {
    return 3;
}
@end

@interface Heir : Base
@end
@implementation Heir
@end

CONSTANT_METHOD(ten, 10)
CONSTANT_METHOD(twenty, 20)

static const char *name_of(Method method) { return sel_getName(method_getName(method)); }

static void check_descriptions(Class base, Class heir) {
    unsigned count;
    Method *methods = class_copyMethodList(base, &count);
    CHECK(count == 2 && !methods[2]);
    CHECK(TIMES_LISTED(methods, name_of, "first") == 1 &&
          TIMES_LISTED(methods, name_of, "second") == 1);
    free(methods);
    CHECK(!class_copyMethodList(heir, &count) && count == 0);

    Method first = class_getInstanceMethod(heir, @selector(first));
    CHECK_TEXT(method_getTypeEncoding(first), LONG_METHOD_TYPES);
    CHECK_TEXT(method_getDescription(first)->types, LONG_METHOD_TYPES);
    CHECK(sel_isEqual(method_getDescription(first)->name, @selector(first)));
    CHECK(class_getMethodImplementation(heir, @selector(first)) == method_getImplementation(first));
    CHECK_TEXT(name_of(class_getClassMethod(heir, @selector(shared))), "shared");
    CHECK(!class_getInstanceMethod(heir, @selector(shared)) &&
          !class_getClassMethod(heir, @selector(first)));
    CHECK(class_respondsToSelector(heir, @selector(first)) &&
          !class_respondsToSelector(heir, @selector(shared)));
}

static void check_changes(Base *base, Heir *heir) {
    Method first = class_getInstanceMethod([Base class], @selector(first));
    Method second = class_getInstanceMethod([Base class], @selector(second));
    CHECK([heir first] == 1 && [heir second] == 2);
    method_exchangeImplementations(first, second);
    CHECK([heir first] == 2 && [heir second] == 1);

    IMP former = method_getImplementation(first);
    CHECK(method_setImplementation(first, (IMP)ten) == former && [heir first] == 10);
    CHECK(!class_addMethod([Base class], @selector(first), (IMP)twenty, LONG_METHOD_TYPES));
    CHECK(class_addMethod([Heir class], @selector(first), (IMP)twenty, LONG_METHOD_TYPES));
    CHECK([heir first] == 20 && [base first] == 10);

    // Replacing an inherited method adds one, and leaves the superclass alone.
    CHECK(!class_replaceMethod([Heir class], @selector(second), (IMP)ten, LONG_METHOD_TYPES));
    CHECK([heir second] == 10 && [base second] == 1);
    CHECK(class_replaceMethod([Heir class], @selector(second), (IMP)twenty, NULL) == (IMP)ten);
    CHECK([heir second] == 20);

    char types[] = LONG_METHOD_TYPES;
    CHECK(![heir respondsToSelector:@selector(late)]);
    CHECK(class_addMethod([NSObject class], @selector(late), (IMP)ten, types));
    types[0] = 'v';
    CHECK(send_long(heir, @selector(late)) == 10 && send_long([Heir class], @selector(late)) == 10);
    CHECK_TEXT(method_getTypeEncoding(class_getInstanceMethod([Heir class], @selector(late))),
               LONG_METHOD_TYPES);
    // A change to the root class also reaches what was cached for class objects.
    class_replaceMethod([NSObject class], @selector(late), (IMP)twenty, LONG_METHOD_TYPES);
    CHECK(send_long([Heir class], @selector(late)) == 20);
}

int main(void) {
    check_descriptions([Base class], [Heir class]);
    check_changes([Base new], [Heir new]);
}

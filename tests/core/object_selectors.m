// NSObject tells which messages it understands, and sends them by selector.
#include "check.h"
#import <Foundation/Foundation.h>

static id identity(id self, SEL selector) { return self; }

@interface Chooser : NSObject
@end
@implementation Chooser
- (id)same:(id)object {
    return object;
}
- (id)skip:(id)first take:(id)second {
    return second;
}
+ (id)shared {
    return self;
}
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    if (!sel_isEqual(selector, @selector(lazy))) return [super resolveInstanceMethod:selector];
    return class_addMethod(self, selector, (IMP)identity, "@16@0:8");
}
@end

static Chooser *chooser;

static void refuse(void) { [chooser doesNotRecognizeSelector:@selector(same:)]; }
static void perform_missing(void) { [chooser performSelector:@selector(missing)]; }

int main(void) {
    chooser = [Chooser new];
    id cls = [Chooser class];
    SEL same = @selector(same:), shared = @selector(shared);
    CHECK([chooser respondsToSelector:same] && ![chooser respondsToSelector:shared]);
    CHECK([cls respondsToSelector:shared] && ![cls respondsToSelector:same]);
    CHECK([cls instancesRespondToSelector:same] && ![cls instancesRespondToSelector:shared]);
    CHECK([chooser respondsToSelector:@selector(lazy)] && ![chooser respondsToSelector:NULL]);

    IMP imp = method_getImplementation(class_getInstanceMethod(cls, same));
    CHECK([chooser methodForSelector:same] == imp && [cls instanceMethodForSelector:same] == imp);
    CHECK([cls methodForSelector:shared] ==
          method_getImplementation(class_getClassMethod(cls, shared)));

    CHECK([chooser performSelector:@selector(lazy)] == chooser &&
          [cls performSelector:shared] == cls);
    CHECK([chooser performSelector:same withObject:cls] == cls);
    CHECK([chooser performSelector:@selector(skip:take:) withObject:nil withObject:cls] == cls);

    CHECK(![NSObject resolveClassMethod:same] && ![chooser forwardingTargetForSelector:same]);
    check_stops(refuse, "-[Chooser same:]: unrecognized selector");
    check_stops(perform_missing, "-[Chooser missing]: unrecognized selector");
}

// The calls that stand in for +alloc and -init still reach overrides, and methods swizzled later.
#include "events.h"
#import <Foundation/Foundation.h>

id objc_alloc(Class cls);
id objc_allocWithZone(Class cls);
id objc_alloc_init(Class cls);

@interface Plain : NSObject
@end
@implementation Plain
+ (void)initialize {
    if (self == [Plain class]) note("initialize");
}
@end

@interface OwnAlloc : Plain
@end
@implementation OwnAlloc
+ (instancetype)alloc {
    note("alloc");
    return [super alloc];
}
@end

@interface OwnZone : Plain
@end
@implementation OwnZone
+ (instancetype)allocWithZone:(NSZone *)zone {
    note("zone");
    return [super allocWithZone:zone];
}
@end

@interface OwnInit : Plain
@end
@implementation OwnInit
- (instancetype)init {
    note("init");
    return [super init];
}
@end

static bool makes(id (*call)(Class), Class cls, const char *expected_events) {
    id object = call(cls);
    CHECK(object_getClass(object) == cls && [object retainCount] == 1);
    [object release];
    return events_were(expected_events);
}

static IMP original;

static id swizzled(id self, SEL selector, NSZone *zone_if_any) {
    note("swizzled");
    return ((id(*)(id, SEL, NSZone *))original)(self, selector, zone_if_any);
}

static Method target;

static void swizzle_and_allocate(void) {
    original = method_setImplementation(target, (IMP)swizzled);
    for (int i = 0; i < 3; i++) CHECK(makes(objc_alloc_init, [Plain class], "swizzled"));
    method_setImplementation(target, original);
    CHECK(makes(objc_alloc_init, [Plain class], ""));
}

// In a child, because one swizzle may turn the shortcuts off for good.
static void check_swizzle(Method method) {
    target = method;
    Outcome outcome = run_in_child(swizzle_and_allocate);
    fputs(outcome.errors, stderr);
    CHECK(outcome.status == 0);
}

static id added_init(id self, SEL selector) {
    note("added");
    return self;
}

int main(void) {
    CHECK(!objc_alloc(Nil) && !objc_allocWithZone(Nil) && !objc_alloc_init(Nil));
    CHECK(makes(objc_alloc, objc_getClass("Plain"), "initialize"));
    for (int round = 0; round < 3; round++) {
        CHECK(makes(objc_alloc_init, [Plain class], ""));
        CHECK(makes(objc_alloc, [OwnAlloc class], "alloc"));
        CHECK(makes(objc_alloc_init, [OwnAlloc class], "alloc"));
        CHECK(makes(objc_allocWithZone, [OwnAlloc class], ""));
        CHECK(makes(objc_alloc, [OwnZone class], "zone"));
        CHECK(makes(objc_alloc_init, [OwnZone class], "zone"));
        CHECK(makes(objc_allocWithZone, [OwnZone class], "zone"));
        CHECK(makes(objc_alloc, [OwnInit class], ""));
        CHECK(makes(objc_alloc_init, [OwnInit class], "init"));
    }
    check_swizzle(class_getClassMethod([NSObject class], @selector(alloc)));
    check_swizzle(class_getClassMethod([NSObject class], @selector(allocWithZone:)));
    check_swizzle(class_getInstanceMethod([NSObject class], @selector(init)));

    CHECK(class_addMethod([Plain class], @selector(init), (IMP)added_init, "@16@0:8"));
    CHECK(makes(objc_alloc_init, [Plain class], "added"));
    CHECK(makes(objc_alloc_init, [OwnZone class], "zone added"));
}

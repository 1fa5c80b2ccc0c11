// The ARC calls send -retain and -release to a class that overrides them, also when it gains the
// overrides after it has instances. An overridden -autorelease is sent once, and not again
// when it calls super.
#include "events.h"
#include "support/self_counting.h"

@interface Noting : Tracked
@end
@implementation Noting
- (instancetype)retain {
    note("retain");
    return [super retain];
}
- (oneway void)release {
    note("release");
    [super release];
}
- (instancetype)autorelease {
    note("autorelease");
    return [super autorelease];
}
@end

@interface Heir : Noting
@end
@implementation Heir
@end

@interface Changing : Tracked
@end
@implementation Changing
@end

static void check_is_sent_messages(id object) {
    CHECK(objc_retain(object) == object && events_were("retain") && count_of(object) == 2);
    objc_release(object);
    CHECK(events_were("release"));
    id slot = nil;
    objc_storeStrong(&slot, object);
    objc_storeStrong(&slot, nil);
    CHECK(events_were("retain release"));
    @autoreleasepool {
        objc_retainAutorelease(object);
        CHECK(events_were([object isKindOfClass:[Noting class]] ? "retain autorelease" : "retain"));
    }
    CHECK(events_were("release"));
    objc_release(object);
    CHECK(events_were("release") && living == 0);
}

static void check_own_count(void) {
    SelfCounting *object = [SelfCounting new];
    objc_retain(object);
    CHECK(object->extra_references == 1);
    @autoreleasepool {
        objc_autorelease(object);
    }
    CHECK(object->extra_references == 0);
    objc_release(object);
    CHECK(living == 0);
}

static void add_from_noting(SEL selector) {
    Method method = class_getInstanceMethod([Noting class], selector);
    CHECK(class_addMethod([Changing class], selector, method_getImplementation(method),
                          method_getTypeEncoding(method)));
}

int main(void) {
    check_is_sent_messages([Noting new]);
    check_is_sent_messages([Heir new]);
    check_own_count();

    id object = objc_retain([Tracked new]);
    object_setClass(object, [Noting class]);
    objc_release(object);
    CHECK(events_were("release"));
    check_is_sent_messages(object);

    @autoreleasepool {
        [[Noting new] performSelector:@selector(autorelease)];
        CHECK(events_were("autorelease") && pooled() == 1);
    }
    CHECK(events_were("release") && living == 0);

    object = objc_retain([Changing new]);
    objc_release(object);
    add_from_noting(@selector(retain));
    add_from_noting(@selector(release));
    check_is_sent_messages(object);
}

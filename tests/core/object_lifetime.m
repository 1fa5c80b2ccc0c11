// NSObject allocates, counts and deallocates, and the runtime's shortcuts respect each override.
#include "events.h"
#import <Foundation/Foundation.h>

@interface Plain : NSObject
@property long value;
@end
@implementation Plain
- (void)dealloc {
    note("dealloc");
    [super dealloc];
}
@end

@interface OwnZone : NSObject
@end
@implementation OwnZone
+ (instancetype)allocWithZone:(NSZone *)zone {
    note("zone");
    return [super allocWithZone:zone];
}
@end

@interface OwnAlloc : OwnZone
@end
@implementation OwnAlloc
+ (instancetype)alloc {
    note("alloc");
    return [super alloc];
}
- (instancetype)init {
    note("init");
    return [super init];
}
@end

static void check_counts(void) {
    Plain *object = [[Plain alloc] init];
    CHECK(object.value == 0 && [object retainCount] == 1);
    @autoreleasepool {
        CHECK([[object retain] autorelease] == object && [object retainCount] == 2);
    }
    CHECK([object retainCount] == 1 && [object allowsWeakReference] && events_were(""));
    CHECK([object retainWeakReference] && [object retainCount] == 2);
    [object release];
    [object release];
    CHECK(events_were("dealloc"));
}

static void check_classes_are_not_counted(void) {
    id cls = [Plain class];
    @autoreleasepool {
        CHECK([cls retain] == cls && [cls autorelease] == cls);
        for (int i = 0; i < 3; i++) [cls release];
    }
    CHECK([cls retainCount] == NSUIntegerMax && events_were(""));
}

int main(void) {
    check_counts();
    check_classes_are_not_counted();
    for (int round = 0; round < 2; round++) {
        CHECK([[OwnZone alloc] init] && [OwnZone new] && events_were("zone zone"));
        CHECK([[OwnAlloc alloc] init] && events_were("alloc zone init"));
        CHECK([OwnAlloc new] && events_were("alloc zone init"));
    }
}

// +initialize runs once for each class, before its first message and after its superclass's.
#include "events.h"
#import <Foundation/Foundation.h>

@interface Base : NSObject
@end
@interface Inheritor : Base
@end
@interface Leaf : Inheritor
@end
@interface Cluster : NSObject
@end
@interface Member : Cluster
@end
@interface Unsent : Base
@end

@implementation Base
+ (void)initialize {
    note(class_getName(self));
}
+ (void)ping {
    note("ping");
}
@end

@implementation Inheritor
@end

@implementation Leaf
+ (void)initialize {
    note("own");
    [self ping];
}
@end

@implementation Cluster
+ (void)initialize {
    note("cluster");
    [Member class];
    note("done");
}
@end

@implementation Member
+ (void)initialize {
    note("member");
}
@end

@implementation Unsent
@end

int main(void) {
    CHECK(class_getInstanceMethod(objc_getClass("Leaf"), @selector(init)) != NULL);
    CHECK(events_were(""));
    [Leaf ping];
    CHECK(events_were("Base Inheritor own ping ping"));
    [Leaf ping];
    [Inheritor ping];
    CHECK(events_were("ping ping"));

    [Member class];
    CHECK(events_were("cluster member done"));

    objc_send_initialize((id)objc_getClass("Unsent"));
    CHECK(events_were("Unsent"));
    objc_send_initialize((id)objc_getClass("Unsent"));
    CHECK(events_were(""));
}

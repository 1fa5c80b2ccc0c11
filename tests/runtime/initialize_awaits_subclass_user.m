// A +initialize may use a subclass, and then wait for a thread that uses the subclass too.
#include "threading.h"
#import <Foundation/Foundation.h>

@interface Cluster : NSObject
@end
@interface Member : Cluster
@end
@implementation Member
@end

static void *use_member(void *unused) { return [Member class]; }

static Class seen_by_thread;

@implementation Cluster
+ (void)initialize {
    if (self != objc_getClass("Cluster")) return;
    [Member class];
    seen_by_thread = join_thread(start_thread(use_member, NULL));
}
@end

int main(void) {
    [Cluster class];
    CHECK(seen_by_thread == [Member class]);
}

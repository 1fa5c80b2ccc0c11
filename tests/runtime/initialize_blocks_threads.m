// While +initialize runs, other threads' messages to the class, its instances and its subclasses
// wait, even those that the initialising thread has already sent. Other classes are not held up.
#include "threading.h"
#import <Foundation/Foundation.h>

@interface Slow : NSObject
@end
@interface Heir : Slow
@end
@interface Unrelated : NSObject
@end

static _Atomic bool is_finished;
static pthread_t waiters[3];

@implementation Unrelated
@end

@implementation Heir
@end

static void *ask(void *receiver);

static void *use_unrelated_class(void *unused) { return [Unrelated class]; }

@implementation Slow
+ (bool)isFinished {
    return is_finished;
}
- (bool)isFinished {
    return is_finished;
}
+ (void)initialize {
    if (self != objc_getClass("Slow")) return;
    id receivers[] = {self, [self new], [Heir class]};
    for (int i = 0; i < 3; i++) {
        CHECK(![receivers[i] isFinished]);
        waiters[i] = start_thread(ask, receivers[i]);
    }
    CHECK(join_thread(start_thread(use_unrelated_class, NULL)) == objc_getClass("Unrelated"));
    usleep(100000);
    is_finished = true;
}
@end

static void *ask(void *receiver) {
    CHECK([(id)receiver isFinished]);
    return NULL;
}

int main(void) {
    CHECK([Slow isFinished]);
    for (int i = 0; i < 3; i++) join_thread(waiters[i]);
}

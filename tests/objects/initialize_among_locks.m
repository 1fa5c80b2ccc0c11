// With one lock stripe, first messages to fresh classes finish while other threads use
// @synchronized and associations, and each +initialize runs once.
#include "support/fresh_class.h"
#include "support/one_stripe.h"
#include "support/tracked.h"
#include "support/workers.h"

enum { SENDERS = 16, LOCKERS = 4, CLASSES = 1000 };
static Class classes[CLASSES];
static Counter initializations[CLASSES], senders_left;
static id shared;
static char key;

static void use_locks_of(id object) {
    @synchronized(object) {
        objc_setAssociatedObject(object, &key, shared, OBJC_ASSOCIATION_RETAIN);
        @autoreleasepool {
            CHECK(objc_getAssociatedObject(object, &key) == shared);
        }
    }
}

@interface Base : NSObject
@end
@implementation Base
+ (void)initialize {
    for (int i = 0; i < CLASSES; i++) initializations[i] += classes[i] == self;
    use_locks_of(self);
    use_locks_of(shared);
}
@end

static void send_first_messages(int sender) {
    for (int step = 0; step < CLASSES; step++) {
        int i = sender % 2 ? step : CLASSES - 1 - step;
        CHECK([classes[i] class] == classes[i] && initializations[i] == 1);
    }
    senders_left--;
}

static void keep_locking(int first) {
    for (int i = first; senders_left; i = (i + 7) % CLASSES) {
        id instance = class_createInstance(classes[i], 0);
        use_locks_of(classes[i]);
        use_locks_of(instance);
        use_locks_of(shared);
        object_dispose(instance);
    }
}

int main(void) {
    shared = [Tracked new];
    for (long round = scaled(1, 50); round--;) {
        for (int i = 0; i < CLASSES; i++) {
            classes[i] = fresh_subclass(objc_getClass("Base"));
            initializations[i] = 0;
        }
        senders_left = SENDERS;
        in_parallel(SENDERS + LOCKERS, ^(int index) {
            index < SENDERS ? send_first_messages(index) : keep_locking(index);
        });
        for (int i = 0; i < CLASSES; i++) CHECK(initializations[i] == 1);
    }
}

// A loop that is already running sees each kind of change that another thread makes to its sends.
// Its selectors have trivial methods, several methods and methods in a superclass.
#import <Foundation/Foundation.h>
#include <pthread.h>
#include <sched.h>

#include "check.h"

#pragma clang diagnostic ignored "-Wundeclared-selector"

typedef struct {
    long parts[4];
} Large;

@interface Base : NSObject
@end
@implementation Base
- (long)only {
    return 1;
}
- (long)several {
    return 1;
}
- (long)inherited {
    return 1;
}
- (Large)large {
    return (Large){{1}};
}
@end

@interface Other : Base
@end
@implementation Other
- (long)several {
    return 2;
}
- (long)inherited {
    return 2;
}
@end

@interface Derived : Base
@end
@implementation Derived
- (long)throughSuper {
    return [super inherited];
}
@end

static long two(void) { return 2; }

static Large large_two(void) { return (Large){{2}}; }

static Derived *subject;
static _Atomic long turns;
static _Atomic bool has_changed;

// Once the change is complete, not one more send may give the old answer.
#define WATCHER(name, send)                                                                        \
    static void *name(void *unused) {                                                              \
        for (;; turns++) {                                                                         \
            bool must_be_new = has_changed;                                                        \
            long answer = (send);                                                                  \
            CHECK(answer == 2 || (answer == 1 && !must_be_new));                                   \
            if (must_be_new) return NULL;                                                          \
        }                                                                                          \
    }
WATCHER(watch_only, [subject only])
WATCHER(watch_several, [subject several])
WATCHER(watch_super, [subject throughSuper])
WATCHER(watch_large, [subject large].parts[0])

static void check_seen(void *(*watch)(void *), void (^change)(void)) {
    subject = [Derived new];
    turns = 0;
    has_changed = false;
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, watch, NULL) == 0);
    while (turns < 10000) sched_yield();
    change();
    has_changed = true;
    pthread_join(thread, NULL);
}

static void check_replacing(void *(*watch)(void *), SEL selector, void *function) {
    Method method = class_getInstanceMethod([Base class], selector);
    IMP former = method_getImplementation(method);
    check_seen(watch, ^{
        method_setImplementation(method, (IMP)function);
    });
    method_setImplementation(method, former);
}

int main(void) {
    check_replacing(watch_only, @selector(only), two);
    check_replacing(watch_several, @selector(several), two);
    check_replacing(watch_super, @selector(inherited), two);
    check_replacing(watch_large, @selector(large), large_two);
    check_seen(watch_several, ^{
        object_setClass(subject, [Other class]);
    });
    check_seen(watch_only, ^{
        object_addMethod_np(subject, @selector(only), (IMP)two, "q16@0:8");
    });
    check_seen(watch_only, ^{
        class_addMethod([Derived class], @selector(only), (IMP)two, "q16@0:8");
    });
    check_seen(watch_super, ^{
        class_addMethod([Base class], @selector(unrelated), (IMP)two, "q16@0:8");
        method_exchangeImplementations(class_getInstanceMethod([Base class], @selector(inherited)),
                                       class_getInstanceMethod([Base class], @selector(unrelated)));
    });
}

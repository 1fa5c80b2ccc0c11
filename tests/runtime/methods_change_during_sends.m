// While methods are added and replaced, other threads always reach a method of the right name that
// is no older than the last change they know of.
#include "support/send.h"
#include "threading.h"
#import <Foundation/Foundation.h>

@interface Base : NSObject
@end
@implementation Base
- (long)generation {
    return 0;
}
@end

@interface Heir : Base
@end
@implementation Heir
@end

static SEL *added;
static _Atomic long published;
static _Atomic bool is_finished;
static pthread_barrier_t all_started;

static IMP returning(long value) {
    return imp_implementationWithBlock(^long(id self) {
        return value;
    });
}

static void *keep_sending(void *receiver) {
    pthread_barrier_wait(&all_started);
    for (long turn = 0; !is_finished; turn++) {
        long known = published;
        CHECK([(id)receiver generation] >= known);
        if (known == 0) continue;
        CHECK(send_long(receiver, added[known]) == -known);
        long earlier = 1 + turn % known;
        CHECK(AS(long, objc_msg_lookup(receiver, added[earlier]))(receiver, added[earlier]) ==
              -earlier);
    }
    return NULL;
}

int main(void) {
    long changes = scaled(3000, 50000);
    added = calloc(changes + 1, sizeof *added);
    pthread_barrier_init(&all_started, NULL, 3);
    pthread_t senders[] = {start_thread(keep_sending, [Base new]),
                           start_thread(keep_sending, [Heir new])};
    pthread_barrier_wait(&all_started);

    Class base = [Base class];
    SEL generation = @selector(generation);
    for (long change = 1; change <= changes; change++) {
        char name[32];
        snprintf(name, sizeof name, "added%ld", change);
        added[change] = sel_registerName(name);
        CHECK(class_addMethod(base, added[change], returning(-change), LONG_METHOD_TYPES));
        method_setImplementation(class_getInstanceMethod(base, generation), returning(change));
        if (change > changes / 2)
            class_replaceMethod([Heir class], generation, returning(change), LONG_METHOD_TYPES);
        published = change;
        if (change % 64 == 0) usleep(100);
    }
    is_finished = true;
    join_thread(senders[0]);
    join_thread(senders[1]);
}

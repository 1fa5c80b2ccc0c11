#include "tracked.h"
#include <pthread.h>

_Atomic int deallocations, overridden_calls;

@implementation Tracked
- (void)dealloc {
    deallocations++;
    [super dealloc];
}
@end

@implementation CallsSuper
- (id)retain {
    overridden_calls++;
    return [super retain];
}

- (oneway void)release {
    overridden_calls++;
    [super release];
}
@end

@implementation UsesCountFunctions
- (id)retain {
    overridden_calls++;
    increment_count(self);
    return self;
}

- (oneway void)release {
    overridden_calls++;
    decrement_count(self);
}
@end

void send_retain(void *object) { [(id)object retain]; }
void send_release(void *object) { [(id)object release]; }
void increment_count(void *object) { NSIncrementExtraRefCount(object); }
NSUInteger count_of(void *object) { return [(id)object retainCount]; }

void decrement_count(void *object) {
    if (NSDecrementExtraRefCountWasZero(object)) [(id)object dealloc];
}

static void *call_block(void *body) {
    ((void (^)(void))body)();
    return NULL;
}

void on_another_thread(void (^body)(void)) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, call_block, body) == 0);
    CHECK(pthread_join(thread, NULL) == 0);
}

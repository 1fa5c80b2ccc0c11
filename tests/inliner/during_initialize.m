// While +initialize runs, its own thread warms every site. Another thread must still wait at each.
#import <Foundation/Foundation.h>
#include <pthread.h>

#include "check.h"

@interface Slow : NSObject
@end

@interface Child : Slow
@end

static _Atomic bool is_ready;
static _Atomic int arrivals;
static id early, early_child;

@implementation Slow
- (int)trivial {
    return 1;
}
+ (int)ofClass {
    return 1;
}

enum { TURNS = 10000, WAYS = 4 };
static pthread_t threads[WAYS];

__attribute__((noinline)) static long use(long way) {
    long sum = 0;
    for (int i = 0; i < TURNS; i++) {
        if (way == 0) sum += [early trivial];
        if (way == 1) sum += [Slow ofClass];
        if (way == 2) sum += [early_child trivial];
        if (way == 3) sum += [[[Slow alloc] init] autorelease] != nil;
    }
    return sum;
}

static void *use_elsewhere(void *way) {
    @autoreleasepool {
        arrivals++;
        CHECK(use((long)way) == TURNS && is_ready);
    }
    return NULL;
}

+ (void)initialize {
    if (self != [Slow class]) return;
    early = [Slow new];
    early_child = [Child new];
    for (long way = 0; way < WAYS; way++) CHECK(use(way) == TURNS);
    for (long way = 0; way < WAYS; way++)
        CHECK(pthread_create(&threads[way], NULL, use_elsewhere, (void *)way) == 0);
    while (arrivals < WAYS) usleep(100);
    usleep(50000); // Long enough for a thread that does not wait to finish.
    is_ready = true;
}
@end

@implementation Child
- (int)trivial {
    return [super trivial];
}
@end

int main(void) {
    @autoreleasepool {
        CHECK([Slow ofClass] == 1);
    }
    for (int way = 0; way < WAYS; way++) pthread_join(threads[way], NULL);
}

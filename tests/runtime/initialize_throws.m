// An exception from +initialize reaches the sender. The class then counts as initialised, and a
// thread that was waiting for it goes on.
#include "threading.h"
#import <Foundation/Foundation.h>

@interface Faulty : NSObject
+ (int)answer;
@end
@interface Heir : Faulty
@end

static int runs, heir_runs;
static pthread_t waiter;

static void *ask(void *unused) {
    CHECK([Faulty answer] == 42);
    return NULL;
}

@implementation Faulty
+ (void)initialize {
    runs++;
    waiter = start_thread(ask, NULL);
    usleep(20000);
    @throw [NSObject new];
}
+ (int)answer {
    return 42;
}
@end

@implementation Heir
+ (void)initialize {
    heir_runs++;
}
@end

int main(void) {
    bool was_caught = false;
    @try {
        [Heir answer];
    } @catch (NSObject *exception) {
        was_caught = true;
    }
    CHECK(was_caught);
    join_thread(waiter);
    CHECK([Faulty answer] == 42 && [Heir answer] == 42);
    CHECK(runs == 1 && heir_runs == 1);
}

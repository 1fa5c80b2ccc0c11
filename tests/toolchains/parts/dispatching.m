// A dispatched block keeps what it captured until it has run, and no longer.
#include "part.h"

#include "check.h"

#include <Block.h>
#include <objc/blocks_runtime.h>
#include <objc/objc-auto.h>
#include <pthread.h>

// What this needs of <dispatch/dispatch.h>, which the test includes first.
#ifndef DISPATCH_API_VERSION
typedef struct dispatch_queue_s *dispatch_queue_t;
dispatch_queue_t dispatch_queue_create(const char *label, void *attributes);
void dispatch_async(dispatch_queue_t queue, void (^block)(void));
void dispatch_sync(dispatch_queue_t queue, void (^block)(void));
void dispatch_suspend(dispatch_queue_t queue);
void dispatch_resume(dispatch_queue_t queue);
#endif

static dispatch_queue_t queue;
static __weak id weak_part, weak_block;
static bool has_run;

static void *submit(void *unused) {
    @autoreleasepool {
        Part *part = part_named(@"captured by a block");
        void (^block)(void) = ^{
            has_run = [part.name isEqual:@"captured by a block"];
        };
        block = AUTORELEASED([block copy]);
        weak_part = part;
        weak_block = block;
        dispatch_async(queue, block);
    }
    return NULL;
}

static void *count_living(void *unused) {
    @autoreleasepool {
        return (void *)(size_t)((weak_part != nil) + (weak_block != nil));
    }
}

// No stack is left to hold the objects.
static size_t on_new_thread(void *(*body)(void *)) {
    pthread_t thread;
    void *result;
    CHECK(pthread_create(&thread, NULL, body, NULL) == 0 && pthread_join(thread, &result) == 0);
    return (size_t)result;
}

static size_t living_after_collection(void) {
    objc_collect(OBJC_EXHAUSTIVE_COLLECTION | OBJC_WAIT_UNTIL_DONE);
    return on_new_thread(count_living);
}

int main(void) {
    queue = dispatch_queue_create("test", NULL);
    dispatch_suspend(queue);
    on_new_thread(submit);
    CHECK(living_after_collection() == 2);
    dispatch_resume(queue);
    dispatch_sync(queue, ^{
        CHECK(has_run);
    });
    CHECK(living_after_collection() == 0);
    puts(objc_collectingEnabled() ? "collected" : "counted");
}

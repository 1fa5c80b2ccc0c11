// Uses what depends on how a program is linked, and prints its memory mode.
#include "part.h"

#include "check.h"

#include <objc/objc-auto.h>
#include <objc/runtime.h>
#include <pthread.h>

enum { ROUNDS = 20000 };

// The runtime and the core have private functions of these names.
int fatal, report, back_off, strings_are_equal;

static bool ran_early;

// The earliest constructor that a program may have.
__attribute__((constructor(101))) static void run_early(void) {
    ran_early = objc_getClass("NSString") && sel_registerName("early");
}

// One is among the initialised variables, and the other among the zeroed ones.
static id in_data = @"not yet", in_bss;
static __weak id weak_data, weak_bss;

static void *fill_globals(void *unused) {
    @autoreleasepool {
        weak_data = in_data = KEPT(part_named(@"in the data segment"));
        weak_bss = in_bss = KEPT(part_named(@"among the zeros"));
    }
    return NULL;
}

static void check_globals_are_roots(void) {
    pthread_t thread; // Its stack is gone afterwards.
    CHECK(pthread_create(&thread, NULL, fill_globals, NULL) == 0);
    CHECK(pthread_join(thread, NULL) == 0);
    objc_collect(OBJC_EXHAUSTIVE_COLLECTION | OBJC_WAIT_UNTIL_DONE);
    CHECK(weak_data == in_data && [[in_data name] isEqual:@"in the data segment"]);
    CHECK(weak_bss == in_bss && [[in_bss name] isEqual:@"among the zeros"]);
}

static void check_results_are_counted(void) {
    int before = parts_alive;
    for (int i = 0; i < ROUNDS; i++) {
        @autoreleasepool {
            Part *part = part_itself(part_named([NSString stringWithFormat:@"number %d", i]));
            part_itself(part);
            CHECK([[part.name substringFromIndex:7] intValue] == i && parts_alive == before + 1);
        }
        if (objc_collectingEnabled()) before++;
        CHECK(parts_alive == before);
    }
}

static void check_exceptions(void) {
    NSString *reason = nil;
    @try {
        part_throw();
    } @catch (NSException *exception) {
        reason = exception.reason;
    }
    CHECK([reason isEqual:@"by a part"]);
}

static void check_trampolines(void) {
    int captured = 41;
    IMP imp = imp_implementationWithBlock(^(id self) {
        return captured + 1;
    });
    CHECK(((int (*)(id, SEL))imp)(in_data, @selector(hash)) == 42);
}

int main(void) {
    CHECK(ran_early && part_was_loaded);
    CHECK([NSString conformsToProtocol:@protocol(NSCopying)]);
    @autoreleasepool {
        CHECK([[@[ @1 ] sortedArrayUsingSelector:@selector(compare:)][0] isEqual:@"replaced"]);
        check_globals_are_roots();
        check_results_are_counted();
        check_exceptions();
        check_trampolines();
    }
    puts(objc_collectingEnabled() ? "collected" : "counted");
}

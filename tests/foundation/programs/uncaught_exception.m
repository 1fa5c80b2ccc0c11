// An exception that nothing catches reaches the program's handler and then Foundation's.
#include "tracked.h"

static void handler(NSException *exception) {
    fprintf(stderr, "handler got %s\n", [[exception name] UTF8String]);
}

static void raise_uncaught(void) {
    @autoreleasepool {
        NSSetUncaughtExceptionHandler(handler);
        @try {
            [NSException raise:@"Stray" format:@"nothing catches this"];
        } @catch (NSString *unrelated) {
            _exit(0);
        }
    }
}

static void raise_on_another_thread(void) {
    on_another_thread(^{
        raise_uncaught();
    });
}

static void check_handled(void (*body)(void)) {
    Outcome outcome = run_in_child(body);
    const char *handled = strstr(outcome.errors, "handler got Stray\n");
    CHECK(handled != NULL && strstr(handled, "Uncaught exception Stray") != NULL);
    CHECK(WIFEXITED(outcome.status) && WEXITSTATUS(outcome.status) == 1);
}

int main(void) {
    setenv("CRASH_ON_ABORT", "NO", 1);
    check_handled(raise_uncaught);
    check_handled(raise_on_another_thread);
}

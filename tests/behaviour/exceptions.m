// NSException, the assertion macros, and the handler of last resort.
#include "support/behaviour.h"

@interface OwnException : NSException
@end
@implementation OwnException
- (void)require:(int)positive {
    NSParameterAssert(positive > 0);
    NSAssert(positive < 10, @"%d is too large", positive);
}
@end

static NSException *raised_by(void (^body)(void)) {
    @try {
        body();
    } @catch (NSException *exception) {
        return AUTO(RETAINED(exception));
    }
    return nil;
}
#define RAISED_BY(...)                                                                             \
    raised_by(^{                                                                                   \
        __VA_ARGS__;                                                                               \
    })

static void raise_list(NSString *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    [NSException raise:NSMallocException format:format arguments:arguments];
    va_end(arguments);
}

static void check_raising(void) {
    NSException *made = [NSException exceptionWithName:@"Name" reason:@"why" userInfo:@{@1 : @2}];
    SAME(@[ [made name], [made reason], [made userInfo] ], @[ @"Name", @"why", @{@1 : @2} ]);
    SAME([(NSException *)AUTO([made copy]) reason], @"why");
    EXPECT(RAISED_BY([made raise]) == made && RAISED_BY(@throw made) == made);
    NSException *caught = RAISED_BY([NSException raise:NSGenericException format:@"%d%@", 1, @"é"]);
    SAME([caught reason], @"1é");
    EXPECT(![caught userInfo]);
    SAME([RAISED_BY(raise_list(@"%s", "list")) reason], @"list");
    SAME(NSGenericException, @"NSGenericException");
    SAME(NSRangeException, @"NSRangeException");
    SAME(NSInvalidArgumentException, @"NSInvalidArgumentException");
    SAME(NSInternalInconsistencyException, @"NSInternalInconsistencyException");
    SAME(NSMallocException, @"NSMallocException");
}

static void check_subclass_and_assertions(void) {
    OwnException *own = AUTO([[OwnException alloc] initWithName:@"Own" reason:nil userInfo:nil]);
    EXPECT(RAISED_BY([own raise]) == own && [own isMemberOfClass:[OwnException class]]);
    EXPECT(!RAISED_BY([own require:5]));
    EXPECT(mentions([RAISED_BY([own require:0]) reason], "positive > 0"));
    EXPECT(mentions([RAISED_BY([own require:12]) reason], "12 is too large"));
    RAISES(NSInternalInconsistencyException, NSCAssert(!own, @"plain"));
    RAISES(NSInternalInconsistencyException, NSCParameterAssert(!own));
}

static void check_exception_leaves_a_pool(void) {
    NSException *caught = raised_by(^{
        @autoreleasepool {
            [NSException raise:@"Inside" format:@"a reason with %d in it", 1];
        }
    });
    let_garbage_die();
    SAME([caught reason], @"a reason with 1 in it");
}

static void handle(NSException *exception) { _exit([[exception name] isEqual:@"Lost"] ? 42 : 1); }

static void raise_uncaught(void) {
    @autoreleasepool {
        [NSException raise:@"Lost" format:@"nobody catches this"];
    }
}

static void raise_with_handler(void) {
    NSSetUncaughtExceptionHandler(handle);
    CHECK(NSGetUncaughtExceptionHandler() == handle);
    raise_uncaught();
}

int main(void) {
    Outcome outcome = run_in_child(raise_uncaught);
    EXPECT(outcome.status != 0 && strstr(outcome.errors, "Lost") &&
           strstr(outcome.errors, "nobody catches this"));
    outcome = run_in_child(raise_with_handler);
    EXPECT(WIFEXITED(outcome.status) && WEXITSTATUS(outcome.status) == 42);
    RUN(check_raising);
    RUN(check_subclass_and_assertions);
    RUN(check_exception_leaves_a_pool);
    return failures;
}

// A send whose types differ from the method's only in sign or kind of pointer reaches it silently.
// One that changes the calling convention goes to the mismatch hook, or else warns once.
#include "check.h"
#import <Foundation/Foundation.h>
#include <objc/hooks.h>

@protocol Unsigned
- (unsigned long)twice:(unsigned)value of:(id)thing;
@end
@protocol Real
- (long)twice:(double)value of:(void *)thing;
@end

static int calls, hook_calls;

@interface Signed : NSObject
@end
@implementation Signed
- (long)twice:(int)value of:(void *)thing {
    calls++;
    return 2L * value;
}
@end

static id object;

static void send_with_other_sign(void) {
    for (int i = 0; i < 3; i++) CHECK([(id<Unsigned>)object twice:21 of:nil] == 42);
}

static void send_with_other_convention(void) {
    CHECK([(Signed *)object twice:21 of:NULL] == 42);
    for (int i = 0; i < 3; i++) [(id<Real>)object twice:1.5 of:NULL];
    CHECK(calls == 4);
}

static long twice_real(id self, SEL selector, double value, void *thing) {
    return (long)(2 * value);
}

static void check_hook_arguments(Class cls, SEL selector, IMP found) {
    hook_calls++;
    CHECK(cls == [Signed class] && found == class_getMethodImplementation(cls, @selector(twice:
                                                                                            of:)));
    CHECK_TEXT(sel_getType_np(selector), "q32@0:8d16^v24");
}

static IMP choose(Class cls, SEL selector, struct objc_slot2 *found) {
    check_hook_arguments(cls, selector, found->method);
    return (IMP)twice_real;
}

static struct objc_slot *choose_slot(Class cls, SEL selector, struct objc_slot *found) {
    check_hook_arguments(cls, selector, found->method);
    static struct objc_slot slot = {.method = (IMP)twice_real};
    return &slot;
}

static void send_through_hook(void) {
    send_with_other_sign();
    CHECK(hook_calls == 0);
    CHECK([(id<Real>)object twice:1.5 of:NULL] == 3 && hook_calls == 1);
    CHECK([(id<Real>)object twice:2.5 of:NULL] == 5);
    CHECK([(Signed *)object twice:21 of:NULL] == 42);
}

static void check_silent(void (*body)(void)) {
    Outcome outcome = run_in_child(body);
    fputs(outcome.errors, stderr);
    CHECK(outcome.status == 0 && !*outcome.errors);
}

int main(void) {
    object = [Signed new];
    check_silent(send_with_other_sign);
    check_warns(send_with_other_convention, "-[Signed twice:of:] was sent with types");
    _objc_selector_type_mismatch = choose_slot;
    check_silent(send_through_hook);
    _objc_selector_type_mismatch = NULL;
    _objc_selector_type_mismatch2 = choose;
    check_silent(send_through_hook);
}

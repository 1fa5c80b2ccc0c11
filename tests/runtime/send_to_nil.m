// A message to nil returns zero, whatever the kind of result.
#include "check.h"
#include "support/results.h"
#include "support/send.h"

static Results *volatile nobody;

static void check_compiled_sends(void) {
    CHECK([nobody narrow:1] == 0 && [nobody integer:1] == 0 && [nobody self] == nil);
    CHECK([nobody single:1] == 0 && [nobody real:1] == 0);
    CHECK([nobody extended:1] == 0 && [nobody complex:1] == 0);
    CHECK([nobody integers:1].second == 0 && [nobody reals:1].second == 0);
    CHECK([nobody mixed:1].second == 0 && [nobody large:1].second == 0);
}

// clang tests for nil itself before some sends. These calls leave it to the runtime, with the
// result registers holding arguments.
#define CALL(Type, function, name)                                                                 \
    AS(Type, function, long, double, double)(nobody, sel_getUid(#name ":"), 1, 2, 3)

static void check_direct_calls(void) {
    Integers integers = CALL(Integers, objc_msgSend, integers);
    CHECK(integers.first == 0 && integers.second == 0);
    Reals reals = CALL(Reals, objc_msgSend, reals);
    CHECK(reals.first == 0 && reals.second == 0);
    CHECK(CALL(long double, objc_msgSend_fpret, extended) == 0);
    CHECK(CALL(_Complex long double, objc_msgSend_fp2ret, complex) == 0);
    CALL(Large, objc_msgSend_stret, large);

    CHECK(CALL(long, objc_msg_lookup(nil, @selector(integer:)), integer) == 0);
    SEL real = sel_registerTypedName_np("real:", "d20@0:8i16");
    CHECK(CALL(double, objc_msg_lookup(nil, real), real) == 0);
    SEL extended = sel_registerTypedName_np("extended:", "D20@0:8i16");
    CHECK(CALL(long double, objc_msg_lookup(nil, extended), extended) == 0);
}

int main(void) {
    // More rounds than the x87 stack is deep, to show that it stays balanced.
    for (int round = 0; round < 10; round++) {
        check_compiled_sends();
        check_direct_calls();
    }
}

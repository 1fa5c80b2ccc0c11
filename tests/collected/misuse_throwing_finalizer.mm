// A finalizer that throws, in either language, is reported. The others still run, then and later.
#include "support/finalizing.h"

static _Atomic int breakpoint_calls;

void objc_exception_during_finalize_error(void) { breakpoint_calls++; }

static void check_others_run(void (^thrower)(Scripted *)) {
    __block Watch *watched;
    wiping(^{
        new_ring([Mortal class], 50);
        id object = new_scripted(thrower);
        expect_address_of(object);
        watched = watch(object);
        new_ring([Mortal class], 50);
    });
    CHECK(deaths() == 101 && breakpoint_calls == 1 && is_reclaimed(watched));
    wiping(^{
        new_mortal(1);
    });
    CHECK(deaths() == 1);
}

static void throw_object(void) {
    check_others_run(^(Scripted *dying) {
        @throw [Node new];
    });
}

static void throw_number(void) {
    check_others_run(^(Scripted *dying) {
        throw 5;
    });
}

int main(void) {
    check_reported(throw_object, "threw", "Scripted");
    check_reported(throw_number, "threw", "Scripted");
}

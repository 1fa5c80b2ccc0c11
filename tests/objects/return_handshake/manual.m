// Manual code, which relies on the pool to keep alive whatever it is returned.
#include "../support/tracked.h"
#include "parts.h"

static id borrowed;

id manual_tracked(void) { return [Tracked new]; }

long manual_living(void) { return living; }

static id lend_again(void) { return borrowed; }

static id borrow_and_pass_on(void) { return borrowed = arc_fresh(); }

static id autorelease_and_pass_on(void) { return [(borrowed = [Tracked new]) autorelease]; }

static void check_entry_is_kept(void (*arc_receiver)(id (*)(void)), id (*source)(void)) {
    @autoreleasepool {
        if (source == lend_again) borrowed = arc_fresh();
        arc_receiver(source);
        CHECK(living == 1 && is_alive(borrowed) && pooled() == 1 && count_of(borrowed) == 1);
    }
    CHECK(living == 0);
}

int main(void) {
    id (*const sources[])(void) = {lend_again, borrow_and_pass_on, autorelease_and_pass_on};
    for (int i = 0; i < 3; i++) {
        check_entry_is_kept(arc_use_result, sources[i]);
        check_entry_is_kept(arc_ignore_result, sources[i]);
    }
    @autoreleasepool {
        arc_check_results_stay_out_of_pool();
        CHECK(living == 0);
    }
}
